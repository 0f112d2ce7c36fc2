"""Answers as plain data that JSON can carry.

Every answer passes through here, in a notebook as in the grader, so both see the same thing and
no method of a student's object takes part in judging it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

_MOST_VALUES = 50_000
_DEEPEST = 8
_LONGEST_TEXT = 500


@dataclass(frozen=True)
class Labelled:
    """A Series, dict or DataFrame: its values row by row, and its names."""

    values: list[Any]
    rows: list[Any]
    columns: list[Any] | None = None


NOTHING = object()  # a student's `None`, which is an answer of sorts, as a gap is not
_NONE = {"other": "None"}


class _TooLarge(Exception):
    pass


def encode(value: Any) -> Any:
    """`value` as numbers, text, lists and dicts. A gap (`...`) becomes None."""
    if isinstance(value, float):  # by far the commonest
        return float(value)
    budget = _MOST_VALUES

    def walk(item: Any, depth: int) -> Any:
        nonlocal budget
        budget -= 1
        if budget < 0 or depth > _DEEPEST:
            raise _TooLarge

        def each(items: Iterable[Any]) -> list[Any]:
            return [walk(part, depth + 1) for part in items]

        if type(item) is float or (type(item) is int and abs(item) < 2**63):
            return item
        if item is ...:
            return None
        if item is None or item is NOTHING:
            return dict(_NONE)
        if isinstance(item, str):
            return str(item)[:_LONGEST_TEXT]
        if isinstance(item, float):
            return float(item)
        if isinstance(item, Integral | np.bool_):
            return int(item) if abs(int(item)) < 2**63 else float("inf")
        if isinstance(item, Real):
            return float(item)
        if isinstance(item, complex | np.complexfloating) and item.imag == 0:
            return float(item.real)  # np.linalg.eig may give these
        if isinstance(item, Labelled):
            columns = None if item.columns is None else each(item.columns)
            return {"values": each(item.values), "rows": each(item.rows), "columns": columns}
        if isinstance(item, pd.DataFrame):
            values = each(item.to_numpy())
            return {"values": values, "rows": each(item.index), "columns": each(item.columns)}
        if isinstance(item, pd.Series):
            return {"values": each(item), "rows": each(item.index)}
        if isinstance(item, Mapping):
            return {"values": each(item.values()), "rows": each(item)}
        if isinstance(item, np.ndarray):
            return each(item.tolist()) if item.ndim else walk(item.item(), depth + 1)
        if isinstance(item, set | frozenset):
            return sorted(each(item), key=str)
        if isinstance(item, Iterable):
            return each(item)
        return {"other": type(item).__name__}

    try:
        return walk(value, 0)
    except _TooLarge:
        return {"other": type(value).__name__}


def decode(data: Any, depth: int = 0) -> Any:
    """What `encode` wrote, with `Labelled` for tables. Anything else becomes a bare object."""
    if depth > _DEEPEST + 1:
        return object()
    if isinstance(data, list):
        return [decode(item, depth + 1) for item in data]
    if not isinstance(data, dict):
        return data
    if data == _NONE:
        return NOTHING
    values, rows, columns = (decode(data.get(key), depth) for key in ("values", "rows", "columns"))
    if isinstance(values, list) and isinstance(rows, list) and len(values) == len(rows):
        return Labelled(values, rows, columns if isinstance(columns, list) else None)
    return object()


def plain(value: Any) -> Any:
    """`value` as the judge sees it."""
    return decode(encode(value))


def unlabelled(value: Any) -> Any:
    """Nested lists, without names."""
    if isinstance(value, Labelled):
        value = value.values
    return [unlabelled(item) for item in value] if isinstance(value, list) else value


def leaves(value: Any) -> list[Any]:
    """Every single value in an answer."""
    if isinstance(value, Labelled):
        value = value.values
    if isinstance(value, list):
        return [leaf for item in value for leaf in leaves(item)]
    return [value]
