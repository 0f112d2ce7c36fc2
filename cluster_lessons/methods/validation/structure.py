"""What kind of table this is: distinct groups, a crowd with outliers, or a continuum."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...language import N_, _, listing
from ..inputs import Ints, Table, constant_columns, observations, whole_number
from ..scaling import centered
from .outliers import SMALLEST_GROUP, far_rows
from .separation import separation

ENOUGH_ROWS = 30  # with fewer, or fewer than columns, even widely separated groups are often missed
MOST_ROWS = 600  # a longer table is tested on a random sample
VERDICTS = {
    "distinct": N_("distinct groups"),
    "outliers": N_("a crowd with outliers"),
    "continuum": N_("a continuum"),
    "too_few": N_("too few rows to tell"),
}


@dataclass(frozen=True, eq=False, repr=False)
class Structure:
    """The result of `structure`."""

    verdict: str  # a key of VERDICTS
    k: int | None  # the number of distinct groups
    outliers: pd.Index
    evidence: pd.DataFrame  # a row for each k that was tried
    far: NDArray[np.bool_]  # which rows are `outliers`
    groups: Ints  # each row's distinct group, from 1; 0 if there are none or it was not tested

    def __repr__(self) -> str:
        said = _(VERDICTS[self.verdict]) + (f" (k = {self.k})" if self.k else "")
        if self.outliers.empty:
            return said
        return _("{verdict}; far out: {rows}").format(verdict=said, rows=listing(self.outliers))


def structure(table: Table, seed: int = 0) -> Structure:
    """Ask whether a table has distinct groups at all, before asking how many.

    table  the cases, in any units: there is no need to standardize them
    seed   for the random tables that it is compared with

    Rows far from all others are set apart as `.outliers`. The rest are cut into 2 to 10 clusters,
    and `.evidence` has a row for each k:

    smallest            the size of the smallest cluster, which must be at least 5
    r_squared           the share of a column's variance that lies between the clusters, averaged
    as_tight            how many of 99 evenly filled tables do as well, which must be at most 1
    at_centers, midway  rows at the clusters' centers, and halfway between neighboring centers
    valley              their difference in standard errors, which must exceed 1 + k/5

    This is tried on all columns, on the main principal components, and on the most two-humped
    columns. `.verdict` is "distinct" if some k passes, and `.k` is then the one with the deepest
    valley. Otherwise it is "too_few" with fewer rows than 30 or than columns, "outliers" if there
    are any, or else "continuum".

    >>> cloud = np.random.default_rng(0).normal(size=(40, 2))
    >>> structure(cloud), structure(np.vstack([cloud, cloud + 10]))
    (a continuum, distinct groups (k = 2))
    """
    rng = np.random.default_rng(whole_number("seed", seed, 0))
    frame = observations(table, min_rows=2)
    x = frame.to_numpy()
    far = far_rows(x[:, ~constant_columns(x)])
    rows = np.sort(rng.permutation(np.flatnonzero(~far))[:MOST_ROWS])
    tested = centered(x[rows][:, ~constant_columns(x[rows])])
    evidence, k, groups = pd.DataFrame(), None, np.zeros(len(x), dtype=np.intp)
    if len(rows) >= 2 * SMALLEST_GROUP and tested.size:
        evidence, k, groups[rows] = separation(tested, rng)
    if k:
        verdict = "distinct"
    elif len(x) < max(ENOUGH_ROWS, tested.shape[1]):
        verdict = "too_few"
    else:
        verdict = "outliers" if far.any() else "continuum"
    return Structure(verdict, k, frame.index[far], evidence, far, groups)
