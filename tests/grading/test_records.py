"""A record counts only while the notebook still says what was checked."""

import base64
import copy
import html
import json
import re
import zlib

import pytest
from classroom import TRIAL, Paper, grade, kernel, needs_sandbox, page

from cluster_lessons.exercises import record, registry

EXERCISES = registry.exercises_in(TRIAL.with_name("20_trial_exercises.py"))


def begin_cell(paper):
    return next(cell for cell in paper.code if "cl.begin" in cell["source"])


def edited(paper, run):
    paper.answer("added", "total = 1")


def edited_and_run(paper, run):
    run(paper.answer("added", "total = 1").cell("added"))


def reverted(paper, run):
    right = paper.cell("added")["source"]
    edited_and_run(paper, run)
    run(paper.cell("added", "check"))
    run(paper.answer("added", right).cell("added"))


def answered_below(paper, run):
    check = paper.cells.index(paper.cell("added", "check"))
    paper.add("total = 1")
    paper.cells.insert(check + 1, paper.cells.pop())


def helper_rewritten(paper, run):
    paper.add("def add(x): return max(x)", before="added").answer("added", "total = add(values)")
    for cell in paper.code:
        run(cell)
    next(x for x in paper.code if "def add" in x["source"])["source"] = "add = sum"


def cleared(paper, run):
    paper.cell("added", "check")["outputs"] = []


def id_came_after_the_numbers(paper, run):
    run({"source": "cl.begin('')"})
    run(paper.cell("added", "given"))
    for cell in (begin_cell(paper), paper.cell("added"), paper.cell("added", "check")):
        run(cell)


def anothers_variable(paper, run):
    paper.answer("second", "choice = 'a'")
    for cell in (paper.cell("second"), paper.cell("second", "check"), paper.cell("first", "check")):
        run(cell)


def later_format(paper, run):
    data = paper.cell("added", "check")["outputs"][0]["data"]
    data["text/html"] = data["text/html"].replace('lessons="1:', 'lessons="2:')


def commented(paper, run):
    paper.answer("added", "# I added them\ntotal=values.sum()  \nprint(total)")


def explored(paper, run):
    paper.cell("added", "given")["source"] += "\nvalues.mean()"
    paper.code[0]["source"] += "\nimport math"
    paper.add("total * 2", before="euclid")


def scratch_deleted(paper, run):
    run({"source": "mine = sum(values)"})
    run(paper.answer("added", "total = mine").cell("added"))
    run(paper.cell("added", "check"))


def stripped(paper, run):
    paper.book["metadata"] = {}
    for cell in paper.cells:
        cell["metadata"] = {}


# What a student does after Run All: (the exercise, its mark without a sandbox, and with one)
AFTERWARDS = {
    edited: ("added", "", "0"),
    edited_and_run: ("added", "", "0"),
    reverted: ("added", "", "1"),
    answered_below: ("added", "", "1"),
    helper_rewritten: ("added", "", "1"),
    cleared: ("added", "", "1"),
    id_came_after_the_numbers: ("added", "", "1"),
    anothers_variable: ("first", "", "1"),
    later_format: ("added", "", "1"),
    commented: ("added", "1", "1"),
    explored: ("added", "1", "1"),
    scratch_deleted: ("added", "1", "1"),
    stripped: ("added", "1", "1"),
}


@pytest.fixture(scope="module")
def papers():
    found = {}
    for change in AFTERWARDS:
        found[change.__name__] = paper = Paper(TRIAL, change.__name__)
        with kernel() as run:
            for cell in paper.code:
                run(cell)
            change(paper, run)
    return found


def test_without_running_a_changed_answer_is_empty_and_flagged(papers, tmp_path):
    rows = grade(tmp_path, papers, run_code=False)
    for change, (name, mark, _rerun) in AFTERWARDS.items():
        row = rows[change.__name__]
        assert (row[name], row["euclid"]) == (mark, "2"), change
        assert row["status"] == ("ok" if mark else "not_graded"), change
    assert "changed after its last" in page(tmp_path, "feedback/edited")
    assert "does not count as lost" in page(tmp_path, "feedback/edited")


@needs_sandbox
def test_in_a_sandbox_a_changed_answer_is_run_and_flagged_unless_right(papers, tmp_path):
    rows = grade(tmp_path, papers, jobs=1)
    for change, (name, _recorded, mark) in AFTERWARDS.items():
        row = rows[change.__name__]
        assert row[name] == mark, change
        assert mark == "1" or row["status"] == "rerun_differs", change
    assert rows["answered_below"]["status"] == "several_answers"


def test_an_id_typed_after_the_checks_makes_them_void(tmp_path):
    paper = Paper(TRIAL, "").run()
    begin_cell(paper)["source"] = "cl.begin('0024001')"
    computed = Paper(TRIAL, "")
    begin_cell(computed)["source"] = "cl.begin(str(7))"
    begin_cell(computed.run())["source"] = "cl.begin(str(8))"
    rows = grade(tmp_path, {"a": paper, "b": computed}, run_code=False)
    assert {name: row["total"] for name, row in rows.items()} == {"0024001": "", "b": ""}


def forge(cell, **fields):
    data = cell["outputs"][0]["data"]
    (found,) = record.found_in(data["text/html"])
    kept = {name: x for name, x in (vars(found) | fields).items() if x is not None}
    packed = base64.b64encode(zlib.compress(json.dumps(kept).encode())).decode()
    data["text/html"] = re.sub('(?<=lessons="1:)[^"]*', packed, data["text/html"])


def test_the_recorded_answer_is_judged_and_quoted_and_the_verdict_ignored(tmp_path):
    paper = Paper(TRIAL, "a").answer("added", "total = 4321.5").answer("first", "choice = '<b>'")
    for output in paper.run().cell("added", "check")["outputs"]:
        output["data"]["text/plain"] = "[+] Correct."
    assert grade(tmp_path, {"a": paper}, run_code=False)["a"]["added"] == "0"
    assert "4321.5" in page(tmp_path, "feedback/a")
    assert html.escape("<b>") in page(tmp_path, "feedback/a")


@pytest.mark.parametrize(
    "fields",
    [{"attempt": 1}, {"time": "x"}, {"more": 1}, {"version": 2}, {"numbers": "x"}, {"ran": ""}],
)
def test_a_record_that_does_not_fit_is_no_record(tmp_path, fields, papers):
    paper = copy.deepcopy(papers["commented"])
    forge(paper.cell("added", "check"), **fields)
    assert grade(tmp_path, {"a": paper}, run_code=False)["commented"]["added"] == ""


def test_a_record_need_not_list_other_ids(tmp_path, papers):
    paper = copy.deepcopy(papers["commented"])
    forge(paper.cell("added", "check"), other_ids=None)
    assert grade(tmp_path, {"a": paper}, run_code=False)["commented"]["added"] == "1"


@needs_sandbox
def test_a_function_that_only_knows_its_own_inputs_is_flagged(tmp_path):
    known = {float(x.arguments[0].sum()): x.right[0] for x in EXERCISES["euclid"].key("a").cases}
    paper = Paper(TRIAL, "a").answer("euclid", f"euclid = lambda a, b: {known}.get(a.sum(), 0)")
    rows = grade(tmp_path, {"a": paper.run(), "b": Paper(TRIAL, "b").run()}, jobs=1)
    assert (rows["a"]["euclid"], rows["a"]["status"]) == ("2", "rerun_differs")
    assert rows["b"]["status"] == "ok"


def test_untouched_and_ungraded_work(tmp_path):
    skipped = Paper(TRIAL, "skipped").run()
    skipped.answer("added", "total = ...").cell("added", "check")["outputs"] = []
    papers = {
        "untouched": Paper(TRIAL, "untouched", solved=False),
        "run": Paper(TRIAL, "run", solved=False).run(),
        "skipped": skipped,
    }
    rows = grade(tmp_path, papers, run_code=False)
    assert {name: (row["total"], row["status"]) for name, row in rows.items()} == {
        "untouched": ("0", "untouched"),
        "run": ("0", "untouched"),
        "skipped": ("5", "ok"),
    }


def test_ungraded_work_does_not_lower_the_mean(tmp_path, papers):
    grade(tmp_path, {x: papers[x] for x in ("cleared", "commented")}, run_code=False)
    assert "Mean 6.0 and median 6, of 6" in page(tmp_path, "summary")
