"""The report, the workbook and the command that writes them."""

import io
import os
import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

import cluster_lessons as cl
from cluster_lessons.owndata import workbook

pytestmark = pytest.mark.filterwarnings("ignore::cluster_lessons.Notice")

NAMES = ["=1+1", "<script>a</script>", "#N/A x", "007", "$a$ & {{b}}", "@x\x07", "+y", "gap"]


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def awkward():
    values = np.random.default_rng(0).normal(size=(8, 2)).round(3)
    table = pd.DataFrame(values, NAMES, ["=SUM(A1)", "<b>$x^$</b>"]).assign(kind="-z")
    table.iloc[-1, 0] = np.nan
    return cl.analyze(table, k=2)


def test_labels_stay_text(awkward, tmp_path):
    report = awkward.save(tmp_path).read_text(encoding="utf-8")
    for page in (Page(report), Page(awkward._repr_html_())):
        assert "script" not in [tag for tag, _attributes in page.tags]
        assert all(name in page.text for name in [*NAMES[:-1], "<b>$x^$</b>"])
        links = [
            value for _tag, a in page.tags for key, value in a.items() if key in ("src", "href")
        ]
        assert links and all(link.startswith("data:image/") for link in links)
    book = openpyxl.load_workbook(tmp_path / "results.xlsx")
    assert {cell.data_type for sheet in book for row in sheet for cell in row} <= {
        "s",
        "n",
        "inlineStr",
    }
    header, *rows = book["Memberships"].values
    assert header[1:] == ("cluster", *awkward.table.columns)
    assert [row[0] for row in rows] == [name.replace("\x07", " ") for name in NAMES]
    assert [row[1] for row in rows] == [*awkward.labels, None]
    assert [row[3] for row in rows] == awkward.table.iloc[:, 1].tolist()
    heights = [row[3] for row in book["Agglomeration schedule"].values][1:]
    assert heights == pytest.approx(awkward.tree.coefficients)


def test_saving_replaces_only_untouched_results(awkward, tmp_path):
    awkward.save(tmp_path)
    awkward.save(tmp_path)
    path = tmp_path / "results.xlsx"
    with pytest.raises(cl.InputError, match="which is the input"):
        cl.analyze(path, sheet=1).save(tmp_path)
    book = openpyxl.load_workbook(path)
    book.active["Z1"] = "my notes"
    book.save(path)
    edited = path.read_bytes()
    with pytest.raises(cl.InputError, match="edited since"):
        awkward.save(tmp_path)
    assert path.read_bytes() == edited
    assert sorted(file.name for file in tmp_path.iterdir()) == ["report.html", "results.xlsx"]


def test_an_edited_report_is_never_replaced(awkward, tmp_path):
    path = awkward.save(tmp_path)
    edited = path.read_bytes().replace(b"Stability", b"Stabilitx")
    path.write_bytes(edited)
    with pytest.raises(cl.InputError, match="edited since"):
        awkward.save(tmp_path)
    assert path.read_bytes() == edited


@pytest.mark.parametrize(("factor", "offset"), [(1, 100), (1e-9, 1e-6), (1, 1e12)])
def test_the_digits_show_the_differences(factor, offset, tmp_path):
    result = cl.analyze(ONE_GROUP[:31] * 0.4 * factor + offset, k=4)
    pairs = re.findall(r"\((\S+) against (\S+)\)", " ".join(result.descriptions))
    assert len(pairs) > 4 and all(own != rest for own, rest in pairs)
    rows = result.save(tmp_path).read_text(encoding="utf-8").split("<tr>")
    shaded = [set(re.findall(r'<td class="(high|low|)">(.*?)<', row)) for row in rows]
    assert any(shaded) and all(len(row) == len({text for _, text in row}) for row in shaded)


def test_a_failure_leaves_nothing(awkward, tmp_path, monkeypatch):
    write = Path.write_bytes

    def disk_fills(path, data):
        if path.name == "report.html":
            raise OSError(28, "No space left on device")
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", disk_fills)
    with pytest.raises(cl.InputError, match="No space left"):
        awkward.save(tmp_path / "new" / "folder")
    assert list(tmp_path.iterdir()) == []


def provinces(lang="en", suffix=""):
    table = cl.load("regional_economy", lang=lang)
    return table.rename(lambda name: name + suffix if name in ("北京", "上海") else name)


CATEGORIES = pd.DataFrame({"a": list("xxyyxxyy"), "b": list("pqpqpqqq")})
ONE_GROUP = np.random.default_rng(0).normal(size=(80, 4))


@pytest.mark.parametrize(
    ("table", "options", "expected"),
    [
        (provinces(), {"method": "kmeans"}, "Each province is one square"),
        (
            provinces("zh", "市"),
            {"lang": "zh", "method": "pca_then_ward", "scale": "z"},
            "每个方块是一个省级地区",
        ),
        (ONE_GROUP[:, :1], {}, "Only the last 30 branches"),
        (ONE_GROUP, {"method": "twostep"}, "Every row is in this one cluster"),
        (CATEGORIES, {"method": "twostep", "k": 2}, "was not tested"),
        (CATEGORIES, {"method": "twostep", "k": 3}, "b = q (%)"),
        ([[1, 5], [2, 3], [7, 4]], {}, "too few rows to tell"),
        (cl.distances(ONE_GROUP[:9]), {}, "a matrix does not hold"),
        (np.random.default_rng(0).normal(size=(6, 120)), {}, "the 20 variables on which"),
    ],
)
def test_reports(table, options, expected, tmp_path):
    result = cl.analyze(table, **options)
    text = Page(result.save(tmp_path).read_text(encoding="utf-8")).text
    assert expected in text
    assert result.code in text and result.plain_code in text and "results.xlsx" in text
    assert not re.search(r"\bnan\b", text)
    assert ("is one square" in text) == ("square" in expected)


def command(*arguments, folder):
    return subprocess.run(
        [sys.executable, "-c", "from cluster_lessons.course.cli import main; main()", *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        encoding="cp1252",
    )


def test_the_command(tmp_path):
    provinces("zh").to_csv(tmp_path / "省.csv", encoding="gbk")
    done = command("analyze", "省.csv", "--out", "out", "--k", "3", folder=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Cluster 3 (" in done.stdout
    saved = pd.read_excel(tmp_path / "out/results.xlsx", index_col=0, engine="openpyxl")["cluster"]
    assert saved.to_dict() == cl.agglomerate(cl.standardize(provinces("zh"))).cut(3).to_dict()


def test_the_command_fails_in_one_line(tmp_path):
    (tmp_path / "a.csv").write_text("n,x\na,1\nb,2\nc,n.d.\nd,5\n", encoding="utf-8")
    done = command("analyze", "a.csv", "--out", "out", folder=tmp_path)
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1
    assert "`--missing n.d.`" in done.stderr
    assert not (tmp_path / "out").exists()


def test_a_character_that_xml_cannot_hold_does_not_lose_the_workbook():
    table = pd.DataFrame({"name": ["a\x01b\ud800c\uffffd"]}, dtype=object)
    saved = io.BytesIO(workbook.to_bytes({"names": table}))
    assert pd.read_excel(saved, engine="openpyxl")["name"].tolist() == ["a b c d"]
