"""Tags decide where blocks end, and which are items, as far as the page bears them out."""

import pytest
from builder import text
from test_tags import tagged
from typeset import BOLD, CLOSES, GOES_ON, OPENS, SAID, TEXT, Row, blocks, cases, column, headings, kinds, put, styled

import markitect_pdf

BODY = Row(OPENS, down=24, tag="P body"), Row(GOES_ON, tag="P body"), Row(CLOSES, tag="P body")
IMAGE = "q 250 0 0 150 72 {} cm BI/W 1/H 1/BPC 8/CS/G ID x EI Q "


def titles(*pages):
    return [each.lstrip("# ") for each in headings(*pages)]


def markdown(*elements):
    return markitect_pdf.read(tagged(*elements)).markdown


def item(words, y, *inner, x=72):
    return "/LI", ("/LBody", text(words, x=x, y=y), *inner)


@cases(
    "rows",
    {
        "in two sizes": [Row("Northern", 20, tag="H1 a"), Row("Rivers", 14, tag="H1 a")],
        "in two weights": [Row("Northern", 12, BOLD, tag="H1 a"), Row("Rivers", 12, tag="H1 a")],
        "far apart": [Row("Northern", 14, tag="H1 a"), Row("Rivers", 14, indent=150, down=45, tag="H1 a")],
    },
)
def test_a_tagged_heading_is_one_block(rows):
    assert titles([*rows, *BODY]) == ["Northern Rivers"]


def test_a_heading_does_not_take_in_the_text_that_is_tagged_with_it():
    page = [Row("Rivers", 16, tag="H1 a"), *styled(TEXT, tag="H1 a")]
    assert blocks(page) == ["# Rivers", SAID]


@cases(
    "rows",
    {
        "set alike": [Row("Appendix on Rivers", font=BOLD, size=12, tag="H1"), Row("Deltas", 12, BOLD, tag="H1")],
        "under a number": [Row("Appendix B", 16, BOLD, tag="H1"), Row("Deltas", 13, BOLD, down=30, tag="H2")],
    },
)
def test_two_tagged_headings_stay_apart(rows):
    assert titles([*rows, *BODY]) == [row.words for row in rows]


def test_a_tagged_paragraph_is_whole_at_any_pitch():
    assert blocks(styled(TEXT, down=31, tag="P a")) == [SAID]


def test_paragraphs_that_are_tagged_as_one_stay_apart():
    assert blocks([*BODY, *BODY]) == [SAID, SAID]


def test_short_lines_of_one_element_stay_apart():
    lines = ["Harbour Office, Northern Rivers", "Quay Street 4"]
    assert blocks([*BODY, Row(lines[0], down=24, tag="P a"), Row(lines[1], tag="P a")]) == [SAID, *lines]


def test_lines_that_are_each_tagged_as_a_paragraph_are_one():
    lines = [OPENS, GOES_ON.removesuffix(", until") + " beside", GOES_ON, "Alder Bay, a harbour that never freezes."]
    assert blocks(styled(lines, tag="P")) == [" ".join(lines)]


def cards(*marks):
    """Two headings in a row, each over its text. The marks are numbered as they are drawn."""
    parts = {
        "a": put("Inland waters", size=12, tag="H2"),
        "b": put("Coastal waters", x=300, size=12, tag="H2"),
        "1": put("Rivers and lakes", y=570, tag="P"),
        "2": put("Bays and sounds", x=300, y=570, tag="P"),
    }
    return "".join(parts[each] for each in marks)


def test_headings_in_a_row_are_read_with_their_texts():
    assert blocks(cards(*"a1b2")) == ["# Inland waters", "Rivers and lakes", "# Coastal waters", "Bays and sounds"]


def steps(drawn):
    rows = [
        (600 - 30 * at, f"Stage {name}", f"Walk to the {name} gate") for at, name in enumerate(("one", "two", "six"))
    ]
    names = [put(name, y=y, font=BOLD, tag="H2") for y, name, _ in rows]
    texts = [put(words, x=160, y=y, tag="P") for y, _, words in rows]
    return "".join(drawn(names, texts)), [each for _, name, words in rows for each in (f"# {name}", words)]


@pytest.mark.parametrize("rules", ["", "66 525 300 90 re 66 555 300 30 re 150 525 m 150 615 l S "])
@pytest.mark.parametrize(
    "drawn", [lambda a, b: map(str.__add__, a, b), list.__add__], ids=["in turn", "headings first"]
)
def test_tagged_headings_beside_their_text_make_no_table(drawn, rules):
    page, expected = steps(drawn)
    assert blocks(rules + page) == expected


@pytest.mark.parametrize("rules", ["", "66 550 300 66 re 66 580 300 15 re 66 565 m 366 565 l 190 550 m 190 595 l S "])
def test_a_tagged_heading_is_no_header_of_a_table(rules):
    rows = enumerate([("Alder", "32.5"), ("Birch", "20.0"), ("Cedar", "45.5")])
    cells = "".join(put(a, y=584 - 15 * at, tag="P") + put(b, x=200, y=584 - 15 * at, tag="P") for at, (a, b) in rows)
    found = kinds(rules + put("Heights", x=200, y=599, tag="H2") + cells)
    assert [kind for kind, _ in found] == ["heading", "table"]


def test_cards_that_are_tagged_as_a_table_keep_their_headings():
    def card(title, x, y):
        return (
            "/TD",
            ("/H2", text(title, x=x, y=y)),
            ("/P", text("The river rises in the northern hills.", x=x, y=y - 16)),
        )

    rows = [("/TR", card(a, 72, y), card(b, 330, y)) for a, b, y in (("Alder", "Birch", 700), ("Cedar", "Elm", 650))]
    lines = markdown(("/Table", *rows)).splitlines()
    assert [each for each in lines if each.startswith("#")] == ["# Alder", "# Birch", "# Cedar", "# Elm"]


def test_a_tagged_heading_is_no_label_of_a_picture():
    page = IMAGE.format(590) + put("Rivers", x=90, y=700, size=11, tag="H1") + put("Figure 1: The delta", y=575)
    page += column(*BODY, y=540)
    assert titles(page) == ["Rivers"]


def test_a_tagged_heading_in_the_place_of_headers_stays():
    names = ["Waters", "Waters", "Waters", "Waters", "Deltas"]
    pages = [put(name, y=765, tag="H1" if name == "Deltas" else "P") + column(*BODY, y=700) for name in names]
    assert titles(*pages) == ["Deltas"]


@pytest.mark.parametrize("marker", ["", "> ", "-"])
def test_tagged_items_need_no_known_bullet(marker):
    items = item(marker + "Alder and ash", 680), item(marker + "Birch", 666)
    assert markdown(("/P", text("We planted:")), ("/L", *items)) == "We planted:\n\n- Alder and ash\n- Birch"


def test_a_sign_before_an_amount_stays_in_its_item():
    items = item("> 5 metres", 680), item("+ Shade", 666)
    assert markitect_pdf.read(tagged(("/P", text("Alder:")), ("/L", *items))).text.endswith("> 5 metres\n+ Shade")


def test_one_line_without_a_marker_is_no_list():
    assert markdown(("/P", text("We planted.")), ("/L", item("Alder", 670))) == "We planted.\n\nAlder"


@pytest.mark.parametrize("rest", ["Alder and ash.", "and alder."])
def test_the_rest_of_an_item_at_the_top_of_a_page_is_no_item(rest):
    assert markdown(("/L", item(rest, 700, x=84), item("2. Birch", 680))) == f"{rest}\n\n2. Birch"


def test_a_tagged_item_is_one_block():
    first = "/LI", ("/Lbl", text("1.")), ("/LBody", text("Alder.", x=86), text("It likes water.", x=86, y=680))
    assert markdown(("/L", first, item("2. Birch", 660))) == "1. Alder. It likes water.\n2. Birch"


def test_tags_nest_lists_that_are_not_indented():
    inner = "/L", item("a) Red", 686), item("b) Grey", 672)
    found = markdown(("/L", item("1. Alder", 700, inner), item("2. Birch", 658)))
    assert found == "1. Alder\n   - a) Red\n   - b) Grey\n2. Birch"


def test_tags_do_not_nest_one_series():
    assert markdown(("/L", item("1. Alder", 700, ("/L", item("2. Birch", 686))))) == "1. Alder\n2. Birch"


def test_blanks_that_are_not_tagged_do_not_discredit_the_tags():
    assert titles([Row("Rivers", tag="H1"), *BODY, *styled(["_" * 60] * 4, down=20)]) == ["Rivers"]
