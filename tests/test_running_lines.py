import pytest
from builder import simple, text
from given import Given
from pages import SENTENCE, cells, grid, prose
from typeset import cases

import markitect_pdf
from markitect_pdf import Page, PageContent, Run, Style

WORDS = ["North", "East", "South", "West", "Upper", "Lower"]


def read(page, count=4, **options):
    return markitect_pdf.read(simple(*(page(n) for n in range(1, count + 1))), **options)


def body(n):
    return prose(y=500) + text(f"{WORDS[n - 1]} comes last.", 72, 440)


def aside(segment):
    return [(each.text, each.reason) for each in segment.set_aside]


def furnished(n):
    return text("Harbour Report", 72, 760) + body(n) + text(f"Page {n} of 4", 280, 30)


def test_running_lines_are_set_aside():
    third = read(furnished).segments[2]
    assert third.markdown == f"{SENTENCE}\n\nSouth comes last."
    assert aside(third) == [("Harbour Report", "running header"), ("Page 3 of 4", "page number")]
    assert third.set_aside[0].box == pytest.approx((72, 24, 141, 34), abs=1)


def test_text_mode_keeps_them():
    assert read(furnished, structure=False).segments[0].text.splitlines()[::5] == ["Harbour Report", "Page 1 of 4"]


def test_headers_that_alternate_and_carry_the_page_number():
    def page(n):
        left, right = (str(n + 10), "The Book") if n % 2 else (f"{WORDS[n - 1]} Chapter", str(n + 10))
        return cells([[left, right]], [72, 500], 760) + body(n)

    firsts = [segment.markdown.split("\n")[0] for segment in read(page, 6).segments]
    assert firsts == ["The Book", "East Chapter", SENTENCE, "West Chapter", SENTENCE, "Lower Chapter"]


def test_roman_page_numbers():
    segments = read(lambda n: body(n) + text(["iii", "iv", "v", "vi"][n - 1], 300, 40)).segments
    assert aside(segments[1]) == [("iv", "page number")]


def test_a_pagination_artifact_runs_wherever_it_stands_and_its_first_copy_stays():
    marked = f"/Artifact<</Type/Pagination>>BDC {text('Draft 3', 72, 560)} EMC " + prose()
    first, second = markitect_pdf.read(simple(marked, marked)).segments
    assert (first.markdown, aside(first)) == (f"Draft 3\n\n{SENTENCE}", [])
    assert (second.markdown, aside(second)) == (SENTENCE, [("Draft 3", "pagination artifact")])


@pytest.mark.parametrize(
    "top",
    [
        lambda n: text(str([7, 19, 23, 51][n - 1]), 72, 760),
        lambda n: text(f"Item {[7, 19, 23, 51][n - 1]}", 72, 760),
        lambda n: text(f"{WORDS[n - 1]} side", 72, 760),
        lambda n: text("Agenda", 72, 750, 24),
        lambda n: (
            grid([72, 200, 300, 500], [774, 746, 718, 690])
            + cells(
                [["Site", "Depth", "Note"], [WORDS[n - 1], "4", "dry"], [WORDS[n], "5", "wet"]], [76, 204, 304], 756, 28
            )
        ),
    ],
    ids=["item numbers", "numbered items", "other words", "slide title", "table header"],
)
def test_a_place_in_the_margin_is_no_evidence(top):
    assert [segment.set_aside for segment in read(lambda n: top(n) + body(n)).segments] == [()] * 4


@pytest.mark.parametrize("y", [760, 700, 470, 40])
@pytest.mark.parametrize("words", ["This page has text of its own.", "The text of page {}"])
def test_a_page_s_only_text_is_never_a_running_line(words, y):
    pages = read(lambda n: text(words.format(n), 72, y)).segments
    assert [segment.markdown for segment in pages] == [words.format(n) for n in (1, 2, 3, 4)]


def test_a_body_that_repeats_is_still_the_body():
    pages = read(lambda n: text("Harbour Report", 72, 760) + prose() + text(f"Page {n} of 4", 280, 30)).segments
    assert [segment.markdown for segment in pages] == [f"Harbour Report\n\n{SENTENCE}", *[SENTENCE] * 3]


def kept(page, count=6):
    """The pages on which nothing is set aside."""
    return [at for at, segment in enumerate(read(page, count).segments, 1) if not segment.set_aside]


def at_top(words, y=760, **style):
    return lambda n: text(words.format(n=n, word=WORDS[n - 1]), 72, y, **style) + body(n)


@pytest.mark.parametrize("y", [760, 30])
@pytest.mark.parametrize(
    "line",
    [
        "Invoice 104{n}",
        "Invoice No. 104{n}",
        "Invoice|104{n}",
        "Invoice number:|104{n}",
        "Question {n}",
        "Room 21{n}",
        "Step {n} of 6",
        "Amount due|${n}9.00",
        "Amount due|$49.00",
        "Patient: Ann {word}",
        "{word} Ltd|Page {n}",
        "Table 1.{n}",
        "0{n}/03/2024",
    ],
)
def test_a_margin_line_that_says_something_new_stays(line, y):
    def words(n):
        said = line.format(n=n, word=WORDS[n - 1])
        return said.replace("49", "50") if n == 4 else said

    result = read(
        lambda n: (
            cells([words(n).split("|")], [72, 400 if "Page" in line or "$" in line else 80 + 5 * line.find("|")], y)
            + body(n)
        ),
        6,
    )
    for n, segment in enumerate(result.segments, 1):
        assert words(n).removesuffix(f"|Page {n}").replace("|", " ") in segment.text


def test_under_a_new_name_the_same_allergy_is_news():
    def page(n):
        return text(f"Patient: Ann {WORDS[(n - 1) // 3]}", 72, 765) + text("ALLERGY: penicillin", 72, 753) + body(n)

    assert ["ALLERGY" in segment.text for segment in read(page, 6).segments] == [True, False, False] * 2


@pytest.mark.parametrize("count", [6, 100])
def test_a_page_s_running_lines_do_not_depend_on_the_range(count):
    def page(n):
        return text(f"{WORDS[n // 3 % 6]} Chapter", 72, 760) + prose(y=500) + text(str(n), 300, 30)

    whole = read(page, count).segments
    assert ["Chapter" in segment.text for segment in whole[:6]] == [True, False, True, False, False, True]
    for n in (2, 3, 5, 6, count - 1):
        assert read(page, count, page_range=str(n)).segments == (whole[n - 1],)


@pytest.mark.parametrize(
    "number", ["{n}", "- {n} -", "[{n}]", "{n} / 6", "Seite {n} von 6", "{n} | Page", "p. {n}", "Page 7{n}"]
)
def test_a_page_number_goes_even_from_the_first_page(number):
    assert [aside(each) for each in read(at_top(number, 30)).segments] == [
        [(number.format(n=n), "page number")] for n in (1, 2, 3, 4)
    ]


@pytest.mark.parametrize(
    ("number", "numerals"),
    [
        ("第 {} 页 共 9 页", "1234"), ("共9页 第{}页", "1234"), ("第{}頁", "一二三四"), ("{} ページ", "1234"),
        ("{}쪽", "1234"), ("- {} -", "١٢٣٤"), ("стр. {} из 9", "1234"), ("{}", "１２３４"),
        ("पृष्ठ {}", "१२३४"), ("{}", ["xii", "xiii", "xiv", "xv"]),
    ],
)  # fmt: skip
def test_page_numbers_in_any_script(number, numerals):
    class Numbered(Given):
        def page(self, n):
            runs = [Run(f"{WORDS[n - 1]} {at}: {SENTENCE[:60]}", 72, 400, 300 + 12 * at, 10, Style()) for at in (0, 1)]
            folio = Run(number.format(numerals[n - 1]), 280, 340, 760, 10, Style())
            return Page(content=PageContent(612, 792, [*runs, folio]))

    segments = markitect_pdf.read(b"", backend=Numbered(*numerals)).segments
    assert [[each.reason for each in segment.set_aside] for segment in segments] == [["page number"]] * 4


@cases(
    "footer",
    {
        "after a bar": lambda n: text(f"Harbour Report | {n}", 72, 30),
        "of so many": lambda n: text(f"Harbour Report - {n} of 4", 72, 30),
        "named": lambda n: text(f"Harbour Report, page {n}", 72, 30),
        "far from one word": lambda n: cells([["Harbour", str(n)]], [72, 500], 30),
        "near several words": lambda n: cells([["Harbour Report", str(n)]], [72, 155], 30),
        "set off at the start": lambda n: text(str(n), 72, 30) + text("The Harbour Report", 83, 30, font="F2"),
        "set off at the end": lambda n: text("The Harbour Report", 72, 30, font="F2") + text(str(n), 172.5, 30),
    },
)
def test_a_footer_with_the_page_number_in_it_stays_once(footer):
    segments = read(lambda n: body(n) + footer(n)).segments
    assert ["Harbour" in segment.text for segment in segments] == [True, False, False, False]


@cases(
    "footer",
    {
        "after a label": lambda n: cells([["Order number:", str(n)]], [72, 500], 30),
        "a space from its words": lambda n: text("The Harbour Report", 72, 30, font="F2") + text(str(n), 169, 30),
        "set off from one word": lambda n: text("Question", 72, 30, font="F2") + text(str(n), 121, 30),
        "set off from a label": lambda n: text("Your order is No.", 72, 30, font="F2") + text(str(n), 158, 30),
        "a word of Roman digits": lambda n: text(["vix", "xvx", "ivi", "iix"][n - 1], 72, 30),
        "huge": lambda n: text(str(n), 72, 30, 40),
        "an ornament on one page": lambda n: text("* * *", 72, 30) * (n == 2),
    },
)
def test_a_number_that_is_not_the_page_s_stays(footer):
    assert kept(lambda n: body(n) + footer(n), 4) == [1, 2, 3, 4]


def test_a_named_page_number_need_not_count():
    assert kept(lambda n: body(n) + text("Page 1 of 1", 72, 30), 3) == []
    assert aside(read(lambda n: body(n) + text("Page 1 of 1", 72, 30) if n == 1 else "", 2).segments[0]) == []


def test_the_page_number_leaves_the_first_copy():
    first = read(lambda n: body(n) + cells([["Harbour Report", f"Page {n}"]], [72, 500], 30)).segments[0]
    assert (first.markdown.splitlines()[-1], aside(first)) == ("Harbour Report", [("Page 1", "page number")])
    assert first.blocks[-1].kind == "margin"


def marked(content):
    return f"/Artifact<</Type/Pagination>>BDC {content} EMC "


def test_a_marked_number_alone_is_a_page_number():
    assert kept(lambda n: body(n) + marked(text("17", 300, 30)), 1) == []
    assert kept(lambda n: body(n) + marked(text("Harbour Report | 17", 300, 30)), 1) == [1]
    assert kept(lambda n: body(n) + marked(text(f"Harbour Report | 1{n * n}", 300, 30)), 2) == [1, 2]


def test_marked_text_keeps_its_place_and_is_said_once():
    turned = "BT /F1 10 Tf 0 1 -1 0 30 300 Tm (Copy) Tj ET "
    page = marked(text("Draft", 72, 760) + text("Private", 72, 30) + turned) + prose()
    assert read(lambda n: page, 1).markdown.split("\n\n") == ["Draft", SENTENCE, "Private", "Copy"]


def test_a_page_s_only_text_stays_though_it_is_marked():
    assert read(lambda n: marked(text("The only text", 72, 500)), 1).markdown == "The only text"


@cases(
    ("page", "expected"),
    {
        "a header": (at_top("Harbour Report"), [1]),
        "at a height that varies": (lambda n: at_top("Harbour Report", 780 - 9 * n)(n), [1, 2, 3, 4, 5, 6]),
        "in a size that varies": (lambda n: at_top("Harbour Report", size=4 + n)(n), [1, 2, 3, 4, 5, 6]),
        "at the other edge": (
            lambda n: at_top("Harbour", [762, 30][n % 2] if n < 5 else 500 + 20 * n)(n),
            [1, 2, 3, 4, 5, 6],
        ),
        "a little larger, and never changing": (at_top("Harbour Report", size=12), [1]),
        "a little larger, on half the pages": (lambda n: at_top(WORDS[n > 3], size=12)(n), [1, 4]),
        "far in": (at_top("Harbour Report", 680), [1]),
        "far in, on half the pages": (lambda n: at_top(WORDS[n > 3], 680)(n), [1, 2, 3, 4, 5, 6]),
        "far in, but small": (at_top("Harbour Report", 680, size=8), [1]),
        "far in, but with the page number": (at_top("Harbour Report | {n}", 680), [1]),
        "beyond the margin": (at_top("Harbour Report", 600, size=8), [1, 2, 3, 4, 5, 6]),
        "a sentence": (at_top("Do not copy this."), [1]),
        "under a line that changes": (
            lambda n: text(f"{WORDS[n - 1]} is next.", 72, 775) + at_top("Harbour", 750)(n),
            [1, 2, 3, 4, 5, 6],
        ),
        "one phrase, close to the body": (
            lambda n: text("Harbour", 72, 760) + text(f"{WORDS[n - 1]} is next.", 72, 748) + body(n),
            [1],
        ),
        "on few pages, close to the body": (
            lambda n: text("Harbour", 72, 760) * (n < 4) + text(f"{WORDS[n - 1]} is next.", 72, 748) + body(n),
            [1, 2, 3, 4, 5, 6],
        ),
        "a number, close to the body": (
            lambda n: text(str(n), 72, 760) + text(f"{WORDS[n - 1]} is next.", 72, 748) + body(n),
            [],
        ),
        "a long line, far in and close to the body": (
            lambda n: text(SENTENCE[:90], 72, 690, 8) + text(f"{WORDS[n - 1]} is next.", 72, 680) + body(n),
            [1, 2, 3, 4, 5, 6],
        ),
        "a long line, far in and set apart": (at_top(SENTENCE[:90], 690, size=8), [1]),
        "a short line, far in and close to the body": (
            lambda n: text("Harbour", 72, 690, 8) + text(f"{WORDS[n - 1]} is next.", 72, 680) + body(n),
            [1],
        ),
    },
)
def test_a_line_runs_where_it_recurs_in_the_margin(page, expected):
    assert kept(page) == expected


def test_two_pages_are_evidence_only_in_a_short_document():
    assert kept(at_top("Harbour Report"), 2) == [1]
    assert kept(lambda n: text("Harbour Report", 72, 760) * (n < 3) + body(n)) == [1, 2, 3, 4, 5, 6]


def test_the_bold_title_of_a_slide_stays_although_the_body_is_as_large():
    def slide(n, font):
        return text(WORDS[n > 3], 72, 750, 18, font) + prose(y=500, size=18, pitch=22)

    assert kept(lambda n: slide(n, "F2")) == [1, 2, 3, 4, 5, 6]
    assert kept(lambda n: slide(n, "F1")) == [1, 4]
    assert kept(lambda n: at_top(WORDS[n > 3], font="F2")(n)) == [1, 4]


def header(n, *below):
    """Three phrases at the top, and rows under them: each a height and its cells."""
    rows = [(765, ["Site", "Depth", "Note"]), *below]
    return "".join(cells([[each.format(WORDS[n - 1]) for each in row]], [72, 250, 400], y) for y, row in rows) + body(n)


ROW, LINE = ["{} pier", "4", "dry"], ["{} is next."]


@cases(
    ("page", "runs"),
    {
        "close over a line": (lambda n: header(n, (753, LINE)), False),
        "apart from lines at the same pitch": (lambda n: header(n, (741, LINE), (717, LINE)), True),
        "over its airy table": (lambda n: header(n, (735, ROW), (717, ROW)), False),
        "far over a table": (lambda n: header(n, (715, ROW), (685, ROW)), True),
        "apart from a close table": (lambda n: header(n, (735, ROW), (723, ROW)), True),
        "over a table with fewer columns": (lambda n: header(n, (735, ROW[:2]), (717, ROW[:2])), True),
        "over a table with other columns": (
            lambda n: header(n) + cells([[WORDS[n - 1], "4", "dry"]] * 2, [72, 150, 400], 735, 18),
            True,
        ),
        "over a table further right": (
            lambda n: header(n) + cells([[WORDS[n - 1], "4", "dry"]] * 2, [72, 330, 400], 735, 18),
            True,
        ),
        "close over a large title": (lambda n: header(n) + text(WORDS[n - 1], 72, 748, 18), True),
    },
)
def test_a_header_of_several_phrases_runs_only_if_it_is_set_apart(page, runs):
    assert kept(page) == ([1] if runs else [1, 2, 3, 4, 5, 6])


@pytest.mark.parametrize(
    ("heading", "line"),
    [
        ("2 Sources", ["Sources"]),
        ("Sources", ["2 Sources"]),
        ("Sources", ["Sources, page 4"]),
        ("2 Old Sources", ["2", "Old Sources"]),
        ("Sources", ["Survey", "Sources", "4"]),
    ],
)
def test_a_header_that_repeats_a_heading_says_nothing_new(heading, line):
    def page(n):
        top = cells([line if n == 4 else [f"{WORDS[n - 1]} side", "", str(n)]], [72, 250, 500], 760)
        return top + (text("Survey", 72, 600, 14) + prose(y=580) + text(heading, 72, 520, 14)) * (n == 3) + body(n)

    assert "Sources" not in read(page, 6).segments[3].text


def test_a_header_that_repeats_its_own_page_s_heading_says_nothing_new():
    result = read(lambda n: at_top("{word}")(n) + text(WORDS[n - 1], 72, 520, 14), 6)
    assert [aside(segment) for segment in result.segments] == [[(word, "running header")] for word in WORDS]


@cases(
    "odd",
    {
        "a sentence": text("It ends here.", 72, 760),
        "in another place": text("Sources", 72, 740),
    },
)
def test_a_changing_line_runs_only_in_the_place_and_shape_of_the_others(odd):
    result = read(lambda n: (odd if n == 6 else text("Harbour Report", 72, 760)) + body(n), 6)
    assert "margin" not in [block.kind for block in result.segments[5].blocks]


def test_first_lines_that_are_close_to_the_body_make_no_place_for_a_header():
    def page(n):
        return text(f"{WORDS[n - 1]} side", 72, 760) + text(f"{WORDS[n - 1]} is next.", 72, 748) * (n < 6) + body(n)

    assert "margin" not in [block.kind for block in read(page, 6).segments[5].blocks]


def test_a_header_that_comes_back_after_other_pages_says_nothing_new():
    assert kept(lambda n: text("Harbour Report", 72, 760) * (n in (1, 2, 6)) + body(n)) == [1, 3, 4, 5]


def test_a_price_that_never_changes_runs():
    assert kept(lambda n: at_top("Harbour News $2.50")(n) + text(f"{WORDS[n - 1]} side", 72, 30)) == [1]


def test_a_page_number_in_two_styles():
    assert kept(lambda n: body(n) + text("Pa", 72, 30) + text(f"ge {n}", 84.3, 30, font="F2")) == []


def test_running_lines_of_a_turned_page():
    def page(n):
        return "0 1 -1 0 612 0 cm " + text("Harbour Report", 72, 580) + prose(y=400) + text(str(n), 300, 30)

    assert aside(read(page).segments[1]) == [("Harbour Report", "running header"), ("2", "page number")]
    assert read(page).segments[1].set_aside[0].box[0] == pytest.approx(24, abs=1)


def test_a_marked_line_is_set_aside_once():
    result = read(lambda n: marked(text("Harbour Report", 72, 760)) + body(n))
    assert aside(result.segments[2]) == [("Harbour Report", "pagination artifact")]


def test_the_first_lines_of_airy_text_make_no_place_for_a_header():
    result = read(lambda n: text(f"and {WORDS[n - 1]} side", 72, 760) + body(n), 6)
    assert {block.kind for segment in result.segments for block in segment.blocks} == {"paragraph"}


def test_a_line_that_comes_only_twice_and_far_apart_stays_twice():
    assert kept(lambda n: text(["Sources", *WORDS[1:5], "Sources"][n - 1], 72, 760) + body(n)) == [1, 2, 3, 4, 5, 6]


def test_a_header_repeats_a_heading_without_its_number():
    def page(n):
        top = cells([["2", "Old", "Sources"] if n == 4 else [f"{WORDS[n - 1]} side"]], [72, 250, 400], 760)
        return top + text("Old Sources", 72, 520, 14) * (n == 3) + body(n)

    assert "Sources" not in read(page, 6).segments[3].text


def test_a_page_number_goes_however_close_the_body_comes_on_few_pages():
    assert kept(lambda n: text(str(n), 72, 760) + text(f"{WORDS[n - 1]} is next.", 72, 748) + body(n), 3) == []


def under_the_text(n, words="Harbour Report, page {n}", down=60):
    """A footer that follows the text, wherever that ends."""
    return body(n) + text(words.format(n=n, word=WORDS[n - 1]), 72, 440 - down)


@cases(
    ("page", "expected"),
    {
        "with the page number": (under_the_text, [1]),
        "with words that change": (lambda n: under_the_text(n, "{word} Report, page {n}"), [1, 2, 3, 4, 5, 6]),
        "close to the text": (lambda n: under_the_text(n, down=12), [1, 2, 3, 4, 5, 6]),
        "with its number first": (lambda n: under_the_text(n, "Page {n} of the report"), [1, 2, 3, 4, 5, 6]),
        "above the text": (lambda n: body(n) + text(f"Harbour Report, page {n}", 72, 560), [1, 2, 3, 4, 5, 6]),
    },
)
def test_a_footer_may_follow_the_text(page, expected):
    assert kept(page) == expected
    kinds = [block.kind for segment in read(page, 6).segments for block in segment.blocks]
    assert kinds.count("margin") == (expected == [1])


def test_a_sentence_that_names_the_page_runs_far_in():
    assert kept(at_top("Page {n}: do not copy.", 680)) == [1]


def drifting(n, number):
    """As a printed web page has it: right under text of any length."""
    return prose() + text(f"{WORDS[n - 1]} comes last.", 72, 640 - 30 * n) + text(number, 300, 610 - 30 * n)


@pytest.mark.parametrize("footer", ["", text("Source: the harbour office", 72, 30)], ids=["alone", "over a footer"])
def test_a_page_number_far_above_the_foot(footer):
    third = read(lambda n: drifting(n, str(n + 4)) + footer).segments[2]
    assert third.markdown == f"{SENTENCE}\n\nSouth comes last."
    assert ("7", "page number") in aside(third)


def test_a_last_number_that_does_not_count_the_pages_stays():
    assert read(lambda n: drifting(n, str(3 * n))).segments[2].markdown.endswith("\n\n9")


@pytest.mark.parametrize("form", ["A-{}", "ES-{}", "3-{}", "e23{}", "S{}", "Page - {}"])
def test_a_page_number_with_a_prefix(form):
    third = read(lambda n: body(n) + text(form.format(n), 300, 40)).segments[2]
    assert aside(third) == [(form.format(3), "page number")]


def test_the_name_of_a_form_at_the_top_is_no_page_number():
    assert read(lambda n: text(f"A-{n}", 300, 760) + body(n)).segments[2].markdown.startswith("A-3")


def test_a_page_whose_body_is_turned_has_the_same_running_lines():
    def page(n):
        turned = f"q 0 1 -1 0 792 0 cm {body(n)} Q " if n == 3 else body(n)
        return text("Harbour Report", 72, 760) + turned + text(f"Page {n} of 4", 280, 30)

    third = read(page).segments[2]
    assert third.markdown == f"{SENTENCE}\n\nSouth comes last."
    assert aside(third) == [("Harbour Report", "running header"), ("Page 3 of 4", "page number")]


def test_a_typed_rule_runs_with_its_header():
    third = read(lambda n: text("Harbour Report", 72, 760) + text("_" * 60, 72, 749) + body(n)).segments[2]
    assert aside(third) == [("Harbour Report", "running header"), ("_" * 60, "running header")]


def test_a_header_as_low_as_in_latex():
    third = read(lambda n: text("Harbour Report", 72, 695) + body(n)).segments[2]
    assert aside(third) == [("Harbour Report", "running header")]


def test_a_bold_header_over_a_row_with_empty_cells_does_not_run():
    def page(n):
        entries = [
            ["", "Transfer", "", f"{n}2.50"],
            ["1 May", "Card", "4.00", "8.50"],
            ["2 May", "Cash", "3.00", "5.50"],
        ]
        xs = [72, 150, 300, 400]
        return (
            cells([["Date", "Details", "Out", "Balance"]], xs, 750, font="F2") + cells(entries, xs, 728, 12) + body(n)
        )

    assert aside(read(page).segments[2]) == []


def test_a_footnote_that_cites_a_page_does_not_run():
    note = text("1", 72, 63, 5) + text("See the tide tables, p. 45", 77, 60, 8)
    second = read(lambda n: body(n) + note * (n == 2)).segments[1]
    assert second.blocks[-1].kind == "footnote"
