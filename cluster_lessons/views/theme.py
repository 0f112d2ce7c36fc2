"""How everything looks: colours, marker shapes and the font. Importing this loads no matplotlib."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from numbers import Real
from typing import Any

import pandas as pd

from ..resources import PACKAGE

Room = tuple[int, int]  # a width and a height, in the pixels of a 1280 × 720 slide
SHARPNESS = 1.6  # pixels of a picture to one of those: more than a full HD projector has

FONT = "Cluster Lessons Sans"
FONT_FILE = PACKAGE / "views" / "fonts" / "ClusterLessonsSans.otf"
FONTS = [FONT, "DejaVu Sans"]  # matplotlib carries the second, for other alphabets

INK = "#222222"
MUTED = "#666666"
NEUTRAL = "#5B6770"  # points and branches that belong to no cluster
FAINT = "#E6E6E6"
NOISE = -1  # the label of a case that a method left out of every cluster

# Six of Okabe and Ito's colours, then four of Paul Tol's: both sets are colour-blind safe.
COLORS = (
    *("#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#56B4E9"),
    *("#332288", "#999933", "#882255", "#44AA99"),
)
# Eleven shapes against ten colours, so that 110 clusters pass before a pair repeats.
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "p", "<", ">", "*")

_on_slide = ContextVar("on_slide", default=False)
_room = ContextVar("room", default=(1200, 576))  # what a slide has under its title, in pixels


@contextmanager
def slides(on: bool = True, room: tuple[int, int] | None = None) -> Iterator[None]:
    """Inside a `with` block, draw for a 1280 × 720 slide, with no lettering under 20 px.

    `room` is the width and height of a figure, in pixels.
    """
    before, other = _on_slide.set(on), _room.set(room or _room.get())
    try:
        yield
    finally:
        _on_slide.reset(before)
        _room.reset(other)


def slide_room() -> tuple[int, int]:
    """The width and height of a figure on a slide, in pixels."""
    return _room.get()


def on_slide() -> bool:
    """Whether what is drawn now is for a slide."""
    return _on_slide.get()


def color(cluster: int) -> str:
    """The colour of a cluster, numbered from 1; 0 stands for no cluster.

    >>> color(1), color(0) == NEUTRAL
    ('#0072B2', True)
    """
    if cluster == NOISE:
        return "#A6A6A6"
    return COLORS[(cluster - 1) % len(COLORS)] if cluster else NEUTRAL


def marker(cluster: int) -> str:
    """The matplotlib marker of a cluster, so that colour is never the only cue.

    >>> marker(2)
    's'
    """
    return MARKERS[(cluster - 1) % len(MARKERS)] if cluster > 0 else "o"


def tint(cluster: int, strength: float = 0.3) -> str:
    """A cluster's colour mixed with white, to go behind text.

    >>> tint(1, 0.5)
    '#80B8D8'
    """
    channels = bytes.fromhex(color(cluster)[1:])
    return "#" + bytes(round(255 - strength * (255 - c)) for c in channels).hex().upper()


def numbering(labels: Iterable[Any]) -> dict[Hashable, int]:
    """Which cluster's look each distinct label takes: its own number if all count from 1.

    Noise keeps its label and comes last, so scikit-learn's 0, 1, ... look like clusters 1, 2, ...

    >>> numbering([3, 1, 3]), numbering(["Rosa", "Kama"]), numbering([0, -1, 1])
    ({1: 1, 3: 3}, {'Kama': 1, 'Rosa': 2}, {0: 1, 1: 2, -1: -1})
    """
    distinct = pd.Series(labels).drop_duplicates().tolist()
    noise: dict[Hashable, int] = {NOISE: NOISE} if NOISE in distinct else {}
    distinct = [label for label in distinct if label not in noise]
    numeric = all(isinstance(label, Real) for label in distinct)
    if numeric and all(label >= 1 and label % 1 == 0 for label in distinct):
        return {int(label): int(label) for label in sorted(distinct)} | noise
    ordered = sorted(distinct) if numeric else sorted(distinct, key=str)
    return {label: number for number, label in enumerate(ordered, start=1)} | noise


@cache
def style() -> dict[Any, Any]:
    """The theme as matplotlib's rcParams. The first call makes the font known to matplotlib."""
    from matplotlib import font_manager, rcsetup

    # One file answers for every weight: a bold cut would double the size of the package.
    font_manager.fontManager.ttflist += [
        font_manager.FontEntry(str(FONT_FILE), name=FONT, weight=weight, size="scalable")
        for weight in range(100, 1000, 100)
    ]
    return {
        "font.family": FONTS,
        "font.size": 10,
        "text.color": INK,
        "text.usetex": False,
        "figure.figsize": (6.4, 4.2),
        "figure.facecolor": "white",
        "axes.facecolor": "white",
        "axes.prop_cycle": rcsetup.cycler(color=COLORS),
        "axes.edgecolor": MUTED,
        "axes.labelcolor": INK,
        "axes.labelsize": 10,
        "axes.titlesize": 12,
        "axes.titlepad": 10,
        "axes.axisbelow": True,
        "axes.grid": False,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.formatter.limits": (-5, 9),
        "grid.color": FAINT,
        "legend.frameon": False,
        "legend.fontsize": 9,
        **{f"{axis}tick.color": MUTED for axis in "xy"},
        **{f"{axis}tick.labelcolor": INK for axis in "xy"},
        **{f"{axis}tick.labelsize": 9 for axis in "xy"},
    }


def install() -> None:
    """Make the theme matplotlib's default, for figures that students draw themselves."""
    import matplotlib

    _keep_font_first()
    matplotlib.rcParams.update({**style(), "font.sans-serif": FONTS})


@cache
def _keep_font_first() -> None:
    # `seaborn.set_theme()`, style sheets and the widely copied `["SimHei"]` recipe all replace
    # the list of sans-serif fonts, after which Chinese is drawn as boxes. Every assignment
    # passes through the validator. Naming a font in `font.family` still selects that font.
    from matplotlib import rcParams

    validate = rcParams.validate["font.sans-serif"]
    rcParams.validate["font.sans-serif"] = lambda fonts: list(
        dict.fromkeys([FONT, *validate(fonts)])
    )
