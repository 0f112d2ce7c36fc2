"""The settings of an analysis, checked, and what they are called in a sentence."""

from dataclasses import dataclass

from ..arguments import argument
from ..errors import InputError
from ..language import N_, _
from ..methods.inputs import one_of, whole_number
from ..methods.linkages import LINKAGES

MOST_CLUSTERS = 30

METHODS = {
    **{name: linkage.title for name, linkage in LINKAGES.items()},
    "kmeans": N_("k-means"),
    "pca_then_ward": N_("Ward's method on the variables that PCA picks"),
    "twostep": N_("TwoStep"),
}
SCALES = {
    "z": N_("z-scores, so that each variable counts alike whatever its unit"),
    "range": N_("each variable divided by its range"),
    "minmax": N_("each variable rescaled to run from 0 to 1"),
    "max": N_("each variable divided by its largest value"),
    "mean": N_("each variable divided by its mean"),
    "sd": N_("each variable divided by its standard deviation"),
    "center": N_("each variable less its mean"),
    "log": N_("natural logarithms"),
    "sqrt": N_("square roots"),
    "none": N_("none, so variables with large numbers count most; right only if all share a unit"),
}
METRICS = {
    "euclidean": N_("Euclidean distance"),
    "sqeuclidean": N_("squared Euclidean distance"),
    "cityblock": N_("city-block distance"),
    "chebyshev": N_("Chebyshev distance"),
    "mahalanobis": N_("Mahalanobis distance"),
}


@dataclass(frozen=True)
class Choices:
    """How the rows are to be clustered."""

    method: str
    scale: str
    metric: str
    k: int | None
    seed: int
    matrix: str | None = None  # "distances" or "correlations", if that is what the table holds

    def __post_init__(self) -> None:
        one_of("method", self.method, METHODS)
        one_of("scale", self.scale, SCALES)
        one_of("metric", self.metric, METRICS)
        whole_number("seed", self.seed, 0)
        if self.k is not None:
            whole_number("k", self.k, 2, MOST_CLUSTERS)
        if self.metric != "euclidean" and self.method in ("kmeans", "pca_then_ward", "twostep"):
            raise InputError(
                _("`{method}` has its own distance. Leave `metric` out.").format(method=self.method)
            )
        if self.matrix and (
            self.method not in LINKAGES or self.scale != "none" or self.metric != "euclidean"
        ):
            raise InputError(
                _(
                    "This table is a matrix of distances or correlations, which takes no scale "
                    "and no metric, and needs a linkage such as {average}."
                ).format(average=argument("method", "average"))
            )

    @property
    def linkage(self) -> str:
        """The method as `agglomerate` and `choose_k` know it."""
        return "ward" if self.method == "pca_then_ward" else self.method

    def in_words(self) -> dict[str, str]:
        """Each setting, for a reader."""
        if self.matrix:
            correlations = self.matrix == "correlations"
            given = (
                _("1 − r, where r is the correlation")
                if correlations
                else _("as given in the matrix")
            )
            return {_("Method"): _(METHODS[self.method]), _("Distance"): given}
        twostep = self.method == "twostep"
        scale = _(SCALES[self.scale])
        if twostep and self.scale != "z":
            scale = _("{scale}; then TwoStep takes z-scores").format(scale=scale)
        return {
            _("Scaling"): scale,
            _("Method"): _(METHODS[self.method]),
            _("Distance"): _("log-likelihood distance") if twostep else _(METRICS[self.metric]),
        }
