"""A long file gives the table, notes and refusals that reading every cell gives."""

import io

import numpy as np
import pandas as pd
import pytest

import cluster_lessons as cl
from cluster_lessons.owndata.reader import body, reader

ROWS, AT = 700, 333
rng = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {
        "x": rng.normal(500, 90, ROWS).round(2),
        "n": rng.integers(1, 999, ROWS),
        "y": rng.random(ROWS),
    },
    pd.Index([f"t{row}" for row in range(ROWS)], name="town"),
).round(6)
GAPS = TABLE.mask(rng.random(TABLE.shape) < 0.1)
LARGE = TABLE.assign(y=TABLE["y"] * 10**7)
FORMS = {
    "named": TABLE.to_csv(),
    "unnamed": TABLE.to_csv(index=False, header=False),
    "notes": f"Table 1\nUnit: kg\n\n{TABLE.to_csv()}Total,1,2,3\n\nSource: none\n",
    "gaps": GAPS.to_csv(),
    "dots": GAPS.to_csv(na_rep="…", sep="\t"),
    "semicolons": GAPS.to_csv(sep=";", decimal=",", lineterminator="\r\n"),
    "R": GAPS.to_csv(sep=" ", na_rep="NA", index_label=False),
    "quoted": TABLE.rename("{}, UK".format).to_csv(),
    "Chinese": TABLE.rename(lambda name: f"第{name[1:]}  县 城").to_csv(),
    "codes": TABLE.assign(code="007", kind=rng.choice(["a", "None", "NA", ""], ROWS)).to_csv(),
    "spaces": TABLE.to_csv(sep=" ", index=False),
    "aligned": TABLE.to_string(index_names=False),
    "thousands": LARGE.to_csv(float_format="{:,.2f}".format),
    "dotted": LARGE.to_csv(sep=";", float_format="{:,.2f}".format).translate({44: 46, 46: 44}),
    "percent": GAPS.to_csv(float_format="{:.2f}%".format),
    "currency": LARGE.to_csv(sep="\t", float_format="¥{:,.2f}".format),
    "describe": pd.concat([TABLE, TABLE.describe().round(3)]).to_csv(),
}
ODD_LINES = [
    *["", ",,,", "North,,,", "---,---,---", "town,x,n,y", "Note: rounded", "\ncity,2015,2016,2017"],
    *[
        "Subtotal,1,2,3",
        "合 计,1,2,3",
        "Total,510,400,0.2",
        "其中：a,1,2,3\n  b,1,2,3\n  c,1,2,3\n  d,4,5,6",
    ],
    *["t1,1,2,3", ",1,2,3", "NA,1,2,3", " a  b ,1,2,3", "a,1,2", "a,1,2,", "a,1,2,3,4", "a,1,2,3,"],
    *[
        '"a,1,2,3',
        '"a\nb",1,2,3',
        '"a,b",1,2',
        "a,1,007,3",
        "a,1,12345678901234567,3",
        "a,-999,2,3",
    ],
    *[
        f"a,{cell},2,3"
        for cell in ("n.d.", "inf", "1e999", "True", "1_0", "5%", "——", "(7)", "１２")
    ],
    *[
        f"a,{cell},2,3"
        for cell in ('"1,234.5"', '"1,5"', " 12 ", "nan", "0x1F", "1e3", "¥5", "+.5")
    ],
]


def both(monkeypatch, text, /, code="utf-8", **options):
    """The outcome with pandas' help and without it, and whether the first had that help."""
    helped, outcomes = [], []

    def with_pandas(*arguments, real=body._with_pandas):
        helped.append(real(*arguments))
        return helped[0]

    monkeypatch.setattr(body, "_with_pandas", with_pandas)
    for long in (300, 10**9):
        monkeypatch.setattr(body, "LONG", long)
        try:
            outcomes.append(reader.read(io.BytesIO(text.encode(code)), **options))
        except cl.InputError as error:
            outcomes.append(str(error))
    quick, slow = outcomes
    if isinstance(slow, str):
        assert quick == slow
    else:
        pd.testing.assert_frame_equal(quick.table, slow.table, rtol=1e-15, atol=0)
        assert quick.notes == slow.notes
    return slow, bool(helped)


@pytest.mark.parametrize("form", FORMS)
def test_usual_forms_are_parsed_by_pandas(monkeypatch, form):
    found, helped = both(monkeypatch, FORMS[form], "gbk" if form == "Chinese" else "utf-8")
    assert helped
    assert found.table.select_dtypes("number").iloc[:, 0].sum() == pytest.approx(
        (GAPS if form in ("gaps", "dots", "semicolons", "R", "percent") else TABLE)["x"].sum()
    )


@pytest.mark.parametrize("line", ODD_LINES)
def test_one_odd_line_in_the_middle(monkeypatch, line):
    lines = FORMS["named"].splitlines()
    both(monkeypatch, "\n".join([*lines[:AT], line, *lines[AT:]]))


@pytest.mark.parametrize("cell", ["1.5", "1.234", "1.234,5", "n.d.", "12%"])
def test_one_odd_cell_among_decimal_commas(monkeypatch, cell):
    both(monkeypatch, FORMS["semicolons"].replace(f"t{AT};", f"a;{cell};2;3\nt{AT};"))


@pytest.mark.parametrize("form", ["thousands", "percent"])
@pytest.mark.parametrize(
    "cell", ["1,5", "0,125", "1234,567", "1,2345", "12,", "1,,234", "1,23,456", "5", "5‰", "(5%)"]
)
def test_one_odd_cell_among_spelled_numbers(monkeypatch, form, cell):
    both(monkeypatch, FORMS[form].replace(f"t{AT},", f'a,"{cell}",,\nt{AT},'))


@pytest.mark.parametrize("form", ["codes", "dotted", "thousands"])
def test_one_code_among_other_zeros(monkeypatch, form):
    row = "a;1,5;007;2,5" if form == "dotted" else "a,1.5,007,2.5" + ",007,a" * (form == "codes")
    found = both(monkeypatch, FORMS[form].replace(f"\nt{AT}", f"\n{row}\nt{AT}"))[0]
    assert found.table.loc["a", "n"] == "007"


@pytest.mark.parametrize("cell", ["1.5", "5%", "(7)"])
def test_one_odd_cell_leaves_codes_their_zeros(monkeypatch, cell):
    found = both(monkeypatch, FORMS["codes"].replace(f"t{AT},", f"a,1,2,3,{cell},a\nt{AT},"))[0]
    assert found.table.loc["t0", "code"] == "007"


@pytest.mark.parametrize("line", ["", "1  2", " 1 2 3", "1 2 3 ", "1\t2 3", "1 2", "1 2 3 4"])
def test_one_odd_line_among_single_spaces(monkeypatch, line):
    lines = FORMS["spaces"].splitlines()
    both(monkeypatch, "\n".join([*lines[:AT], line, *lines[AT:]]))


@pytest.mark.parametrize(
    "options",
    [{"lines": (1, 600)}, {"missing": [7, "t333"], "labels": False}, {"text": "n"}, {"keep": True}],
)
def test_arguments(monkeypatch, options):
    assert both(monkeypatch, FORMS["named"], **options)[1]
