"""What `analyze` clusters, what it finds, and the Python that repeats it."""

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.stats import zscore
from support import shared

import cluster_lessons as cl
from cluster_lessons.methods.linkages import LINKAGES
from cluster_lessons.owndata import fitting

pytestmark = pytest.mark.filterwarnings("ignore::cluster_lessons.Notice")


def planted(rows=60, k=3):
    rng = np.random.default_rng(0)
    values = 10 * np.eye(4)[np.arange(rows) % k] + rng.normal(size=(rows, 4)) + 20
    return pd.DataFrame(values, [f"r{row}" for row in range(rows)], list("abcd"))


def assert_repeats(result, table=None):
    names = {"table": table}
    exec(result.code, names)
    assert names["labels"].equals(result.labels)
    if result.plain_code:
        names = {"table": table}
        exec(result.plain_code, names)
        assert names["labels"].index.equals(result.labels.index)
        assert cl.adjusted_rand(names["labels"].to_numpy(), result.labels.to_numpy()) == 1
        assert "cl." not in result.plain_code.replace("cl.read_table", "")


def test_defaults_are_z_scores_and_ward():
    table = cl.load("regional_economy")
    result = cl.analyze(table, k=4)
    expected = fcluster(linkage(zscore(table), "ward"), 4, "maxclust")
    assert cl.adjusted_rand(result.labels.to_numpy(), expected) == 1
    pd.testing.assert_series_equal(result.stability, cl.stability(result.scaled, 4))
    pd.testing.assert_frame_equal(result.profiles, table.groupby(result.labels).mean())


@pytest.mark.parametrize("method", ["ward", "average", "kmeans", "twostep"])
def test_the_suggested_k_finds_planted_clusters(method):
    result = cl.analyze(planted(k=4), method=method)
    assert result.labels.tolist() == [1, 2, 3, 4] * 15
    assert result.stability.min() > 0.95
    assert result.descriptions[2].startswith("Higher in b (")


def test_pca_then_ward_is_the_published_method():
    table = cl.load("urban_consumption", 2015)
    result = cl.analyze(table, method="pca-then-ward", k=4)
    assert result.fit.variables == ["food", "housing"]
    assert result.labels.equals(cl.pca_then_ward(table, 4).labels)


def test_what_is_not_clustered_is_listed():
    table = planted().assign(
        Total=lambda t: t.sum(axis=1),
        counter=range(1, 61),
        学号=np.random.default_rng(0).permutation(60) + 2024000,
        area6=np.arange(60) * 100 + 130100,
        year=[2019, 2020] * 30,
        same=0.1,
        kind=["x", "y"] * 30,
        rare=[1.5, 2.5, *[np.nan] * 58],
        FAC1_1=np.linspace(-1, 1, 60),
        nearly=[5.0, *[1.0] * 59],
    )
    table.loc["r0", "b"] = np.nan
    with pytest.warns(cl.Notice, match=r"\(1 of 60\): r0\. The gaps are in: b"):
        result = cl.analyze(table)
    assert result.data.columns.tolist() == list("abcd")
    assert [name for name in table.columns[4:] if name not in " ".join(result.notes)] == []
    assert cl.analyze(table, columns="a,counter").data.shape == (60, 2)


def test_scores_saved_by_spss_are_not_indicators():
    assert cl.analyze(shared("files/hebei_cities.sav")).data.shape == (11, 12)


def test_a_users_column_keeps_its_name():
    result = cl.analyze(planted().rename(columns={"a": "area"}), lang="zh")
    assert result.descriptions[1].startswith("较高的是area（")
    assert "第 1 类" in repr(result)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"method": "kmeans", "k": 5, "seed": 3, "scale": "log"},
        {"method": "complete", "metric": "mahalanobis", "scale": "none", "k": 4},
        {"method": "within", "metric": "cityblock", "scale": "minmax"},
        {"method": "pca_then_ward"},
        {"method": "twostep"},
        {"method": "twostep", "scale": "sqrt", "k": 4, "categorical": "2020"},
        {"keep": "Total", "columns": ['it\'s "a"', "食品（元）"], "k": 3},
    ],
)
def test_the_python_lines_repeat_the_analysis(tmp_path, options):
    table = planted(30).set_axis(['it\'s "a"', "b\\n{x}", "食品（元）", "'); 1/0 #"], axis=1)
    table = table.assign(**{"2020": [1, 1, 2] * 10, "kind": ["x", "y"] * 15, "id": range(30)})
    table.iloc[4, 0] = np.nan
    table.loc["Total"] = [*table.iloc[:, :5].sum(), None, None]
    path = tmp_path / "李's 表 {1}.csv"
    table.to_csv(path, encoding="utf-8")
    result = cl.analyze(path, **options)
    assert_repeats(result)
    assert bool(result.plain_code) == (options.get("method") != "twostep")


@pytest.mark.parametrize(
    "table",
    [
        planted().to_numpy(),
        planted().set_axis(pd.date_range("2020", periods=4), axis=1),
        planted().astype(object),
        planted().convert_dtypes(),
    ],
    ids=["array", "dates", "objects", "nullable"],
)
def test_the_python_lines_for_a_table_in_memory(table):
    assert_repeats(cl.analyze(table), table)


@pytest.mark.parametrize(
    ("method", "scale", "metric"),
    [
        ("ward", "range", "sqeuclidean"),
        ("centroid", "minmax", "euclidean"),
        ("median", "max", "euclidean"),
        ("single", "mean", "chebyshev"),
        ("average", "sd", "cityblock"),
        ("complete", "center", "sqeuclidean"),
        ("kmeans", "sqrt", "euclidean"),
        ("within", "z", "euclidean"),
        ("flexible", "z", "sqeuclidean"),
    ],
)
def test_the_plain_lines_agree_where_the_clusters_are_not_obvious(method, scale, metric):
    table = pd.DataFrame(np.random.default_rng(2).uniform(1, 2, (18, 3)) * [1, 3, 9])
    assert_repeats(cl.analyze(table, method=method, scale=scale, metric=metric, k=5), table)


@pytest.mark.parametrize("method", LINKAGES)
def test_the_plain_lines_agree_on_ratings_whose_distances_tie(method):
    ratings = pd.DataFrame(np.random.default_rng(0).integers(1, 4, (24, 4)))
    result = cl.analyze(ratings, method=method, scale="none", k=5)
    assert "linkage(" not in result.plain_code
    assert_repeats(result, ratings)


@pytest.mark.parametrize("method", ["within", "flexible"])
def test_the_plain_lines_for_a_matrix_and_a_method_that_scipy_lacks(method):
    matrix = cl.load("higher_education").corr()
    assert_repeats(cl.analyze(matrix, method=method, k=4), matrix)


@pytest.mark.parametrize("cells", [list("abcd"), ["b"]], ids=["row", "cell"])
@pytest.mark.parametrize("method", ["ward", "kmeans"])
def test_a_slipped_decimal_is_named_and_the_groups_are_found_among_the_rest(cells, method):
    table = planted()
    table.loc["r0", cells] *= 10
    with pytest.warns(cl.Notice, match=r"r0 \(far from all other rows, and worth checking"):
        result = cl.analyze(table, method=method)
    assert (result.outliers, result.verdict, result.clear) == (["r0"], "distinct", True)
    assert result.labels.to_dict() == {f"r{row}": (row - 1) % 3 + 1 for row in range(1, 60)}
    assert_repeats(result, table)


def test_with_k_every_row_is_clustered_and_a_cluster_of_one_is_not_stable():
    result = cl.analyze(shared("inputs/tables/slipped_decimal.csv"), k=2)
    assert result.labels.value_counts().tolist() == [59, 1]
    assert (result.outliers, result.verdict, result.clear) == (["r0"], "outliers", False)
    assert np.isnan(result.stability[1]) and "a single row" in result._repr_html_()
    assert "the rows form 3 distinct groups" in result._repr_html_()


def test_an_outlier_among_repeated_names_that_alone_varies_in_a_column():
    table = planted().set_axis(["x"] * 60).assign(e=[500.5] + [0.5] * 59)
    table.iloc[0, :4] *= 10
    result = cl.analyze(table)
    assert (result.k, result.data.shape) == (3, (59, 4))
    assert_repeats(result, table)


def test_k_is_not_chosen_by_majority():
    result = cl.analyze(cl.load("wheat_seeds"))
    assert result.fit.votes.mode().tolist() == [2]
    assert (result.k, result.runner_up.max(), result.verdict) == (3, 2, "distinct")


def test_a_crowd_keeps_its_outliers_and_gets_the_finest_stable_division():
    result = cl.analyze(cl.load("regional_economy"))
    assert (result.verdict, result.outliers) == ("outliers", ["Shanghai", "Guangdong"])
    assert (result.k, result.runner_up.max(), len(result.labels)) == (4, 3, 31)


@pytest.mark.parametrize("method", ["single", "centroid"])
def test_clusters_that_miss_the_groups_are_not_passed_off_as_them(method):
    assert "miss the distinct" in repr(cl.analyze(cl.load("wheat_seeds"), method=method, k=3))


def test_an_outlier_that_takes_a_groups_cluster_is_not_passed_off_as_a_group():
    table = planted()
    table.iloc[0] *= 10
    result = cl.analyze(table, k=3)
    assert sorted(result.labels.value_counts())[0] == 1
    assert (result.missed, result.clear) == (True, False)


@pytest.mark.parametrize(("k", "said"), [(2, "put some of those groups together"), (12, "finely")])
def test_clusters_that_join_or_split_the_groups_are_said_to(k, said):
    result = cl.analyze(planted(), k=k)
    assert not result.missed and said in result._repr_html_()


def test_columns_that_drown_the_groups_are_told_from_those_that_show_them():
    values = np.random.default_rng(7).normal(size=(60, 8))
    values[:, :2] += 8 * np.eye(3, 2)[np.arange(60) % 3]
    result = cl.analyze(pd.DataFrame(values, columns=list("abcdefgh")), method="single", k=3)
    assert result.missed and "differ mainly in a, b." in result._repr_html_()


def test_more_groups_than_the_test_can_count():
    group = np.arange(120) % 12
    centers = 10 * np.column_stack([group % 4, group // 4])
    result = cl.analyze(centers + np.random.default_rng(0).normal(size=(120, 2)))
    assert result.labels.tolist() == (group + 1).tolist()
    assert "gather in 12 tight groups" in result._repr_html_()


@pytest.mark.parametrize(("method", "slip"), [("ward", 10), ("single", 1)])
def test_one_row_against_the_rest_is_no_usable_division(method, slip):
    table = planted(40, k=1)
    table.iloc[0] *= slip
    result = cl.analyze(table, method=method)
    assert result.labels.value_counts().iloc[1] <= 2
    said = result._repr_html_()
    assert "usable" not in said and "only set a few rows apart" in said


def test_twostep_has_a_runner_up():
    penguins = cl.load("penguins").dropna()
    result = cl.analyze(penguins, method="twostep")
    second = cl.twostep(result.data, result.selection.categorical, k=3).labels
    assert result.scores.loc[:8, "distance_ratio"].nlargest(2).index.tolist() == [result.k, 3]
    assert result.runner_up.equals(second)
    assert cl.analyze(planted(), method="twostep", k=5).runner_up.max() == 3


def test_one_column_may_swamp_the_others_only_if_the_user_says_so():
    table = cl.load("regional_economy")
    with pytest.raises(cl.InputError, match=r"government_revenue.*scale='z'"):
        cl.analyze(table, method="pca_then_ward")
    result = cl.analyze(table, method="pca_then_ward", scale="none")
    assert result.fit.variables == ["government_revenue"]


def test_a_matrix_is_clustered_as_a_matrix():
    table = cl.load("higher_education")
    result = cl.analyze(table.corr(), k=5)
    assert result.labels.equals(cl.cluster_variables(table, "average").cut(5))
    assert result.clear is None and "mean correlation" in repr(result)
    assert_repeats(result, table.corr())
    distances = cl.distances(planted(12))
    result = cl.analyze(distances, method="ward")
    assert result.labels.tolist() == [1, 2, 3] * 4
    assert_repeats(result, distances)
    for options in ({"method": "kmeans"}, {"scale": "z"}, {"metric": "cityblock"}):
        with pytest.raises(cl.InputError, match="is a matrix"):
            cl.analyze(distances, **options)


def test_a_large_table_is_clustered_whole_and_its_samples_are_stated(monkeypatch):
    monkeypatch.setattr(fitting, "SAMPLE", dict.fromkeys(fitting.SAMPLE, 50))
    result = cl.analyze(planted(300, k=4))
    assert result.labels.tolist() == [1, 2, 3, 4] * 75
    assert "50 for the gap statistic, 50 for stability" in result._repr_html_()


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (planted(), {"k": 1}, "`k` must"),
        (planted(4), {"k": 5}, "more clusters than"),
        (planted(2), {}, "at least 3 rows"),
        (planted(), {"method": "best"}, "Choose from"),
        (planted(), {"metric": "cityblock"}, "needs Euclidean"),
        (planted(), {"metric": "cityblock", "method": "kmeans"}, "own distance"),
        (planted(), {"columns": "z"}, "no column 'z'"),
        (planted(), {"colums": "a"}, "Choose from: columns"),
        (planted(), {"sheet": 1}, "read already"),
        (planted(), {"categorical": "a"}, "Only TwoStep"),
        (planted().assign(e="x"), {"columns": "e"}, "holds text"),
        (planted().replace(planted().iloc[0, 0], np.inf), {}, "r0 has an infinite"),
        (planted() * 0, {}, "No column is left"),
        (planted(15_001), {"method": "average"}, "at most 15,000 rows.*`ward`"),
    ],
)
def test_refusals(table, options, message):
    with pytest.raises(cl.InputError, match=message):
        cl.analyze(table, **options)
