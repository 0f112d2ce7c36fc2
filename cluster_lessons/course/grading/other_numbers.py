"""Answers that are right for other numbers, as after a corrected id. They earn nothing by it.

Copying looks the same, so only the instructor can decide.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ...exercises.attempt import Attempt
from ...exercises.key import Key
from ...exercises.plain import decode, leaves
from ...exercises.record import MOST_IDS
from ...exercises.verdict import is_right
from .entries import Mark
from .notebook import Notebook
from .records import answer_cells
from .tasks import Task


def suspected(
    book: Notebook, task: Task, marks: Mapping[str, Mark], attempts: Mapping[str, Attempt]
) -> list[str]:
    """The wrong answers, if they seem to have been worked for other numbers; otherwise none."""
    own = {name: x for name, x in marks.items() if x.item.kind not in ("function", "written")}
    wrong = [name for name, mark in own.items() if mark.state == "wrong"]
    for name in wrong:
        ids = {x for one in book.records if one.exercise == name for x in one.other_ids.split()}
        if _solves(attempts[name], [task.key(name, x) for x in sorted(ids)[:MOST_IDS]]):
            return wrong
    # A restarted kernel has forgotten those ids. A slip may suit some variant by chance, so such
    # answers must outnumber the typed ones that show work on the student's own numbers.
    worked = [name for name, mark in own.items() if mark.state == "right" or mark.fault]
    typed = sum(own[name].item.kind == "hand" and _is_typed(book, name) for name in worked)
    unexplained = [name for name in wrong if name not in worked]
    fits = (_solves(attempts[x], _near(task, x, attempts[x])) for x in unexplained)
    return wrong if len(unexplained) > typed and sum(fits) > typed else []


def _is_typed(book: Notebook, name: str) -> bool:
    """Whether an answer is written out. One that is computed follows the id by itself."""
    return not any(cell.outline.reads for cell in answer_cells(book, name))


def _solves(attempt: Attempt, keys: Sequence[Key]) -> bool:
    return any(is_right(key, attempt) for key in keys)


def _near(task: Task, name: str, attempt: Attempt) -> list[Key]:
    """The variants worth judging: their answer's largest number is about the attempt's."""
    if not (size := _largest(decode(attempt.get("values")))):
        return []
    keys, sizes = _sized(task, name)
    return [keys[place] for place in np.flatnonzero(np.isclose(size, sizes, 0.02, 0.05))]


@lru_cache(maxsize=256)
def _sized(task: Task, name: str) -> tuple[list[Key], list[float]]:
    keys = [key for key in task.variants(name) if key.cases]
    return keys, [_largest(key.cases[0].right) for key in keys]


def _largest(answer: Any) -> float:
    return max((abs(x) for x in leaves(answer) if isinstance(x, int | float)), default=0)
