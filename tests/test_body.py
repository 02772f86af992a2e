"""The body's type, against which headings stand out."""

from builder import simple, text
from typeset import BOLD, CLOSES, GOES_ON, MONO, OPENS, SAID, TEXT, Row, blocks, cases, headings, section, styled

import markitect_pdf

LARGER = [Row("Sources", 12, down=30), Row(OPENS, down=20), CLOSES]


@cases(
    "rest",
    {
        "short lines in a smaller size": styled(["Depth at the pier,"] * 12, size=8),
        "signs": styled(["*x*, *y*, *z*, *u*, *v*, *w*, *a*, *b*, *c*, *d*, *e*, *f*, *g*, *h*,"] * 6, size=8),
        "more small print than text": [TEXT * 3, styled(TEXT * 5, size=8)],
    },
)
def test_small_print_is_not_the_body(rest):
    assert headings([LARGER, rest, section("Springs")[:2]]) == ["# Sources"]


def test_a_little_larger_text_is_not_the_body():
    assert headings([TEXT * 5, styled(TEXT, size=12), LARGER]) == ["# Sources"]


def test_a_title_is_not_the_body_of_a_page_with_little_else():
    assert headings([Row("Northern Rivers", 20), Row("A survey.", down=30)]) == ["# Northern Rivers"]


def test_much_large_text_is_the_body():
    assert headings([styled(TEXT, size=12), LARGER[0], Row("A survey.", down=30)]) == []


def test_a_page_full_of_larger_text_has_a_body_of_its_own():
    title = Row("Sources", 12, down=40), Row("A survey.", down=20)
    assert headings(TEXT * 12, TEXT * 12, [styled([GOES_ON] * 8, size=12), title]) == []
    assert headings(TEXT * 12, TEXT * 12, [styled([GOES_ON] * 7, size=12), title]) == ["# Sources"]
    assert headings(TEXT * 12, TEXT * 12, [styled(["on and on and on and on,"] * 30, size=12), title]) == ["# Sources"]


def test_a_page_full_of_smaller_text_keeps_the_document_s_body():
    assert (
        headings(
            TEXT * 12, TEXT * 12, [styled([GOES_ON] * 30, size=8), Row("Sources", down=40), Row("Here.", 8, down=20)]
        )
        == []
    )


def test_a_style_that_nearly_all_text_has_marks_nothing():
    assert blocks(styled(TEXT, font=BOLD)) == blocks(styled(TEXT, font=MONO)) == [SAID]


def test_the_footer_of_sparse_slides_is_not_their_body():
    footer = text("The harbour office, quarterly review of the tides, June 2024", 72, 20, 6)
    slides = [
        text(f"{side} pier is dry", 72, 600) + text("Boats wait", 72, 560) + footer for side in ("North", "South")
    ]
    assert "#" not in markitect_pdf.read(simple(*slides)).markdown
