"""Text into rows of cells. The separator is the one that leaves the most digits in numbers."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import takewhile

from ...arguments import argument
from ...errors import InputError
from ...language import _
from .cells import NUMBER, TEXT, chinese, kind
from .headers import are_years
from .sheet import Sheet, check_size
from .vocabulary import NAME_HEADING, NOTE, TITLE

_SAMPLE = re.compile(r"(?s:.{0,2000})(.*\n?){15}")
_NONE = "\x1f"  # stands in for the separator of a file with one column


def prepare(text: str, separator: str | None) -> tuple[str, str]:
    """`text` with one kind of line end, and its separator."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    separator = {"\\t": "\t", "tab": "\t", "space": " "}.get(separator or "", separator)
    if separator is not None and (len(separator) != 1 or separator in '"\n'):
        message = _('{separator} must be one character, "tab" or "space".')
        raise InputError(message.format(separator=argument("separator")))
    return text, separator or _guess(next(_SAMPLE.finditer(text))[0])


def split(text: str, separator: str) -> Sheet:
    """The rows of a prepared CSV, TSV or space-separated text."""
    count = text.count("\n")
    check_size(count, max(1, text.count(separator) // (count + 1)) if separator != " " else 1)
    if separator == " ":
        text = re.sub(r"(?m)^ +| +$", "", re.sub(r"[\t\u3000]|\xa0(?!\d{3}\b)", " ", text))
    # `a, "b, c"` needs its spaces skipped; skipping them in every file would lose indents.
    skip = separator == " " or f'{separator} "' in text
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=skip)
    data = re.compile(rf"{re.escape(separator)}-?[\d.]+({re.escape(separator)}.*)?\n")
    rows, lines = [], [1]
    try:
        for row in reader:
            if reader.line_num > lines[-1] and any(map(data.search, row)):
                raise csv.Error  # a quoted cell runs on over lines that look like data
            rows.append(row)
            lines.append(reader.line_num + 1)
    except csv.Error:
        message = _("Line {line} opens a quotation mark that is never closed, or is too long.")
        raise InputError(message.format(line=lines[-1])) from None
    if separator == "\t" and "\t\t" in text and _aligned(rows):
        return Sheet.of([list(filter(None, row)) for row in rows], lines[:-1], separator=" ")
    loose = separator == " " and '" "' not in text  # R quotes each word, so none is half a name
    return Sheet.of(_rejoin(rows) if loose else rows, lines[:-1], separator=separator)


def _aligned(rows: list[list[str]]) -> bool:
    """Whether doubled tabs only line values up: rows differ in their tabs, not in their values."""
    full = [row for row in rows if len(row) - row.count("") > 1]
    counts = [len(row) - row.count("") for row in full]
    uneven = len({"\t".join(row).rstrip("\t").count("\t") for row in full[1:]}) > 1
    return uneven and len(set(counts[1:])) == 1 and counts[1] - counts[0] in (0, 1)


def _guess(sample: str) -> str:
    tried = {}
    for separator in filter(sample.__contains__, "\t;|,；， "):
        with suppress(csv.Error):
            rows = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
            tried[separator] = [row for row in rows if row]
    digits = {separator: list(map(_digits, rows)) for separator, rows in tried.items()}
    spaced = digits.pop(" ", [])
    best = max(digits, key=lambda separator: sum(digits[separator]), default=_NONE)
    found = digits.get(best, [])
    # Names and thousands hold spaces too, so spaces must do better than any real separator.
    rare = sum(map(bool, found)) * 2 < sum(map(bool, spaced))
    if sum(spaced) > sum(found) and (rare or (best == "," and _no_stray_comma(tried[" "]))):
        best, found = " ", spaced
    alone = sum(_digits([line, ""]) for line in sample.splitlines())
    return best if sum(found) * 2 > alone or not alone else _NONE


def _digits(row: list[str]) -> int:
    numbers = (cell for cell in row if len(row) > 1 and kind(cell) == NUMBER)
    return sum(map(str.isdigit, "".join(numbers)))


def _no_stray_comma(rows: list[list[str]]) -> bool:
    """Whether, split at spaces, the table has commas only inside its numbers."""
    rows = [row for row in rows if not NOTE.fullmatch(" ".join(row))]
    data = [i for i, row in enumerate(rows) if _digits(row) and kind(row[-1]) != TEXT]
    if not data or (data[0] and re.search(r",\S", " ".join(rows[data[0] - 1]))):
        return False
    return not any("," in cell and kind(cell) == TEXT for i in data for cell in rows[i])


def _rejoin(rows: list[list[str]]) -> list[list[str]]:
    """Undo the splitting of names ("Inner Mongolia", "北 京"), titles and notes at spaces."""
    words = [len(list(takewhile(lambda cell: kind(cell) == TEXT, row))) for row in rows]
    tails = [len(row) - count for row, count in zip(rows, words, strict=True)]
    usual = Counter(filter(None, tails)).most_common()
    if not usual or (len(usual) > 2 and usual[0][1] < 3):  # words alone, or a triangle
        return rows
    # Rows of the table are those with the usual number of fields after their opening words.
    values = usual[0][0]
    full = [i for i, tail in enumerate(tails) if tail == values]
    first = next((i for i in full if kind(rows[i][-1]) != TEXT), full[0])
    head = [i for i in range(first) if rows[i]][-1:]
    head = [i for i in head if not TITLE.match(" ".join(rows[i]))]
    worded = any(not tails[i] and len(rows[i]) - values in (0, 1) for i in head)
    unnamed = not words[first] and any(words[first : first + 3])
    if (unnamed or not worded) and are_years(rows[first][-values:]) and first < full[-1]:
        head, first = [first], tails.index(values, first + 1)
    heading = _heading(rows[head[0]]) if head else []
    # Opening words are one name, unless the header or their regular number says otherwise.
    names = min(counts := {words[i] for i in full if i >= first})
    padded = all(len(word) == 1 and chinese(word) for word in rows[first][: words[first]])
    if len(heading) != values + names and (len(heading) == values + 1 or padded or len(counts) > 1):
        names = min(names, 1)
    for i, (row, count) in enumerate(zip(rows, words, strict=True)):
        extra = len(row) - values - names
        prose = extra and sum(kind(cell) != TEXT for cell in row[-values:]) * 2 < values
        if i in head and values + names - len(heading) in (0, 1):
            row[:] = heading
        elif count and (i < first or prose):
            row[:] = [" ".join(row)]
        elif names and 0 < extra < count:
            row[: extra + 1] = [" ".join(row[: extra + 1])]
    return rows


def _heading(row: list[str]) -> list[str]:
    row = row[1:] if row[0] == "#" else row  # as NumPy writes it
    pair = "".join(row[:2])  # 地 区
    padded = chinese(pair[:1]) and len(row[0]) == 1 and NAME_HEADING.fullmatch(pair)
    return [pair, *row[2:]] if padded else row
