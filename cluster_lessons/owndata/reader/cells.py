"""What a cell holds: nothing, a mark for a missing value, a number in some spelling, or text."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

Cell = str | float  # a finite float where the file itself says that the cell is a number

BLANK, MISSING, NUMBER, TEXT = range(4)

_RULES = "-–—―−.·*?/\\"
_WORDS = "na n/a n.a. n.a na. n/a. <na> nan NaN null none missing 无 缺 缺失 空 … ……"
_WORDS += " #n/a #div/0! #value! #null! #ref! #num! #name?"
MARKS = {case(word) for word in _WORDS.split() for case in (str, str.upper, str.title)}
MARKS |= {rule * count for rule in _RULES for count in range(4)}
_SPELLED = re.compile(
    r"(?P<open>\()?(?P<sign>[-+]?)(?P<before>[$¥€£]?) ?(?P<inner>-?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?\.?(?:[eE][-+]?[0-9]{1,3})?)"
    r" ?(?P<after>[%‰$¥€£]?)(?P<trailing>-?)(?(open)\))"
)
# Digits with each decimal mark. Groups are thousands, or India's lakhs.
_DIGITS = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}(?P<group>[{other}' ])((\d{{3}}(?P=group))*|(\d\d,)+)\d{{3}})"
        rf"([{mark}]\d*)?([eE][-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
_USUAL = re.compile(r"-?[0-9]+([.,][0-9]+)?")
_ONES = bytes.maketrans(b"23456789", b"11111111")
_SIGNS = str.maketrans("−–’", "--'")
_HAN = "\u3400-\u9fff"
_GAP_IN_CHINESE = re.compile(f" (?<=[{_HAN}#] )(?=[{_HAN}])")


class Spelled(NamedTuple):
    """A number as written, before the file's decimal mark is known."""

    sign: int
    digits: str
    unit: str
    marks: str  # the decimal marks with which `digits` makes sense


def _plain(text: str) -> str:
    if unicodedata.is_normalized("NFKC", text) and not re.search("[−–’\u200b\ufeff]", text):
        return text.strip()
    # Folding would turn a footnote sign, as in 12² or 12①, into one more digit.
    if "No" in map(unicodedata.category, text):
        return text
    return unicodedata.normalize("NFKC", text).translate(_SIGNS).strip(" \t\u200b\ufeff")


@lru_cache(4096)
def spelled(text: Cell) -> Spelled | None:
    """The parts of a number, or None if `text` does not spell one.

    >>> spelled("１，２３４．５％")
    Spelled(sign=1, digits='1,234.5', unit='%', marks='.')
    >>> spelled("1,234").marks, spelled("1.2.3")
    ('.,', None)
    """
    # A leading apostrophe is how spreadsheets are told to keep a number as text.
    found = isinstance(text, str) and _SPELLED.fullmatch(_plain(text).removeprefix("'"))
    if not found:
        return None
    marks = "".join(mark for mark, form in _DIGITS.items() if form.fullmatch(found["digits"]))
    minuses = "".join(found.group("sign", "inner", "trailing")).count("-") + bool(found["open"])
    if minuses > 1 or (found["trailing"] and not re.search("[.,]", found["digits"])):
        return None  # "60-" is an age group
    unit = found["before"] + found["after"]
    return Spelled((-1) ** minuses, found["digits"], unit, marks) if marks else None


class Forms:
    """Cells, grouped by how they are written. $1,234 and $5,678 have one form, read once."""

    def __init__(self, cells: np.ndarray) -> None:
        forms = [c.encode().translate(_ONES) if type(c) is str else c == 0 for c in cells.tolist()]
        self.cells, (self.which, distinct) = cells, pd.factorize(np.array(forms, object))
        self.first = np.maximum.accumulate(self.which).searchsorted(range(len(distinct)))
        self.examples = [cell for cell in cells[self.first] if cell and type(cell) is str]

    def each(self, function: Callable[[Cell], int]) -> np.ndarray:
        """`function` of every cell, where the form decides it."""
        return np.array([function(cell) for cell in self.cells[self.first]], np.int8)[self.which]

    def numbers(self, mark: str) -> np.ndarray:
        """The cells' values, with NaN for any that is no number with this decimal mark."""
        signs = self.each(lambda cell: it.sign if (it := spelled(cell)) and mark in it.marks else 0)
        values = np.where(self.each(lambda c: type(c) is str), np.nan, self.cells).astype(float)
        # Of each number's signs, only that of an exponent stays.
        text = _plain("|".join(self.cells[signs != 0].tolist())).lower().replace("e-", "e~")
        others = bytes(set(range(256)) - set(f"0123456789e~|{mark}".encode()))
        sizes = np.fromstring(
            text.encode().translate(bytes.maketrans(b",~", b".-"), others), sep="|"
        )
        values[signs != 0] = signs[signs != 0] * sizes
        return values


def kind(cell: Cell) -> int:
    """BLANK, MISSING, NUMBER or TEXT."""
    if not isinstance(cell, str) or _USUAL.fullmatch(cell):
        return NUMBER
    if not (text := _plain(cell)):
        return BLANK
    if text.casefold() in MARKS or not text.strip(_RULES):
        return MISSING
    return NUMBER if not text[0].isalpha() and spelled(text) else TEXT


def tidy(cell: Cell) -> str:
    """A cell as a name: trimmed, on one line, without the spaces that pad Chinese names.

    >>> tidy(" 内 蒙 古 "), tidy("Inner  Mongolia"), tidy(2015.0)
    ('内蒙古', 'Inner Mongolia', '2015')
    """
    if not isinstance(cell, str):
        return f"{cell:.15g}"
    return _GAP_IN_CHINESE.sub("", " ".join(cell.replace("\u200b", "").split()))


def quote(cells: Iterable[Cell], most: int = 40) -> str:
    """The start of a row, for a message."""
    text = " ".join(filter(None, map(tidy, cells)))
    return text if len(text) <= most else text[: most - 1] + "…"


def chinese(text: str) -> bool:
    """Whether `text` has a Chinese character."""
    return bool(re.search(f"[{_HAN}]", text))
