"""From a file's cells to the rows of its table. In a long text, pandas parses the plain rows."""

import csv
import io
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from . import matrix, rows
from .cells import BLANK, MARKS, MISSING, Forms, tidy
from .columns import as_words, to_frame
from .delimited import prepare, split
from .sheet import Sheet, check_size
from .structure import find_table

LONG = 2_000  # lines
_END = 40  # lines at each end, and half as many from between them


class Body(NamedTuple):
    """A table whose rows are still known by their lines."""

    table: pd.DataFrame
    notes: list[str]
    names: dict[int, str]  # by place on the sheet; empty for a matrix, which is complete
    after_blank: list[str]  # the columns with an empty one to their left
    mark: str  # the decimal mark
    aside: dict[int, tuple[str, str]]  # by line, the name and reason of rows that may be no cases


def read_body(found: Sheet | str, asked: Any) -> Body:
    """The table on a sheet or in a text. `asked` has the arguments of `read_table`."""
    if isinstance(found, Sheet):
        return _cell_by_cell(found, asked)
    text, separator = prepare(found, asked.separator)
    with suppress(ValueError, csv.Error):  # so every refusal comes from a reading of all the cells
        return _with_pandas(text, separator, asked)
    return _cell_by_cell(split(text, separator), asked)


def _cell_by_cell(page: Sheet, asked: Any) -> Body:
    if marks := asked.missing - {""}:
        np.putmask(page.kinds, [tidy(cell) in marks for cell in page.cells.flat], MISSING)
    first, last = asked.lines or (0, np.inf)
    unwanted = (page.lines > 0) & ((page.lines < first) | (page.lines > last))
    page.cells[unwanted], page.kinds[unwanted] = "", BLANK
    notes: list[str] = []
    if (square := matrix.find(page, asked, notes)) is not None:
        return Body(square, notes, {}, [], ".", {})
    block, names = find_table(page, asked.header_rows, notes)
    aside = {block.lines[row]: (word, why) for row, word, why in [*rows.by_name(block)][::-1]}
    gone = [line for line, (word, why) in aside.items() if why and not asked.keeps(word)]
    table, mark = to_frame(block.only(~np.isin(block.lines, gone)), [*names.values()], asked, notes)
    after_blank = [name for at, name in names.items() if not page.kinds[:, at - 1].any()]
    return Body(table, notes, names, after_blank, mark, aside)


@np.errstate(invalid="ignore")
def _with_pandas(text: str, separator: str, asked: Any) -> Body:
    """Read only the ends and the odd lines cell by cell. A ValueError means that this won't do."""
    chars = np.frombuffer(raw := text.encode(), np.uint8)
    starts = np.r_[0, 0, np.flatnonzero(chars[:-1] == ord("\n")) + 1, len(raw)]  # by line number
    first, last = np.clip(asked.lines or (1, len(starts)), 1, len(starts) - 2)
    if last - first < LONG or b"\0" in raw or not separator.isascii():
        raise ValueError

    def lines(numbers: np.ndarray) -> list[str]:
        return [raw[starts[number] : starts[number + 1]].decode() for number in numbers]

    def only(numbers: np.ndarray) -> Sheet:
        sheet = split("".join(lines(numbers)), separator)
        return replace(sheet, lines=numbers[sheet.lines - 1])

    middle = np.arange(first + _END, last - _END)
    seen = np.r_[first : first + _END, middle[:: 2 * len(middle) // _END], last - _END : last + 1]
    draft = _cell_by_cell(sheet := only(seen), asked)
    check_size(len(middle), width := int(np.bincount(sheet.widths).argmax()))
    words = [at for at, name in draft.names.items() if draft.table[name].dtype.kind != "f"]
    amounts = [at for at in range(width) if at not in words]
    # Skipping spaces halves pandas' speed, so it must be needed.
    loose = sheet.separator == " " and ("\t" in text or np.fmax(chars[1:], chars[:-1]).min() <= 32)
    frame = pd.read_csv(
        io.BytesIO(raw[starts[middle[0]] : starts[middle[-1] + 1]]),
        sep=r"\s+" if loose else separator,
        skipinitialspace='"' in text and f'{separator} "' in text,
        header=None,
        dtype=dict.fromkeys(words, object),
        decimal=draft.mark,
        na_values=dict.fromkeys(amounts, MARKS | asked.missing),
        keep_default_na=False,
        skip_blank_lines=False,
        low_memory=False,
    )
    if frame.shape != (len(middle), width) or max(draft.names) >= width:
        raise ValueError
    columns, odd = _columns(frame, words, draft.mark, asked.missing)
    gaps = np.flatnonzero(pd.isna(columns[-1]))  # pandas fills up a short row
    short = (line.strip(" \n") for line in lines(middle[gaps]))
    fields = csv.reader(short, delimiter=separator, skipinitialspace=True)
    odd[gaps] |= np.fromiter(map(len, fields), int, len(gaps)) != width
    # Its neighbors show what an odd line is, and a column's extremes show how it is written.
    shown, whole = [seen, *(middle[odd] + step for step in (-1, 0, 1))], False
    for values in (np.abs(columns[at]) for at in amounts):
        part = values - np.trunc(values)
        whole |= (part > 0).mean() < 0.1
        extremes = (x == f.reduce(x) for x in (values, part) for f in (np.fmin, np.fmax))
        shown.append(middle[[found.argmax() for found in extremes]])
    if whole:  # 007 makes a column one of codes, so the first such cell of each column is shown
        zeros = np.flatnonzero((chars[1:-1] == ord("0")) & (chars[2:] - ord("0") < 10))
        zeros = zeros[np.isin(chars[zeros], list(f'\n "{separator}'.encode()))]
        line = starts.searchsorted(zeros + 1, "right") - 1
        cuts = np.flatnonzero(chars == ord(separator)) if len(zeros) else zeros
        places = cuts.searchsorted(zeros, "right") - cuts.searchsorted(starts[line])
        shown.append(line[np.unique(places, return_index=True)[1]])
    body = _cell_by_cell(only(seen := np.unique(np.concatenate(shown).clip(first, last))), asked)
    table, kept = body.table, np.flatnonzero(~np.isin(middle, seen, kind="table"))
    same = (body.names, body.mark, *table.dtypes) == (draft.names, draft.mark, *draft.table.dtypes)
    if not (same and table.index[0] < middle[0] and middle[-1] < table.index[-1]):
        raise ValueError
    index = np.r_[middle, table.index]
    order = np.r_[kept, len(middle) : len(index)]
    order = order[index[order].argsort(kind="stable")]
    joined = {name: np.append(columns[at], table[name])[order] for at, name in body.names.items()}
    return body._replace(table=pd.DataFrame(joined, index[order], copy=False))


def _columns(frame: pd.DataFrame, words: list, mark: str, missing: set) -> tuple[list, np.ndarray]:
    """The columns as names or floats, and the rows that must be read cell by cell."""
    columns, odd, empty = [], np.zeros(len(frame), bool), np.ones(len(frame), bool)
    for at, column in frame.items():
        if at in words:
            text = "\0".join(cells := np.asarray(column).tolist())  # quicker to tidy as one text
            neat = tidy(text).replace(" \0", "\0").replace("\0 ", "\0")
            names = as_words(cells if neat == text else neat.split("\0"), missing)
            columns.append(np.array(names, object))
            if found := rows.cued(names):
                odd[found] = True
                odd |= [cell[:1].isspace() for cell in cells]  # may go with an "of which" row
            continue
        if column.dtype.kind not in "iuf":  # spellings that pandas does not know: 1,234 or 5%
            which, written = pd.factorize(column)
            forms = Forms(np.array(written.astype(str), object))
            column = np.append(forms.numbers(mark), np.nan)[which]
            odd |= (which >= 0) & np.isnan(column)
            odd[np.maximum.accumulate(which).searchsorted(forms.first)] = True
        columns.append(np.asarray(column, float))
        empty &= np.isnan(columns[-1])
    return columns, odd | empty
