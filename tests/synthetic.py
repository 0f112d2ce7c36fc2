"""Synthetic tables whose structure is known, for the tests and for benchmarks/clear_clusters.py."""

import numpy as np


def correlated(rng, shape):
    return 0.9 * rng.normal(size=(shape[0], 1)) + 0.44 * rng.normal(size=shape)


CLOUDS = {
    "normal": lambda rng, shape: rng.normal(size=shape),
    "uniform": lambda rng, shape: rng.random(shape),
    "log-normal": lambda rng, shape: rng.lognormal(size=shape),
    "exponential": lambda rng, shape: rng.exponential(size=shape),
    "heavy-tailed": lambda rng, shape: (
        rng.normal(size=shape) / np.sqrt(rng.chisquare(2, (shape[0], 1)))
    ),
    "correlated": correlated,
    "correlated, skewed": lambda rng, shape: np.exp(correlated(rng, shape)),
    "correlated, uniform": lambda rng, shape: rng.random(shape) @ rng.normal(size=(shape[1],) * 2),
    "ratings": lambda rng, shape: np.clip(np.round(correlated(rng, shape) + 3), 1, 5),
}


def with_outlier(rng, table):
    """The table with its first row moved 4 to 12 standard deviations, in a random direction."""
    direction = rng.normal(size=table.shape[1])
    table = table.copy()
    table[0] += rng.uniform(4, 12) * table.std(axis=0) * direction / np.linalg.norm(direction)
    return table


def in_any_units(rng, table):
    """The table with each column multiplied by its own factor, from 0.1 to 1,000."""
    return table * 10 ** rng.uniform(-1, 3, table.shape[1])


def planted(rng, sizes, columns, apart, layout="turned"):
    """Normal groups whose neighboring centers are `apart` standard deviations from each other.

    The centers are all equally far apart, or with "line" and "one column" in a row. With "few
    columns" and "one column" they differ in the first columns only; otherwise they are turned at
    random.
    """
    k = len(sizes)
    corners = np.linalg.svd(np.eye(k) - 1 / k)[0][:, : k - 1] / 2**0.5
    corners = np.arange(k)[:, None] if layout in ("line", "one column") else corners
    centers = np.pad(corners * apart, [(0, 0), (0, columns - corners.shape[1])])
    if layout in ("turned", "line"):
        centers = centers @ np.linalg.qr(rng.normal(size=(columns, columns)))[0]
    return np.repeat(centers, sizes, axis=0) + rng.normal(size=(sum(sizes), columns))
