from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import StandardScaler

from course_lib._inputs.arrays import as_matrix
from course_lib.classifiers import CommonestClass, Standardized

ROWS = [[1, 0], [3, 1]]


@pytest.mark.parametrize(
    "table",
    [
        ROWS,
        np.array(ROWS, dtype=np.uint8),
        np.array(ROWS, dtype=np.float32),
        np.ma.array(ROWS),
        [(Decimal(1), False), ("3", True)],
        pd.DataFrame({"a": [1, 3], "b": [False, True]}),
        pd.DataFrame(ROWS, dtype="Int64"),
    ],
)
def test_any_table_of_numbers_becomes_floats(table):
    matrix = as_matrix(table)
    assert type(matrix) is np.ndarray and matrix.dtype == np.float64
    assert matrix.tolist() == ROWS


def test_floats_are_not_copied():
    X = np.ones((3, 2))
    assert as_matrix(X) is X


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf, None, pd.NA, "", "1,5", 2j, [1, 2]])
def test_a_bad_cell_is_located(bad):
    with pytest.raises(ValueError, match=r"^train has .* in column 1, row 2 "):
        as_matrix([[1, 2], [3, 4], [5, bad]], "train")


@pytest.mark.parametrize(
    "column", [[1.0, None], pd.array([1, None], dtype="Int64"), ["1", "{tall}"]]
)
def test_a_data_frame_is_described_by_its_own_labels(column, language):
    frame = pd.DataFrame({"mass": [1, 2], "výška": column}, index=[10, 17])
    with pytest.raises(ValueError, match=r"'výška'.* 17 "):
        as_matrix(frame)


def test_masked_cells_and_dates_are_not_taken_for_numbers():
    with pytest.raises(ValueError, match="column 0, row 1"):
        as_matrix(np.ma.masked_equal(ROWS, 3))
    with pytest.raises(ValueError, match="2020-01-01"):
        as_matrix(np.array([["2020-01-01"]], dtype="datetime64[ns]"))


def test_ragged_rows():
    with pytest.raises(ValueError, match="row 2 has the length 1, but row 0 has the length 2"):
        as_matrix([[1, 2], [3, 4], [5]])


@pytest.mark.parametrize(
    "X", [[1, 2, 3], pd.Series([1, 2]), 5, None, "a.csv", [], [[]], np.ones((2, 2, 2))]
)
def test_what_is_not_a_table(X):
    with pytest.raises(ValueError, match="X has the shape"):
        as_matrix(X)


def column_scales(X):
    return Standardized(CommonestClass()).fit(X, np.zeros(len(X))).scales


def test_scales_agree_with_scikit_learn():
    X = np.random.default_rng(0).normal(size=(50, 4)) * [1e-20, 1, 1e6, 1] + [0, 0, 0, 1e9]
    np.testing.assert_allclose(column_scales(X), StandardScaler().fit(X).scale_, rtol=1e-6)


@pytest.mark.parametrize("n", [1, 3, 100_000])
def test_constant_columns_get_scale_one(n):
    X = np.tile([0, 0.1, 1e9 + 0.1, -1e-30, 0.3], (n, 1))
    X[::2, -1] = 0.1 + 0.2
    assert column_scales(X).tolist() == [1] * 5
