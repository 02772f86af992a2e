"""Where the characters of a run stand."""

import pypdfium2
import pytest
from builder import Pdf, simple
from font_builder import composite_font, show, simple_font, to_unicode, width
from runs import runs_of

from markitect_pdf.model.content import Run, Style


def page(operators):
    return simple(f"BT /F1 10 Tf 72 700 Td {operators} ET")


def places(runs):
    return [
        (character, round(left, 2), round(right, 2))
        for run in runs
        for character, (left, right) in zip(run.text, run.edges(), strict=True)
    ]


def with_glyphs(texts, operators, **font):
    """The glyphs have the codes 1, 2, 3 ..., and are an em wide."""
    pdf = Pdf()
    pdf.page(show(operators), fonts="/T " + composite_font(pdf, cmap=to_unicode(dict(enumerate(texts, 1)), 4), **font))
    return runs_of(pdf)


@pytest.mark.parametrize(
    "operators",
    [
        "(Will it fill a millimetre?) Tj",
        "[(W)80(ave)-300(ill)-20(um)-900(far)-2000(cell)] TJ",
        "0.4 Tc 2 Tw ( spaced  out words ) Tj",
        "2.5 Tc (ANNUAL REPORT) Tj",
        "60 Tz (narrow) Tj 130 Tz ( and wide) Tj",
        "(one ) Tj /F2 12 Tf (bold) Tj /F1 10 Tf ( more) Tj (over) Tj",
        "<57> Tj 9.44 0 Td <69> Tj 2.22 0 Td <6C> Tj 6 0 Td <6D6D> Tj",
        "(a) Tj <57> Tj 15 0 Td <69> Tj",
        "/F1 1 Tf 12 0 0 9 100 500 Tm [(scaled)-250(matrix)] TJ",
        "/Span<</ActualText(Will mill)>>BDC (Will) Tj ( mill) Tj EMC",
    ],
)
def test_edges_are_those_of_pdfium(operators):
    text = pypdfium2.PdfDocument(page(operators))[0].get_textpage()
    theirs = [(text.get_text_range(n, 1), *text.get_charbox(n, loose=True)[::2]) for n in range(text.count_chars())]
    if "ActualText" in operators:  # PDFium spreads that evenly
        theirs = places(runs_of(page("(Will mill) Tj")))
    ours, theirs = ([each for each in found if each[0].strip()] for found in (places(runs_of(page(operators))), theirs))
    assert [each[0] for each in ours] == [each[0] for each in theirs]
    assert [x for each in ours for x in each[1:]] == pytest.approx([x for each in theirs for x in each[1:]], abs=0.4)


def test_a_made_space_fills_its_gap_and_a_ligature_is_shared():
    found = with_glyphs(["ﬁ", "n"], "[<0001>-300<0002>] TJ")
    assert places(found) == [("f", 72, 77), ("i", 77, 82), (" ", 82, 85), ("n", 85, 95)]


@pytest.mark.parametrize("operators", [r"[(G)-111(\250)444(oo)] TJ", r"[(Go)444(\250)-111(o)] TJ"])
def test_an_accented_letter_stands_where_its_letter_does(operators):
    pdf = Pdf()
    pdf.page(show(operators), fonts="/T " + simple_font(pdf, "/Encoding/WinAnsiEncoding", "Helvetica", widths={}))
    assert places(runs_of(pdf)) == [("G", 72, 79.78), ("ö", 79.78, 85.34), ("o", 85.34, 90.9)]


def test_fake_bold_has_the_places_of_its_first_printing():
    glyphs = "".join(f"({c}){width(c) - 30}({c})30" for c in "Balloon")
    assert places(runs_of(page(f"[{glyphs}] TJ"))) == places(runs_of(page("(Balloon) Tj")))


def test_a_sign_built_from_two_glyphs_spans_both():
    found = with_glyphs("a−→b", "[<00010002>190<00030004>] TJ")
    assert places(found) == [("a", 72, 82), ("⟶", 82, 100.1), ("b", 100.1, 110.1)]


def test_a_reordered_syllable_is_one_place():
    assert places(with_glyphs("िकत", "<000100020003> Tj")) == [("क", 72, 92), ("ि", 72, 92), ("त", 92, 102)]


def test_actual_text_that_spells_something_else_is_spread_over_its_glyphs():
    found = with_glyphs("xy", "/Span<</ActualText(abcd)>>BDC <00010002> Tj EMC")
    assert places(found) == [("a", 72, 77), ("b", 77, 82), ("c", 82, 87), ("d", 87, 92)]


def test_vertical_writing_runs_down_the_page():
    found = with_glyphs("右の", "[<0001>100<0002>] TJ", encoding="/Identity-V")
    assert places(found) == [("右", 92, 102), ("の", 103, 113)]


def test_text_that_the_clip_cuts():
    whole = places(runs_of(page("(Will it fill a millimetre?) Tj")))
    cut = runs_of(simple("90 0 30 792 re W n BT /F1 10 Tf 72 700 Td (Will it fill a millimetre?) Tj ET"))
    assert [each for each in places(cut) if each[0] != " "] == [
        each for each in whole if each[0] != " " and each[2] > 89 and each[1] < 121
    ]


def test_a_cut_has_true_ends_and_can_be_cut_again():
    [run] = runs_of(page("(Will it fill) Tj"))
    part = run.cut(4, 8)
    assert (part.text, part.x0, part.x1) == (" it ", run.edges()[5][0], run.edges()[6][1])
    assert places([part.cut(2, 3)]) == places([run])[6:7]
    assert run.cut(4, 5) is None
    part.text += " "
    assert part.edges() == [(part.x0, part.x0), *run.edges()[5:7], (part.x1, part.x1), (part.x1, part.x1)]


def test_a_run_without_glyphs_is_estimated():
    run = Run(" im ", 10, 30, 0, 10, Style())
    assert run.edges() == [(10, 10), (10, 15), (15, 30), (30, 30)]
    assert (run.cut(2, 4).x0, run.cut(2, 4).x1) == (15, 30)
