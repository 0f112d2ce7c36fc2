"""Whose work a file is, and which of a student's files counts."""

from functools import cache

import pytest
from classroom import TRIAL, ChineseName, MacName, Paper, grade, gradebook, page, zipped

from cluster_lessons.resources import LESSONS

A, B, C = "0024001", "0024002", "0024003"
CLASS = f'student_id,name\n{A},李雷\n{B},"Han, Meimei"\n{C},李雷雷\n'


@cache
def solved(student_id):
    return Paper(TRIAL, student_id).run().bytes()


@cache
def blank(student_id):
    return Paper(TRIAL, student_id, solved=False).bytes()


def sort_out(folder, members, roster=None):
    """(id, total, status) for each row."""
    (folder / "class.zip").write_bytes(zipped(members, ChineseName))
    if roster:
        (folder / "roster.csv").write_text(roster, encoding="utf-8")
    roster = roster and folder / "roster.csv"
    grade(folder, source=folder / "class.zip", roster=roster, run_code=False)
    return [(x["student_id"], x["total"], x["status"]) for x in gradebook(folder / "out")]


with_or_without_roster = pytest.mark.parametrize("roster", [None, CLASS], ids=["alone", "roster"])


@with_or_without_roster
@pytest.mark.parametrize("copy", ["-Copy1", " (1)", "_v2", " - 副本"])
@pytest.mark.parametrize("stem", ["hw", f"{A}_hw"])
def test_the_finished_file_counts_whatever_the_copy_is_called(tmp_path, roster, stem, copy):
    members = {f"{stem}.ipynb": solved(A), f"{stem}{copy}.ipynb": blank(A), "b.ipynb": solved(B)}
    assert sort_out(tmp_path, members, roster)[:2] == [(A, "6", "several_files"), (B, "6", "ok")]


@with_or_without_roster
@pytest.mark.parametrize("prefix", [f"{A}/", f"{A}_", "李雷_2_assignsubmission_file/", "lilei/"])
def test_a_solved_file_with_no_id_is_not_dropped(tmp_path, roster, prefix):
    members = {f"{prefix}a.ipynb": blank(A), f"{prefix}b.ipynb": solved(""), "b.ipynb": solved(B)}
    assert (A, "6", "no_id several_files") in sort_out(tmp_path, members, roster)


@with_or_without_roster
def test_a_classmates_copy_in_their_own_zip_stays_theirs(tmp_path, roster):
    members = {
        f"一班/{A}-李雷.zip": zipped({f"{A}作业.ipynb": solved(A)}, ChineseName),
        f"一班/{B}-韩梅梅.zip": zipped({f"{A}-李雷/{A}作业 (1).ipynb": blank(A)}),
        f"一班/{C}-李雷雷.zip": b"cut short",
    }
    assert sort_out(tmp_path, members, roster) == [
        (A, "6", "id_used_twice"),
        (B, "0", "id_mismatch id_used_twice untouched"),
        (C, "", "not_graded"),
    ]


class WindowsName(ChineseName):
    def _encodeFilenameFlags(self):
        self.create_system = 0
        return super()._encodeFilenameFlags()


@pytest.mark.parametrize(
    ("outer", "inner"), [(MacName, WindowsName), (WindowsName, MacName), (ChineseName, MacName)]
)
def test_chinese_names_in_zips_from_a_mac_and_from_windows(tmp_path, outer, inner):
    members = {
        "作业/李雷.ipynb": solved(""),
        "__MACOSX/作业/._李雷.ipynb": b"\0\5\26\7",
        "作业/x.zip": zipped({"郑伟.ipynb": solved("")}, inner),  # its GBK is valid UTF-8 too
    }
    (source := tmp_path / "class.zip").write_bytes(zipped(members, outer))
    (roster := tmp_path / "roster.csv").write_bytes(f"学号,姓名\n{A},李雷\n{B},郑伟\n".encode())
    rows = grade(tmp_path, source=source, roster=roster, run_code=False)
    assert {name: (row["total"], row["files"]) for name, row in rows.items()} == {
        A: ("6", "作业/李雷.ipynb"),
        B: ("6", "作业/x.zip/郑伟.ipynb"),
    }


@pytest.mark.parametrize("folder", [B, "Han Meimei"])
def test_a_classmates_copy_in_their_own_plain_folder_stays_theirs(tmp_path, folder):
    members = {f"{A}/{A}_hw.ipynb": solved(A), f"{folder}/{A}_hw.ipynb": blank(A)}
    assert sort_out(tmp_path, members, CLASS)[:2] == [
        (A, "6", "id_used_twice"),
        (B, "0", "id_mismatch id_used_twice untouched"),
    ]


def test_a_project_made_from_lesson_9_never_displaces_its_exercises(tmp_path):
    source = LESSONS / "09_your_own_data.py"
    done, project = Paper(source, A), Paper(source, A, solved=False)
    done.cells[:] = [x for x in done.cells if "exercise" in x["metadata"] or x in done.code[:2]]
    members = {f"{A}/09.ipynb": done.run(tmp_path), f"{A}/09_final.ipynb": project}
    ((_id, total, status),) = sort_out(tmp_path, members)
    assert (total, status) == (gradebook(tmp_path / "out")[0]["possible"], "several_files")


@with_or_without_roster
def test_a_copy_with_the_authors_file_name_and_its_own_id(tmp_path, roster):
    members = {f"{A}_hw.ipynb": solved(A), f"{A}_hw (1).ipynb": blank(B)}
    assert sort_out(tmp_path, members, roster)[:2] == [
        (A, "6", "ok"),
        (B, "0", "id_mismatch untouched"),
    ]


@with_or_without_roster
def test_a_record_made_on_a_classmates_numbers_earns_nothing(tmp_path, roster):
    rows = sort_out(tmp_path, {f"{A}.ipynb": solved(A), f"{B}.ipynb": solved(A)}, roster)
    assert rows[:2] == [(A, "6", "id_used_twice"), (B, "", "id_mismatch id_used_twice not_graded")]


@pytest.mark.parametrize(
    ("ids", "pattern"),
    [
        (("20241015", "20240002", "20240003"), "{n}_hw_2024-10-15.ipynb"),
        (("20241015", "20240002", "20240003"), "{n}_hw_20241015.ipynb"),
        (("101", "102", "103"), "STAT 101/{n}.ipynb"),
        (("101", "102"), "101/{n}.ipynb"),
        (("2024", "2025", "2026"), "2024-秋季/{n}.ipynb"),
        (("1", "2", "3"), "hw 1 {n}.ipynb"),
        (("20240001", "20240002", "20240003"), "hw_1_{id}_x.ipynb"),
        (("20240001", "20240002"), "{n}_1_{id}_x.ipynb"),
    ],
)
@pytest.mark.parametrize("listed", [False, True])
def test_dates_courses_and_homework_numbers_are_nobodys_id(tmp_path, ids, pattern, listed):
    members = {pattern.format(n=n, id=x): solved(x) for n, x in zip("abc", ids, strict=False)}
    rows = sort_out(tmp_path, members, (listed and "\n".join(["id", *ids])) or None)
    assert sorted(row[:2] for row in rows) == sorted((x, "6") for x in ids)
    assert len(ids) == 2 or {row[2] for row in rows} == {"ok"}


@with_or_without_roster
def test_canvas_names_with_digits_and_typed_answers(tmp_path, roster):
    members = {
        f"group_1_771_900012_{B}_hw.ipynb": solved(A),
        "hanmeimei2_LATE_772_900013_01_hw-1.ipynb": solved(B),
        "hanmeimei2_LATE_772_900014_01_hw-2.ipynb": blank(B),
        "李雷雷_773_text.html": b"<p>sorry</p>",
    }
    rows = sort_out(tmp_path, members, roster)
    assert rows[:2] == [(A, "6", "ok"), (B, "6", "several_files")]
    assert rows[2][1:] == ("", "not_graded")


def test_canvas_with_anonymous_grading(tmp_path):
    members = {
        "anon_x7Kp2_900012_hw.ipynb": solved(A),
        "anon_x7Kp2_900013_draft.ipynb": blank(""),
        "LATE_anon_Qq1z9_900014_hw.ipynb": solved(B),
    }
    rows = sort_out(tmp_path, members, CLASS)
    assert rows == [(A, "6", "several_files"), (B, "6", "ok"), (C, "", "absent")]


def test_two_unknown_accounts_with_one_id_do_not_take_its_row(tmp_path):
    members = {"x_1_9001_hw.ipynb": blank(A), "y_2_9002_hw.ipynb": solved(A)}
    rows = sort_out(tmp_path, members, CLASS)
    assert rows[0] == (A, "", "id_used_twice")
    assert [row[:2] for row in rows[3:]] == [("x_1", "0"), ("y_2", "6")]


@with_or_without_roster
def test_blackboards_latest_attempt_counts_and_receipts_name_mangled_files(tmp_path, roster):
    first, second = (f"HW_1_{A}_attempt_2027-03-{day}-10-00-00" for day in (14, 15))
    members = {
        f"{first}_hw.ipynb": solved(A),
        f"{first}.txt": b"",
        f"{second}_hw.ipynb": blank(A),
        f"HW_1_{B}_尝试_2027-03-15-10-00-00.txt": b"Files:\n\tFilename: e4bd9c.ipynb\n",
        "e4bd9c.ipynb": solved(""),
    }
    assert sort_out(tmp_path, members, roster)[:2] == [
        (A, "0", "several_files untouched"),
        (B, "6", "no_id"),
    ]


def test_moodle_with_clutter_a_typo_and_a_pdf(tmp_path):
    folder = "Meimei Han_24003_assignsubmission_file/"
    members = {
        f"{folder}20_trial.ipynb": solved("0024020"),
        f"{folder}.ipynb_checkpoints/20_trial-checkpoint.ipynb": solved("1"),
        f"__MACOSX/{folder}._20_trial.ipynb": b"\0",
        "李雷雷_52_assignsubmission_file/作业.pdf": b"%PDF",
        "Nobody_53_assignsubmission_file/20_trial.ipynb": solved("0099999"),
    }
    assert sort_out(tmp_path, members, CLASS) == [
        (A, "", "absent"),
        (B, "6", "id_mismatch"),
        (C, "", "not_graded"),
        ("0099999", "6", "not_on_roster"),
    ]


@with_or_without_roster
def test_whoever_sent_only_a_script_or_a_page_has_a_row_that_says_so(tmp_path, roster):
    members = {f"{A}.ipynb": solved(A), f"{A}.html": b"", f"{B}.py": b"", f"hw_{C}.html": b""}
    rows = sort_out(tmp_path, members, roster)
    assert rows == [(A, "6", "ok"), (B, "", "not_graded"), (C, "", "not_graded")]
    assert f"{B}.py" in gradebook(tmp_path / "out")[1]["notes"]


@pytest.mark.parametrize("names", [("ann", "bob"), ("a/x", "b/x"), ("student-1", "student-2")])
def test_two_people_with_one_id_both_keep_a_row(tmp_path, names):
    rows = sort_out(tmp_path, {f"{name}.ipynb": solved("007") for name in names})
    assert rows == [("007", "6", "id_used_twice")] * 2
    assert names[1] not in page(tmp_path, "feedback/007")


def test_notebooks_without_ids_are_not_merged(tmp_path):
    members = {"ann.ipynb": solved(""), "bob.ipynb": solved(""), "cy.ipynb": solved("7")}
    rows = sort_out(tmp_path, members)
    assert rows == [("7", "6", "ok"), ("ann", "6", "no_id"), ("bob", "6", "no_id")]


def test_a_roster_that_lost_its_zeros_still_matches(tmp_path):
    assert sort_out(tmp_path, {"a.ipynb": solved(A)}, "id,name\n24001,Ann") == [(A, "6", "ok")]


def test_namesakes_are_told_apart_by_their_ids(tmp_path):
    members = {f"张伟_{n}_assignsubmission_file/a.ipynb": solved(x) for n, x in enumerate((B, A))}
    rows = sort_out(tmp_path, members, f"学号,姓名\n{A},张伟\n{B},张伟\n")
    assert rows == [(A, "6", "ok"), (B, "6", "ok")]
