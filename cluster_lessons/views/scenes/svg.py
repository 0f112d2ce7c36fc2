"""SVG as strings. Every function here that takes words escapes them.

Lines and letters take `currentColor`, so that one picture suits light and dark themes.
"""

import re
from collections.abc import Iterable
from functools import cache
from html import escape

import numpy as np
from matplotlib.markers import MarkerStyle
from numpy.typing import ArrayLike

from .. import layout, theme

WIDTH, HEIGHT = 960, 380
SLIDE_SCALE = 1.25  # pixels to a unit
# Arial has the same widths everywhere, so names that fit on one system fit on all.
FONTS = "Arial,'Liberation Sans','PingFang SC','Microsoft YaHei','Noto Sans CJK SC',sans-serif"
INK = "currentColor"
PAPER = "var(--jp-layout-color0,#fff)"
GRAY = "#8A9299"  # stands out from white and from black
ACCENT = "#E69F00"


def legible(size: float) -> float:
    """`size`, or on a slide at least what is read from the back of a room."""
    return max(size, 20 / SLIDE_SCALE) if theme.on_slide() else size


def width_of(words: str, size: float) -> float:
    """How wide `text` will draw `words`."""
    return layout.text_width(words, legible(size))


def shorten(words: str, size: float, room: float) -> str:
    """`words`, ending in an ellipsis if `text` would draw them wider than `room`."""
    return layout.shorten(words, legible(size), room)


def abridged(names: Iterable[str], size: float, room: float) -> tuple[str, ...]:
    """`names`, shortened so that they fit `room` and can still be told apart."""
    return layout.abridged(tuple(names), legible(size), room)


def fitting(words: str, room: float, largest: float) -> float:
    """The size, up to `largest`, at which `words` fit into `room`."""
    return min(largest, room / (layout.text_width(words, 1) or 1))


def _attributes(values: dict[str, object]) -> str:
    return "".join(f' {name.replace("_", "-")}="{value}"' for name, value in values.items())


def group(parts: Iterable[str], **look: object) -> str:
    """`parts` with a look in common. `data_part="name"` names them, for tests."""
    return f"<g{_attributes(look)}>{''.join(parts)}</g>"


def hover(shape: str, words: str) -> str:
    """`shape` with a tooltip."""
    return f"<g><title>{escape(words)}</title>{shape}</g>"


def text(
    x: float, y: float, words: str, size: float = 14, anchor: str = "start", **look: object
) -> str:
    """One line of text, whose middle is at height `y`.

    >>> "a&lt;b" in text(0, 0, "a<b")
    True
    """
    size = legible(size)
    return (
        f'<text x="{x:.1f}" y="{y + 0.35 * size:.1f}" font-size="{size:.3g}" '
        f'text-anchor="{anchor}"{_attributes(look)}>{escape(words)}</text>'
    )


def heading(x: float, y: float, words: str, room: float = WIDTH) -> str:
    """A panel's title."""
    return text(x, y, shorten(words, 15.5, room), 15, font_weight=600)


def halo(parts: Iterable[str]) -> str:
    """Text that stays readable over lines."""
    look = f"stroke:{PAPER};stroke-width:3px;stroke-linejoin:round;paint-order:stroke"
    return group(parts, style=look)


def _corners(points: ArrayLike) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in np.asarray(points).tolist())


def line(points: ArrayLike, color: str = INK, width: float = 1, **look: object) -> str:
    """A line through `points`."""
    return (
        f'<polyline points="{_corners(points)}" fill="none" stroke="{color}" '
        f'stroke-width="{width}"{_attributes(look)}/>'
    )


def segments(ends: ArrayLike, color: str = INK, width: float = 1, **look: object) -> str:
    """Separate straight lines, each from one point to another."""
    rows = np.reshape(ends, (-1, 4)).tolist()
    path = "".join(f"M{a:.1f} {b:.1f}L{c:.1f} {d:.1f}" for a, b, c, d in rows)
    return f'<path d="{path}" stroke="{color}" stroke-width="{width}"{_attributes(look)}/>'


def polygon(points: ArrayLike, fill: str, **look: object) -> str:
    """A closed shape."""
    return f'<polygon points="{_corners(points)}" fill="{fill}"{_attributes(look)}/>'


def rect(x: float, y: float, width: float, height: float, fill: str, **look: object) -> str:
    """A rectangle, from its top left corner."""
    return (
        f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
        f'fill="{fill}"{_attributes(look)}/>'
    )


def ring(x: float, y: float, radius: float, **look: object) -> str:
    """An empty circle, which draws the eye to a point."""
    return (
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="none" stroke="{INK}" '
        f'stroke-width="1.6"{_attributes(look)}/>'
    )


def color(cluster: int) -> str:
    """The theme's color for a cluster, or gray for none."""
    return theme.color(cluster) if cluster > 0 else GRAY


def mark(x: float, y: float, cluster: int = 0, radius: float = 5.5, hollow: bool = False) -> str:
    """A point in its cluster's color and shape."""
    return marks([f"M{x:.1f} {y:.1f}"], cluster, radius, hollow)


def marks(moves: Iterable[str], cluster: int, radius: float, hollow: bool = False) -> str:
    """Many points of one cluster as one path. `moves` go to each, as "M10 20" does."""
    paint = f'fill="{color(cluster)}" stroke="{INK}" stroke-width=".6"'
    if hollow:
        paint = (
            f'style="fill:{PAPER}" stroke="{color(cluster)}" stroke-width="{min(2, radius / 2)}"'
        )
    shape = outline(cluster, radius)
    return f'<path d="{"".join(move + shape for move in moves)}" {paint}/>'


@cache
def outline(cluster: int, r: float) -> str:
    """The path of a cluster's marker, relative to its center."""
    marker = MarkerStyle(theme.marker(cluster))
    if marker.get_marker() == "o":
        return f"m{-r} 0a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0z"
    corners = np.asarray(marker.get_path().vertices)[:-1]
    corners = marker.get_transform().transform(corners) * [1, -1]
    moves = np.diff(corners * 1.3 * r / np.hypot(*corners.T).max(), axis=0, prepend=0)
    return "m" + " ".join(f"{x:z.1f} {y:z.1f}" for x, y in moves.tolist()) + "z"


def number(value: float, scale: float | None = None) -> str:
    """`value` with the decimals that suit numbers of about the size `scale`.

    >>> number(2.2034), number(-1234.56), number(3.0, scale=500), number(2e-7)
    ('2.20', '−1,235', '3.0', '2e−07')
    """
    size = abs(value if scale is None else scale)
    if size and not 1e-3 <= size < 1e12:
        return f"{value:.4g}".replace("-", "−").replace("inf", "∞")
    decimals = 0 if size >= 1000 else 1 if size >= 100 else 2 if size >= 1 or not size else 3
    decimals += 2 * (0 < size < 0.1)
    return f"{value:z,.{decimals}f}".replace("-", "−")


def operand(value: float, scale: float | None = None) -> str:
    """A `number` to go into a formula, where a comma would part two arguments."""
    return number(value, scale).replace(",", "")


def formula(x: float, y: float, words: str, size: float, room: float) -> str:
    """Text in which ^{...} is an exponent, made smaller if it is wider than `room`."""
    size = fitting(re.sub("[{^}]", "", words), room, size)
    small = legible(0.7 * size)
    raised = f'<tspan dy="-6" font-size="{small:.3g}">\\1</tspan><tspan dy="6">\u200b</tspan>'
    return re.sub(r"\^\{(.*?)\}", raised, text(x, y, words, size))
