"""How often `cl.structure` finds distinct groups in single clouds, and in tables that have them.

Run `python benchmarks/clear_clusters.py [TABLES]`. Each cell is a share of TABLES synthetic tables.
Every second cloud has an outlier, and every second table of groups has sizes as 2 : 3 : 5.
"""

import runpy
import sys
from pathlib import Path

import numpy as np
import pandas as pd

import cluster_lessons as cl

SHAPES = [(30, 2), (31, 8), (30, 20), (30, 40), (30, 80), (60, 4), (60, 40), (150, 4)]
LAYOUTS = ["turned", "line", "few columns", "one column"]
GROUPS = [(6, layout, mixed) for mixed in (False, True) for layout in LAYOUTS] + [
    (4, "turned", False)
]
synthetic = runpy.run_path(str(Path(__file__).parent.parent / "tests/synthetic.py"))


def share_distinct(tables) -> float:
    return np.mean([cl.structure(x, seed).verdict == "distinct" for seed, x in enumerate(tables)])


def main(count: int) -> None:
    rng, shares = np.random.default_rng(5), {}
    for rows, columns in SHAPES:
        found = shares[f"{rows} x {columns}"] = {}
        for name, draw in synthetic["CLOUDS"].items():
            clouds = [draw(rng, (rows, columns)) for _ in range(count)]
            clouds[::2] = [synthetic["with_outlier"](rng, cloud) for cloud in clouds[::2]]
            found[name] = share_distinct(clouds)
        cuts = [np.array([0, 1 / 3, 2 / 3, 1]), np.array([0, 0.2, 0.5, 1])]
        sizes = [rng.permutation(np.diff(np.rint(rows * cuts[i % 2]))) for i in range(count)]
        for apart, layout, mixed in GROUPS:
            tables = [
                synthetic["planted"](rng, n.astype(int), columns, apart, layout) for n in sizes
            ]
            if mixed:
                tables = [synthetic["in_any_units"](rng, table) for table in tables]
            name = f"3 groups, {apart} s.d. apart, {layout}" + ", mixed units" * mixed
            found[name] = share_distinct(tables)
    table = pd.DataFrame(shares)
    print(table.assign(all=table.mean(axis=1)).round(3).to_string())


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50)
