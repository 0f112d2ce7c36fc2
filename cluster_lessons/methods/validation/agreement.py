"""How far two clusterings agree, and how far a clustering agrees with itself on resampled rows."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from ...errors import InputError
from ...language import _
from ..inputs import Floats, Ints, Table, cluster_count, labels_for, observations, whole_number
from ..scaling import centered
from ..seeding import require_distinct_rows
from .recipe import Recipe
from .waiting import counting

# Some rows and some numbers of clusters, to a labeling from 0 for each number.
Again = Callable[[Ints, list[int], np.random.Generator], Ints]


def adjusted_rand(a: Any, b: Any) -> float:
    """Hubert and Arabie's index: 1 if two labelings make the same groups, about 0 by chance.

    a, b  each row's cluster, under any names. Two Series are matched by their row names

    >>> adjusted_rand([1, 1, 2, 2], ["b", "b", "a", "a"]), adjusted_rand([1, 1, 2, 2], [1, 2, 1, 2])
    (1.0, -0.5)
    """
    if np.ndim(a) != 1 or np.ndim(b) != 1 or not len(a) == len(b) > 0:
        raise InputError(_("`adjusted_rand` needs two equally long lists with a cluster per row."))
    rows = a.index if isinstance(a, pd.Series) else pd.RangeIndex(len(a))
    first = pd.factorize(labels_for(rows, a))[0]
    same_rows = rows if isinstance(a, pd.Series) else pd.Series(b).index
    second = pd.factorize(labels_for(same_rows, b))[0]
    in_a, in_b, in_both = _pairs(first), _pairs(second), _pairs(first * len(rows) + second)
    every = len(rows) * (len(rows) - 1) // 2
    # (in both − expected) / (most possible − expected), multiplied out to stay in whole numbers.
    room = every * (in_a + in_b) - 2 * in_a * in_b
    return 2 * (every * in_both - in_a * in_b) / room if room else 1.0


def _pairs(codes: Ints) -> int:
    """How many pairs of rows share a cluster."""
    sizes = np.unique(codes, return_counts=True)[1]
    return int((sizes * (sizes - 1) // 2).sum())


def stability(
    table: Table,
    k: int,
    method: str = "ward",
    samples: int = 100,
    *,
    metric: str = "euclidean",
    starts: int | None = None,
    seed: int = 0,
) -> pd.Series:
    """How well each of `k` clusters survives resampling, from 0 to 1 (Hennig, 2007).

    Each bootstrap sample of the rows is clustered afresh. A cluster scores its Jaccard similarity
    (rows in both / rows in either) with the most similar new cluster, averaged over the samples
    that drew any of its rows. Above 0.75 is stable; at 0.5 or less the cluster has dissolved.
    A cluster of one row, or of all rows, can hardly fail to come back whole, and scores NaN.

    table    a row per case, scaled as it was for clustering
    k        the number of clusters, which are numbered as `agglomerate` or `kmeans` numbers them
    method   a method of `agglomerate`, or "kmeans"
    samples  how many bootstrap samples
    metric   for a linkage: "euclidean", "sqeuclidean", "cityblock" or "chebyshev"
    starts   for "kmeans": how many random starts on each sample
    seed     fixes the samples and the starts

    >>> stability([[x] for x in [*range(20), *range(100, 120)]], 2).to_dict()
    {1: 1.0, 2: 1.0}
    """
    recipe = Recipe(method, metric, starts, whole_number("seed", seed, 0))
    samples = whole_number("samples", samples, 1, 100_000)
    frame = observations(table, min_rows=2)
    k = cluster_count(k, len(frame))
    require_distinct_rows(frame.to_numpy(), k)
    original = recipe.apply(frame, [k])[0][0]
    x = np.ascontiguousarray(centered(frame.to_numpy()))

    def again(rows: Ints, ks: list[int], rng: np.random.Generator) -> Ints:
        return recipe.codes(x[rows], ks, rng)

    return bootstrap(frame, [original], again, samples, len(frame), seed)[0]


def bootstrap(
    frame: pd.DataFrame, labelings: list[Ints], again: Again, samples: int, size: int, seed: int
) -> list[pd.Series]:
    """The `stability` of each labeling of `frame`, on samples of `size` draws."""
    ks = [int(codes.max()) + 1 for codes in labelings]
    values = pd.factorize(pd.util.hash_pandas_object(frame, index=False))[0]  # equal rows alike
    rng, found = np.random.default_rng(seed), np.zeros((len(ks), samples, max(ks)))
    for sample in counting(samples, _("Bootstrap")):
        # A row drawn twice counts once, or the copies would pass for a tight cluster.
        rows = np.bincount(rng.integers(len(frame), size=size)).nonzero()[0]
        possible = np.minimum(ks, np.count_nonzero(np.bincount(values[rows]))).tolist()
        new = again(rows, possible, rng) if max(possible) > 1 else np.zeros((len(ks), 1), int)
        for i, codes in enumerate(labelings):
            found[i, sample] = best_matches(codes[rows], new[i], max(ks))
    scores = []
    for codes, k, matches in zip(labelings, ks, found, strict=True):
        drawn = pd.DataFrame(matches[:, :k], columns=pd.RangeIndex(1, k + 1, name="cluster"))
        judged = (np.bincount(codes) > 1) & (k > 1)
        scores.append(drawn[drawn > 0].mean().where(judged).rename("jaccard"))
    return scores


def best_matches(old: Ints, new: Ints, k: int) -> Floats:
    """Each old cluster's Jaccard similarity to the most similar new one; 0 if it has no rows.

    Both labelings number at most `k` clusters from 0.
    """
    both = np.bincount(old * k + new, minlength=k * k).reshape(k, k)
    either = both.sum(axis=1)[:, None] + both.sum(axis=0) - both
    return (both / np.maximum(either, 1)).max(axis=1)
