"""Units, case and encodings: what a cell's text means."""

import pytest

from lrviz.data import tables
from lrviz.data.tables.column import Kind
from tests.support.table_files import load, placed, refusal, table, workbook


def column(cells):
    return tables.read(table(x=cells, y=[i % 2 for i in range(len(cells))]).encode()).columns[0]


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (["aa", "Aa", "AA", "Aa ", "other"], ("AA", "Aa", "aa", "other")),
        (["AaBb", "aabb", "AABb"], ("AABb", "AaBb", "aabb")),
        (["r/r", "R/r", "R/R"], ("R/R", "R/r", "r/r")),
        (["a", "A", "a"], ("A", "a")),
        (["yes", "Yes ", "yes", "no", "NO", "No"], ("no", "yes")),
        (["Male", "male", "Male", "F", "f", "F"], ("F", "Male")),
        (["AA", "aa", "AA", "AG", "ag"], ("AA", "AG")),
        (["y", "Y", "y"], ("y",)),
        (["36 months", "120 months", "36 months"], ("36 months", "120 months")),
    ],
)
def test_levels(cells, labels):
    assert column(cells).labels == labels


@pytest.mark.parametrize(
    "cells",
    [
        ["1st", "2nd", "3rd"],
        ["4th grade", "5th grade", "6th grade"],
        ["Stage 1", "Stage 2", "Stage 4"],
        [f"P{i}" for i in range(30)],
        ["E11.9", "E10.1", "E13.2"],
        ["1A", "1B", "2A", "2B"],
        ["1 poor", "2 fair", "3 good"],
        ["placebo", "10 mg", "20 mg"],
        ["< 1 year", "2 years", "3 years", "10+ years"],
        [f"{i} {street} Road" for i in (1, 2) for street in ("Ash", "Elm", "Oak", "Fir", "A", "B")],
    ],
)
def test_names_with_digits_are_text(cells):
    assert column(cells).kind is Kind.TEXT


@pytest.mark.parametrize(
    ("odd", "key"),
    [
        ("154 lb", "mixed_units"),
        ("500 g", "mixed_units"),
        ("$70", "mixed_units"),
        ("70", "mixed_units"),
        ("heavy", "stray_word"),
    ],
)
def test_a_cell_in_another_unit_is_named(odd, key):
    error = refusal(table(x=[f"{60 + i % 15} kg" for i in range(39)] + [odd], y="01" * 20))
    assert (error.key, error.values["row"], error.values["value"]) == (key, 41, odd)


def test_a_word_before_one_number_is_no_unit():
    assert refusal(table(x=["about 1.5", 2.5, 3.5, 4.5], y="0101")).key == "stray_word"


def test_two_common_units_never_become_indicators():
    cells = [f"{60 + i % 7} {'kg' if i % 3 else 'lbs'}" for i in range(60)]
    assert refusal(table(x=cells, y="01" * 30)).key == "mixed_units"


@pytest.mark.parametrize(
    ("name", "encoding"),
    [(name, "cp1252") for name in ("Größe", "Âge", "Año", "Durée", "Höhe", "Pontuação", "Vægt")]
    + [(name, "cp1251") for name in ("Рост", "Возраст", "Вес")],
)
def test_one_word_tells_the_encoding(name, encoding):
    content = table(**{name: [i * 0.37 for i in range(200)]}, y="01" * 100).encode(encoding)
    assert tables.read(content).names == (name, "y")


def test_a_summary_beside_the_header_does_not_hide_it():
    rows = [["hours", "y"], *([i / 2, i % 2] for i in range(20))]
    summary = [["mean", 4.75, 0.5], ["sd", 2.96, 0.51]]
    data = load(workbook(placed(rows) | placed(summary, 0, 3)), target="y")
    assert (data.names, len(data.t)) == (("hours",), 20)
