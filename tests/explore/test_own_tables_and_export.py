"""Long names, long lists and far centers; and every explorer as plain data."""

import json
import re
import zlib
from itertools import pairwise, product
from math import prod

import numpy as np
import pandas as pd
import pytest

import cluster_lessons as cl
from cluster_lessons import language
from cluster_lessons.views import explore, layout

pytestmark = pytest.mark.filterwarnings("error")
DISTRICTS = [
    f"黑龙江省哈尔滨市{name}区" for name in ("道里", "道外", "南岗", "香坊", "平房", "松北")
]
TOWNS = [f"新疆维吾尔自治区伊犁哈萨克自治州{'甲乙丙丁'[n % 4]}县第{n}镇" for n in range(200)]


def table_of(names):
    return pd.DataFrame(np.random.default_rng(0).normal(size=(len(names), 3)), names)


def test_short_names_fit_and_stay_distinct():
    rng = np.random.default_rng(0)
    for _trial in range(100):
        pieces = ["North ", "Springfield ", "黑龙江省", "道里区", "1", "2", "aaaaaaaaaaaaaaa"]
        names = tuple({"".join(rng.choice(pieces, rng.integers(1, 7))) for _name in range(40)})
        room = rng.integers(60, 200)
        short = layout.abridged(names, 13, room)
        assert len(set(short)) == len(names)
        assert max(layout.text_width(name, 13) for name in short) <= room


@pytest.mark.parametrize("name", explore.__all__)
def test_neighboring_districts_are_told_apart_and_named_on_hover(name, look):
    picture = look(getattr(explore, name)(table_of(DISTRICTS)))
    shown = " ".join(text for part in picture.root.iter("text") for text in part.itertext())
    assert all(district[-3:] in shown for district in DISTRICTS)
    assert set(DISTRICTS) <= {title.text for title in picture.root.iter("title")}


@pytest.mark.parametrize("name", ["cut", "grouping", "pca"])
def test_every_member_can_be_reached(name, look):
    picture = look(getattr(explore, name)(table_of(TOWNS), k=4))
    lists = [item.text.split(", ") for item in picture.parts("all-members")[0].iter("li")]
    assert len(lists) == 4 and sorted(name for each in lists for name in each) == sorted(TOWNS)


def test_kmeans_gives_the_centers_and_says_what_has_left_the_picture(look):
    table = [[0, 0], [1, 1], [0, 2], [8, 0], [9, 1], [10, 2]]
    explorer = cl.explore.kmeans(table, 2, init=[0, 3])
    picture = look(explorer, step=3)
    assert picture.texts("center") == [["1", "3", "0.33", "1.00"], ["2", "3", "9.00", "1.00"]]
    assert picture.words("away") == ""
    picture = look(explorer, outlier=32)
    assert picture.texts("center")[1] == ["2", "1", "330.00", "1.00"]
    assert picture.words("away") == "Outside: Outlier, Center 2 →"
    hoops = list(picture.parts("centers")[0].iter("path"))
    assert float(hoops[-1].get("d")[1:].split()[0]) > 960
    assert {hoop.get("fill") for hoop in hoops} == {"none"}  # so a case shows through


def test_a_center_has_the_tables_own_variables_on_hover(look):
    table = pd.DataFrame({"u": [0, 2, 10, 12], "v": [1, 1, 5, 7], "w": [100.1, 100.3, 101, 102]})
    picture = look(cl.explore.kmeans(table, 2, init=[0, 2]), step=2)
    assert "u: 1.00\nv: 1.00\nw: 100.20" in [title.text for title in picture.root.iter("title")]


def test_a_common_start_is_dropped_even_where_the_cut_names_would_differ():
    names = (
        "黑龙江省哈尔滨市道里区新发镇",
        "黑龙江省哈尔滨市南岗区王岗镇",
        "Heilongjiang Province",
    )
    assert layout.abridged(names, 10, 100)[:2] == ("…道里区新发镇", "…南岗区王岗镇")
    assert layout.abridged(("Shandong", "Shanghai"), 10, 40) == ("Shand…", "Shang…")


def test_axes_with_long_names_and_large_numbers_can_be_read(look):
    columns = [f"Per capita disposable income of all rural households in {y}" for y in (2019, 2020)]
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 2)) * 9e6, columns=columns)
    picture = look(cl.explore.pca(table))
    titles = [text.text for text in picture.root.iter("text") if "transform" in text.attrib]
    assert any("2020" in (title or "") or "2019" in (title or "") for title in titles)
    ticks = [
        (float(text.get("x")), layout.text_width(text.text, 12) / 2)
        for text in look(cl.explore.cut(table)).root.iter("text")
        if re.fullmatch(r"0|\d{7,}", text.text or "") and text.get("text-anchor") == "middle"
    ]
    assert len(ticks) > 1
    assert all(x + half < y - other for (x, half), (y, other) in pairwise(ticks))


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_setting_that_fails_gives_its_cause_and_no_code(lang, look):
    table = table_of(DISTRICTS).assign(flat=0)
    with language.using(lang):
        shown = [
            look(cl.explore.distances(table), scaling="max", every=True),
            look(cl.explore.linkage(table, "single"), metric="mahalanobis"),
        ]
    for problem in (picture.words("problem") for picture in shown):
        assert "flat" in problem and not re.search(r'["`]|table\.', problem)


def test_the_working_keeps_its_deciding_term(look):
    table = [[0, 0, 0, 0, 0], [1, 2, 3, 1, 9], [50] * 5]
    picture = look(cl.explore.distances(table, p=np.inf), every=True)
    assert picture.words("arithmetic") == "d = max(9.00, 3.00, 2.00, …) = 9.00"


@pytest.mark.parametrize("name", explore.__all__)
def test_exported_frames_are_what_the_widgets_show(name, look):
    explorer = getattr(explore, name)(cl.standardize(cl.load("regional_economy")))
    opening = explorer.picture.value
    data = json.loads(json.dumps(explorer.export(most=120, size=300_000)))
    controls, frames = data["controls"], data["frames"]
    assert controls and 10 < len(frames) <= 150
    assert len(zlib.compress(json.dumps(data).encode())) <= 300_000
    assert len(data["runs"]) == prod(len(control["values"]) for control in controls)
    assert not any(re.search("<script|<link|http| id=", frame) for frame in frames)

    def plain(html):
        return re.sub('<g fill-opacity="0">.*?</g>', "", html)  # a crowd's tooltips are left out

    runs = dict(zip(product(*(c["values"] for c in controls)), data["runs"], strict=True))
    assert frames[runs[tuple(c["values"][c["start"]] for c in controls)][0]] == plain(opening)
    for shown, run in list(runs.items())[::3]:
        for control, text in zip(controls, shown, strict=True):
            options = explorer.scene.controls[control["name"]].options
            look(explorer, **{control["name"]: next(v for v in options if options[v] == text)})
        assert [frames[number] for number in run] == list(map(plain, explorer.frames()))


@pytest.mark.parametrize("name", explore.__all__)
def test_frames_for_a_slide_have_no_lettering_under_20_px(name):
    explorer = getattr(explore, name)(cl.load("urban_consumption"))
    for frame in explorer.export(most=40, slide=True)["frames"]:
        height, ratio = re.search(r"height,([\d.]+)px\)\*([\d.]+)", frame).groups()
        assert float(height) * float(ratio) == pytest.approx(1200, abs=0.1)
        assert all(
            float(size) * 1200 / 960 >= 20 for size in re.findall(r'font-size="(.*?)"', frame)
        )
        assert min(map(float, re.findall(r"font-size:([\d.]+)cqw", frame))) * 12 >= 20
