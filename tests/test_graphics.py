"""Paths of each kind become rules, and paint that cannot be seen becomes nothing."""

import pytest
from builder import Pdf, simple, stream, text
from reading import plain

import markitect_pdf

SENTENCE = text("This is") + text("repealed", x=110) + text("by the new act.", x=152)
STRIKE = "110 703 m 149 703 l S"
RESOURCES = (
    "/ExtGState<</NoStroke<</CA 0>>/NoFill<</ca 0>>>>"
    "/ColorSpace<</None[/Separation/None/DeviceGray<</FunctionType 2/Domain[0 1]/N 1>>]>>"
)


def is_struck(file):
    markdown = markitect_pdf.read(file).markdown.strip()
    assert markdown.replace("~~", "") == "This is repealed by the new act."
    return "~~repealed~~" in markdown


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [
        (STRIKE, True),
        ("110 703 m 130 703 l 149 703 l S", True),
        ("q 1 0 0 1 110 702.6 cm 0 0 m 39 0 l 39 .6 l 0 .6 l h f Q", True),
        ("/NoFill gs " + STRIKE, True),
        ("/NoStroke gs " + STRIKE, False),
        ("/NoStroke gs 110 703 39 90 re B", False),
        ("/NoFill gs 110 702.6 39 .6 re f", False),
        ("1 g 110 702.6 39 .6 re f", False),
        ("/None CS 1 SCN " + STRIKE, False),
    ],
)
def test_only_a_line_that_shows_strikes_text_out(drawn, expected):
    assert is_struck(simple(SENTENCE + drawn, resources=RESOURCES)) == expected


@pytest.mark.parametrize(("under", "expected"), [("", False), (".8 g 60 690 300 30 re f 0 g ", True)])
def test_a_white_line_shows_only_on_a_background(under, expected):
    assert is_struck(simple(f"{under} 1 G {STRIKE} {SENTENCE}")) == expected


def test_a_transparent_group_has_no_rules():
    pdf = Pdf()
    form = pdf.add(stream(STRIKE, "/Subtype/Form/BBox[0 0 612 792]/Group<</S/Transparency>>"))
    pdf.page(SENTENCE + "/NoFill gs /X Do", resources=f"{RESOURCES}/XObject<</X {form}>>")
    assert not is_struck(pdf.build())


def test_a_table_ruled_with_polylines():
    rows = [("Item", "Remark"), ("Rope", "worn"), ("Sail", "new")]
    cells = "".join(text(word, 75 + 30 * c, 700 - 20 * r) for r, row in enumerate(rows) for c, word in enumerate(row))
    rules = "72 714 m 142 714 l 142 654 l 72 654 l s 72 694 m 142 694 l 142 674 l 72 674 l 102 714 m 102 654 l S"
    assert [line.replace(" ", "") for line in markitect_pdf.read(simple(cells + rules)).markdown.split("\n")[2:4]] == [
        "|Rope|worn|",
        "|Sail|new|",
    ]


def test_the_text_position_is_restored_with_the_state():
    content = "BT /F1 12 Tf 72 700 Td (first) Tj q 1 0 0 1 72 660 Tm (third) Tj Q 0 -20 Td (second) Tj ET"
    assert plain(simple(content)).text == "first\nsecond\nthird"
