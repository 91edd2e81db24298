from fractions import Fraction
from pathlib import Path

import numpy
import pytest

from namcheck.asm.source import InputError
from namcheck.simulation.dataset import Dataset, load_dataset

EXAMPLES = Path(__file__).parent.parent / "examples"
XOR = Dataset([(0, 0), (0, 1), (1, 0), (1, 1)], [(0,), (1,), (1,), (0,)], [])
XOR_ROWS = [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]


def test_iris():
    iris = load_dataset(EXAMPLES / "iris.csv", 4, 3)
    assert iris.classes == ["setosa", "versicolor", "virginica"]
    assert iris.targets == [(1, 0, 0)] * 50 + [(0, 1, 0)] * 50 + [(0, 0, 1)] * 50
    assert [sum(column) * 10 for column in zip(*iris.features, strict=True)] == [8765, 4586, 5637, 1799]


def test_a_model_without_targets():
    assert load_dataset(EXAMPLES / "agree.csv", 2, 0) == Dataset([(1, 1), (-1, -1)], [(), ()], [])


@pytest.mark.parametrize(
    "data",
    [
        str(EXAMPLES / "xor.csv"),
        XOR_ROWS,
        [["a", "b", "xor"], *XOR_ROWS],
        numpy.array(XOR_ROWS, dtype=float),
        numpy.array(XOR_ROWS, dtype=bool),
        (XOR.features, [0, 1, 1, 0]),
        (numpy.array(XOR.features), numpy.array(XOR.targets)),
    ],
)
def test_every_form_of_data(data):
    assert load_dataset(data, 2, 1) == XOR


def test_floats_mean_what_they_print():
    assert load_dataset(((0.1, Fraction(1, 3)), (1.234, 2)), 1, 1) == Dataset(
        [(Fraction("0.1"),), (Fraction("1.234"),)], [(Fraction(1, 3),), (2,)], []
    )


@pytest.mark.parametrize(
    ("y", "outputs", "targets", "classes"),
    [
        (["Dog", "cat", "DOG"], 1, [(0,), (1,), (0,)], ["Dog", "cat"]),
        (["\u00e9", "o", "e\u0301"], 1, [(0,), (1,), (0,)], ["\u00e9", "o"]),
        (["dog", "cat", "dog"], 2, [(1, 0), (0, 1), (1, 0)], ["dog", "cat"]),
        (["TRUE", "FALSE", "TRUE"], 1, [(1,), (0,), (1,)], ["FALSE", "TRUE"]),
        ([10, 2.0, 10], 2, [(0, 1), (1, 0), (0, 1)], ["2", "10"]),
        ([10, 2, 10], 1, [(10,), (2,), (10,)], []),
        ([[1, 2], [3, 4], [5, 6]], 2, [(1, 2), (3, 4), (5, 6)], []),
    ],
)
def test_targets(y, outputs, targets, classes):
    assert load_dataset(([[1], [2], [3]], y), 1, outputs) == Dataset([(1,), (2,), (3,)], targets, classes)


def test_targets_by_name_or_position():
    rows = [["p", "x", "q"], [1, 2, 3]]
    assert load_dataset(rows, 1, 2, ["Q", "p"]) == Dataset([(2,)], [(3, 1)], [])
    assert load_dataset(rows, 1, 2) == Dataset([(1,)], [(2, 3)], [])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((EXAMPLES / "iris.csv", 2, 1), "4 input columns and 3 classes, but the network has 2 inputs and 1 output"),
        ((EXAMPLES / "iris.csv", 2, 3), "`--network` that has 4 inputs and 3 outputs"),
        ((EXAMPLES / "xor.csv", 4, 3), "2 input columns and 1 target,"),
        ((EXAMPLES / "xor.csv", 2, 0), "3 input columns and 0 targets"),
        ((EXAMPLES / "iris.csv", 4, 3, ["speceis"]), "did you mean `species`"),
        ((EXAMPLES / "xor.csv", 1, 2, ["a", "A"]), "named twice"),
        ((XOR_ROWS, 2, 1, ["xor"]), "no header"),
        (([[1, 0], [2, "1.o"]], 1, 1), "row 2, column 2: `1.o` is not a finite number"),
        (([[1, 0], [2, "NA"]], 1, 2), "`NA` is not a finite number"),
        (([[1, "cat"], [2, "NA"]], 1, 2), "`NA` marks a missing value"),
        (([[1, "cat"], [2, None]], 1, 1), "the cell is empty"),
        (([[float("nan"), 1]], 1, 1), "`nan` is not a finite number"),
        (([[1, 2], [3]], 1, 1), "row 2: 1 value, but row 1 has 2"),
        ((([[1], [2]], [1]), 1, 1), "X has 2 rows, but y has 1"),
        (([[1, "cat"], [2, "dog"], [3, "dgo"]], 1, 2), "the classes are cat, dog, dgo"),
        (([["cat", 1], ["dog", 2]], 1, 2), "put it last or name it as the target"),
        (([1, 2], 1, 1), "two dimensions"),
        (([], 1, 1), "no rows"),
        ((None, 1, 1), "no rows"),
    ],
)
def test_refusals_name_the_cause(arguments, message):
    with pytest.raises(InputError, match=message):
        load_dataset(*arguments)
