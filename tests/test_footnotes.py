"""Small print at the foot of a column, and paragraphs that something cuts in two."""

from builder import text
from pages import markdown, prose
from typeset import CLOSES, GOES_ON, OPENS, SANS, TEXT, Row, cases, column, kinds, read, styled

NAMED = "Northern Province and its many farms, until it comes to"
NOTE, SECOND = "1 Measured at the pier.", "2 Measured at the lock."


def small(words, down=40, **style):
    return Row(words, 8, down=down, **style)


def notes(page):
    return [block for kind, block in kinds(TEXT * 8, page) if kind == "footnote"]


@cases(
    ("page", "expected"),
    {
        "a number": ([TEXT, small(NOTE)], [NOTE]),
        "a dagger": ([TEXT, small("† Measured.")], ["† Measured."]),
        "at the foot of the first column": (column(TEXT * 2, small(NOTE)) + column(TEXT * 2, x=340), [NOTE]),
        "one block each": ([TEXT, small(NOTE), small(SECOND, 16)], [NOTE, SECOND]),
        "numbered like a list": (
            [TEXT, small("1) At the pier."), small("2) At the lock.", 10)],
            ["1\\) At the pier.", "2\\) At the lock."],
        ),
        "a raised mark, in the body's size": ([TEXT, Row("^a^Measured.", down=40)], ["<sup>a</sup>Measured."]),
        "tagged": ([styled(TEXT, tag="P one"), Row("Measured.", down=40, tag="Note")], ["Measured."]),
        "the rest of the last page's note": (
            [TEXT, small("at the pier."), small(SECOND, 16)],
            ["at the pier.", SECOND],
        ),
        "under other small print": ([TEXT, small("At the pier."), small(SECOND, 16)], [SECOND]),
        "under several lines of it": (
            [TEXT, small("at the pier."), small("At the lock.", 16), small(SECOND, 16)],
            [SECOND],
        ),
        "unmarked, under text that goes on": ([OPENS, GOES_ON, small("Sent in May.")], ["Sent in May."]),
        "far under a heading": ([TEXT, Row("Sources", 14, down=30), small(NOTE)], [NOTE]),
        "close under text": ([TEXT, small(NOTE, 16)], [NOTE]),
        "unmarked": ([TEXT, small("Sent in May.")], []),
        "unmarked, under one open line": ([OPENS, small("Sent in May.")], []),
        "unmarked, under an item": ([f"• {OPENS}", Row(GOES_ON, indent=8), small("Sent in May.")], []),
        "a long list in small print": ([OPENS, GOES_ON, [small("Sent in May.", 30)] * 13], []),
        "in the body's size": ([TEXT, Row(NOTE, down=40)], []),
        "above more text": ([TEXT, small(NOTE), Row(OPENS, down=40), CLOSES], []),
        "alone on its page": ([small(NOTE)], []),
        "close under a heading": ([TEXT, Row("Sources", 14, down=30), small(NOTE, 16)], []),
        "code": ([TEXT, small("1 print(tide)", font="Courier")], []),
        "a column of its own": (column(TEXT * 2) + column(styled([f"1 {OPENS}", *TEXT[1:]], size=8), x=340), []),
    },
)
def test_a_footnote_is_marked_small_print_at_the_foot(page, expected):
    assert notes(page) == expected


def beside(left, right):
    return column(left) + column(right, x=340)


CAPTION = Row("Figure 1: The river.", down=30)
CUT = [OPENS, GOES_ON, GOES_ON]


def after(*rows):
    return Row(rows[0], down=30), *rows[1:]


@cases(
    ("page", "counts"),
    {
        "a small letter in the next column": (beside(CUT, [GOES_ON, GOES_ON, CLOSES]), [6]),
        "after a short line": (beside([OPENS, GOES_ON, GOES_ON[:40]], [GOES_ON, GOES_ON, CLOSES]), [6]),
        "a name in the next column": (beside(CUT, [NAMED, GOES_ON, CLOSES]), [6]),
        "an item": (beside([f"• {OPENS[:-2]}", GOES_ON, GOES_ON], [GOES_ON, GOES_ON, CLOSES]), [6]),
        "past a caption": ([CUT, CAPTION, after(GOES_ON, CLOSES)], [5, 1]),
        "past a fragment": (beside([CUT, Row("x + y", down=30)], [GOES_ON, GOES_ON, CLOSES]), [6, 1]),
        "past another size": (beside([CUT, Row(OPENS[:40] + ",", 12, down=30)], [GOES_ON, GOES_ON, CLOSES]), [6, 1]),
        "past code": (
            beside([CUT, Row("print(tide, level, 2)", font="Courier", down=30)], [GOES_ON, GOES_ON, CLOSES]),
            [6, 1],
        ),
        "a sentence ended": (beside(TEXT, [NAMED, GOES_ON, CLOSES]), [3, 3]),
        "a name after a short line": (beside([OPENS, GOES_ON, GOES_ON[:40]], [NAMED, GOES_ON, CLOSES]), [3, 3]),
        "a name that is indented": (beside(CUT, [Row(NAMED, indent=12), GOES_ON, CLOSES]), [3, 3]),
        "a name in another font": (beside(CUT, styled([NAMED, GOES_ON, CLOSES], font=SANS)), [3, 3]),
        "a name on one line": (beside(CUT, [NAMED, after(*TEXT)]), [3, 1, 3]),
        "a marker": (beside(CUT, [f"a) {GOES_ON}", GOES_ON, CLOSES]), [3, 3]),
        "a fragment": (beside(CUT, ["x + y", after(*TEXT)]), [3, 1, 3]),
        "a caption": (beside(CUT, [f"Figure 1: {OPENS[:-10]}", GOES_ON, CLOSES]), [3, 3]),
        "a heading between": (beside([CUT, Row("Sources", 14, down=30)], [GOES_ON, GOES_ON, CLOSES]), [3, 1, 3]),
        "only a gap between": ([CUT, after(GOES_ON, CLOSES)], [3, 2]),
        "a gap and an indent": ([CUT, Row(GOES_ON, indent=20, down=30)], [3, 1]),
        "one line before a caption": ([OPENS, CAPTION, after(GOES_ON, CLOSES)], [1, 1, 2]),
    },
)
def test_a_paragraph_goes_on_past_what_cuts_it(page, counts):
    assert [len(block.boxes) for block in read(TEXT * 8, page, page_range="2").segments[0].blocks] == counts


def test_a_space_after_the_mark_is_no_part_of_the_note():
    page = prose() + text("It ends here.", y=640) + text("1", 129, 644, 6)
    assert markdown(page + text("1", 72, 103, 5) + text("  At noon.", 74.8, 100, 8)).endswith("\n[^1]: At noon.")
