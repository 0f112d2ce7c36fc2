"""The PCA explorer: turn an axis by hand, then let the components choose the variables."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...errors import InputError
from ...labels import region
from ...language import _, listing
from ...methods.inputs import Floats, Ints, Table, cluster_count, number_within, whole_number
from ...methods.pca import PCA
from ...methods.pca import pca as analyze
from ...methods.pca_ward import pca_then_ward
from ...methods.ranking import rank_clusters
from .. import theme
from ..layout import abridged
from . import controls, panels, svg
from .cases import drawable, names_of, position, variables_of
from .controls import Control
from .panels import Axes, Box
from .picture import Picture
from .scene import Scene, quietly, remembered

_MOST_ROWS, _MOST_CLUSTERS = 500, 10
_PLANE = Box(24, 28, 310, 258)
_COMPONENTS, _VARIABLES = 8, 10  # the most that are drawn


def pca(
    table: Table | Mapping[Any, Table],
    k: int | None = None,
    variance: float = 0.9,
    cutoff: float = 0.4,
    year: Any = None,
) -> Scene:
    """Turn an axis to find the first component; move the thresholds of `cl.pca_then_ward`.

    Clusters are ranked as by `cl.rank_clusters`. The axis turns in the plane of the two columns
    that vary most.

    Args:
        table: Up to 500 cases, one to a row; or `{year: table}`, which adds a slider for the year.
        k: The number of clusters; by default 4.
        variance: The share of the variance that the components kept must hold.
        cutoff: How large an eigenvector's entry must be to keep its variable.
        year: The year to open at; by default the first.

    >>> import cluster_lessons as cl
    >>> explorer = cl.explore.pca(cl.load("urban_consumption", 2015))
    >>> "93.60%" in explorer.picture.value
    True
    """
    by_year = isinstance(table, Mapping) and table and all(map(_is_table, table.values()))
    tables = dict(table) if by_year else {"": table}
    years = [_Year.of(each) for each in tables.values()]
    periods, fewest = names_of(pd.Index(list(tables))), min(len(each.frame) for each in years)
    k = (
        min(4, fewest)
        if k is None
        else whole_number("k", cluster_count(k, fewest), 1, _MOST_CLUSTERS)
    )
    variance, cutoff = (
        number_within("variance", variance, 0, 1),
        number_within("cutoff", cutoff, 0, 1),
    )
    start = position("year", year, pd.Index(list(tables)), 0)

    @remembered
    def classes(year: int, variance: float, cutoff: float, k: int) -> tuple[int, list[str], Ints]:
        frame = years[year].frame
        found = pca_then_ward(frame, k, variance, cutoff)
        return found.components, found.variables, rank_clusters(frame, found.labels).to_numpy()

    def moves(year: int, now: Ints, *settings: Any) -> dict[int, str]:
        try:
            before = quietly(classes, year - 1, *settings)[2]
        except InputError:
            return {}  # that year has no classes at these thresholds
        was = dict(zip(years[year - 1].keys, before.tolist(), strict=True))
        change = [
            was.get(key, rank) - rank for key, rank in zip(years[year].keys, now, strict=True)
        ]
        return {row: "▲" if up > 0 else "▼" for row, up in enumerate(change) if up}

    def draw(angle: int, variance: float, cutoff: float, k: int, year: int = 0) -> Picture:
        this = years[year]
        turned, about_axis = this.turned(angle)
        note = _("Covariance PCA, then Ward's method. Cluster 1 has the highest mean row total.")
        try:
            count, kept, ranks = classes(year, variance, cutoff, k)
        except InputError:
            # The entries stay in view, since they show how far to lower the cutoff.
            count = quietly(classes, year, variance, 0, k)[0]
            parts = [turned, _scree(this.pca, count, variance), _entries(this, count, cutoff, [])]
            advice = _(
                "No entry is above {cutoff:g}, so no variable is kept. Move Cutoff to the left."
            )
            return Picture(f"{about_axis} {advice.format(cutoff=cutoff)}", parts, note)
        flags = moves(year, ranks, variance, cutoff, k) if year else {}
        if year:
            note += " " + _("▲▼ moved up or down since {year}.").format(year=periods[year - 1])
        parts = [
            turned,
            _scree(this.pca, count, variance),
            _entries(this, count, cutoff, kept),
            panels.members(Box(700, 0, 958, svg.HEIGHT), this.names, ranks, flags),
        ]
        short = abridged(tuple(this.variables), 10, 130)
        chosen = (short[column] for column in np.flatnonzero(this.frame.columns.isin(kept)))
        sentence = _("Components needed: {count}, holding {share:.2%}. Variables kept: {kept}.")
        share = this.pca.cumulative.iloc[count - 1]
        sentence = sentence.format(count=count, share=share, kept=listing(chosen, most=4))
        return Picture(f"{about_axis} {sentence}", parts, note, panels.everyone(this.names, ranks))

    angles = {a: f"{a}°" for a in range(181)}
    best = round(np.degrees(np.arctan2(*years[start].pair.eigenvectors.to_numpy()[::-1, 0]))) % 180
    shares = {v: f"{100 * v:g}%" for v in sorted({*(i / 100 for i in range(50, 101)), variance})}
    cutoffs = {c: f"{c:g}" for c in sorted({*(i / 50 for i in range(50)), cutoff})}
    first = {
        "angle": Control(
            "slider", _("Angle"), angles, 0, 260, offline=(best // 2, best, (best + 90) % 180)
        ),
        "variance": Control("slider", _("Variance"), shares, variance, 280, (0.8, 0.9, 0.95)),
        "cutoff": Control("slider", _("Cutoff"), cutoffs, cutoff, 280, (0.3, 0.4, 0.5)),
    }
    second = {"k": controls.clusters(k, 1, min(max(k, 8), fewest), offline=())}
    if len(years) > 1:
        second = {
            "year": Control("slider", _("Year"), dict(enumerate(periods)), start, 300)
        } | second
    return Scene(draw, first, second)


def _is_table(value: object) -> bool:
    """Tells `{year: table}` from `{column: values}`, which is one table."""
    return np.ndim(np.asarray(value, dtype=object)) == 2


@dataclass(frozen=True, eq=False)
class _Year:
    """One table, with all that the controls leave unchanged."""

    frame: pd.DataFrame
    names: list[str]
    keys: list[str]  # by which a case is found in another year
    variables: list[str]
    pca: PCA
    pair: PCA  # of the two columns that are drawn
    axes: Axes
    spots: Floats
    backdrop: str
    points: str

    @classmethod
    def of(cls, table: Table) -> "_Year":
        frame = drawable(table, _MOST_ROWS)
        if frame.shape[1] < 2:
            raise InputError(_("Turning an axis needs a table with at least 2 columns."))
        names, variables = names_of(frame.index), variables_of(frame)
        whole = analyze(frame, "covariance")
        x, y = sorted(np.argsort(-whole.matrix.to_numpy().diagonal(), kind="stable")[:2])
        points = frame.to_numpy()[:, [x, y]] - frame.to_numpy()[:, [x, y]].mean(axis=0)
        lengths = np.linalg.norm(points, axis=1)
        axes = Axes.around(_PLANE, points, equal=True, pad=0.12)
        spots = axes.at(points)
        far = np.argsort(-lengths)[: len(names) if len(names) <= 12 else 5].tolist()
        return cls(
            frame,
            names,
            [region(name) or name for name in names],
            variables,
            whole,
            analyze(frame.iloc[:, [x, y]], "covariance"),
            axes,
            spots,
            svg.heading(24, 12, _("Turn the axis")) + axes.frame(variables[x], variables[y], ""),
            panels.point_names(spots, names, _PLANE, far)
            + panels.marks(spots, np.zeros(len(names), dtype=np.intp), names),
        )

    def turned(self, angle: int) -> tuple[str, str]:
        """The cases' shadows on an axis at `angle`, the variance along it, and a sentence."""
        turns = np.radians(np.arange(181))
        units = np.column_stack([np.cos(turns), np.sin(turns)])
        matrix = self.pair.matrix.to_numpy()
        shares = np.einsum("ai,ij,aj->a", units, matrix, units) / matrix.trace()
        center, along = self.spots.mean(axis=0), units[angle] * [1, -1]
        feet = center + np.outer((self.spots - center) @ along, along)
        curve = Axes(Box(66, 308, 304, 358), np.array([0, 0]), np.array([180, 1]))
        here, reach = curve.at([angle, shares[angle]]), along * 2 * _PLANE.width
        shadows = [
            svg.segments(np.hstack([self.spots, feet]), svg.color(1), opacity=0.5),
            self.points,
            svg.line([center - reach, center + reach], svg.color(1), 2.5, data_part="axis"),
            *(svg.mark(x, y, 1, 2.5) for x, y in feet.tolist()),
        ]
        parts = [
            self.backdrop,
            self.axes.clip(shadows),
            svg.text(24, 294, _("Share of the variance, by angle"), 13, font_weight=600),
            curve.frame(ticks=""),
            svg.line(curve.at(list(enumerate(shares)))[::3], svg.color(1), 2),
            svg.mark(here[0], here[1], 1, 5),
            *(
                svg.text(66 + 238 * a / 180, 370, f"{a}°", 12, "middle")
                for a in (0, 45, 90, 135, 180)
            ),
            *(svg.text(61, 356 - 44 * s, f"{s:.0%}", 12, "end") for s in (0, 1)),
        ]
        if angle % 180 == shares.argmax() % 180:
            message = _(
                "At {angle}° the axis holds {share:.1%} of the two variables' variance, the most "
                "it can: this is their first component."
            )
        else:
            message = _(
                "At {angle}° the axis holds {share:.1%} of the two variables' variance; the most "
                "possible is {best:.1%}."
            )
        best = self.pair.explained.iloc[0]
        return "".join(parts), message.format(angle=angle, share=shares[angle], best=best)


def _columns(found: PCA, count: int) -> tuple[int, float, float]:
    """How many components are drawn, where the first begins, and the width of each."""
    shown = min(len(found.eigenvalues), max(count, 4), 4 if theme.on_slide() else _COMPONENTS)
    return shown, 474, 208 / shown


def _scree(found: PCA, count: int, variance: float) -> str:
    """Cumulative contributions against the threshold, each above its column of entries."""
    shown, left, width = _columns(found, count)
    base, tall = 142, 96
    parts = [svg.heading(336, 12, _("Cumulative variance, and eigenvectors"))]
    for j, share in enumerate(found.cumulative.tolist()[:shown]):
        x, paint = left + width * j, svg.color(1 if j < count else 0)
        parts += [
            svg.rect(
                x + 4,
                base - tall * share,
                width - 8,
                tall * share,
                paint,
                opacity=0.85 if j < count else 0.3,
            ),
            svg.text(x + width / 2, base - tall - 10, f"{share:.1%}", min(13, width / 3), "middle"),
            svg.text(
                x + width / 2,
                base + 12,
                f"PC{j + 1}",
                min(13, width / 2.3),
                "middle",
                font_weight=700 if j < count else 400,
            ),
        ]
    y = base - tall * variance
    parts += [
        svg.line([(left - 6, y), (left + width * shown, y)], width=1.6, stroke_dasharray="5 3"),
        svg.text(left - 10, y, f"{100 * variance:g}%", 14, "end", font_weight=700),
    ]
    return "".join(parts)


def _entries(year: _Year, count: int, cutoff: float, kept: list[str]) -> str:
    """The eigenvectors, with a frame round each entry that keeps its variable."""
    shown, left, width = _columns(year.pca, count)
    vectors, chosen = year.pca.eigenvectors.to_numpy(), year.frame.columns.isin(kept)
    most = 8 if theme.on_slide() else _VARIABLES
    rows = np.sort(np.argsort(-np.abs(vectors[:, :count]).max(axis=1), kind="stable")[:most])
    short = svg.abridged(year.variables, 13, 120)
    hidden = len(vectors) - len(rows)
    pitch = min(31, 210 / (len(rows) + bool(hidden)))
    framed = {"stroke": svg.INK, "stroke_width": 1.5, "rx": 4}
    parts = [
        svg.rect(337, 143, 122, 22, f"{svg.ACCENT}55", **framed),
        svg.text(398, 154, _("|entry| > {cutoff:g}").format(cutoff=cutoff), 13, "middle"),
    ]
    for place, row in enumerate(rows.tolist()):
        y, name = 168 + pitch * (place + 0.5), year.variables[row]
        words = svg.text(350, y, short[row], 13, font_weight=700 if chosen[row] else 400)
        tick = svg.text(336, y, "✓", 13) if chosen[row] else ""
        parts.append(
            svg.group([tick, svg.hover(words, name)], data_part="kept" if tick else "dropped")
        )
        for j, entry in enumerate(vectors[row, :shown].tolist()):
            x, passes = left + width * j, j < count and abs(entry) > cutoff
            if passes:
                parts.append(
                    svg.rect(
                        x + 1, y - pitch / 2 + 2, width - 2, pitch - 4, f"{svg.ACCENT}55", **framed
                    )
                )
            parts.append(
                svg.text(
                    x + width / 2,
                    y,
                    svg.number(entry, 0.5 if shown <= 4 and not theme.on_slide() else 1),
                    min(13, width / 2.8),
                    "middle",
                    opacity=1 if j < count else 0.45,
                )
            )
    if hidden:
        more = _("and {count} more, with smaller entries").format(count=hidden)
        parts.append(svg.text(350, 168 + pitch * (len(rows) + 0.5), more, 13, opacity=0.8))
    return "".join(parts)
