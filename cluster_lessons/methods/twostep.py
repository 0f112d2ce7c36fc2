"""SPSS's TwoStep: sum the cases into subclusters, merge those, and choose k from the BIC."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ..errors import InputError, notify
from ..language import _
from .cf_tree import CAPACITY, CFTree
from .inputs import Floats, Ints, Table, by_first_appearance, cluster_count, whole_number
from .likelihood import Likelihood, batches
from .likelihood_merge import merge
from .mixed import split_columns


@dataclass(frozen=True, eq=False)
class TwoStep:
    """The result of `twostep`."""

    k: int
    labels: pd.Series = field(repr=False)
    """The cluster of each complete row."""
    bic: pd.DataFrame = field(repr=False)
    """SPSS's auto-clustering table, with a row per k."""
    profiles: pd.DataFrame = field(repr=False)
    """A row per cluster: the mean of each continuous variable and the share of each category."""
    set_aside: pd.Index = field(repr=False)
    """The rows left out because they have a missing value."""

    @property
    def counts(self) -> pd.Series:
        """The number of rows in each cluster."""
        return self.labels.value_counts().sort_index()


def twostep(
    table: Table,
    categorical: Hashable | Iterable[Hashable] = (),
    k: int | None = None,
    max_k: int = 15,
    seed: int = 0,
) -> TwoStep:
    """Cluster rows on continuous and categorical variables together, choosing k unless given.

    table        a row per case; rows with a missing value are set aside, with a notice
    categorical  the columns that hold categories; those of dtype `category` or `bool` need not be
                 named. The others are z-scored
    k            the number of clusters
    max_k        the most clusters to consider when choosing k
    seed         shuffles the rows for the CF tree, which matters only above 512 different rows

    >>> import cluster_lessons as cl
    >>> farms = {"area": [*range(10, 20), *range(60, 70)], "crop": ["rice"] * 10 + ["wheat"] * 10}
    >>> result = cl.twostep(farms, categorical=["crop"])
    >>> result.k
    2
    >>> result.profiles
             area  crop = rice  crop = wheat
    cluster
    1        14.5          1.0           0.0
    2        64.5          0.0           1.0
    """
    max_k = whole_number("max_k", max_k, 1)
    rng = np.random.default_rng(whole_number("seed", seed, 0))
    continuous, categories, set_aside = split_columns(table, categorical)
    rows = len(continuous)
    k = None if k is None else cluster_count(k, rows)

    model = Likelihood(continuous.shape[1], tuple(categories.nunique()))
    z = (continuous - continuous.mean()) / continuous.std()
    codes = [pd.factorize(column, sort=True)[0] for _name, column in categories.items()]
    # Sorting the distinct rows makes the result independent of their order in the file.
    cases, case_of_row, weights = np.unique(
        np.column_stack([z.to_numpy(float), *codes]),
        axis=0,
        return_inverse=True,
        return_counts=True,
    )
    subclusters = _precluster(model, cases, weights, rng)
    if k is not None and k > len(subclusters):
        raise InputError(
            _("TwoStep can tell only {count} groups of rows apart here, not {k}. Lower k.").format(
                count=len(subclusters), k=k
            )
        )

    mend = len(cases) > CAPACITY
    solutions = {
        len(clusters): clusters
        for clusters in merge(model, subclusters, mend)
        if len(clusters) <= max_k + 1 or len(clusters) == k
    }
    bic = _bic_table(model, solutions, max_k, rows, mend)
    wanted = k or automatic_k(bic)
    nearest = _assign(model, cases, solutions[wanted])[case_of_row]
    labels = pd.Series(by_first_appearance(nearest), index=continuous.index, name="cluster")
    found = int(labels.max())
    if found < wanted:
        notify(
            _(
                "Only {found} of the {k} clusters are the nearest to any row, "
                "so the result has {found}."
            ).format(found=found, k=wanted)
        )
    return TwoStep(found, labels, bic, _profiles(continuous, categories, labels), set_aside)


def _precluster(
    model: Likelihood, cases: Floats, weights: Ints, rng: np.random.Generator
) -> Floats:
    """Step one: the features of the subclusters. A small table needs no summing up."""
    if len(cases) <= CAPACITY:
        return model.features(cases) * weights[:, None]
    # A tree grown from sorted rows spends its leaves on the first cluster it meets.
    first, rest = np.split(rng.permutation(len(cases)), [1])
    tree = CFTree(model, model.features(cases[first])[0] * weights[first])
    for batch in batches(len(rest)):
        tree.add(model.features(cases[rest[batch]]) * weights[rest[batch], None])
    return tree.subclusters()


def _bic_table(
    model: Likelihood, solutions: dict[int, Floats], max_k: int, rows: int, mended: bool
) -> pd.DataFrame:
    ks = pd.RangeIndex(1, min(max_k, max(solutions)) + 1, name="k")
    costs = pd.Series({k: model.cost(clusters).sum() for k, clusters in solutions.items()})
    bic = 2 * costs.reindex(ks) + ks * model.parameters * np.log(rows)
    # What a merge costs is the distance between the closest pair. Past the last subcluster only
    # identical rows are left to tell apart, at distance 0.
    closest = -costs.sort_index().diff().loc[: max_k + 1]
    if mended:  # a lucky mend can make one merge look free, and so the next look like a jump
        closest = closest[::-1].cummax()[::-1]
    next_closest = closest.reindex(ks + 1, fill_value=0.0).to_numpy()
    change = bic.diff()
    return pd.DataFrame(
        {
            "bic": bic,
            "bic_change": change,
            "bic_change_ratio": change / change.get(2, np.nan),
            "distance_ratio": closest.reindex(ks) / next_closest,
        }
    )


def automatic_k(bic: pd.DataFrame) -> int:
    """The BIC bounds k; within the bound, the sharpest jump in merge distance decides."""
    if len(bic) == 1 or bic.loc[2, "bic_change"] >= 0:
        return 1
    too_small = bic.index[bic["bic_change_ratio"] < 0.04]
    bound = too_small[0] - 1 if len(too_small) else len(bic)
    best = bic.loc[2:bound, "distance_ratio"].nlargest(2)
    clear_winner = best.iloc[0] > 1.15 * best.iloc[-1]
    return int(best.index[0] if clear_winner else best.index.max())


def _assign(model: Likelihood, cases: Floats, clusters: Floats) -> Ints:
    """Each case's nearest cluster, which also mends any wrong turn it took in the CF tree."""
    return np.concatenate(
        [
            model.distances(model.features(cases[batch]), clusters).argmin(axis=1)
            for batch in batches(len(cases))
        ]
    )


def _profiles(
    continuous: pd.DataFrame, categories: pd.DataFrame, labels: pd.Series
) -> pd.DataFrame:
    clusters = labels.to_numpy()
    parts = [continuous.groupby(clusters).mean()]
    for name, column in categories.items():
        codes, levels = pd.factorize(column, sort=True)
        shares = pd.crosstab(clusters, codes, normalize="index")
        parts.append(shares.set_axis([f"{name} = {level}" for level in levels], axis=1))
    return pd.concat(parts, axis=1).rename_axis(index="cluster", columns=None)
