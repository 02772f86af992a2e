"""Which lines are headings."""

import pytest
from builder import text
from pages import cells, markdown, prose
from typeset import (
    BOLD,
    CLOSES,
    GOES_ON,
    ITALIC,
    MEDIUM,
    MONO,
    OPENS,
    RED,
    SANS,
    TEXT,
    Row,
    cases,
    column,
    headings,
    kinds,
    put,
    section,
    styled,
)

TABLE = cells(
    [["Site", "Depth", "Tide"], ["North", "4", "1.5"], ["South", "5", "2.5"], ["East", "6", "3.5"]], [72, 200, 300], 480
)
SENTENCE = "The tide is highest at the pier."


def titles(*pages, **options):
    """After a first page that shows the body's type, and without their levels."""
    return [each.lstrip("# ") for each in headings(TEXT * 8, *pages, **options)]


def amid(*title, **style):
    """A section after a paragraph."""
    return [TEXT, section(*title, **style)]


def apart(*rows, down=30):
    """Rows after a paragraph, with room above them."""
    first = Row(rows[0]) if isinstance(rows[0], str) else rows[0]
    return [TEXT, first._replace(down=down), *rows[1:]]


BODY = Row(OPENS, down=20), GOES_ON, CLOSES
BRIEF = Row("See over.", down=18)


@cases(
    ("page", "title"),
    {
        "large": (amid("Sources", 12), "Sources"),
        "large, at the foot of the page": (apart(Row("Sources", 12)), "Sources"),
        "large and bold, over text as large": (apart(Row("Sources", 12, BOLD), Row(CLOSES, 12), down=12), "Sources"),
        "huge, over text as large": (apart(Row("Sources", 15), Row(f"{SENTENCE},", 15, down=50)), "Sources"),
        "bold": (amid("Sources", font=BOLD), "Sources"),
        "bold and close, in capitals": (apart(Row("SOURCES", font=BOLD), TEXT, down=12), "SOURCES"),
        "bold and close, with a number": (apart(Row("2 Sources", font=BOLD), TEXT, down=12), "2 Sources"),
        "bold with a colon": (amid("Sources:", font=BOLD), "Sources:"),
        "bold, long and with no colon": (amid(OPENS, font=BOLD), OPENS),
        "bold, with a letter in brackets": (amid("(a) Sources", font=BOLD), "(a) Sources"),
        "large, with a bullet": (amid("• Sources", 13, BOLD), "Sources"),
        "bold, over small print of its size": (apart(Row("Sources", 8, BOLD), Row(CLOSES, 8, down=16)), "Sources"),
        "bold, over a larger line far below": (
            apart(Row("Sources", font=BOLD), Row("Rivers,", 13, down=40)),
            "Sources",
        ),
        "bold, just over a larger line": (apart(Row("Sources", font=BOLD), Row("Rivers,", 13, down=18)), "Sources"),
        "a heavier font": (apart(Row("Sources", font=MEDIUM), BRIEF), "Sources"),
        "a heavier font, with a sign in another": (apart(Row("Sources *2*", font=MEDIUM), BRIEF), "Sources 2"),
        "capitals over text": (amid("SOURCES"), "SOURCES"),
        "capitals with a colon": (amid("SOURCES:"), "SOURCES:"),
        "capitals over one long line": (apart("SOURCES", Row(CLOSES, down=18)), "SOURCES"),
        "capitals over short lines": (apart("SOURCES", Row(OPENS[:45], down=18), GOES_ON[:45], "the tide."), "SOURCES"),
        "capitals over a table": (column(apart("SOURCES", down=76)) + TABLE, "SOURCES"),
        "its own font over text": (amid("Sources", font=SANS), "Sources"),
        "italic over text": (amid("Sources", font=ITALIC), "Sources"),
        "its own colour over text": (amid("Sources", color=RED), "Sources"),
        "title case over text": (amid("Northern Sources"), "Northern Sources"),
        "a subsection's number": (amid("2.1 Sources"), "2.1 Sources"),
        "a number with a stop, in its own font": (apart(Row("2. Sources", font=SANS), BRIEF), "2. Sources"),
        "a number, larger, over text": (amid("2 Sources", 11), "2 Sources"),
        "a year at the end": (amid("SOURCES IN 2020"), "SOURCES IN 2020"),
        "a year at the end, larger, at the top": ([Row("SOURCES IN 2020", 11), BODY], "SOURCES IN 2020"),
        "at the top": (["SOURCES", BODY], "SOURCES"),
        "a quarter": (amid("Q3 2024", 12), "Q3 2024"),
        "a date in bold": (amid("12 March 2024", font=BOLD), "12 March 2024"),
        "a large date": (amid("March 2024", 12), "March 2024"),
        "a date at the top": ([Row("March 2024", 12), BODY], "March 2024"),
        "a function's name": (amid("getline", 12, BOLD), "getline"),
        "a huge name in small letters": (amid("harbour", 15), "harbour"),
        "a number and small letters": (amid("a) sources", font=BOLD), "a) sources"),
        "a brand": (amid("iPad", font=BOLD), "iPad"),
        "a few words with a stop": (amid("Northern sources.", font=BOLD), "Northern sources."),
        "a numbered title with a stop": (amid(f"2 {SENTENCE}", font=BOLD), f"2 {SENTENCE}"),
        "a huge sentence": (amid(SENTENCE, 15), SENTENCE),
        "a title in quotes": (amid("“Sources”", 12), "“Sources”"),
        "quotes at the end": (amid("They ask “Why?”", 12), "They ask “Why?”"),
        "quotes at the start": (amid("“Why” they ask?!", 12), "“Why” they ask?!"),
        "a number far from its title": (amid("2\t\t\tSources", font=BOLD), "2 Sources"),
        "a small gap": (amid("Harbour\tOffice", font=BOLD), "Harbour Office"),
        "a plain number before bold words": (amid("2 **Sources**"), "2 Sources"),
        "a bold title in three runs": (apart(Row("Old\tNorth\tPier", font=MEDIUM), BRIEF), "Old North Pier"),
        "small capitals": (
            column(TEXT) + put("S", y=540, size=13) + put("OURCES", 78.5, 540) + put("See over.", y=520),
            "SOURCES",
        ),
        "a small word after it": (
            column(TEXT) + put("Sources", y=540, size=13) + put("new", 120, 540, 8) + put("See over.", y=520),
            "Sources new",
        ),
        "a small sign before it": (
            column(TEXT) + put("§", y=540, size=8) + put("Sources", 79, 540, 13) + put("See over.", y=520),
            "§ Sources",
        ),
        "a small sign drawn later": (
            column(TEXT) + put("Sources", 100, 540, 13) + put("See over.", y=520) + put("§", y=540, size=8),
            "§ Sources",
        ),
        "capitals after a word and a number": (
            apart(Row("Appendix A: SOURCES", font=SANS), BRIEF),
            "Appendix A: SOURCES",
        ),
        "bold, right over its text": (apart(Row("Sources", font=BOLD), TEXT), "Sources"),
        "a plain letter before bold words": (amid("A. **Sources**"), "A. Sources"),
        "a long number far from its title": (amid("12.10\t\t\tSources", font=BOLD), "12.10 Sources"),
        "a heavier font in two runs": (apart(Row("Old\tNorth", font=MEDIUM), BRIEF), "Old North"),
        "three lines in a heavier font": (
            apart(*styled([OPENS, GOES_ON, "the sea"], font=MEDIUM), BODY),
            f"{OPENS} {GOES_ON} the sea",
        ),
        "a bold date under a larger line": (
            apart(Row("Rivers,", 12), Row("March 2024", 10, BOLD, down=40), BODY),
            "March 2024",
        ),
        "bold, close over a numbered line": (apart(Row("Sources", font=BOLD), "1. " + OPENS, CLOSES), "Sources"),
        "an item's letter in bold": (amid("**a)** **Sources**"), "a) Sources"),
        "short bold words and a plain number": (amid("**Sources** 2"), "Sources 2"),
        "a colon": (amid("Rivers: sources", font=BOLD), "Rivers: sources"),
        "two fonts": (amid("Sources of *Ax*", 12), "Sources of Ax"),
        "a colon, two fonts and a number": (amid("2 Rivers: the *Ax*", 12), "2 Rivers: the Ax"),
        "a colon and two fonts, huge": (amid("Rivers: the *Ax*", 15), "Rivers: the Ax"),
        "over a number in the body's size": (apart(Row("Sources", 12), Row("42", down=20)), "Sources"),
        "over larger words": (apart(Row("Sources", 12), Row("Rivers,", 20, down=50)), "Sources"),
        "three lines": (apart(*styled([OPENS, GOES_ON, "the sea"], size=12), BODY), f"{OPENS} {GOES_ON} the sea"),
        "three bold lines": (
            apart(*styled([OPENS, GOES_ON, "the sea"], font=BOLD), BODY),
            f"{OPENS} {GOES_ON} the sea",
        ),
    },
)
def test_a_heading_by_its_looks(page, title):
    assert titles(page) == [title]


@cases(
    "page",
    {
        "too many lines": apart(*styled(["The river", *["and the sea"] * 4], font=BOLD), BODY),
        "too many characters": apart(*styled([OPENS, GOES_ON, GOES_ON, "the sea"], font=BOLD), BODY),
        "no word": amid("A + B", 12),
        "mostly digits": amid("Tel 0123 456 789 012", 12),
        "a mail address": amid("Ann@example.org", 12),
        "a web address": amid("See https://example.org", 12),
        "a formula": amid("Depth = tide", 12),
        "a comma at the end": amid("Dear Ann,", 12),
        "a small letter at the start": amid("and the sea", 12),
        "a small letter, in bold": amid("and the sea", font=BOLD),
        "a small letter, in two bold lines": apart(*styled(["and the river and", "the sea"], size=12, font=BOLD), BODY),
        "a sentence": amid(SENTENCE, 12),
        "a huge sentence of two lines": apart(*styled(["The tide is highest at", "the northern pier."], size=15), BODY),
        "a quotation": amid("“Never again!”", 12),
        "a wide gap after a word": amid("2 Old\t\t\tOffice", 12),
        "a wide gap": amid("Harbour\t\t\tOffice", font=BOLD),
        "a wide gap after a numbered title": amid("2 Harbour\t\t\tOffice", font=BOLD),
        "a label with its value": amid("**Harbour master:** Ann", 12),
        "a leader": amid("Sources . . . . . . . . over", font=BOLD),
        "a footer that starts with a number": apart(Row("12 Harbour Report", 12)),
        "a footer that ends in a number": apart(Row("Harbour Report 12", 12)),
        "the name of a key figure": apart(Row("Revenue", 12, BOLD), Row("$42m", 24, down=30)),
    },
)
def test_its_words_make_it_no_heading(page):
    assert titles(page) == []


@cases(
    "page",
    {
        "plain": amid("Sources"),
        "a date under a title": apart(Row("Rivers,", 12), Row("March 2024", 12, SANS, down=40), BODY),
        "bold, at the foot of the page": apart(Row("Sources", font=BOLD)),
        "a label just over a larger line": apart(Row("Rivers", 12), Row("Sources,", 16, down=22), BODY),
        "large, over text as large": apart(Row("Sources", 12), Row(CLOSES, 12, down=40)),
        "a bullet in the body's font": amid("• SOURCES"),
        "bold bullets": apart(Row("• Sources", font=BOLD), Row("• Springs,", font=BOLD, down=20), BODY),
        "bold numbered items": apart(Row("1. Sources", font=BOLD), Row("2. Springs,", font=BOLD, down=20), BODY),
        "a remark in brackets": amid("(in thousands)", font=BOLD),
        "a long lead-in": amid(f"{OPENS}:", font=BOLD),
        "bold, with a bullet": amid("• Sources", font=BOLD),
        "smaller than its text": amid("Sources", 8.5, BOLD),
        "bold and close": [OPENS, "It ends here.", Row("Sources", font=BOLD), TEXT],
        "bold, close over a bold line": apart(Row("Sources", font=BOLD), Row("Rivers,", 9, BOLD, down=12), BODY),
        "bold capitals among bold capitals": apart(Row("SOURCES", font=BOLD), Row("RIVERS,", 9, BOLD, down=12), BODY),
        "bold capitals, close on both sides": apart(Row("SOURCES", font=BOLD), Row("Rivers,", 9, BOLD), BODY, down=12),
        "as heavy as its text": apart(Row("Sources", font=MEDIUM), BRIEF._replace(font=MEDIUM, words=SENTENCE)),
        "heavier in part": apart(Row("Sources of the *Ax*", font=MEDIUM), BRIEF),
        "capitals, close under the text": apart("SOURCES", BODY, down=14),
        "capitals, nearer to the text above": apart("SOURCES", Row(OPENS, down=40), CLOSES, down=20),
        "a long line in its own font": amid(f"{OPENS} {OPENS}", font=SANS),
        "capitals over a few words": apart("SOURCES", BRIEF),
        "two lines in their own font": apart(*styled([OPENS, "to the sea"], font=SANS), BODY),
        "its own font, with a stop": amid("See over.", font=SANS),
        "a header that starts with a number": ["12 HARBOUR REPORT", BODY],
        "a header that ends in a number": ["HARBOUR REPORT 12", BODY],
        "another script's font": amid("Источники", font=SANS),
        "a fixed-width font": apart(Row("Sources", 11.3, MONO), BRIEF),
        "its own font in part": amid("*Sources of the* Ax"),
        "one word with a capital": amid("The Sources"),
        "capitals in some words": amid("Northern sources"),
        "names with commas": amid("Miller, Baker"),
        "title case in small print": amid("Northern Sources", 9),
        "title case far from the margin": amid("Northern Sources", indent=100),
        "an acronym": amid("CEO"),
        "small letters after a large initial": column(TEXT)
        + put("O", y=540, size=13)
        + put("ver and out", 78.5, 540)
        + put("See over.", y=520),
        "capitals after a large sign": column(TEXT)
        + put("»", y=540, size=13)
        + put("OVER", 78.5, 540)
        + put("See over.", y=520),
        "an acronym in its own colour over a few words": apart(Row("CEO", color=RED), BRIEF),
        "larger over text": amid("Sources", 11),
        "a lettered item, larger": amid("a) Sources", 11),
        "a number and its own font over a few words": apart(Row("2 Sources", font=SANS), BRIEF),
        "one number": amid("2 Sources"),
        "a reference to a section": amid("Section 2.1 applies"),
    },
)
def test_its_looks_make_it_no_heading(page):
    assert titles(page) == []


@cases(
    ("upper", "lower"),
    {
        "a section and its subsection": (Row("2 Sources", font=BOLD), Row("2.1 Springs", font=BOLD)),
        "numbers in two fonts": (Row("2 Sources", font=BOLD), Row("1 Springs", font=MEDIUM, down=20)),
        "numbers in two sizes": (Row("2 Sources", 14, BOLD), Row("1 Springs", font=BOLD)),
        "a number over none": (Row("2 Sources", font=BOLD), Row("Springs", 9, BOLD, down=13)),
        "room between them": (Row("Sources", font=BOLD), Row("Springs", font=BOLD, down=20)),
        "capitals over small letters": (Row("SOURCES", font=BOLD), Row("Springs", 9, BOLD, down=13)),
    },
)
def test_a_heading_over_a_heading(upper, lower):
    assert titles(apart(upper, lower._replace(down=lower.down or 14), BODY)) == [upper.words, lower.words]


def test_a_bold_line_at_the_top_needs_no_room_under_it():
    assert titles([Row("Sources", font=BOLD), Row("Rivers,", 9, BOLD, down=12), BODY]) == ["Sources"]


def test_a_heading_at_the_top_of_the_second_column_has_room_above_it():
    assert titles(column(TEXT * 2) + column(Row("Sources", font=BOLD), TEXT * 2, x=340)) == ["Sources"]


@pytest.mark.parametrize("top", [Row("Rivers,", 20), Row("42", 24)])
def test_a_heading_at_the_foot_of_a_column_does_not_label_the_top_of_the_next(top):
    assert titles(column(apart(Row("Sources", 12))) + column(top, BODY, TEXT, x=340)) == ["Sources"]


def test_bold_marks_nothing_in_a_bold_document():
    assert (
        headings(
            [
                styled(TEXT, font=BOLD),
                Row("Sources", font=BOLD, down=30),
                [row._replace(font=BOLD) for row in [BODY[0], *styled(BODY[1:])]],
            ]
        )
        == []
    )


def test_a_slide_s_title_may_be_a_sentence():
    slides = [[Row(title, 12), BODY] for title in ("Sources", "Springs", SENTENCE)]
    assert titles(*slides) == ["Sources", "Springs", SENTENCE]
    assert titles(*slides[:2], amid(SENTENCE, 12)) == ["Sources", "Springs"]
    assert titles(*slides[:2], [Row("Dear Ann,", 12), BODY]) == ["Sources", "Springs"]
    assert titles(*slides[:2], [styled([OPENS, CLOSES], size=12), BODY]) == ["Sources", "Springs"]


STYLES = {"bold": {"font": BOLD}, "font": {"font": SANS}, "colour": {"color": RED}, "size": {"size": 12}}


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_lines_of_one_style_get_one_role(style):
    last = (
        apart(Row("Mouths", **style), Row("Rivers,", 20, down=25)) if "size" in style else apart(Row("Mouths", **style))
    )
    assert titles(amid("Sources", **style), amid("Springs", **style), last) == ["Sources", "Springs", "Mouths"]
    assert titles(amid("Sources", **style), last) == ["Sources"]


def test_capitals_are_a_style():
    assert titles(amid("SOURCES"), amid("SPRINGS"), apart("MOUTHS")) == ["SOURCES", "SPRINGS", "MOUTHS"]


def test_the_body_s_style_makes_no_heading():
    assert titles(amid("Northern Sources"), amid("Southern Springs"), apart("Mouths")) == [
        "Northern Sources",
        "Southern Springs",
    ]


def test_a_style_that_seldom_makes_a_heading_makes_none():
    assert titles(amid("Sources", font=SANS), *[amid(SENTENCE, font=SANS)] * 2) == ["Sources"]
    assert titles(amid("Sources", font=SANS), *[amid(SENTENCE, font=SANS)] * 3) == []
    assert titles(amid("Northern Sources"), *[amid(SENTENCE)] * 3) == ["Northern Sources"]
    assert titles(amid("2.1 Sources"), *[amid(f"2.{n} {OPENS};") for n in (2, 3, 4)]) == []


def tagged(*rows):
    return [
        styled(TEXT, tag="P one"),
        rows[0]._replace(down=30),
        rows[1:],
        Row(OPENS, down=20, tag="P two"),
        Row(CLOSES, tag="P two"),
    ]


@cases(
    ("rows", "is_heading"),
    {
        "a plain line": ([Row("Sources", tag="H2")], True),
        "with no level": ([Row("Sources", tag="H")], True),
        "before any veto": ([Row("2020", tag="H1")], True),
        "one sentence": ([Row(SENTENCE, tag="H1")], True),
        "three plain lines": (styled([OPENS[:30], GOES_ON[:30], "the sea"], tag="H1 one"), True),
        "a sentence of several lines": (styled([OPENS, CLOSES], tag="H1 one"), False),
        "a paragraph": (styled([OPENS, GOES_ON, GOES_ON, GOES_ON], tag="H1 one"), False),
        "an ornament": ([Row("§ § §", tag="H1")], False),
        "a large title of a card": ([Row("Sources", 14, tag="TD")], True),
        "a large table header": ([Row("Sources", 14, tag="TH")], False),
        "a large entry of the contents": ([Row("Sources", 14, tag="TOCI")], False),
    },
)
def test_tags_come_first_unless_they_are_plainly_wrong(rows, is_heading):
    assert titles(tagged(*rows)) == [" ".join(row.words for row in rows)] * is_heading


def test_tags_that_leave_out_most_of_the_page_say_nothing():
    assert titles(amid("Sources", tag="H1")) == []


@cases(
    ("page", "bookmark", "expected"),
    {
        "a plain line": (amid("Sources"), "Sources", ["Sources"]),
        "without its number": (amid("2 Sources"), "Sources", ["2 Sources"]),
        "without the word before its number": (amid("Appendix A: sources"), "A Sources", ["Appendix A: sources"]),
        "only a number": (amid("Appendix A") + amid("A"), "Appendix A", ["Appendix A"]),
        "only a number, and the line no more": (amid("Appendix A"), "A", []),
        "another line": (amid("Sources"), "Springs", []),
        "an entry with a leader": (amid("Sources . . . . . ."), "Sources", []),
        "a tiny link": (amid("Sources", 6), "Sources", []),
        "a bold command": (amid("tide", font="Courier-Bold"), "tide", ["tide"]),
        "a long line that is bold": (amid(f"{OPENS} {OPENS}", font=BOLD), f"{OPENS} {OPENS}", [f"{OPENS} {OPENS}"]),
    },
)
def test_a_bookmark_names_a_heading(page, bookmark, expected):
    assert titles(page, bookmarks=[(1, bookmark, 2)]) == expected


CONTENTS = [f"{title} . . . . . . . . . . {page}" for page, title in enumerate(["Sources", "Springs", "Mouths,"], 2)]


@cases(
    ("line", "is_heading"),
    {
        "numbered": (Row("2 Sources"), True),
        "in its own font": (Row("Sources", font=SANS), True),
        "plain": (Row("Sources"), False),
        "not listed": (Row("Rivers", font=SANS), False),
        "part of a sentence": (Row("Mouths,", font=SANS), False),
    },
)
def test_the_printed_contents_name_headings(line, is_heading):
    assert titles(CONTENTS, apart(line, BRIEF)) == [line.words] * is_heading


def test_bookmarked_lines_speak_for_their_style():
    pages = [apart(Row(title, font=SANS), BRIEF) for title in ("Sources", "Springs", "Mouths")]
    assert titles(*pages, bookmarks=[(1, "Sources", 2), (1, "Springs", 3)]) == ["Sources", "Springs", "Mouths"]


def test_weight_is_a_style_even_within_one_font():
    def page(title):
        return column(TEXT) + "2 Tr 0.3 w " + put(title, y=540) + "0 Tr "

    pages = [page(title) + column(TEXT, y=520) for title in ("Sources", "Springs")]
    assert titles(*pages, page("Mouths")) == ["Sources", "Springs", "Mouths"]


def test_a_sentence_about_a_figure_is_no_caption():
    assert kinds([TEXT, "", "Figure 2 shows the river."])[1][0] == "paragraph"


def test_bookmarked_lines_keep_their_style_from_being_outvoted():
    pages = [apart(Row(title, font=SANS), BRIEF) for title in ("Sources", "Springs", "Wells")]
    bookmarks = [(1, title, page) for page, title in enumerate(("Sources", "Springs", "Wells"), 2)]
    assert titles(*pages, amid("Mouths", font=SANS), bookmarks=bookmarks)[-1] == "Mouths"


def test_a_bare_number_in_the_contents_names_only_itself():
    listed = [f"Chapter {n} . . . . . . . . {n}" for n in (1, 2, 3)]
    assert titles(listed, apart(Row("Chapter 2"), BRIEF), apart(Row("Chapter 7"), BRIEF)) == ["Chapter 2"]


def test_a_large_cell_is_a_card_s_title_even_over_a_few_words():
    page = [styled(TEXT, tag="P one"), Row("Sources", 14, down=30, tag="TD"), BRIEF._replace(tag="TD")]
    assert titles(page) == ["Sources"]


def test_a_bold_title_with_a_plain_number_is_bold_even_close_under_the_text():
    assert titles([TEXT, Row("**Sources of the Ax** 2", down=16), BRIEF._replace(down=12)]) == ["Sources of the Ax 2"]


def test_the_word_over_the_page_numbers_is_no_heading():
    page = prose() + text("Page", 300, 620, font="F2") + prose(y=590)
    assert "**Page**" in markdown(page)


def test_the_name_under_a_letter_is_no_heading():
    page = prose() + text("Yours sincerely,", 72, 640) + text("Irene Moreau", 72, 600, font="F2") + prose(y=570)
    assert "**Irene Moreau**" in markdown(page)


def test_a_numbered_question_in_bold_may_be_long():
    question = [
        "2. What can the boards of the northern harbours do to make sure",
        "that the pilots of all the larger ships that call at their",
    ]
    question += ["quays are told of the depth of the water in good time, and", "know of each wreck?"]
    rows = section("1. Who sounds the channel?", font=BOLD), Row(question[0], font=BOLD, down=30)
    found = headings([*rows, *styled(question[1:], font=BOLD), Row(OPENS, down=18), GOES_ON, CLOSES])
    assert [each.lstrip("# ")[:6] for each in found] == ["1. Who", "2. Wha"]


def test_a_small_bold_title_under_a_caption_is_not_its_legend():
    rows = [*TEXT, Row("Figure 1. The harbour", 9, down=30), Row("An issue of timing", 9, BOLD, down=24), *TEXT]
    assert [kind for kind, _ in kinds(rows)].count("caption") == 1
