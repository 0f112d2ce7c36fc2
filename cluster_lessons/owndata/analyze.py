"""`analyze`: from a table or a file to clusters, with the evidence for them."""

import inspect
import io
import os
import warnings
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from .. import language
from ..arguments import argument
from ..errors import InputError, Notice, notify
from ..language import _, listing
from ..methods import limits
from ..methods.inputs import as_frame, numbers, one_of, row_name
from ..methods.scaling import standardize
from ..methods.validation.structure import Structure, structure
from .choices import Choices
from .fitting import fit
from .reader.columns import pick
from .reader.reader import as_list, read, read_table
from .reader.reading import Reading, recall
from .result import Analysis
from .script import scripts
from .selection import FEWEST_ROWS, Selection, select

_SWAMPS = 0.85  # one column's share of the variance


def analyze(
    table: Any,
    *,
    columns: Hashable | Sequence[Hashable] | None = None,
    scale: str | None = None,
    method: str | None = None,
    metric: str = "euclidean",
    k: int | None = None,
    categorical: Hashable | Sequence[Hashable] | None = None,
    lang: str | None = None,
    seed: int = 0,
    **reading: Any,
) -> Analysis:
    """Cluster the rows of a table, or of any file that `read_table` reads, and weigh the result.

    table        a DataFrame, an array or a file; a matrix of distances or correlations is
                 clustered as such
    columns      those to cluster on; by default all amounts, but no codes or serial numbers
    scale        a method of `standardize`, or "none"; by default "z", and for "pca_then_ward"
                 "none", as published
    method       a linkage of `agglomerate`, "kmeans", "pca_then_ward" or "twostep"; by default
                 "ward", and for a matrix "average"
    metric       for a linkage: "euclidean", "sqeuclidean", "cityblock", "chebyshev", "mahalanobis"
    k            the number of clusters; by default chosen as in lesson 8, and then outliers that
                 would hide distinct groups are named and left out
    categorical  for "twostep": columns of numbers that stand for categories
    lang         "en" or "zh"; by default the notebook's language
    seed         for random starts, samples and reference tables
    reading      other arguments go to `read_table`

    The result shows itself in a notebook, and its `save(folder)` writes report.html and
    results.xlsx. Its `.verdict` is that of `structure`.

    >>> import cluster_lessons as cl
    >>> result = analyze(cl.load("urban_consumption"), k=4)
    >>> result.members[1]
    ['Beijing', 'Shanghai']
    """
    with language.using(lang):
        method = method.replace("-", "_") if isinstance(method, str) else method
        if as_list(categorical) and method != "twostep":
            raise InputError(
                _("Only TwoStep takes categories. Add {twostep}.").format(
                    twostep=argument("method", "twostep")
                )
            )
        source = _source(table, reading)
        matrix = source.matrix
        usual = "none" if matrix or method == "pca_then_ward" else "z"
        method = method or ("average" if matrix else "ward")
        choices = Choices(method, scale or usual, metric, k, seed, matrix)
        selection = _screened(source, columns, categorical, method == "twostep")
        if method == "pca_then_ward" and not scale:
            _require_comparable(_part(source, selection))
        result = _analysis(source, selection, choices)
        if k is None and result.structure and _outliers_hide_groups(result, result.structure):
            result = _without_outliers(result, result.structure)

        # For a table that was read earlier, `read_table` has already given its notes.
        if news := result.notes[0 if _is_file(table) else len(source.notes) :]:
            notify("\n".join(news))
        code, plain_code = scripts(result, source.table if _is_file(table) else table)
        return replace(result, code=code, plain_code=plain_code)


def _analysis(
    source: Reading, selection: Selection, choices: Choices, known: Structure | None = None
) -> Analysis:
    data = _part(source, selection)

    def judge(variables: list[Hashable]) -> Structure | None:
        if known or choices.matrix or not variables:
            return known
        # The test minds no change of units, but logarithms and roots change a table's shape.
        return structure(
            (scaled if choices.scale in ("log", "sqrt") else data)[variables], choices.seed
        )

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", Notice)
        scaled = _scaled(data, selection.categorical, choices)
        found = fit(scaled, selection.categorical, choices, judge)
    said = dict.fromkeys(str(one.message) for one in caught if one.category is Notice)
    amounts = data[[name for name in found.variables if name not in selection.categorical]]
    return Analysis(
        source=source,
        selection=selection,
        choices=choices,
        data=data,
        scaled=scaled,
        fit=found,
        far_out=amounts[found.structure.far].astype(float) if found.structure else amounts[:0],
        notes=[*source.notes, *selection.notes, *said],
        lang=language.current(),
    )


def _outliers_hide_groups(result: Analysis, found: Structure) -> bool:
    """Whether outliers have taken a cluster that belongs to a distinct group, or spoiled them."""
    if not (found.k and found.far.any()):
        return False
    return result.missed or len(set(result.labels[~found.far])) < result.k


def _without_outliers(result: Analysis, found: Structure) -> Analysis:
    """The analysis again, scaling and all, of the other rows."""
    selection, far, rest = result.selection, found.far, result.data[~found.far]
    complete = selection.complete.copy()
    complete[complete] = ~far
    note = _(
        "Not clustered: {rows} (far from all other rows, and worth checking). Give {k} to cluster "
        "every row."
    ).format(
        rows=listing((row_name(result.data, row) for row in np.flatnonzero(far).tolist()), 30),
        k=argument("k"),
    )
    columns = [name for name in selection.columns if rest[name].nunique() > 1]
    categorical = [name for name in selection.categorical if name in columns]
    again = _analysis(
        result.source,
        Selection(columns, categorical, complete, [*selection.notes, note]),
        result.choices,
        replace(found, far=far[~far], groups=found.groups[~far]),
    )
    return replace(again, far_out=result.far_out)


def _require_comparable(data: pd.DataFrame) -> None:
    """Unscaled principal components mean something only if no column swamps the others."""
    variances = numbers(data).var()
    if len(variances) > 1 and (share := variances.max() / variances.sum()) >= _SWAMPS:
        raise InputError(
            _(
                "`{column}` holds {share:.1%} of the variance, so unscaled it would decide the "
                "clusters alone. If the columns' units differ, add {scaled}. If they share a unit "
                "and no value is mistyped, add {unscaled}."
            ).format(
                column=variances.idxmax(),
                share=share,
                scaled=argument("scale", "z"),
                unscaled=argument("scale", "none"),
            )
        )


def screen(table: Any, columns: Hashable | Sequence[Hashable] | None = None) -> pd.DataFrame:
    """The rows and columns of a table that `analyze` would cluster. A `Notice` lists the others.

    table    a DataFrame, or any file that `read_table` reads
    columns  those to keep; by default all amounts, but no codes or serial numbers

    >>> import warnings
    >>> trial = pd.DataFrame({"block": [1, 1, 2, 2], "kg": [31, 28, None, 35]}, list("ABCD"))
    >>> with warnings.catch_warnings(action="ignore"):
    ...     screen(trial).to_dict()
    {'kg': {'A': 31.0, 'B': 28.0, 'D': 35.0}}
    """
    source = _source(table, {})
    selection = _screened(source, columns, None, mixed=False)
    if notes := [*source.notes, *selection.notes] if _is_file(table) else selection.notes:
        notify("\n".join(notes))
    return _part(source, selection)


def _screened(source: Reading, columns: Any, categorical: Any, mixed: bool) -> Selection:
    frame = source.table
    limits.require_columns("analyze", frame.shape[1])
    wanted, categories = (pick(as_list(names), frame.columns) for names in (columns, categorical))
    if source.matrix:
        names = list(dict.fromkeys(wanted or frame.columns))
        if len(names) < FEWEST_ROWS:
            raise InputError(_("A matrix needs at least {count} rows.").format(count=FEWEST_ROWS))
        kept = frame.columns.isin(names)
        return Selection(frame.columns[kept].tolist(), [], kept, [])
    return select(frame, wanted, categories, mixed)


def _part(source: Reading, selection: Selection) -> pd.DataFrame:
    return source.table.loc[selection.complete, selection.columns]


def _source(table: Any, reading: dict[str, Any]) -> Reading:
    for name in reading:
        known = [*inspect.signature(analyze).parameters][1:-1]
        one_of("analyze", name, [*known, *[*inspect.signature(read_table).parameters][1:]])
    if _is_file(table):
        return read(table, **reading)
    if reading:
        raise InputError(
            _("{names} is for reading a file, and this table is read already.").format(
                names=listing(f"`{name}`" for name in reading)
            )
        )
    frame = as_frame(table).infer_objects()
    if frame.columns.has_duplicates:
        raise InputError(
            _("More than one column is called `{column}`. Rename them.").format(
                column=frame.columns[frame.columns.duplicated()][0]
            )
        )
    if isinstance(frame.columns, pd.MultiIndex):
        raise InputError(_("The columns have names on several levels. Give each a single name."))
    if isinstance(frame.index, pd.MultiIndex):
        frame = frame.set_axis([" ".join(map(str, row)) for row in frame.index])
    return recall(table, frame)


def _is_file(source: Any) -> bool:
    if type(source).__name__ == "FileUpload" or (isinstance(source, tuple) and not source):
        return True
    entry = source[0] if isinstance(source, tuple | list) and source else source
    upload = isinstance(entry, Mapping) and isinstance(entry.get("content"), bytes | memoryview)
    return upload or isinstance(source, str | os.PathLike | io.BufferedIOBase)


def _scaled(data: pd.DataFrame, categorical: list[Hashable], choices: Choices) -> pd.DataFrame:
    if choices.matrix:
        return 1 - data if choices.matrix == "correlations" else data
    scale = choices.scale
    amounts = data.drop(columns=categorical)
    if not amounts.shape[1]:
        return data
    amounts = numbers(amounts) if scale == "none" else standardize(amounts, scale)
    return pd.concat([amounts, data[categorical]], axis=1)[data.columns] if categorical else amounts
