"""Which column names the rows."""

import re
from typing import Any

import numpy as np
import pandas as pd

from ...arguments import argument
from ...errors import InputError
from ...language import _, listing
from .cells import TEXT, kind
from .columns import pick
from .vocabulary import CODE_HEADING, NAME_HEADING, YEAR_HEADING


def label_rows(table: pd.DataFrame, after_blank: list[str], asked: Any, notes: list) -> tuple:
    """The table indexed by its row names, and apart from it any columns that name them again."""
    words = [name for name in table.columns if table[name].dtype.kind != "f"]
    counts = {name: len(set(np.asarray(table[name]).tolist()) - {None, np.nan}) for name in words}
    columns: list[str] = []
    if asked.labels is not False:
        columns = pick(asked.labels, table.columns) or _guess(table, counts)
        _refuse_panels(table, after_blank, columns, words)
    words, text = [name for name in words if name not in columns], pick(asked.text, table.columns)
    again = [name for name in words if columns and not asked.keeps(name) and name not in text]
    again = [name for name in again if 0.8 * len(table) < counts[name] == table[name].count()]
    table = table.set_axis(_index(table, columns, counts)).drop(columns=columns)
    if again:
        message = _("Set aside {names}: a second name for each row. To keep it, use {keep}.")
        notes.append(message.format(names=listing(again), keep=argument("keep", again[:1])))
    if categories := [name for name in words if name not in again]:
        notes.append(_("Read as text, not as numbers: {names}.").format(names=listing(categories)))
    return table.drop(columns=again), table[again]


def _guess(table: pd.DataFrame, counts: dict[str, int]) -> list[str]:
    """The leftmost column that tells the rows apart; names before codes, codes before numbers."""
    words, place = list(counts), table.columns.get_loc
    distinct = [name for name in words if counts[name] == len(table)]
    names = [name for name in distinct if not re.fullmatch(r"[\d\W]+", table[name].iloc[0])]
    # A first column that nearly tells them apart was meant to: its faults are reported.
    nearly = [name for name in words if counts[name] > max(len(table) * 0.7, 2)]
    leads = nearly and nearly[0] == words[0] and place(words[0]) <= 1 and words[0] not in distinct
    if leads and not (distinct and place(distinct[0]) <= place(words[0]) + 1):
        return nearly[:1]
    if distinct:
        return (names or distinct)[:1]
    if nearly and NAME_HEADING.fullmatch(nearly[-1]):
        return nearly[-1:]
    if (first := table.columns[0]) in words:
        return [first] if first == "row" or NAME_HEADING.fullmatch(first) else []
    serial = CODE_HEADING.fullmatch(first) or YEAR_HEADING.fullmatch(first)
    return [first] if serial and table[first].is_unique and (table[first] % 1 == 0).all() else []


def _index(table: pd.DataFrame, columns: list[str], counts: dict[str, int]) -> pd.Index:
    if not columns:
        return pd.RangeIndex(1, len(table) + 1, name="row")
    if len(columns) == 1 and counts.get(columns[0]) == len(table):
        return pd.Index(table[columns[0]])
    numbered = argument("labels", False)
    for line in table.index[table[columns].isna().all(axis=1)][:1]:
        message = _(
            "The row on line {line} has no name in `{column}`. Give it one, delete it if it is a "
            "total, or number the rows with {numbered}."
        )
        raise InputError(message.format(line=line, column=columns[0], numbered=numbered))
    if columns[0] not in counts:
        return pd.Index(table[columns[0]].astype("int64"))
    parts = zip(*(table[name].fillna("").tolist() for name in columns), strict=True)
    index = pd.Index([" ".join(part).strip() for part in parts], name=" ".join(columns))
    for name in index[index.duplicated()][:1]:
        keys = (other for other in table if other in counts or (table[other] % 1 == 0).all())
        helps = next((key for key in keys if not table.duplicated([*columns, key]).any()), "...")
        message = _(
            "{name} names more than one row (lines {lines}). Delete the repeats, choose the "
            "columns that tell the rows apart with {labels}, or number the rows with {numbered}."
        )
        lines, labels = listing(table.index[index == name]), argument("labels", [*columns, helps])
        raise InputError(message.format(name=name, lines=lines, labels=labels, numbered=numbered))
    return index


def _refuse_panels(table: pd.DataFrame, after_blank: list, labels: list, words: list) -> None:
    """Refuse a column that opens a second table: one row would get the numbers of two cases."""
    numeric = [name not in words for name in table]
    for at, name in enumerate(table.columns[1:], 1):
        if numeric[at] or not (names := table[name].dropna()).is_unique:
            continue
        # It follows numbers and a blank column, or it repeats the row names or their heading.
        apart = name in after_blank and len(names) > 1 and kind(names.iloc[0]) == TEXT
        other = (x for x in labels[:1] if x != name and not names.equals(table[x]))
        again = any(name.startswith(f"{x} (2)") or names.isin(table[x]).mean() > 0.8 for x in other)
        if again or (apart and any(numeric[:at]) and any(numeric[at:])):
            message = _(
                "Column `{column}` names rows again, as if two tables stood side by side. Put one "
                "under the other, or use {numbered} if this is one table."
            )
            raise InputError(message.format(column=name, numbered=argument("labels", False)))
