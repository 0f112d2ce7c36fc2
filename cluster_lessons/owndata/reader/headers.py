"""Which rows above a table's body name its columns, and the names that they make."""

import re
from collections.abc import Iterable
from itertools import chain, count

import numpy as np

from ...arguments import argument
from ...errors import InputError
from ...language import _, listing
from .cells import BLANK, NUMBER, TEXT, Cell, chinese, quote, spelled, tidy
from .sheet import Sheet
from .vocabulary import HEADING, NAME_HEADING, REMARK

TALLEST = 30  # rows of titles and headings


def find(page: Sheet, first: int, last: int, header_rows: int | None) -> list[int]:
    """The header's rows, given the first and last row that have numbers."""
    used = np.count_nonzero(page.kinds[first : last + 1], axis=0) > 0
    head = _worded(page, first, used)
    if header_rows is not None:
        top = head[0] if head else first
        return (top + np.flatnonzero(page.filled[top:])[:header_rows]).tolist()
    below = page.only(first + np.flatnonzero(page.count(NUMBER)[first : last + 1])[:20])
    if len(below.cells) > 1 and below.lines[0] == page.lines[first]:
        verdict = _numbers_as_names(below, page.cells[head][:, page.numeric & used])
        if verdict is None:
            raise _unsure(page, first, len(head))
        if verdict:
            head = sorted({*_worded(page, first + 1, used), first})
            if page.count(TEXT)[first + 1] and not page.count(NUMBER)[first + 1]:
                head.append(first + 1)  # units under the years
    for above, row in enumerate(head[1:], 1):
        if _names_a_case(page, row, head[0], used) and not _numbered(page.cells[row]):
            raise _unsure(page, row, above)
    # A name alone under the header is a row of the body: a section, or a case with no values.
    while (
        len(head) > 1
        and not page.kinds[head[-1], page.numeric].any()
        and (len(head) == 2 or page.kinds[head[:-1]][:, page.kinds[head[-1]] != BLANK].any())
        and not HEADING.fullmatch(quote(page.cells[head[-1]]))
    ):
        head.pop()
    return head


def _unsure(page: Sheet, row: int, above: int) -> InputError:
    message = _("Is line {line} (“{text}”) header or data? If header, use {header}; else {data}.")
    header, data = argument("header_rows", above + 1), argument("header_rows", above)
    return page.error(row, message, header=header, data=data)


def _worded(page: Sheet, end: int, used: np.ndarray) -> list[int]:
    """Walk up from row `end` for as long as rows add to the names of the columns."""
    numeric, corner = page.numeric & used, used.argmax()
    rows = np.flatnonzero(page.has(NUMBER, TEXT)[:end])[-TALLEST:].tolist()
    top, found = end, np.full(len(used), "", dtype=object)
    for row in reversed(rows):
        words = np.array([tidy(cell) for cell in page.cells[row]], dtype=object)
        has = (words != "") & used
        full, title = has[used].all(), has.sum() == 1 and has[corner]
        if not full and (title or any(map(REMARK.search, words))):
            continue
        unnamed, over_numbers = has & (found == ""), (has & numeric).sum()
        repeated = len(set(found[numeric])) < numeric.sum()
        spread = over_numbers > 1 and (full or has.sum() > 2 or not has[corner])
        groups = top == row + 1 and (spread or (repeated and over_numbers))
        names_labels = unnamed.any() and over_numbers and page.filled[row:top].all()
        if (unnamed & numeric).any() or names_labels or groups:
            top, found = row, words + found
    return [row for row in rows if row >= top]


def _numbers_as_names(rows: Sheet, above: np.ndarray) -> bool | None:
    """Whether the first of `rows` is a header (years, months, 1 2 3); None if unsure."""
    numbers, *later = (cells[rows.kinds[row] == NUMBER] for row, cells in enumerate(rows.cells))
    steps, numbered = np.diff([_size(cell) for cell in numbers]), _numbered(numbers)
    rising = len(numbers) > 2 and bool((steps > 0).all())
    counting = rising and len(set(steps)) == 1
    if numbered and _bracketed(numbers) and not any(map(_bracketed, later)):
        return True
    years = are_years(numbers) and not all(map(are_years, later[:3]))
    labels = ~rows.numeric & ((rows.kinds == TEXT).mean(axis=0) >= 0.5)
    left = rows.kinds.any(axis=0).argmax()
    labels[left] |= rows.kinds[0, left] in (TEXT, BLANK)
    corner = [tidy(cell) for cell in rows.cells[0, labels] if tidy(cell)]
    titled = any(map(HEADING.fullmatch, corner)) and "乙" not in rows.cells  # 甲 may be a case
    unnamed = labels.any() and not corner
    headings = [quote(column, 1000) for column in above.T]
    if all(headings) and len(set(headings)) == len(headings):
        # The columns have names already, so only a row with no name of its own adds to them.
        if unnamed or titled:
            return years or counting or numbered
        smallest = numbered and counting and min(map(_size, chain(*later))) > 3 * _size(numbers[-1])
        return None if smallest else False
    if (years and len(numbers) > 1) or ((years or counting) and (unnamed or titled)):
        return True
    if len(above):
        return None if years else False
    if titled or (rows.kinds[0, rows.numeric] == TEXT).any():
        return titled or None
    whole_over_fractions = _whole(numbers) and not any(map(_whole, later))
    if whole_over_fractions and not corner and list(map(tidy, numbers[:2])) == ["0", "1"]:
        return True  # as pandas numbers its columns
    doubt = years or (unnamed and not rows.numeric[left]) or (rising and whole_over_fractions)
    return None if doubt or (counting and len(numbers) > 3) else False


def _names_a_case(page: Sheet, row: int, top: int, used: np.ndarray) -> bool:
    """Whether a lower header row has a name of its own, as "Tibet, n.d., n.d." does."""
    column = (~page.numeric & used).argmax()
    name, heading = tidy(page.cells[row, column]), tidy(page.cells[top, column])
    full = not page.numeric[column] and page.kinds[row, page.numeric & used].all()
    own = name not in ("", heading) and not HEADING.fullmatch(name)
    return bool(full and own and heading) and chinese(name) == chinese(heading)


def _size(cell: Cell) -> float:
    if not (parts := spelled(tidy(cell))):
        return np.nan
    return float(re.sub(rf"[^-\deE{parts.marks[0]}]", "", parts.digits).replace(",", "."))


def _numbered(cells: np.ndarray) -> bool:
    """Whether the numbers among `cells` are 1, 2, 3, ..., as yearbooks number their columns."""
    sizes = [size for size in map(_size, cells) if size == size]
    return len(sizes) > 1 and set(np.diff(sizes)) == {1} and (sizes[0] == 1 or _bracketed(cells))


def _bracketed(cells: np.ndarray) -> bool:
    return sum(tidy(cell).endswith((")", "）")) for cell in cells) > max(1, len(cells) - 2)


def _whole(numbers: np.ndarray) -> bool:
    return all(tidy(cell).isdecimal() for cell in numbers)


def are_years(numbers: Iterable[Cell]) -> bool:
    """Whether all of `numbers` could be years."""
    return all(re.fullmatch(r"(19|20)\d\d(\.0)?", tidy(cell)) for cell in numbers)


def lacks_corner(first_name: str, rows: Sheet) -> bool:
    """Whether a header that is one field short omits the heading of the row names, as R's does."""
    if not rows.numeric[1]:  # the first heading has a column of words to go with
        return not rows.numeric[0] or _whole(rows.cells[:, 0])
    if NAME_HEADING.fullmatch(first_name) and first_name.casefold() not in ("area", "year"):
        return False
    return list(map(tidy, rows.cells[:3, 0])) == ["1", "2", "3"] or rows.kinds[0, 0] == TEXT


def names(page: Sheet, head: list[int], body: np.ndarray) -> list[str]:
    """Each column's headings from top to bottom, a group's heading going to all its columns."""
    used, parts = page.kinds[body].any(axis=0), np.vectorize(tidy, "O")(page.cells[head])
    spans, written = [span for span in page.merged if span[0] in head], parts != ""
    for top, left, _bottom, right in spans:
        row, covered = parts[head.index(top)], slice(left + 1, right + 1)
        row[covered] = np.where(used[covered], row[left : left + 1], "")
    # Where merged cells were lost, a heading covers the subheadings to its right.
    for level, row in enumerate([] if spans else parts[:-1], 1):
        starts, below = written[:level].any(axis=0), written[level:].any(axis=0)
        for column in range(used.argmax() + 1, len(row)):
            if not starts[column] and below[column] and below[column - 1]:
                row[column] = row[column - 1]
    joined = [" ".join(dict.fromkeys(filter(None, column))) for column in parts.T]
    above = [" ".join(dict.fromkeys(filter(None, column))) for column in parts[:-1].T]
    # The columns' numbers add nothing to names that differ already.
    named = [above[column] for column in np.flatnonzero(page.numeric & used)]
    distinct = len(set(named) - {""}) == len(named)
    return above if head and distinct and _numbered(page.cells[head[-1]]) else joined


def name_columns(body: Sheet, given: list[str], notes: list[str]) -> tuple[Sheet, dict[int, str]]:
    """`body` without its empty columns, and by place a name of its own for each of the others."""
    places = np.flatnonzero((body.kinds >= NUMBER).any(axis=0)).tolist()
    if empty := [name for at, name in enumerate(given) if name and at not in places]:
        notes.append(_("Set aside as empty: the columns {names}.").format(names=listing(empty)))
    body, given = body.only(slice(None), places), [given[at] for at in places]
    if not any(given):
        message = _("Found no header, so the columns are x1, x2, ... If it has one, use {header}.")
        notes.append(message.format(header=argument("header_rows", 1)))
    # An unnamed first column holds the row names, unless it is one more column of amounts.
    corner = not given[0] and (any(given) or not body.numeric[0])
    names: list[str] = []
    for position, heading in enumerate(given):
        base = heading or ("row" if corner and not position else f"x{position + 1 - corner}")
        tries = chain([base], (f"{base} ({number})" for number in count(2)))
        names.append(next(x for x in tries if x not in names and (x == heading or x not in given)))
    if repeated := [name for name in dict.fromkeys(given) if name and given.count(name) > 1]:
        notes.append(_("Repeated headings were numbered: {names}.").format(names=listing(repeated)))
    return body, dict(zip(places, names, strict=True))
