"""List items: their marks, their numbers and their depth."""

import pytest
from markdown_it import MarkdownIt
from typeset import (
    CLOSES,
    GOES_ON,
    ITALIC,
    MONO,
    OPENS,
    SAID,
    SANS,
    TEXT,
    Row,
    blocks,
    cases,
    column,
    kinds,
    of_kind,
    put,
    read,
)


def markdown(*rows):
    return read(rows).markdown


def items(*rows):
    return of_kind("list_item", rows)


@pytest.mark.parametrize(("chosen", "other"), ["■□", "●○", "☒☐", "☑☐", "◉○", "✓✗", "◆◇", "•◦"])
def test_marks_that_carry_an_answer_stay(chosen, other):
    assert markdown(f"{other} Yes", f"{chosen} No") == f"- {other} Yes\n- {chosen} No"


@pytest.mark.parametrize("line", ["■ Yes □ No", "○ Yes ● No", "□ I agree", "● Yes ● No"])
def test_answers_on_one_line_keep_their_marks(line):
    assert markdown(line) == f"- {line}"


@pytest.mark.parametrize("bullet", "•■●○▪➢–-")
def test_marks_that_are_all_alike_are_bullets(bullet):
    assert markdown(f"{bullet} Rope", f"{bullet} Sail") == "- Rope\n- Sail"


def test_hollow_bullets_under_filled_ones_are_an_inner_list():
    assert markdown("● Boats", Row("○ Barge", indent=18), "● Gear") == "- Boats\n  - Barge\n- Gear"


def test_a_bullet_before_answers_is_still_a_bullet():
    assert markdown("➢ Insured ■ yes") == "- Insured ■ yes"


@pytest.mark.parametrize("minus", "-–−")
@pytest.mark.parametrize("amounts", [("250.00", "75.10"), ("$40", "$3"), ("12", "7"), ("1,5 %", "4 degrees")], ids=str)
def test_a_minus_is_no_bullet(minus, amounts):
    lines = [f"{minus} {amount}" for amount in amounts]
    assert (items(*lines), read(lines).text.split("\n\n")) == ([], lines)


def test_a_minus_before_an_amount_stays_among_items():
    assert kinds(["- Rope", "- Sail", "- 250.00"])[-1] == ("paragraph", "\\- 250.00")


def test_a_dash_before_a_count_is_a_bullet_among_words():
    assert markdown("- 2 ropes", "- a sail") == "- 2 ropes\n- a sail"


def test_a_bullet_before_an_amount_is_a_bullet():
    assert markdown("• 2.50 for a rope", "• 4.00 for a sail") == "- 2.50 for a rope\n- 4.00 for a sail"


@pytest.mark.parametrize("numbers", [(3, 7, 12), (1, 1, 1), (3, 2, 1), (1, 2, 4), (1, 2, 1, 2)], ids=str)
@pytest.mark.parametrize("stop", ".)")
def test_numbers_that_do_not_count_up_are_shown_as_printed(numbers, stop):
    shown = MarkdownIt().render(markdown(*(f"{number}{stop} The hirer pays." for number in numbers)))
    assert [line for line in shown.splitlines() if "<li>" in line] == [
        f"<li>{number}{stop} The hirer pays.</li>" for number in numbers
    ]


def test_numbers_that_count_up_are_markdown_s_own():
    assert markdown("3. Rope", "4. Sail") == "3. Rope\n4. Sail"


@cases(
    "rows",
    {
        "one number": ["1. Rope is sold here."],
        "a number and a letter": ["1. Rope is sold here.", "", "a. Sail is not."],
        "small and capital letters": ["a. Rope is sold here.", "", "B. Sail is not."],
        "a dash and an asterisk": ["- Rope is sold here.", "", "* Sail is not."],
        "a bullet with no text": ["•"],
        "a name's initial": [f"J. {OPENS}", Row(CLOSES, indent=12)],
        "no hanging indent": [f"1. {OPENS}", CLOSES],
        "a decimal": ["2.5 metres of rope were sold.", "3.5 metres of sail were not."],
    },
)
def test_a_marker_alone_makes_no_item(rows):
    assert items(*rows) == []


def test_one_item_that_hangs_from_its_marker():
    assert items(f"1. {OPENS}", Row(CLOSES, indent=12)) == [f"1. {OPENS} {CLOSES}"]


def test_an_item_finds_its_peer_beyond_an_inner_list():
    inner = [Row(f"• Rope {n}", indent=18) for n in range(5)]
    assert items("1. Gear is sold.", inner, "2. Boats are not.")[::6] == ["1. Gear is sold.", "2. Boats are not."]
    assert len(items("1. Gear is sold.", inner, Row("2. Boats are not.", indent=40))) == 5


def test_clause_numbers_that_are_set_off_mark_items():
    rows = [row for number in ("1.1", "1.2") for row in (f"{number}\t{OPENS}", Row(CLOSES, indent=25))]
    assert items(*rows) == [f"- {number} {OPENS} {CLOSES}" for number in ("1.1", "1.2")]


def test_a_decimal_in_its_own_type_is_no_clause_number():
    assert items("*2.5* metres were sold.", "*3.5* metres were not.") == []


@pytest.mark.parametrize(("font", "x", "count"), [(SANS, 83, 2), (SANS, 90, 2), (SANS, 80, 0), (ITALIC, 83, 0)])
def test_a_letter_is_a_bullet_only_in_a_symbol_font_and_set_off(font, x, count):
    page = "".join(put("v", y=y, font=font) + put("is the speed", x, y) for y in (600, 580))
    assert of_kind("list_item", page) == ["- is the speed"] * count


def test_a_paragraph_closes_the_lists_above_it():
    assert markdown("• Boats", "", TEXT, "", Row("• Barge", indent=18)) == f"- Boats\n\n{SAID}\n\n- Barge"
    levels = [each.level for each in read(["• Boats", "", TEXT, "", Row("• Barge", indent=18)]).segments[0].blocks]
    assert levels == [0, None, 0]


def test_a_list_keeps_its_depth_in_the_next_column():
    page = column([f"• {OPENS[:40]}."] * 3) + column([f"• {GOES_ON[:40]}."] * 3, x=320)
    assert [block[:2] for block in blocks(page)] == ["- "] * 6


def dot(x=62, y=601.2, across=3.5, high=None):
    return f"{x} {y} {across} {high or across} re f "


@cases(
    ("shapes", "words", "count"),
    {
        "a dot": (dot(), "North", 1),
        "a dot in a row with text far left": (dot() + put("Far", 10), "North", 1),
        "a dot in a row with text far right": (dot() + put("Far", 400), "North", 1),
        "a dot among many boxes": (dot() + "".join(dot(100 + n, 100, 20) for n in range(300)), "North", 1),
        "an oval": ("62 603 m 62 605.5 67.2 605.5 67.2 603 c 67.2 602 62 602 62 603 c f ", "North", 0),
        "a chart's key": (dot(y=599, across=8), "North", 0),
        "a speck": (dot(y=602.5, across=1), "North", 0),
        "a dash": (dot(across=5, high=3.5), "North", 0),
        "above the line": (dot(y=606), "North", 0),
        "after the text": (dot(x=100), "North", 0),
        "between two words": (dot() + put("South", 33), "North", 0),
        "a plot's point": (dot(), "12.5", 0),
        "among a plot's points": (dot() + "".join(dot(100 + n, 300) for n in range(300)), "North", 0),
    },
)
def test_a_drawn_bullet_is_small_square_and_alone_before_words(shapes, words, count):
    assert read(shapes + put(words)).text.count("•") == count


def test_a_list_may_start_in_the_second_column():
    assert of_kind("list_item", column(TEXT * 2) + column([f"• {OPENS[:40]}."] * 3, x=340)) == [f"- {OPENS[:40]}."] * 3


def test_a_bullet_with_no_text_stays():
    assert blocks(["•", "", TEXT]) == ["•", SAID]


def test_a_list_at_the_top_of_a_page_over_other_text():
    assert blocks(["• Rope", "• Sail", "", TEXT]) == ["- Rope", "- Sail", SAID]


def test_the_small_square_of_a_browsers_third_level_is_a_bullet():
    assert read("62 602 3 3 re f " + put("Two disks for the cache", y=600)).markdown == "- Two disks for the cache"


@pytest.mark.parametrize(("marker", "is_item"), [("(a)", True), ("–", True), ("(c)", False), ("J.", False)])
def test_a_lone_item_under_another_opens_an_inner_list(marker, is_item):
    page = put("1. Pack the bags", y=600) + put(f"{marker} Weigh each one", 95, 580) + put("2. Leave early", y=560)
    assert len(of_kind("list_item", page)) == 2 + is_item


def test_bullets_that_are_drawn_before_all_their_text_are_no_column():
    words = ["The terminals were designed around the counts", "Our claims are recorded in the workshops", "Pumps rust"]
    places = list(zip((700, 640, 580), words, strict=True))
    page = "".join(put("•", 72, y + 2, 9) for y, _ in places) + "".join(put(w, 100, y, 20) for y, w in places)
    page += put("•", 110, 675, 16) + put("Cooling units", 130, 675, 16)
    assert blocks(page) == [f"- {words[0]}", "  - Cooling units", f"- {words[1]}", f"- {words[2]}"]


def test_an_item_in_title_case_at_the_top_of_a_page_is_no_heading():
    page = [Row("– Northern Sources"), Row(f"– {OPENS}", down=16), Row(CLOSES, indent=10)]
    assert [kind for kind, _ in kinds(TEXT * 4, page)[1:]] == ["list_item"] * 2


def test_a_numbered_title_in_italics_ends_over_its_indented_text():
    title = Row(f"3) {OPENS}", font=ITALIC, down=30)
    assert len(blocks([TEXT, title, Row(OPENS, indent=14), GOES_ON, CLOSES])) == 3


@pytest.mark.parametrize("indent", range(16, 44, 3))
def test_an_inner_item_that_happens_to_stand_centred_under_the_line_above(indent):
    outer = [Row(f"(b) {OPENS}"), Row(f"{GOES_ON[:52]}.", indent=14)]
    assert len(of_kind("list_item", column(outer, Row(f"(i) {OPENS[:40]}.", indent=indent)))) == 2


@pytest.mark.parametrize("marker", ["⇨ ", "⮚ ", "⚫", "‒ ", "→ ", "–", "➜➜", "••"])
def test_rarer_bullets(marker):
    assert blocks([TEXT, Row(f"{marker}Alder", down=20), f"{marker}Birch"])[1:] == ["- Alder", "- Birch"]


def test_numbers_with_a_chinese_comma():
    assert of_kind("list_item", ["1，打开串口工具。", "2，选择端口。"]) == ["- 1，打开串口工具。", "- 2，选择端口。"]


def test_a_small_typewriter_o_close_to_its_text_is_a_bullet():
    items = enumerate(["Check the tide table", "Fill both flasks"])
    page = "".join(put("o", 72, 600 - 20 * at, 9, MONO) + put(item, 80, 600 - 20 * at, 15) for at, item in items)
    assert read(page).markdown == "- Check the tide table\n- Fill both flasks"


@pytest.mark.parametrize("sign", ["❧", "⁂", "☙"])
def test_any_sign_that_opens_hanging_lines_alike_is_a_bullet(sign):
    content = "".join(put(sign, 72, y) + column(OPENS, CLOSES, x=90, y=y) for y in (600, 570))
    assert blocks(content) == [f"- {OPENS} {CLOSES}"] * 2
