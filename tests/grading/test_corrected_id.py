"""Answers that were worked for the numbers of an earlier id earn nothing, and are flagged."""

import pytest
from classroom import TRIAL, Paper, grade, homework, kernel, needs_sandbox, page, right, typed

from cluster_lessons.course import assignment
from cluster_lessons.exercises import registry

HAND, CHOICE = "three_distances", "which_scaling"
OWN, MISTYPED = "2024013", "2024031"


def worked(hw, student_id):
    letter = assignment.load(hw).key(CHOICE, student_id).letter
    return {HAND: typed(right(hw, student_id)), CHOICE: f"choice = {letter!r}"}


def corrected(paper, old, new, restart):
    begin = next(cell for cell in paper.code if f"cl.begin({old!r})" in cell["source"])
    with kernel() as run:
        for cell in paper.code:
            run(cell)
        begin["source"] = f"cl.begin({new!r})"
        for cell in paper.code:
            run(cell)
    return paper.run() if restart else paper


@pytest.mark.parametrize("how", ["rerun", "restart", pytest.param("cleared", marks=needs_sandbox)])
def test_kept_answers_are_flagged_with_the_cause(hw, tmp_path, how):
    paper = corrected(homework(hw, MISTYPED, **worked(hw, MISTYPED)), MISTYPED, OWN, how != "rerun")
    for cell in paper.code if how == "cleared" else ():
        cell["outputs"] = []
    row = grade(tmp_path, {"a": paper}, assignment=hw, run_code=how == "cleared", jobs=1)[OWN]
    assert (row[HAND], row[CHOICE], row["status"]) == ("0", "0", "other_numbers")
    assert "corrected" in row["notes"] and f"{HAND}, {CHOICE}" in row["notes"]
    assert MISTYPED not in page(tmp_path, f"feedback/{OWN}")


def test_a_kept_letter_alone_is_known_from_the_record(hw, tmp_path):
    paper = homework(hw, MISTYPED, **{CHOICE: worked(hw, MISTYPED)[CHOICE]})
    paper = corrected(paper, MISTYPED, OWN, restart=False)
    row = grade(tmp_path, {"a": paper}, assignment=hw, run_code=False)[OWN]
    assert (row[HAND], row[CHOICE], row["status"]) == ("3", "0", "other_numbers")


def test_answers_worked_again_or_simply_wrong_are_not_flagged(hw, tmp_path):
    wrong = worked(hw, "7") | {HAND: typed([20, 17.5, 9])}
    papers = {
        "a": corrected(homework(hw, MISTYPED, **worked(hw, OWN)), MISTYPED, OWN, restart=False),
        "b": corrected(homework(hw, "8", **wrong), "8", "7", restart=False),
        "c": homework(hw, OWN + "0", **{CHOICE: "choice = 'a'"}).run(),
    }
    rows = grade(tmp_path, papers, assignment=hw, run_code=False)
    assert [row["status"] for row in rows.values()] == ["ok"] * 3
    assert (rows[OWN]["total"], rows["7"][CHOICE], rows[OWN + "0"][CHOICE]) == ("6", "1", "0")


@pytest.mark.parametrize(("old", "restart"), [("", True), (MISTYPED, False)])
def test_in_a_lesson_too(tmp_path, old, restart):
    added = registry.exercises_in(TRIAL.with_name("20_trial_exercises.py"))["added"]
    paper = Paper(TRIAL, old).answer("added", f"total = {added.case(old).right[0]}")
    row = grade(tmp_path, {"a": corrected(paper, old, OWN, restart)}, run_code=False)[OWN]
    assert (row["added"], row["status"]) == ("0", "other_numbers")
