import random
from fractions import Fraction
from pathlib import Path

import numpy
import pytest

from namcheck.asm.source import InputError
from namcheck.simulation import tables
from namcheck.simulation.dataset import load_dataset, load_features

EXAMPLES = Path(__file__).parent.parent / "examples"
XOR = [(0, 0), (0, 1), (1, 0), (1, 1)], [(0,), (1,), (1,), (0,)], []
XOR_ROWS = [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]


def loaded(*arguments, **options):
    data = load_dataset(*arguments, **options)
    assert {data.features.dtype, data.targets.dtype} == {numpy.dtype(object if options.get("exact") else float)}
    return list(map(tuple, data.features)), list(map(tuple, data.targets)), data.layout.classes


def test_iris():
    features, targets, classes = loaded(EXAMPLES / "iris.csv", 4, 3, exact=True)
    assert classes == ["setosa", "versicolor", "virginica"]
    assert targets == [(1, 0, 0)] * 50 + [(0, 1, 0)] * 50 + [(0, 0, 1)] * 50
    assert [sum(column) * 10 for column in zip(*features, strict=True)] == [8765, 4586, 5637, 1799]


def test_a_model_without_targets():
    assert loaded(EXAMPLES / "iris.csv", 4, 0, ["species"])[1:] == ([()] * 150, [])
    assert loaded(EXAMPLES / "agree.csv", 2, 0) == ([(1, 1), (-1, -1)], [(), ()], [])


@pytest.mark.parametrize(
    "data",
    [
        str(EXAMPLES / "xor.csv"),
        XOR_ROWS,
        [["a", "b", "xor"], *XOR_ROWS],
        numpy.array(XOR_ROWS, dtype=float),
        numpy.array(XOR_ROWS, dtype=bool),
        (XOR[0], [0, 1, 1, 0]),
        (numpy.array(XOR[0]), numpy.array(XOR[1])),
    ],
)
@pytest.mark.parametrize("exact", [False, True])
def test_every_form_of_data(data, exact):
    assert loaded(data, 2, 1, exact=exact) == XOR


def test_floats_mean_what_they_print():
    assert loaded(((0.1, Fraction(1, 3)), (1.234, 2)), 1, 1, exact=True) == (
        [(Fraction("0.1"),), (Fraction("1.234"),)],
        [(Fraction(1, 3),), (2,)],
        [],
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
    assert loaded(([[1], [2], [3]], y), 1, outputs) == ([(1,), (2,), (3,)], targets, classes)


def test_targets_by_name_or_position():
    rows = [["p", "x", "q"], [1, 2, 3]]
    assert loaded(rows, 1, 2, ["Q", "p"]) == ([(2,)], [(3, 1)], [])
    assert loaded(rows, 1, 2) == ([(1,)], [(2, 3)], [])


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
        (([["1e400", 1]], 1, 1), "too large for float64"),
        (((numpy.array([[1], [numpy.inf]]), [0, 1]), 1, 1), "row 2, column 1: `inf` is not a finite number"),
        ((numpy.ma.masked_equal([[1, 2], [3, 4]], 3), 1, 1), "row 2, column 1: the cell is empty"),
        (([1, 2], 1, 1), "two dimensions"),
        (([], 1, 1), "no rows"),
        ((None, 1, 1), "no rows"),
    ],
)
def test_refusals_name_the_cause(arguments, message):
    with pytest.raises(InputError, match=message):
        load_dataset(*arguments)


def test_an_array_is_not_copied():
    x, y = numpy.ones((5, 2)), numpy.zeros((5, 1))
    data = load_dataset((x, y), 2, 1)
    assert data.features is x and data.targets is y


def test_the_quick_reader_agrees_with_the_careful_one(tmp_path, monkeypatch):
    def outcome():
        try:
            return loaded(file, 2, 1)
        except InputError as error:
            return str(error)

    draw, file, quick = random.Random(0), tmp_path / "data.csv", 0
    odd = ["", "nan", "1,5", "1.234", " 7 ", '"2"', "1/3", "1e400", "0x1", "1_0", "a b", '"x', "NA", "#", "−1", "true"]
    for _ in range(600):
        labels = draw.choice([["0", "1"], ["cat", "Dog", "dog"], ['"cat"', '"dog"']])
        rows = [["a", "b", "y"]] * draw.randrange(2)
        rows += [[str(draw.randrange(3)), str(draw.random()), draw.choice(labels)] for _ in range(3)]
        if draw.random() < 0.8:
            draw.choice(rows)[draw.randrange(3)] = draw.choice(odd)
        lines = [draw.choice(",;\t").join(rows[0])]
        lines += [next(it for it in "\t;," if it in lines[0]).join(row) for row in rows[1:]]
        lines.insert(draw.randrange(4), draw.choice(["", "", "", "# note", "A title", ",,"]))
        file.write_text("\n".join(lines))
        found = outcome()
        quick += not isinstance(found, str)
        with monkeypatch.context() as patch:
            patch.setattr(tables.Table, "_at_once", lambda *_: None)
            assert found == outcome(), lines
    assert quick > 100


LIKE = load_dataset([["a", "kind", "b"], [1, "cat", 2], [3, "dog", 4], [5, "elk", 6]], 2, 3, ["kind"]).layout


@pytest.mark.parametrize(
    "data",
    [[["Kind", "id", "B", "a"], ["ELK", "x7", 2, 1]], [[1, "elk", 2]], ([[1, 2]], ["elk"])],
)
def test_later_data_is_read_like_the_training_data(data):
    assert loaded(data, 2, 3, like=LIKE) == ([(1, 2)], [(0, 0, 1)], ["cat", "dog", "elk"])
    assert load_features(data, 2, 3, exact=False, like=LIKE).tolist() == [[1, 2]]


def test_later_data_may_lack_some_numbered_classes():
    like = load_dataset(([[1], [2], [3]], [7, 5, 9]), 1, 3).layout
    assert loaded(([[1], [2]], [9, 7.0]), 1, 3, like=like)[1] == [(0, 0, 1), (0, 1, 0)]
    with pytest.raises(InputError, match=r"row 2, column 2: .* not trained on a class `7.5`"):
        load_dataset(([[1], [2]], [9, 7.5]), 1, 3, like=like)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([[1, "fox", 2]], "not trained on a class `fox`\n  the classes are cat, dog, elk"),
        ([["a", "kind", "c"], [1, "cat", 2]], "no column `b`"),
        ([[1, 2]], "2 columns, but the model takes 2 input columns and 1 target column"),
    ],
)
def test_later_data_that_does_not_fit(data, message):
    with pytest.raises(InputError, match=message):
        load_dataset(data, 2, 3, like=LIKE)
