"""Names beside points, without overlaps. All lengths are in one unit: points or pixels."""

import re
from collections import defaultdict
from functools import lru_cache
from os.path import commonprefix
from unicodedata import east_asian_width

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...methods.inputs import Floats

_EMS = {**dict.fromkeys(" .,:;'!|()ijlftrI-", 0.33), **dict.fromkeys("mwMW%@", 0.9)}
# A line may break after a space or a Chinese character, but not before closing punctuation.
_WORD = re.compile(r"[（“《]*(?:[\u2e80-\uffef]|[^ \u2e80-\uffef]+)[，。、；：？！）”》]* *| +")
# Right, left, above and below come first: they read best.
_ANGLES = np.radians([0, 180, 90, 270, 45, 135, 315, 225, *range(15, 360, 30)])
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_REACHES = np.array([0, 0.8, 1.6, 2.6, 3.8, 5.2, 7, 9])  # in heights of a line of text


@lru_cache(maxsize=4096)
def text_width(text: str, size: float) -> float:
    """About how wide the longest line of `text` is at this font size.

    >>> text_width("北京", 10)
    20.0
    """

    def ems(c: str) -> float:
        return 1.0 if east_asian_width(c) in "WF" else _EMS.get(c, 0.68 if c.isupper() else 0.57)

    return size * max(sum(map(ems, line)) for line in text.split("\n"))


@lru_cache(maxsize=4096)
def shorten(text: str, size: float, room: float) -> str:
    """`text`, ending in an ellipsis if it is wider than `room`.

    >>> shorten("Heilongjiang", 10, 40)
    'Heilon…'
    """
    if text_width(text, size) <= room:
        return text
    text = text[: int(3 * room / size)]
    while len(text) > 1 and text_width(text + "…", size) > room:
        text = text[:-1]
    return text.rstrip() + "…"


@lru_cache(maxsize=128)
def abridged(names: tuple[str, ...], size: float, room: float) -> tuple[str, ...]:
    """`names` shortened to `room`. Those that begin alike lose their common start first.

    >>> abridged(("黑龙江省哈尔滨市道里区", "黑龙江省哈尔滨市南岗区", "北京"), 10, 100)
    ('…道里区', '…南岗区', '北京')
    """
    shown, skipped = [shorten(name, size, room) for name in names], [0] * len(names)
    for attempt in range(5):
        alike, last_resort = defaultdict(list), attempt == 4
        for row, text in enumerate(shown):
            if attempt or text != names[row]:  # at first, cut names that share half their room
                alike[text if attempt else shorten(text, size, room / 2)].append(row)
        for rows in (rows for rows in alike.values() if len({names[row] for row in rows}) > 1):
            common = commonprefix([names[row] for row in rows])  # noqa: RUF071 (not paths)
            whole_words = len(re.sub(r"[A-Za-z]+ ?\d*$|\d+$", "", common))
            for row in rows:
                skipped[row] = (
                    whole_words if whole_words > skipped[row] or not attempt else len(common)
                )
                rest = "…" * bool(skipped[row]) + names[row][skipped[row] :]
                tag = f" #{row + 1}" if last_resort else ""
                shown[row] = shorten(rest, size, room - text_width(tag, size)) + tag
    return tuple(shown)


@lru_cache(maxsize=1024)
def wrap(text: str, size: float, width: float) -> str:
    """`text` broken into the fewest lines that fit `width`, of about equal length.

    >>> wrap("Transport & communication", 10, 80).splitlines()
    ['Transport &', 'communication']
    """

    def fill(paragraph: str, limit: float) -> list[str]:
        lines = [""]
        for word in _WORD.findall(paragraph):
            if lines[-1] and text_width(lines[-1] + word.rstrip(), size) > limit:
                lines.append("")
            lines[-1] += word
        return [line.rstrip() for line in lines]

    def balanced(paragraph: str) -> list[str]:
        return min((fill(paragraph, width * part / 10) for part in range(5, 11)), key=len)

    return "\n".join(line for paragraph in text.split("\n") for line in balanced(paragraph))


def stacked(text: str) -> str:
    """Chinese written downward, a character to a line; any other text unchanged.

    >>> stacked("北京").splitlines(), stacked("Beijing")
    (['北', '京'], 'Beijing')
    """
    return "\n".join(text) if re.fullmatch("[\u4e00-\u9fff]+", text) else text


def spread(wanted: ArrayLike, gap: float, low: float, high: float) -> Floats:
    """Positions on a line, in the same order as `wanted`, near them and at least `gap` apart.

    They stay between `low` and `high`; the gap shrinks if they could not otherwise.

    >>> spread([5, 5, 9], gap=2, low=0, high=10).tolist()
    [4.0, 6.0, 9.0]
    """
    from scipy.optimize import isotonic_regression

    targets = np.asarray(wanted, dtype=float)
    order = np.argsort(targets, kind="stable")
    room = np.arange(len(order)) * min(gap, (high - low) / max(len(order) - 1, 1))
    # Less the room each needs, positions must merely not decrease.
    pooled = isotonic_regression(targets[order] - room).x
    placed = np.empty_like(targets)
    placed[order] = pooled.clip(low, high - room.max(initial=0)) + room
    return placed


def place_names(
    points: ArrayLike,
    sizes: ArrayLike,
    bounds: tuple[float, float, float, float],
    radius: float = 4.0,
    obstacles: ArrayLike | None = None,
    first: int = 0,
) -> tuple[Floats, Floats]:
    """The centre of each point's name, and the spot on the name where a leader line ends.

    `sizes` are the names' (width, height); `bounds` is (left, bottom, right, top). No name
    covers another, a point of this `radius` or one of the further points in `obstacles`.
    A name that touches its point has NaN for a leader; one that fits nowhere is all NaN.
    The `first` few names get the best places.

    >>> place_names([[50, 50]], [[20, 10]], (0, 0, 100, 100))[0].tolist()
    [[65.0, 50.0]]
    """
    spots = np.asarray(points, dtype=float).reshape(-1, 2)
    halves = np.asarray(sizes, dtype=float).reshape(-1, 2) / 2
    marks = np.vstack([spots, np.reshape([] if obstacles is None else obstacles, (-1, 2))])
    centers, leaders = np.full_like(spots, np.nan), np.full_like(spots, np.nan)
    outward = np.tile(_DIRECTIONS, (len(_REACHES), 1))
    reach = np.repeat(_REACHES, len(_DIRECTIONS))
    # Crowded points choose first, while there is still room near them.
    crowding = (1 / (np.linalg.norm(spots[:, None] - spots, axis=2) + 4 * radius)).sum(axis=1)
    # In the second round each name chooses again, now knowing where all the others are.
    for i in np.tile(np.lexsort((-crowding, np.arange(len(spots)) >= first)), 2):
        centers[i] = leaders[i] = np.nan
        ends = spots[i] + outward * (radius + 1 + reach * 2 * halves[i, 1])[:, None]
        options = ends + (outward * 1.5).clip(-1, 1).round(9) * halves[i]
        outside = (options - halves[i] < bounds[:2]) | (options + halves[i] > bounds[2:])
        free = np.flatnonzero(
            ~outside.any(axis=1)
            & ~_inside(options, centers, halves + halves[i] + [3, 0]).any(axis=1)
            & ~_inside(options, marks, halves[i] + 0.8 * radius).any(axis=1)
        )
        if not len(free):
            continue
        options, ends, others = options[free], ends[free], np.delete(spots, i, axis=0)
        # A name that touches a second point, named or not, could be read as that point's.
        apart = marks[np.linalg.norm(marks - spots[i], axis=1) > 1.5 * radius]
        ambiguous = _inside(options, np.vstack([others, apart]), halves[i] + radius + 2).any(axis=1)
        struck = _crosses(spots[i], ends[:, None], centers, halves).sum(axis=1)
        struck += _crosses(spots, leaders, options[:, None], halves[i]).sum(axis=1)
        grazed = _crosses(spots[i], ends[:, None], others, np.full(2, 0.6 * radius)).sum(axis=1)
        tangled = _parts(spots[i], ends[:, None], spots, leaders)
        tangled &= _parts(spots, leaders, spots[i], ends[:, None])
        flaws = 2 * ambiguous + 8 * struck + 1.5 * grazed + 2 * tangled.sum(axis=1)
        cost = reach[free] + flaws + 1e-3 * free
        best = cost.argmin()
        centers[i] = options[best]
        if reach[free[best]]:
            leaders[i] = ends[best]
    return centers, leaders


def _inside(spots: Floats, centers: Floats, halves: Floats) -> NDArray[np.bool_]:
    """Whether each spot (down) lies inside each box (across)."""
    across = np.abs(spots[:, None, 0] - centers[:, 0]) < halves[..., 0]
    return across & (np.abs(spots[:, None, 1] - centers[:, 1]) < halves[..., 1])


def _parts(start: Floats, end: Floats, a: Floats, b: Floats) -> NDArray[np.bool_]:
    """Whether `a` and `b` lie on opposite sides of the line through `start` and `end`."""
    along = end - start
    one, other = (
        along[..., 0] * p[..., 1] - along[..., 1] * p[..., 0] for p in (a - start, b - start)
    )
    return one * other < 0


def _crosses(start: Floats, end: Floats, centers: Floats, halves: Floats) -> NDArray[np.bool_]:
    """Whether lines pass through boxes: they do unless x, y or the line's normal parts them."""
    dx, dy = ((end[..., i] - start[..., i]) / 2 for i in (0, 1))
    x, y = (start[..., 0] + dx - centers[..., 0], start[..., 1] + dy - centers[..., 1])
    width, height = halves[..., 0], halves[..., 1]
    near = (np.abs(x) < width + np.abs(dx)) & (np.abs(y) < height + np.abs(dy))
    return near & (np.abs(x * dy - y * dx) < width * np.abs(dy) + height * np.abs(dx))
