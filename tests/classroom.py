"""Notebooks as students hand them in, for the grader's tests and its benchmark."""

import contextlib
import csv
import io
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from functools import cache
from pathlib import Path
from unittest import mock

import openpyxl
import pytest

from cluster_lessons import language
from cluster_lessons.course import assignment, editions, sources
from cluster_lessons.course.grading import batch
from cluster_lessons.exercises import session

FIXTURES = Path(__file__).parent / "grading" / "fixtures"
TRIAL = FIXTURES / "20_trial.py"
CONFINED = bool(shutil.which("bwrap"))
needs_sandbox = pytest.mark.skipif(not CONFINED, reason="bubblewrap is not installed")


@cache
def _edition(source, lang, solved):
    return editions.notebook(sources.read(source), lang, instructor=solved)


@contextlib.contextmanager
def kernel(folder=FIXTURES):
    """IPython in this process. It yields a function that runs a cell and saves its outputs."""
    from IPython.core.displaypub import CapturingDisplayPublisher
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    shell = InteractiveShell.instance(
        config=Config(HistoryManager={"enabled": False}), cache_size=10**6
    )
    shell.display_pub = CapturingDisplayPublisher()
    shell.showtraceback = shell.showsyntaxerror = lambda *arguments, **options: None
    shell.display_formatter.active_types = ["text/plain", "text/html"]
    vars(session._session).update(vars(session._Session()))

    def run(cell):
        shell.display_pub.outputs = shown = []
        with contextlib.redirect_stdout(io.StringIO()):
            result = shell.run_cell(cell["source"], store_history=True)
        cell["execution_count"] = result.execution_count
        cell["outputs"] = [
            {"output_type": "display_data", "data": x["data"], "metadata": {}} for x in shown
        ]
        if error := result.error_before_exec or result.error_in_exec:
            names = {"ename": type(error).__name__, "evalue": str(error), "traceback": []}
            cell["outputs"].append({"output_type": "error", **names})

    try:
        with contextlib.chdir(folder), language.using(None):
            yield run
    finally:
        shell.restore_sys_module_state()
        InteractiveShell.clear_instance()
        vars(session._session).update(vars(session._Session()))


class Paper:
    """One student's notebook, solved or blank, then edited. `source` is a lesson or a notebook."""

    def __init__(self, source, student_id, lang="en", solved=True):
        is_built = source.suffix == ".ipynb"
        self.book = json.loads(source.read_bytes() if is_built else _edition(source, lang, solved))
        self.cells = self.book["cells"]
        for cell in self.cells:
            text = "".join(cell["source"])
            cell["source"] = text.replace('cl.begin("")', f"cl.begin({student_id!r})")

    def cell(self, exercise, role="answer"):
        return [
            cell
            for cell in self.cells
            if cell["metadata"].get("exercise") == exercise
            and cell["metadata"].get("cluster_lessons", {}).get("role") == role
        ][-1]

    def answer(self, exercise, code):
        self.cell(exercise)["source"] = code
        return self

    def add(self, code, before=None):
        """A cell of the student's own, at the end or above an exercise's answer."""
        cell = {"cell_type": "code", "source": code, "metadata": {}, "outputs": []}
        cell |= {"execution_count": None, "id": f"added-{len(self.cells)}"}
        self.cells.insert(self.cells.index(self.cell(before)) if before else len(self.cells), cell)
        return self

    @property
    def code(self):
        return [cell for cell in self.cells if cell["cell_type"] == "code"]

    def run(self, folder=FIXTURES):
        """Restart and run all, going on after errors."""
        with kernel(folder) as run:
            for cell in self.code:
                run(cell)
        return self

    def undeclared(self):
        """As release 0.1 built it."""
        self.book["metadata"].pop("cluster_lessons")
        for cell in self.cells:
            cell["metadata"].get("cluster_lessons", {}).pop("starter", None)
        return self

    def bytes(self):
        return json.dumps(self.book, ensure_ascii=False, indent=1).encode()

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.bytes())


class ChineseName(zipfile.ZipInfo):
    def _encodeFilenameFlags(self):
        return self.filename.encode("gbk"), self.flag_bits


class MacName(zipfile.ZipInfo):
    """UTF-8 that is not declared, in an entry that says it was made on Unix."""

    def _encodeFilenameFlags(self):
        self.create_system = 3
        return self.filename.encode(), self.flag_bits


def zipped(members, info=zipfile.ZipInfo):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(info(name), data.bytes() if isinstance(data, Paper) else data)
    return content.getvalue()


def page(folder, name):
    return (folder / "out" / f"{name}.html").read_text(encoding="utf-8")


def gradebook(out):
    with (out / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grade(folder, papers=None, **options):
    """Grade `folder`/in, after saving `papers` there by file name. Returns rows by student id."""
    for name, paper in (papers or {}).items():
        paper.save(folder / "in" / f"{name}.ipynb")
    own = None if "assignment" in options else FIXTURES
    options = {"confined": CONFINED, "exercises": own} | options
    batch.grade(options.pop("source", folder / "in"), folder / "out", **options)
    return {row["student_id"]: row for row in gradebook(folder / "out")}


def nbgrader(course, *words):
    command = [sys.executable, "-m", "nbgrader", *words]
    # nbgrader runs `alembic` from PATH, and the environment need not be activated.
    path = {"PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])}
    done = subprocess.run(
        command, cwd=course, env=os.environ | path, capture_output=True, timeout=1800
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")[-2000:]


def nbgrader_course(course, source):
    """Set a lesson's instructor edition as nbgrader's assignment "homework"."""
    Paper(source, "").save(course / "source" / "homework" / f"{source.stem}.ipynb")
    nbgrader(course, "generate_assignment", "homework")


def autograde(course, source, papers):
    for student, paper in papers.items():
        paper.save(course / "submitted" / student / "homework" / f"{source.stem}.ipynb")
    nbgrader(course, "autograde", "homework", "--force")


def assigned(folder, plan=FIXTURES / "hw.toml"):
    """The folder that `assign` writes for a plan."""
    from typer.testing import CliRunner

    from cluster_lessons.course.cli import app

    seed = f"{folder.name} {plan.name}"  # so that a test meets the same numbers every time
    with mock.patch("secrets.token_hex", return_value=seed):
        result = CliRunner().invoke(app, ["assign", str(plan), "--out", str(folder)])
    assert result.exit_code == 0, result.exception
    return folder


def homework(folder, student_id, written="", **answers):
    """A student's notebook of an assignment, not yet run. What `answers` leave out is right."""
    paper = Paper(next(folder.glob("student/*.ipynb")), student_id)
    solved = Paper(next(folder.glob("private/*.ipynb")), student_id)
    for question in _frozen(folder).questions:
        name = question.name
        if question.kind == "written":
            cell = paper.cell(name, "written")
            cell["source"] = written or cell["source"]
        else:
            paper.answer(name, answers.get(name, solved.cell(name)["source"]))
    return paper


def typed(numbers):
    return "cityblock, euclidean, chebyshev = {}, {:.2f}, {}".format(*numbers)


def right(hw, student_id):
    return _frozen(hw).key("three_distances", student_id).cases[0].right[0]


def fill(folder, student_id, question, **cells):
    """Type in a row of adjustments.xlsx."""
    book = openpyxl.load_workbook(path := folder / "out/adjustments.xlsx")
    for sheet in book:
        head = [cell.value for cell in sheet[1]]
        for row in sheet:
            if len(row) > 2 and (row[0].value, row[2].value) == (student_id, question):
                for name, value in cells.items():
                    row[head.index(name)].value = value
    book.save(path)


_frozen = cache(assignment.load)
