"""Numbers in the margin that count lines or paragraphs."""

import pytest
from builder import simple
from changes import read_without_case
from typeset import (
    CLOSES,
    GOES_ON,
    MONO,
    OPENS,
    SAID,
    TEXT,
    blocks,
    cases,
    column,
    flush_right,
    kinds,
    put,
    read,
    styled,
)

LONG = [OPENS, *[GOES_ON] * 13, CLOSES]
CODE = ["Level = read()", "If level > 4:", "Warn(level)", "Close()"]
NAMES = ["North Pier", "Old Lock", "East Quay", "West Bay"]
WHOLE = "Boats come in at dawn and they leave again before noon."


def numbers(values, x=55, every=1, size=10, rise=0, **style):
    return "".join(flush_right(str(n), x, 600 + rise - 12 * every * at, size, **style) for at, n in enumerate(values))


def counted(page):
    return [each.text for each in read(TEXT * 8, page).segments[1].set_aside if each.reason == "line number"]


@cases(
    ("text", "values", "how"),
    {
        "each line": (column(LONG), range(1, 16), {}),
        "each fifth": (column([WHOLE] * 11), (5, 10, 15), {"every": 5}),
        "on the right": (column(LONG), range(1, 16), {"x": 360}),
        "of code": (column(styled(CODE, font=MONO)), range(1, 5), {}),
        "tiny ones": (column(NAMES), range(1, 5), {"size": 6}),
        "with empty lines": (column(OPENS, "", GOES_ON, CLOSES), range(1, 5), {}),
    },
)
def test_line_numbers_are_set_aside(text, values, how):
    assert counted(numbers(values, **how) + text) == list(map(str, values))


def test_tiny_numbers_close_to_their_code():
    page = "".join(
        put(str(n), 65, 600 - 12 * n, 6) + put(line, 72, 600 - 12 * n, font=MONO) for n, line in enumerate(CODE)
    )
    assert blocks(TEXT * 8, put("It reads:", y=630) + page, page_range="2") == [
        "It reads:",
        "\n".join(["```", *CODE, "```"]),
    ]


def test_line_numbers_stay_out_of_the_sentence():
    assert blocks(numbers((1, 2, 3)) + column(TEXT)) == [SAID]


@cases(
    "page",
    {
        "two": numbers((1, 2)) + column(TEXT),
        "two, and one elsewhere": numbers((1, 2)) + column(TEXT) + put("7", 400, 300),
        "not in step": numbers((3, 7, 12)) + column(TEXT),
        "long numbers": numbers((1000001, 1000002, 1000003)) + column(TEXT),
        "not aligned": "".join(put(str(n), 15 * n, 612 - 12 * n) for n in (1, 2, 3)) + column(TEXT),
        "beside nothing": numbers((1, 2, 3)) + put(GOES_ON),
        "beside short cells": numbers((5, 10, 15, 20)) + column(NAMES),
        "beside sentences": numbers((1, 2, 3)) + column([WHOLE] * 3),
        "beside sentences that have room": numbers((1, 2, 3), every=3) + column(TEXT * 3),
        "beside rows of cells": numbers((1, 2, 3)) + column([f"{GOES_ON}\t\t4.5"] * 3),
        "beside figures in a fixed-width font": numbers((1, 2, 3)) + column(styled(["4.5", "2.5", "7.5"], font=MONO)),
        "right of code": numbers((1, 2, 3, 4), 300) + column(styled(CODE, font=MONO)),
        "the raised marks of notes": numbers((1, 2, 3, 4), size=6, rise=2.5) + column(NAMES),
        "numbers that are part of their code": column([f"{n}`{line}`" for n, line in enumerate(CODE, 1)]),
        "tiny numbers close to words": "".join(
            put(str(n), 65, 600 - 12 * n, 6) + put(name, y=600 - 12 * n) for n, name in enumerate(NAMES)
        ),
        "too many": "".join(numbers(range(1, 41), 20 + 30 * n, size=6) for n in range(11))
        + column([OPENS[:40]] * 40, x=340),
        "raised marks before code": column([f"^{n}^`{line}`" for n, line in enumerate(CODE, 1)]),
    },
)
def test_other_numbers_stay(page):
    assert counted(page) == []


def margins(page):
    return [block for kind, block in kinds(page) if kind == "margin"]


def test_a_paragraph_s_number_stands_before_it():
    assert blocks(column([*TEXT, ""] * 3) + numbers((1, 2, 3), 350, 4)) == ["1", SAID, "2", SAID, "3", SAID]


@cases(
    "page",
    {
        "far from the text": column([*TEXT, ""] * 3) + numbers((1, 2, 3), 500, 4),
        "on each line": column([WHOLE] * 3) + numbers((1, 2, 3), 350),
        "on the left": column([*TEXT, ""] * 3) + numbers((1, 2, 3), 55, 4),
    },
)
def test_numbers_that_are_not_those_of_paragraphs(page):
    assert margins(page) == []


def test_lines_are_numbered_in_two_columns_of_prose():
    page = numbers(range(1, 7), 40) + column([GOES_ON] * 6, x=50) + column([GOES_ON] * 6, x=330)
    assert counted(page) == list("123456")


@pytest.mark.parametrize(("size", "rise"), [(6, 2), (10, 0)])
def test_what_else_leads_a_line_of_code_stays_in_it(size, rise):
    page = "".join(
        put(str(n), 72 - size / 2, 600 + rise - 24 * n, size) + put("tide", y=600 - 24 * n, font=MONO)
        for n in (1, 2, 3)
    )
    assert counted(page) == []


def test_the_numbers_of_lines_need_no_small_letters():
    page = column(OPENS, GOES_ON, "pump house. Then " + GOES_ON[:-17], GOES_ON, GOES_ON, CLOSES)
    assert not any(map(str.isdigit, read_without_case(simple(page + numbers(range(1, 7))))))
