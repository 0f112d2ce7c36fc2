"""Which of a notebook's records still say what the notebook says."""

import re
from itertools import takewhile

from ...exercises import code
from ...exercises.key import Key
from ...exercises.record import Record
from ...language import N_
from .notebook import Cell, Notebook

NO_RECORD = N_("The notebook holds no saved `cl.check` of this answer.")
CHANGED = N_("The answer was changed after its last `cl.check`.")
PASSED_OVER = N_("The answer is in a cell that has no `cl.check` right below it.")
OTHER_ID = N_("The answer was checked under another id.")
OTHER_NUMBERS = N_("The answer was checked on other numbers than the grader has for this id.")

_GAP = re.compile(r"(?m)^[^#\n]*(\.\.\.|\bpass\b|NotImplementedError)")


def standing(book: Notebook, key: Key, student_id: str, assignment: str) -> list[Record] | str:
    """The records that can be marked, oldest first, or else why the last one cannot."""
    records = sorted((x for x in book.records if x.exercise == key.name), key=lambda x: x.time)
    if not records:
        return NO_RECORD
    own = book.cells_of(key.name)
    # One exercise's `choice` is not another's.
    cells = [cell for cell in book.code if cell.exercise in ("", key.name) or cell in own]
    present = {cell.digest for cell in cells}
    expected = key.version, assignment, key.numbers

    def fault(record: Record) -> str:
        if record.student_id.casefold() != student_id.casefold() or book.id_is_computed:
            return OTHER_ID
        if (record.version, record.assignment, record.numbers) != expected:
            return OTHER_NUMBERS
        return "" if record.ran and present.issuperset(record.answer_from.split()) else CHANGED

    if last := fault(records[-1]):
        return last
    ran = {digest for record in records for digest in record.ran.split()}
    if _never_checked(key.name, own, cells, ran, set(records[-1].answer_from.split())):
        return CHANGED
    return [record for record in records if not fault(record)]


def _never_checked(
    name: str, own: list[Cell], cells: list[Cell], ran: set[str], sources: set[str]
) -> bool:
    """Whether the notebook has code for this answer that no check has seen."""
    asked = asked_for(name, own)
    for cell in own:
        checks = name in cell.outline.checks and cell.role != "check"
        matters = cell.role == "answer" or checks or cell.outline.binds & asked
        if matters and cell.digest not in ran and not _is_unfinished(cell):
            return True
    # A helper that has since been rewritten is set by no cell that was run.
    waiting = [cell for cell in cells if cell.digest in sources]
    for cell in waiting:
        for used in cell.outline.reads - cell.outline.binds:
            setters = [other for other in cells if used in other.outline.binds]
            seen = [x for x in setters if x.digest in ran or x.outline.calls("given")]
            above = [x for x in cells[: cells.index(cell)] if x in setters][-1:]
            if (setters and not seen) or any(x in own and x not in seen for x in above):
                return True
            waiting += [x for x in seen if x not in waiting and not x.outline.calls("given")]
    return False


def passed_over(book: Notebook, name: str, standing: list[Record], blank: bool) -> bool:
    """Whether an answer was run but never checked: below the last check, or above a `...`."""
    own = book.cells_of(name)
    asked = asked_for(name, own)
    checked = {digest for record in standing for digest in record.answer_from.split()}
    below = takewhile(lambda cell: name not in cell.outline.checks, reversed(own))
    return any(
        cell.outline.binds & asked and cell.digest not in checked and not _is_unfinished(cell)
        for cell in (own if blank else below)
    )


def has_rivals(book: Notebook, name: str, blank: bool) -> bool:
    """Whether more cells set one of an answer's variables than check it; if `blank`, any.

    Outside an exercise's own cells, a lesson's code cannot be told from the student's.
    """
    own = book.cells_of(name)
    asked = asked_for(name, own)
    others = [book.cells_of(other) for other in book.exercises if other != name]
    checks = 0 if blank else max(1, sum(name in cell.outline.checks for cell in own))
    for variable in asked:
        theirs = {
            cell
            for cells in others
            if any(variable in names for x in cells for names in x.outline.checks.values())
            for cell in cells
        }
        cells = [x for x in book.code if x in own or (book.assignment and x not in theirs)]
        setters = {
            cell.digest
            for cell in cells
            if variable in cell.outline.binds | cell.outline.imports
            and not (cell.role in ("given", "data") or _is_unfinished(cell))
        }
        if len(setters) > checks:
            return True
    return False


def has_work(book: Notebook, name: str) -> bool:
    """Whether the student wrote anything in an exercise's answer cell, or among its cells."""
    places = [place for place, cell in enumerate(book.cells) if cell.exercise == name]
    if not places:
        return False
    cells = list(book.cells[places[0] : places[-1] + 1])
    if book.assignment:  # in a lesson, its text goes on from here
        cells += takewhile(lambda x: not (x.built or x.exercise), book.cells[places[-1] + 1 :])
    return any(
        cell.source.strip() and not cell.exercise and not cell.built for cell in cells
    ) or any(
        cell.role == "answer" and cell.starter not in ("", cell.digest) and cell.source.strip()
        for cell in cells
        if cell.exercise == name
    )


def _is_unfinished(cell: Cell) -> bool:
    return cell.digest == cell.starter if cell.starter else bool(_GAP.search(cell.source))


def asked_for(name: str, own: list[Cell]) -> frozenset[str]:
    """The variables that are passed to the checks of an exercise."""
    outlines = (x for cell in own for x in (cell.outline, code.outline(cell.check)))
    return frozenset().union(*(outline.checks.get(name, ()) for outline in outlines))


def answer_cells(book: Notebook, name: str) -> list[Cell]:
    """The cells of an exercise that set its answer."""
    own = book.cells_of(name)
    asked = asked_for(name, own)
    return [cell for cell in own if cell.role == "answer" or cell.outline.binds & asked]


def is_untouched(book: Notebook, name: str) -> bool:
    """Whether an exercise's cells are as they were handed out, with none added."""
    own = book.cells_of(name)
    asked, checks = asked_for(name, own), {code.digest(cell.check) for cell in own}
    answers = [cell for cell in own if cell.role == "answer"]
    others = [cell for cell in own if cell.role != "answer" and cell.digest not in checks]
    return (
        bool(answers)
        and all(cell.digest == cell.starter for cell in answers)
        and not any(cell.outline.binds & asked or name in cell.outline.checks for cell in others)
    )
