"""The student's side of the exercises: `begin`, `given`, `check` and `progress`."""

import copy
import html
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .. import language
from ..errors import InputError
from ..language import _
from ..resources import LESSONS
from . import record, registry
from .attempt import Attempt, attempt_function, attempt_value
from .draw import clean_id
from .exercise import KINDS, Exercise
from .figures import picture
from .handed_out import HandedOut, wrong_form
from .key import Key
from .shown import COLORS, MARKS, PLAIN_MARKS, Shown, as_html, box, image, options
from .verdict import judge
from .wording import say


@dataclass
class _Session:
    student_id: str = ""
    assignment: HandedOut | None = None
    keys: dict[tuple[Exercise, str], Key] = field(default_factory=dict)
    states: dict[str, str] = field(default_factory=dict)
    given_to: dict[str, list[str]] = field(default_factory=dict)  # ids, the latest last
    files: dict[Path, None] = field(default_factory=dict)

    def exercise(self, name: str) -> Exercise:
        exercise, path = registry.find(name, registry.files_in(Path.cwd()))
        self.files[path] = None
        return exercise

    def key(self, name: str) -> Key:
        if not isinstance(name, str):
            raise InputError(_("The first argument must be the exercise's name, in quotes."))
        if self.assignment:
            return self.assignment.posed(name, self.student_id)[0]
        which = self.exercise(name), language.current()
        if which not in self.keys:
            self.keys[which] = which[0].key(self.student_id)
        return self.keys[which]

    def figure(self, key: Key) -> tuple[bytes, str]:
        if self.assignment:
            return self.assignment.posed(key.name, self.student_id)[1:]
        exercise = self.exercise(key.name)
        return picture(exercise, key), say(exercise.alt)

    def response(self, key: Key, attempt: Attempt) -> tuple[str, str]:
        """The state of an answer, and what to tell the student."""
        if not self.assignment or self.assignment.feedback == "hints":
            verdict = judge(key, attempt)
        elif fault := wrong_form(key, attempt):
            verdict = fault
        elif self.student_id:
            return "recorded", _("Recorded, in the right form. It is marked after you hand in.")
        else:
            return "wrong", _("Put your student id in `cl.begin` first, then run all cells again.")
        return verdict.state, verdict.message

    def listed(self, numbers: Mapping[str, str] | None) -> list[tuple[str, str, str]]:
        """The number, name and kind of each exercise that is set."""
        if self.assignment:
            questions = self.assignment.questions.items()
            return [(f"{x['number']} ", name, x["keys"][0]["kind"]) for name, x in questions]
        if numbers:
            return [(f"{number} ", x, self.exercise(x).kind) for x, number in numbers.items()]
        # Only the course's files are sure to be in their lessons' order.
        return [
            (f"{registry.number_of(path.name, place)} " * (path.parent == LESSONS), name, x.kind)
            for path in self.files
            for place, (name, x) in enumerate(registry.exercises_in(path).items(), start=1)
        ]


_session = _Session()


def open_assignment(packed: str) -> None:
    """Take the questions from an assignment. Its notebook's first cell calls this.

    `packed` is the text that `cluster-lessons assign` wrote there.
    """
    _session.assignment = HandedOut.unpack(packed)


def begin(student_id: str | int = "") -> None:
    """Say who you are, so that each exercise gives you numbers of your own.

    `student_id` goes between quotes, which keep its leading zeros.

    >>> begin("0024001")
    Your exercises use the numbers of student 0024001.
    """
    if not isinstance(student_id, str | int):
        raise InputError(_('Put your student id between quotes: `cl.begin("2024001")`.'))
    student_id = clean_id(student_id)
    if student_id != _session.student_id:
        _session.student_id = student_id
        _session.keys.clear()
        _session.states.clear()
    if student_id:
        message = _("Your exercises use the numbers of student {id}.").format(id=student_id)
        if _session.assignment and {x[-1] for x in _session.given_to.values()} - {"", student_id}:
            message += " " + _("The numbers and options have changed. Work your answers again.")
    elif _session.assignment and _session.assignment.feedback != "hints":
        message = _("Put your student id in `cl.begin` first, then run all cells again.")
    else:
        message = _(
            "These are practice numbers. If you will hand this notebook in, put your student id "
            "between the quotes and run this cell again before you start."
        )
    Shown(message, box("blank", html.escape(message))).show()


def given(name: str) -> Any:
    """Your own numbers for the exercise called `name`; for a choice, its options.

    If there is a figure to read, this shows it too.

    >>> given("three_distances").index.tolist()
    ['A', 'B']
    """
    key = _session.key(name)
    if _session.assignment and _session.assignment.feedback != "hints" and not _session.student_id:
        # Nothing would tell a student that work on the practice numbers no longer fits.
        raise InputError(_("Put your student id in `cl.begin` first, then run all cells again."))
    _session.given_to.setdefault(name, []).append(_session.student_id)
    png, alt = _session.figure(key)
    if png:
        Shown(alt, image(png, alt)).show()
    return options(key) if key.options else copy.deepcopy(key.cases[0].given)


def check(name: str, *answer: Any) -> None:
    """Record your `answer` to the exercise called `name`, and say what may be wrong with it.

    An answer in several parts is several arguments. Saving the notebook saves the record.

    >>> check("write_minkowski", lambda a, b, p: (abs(a - b) ** p).sum() ** (1 / p))
    [+] Correct.
    """
    key, student_id = _session.key(name), _session.student_id
    if key.kind == "function":
        attempt = attempt_function(answer[0] if answer else None, key.inputs, key.allow, key.forbid)
    else:
        attempt = attempt_value(answer)
    state, message = _session.response(key, attempt)
    shown_to = _session.given_to.get(name, [student_id])
    own_numbers = key.kind != "function" and (_session.assignment or not key.options)
    seen_by = shown_to[-1] if own_numbers else student_id
    if seen_by != student_id and state in ("wrong", "recorded"):
        state = "wrong"
        message = _("Your id has changed. Run the `cl.given` cell again for your own numbers.")
    _session.states[name] = state
    if state != "right" and os.environ.get("NBGRADER_EXECUTION"):
        raise AssertionError(message)  # nbgrader gives marks to any cell that ends
    kept = record.html(key, seen_by, attempt, getattr(_session.assignment, "uid", ""), shown_to)
    page = box(state, f"<b>{MARKS[state]}</b> {as_html(message)}")
    Shown(f"{PLAIN_MARKS[state]} {message}", page + kept).show()


def progress(numbers: Mapping[str, str] | None = None) -> None:
    """Show which of this notebook's exercises are done.

    A notebook that holds only some of a lesson's exercises gives their `numbers`, by name.

    >>> cases = given("three_distances")
    >>> progress()
    Solved: ...
    [ ] 2.1 three_distances (by hand)
    ...
    """
    rows = [
        (_session.states.get(name, "blank"), number, name, _(KINDS[kind]))
        for number, name, kind in _session.listed(numbers)
    ]
    done = sum(row[0] in ("right", "recorded") for row in rows)
    title = _("Solved: {solved} of {count}.").format(solved=done, count=len(rows))
    if _session.assignment and _session.assignment.feedback != "hints":
        title = _("Recorded: {done} of {count}.").format(done=done, count=len(rows))
    if not rows:
        title = _("No exercise has been run yet.")
    text = (f"{PLAIN_MARKS[state]} {n}{name} ({kind})" for state, n, name, kind in rows)
    page = (
        f'<b style="color:{COLORS[state]}">{MARKS[state]}</b> {n}{kind} <code>{name}</code>'
        for state, n, name, kind in rows
    )
    state = rows[0][0] if 0 < done == len(rows) else "blank"
    Shown("\n".join([title, *text]), box(state, "<br>".join([title, *page]))).show()
