"""The cells of a file, and the counts by which a table is found among them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ...errors import InputError
from ...language import _
from .cells import BLANK, NUMBER, TEXT, Forms, kind, quote

MAX_CELLS = 5_000_000
MAX_COLUMNS = 2_000


@dataclass(frozen=True)
class Sheet:
    """A rectangle of cells: all those of a file, or the body of its table."""

    cells: np.ndarray
    kinds: np.ndarray
    lines: np.ndarray  # where a user would find each row; 0 for an SPSS file's variable names
    widths: np.ndarray  # how many fields each row was written with
    separator: str | None = None  # text files only
    merged: tuple = ()  # workbooks only: the top, left, bottom and right of each merged cell

    @classmethod
    def of(cls, rows: list[list], lines: Any, **about: Any) -> Self:
        widths = list(map(len, rows))
        check_size(len(rows), width := max(widths, default=0))
        cells = np.array([row + [""] * (width - len(row)) for row in rows], object)
        kinds = Forms(cells.ravel()).each(kind).reshape(len(rows), width)
        return cls(cells.reshape(kinds.shape), kinds, np.array(lines), np.array(widths), **about)

    def only(self, rows: Any, columns: Any = slice(None)) -> Self:
        part = {"cells": self.cells[rows][:, columns], "kinds": self.kinds[rows][:, columns]}
        return replace(self, lines=self.lines[rows], widths=self.widths[rows], **part)

    @cached_property
    def numeric(self) -> np.ndarray:
        """Which columns hold at least as many numbers as words, in the rows that have numbers."""
        rows = self.kinds[self.has(NUMBER)]
        return (rows == NUMBER).sum(axis=0) >= np.maximum((rows == TEXT).sum(axis=0), 1)

    @cached_property
    def filled(self) -> np.ndarray:
        """How many cells of each row are not blank."""
        return (self.kinds != BLANK).sum(axis=1)

    def has(self, *kinds: int) -> np.ndarray:
        """Which rows have a cell of one of these kinds."""
        return np.any([self.kinds == kind for kind in kinds], axis=(0, 2))

    def count(self, kind: int) -> np.ndarray:
        """How many cells of this kind each row has in the number columns."""
        return (self.kinds[:, self.numeric] == kind).sum(axis=1)

    def error(self, row: int, message: str, **fields: object) -> InputError:
        """The error about a row, whose `message` has places for its {line} and {text}."""
        fields |= {"line": self.lines[row], "text": quote(self.cells[row])}
        return InputError(message.format(**fields))


def check_size(rows: int, columns: int) -> None:
    """Refuse a sheet that is past the limits."""
    if rows * columns > MAX_CELLS or columns > MAX_COLUMNS:
        message = _(
            "The file spans at least {rows:,} rows and {columns:,} columns; the limits are "
            "{cells:,} cells and {most:,} columns. Copy the part you need into a new file."
        )
        limits = {"cells": MAX_CELLS, "most": MAX_COLUMNS}
        raise InputError(message.format(rows=rows, columns=columns, **limits))
