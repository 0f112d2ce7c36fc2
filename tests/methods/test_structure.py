"""The four verdicts, on tables whose answer is known. benchmarks/clear_clusters.py tries more."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris, load_wine
from synthetic import CLOUDS, correlated, in_any_units, planted, with_outlier

import cluster_lessons as cl
from cluster_lessons.methods.validation.projections import even_tables


def test_at_most_five_in_a_hundred_clouds_are_called_distinct():
    rng = np.random.default_rng(0)
    clouds = [
        draw(rng, s) for draw in CLOUDS.values() for s in [(30, 2), (31, 8), (30, 30), (60, 4)]
    ]
    clouds += [with_outlier(rng, cloud) for cloud in clouds]
    assert np.mean([cl.structure(cloud).verdict == "distinct" for cloud in clouds]) <= 0.05


@pytest.mark.parametrize("layout", ["turned", "few columns"])
def test_four_in_five_tables_of_three_groups_six_deviations_apart_are_found(layout):
    rng = np.random.default_rng(0)
    tables = [planted(rng, [10] * 3, columns, 6, layout) for columns in [2, 4, 8] * 5]
    assert np.mean([cl.structure(table).verdict == "distinct" for table in tables]) >= 0.8


@pytest.mark.parametrize("layout", ["turned", "line", "few columns", "one column"])
def test_so_are_unequal_groups_among_forty_columns(layout):
    rng = np.random.default_rng(0)
    tables = [planted(rng, [8, 12, 20], 40, 6, layout) for _ in range(15)]
    assert np.mean([cl.structure(table).verdict == "distinct" for table in tables]) >= 0.8


@pytest.mark.parametrize("layout", ["line", "few columns", "one column"])
def test_groups_are_found_among_many_columns_in_different_units(layout):
    rng = np.random.default_rng(0)
    tables = [in_any_units(rng, planted(rng, [30] * 3, 30, 6, layout)) for _ in range(5)]
    assert np.mean([cl.structure(table).k == 3 for table in tables]) >= 0.8


@pytest.mark.parametrize("layout", ["few columns", "one column"])
def test_bell_shaped_columns_in_other_units_do_not_hide_groups_of_ten(layout):
    rng = np.random.default_rng(0)
    tables = [in_any_units(rng, planted(rng, [10] * 3, 8, 6, layout)) for _ in range(40)]
    assert np.mean([cl.structure(table).verdict == "distinct" for table in tables]) >= 0.8


def test_a_stray_value_does_not_turn_the_steps_of_ratings_into_valleys():
    rng = np.random.default_rng(0)
    tables = [CLOUDS["ratings"](rng, (100, 8)) for _ in range(10)]
    for table in tables:
        table[:3] += rng.uniform(0.1, 0.4, (3, 8))
    assert not any(cl.structure(table).verdict == "distinct" for table in tables)


def test_the_luckiest_of_many_even_columns_make_no_groups():
    rng = np.random.default_rng(0)
    assert sum(cl.structure(rng.random((30, 30))).verdict == "distinct" for _ in range(60)) <= 3


@pytest.mark.parametrize(("sizes", "apart"), [((130, 20), 8), ((15,) * 8, 10), ((5, 5), 30)])
def test_unequal_many_and_small_groups(sizes, apart):
    found = cl.structure(planted(np.random.default_rng(0), sizes, len(sizes), apart))
    assert found.k == len(sizes) and found.outliers.empty
    assert cl.adjusted_rand(found.groups, np.repeat(range(len(sizes)), sizes)) == 1


def test_a_skewed_cloud_is_tight_and_has_a_high_silhouette_but_no_valley():
    table = cl.standardize(np.exp(correlated(np.random.default_rng(1), (200, 4))))
    assert cl.silhouette(table, cl.agglomerate(table).cut(2)).mean() > 0.6
    assert cl.structure(table).verdict == "outliers"


def test_known_kinds_are_distinct():
    assert cl.structure(cl.load("wheat_seeds").drop(columns="variety")).k == 3
    assert cl.structure(load_iris().data).verdict == "distinct"
    assert cl.structure(load_wine().data).k == 3


def test_the_other_three_verdicts():
    cloud = pd.DataFrame(np.random.default_rng(0).normal(50, 5, (40, 12))).assign(same=1)
    assert cl.structure(cloud).verdict == "continuum"
    assert cl.structure(cloud[:29]).verdict == cl.structure(cloud[:3]).verdict == "too_few"
    assert cl.structure(np.random.default_rng(0).normal(size=(40, 41))).verdict == "too_few"
    cloud.iloc[[7, 9], 2] *= 10  # each would hide the other behind the column's standard deviation
    found = cl.structure(cloud)
    assert (found.verdict, found.outliers.tolist()) == ("outliers", [7, 9])


def test_units_do_not_make_or_hide_outliers():
    table = cl.load("higher_education")
    for scaled in (table, cl.standardize(table), table * 1e-9 + 1):
        assert list(cl.structure(scaled).outliers) == ["Beijing", "Shanghai", "Tianjin", "Tibet"]


def test_reference_tables_keep_the_covariances_and_are_flat():
    x = np.exp(correlated(np.random.default_rng(0), (300, 3))) * [1, 10, 100]
    table = even_tables(x, np.random.default_rng(0))[0]
    assert np.cov(table.T) == pytest.approx(np.cov(x.T))
    assert pd.DataFrame(table).kurt().between(-1.4, -1).all()  # a uniform variable has −1.2
