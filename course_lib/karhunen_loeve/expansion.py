"""Fitting an expansion, and using it."""

from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs.arrays import Floats, as_matrix, as_unchecked_matrix
from course_lib.karhunen_loeve._eigen import moments, principal_axes, shifted_blocks
from course_lib.language import _
from course_lib.report import as_text


@dataclass(frozen=True, eq=False, repr=False)
class Expansion:
    """What `fit` finds. It has min(n, m) terms; any further eigenvalue would be 0."""

    mean: Floats  # μ
    scales: Floats  # what each feature is divided by: all 1 unless standardised
    eigenvalues: Floats  # λ₁ ≥ λ₂ ≥ … ≥ 0: the variances of the new features
    vectors: Floats  # V: orthonormal columns, each with its largest entry positive
    columns: list[object] | None = None  # the names of the features, if X was a DataFrame

    @property
    def rank(self) -> int:
        """The number of directions in which the patterns vary."""
        return int(np.count_nonzero(self.eigenvalues))

    @property
    def shares(self) -> Floats:
        """Each term's share of the total variance, λ_i / Σλ."""
        return self.eigenvalues / (self.eigenvalues.sum() or 1)

    def transform(self, X: ArrayLike, p: int, center: bool = True, whiten: bool = False) -> Floats:
        """The p most important features of each row of X (slides 33 and 36).

        y = Vᵀ(x - μ); with `center=False`, y = Vᵀx; with `whiten=True`, y = L^(-1/2) Vᵀ(x - μ).

        >>> fit([[3, 4], [-3, -4]]).transform([[6, 8]], p=1).round(6).tolist()
        [[10.0]]
        """
        matrix = self._checked_table(X)
        self._check_terms(p, whiten)
        V = self.vectors[:, :p] / self.scales[:, None]
        with np.errstate(invalid="ignore"):
            Y = np.vstack([rows @ V for rows in shifted_blocks(matrix, self.mean * center)])
        if not (p and np.isfinite(Y).all()):  # a bad value shows in Y, which saves a pass
            as_matrix(X)
        return Y / np.sqrt(self.eigenvalues[:p]) if whiten else Y

    def approximate(self, X: ArrayLike, p: int) -> Floats:
        """Each row of X rebuilt from p terms, μ + V Vᵀ(x - μ), in its original units (slide 32).

        >>> fit([[0, 1], [4, 1]]).approximate([[3, 7]], p=1).tolist()
        [[3.0, 1.0]]
        """
        return self.mean + self.transform(X, p) @ self.vectors[:, :p].T * self.scales

    def error(self, p: int) -> float:
        """The mean square error ε² of p terms: the sum of the dropped eigenvalues (slides 31-32).

        It holds for the fitted patterns, in standardised units if they were standardised.

        >>> fit([[2, 0], [-2, 0], [0, 1], [0, -1]]).error(p=1)
        0.5
        """
        self._check_terms(p)
        return float(self.eigenvalues[p:].sum())

    def terms_for(self, share: float) -> int:
        """The smallest p that keeps at least this share of the variance (slide 35).

        >>> fit([[2, 0], [-2, 0], [0, 1], [0, -1]]).terms_for(0.8)
        1
        """
        if not (isinstance(share, Real) and 0 <= share <= 1):
            raise ValueError(
                _("share = {share}: pass a number from 0 to 1, such as 0.95 for 95 %.").format(
                    share=share
                )
            )
        # Summed from the small end, so that a share of 1 counts even the tiniest term.
        dropped = np.cumsum(self.shares[::-1])
        return int(np.count_nonzero(dropped > (1 - share) * (1 + 1e-9)))

    def __repr__(self) -> str:
        return _("Karhunen-Loève expansion of rank {rank}, with the eigenvalues\n{values}").format(
            rank=self.rank, values=as_text(self.eigenvalues)
        )

    def _checked_table(self, X: ArrayLike) -> Floats:
        matrix, columns = as_unchecked_matrix(X), _column_names(X)
        if matrix.shape[1] != len(self.mean):
            raise ValueError(
                _(
                    "The number of columns in X is {found}, but the expansion was fitted to "
                    "{fitted}. Pass the same features, with one pattern a row."
                ).format(found=matrix.shape[1], fitted=len(self.mean))
            )
        if columns and self.columns and columns != self.columns:
            raise ValueError(
                _("X has the columns {found}. Pass the fitted ones, in order: {fitted}.").format(
                    found=columns, fitted=self.columns
                )
            )
        return matrix

    def _check_terms(self, p: int, whiten: bool = False) -> None:
        if not (isinstance(p, Integral) and 0 <= p <= len(self.eigenvalues)):
            raise ValueError(
                _(
                    "p = {p}: pass a whole number of terms from 0 to {most}. "
                    "To turn a share of the variance into p, call terms_for(share)."
                ).format(p=p, most=len(self.eigenvalues))
            )
        if whiten and p > self.rank:
            raise ValueError(
                _(
                    "p = {p}: the data have rank {rank}, so whitening would divide by an "
                    "eigenvalue of 0. Pass p ≤ {rank}, or whiten=False."
                ).format(p=p, rank=self.rank)
            )


def fit(X: ArrayLike, standardize: bool = False) -> Expansion:
    """Find the eigenvalues and eigenvectors of the dispersion matrix of X (slides 34-35).

    The matrix is W = (1/n) Σ (x - μ)(x - μ)ᵀ. With `standardize=True` it is the correlation
    matrix w_ij / √(w_ii w_jj) of slide 36, and the units of the features no longer matter.

    >>> fit([[2, 1], [-2, -1], [1, 2], [-1, -2]])
    Karhunen-Loève expansion of rank 2, with the eigenvalues
    [4.5000, 0.5000]
    """
    matrix = as_unchecked_matrix(X)  # a bad value shows in the deviations, which saves a pass
    if len(matrix) < 2:
        raise ValueError(
            _("X has only one row, so no column varies. Pass at least two patterns, one a row.")
        )
    try:
        with np.errstate(invalid="ignore", over="ignore"):
            return Expansion(*principal_axes(matrix, bool(standardize)), _column_names(X))
    except FloatingPointError:
        pass
    as_matrix(X)  # names the column and row of a value that is not finite
    raise ValueError(_("X holds numbers too large to be squared. Pass them in larger units."))


def dispersion_matrix(X: ArrayLike) -> Floats:
    """The m × m matrix w_ij = (1/n) Σ_k (x_ki - μ_i)(x_kj - μ_j) of slide 34.

    >>> dispersion_matrix([[2, 1], [-2, -1], [1, 2], [-1, -2]]).tolist()
    [[2.5, 2.0], [2.0, 2.5]]
    """
    return moments(as_matrix(X))[1]


def _column_names(X: ArrayLike) -> list[object] | None:
    return list(X.columns) if hasattr(X, "columns") else None
