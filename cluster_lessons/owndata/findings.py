"""What an analysis found, in the forms that the report, the workbook and the user ask for."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from .. import language
from ..labels import label
from ..methods.tree import Tree
from ..methods.validation.agreement import best_matches
from ..methods.validation.structure import Structure
from . import describing
from .choices import Choices
from .fitting import Fit
from .reader.reading import Reading
from .selection import Selection
from .shortlist import DISSOLVED


@dataclass(frozen=True, eq=False, repr=False)
class Findings:
    """Clusters with their evidence."""

    source: Reading
    selection: Selection
    choices: Choices
    data: pd.DataFrame  # the rows and columns that were used, in their own units
    scaled: pd.DataFrame
    fit: Fit
    far_out: pd.DataFrame  # the rows far from all others, whether or not they were clustered
    notes: list[str]  # what was set aside, and why
    lang: str
    code: str = ""  # Python that repeats the analysis
    plain_code: str = ""  # the same with NumPy, SciPy or scikit-learn; empty for TwoStep

    @property
    def table(self) -> pd.DataFrame:
        """The whole table, with what was not clustered."""
        return self.source.table

    @property
    def labels(self) -> pd.Series:
        """Each row's cluster, from 1."""
        return self.fit.divisions[0].labels

    @property
    def k(self) -> int:
        """The number of clusters."""
        return self.fit.divisions[0].k

    @property
    def runner_up(self) -> pd.Series | None:
        """Each row's cluster under the next best k, if there is one."""
        return self.fit.divisions[1].labels if self.fit.divisions[1:] else None

    @property
    def tree(self) -> Tree | None:
        """The tree, unless the method is k-means or TwoStep."""
        return self.fit.tree

    @property
    def scores(self) -> pd.DataFrame:
        """The evidence for k: the table of `choose_k`, or TwoStep's BIC table."""
        return self.fit.scores

    @property
    def stability(self) -> pd.Series:
        """How well each cluster survives resampling, from 0 to 1; NaN for a cluster of one."""
        return self.fit.divisions[0].stability

    @property
    def structure(self) -> Structure | None:
        """The test for distinct groups; None for a matrix, or if all variables are categories."""
        return self.fit.structure

    @property
    def outliers(self) -> list[Hashable]:
        """The rows that are far from all others."""
        return self.far_out.index.tolist()

    @cached_property
    def missed(self) -> bool:
        """Whether there are distinct groups, which these clusters neither match, split nor join."""
        if self.structure is None or not self.structure.k:
            return False
        tested = self.structure.groups > 0
        few, many = self.structure.groups[tested] - 1, self.labels.to_numpy()[tested] - 1
        if self.k < self.structure.k:
            few, many = many, few
        # Each of the many goes to the one of the few that holds most of it. Do those come back?
        joined = np.array(
            [np.bincount(few[many == one], minlength=1).argmax() for one in range(many.max() + 1)]
        )
        matches = best_matches(few, joined[many], min(self.k, self.structure.k))
        return self.k == 1 or bool(matches.min() <= DISSOLVED)

    @property
    def verdict(self) -> str | None:
        """One of "distinct", "outliers", "continuum" and "too_few"; None if there was no test."""
        if self.structure is None:
            return None
        # Left in, as `k` demands, outliers can leave the groups looking like one crowd.
        hidden = self.missed and self.structure.far.any()
        return "outliers" if hidden else self.structure.verdict

    @property
    def clear(self) -> bool | None:
        """Whether the data show distinct groups; None if there was no test."""
        return None if self.verdict is None else self.verdict == "distinct"

    @cached_property
    def amounts(self) -> pd.DataFrame:
        """`data` without its categories. A matrix has no amounts."""
        others = self.data.columns if self.choices.matrix else self.selection.categorical
        return self.data.drop(columns=others).astype(float)

    @cached_property
    def members(self) -> dict[int, list[Hashable]]:
        """The rows of each cluster."""
        clusters = range(1, self.k + 1)
        return {number: self.labels.index[self.labels == number].tolist() for number in clusters}

    @cached_property
    def profiles(self) -> pd.DataFrame:
        """Each cluster's means, in the table's own units."""
        return self.amounts.groupby(self.labels.to_numpy()).mean().rename_axis("cluster")

    @cached_property
    def descriptions(self) -> pd.Series:
        """What distinguishes each cluster from the other rows, in words."""
        with language.using(self.lang):
            if self.choices.matrix:
                said = describing.of_matrix(self.data, self.choices.matrix, self.labels)
            else:
                categorical = self.selection.categorical
                said = describing.of_cases(self.data, categorical, self.labels, self.name_of)
        return pd.Series(said, name="description").rename_axis("cluster")

    def name_of(self, column: Hashable) -> str:
        """A column as a reader sees it. A user's own `area` is not the wheat kernels' area."""
        return label(column, lang=self.lang) if self._from_course else str(column)

    @cached_property
    def _from_course(self) -> bool:
        columns = self.table.columns
        return len(columns) > 2 and all(label(name, lang="en") != str(name) for name in columns)
