"""Distances and correlations, as textbooks print them."""

import io
from itertools import product
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy.spatial.distance import squareform

import cluster_lessons as cl
from cluster_lessons.owndata.reader.reader import read

SQUARES = {
    "distances": squareform([2.0, 6, 10, 9, 5, 9, 8, 4, 5, 3]),
    "correlations": squareform([0.8, -0.3, 0.1, 0.2, -0.25, 0.15, 0.3, 0.4, 0.05, 0.5]) + np.eye(5),
}
PARTS = {
    "lower": np.tri(5, dtype=bool),
    "below": np.tri(5, k=-1, dtype=bool),
    "upper": np.tri(5, dtype=bool).T,
    "above": np.tri(5, k=-1, dtype=bool).T,
    "full": np.ones((5, 5), bool),
    "hollow": ~np.eye(5, dtype=bool),
}


def reading(text):
    return read(io.BytesIO(text.encode()))


@pytest.mark.parametrize(("kind", "part"), list(product(SQUARES, PARTS)))
def test_every_layout_gives_the_square(kind, part):
    for names, headed, separator in product(["ABCDE", "12345", ""], [False, True], " ,\t"):
        rows = [
            [
                *names[row : row + 1],
                *(
                    f"{v:g}" if on else "-" * (part == "hollow")
                    for v, on in zip(values, PARTS[part][row], strict=True)
                ),
            ]
            for row, values in enumerate(SQUARES[kind])
        ]
        rows[:0] = [[*[""] * bool(names), *(names or "ABCDE")]] * headed
        text = "Table 2.1 Five cases\n" + "\n".join(
            separator.join(row).rstrip(separator) for row in rows
        )
        found = reading(text)
        assert found.matrix == kind, text
        np.testing.assert_array_equal(found.table, SQUARES[kind], text)
        labels = list(names or ("ABCDE" if headed else "12345"))
        assert list(found.table.index) == list(found.table) == labels, text


def test_the_textbook_s_triangle():
    found = read(Path(__file__).parent / "tables/lower_triangle.txt")
    assert found.table.equals(pd.DataFrame(SQUARES["distances"], list("ABCDE"), list("ABCDE")))
    assert found.notes == ["Read as a matrix of distances."]


def test_spellings_names_and_workbooks():
    table = reading("New York 1\nLos Angeles ,5 1\nTotal ,25 ,4 1\nSource: survey 2020\n").table
    assert table.loc["Total"].to_dict() == {"New York": 0.25, "Los Angeles": 0.4, "Total": 1}
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [
        [None, "辽宁", "浙江", "河南"],
        ["浙江", 11.67],
        ["河南", 13.8, 24.63],
        ["甘肃", 13.12, 24.06, 2.2],
    ]:
        book.active.append(row)
    book.save(file)
    assert read(io.BytesIO(file.getvalue())).table.loc["甘肃", "辽宁"] == 13.12


def test_fractions_with_no_diagonal():
    unsure = "B .5\nC .4 .6\nD .45 .5 .55\n"
    with pytest.raises(cl.InputError, match="Add this triangle's diagonal"):
        reading(unsure)
    titled = reading("Correlations\n" + unsure)
    assert titled.matrix == "correlations" and list(titled.table) == list("1BCD")
    with pytest.raises(cl.InputError, match="diagonal"):  # a variable's name is no title
        reading(unsure.replace("B", "distance"))
    assert reading("Jaccard distances\n" + unsure).matrix == "distances"
    assert reading("B .8\nC .1 .2\nD .2 .1 .7\n").matrix == "correlations"  # a detour is shorter


def test_covariances_are_not_taken_for_distances():
    with pytest.raises(cl.InputError, match="diagonal"):
        reading("A 4\nB 2 9\nC 1 3 16\n")


@pytest.mark.parametrize(
    "text",
    [
        "n,a,b,c\nA,0,1,2\nB,3,0,4\nC,5,6,0\n",
        "n,a,b\nA,1,2\nB,3,4\nC,5,6\n",
        "cohort,first,second,third\nA,5,,\nB,4,6,\nC,7,3,8\n",
        "n,x,y,z\nA,5,7,9\nB,4,6,\nC,7,,\n",
    ],
)
def test_cases_are_no_matrix(text):
    found = reading(text)
    assert found.matrix is None and list(found.table.index) == ["A", "B", "C"]
