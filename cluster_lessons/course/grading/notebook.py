"""What a submitted notebook says, read without running any of it."""

import json
import re
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from ...exercises import code, record
from ...exercises.draw import clean_id
from ...exercises.handed_out import uid_in
from ...exercises.record import Record
from ...language import LANGUAGES, N_
from .files import File

MOST_CODE = 300_000  # characters; a lesson has about 15,000
_LONGEST_NAME = 100


@dataclass(frozen=True, eq=False, slots=True)
class Cell:
    """A cell. All from `exercise` to `check` is what the build wrote in its metadata."""

    source: str
    is_code: bool = True
    exercise: str = ""
    built: bool = False
    role: str = ""  # given, answer, check, data or written
    lesson: str = ""
    version: int | None = None
    starter: str = ""  # the digest of the cell as it was handed out
    check: str = ""
    count: int = 0  # the number that Jupyter shows beside it
    records: tuple[Record, ...] = ()
    error: str = ""  # with which its saved output ends
    said_right: bool = False
    opens: str = ""  # the uid of the assignment whose numbers it holds

    @property
    def outline(self) -> code.Outline:
        return code.outline(self.source if self.is_code else "")

    @property
    def digest(self) -> str:
        return code.digest(self.source)


@dataclass(eq=False)
class Notebook:
    """A file as far as it could be read. `file.fault` says why it has no cells.

    `student_id` is empty, and `id_is_computed`, until cells that compute the id have been run.
    """

    file: File
    cells: tuple[Cell, ...] = ()
    declared: dict[str, Any] = field(default_factory=dict)
    student_id: str = ""
    id_is_computed: bool = False
    lang: str = "en"
    _cells_of: dict[str, list[Cell]] = field(default_factory=dict, init=False, repr=False)

    @property
    def path(self) -> PurePosixPath:
        return self.file.path

    @property
    def is_notebook(self) -> bool:
        return bool(self.cells or self.file.fault)

    @cached_property
    def code(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.is_code]

    @cached_property
    def records(self) -> list[Record]:
        return [one for cell in self.cells for one in cell.records]

    @cached_property
    def exercises(self) -> list[str]:
        """The names of the exercises that it mentions."""
        names = (name for cell in self.cells for name in (cell.exercise, *cell.outline.checks))
        return list(dict.fromkeys(filter(None, names)))

    @cached_property
    def assignment(self) -> str:
        """The uid of the assignment that it is a copy of, if it is one."""
        named = (*(one.assignment for one in self.records), *(cell.opens for cell in self.cells))
        return _name(self.declared.get("assignment")) or next(filter(None, named), "")

    @cached_property
    def opens_assignment(self) -> bool:
        return any(cell.role == "data" for cell in self.cells)

    @cached_property
    def lesson(self) -> str:
        lessons = Counter(cell.lesson for cell in self.cells if cell.lesson).most_common(1)
        return _name(self.declared.get("lesson")) or (lessons[0][0] if lessons else "")

    @cached_property
    def is_labelled(self) -> bool:
        return any(cell.exercise for cell in self.cells)

    def cells_of(self, exercise: str) -> list[Cell]:
        """An exercise's code: its own cells, any that check it, and those added right below.

        If an editor has dropped the metadata, the cells right above a check stand for its own.
        """
        if exercise in self._cells_of:
            return self._cells_of[exercise]
        found = self._cells_of[exercise] = []
        above: list[Cell] = []
        within = False
        for cell in self.cells:
            checks = cell.outline.checks
            if cell.exercise == exercise or exercise in checks:
                found += [] if within or self.is_labelled else above
                within = True
            elif cell.exercise or cell.built or checks or not cell.is_code:
                within = False
            if within and cell.is_code:
                found.append(cell)
            above = [*above, cell] if cell.is_code and not checks else []
        return found

    def know_id(self, student_id: object) -> None:
        self.student_id, self.id_is_computed = _name(clean_id(student_id)), False


def read(file: File) -> Notebook:
    """The notebook in `file`. Of its outputs, only the records and the errors are kept."""
    content, file = file.content, replace(file, content=None)
    if content is None:
        return Notebook(file)
    try:
        raw = json.loads(content)
        cells = tuple(map(_cell, raw["cells"]))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return Notebook(replace(file, fault=N_("{file} is damaged, or is not a notebook.")))
    if sum(len(cell.source) + 20 for cell in cells) > MOST_CODE:
        return Notebook(replace(file, fault=N_("{file} is too large to grade.")))
    cells = _without_pasted_labels(cells)
    book = Notebook(file, cells, _part(_part(raw, "metadata", dict), "cluster_lessons", dict))
    for call in (call for cell in cells for call in cell.outline.calls("setup")):
        book.lang = str(call.first) if call.first in LANGUAGES else book.lang
    _find_id(book)
    return book


def _without_pasted_labels(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """A copy of a cell keeps its metadata, though it may now serve another question."""
    labels = [(cell.exercise, cell.role) for cell in cells if cell.exercise and cell.role]
    if len(set(labels)) == len(labels):
        return cells
    under, heading = {}, ""
    asked: dict[str, set[str]] = defaultdict(set)
    for cell in cells:
        if cell.exercise and not cell.is_code and cell.role in ("", "text"):
            heading = cell.exercise
        under[cell] = heading
        for name, variables in cell.outline.checks.items():
            asked[name] |= variables
    in_place = {(cell.exercise, cell.role) for cell in cells if cell.exercise == under[cell]}

    def serves_another(cell: Cell) -> bool:
        was, here, says = cell.exercise, under[cell], cell.outline
        if not (was and here) or was == here or (was, cell.role) not in in_place:
            return False
        if cell.role == "written":
            return (here, "written") in in_place
        still = was in says.checks or says.binds & asked[was]
        return not still or bool(was not in says.checks and says.binds & asked[here])

    return tuple(
        Cell(x.source, x.is_code, count=x.count, records=x.records, error=x.error)
        if serves_another(x) and x.digest != x.starter
        else x
        for x in cells
    )


def _find_id(book: Notebook) -> None:
    calls = [x for cell in book.cells for x in cell.outline.calls("begin") if x.first != ""]
    present = {cell.digest for cell in book.code}
    current = [x for x in book.records if x.id_from and present.issuperset(x.id_from.split())]
    if not calls or calls[-1].first is not None:
        book.know_id(calls[-1].first if calls else "")
    elif named := [one for one in current if one.student_id]:
        book.know_id(max(named, key=lambda one: one.time).student_id)
    else:
        book.id_is_computed = True


def _part(holder: dict[str, Any], key: str, kind: type) -> Any:
    return holder[key] if isinstance(holder.get(key), kind) else kind()


def _name(text: object) -> str:
    letters = text[:_LONGEST_NAME] if isinstance(text, str) else ""
    return sys.intern("".join(filter(str.isprintable, letters)))


def _text(lines: Any) -> str:
    # Most cells are the same in every notebook of a class, and so are held once.
    return sys.intern("".join(lines).encode("utf-8", "replace").decode())


def _cell(raw: dict[str, Any]) -> Cell:
    metadata = _part(raw, "metadata", dict)
    built = _part(metadata, "cluster_lessons", dict)
    is_code, role = raw["cell_type"] == "code", _name(built.get("role"))
    source, opens = "".join(raw["source"]), ""
    if is_code and "open_assignment(" in source:  # the grader has these numbers already
        opens = uid_in(source.rpartition("open_assignment(")[2][:1000])
        role, source = "data", re.sub(r"open_assignment\([^)]*\)", "open_assignment()", source)
    outputs = [output for output in _part(raw, "outputs", list) if isinstance(output, dict)]
    shown = [_part(output, "data", dict) for output in outputs]
    errors = [f"{x['ename']}: {x.get('evalue')}"[:300] for x in outputs if "ename" in x]
    return Cell(
        _text(source),
        is_code,
        _name(metadata.get("exercise")),
        bool(built),
        role,
        _name(built.get("lesson")),
        built.get("version"),
        _name(built.get("starter")),
        _text(_part(built, "check", str)),
        _part(raw, "execution_count", int),
        tuple(one for data in shown for one in record.found_in("".join(data.get("text/html", "")))),
        _text(errors[:1]),
        any("".join(data.get("text/plain", "")).startswith("[+] ") for data in shown),
        opens,
    )
