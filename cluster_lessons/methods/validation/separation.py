"""Whether rows fall into distinct groups: clusters that are tight, with valleys between them.

Neither is enough alone. Cutting the tail off one skewed cloud gives tight clusters, but a cloud
only thins out toward its edges, so there is no valley. An evenly filled cloud has valleys by
luck, but its clusters are no tighter than those of other evenly filled tables.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist
from scipy.special import xlogy

from ..inputs import Floats, Ints
from .outliers import SMALLEST_GROUP
from .projections import projections, z_scored
from .recipe import Recipe

AS_TIGHT = 1  # references that may do as well as the table: the 2% level, in each projection
_MOST_CLUSTERS = 10
_PASSES = 4


def separation(x: Floats, rng: np.random.Generator) -> tuple[pd.DataFrame, int | None, Ints]:
    """For each k, the evidence that `x` has k distinct groups; the best k; its groups, from 1.

    The evidence is the whole table's, unless a projection shows more groups and a deeper valley.
    """
    ks = range(2, min(_MOST_CLUSTERS, len(x) // SMALLEST_GROUP) + 1)
    shown, best, deepest, groups = pd.DataFrame(), None, 0.0, np.zeros(len(x), dtype=np.intp)
    for seen, references, least in projections(_unrounded(x, rng), rng):
        rows, cuts = [], {}
        for k, (codes, sizes, within) in zip(ks, _cuts(seen[None], ks, rng), strict=True):
            cuts[k] = codes[0] + 1
            tight = {"smallest": sizes.min(), "r_squared": 1 - np.exp(np.log(within).mean())}
            rows.append(tight | valleys(z_scored(seen) / np.sqrt(within), codes[0]))
        evidence = pd.DataFrame(rows, pd.Index(ks, name="k"))
        # More clusters have more lucky valleys.
        deep = evidence["valley"] > np.maximum(least, 1 + np.array(ks) / 5)
        apart = deep & (evidence["smallest"] >= SMALLEST_GROUP)
        rivals = evidence.loc[apart & (evidence["valley"] > deepest), "valley"]
        if len(shown) and (rivals.empty or rivals.idxmax() <= (best or 0)):
            continue  # the references take the time, and there is no news for them to test
        tables = np.concatenate([seen[None], references()])
        evidence.insert(2, "as_tight", _as_tight(tables, ks, rng))
        evidence["passes"] = apart & (evidence["as_tight"] <= AS_TIGHT)
        if len(rivals := rivals[evidence["passes"] & (evidence.index > (best or 0))]):
            best = int(rivals.idxmax())
            shown, deepest, groups = evidence, rivals[best], cuts[best]
        elif shown.empty:
            shown = evidence
    return shown, best, groups


def _as_tight(tables: Floats, ks: range, rng: np.random.Generator) -> Ints:
    """For each k, how many of the other tables have clusters as tight as the first has."""
    likelihoods, allowed = [], []
    for _codes, sizes, within in _cuts(tables, ks, rng):
        # The likelihood of normal groups. Equal slices of an even table have a high R² anyway.
        likelihoods.append(2 * xlogy(sizes, sizes).sum(1) / tables.shape[1] - np.log(within).sum(1))
        allowed.append(sizes.min(axis=1) >= SMALLEST_GROUP)
    scores = z_scored(np.transpose(likelihoods))
    # Each reference may use its own best k, so that trying several k costs no false alarms.
    best = np.where(np.transpose(allowed), scores, -np.inf)[1:].max(axis=1)
    return (best[:, None] >= scores[0] - 1e-9).sum(axis=0)


def valleys(x: Floats, codes: Ints) -> dict[str, float]:
    """Rows at the centers against rows midway, over the shortest lines that join all centers.

    Two clusters' rows are projected on the line between their centers. Those in its middle third
    are midway. They are compared with the rows in an equal stretch around the emptier center.

    The valley is the difference of the two counts, in standard errors.

    >>> valleys(np.array([[0.0, 0, 1, 1, 10, 10, 11, 11]]).T, np.repeat([0, 1], 4))
    {'at_centers': 4, 'midway': 0, 'valley': 2.0}
    """
    members = [x[codes == code] for code in np.unique(codes)]
    centers = np.array([rows.mean(axis=0) for rows in members])
    at_centers = midway = 0
    for a, b in zip(*minimum_spanning_tree(cdist(centers, centers)).nonzero(), strict=True):
        along = np.append(_along(members[a], centers[b]), 1 - _along(members[b], centers[a]))
        at_a, between, at_b = (int((abs(along - place) < 1 / 6).sum()) for place in (0, 0.5, 1))
        at_centers, midway = at_centers + min(at_a, at_b), midway + between
    depth = (at_centers - midway) / max(1, at_centers + midway) ** 0.5
    return {"at_centers": at_centers, "midway": midway, "valley": depth}


def _along(rows: Floats, other: Floats) -> Floats:
    """How far each row lies from its center (0) toward `other` (1).

    A row is left out of its own center, or a few rows in many columns would always seem huddled.
    """
    own = (rows.sum(axis=0) - rows) / (len(rows) - 1) if len(rows) > 1 else rows
    return ((rows - own) * (other - own)).sum(axis=1) / ((other - own) ** 2).sum(axis=1)


def _unrounded(x: Floats, rng: np.random.Generator) -> Floats:
    """Ratings and counts spread over their steps: between 3 and 4 children there is no valley."""
    x = x.copy()
    for column in x.T:
        values, counts = np.unique(column, return_counts=True)
        if len(values) <= len(x) / 2:  # one stray 3.4 among ratings does not shorten their step
            steps = np.diff(values[counts > 1] if (counts > 1).sum() > 1 else values)
            column += np.quantile(steps, 0.5, method="lower") * rng.uniform(-0.5, 0.5, len(x))
    return x


def _cuts(
    tables: Floats, ks: range, rng: np.random.Generator
) -> Iterator[tuple[Ints, Ints, Floats]]:
    """For each k: each table's clusters, their sizes, and each column's share of variance in them.

    They are Ward's, tidied by k-means with each column in units of its spread within the clusters.
    """
    ward = Recipe("ward", "euclidean", None, 0)
    starts = np.stack([ward.codes(table, ks, rng) for table in tables], axis=1)
    z = z_scored(tables)
    for k, codes in zip(ks, starts, strict=True):
        for done in range(_PASSES + 1):
            members = (codes[:, None] == np.arange(k)[:, None]).astype(float)  # table, cluster, row
            sizes = members.sum(axis=2, keepdims=True)
            centers = members @ z / np.maximum(sizes, 1)
            within = np.maximum(1 - (sizes * centers**2).sum(axis=1) / z.shape[1], 1e-12)
            if done < _PASSES:
                weighted = centers / within[:, None]
                codes = ((centers * weighted).sum(axis=2)[:, None] - 2 * z @ weighted.mT).argmin(2)
        yield codes, sizes[:, :, 0].astype(np.intp), within
