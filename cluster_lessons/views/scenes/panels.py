"""The parts that several explorers draw: axes, named points, outlines, trees and member lists."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from typing import NamedTuple, Self

import numpy as np
from matplotlib.ticker import MaxNLocator, ScalarFormatter
from numpy.typing import ArrayLike, NDArray
from scipy.spatial import ConvexHull

from ...language import _, listing
from ...methods.inputs import Floats, Ints
from .. import theme
from ..layout import place_names
from . import svg

MOST_NAMES = 40


class Box(NamedTuple):
    """A part of the picture. Heights run downward."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


@dataclass(frozen=True, eq=False)
class Axes:
    """A box that shows the data from the corner `low` to the corner `high`."""

    box: Box
    low: Floats
    high: Floats

    @classmethod
    def around(cls, box: Box, points: ArrayLike, equal: bool = False, pad: float = 0.1) -> Self:
        """Axes that hold `points`. With `equal`, a unit is as long across as it is up."""
        low, high = np.min(points, axis=0), np.max(points, axis=0)
        middle, half = (low + high) / 2, (high - low) * (0.5 + pad)
        if equal:
            shape = np.array([box.width, box.height])
            half = shape * (half / shape).max()
        half = np.where(half > 1e-13 * np.abs(middle), half, np.maximum(np.abs(middle) / 10, 1))
        return cls(box, middle - half, middle + half)

    def at(self, points: ArrayLike) -> Floats:
        """Where `points` are in the picture."""
        share = (np.asarray(points) - self.low) / (self.high - self.low)
        return share * [self.box.width, -self.box.height] + [self.box.left, self.box.bottom]

    def frame(self, across: str = "", up: str = "", ticks: str = "xy") -> str:
        """The border, the axes' titles, and grid lines with numbers on the axes in `ticks`."""
        left, top, right, bottom = box = self.box
        grid, words = [], []
        if "x" in ticks:
            free = 0.0  # where the last number ended
            for value, label in _ticks(
                self.low[0], self.high[0], box.width / svg.legible(12) / 5.5
            ):
                x, half = self.at([value, 0])[0], svg.width_of(label, 12) / 2
                grid.append(svg.line([(x, top), (x, bottom)]))
                if free <= x - half and x + half <= svg.WIDTH:
                    words.append(svg.text(x, bottom + 11, label, 12, "middle"))
                    free = x + half + 4
        widest = 0.0
        if "y" in ticks:
            for value, label in _ticks(self.low[1], self.high[1], box.height / svg.legible(12) / 3):
                y = self.at([0, value])[1]
                grid.append(svg.line([(left, y), (right, y)]))
                words.append(svg.text(left - 5, y, label, 12, "end"))
                widest = max(widest, svg.width_of(label, 12))
        below = bottom + (15 + svg.legible(13) if "x" in ticks else 13)
        short = svg.abridged((across, up), 13, box.width)[0]
        words.append(named(svg.text((left + right) / 2, below, short, 13, "middle"), short, across))
        turn = f"translate({max(10, left - widest - 16):.0f} {(top + bottom) / 2}) rotate(-90)"
        short = svg.abridged((across, up), 13, box.height)[1]
        words.append(named(svg.text(0, 0, short, 13, "middle", transform=turn), short, up))
        border = svg.rect(left, top, box.width, box.height, "none", stroke=svg.INK, opacity=0.25)
        return svg.group(grid, opacity=0.08) + border + svg.group(words, opacity=0.8)

    def clip(self, parts: Sequence[str]) -> str:
        """`parts`, cut off at the border."""
        left, top, width, height = *self.box[:2], self.box.width, self.box.height
        return (
            f'<svg x="{left}" y="{top}" width="{width}" height="{height}" '
            f'viewBox="{left} {top} {width} {height}">{"".join(parts)}</svg>'
        )


@lru_cache(maxsize=256)
def _ticks(low: float, high: float, most: float) -> list[tuple[float, str]]:
    found = MaxNLocator(max(int(most), 4), steps=[1, 2, 5, 10]).tick_values(low, high)
    values = [float(value) for value in found if low <= value <= high]
    if not 1e-3 < max(-low, high) < 1e8:
        digits = int(np.log10(max(-low, high) / (high - low))) + 3
        return [(value, f"{value:z.{digits}g}".replace("-", "−")) for value in values]
    words = ScalarFormatter(useOffset=False, useMathText=False)
    words.set_scientific(False)
    words.create_dummy_axis()
    return list(zip(values, words.format_ticks(values), strict=True))


def moves_to(spots: Floats) -> NDArray[np.object_]:
    """What `svg.marks` takes, for each of `spots`."""
    return np.array([f"M{x:.1f} {y:.1f}" for x, y in spots.tolist()], dtype=object)


def tooltips(spots: Floats, names: Sequence[str]) -> str:
    """Unseen spots that name the points of a crowd on hover."""
    cases = zip(spots.tolist(), names, strict=True)
    drawn = (
        f'<circle cx="{x:.0f}" cy="{y:.0f}" r="4"><title>{escape(name)}</title></circle>'
        for (x, y), name in cases
    )
    return svg.group(drawn, fill_opacity=0)


def marks(spots: Floats, clusters: Ints, names: Sequence[str]) -> str:
    """A point for each case, with its name as a tooltip."""
    radius = 7 if len(spots) <= 12 else 5 if len(spots) <= 80 else 3.5
    cases = zip(spots.tolist(), clusters.tolist(), names, strict=True)
    drawn = (svg.hover(svg.mark(x, y, cluster, radius), name) for (x, y), cluster, name in cases)
    return svg.group(drawn, data_part="points")


def point_names(
    spots: Floats,
    names: Sequence[str],
    box: Box,
    rows: Collection[int] | None = None,
    gap: float = 0,
) -> str:
    """Names beside the points, or beside those in `rows`. It is slow, so keep the result."""
    chosen = list(range(len(spots)) if rows is None else rows)
    if not 0 < len(chosen) <= MOST_NAMES:
        return ""
    if theme.on_slide() and len(chosen) > 12:  # room for the few that stand furthest from the rest
        apart = np.sort(np.linalg.norm(spots[chosen, None] - spots, axis=2), axis=1)[:, 1]
        chosen = chosen[:8] if rows else np.argsort(-apart)[:8].tolist()
    size = svg.legible(15 if len(spots) <= 12 else 12)
    short = svg.abridged(names, size, 120)
    words = [short[row] for row in chosen]
    sizes = [(svg.width_of(word, size), size + 1) for word in words]
    others = np.delete(spots, chosen, axis=0)
    centers, leaders = place_names(
        spots[chosen], sizes, box, gap + (9 if size >= 15 else 6), others
    )
    lines, texts = [], []
    for row, center, leader in zip(chosen, centers, leaders, strict=True):
        if not np.isnan(leader[0]):
            lines.append(svg.line([spots[row], leader], opacity=0.35))
        if not np.isnan(center[0]):
            word = svg.text(center[0], center[1], short[row], size, "middle")
            texts.append(named(word, short[row], names[row]))
    return "".join(lines) + svg.halo(texts)


def named(text: str, short: str, name: str) -> str:
    """`text`, with the full `name` on hover if it shows a `short` one."""
    return text if short == name else svg.hover(text, name)


def outline(spots: Floats, cluster: int, margin: float = 11) -> str:
    """A soft patch behind a cluster's points: their convex hull, with rounded corners."""
    # Joggling lets Qhull take points that lie on one line.
    hull = spots[ConvexHull(spots, qhull_options="QJ").vertices if len(spots) > 3 else ...]
    hull = np.vstack([hull, hull[:1]])
    paint = svg.color(cluster)
    return svg.polygon(
        hull, paint, stroke=paint, stroke_width=2 * margin, stroke_linejoin="round", opacity=0.2
    )


def outlines(spots: Floats, clusters: Ints) -> str:
    """The patch of every cluster."""
    return "".join(outline(spots[clusters == c], c) for c in np.unique(clusters).tolist() if c)


def tree_axes(box: Box, names: Sequence[str], tallest: float) -> tuple[Axes, str]:
    """Axes for (height, leaf position) with the first leaf on top, and the leaves' names."""
    size = min(15, box.height / len(names) * 0.95)
    room = 1.05 * box.height / len(names)
    words = svg.abridged(names, size, 0.45 * box.width)
    if max(svg.legible(size), 8) > room:  # too many to name
        words = ("",) * len(names)
    inner = box._replace(left=box.left + max(svg.width_of(word, size) for word in words) + 14)
    axes = Axes(inner, np.array([0, len(names) - 0.5]), np.array([1.1 * tallest or 1, -0.5]))
    spots = axes.at([(0, leaf) for leaf in range(len(names))]).tolist()
    leaves = (
        named(svg.text(x - 10, y, word, size, "end"), word, name)
        for (x, y), word, name in zip(spots, words, names, strict=True)
        if word
    )
    return axes, "".join(leaves)


def everyone(names: Sequence[str], clusters: Ints) -> list[list[str]]:
    """Each cluster's names."""
    return [
        [names[row] for row in np.flatnonzero(clusters == c).tolist()] for c in np.unique(clusters)
    ]


def members(
    box: Box, names: Sequence[str], clusters: Ints, flags: Mapping[int, str] | None = None
) -> str:
    """A heading, then each cluster's names. A row in `flags` comes first, flagged and in bold."""
    flags, indent, comma = flags or {}, 4.8 * svg.legible(13), listing(["", ""])
    room = box.width - indent
    short = svg.abridged(names, 14, room - 30 if len(names) <= MOST_NAMES else 110)
    lists = [
        sorted(np.flatnonzero(clusters == c).tolist(), key=lambda row: row not in flags)
        for c in range(1, clusters.max() + 1)
    ]

    def flow(rows: list[int], size: float) -> list[list[int]]:
        lines: list[list[int]] = []
        used = room
        for row in rows[:120]:  # more than ever fit
            width = svg.width_of(short[row] + comma, size) * 1.1 ** (row in flags)
            width += size * (row in flags)
            if used + width > room:
                lines.append([])
                used = 0
            lines[-1].append(row)
            used += width
        return lines

    def entry(row: int) -> str:
        title = "" if short[row] == names[row] else f"<title>{escape(names[row])}</title>"
        bold = ' font-weight="700"' if row in flags else ""
        return f"<tspan{bold}>{title}{flags.get(row, '')}{escape(short[row])}</tspan>"

    for size in dict.fromkeys(map(svg.legible, (15, 13, 12))):
        flowed, pitch = [flow(rows, size) for rows in lists], size * 1.25
        free = int((box.height - 28 - 4 * len(lists)) // pitch)
        if sum(map(len, flowed)) <= free:
            break
    while sum(map(len, flowed)) > max(free, len(flowed)):
        max(flowed, key=len).pop()
    parts = [svg.heading(box.left, box.top + 12, _("Clusters (and their sizes)"))]
    y = box.top + 28 + pitch / 2
    for cluster, (lines, rows) in enumerate(zip(flowed, lists, strict=True), start=1):
        written = [[entry(row) for row in line] for line in lines]
        if sum(map(len, lines)) < len(rows):
            written[-1][max(len(lines[-1]) - 1, 1) :] = ["…"]
        ends = [comma] * (len(lines) - 1) + [""]
        words = (
            svg.text(box.left + indent, y + i * pitch, "", size).replace(
                "</text>", f"{comma.join(line)}{ends[i]}</text>"
            )
            for i, line in enumerate(written)
        )
        parts += [
            svg.mark(box.left + 7, y, cluster),
            svg.text(box.left + 17, y, str(cluster), size, font_weight=700),
            svg.text(box.left + indent - 5, y, f"({len(rows)})", 11, "end", opacity=0.75),
            svg.group(words, data_part="members"),
        ]
        y += pitch * len(lines) + 4
    return "".join(parts)
