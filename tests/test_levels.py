"""The levels of headings: in a short document, which is outlined whole, and in a long one, which is sampled."""

import pytest
from typeset import BOLD, ITALIC, SANS, TEXT, cases, headings, section

LONG = 90  # pages: more than are ever outlined whole
BOLD_ITALIC = "Serif-BoldItalic"


def levels(*titles, before=TEXT, length=0, stated=None):
    """Of headings that each have a page. A title is its words, size and font; `stated` are their bookmarks' levels."""
    pages = [[TEXT, section(*title)] for title in titles]
    bookmarks = [(level, titles[at][0], at + 2) for at, level in enumerate(stated or ()) if level]
    found = headings(before, *pages, *[""] * length, bookmarks=bookmarks, page_range=f"2-{len(pages) + 1}")
    return [each.index(" ") for each in found]


def bold(*titles):
    return [(title, 10, BOLD) for title in titles]


@cases(
    ("titles", "expected"),
    {
        "size": ([("Rivers", 16), ("Sources", 13), ("Lakes", 16)], [1, 2, 1]),
        "no level is skipped": ([("Rivers", 20), ("Wells", 12), ("Sources", 16), ("Springs", 12)], [1, 2, 2, 3]),
        "weight": ([("Wells", 13), ("Rivers", 13, BOLD), ("Sources", 13)], [1, 1, 2]),
        "capitals": ([("Wells", 13), ("RIVERS", 13), ("Sources", 13)], [1, 1, 2]),
        "italics": ([("Rivers", 13), ("Sources", 13, ITALIC), ("Lakes", 13)], [1, 2, 1]),
        "signs that disagree: the first seen": ([("RIVERS", 13), ("Sources", 13, BOLD), ("LAKES", 13)], [1, 2, 1]),
        "another font alone": ([("Rivers", 13), ("Sources", 13, SANS)], [1, 1]),
        "a number before none": ([("1 Rivers", 13), ("Lakes", 13, SANS)], [1, 1]),
        "a number alone": ([("Rivers", 13), ("1 Sources", 13), ("Lakes", 13)], [1, 1, 1]),
        "one scheme in two fonts": ([("1 Rivers", 13), ("2 Sources", 13, SANS)], [1, 1]),
        "two schemes: the first seen": (bold("A. Rivers", "1. Sources", "B. Lakes"), [1, 2, 1]),
        "six at most": ([(f"Rivers {'x' * n}".strip(), 30 - 2 * n) for n in range(8)], [1, 2, 3, 4, 5, 6, 6, 6]),
    },
)
def test_by_style(titles, expected):
    assert levels(*titles) == expected


@cases(
    ("titles", "expected"),
    {
        "decimals": (bold("1 Rivers", "1.1 Sources", "1.1.1 Wells", "1.2 Mouths", "2 Lakes"), [1, 2, 3, 2, 1]),
        "with a zero": (bold("1.0 Rivers", "1.1 Sources", "2.0 Lakes"), [1, 2, 1]),
        "a subsection whose section is missing": (
            bold("1 Rivers", "2.1 Sources", "2.1.1 Wells", "3.1.1 Bays"),
            [1, 2, 3, 3],
        ),
        "before style": ([("1 Rivers", 12), ("1.1 Sources", 16)], [1, 2]),
        "before style, among subsections": ([("1.1 Rivers", 12), ("2.1.1 Sources", 16)], [1, 2]),
        "an item under a subsection": ([("1.1 Rivers", 16), ("6 Sources", 12)], [1, 2]),
        "a letter under a subsection": (bold("1.1 Rivers", "(a) Sources"), [1, 2]),
        "items in a smaller style": ([("1 Rivers", 16), ("1 Sources", 12)], [1, 2]),
        "divisions": (
            bold("Item 9 Wells", "Part II Rivers", "Item 1 Sources", "Note 1 Springs", "Item 2 Mouths"),
            [1, 1, 2, 3, 2],
        ),
        "sections of sections": (bold("Section 1 Rivers", "Section 2.1 Sources", "Section 3 Lakes"), [1, 2, 1]),
        "a division over another look of its size": (
            [("RIVERS", 12, BOLD), ("Part I Water", 12), ("LAKES", 12, BOLD)],
            [1, 1, 2],
        ),
        "a division beside its look": (bold("Part I Water", "Rivers"), [1, 1]),
        "a look-alike of a part under an item": (
            [("Part I Water", 14), ("Item 1 Rivers", 16, BOLD), ("Wells", 14), ("Item 2 Lakes", 16, BOLD)],
            [1, 2, 3, 2],
        ),
        "a look-alike of a part after the last item": (
            [("Part I Water", 14), ("Item 1 Rivers", 16, BOLD), ("Signatures", 14)],
            [1, 2, 1],
        ),
        "a heading under a division closes its like": (
            [("Part I Water", 16), ("Rivers", 14), ("Wells", 12), ("Lakes", 14), ("Part II Land", 16)],
            [1, 2, 3, 2, 1],
        ),
        "a lettered heading before 1.2": (
            [("1 Rivers", 12), ("Aside", 16), ("A. Wells", 20), ("1.2 Bays", 12)],
            [1, 2, 2, 2],
        ),
        "a division over decimals": (bold("1.1 Wells", "Chapter 2 Rivers", "3.1 Sources"), [1, 1, 2]),
        "a larger line over a division": ([("1 Rivers", 16), ("Note 1 Sources", 12), ("2 Lakes", 16)], [1, 2, 1]),
        "Roman numerals over letters": ([("II. Rivers", 12), ("A. Sources", 12, BOLD), ("III. Lakes", 12)], [1, 2, 1]),
        "a heading before another section's subsection": (
            [("1 Rivers", 12), ("Lakes", 16), ("2.1 Shores", 12)],
            [1, 1, 2],
        ),
        "a lettered heading between 1 and 1.2": (
            [("1 Rivers", 12), ("Aside", 16), ("A. Wells", 16), ("1.2 Bays", 12)],
            [1, 2, 2, 2],
        ),
        "brackets and letters": (bold("A. Rivers", "(a) Sources", "B. Lakes"), [1, 2, 1]),
        "a heading between 1 and 1.2": ([("1 Rivers", 12), ("Aside", 16), ("1.2 Sources", 12)], [1, 2, 2]),
        "a heading between 1.1 and 2": (
            [("1 Rivers", 12), ("1.1 Wells", 12), ("Lakes", 16), ("2 Seas", 12)],
            [1, 2, 1, 2],
        ),
        "a section before another's subsection": (bold("1 Rivers", "2 Lakes", "1.1 Sources"), [1, 1, 2]),
    },
)
def test_by_number(titles, expected):
    assert levels(*titles) == expected


@cases(
    ("titles", "stated", "expected"),
    {
        "before style": ([("Rivers", 12), ("Sources", 16), ("Lakes", 12)], [1, 2, 1], [1, 2, 1]),
        "alike in two styles": ([("Rivers", 16), ("Lakes", 12)], [1, 1], [1, 1]),
        "alike below the top": ([("Water", 20), ("Rivers", 16), ("Lakes", 12)], [1, 2, 2], [1, 2, 2]),
        "after numbers": (bold("1 Rivers", "1.1 Sources"), [1, 1], [1, 2]),
        "after numbers that say alike": (bold("1.1 Rivers", "1.2 Sources"), [1, 2], [1, 1]),
        "for the whole style": ([("Rivers", 12), ("Sources", 16), ("Wells", 16)], [1, 2, 0], [1, 2, 2]),
        "nothing stands above the top": ([("Water", 20), ("Rivers", 12)], [0, 1], [1, 1]),
        "numbers before a deeper bookmark": (
            bold("1 Rivers", "2 Lakes", "2.1 Shores", "2.2 Bays"),
            [1, 1, 2, 3],
            [1, 1, 2, 2],
        ),
        "a division after the top": ([("Rivers", 16), ("Part I Water", 20), ("Lakes", 16)], [1, 0, 1], [1, 1, 2]),
        "a division closes the top": (
            [("Part I Water", 20), ("Rivers", 12), ("Part II Land", 20), ("Hills", 12)],
            [0, 1, 0, 1],
            [1, 2, 1, 2],
        ),
        "a section's number before its deeper bookmark": (bold("1.1 Rivers", "2 Lakes"), [1, 2], [1, 1]),
        "a numbered section with a deeper bookmark": (
            [("Water", 12), ("1 Rivers", 12), ("1.1 Wells", 12), ("2 Lakes", 12)],
            [1, 1, 2, 3],
            [1, 1, 2, 2],
        ),
        "but a division": ([("Part I Water", 20), ("Rivers", 12)], [0, 1], [1, 2]),
        "smaller than the top": ([("Rivers", 16), ("Sources", 12)], [1, 0], [1, 2]),
        "nothing comes between two levels": ([("Water", 20), ("Rivers", 16), ("Wells", 12)], [1, 0, 2], [1, 2, 2]),
        "unless one is skipped": ([("Water", 20), ("Rivers", 16), ("Wells", 12)], [1, 0, 3], [1, 2, 3]),
        "a stray heading closes nothing": ([("Rivers", 16), ("Sources", 12)], [1, 2], [1, 2]),
    },
)
def test_by_bookmarks(titles, stated, expected):
    assert levels(*titles, stated=stated) == expected


def test_an_abstract_holds_no_sections():
    assert levels(("Abstract", 16), ("Rivers", 12)) == [1, 1]


def test_the_title_stands_above_all():
    assert levels(("Part I Rivers", 24), ("Sources", 12), before=section("Water", 16)) == [2, 3]


def test_a_title_that_runs_in_stands_below_one_that_has_its_line():
    pages = [[f"**{title}.** {TEXT[0]}", TEXT[1:]] for title in ("Sources", "Springs")]
    assert headings(TEXT, section("Rivers", font=BOLD), *pages) == ["# Rivers", "## Sources.", "## Springs."]


def far(*titles, sample, title=None, bookmarks=()):
    """The levels on page 6 of a long document, whose sample has its headings on page 2."""
    first = [section(*title), TEXT] if title else TEXT
    pages = (
        first,
        [TEXT, *(section(*each) for each in sample)],
        "",
        "",
        "",
        [TEXT, *(section(*each) for each in titles)],
    )
    return [each.index(" ") for each in headings(*pages, *[""] * LONG, page_range="6", bookmarks=bookmarks)]


TWO_STYLES = [("Rivers", 16), ("Sources", 12), ("Lakes", 16), ("Shores", 12)]


@cases(
    ("titles", "sample", "expected"),
    {
        "styles that the sample has": ([("Wells", 12), ("Seas", 16)], TWO_STYLES, [2, 1]),
        "styles that it lacks": ([("Wells", 10, BOLD), ("Seas", 14), ("Water", 20)], TWO_STYLES, [3, 2, 1]),
        "one stray heading is no level": ([("Wells", 12)], [("Aside", 20), *TWO_STYLES], [2]),
        "one numbered heading is": ([("Wells", 12)], [("1 Water", 20), *TWO_STYLES], [3]),
        "abstracts are none": ([("Wells", 12)], [("Abstract", 20), ("Keywords", 20), *TWO_STYLES], [2]),
        "look-alike styles are one": ([("Wells", 12)], [*TWO_STYLES, ("Seas", 16, SANS), ("Bays", 16, SANS)], [2]),
        "numbers show the levels that it lacks": (bold("9.1.1 Wells", "9.2 Bays"), [], [3, 2]),
        "a look-alike of a lower level": ([("Wells", 12, SANS)], [*TWO_STYLES, *bold("9.1.1 Bays")], [2]),
        "a number under no number": (bold("9.1.1 Wells"), TWO_STYLES, [3]),
        "a gap in the numbers": (
            bold("9.1.1.1 Wells"),
            [("Water", 20), ("Land", 20), *TWO_STYLES, *bold("1.1 Seas")],
            [6],
        ),
        "the level of a look-alike": ([("Wells", 12)], [*TWO_STYLES, ("Bays", 12, BOLD), ("Inlets", 12, BOLD)], [3]),
        "look-alikes that the sample ranks apart": (
            [("Wells", 10, BOLD)],
            [("Rivers", 16), ("Lakes", 16), ("Seas", 15.5), ("Bays", 15.5)],
            [2],
        ),
        "and those between": (bold("9.1.1 Wells"), [*TWO_STYLES, *bold("1 Seas")], [5]),
    },
)
def test_in_a_long_document(titles, sample, expected):
    assert far(*titles, sample=sample) == expected


def test_a_long_document_s_title_has_the_first_level_to_itself():
    assert far(("Seas", 16), ("Wells", 12), ("Water", 30), sample=TWO_STYLES, title=("Survey", 24)) == [2, 3, 2]
    assert headings(section("Survey", 24), *[""] * LONG, page_range="1") == ["# Survey"]


@pytest.mark.parametrize(
    ("title", "first", "expected"),
    [(None, [], [1, 2]), (("Survey", 24), [], [2, 3]), (("Survey", 24), [(1, "Survey", 1)], [1, 2])],
)
def test_a_long_document_s_bookmarks_give_levels_under_its_title(title, first, expected):
    bookmarks = [*first, (1, "Wells", 6), (2, "Seas", 6)]
    assert far(("Wells", 12), ("Seas", 16), sample=TWO_STYLES, title=title, bookmarks=bookmarks) == expected


def test_one_bookmarked_heading_is_a_level_of_a_long_document():
    assert far(("Wells", 12), sample=[("Rivers", 16)], bookmarks=[(1, "Rivers", 2)]) == [2]


def test_a_bookmark_for_the_title_is_not_the_top_of_the_sections():
    pages = section("Survey", 24), [TEXT, section("Water", 20)], [TEXT, section("Rivers", 12)]
    assert headings(*pages, bookmarks=[(1, "Survey", 1), (2, "Rivers", 3)]) == ["# Survey", "## Water", "## Rivers"]


def test_a_long_document_s_levels_all_stand_under_its_title():
    assert far(*bold("Wells"), sample=TWO_STYLES, title=("Survey", 24)) == [4]
