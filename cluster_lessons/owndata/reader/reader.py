"""`read_table`: a file as people really save it, as a table of observations."""

import os
from collections.abc import Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pandas as pd

from ...arguments import argument
from ...errors import InputError, notify
from ...language import _, listing
from .body import read_body
from .cells import Cell, tidy
from .columns import refuse_missing_codes
from .files import fetch, unpack
from .reading import Reading, marked
from .row_labels import label_rows
from .rows import set_aside


def read_table(
    path: Any,
    *,
    sheet: str | int | None = None,
    lines: tuple[int, int] | None = None,
    header_rows: int | None = None,
    labels: str | Sequence[str] | bool | None = None,
    text: str | Sequence[str] = (),
    missing: Cell | Sequence[Cell] | None = None,
    keep: str | Sequence[str] | bool = False,
    decimal: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV, text, xls, xlsx, ods or sav file, with the row names as its index.

    Titles, notes, totals and "of which" rows are set aside, and a `Notice` says so. A triangle of
    distances or correlations becomes the full square. An ambiguous file raises an `InputError`
    that names the argument to settle it. What is not given is found from the file.

    path         the file's path, an open binary file, or an ipywidgets `FileUpload`
    sheet        a workbook's sheet: its name, or its number from 1
    lines        the first and last line of the table, header included, such as (3, 35)
    header_rows  how many rows name the columns; 0 for none
    labels       the column or columns that name the rows; False to number them
    text         columns that hold codes or words, not amounts
    missing      more marks for a missing value, such as -999; "" if -999 is a real value
    keep         rows or columns not to set aside, by name; True for all
    decimal      the decimal mark: "." or ","
    separator    what stands between the values: one character, "tab" or "space"
    encoding     that of a text or SPSS file, such as "cp1251"

    >>> upload = {"name": "gdp.csv", "content": "地区;GDP\\n北 京;2,5\\n天 津;1,8".encode()}
    >>> read_table(upload)["GDP"].to_dict()
    {'北京': 2.5, '天津': 1.8}
    """
    reading = read(**locals())
    if reading.notes:
        notify("\n".join(reading.notes))
    return marked(reading)


def read(path: Any, **given: Any) -> Reading:
    """Like `read_table`, with the same arguments, but the notes come back with the table."""
    usual = read_table.__kwdefaults__ or {}
    options = {option: value for option, value in given.items() if value is not usual[option]}
    asked = SimpleNamespace(**usual | given)
    decimal, header_rows, ends = asked.decimal, asked.header_rows, as_list(asked.lines)
    if decimal not in (None, ".", ","):
        raise InputError(_("{decimal} must be '.' or ','.").format(decimal=argument("decimal")))
    if header_rows is not None and not (isinstance(header_rows, int) and header_rows >= 0):
        message = _("{header} must be a count of rows: 0, 1, 2, ...")
        raise InputError(message.format(header=argument("header_rows")))
    whole = len(ends) == 2 and all(isinstance(end, int) for end in ends)
    if asked.lines is not None and not (whole and ends[0] <= ends[1]):
        message = _("{lines} must be a first and a last line, such as (3, 35).")
        raise InputError(message.format(lines=argument("lines")))
    marks, zeros = set(map(tidy, as_list(asked.missing))), (".0", ".00", ",0", ",00")  # -999.00
    asked.missing = marks | {mark + end for mark in marks - {""} for end in zeros}
    keep = set() if isinstance(asked.keep, bool) else set(map(tidy, as_list(asked.keep)))
    asked.text, asked.keeps = as_list(asked.text), lambda name: asked.keep is True or name in keep
    if asked.labels is not False:
        asked.labels = [] if asked.labels is True else as_list(asked.labels)
    name, data = fetch(path)
    notes: list[str] = []
    body = read_body(unpack(data, notes, asked.sheet, asked.encoding, asked.keeps), asked)
    notes += body.notes
    table, others = body.table, body.table.iloc[:, :0]
    if body.names:
        if "" not in asked.missing:
            refuse_missing_codes(table)
        table = set_aside(table, body.aside, asked.keeps, notes)
        table, others = label_rows(table, body.after_blank, asked, notes)
    if unknown := keep and keep.difference(body.table, table.index, *body.aside.values()):
        message = _("{keep} names {names}, but the file has no such row or column.")
        raise InputError(message.format(names=listing(sorted(unknown)), keep=argument("keep")))
    place = Path(path).expanduser().resolve() if isinstance(path, str | os.PathLike) else None
    return Reading(name, table, others, notes, place, options if name else None)


def as_list(value: Any) -> list[Any]:
    """An argument that takes one value or several, as a list."""
    return list(value) if pd.api.types.is_list_like(value) else [] if value is None else [value]
