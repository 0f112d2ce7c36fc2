"""Marking one notebook: from its records, and from running it again where that is needed."""

import hashlib
import pickle
from dataclasses import replace
from typing import Any

from ... import language
from ...exercises.attempt import Attempt
from ...exercises.key import Key
from ...exercises.shown import options
from ...exercises.verdict import SLIPS, Verdict, judge
from ...language import N_, _
from . import other_numbers, records, rerun, written
from .entries import Item, Mark
from .notebook import Notebook
from .quoting import quoted
from .rerun import Tried
from .runner import MOST_MEGABYTES, Job
from .tasks import Task

_STOPPED = {
    "time": N_("Your code was stopped after {seconds:g} seconds. Does a loop never end?"),
    "memory": N_("Your code was stopped for using more than {megabytes} MB of memory."),
    "crash": N_("Your code ended Python before it gave an answer."),
}
# Status codes, each with a note for the instructor.
_FAILED = "code_failed", N_("The code failed in: {names}.")
UNGRADED = "not_graded", N_("Not graded, as the feedback page explains: {names}.")
_UNRECORDED = (
    "not_graded",
    N_(
        "No usable record of: {names}. Ask the student to put `cl.check` below the answer, "
        "run all cells, save, and hand in again; "
        "or grade where there is a sandbox; or, if you trust the notebook, add --unconfined."
    ),
)
_GONE = "missing_exercise", N_("The notebook has no cells for: {names}.")
_DIFFERS = (
    "rerun_differs",
    N_("Marked as recorded, but on hidden inputs the function fared otherwise in: {names}."),
)
_UNSEEN = (
    "rerun_differs",
    N_("Marked by running the notebook again, which may not be what the student saw: {names}."),
)
_UNCHECKED = (
    "unchecked_work",
    N_("The notebook has work that no check saw, and that may deserve points, for: {names}."),
)
_OTHER_NUMBERS = (
    "other_numbers",
    N_(
        "Wrong here, but some are right for another id's numbers: {names}. The student may have "
        "corrected the id in `cl.begin` after working them, or copied them."
    ),
)
_SEVERAL = "several_answers", N_("The last answer is worse than an earlier one in: {names}.")


class Marking:
    """One notebook on its way through the grader. `job` is what is left to run, if anything."""

    def __init__(self, book: Notebook, student_id: str, task: Task, timeout: float | None) -> None:
        """With no `timeout`, no code may be run."""
        self.book, self.student_id, self.task, self.timeout = book, student_id, task, timeout
        self.items = {item.name: item for item in task.items_in(book)}
        self.instructors_lang = language.current()
        self.keys: dict[str, Key] = {}
        self.hidden: dict[str, Key] = {}
        self.found: dict[str, Mark] = {}
        self.attempts: dict[str, Attempt] = {}  # those that were marked
        self.unrecorded: dict[str, str] = {}  # why
        with language.using(task.lang_of(book)):
            for item in self.items.values():
                self._read(item)
            self.job = None if timeout is None else self._job()

    def _read(self, item: Item) -> None:
        book, name = self.book, item.name
        if item.kind == "written":
            self.found[name] = written.mark(book, item, self.task.asks[name])
            return
        key = self.keys[name] = self.task.key(name, self.student_id)
        own = book.cells_of(name)
        versions = [item.version, *(cell.version for cell in own if cell.exercise == name)]
        standing = records.standing(book, key, self.student_id, self.task.uid)
        if not self.task.uid and any(version not in (None, key.version) for version in versions):
            message = _("This notebook has another version of the exercise, with other numbers.")
            self.found[name] = Mark(item, "not_graded", message, doubts=(UNGRADED,))
        elif not own:
            message = _("The cells of this exercise are not in the notebook.")
            self.found[name] = Mark(item, "blank", message, 0, doubts=(_GONE,))
        elif not isinstance(standing, str):
            errors = [cell.error for cell in own if cell.error and cell.role == "answer"]
            mark = self._mark(key, Tried([x.attempt for x in standing], errors))
            blank = mark.state == "blank"
            if mark.state != "right" and records.passed_over(book, name, standing, blank):
                self.unrecorded[name] = records.PASSED_OVER
            else:
                self.found[name] = mark
        elif standing == records.NO_RECORD and records.is_untouched(book, name):
            self.found[name] = Mark(item, "blank", _("Not answered."), 0)
        else:
            self.unrecorded[name] = standing

    def _job(self) -> Job | None:
        answered = [name for name, mark in self.found.items() if mark.state in ("right", "wrong")]
        again = [name for name in answered if self.items[name].kind == "function"]
        wanted = [*again, *([] if self.book.id_is_computed else self.unrecorded)]
        if not wanted:
            return None
        # Inputs that depend on the code cannot be written into it, yet a regrade repeats them.
        code = ascii([self.student_id, *(cell.source for cell in self.book.code)])
        seed = hashlib.sha256(code.encode()).hexdigest()
        trials: dict[str, bytes | None] = dict.fromkeys(wanted)
        for name in (name for name in wanted if self.items[name].kind == "function"):
            key = self.hidden[name] = self.task.hidden(name, seed)
            trials[name] = pickle.dumps((key.inputs, tuple(key.allow), tuple(key.forbid)))
        given = {
            name: x.cases[0].given if x.cases else str(options(x)) for name, x in self.keys.items()
        }
        return {
            "lang": language.current(),
            "files": self.task.files,
            "given": {name: pickle.dumps(value) for name, value in given.items()},
            "wanted": trials,
            "steps": rerun.steps(self.book, wanted),
        }

    def marks(self, tried: dict[str, Tried]) -> dict[str, Mark]:
        """A mark for every question, given what came of the job."""
        found = dict(self.found)
        with language.using(self.task.lang_of(self.book)):
            for name, reason in self.unrecorded.items():
                message = _("{reason} So it could not be graded.").format(reason=_(reason))
                if errors := [cell.error for cell in self.book.cells_of(name) if cell.error]:
                    message += " " + judge(self.keys[name], {"error": errors[0]}).message
                found[name] = Mark(
                    self.items[name],
                    "not_graded",
                    message,
                    code=self._code(name),
                    doubts=(_UNRECORDED,),
                )
            for name, outcome in tried.items():
                mark = self._mark(self.hidden.get(name, self.keys[name]), outcome)
                if name in self.unrecorded:
                    found[name] = _doubted(mark, _UNSEEN, self._saw_otherwise(mark))
                else:
                    found[name] = _doubted(found[name], _DIFFERS, mark.share != found[name].share)
        for name in other_numbers.suspected(self.book, self.task, found, self.attempts):
            found[name] = _doubted(found[name], _OTHER_NUMBERS, True)
        return {x: _doubted(found[x], _UNCHECKED, self._may_miss(found[x])) for x in self.items}

    def _may_miss(self, mark: Mark) -> bool:
        """Whether points were lost, though the right answer may stand elsewhere in the notebook."""
        book, name = self.book, mark.item.name
        if mark.state not in ("blank", "wrong") or mark.item.kind == "written" or mark.doubts:
            return False
        blank = mark.state == "blank"
        return (blank and records.has_work(book, name)) or records.has_rivals(book, name, blank)

    def _saw_otherwise(self, mark: Mark) -> bool:
        """Whether points were lost where the student was told "Correct", or checked otherwise."""
        name = mark.item.name
        if mark.state in ("right", "not_graded"):
            return False
        if self.unrecorded[name] != records.NO_RECORD:
            return True
        return any(x.said_right for x in self.book.cells if name in x.outline.checks)

    def _mark(self, key: Key, tried: Tried) -> Mark:
        item, code = self.items[key.name], self._code(key.name)
        judged = [(attempt, judge(key, attempt)) for attempt in tried.attempts]
        answers = [pair for pair in judged if pair[1].state != "blank"]
        # An error that only met an unfilled gap is no failure.
        gap = any(word in x for x in tried.errors[:1] for word in ("ellipsis", "NotImplemented"))
        errors = [] if gap else tried.errors
        if not any(verdict.state == "right" for _attempt, verdict in answers):
            if not tried.reached:
                message = _("Not reached: too many earlier cells had to be stopped.")
                return Mark(item, "not_graded", message, code=code, doubts=(UNGRADED,))
            if tried.stopped:
                message = _(_STOPPED[tried.stopped])
                message = message.format(seconds=self.timeout, megabytes=MOST_MEGABYTES)
                return Mark(item, "failed", message, 0, code=code, doubts=(_FAILED,))
        if errors and not answers:
            answers = [({"error": errors[0]}, judge(key, {"error": errors[0]}))]
        if not answers:
            unchecked = not (judged or gap)
            return _doubted(Mark(item, "blank", _("Not answered."), 0), _FAILED, unchecked)
        best = max(reversed(answers), key=lambda pair: self._share(pair[1]))
        # Without verdicts, trying every option in turn must not pay.
        attempt, verdict = best if self.task.shows_verdicts else answers[-1]
        self.attempts[key.name] = attempt
        mark = self._judged(key, attempt, verdict, code)
        mark = _doubted(mark, _SEVERAL, self._share(best[1]) > self._share(answers[-1][1]))
        harmed = verdict.state != "right" and (errors or tried.after_a_stop)
        return _doubted(mark, _FAILED, mark.state == "failed" or harmed)

    def _share(self, verdict: Verdict) -> float:
        """In an assignment each part earns its share; in a lesson, all or none."""
        return verdict.share if self.task.uid else float(verdict.state == "right")

    def _judged(self, key: Key, attempt: Attempt, verdict: Verdict, code: str) -> Mark:
        with language.using(self.instructors_lang):
            which = verdict.mistake
            slip = _(SLIPS[which]) if isinstance(which, str) and which in SLIPS else ""
            fault = slip or ("" if which is None else self.task.mistake(key, which))
        is_function, failed = key.kind == "function", "error" in attempt
        return Mark(
            self.items[key.name],
            "failed" if failed else verdict.state,
            verdict.message,
            self._share(verdict),
            answer="" if is_function or failed else quoted(key, attempt),
            code=code if is_function or failed else "",
            fault=fault,
            numbers=key.numbers if key.cases and not is_function else "",
        )

    def _code(self, name: str) -> str:
        return "\n\n".join(cell.source for cell in records.answer_cells(self.book, name))


def _doubted(mark: Mark, doubt: tuple[str, str], condition: Any) -> Mark:
    return replace(mark, doubts=(*mark.doubts, doubt)) if condition else mark
