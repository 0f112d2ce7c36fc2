"""The DBSCAN explorer: the radius and the count decide which points are core, border and noise."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from ...errors import InputError
from ...language import _
from ...methods.inputs import (
    Floats,
    Ints,
    Table,
    by_first_appearance,
    number_within,
    one_of,
    whole_number,
)
from ..theme import NOISE
from . import controls, panels, svg
from .cases import Plane, drawable, names_of, plane_of, variables_of
from .controls import Control
from .panels import Axes, Box
from .picture import Picture
from .scene import Scene, remembered

_MOST_ROWS, _MOST_COUNT = 2000, 20
_EARTH = 6371.0  # its mean radius, in km
_MULTIPLES = (0.2, 0.25, 1 / 3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.1, 1.25, 1.5, 5 / 3, 2, 2.5, 3, 4)
_BOX, _CURVE = Box(84, 4, 630, svg.HEIGHT - 42), Box(716, 176, 954, svg.HEIGHT - 26)


def dbscan(
    table: Table, radius: float | None = None, count: int = 5, metric: str = "euclidean"
) -> Scene:
    """Move DBSCAN's radius and count, and see the core, border and noise points.

    The clusters are those of scikit-learn's `DBSCAN(eps=radius, min_samples=count)`.

    Args:
        table: Up to 2,000 cases, one to a row, used as they are.
        radius: How far a neighbor may be. By default, the radius that makes three quarters of
            the points core points.
        count: How many points a core point has within the radius, itself included.
        metric: "euclidean"; or "haversine" for a table of latitude and longitude, in that order
            and in degrees. The radius is then in km along the Earth's surface.

    >>> import cluster_lessons as cl
    >>> explorer = cl.explore.dbscan([[0], [1], [2], [9]], radius=1, count=3)
    >>> "Core points: 1; border points: 2; noise: 1." in explorer.picture.value
    True
    """
    one_of("metric", metric, ("euclidean", "haversine"))
    frame = drawable(table, _MOST_ROWS)
    x, names, n = frame.to_numpy(), names_of(frame.index), len(frame)
    count, on_earth = whole_number("count", count, 1), metric == "haversine"
    if on_earth:
        d = _great_circle(x)
        up, across = variables_of(frame)
        plane = Plane(np.zeros(2), np.eye(2)[::-1], across, up)
    else:
        d, plane = cdist(x, x), plane_of(frame)
    nearest = d.argsort(axis=1, kind="stable")[:, : max(count, _MOST_COUNT)]
    if radius is None:
        reach = d[np.arange(n), nearest[:, min(max(count, 2), n) - 1]]
        radius = float(f"{np.quantile(reach, 0.75) or d.max() or 1:.2g}")
    radius = number_within("radius", radius, 0, float(np.finfo(float).max))
    radii = sorted({radius, *(float(f"{(radius or d.max()) * m:.2g}") for m in _MULTIPLES)})
    points = plane.flatten(x)
    axes = Axes.around(_BOX, points, equal=True, pad=0.08)
    spots, unit = axes.at(points), " km" if on_earth else ""
    # A degree of latitude is as long everywhere; one of longitude shrinks toward the poles.
    stretch = np.ones(2)
    if on_earth:
        stretch = np.degrees(1 / _EARTH) / np.array([np.cos(np.radians(x[:, 0].mean())), 1])
    pixels = stretch * _BOX.width / (axes.high[0] - axes.low[0])
    moves, size = panels.moves_to(spots), 6 if n <= 40 else 3.2
    backdrop = axes.frame(plane.across, plane.up, plane.ticks)
    labels, tooltips = panels.point_names(spots, names, _BOX), panels.tooltips(spots, names)

    @remembered
    def density(count: int) -> tuple[Floats, Ints, Floats, Axes, str]:
        """The radius at which each point becomes core, and the links that then join them."""
        reach = d[np.arange(n), nearest[:, count - 1]] if count <= n else np.full(n, np.inf)
        return reach, *_links(d, reach), *_curve(reach, count, radii[-1])

    def draw(radius: float, count: int) -> Picture:
        reach, ends, lengths, chart, curve = density(count)
        core = reach <= radius
        clusters = _clusters(core, ends[:, lengths <= radius], d, nearest[:, :count], radius)
        kinds = [int(kind.sum()) for kind in (core, ~core & (clusters > 0), clusters < 0)]
        across, up = (radius * pixels).tolist()
        rim = f"m{-across:.1f} 0a{across:.1f} {up:.1f} 0 1 0 {2 * across:.1f} 0"
        rim += f"a{across:.1f} {up:.1f} 0 1 0 {-2 * across:.1f} 0"
        reaches, drawn = [], [svg.marks(moves[clusters == NOISE], NOISE, 0.6 * size)]
        for cluster in range(1, clusters.max() + 1):
            own = clusters == cluster
            if x.shape[1] <= 2:  # in more dimensions a circle would not hold the neighbors
                discs = rim.join(moves[own & core]) + rim
                reaches.append(f'<path d="{discs}" fill="{svg.color(cluster)}" opacity=".16"/>')
            drawn.append(svg.marks(moves[own & ~core], cluster, size, hollow=True))
            drawn.append(svg.marks(moves[own & core], cluster, size))
        level = chart.at([(0, radius), (1, radius)])
        parts = [
            backdrop,
            axes.clip(reaches),
            svg.group(drawn, data_part="points"),
            labels,
            _key(kinds),
            curve,
            svg.line(level, svg.ACCENT, 2.5, stroke_dasharray="6 4"),
        ]
        sentence = _(
            "A core point has at least {count} points within {radius}, itself included. "
            "Clusters: {k}. Core points: {core}; border points: {border}; noise: {noise}."
        ).format(
            count=count,
            radius=f"{radius:,.12g}{unit}",
            k=max(clusters.max(), 0),
            **dict(zip(("core", "border", "noise"), kinds, strict=True)),
        )
        note = _("Core points lie under the dashed line in the chart.")
        if x.shape[1] <= 2:
            note += " " + _("The shading reaches one radius from each core point.")
        return Picture(sentence, parts, f"{note} {plane.note}", tooltips=tooltips)

    shown, few = {r: f"{r:,.12g}{unit}" for r in radii}, (count // 2, 2 * count)
    row = {
        "radius": Control("slider", _("Radius"), shown, radius, 380),
        "count": controls.counter(
            _("Count"), count, 1, max(count, min(n, _MOST_COUNT)), offline=few
        ),
    }
    return Scene(draw, row)


def _great_circle(x: Floats) -> Floats:
    """Distances in km between rows of latitude and longitude."""
    if x.shape[1] != 2 or np.abs(x[:, 0]).max() > 90 or np.abs(x[:, 1]).max() > 360:
        raise InputError(
            _("Haversine distance needs two columns: latitude, then longitude, both in degrees.")
        )
    north, east = np.radians(x.T)
    on_ball = np.c_[np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)]
    return 2 * _EARTH * np.arcsin((cdist(on_ball, on_ball) / 2).clip(max=1))


def _links(d: Floats, reach: Floats) -> tuple[Ints, Floats]:
    """The ends of n − 1 links, and the radius from which each joins two core points.

    They are a minimum spanning tree (Prim's), so they connect whatever all the links would.
    """
    n = len(d)
    lengths, parents, waiting = np.full(n, np.inf), np.zeros(n, dtype=np.intp), np.ones(n, bool)
    row = 0
    for _link in range(n - 1):
        waiting[row] = False
        through = np.maximum(np.maximum(d[row], reach), reach[row])
        better = waiting & (through < lengths)
        lengths[better], parents[better] = through[better], row
        row = int(np.where(waiting, lengths, np.inf).argmin())
    return np.array([parents, np.arange(n)]), lengths


def _clusters(core: NDArray[np.bool_], ends: Ints, d: Floats, nearest: Ints, radius: float) -> Ints:
    """Clusters from 1, in the order of their first core points. A border point joins the first."""
    n = len(core)
    graph = csr_array((np.ones(ends.shape[1]), tuple(ends)), shape=(n, n))
    parts = connected_components(graph, directed=False)[1]
    clusters = np.full(n, n + 1)
    clusters[core] = by_first_appearance(parts[core])
    # A point that is not core has fewer neighbors than the count, so `nearest` has them all.
    within = np.take_along_axis(d, nearest, axis=1) <= radius
    first = np.where(within, clusters[nearest], n + 1).min(axis=1)
    clusters = np.where(core, clusters, first)
    return np.where(clusters > n, NOISE, clusters)


def _curve(reach: Floats, count: int, top: float) -> tuple[Axes, str]:
    """The k-distance plot."""
    axes = Axes(_CURVE, np.zeros(2), np.array([1, 1.04 * top or 1]))
    shares = np.linspace(0, 1, min(len(reach), 120))
    heights = np.quantile(reach.clip(max=10 * top), shares, method="nearest")
    title = _("Radius that holds {count} points").format(count=count)
    line = svg.line(axes.at(np.c_[shares, heights]), width=2)
    frame = axes.frame(_("Points, densest first"), ticks="y")
    return axes, svg.heading(656, _CURVE.top - 20, title) + frame + axes.clip([line])


def _key(kinds: list[int]) -> str:
    looks = (
        (_("Core"), 1, 5.5, False),
        (_("Border"), 1, 5.5, True),
        (_("Noise"), NOISE, 3.5, False),
    )
    parts = [svg.heading(656, 12, _("Kinds of point"))]
    for place, ((name, cluster, size, hollow), count) in enumerate(zip(looks, kinds, strict=True)):
        y, length = 46 + 28 * place, 150 * count / sum(kinds)
        parts += [
            svg.mark(664, y, cluster, size, hollow),
            svg.text(678, y, name, 15),
            svg.rect(750, y - 8, length, 16, svg.GRAY, rx=2),
            svg.text(756 + length, y, str(count), 15),
        ]
    return "".join(parts)
