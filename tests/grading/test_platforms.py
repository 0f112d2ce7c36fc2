"""Each platform's export as the roster, lateness, and what goes into upload/.

Only Moodle's files are the platform's own. The others are synthetic, written from descriptions.
"""

import csv
import io
import json
import re
import zipfile
from functools import cache

import nbformat
import openpyxl
import pytest
from classroom import fill, grade, homework, page, right, typed, zipped
from support import ROOT

from cluster_lessons.course.grading.platforms.common import moment
from cluster_lessons.errors import InputError

MOODLE = ROOT.parent / "shared/inputs/moodle"
needs_moodle = pytest.mark.skipif(not MOODLE.is_dir(), reason="../shared/inputs/moodle is absent")
A, B, C = "0024001", "0024002", "0024003"


@pytest.fixture(scope="module")
def work(hw):
    """A notebook that earns 6 of 8; or with words, one that waits for its written mark."""
    return cache(lambda student_id, words="": homework(hw, student_id, words).run().bytes())


@pytest.fixture
def hand_in(hw, tmp_path):
    def run(members, roster, name="roster.csv", **options):
        (tmp_path / "in.zip").write_bytes(zipped(members))
        (tmp_path / name).write_bytes(roster if isinstance(roster, bytes) else roster.encode())
        options |= {"source": tmp_path / "in.zip", "roster": tmp_path / name, "run_code": False}
        rows = grade(tmp_path, assignment=hw, **options)
        return {name: (row["total"], row["status"]) for name, row in rows.items()}

    return run


def uploaded(folder, name="roster.csv", encoding="utf-8-sig", **dialect):
    with (folder / "out/upload" / name).open(encoding=encoding, newline="") as file:
        return list(csv.reader(file, **dialect))


def feedback(folder):
    with zipfile.ZipFile(folder / "out/upload/feedback.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@needs_moodle
@pytest.mark.parametrize("layout", [slice(3), slice(3, 6)], ids=["flat", "folders"])
def test_moodles_own_worksheet_and_names(hand_in, work, tmp_path, layout):
    names = (MOODLE / "names_in_zips.txt").read_text(encoding="utf-8").splitlines()[layout]
    worksheet = (MOODLE / "worksheet.csv").read_bytes()
    rows = hand_in(dict(zip(names, (work(B), work(C, "Why?"), work(A)), strict=True)), worksheet)
    assert rows == {A: ("6", "ok"), B: ("6", "ok"), C: ("6", "to_mark"), "s0024004": ("", "absent")}
    expected = list(csv.reader(io.StringIO(worksheet.decode("utf-8-sig"))))
    expected[1][4] = expected[2][4] = "75.00"
    assert uploaded(tmp_path) == expected
    pages = feedback(tmp_path)
    assert [re.match(r"[^_]+_(\d+)_assignsubmission_file_", x)[1] for x in pages] == ["2", "3"]
    assert [A.encode() in content for content in pages.values()] == [True, False]


@needs_moodle
def test_moodles_own_gradebook_export(hand_in, work, tmp_path):
    names = (MOODLE / "names_in_zips.txt").read_text(encoding="utf-8").splitlines()[3:]
    members = dict(zip(names, (work(B), work("24"), work(A)), strict=True))
    rows = hand_in(members, (MOODLE / "moodle_export.csv").read_bytes(), out_of=20)
    assert rows[C] == ("6", "id_mismatch")
    assert [(row[2], row[6]) for row in uploaded(tmp_path)[1:]] == [(x, "15.00") for x in (B, C, A)]


def test_moodle_in_chinese_and_late_by_its_status_or_its_date(hand_in, work, tmp_path):
    worksheet = (
        "标识符,全名,状态,成绩,最高分,上次修改（提交）,上次修改（评分）\n"
        "参与人2,李雷,已提交,,10.00,2027年03月15日 星期一 23:59,-\n"
        "参与人3,韩梅梅,已提交,,10.00,2027年03月16日 星期二 00:01,-\n"
        "参与人4,王五,Submitted for grading - 1 day late,,10.00,-,-\n"
    )
    members = {
        f"参与人_{n}_assignsubmission_file/a.ipynb": work(x) for n, x in enumerate((A, B, C), 2)
    }
    assert hand_in(members, worksheet) == {A: ("6", "ok"), B: ("5.4", "late"), C: ("5.4", "late")}
    assert [row[3] for row in uploaded(tmp_path)[1:]] == ["7.50", "6.75", "6.75"]
    assert "10% has been taken off" in page(tmp_path, f"feedback/{B}")


CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Homework 1 (12),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Li, Lei",771,0024001,lilei,A,4.00,,80
"Han, Meimei",772,,hanmm,A,5.00,,100
"Wang, Wu",773,0024003,wangwu,A,,EX,
"Student, Test",779,,{login},A,,,
""".format(login="0a" * 20)


def without_sis(text):
    rows = [row[:2] + row[3:] for row in csv.reader(io.StringIO(text))]
    csv.writer(out := io.StringIO()).writerows(rows)
    return out.getvalue()


@pytest.mark.parametrize("roster", [CANVAS, without_sis(CANVAS)], ids=["sis", "no_sis"])
def test_canvas(hand_in, work, tmp_path, roster):
    members = {
        "group_1_771_900012_hw.ipynb": work(A),
        "hanmeimei_LATE_772_900013_hw.zip": zipped({"hw.ipynb": work(B)}),
        "wangwu_773_900014_hw.ipynb": work(C),
    }
    assert hand_in(members, roster) == {A: ("6", "ok"), B: ("5.4", "late"), C: ("6", "ok")}
    expected = list(csv.reader(io.StringIO(roster)))
    expected[3][-2], expected[4][-2] = "15.00", "13.50"
    assert uploaded(tmp_path) == expected
    files = feedback(tmp_path)
    digits = [[x for x in name.split("_") if x.isdigit()] for name in files]
    assert digits == [["771", "900012"], ["772", "900013"], ["773", "900014"]]
    first, second, _third = files.values()
    nbformat.validate(json.loads(first))
    assert b"Points: 6 of 8" in first and zipfile.is_zipfile(io.BytesIO(second))


def test_a_mark_in_doubt_is_not_uploaded_until_it_is_settled(hand_in, hw, tmp_path):
    def sent(student_id, answer):
        return homework(hw, student_id, three_distances=answer)

    members = {
        "li_771_900012_hw.ipynb": sent(A, typed([0, 0, 0])).add(typed(right(hw, A))).run(),
        "han_772_900013_hw.ipynb": sent(B, typed(right(hw, "another id"))).run(),
        "wang_773_900014_hw.ipynb": sent(C, typed([0, 0, 0])).run(),
    }

    def marks():
        statuses = [status for _total, status in hand_in(members, CANVAS).values()]
        return statuses, [row[-2] for row in uploaded(tmp_path)[3:5]], len(feedback(tmp_path))

    assert marks() == (["unchecked_work", "other_numbers", "ok"], ["", ""], 1)
    assert f"adjustments.xlsx: {A}, {B}." in page(tmp_path, "summary")
    fill(tmp_path, A, "three_distances", points=3)
    fill(tmp_path, B, "three_distances", points=0)
    assert marks() == (["ok"] * 3, ["15.00", "7.50"], 3)
    members["li_771_900012_hw.ipynb"] = sent(A, typed([1, 1, 1])).run()
    assert marks() == (["changed_since_marked", "ok", "ok"], ["", "7.50"], 2)


def test_canvas_with_semicolons_and_decimal_commas(hand_in, work, tmp_path):
    roster = "Student;ID;SIS User ID;Section;HW (1)\nPoints Possible;;;;10,00\nLi;771;0024001;A;\n"
    hand_in({"li_771_900012_hw.ipynb": work(A)}, roster)
    assert uploaded(tmp_path, delimiter=";")[2][4] == "7,50"


def test_a_column_is_never_guessed_among_several(hand_in, work, tmp_path):
    members, roster = {"li_771_900012_hw.ipynb": work(A)}, CANVAS.replace("Homework 1", "HW")
    hand_in(members, roster)
    assert "--column" in page(tmp_path, "summary")
    assert not (tmp_path / "out/upload/roster.csv").exists()
    with pytest.raises(InputError, match=r"HW \(12\)"):
        hand_in(members, roster, column="Essay")
    hand_in(members, roster, column="hw")
    assert uploaded(tmp_path)[3][5:7] == ["4.00", "15.00"]


def test_blackboard(hand_in, work, tmp_path):
    roster = (
        "Last Name\tFirst Name\tUsername\tStudent ID\tTotal [Total Pts: up to 90 Score] |7\t"
        "HW [Total Pts: 40 Score] |123\n"
        "Li\tLei\tli_lei\t0024001\t3\tNeeds Grading\nHan\tMeimei\thanmm\t\t\t\n"
    )
    members = {
        "HW_1_li_lei_attempt_2027-03-15-23-58-00_hw.ipynb": work(A),
        "HW_1_hanmm_attempt_2027-03-16-08-00-00_hw.ipynb": work(B),
    }
    assert hand_in(members, roster.encode("utf-16"), "gc.xls") == {
        A: ("6", "ok"),
        B: ("5.4", "late"),
    }
    rows = uploaded(tmp_path, "gc.xls", "utf-16", delimiter="\t")
    assert [row[4:] for row in rows[1:]] == [["3", "30.00"], ["", "27.00"]]


def test_xuexitong(hand_in, work, tmp_path):
    book = openpyxl.Workbook()
    book.active["B2"] = "第二次作业"
    book.active.append([None, "学号/工号", "学生姓名", "提交时间", "分数", "状态"])
    book.active.append([None, A, "李雷", "2027-03-15 10:00", None, "待批阅"])
    book.active.append([None, B, "韩梅梅", "2027-03-17 10:00:05", 0, "待批阅"])
    book.active.append([None, C, "王五", None, None, "未交"])
    book.save(content := io.BytesIO())
    members = {f"{x}-某人.zip": zipped({"作业.ipynb": work(x)}) for x in (A, B)}
    rows = hand_in(members, content.getvalue(), "成绩.xls")
    assert rows == {A: ("6", "ok"), B: ("5.4", "late"), C: ("", "absent")}
    sheet = openpyxl.load_workbook(tmp_path / "out/upload/成绩.xlsx").active
    assert [cell.value for cell in sheet["E"]] == [None, None, "分数", 75, 67.5, None]
    assert (sheet["B2"].value, sheet["B4"].value) == ("第二次作业", A)


def test_a_plain_roster_gets_no_upload_and_nobody_is_late(hand_in, work, tmp_path):
    assert hand_in({"a.ipynb": work(A)}, f"id\n{A}") == {A: ("6", "ok")}
    assert not (tmp_path / "out/upload").exists()
    assert "who was late" in page(tmp_path, "summary")


@pytest.mark.parametrize(
    "text",
    [
        "Monday, 4 January 2027, 1:14 PM",
        "Monday, January 4, 2027, 1:14 PM",
        "2027年01月4日 星期一 13:14",
        "2027年1月4日 星期一 下午1:14",
        "2027-01-04-13-14-00",
    ],
)
def test_dates_as_platforms_write_them(text):
    assert str(moment(text)) == "2027-01-04 13:14:00"
