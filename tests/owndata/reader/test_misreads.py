"""Tables that invite a wrong reading. Those in tables/ are synthetic."""

import io
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from scipy.stats import poisson

import cluster_lessons as cl
from cluster_lessons.owndata.reader.reader import read

TABLES = Path(__file__).parent / "tables"
GREEK = ["Alpha", "Beta", "Gamma", "Delta", "Eps", "Zeta", "Eta", "Theta"]
CASES = pd.read_csv(TABLES / "mean_row.csv", index_col=0, encoding="utf-8").loc[GREEK]


def reading(content, code="utf-8", **options):
    text = content if isinstance(content, str) else content.to_csv(index_label="name")
    return read(io.BytesIO(text.encode(code)), **options)


@pytest.mark.parametrize(
    ("file", "rows", "columns", "said"),
    [
        ("firm_called_total.csv", "Acme Bolt Total Dyna Echo Flux", "sales profit", "Kept Total"),
        ("mean_row.csv", " ".join(GREEK), "a b", "Set aside 平均分"),
        ("sum_then_mean.csv", " ".join(GREEK), "a b", "Set aside Σ, Avg"),
        (
            "province_total_among_rates.csv",
            "石家庄 唐山 保定 邯郸 承德",
            "GDP 人均GDP 增速 城镇化率",
            "河北省",
        ),
        ("row_of_column_numbers.csv", " ".join(GREEK), "产量 面积", ""),
        ("undeclared_gbk.sav", "1 2 3 4", "产量 面积", ""),
        ("doubled_tabs.txt", "1 2 3 4 5 6", "x1 x2 x3 x4", "no header"),
        ("r_write_table.txt", "A B C D", "row sex age height", "sex"),
        ("zeros_below_notes.csv", "A B C D", "x y", "“0 0”"),
    ],
)
def test_tables(file, rows, columns, said):
    found = read(TABLES / file)
    assert list(map(str, found.table.index)) == rows.split()
    assert list(found.table) == columns.split()
    assert said in " ".join(found.notes)


def test_values_stay_in_their_columns():
    tabs = TABLES / "doubled_tabs.txt"
    np.testing.assert_array_equal(read(tabs).table, np.loadtxt(tabs))
    assert read(TABLES / "r_write_table.txt").table.loc["B"].tolist() == [2, "m", 15, 165]
    quoted = reading('"sex" "x" "y"\n"Ann Lee" "f" 14 2\n"Bob" "m" 15 3\n"Cy" "m" 17 9\n').table
    assert quoted.loc["Ann Lee"].to_dict() == {"sex": "f", "x": 14, "y": 2}
    gaps = reading("a\tb\tc\n1.5\t\t3\n4\t5\t\n7\t\t9\n").table
    assert gaps.isna().sum().tolist() == [0, 2, 1]


@pytest.mark.parametrize("on_top", [False, True])
@pytest.mark.parametrize(
    "statistics",
    ["mean", "std", "var", "sum", "mean std", "mean sum", "max min", "count mean median max"],
)
def test_summaries_are_known_whatever_they_are_called(statistics, on_top):
    summary = CASES.agg(statistics.split()).round(2)
    summary.index = [f"Z{row}" for row in range(len(summary))]
    both = pd.concat([summary, CASES] if on_top else [CASES, summary])
    assert list(reading(both).table.index) == GREEK
    assert len(reading(both, keep=True).table) == len(both)


def test_other_figures_go_with_a_summary_if_no_case_is_like_them():
    spread = pd.DataFrame({"SD": CASES.std(), "CV": CASES.std() / CASES.mean()}).T.round(2)
    assert list(reading(pd.concat([CASES, spread])).table.index) == GREEK


@pytest.mark.parametrize("name", ["班级平均", "Class average", "标准差", "Total", "全国", "Mean"])
def test_a_named_summary_need_not_be_exact(name):
    assert (
        list(reading(pd.concat([CASES, pd.DataFrame({"a": [26], "b": [400]}, [name])])).table.index)
        == GREEK
    )


@pytest.mark.parametrize("name", ["Total", "National", "All", "Max", "Dow Jones Average"])
@pytest.mark.parametrize("row", range(8))
def test_a_case_may_have_a_summary_s_name(name, row):
    assert len(reading(CASES.rename({GREEK[row]: name})).table) == 8


def test_a_word_in_every_row_marks_none_of_them():
    """As the World Bank writes its indicators."""
    found = reading(CASES.assign(indicator="Population, total")[["indicator", "a", "b"]])
    assert list(found.table.index) == GREEK


def test_a_lone_total_among_the_rows_is_known_by_its_run():
    total = CASES[:4].sum().to_frame("Total").T
    assert list(reading(pd.concat([CASES[:4], total, CASES[4:]])).table.index) == GREEK


def test_a_province_sorted_among_its_cities():
    table = read(TABLES / "province_total_among_rates.csv", keep=True).table
    for place in range(1, 5):
        order = np.insert(table.index[1:], place, "河北省")
        assert reading(table.loc[order]).table.index.equals(table.index[1:])


def test_the_largest_firm_may_be_total():
    firms = read(TABLES / "firm_called_total.csv").table.rename({"Acme": "Total", "Total": "Acme"})
    assert len(reading(firms).table) == 6


def test_provinces_above_their_cities():
    runs = CASES[:4], CASES[4:]
    parts = [part for at, run in enumerate(runs) for part in (run.sum().to_frame(f"P{at}").T, run)]
    assert list(reading(pd.concat(parts)).table.index) == GREEK


def test_no_case_of_an_ordinary_table_is_set_aside():
    rng = np.random.default_rng(0)
    for trial in range(300):
        shape = rng.integers(5, 40), rng.integers(1, 9)
        common = rng.normal(size=(shape[0], 1)) + rng.normal(size=shape) / 2
        values = [
            (3 + common).round().clip(1, 5),
            (70 + 12 * common).round(),
            (100 * np.exp(common)).round(1),
        ][trial % 3]
        table = pd.DataFrame(values, [f"r{row}" for row in range(shape[0])]).add_prefix("v")
        assert len(reading(table).table) == len(table), trial


def test_repeated_rows_tiny_numbers_and_zeros_are_no_summaries():
    rng = np.random.default_rng(0)
    rates = np.tile([0.7, 1.9, 2.3, 3.1, 1.2, 0.2, 4.4], 6)
    centered = np.vstack([z := rng.normal(size=(50, 4)), -z, np.zeros(4)])
    for values in poisson.pmf(range(60), rates[:, None]), rng.random((40, 6)) * 1e-9, centered:
        assert len(reading(pd.DataFrame(values).add_prefix("v")).table) == len(values)


@pytest.mark.parametrize(
    "row", ["栏次,1,2", "甲,(1),(2)", ",（5）,（6）", "Column,(1),(2)", ",1,2"]
)
def test_column_numbers_are_header(row):
    head, body = CASES.to_csv(lineterminator="\n").split("\n", 1)
    assert reading(f"{head}\n{row}\n{body}").table.equals(reading(CASES).table)


def test_a_case_may_count_too():
    assert list(reading("市,a,b\n甲,1,2\n乙,3,4\n丙,5,9\n").table.index) == list("甲乙丙")
    assert len(reading("n,a,b,c\nA,1,2,3\nB,4,5,6\nC,2,2,9\n").table) == 3
    assert reading("n,a,b\nA,(1),(2)\nB,(4),(7)\nC,3,5\n").table["a"].tolist() == [-1, -4, 3]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *[(name, None) for name in ("Student Number", "考号", "studentid", "anything")],
        ("考号", [1045, 1112, 2290, 1877, 1034, 2001, 1500, 1999]),
        *[(name, [2019, 2020, 2019, 2021] * 2) for name in ("统计年份", "Survey year")],
    ],
)
def test_issued_numbers_and_years_are_not_clustered(name, values):
    table = read(TABLES / "student_number.csv").table.rename(columns={"Student Number": name})
    with pytest.warns(cl.Notice, match=f"Not clustered: {name}"):
        assert list(cl.screen(table.assign(**{name: values or table[name]}))) == ["a", "b"]


@pytest.mark.parametrize("name", ["Seed number", "acid", "Income per year", "年产量"])
def test_amounts_under_such_headings_are(name):
    assert name in cl.screen(CASES.assign(**{name: [950, 1830, 2400, 77, 1210, 3300, 640, 1999]}))


def test_minus_999_beside_other_negative_values():
    with pytest.raises(cl.InputError, match=r"missing=\[-999\]"):
        read(TABLES / "minus_999.csv")
    assert read(TABLES / "minus_999.csv", missing=-999).table["x"].min() == -2.5
    assert reading("n,x\nA,-999\nB,-870\nC,400\n").table["x"].min() == -999


def test_encodings_are_told_by_their_words():
    table = reading("地區,產量\n臺北市,1\n高雄市,3\n新竹縣,5\n", "big5").table
    assert table["產量"].to_dict() == {"臺北市": 1, "高雄市": 3, "新竹縣": 5}
    repeated = "县,x\n" + "".join(f"第{row}县,{row % 7}.5\n" for row in range(300))
    assert reading(repeated, "gbk").table.index[1] == "第1县"


@pytest.mark.parametrize(
    ("names", "code"),
    [("丁", "gbk"), ("邯郸 北京", "gbk"), ("刘玥 河北", "gbk"), ("Córdoba °C", "cp1252")],
)
def test_a_few_words_are_not_taken_for_big5(names, code):
    text = "n,x\n" + "".join(f"{name},1\n" for name in names.split())
    assert list(reading(text, code).table.index) == names.split()


def test_a_close_call_between_gbk_and_big5_is_told():
    text = "n,數學\nA,1\nB,2\n"
    assert "look wrong, use `encoding='big5hkscs'`" in reading(text, "big5").notes[0]
    assert list(reading(text, "big5", encoding="big5hkscs").table) == ["數學"]
    assert not reading("地区,产量\n北京,1\n天津,2\n", "gbk").notes


def test_an_spss_file_that_declares_its_encoding_is_believed(tmp_path):
    pyreadstat.write_sav(pd.DataFrame({"größe": [1.0, 2], "产量": [3.0, 5]}), tmp_path / "a.sav")
    assert list(read(tmp_path / "a.sav").table) == ["größe", "产量"]


def test_a_firm_called_total_above_the_firms_total():
    firms = (TABLES / "firm_called_total.csv").read_text(encoding="utf-8")
    assert reading(firms + "Total,1455,146\n").table.loc["Total"].tolist() == [216, 16]
    rates = "n,a,b\nA,1,50\nB,3,70\nTotal,2.1,62\nC,7,10\nD,9,30\nTotal,8.2,19\n"
    assert list(reading(rates).table.index) == list("ABCD")
