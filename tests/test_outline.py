"""The outline as a whole: the author's account, the printed contents, series, slides, and doubts."""

import threading

import pytest
from typeset import BOLD, CLOSES, GOES_ON, OPENS, TEXT, Row, cases, column, document, headings, put, read, section

import markitect_pdf as mp

SLIDE = "/MediaBox[0 0 1408 792]"
RIVERS = "Aire", "Brue", "Cam", "Dee", "Eden", "Fal", "Glen", "Hull", "Irk", "Jed"


def entry(title, page, indent=0):
    """With its page number flush right: a letter is 5 points wide, and a space half that."""
    room = 300 - indent - 5 * len(f"{title}{page}") + 2.5 * title.count(" ")
    return Row(f"{title} {'.' * int(room / 5)} {page}", indent=indent, down=16)


def contents(*entries):
    return [Row("Contents", 14, BOLD), *(entry(*each) for each in entries)]


def pages_of(*titles):
    return [[TEXT, section(*title)] for title in titles]


def doubts(*pages, **options):
    return [each.title for each in read(*pages, **options).sections if each.doubtful]


@pytest.mark.parametrize("length", [0, 60])
def test_the_contents_give_levels_to_headings_of_one_style(length):
    listed = contents(("Rivers", 2), ("Sources", 3, 15), ("Wells", 4, 30), ("Lakes", 5))
    pages = pages_of(("Rivers", 13), ("Sources", 13), ("Wells", 13), ("Lakes", 13))
    doc = read(listed, *pages, *[TEXT] * length)
    assert [each.path for each in doc.sections[1:]] == [
        ("Rivers",), ("Rivers", "Sources"), ("Rivers", "Sources", "Wells"), ("Lakes",)
    ]  # fmt: skip
    assert {each.evidence for each in doc.sections[1:]} == {"contents"}


def test_contents_that_run_past_the_sample_hold_for_any_range():
    filler = [[entry(f"{river} {word}", 12, 15) for river in RIVERS] for word in "ABCDEFGH"]
    last = [entry("Rivers", 13), entry("Sources", 14, 15), entry("Wells", 14, 30)]
    first = contents(("Water", 11), ("Seas", 12), ("Bays", 12, 15))
    body = [
        *pages_of(("Water", 13), ("Seas", 13), ("Rivers", 13)),
        [TEXT, section("Sources", 13), section("Wells", 13)],
    ]
    pages = first, *filler, last, *body, *[TEXT] * 2, [TEXT, section("Wells", 13)], *[TEXT] * 70
    assert headings(*pages, page_range="14") == ["## Sources", "### Wells"]


def test_a_heading_that_stale_contents_lack_still_takes_its_place():
    listed = contents(("Rivers", 2), ("Lakes", 3), ("Old name", 4), ("Bays", 5, 15))
    pages = pages_of(("Rivers", 16), ("Lakes", 16), ("Seas", 16), ("Bays", 12))
    assert headings(listed, *pages)[1:] == ["# Rivers", "# Lakes", "# Seas", "## Bays"]
    assert doubts(listed, *pages) == ["Seas"]


def test_a_larger_line_does_not_close_a_bookmarked_section():
    pages = pages_of(("Rivers", 13), ("Take care", 20), ("Sources", 12), ("Lakes", 13))
    bookmarks = [(1, "Rivers", 2), (2, "Sources", 4), (1, "Lakes", 5)]
    assert headings(TEXT, *pages, bookmarks=bookmarks) == ["# Rivers", "## Take care", "## Sources", "# Lakes"]


def test_two_bookmarks_of_one_title_keep_their_levels():
    page = [TEXT, Row("Rivers", 16, down=36), section("Rivers", 12)]
    assert headings(TEXT, page, bookmarks=[(1, "Rivers", 2), (2, "Rivers", 2)]) == ["# Rivers", "## Rivers"]


def test_a_bookmark_joins_the_blocks_of_its_title():
    page = [TEXT, Row("Northern", 8, BOLD, down=30), Row("Rivers", 16, down=24), section("Sources", 12)]
    assert headings(TEXT, page, bookmarks=[(1, "Northern Rivers", 2)]) == ["# Northern Rivers", "## Sources"]


def test_a_bookmark_names_a_title_that_has_a_remark_far_to_its_right():
    page = column(TEXT, section("SYS_CTRL", 12, BOLD)) + put("Clock control", 400, 544, 12, BOLD)
    doc = read(TEXT, page, bookmarks=[(1, "SYS_CTRL", 2)])
    assert "# SYS_CTRL\n\n**Clock control**" in doc.markdown


def test_a_figure_under_a_title_leaves_it_its_number():
    drawing = "".join(f"{80 + 40 * at} 420 m {100 + 40 * at} 590 l {115 + 40 * at} 430 l S " for at in range(8))
    page = put("7.2", 72, 600, 11, BOLD) + put("Block Diagram", 100, 600, 11, BOLD) + drawing + column(TEXT, y=380)
    assert headings(TEXT, page) == ["# 7.2 Block Diagram"]


def test_where_the_author_tags_headings_a_bold_line_that_is_tagged_as_text_is_none():
    def tagged(title, size, font, role):
        return Row(title, size, font, down=30, tag=role), *(Row(each, down=12, tag="P") for each in TEXT)

    pages = [tagged(title, 14, BOLD, "H1") for title in RIVERS[:3]]
    assert headings(*pages, tagged("Take care", 10, BOLD, "P")) == ["# Aire", "# Brue", "# Cam"]
    assert headings(TEXT, [*tagged("Aire", 10, "Serif", "P"), *tagged("Take care", 10, BOLD, "P")]) == ["# Take care"]


def test_heading_tags_that_are_mostly_on_plain_text_are_only_a_hint():
    sentences = [Row(f"The {river} runs through the valley to the sea.", down=24, tag="H2") for river in RIVERS[:4]]
    assert headings(TEXT, [Row("Rivers", 14, BOLD, tag="H1"), *sentences]) == ["# Rivers"]


def test_tags_that_give_all_headings_one_level_leave_the_levels_to_their_sizes():
    titles = ("Rivers", 18), ("Aire", 13), ("Cam", 13), ("Lakes", 18)
    pages = [[Row(title, size, tag="H1"), *(Row(each, down=14, tag="P") for each in TEXT)] for title, size in titles]
    assert headings(*pages) == ["# Rivers", "## Aire", "## Cam", "# Lakes"]


@cases(
    ("titles", "expected"),
    {
        "a section that only its subsection shows": (
            [("1 Rivers", 13), ("1.1 Wells", 13), ("2 Lakes", 10), ("2.1 Shores", 13)],
            ["# 1 Rivers", "## 1.1 Wells", "# 2 Lakes", "## 2.1 Shores"],
        ),
        "a larger preface holds no chapters": (
            [("History", 18), ("1 Rivers", 13), ("1.1 Wells", 12), ("2 Lakes", 13), ("3 Seas", 13), ("4 Bays", 13)],
            ["# History", "# 1 Rivers", "## 1.1 Wells", "# 2 Lakes", "# 3 Seas", "# 4 Bays"],
        ),
        "but parts among them do": (
            [("Inland", 18), ("1 Rivers", 13), ("1.1 Wells", 12), ("2 Lakes", 13), ("Coast", 18), ("3 Seas", 13)],
            ["# Inland", "## 1 Rivers", "### 1.1 Wells", "## 2 Lakes", "# Coast", "## 3 Seas"],
        ),
        "the author's own words for its parts": (
            [("Goal 1: Rivers", 13), ("Measure 1.1: Wells", 13), ("Goal 2: Lakes", 13)],
            ["# Goal 1: Rivers", "## Measure 1.1: Wells", "# Goal 2: Lakes"],
        ),
        "a warning between subsections": (
            [("1.1 Rivers", 12, BOLD), ("CAUTION", 12, BOLD), ("1.2 Lakes", 12, BOLD)],
            ["# 1.1 Rivers", "## CAUTION", "# 1.2 Lakes"],
        ),
        "several words that count, in one style": (
            [("Definition 1", 12, BOLD), ("Example 1", 12, BOLD), ("Remark 1", 12, BOLD)],
            ["# Definition 1", "# Example 1", "# Remark 1"],
        ),
        "references follow the last section": (
            [("1 Rivers", 14), ("2 Lakes", 14), ("2.1 Shores", 12), ("References", 10, BOLD)],
            ["# 1 Rivers", "# 2 Lakes", "## 2.1 Shores", "# References"],
        ),
        "unless each section has its own": (
            [("1 Rivers", 14), ("References", 10, BOLD), ("2 Lakes", 14), ("References", 10, BOLD)],
            ["# 1 Rivers", "## References", "# 2 Lakes", "## References"],
        ),
        "an acronym is no style": (
            [("A. Rivers", 12), ("B. UNESCO", 12), ("C. Lakes", 12)],
            ["# A. Rivers", "# B. UNESCO", "# C. Lakes"],
        ),
        "a Roman numeral does not follow a letter": (
            [("II. Rivers", 14), ("A. Aire", 14), ("B. Brue", 14), ("III. Lakes", 14)],
            ["# II. Rivers", "## A. Aire", "## B. Brue", "# III. Lakes"],
        ),
        "an annex is under no section": (
            [("1 Rivers", 16), ("1.1 Wells", 14), ("Annex A Maps", 12)],
            ["# 1 Rivers", "## 1.1 Wells", "# Annex A Maps"],
        ),
        "a title over the rest of its section": (
            [("Rivers", 16), ("Wells", 12), ("Rivers (continued)", 16), ("Springs", 12)],
            ["# Rivers", "## Wells", "## Springs"],
        ),
    },
)
def test_series(titles, expected):
    assert headings(TEXT, *pages_of(*titles)) == expected


def test_a_class_between_the_members_of_another_is_under_it():
    def page(title, color):
        return [TEXT, section(title, 14, color=color)]

    pages = page("Rivers", "0 0 0"), page("Aire", "0 0 1"), page("Cam", "0 0 1"), page("Lakes", "0 0 0")
    assert headings(TEXT, *pages) == ["# Rivers", "## Aire", "## Cam", "# Lakes"]


@pytest.mark.parametrize("stop", ["**.", ".**"])
def test_a_clause_whose_title_runs_in_is_one_of_its_series(stop):
    clause = [Row(f"2. **PAYMENT{stop} The hirer pays half of the fee on signing, and", down=30), GOES_ON, CLOSES]
    found = headings(TEXT, [TEXT, section("1. THE BOAT.", font=BOLD), clause, section("3. DAMAGE.", font=BOLD)])
    assert found == ["# 1. THE BOAT.", "# 2. PAYMENT.", "# 3. DAMAGE."]


@pytest.mark.parametrize("word", ["", "SECTION "])
def test_a_contract_s_clauses_need_no_type_of_their_own(word):
    def clause(number, title):
        return [Row(f"{word}{number} {title}. The hirer pays half of the fee, and", down=30), GOES_ON, CLOSES]

    clauses = section(f"{word}1.1 The Boat."), clause("1.2", "Time of Payment"), clause("2.1", "Damage")
    plain = [Row(f"{word}2.2 The hirer pays half of the fee on signing.", down=30), Row(OPENS, down=30), CLOSES]
    found = [each.lstrip("# ").removeprefix(word) for each in headings(TEXT, [TEXT, *clauses, plain])]
    assert found == ["1.1 The Boat.", "1.2 Time of Payment.", "2.1 Damage."]


def test_a_long_contract_s_clauses_are_found_outside_the_sample():
    pages = [TEXT] * 60
    pages[1] = [TEXT, section("1.1 The Boat.")]
    pages[8] = [TEXT, Row("1.2 Time of Payment. The hirer pays half of the fee, and", down=30), GOES_ON, CLOSES]
    assert [each.title for each in read(*pages).sections] == ["1.1 The Boat.", "1.2 Time of Payment."]


def test_what_is_tagged_as_the_title_stands_above_the_first_level():
    rows = [("Survey", 20, "Title"), ("Rivers", 14, "H1"), ("Lakes", 14, "H1")]
    pages = [
        [Row(title, size, tag=role), *(Row(each, down=14, tag="P") for each in TEXT)] for title, size, role in rows
    ]
    assert headings(*pages) == ["# Survey", "## Rivers", "## Lakes"]


def test_contents_in_large_type_with_no_leaders_are_no_headings():
    entries = [Row(f"Chapter {at}: The {river} {3 * at}", 14, BOLD, down=30) for at, river in enumerate(RIVERS, 1)]
    assert headings(TEXT, [Row("Contents", 18, BOLD), *entries], TEXT, TEXT) == ["# Contents"]


@pytest.mark.parametrize(("is_before", "count"), [(False, 0), (True, 5)])
def test_a_line_that_closes_each_record_heads_none(is_before, count):
    def record(number, river):
        rows = [[Row(f"{number}) {OPENS}", down=24), CLOSES], Row(f"{river.upper()} CLEARED", font=BOLD, down=24)]
        return rows[::-1] if is_before else rows

    assert len(headings([TEXT, *(record(*each) for each in enumerate(RIVERS[:5], 1))])) == count


def test_bold_paragraphs_do_not_outvote_bold_titles():
    stressed = [Row(OPENS, font=BOLD, down=24), *(Row(each, font=BOLD, down=12) for each in (GOES_ON, GOES_ON, CLOSES))]
    assert headings([TEXT, section("Sources", font=BOLD)], *[[TEXT, stressed]] * 2, [stressed] * 4) == ["# Sources"]


def test_a_small_title_in_bold_and_in_colour_is_a_heading():
    assert headings(TEXT, [TEXT, section("Sources", 7.5, BOLD, color="0 0 1")]) == ["# Sources"]


@pytest.mark.parametrize("title", ["2031", "Limits at V = 5 V"])
def test_a_large_bold_title_may_be_a_year_or_have_a_formula(title):
    assert headings(TEXT, [TEXT, section(title, 16, BOLD)]) == [f"# {title}"]


def test_a_title_over_the_word_continued_is_a_repeat():
    again = [Row("Rivers", 20), Row("(continued)", 12, down=20), Row(OPENS, down=24), CLOSES]
    assert headings(TEXT, [TEXT, section("Rivers", 20)], again) == ["# Rivers"]


def test_a_place_and_date_over_a_signature_is_no_heading():
    assert headings(TEXT, [TEXT, section("Fernlow, 09.09.2031", font=BOLD)]) == []


def test_a_pull_quote_is_no_heading():
    quote = Row("“We stopped fighting the river", 16, down=36), Row("and it stopped fighting us”", 16, down=19)
    assert headings(TEXT, [TEXT, quote, Row(OPENS, down=24), CLOSES]) == []


def test_a_long_document_is_outlined_among_all_its_pages_and_its_segments_are_not():
    pages = [TEXT] * 100
    pages[8], pages[9], pages[11] = pages_of(("Rivers", 18), ("Sources", 13), ("Lakes", 18))
    pages[1] = [TEXT, section("Wells", 12), section("Springs", 12)]
    data = document(*pages)
    doc = mp.read(data)
    assert [each.path for each in doc.sections[2:]] == [("Rivers",), ("Rivers", "Sources"), ("Lakes",)]
    assert "".join(mp.stream(data).markdown()) == doc.markdown
    assert mp.read(data, page_range="10").segments[0].markdown == doc.segments[9].markdown


def test_a_stream_holds_a_bounded_number_of_pages_back():
    seen = []
    data = document(*pages_of(*[(f"Chapter {number}", 16) for number in range(1, 121)]))
    with mp.stream(data, progress=lambda done, _: seen.append(done)) as pages:
        next(pages.markdown())
    assert seen[-1] <= 40


def test_a_cancelled_stream_gives_the_pages_that_it_held_back():
    stop, pieces = threading.Event(), []
    data = document(*pages_of(*[(f"Chapter {number}", 16) for number in range(1, 61)]))
    pages = mp.stream(data, cancel=stop, progress=lambda done, _: done == 25 and stop.set())
    with pytest.raises(mp.PdfError):
        pieces.extend(pages.markdown())
    assert "".join(pieces).count("# Chapter") == 25


def test_each_slide_has_one_title_at_one_level():
    def slide(title, size, *more):
        return [
            Row(title, size),
            *more,
            Row("• Boats wait for the tide", 20, down=60),
            Row("• So do ferries", 20, down=30),
        ]

    pages = slide("Rivers", 44), slide("Lakes and their shores", 32), slide("Rivers, cont.", 44), slide("Seas", 28)
    assert headings(*pages, entries=SLIDE) == ["# Rivers", "# Lakes and their shores", "# Rivers, cont.", "# Seas"]


def test_a_line_of_plain_text_on_a_wide_page_is_no_title():
    assert headings([Row("Boats wait for the tide", 26)], [Row("So do the ferries", 26)], entries=SLIDE) == []


def test_the_labels_of_a_slide_s_diagram_are_no_headings():
    def slide(title):
        labels = [Row(each, 26, BOLD, indent=300 * at, down=110) for at, each in enumerate(RIVERS[:3])]
        return column(
            [Row(title, 36), Row("• Boats wait for the tide, and so do all the ferries", 20, down=60), *labels]
        )

    assert headings(slide("Rivers"), slide("Lakes"), entries=SLIDE) == ["# Rivers", "# Lakes"]


def test_a_gap_in_a_series_makes_the_section_before_it_doubtful():
    pages = pages_of(*[(f"Article {number}", 13) for number in (1, 2, 4, 5)])
    doc = read(TEXT, *pages)
    assert doubts(TEXT, *pages) == ["Article 2"]
    assert not doc.diagnostics


def test_many_doubts_give_the_warning_and_lower_the_confidence():
    doc = read(TEXT, *pages_of(*[(f"Article {number}", 13) for number in (1, 3, 6, 9, 10)]), TEXT)
    (warning,) = doc.diagnostics
    assert (warning.code, warning.pages) == ("source.pdf.doubtful_outline", (2, 3, 4, 5))
    assert [page.confidence < 1 for page in doc.quality.verdicts] == [False, True, True, True, True, False, False]
