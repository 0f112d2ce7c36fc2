"""The claims of lesson 4's prose, and its exercises against scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from fairness import careless_passes, passes, rounded_failures
from scipy.cluster.vq import kmeans2, vq
from scipy.stats import zscore
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score, pairwise_distances_argmin_min
from support import exercises_of

import cluster_lessons as cl
from cluster_lessons.labels import region

lesson04 = exercises_of("04")

IDS = [f"2027{number:03}" for number in range(8)]


@pytest.fixture
def run(executed, lang):
    return executed("04", lang)


def fitted(points, start, most=300):
    return KMeans(len(start), init=start, n_init=1, max_iter=most, tol=0).fit(points)


def members(result, cluster):
    return {region(name) for name in result.labels.index[result.labels == cluster]}


def test_the_pencil_run_is_the_one_worked_in_the_prose(run):
    steps = run["pencil"].steps()
    assert [step.labels["C"] for step in steps] == [2, 1, 1]
    assert np.allclose(
        [step.centers for step in steps], [[[1, 2], [7, 5]], *[[[2, 2], [8, 6]]] * 2]
    )
    assert np.allclose(list(run["falling"].values()), [[104, 30], [21, 12], [12, 12]])


def test_the_three_groups_are_found_as_scipy_finds_them(run):
    assert run["result"].labels.tolist() == [1] * 30 + [2] * 30 + [3] * 30
    assert np.allclose(
        run["result"].centers, kmeans2(run["cloud"], run["start"], minit="matrix")[0]
    )
    assert np.allclose(run["result"].centers, run["true_centers"][::30], atol=0.3)


def test_a_loose_movement_limit_stops_on_the_plateau(run):
    moves, totals, by_tol = run["other"].history.max(axis=1), run["totals"], run["by_tol"]
    assert moves[[4, 7]].round(2).tolist() == [0.24, 2.22]
    assert totals.is_monotonic_decreasing
    assert totals[6] > 3 * totals[9] == pytest.approx(3 * totals.iloc[-1])
    assert len(by_tol[0.2].history) == 4
    assert by_tol[0.02].labels.equals(by_tol[0].labels)


def test_two_starts_converge_to_different_tiers(run):
    good, poor = run["first"], run["second"]
    assert members(good, 1) == {"Beijing", "Shanghai"}
    assert members(good, 2) == {"Tianjin", "Jiangsu", "Zhejiang", "Fujian", "Guangdong"}
    assert members(poor, 1) >= {"Fujian", "Shanghai"}
    assert poor.within_ss > 2 * good.within_ss
    for result in (good, poor):
        assert result.converged
        theirs = fitted(run["spending"].to_numpy(), result.initial_centers.to_numpy())
        assert result.within_ss == pytest.approx(theirs.inertia_)


def test_the_commonest_solution_is_poor_and_spreading_helps(run):
    at_random, spread_out = run["at_random"], run["spread_out"]
    commonest = at_random.loc[at_random["count"].idxmax(), "within_ss"]
    assert commonest == pytest.approx(run["second"].within_ss)
    assert at_random.loc[1, "count"] < 500 < 900 < spread_out.loc[1, "count"]
    for lowest in (at_random.loc[1, "within_ss"], run["best"].within_ss):
        assert lowest == pytest.approx(run["first"].within_ss)


def test_the_elbow_is_at_three_and_the_top_tier_is_two_outliers(run):
    falls = -run["by_k"].diff()
    assert (falls / falls.shift(-1)).idxmax() == 3
    assert list(cl.structure(run["spending"]).outliers) in (
        ["Beijing", "Shanghai"],
        ["北京", "上海"],
    )


def test_scikit_learn_finds_the_same_best_and_the_same_local_optimum(run):
    for theirs, ours in ((run["model"], run["best"]), (run["from_chosen"], run["second"])):
        assert theirs.inertia_ == pytest.approx(ours.within_ss)
        assert adjusted_rand_score(theirs.labels_, ours.labels) == 1


def test_the_outlier_takes_a_cluster(run):
    labels = run["with_slip"].labels
    assert sorted(labels.value_counts()) == [1, 30, 59]
    assert (labels == labels[30]).sum() == 1
    slipped = run["slipped"]
    true_means = slipped.groupby(np.repeat([1, 2, 3], 30)).transform("mean")
    assert run["with_slip"].within_ss < ((slipped - true_means) ** 2).to_numpy().sum()


@pytest.mark.parametrize(("shape", "sizes"), [("ring", [100, 50]), ("bands", [75, 75])])
def test_single_linkage_finds_the_shapes_that_kmeans_misses(run, shape, sizes):
    truth = np.repeat([1, 2], sizes)
    assert cl.agglomerate(run[shape], "single").cut(2).tolist() == truth.tolist()
    assert adjusted_rand_score(truth, cl.kmeans(run[shape], 2).labels) < 0.2


def test_the_empty_cluster_is_reported_and_refilled(run, lang):
    assert run["refilled"].labels.tolist() == [1, 1, 3, 2, 2, 2]
    assert {"en": "empty", "zh": "空"}[lang] in run.output_of("refilled =")


@pytest.mark.parametrize("student", IDS)
class TestSolutionsAgainstScikitLearn:
    def test_kmeans_pass(self, student):
        case = lesson04.kmeans_pass.case(student)
        x = case.arguments[0].to_numpy(dtype=float)
        centers = fitted(x, x[:2], most=1).cluster_centers_
        assert lesson04.kmeans_pass.answer.matches(centers.tolist(), case.right)

    def test_within_ss_by_hand(self, student):
        case = lesson04.within_ss_by_hand.case(student)
        parts = [part[["x", "y"]] for _, part in case.arguments[0].groupby("cluster")]
        assert case.right == [pytest.approx(sum(KMeans(1).fit(part).inertia_ for part in parts))]

    def test_write_assign(self, student):
        for case in lesson04.write_assign.trials(student):
            assert case.right == [pairwise_distances_argmin_min(*case.arguments)[0].tolist()]

    def test_write_kmeans(self, student):
        for case in lesson04.write_kmeans.trials(student):
            assert np.allclose(case.right[0], fitted(*case.arguments).cluster_centers_)

    def test_next_center_chances(self, student):
        case = lesson04.next_center_chances.case(student)
        x = case.arguments[0].to_numpy()
        squares = pairwise_distances_argmin_min(x[2:], x[:2])[1] ** 2
        assert case.right[0].values == pytest.approx(squares / squares.sum())

    def test_price_of_a_start(self, student):
        case = lesson04.price_of_a_start.case(student)
        z = zscore(case.arguments[0].to_numpy(), ddof=1)
        first, searched = case.right[0]
        assert first == pytest.approx(fitted(z, z[:3]).inertia_)
        assert searched <= KMeans(3, n_init=20, random_state=0).fit(z).inertia_ + 1e-9 < first


def test_a_tied_case_may_join_either_center():
    cases = pd.DataFrame({"x": [0, 4, 2, 1, 5, 6], "y": [0, 0, 3, 0, 0, 0]}, index=[*"ABCDEF"])
    exercise = lesson04.kmeans_pass
    right = exercise.results(exercise.solution, (cases,))
    assert exercise.answer.matches([[1, 1], [5, 0]], right)
    assert exercise.answer.matches([[4.25, 0.75], [0.5, 0]], right)
    assert not exercise.answer.matches([[1, 1], [4.25, 0.75]], right)


def test_no_careless_assignment_passes():
    versions = (
        lambda own, x, centers: vq(x[:, :2], centers[:, :2])[0],
        lambda own, x, centers: vq(x, centers[:3])[0],
        lambda own, x, centers: vq(x, own[1])[0],
    )
    assert careless_passes(lesson04.write_assign, *versions) == []


@pytest.mark.filterwarnings("ignore:One of the clusters is empty")
def test_no_careless_kmeans_passes():
    def centers_after(x, start, rounds=12):
        return kmeans2(x, start, rounds, minit="matrix")[0]

    versions = (
        lambda own, x, start: centers_after(x, start[[0, 1, 2]]),
        lambda own, x, start: centers_after(x, start[: len(own[1])]),
        lambda own, x, start: centers_after(x[:, :2], start[:, :2]),
        lambda own, x, start: centers_after(x, start, rounds=2),
    )
    assert careless_passes(lesson04.write_kmeans, *versions) == []


def test_kmeans_in_sklearn_needs_its_arguments_and_no_cl():
    def within_ss(table, rows):
        z = zscore(table.to_numpy(), ddof=1)
        return (vq(z, kmeans2(z, z[rows], 20, minit="matrix")[0])[1] ** 2).sum()

    def in_sklearn(table, rows):
        z = (table - table.mean()) / table.std()
        return KMeans(len(rows), init=z.iloc[rows]).fit(z).inertia_

    def with_cl(table, rows):
        z = (table - table.mean()) / table.std()
        return cl.kmeans(z, len(rows), init=z.iloc[rows]).within_ss

    exercise = lesson04.kmeans_in_sklearn
    versions = (
        lambda own, t, rows: within_ss(t, own[1]),
        lambda own, t, rows: within_ss(t, rows[:3]),
    )
    assert careless_passes(exercise, *versions) == []
    assert all(passes(exercise.key(student), in_sklearn) for student in IDS)
    assert not passes(exercise.key(IDS[0]), with_cl)


def test_distances_rounded_before_squaring_pass():
    def total(places, cases):
        parts = cases[["x", "y"]].to_numpy().reshape(2, 3, 2)
        return sum(
            round(np.hypot(*(p - part.mean(axis=0))), places) ** 2 for part in parts for p in part
        )

    def chances(places, cases):
        x = cases.to_numpy(dtype=float)
        squares = vq(x[2:], x[:2])[1].round(places) ** 2
        return list(squares / squares.sum())

    assert rounded_failures(lesson04.within_ss_by_hand, total) == []
    assert rounded_failures(lesson04.next_center_chances, chances) == []
