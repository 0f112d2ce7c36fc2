"""Running the chosen method, with the evidence for k and the stability of its clusters."""

import warnings
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cache

import numpy as np
import pandas as pd

from ..errors import InputError, Notice
from ..language import _, listing
from ..methods.hierarchy import agglomerate
from ..methods.inputs import Ints, cluster_count
from ..methods.kmeans import kmeans
from ..methods.linkages import LINKAGES
from ..methods.pca import pca
from ..methods.pca_ward import pca_then_ward
from ..methods.scaling import z_scores
from ..methods.seeding import require_distinct_rows
from ..methods.tree import Tree
from ..methods.twostep import automatic_k, twostep
from ..methods.validation import CRITERIA, choose_k, silhouette, suggest_k
from ..methods.validation.agreement import Again, bootstrap
from ..methods.validation.criteria import height_jumps
from ..methods.validation.outliers import SMALLEST_GROUP
from ..methods.validation.recipe import Recipe
from ..methods.validation.structure import Structure
from .choices import MOST_CLUSTERS, Choices
from .shortlist import ranked, reserve, shortlist

# Rows beyond which each piece of evidence is taken from a random sample.
SAMPLE = {"scores": 5_000, "gap": 500, "stability": 1_000}
# Methods that take long even on those samples.
_SLOW = {name: 150 for name, linkage in LINKAGES.items() if not linkage.in_scipy} | {"twostep": 300}
_SEARCHED = 10  # clusters, as in the test for distinct groups
_ROUNDS = 100
_FEWER_ROUNDS = 25  # for slow methods, and for samples

# The variables that decide the clusters, to what kind of table they make.
Judge = Callable[[list[Hashable]], Structure | None]


@dataclass(frozen=True)
class Division:
    """The rows in some number of clusters."""

    labels: pd.Series
    stability: pd.Series  # NaN for a cluster of one, which can hardly fail to come back whole

    @property
    def k(self) -> int:
        return int(self.labels.max())

    @property
    def weakest(self) -> float:
        """The stability of the least stable cluster."""
        return float(np.nan_to_num(self.stability.min()))


@dataclass(frozen=True)
class Fit:
    """Clusters, and how far to trust them."""

    divisions: list[Division]  # the one used, then the other candidates from best to worst
    variables: list[Hashable]  # those that decided the clusters
    structure: Structure | None  # None for a matrix, and where there are only categories
    scores: pd.DataFrame
    votes: pd.Series  # the k that each criterion points to
    tables: dict[str, pd.DataFrame]  # as SPSS prints them
    rounds: int
    sampled: dict[str, int]
    tree: Tree | None = None
    listed: list[int] = field(default_factory=list)  # the shortlist
    uncounted: int | None = None  # the number of distinct groups, if the test cannot count so far


def fit(scaled: pd.DataFrame, categorical: list[Hashable], choices: Choices, judge: Judge) -> Fit:
    """Cluster `scaled`, a table of cases or a matrix of distances, as `choices` say."""
    if choices.k is not None:
        cluster_count(choices.k, len(scaled))
    sampler = _Sampler(len(scaled), choices)
    if choices.method == "twostep":
        return _twostep(scaled, categorical, sampler, judge)
    return _by_distance(scaled, sampler, judge)


class _Sampler:
    """Draws the rows for each piece of evidence, and remembers where it took only some."""

    def __init__(self, rows: int, choices: Choices) -> None:
        self.rows, self.choices = rows, choices
        self.sampled: dict[str, int] = {}

    def size(self, purpose: str) -> int:
        most = SAMPLE[purpose]
        if purpose in ("gap", "stability"):
            most = _SLOW.get(self.choices.method, most)
        if self.rows > most:
            self.sampled[purpose] = most
        return min(most, self.rows)

    def take(self, frame: pd.DataFrame, purpose: str) -> pd.DataFrame:
        order = np.random.default_rng(self.choices.seed).permutation(self.rows)
        return frame.iloc[np.sort(order[: self.size(purpose)])]

    def rounds(self, purpose: str) -> int:
        slow = self.choices.method in _SLOW or self.size(purpose) < self.rows
        return _FEWER_ROUNDS if slow else _ROUNDS

    def ks(self, distinct_rows: int, most: int) -> range:
        # With nearly as many clusters as rows, every score is flattered.
        return range(1, min(max(min(most, self.rows // 2), self.choices.k or 2), distinct_rows) + 1)


def _by_distance(scaled: pd.DataFrame, sampler: _Sampler, judge: Judge) -> Fit:
    choices, tree = sampler.choices, None
    tables: dict[str, pd.DataFrame] = {}
    if choices.k is not None:
        require_distinct_rows(scaled.to_numpy(), choices.k)
    if choices.method == "pca_then_ward":
        chosen = pca_then_ward(scaled, 2)
        tree, scaled, tables = chosen.tree, scaled[chosen.variables], chosen.pca.tables()
    elif choices.method != "kmeans":
        tree = agglomerate(
            scaled, choices.method, "precomputed" if choices.matrix else choices.metric
        )
    structure = judge(scaled.columns.tolist())
    distinct, uncounted = structure.k if structure else None, None
    run = cache(lambda k: kmeans(scaled, k, seed=choices.seed))

    def divided(k: int) -> pd.Series:
        return tree.cut(k) if tree else run(k).labels

    with warnings.catch_warnings(action="ignore", category=Notice):  # of clusterings not reported
        scores, again = (
            _of_matrix(tree, sampler) if tree and choices.matrix else _of_cases(scaled, sampler)
        )
        if distinct and suggest_k(scores).get("silhouette", 0) >= _SEARCHED:
            wider = _of_cases(scaled, sampler, MOST_CLUSTERS)[0]
            peak = int(wider["silhouette"].idxmax())
            if peak > _SEARCHED and divided(peak).value_counts().min() >= SMALLEST_GROUP:
                scores, distinct, uncounted = wider, peak, peak
        votes = suggest_k(scores)
        listed = shortlist(scores, votes, distinct)
        ks = [*listed, *reserve(scores.get("silhouette", pd.Series()), listed)]
        ks += [choices.k] if choices.k and choices.k not in ks else []
        found = dict(zip(ks, _resampled([*map(divided, ks)], scaled, sampler, again), strict=True))
    best = ranked({k: found[k].stability for k in listed}, distinct)
    order = list(dict.fromkeys([choices.k or best[0], *best, *ks]))
    if tree:
        tables["schedule"] = tree.schedule()
        tables["membership"] = tree.memberships(range(2, min(max(order[0], 6), len(scaled)) + 1))
    return Fit(
        divisions=[found[k] for k in order],
        variables=scaled.columns.tolist(),
        structure=structure,
        scores=scores,
        votes=votes,
        tables=tables if tree else run(order[0]).tables(),
        rounds=sampler.rounds("stability"),
        sampled=sampler.sampled,
        tree=tree,
        listed=listed,
        uncounted=uncounted,
    )


def _of_cases(
    space: pd.DataFrame, sampler: _Sampler, most: int = _SEARCHED
) -> tuple[pd.DataFrame, Again]:
    """The criteria for k, and the way to cluster some of the rows afresh."""
    choices, parts = sampler.choices, []
    metric = choices.metric
    if metric == "mahalanobis":  # which is Euclidean distance between standardized components
        space, metric = pd.DataFrame(z_scores(pca(space).scores.to_numpy())), "euclidean"
    for purpose, criteria in (("scores", [c for c in CRITERIA if c != "gap"]), ("gap", ["gap"])):
        rows = sampler.take(space, purpose)
        if (distinct := len(rows.drop_duplicates())) < 2:
            raise InputError(
                _("Nearly all rows are equal in {columns}, so there is little to cluster.").format(
                    columns=listing(space.columns)
                )
            )
        references = _FEWER_ROUNDS if choices.method == "kmeans" else sampler.rounds("gap")
        parts.append(
            choose_k(
                rows,
                sampler.ks(distinct, most),
                choices.linkage,
                criteria,
                metric=metric,
                references=references,
                seed=choices.seed,
            )
        )
    recipe = Recipe(choices.linkage, metric, None, choices.seed)
    x = np.ascontiguousarray(space.to_numpy())
    scores = pd.concat(parts, axis=1).dropna(axis=1, how="all")
    return scores, lambda rows, ks, rng: recipe.codes(x[rows], ks, rng)


def _of_matrix(tree: Tree, sampler: _Sampler) -> tuple[pd.DataFrame, Again]:
    """The same for a matrix. It has no cluster means, and so no sums of squares."""
    ks = pd.Index(sampler.ks(len(tree.table), _SEARCHED), name="k")
    widths = silhouette(tree.table, tree.memberships(ks[1:]), "precomputed").mean()
    scores = pd.DataFrame({"height_jump": height_jumps(tree, ks), "silhouette": widths}, ks)

    def again(rows: Ints, ks: list[int], _rng: np.random.Generator) -> Ints:
        smaller = agglomerate(tree.table.iloc[rows, rows], tree.method, "precomputed")
        return np.array([smaller.codes(k) - 1 for k in ks])

    return scores, again


def _twostep(
    scaled: pd.DataFrame, categorical: list[Hashable], sampler: _Sampler, judge: Judge
) -> Fit:
    seed = sampler.choices.seed
    result = twostep(scaled, categorical, sampler.choices.k, seed=seed)
    structure, bic = judge(scaled.columns.drop(categorical).tolist()), result.bic
    # The runner-up is TwoStep's own choice, or the test's, or else has the next largest ratio.
    own, ratios = automatic_k(bic), bic["distance_ratio"].loc[: bic["bic"].idxmin() + 1]
    others = [own, structure.k if structure else None, *reserve(ratios, [result.k])]
    others = [k for k in others if k in bic.index[1:] and k != result.k][:1]

    def again(rows: Ints, ks: list[int], _rng: np.random.Generator) -> Ints:
        sample = scaled.iloc[rows]
        sample = sample.loc[:, sample.nunique() > 1]
        categories = [name for name in categorical if name in sample]
        return np.array([twostep(sample, categories, k, seed=seed).labels - 1 for k in ks])

    with warnings.catch_warnings(action="ignore", category=Notice):
        beside = [twostep(scaled, categorical, k, seed=seed) for k in others]
        labelings = [result.labels, *(other.labels for other in beside if other.k != result.k)]
        divisions = _resampled(labelings, scaled, sampler, again)
    return Fit(
        divisions=divisions,
        variables=scaled.columns.tolist(),
        structure=structure,
        scores=bic,
        votes=pd.Series({"distance_ratio" if own > 1 else "bic": own}),
        tables={"counts": result.counts.to_frame(), "final_centers": result.profiles.T},
        rounds=sampler.rounds("stability"),
        sampled=sampler.sampled,
    )


def _resampled(
    labelings: list[pd.Series], frame: pd.DataFrame, sampler: _Sampler, again: Again
) -> list[Division]:
    """As `cl.stability`, but of the clusters in hand, by any method, on samples of limited size."""
    codes = [labels.to_numpy() - 1 for labels in labelings]
    rounds, size = sampler.rounds("stability"), sampler.size("stability")
    scores = bootstrap(frame, codes, again, rounds, size, sampler.choices.seed)
    return [Division(*pair) for pair in zip(labelings, scores, strict=True)]
