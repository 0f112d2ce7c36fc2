"""TwoStep against SPSS's car-sales run, its defining formulas, and planted (synthetic) clusters."""

import json
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score
from support import shared

import cluster_lessons as cl
from cluster_lessons.methods import twostep
from cluster_lessons.methods.cf_tree import CAPACITY, CFTree
from cluster_lessons.methods.likelihood import Likelihood, batches

pytestmark = pytest.mark.filterwarnings("error")


def planted(rows, k=4, seed=0):
    """Rows sorted by group. Each categorical value is drawn at random in a tenth of them."""
    rng = np.random.default_rng(seed)
    group = np.sort(rng.integers(k, size=rows))
    table = pd.DataFrame(6 * rng.normal(size=(k, 8))[group] + rng.normal(size=(rows, 8)))
    for name in ("crop", "soil"):
        codes = np.where(rng.random(rows) < 0.9, group, rng.integers(k, size=rows))
        table[name] = np.array(list("abcdefgh"))[codes]
    return table, group


def test_car_sales_as_spss():
    path = shared("reference/spss/car_sales_twostep.json")
    (run,) = json.loads(path.read_text(encoding="utf-8"))["runs"]
    cars = pd.read_csv(path.with_suffix(".csv"), index_col="model")
    with pytest.warns(cl.Notice, match="5 of 157 rows.*Town & Country"):
        result = cl.twostep(cars[run["continuous"] + run["categorical"]], run["categorical"])
    assert result.bic["bic"].head(6).round(3).tolist() == run["bic_for_1_to_6_clusters"]
    assert (result.k, len(result.labels)) == (run["chosen_k"], run["n"])
    assert result.set_aside.equals(cars.index[cars.isna().any(axis=1)])


@pytest.mark.parametrize("seed", range(3))
def test_bic_table_follows_the_definition_on_the_rows_themselves(seed):
    rng, n = np.random.default_rng(seed), 12
    x, kind = rng.normal(size=(n, 2)) * [1, 50], np.arange(n) % 3

    def xi(rows):
        shares = np.unique(kind[rows], return_counts=True)[1] / len(rows)
        spread = np.log(x.var(axis=0, ddof=1) + x[rows].var(axis=0)) - np.log(x.var(axis=0, ddof=1))
        return -len(rows) * (spread.sum() / 2 - shares @ np.log(shares))

    clusters, bic, closest = [[row] for row in range(n)], {}, {}
    while True:
        k = len(clusters)
        bic[k] = -2 * sum(map(xi, clusters)) + k * (2 * 2 + 2) * np.log(n)
        if k == 1:
            break
        closest[k], a, b = min(
            (xi(a) + xi(b) - xi(a + b), a, b) for a, b in combinations(clusters, 2)
        )
        clusters = [each for each in clusters if each not in (a, b)] + [a + b]

    found = cl.twostep(pd.DataFrame(x).assign(kind=kind), "kind", max_k=8).bic
    assert found["bic"].tolist() == pytest.approx([bic[k] for k in range(1, 9)])
    ratios = [closest[k] / closest[k + 1] for k in range(2, 9)]
    assert found.loc[2:, "distance_ratio"].tolist() == pytest.approx(ratios)


@pytest.mark.parametrize(
    ("changes", "ratios", "k"),
    [
        ([5, 9, 9, 9], [9, 1, 1, 1], 1),  # a second cluster does not pay
        ([-100, -50, -20, -10], [1, 2.4, 2, 1], 3),  # a clear winner
        ([-100, -50, -20, -10], [1, 2.2, 2, 1], 4),  # too close, so the larger k
        ([-100, -50, -3, -10], [1, 2, 9, 9], 3),  # the BIC stops the search at 3
    ],
)
def test_automatic_k(changes, ratios, k):
    table = pd.DataFrame({"bic_change": changes, "distance_ratio": ratios}, index=range(2, 6))
    table = table.reindex(range(1, 6)).assign(bic_change_ratio=table["bic_change"] / changes[0])
    assert twostep.automatic_k(table) == k


@pytest.mark.parametrize(("rows", "k"), [(100_000, 4), (5_000, 3), (5_000, 6)])
def test_recovers_planted_clusters_from_sorted_rows(rows, k):
    table, group = planted(rows, k)
    result = cl.twostep(table, ["crop", "soil"])
    assert result.k == k
    assert adjusted_rand_score(group, result.labels) > 0.99


def test_rows_with_unusual_categories_do_not_become_a_cluster():
    rng, group = np.random.default_rng(0), np.arange(20_000) % 3
    centers = np.array([[0, 0, 0, 0], [8, 8, 0, 8], [0, 8, 8, -8]])
    kinds = np.where(rng.random((2, 20_000)) < 0.9, group, rng.integers(3, size=(2, 20_000))).T
    result = cl.twostep(np.hstack([centers[group] + rng.normal(size=(20_000, 4)), kinds]), [4, 5])
    assert result.k == 3
    assert adjusted_rand_score(group, result.labels) > 0.98


def test_a_cluster_that_no_row_is_nearest_to_is_reported(monkeypatch):
    # No table is known to do this, so the last assignment is made to skip a cluster.
    monkeypatch.setattr(twostep, "_assign", lambda _model, cases, _: np.arange(len(cases)) % 2)
    with pytest.warns(cl.Notice, match="Only 2 of the 3 clusters"):
        assert cl.twostep([[0], [1], [5], [9]], k=3).k == 2


@pytest.mark.parametrize("rows", [200, 2_000])
def test_row_order_and_units_do_not_matter(rows):
    table, _group = planted(rows)
    other = table.sample(frac=1, random_state=0)
    other[0] = other[0] * 1000 + 1e9
    first, second = (cl.twostep(each, ["crop", "soil"], k=7) for each in (table, other))
    assert cl.adjusted_rand(first.labels, second.labels) == 1
    assert pd.unique(second.labels).tolist() == [1, 2, 3, 4, 5, 6, 7]


def test_cf_tree_keeps_every_case_within_its_capacity():
    rng, model = np.random.default_rng(0), Likelihood(3, (4,))
    cases = np.column_stack([rng.standard_t(2, size=(6_000, 3)), rng.integers(4, size=6_000)])
    features = model.features(cases)
    tree = CFTree(model, features[0])
    for batch in batches(len(cases) - 1):
        tree.add(features[1:][batch])
    assert 50 < len(tree.subclusters()) <= CAPACITY
    np.testing.assert_allclose(tree.subclusters().sum(axis=0), features.sum(axis=0))


def test_only_continuous_columns():
    table, group = planted(900, 3)
    result = cl.twostep(table.iloc[:, :8].to_numpy())
    assert (result.k, adjusted_rand_score(group, result.labels)) == (3, 1)


def test_only_categorical_columns():
    rng, group = np.random.default_rng(0), np.arange(900) % 3
    answers = np.where(rng.random((8, 900)) < 0.9, group, rng.integers(3, size=(8, 900))).T
    result = cl.twostep(answers, categorical=range(8))
    assert result.k == 3
    assert adjusted_rand_score(group, result.labels) > 0.97
    assert cl.twostep({"crop": list("abc") * 30}, "crop").labels.tolist() == [1, 2, 3] * 30


def test_tables_with_nothing_to_split():
    assert cl.twostep([[1.0], [2.0]]).k == 1
    assert cl.twostep({"crop": ["rice"] * 5}, "crop").k == 1


def test_profiles_describe_the_labels():
    table, _group = planted(300)
    result = cl.twostep(table, ["crop", "soil"])
    for cluster, members in table.groupby(result.labels):
        assert result.counts[cluster] == len(members)
        assert result.profiles.loc[cluster, 3] == pytest.approx(members[3].mean())
        share = (members["soil"] == "b").mean()
        assert result.profiles.loc[cluster, "soil = b"] == pytest.approx(share)


def test_category_and_bool_columns_need_no_declaring():
    table, _group = planted(100)
    table["soil"] = table["soil"] == "a"
    declared = cl.twostep(table.astype({"soil": str}), ["crop", "soil"])
    by_dtype = cl.twostep(table.astype({"crop": pd.CategoricalDtype(list("zdcba"))}))
    pd.testing.assert_frame_equal(by_dtype.bic, declared.bic)


def test_a_missing_category_sets_its_row_aside():
    table, _group = planted(60)
    table.loc[7, "crop"] = None
    with pytest.warns(cl.Notice, match="1 of 60 rows.*Row 7"):
        result = cl.twostep(table, ["crop", "soil"])
    assert result.set_aside.tolist() == [7]
    assert result.labels.equals(cl.twostep(table.drop(7), ["crop", "soil"]).labels)


@pytest.mark.parametrize(
    ("columns", "arguments", "message"),
    [
        ({"crop": list("ab") * 10}, {}, "`crop` holds text.*categorical="),
        ({"id": range(20)}, {"categorical": ["id"]}, "`id` has 20 different values"),
        ({}, {"categorical": ["corp"]}, "'corp', but the columns are: area"),
        ({"flat": 1.0}, {}, "`flat` is constant"),
        ({"empty": np.nan}, {}, "`empty` has the most gaps"),
        ({"ratio": np.inf}, {}, "infinite value for `ratio`"),
        ({}, {"k": 0}, "`k` must be a whole number"),
        ({}, {"k": 21}, "more clusters than there are rows"),
        ({}, {"k": 6}, "only 5 groups"),
        ({}, {"max_k": 2.5}, "`max_k` must be a whole number"),
    ],
)
def test_refusals(columns, arguments, message):
    with pytest.raises(cl.InputError, match=message):
        cl.twostep(pd.DataFrame({"area": np.arange(20) % 5, **columns}), **arguments)


@pytest.mark.parametrize("table", [[], [[1.0, 2.0]], pd.DataFrame(index=range(5))])
def test_too_small_a_table_is_refused(table):
    with pytest.raises(cl.InputError, match="at least 2 rows"):
        cl.twostep(table)


def test_too_many_categories_are_refused():
    with pytest.raises(cl.InputError, match=r"600 categories.*`town`"):
        cl.twostep({"town": np.arange(3_000) % 600}, "town")


def test_a_distance_matrix_is_not_taken_for_cases():
    with pytest.raises(cl.InputError, match="distance matrix"):
        cl.twostep(cl.distances(cl.load("five_provinces")))
