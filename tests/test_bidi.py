"""Hebrew and Arabic lines, given here as they stand on the page, from left to right."""

import pytest
from typeset import blocks, cases, column, flush_right, printed

HEBREW, ARABIC = ("המחיר", "היום"), ("صدر", "عمان")


def drawn(*words):
    """From the last to the first, and right-to-left words turned."""
    return " ".join(word[::-1] if max(word) > "\u0590" and word[-1].isalpha() else word for word in reversed(words))


@pytest.mark.parametrize(
    "number", ["2024-01-15", "50%", "3+4", "1,234.50", "12:30", "15/01/2024", "$40", "40€", "7.5%", "03-1234567", "A4"]
)
def test_a_number_after_hebrew_stands_as_it_is_read(number):
    assert printed([drawn(HEBREW[0], number, HEBREW[1])]) == [f"{HEBREW[0]} {number} {HEBREW[1]}"]


@pytest.mark.parametrize(
    ("shown", "number"),
    [
        ("15-01-2024", "2024-01-15"),
        ("%50", "50%"),
        ("4+3", "3+4"),
        ("1,234.50", "1,234.50"),
        ("12:30", "12:30"),
        ("2024/01/15", "2024/01/15"),
        ("١٥-٠١-٢٠٢٤", "٢٠٢٤-٠١-١٥"),
        ("٪٥٠", "٥٠٪"),
    ],
)
def test_after_arabic_only_separators_bind_digits(shown, number):
    assert printed([drawn(ARABIC[0], shown, ARABIC[1])]) == [f"{ARABIC[0]} {number} {ARABIC[1]}"]


@cases(
    ("shown", "expected"),
    {
        "a minus": (drawn(HEBREW[0], "5-", HEBREW[1]), f"{HEBREW[0]} -5 {HEBREW[1]}"),
        "a date that opens an Arabic line": (drawn("2024-01-15", *ARABIC), f"2024-01-15 {' '.join(ARABIC)}"),
        "brackets of a Latin word": (drawn(*HEBREW, "f(x)y", *HEBREW), " ".join([*HEBREW, "f(x)y", *HEBREW])),
        "mirrored brackets after Latin ones": (
            drawn(*HEBREW, "f(x)y", *HEBREW, "(1)", *HEBREW),
            " ".join([*HEBREW, "f(x)y", *HEBREW, "(1)", *HEBREW]),
        ),
        "a bracket that only closes": (drawn(*HEBREW, ")1"), f"{' '.join(HEBREW)} 1)"),
        "a bracket that only opens": (drawn(*HEBREW, "1("), f"{' '.join(HEBREW)} (1"),
        "mirrored brackets around Latin ones": (
            drawn(*HEBREW, "(f(x)y)", *HEBREW),
            " ".join([*HEBREW, "(f(x)y)", *HEBREW]),
        ),
    },
)
def test_signs_in_a_right_to_left_line(shown, expected):
    assert printed([shown]) == [expected]


def test_the_page_s_direction_settles_a_mixed_line():
    mixed, hebrew = f"Harbour Office: {drawn(HEBREW[1])}", drawn(*HEBREW * 4)
    assert printed([mixed])[0] == f"Harbour Office: {HEBREW[1]}"
    assert printed([mixed, hebrew])[0] == f"{HEBREW[1]} :Harbour Office"


def test_a_latin_label_stays_before_its_value_on_a_latin_page():
    assert printed([f"Name: {drawn(*HEBREW)}", "The rest is in English."])[0] == f"Name: {' '.join(HEBREW)}"


def test_styles_go_with_their_words():
    assert blocks([f"**{drawn(HEBREW[1])}** {drawn(*HEBREW)}"]) == [f"{' '.join(HEBREW)} **{HEBREW[1]}**"]


def test_columns_are_read_from_the_right():
    first, second = ([word] * 8 for word in HEBREW)
    page = column([drawn(*second)] * 4) + column([drawn(*first)] * 4, x=320)
    assert printed(page) == [" ".join(first)] * 4 + [" ".join(second)] * 4


def test_a_paragraph_ends_with_a_line_that_is_short_on_the_left():
    counts = [10, 10, 3, 10, 4]
    page = "".join(flush_right(drawn(*[HEBREW[0]] * count), 400, 600 - 12 * at) for at, count in enumerate(counts))
    assert [len(block.split()) for block in blocks(page)] == [23, 14]


def test_digits_do_not_count_for_the_page_s_direction_and_a_line_of_them_is_not_turned():
    assert printed([f"Harbour: {drawn(HEBREW[1])}", drawn(*HEBREW), *["12 - 15"] * 9])[::2][:2] == [
        f"{HEBREW[1]} :Harbour",
        "12 - 15",
    ]


def test_a_label_stays_first_even_where_its_value_is_the_longer_part():
    value = drawn(*HEBREW, *HEBREW)
    assert printed([f"To: {value}", "The rest of this page is all in English."])[0] == f"To: {' '.join(HEBREW * 2)}"
