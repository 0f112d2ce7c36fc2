"""An assignment's notebook: the student's, and the instructor's with worked solutions."""

import base64
import re
from dataclasses import replace
from typing import Any

from nbformat import NotebookNode, from_dict

from ...errors import InputError
from ...exercises.code import digest
from ...exercises.exercise import KINDS, Exercise
from ...exercises.figures import picture
from ...exercises.handed_out import HandedOut
from ...exercises.key import Case, Key
from ...exercises.wording import say
from ...language import _, listing
from .. import editions, markdown
from ..assignment import Assignment, Question
from ..papers import points_text
from .freezing import Freezer
from .plan import Plan

# How many variants a question has. Pictures and a function's trials cost more to make, and a
# function's numbers are only a sample.
_VARIANTS = {"hand": 200, "table": 200, "function": 20, "interpret": 40}
_PICTURES, _HIDDEN = 12, 8


def notebooks(plan: Plan, freezer: Freezer) -> dict[str, bytes]:
    """Both notebooks, by their place in the assignment's folder."""
    assignment = freezer.assignment
    keys = {x.name: _keys(x, freezer, place) for place, x in enumerate(plan.exercises.values())}
    questions = {
        q.name: {"number": q.number, **_figures(plan.exercises[q.name], keys[q.name])}
        for q in assignment.questions
        if q.name in keys
    }
    files = {}
    for folder, feedback in (("student", assignment.feedback), ("private", "hints")):
        for name, question in questions.items():
            whole = assignment.pools[name]["notebook"]
            question["keys"] = whole if feedback == "hints" else _without_answers(keys[name])
        packed = HandedOut(assignment.uid, feedback, questions).pack()
        cells = _opening(assignment, packed)
        for asked in assignment.questions:
            cells += _question(plan, asked, solved=folder == "private")
        cells += _closing()
        for place, cell in enumerate(cells):
            cell.id = f"cell-{place}"
        text = editions.written(cells, {"assignment": assignment.uid})
        files[f"{folder}/{assignment.name}.ipynb"] = text.encode()
    return files


def _keys(exercise: Exercise, freezer: Freezer, place: int) -> list[Key]:
    if exercise.kind == "function":
        for number in range(_HIDDEN):
            freezer.key(exercise, "hidden", number)
    # With a count for each question, two ids that share one variant do not share the others.
    count = (_PICTURES if exercise.figure else _VARIANTS[exercise.kind]) + place
    count = freezer.size(exercise, "notebook") or count
    return [freezer.key(exercise, "notebook", number) for number in range(count)]


def _figures(exercise: Exercise, keys: list[Key]) -> dict[str, Any]:
    drawn = (keys[:1] if exercise.options else keys) if exercise.figure else []
    figures = [base64.b64encode(picture(exercise, key)).decode() for key in drawn]
    return {"figures": figures, "alt": say(exercise.alt)}


def _without_answers(keys: list[Key]) -> list[dict[str, Any]]:
    """New keys, as JSON, that hold the givens and the form of an answer, and nothing else."""
    outlines = [""] * len(keys)
    if keys[0].kind in ("hand", "table"):
        outlines = keys[0].answer.outline([key.cases[0].right[0] for key in keys])
    return [
        Key(
            key.name,
            key.kind,
            key.version,
            [Case(arguments, [outline]) for arguments in key.inputs],
            key.answer.bare(),
            options={letter: (text, "") for letter, (text, _why) in key.options.items()},
            allow=key.allow,
            forbid=key.forbid,
        ).to_json()
        for key, outline in zip(keys, outlines, strict=True)
    ]


def _cell(kind: str, source: str, **metadata: Any) -> NotebookNode:
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    if kind == "markdown":  # so that the grader can tell what a student has written
        metadata.setdefault("cluster_lessons", {"role": "text"})["starter"] = digest(source)
    return from_dict({"cell_type": kind, "source": source, "metadata": metadata, **unrun})


def _opening(assignment: Assignment, packed: str) -> list[NotebookNode]:
    facts = [points_text(sum(question.points for question in assignment.questions))]
    if assignment.due:
        facts.append(_("due {time}").format(time=f"{assignment.due:%Y-%m-%d %H:%M %Z}".strip()))
    if assignment.late_penalty:
        facts.append(_("late work loses {share:g}%").format(share=100 * assignment.late_penalty))
    steps = _(
        "1. Run the folded cell below. Put your student id in the next one, and run that.\n"
        "2. For each question, run the cell that shows your numbers, put your answer in place of "
        "`...`, run it, and then run its `cl.check`. If you change an answer, check it again.\n"
        "3. Save this notebook with its outputs, and hand in this one file."
    )
    imports = "import numpy as np\nimport pandas as pd\n\nimport cluster_lessons as cl"
    note = _("Run this cell first. It holds the questions' numbers: do not change it.")
    return [
        _cell(
            "markdown", f"# {markdown.literal(assignment.title)}\n\n{' · '.join(facts)}\n\n{steps}"
        ),
        _cell(
            "code",
            f'# {note}\n{imports}\n\ncl.setup("{assignment.lang}")\ncl.open_assignment("{packed}")',
            cluster_lessons={"role": "data"},
            jupyter={"source_hidden": True},
            editable=False,
            deletable=False,
        ),
        _cell("code", 'cl.begin("")  # ' + _("your student id between the quotes"), tags=["begin"]),
    ]


def _closing() -> list[NotebookNode]:
    advice = _("Choose *Kernel → Restart Kernel and Run All Cells*, read this list, and save.")
    return [
        _cell("markdown", "## {}\n\n{}".format(_("Before you hand in"), advice)),
        _cell("code", "cl.progress()"),
    ]


def _question(plan: Plan, question: Question, solved: bool) -> list[NotebookNode]:
    kind = _("written answer") if question.kind == "written" else _(KINDS[question.kind])
    heading = _("Question {number}").format(number=question.number)
    heading = f"## {heading} · {kind} · {points_text(question.points)}"
    if question.kind == "written":
        return [
            _cell(
                "markdown",
                f"{heading}\n\n{markdown.without_html(question.ask)}",
                exercise=question.name,
            ),
            _cell(
                "markdown",
                _("*Double-click here, and write your answer in place of this line.*"),
                exercise=question.name,
                cluster_lessons={"role": "written"},
                deletable=False,
            ),
        ]
    lesson, lang = plan.lessons[question.name], plan.assignment.lang
    lang = lang if lang in lesson.languages else lesson.languages[0]
    lesson = replace(lesson, cells=tuple(map(lesson.with_pictures, lesson.cells)))
    cells = editions.cells(lesson, lang, instructor=False)
    if needed := lesson.files_named("\n".join(c.text for c in cells if c.kind == "code")):
        message = _(
            "The cells of {name} read {files}, but students get only a notebook. Let the "
            "exercise's `given` read it and return the table."
        )
        raise InputError(message.format(name=question.name, files=listing(needed)))
    nodes = editions.nodes(lesson, lang, instructor=solved)
    if solved and question.kind == "interpret":
        exercise = plan.exercises[question.name]
        right = say(exercise.options[exercise.solution][0])
        answer = next(
            x for x in nodes if x.metadata.get("cluster_lessons", {}).get("role") == "answer"
        )
        # The options are shuffled for each id, so the right one is found by its words.
        options = f'str(cl.given("{question.name}")).splitlines()'
        letter = f"next(line[0] for line in {options} if line[3:] == {right!r})"
        answer.source = answer.source.replace(f'"{exercise.solution}"', letter)
    nodes[0].source = re.sub(r"^### .*", lambda _old: heading, nodes[0].source, count=1)
    for node in nodes:
        node.metadata.pop("nbgrader", None)
        node.metadata.get("cluster_lessons", {}).pop("lesson", None)
    return nodes
