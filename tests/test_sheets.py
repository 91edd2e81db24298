import os
from fractions import Fraction

import numpy
import pytest

from namcheck.asm.source import InputError
from namcheck.simulation.sheets import read_sheet, write_sheet


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "data.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_sheet(tmp_path / "data.csv")

    return read


def numbers(sheet):
    return [[sheet.number(row, column) for column in range(len(row.cells))] for row in sheet.rows]


@pytest.mark.parametrize(
    "text",
    [
        "a,b\n0.1,2\n-3,4.5\n",
        "a;b\n0,1;2\n-3;4,5",
        "a\tb\n0,1\t2\n-3\t4,5\n",
        "a|b\n0.1|2\n-3|4.5\n",
        'a,b\n"0,1",2\n-3,"4,5"\n',
        "\ufeffa,b\r\n0.1,2\r\n-3,4.5\r\n",
        "a,b\r0.1,2\r-3,4.5\r",
        "\na,b\n,\n0.1,2\n  \n-3,4.5\n,,\n",
        "Results; final\nMonday\nLab 3\n\na,b\n0.1,2\n-3,4.5\n",
        "Results;\n;\na;b\n0,1;2\n-3;4,5\n",
        '# one, "two\na,b\n0.1,2\n# note\n-3,4.5\n',
        "a,b,\n0.1,2,,\n-3,4.5\n",
        ",a,b\n,0.1,2\n,-3,4.5\n",
        ' a , "b" \n 0.1 ,\t2\n-3 ,\t4.5\t\n',
        "SEP=;\na;b\n0,1;2\n-3;4,5\n",
        "a,b\n1E-1,+2.\n−3,9/2\n",
    ],
)
def test_saved_forms_give_the_clean_result(read, text):
    sheet = read(text)
    assert sheet.header == ["a", "b"]
    assert numbers(sheet) == [[Fraction(1, 10), 2], [-3, Fraction(9, 2)]]


@pytest.mark.parametrize(
    ("text", "header", "cells"),
    [
        ("1,2\n3,4\n", None, [["1", "2"], ["3", "4"]]),
        ("1,cat\n2,dog\n", None, [["1", "cat"], ["2", "dog"]]),
        ("TRUE\nfalse\n", None, [["TRUE"], ["false"]]),
        ("NA,#N/A\n1,2\n", None, [["NA", "#N/A"], ["1", "2"]]),
        ("mode\nfast\nslow\n", ["mode"], [["fast"], ["slow"]]),
        ("My inputs\n\nx\n1\n", ["x"], [["1"]]),
        ("sepal length\n1.o\n2\n", ["sepal length"], [["1.o"], ["2"]]),
        ("sep=;\nx\n0,5\n", ["x"], [["0,5"]]),
        ('drive(0),"w(0, 1)"\ntrue,\n', ["drive(0)", "w(0, 1)"], [["true", ""]]),
        ("x;w(0, 1)\n1;2\n", ["x", "w(0, 1)"], [["1", "2"]]),
    ],
)
def test_header_is_told_from_data(read, text, header, cells):
    sheet = read(text)
    assert (sheet.header, [row.cells for row in sheet.rows]) == (header, cells)


def test_lines_count_what_was_skipped(read):
    assert [row.line for row in read("sep=,\n# note\na,b\n\n1,2\n3,4\n").rows] == [5, 6]


@pytest.mark.parametrize("text", ["a;b\n1,234;2\n", "a\tb\n1,234\t0,5\n", "a,b\n1.234,2\n", "a;b\n1.234;2\n"])
def test_the_file_settles_its_decimal_mark(read, text):
    assert numbers(read(text))[0][0] == Fraction("1.234")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n,,\n", "is empty"),
        ("a,b\n", "no rows of data"),
        (b"PK\x03\x04\0\0", "not UTF-8"),
        ("a,b\n1,2\n".encode("utf-16"), "not UTF-8"),
        ("a,b\n1,2\n3\n", "line 3: this row has 1 cell, but the table has 2"),
        ("a,b\n1,2\n3,4\n5,6,7\n", "line 4: this row has 3 cells"),
        ("1\na,b\n3,4\n5,6\n", "line 1: this row has 1 cell"),
        ("x\n0,5\n1,5\n", "decimal commas"),
        ("x,w(0, 1)\n1,2\n", "put quotes"),
        ("a,a\n1,2\n", "also named `a`"),
        (",a\n0,2\n", "column 1: the column has no name"),
        ("0,1,2\n0.5,0.1,0.2\n", "data or column numbers"),
        ('a,b\n1,"cat\n2,dog\n', "line 2: a quote is not closed"),
        ('x\n1\n""\n2\n', "line 3: the cell is empty"),
        ("a b\n1 2\n", "only spaces"),
        ("a,b\n1,\n", "data.csv, line 2, column `b`: the cell is empty"),
        ("1,x\n", "line 1, column 2: `x` is not a finite number"),
        *[(f"a\n{cell}\n", f"`{cell}` is not a finite number") for cell in ["NaN", "-inf", "1_0", "5%", "1/0"]],
        ("a\n1e999999999\n", "too large"),
        ("a\n" + "9" * 5000, "too long"),
        ("a\tb\n1,234\t2\n", "could mean 1234 or 1.234"),
        ("a;b\n1.234;0,5\n", "could mean 1234 or 1.234"),
    ],
)
def test_refusals_name_the_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        numbers(read(content))


@pytest.mark.parametrize("name", ["missing/data.csv", ""])
def test_unusable_paths(tmp_path, name):
    with pytest.raises(InputError, match="cannot read"):
        read_sheet(tmp_path / name)
    with pytest.raises(InputError, match="cannot write"):
        write_sheet(tmp_path / name, ["a"], [[1]])


def test_writing_keeps_precision_and_disarms_formulas(tmp_path):
    rows = [[0.1 + 0.2, numpy.float64(-0.5)], [True, Fraction(-1, 3)], ["=1+1", "-2"], ["@x", None]]
    write_sheet(tmp_path / "out.csv", ["-x", "w(0, 1)"], rows)
    expected = "'-x,\"w(0, 1)\"\n0.30000000000000004,-0.5\ntrue,-1/3\n'=1+1,-2\n'@x,\n"
    assert (tmp_path / "out.csv").read_text() == expected


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    write_sheet(tmp_path / "out.csv", ["a"], [[1]])
    monkeypatch.setattr("shutil.copymode", full_disk)
    with pytest.raises(InputError, match="No space left"):
        write_sheet(tmp_path / "out.csv", ["a"], [[2]])
    assert (os.listdir(tmp_path), (tmp_path / "out.csv").read_text()) == (["out.csv"], "a\n1\n")
