"""The lines of Python that repeat an analysis. Every name in them is written with `repr`."""

import os
from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from ..language import _
from ..methods import limits
from ..methods.inputs import Floats
from ..methods.lance_williams import TIE
from ..methods.linkages import BETA, LINKAGES
from ..methods.validation import adjusted_rand
from .findings import Findings

_WIDTH = 88
_FORMULAS = {
    "z": "(data - data.mean()) / data.std()",
    "range": "data / (data.max() - data.min())",
    "minmax": "(data - data.min()) / (data.max() - data.min())",
    "max": "data / data.max()",
    "mean": "data / data.mean()",
    "sd": "data / data.std()",
    "center": "data - data.mean()",
    "log": "np.log(data)",
    "sqrt": "np.sqrt(data)",
}
# What the terms of a linkage's `written` formula are called in the loop.
_TERMS = {
    "ac": "d[a]",
    "bc": "d[b]",
    "ab": "d[a, b]",
    "a": "n[a]",
    "b": "n[b]",
    "c": "n",
    "a_b": "(n[a] + n[b])",
    "a_b_c": "(n[a] + n[b] + n)",
    "pairs_ac": "comb(n[a] + n, 2)",
    "pairs_bc": "comb(n[b] + n, 2)",
    "pairs_ab": "comb(n[a] + n[b], 2)",
    "pairs_abc": "comb(n[a] + n[b] + n, 2)",
    "less_own": " - total[a] - total[b] - total",
    "beta": "beta",
}
_SIGNS = str.maketrans({"×": "*", "−": "-", "²": " ** 2"})
_IMPORTS = {
    "np.": "import numpy as np",
    "pd.": "import pandas as pd",
    "fcluster(": "from scipy.cluster.hierarchy import fcluster, linkage",
    "pdist(": "from scipy.spatial.distance import pdist, squareform",
    "checks=False": "from scipy.spatial.distance import squareform",
    "comb(": "from scipy.special import comb",
    "KMeans(": "from sklearn.cluster import KMeans",
    "PCA(": "from sklearn.decomposition import PCA",
    "cl.": "import cluster_lessons as cl",
}


def scripts(result: Findings, table: Any) -> tuple[str, str]:
    """Code that leaves each row's cluster in `labels`: with this package, and with plain libraries.

    Both start from the file, if reading it again gives the table, or else from `table`.
    """
    start = _start(result, table)
    ours = _with_imports([*start, *_ours(result), "print(labels)"])
    plain = _plain_lines(result)
    return ours, _with_imports([*start, *plain, "print(labels)"]) if plain else ""


def _with_imports(lines: list[str]) -> str:
    body = "\n".join(lines)
    return "\n".join([*(line for use, line in _IMPORTS.items() if use in body), "", body])


def _start(result: Findings, table: Any) -> list[str]:
    """Lines that leave the rows and columns that were clustered in `data`."""
    source, selection = result.source, result.selection
    if source.options is None:
        lines = ["# " + _("`table` is the table that was analyzed.")]
        if not isinstance(table, pd.DataFrame):
            lines.append("table = pd.DataFrame(table)")
    else:
        options = "".join(f", {name}={_plain(value)!r}" for name, value in source.options.items())
        lines = [f"table = cl.read_table({source.name.replace(os.sep, '/')!r}{options})"]
    lines += _assign("columns", selection.columns, source.table.columns, "table.columns")
    if result.choices.matrix:
        rows = "" if selection.complete.all() else "[table.columns.isin(columns)]"
        return [*lines, f"data = table[columns]{rows}"]
    gaps = source.table[selection.columns].isna().any(axis=1).to_numpy()
    lines.append("data = table[columns]" + (".dropna()" if gaps.any() else ""))
    if (aside := ~selection.complete[~gaps]).any():
        names = source.table.index[~gaps]
        if names.is_unique:
            lines += [
                *_assign("far", names[aside].tolist(), names, "data.index"),
                "data = data.drop(far)",
            ]
        else:
            lines.append(
                f"data = data.iloc[np.delete(range(len(data)), {aside.nonzero()[0].tolist()})]"
            )
    return lines


def _ours(result: Findings) -> list[str]:
    choices, selection, k, lines = result.choices, result.selection, result.k, []
    seed = f", seed={int(choices.seed)}" if choices.seed else ""
    categories = ""
    if selection.categorical:
        lines += _assign(
            "categorical", selection.categorical, result.table.columns, "table.columns"
        )
        categories = ", categorical"
    if choices.scale != "none" and not (choices.method == "twostep" and choices.scale == "z"):
        if not selection.categorical:
            lines.append(f"data = cl.standardize(data, {choices.scale!r})")
        elif selection.categorical != selection.columns:
            lines.append("amounts = data.columns.drop(categorical)")
            lines.append("data = data.copy()")
            lines.append(f"data[amounts] = cl.standardize(data[amounts], {choices.scale!r})")
    if choices.method == "twostep":
        given = f", k={int(choices.k)}" if choices.k else ""
        return [*lines, f"labels = cl.twostep(data{categories}{given}{seed}).labels"]
    if choices.method == "kmeans":
        return [*lines, f"labels = cl.kmeans(data, {k}{seed}).labels"]
    if choices.method == "pca_then_ward":
        return [*lines, f"labels = cl.pca_then_ward(data, {k}).labels"]
    metric = "precomputed" if choices.matrix else choices.metric
    lines.append(f"tree = cl.agglomerate({_distances(result)}, {choices.method!r}, {metric!r})")
    return [*lines, f"labels = tree.cut({k})"]


def _distances(result: Findings) -> str:
    return "1 - data" if result.choices.matrix == "correlations" else "data"


def _plain_lines(result: Findings) -> list[str]:
    choices = result.choices
    lines = ["data = data.astype(float)"]
    lines += [] if choices.scale == "none" else [f"data = {_FORMULAS[choices.scale]}"]
    if choices.method == "kmeans":
        return [*lines, *_kmeans(result), "labels = pd.Series(model.labels_ + 1, data.index)"]
    if choices.method == "twostep":
        return []
    if choices.method == "pca_then_ward":
        lines.append("entries = PCA(0.9, svd_solver='full').fit(data).components_")
        lines.append("data = data.loc[:, abs(entries).max(axis=0) > 0.4]")
    if not LINKAGES[choices.linkage].in_scipy:
        return [*lines, "# " + _("SciPy lacks this method, so here it is in full."), *_loop(result)]
    scipy = [*lines, *_scipy(result)]
    if len(result.data) > limits.EXACT_TIES:
        return [*scipy, "# " + _("Where distances are tied, SciPy may merge in another order.")]
    names = {"data": result.data}
    exec(_with_imports(scipy), names)  # none of the user's text is in these lines
    if adjusted_rand(names["labels"].to_numpy(), result.labels.to_numpy()) == 1:
        return scipy
    note = _("SciPy's linkage breaks this table's tied distances another way, and so differs.")
    return [*lines, f"# {note}", *_loop(result)]


def _scipy(result: Findings) -> list[str]:
    choices = result.choices
    if choices.matrix:
        given = f"squareform({_distances(result)}, checks=False), {choices.method!r}"
    else:
        metric = "euclidean" if LINKAGES[choices.linkage].on_squares else choices.metric
        given = f"data, {choices.linkage!r}, {metric!r}"
    lines = [f"tree = linkage({given})"]
    if result.tree and not _cuts_by_height(result.tree.heights, result.k):
        lines.append("tree[:, 2] = range(len(tree))  # " + _("cut by the order of the merges"))
    lines.append("# " + _("SciPy numbers the clusters in its own way."))
    return [*lines, f"labels = pd.Series(fcluster(tree, {result.k}, 'maxclust'), data.index)"]


def _loop(result: Findings) -> list[str]:
    """Any linkage, with SPSS's rule for ties."""
    choices, linkage = result.choices, LINKAGES[result.choices.linkage]
    if choices.matrix:
        start = f"np.array({_distances(result)}, float)" + " ** 2" * linkage.on_squares
    else:
        start = (
            f"squareform(pdist(data, {'sqeuclidean' if linkage.on_squares else choices.metric!r}))"
        )
    formula = linkage.written.format(**_TERMS).translate(_SIGNS)
    formula = formula.replace("min(", "np.minimum(").replace("max(", "np.maximum(")
    totals = "total" in formula
    return [
        f"d = {start}",
        "np.fill_diagonal(d, np.inf)",
        "labels, n = np.arange(len(d)), np.ones(len(d))  # " + _("each row's cluster; the sizes"),
        *[f"beta = {BETA}"] * ("beta" in formula),
        *["total = np.zeros(len(d))  # " + _("of the distances within each cluster")] * totals,
        f"for step in range(len(d) - {result.k}):",
        "    # " + _("The closest pair; of tied pairs the last, as in SPSS."),
        f"    b, a = np.argwhere(d <= d.min() * (1 + {TIE}))[-1]",
        f"    union = {formula}",
        *["    total[a] = comb(n[a] + n[b], 2) * d[a, b]"] * totals,
        "    d[a] = d[:, a] = union",
        "    d[b] = d[:, b] = d[a, a] = np.inf",
        "    labels[labels == b], n[a] = a, n[a] + n[b]",
        "labels = pd.Series(pd.factorize(labels)[0] + 1, data.index)",
    ]


def _cuts_by_height(heights: Floats, k: int) -> bool:
    """Whether some height leaves exactly k clusters, as inversions and ties may prevent."""
    made = len(heights) - (k - 1)
    return bool(heights[:made].max(initial=0) < heights[made:].min() * (1 - 1e-9))


def _kmeans(result: Findings) -> list[str]:
    centers = result.scaled.groupby(result.labels.to_numpy()).mean().to_numpy()
    decimals = 5 - int(np.floor(np.log10(np.ptp(centers, axis=0).max())))
    return [
        "# " + _("The best centers found. For a fresh search, put n_init=100 in place of init."),
        "centers = [",
        *(f"    {row}," for row in centers.round(decimals).tolist()),
        "]",
        f"model = KMeans({result.k}, init=centers).fit(data)",
    ]


def _plain(value: Any) -> Any:
    """`value` in built-in types, whose `repr` is Python."""
    if isinstance(value, np.generic):
        return value.item()
    return [_plain(item) for item in value] if pd.api.types.is_list_like(value) else value


def _assign(variable: str, names: list[Hashable], among: pd.Index, written: str) -> list[str]:
    if not all(type(_plain(name)) in (str, int) for name in names):  # dates, for example
        return [f"{variable} = {written}[{[among.get_loc(name) for name in names]}]"]
    if len(whole := f"{variable} = {_plain(names)!r}") <= _WIDTH:
        return [whole]
    rows = [""]
    for name in names:
        item = f" {_plain(name)!r},"
        if rows[-1] and len(rows[-1] + item) > _WIDTH - 3:
            rows.append("")
        rows[-1] += item
    return [f"{variable} = [", *(f"   {row}" for row in rows), "]"]
