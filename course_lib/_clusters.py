"""Means over groups or folds of unequal size, where the group, not the row, is the unit."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_lib._inputs.arrays import Floats

Sizes = NDArray[np.intp]


def effective_count(sizes: Sizes) -> float:
    """Kish's (Σ m)² / Σ m²: how many groups of equal size would weigh as evenly as these.

    >>> effective_count(np.array([5, 5, 5])), round(effective_count(np.array([98, 1, 1])), 2)
    (3.0, 1.04)
    """
    return float(sizes.sum() ** 2 / (sizes @ sizes))


def degrees_of_freedom(sizes: Sizes) -> int:
    """One less than the effective count, since one large group hides the spread among groups."""
    return max(1, round(effective_count(sizes)) - 1)


def jackknife_deviations(means: Floats, sizes: Sizes, rest: Sizes) -> Floats:
    """How far each group pulls the mean over all rows, scaled so that s² / k is its variance.

    `rest` counts the rows outside each group. With equal sizes these are just mean_i - mean.
    """
    pull = sizes / rest * (rest.sum() / sizes.sum())
    return pull * (means - np.average(means, weights=sizes))


def variance_of_mean(values: NDArray[Any], group: Sizes) -> float:
    """The jackknife's variance of the mean over all rows, leaving out one group at a time."""
    sizes = np.bincount(group)
    deviations = jackknife_deviations(np.bincount(group, values) / sizes, sizes, len(group) - sizes)
    return float(deviations.var(ddof=1) / len(sizes))
