"""A variant's givens and blanks as HTML, for papers, quizzes and pages alike."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from markupsafe import Markup, escape

from ..exercises.blanks import Part
from ..exercises.plain import Labelled
from ..exercises.shown import as_html, image
from ..exercises.variant import Given, Variant
from ..exercises.wording import written
from ..labels import result_label
from ..language import _
from . import markdown

_EXACT = 6  # decimals


def words(text: str) -> Markup:
    """A hint, an option or a label."""
    return Markup(as_html(text))


def stem(variant: Variant, formula: markdown.Formula = markdown.mathml) -> Markup:
    """The prompt, with all the numbers and the figure that it needs."""
    figure = f"<p>{image(variant.figure, variant.alt)}</p>" if variant.alt else ""
    givens = Markup('<div class="givens">{}</div>').format(
        Markup().join(map(_given, variant.givens))
    )
    return markdown.to_html(variant.prompt, formula) + givens + Markup(figure)


def placed(variant: Variant) -> Iterator[tuple[Part, range]]:
    """Each part, and where its blanks are among all the variant's."""
    start = 0
    for part in variant.parts:
        yield part, range(start, start := start + len(part.blanks))


def blanks(part: Part, places: Sequence[int], field: Callable[[int], Markup]) -> Markup:
    """A part's label and rule, with `field(place)` in each of its blanks."""
    cells = {(x.row, x.column): field(n) for x, n in zip(part.blanks, places, strict=True)}
    rows, columns = (list(dict.fromkeys(names)) for names in zip(*cells, strict=True))
    title = Markup("<b>{}</b>").format(words(part.label))
    title += Markup("&emsp;<small>{}</small>").format(part.rule) if part.rule else ""
    if rows == [""]:
        return Markup('<p class="part">{} {}</p>').format(title, cells["", ""])
    if columns != [""]:
        body = _table(columns, [[x, *(cells.get((x, y), "") for y in columns)] for x in rows])
    else:
        pairs = (Markup('<span class="pair">{} {}</span>').format(x, cells[x, ""]) for x in rows)
        body = Markup("<p>{}</p>").format(Markup(" &emsp;").join(pairs))
    return Markup('<div class="part"><p>{}</p>{}</div>').format(title, body)


def in_words(part: Part, values: Sequence[Any]) -> str:
    """What a part's blanks hold, on one line."""
    pairs = list(zip(part.blanks, values, strict=True))
    if part.form == "names":
        return ", ".join(x.row for x, value in pairs if value == x.options[0]) or _("none")
    rows: dict[str, list[str]] = {}
    for blank, value in pairs:
        rows.setdefault(blank.row if blank.column else "", []).append(blank.text(value))
    return "; ".join(", ".join(row) for row in rows.values())


def _given(given: Given) -> Markup:
    value = given.value
    grid = value.values if isinstance(value, Labelled) else value
    is_grid = isinstance(grid, list) and all(isinstance(row, list) for row in grid)
    if isinstance(value, Labelled) and is_grid:
        rows = zip(value.rows, grid, strict=True)
        body = _table(value.columns or [], [[name, *row] for name, row in rows], *given.axes)
    elif isinstance(value, Labelled):
        body = _table(value.rows, [[given.axes[1], *grid]], given.axes[0])
    elif is_grid:
        body = _table([], [["", *row] for row in grid])
    elif isinstance(value, str) and "\n" in value:
        body = Markup("<pre>{}</pre>").format(value)
    else:
        items = value if isinstance(value, list) else [value]
        body = Markup("<p>{}</p>").format(", ".join(map(_text, items)))
    caption = Markup("<p><i>{}</i></p>").format(words(given.caption)) if given.caption else ""
    return Markup("<div>{}{}</div>").format(caption, body)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    return "–" if value != value else written(value, _EXACT).replace("-", "−")


def _table(
    columns: Sequence[Any], rows: Sequence[Sequence[Any]], corner: str = "", above: str = ""
) -> Markup:
    """Rows that begin with their names. Platforms drop style sheets, so it has attributes."""
    named = bool(corner) or any(row[0] != "" for row in rows)

    def heading(name: Any) -> str:
        return f"<th>{escape(result_label(_text(name)))}</th>" if name != "" else "<td></td>"

    over = f'<th colspan="{len(columns)}" style="text-align:center">{escape(above)}</th>'
    head = f"<tr>{heading('') * named}{over}</tr>" * bool(above)
    head += f"<tr>{heading(corner) * named}{''.join(map(heading, columns))}</tr>"
    head = f"<thead>{head}</thead>" * bool(columns)
    body = "".join(
        f"<tr>{heading(name) * named}{''.join(f'<td>{escape(_text(x))}</td>' for x in cells)}</tr>"
        for name, *cells in rows
    )
    opening = '<table border="1" cellpadding="4" style="border-collapse:collapse;text-align:right">'
    return Markup(f"{opening}{head}<tbody>{body}</tbody></table>")
