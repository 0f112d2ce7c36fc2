"""The k-means explorer: assigning and averaging as separate steps."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.path import Path
from matplotlib.transforms import Bbox
from scipy.spatial import Voronoi

from ...language import N_, _, listing
from ...methods.inputs import Floats, Ints, Table, cluster_count, whole_number
from ...methods.kmeans import kmeans as fit
from ...methods.kmeans_result import KMeans
from ..layout import abridged
from . import controls, panels, svg
from .cases import Plane, distinct_rows, drawable, names_of, plane_of, variables_of
from .controls import Control
from .panels import Axes, Box
from .picture import Picture
from .scene import Scene, quietly, remembered

_MOST_ROWS, _MOST_CLUSTERS = 1000, 10
_STARTS = {"random": N_("Random cases"), "k-means++": N_("k-means++"), "spss": N_("SPSS's rule")}
_OUTLIERS = (0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 32)  # beyond the last case, in widths of the data
_AUTOMATIC = -1


class _State(NamedTuple):
    """Step 0 is the start; after it, odd steps assign and even steps average."""

    labels: Ints
    centers: Floats
    total: float


def kmeans(table: Table, k: int = 3, init: Any = "random", seed: int = 0) -> Scene:
    """Step through one run of k-means. Choose where it starts, and add an outlier.

    Args:
        table: Up to 1,000 cases, one to a row, used as they are.
        k: The number of clusters.
        init: "random", "k-means++", "spss", `k` row labels, or a table with a row per center.
        seed: Which random start, as in `cl.kmeans` with `starts=1`.

    >>> import cluster_lessons as cl
    >>> explorer = cl.explore.kmeans([[1], [2], [10], [12]], 2, init=[0, 1])
    >>> "sum of squares of 2.50" in explorer.frames()[-1]
    True
    """
    frame = drawable(table, _MOST_ROWS)
    k = whole_number("k", cluster_count(k, len(frame)), 1, _MOST_CLUSTERS)
    first = quietly(lambda: fit(frame, k, init, starts=1, seed=seed))
    named = isinstance(init, str)
    view = _View.of(frame, None if named else first.initial_centers.to_numpy())
    most = min(max(k, 6), distinct_rows(frame))

    @remembered
    def start_of(k: int, start: str, draw: int) -> Floats:
        if start == "given":
            controls.require_given(k, len(first.centers))
        rule = init if start == "given" else start
        return quietly(lambda: fit(frame, k, rule, starts=1, seed=draw)).initial_centers.to_numpy()

    @remembered
    def run(k: int, start: str, draw: int, rows: tuple[int, ...], outlier: float) -> list[_State]:
        centers = start_of(k, start, draw).copy()
        for cluster, row in enumerate(rows):
            if row != _AUTOMATIC:
                centers[cluster] = frame.to_numpy()[row]
        return _states(fit(view.with_outlier(outlier), k, centers))

    def states(k: int, start: str, draw: int, outlier: float, **chosen: int) -> list[_State]:
        return run(k, start, draw, tuple(chosen.values())[:k], outlier)

    def picture(step: int, **settings: Any) -> Picture:
        found, outlier = states(**settings), settings["outlier"]
        usual, settings["outlier"] = None, 0
        if outlier and step == len(found) - 1:
            usual = quietly(lambda: states(**settings))
        parts = [
            view.draw(found, step, outlier),
            _falling(found, step),
            _centers(view, found[step]),
        ]
        return Picture(_sentence(view, found, step, usual), parts, view.plane.note)

    def idle(k: int, start: str, **_others: Any) -> set[str]:
        unused = {f"center{j + 1}" for j in range(k, most)}
        return unused if start in ("random", "k-means++") else unused | {"draw"}

    starts = [*controls.translated(_STARTS), *([] if named else [("given", _("As given"))])]
    far = {0: _("none")} | {times: f"{times:g}×" for times in _OUTLIERS}
    rows = [(_AUTOMATIC, _("auto")), *enumerate(view.names)]
    menus = [
        (
            f"center{j}",
            controls.menu(
                _("Center {number}").format(number=j), rows, _AUTOMATIC, width=136, offline=()
            ),
        )
        for j in range(1, most + 1)
    ]
    return Scene(
        picture,
        {"outlier": Control("slider", _("Outlier"), far, 0, 260, offline=(0.5, 2, 8))},
        {
            "k": controls.clusters(k, 1, most, offline=()),
            "start": controls.menu(_("Start"), starts, init if named else "given"),
            "draw": controls.seed(seed),
        },
        dict(menus[:6]),
        dict(menus[6:]),
        idle=idle,
        last=lambda **settings: len(states(**settings)) - 1,
    )


def _states(result: KMeans) -> list[_State]:
    nobody = np.zeros(len(result.table), dtype=np.intp)
    states = [_State(nobody, result.initial_centers.to_numpy(), np.nan)]
    for step in result.steps():
        labels = step.labels.to_numpy()
        repeated = (labels == states[-1].labels).all()
        states.append(_State(labels, step.old_centers.to_numpy(), step.assigned_ss))
        if not repeated:
            states.append(_State(labels, step.centers.to_numpy(), step.within_ss))
    return states


@dataclass(frozen=True, eq=False)
class _View:
    """The cases in their plane. The axes never move, so neither do the names."""

    frame: pd.DataFrame
    names: list[str]
    plane: Plane
    axes: Axes
    backdrop: str
    labels: str

    @cached_property
    def variables(self) -> list[str]:
        return variables_of(self.frame)

    @cached_property
    def spreads(self) -> list[float]:
        return np.ptp(self.frame.to_numpy(), axis=0).tolist()

    @classmethod
    def of(cls, frame: pd.DataFrame, centers: Floats | None) -> "_View":
        names, plane = names_of(frame.index), plane_of(frame)
        points = plane.flatten(frame.to_numpy())
        held = [points, plane.flatten(_outlier(frame, plane, 0.25))]
        held += [] if centers is None else [plane.flatten(centers)]
        axes = Axes.around(Box(84, 4, 630, svg.HEIGHT - 42), np.vstack(held), equal=True, pad=0.07)
        numbered = isinstance(frame.index, pd.RangeIndex) and len(frame) > 12
        labels = "" if numbered else panels.point_names(axes.at(points), names, axes.box, gap=6)
        return cls(
            frame, names, plane, axes, axes.frame(plane.across, plane.up, plane.ticks), labels
        )

    def with_outlier(self, distance: float) -> pd.DataFrame:
        if not distance:
            return self.frame
        values = np.vstack([self.frame.to_numpy(), _outlier(self.frame, self.plane, distance)])
        return pd.DataFrame(values, [*self.names, _("Outlier")], self.frame.columns)

    def draw(self, states: list[_State], step: int, outlier: float) -> str:
        x, names, box = self.frame.to_numpy(), self.names, self.axes.box
        if outlier:
            x, names = (
                np.vstack([x, _outlier(self.frame, self.plane, outlier)]),
                [*names, _("Outlier")],
            )
        spots, labels = self.axes.at(self.plane.flatten(x)), states[step].labels
        path = self.axes.at(self.plane.flatten(np.stack([s.centers for s in states[: step + 1]])))
        centers, behind, front = path[-1], [], []
        if step % 2 and x.shape[1] <= 2:
            behind += _territories(centers)
        spokes = np.hstack([spots, centers[labels - 1]])
        for j in range(len(centers)):
            behind.append(svg.segments(spokes[labels == j + 1], svg.color(j + 1), opacity=0.35))
            behind.append(svg.line(path[::2, j], width=2, stroke_dasharray="5 3"))
            behind += [_hoop(px, py, j + 1, 9, 1.2) for px, py in path[:-2:2, j].tolist()]

        inside = (centers == centers.clip(box[:2], box[2:])).all(axis=1)
        badges = [
            _hoop(cx, cy, j, 12, 3) + svg.halo([svg.text(cx - 13, cy - 16, str(j), 15, "end")])
            for j, (cx, cy) in enumerate(centers.tolist(), start=1)
        ]
        # What has left the picture is not drawn in it. It can leave only on the outlier's side.
        gone = [_("Center {number}").format(number=j + 1) for j in np.flatnonzero(~inside)]
        if outlier and spots[-1, 0] > box.right:
            gone.insert(0, _("Outlier"))
        elif outlier:
            front.append(
                svg.halo([svg.text(spots[-1, 0], spots[-1, 1] + 24, names[-1], 14, "end")])
            )
        words = _("Outside: {names} →").format(names=listing(gone)) if gone else ""
        away = svg.text(box.right, box.bottom + 30, svg.shorten(words, 14, 240), 14, "end")
        if step > 1 and step % 2:
            moved = spots[labels != states[step - 1].labels].tolist()
            front.append(svg.group((svg.ring(px, py, 10) for px, py in moved), data_part="moved"))
        front.append(svg.group(badges, font_weight=700, data_part="centers"))
        points = panels.marks(spots, labels, names)
        return (
            self.backdrop
            + self.axes.clip([*behind, self.labels, points, *front])
            + svg.group([away], font_weight=700, data_part="away")
        )


def _hoop(x: float, y: float, cluster: int, radius: float, width: float) -> str:
    """A center: its cluster's shape, large and empty, so that a case under it still shows."""
    path = f'<path d="M{x:.1f} {y:.1f}{svg.outline(cluster, radius)}" fill="none"'
    rim = f'{path} stroke="{svg.INK}" stroke-width="{width + 1.5}"/>' if width > 2 else ""
    return f'{rim}{path} stroke="{svg.color(cluster)}" stroke-width="{width}"/>'


def _outlier(frame: pd.DataFrame, plane: Plane, distance: float) -> Floats:
    """A one-row table: the mean, moved to the right until it is `distance` past the last case."""
    points, mean = plane.flatten(frame.to_numpy()), frame.to_numpy().mean(axis=0)
    shift = points[:, 0].max() - points[:, 0].mean() + distance * np.ptp(points, axis=0).max()
    return (mean + shift * plane.directions[:, 0])[None]


def _territories(centers: Floats) -> list[str]:
    """The part of the plane that is nearer to each center than to any other."""
    # Four points far outside give every center a region with an end.
    far = 10 * (np.abs(centers).max() + svg.WIDTH) * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
    cells = Voronoi(np.vstack([centers, far]))
    corners = [cells.vertices[cells.regions[r]] for r in cells.point_region[: len(centers)]]
    # Turning a picture into pixels takes seconds if its shapes reach far beyond it.
    sheet = Bbox([[-9, -9], [svg.WIDTH, svg.HEIGHT]])
    return [
        svg.polygon(part, f"{svg.color(j)}18", stroke=svg.GRAY)
        for j, ring in enumerate(corners, start=1)
        for part in Path([*ring, ring[0]], closed=True).clip_to_bbox(sheet).to_polygons()
    ]


def _falling(states: list[_State], step: int) -> str:
    """The sum of squares so far."""
    totals, box = [state.total for state in states], Box(730, 48, 954, 140)
    axes = Axes(box, np.array([0.4, 0]), np.array([len(states) - 0.4, 1.15 * totals[1] or 1]))
    parts = [svg.heading(656, 12, _("Within-cluster sum of squares")), axes.frame(ticks="y")]
    spots = axes.at(list(enumerate(totals)))[1 : step + 1].tolist()
    if spots:
        value = svg.text(954, 34, svg.number(totals[step]), 18, "end", font_weight=700)
        parts += [svg.line(spots, width=1.6), svg.group([value], data_part="total")]
        parts += [svg.mark(x, y, 0, 4, hollow=i % 2 == 0) for i, (x, y) in enumerate(spots)]
    for x, words, hollow in ((736, _("assign"), True), (836, _("update"), False)):
        parts += [svg.mark(x, 154, 0, 4, hollow), svg.text(x + 10, 154, words, 14)]
    return "".join(parts)


def _centers(view: _View, state: _State) -> str:
    """Each cluster's size, and where its center is on the two axes."""
    k, axes = len(state.centers), [name for name in (view.plane.across, view.plane.up) if name]
    sizes = np.bincount(state.labels, minlength=k + 1)[1:].tolist()
    places, scales = view.plane.flatten(state.centers), np.abs(view.axes.high - view.axes.low) / 2
    pitch, short = min(24, 160 / k), svg.abridged(axes, 13, 100)
    parts = [svg.heading(656, 186, _("Centers")), svg.text(748, 208, _("Cases"), 13, "end")]
    for x, words, name in zip((852, 956), short, axes, strict=False):
        parts.append(panels.named(svg.text(x, 208, words, 13, "end"), words, name))
    for j, (size, place) in enumerate(zip(sizes, places.tolist(), strict=True), start=1):
        y, type_size = 220 + pitch * (j - 0.5), min(14, pitch)
        row = [svg.text(676, y, str(j), type_size, font_weight=700)]
        row.append(svg.text(748, y, str(size), type_size, "end"))
        for x, value, scale in zip((852, 956)[: len(axes)], place, scales, strict=False):
            row.append(svg.text(x, y, svg.number(value, scale), type_size, "end"))
        line = svg.group(row, data_part="center")
        if view.plane.note:  # the axes are components, so hovering gives the table's own variables
            values = map(svg.number, state.centers[j - 1].tolist(), view.spreads)
            line = svg.hover(line, "\n".join(map("{}: {}".format, view.variables, values)))
        parts += [svg.mark(664, y, j, min(5.5, pitch / 3)), line]
    return "".join(parts)


def _sentence(view: _View, states: list[_State], step: int, usual: list[_State] | None) -> str:
    now, before = states[step], states[step - 1]
    if not step:
        same = (view.frame.to_numpy() == now.centers[:, None]).all(axis=2)
        if not same.any(axis=1).all():
            return _("Start: the centers are placed. No case belongs to a cluster yet.")
        names = (abridged(tuple(view.names), 10, 90)[row] for row in same.argmax(axis=1))
        return _(
            "Start: the centers are placed on {names}. No case belongs to a cluster yet."
        ).format(names=listing(names, most=6))
    moved = int((now.labels != before.labels).sum())
    if step == len(states) - 1:
        message = _(
            "Pass {number}: nothing changes, so k-means stops, with a sum of squares of {total}."
        )
    elif step == 1:
        message = _(
            "Pass 1, assign: each case joins its nearest center. The sum of squares is {total}."
        )
    elif step % 2:
        message = _(
            "Pass {number}, assign: each case joins its nearest center. Cases that switch "
            "(ringed): {moved}. The sum of squares goes from {before} to {total}."
        )
    else:
        message = _(
            "Pass {number}, update: each center moves to the mean of its cases. "
            "The sum of squares goes from {before} to {total}."
        )
    total, earlier = svg.number(now.total), svg.number(before.total)
    sentence = message.format(number=(step + 1) // 2, total=total, before=earlier, moved=moved)
    if usual:
        own = now.labels[-1]
        if (now.labels == own).sum() == 1:
            effect = _("The outlier has center {cluster} all to itself.")
        else:
            effect = _(
                "The outlier shifts center {cluster} by {shift}; cases that end elsewhere: {moved}."
            )
        sentence += " " + effect.format(
            cluster=own,
            shift=svg.number(
                np.linalg.norm(now.centers[own - 1] - usual[-1].centers[own - 1]).item()
            ),
            moved=(now.labels[:-1] != usual[-1].labels).sum(),
        )
    return sentence
