"""What distinguishes each cluster, in sentences, with the digits that the differences need."""

import math
from collections.abc import Callable, Hashable, Iterable

import numpy as np
import pandas as pd

from ..language import _, listing

_TRAITS = 3  # named in each direction
NOTABLE = 0.5  # standard deviations between a cluster and the other rows


def resolution(table: pd.DataFrame) -> pd.Series:
    """The difference that each column's digits must show: a tenth of its usual spread."""
    middle = table.quantile(0.75) - table.quantile(0.25)
    return table.std().clip(upper=middle.where(middle > 0)) / 10


def explained(table: pd.DataFrame, labels: np.ndarray) -> pd.Series:
    """The share of each column's variance that lies between the clusters."""
    return table.groupby(labels).transform("mean").var() / table.var()


def aligned(values: Iterable[float], step: float = math.nan) -> list[str]:
    """Numbers with one count of decimals: three digits of the largest, and enough to show `step`.

    >>> aligned([101.26, 100.54]), aligned([101.26, 100.54], 0.1), aligned([1.2345e-7])
    (['101', '101'], ['101.3', '100.5'], ['1.23e−07'])
    """
    values = list(values)
    largest = max((abs(value) for value in values if math.isfinite(value)), default=0) or 1
    first = math.floor(math.log10(largest))
    last = min(first - 2, math.floor(math.log10(step))) if 0 < step < math.inf else first - 2
    last = max(last, first - 14)  # a float has no more digits
    form = f"z,.{max(0, -last)}f" if 1e-5 < largest < 1e15 else f".{first - last}e"
    return ["–" if math.isnan(value) else format(value, form).replace("-", "−") for value in values]


def category(value: object) -> str:
    """A category's name. Codes are floats in a column that had gaps."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def paragraph(sentences: list[str]) -> str:
    """Sentences joined; Chinese has no space after a full stop."""
    return "".join(s if s.endswith("。") else f"{s} " for s in sentences if s).rstrip()


def of_cases(
    data: pd.DataFrame,
    categorical: list[Hashable],
    labels: pd.Series,
    name: Callable[[Hashable], str],
) -> dict[int, str]:
    """For each cluster, sentences on where its means differ most from those of the other rows."""
    amounts = data.drop(columns=categorical).astype(float)
    spread, steps, found = amounts.std(), resolution(amounts), {}
    for cluster in range(1, int(labels.max()) + 1):
        inside = labels.to_numpy() == cluster
        if inside.all():
            return {1: _("Every row is in this one cluster.")}
        own, rest = amounts[inside].mean(), amounts[~inside].mean()
        apart, sentences = (own - rest) / spread, []
        for sign, some, every in (
            (1, _("Higher in {traits}."), _("Higher in every variable, above all in {traits}.")),
            (-1, _("Lower in {traits}."), _("Lower in every variable, above all in {traits}.")),
        ):
            notable = (sign * apart).sort_values(ascending=False, kind="stable")
            traits = []
            for column in notable.index[notable >= NOTABLE]:
                ours, theirs = aligned([own[column], rest[column]], steps[column])
                trait = _("{variable} ({own} against {rest})")
                traits.append(trait.format(variable=name(column), own=ours, rest=theirs))
            if len(traits) == len(apart) > _TRAITS:
                sentences.append((0, every.format(traits=listing(traits[:_TRAITS]))))
            elif traits:
                sentences.append((-notable.iloc[0], some.format(traits=listing(traits, _TRAITS))))
        found[cluster] = [sentence for _size, sentence in sorted(sentences)]
        for column in categorical:
            shares = data[column][inside].value_counts(normalize=True)
            elsewhere = (data[column][~inside] == shares.index[0]).mean()
            if shares.iloc[0] >= max(0.5, elsewhere + 0.2):
                found[cluster].append(
                    _("{variable} is {value} in {own:.0%} of its rows, against {rest:.0%}.").format(
                        variable=name(column),
                        value=category(shares.index[0]),
                        own=shares.iloc[0],
                        rest=elsewhere,
                    )
                )
        found[cluster] = found[cluster] or [_("Close to the other rows' mean on every variable.")]
    return {cluster: paragraph(sentences) for cluster, sentences in found.items()}


def of_matrix(matrix: pd.DataFrame, kind: str, labels: pd.Series) -> dict[int, str]:
    """For each cluster, the mean of the entries among its members, against those with the rest."""
    if kind == "correlations":
        sentence = _("The mean correlation is {own} among its members, and {rest} with the others.")
    else:
        sentence = _("The mean distance is {own} among its members, and {rest} to the others.")
    entries, found = matrix.to_numpy(), {}
    for cluster in range(1, int(labels.max()) + 1):
        inside = labels.to_numpy() == cluster
        pairs = entries[inside][:, inside][np.triu_indices(inside.sum(), 1)]
        if len(pairs):
            means = [pairs.mean(), entries[inside][:, ~inside].mean()]
            own, rest = aligned(means, abs(means[0] - means[1]) / 2)
            found[cluster] = sentence.format(own=own, rest=rest)
        else:
            found[cluster] = _("It stands alone.")
    return found
