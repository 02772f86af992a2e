"""Runs to lines: what shares a line, scripts, signs that are drawn apart, second printings and drop caps."""

import pytest
from builder import text
from pages import grid, markdown, plain, prose
from typeset import (
    BOLD,
    CLOSES,
    GOES_ON,
    TEXT,
    Row,
    blocks,
    cases,
    column,
    printed,
    put,
    read,
    width,
)


@cases(
    ("page", "expected"),
    {
        "a power": (put("10^6^ litres"), "10⁶ litres"),
        "an index": (put("H~2~O"), "H₂O"),
        "an index under a power": (put("x") + put("2", 77, 604, 7) + put("1", 77, 598, 7) + put("= 4", 84), "x²₁ = 4"),
        "an index under a long power": (put("x") + put("2345", 77, 604, 7) + put("1", 77, 598, 7), "x²³⁴⁵ ₁"),
        "an index of two words": (
            put("V") + put("high", 77, 598, 7) + put("tide", 94, 598, 7),
            "V<sub>high tide</sub>",
        ),
        "small text that is lower and apart": (put("Level") + put("low", 100, 598, 7), "Level low"),
        "small text on the baseline": (put("Level") + put("low", 97, 600, 7), "Levellow"),
        "raised text of the same size": (put("Level") + put("2", 97, 603), "Level2"),
        "a raised mark that comes first": (put("^1^Ax"), "¹Ax"),
        "a long raised mark that comes first": (put("^235^U"), "²³⁵U"),
        "a note's mark that stands high": (put("Level") + put("12", 97, 607.5, 6), "Level¹²"),
        "a large bracket before an index": (
            put("the level") + put("(", 118, 597, 16) + put("low", 126),
            "the level (low",
        ),
        "a large sign before small text": (
            put("»", size=16) + put("the level", 82) + put("2", 124.5, 603.5, 7),
            "» the level²",
        ),
        "a long power": (put("e^2345678^"), "e²³⁴⁵⁶⁷⁸"),
        "a power drawn later, after longer small text": (
            put("per year", 100, 604, 7) + put("Far"),
            "Far <sup>per year</sup>",
        ),
        "a raised word drawn first, before its line": (
            put("note 1234", 20, 604, 7) + put("Far", 72),
            "<sup>note 1234</sup> Far",
        ),
        "an index after a raised mark": (
            put("1", 40, 604, 7) + put("CO") + put("Far", 300) + put("2", 82, 597, 7),
            "¹ CO₂ Far",
        ),
        "a short word a little higher": (
            put("At", 40, 603) + put("the level") + put("2", 114.5, 603, 7),
            "At the level²",
        ),
        "a short word a little higher, after it": (
            put("the level") + put("2", 114.5, 603, 7) + put("At", 200, 603),
            "the level² At",
        ),
        "a power drawn later": (put("10") + put("Far", 300) + put("6", 82, 605, 7), "10⁶ Far"),
        "an index drawn later": (put("CO") + put("Far", 300) + put("2", 82, 597, 7), "CO₂ Far"),
        "a raised mark drawn later": (put("Far", 300) + put("1", 72, 604, 7), "¹ Far"),
        "baselines that differ a little": (put("Far", 300, 603) + put("Near"), "Near Far"),
    },
)
def test_scripts(page, expected):
    assert " ".join(blocks(page)) == expected


@cases(
    ("page", "expected"),
    {
        "the next line": (put("Level") + put("low", 97, 590), ["Level", "low"]),
        "the line above": (put("Level") + put("low", 97, 608), ["low", "Level"]),
        "small words high above": (put("Level") + put("at dawn", 97, 607.5, 6), ["at dawn", "Level"]),
        "a small number high above and apart": (put("Level") + put("12", 102, 607.5, 6), ["12", "Level"]),
        "a small number far above": (put("Level") + put("12", 97, 612, 6), ["12", "Level"]),
        "a small number below": (put("Level") + put("12", 97, 592.5, 6), ["Level", "12"]),
        "small lines beside a huge number": (
            put("42", size=40) + column("boats", "a day", x=120, y=618),
            ["boats", "42 a day"],
        ),
        "a small line under a large one": (put("Level", size=20) + put("low", 300, 592), ["Level", "low"]),
        "lines of one size, half a line apart": (put("Level") + put("low", 300, 594.5), ["Level", "low"]),
    },
)
def test_what_is_not_of_one_line(page, expected):
    assert printed(page) == expected


@pytest.mark.parametrize("sign", "®™")
@pytest.mark.parametrize(
    "line",
    [
        "(Use Acme) Tj 52 0 Td (rope at sea.) Tj",
        "[(Use Acme)-680(rope at sea.)] TJ",
        "[(Use Acme )-400(rope at sea.)] TJ",
    ],
)
def test_a_raised_sign_that_is_drawn_last_keeps_its_place(sign, line):
    page = f"BT /F1 10 Tf 72 700 Td {line} ET " + text("Far below.", y=600) + text(sign, 117.6, 703.5, 4.5)
    assert plain(page).splitlines()[0] == f"Use Acme{sign} rope at sea."


def test_a_sign_that_is_drawn_last_between_two_styles():
    page = put("Use Acme") + put("rope at sea.", 115, font=BOLD) + put("Far below.", y=500) + put("®", 109.5, 603.5, 6)
    assert printed(page)[0] == "Use Acme® rope at sea."


def test_words_that_are_drawn_later_into_their_gaps():
    assert printed(put("The") + put("is high", 120) + put("Far", y=500) + put("tide", 93))[0] == "The tide is high"


def test_text_over_other_text_is_not_mixed_into_it():
    assert printed(put("The tide is high") + put("Far", y=500) + put("x", 78, 603, 7))[0] == "The tide is high x"


@pytest.mark.parametrize("space", ["\u3000", "\u00a0", "\u2003"])
def test_a_run_of_white_space_is_only_a_gap(space):
    rows = [("Item", "Count", "Price"), ("Rope", space, "4.50"), ("Sail", "1", "80.00")]
    page = "".join(put(cell, 72 + 100 * x, 600 - 14 * y) for y, row in enumerate(rows) for x, cell in enumerate(row))
    assert read(page).markdown.splitlines()[2] == "| Rope | | 4.50 |"


@cases(
    ("second", "count"),
    {
        "a shadow": (put("Tide", 72.8, 599.2), 1),
        "beside it": (put("Tide", 200), 2),
        "under it": (put("Tide", y=588), 2),
        "under it, and beside another": (put("Tide", 200, 588) + put("Far", y=400) + put("Tide", y=588), 3),
        "other words": (put("Tide", 200) + put("Far", y=400) + put("Tide**s**", 72.5), 3),
    },
)
def test_a_second_printing_is_read_once(second, count):
    assert read(put("Tide") + put("Far", y=500) + second).text.count("Tide") == count


def turned(letter, x, y=700, matrix="-1 0 0 -1"):
    return f"BT /F1 10 Tf {matrix} {x} {y} Tm ({letter}) Tj ET "


@cases(
    ("page", "expected"),
    {
        "in a line": (text("TOYS") + turned("R", 106.5, 706) + text("US", 106.5), ["TOYSRUS"]),
        "far to the right": (text("TOYS") + turned("R", 206.5, 706), ["TOYS", "R"]),
        "far below": (text("TOYS") + turned("R", 106.5, 606), ["TOYS", "R"]),
        "a word": (text("TOYS") + turned("RR", 113.7, 706), ["TOYS", "RR"]),
        "on its side": (text("TOYS") + turned("R", 106.5, 700, "0 1 -1 0"), ["TOYS", "R"]),
        "drawn first": (turned("R", 106.5, 706) + text("TOYS"), ["TOYS", "R"]),
    },
)
def test_one_letter_upside_down_is_part_of_its_line(page, expected):
    assert plain(page).splitlines() == expected


def dropped(initial, rest, shift=0, size=40, last=False):
    """A paragraph whose first three lines stand beside a large initial."""
    x = 72 + width(initial.strip(), size) + 3
    letter, lines = (
        put(initial, y=576, size=size),
        column(Row(f"{rest} {GOES_ON}"[:54], indent=shift), GOES_ON[:50], GOES_ON[:50], x=x),
    )
    return (lines + letter if last else letter + lines) + put(CLOSES, y=564)


@pytest.mark.parametrize("last", [False, True], ids=["drawn first", "drawn last"])
@pytest.mark.parametrize(
    ("initial", "rest", "expected"),
    [
        ("R", "epairs", "Repairs"),
        ("T", "HE RIVER", "THE RIVER"),
        ("T", "rout", "Trout"),
        ("“W", "e", "“We"),
        ("L", "’eau", "L’eau"),
        ("A", "second", "A second"),
        ("I", "went", "I went"),
        ("A", "fter", "After"),
        ("A", "bout", "About"),
        ("I", "t", "It"),
        ("A", "cute, acute", "Acute, acute"),
        ("A ", "tsar", "A tsar"),
    ],
)
def test_a_drop_cap_joins_its_paragraph(initial, rest, expected, last):
    (paragraph,) = blocks(dropped(initial, rest, last=last))
    assert paragraph.startswith(f"{expected} through")


def test_a_drop_cap_with_room_after_it_is_a_word():
    assert blocks(dropped("A", "tsar", shift=3))[0].startswith("A tsar")


@cases(
    ("page", "joined"),
    {
        "an index's letter": (dropped("B", "Barge"), "BBarge"),
        "a number": (dropped("3", "boats"), "3boats"),
        "a word": (dropped("MY", "boats"), "MYboats"),
        "the end of a word": (put("Plan", 20, 576, 26, BOLD) + dropped("B", "boats", size=26), "Bboats"),
        "far from the text": (put("T", 20, 576, 40) + column(TEXT[1:], y=588), "Tthrough"),
        "no larger than the text": (put("Far", y=300) + put("boats", 105, size=20) + put("T", 72, size=20), "Tboats"),
        "in ordinary type": (
            column(TEXT, y=700) + put("T", 72, 597, 12) + column(Row("boats", 6), Row("ships", 6), x=82, y=604),
            "Tboats",
        ),
    },
)
def test_a_large_letter_that_is_no_drop_cap(page, joined):
    said = read(page).text
    assert joined not in said
    assert joined[0] in said.replace("The", "")


def test_a_drop_cap_of_two_lines():
    page = put("R", y=588, size=26) + column(f"epairs {GOES_ON[:45]}", GOES_ON[:49], x=87) + put(CLOSES, y=576)
    assert blocks(page) == [f"Repairs {GOES_ON[:45]} {GOES_ON[:49]} {CLOSES}"]


@pytest.mark.parametrize(("x", "y"), [(72.8, 600), (71.2, 601.2)])
def test_a_short_word_s_shadow_is_read_once(x, y):
    assert printed(put("At", color="0.5 0.5 0.5") + put("At", x, y)) == ["At"]


def test_text_that_is_printed_over_a_line_does_not_enter_its_words_or_spaces():
    assert printed(put("The tide is high") + put("Far", y=500) + put("stamp", 98))[0] == "The tide is high stamp"


def test_a_word_under_a_line_s_first_style_is_read_in_its_place():
    line = put("The tide") + put("is high", 112, font=BOLD) + put("Far", y=500)
    assert printed(line + put("stamp", 80))[0] == "The tide stamp is high"
    assert printed(line + put("stamp", 80, 604))[0] == "The tide is high stamp"


def test_a_space_that_opens_a_run_is_kept_inside_a_line_only():
    assert printed(put(" The") + put(" tide", 87, font=BOLD)) == ["The tide"]


def test_large_letters_with_no_lines_beside_them_stay():
    assert printed(put("Q", y=700, size=40) + put("Z", y=650, size=40) + column(TEXT))[:2] == ["Q", "Z"]


def test_a_large_word_in_capitals_is_no_drop_cap():
    assert printed(dropped("MY", "boats"))[0].startswith("boats")


def test_a_word_in_another_style_is_not_taken_for_a_second_printing_of_the_line_below():
    assert printed(put("Tide", 200) + put("Far", y=400) + put("Tide", 72, 590) + put("Tide", 72)) == [
        "Tide Tide",
        "Tide",
        "Far",
    ]


def test_a_rule_between_cells_cuts_a_line_that_was_drawn_across_it():
    frame = grid([70, 110, 200], [612, 596, 580, 564])
    rows = (
        put("Site", y=600)
        + put("Depth", 113)
        + put("Old Lock 4.5", 72, 584)
        + put("Northern", y=568)
        + put("7", 113, 568, font=BOLD)
    )
    assert read(frame + rows).text.splitlines()[1:] == ["Old Lock\t4.5", "Northern\t7"]


def test_a_large_figure_keeps_its_raised_unit():
    assert blocks(TEXT, put("42", size=24) + put("th", 96, 612, 10) + put("day", 110, size=24), page_range="2") == [
        "# 42<sup>th</sup> day"
    ]


def test_a_word_with_no_space_at_a_cell_s_rule_stays_whole():
    frame = grid([70, 110, 200], [612, 596, 580, 564])
    rows = put("Site") + put("Depth", 120) + put("Northernmost", y=584) + put("Old", y=568) + put("7", 120, 568)
    assert "Northernmost" in read(frame + rows).text


def test_words_beside_a_larger_sign_are_no_superscript():
    page = text("X", 72, 697, size=16) + text("Report for the quarter", 100, 701, size=9)
    assert markdown(page + prose(y=650)).startswith("X Report for the quarter")
