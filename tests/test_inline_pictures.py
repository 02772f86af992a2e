"""Small pictures that stand in a sentence."""

import io

import pytest
from builder import assemble, simple, stream, text
from changes import read_without_case, scaled
from pages import cells, grid, markdown, prose, stroke

import markitect_pdf


def image(x, y, width=18, height=9):
    return f"q {width} 0 0 {height} {x} {y} cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q\n"


def arrow(x, y):
    return f"{x} {y} m {x + 18} {y + 4} l {x} {y + 9} l h f\n"


def two_parts(x, y):
    return f"{x} {y} m {x + 7} {y + 4} l {x} {y + 9} l h f {x + 10} {y} m {x + 18} {y + 4} l {x + 10} {y + 9} l h f\n"


def step(number, y, picture):
    return text(f"{number}.", 72, y) + text("Hold", 88, y) + picture(112, y - 1) + text("until it hums.", 133, y)


@pytest.mark.parametrize("picture", [image, arrow, two_parts])
def test_a_picture_in_a_gap_is_marked_and_makes_no_table(picture):
    doc = markitect_pdf.read(simple("".join(step(n, 620 - 16 * n, picture) for n in (1, 2, 3))))
    assert doc.markdown == "\n".join(f"{n}. Hold [figure] until it hums." for n in (1, 2, 3))
    assert doc.text.count("Hold [figure] until it hums.") == 3


@pytest.mark.parametrize("picture", [image, arrow, two_parts])
def test_a_picture_is_marked_at_any_size_and_without_case(picture):
    source = simple(step(1, 600, picture) + step(2, 584, picture))
    found = {
        read_without_case(source),
        *(markitect_pdf.read(scaled(io.BytesIO(source), each)).markdown for each in (0.5, 6)),
    }
    assert found == {"1. Hold [figure] until it hums.\n2. Hold [figure] until it hums."}


def test_a_picture_may_end_or_start_a_wrapped_line():
    first = text("When the tide has turned, wait and then press", 72, 600)
    ends = first + image(278, 599) + text("to open the gate.", 72, 588)
    starts = first + image(72, 587) + text("to open the gate.", 93, 588)
    assert (
        markdown(ends) == markdown(starts) == "When the tide has turned, wait and then press [figure] to open the gate."
    )


def test_a_mark_keeps_to_its_punctuation_and_makes_no_link():
    shown = (
        text("Now press", 72, 600)
        + image(122, 599)
        + text(", then", 141, 600)
        + image(169, 599)
        + text("(twice).", 190, 600)
    )
    assert markdown(shown) == "Now press [figure], then [figure] (twice)."


def test_the_authors_description_is_in_the_mark_as_text():
    content = text("Now press", 72, 600) + f"/Figure<</MCID 0>>BDC {image(122, 599)} EMC " + text("to stop.", 143, 600)
    objects = {
        1: "<</Type/Catalog/Pages 2 0 R/StructTreeRoot 5 0 R>>",
        2: "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        3: "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/StructParents 0"
        "/Resources<</Font<</F1<</Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        4: stream(content),
        5: "<</K 6 0 R/ParentTree<</Nums[0[6 0 R]]>>>>",
        6: "<</S/Figure/P 5 0 R/Pg 3 0 R/K 0/Alt(Stop <b>key)>>",
    }
    assert markitect_pdf.read(assemble([*objects.values()])).markdown == "Now press [figure: Stop &lt;b>key] to stop."


@pytest.mark.parametrize("factor", [1, 3])
def test_pictures_before_items_are_bullets(factor):
    shown = (
        cells([["a spare paddle"], ["a length of line"]], [86], 600, 14) + image(72, 599, 8, 8) + image(72, 585, 8, 8)
    )
    assert (
        markitect_pdf.read(scaled(io.BytesIO(simple(shown)), factor)).markdown == "- a spare paddle\n- a length of line"
    )


def test_the_head_of_an_arrow_is_no_bullet():
    assert markdown(stroke(30, 603, 76, 603) + "76 601 m 80 603 l 76 605 l h f " + text("Pump", 86, 600)) == "Pump"


NO_MARKS = {
    "items under their lead-in": text("Before you leave the harbour, make sure that you", 72, 614)
    + "".join(arrow(72, y - 1) + text("have a spare paddle", 94, y) for y in (600, 586)),
    "icons with their labels": image(72, 599, 9)
    + text("Harbour office", 84, 600)
    + image(154, 599, 9)
    + text("Main gate", 166, 600),
    "after a sentence": text("The gate is open.", 72, 600) + image(152, 599),
    "behind words": image(100, 598, 30, 11) + text("Press Enter to stop.", 72, 600),
    "a cell of its own": cells([["the key", "stops it"]], [76, 136])
    + image(112, 599)
    + grid([72, 110, 133, 200], [614, 594]),
    "the shade of two cells": text("the key", 72, 600)
    + "0.8 g 108 596 5 14 re f 113.5 596 5 14 re f 0 g "
    + text("Stops it", 122, 600),
    "a diagram's arrow": text("return flow", 72, 600) + arrow(121, 599),
    "a photograph": text("Words run beside the", 72, 600) + image(170, 540, 90, 70),
}


@pytest.mark.parametrize("name", NO_MARKS)
def test_other_pictures_leave_no_mark(name):
    assert "[figure" not in markdown(prose() + NO_MARKS[name])


def test_a_shape_over_a_word_does_not_cut_it():
    assert markdown(text("Now turn the windlass to hoist.", 72, 600) + "148 599 m 151 603 l 148 608 l h f") == (
        "Now turn the windlass to hoist."
    )
