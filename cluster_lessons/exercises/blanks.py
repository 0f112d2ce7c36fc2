"""An answer laid out as blanks, for paper, a quiz or a web page.

A blank holds one number or one choice. Where an answer has several right forms (any order, either
sign, any numbering), the part's `rule` asks for one of them.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

import numpy as np

from ..labels import result_label
from ..language import _
from .answers import NOISE, Directions, Distances, Each, Kind, Names, Numbers, Partition, Parts
from .plain import Labelled, leaves, unlabelled
from .wording import written

Value = float | str
Label = str | Sequence[str]


@dataclass(frozen=True)
class Blank:
    """A number, right within `tolerance`, or one of `options`."""

    part: str
    row: str = ""
    column: str = ""
    options: tuple[str, ...] = ()
    tolerance: float = 0
    decimals: int = 0
    label: str = field(init=False)

    def __post_init__(self) -> None:
        place = ", ".join(filter(None, (self.row, self.column)))
        whole = _("{part}: {place}").format(part=self.part, place=place)
        object.__setattr__(self, "label", whole if place else self.part)

    def text(self, value: Value) -> str:
        """`value` as it would be written in the blank."""
        return written(value, self.decimals)

    def ranges(self, value: float) -> list[tuple[float, float]]:
        """The (middle, tolerance) of what counts as `value`: itself, and shorter roundings."""
        far = [x for x in _roundings(self.decimals, value) if abs(x - value) > self.tolerance]
        return [(value, self.tolerance), *((x, 0) for x in far)]


@lru_cache(maxsize=4096)  # each platform's bank asks about the same values, many times over
def _roundings(decimals: int, value: float) -> list[float]:
    return Numbers(decimals).roundings(value)


@dataclass(frozen=True)
class Part:
    """The blanks for one thing that is asked."""

    label: str
    form: Literal["numbers", "name", "names", "partition", "choice"]
    blanks: list[Blank]
    rule: str = ""


Filler = Callable[[Any], list[Value]]  # raises if an answer does not fit the blanks
_Laid = Iterator[tuple[Part, Filler]]


def lay_out(kind: Kind, name: Label, answers: list[Any], known: list[list[Any]]) -> _Laid:
    """The parts of an answer, each with a function that fills it in from a whole answer.

    `answers` are the right one, then the others that must fit. Names are offered from the first
    of the `known` lists that holds the right ones.
    """
    if isinstance(kind, Parts | Each):
        count = len(_items(answers[0]))
        for place, one in enumerate(kind.kinds if isinstance(kind, Parts) else [kind.kind] * count):
            own = [_items(x)[place] for x in answers if len(_items(x)) == count]
            for part, fill in lay_out(one, _nth(name, place, count), own, known):
                yield part, _of_item(fill, place, count)
    elif isinstance(kind, Numbers):
        yield from _numbers(kind, name, answers[0])
    else:
        title = name if isinstance(name, str) else ", ".join(name)
        if isinstance(kind, Names):
            yield _names(kind, title, answers, known)
        else:
            assert isinstance(kind, Partition)
            yield _partition(kind, title, answers)


def _items(answer: Any) -> list[Any]:
    items = answer.values if isinstance(answer, Labelled) else answer
    return items if isinstance(items, list) else []


def _nth(name: Label, place: int, count: int) -> Label:
    if isinstance(name, str):
        return f"{name} ({place + 1})"
    return name[place] if len(name) == count else _nth(_("Answer"), place, count)


def _of_item(fill: Filler, place: int, count: int) -> Filler:
    def fill_item(answer: Any) -> list[Value]:
        if len(_items(answer)) != count:
            raise ValueError
        return fill(_items(answer)[place])

    return fill_item


def _numbers(kind: Numbers, name: Label, right: Any) -> _Laid:
    shape = np.shape(unlabelled(right))
    places = [at for at in np.ndindex(shape) if not isinstance(kind, Distances) or at[0] < at[1]]
    names = [[str(number + 1) for number in range(size)] for size in shape]
    if isinstance(right, Labelled):
        for axis, found in enumerate([right.rows, right.columns][: len(shape)]):
            if found and (axis or not kind.any_order):
                names[axis] = [result_label(written(x, 6)) for x in found]

    def fill(answer: Any) -> list[Value]:
        values = kind.arrays(answer, right)[0]
        if kind.any_order:
            values = values[np.lexsort(values.reshape(len(values), -1).round(6).T[::-1])]
        if isinstance(kind, Directions):
            first = np.expand_dims((np.abs(values) >= 10.0**-kind.decimals).argmax(axis=0), 0)
            values = values * np.sign(np.take_along_axis(values, first, axis=0))
        if not np.isfinite(values).all():
            raise ValueError
        return [float(values[at]) for at in places]

    rule = ""
    if kind.any_order:
        rule = _("From small to large.") if len(shape) == 1 else _("Sort by the first column.")
    if isinstance(kind, Directions):
        rule = _("Choose the sign so that a vector's first nonzero entry is positive.")
    limits: dict[str, Any] = {"tolerance": kind.tolerance, "decimals": kind.decimals}
    if not isinstance(name, str) and shape == (len(name),):
        for place, one in enumerate(name):
            part = Part(one, "numbers", [Blank(one, **limits)], "" if place else rule)
            yield part, _one_of(fill, place)
        return
    title = name if isinstance(name, str) else ", ".join(name)
    cells = [[names[axis][i] for axis, i in enumerate(at)] + ["", ""] for at in places]
    blanks = [Blank(title, cell[0], cell[1], **limits) for cell in cells]
    yield Part(title, "numbers", blanks, rule), fill


def _one_of(fill: Filler, place: int) -> Filler:
    return lambda answer: [fill(answer)[place]]


def _names(kind: Names, title: str, answers: list[Any], known: list[Any]) -> tuple[Part, Filler]:
    def listed(names: Any) -> list[str]:
        return [result_label(written(name, 6)) for name in leaves(names)]

    right = listed(answers[0])
    seen = sorted({name for answer in answers for name in listed(answer)})
    among, given = listed(list(kind.among)), listed(known)
    lists = [[name for name in among if name in given], among, *map(listed, known), seen]
    options = tuple(dict.fromkeys(next(x for x in lists if x and set(right) <= set(x))))

    def chosen(answer: Any) -> list[Value]:
        if not set(listed(answer)) <= set(options):
            raise ValueError
        return list(listed(answer))

    if not isinstance(unlabelled(answers[0]), list):
        return Part(title, "name", [Blank(title, options=options)]), chosen
    if kind.ordered:
        blanks = [Blank(title, str(place + 1), options=options) for place in range(len(right))]
        return Part(title, "name", blanks), chosen
    yes, no = _("yes"), _("no")
    part = Part(title, "names", [Blank(title, name, options=(yes, no)) for name in options])
    return part, lambda answer: [yes if name in chosen(answer) else no for name in options]


def _partition(kind: Partition, title: str, answers: list[Any]) -> tuple[Part, Filler]:
    rows, noisy = kind.names(answers[0]), kind.has_noise(answers[0])

    def fill(answer: Any) -> list[Value]:
        numbers = kind.numbered(answer, rows, noisy)
        return [_("noise") if number == NOISE else str(number) for number in numbers]

    most = max(kind.numbered(answers[0], rows, noisy)) + 1  # one spare, to hide the count
    options = (*map(str, range(1, most + 1)), *[_("noise")] * noisy)
    positions = rows == list(range(len(rows)))
    names = [str(row + 1) if positions else result_label(row) for row in rows]
    rule = _("Number the clusters 1, 2, … in the order in which these blanks first meet them.")
    return Part(title, "partition", [Blank(title, x, options=options) for x in names], rule), fill
