"""Ways to look at a table for groups, each with random tables that have none.

Columns that hold only noise blur the groups in the others, so all columns at once are not enough.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from scipy.special import ndtr

from ..inputs import Floats
from .outliers import SMALLEST_GROUP

REFERENCES = 99
_MOST_CELLS = 12_000  # in a larger table, its leading components stand for all the columns
_MOST_COLUMNS = 9  # k centers span at most k − 1 directions
_MOST_HUMPED = 3
_FLAT = 2  # a kurtosis: an evenly filled column has 1.8, and a normal one 3


def projections(
    x: Floats, rng: np.random.Generator
) -> Iterator[tuple[Floats, Callable[[], Floats], float]]:
    """All columns; the main components of z-scores, then of `x`; the most two-humped columns.

    Each comes with its references, and with the valley to exceed: a search finds lucky ones.
    """
    z = z_scored(x)
    components = _components(z)
    whole = z if z.size <= _MOST_CELLS else components[:, :_MOST_COLUMNS]
    yield whole, partial(even_tables, whole, rng), 0
    # Z-scores shrink the very columns in which groups lie far apart. These units undo that.
    unexplained = 1.01 - (z * z_scored(components[:, :1])).mean(axis=0) ** 2
    for seen in _leading(_components(z / unexplained**0.5)), _leading(_components(x)):
        yield seen, partial(even_tables, seen, rng), 1.5
    # Among flat columns, one may have humps by luck. Bell-shaped columns give it no such chances.
    humped = _by_humps(z)
    flat = (z_scored(humped) ** 4).mean(axis=0) < _FLAT
    for count in range(1, min(_MOST_HUMPED, z.shape[1]) + 1):
        rivals = z_scored(humped[:, : count + flat[count:].sum()])
        yield humped[:, :count], partial(_luckiest_columns, rivals, count, rng), 2


def _components(x: Floats) -> Floats:
    axes, spreads, _directions = np.linalg.svd(x - x.mean(axis=0), full_matrices=False)
    return (axes * spreads / spreads[0])[:, spreads > 1e-9 * spreads[0]]


def _by_humps(z: Floats) -> Floats:
    """The columns, weighted and ordered by how near each comes to having just two values."""
    # Kurtosis less squared skewness is 1 for two values, and otherwise more. But so it nearly is
    # for one long tail, which is why only half of the skewness is taken off.
    squares = z * z
    excess = (squares * squares).mean(axis=0) - (squares * z).mean(axis=0) ** 2 / 2 - 1
    return (z / (excess + 1e-9) ** 2)[:, excess.argsort()]


def _leading(ordered: Floats) -> Floats:
    """The first few columns: those with at least half the spread of the very first."""
    spreads = ordered.std(axis=0)
    most = min(_MOST_COLUMNS, len(ordered) // SMALLEST_GROUP - 1)
    return ordered[:, spreads >= spreads[0] / 2][:, :most]


def even_tables(x: Floats, rng: np.random.Generator) -> Floats:
    """Tables with no groups: columns evenly filled, with the spreads and correlations of `x`."""
    _axes, spreads, directions = np.linalg.svd(z_scored(x), full_matrices=False)
    normal = rng.normal(size=(REFERENCES, len(x), len(spreads)))
    even = ndtr(np.linalg.qr(z_scored(normal))[0] * spreads @ directions)
    # Evening out disturbed the correlations a little. This is the least change that restores them.
    left, _sizes, right = np.linalg.svd(z_scored(even), full_matrices=False)
    return left @ right @ (directions.T * spreads @ directions) * x.std(axis=0)


def _luckiest_columns(z: Floats, count: int, rng: np.random.Generator) -> Floats:
    """The most two-humped columns of evenly filled tables, about as correlated as `z`.

    Those of `even_tables` will not do: exact correlations cost many columns their even shape.
    """
    root = np.linalg.qr(z, mode="r") / len(z) ** 0.5
    tables = (ndtr(rng.normal(size=(len(z), len(root))) @ root) for _ in range(REFERENCES))
    return np.array([_by_humps(z_scored(table))[:, :count].copy() for table in tables])


def z_scored(tables: Floats) -> Floats:
    """The z-scores of a table, or of each of several."""
    deviations = tables - tables.mean(axis=-2, keepdims=True)
    return deviations / (deviations.std(axis=-2, keepdims=True) + 1e-300)
