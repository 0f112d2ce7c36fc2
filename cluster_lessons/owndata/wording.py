"""The verdict of an analysis and the reasons for its k, in sentences."""

import numpy as np
import pandas as pd

from ..arguments import argument
from ..language import N_, _, listing
from ..methods.inputs import Ints, row_name
from ..methods.validation.structure import ENOUGH_ROWS, MOST_ROWS
from .describing import aligned, explained, paragraph, resolution
from .findings import Findings
from .shortlist import DISSOLVED, STABLE

_NAMED = 10  # outliers; the workbook lists them all
_NEARLY_ALL = 0.9  # the share of the rows in one cluster that leaves no division to speak of
_HEADLINES = {
    "distinct": N_("The data show distinct groups."),
    "outliers": N_("The data show a crowd with outliers."),
    "continuum": N_("The data show a continuum."),
    "too_few": N_("There are too few rows to tell whether the groups are distinct."),
    None: N_("Whether the groups are distinct was not tested."),
}
_SAMPLED = {
    "scores": N_("the scores for k"),
    "gap": N_("the gap statistic"),
    "stability": N_("stability"),
    "structure": N_("the test for distinct groups"),
}


def headline(result: Findings) -> str:
    """The verdict."""
    if result.missed:
        return _("These clusters miss the distinct groups in the data.")
    return _(_HEADLINES[result.verdict])


def reason(result: Findings) -> str:
    """What the verdict means, and what to do about it."""
    if result.structure is None:
        if result.choices.matrix:
            return _("The test needs the cases' measurements, which a matrix does not hold.")
        return _("The test needs amounts, and these variables are all categories.")
    found = result.fit.uncounted or result.structure.k
    if result.missed and result.structure.far.any():
        advice = _(
            "Without the outliers, the rows form {k} distinct groups. Correct or remove the "
            "outliers, or leave {option} out."
        )
        said = [advice.format(k=found, option=argument("k"))]
    elif result.missed:
        advice = _(
            "The rows form {k} distinct groups, which these settings do not find. Try k = {k} "
            "with Ward's method or k-means, another scale, or fewer columns."
        )
        said = [advice.format(k=found), _telling_columns(result, result.structure.groups)]
    elif found:
        said = [_("The rows gather in {k} tight groups, with few rows between them.")]
        if result.k > found:
            said.append(_("The {used} clusters below divide the rows more finely than that."))
        elif result.k < found:
            said.append(_("The {used} clusters below put some of those groups together."))
        said = [sentence.format(k=found, used=result.k) for sentence in said]
    else:
        said = [_no_groups(result), _use(result), _singles(result.labels)]
    if result.selection.categorical:
        said.append(_("The test looks at the amounts only, not at the categories."))
    return paragraph([far_out(result), *said])


def _telling_columns(result: Findings, groups: Ints) -> str:
    """Where the groups show, if other columns may be drowning them."""
    shares = explained(result.amounts[groups > 0], groups[groups > 0])
    telling = shares.index[shares > 0.5]
    if not 0 < len(telling) < len(shares):
        return ""
    return _("The groups differ mainly in {columns}.").format(
        columns=listing(map(result.name_of, telling))
    )


def _no_groups(result: Findings) -> str:
    if result.verdict == "too_few":
        return _(
            "No distinct groups were found, but with fewer than {rows} rows, or fewer rows than "
            "columns, even widely separated ones are often missed."
        ).format(rows=ENOUGH_ROWS)
    if result.verdict == "outliers":
        return _(
            "No distinct groups were found among the other rows: they differ by degrees, or their "
            "groups are too small or too close to be seen."
        )
    return _(
        "No distinct groups were found: the rows differ by degrees, or their groups are too small "
        "or too close to be seen."
    )


def _use(result: Findings) -> str:
    sizes = result.labels.value_counts()
    if result.k == 1:
        return ""
    if sizes.iloc[1] == 1 or sizes.iloc[0] >= _NEARLY_ALL * sizes.sum():
        return _(
            "The clusters only set a few rows apart from all the rest. Check those rows; to divide "
            "the rest, try a larger k, or leave those rows out."
        )
    if result.verdict == "too_few":
        return _("The clusters describe these rows, and may not hold for others.")
    if result.fit.divisions[0].weakest > STABLE:
        return _(
            "The clusters hold when the rows are resampled, so they are a usable division, like "
            "sizes of clothing. Do not present them as natural kinds."
        )
    return _(
        "The clusters can serve as a summary, but some of their borders move when the rows are "
        "resampled. Do not present them as natural kinds."
    )


def _singles(labels: pd.Series) -> str:
    sizes = labels.value_counts().sort_index()
    if sizes.min() > 1:
        return ""
    return _("A cluster of one row ({numbers}) counts neither as a group nor as stable.").format(
        numbers=listing(_("Cluster {number}").format(number=n) for n in sizes.index[sizes == 1])
    )


def far_out(result: Findings) -> str:
    """The outliers, each with its most unusual value; empty if there are none."""
    far = result.far_out
    if far.empty:
        return ""
    others = result.table[far.columns].astype(float)
    steps, middle = resolution(others), others.median()
    worst = ((far - middle).abs() / steps).to_numpy().argmax(axis=1)
    rows = []
    for row, at in enumerate(worst.tolist()):
        value, median = aligned([far.iat[row, at], middle.iloc[at]], steps.iloc[at])
        variable = result.name_of(far.columns[at])
        said = _("{row} ({variable}: {value}, against a median of {median})")
        rows.append(
            said.format(row=row_name(far, row), variable=variable, value=value, median=median)
        )
    said = _("Far from all others, and worth checking: {rows}.").format(rows=listing(rows, _NAMED))
    if result.structure and result.structure.far.any():
        return said
    return paragraph([said, _("Such rows would hide the groups, so they were not clustered.")])


def why_k(result: Findings) -> str:
    """Where the number of clusters came from, and which number came next."""
    fit, used = result.fit, result.fit.divisions[0]
    distinct = fit.uncounted or (result.structure.k if result.structure else None)
    if result.choices.k is not None:
        said = [_("k = {k}, as you asked.")]
    elif result.choices.method == "twostep":
        said = [_("k = {k}, suggested by TwoStep's BIC table.")]
    elif used.k == fit.uncounted:
        said = [_("k = {k}: the test counts groups only up to 10, and the silhouette peaks here.")]
    elif used.k == distinct and used.weakest > DISSOLVED:
        said = [_("k = {k}: the test finds this many groups, and none dissolves on resampling.")]
    elif len(fit.listed) == 1:
        said = [_("k = {k}: the criteria leave no other on the shortlist.")]
    else:
        if used.weakest <= STABLE:
            said = [_("k = {k}: of the shortlist ({listed}), the steadiest, though not stable.")]
        elif used.stability.hasnans:
            said = [
                _(
                    "k = {k}: of the shortlist ({listed}), the finest division that is stable "
                    "apart from its single rows."
                )
            ]
        else:
            said = [_("k = {k}: of the shortlist ({listed}), the finest division that is stable.")]
        if distinct and distinct != used.k:
            said.append(_("With k = {distinct}, one of this method's clusters dissolves."))
    if result.runner_up is not None:
        said.append(_("The runner-up is k = {next}."))
    fields = {
        "k": used.k,
        "listed": listing(fit.listed),
        "next": fit.divisions[:2][-1].k,
        "distinct": distinct,
    }
    return paragraph([sentence.format(**fields) for sentence in said])


def choices(result: Findings) -> dict[str, str]:
    """What was clustered, and how."""
    rows = _("{used:,} of {rows:,}").format(used=len(result.data), rows=len(result.table))
    named = {
        _("Variables"): [] if result.choices.matrix else result.data.columns.tolist(),
        _("Picked by PCA"): result.fit.variables
        if result.choices.method == "pca_then_ward"
        else [],
        _("Taken as categories"): result.selection.categorical,
    }
    return {
        _("Rows"): rows,
        **{
            title: listing(map(result.name_of, names), 60)
            for title, names in named.items()
            if names
        },
        **result.choices.in_words(),
        _("Number of clusters"): why_k(result),
    }


def sampling(result: Findings) -> str:
    """Which evidence rests on a sample; empty if none does."""
    sampled = dict(result.fit.sampled)
    if result.structure and (~result.structure.far).sum() > MOST_ROWS:
        sampled["structure"] = MOST_ROWS
    if not sampled:
        return ""
    uses = (
        _("{rows:,} for {purpose}").format(rows=rows, purpose=_(_SAMPLED[purpose]))
        for purpose, rows in sampled.items()
    )
    return _(
        "All {rows:,} rows were clustered. To save time, some evidence uses a random "
        "subsample of rows: {uses}."
    ).format(rows=len(result.data), uses=listing(uses))


def steadiness(jaccard: float, size: int = 2) -> str:
    """Hennig's reading of a cluster's mean Jaccard similarity."""
    if size == 1:
        return _("a single row")
    if np.isnan(jaccard):
        return _("not scored")
    if jaccard > STABLE:
        return _("stable")
    return _("doubtful") if jaccard > DISSOLVED else _("unstable")
