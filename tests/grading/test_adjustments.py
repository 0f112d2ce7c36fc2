"""An assignment's marks, and the instructor's own in adjustments.xlsx."""

import openpyxl
import pytest
from classroom import (
    TRIAL,
    Paper,
    assigned,
    fill,
    grade,
    homework,
    needs_sandbox,
    page,
    right,
    typed,
)
from typer.testing import CliRunner

from cluster_lessons import language
from cluster_lessons.course import assignment
from cluster_lessons.course.cli import app
from cluster_lessons.errors import InputError

WHY = "Otherwise the largest unit decides everything."


def rows_of(folder, sheet):
    head, *rows = openpyxl.load_workbook(folder / "out/adjustments.xlsx")[sheet].values
    return [dict(zip(head, row, strict=True)) for row in rows]


@pytest.fixture
def regrade(hw, tmp_path):
    return lambda papers=None: grade(tmp_path, papers, assignment=hw, run_code=False)


def test_each_part_earns_its_share_and_a_written_answer_waits(hw, regrade, tmp_path):
    two_of_three = typed([*right(hw, "b")[:2], "..."])
    papers = {"a": homework(hw, "a", WHY), "b": homework(hw, "b", three_distances=two_of_three)}
    a, b = regrade({name: paper.run() for name, paper in papers.items()}).values()
    assert [a[x] for x in ("total", "possible", "ungraded", "status")] == ["6", "6", "2", "to_mark"]
    assert [b[x] for x in ("three_distances", "why_scale", "total", "possible", "status")] == [
        *("2", "0", "5", "8", "ok")
    ]
    assert [row["answer"] for row in rows_of(tmp_path, "written")] == [WHY, "-"]


@needs_sandbox
def test_marks_are_the_same_recorded_run_again_and_cleared(hw, tmp_path):
    wrong = {"write_minkowski": "def minkowski(a, b, p):\n    return (abs(a - b) ** p).sum()"}
    papers = {"a": homework(hw, "a"), "b": homework(hw, "b", **wrong)}
    cleared = grade(tmp_path, papers, assignment=hw, jobs=1)
    recorded = grade(tmp_path, {x: y.run() for x, y in papers.items()}, assignment=hw, jobs=1)
    assert cleared == recorded == grade(tmp_path, assignment=hw, run_code=False)
    assert [(row["total"], row["status"]) for row in cleared.values()] == [("6", "ok"), ("4", "ok")]


@pytest.mark.parametrize("run_code", [False, pytest.param(True, marks=needs_sandbox)])
def test_with_no_metadata_and_no_outputs_the_first_cell_names_the_work(hw, tmp_path, run_code):
    papers = {x: homework(hw, x, f"As {x} says.") for x in ("bare", "cut", "formatted")}
    for paper in papers.values():
        for part in (paper.book, *paper.cells):
            part["metadata"] = {}
    cut, formatted = (papers[x].code[0] for x in ("cut", "formatted"))
    cut["source"] = cut["source"].replace('open_assignment("', 'open_assignment("x')
    formatted["source"] = formatted["source"].replace('"', "'").replace("ment(", "ment(\n    ")
    rows = grade(tmp_path, papers, assignment=hw, run_code=run_code, jobs=1)
    assert "No notebook of this assignment" in rows.pop("cut")["notes"]
    expected = ("6", "to_mark") if run_code else ("", "not_graded to_mark")
    assert [(row["total"], row["status"]) for row in rows.values()] == [expected] * 2
    assert [row["answer"] for row in rows_of(tmp_path, "written")] == [
        f"As {x} says." for x in rows
    ]


def test_a_notebook_that_was_never_run_has_no_total(hw, regrade):
    row = regrade({"a": homework(hw, "a")})["a"]
    assert [row[x] for x in ("why_scale", "total", "possible", "status")] == [
        "0",
        "",
        "8",
        "not_graded",
    ]


def test_trying_every_option_does_not_pay(hw, regrade):
    letter = assignment.load(hw).key("which_scaling", "a").letter
    paper = homework(hw, "a")
    for option in sorted("abcd", key=lambda x: x != letter):
        paper.add(f"cl.check('which_scaling', {option!r})")
    row = regrade({"a": paper.run()})["a"]
    assert (row["which_scaling"], row["status"]) == ("0", "several_answers")


def test_a_written_answer_is_found_wherever_it_was_typed(hw, regrade, tmp_path):
    papers = {name: homework(hw, name) for name in "abcd"}
    cell = papers["a"].cell("why_scale", "written")
    below = {"cell_type": "markdown", "source": "In a new cell", "metadata": {}}
    papers["a"].cells.insert(papers["a"].cells.index(cell) + 1, below)
    papers["b"].cell("why_scale", "text")["source"] += "\n\nUnder the question."
    papers["c"].cell("why_scale", "written")["source"] += "\n# =1+1"
    papers["d"].cells.remove(papers["d"].cell("why_scale", "written"))
    rows = regrade({name: paper.run() for name, paper in papers.items()})
    assert [row["status"] for row in rows.values()] == ["to_mark"] * 3 + ["not_graded"]
    answers = [row["answer"] for row in rows_of(tmp_path, "written")]
    assert answers[0] == "In a new cell"
    assert answers[1].endswith("Under the question.") and answers[2].endswith("# =1+1")


def test_adjustments_reach_totals_and_feedback_and_survive_regrading(hw, regrade, tmp_path):
    (tmp_path / "r.csv").write_text("id\n007\n008\n009", encoding="utf-8")
    papers = {"007": homework(hw, "007", "=cmd|' <b>\r\nline").run(), "008": homework(hw, "008")}
    options = {"assignment": hw, "run_code": False, "roster": tmp_path / "r.csv"}
    grade(tmp_path, papers, **options)
    fill(tmp_path, "007", "why_scale", points="１.5", comment="Say <which> unit.")
    fill(tmp_path, "007", "which_scaling", points=0)
    fill(tmp_path, "009", "total", points=7, comment="Handed in on paper.")
    for name in ("three_distances", "write_minkowski", "which_scaling"):
        fill(tmp_path, "008", name, points=1)
    for _again in range(2):
        rows = grade(tmp_path, **options)
        assert [(x["total"], x["possible"], x["status"]) for x in rows.values()] == [
            ("6.5", "8", "ok"),
            ("3", "8", "ok"),
            ("7", "8", "absent"),
        ]
    assert "Say &lt;which&gt; unit." in page(tmp_path, "feedback/007")
    assert "Handed in on paper." in page(tmp_path, "feedback/009")
    assert "paper" not in page(tmp_path, "feedback/007")
    book = openpyxl.load_workbook(tmp_path / "out/adjustments.xlsx")
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}
    assert [path.name for path in (tmp_path / "out/earlier").rglob("*.*")] == ["adjustments.xlsx"]


def test_a_mark_for_an_answer_since_changed_stays_flagged_until_seen(hw, regrade, tmp_path):
    regrade({"a": homework(hw, "a", WHY).run()})
    fill(tmp_path, "a", "why_scale", points=2)
    regrade({"a": homework(hw, "a", "No idea.").run()})
    assert regrade()["a"]["status"] == "changed_since_marked"
    fill(tmp_path, "a", "why_scale", points=0, changed=None)
    assert [regrade()["a"][x] for x in ("total", "status")] == ["6", "ok"]


def test_marks_for_a_student_who_is_missing_for_a_while_are_kept(hw, regrade, tmp_path):
    papers = {x: homework(hw, x, x).run() for x in "ab"}
    regrade(papers)
    fill(tmp_path, "a", "why_scale", points=2)
    (tmp_path / "in/a.ipynb").unlink()
    regrade()
    assert "kept unused: a why_scale" in page(tmp_path, "summary")
    assert [regrade(papers)["a"][x] for x in ("total", "status")] == ["8", "ok"]


@pytest.mark.parametrize("points", ["good", -1, 20, "nan"])
def test_a_slip_in_the_workbook_is_named_and_nothing_is_written(hw, regrade, tmp_path, points):
    regrade({"a": homework(hw, "a", WHY)})
    fill(tmp_path, "a", "why_scale", points=points)
    before = (tmp_path / "out/adjustments.xlsx").read_bytes()
    with pytest.raises(InputError, match="written!G2"):
        regrade()
    assert (tmp_path / "out/adjustments.xlsx").read_bytes() == before
    (tmp_path / "out/adjustments.xlsx").write_bytes(before[:-99])
    with pytest.raises(InputError, match="damaged"):
        regrade()


def test_identical_answers_to_different_numbers_are_pointed_out(hw, regrade, tmp_path):
    numbers = {"three_distances": typed(right(hw, "a"))}
    papers = {x: homework(hw, x, WHY * (x != "a"), **numbers).run() for x in "ab"}
    papers["c"] = homework(hw, "c", WHY.upper()).run()
    rows = regrade(papers)
    assert [row["status"] for row in rows.values()] == [
        "ok",
        "other_numbers same_answer to_mark",
        "same_answer to_mark",
    ]
    assert [row["same_answer_as"] for row in rows_of(tmp_path, "overrides")[:3]] == ["b", "a", None]
    assert [row["same_answer_as"] for row in rows_of(tmp_path, "written")] == [None, "c", "b"]


def test_the_wrong_kind_of_notebook_is_named(hw, regrade, tmp_path):
    with pytest.raises(InputError, match="None of the notebooks is of the assignment"):
        regrade({"a": Paper(TRIAL, "a")})
    rows = regrade({x: homework(hw, x).run() for x in "bc"})
    assert [row["status"] for row in rows.values()] == ["not_graded", "ok", "ok"]
    with pytest.raises(InputError, match="--assignment"):
        grade(tmp_path)


@pytest.mark.parametrize("logins", [("s24001", "s24002"), ("bob", "ann")])
def test_a_mark_for_a_copy_never_passes_to_its_author(hw, tmp_path, logins):
    roster = tmp_path / "worksheet.csv"
    rows = [f"Participant 1,Bob,{logins[0]}@x.org,,10", f"Participant 2,Ann,{logins[1]}@x.org,,10"]
    heading = "Identifier,Full name,Email address,Grade,Maximum Grade"
    roster.write_text("\n".join([heading, *rows]), encoding="utf-8")
    bob, ann = (f"{x}_assignsubmission_file/hw" for x in ("Bob_1", "Ann_2"))
    options = {"assignment": hw, "run_code": False, "roster": roster}
    anns = homework(hw, "24002").run()
    grade(tmp_path, {bob: anns, ann: anns}, **options)
    keys = {row["name"]: row["student_id"] for row in rows_of(tmp_path, "totals")}
    assert keys["Ann"] == "24002" or logins[1] == "ann"
    fill(tmp_path, keys["Bob"], "total", points=0, comment="Copied.")
    fill(tmp_path, keys["Ann"], "why_scale", points=2)
    rows = grade(tmp_path, {bob: homework(hw, "24001").run()}, **options)
    assert (rows["24001"]["total"], rows["24002"]["total"]) == ("0", "8")
    assert "Copied" not in page(tmp_path, "feedback/24002")


def test_notes_are_in_the_assignments_language_unless_another_is_named(tmp_path):
    plan = tmp_path / "hw.toml"
    plan.write_text('lang = "zh"\n[[question]]\nexercise = "which_scaling"', encoding="utf-8")
    words = ["grade", str(tmp_path / "hw/student"), "--out", str(tmp_path / "out")]
    with language.using(None):
        words += ["--records-only", "--assignment", str(assigned(tmp_path / "hw", plan))]
        assert "评分" in CliRunner().invoke(app, words).stdout
        assert "Graded" in CliRunner().invoke(app, [*words, "--lang", "en"]).stdout
