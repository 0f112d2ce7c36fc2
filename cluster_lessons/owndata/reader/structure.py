"""Finding the table among titles, notes and blank space.

One rule does it. A column is a number column if it holds more numbers than words. The body is the
run of rows that have numbers in those columns. The header is the rows above the body that help to
name its columns. Everything else is a title or a note, and is reported as such.
"""

import numpy as np

from ...arguments import argument
from ...errors import InputError
from ...language import _, listing
from . import headers
from .cells import BLANK, MISSING, NUMBER, TEXT, quote, tidy
from .sheet import Sheet
from .vocabulary import CONTINUED, NOTE


def find_table(page: Sheet, header_rows: int | None, notes: list) -> tuple[Sheet, dict[int, str]]:
    """The body of the one table on `page`, and the names of its columns by their place there."""
    if not page.numeric.any():
        message = _("Found no table of numbers, with a row per case and a column per variable.")
        raise InputError(message)
    if page.lines[0] == 0:  # SPSS declares its names, and all its other rows are cases
        body = page.only(1 + np.flatnonzero(page.filled[1:]))
        return headers.name_columns(body, [tidy(name) for name in page.cells[0]], notes)
    first, last = _extent(page)
    head = headers.find(page, first, last, header_rows)
    first = head[-1] + 1 if head else first
    rows = first + np.flatnonzero(page.filled[first : last + 1])
    worded = page.has(NUMBER, TEXT)
    if page.has(TEXT)[rows].sum() * 2 > len(rows):
        rows = rows[worded[rows]]  # among named rows, "---" is a rule
    if not len(rows):
        raise InputError(_("The file has a header but no rows under it."))
    rows = _one_table(page, rows, head, notes)
    names = headers.names(page, head, rows)
    if page.separator and page.has(NUMBER)[rows].any():
        names = _check_widths(page.only(rows[page.has(NUMBER)[rows]]), page.widths[head], names)
    around = [row for row in np.flatnonzero(worded) if not (first <= row <= last or row in head)]
    if titles := [f"“{quote(page.cells[row])}”" for row in around]:
        notes.append(_("Set aside as titles or notes: {lines}.").format(lines=listing(titles, 6)))
    for top, left, bottom, _right in page.merged:
        # A name merged down several rows belongs to each of them.
        if first <= top <= last and left < len(names) and page.kinds[top, left] == TEXT:
            page.cells[top : bottom + 1, left] = page.cells[top, left]
            page.kinds[top : bottom + 1, left] = TEXT
    return headers.name_columns(page.only(rows), names, notes)


def _is_remark(page: Sheet, row: int) -> bool:
    """Whether a row is a ruled line, or opens as "Source:" does."""
    words = [tidy(cell) for cell in page.cells[row, page.kinds[row] >= NUMBER][:1]]
    lone = (page.kinds[row] == NUMBER).sum() < 2
    return lone and all(NOTE.fullmatch(word) or word.endswith((":", "：")) for word in words)


def _extent(page: Sheet) -> tuple[int, int]:
    """The first and last row with numbers, leaving out titles and notes such as "Year, 2016"."""
    numbers, words, filled = page.count(NUMBER), page.count(TEXT), page.filled
    present = numbers + page.count(MISSING)
    mostly = (present > 0) & (present >= words)
    data = np.flatnonzero(mostly if mostly.any() else numbers)
    # Where the rows have names, numbers with none that lie below a footnote are left-overs.
    worded = page.has(TEXT)
    if len(named := data[worded[data]]) > 2:
        data = data[(data <= named[-1]) | (worded.cumsum()[data] == worded[: named[-1] + 1].sum())]
    wordy = (words > present) & (words * 2 > page.numeric.sum())
    narrow = filled * 2 <= np.median(filled[data])

    start, stop = 0, len(data)
    for row in np.flatnonzero(wordy[: data[min(headers.TALLEST, stop - 1)]]).tolist():
        above = data[data < row]
        headed = len(above) > 2 and above[0] and words[above[0] - 1]  # a small table of its own
        if all(filled[above] < filled[row]) and all(numbers[above] <= 1) and not headed:
            start = len(above)
    lone = (filled == 1) & narrow & (wordy.cumsum() == wordy)  # above the first row of headings
    while start < stop - 1 and (lone[data[start]] or _is_remark(page, data[start])):
        start += 1

    tail = stop
    while tail > start + 1 and (_is_remark(page, data[tail - 1]) or narrow[data[tail - 1]]):
        tail -= 1
    unbroken = filled[data[start] : data[tail - 1]].all()
    notes = (at for at in data[tail:] if _is_remark(page, at) or (unbroken and not filled[at - 1]))
    last = int(data[data < next(notes, np.inf)][-1])
    # A full row of words that touches the body belongs to it, with text where numbers should be.
    for row in range(last + 1, len(filled)):
        if not words[row] or filled[row] < filled[last] or _is_remark(page, row):
            break
        last = row
    return int(data[start]), last


def _one_table(page: Sheet, body: np.ndarray, head: list[int], notes: list[str]) -> np.ndarray:
    """`body` without the header where it repeats on a new page. Refuse a second table."""
    headings = {tuple(map(tidy, page.cells[row])) for row in head}
    numbers, wordy = page.count(NUMBER), page.count(TEXT) > page.count(NUMBER)
    after_break = np.r_[False, page.filled[:-1] < min(2, page.filled.max())]
    like_header = (page.cells[:, None, :2] == page.cells[None, head, :2]).all(axis=2).any(axis=1)
    repeats: list[int] = []
    for row in body[1:][(wordy | after_break | like_header)[body[1:]]]:
        values = page.cells[row, page.numeric & (page.kinds[row] >= NUMBER)]
        if tuple(map(tidy, page.cells[row])) in headings:
            titles = (quote(page.cells[r]) for r in range(body[0], row)[-2:] if not numbers[r])
            title = " ".join(titles) if row - 1 not in repeats else ""
            if not title or CONTINUED.search(title):
                repeats.append(row)
                continue
        else:
            words = wordy[row] and (after_break[row] or len(set(values)) > 1)
            years = after_break[row] and len(values) > 1 and headers.are_years(values)
            if page.filled[row] < 2 or row == body[-1] or not (words or years):
                continue
        message = _(
            "Line {line} (“{text}”) has headings where numbers should be, as if a second table "
            "began. Correct it, or choose one table with {lines}."
        )
        ends = [*head, body[0]][0], body[(body < row) & (numbers[body] > 0)].max(initial=body[0])
        lines = tuple(int(page.lines[end]) for end in ends)
        raise page.error(row, message, lines=argument("lines", lines))
    if repeats:
        message = _("The header is repeated on lines {lines}; the rows were read as one table.")
        notes.append(message.format(lines=listing(page.lines[repeats])))
    return body[~np.isin(body, repeats)]


def _check_widths(rows: Sheet, head: np.ndarray, names: list[str]) -> list[str]:
    """Refuse rows of a text file whose values may have slipped into the wrong columns."""
    fields, usual = rows.widths, int(np.bincount(rows.widths).argmax())
    reach = rows.kinds.shape[1] - (rows.kinds[:, ::-1] != BLANK).argmax(axis=1)
    width = max(head, default=usual)
    one_short = len(head) == 1 and usual == reach.max() == width + 1
    if one_short and headers.lacks_corner(names[0], rows):
        names, width = ["", *names[:-1]], width + 1
    named = max((column for column, name in enumerate(names, 1) if name), default=width)
    too_long = (reach > width) | ((reach > named) & (fields > usual))
    if not too_long.any():
        width = max(reach.max(), named if len(head) else 0)
    if (wrong := too_long if too_long.any() else fields < width).any():
        message = _(
            "Line {line} (“{text}”) has {found} fields where {expected} are expected, so its "
            "values cannot be matched to columns. Look for a missing value, a separator inside a "
            "name or number, or a file that was cut short."
        )
        raise rows.error(int(wrong.argmax()), message, found=fields[wrong][0], expected=width)
    return names
