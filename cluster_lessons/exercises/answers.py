"""Kinds of answer. Each knows every form in which a right answer may be written."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..errors import InputError
from ..labels import label, region
from ..language import LANGUAGES, _
from .plain import Labelled, leaves, unlabelled

NOISE = -1  # the label of a case that belongs to no cluster


class Misshapen(Exception):
    """An answer that is not of the form asked for. The message describes that form."""


class AnyOf:
    """What a solution returns when a tie leaves several right answers."""

    def __init__(self, *answers: Any) -> None:
        self.answers = answers


class Kind:
    """A way to compare two plain answers."""

    def same(self, answer: Any, right: Any, loosely: bool = False) -> bool:
        """Whether `answer` is `right`; `loosely`, whether rounding could confuse the two."""
        raise NotImplementedError

    def matches(self, answer: Any, results: list[Any], loosely: bool = False) -> bool:
        """Whether `answer` is one of `results`."""
        for result in results:
            with suppress(Misshapen):
                if self.same(answer, result, loosely):
                    return True
        return False

    def widened(self, right: Any, rough: list[Any], share: float) -> "Kind":
        """This kind, also allowing `share` of the way from `right` to each `rough` answer."""
        return self

    def outline(self, rights: list[Any]) -> list[Any]:
        """For each variant's right answer, one of the same form that gives nothing away."""
        return [""] * len(rights)

    def bare(self) -> "Kind":
        """This kind, less what was worked out from an answer."""
        return self

    def check_form(self, answer: Any, outline: Any) -> None:
        """Raise `Misshapen` unless `answer` has the form of `outline`."""
        if outline != "":
            self.same(answer, outline)


def _key(name: Any) -> str:
    """A name, whatever its case or language."""
    if isinstance(name, float) and name.is_integer():
        name = int(name)
    text = unicodedata.normalize("NFKC", str(name))
    return "".join((region(text) or text).replace(" & ", " and ").split()).casefold()


def _positions(names: list[Any] | None, wanted: list[Any] | None) -> list[int] | None:
    """Where each wanted name is in `names`, if both hold the same names."""
    if names is None or wanted is None or names == wanted:
        return None
    place = {_key(name): position for position, name in enumerate(names)}
    keys = [_key(name) for name in wanted]
    if len(place) == len(names) == len(keys) and set(keys) == set(place):
        return [place[key] for key in keys]
    return None


def _in_order(answer: Any, right: Any) -> Any:
    """The values of `answer`, matched to `right` by name where both have names."""
    values = unlabelled(answer)
    if not (isinstance(answer, Labelled) and isinstance(right, Labelled)):
        return values
    if rows := _positions(answer.rows, right.rows):
        values = [values[row] for row in rows]
    columns = _positions(answer.columns, right.columns)
    if columns and all(isinstance(row, list) and len(row) == len(columns) for row in values):
        values = [[row[column] for column in columns] for row in values]
    return values


def _read(value: Any, percent: float) -> Any:
    """`value` with typed numbers read: "７．１", "−3", "1,200", and "7.1%" times `percent`."""
    if isinstance(value, list):
        return [_read(item, percent) for item in value]
    if not isinstance(value, str):
        return value
    text = unicodedata.normalize("NFKC", value).replace("−", "-").strip()
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    return float(text[:-1]) * percent if text.endswith("%") else float(text)


@dataclass(frozen=True)
class Numbers(Kind):
    """A number, a vector or a matrix, right to `decimals` places or to three figures.

    With `any_order`, the rows may come in any order, as the centers of renumbered clusters do.
    `slack` is a further error to allow, as an exercise's `rounded` working calls for.
    """

    decimals: int = 2
    any_order: bool = False
    slack: float = 0

    @property
    def tolerance(self) -> float:
        return 10.0**-self.decimals * (1 - 1e-6) + self.slack

    def roundings(self, value: float) -> list[float]:
        """The roundings of `value` to fewer decimals that are right too."""
        near = {
            round(value + nudge * 10.0**-place, place)
            for place in range(self.decimals)
            for nudge in (-1e-7, 1e-7)
        }
        return sorted(x for x in near if self._close(x, value, False))

    def widened(self, right: Any, rough: list[Any], share: float) -> Kind:
        errors = [np.abs(np.subtract(*self.arrays(x, right))).max() for x in rough]
        return replace(self, slack=self.slack + share * float(np.nanmax([0, *errors])))

    def bare(self) -> Kind:
        return replace(self, slack=0)

    def outline(self, rights: list[Any]) -> list[Any]:
        shapes = {np.shape(unlabelled(right)) for right in rights}
        # A size that differs between students may be part of the answer.
        return [np.zeros(shapes.pop(), int).tolist() if len(shapes) == 1 else ""] * len(rights)

    def same(self, answer: Any, right: Any, loosely: bool = False) -> bool:
        got, wanted = self.arrays(answer, right)
        if not self.any_order:
            return bool(self._close(got, wanted, loosely).all())
        got, wanted = got.reshape(len(wanted), -1), wanted.reshape(len(wanted), -1)
        left = list(range(len(wanted)))
        for row in got:
            nearest = min(left, key=lambda other: np.abs(row - wanted[other]).max())
            if not self._close(row, wanted[nearest], loosely).all():
                return False
            left.remove(nearest)
        return True

    def arrays(self, answer: Any, right: Any) -> tuple[Any, Any]:
        """Both as arrays of one shape."""
        wanted = np.array(unlabelled(right), dtype=float)
        try:
            # "7.1%" is 7.1 where percentages are asked for, and 0.071 where shares are.
            values = _in_order(answer, right)
            got = np.array(_read(values, 1), float)
            if (shares := _read(values, 0.01)) != got.tolist():
                shares = np.array(shares, float)
                got = min(got, shares, key=lambda x: abs(np.abs(x).sum() - np.abs(wanted).sum()))
            got = self._reshape(got, wanted)
            if got.squeeze().shape == wanted.squeeze().shape:
                return got.reshape(wanted.shape), wanted
        except (TypeError, ValueError, OverflowError):
            pass
        if wanted.ndim == 0:
            raise Misshapen(_("The answer should be one number."))
        if wanted.ndim == 1:
            message = _("The answer should be a list of {count} numbers.")
            raise Misshapen(message.format(count=len(wanted)))
        raise Misshapen(
            _("The answer should be a table of numbers, {rows} rows by {columns} columns.").format(
                rows=wanted.shape[0], columns=wanted.shape[1]
            )
        )

    def _reshape(self, got: Any, wanted: Any) -> Any:
        return got

    def _close(self, got: Any, wanted: Any, loosely: bool) -> Any:
        unit = 10.0**-self.decimals
        with np.errstate(all="ignore"):
            gap = np.abs(got - wanted)
            # The place of the third figure, but never coarser than a whole number.
            step = np.minimum(10.0 ** (np.floor(np.log10(np.abs(wanted) + 1e-300)) - 2), 1)
            if loosely:
                # An odd factor, so that no gap between short decimals falls on the boundary.
                near = gap < 1.5137 * np.maximum(unit, step)
            else:
                near = gap < self.tolerance
                # No rounding moves a number by more than a half.
                for place in range(self.decimals if (~near & (gap < 0.51)).any() else 0):
                    size = 10.0**-place
                    whole = np.abs(got / size - np.round(got / size)) < 1e-6
                    near |= whole & (size < step * 1.01) & (gap <= size * 0.500001)
        return near | (got == wanted) | (np.isnan(got) & np.isnan(wanted))


class Distances(Numbers):
    """A distance matrix: whole, as one triangle with zeros in the other, or as from `pdist`."""

    def _reshape(self, got: Any, wanted: Any) -> Any:
        upper = np.triu_indices(len(wanted), 1)
        if got.shape == upper[0].shape:
            condensed, got = got, np.zeros_like(wanted)
            got[upper] = condensed
        if got.shape == wanted.shape and not (got[upper].any() and got.T[upper].any()):
            return got + got.T
        return got


class Directions(Numbers):
    """A vector, or a matrix with a vector in each column. Each may have either sign."""

    def same(self, answer: Any, right: Any, loosely: bool = False) -> bool:
        got, wanted = self.arrays(answer, right)
        plus, minus = (self._close(sign * got, wanted, loosely).all(axis=0) for sign in (1, -1))
        return bool(np.all(plus | minus))


@dataclass(frozen=True)
class Names(Kind):
    """One name or several, in any order unless `ordered`, and in either language.

    `among` lists the names to choose from on paper, if they are no given table's rows or columns.
    """

    ordered: bool = False
    among: Sequence[Any] = ()

    def outline(self, rights: list[Any]) -> list[Any]:
        return ["?"] * len(rights)

    def same(self, answer: Any, right: Any, loosely: bool = False) -> bool:
        wanted = [_key(name) for name in leaves(right)]
        spellings = {
            _key(label(name, lang=lang)): _key(name) for name in leaves(right) for lang in LANGUAGES
        }
        names = leaves(answer)
        if isinstance(answer, Labelled) and not any(isinstance(name, str) for name in names):
            # A table stands for its rows' names, or for those that it marks True.
            marks = zip(answer.rows, answer.values, strict=True)
            chosen = [row for row, mark in marks if not (type(mark) is int and mark == 0)]
            names = chosen if all(isinstance(row, str) for row in answer.rows) else names
        if not all(isinstance(name, str | int | float) for name in names):
            raise Misshapen(_("The answer should be a name in quotes, or a list of names."))
        letters = all(len(name) == 1 for name in wanted)
        if len(names) < len(wanted) and all(isinstance(name, str) for name in names):
            # Several names in one string, such as "Henan and Gansu", or ["AC", "D"].
            text = re.sub(r" and |和|与", ",", ",".join(names))
            names = re.findall(r"\w" if letters else r"[^,，、;；]+", text)
        got = [_key(name) if _key(name) in wanted else spellings.get(_key(name)) for name in names]
        return got == wanted if self.ordered else sorted(got, key=str) == sorted(wanted)


@dataclass(frozen=True)
class Partition(Kind):
    """Clusters, however numbered: a label for each row, or a list of groups of row names.

    Label -1 is noise, and no cluster, if the right answer has that label or `noise` is set.
    """

    noise: bool = False

    def same(self, answer: Any, right: Any, loosely: bool = False) -> bool:
        names, noisy = self.names(right), self.has_noise(right)
        return self.numbered(answer, names, noisy) == self.numbered(right, names, noisy)

    def has_noise(self, right: Any) -> bool:
        return self.noise or (not self._grouped(right) and NOISE in leaves(right))

    def outline(self, rights: list[Any]) -> list[Any]:
        rows = [sorted(self.names(right), key=str) for right in rights]
        return [Labelled([0] * len(names), names) for names in rows]

    @staticmethod
    def _grouped(value: Any) -> bool:
        values = unlabelled(value)
        if not (isinstance(values, list) and all(isinstance(item, list) for item in values)):
            return False
        # One column holds labels, not groups of one.
        if all(len(item) == 1 for item in values) and len(set(map(str, values))) < len(values):
            return False
        return not (isinstance(value, Labelled) and value.columns)

    def names(self, right: Any) -> list[Any]:
        """The rows that are to be clustered."""
        if self._grouped(right):
            return sorted(leaves(right))
        return right.rows if isinstance(right, Labelled) else list(range(len(right)))

    def numbered(self, value: Any, names: list[Any], noisy: bool) -> list[int]:
        """Each row's cluster, counted from 1 in the order of their first rows."""
        if noisy and self._grouped(value):
            raise Misshapen(_("The answer should be a label for each row, with -1 for noise."))
        if self._grouped(value):
            members = leaves(value)
            labels = [number for number, group in enumerate(unlabelled(value)) for _m in group]
            rows = _positions(members, names) or _positions(members, list(range(len(names))))
            known = rows or members in (names, list(range(len(names))))
            labels = [labels[row] for row in rows or range(len(labels))] if known else []
            if len(members) != len(labels):
                labels = []
        else:
            labels = leaves(_in_order(value, Labelled(names, names)))
        if len(labels) != len(names) or not all(isinstance(x, str | int | float) for x in labels):
            raise Misshapen(
                _("The answer should put each of the {rows} rows in one cluster.").format(
                    rows=len(names)
                )
            )
        clusters = [x for x in dict.fromkeys(labels) if not (noisy and x == NOISE)]
        return [clusters.index(x) + 1 if x in clusters else NOISE for x in labels]


class Parts(Kind):
    """Several answers in one, such as a pair of names and the height at which they merge."""

    def __init__(self, *kinds: Kind) -> None:
        self.kinds = kinds

    def same(self, answer: Any, right: Any, loosely: bool = False) -> bool:
        return all(self._by_part(answer, right, lambda kind, a, b: kind.same(a, b, loosely)))

    def each(self, parts: list[Any], right: Any) -> list[bool]:
        """Which of the parts are right, whatever the form of the others."""
        if len(parts) != len(self.kinds):
            return []
        return [k.matches(a, [b]) for k, a, b in zip(self.kinds, parts, right, strict=True)]

    def widened(self, right: Any, rough: list[Any], share: float) -> Kind:
        parts = zip(self.kinds, right, zip(*rough, strict=True), strict=True)
        return Parts(*(kind.widened(one, list(others), share) for kind, one, others in parts))

    def outline(self, rights: list[Any]) -> list[Any]:
        parts = [kind.outline([x[place] for x in rights]) for place, kind in enumerate(self.kinds)]
        return [list(one) for one in zip(*parts, strict=True)]

    def bare(self) -> Kind:
        return Parts(*(kind.bare() for kind in self.kinds))

    def check_form(self, answer: Any, outline: Any) -> None:
        self._by_part(answer, outline, lambda kind, a, b: kind.check_form(a, b))

    def _by_part(self, answer: Any, right: Any, compare: Callable[..., Any]) -> list[Any]:
        parts = answer.values if isinstance(answer, Labelled) else answer
        if not isinstance(parts, list) or len(parts) != len(self.kinds):
            raise Misshapen(
                _("The answer should have {count} parts.").format(count=len(self.kinds))
            )
        found = []
        for number, three in enumerate(zip(self.kinds, parts, right, strict=True), start=1):
            try:
                found.append(compare(*three))
            except Misshapen as fault:
                message = _("Part {number}: {fault}")
                raise Misshapen(message.format(number=number, fault=fault)) from None
        return found


@dataclass(frozen=True)
class Each(Kind):
    """A list of answers of one kind, in order, such as the merges of a tree."""

    kind: Kind

    def same(self, answer: Any, right: Any, loosely: bool = False) -> bool:
        got, wanted = (x.values if isinstance(x, Labelled) else x for x in (answer, right))
        if not isinstance(got, list):
            raise Misshapen(_("The answer should be a list."))
        pairs = zip(got, wanted, strict=False)
        return len(got) == len(wanted) and all(self.kind.same(a, b, loosely) for a, b in pairs)


_KINDS: dict[str, Any] = {
    x.__name__: x for x in (Numbers, Distances, Directions, Names, Partition, Parts, Each)
}


def to_json(kind: Kind) -> list[Any]:
    """A kind as its name and its arguments."""
    if _KINDS.get(type(kind).__name__) is not type(kind):
        raise InputError(_("Only the course's own kinds of answer can be handed out."))
    inner = kind.kinds if isinstance(kind, Parts) else [kind.kind] if isinstance(kind, Each) else []
    return [type(kind).__name__, [to_json(one) for one in inner], {} if inner else vars(kind)]


def from_json(data: list[Any]) -> Kind:
    """The kind that `to_json` described."""
    name, inner, fields = data
    return _KINDS[name](*map(from_json, inner), **fields)
