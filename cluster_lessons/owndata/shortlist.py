"""Choosing k as lesson 8 does: make a shortlist, drop what dissolves, and choose among the rest."""

import pandas as pd

STABLE, DISSOLVED = 0.75, 0.5  # Hennig's readings of a mean Jaccard similarity


def shortlist(scores: pd.DataFrame, votes: pd.Series, distinct: int | None) -> list[int]:
    """Each k that a criterion points to, and the number of `distinct` groups, if there are any.

    Calinski–Harabasz and the gap often rise to the end of the search, and then point to nothing.
    """
    endless = votes.index.isin(["calinski_harabasz", "gap"]) & (votes == scores.index.max())
    listed = set(votes[~endless & (votes > 1)].tolist())
    if distinct in scores.index:
        listed.add(distinct)
    return sorted(listed) or [2]


def reserve(merits: pd.Series, listed: list[int]) -> list[int]:
    """A runner-up for a shortlist of one: the other k with the highest of `merits`."""
    others = merits.drop(listed, errors="ignore").dropna()
    return [int(others.idxmax())] if len(listed) == 1 and len(others) else []


def ranked(stabilities: dict[int, pd.Series], distinct: int | None) -> list[int]:
    """The best k first, from the stability of each one's clusters.

    Distinct groups come first, unless they dissolve. Then come the divisions whose clusters are
    all stable, finest first, since it is easier to join clusters than to split them; and then the
    others, steadiest first. A cluster of one row has no stability, and makes no division finer.

    >>> found = {2: pd.Series([0.9, 0.87]), 3: pd.Series([0.74, 0.9, 0.8])}
    >>> ranked(found, distinct=3), ranked(found | {4: pd.Series([0.8] * 4)}, distinct=None)
    ([3, 2], [4, 2, 3])
    """

    def merit(k: int) -> tuple[float, ...]:
        scores = stabilities[k].dropna()
        weakest = min(scores, default=0)
        if k == distinct and weakest > DISSOLVED:
            return (2,)
        return (1, len(scores), -k) if weakest > STABLE else (0, weakest)

    return sorted(stabilities, key=merit, reverse=True)
