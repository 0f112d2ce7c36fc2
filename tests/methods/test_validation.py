"""Validation indices against scikit-learn, SciPy and R.

Values typed here are from R 4.2.2, cluster 2.1.4 and fpc 2.2-10, on `Z <- scale(USArrests)`.
They are Monte Carlo means, so the tolerances are about four standard errors of a difference.
"""

import json
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import cdist
from sklearn import metrics
from support import ROOT

import cluster_lessons as cl
from cluster_lessons.methods.linkages import LINKAGES
from cluster_lessons.methods.validation import waiting
from cluster_lessons.methods.validation.recipe import Recipe

pytestmark = pytest.mark.filterwarnings("error", "ignore:A tie:cluster_lessons.Notice")
R = ROOT / "tests/reference/r"


def z_scores(name="USArrests"):
    return cl.standardize(pd.read_csv(R / f"{name}.csv", index_col=0))


def blobs(rows, k=3, seed=0):
    group = np.arange(rows) % k
    return 12 * np.eye(k, 4)[group] + np.random.default_rng(seed).normal(size=(rows, 4)), group


@pytest.mark.parametrize("name", ["USArrests", "mtcars"])
def test_silhouettes_as_r(name):
    z, saved = z_scores(name), json.loads((R / f"{name}.json").read_text(encoding="utf-8"))
    for k, expected in saved["silhouette_ward"].items():
        found = cl.silhouette(z, cl.agglomerate(z).cut(int(k)))
        assert found.index.equals(z.index)
        np.testing.assert_allclose(found, expected["width"], atol=1e-12)


@pytest.mark.parametrize("metric", ["euclidean", "sqeuclidean", "cityblock", "chebyshev"])
def test_silhouettes_of_several_labelings_as_scikit_learn(metric):
    rng, (x, group) = np.random.default_rng(1), blobs(700)
    labelings = pd.DataFrame(
        {"true": group, "text": rng.choice(list("abc"), 700), "tiny": rng.integers(400, size=700)}
    )
    found, d = cl.silhouette(x, labelings, metric), cdist(x, x, metric)
    for name, labels in labelings.items():
        expected = metrics.silhouette_samples(d, labels, metric="precomputed")
        np.testing.assert_allclose(found[name], expected, atol=1e-10)
    np.testing.assert_allclose(cl.silhouette(d, labelings, "precomputed"), found, atol=1e-10)


@pytest.mark.parametrize(
    "change",
    [
        lambda x: x + 1e9,
        lambda x: x * 1e-12,
        lambda x: (x / 4).round(),
        lambda x: np.vstack([x[:-20], x[:20]]),
        lambda x: x + 1e9 * (np.arange(len(x)) % 3 == 0)[:, None],
        np.zeros_like,
    ],
    ids=["offset", "tiny", "ties", "copies", "far apart", "all equal"],
)
def test_silhouettes_keep_their_digits(change):
    x, group = blobs(200)
    x = change(x)
    expected = metrics.silhouette_samples(cdist(x, x), group, metric="precomputed")
    np.testing.assert_allclose(cl.silhouette(x, group), expected, atol=1e-9)


def test_silhouettes_hold_no_distance_matrix():
    (x, group), silhouette = blobs(6_000), cl.silhouette
    tracemalloc.start()
    silhouette(x, group)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * 6_000**2 / 20


def test_labels_are_matched_by_row_name():
    z = z_scores()
    labels = cl.agglomerate(z).cut(4)
    assert cl.silhouette(z, labels[::-1]).equals(cl.silhouette(z, labels))
    assert cl.adjusted_rand(labels, labels[::-1]) == 1


@pytest.mark.parametrize("rows", [1, 2, 3, 10, 200, 100_000])
@pytest.mark.filterwarnings("ignore:The number of unique classes")
def test_adjusted_rand_as_scikit_learn(rows):
    rng = np.random.default_rng(rows)
    a, b = rng.integers(3, size=(2, rows))
    labelings = [a, b, np.where(rng.random(rows) < 0.8, a, b), a * 0, np.arange(rows) // 2]
    for first in labelings:
        for second in labelings[2:]:
            assert cl.adjusted_rand(first, second) == pytest.approx(
                metrics.adjusted_rand_score(first, second), abs=1e-12
            )


@pytest.mark.parametrize("method", ["ward", "average", "single", "kmeans"])
def test_choose_k_as_scipy_and_scikit_learn(method):
    z = z_scores()
    scores = cl.choose_k(z, range(2, 7), method, references=2)
    assert scores.index.name == "k"
    assert " ".join(scores) == "height_jump within_ss silhouette calinski_harabasz gap gap_se"
    for k, row in scores.iterrows():
        if method == "kmeans":
            labels, jump = cl.kmeans(z, k).labels, np.nan
        else:
            tree = linkage(z, method)
            labels, jump = fcluster(tree, k, "maxclust"), tree[1 - k, 2] - tree[-k, 2]
        within = ((z - z.groupby(labels).transform("mean")) ** 2).sum().sum()
        indices = metrics.silhouette_score(z, labels), metrics.calinski_harabasz_score(z, labels)
        np.testing.assert_allclose(row.iloc[:4], [jump, within, *indices], rtol=1e-9)


# clusGap(Z, FUN, K.max = 6, B = 2000, d.power = 2, spaceH0 = "scaledPCA" or "original"), with FUN
# a cut of hclust "ward.D2" or "average"; for k-means, nstart = 50 and B = 300.
CLUSGAP = {
    ("ward", "pca"): (
        [0.319, 0.4514, 0.4951, 0.5987, 0.5506, 0.5229],
        [0.0788, 0.0798, 0.0791, 0.0792, 0.08, 0.0802],
    ),
    ("ward", "variables"): (
        [0.2271, 0.5887, 0.6507, 0.7646, 0.7223, 0.6966],
        [0.0664, 0.0733, 0.077, 0.0799, 0.0815, 0.0825],
    ),
    ("average", "pca"): (
        [0.3185, 0.4698, 0.3194, 0.3709, 0.5455, 0.5308],
        [0.0788, 0.0926, 0.1025, 0.1041, 0.1028, 0.1021],
    ),
    ("kmeans", "pca"): (
        [0.3145, 0.4181, 0.4405, 0.559, 0.5267, 0.5052],
        [0.0781, 0.0776, 0.0767, 0.0803, 0.0818, 0.0807],
    ),
}


@pytest.mark.parametrize(("method", "box"), CLUSGAP)
def test_gap_as_clusgap(method, box):
    references, tolerance = (300, 0.026) if method == "kmeans" else (2_000, 0.012)
    scores = cl.choose_k(z_scores(), range(1, 7), method, "gap", references=references, box=box)
    np.testing.assert_allclose(scores.T, CLUSGAP[method, box], atol=tolerance)
    assert cl.suggest_k(scores).to_dict() == {"gap": 2}  # maxSE(method = "Tibs2001SEmax")


# clusterboot(Z, B = 3000, clustermethod = hclustCBI, k = 4, method = ...)$bootmean;
# for k-means, kmeansCBI with runs = 50 and B = 1000.
@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("ward", [0.8887, 0.9231, 0.8531, 0.8319]),
        ("complete", [0.8282, 0.868, 0.7965, 0.7243]),
        ("kmeans", [0.9276, 0.9372, 0.9114, 0.9096]),
    ],
)
def test_stability_as_clusterboot(method, expected):
    found = cl.stability(z_scores(), 4, method, samples=1_000 if method == "kmeans" else 3_000)
    assert found.index.tolist() == [1, 2, 3, 4]
    np.testing.assert_allclose(found, expected, atol=0.025)


def test_a_remote_pair_is_judged_by_the_samples_that_drew_it():
    x, _group = blobs(30)
    assert cl.stability(np.vstack([x, [[500] * 4, [501] * 4]]), 2)[2] == 1


def test_a_cluster_of_one_row_or_of_all_rows_has_no_stability():
    x, _group = blobs(30)
    assert cl.stability(np.vstack([x, [[500] * 4]]), 2).isna().tolist() == [False, True]
    assert cl.stability(x, 1).isna().tolist() == [True]


@pytest.mark.parametrize(
    ("method", "metric"),
    [(method, metric) for method in LINKAGES for metric in ("euclidean", "sqeuclidean")]
    + [(method, "cityblock") for method in ("single", "complete", "average", "within")],
)
def test_resampled_tables_are_clustered_as_the_users_is(method, metric):
    z, recipe, ks = z_scores(), Recipe(method, metric, None, 0), range(1, 9)
    quick = recipe.codes(z.to_numpy(), ks, np.random.default_rng(0))
    np.testing.assert_array_equal([pd.factorize(row)[0] for row in quick], recipe.apply(z, ks)[0])


@pytest.mark.parametrize("method", [*LINKAGES, "kmeans"])
def test_planted_clusters_are_found_and_stable(method):
    x, _group = blobs(45)
    suggested = cl.suggest_k(cl.choose_k(x, range(2, 7), method, references=10))
    assert suggested.tolist() == [3] * (4 if method == "kmeans" else 5)
    assert cl.stability(x, 3, method, samples=20).tolist() == [1, 1, 1]


def test_a_table_without_clusters():
    x = np.random.default_rng(0).random((200, 4))
    assert cl.suggest_k(cl.choose_k(x, criteria="gap"))["gap"] == 1
    assert cl.stability(x, 5).mean() < 0.6


def test_the_gap_rule_falls_back_on_the_last_k():
    rising = pd.DataFrame({"gap": [1.0, 2.0, 3.0], "gap_se": 0.1}, index=[1, 2, 3])
    assert cl.suggest_k(rising)["gap"] == 3


@pytest.mark.parametrize("method", ["ward", "within", "centroid", "kmeans"])
@pytest.mark.parametrize("rows", [2, 3, 5])
def test_defaults_on_tiny_tables(rows, method):
    table = cl.load("five_provinces").head(rows)
    scores = cl.choose_k(table, method=method)
    assert scores.index.tolist() == list(range(1, rows))
    assert np.isfinite(scores[["within_ss", "gap", "gap_se"]]).all(axis=None)
    assert cl.suggest_k(scores).between(1, rows - 1).all()
    assert cl.stability(table, rows, method).isna().tolist() == [True] * rows
    assert cl.choose_k(table, [rows], method).loc[rows, "within_ss"] == 0


@pytest.mark.parametrize("method", ["ward", "kmeans"])
def test_three_points_repeated(method):
    x = np.repeat([[0.1, 0.3], [5.3, 0.7], [2.2, 4.9]], 11, axis=0)
    scores = cl.choose_k(x, method=method, references=10)
    assert scores.loc[3, "within_ss":"gap"].tolist() == [0, 1, np.inf, np.inf]
    assert cl.stability(x, 3, method).tolist() == [1, 1, 1]


def test_results_follow_the_seed_and_not_the_offset():
    z = z_scores()
    for run in (cl.choose_k, lambda table, seed: cl.stability(table, 4, seed=seed)):
        np.testing.assert_allclose(run(z + 1e9, seed=1), run(z, seed=1), atol=1e-4)
        assert not run(z, seed=1).equals(run(z, seed=2))


def test_progress_shows_only_in_a_long_run(capsys, monkeypatch):
    z = z_scores()
    monkeypatch.setattr(waiting, "DELAY", 600)
    quiet = cl.stability(z, 3)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(waiting, "DELAY", 0)
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    assert cl.stability(z, 3).equals(quiet)
    assert "Bootstrap" in capsys.readouterr().err
    monkeypatch.setitem(sys.modules, "ipykernel", sys)
    cl.choose_k(z)
    shown = capsys.readouterr()
    assert ("Gap statistic" in shown.out, shown.err) == (True, "")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda z: cl.silhouette(z, [1] * 50), "at least 2 clusters"),
        (lambda z: cl.silhouette(z, [1, 2]), "each of the 50 rows"),
        (lambda z: cl.silhouette(z, [None, *range(49)]), "Alabama has no cluster"),
        (lambda z: cl.silhouette(cl.distances(z), range(50)), "distance matrix"),
        (lambda z: cl.silhouette(np.ones((100_001, 1)), np.arange(100_001) % 2), "at most 100,000"),
        (lambda z: cl.choose_k(z, 8), "`ks` must list"),
        (lambda z: cl.choose_k(z, []), "`ks` must list"),
        (lambda z: cl.choose_k(z, range(1, 10**12)), "more clusters than there are rows"),
        (lambda z: cl.choose_k(z, method="k-means"), "`method` cannot be"),
        (lambda z: cl.choose_k(z, criteria=["elbow"]), "`criteria` cannot be 'elbow'"),
        (lambda z: cl.choose_k(z, starts=5), "`starts` is for k-means"),
        (lambda z: cl.choose_k(z, references=1), "`references` must be"),
        (lambda z: cl.choose_k(z, metric="cityblock"), "needs Euclidean"),
        (lambda z: cl.choose_k(z * 0), "only 1 distinct"),
        (lambda z: cl.suggest_k(z), "table from `choose_k`"),
        (lambda z: cl.suggest_k(cl.choose_k(z)[["gap"]]), "`gap_se`"),
        (lambda z: cl.stability(z, 3, "kmeans", metric="cityblock"), "`metric` cannot be"),
        (lambda z: cl.stability(z, 3, samples=0), "`samples` must be"),
        (lambda z: cl.stability([[1], [1], [2]], 3), "only 2 distinct"),
        (lambda z: cl.adjusted_rand([1, 2], [1, 2, 3]), "equally long"),
        (lambda z: cl.adjusted_rand([], []), "equally long"),
        (lambda z: cl.adjusted_rand([1, np.nan], [1, 2]), "no cluster"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(cl.InputError, match=message):
        call(z_scores())
