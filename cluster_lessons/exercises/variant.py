"""One draw of an exercise as plain data. Papers, quiz banks and pages are templates over it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pandas as pd

from ..labels import result_label
from ..language import _
from .answers import Misshapen
from .blanks import Blank, Filler, Label, Part, Value, lay_out
from .exercise import Exercise
from .figures import picture
from .key import Key
from .plain import Labelled, plain
from .wording import say


@dataclass(frozen=True)
class Given:
    """A number, a text, a list or a `Labelled` table that the question supplies.

    `axes` say what a table's rows and columns are; for a Series, its labels and its values.
    """

    caption: str
    value: Any
    axes: tuple[str, str] = ("", "")


@dataclass(frozen=True)
class Wrong:
    """What a usual mistake puts in the blanks, and the hint that names it."""

    values: list[Value]
    hint: str


@dataclass(frozen=True)
class Variant:
    """A question. `right` has a value for each blank; it has several such lists after a tie.

    `prompt` and `working` are Markdown. A choice has one blank, whose options are the letters of
    `key.options`. A function has no blanks.
    """

    key: Key
    prompt: str
    givens: list[Given]
    parts: list[Part]
    right: list[list[Value]]
    wrong: list[Wrong]
    working: str
    alt: str
    _draw: Callable[[], bytes] = field(repr=False, compare=False)

    @property
    def blanks(self) -> list[Blank]:
        return [blank for part in self.parts for blank in part.blanks]

    @cached_property
    def figure(self) -> bytes:
        """The picture to be read, as a PNG; empty if there is none."""
        return self._draw()


def variant_of(exercise: Exercise, key: Key) -> Variant:
    """The question that `key` judges."""
    arguments = key.cases[0].arguments if key.cases else ()
    values = [plain(value) for value in arguments]
    captions = [say(caption) for caption in exercise.shown.values()]
    if len(captions) != len(values):
        captions = [] if exercise.figure else [""] * len(values)
    givens = [Given(*one) for one in zip(captions, values, map(_axes, arguments), strict=False)]
    working = say(exercise.call(exercise.working, arguments)) if exercise.working else ""
    if key.options:
        blank = Blank(_("Answer"), options=tuple(key.options))
        parts = [Part(blank.part, "choice", [blank])]
        right: list[list[Value]] = [[key.letter]]
        wrong = [Wrong([x], why) for x, (_text, why) in key.options.items() if x != key.letter]
        working = working or key.options[key.letter][1]
    elif key.kind == "function":
        parts, right, wrong = [], [], []
    else:
        parts, right, wrong = _in_blanks(key, _labels(exercise), values)
    return Variant(
        key,
        say(exercise.prompt),
        givens,
        parts,
        right,
        wrong,
        working,
        say(exercise.alt),
        lambda: picture(exercise, key),
    )


def _axes(value: Any) -> tuple[str, str]:
    if not isinstance(value, pd.Series | pd.DataFrame):
        return "", ""
    across = [value.name] if isinstance(value, pd.Series) else value.columns.names
    first, second = (
        ", ".join(result_label(name) for name in names if name is not None)
        for names in (value.index.names, across)
    )
    return first, second


def _labels(exercise: Exercise) -> Label:
    labels: list[Any] = [
        [say(one) for one in text] if isinstance(text, list | tuple) else say(text) or name  # type: ignore[arg-type]
        for name, text in exercise.asked.items()
    ]
    return labels if len(labels) > 1 else labels[0] if labels else _("Answer")


def _in_blanks(
    key: Key, labels: Label, givens: list[Any]
) -> tuple[list[Part], list[list[Value]], list[Wrong]]:
    (case,) = key.cases
    tables = [value for value in givens if isinstance(value, Labelled)]
    known = [names for table in tables for names in (table.rows, table.columns) if names]
    answers = [*case.right, *(answer for wrong in case.wrong for answer in wrong)]
    parts, fillers = zip(*lay_out(key.answer, labels, answers, known), strict=True)
    blanks = [blank for part in parts for blank in part.blanks]
    right = [values for x in case.right if (values := _filled(blanks, fillers, x))]
    wrong = [
        Wrong(values, hint)
        for hint, results in zip(key.hints, case.wrong, strict=True)
        for result in results
        if (values := _filled(blanks, fillers, result)) and values not in right
    ]
    return list(parts), right, wrong


def _filled(blanks: list[Blank], fillers: tuple[Filler, ...], answer: Any) -> list[Value]:
    """`answer` in the blanks; nothing if it could not be written there."""
    with suppress(Misshapen, ValueError):
        values = [value for fill in fillers for value in fill(answer)]
        if all(value in x.options for x, value in zip(blanks, values, strict=True) if x.options):
            return values
    return []
