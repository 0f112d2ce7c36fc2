"""From cells to columns of numbers or of text, with one decimal mark for the whole file."""

import re
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np
import pandas as pd

from ...arguments import argument
from ...errors import InputError
from ...language import _, listing
from .cells import MARKS, NUMBER, TEXT, Forms, spelled, tidy
from .sheet import Sheet

_CODE = re.compile(r"[ ']*(0( ?\d)+|(\d ?){16,}) *$")  # as a number it would lose digits
_QUALIFIED = re.compile(r"[<>≤≥~约] ?[\d.,]+|-?(\d+\.\d+ ?[^\d.]{1,5}|[\d,]+ ?[万亿元].?)")
_CATEGORIES = {"none", "None", "NONE", "无", "空"}  # no number, but a real answer among words
_SENTINELS = (-99, -999, -9999, -99999)


def to_frame(block: Sheet, names: list[str], asked: Any, notes: list) -> tuple[pd.DataFrame, str]:
    """`block` by line, with floats in its number columns and text in the others, and its mark."""
    columns: dict[str, Any] = {}
    amounts, text = {}, pick([*asked.text, *(asked.labels or ())], names)
    for column, name in enumerate(names):
        cells, kinds = block.cells[:, column], block.kinds[:, column]
        if block.numeric[column] and name not in text:
            forms = Forms(np.where(kinds == NUMBER, cells, ""))
            whole = forms.each(lambda cell: tidy(cell).strip("'").replace(" ", "").isdecimal())
            if not (whole[kinds == NUMBER].mean() > 0.9 and any(map(_CODE.match, forms.examples))):
                amounts[name] = forms
        # Amounts with something added, as 1.2万 or <0.5 are, make no column of words either.
        words = [tidy(cell) for cell in cells[kinds == TEXT][:200]]
        qualified = sum(bool(_QUALIFIED.fullmatch(word)) for word in words) * 2 > len(words)
        if words and (name in amounts or (qualified and column and name not in text)):
            message = _(
                "Column `{column}` holds numbers, but line {line} has the text {value!r}. Correct "
                "it, or use {missing} if it marks a missing value, or {text} if it is no amount."
            )
            fixes = {"missing": argument("missing", words[:1]), "text": argument("text", [name])}
            line = block.lines[kinds == TEXT][0]
            raise InputError(message.format(column=name, line=line, value=words[0], **fixes))
        if name not in amounts:
            columns[name] = as_words([tidy(cell) for cell in cells], asked.missing)
    mark = asked.decimal or _decimal_mark(amounts.values(), block.separator, notes)
    columns |= {name: _numbers(amounts[name], block.lines, name, mark, notes) for name in amounts}
    return pd.DataFrame(columns, block.lines, names), mark


def pick(wanted: Iterable[Any], names: Collection[Any]) -> list[Any]:
    """The columns that `wanted` names. 2015 and "2015" are the same name."""
    known = {tidy(str(name)): name for name in names} | {str(name): name for name in names}
    found = []
    for entry in map(str, wanted):
        # "a,b" is two columns, unless a column has that very name.
        for name in [entry] if entry in known or tidy(entry) in known else re.split("[,，]", entry):
            if name not in known and tidy(name) not in known:
                message = _("There is no column {name!r}. The columns are: {names}.")
                raise InputError(message.format(name=name, names=listing(names, 30)))
            found.append(known[name if name in known else tidy(name)])
    return list(dict.fromkeys(found))


def _decimal_mark(columns: Iterable[Forms], separator: str | None, notes: list[str]) -> str:
    """The mark that some number proves. 1,234 and 1.234 prove nothing."""
    proof: dict[str, str] = {}
    doubtful: dict[str, str] = {}
    hundreds = False
    for column in columns:
        numbers = {cell.strip(): parts for cell in column.examples if (parts := spelled(cell))}
        for cell, parts in numbers.items():
            if len(parts.marks) == 1:
                proof.setdefault(parts.marks, cell)
            elif found := re.search("[.,]", parts.digits):
                doubtful.setdefault(found[0], cell)
                hundreds |= any(re.fullmatch(r"\d{3}", one.digits) for one in numbers.values())
    if len(proof) == 2:
        message = _("The file mixes decimal points ({point}) and commas ({comma}). Use one kind.")
        raise InputError(message.format(point=proof["."], comma=proof[","]))
    if proof or not doubtful:
        return next(iter(proof), ".")
    # Unproved, the convention of English and Chinese holds only where nothing speaks against it:
    # semicolons go with decimal commas, and 987 beside 1.234 suggests thousands.
    mark, value = max(doubtful.items())
    fields = {"value": value, "point": argument("decimal", "."), "comma": argument("decimal", ",")}
    if separator == ";" or len(doubtful) > 1 or (separator != "," and hundreds == (mark == ".")):
        message = _("Is {value} a decimal or thousands? Name the decimal mark: {point} or {comma}.")
        raise InputError(message.format(**fields))
    if mark == ",":
        message = _("The comma in {value} was read as thousands. If it is decimal, use {comma}.")
        notes.append(message.format(**fields))
    elif separator != ",":
        message = _("The point in {value} was read as decimal. If it marks thousands, use {comma}.")
        notes.append(message.format(**fields))
    return "."


def _numbers(column: Forms, lines: np.ndarray, name: str, mark: str, notes: list) -> np.ndarray:
    """A column's values. Refuse those that do not fit the decimal mark, or differ in units."""
    units: dict[str, str] = {}
    for cell, line in zip(column.cells[column.first], lines[column.first], strict=True):
        if (parts := spelled(cell)) and mark not in parts.marks:
            message = _("{value} on line {line} is not a number with {mark}.")
            raise InputError(message.format(value=cell, line=line, mark=argument("decimal", mark)))
        if parts.digits.strip("0.,") if parts else cell:  # zero needs no unit
            units.setdefault(parts.unit if parts else "", tidy(cell))
    # Accountants write the currency on the first row only, but 0.25 beside 25% is anyone's guess.
    if len(units.keys() - {""}) > 1 or (len(units) > 1 and units.keys() & {"%", "‰"}):
        message = _("Column `{column}` mixes units: {values}. Write all its values one way.")
        raise InputError(message.format(column=name, values=listing(units.values())))
    if "%" in units:
        notes.append(_("`{column}` is in percent: 12% was read as 12.").format(column=name))
    return column.numbers(mark)


def refuse_missing_codes(table: pd.DataFrame) -> None:
    """Stop at -999 in a column with no other value near it: it would be a cluster by itself."""
    for name, column in table.items():
        low = np.fmin.reduce(column.to_numpy(), initial=0) if column.dtype.kind == "f" else 0
        if low in _SENTINELS and not column.between(low, low / 3, inclusive="neither").any():
            message = _(
                "Column `{column}` has {value}, a usual code for a missing value. If it is one, "
                "use {missing}; if it is a real value, use {real}."
            )
            fixes = {"missing": argument("missing", [int(low)]), "real": argument("missing", [""])}
            raise InputError(message.format(column=name, value=int(low), **fixes))


def as_words(words: list[str], missing: set[str]) -> list[Any]:
    """A column of text, with None for the marks of a missing value."""
    marks = (MARKS | missing) - _CATEGORIES
    # NA among country codes is Namibia.
    if marks.isdisjoint(words) or all(len(word) == 2 and word.isupper() for word in words):
        return words
    return [None if word in marks else word for word in words]
