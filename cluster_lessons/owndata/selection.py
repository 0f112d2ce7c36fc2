"""Which columns and rows of a table are clustered, and why the others are not."""

import re
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arguments import argument
from ..errors import InputError
from ..language import N_, _, listing
from ..methods.inputs import constant_columns, numbers, row_name
from . import overlap
from .reader.vocabulary import CODE_HEADING, DESIGN_HEADING, RANK_HEADING, YEAR_HEADING

FEWEST_ROWS = 3
_MOST_CATEGORIES = 20
_SAVED = re.compile(r"(FAC|CLU)\d+_\d+|(QCL|TSC)_\d+|cluster|类|类号")
# These words count only where the numbers bear them out: "Seed number" and "acid" are amounts.
_NUMBERED = re.compile(r"(id|number|num|no\.?|[号码])$", re.IGNORECASE)
_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])?")  # 202403 or 20240315
_DATED = re.compile(r"year|yr|wave|cohort|[年届]", re.IGNORECASE)

_TEXT = N_("text, not amounts")
_CODE = N_("serial numbers, codes or years, not amounts")
_RESULT = N_("scores or clusters saved by an earlier analysis")
_DESIGN = N_("plot, block or replicate numbers, not amounts")
_RANK = N_("places in a ranking or a list, not amounts")
_SUM = N_("the sum of other columns, which would count them twice")
_SPARSE = N_("more than half of the values are missing")
_CONSTANT = N_("constant, the same value in every row")


@dataclass(frozen=True)
class Selection:
    """The part of a table that is clustered."""

    columns: list[Hashable]
    categorical: list[Hashable]  # those of `columns` that TwoStep takes as categories
    complete: np.ndarray  # which rows have a value in all of `columns`
    notes: list[str]


def select(
    table: pd.DataFrame, wanted: list[Hashable], categorical: list[Hashable], mixed: bool
) -> Selection:
    """The `wanted` columns, or all that hold amounts. `mixed` admits categories as well."""
    columns = list(dict.fromkeys([*(wanted or table.columns), *categorical]))
    words = [name for name in columns if table[name].dtype.kind not in "iuf"]
    if wanted and words and not mixed:
        raise InputError(
            _(
                "Column `{column}` holds text. Leave it out, or use {twostep}, which takes "
                "categories."
            ).format(column=words[0], twostep=argument("method", "twostep"))
        )
    if mixed:
        few = min(_MOST_CATEGORIES, len(table) // 2)
        categorical = [*categorical, *(w for w in words if wanted or table[w].nunique() <= few)]
    reasons = {} if wanted else _unsuitable(table, categorical)
    reasons |= {name: _CONSTANT for name in columns if name not in reasons and _same(table[name])}
    columns = [name for name in columns if name not in reasons]
    complete = table[columns].notna().all(axis=1).to_numpy()
    if complete.sum() < FEWEST_ROWS:
        raise InputError(
            _(
                "Clustering needs at least {needed} rows with a value in every column, and this "
                "table has {rows}. Fill in the gaps, or choose fewer {option}."
            ).format(needed=FEWEST_ROWS, rows=complete.sum(), option=argument("columns"))
        )
    notes = _incomplete(table[columns], complete)
    # A column may have varied only in the rows that were just left out.
    reasons |= {name: _CONSTANT for name in columns if _same(table[name][complete])}
    columns = [name for name in columns if name not in reasons]
    notes = _left_out(reasons) + notes
    if not columns:
        raise InputError(_("No column is left to cluster. {notes}").format(notes=" ".join(notes)))
    amounts = table[[name for name in columns if name not in categorical]]
    if not wanted and (parts := overlap.parts(amounts)):
        # Only the user knows whether the question is about the whole or about its parts.
        message = _(
            "Counted twice: {columns} (“of which” parts of another column). "
            "Use {option} to choose either the whole or its parts."
        )
        notes.append(message.format(columns=listing(parts, len(parts)), option=argument("columns")))
    return Selection(columns, [name for name in columns if name in categorical], complete, notes)


def _same(column: pd.Series) -> bool:
    values = column.dropna()
    if values.nunique() < 2 or values.dtype.kind not in "iuf":
        return values.nunique() < 2
    return bool(constant_columns(numbers(values.to_frame()).to_numpy())[0])


def _unsuitable(table: pd.DataFrame, categorical: list[Hashable]) -> dict[Hashable, str]:
    reasons: dict[Hashable, str] = {}
    for name, column in table.items():
        if column.isna().mean() > 0.5:
            reasons[name] = _SPARSE
        elif name in categorical:
            continue
        elif column.dtype.kind not in "iuf":
            reasons[name] = _TEXT
        elif _SAVED.fullmatch(str(name)) or (str(name)[:1] == "Z" and str(name)[1:] in table):
            reasons[name] = _RESULT
        elif DESIGN_HEADING.fullmatch(str(name)):  # not always whole: replicates get averaged
            reasons[name] = _DESIGN
        elif _is_code(str(name), column.dropna().to_numpy(float)):
            reasons[name] = _CODE
    left = [name for name in table if name not in reasons and name not in categorical]
    ranks = [name for name in left if RANK_HEADING.fullmatch(str(name)) or _is_order(table[name])]
    if ranks != left:  # a table of nothing but ranks is meant to be clustered on them
        reasons |= dict.fromkeys(ranks, _RANK)
    amounts = table[[name for name in left if name not in reasons]]
    return reasons | dict.fromkeys(overlap.totals(amounts), _SUM)


def _is_order(column: pd.Series) -> bool:
    """Whether it holds each of 1 to n once. In a few rows, ratings may do so by chance."""
    values = column.dropna().sort_values().tolist()
    return len(values) > 7 and values == list(range(1, len(values) + 1))


def _is_code(name: str, values: np.ndarray) -> bool:
    if not (len(values) and np.isfinite(values).all()) or (values % 1).any():
        return False
    steps = np.diff(values)
    # Numbering may skip a few rows that were deleted.
    counts_up = len(values) >= 5 and (steps > 0).all() and (steps == 1).mean() >= 0.9
    years = values.min() >= 1800 and (
        YEAR_HEADING.fullmatch(name) or (values.max() <= 2100 and _DATED.search(name))
    )
    # Numbers that are issued differ in every row and have one length; long ones begin alike.
    digits, longest = (len(f"{end:.0f}") for end in (values.min(), values.max()))
    alike = len(values) >= 5 and digits >= 8 and np.ptp(values) < 0.02 * values.min()
    issued = digits == longest >= 4 and (alike or _NUMBERED.search(name))
    issued = issued and len(np.unique(values)) > 0.8 * len(values)
    six_digits = len(values) >= 5 and values.min() >= 110000 and values.max() < 830000
    # China's division codes: in order, and either 130100-like or in runs such as 130102, 130104.
    divisions = (
        six_digits and (steps > 0).all() and (np.median(steps) < 5 or not (values % 100).any())
    )
    dates = len(values) >= 5 and all(_DATE.fullmatch(f"{value:.0f}") for value in values)
    return bool(CODE_HEADING.fullmatch(name) or counts_up or years or dates or issued or divisions)


def _left_out(reasons: dict[Hashable, str]) -> list[str]:
    names = defaultdict(list)
    for name, reason in reasons.items():
        names[reason].append(name)
    return [
        _("Not clustered: {columns} ({reason}).").format(
            columns=listing(columns, len(columns)), reason=_(reason)
        )
        for reason, columns in names.items()
    ]


def _incomplete(table: pd.DataFrame, complete: np.ndarray) -> list[str]:
    if complete.all():
        return []
    message = _(
        "Rows left out for a missing value ({count:,} of {rows:,}): {names}. "
        "The gaps are in: {columns}."
    )
    return [
        message.format(
            count=(~complete).sum(),
            rows=len(table),
            names=listing((row_name(table, row) for row in np.flatnonzero(~complete).tolist()), 30),
            columns=listing(table.columns[table.isna().any()]),
        )
    ]
