"""Paragraphs, headings, lists, code and inline styles."""

import pytest
from builder import Pdf, lines, simple, text
from pages import PROSE, SENTENCE, markdown, plain, prose

import markitect_pdf


def test_paragraphs_break_at_a_gap_an_indent_and_a_short_line():
    short = "It ends here."
    page = prose() + prose(y=650) + text(PROSE[0], 90, 614) + lines([*PROSE[1:], short, *PROSE], 72, 602)
    assert markdown(page).split("\n\n") == [SENTENCE, SENTENCE, f"{SENTENCE} {short}", SENTENCE]


def test_double_spaced_lines_are_one_paragraph():
    assert (
        markdown(
            lines([line.rstrip(".") for line in PROSE] + ["and so on, until the very end of it."], pitch=24)
        ).count("\n")
        == 0
    )


REPORT = (
    text("Annual Report", 72, 740, 18)
    + text("1 Scope", 72, 705, 14)
    + prose(y=685)
    + text("1.1 Terms", 72, 635, font="F2")
    + prose(y=618)
)


def headings(source, **options):
    return [line for line in markitect_pdf.read(source, **options).markdown.splitlines() if line.startswith("#")]


def test_heading_levels_hold_over_the_document():
    second = text("2.1 Tools", 72, 720, font="F2") + prose() + text("3 Results", 72, 640, 14) + prose(y=620)
    assert headings(simple(REPORT, second)) == [
        "# Annual Report",
        "## 1 Scope",
        "### 1.1 Terms",
        "### 2.1 Tools",
        "## 3 Results",
    ]
    assert headings(simple(REPORT, second), page_range="2") == ["### 2.1 Tools", "## 3 Results"]


def test_a_wrapped_heading_is_one_heading():
    page = lines(["A heading that is too long to fit", "on one line"], 72, 740, 16, pitch=19) + prose(y=690)
    assert headings(simple(page)) == ["# A heading that is too long to fit on one line"]


@pytest.mark.parametrize(
    "line", ["Figure 2: The river", "Methods . . . . . . . . 12", "This whole sentence is set in bold for the stress."]
)
def test_bold_lines_that_are_no_headings(line):
    assert headings(simple(prose() + text(line, 72, 645, font="F2") + prose(y=625))) == []


def test_bookmarks_make_headings_of_plain_lines():
    pdf = Pdf()
    page = pdf.page(text("Sources", 72, 730) + prose() + text("Springs", 72, 645) + prose(y=620))
    inner = pdf.add(f"<</Title(Springs)/Dest[{page}/Fit]>>")
    outer = pdf.add(f"<</Title(Sources)/Dest[{page}/Fit]/First {inner}>>")
    assert headings(pdf.build(f"/Outlines<</First {outer}>>")) == ["# Sources", "## Springs"]


def test_tags_make_headings_of_plain_lines():
    pdf = Pdf()
    parts = [
        ("Chapter", text("Sources", 72, 730)),
        ("P", prose()),
        ("H3", text("Springs", 72, 664)),
        ("P", prose(y=652)),
    ]
    pdf.page(
        "".join(f"/P<</MCID {n}>>BDC {part} EMC\n" for n, (_, part) in enumerate(parts)), entries="/StructParents 0"
    )
    elements = " ".join(pdf.add(f"<</S/{role}/K {n}>>") for n, (role, _) in enumerate(parts))
    source = pdf.build(f"/StructTreeRoot<</RoleMap<</Chapter/H1>>/ParentTree<</Nums[0[{elements}]]>>>>")
    assert markitect_pdf.read(source).markdown == f"# Sources\n\n{SENTENCE}\n\n## Springs\n\n{SENTENCE}"


def item(marker, words, x, y):
    return text(marker, x, y) + lines(words, x + 16, y)


def test_lists_keep_their_nesting_and_their_numbers():
    page = (
        item("•", PROSE[:2], 72, 700)
        + item("3.", ["Third"], 90, 676)
        + item("4.", ["Fourth"], 90, 664)
        + item("a)", ["Inner"], 110, 652)
        + item("b)", ["Other"], 110, 640)
        + text("•10% more", 72, 628)
    )
    expected = f"- {PROSE[0]} {PROSE[1]}\n\n  3. Third\n  4. Fourth\n     - a) Inner\n     - b) Other\n- 10% more"
    assert markdown(page) == expected


def test_bullets_that_are_drawn_as_shapes():
    page = "".join(f"76 {y + 1} 3.5 3.5 re f " + text(words, 86, y) for words, y in (("North", 700), ("South", 686)))
    assert markdown(page) == "- North\n- South"


def test_a_number_that_starts_a_line_of_prose_is_no_list():
    said = ["The number of boats that came in that day rose from 9 to", "12. That was more than the harbour had held."]
    assert markdown(lines(said)) == " ".join(said)


def test_code_keeps_its_indentation_and_its_spaces():
    code = [("def f(x):", 72, 640), ("if x:", 96, 628), ("return  '```'", 120, 616), ("print(f)", 72, 592)]
    page = prose() + "".join(text(line, x, y, font="F4") for line, x, y in code)
    assert markdown(page) == f"{SENTENCE}\n\n````\ndef f(x):\n    if x:\n        return  '```'\n\nprint(f)\n````"


def test_a_document_wholly_in_courier_is_prose():
    assert markdown(prose(font="F4")) == SENTENCE


def test_bold_italic_and_inline_code():
    shown = "(A ) Tj /F2 10 Tf (bold) Tj /F1 10 Tf (, an ) Tj "
    shown += "/F3 10 Tf (italic ) Tj /F1 10 Tf (and ) Tj /F4 10 Tf (a_b*) Tj"
    assert markdown(prose() + f"BT /F1 10 Tf 72 640 Td {shown} ET").endswith("\n\nA **bold**, an *italic* and `a_b*`")


def test_scripts_with_no_unicode_form():
    page = "BT /F1 10 Tf 72 640 Td (V) Tj /F1 7 Tf -2 Ts (max) Tj /F1 10 Tf 0 Ts ( is 10) Tj /F1 7 Tf 4 Ts (2.5) Tj ET"
    assert markdown(page) == "V<sub>max</sub> is 10<sup>2.5</sup>"
    assert plain(page) == "Vmax is 10^2.5"


@pytest.mark.parametrize(
    ("drawn", "annotations", "expected"),
    [
        ("126 702.6 48 0.5 re f", "", "This rule ~~repealed~~ stands"),
        ("", "<</Subtype/StrikeOut/Rect[126 697 174 709]>>", "This rule ~~repealed~~ stands"),
        ("126 698.5 48 0.5 re f", "", "This rule repealed stands"),
        ("20 702.6 500 0.5 re f", "", "This rule repealed stands"),
    ],
    ids=["rule", "annotation", "underline", "grid line"],
)
def test_struck_text(drawn, annotations, expected):
    page = text("This rule repealed stands", 66, font="F4") + drawn
    assert markitect_pdf.read(simple(page, entries=f"/Annots[{annotations}]")).markdown == expected


def link(rectangle, target):
    return f"<</Subtype/Link/Rect[{rectangle}]/A<</S/URI/URI({target})>>>>"


def test_a_wrapped_link_is_one_link():
    page = lines(["Please read the tide", "tables before you go"], font="F4")
    target = "https://example.org/a_(b) c"
    source = simple(page, entries=f"/Annots[{link('143 697 193 709', target)}{link('71 685 109 697', target)}]")
    assert (
        markitect_pdf.read(source).markdown
        == "Please read [the tide tables](https://example.org/a_%28b%29%20c) before you go"
    )


@pytest.mark.parametrize("target", ["javascript:alert(1)", "file:///etc/passwd", "data:text/html,x", "other.pdf"])
def test_other_schemes_make_no_link(target):
    assert (
        markitect_pdf.read(simple(text("Click"), entries=f"/Annots[{link('70 697 100 709', target)}]")).markdown
        == "Click"
    )


@pytest.mark.parametrize(("font", "expected"), [("F4", "- mar azul\n- rio largo"), ("F1", "o mar azul\n\no rio largo")])
def test_the_letter_o_is_a_bullet_only_in_a_font_of_its_own(font, expected):
    page = "".join(
        text("o", 72, y, font=font) + text(words, 86, y) for words, y in (("mar azul", 700), ("rio largo", 680))
    )
    assert markdown(page) == expected


@pytest.mark.parametrize("start", ["§ ", "* "])
def test_a_sign_that_says_something_is_not_dropped_as_a_bullet(start):
    assert markdown(lines([f"{start}1 Scope", f"{start}2 Terms"], pitch=20)).count(start) == 2


def test_the_lines_of_an_address_stay_apart():
    address = ["Harbour Office", "Old Lock Road 4", "North Pier", "Port Town"]
    assert markdown(lines(address, y=760) + prose() + prose(y=650)).split("\n\n")[:4] == address


def test_entries_with_a_hanging_indent_stay_apart():
    entries = [
        [PROSE[0], "and more."],
        ["Board, Port. A title that is just as long as the line holds"],
        [PROSE[0], "on it."],
    ]
    rows = [(72 + 12 * bool(at), line) for entry in [*entries, entries[0]] for at, line in enumerate(entry)]
    page = "".join(text(line, x, 700 - 12 * n) for n, (x, line) in enumerate(rows))
    assert markdown(page).split("\n\n") == [" ".join(entry) for entry in [*entries, entries[0]]]
