"""The class list: a table of ids and names, or a learning platform's export."""

import re
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from ...errors import InputError
from ...exercises.draw import clean_id
from ...language import _
from ...owndata.reader.delimited import prepare, split
from ...owndata.reader.files import fetch, unpack
from ...owndata.reader.vocabulary import TOTAL
from .platforms import PLATFORMS
from .platforms.common import Export, squeezed

# Headings without spaces or punctuation, best first.
_ID = (
    *("studentid", "学号", "学号工号", "学生学号", "studentnumber", "studentno"),
    *("sisuserid", "idnumber", "id", "username"),
)
_NAME = ("name", "姓名", "学生姓名", "fullname", "全名", "studentname", "student")
_NAME_PARTS = ("firstname", "givenname", "lastname", "surname", "familyname", "姓", "姓氏", "名")
_NOT_STUDENTS = ("pointspossible", "studenttest", "teststudent")  # Canvas adds these rows
_FOOTER = re.compile(r"\D+:.*|共 ?\d+ ?[人名].*")  # "Teacher: ...", "共 30 人"
_MOST_TITLE_ROWS = 10


@dataclass(frozen=True)
class Student:
    """A row of the roster. A platform's export may know a student only by `account` or `login`."""

    student_id: str
    name: str = ""
    account: str = ""
    login: str = ""
    late: bool = False
    handed_in: str = ""  # a date, as the platform writes it
    row: int = 0


@dataclass(frozen=True)
class Roster:
    """The students in the file's order, and the platform that exported the file, if one did."""

    students: list[Student]
    export: Export
    platform: ModuleType | None = None


def read(path: Path) -> Roster:
    content = fetch(path)[1]
    found = unpack(content, [], None, None, lambda name: False)
    sheet = split(*prepare(found, None)) if isinstance(found, str) else found
    cells = [[x if isinstance(x, str) else f"{x:.17g}" for x in row] for row in sheet.cells]
    rows = [[cell.strip() for cell in row] for row in cells]
    top, platform, id_column, name_columns = _layout(rows, path)
    export = Export(path.name, content, cells, sheet.lines.tolist(), top, sheet.separator or ",")
    headings = [squeezed(heading) for heading in rows[top]]
    students: dict[str, Student] = {}
    for place, row in list(enumerate(rows))[top + 1 :]:
        name = " ".join(row[column] for column in name_columns).strip()
        facts: dict | None = {"student_id": row[id_column]}
        if platform:
            facts = platform.listed(dict(zip(headings, row, strict=True)))
        if facts is None or squeezed(name) in _NOT_STUDENTS or row == rows[top] * (top >= 0):
            continue
        student_id = facts["student_id"] = clean_id(facts["student_id"]).lstrip("'")
        student = Student(**facts, name=name, row=place)
        key = student_id.casefold() or "/".join(filter(None, (student.account, student.login)))
        if (
            not (squeezed(key) or name)
            or TOTAL.fullmatch(student_id)
            or _FOOTER.fullmatch(student_id)
        ):
            continue
        if not key:
            fault = _("{name} has no id").format(name=name)
        elif re.fullmatch(r"\d(\.\d+)?e\+\d+|\d\.\d+e\d+", student_id, re.IGNORECASE):
            fault = _("a spreadsheet has shortened an id to {id}; store the ids as text")
        elif students.setdefault(key, student).name != name:
            fault = _("two students have the id {id}")
        else:
            continue
        raise InputError(
            _("Roster {file}, line {line}: {fault}.").format(
                file=path.name, line=sheet.lines[place], fault=fault.replace("{id}", student_id)
            )
        )
    if not students:
        raise InputError(_("The roster {file} lists no students.").format(file=path.name))
    return Roster(list(students.values()), export, platform)


def _layout(rows: list[list[str]], path: Path) -> tuple[int, ModuleType | None, int, list[int]]:
    """The row of headings (or -1), the platform, the column of ids and the columns of names."""
    for number, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        headings = [squeezed(cell) for cell in row]
        platform = next((x for x in PLATFORMS if any(headings) and x.recognizes(headings)), None)
        ids = [headings.index(heading) for heading in _ID if heading in headings]
        if platform or ids:
            names = [headings.index(heading) for heading in _NAME if heading in headings]
            parts = [column for column, heading in enumerate(headings) if heading in _NAME_PARTS]
            return number, platform, ids[0] if ids else 0, names[:1] or parts
    # With no headings, only a list of ids, or of ids and names, is beyond doubt.
    columns = range(len(rows[0]) if rows else 0)
    ids = [c for c in columns if all(re.search(r"\d", row[c]) for row in rows if any(row))]
    if len(ids) == 1 and len(columns) <= 2:
        return -1, None, ids[0], [column for column in columns if column != ids[0]]
    raise InputError(
        _("The roster {file} needs a column headed `student_id` or `学号`.").format(file=path.name)
    )
