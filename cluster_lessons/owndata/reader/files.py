"""From a path or an upload to cells or text. The bytes decide the format, never the name."""

import io
import os
import re
from collections.abc import Callable, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

import chardet
import numpy as np

from ...arguments import argument
from ...errors import InputError
from ...language import _, listing
from .sheet import Sheet, check_size
from .spreadsheets import as_cell, read_sheet

MAX_BYTES = 50_000_000
_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be gb18030 big5hkscs cp1252"
_FOREIGN = re.compile(rb"(?:[A-Za-z]{0,20}+(?:[\x80-\xff].?)+)+[A-Za-z]*")
_DECLARED = b"\7\0\0\0\x14\0\0\0\1\0\0\0"  # opens the record that names an SPSS file's encoding


def fetch(source: Any) -> tuple[str, bytes]:
    """The name and bytes of a path, an open file, a FileUpload, its value or an entry of that."""
    source = getattr(source, "value", source)
    if isinstance(source, tuple | list) and all(isinstance(one, Mapping) for one in source):
        if len(source) != 1:
            raise InputError(_("Upload one file first, then run this cell again."))
        source = source[0]
    if isinstance(source, Mapping) and {"name", "content"} <= source.keys():
        name, data = str(source["name"]), bytes(source["content"][: MAX_BYTES + 1])
    elif isinstance(source, io.BufferedIOBase):
        name, data = str(getattr(source, "name", "")), source.read(MAX_BYTES + 1)
    elif not isinstance(source, str | os.PathLike):
        message = _("Expected the path of a file or an uploaded file, not {what}.")
        raise InputError(message.format(what=type(source).__name__))
    elif not (path := Path(source).expanduser()).exists() or path.is_dir():
        message = _("There is no file {name}. Check the name; the current folder is {folder}.")
        raise InputError(message.format(name=source, folder=Path.cwd()))
    else:
        with path.open("rb") as file:
            name, data = str(source), file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        message = _("{name} is larger than the limit of {limit} MB. Save the part you need.")
        raise InputError(message.format(name=name or "table", limit=MAX_BYTES // 10**6))
    return name, data


def unpack(data: bytes, notes: list, sheet: Any, encoding: Any, keeps: Callable) -> Sheet | str:
    """The cells of a workbook or an SPSS file, or the text of any other."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return read_sheet(data, sheet, notes)
    if sheet is not None:
        message = _("This file is not a workbook, so it has no sheets. Leave {sheet} out.")
        raise InputError(message.format(sheet=argument("sheet")))
    if data.startswith((b"$FL2", b"$FL3")):
        return _spss(data, encoding, keeps, notes)
    try:
        text = data.decode(encoding := encoding or _detect(data, notes)).lstrip("\ufeff")
    except (UnicodeError, LookupError):
        message = _("This file is not {encoding} text. Save it as CSV UTF-8, or use {option}.")
        raise InputError(message.format(encoding=encoding, option=argument("encoding"))) from None
    if re.match(r"\s*<(\?xml|!doctype|html|table|meta|head)", text, re.IGNORECASE):
        message = _("This file is a web page or XML. Open it in Excel or WPS and save it as xlsx.")
        raise InputError(message)
    return text.rstrip("\x1a")


def _detect(data: bytes, notes: list[str]) -> str:
    if b"\0" not in data:  # digits and repeated words would outvote the few that tell
        start = 0 if data.isascii() else int((np.frombuffer(data, np.uint8) > 127).argmax())
        end = data.find(b"\n", start + 20_000) % (len(data) + 1)
        data = b" ".join(dict.fromkeys(_FOREIGN.findall(data, max(start - 20, 0), end)))
    found = chardet.detect_all(data, True, compat_names=False, include_encodings=_ENCODINGS.split())
    # Big5 is far rarer than GBK, so it starts a little behind.
    score = {x["encoding"]: x["confidence"] - (x["encoding"] == "big5hkscs") / 100 for x in found}
    best, *others = sorted(score, key=lambda name: -score[name])
    if not best:
        message = _("This file is not a table. Save it as CSV, TSV, text, xls, xlsx, ods or sav.")
        raise InputError(message)
    if {best, *others[:1]} == {"gb18030", "big5hkscs"} and score[best] - score[others[0]] < 0.04:
        message = _("The encoding is in doubt. If the names look wrong, use {other}.")
        notes.append(message.format(other=argument("encoding", others[0])))
    return best


def _spss(data: bytes, encoding: str | None, keeps: Callable, notes: list[str]) -> Sheet:
    from pyreadstat import PyreadstatError, ReadstatError, read_sav

    try:
        about = read_sav(io.BytesIO(data), metadataonly=True, encoding="latin1")[1]
        check_size(about.number_rows or 0, about.number_columns or 0)
        if not encoding and _DECLARED not in data:
            columns, about = read_sav(io.BytesIO(data), encoding="latin1", output_format="dict")
            labels = [codes.values() for codes in about.variable_value_labels.values()]
            values = chain(columns, about.column_labels, *labels, *columns.values())
            text = "\n".join(value for value in values if isinstance(value, str))
            encoding = _detect(text.encode("latin1"), notes)
        # User-missing values, such as 99 for "no answer", arrive as missing.
        columns, about = read_sav(io.BytesIO(data), encoding=encoding, output_format="dict")
    except (ReadstatError, PyreadstatError, UnicodeError) as error:
        message = _("This SPSS file is damaged ({error}), or else so old that it needs {gbk}.")
        raise InputError(message.format(error=error, gbk=argument("encoding", "gbk"))) from None
    cells: dict[str, list] = {name: list(map(as_cell, values)) for name, values in columns.items()}
    nominal = []
    for name, meanings in about.variable_value_labels.items():
        coded = set(cells[name]) <= {"", *meanings} and not keeps(name)
        if coded and about.variable_measure[name] in ("nominal", "unknown"):
            nominal.append(name)
            cells[name] = [meanings.get(cell, "") for cell in cells[name]]
    if nominal:
        message = _("Read the nominal variables {names} as their labels. For codes, use {keep}.")
        notes.append(message.format(names=listing(nominal), keep=argument("keep", nominal[:1])))
    rows = [list(cells), *map(list, zip(*cells.values(), strict=True))]
    return Sheet.of(rows, range(len(rows)))
