"""Distances or correlations between cases, written in full or as one triangle."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from ...errors import InputError
from ...language import _
from .cells import NUMBER, TEXT, quote, tidy
from .columns import to_frame
from .sheet import Sheet
from .vocabulary import KINDS, REMARK, TITLE


def kind_of(table: pd.DataFrame) -> str | None:
    """Whether `table` is a square of "distances" or of "correlations"; None for neither."""
    if not len(table) == table.shape[1] > 2 or any(t.kind not in "iuf" for t in table.dtypes):
        return None
    values = table.to_numpy(float, na_value=np.nan)
    if not np.allclose(values, values.T, rtol=1e-12, atol=0):
        return None
    if np.allclose(values.diagonal(), 1) and np.abs(values).max() < 1 + 1e-9:
        return "correlations"
    return None if values.diagonal().any() or not values.min() == 0 < values.max() else "distances"


def find(page: Sheet, asked: Any, notes: list[str]) -> pd.DataFrame | None:
    """The full square, if the rows hold as many numbers as those of a matrix or its triangle."""
    if not 2 < np.count_nonzero(page.filled) <= page.cells.shape[1] + 10:
        return None
    said = [quote(row[:9], 200) for row in page.cells]
    prose = np.array([bool(TITLE.match(text) or REMARK.match(text)) for text in said])
    page = page.only(page.has(NUMBER, TEXT) & ~prose)
    numbers, rows = page.kinds == NUMBER, np.flatnonzero(page.has(NUMBER)).tolist()
    headed = _counts(page.cells[rows[:1]][numbers[rows[:1]]])
    for body in (one for one in (rows[1:] * headed, rows) if len(one) > 2):
        names = [quote(page.cells[row, page.kinds[row] == TEXT], 200) for row in body]
        held, opening = numbers[body], numbers[body].argmax(axis=1)
        if not any(names) and _counts(page.cells[body, opening]):
            held[np.arange(len(body)), opening] = False
        for shape in _shapes(held.sum(axis=1)[held.any(axis=1)]) if held.sum() > 2 else ():
            cells, square = page.cells[body][held, None].tolist(), np.full(shape.shape, np.nan)
            column = Sheet.of(cells, range(len(cells)), separator=page.separator)
            with suppress(InputError):  # read as an ordinary table, it gets a better message
                square[shape] = to_frame(column, [""], asked, [])[0][""]
            square, labels = np.where(shape, square, square.T), _labels(page, body, names, shape)
            if labels is None or not np.allclose(square[shape], square.T[shape]):
                continue
            if not shape[0, 0]:
                np.fill_diagonal(square, _diagonal(square, " ".join(said), labels))
            if found := kind_of(table := pd.DataFrame(square, labels, labels.rename(None))):
                told = _("Read as a matrix of distances."), _("Read as a matrix of correlations.")
                notes.append(told[found == "correlations"])
                return table
    return None


def _counts(cells: np.ndarray) -> bool:
    """Whether `cells` number the cases. Without a diagonal they may start from 2."""
    given, count = [tidy(cell) for cell in cells], [str(n) for n in range(1, len(cells) + 2)]
    return len(cells) > 2 and given in (count[:-1], count[1:])


def _shapes(counts: np.ndarray) -> list[np.ndarray]:
    """The parts of a square, with or without its diagonal, whose rows have these lengths."""
    size = len(counts)
    lower, below = np.tri(size, dtype=bool), np.tri(size + 1, k=-1, dtype=bool)
    shapes = (lower, lower.T, below, below.T, lower | lower.T, (lower ^ lower.T) & (size > 3))
    return [one for one in shapes if np.array_equal(one.sum(axis=1)[one.any(axis=1)], counts)]


def _labels(page: Sheet, body: list[int], names: list[str], shape: np.ndarray) -> pd.Index | None:
    """The cases' names; None if only a header could show it to be a matrix, and it does not."""
    said = [list(map(tidy, row[page.kinds[at] >= NUMBER])) for at, row in enumerate(page.cells)]
    size, first = len(shape), not shape[0].any()
    top = next((row for row in said[: body[0]][::-1] if abs(len(row) - size) < 2), [])
    if not any(names):
        names = top[-size:] if len(top) >= size else [str(n + 1) for n in range(size)]
    elif len(names) < size:  # the first or last case has no numbers: it stands alone, or on top
        beside = said[: body[0]][-1:] if first else said[body[-1] + 1 :][:1]
        alone = [x[0] for x in beside if len(x) == 1 and not any(k.search(x[0]) for k in KINDS)]
        name = [str(1 if first else size), *(x for x in top if x not in names), *alone][-1]
        names = [name, *names] if first else [*names, name]
    agree = shape[0, 0] or set(top[2:]) <= set(names)
    index = pd.Index(names, name=top[0] if len(top) > size else None)
    return index if agree and all(names) and len(set(names)) == size else None


def _diagonal(square: np.ndarray, text: str, names: pd.Index) -> float:
    """0 for distances and 1 for correlations, where the numbers or the title allow only one."""
    values = np.nan_to_num(square)
    fits = [bool(word.search(text) and not any(map(word.search, names))) for word in KINDS]
    if values.min() < 0 or values.max() > 1:  # unless they are covariances, with their diagonal
        nameless = len(values) > 3 and (names[0] == "1" or names[-1].isdigit())
        covariances = nameless and np.linalg.eigvalsh(values[1:, :-1])[0] > 0
        fits = [values.min() >= 0 and (fits[0] or not covariances), values.min() < 0]
    elif fits[0] == fits[1]:  # no detour is shorter than a distance; no variance is negative
        fits[0] = all((values <= via[:, None] + via + 0.011).all() for via in values)
        fits[1] = np.linalg.eigvalsh(values)[0] > -1.02
    if fits[0] == fits[1]:
        raise InputError(_("Add this triangle's diagonal: 0 for distances, 1 for correlations."))
    return float(fits[1])
