"""Columns that are not measurements or that repeat others, and a table's memory of its file."""

import io
import pickle

import numpy as np
import pandas as pd
import pytest
from support import shared

import cluster_lessons as cl

pytestmark = pytest.mark.filterwarnings("ignore::cluster_lessons.Notice")


@pytest.fixture
def traits():
    values = np.random.default_rng(0).uniform(20, 90, (12, 3)).round(1)
    return pd.DataFrame(values, list("ABCDEFGHIJKL"), ["yield", "plot area", "重复力"])


@pytest.mark.parametrize(
    "heading",
    [
        "plot",
        "Block",
        "rep",
        "Plot no",
        "区组",
        "重复",
        "小区号",
        "rank",
        "GDP rank",
        "位次",
        "位次 (2)",
        "人均排名",
        "位次 Rank",
    ],
)
def test_design_and_rank_columns_are_left_out_unless_asked_for(traits, heading):
    table = traits.assign(**{heading: [1, 3, 2.5] * 4})
    with pytest.warns(cl.Notice) as notes:
        assert cl.screen(table).equals(traits)
    assert heading in str(notes[0].message)
    assert cl.screen(table, list(table)).equals(table)


def test_a_table_of_ranks_is_clustered_on_them(traits):
    ranks = traits.rank().add_suffix(" rank")
    assert cl.screen(ranks).equals(ranks)


@pytest.mark.parametrize("at", [0, 2])
def test_a_total_is_known_by_its_sum_whatever_its_name(traits, at):
    table = traits.copy()
    table.insert(at, "spending", traits.iloc[:, :2].sum(axis=1))
    assert cl.screen(table).equals(traits)
    table.iloc[3, at] += 1
    assert cl.screen(table).equals(table)


def test_a_near_copy_beside_a_tiny_column_is_no_total(traits):
    table = pd.DataFrame({"a": traits["yield"], "b": traits["yield"], "c": traits["重复力"] / 1e6})
    assert cl.screen(table).equals(table)


@pytest.mark.parametrize("name", ["urban_consumption", "regional_economy", "higher_education"])
def test_the_course_s_tables_pass_whole(name):
    assert cl.screen(cl.load(name)).equals(cl.load(name))


def test_a_yearbook_s_total_is_left_out_and_its_parts_are_named():
    left_out, twice = cl.analyze(shared("files/hebei_yearbook_gdp.xls")).notes[-2:]
    assert "生产总值" in left_out and "#工业" in twice and "#建筑业" in twice


def test_a_number_of_something_is_not_a_part(traits):
    assert cl.analyze(traits.assign(**{"# of ears": [1, 3, 2] * 4})).notes == []


@pytest.fixture
def file(traits, tmp_path):
    traits.loc["Total"] = traits.sum()
    traits.loc["B", "yield"] = -999
    traits.insert(0, "Latin", [f"name {row}" for row in traits.index])
    traits.to_csv(tmp_path / "trial.csv", index_label="variety")
    return tmp_path / "trial.csv"


def test_a_table_read_first_gives_the_same_account_as_its_file(file):
    direct, table = cl.analyze(file, missing=-999), cl.read_table(file, missing=-999)
    with pytest.warns(cl.Notice) as said:
        later = cl.analyze(table)
    assert "Total" not in str(said[0].message)  # `read_table` has said that
    assert (later.notes, later.code) == (direct.notes, direct.code)
    assert "Total" in " ".join(later.notes) and "trial.csv', missing=-999)" in later.code
    assert (later.source.path, list(later.source.other_names)) == (file.resolve(), ["Latin"])


@pytest.mark.parametrize("in_place", [False, True])
def test_the_code_for_a_changed_table_does_not_read_the_file_again(file, in_place):
    table = cl.read_table(file, missing=-999)
    if in_place:
        table.loc["B", "yield"] = 50
    else:
        table = table.div(table.sum(axis=1), axis=0)
    result, names = cl.analyze(table), {"table": table}
    exec(result.code, names)
    assert "read_table" not in result.code and names["labels"].equals(result.labels)
    assert all(word in " ".join(result.notes) for word in ("Total", "changed after"))
    assert result.source.name == str(file)


def test_a_file_without_a_name_is_not_given_one(file):
    table = cl.read_table(io.BytesIO(file.read_bytes()), missing=-999)
    assert "read_table" not in cl.analyze(table).code


def test_a_saved_table_carries_only_the_file_s_name(file):
    saved = pickle.dumps(cl.read_table(file, missing=-999))
    assert b"Latin" not in saved and pickle.loads(saved).attrs == {"file": "trial.csv"}


@pytest.mark.filterwarnings("ignore::cluster_lessons.Notice")
def test_seat_numbers_and_dates_are_known_by_their_numbers():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "座位号": rng.permutation(12) + 1,
            "日期": [20240315, 20231201, 20240315] * 4,
            "month": [202403, 202312] * 6,
            "income": rng.integers(190_000, 210_000, 12),
            "children": rng.integers(1, 5, 12),
        }
    )
    assert cl.screen(table).columns.tolist() == ["income", "children"]
    rankings = pd.DataFrame({judge: rng.permutation(12) + 1 for judge in "abc"})
    assert cl.screen(rankings).shape == (12, 3)
