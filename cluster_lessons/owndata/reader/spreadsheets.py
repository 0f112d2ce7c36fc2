"""The one sheet to read from an xls, xlsx or ods workbook."""

import io
import math
import re
import warnings
import zipfile
import zlib
from contextlib import suppress
from functools import reduce
from typing import Any

import python_calamine as calamine

from ...arguments import argument
from ...errors import InputError
from ...language import _, listing
from .cells import NUMBER, Cell
from .sheet import MAX_CELLS, Sheet, check_size

MAX_UNPACKED = 300_000_000


def read_sheet(data: bytes, wanted: str | int | None, notes: list[str]) -> Sheet:
    """The sheet named or numbered `wanted`, or else the only visible one that holds numbers."""
    try:
        if data.startswith(b"PK"):
            _check_archive(zipfile.ZipFile(io.BytesIO(data)))
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        about = [one for one in book.sheets_metadata if one.typ == calamine.SheetTypeEnum.WorkSheet]
        names = [one.name for one in about]
        if wanted is not None:
            known = {str(n): name for n, name in enumerate(names, 1)} | {x: x for x in names}
            if str(wanted) not in known:
                message = _("There is no sheet {wanted!r}. Give a name or number from 1: {names}.")
                raise InputError(message.format(wanted=wanted, names=listing(names, 20)))
            return _cells(book, known[str(wanted)])
        visible = (one.name for one in about if one.visible == calamine.SheetVisibleEnum.Visible)
        sheets = {name: _cells(book, name) for name in visible}
    except calamine.PasswordError:
        raise InputError(_("This workbook has a password. Save a copy without one.")) from None
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError):
        message = _(
            "This file is damaged, cut short or not a workbook. Download it again, or save it as "
            "xlsx or CSV; if it is a zip archive, unpack it first."
        )
        raise InputError(message) from None
    filled = [name for name, sheet in sheets.items() if sheet.has(NUMBER).sum() > 1]
    if len(filled) != 1 and len(names) > 1:
        message = _("This workbook has several sheets: {names}. Choose one with {sheet}.")
        fix = argument("sheet", (filled or names)[0])
        raise InputError(message.format(names=listing(filled or names, 20), sheet=fix))
    name = next(iter(filled or sheets), "")
    others = [one for one in names if one != name and (one not in sheets or sheets[one].cells.size)]
    if others:
        message = _("Read sheet {name}, not {others} (hidden, or no table). Choose with {sheet}.")
        notes.append(message.format(name=name, others=listing(others), sheet=argument("sheet")))
    return sheets.get(name) or Sheet.of([], [])


def _cells(book: Any, name: str) -> Sheet:
    # The argument that silences this warning does not exist in conda-forge's older release.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        sheet = book.get_sheet_by_name(name)
    check_size(sheet.height, sheet.width)
    (top, left), merged = sheet.start or (0, 0), []
    with suppress(calamine.CalamineError):  # ods files do not report their merged cells
        spans = sheet.merged_cell_ranges or []
        merged = [(r0 - top, c0 - left, r1 - top, c1 - left) for (r0, c0), (r1, c1) in spans]
    rows = [list(map(as_cell, row)) for row in sheet.to_python()]
    lines = range(top + 1, top + 1 + len(rows))
    return Sheet.of(rows, lines, merged=tuple(span for span in merged if min(span) >= 0))


def as_cell(value: Any) -> Cell:
    """Dates, times and TRUE become text: they are not amounts."""
    if type(value) in (float, int):
        return float(value) if math.isfinite(value) else ""
    return "" if value is None else str(value).removesuffix(" 00:00:00")


def _check_archive(archive: zipfile.ZipFile) -> None:
    """Refuse a small file that would fill the memory once unpacked and laid out as a grid."""
    if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED:
        message = _("This workbook unpacks to more than {limit} MB. Save one sheet of it as CSV.")
        raise InputError(message.format(limit=MAX_UNPACKED // 10**6))
    for name in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, archive.namelist()):
        with archive.open(name) as file:
            stated = re.findall(rb'dimension ref="\w+:([A-Z]+)(\d+)"', start := file.read(4096))
            # The stated extent also counts cells that are only formatted.
            if not stated or math.prod(_extent(stated)) > MAX_CELLS:
                filled = rb'c r="([A-Z]+)(\d+)"[^>]*(?<!/)><[^/]'
                check_size(*_extent(re.findall(filled, start + file.read())))


def _extent(addresses: list[tuple[bytes, bytes]]) -> tuple[int, int]:
    columns = (reduce(lambda n, letter: 26 * n + letter - 64, name, 0) for name in dict(addresses))
    return max((int(row) for _name, row in addresses), default=0), max(columns, default=0)
