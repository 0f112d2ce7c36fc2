"""An assignment's file: its settings, and the exercises that it names."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from ... import language
from ...errors import InputError
from ...exercises import registry
from ...exercises.exercise import Exercise
from ...language import _
from .. import settings, sources
from ..assignment import Assignment, Question
from ..settings import Number, fault
from ..sources import Cell, Lesson

_SETTINGS = {
    "title": str,
    "lang": str,
    "lessons": str,
    "feedback": str,
    "due": date,
    "late_penalty": Number,
    "question": list,
}
_QUESTION = {"exercise": str, "name": str, "ask": str, "points": Number}
_COLUMNS = ("student_id", "name", "total", "possible", "status", "notes", "files", "late")
MOST_QUESTIONS = 100


@dataclass(frozen=True)
class Plan:
    """An assignment with no seed or variants yet. Each exercise has a lesson of its cells."""

    assignment: Assignment
    exercises: dict[str, Exercise]
    lessons: dict[str, Lesson]


def read(path: Path) -> Plan:
    """The plan in a file. Its language becomes the current one."""
    table = settings.read(path)
    if table.get("lang") in language.LANGUAGES:
        language.choose(table["lang"])
    table = settings.checked(table, _SETTINGS, path.name)
    lang, feedback = language.resolve(table.get("lang", "en")), table.get("feedback", "none")
    due, penalty = table.get("due"), table.get("late_penalty", 0)
    own = path.parent / table["lessons"] if "lessons" in table else None
    if feedback not in ("none", "hints"):
        raise fault(path.name, _('`feedback` must be "none" or "hints"'))
    if not 0 <= penalty <= 1:
        raise fault(path.name, _("`late_penalty` is a share from 0 to 1, such as 0.1"))
    if own and not own.is_dir():
        raise fault(path.name, _("there is no folder {folder}").format(folder=own))
    if not 0 < len(table.get("question", [])) <= MOST_QUESTIONS:
        message = _("it needs from 1 to {most} questions, each under `[[question]]`")
        raise fault(path.name, message.format(most=MOST_QUESTIONS))
    if due and not isinstance(due, datetime):
        due = datetime.combine(due, time(23, 59, 59))
    questions: list[Question] = []
    exercises: dict[str, Exercise] = {}
    lessons: dict[str, Lesson] = {}
    for number, entry in enumerate(table["question"], start=1):
        where = _("{file}, question {number}").format(file=path.name, number=number)
        entry = settings.checked(entry, _QUESTION, where)
        question = _question(entry, str(number), where)
        if question.name in (*_COLUMNS, *(other.name for other in questions)):
            raise fault(where, _("the name {name} is taken").format(name=question.name))
        if "exercise" in entry:
            try:
                lessons[question.name] = _cells_of(question.name, own, lang)
            except InputError as error:
                raise fault(where, str(error).rstrip(".。")) from error
            exercise = exercises[question.name] = lessons[question.name].exercise(question.name)[0]
            points = entry.get("points", exercise.points)
            question = replace(question, kind=exercise.kind, points=points)
        questions.append(question)
    title = " ".join(table.get("title", path.stem).split())
    assignment = Assignment(path.stem, title, lang, feedback, due, penalty, questions)
    return Plan(assignment, exercises, lessons)


def _question(entry: dict[str, Any], number: str, where: str) -> Question:
    if entry.keys() - {"points"} not in ({"exercise"}, {"name", "ask"}):
        raise fault(where, _("it needs either `exercise`, or both `name` and `ask`"))
    if not 0 <= entry.get("points", 1) < 1e6:
        raise fault(where, _("`points` must be 0 or more"))
    if not entry.get("name", "x").isidentifier():
        raise fault(where, _("`name` may hold only letters, digits and underscores"))
    name = entry["exercise" if "exercise" in entry else "name"]
    return Question(name, number, entry.get("points", 1), "written", entry.get("ask", "").strip())


def _cells_of(name: str, own: Path | None, lang: str) -> Lesson:
    """A lesson that is this one exercise and no more."""
    exercise, file = registry.find(name, registry.files_in(own) if own else [])
    source = file.with_name(file.name.replace(registry.SUFFIX, ".py"))
    if exercise.prompt or not source.is_file():
        alone = Lesson(source, (Cell("code", 1, "", exercise=name),))
        return sources.with_exercises(alone, [lang])
    whole = sources.read(source)
    cells = tuple(cell for cell in whole.cells if cell.exercise == name)
    if not any(cell.language for cell in cells):
        message = _("Exercise {name} has no `prompt`, and the lesson gives it none.")
        raise InputError(message.format(name=name))
    # Cells that were written inside a lesson may count on its imports.
    code = "\n".join(c.text for c in whole.cells if c.kind == "code" and not c.exercise)
    imports = dict.fromkeys(
        re.findall(r"(?m)^(?:import|from) (?!cluster_lessons as)[\w .,]+$", code)
    )
    first = next((cell for cell in cells if cell.kind == "code"), None)
    cells = tuple(
        replace(c, text="\n".join([*imports, c.text])) if c is first else c for c in cells
    )
    return Lesson(source, cells)
