"""The figures of a report, as images that carry their own lettering."""

import base64
import io
from dataclasses import dataclass
from typing import Any

import matplotlib as mpl
import pandas as pd
from matplotlib import pyplot

from ...language import _
from ...views import layout, plot
from ..describing import explained
from ..findings import Findings

LEAVES = 60  # up to here every row is a leaf
_BRANCHES = 30  # shown of a larger tree
_PROFILED = 20
_PIXELS_PER_INCH = 112


@dataclass(frozen=True)
class Image:
    """A figure for an <img>, with a caption that says how to read it."""

    address: str
    width: int
    caption: str


def _image(ax: Any, caption: str) -> Image:
    buffer = io.BytesIO()
    with mpl.rc_context({"svg.fonttype": "path", "svg.hashsalt": "report"}):
        ax.figure.savefig(buffer, format="svg", dpi=150, metadata={"Date": None, "Creator": None})
    pyplot.close(ax.figure)
    address = "data:image/svg+xml;base64," + base64.b64encode(buffer.getvalue()).decode()
    return Image(
        address, round(ax.figure.get_figwidth() * _PIXELS_PER_INCH), caption.replace("。 ", "。")
    )


def _as_named(table: pd.DataFrame, result: Findings) -> pd.DataFrame:
    """Names are final here. The space keeps a user's "area" from being shown as a kernel's."""
    return table.rename(columns=lambda name: f"{result.name_of(name)} ")


def tree(result: Findings) -> Image | None:
    """The dendrogram, cut short for a long table."""
    if result.tree is None:
        return None
    k, leaves = result.k, LEAVES
    caption = _(
        "Rows that join further to the left are more alike. The dashed line cuts the tree into "
        "the clusters."
    )
    if len(result.labels) > LEAVES:
        leaves = max(_BRANCHES, k)
        caption += " " + _(
            "Only the last {count} branches are drawn, each with its number of rows."
        ).format(count=leaves)
    return _image(plot.dendrogram(result.tree, k, leaves=leaves), caption)


def scatter(result: Findings) -> Image | None:
    """The rows as points."""
    space = result.scaled[[name for name in result.fit.variables if name in result.amounts]]
    if not space.shape[1]:
        return None
    caption = _("Each point is a row, after scaling. Distinct groups have few rows between them.")
    if space.shape[1] > 2:
        caption += " " + _(
            "The axes are the two directions in which the rows differ most; their "
            "percentages say how much of the differences this flat picture shows."
        )
    return _image(plot.scatter(_as_named(space, result), result.labels), caption)


def profiles(result: Findings) -> Image | None:
    """The clusters' means, on the variables that differ most if there are many."""
    amounts = result.amounts
    if not amounts.shape[1]:
        return None
    caption = _(
        "Each line joins the means of a cluster of n rows. 0 is the mean of all rows, and 1 "
        "is one standard deviation above it: a typical distance of a row from that mean."
    )
    if amounts.shape[1] > _PROFILED:
        places = explained(amounts, result.labels.to_numpy()).rank(method="first", ascending=False)
        amounts = amounts.loc[:, (places <= _PROFILED).to_numpy()]
        caption += " " + _(
            "These are the {count} variables on which the clusters differ most."
        ).format(count=_PROFILED)
    return _image(plot.profiles(_as_named(amounts, result), result.labels), caption)


def scores(result: Findings) -> Image | None:
    """The criteria for k. TwoStep has only its table."""
    if result.choices.method == "twostep":
        return None
    k = result.k
    caption = _("A ring marks the k to which each criterion points; the line marks the k used.")
    return _image(plot.choose_k(result.scores, k if k in result.scores.index else None), caption)


def tile_map(result: Findings) -> Image | None:
    """The clusters on a map, if nearly all rows are different provinces."""
    tiles = pd.Index([layout.tile_of(name) for name in result.labels.index[:100]])
    known = tiles.notna()
    if known.sum() < max(3, 0.8 * len(result.labels)) or tiles[known].has_duplicates:
        return None
    caption = _(
        "Each province is one square, near its real place. This is a diagram, not a map of borders."
    )
    return _image(plot.tile_map(result.labels[known]), caption)
