import tracemalloc

import numpy as np
import pandas as pd
import pytest

from course_lib.labels import mistakes

SPELLINGS = [
    lambda bits: bits,
    lambda bits: np.array(bits, dtype=np.uint8),
    lambda bits: np.array(bits, dtype=float)[:, None],
    lambda bits: [bool(bit) for bit in bits],
    lambda bits: [str(bit) for bit in bits],
    lambda bits: [f" {bit}.0 " for bit in bits],
    lambda bits: [f"{bit},0" for bit in bits],
    lambda bits: [str(bool(bit)).upper() for bit in bits],
    lambda bits: [str(bits[0]), *bits[1:]],
    lambda bits: pd.Series(bits, dtype="Int64", index=[9, 8, 7, 6]),
    lambda bits: pd.Series(map(str, bits), dtype="category"),
    lambda bits: pd.DataFrame({"label": bits}),
]


@pytest.mark.parametrize("truth", SPELLINGS)
def test_every_spelling_of_a_number_is_one_class(truth):
    for predicted in SPELLINGS:
        wrong = mistakes(truth([0, 1, 1, 0]), predicted([0, 1, 0, 0]))
        assert wrong.tolist() == [False, False, True, False]


@pytest.mark.parametrize(
    ("y", "predicted", "count"),
    [
        ([0, 1], [1, 0], 2),
        ([0, 0], [1, 1], 2),
        (["a", "b", "a"], ["a", "c", "a"], 1),
        (["a", "b", "a", "b"], ["a", "b", "unsure", "unsure"], 2),
        (["A+", "A-", "A"], ["A", "A", "A"], 2),
        (["1", "1,000"], ["1", "1"], 1),
        (["1-2", "12"], ["12", "12"], 1),
        ([1, 1.0, "1", 0], [1, 1, 1, 0], 0),
        (["1", "1.0", "TRUE", "0"], [1, 1, 0, 0], 1),
        (["ka\u0301va", "káva", "čaj"], ["káva", "čaj", "čaj"], 1),
        ([1, 2, 3, 1, 2, 3], [1, 2, 2, 1, 2, 0], 2),
        (["1.1", "1.10"], ["1.10", "1.10"], 1),
        (["None", "nan"], ["None", "None"], 1),
        ([2**60, 2**60 + 1], [str(2**60)] * 2, 1),
    ],
)
def test_real_mistakes_are_counted(y, predicted, count):
    assert mistakes(y, predicted).sum() == count


@pytest.mark.parametrize(
    ("y", "predicted", "message"),
    [
        ([0, 1, 1], [0.0, 0.8, 1.0], "predicted holds 0.8.*probability"),
        ([0, 1, 1], ["0", "0,8", "1"], "predicted holds 0,8.*probability"),
        ([0.2, 0.8], [0, 1], "y holds 0.2"),
        ([0, 1], [[0.9, 0.1], [0.2, 0.8]], r"shape \(2, 2\)"),
        ([0, 1], ["no", "yes"], "Name the classes alike"),
        ([0, 1], [1, 2], "Name the classes alike"),
        ([0, 1, 0, 1], [-1, 1, -1, 1], "Name the classes alike"),
        (["yes", "no", "yes"], ["yes", "no", "Yes"], "'Yes'"),
        (["yes", "no", "yes"], ["yes", "no", "yes."], "'yes.'"),
        (["low", "Low", "high"], ["low", "low", "high"], "y holds 'Low', 'low'.*two ways"),
        (["low", "ｌｏｗ", "high"], ["low", "low", "high"], "two ways"),
        (["low", "low.", "high"], ["low", "low", "high"], "y holds 'low', 'low.'"),
        (["red fox", "red_fox", "owl"], ["owl"] * 3, "'red fox', 'red_fox'"),
        ([1, 1, 2, 2, 3], [0, 1, 1, 1, 1], "shifted by -1"),
        (["0", "0", "1", "1", "2"], [2, 2, 2, 2, 3], r"shifted by \+1"),
        ([0, 1, 1], [0, 1], "2 in predicted, 3 in y"),
        ([], [], r"shape \(0,\)"),
        ("abc", "abc", "one column"),
    ],
)
def test_doubtful_labels_are_refused(y, predicted, message):
    with pytest.raises(ValueError, match=message):
        mistakes(y, predicted)


@pytest.mark.parametrize(
    "gappy",
    [
        ["a", None],
        ["a", np.nan],
        ["a", " "],
        [1, np.inf],
        np.array([1, np.nan]),
        pd.Series(["a", None]),
        pd.Series([True, None], dtype="boolean"),
    ],
)
def test_a_missing_label_names_its_row(gappy):
    with pytest.raises(ValueError, match="y has no value in row 1 "):
        mistakes(gappy, [1, 1])


def test_a_refusal_can_name_the_columns():
    with pytest.raises(ValueError, match=r"^'gold' holds the classes 1, 2, but 'net' holds 0, 1"):
        mistakes([1, 2], [0, 1], name="'net'", truth="'gold'")


def test_one_long_label_takes_no_room_in_other_rows():
    y = ["a", "b"] * 10_000 + ["c" * 2000]
    tracemalloc.start()
    wrong = mistakes(y, y[::-1])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert wrong.sum() == 2
    assert peak < 200 * len(y)
