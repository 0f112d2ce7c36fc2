"""The tables of a report, as text that is ready to be laid out."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...language import N_, _, listing
from ...methods.validation.outliers import SMALLEST_GROUP
from ...methods.validation.projections import REFERENCES
from ...methods.validation.separation import AS_TIGHT
from ..describing import NOTABLE, aligned, category, resolution
from ..findings import Findings
from ..sheets import MOST_LISTED, title
from ..wording import steadiness

_ACROSS = 66  # characters of numbers, with their margins, that fit across a printed page
_MEANINGS = {
    "height_jump": N_(
        "How much more unlike the next two clusters to be merged are than the last two. Larger "
        "is better."
    ),
    "within_ss": N_(
        "How far rows lie from their cluster's mean. It always falls as k grows; look for the "
        "elbow, after which it falls slowly."
    ),
    "silhouette": N_(
        "Whether rows are nearer to their own cluster than to the next: 1 at best, and 0 on a "
        "border."
    ),
    "calinski_harabasz": N_(
        "The spread between clusters over the spread within them, also called pseudo-F. Larger "
        "is better."
    ),
    "gap": N_(
        "How much tighter the clusters are than those of evenly scattered rows. It points to the "
        "first k that the next does not clearly beat; 1 means no clusters."
    ),
    "gap_se": N_("How far the gap varies by chance."),
    "bic": N_("How badly the clusters fit, plus a penalty for their number. Lower is better."),
    "bic_change": N_("The change in BIC from one cluster fewer."),
    "bic_change_ratio": N_("That change as a share of the first one."),
    "distance_ratio": N_("The distance of the next merge over that of the last. Larger is better."),
    "smallest": N_("Its number of rows. A group needs at least {smallest}."),
    "r_squared": N_("The share of a variable's variance that lies between the clusters."),
    "as_tight": N_(
        "How many of {references} random tables, evenly filled and with no groups, had clusters "
        "as tight. At most {allowed} may."
    ),
    "passes": N_("Whether all the conditions hold. Of the k that pass, the deepest valley counts."),
    "at_centers": N_("Rows near the emptier center of each two neighboring clusters."),
    "midway": N_("Rows in an equally wide stretch halfway between those centers."),
    "valley": N_("The difference of those two counts, in standard errors. It must exceed 1 + k/5."),
}


class Group(NamedTuple):
    """One cluster."""

    number: int
    size: int
    members: list[str]  # fewer than `size` for a very long table
    description: str
    stability: float
    steadiness: str


def groups(result: Findings) -> list[Group]:
    """The clusters, in order."""
    most = 40 if len(result.data) > MOST_LISTED else MOST_LISTED
    name = result.name_of if result.choices.matrix else str
    return [
        Group(
            number,
            len(members),
            [name(member) for member in members[:most]],
            result.descriptions[number],
            result.stability[number],
            steadiness(result.stability[number], len(members)),
        )
        for number, members in result.members.items()
    ]


def means(result: Findings) -> Iterator[pd.DataFrame]:
    """Cluster means, in as many tables as a page needs. Column 0 is all rows.

    A cell is its text, and "high", "low" or "". The shade follows the digits shown, so that equal
    numbers have equal shades.
    """
    amounts, rows = result.amounts.rename(columns=result.name_of), []
    for name in result.selection.categorical:
        shares = 100.0 * pd.get_dummies(result.data[name])
        names = [f"{result.name_of(name)} = {category(value)} (%)" for value in shares]
        amounts = pd.concat([amounts, shares.set_axis(names, axis=1)], axis=1)
    for (_name, column), step in zip(amounts.items(), resolution(amounts), strict=True):
        texts = aligned([column.mean(), *column.groupby(result.labels.to_numpy()).mean()], step)
        shown = pd.Series([float(text.replace(",", "").replace("−", "-")) for text in texts])
        apart = (shown - shown[0]) / column.std()
        shades = ["high" if z >= NOTABLE else "low" if z <= -NOTABLE else "" for z in apart]
        rows.append(list(zip(texts, shades, strict=True)))
    table = pd.DataFrame(rows, amounts.columns)
    widest = max(8, *(len(text) for row in rows for text, _shade in row)) + 3
    across = max(1, _ACROSS // widest - 1)
    for first in range(1, result.k + 1, across):
        yield table[[*table.columns[first : first + across], 0]]


def written(table: pd.DataFrame) -> pd.DataFrame:
    """A table of evidence as text."""

    def texts(column: pd.Series) -> list[str]:
        if column.dtype == bool:
            return [_("yes") if passes else _("no") for passes in column]
        return [f"{n:,}" for n in column] if column.dtype.kind == "i" else aligned(column)

    return pd.DataFrame({name: texts(table[name]) for name in table}, table.index)


def meanings(table: pd.DataFrame) -> dict[str, str]:
    """A plain sentence for each column of a table of evidence."""
    limits = {"smallest": SMALLEST_GROUP, "references": REFERENCES, "allowed": AS_TIGHT}
    return {title(name): _(_MEANINGS[name]).format(**limits) for name in table if name in _MEANINGS}


def candidates(result: Findings) -> Iterator[tuple[int, str, str, str]]:
    """For each k that was considered: what points to it, its sizes and its weakest stability."""
    fit = result.fit
    for division in fit.divisions:
        backers = [title(name) for name in fit.votes.index[fit.votes == division.k]]
        if result.structure and result.structure.k == division.k:
            backers.insert(0, _("Test for distinct groups"))
        sizes = division.labels.value_counts().sort_index()
        weakest = division.stability.min()
        steady = f"{weakest:.2f} · {steadiness(weakest)}" if weakest >= 0 else steadiness(weakest)
        if sizes.min() == 1:
            steady = _("{stability}, apart from single rows").format(stability=steady)
        yield division.k, listing(backers) or _("no criterion"), " + ".join(map(str, sizes)), steady


def crossed(result: Findings) -> list[str]:
    """How the runner-up's clusters are made from these, a sentence for each that differs."""
    assert result.runner_up is not None
    used, other, lines = result.labels.to_numpy(), result.runner_up.to_numpy(), []
    for number in range(1, int(other.max()) + 1):
        sources = sorted(set(used[other == number].tolist()))
        if np.isin(used, sources).sum() > (other == number).sum():
            members = result.labels.index[other == number]
            said = _("From cluster {numbers}, a new cluster of {count:,}: {members}")
            lines.append(
                said.format(
                    numbers=listing(sources, 30), count=len(members), members=listing(members, 12)
                )
            )
        elif len(sources) > 1:
            lines.append(_("Clusters {numbers} are joined.").format(numbers=listing(sources, 30)))
    return lines
