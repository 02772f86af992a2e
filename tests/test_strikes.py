"""Rules and annotations that strike text out, and links, which are areas too."""

from builder import simple, text
from pages import stroke
from typeset import cases

import markitect_pdf

# Each character is 6 points wide, so "repealed" reaches from 126 to 174.
LINE = text("This rule repealed stands", 66, font="F4")
STRIKE = stroke(126, 703, 174, 703)


def read(page, annotations=""):
    return markitect_pdf.read(simple(page, entries=f"/Annots[{annotations}]")).markdown


@cases(
    ("drawn", "expected"),
    {
        "a word": (STRIKE, "This rule ~~repealed~~ stands"),
        "the line": (stroke(66, 703, 216, 703), "~~This rule repealed stands~~"),
        "part of a word": (stroke(144, 703, 156, 703), "This rule rep~~ea~~led stands"),
        "a word, loosely": (stroke(129.5, 703, 170.5, 703), "This rule ~~repealed~~ stands"),
        "between other runs": (
            STRIKE + text("A", 20, font="F4") + text("Z", 400, font="F4"),
            "A This rule ~~repealed~~ stands Z",
        ),
        "two words": (STRIKE + stroke(180, 703, 216, 703), "This rule ~~repealed stands~~"),
        "beside a frame": (STRIKE + "40 650 300 100 re S", "This rule ~~repealed~~ stands"),
        "inside a round frame": (STRIKE + "40 650 m 40 800 300 800 300 650 c S", "This rule ~~repealed~~ stands"),
        "level with a round frame": (STRIKE + "300 703 m 300 750 400 750 400 703 c S", "This rule ~~repealed~~ stands"),
        "under a vertical rule": (STRIKE + stroke(126, 720, 126, 760), "This rule ~~repealed~~ stands"),
    },
)
def test_a_thin_rule_through_the_letters_strikes_them(drawn, expected):
    assert read(LINE + drawn) == expected


@cases(
    "drawn",
    {
        "an underline": stroke(126, 698.5, 174, 698.5),
        "an overline": stroke(126, 707, 174, 707),
        "a rule that goes on": stroke(66, 703, 240, 703),
        "a rule mostly beside the text": stroke(208, 703, 224, 703),
        "a tick": stroke(140, 703, 143, 703),
        "a bar": "126 702 48 1.8 re f",
        "the top of a frame": "126 650 48 53 re S",
        "the foot of a frame": "66 703 150 40 re S",
        "a frame of four strokes": STRIKE
        + stroke(126, 703, 126, 650)
        + stroke(174, 703, 174, 650)
        + stroke(126, 650, 174, 650),
        "a rounded frame": "126 703 m 174 703 l 178 703 180 701 180 697 c "
        "180 660 l 120 660 l 120 697 l 120 701 122 703 126 703 c S",
        "a transparent frame": "/Clear gs 126 650 48 53 re S",
        "a transparent rule": "/Clear gs " + STRIKE,
        "a path that is not painted": "126 650 48 53 re n",
    },
)
def test_other_rules_strike_nothing(drawn):
    source = simple(LINE + drawn, resources="/ExtGState<</Clear<</CA 0/ca 0>>>>")
    assert markitect_pdf.read(source).markdown == "This rule repealed stands"


def link(rectangle):
    return f"<</Subtype/Link/Rect[{rectangle}]/A<</S/URI/URI(https://a.example)>>>>"


def test_an_area_takes_only_the_line_whose_middle_it_holds():
    page = LINE + text("and so does the next one", 66, 688, font="F4")
    assert (
        read(page, link("124 694 176 712")) == "This rule [repealed](https://a.example) stands and so does the next one"
    )
    assert read(page, "<</Subtype/StrikeOut/Rect[126 686 174 701]>>").count("~~") == 2


def test_an_area_that_touches_a_neighbour_leaves_it_alone():
    page = text("I", 66, font="F4") + text("/", 72, font="F1") + text("I", 74.8, font="F4")
    assert read(page, link("71.5 697 75.3 709")).count("[/]") == 1


def test_a_link_takes_no_text_of_another_direction():
    page = LINE + "BT /F1 10 Tf 0 -1 1 0 -100 662 Tm (sideways) Tj ET BT /F1 10 Tf 0 1 -1 0 89 400 Tm (sideways) Tj ET"
    assert "](" not in read(page, link("-500 720 0 690") + link("300 690 600 720"))


def test_a_narrow_space_between_two_areas_stays():
    page = "-4.8 Tw " + text("aaaa bbbb", 66, font="F4")
    assert (
        markitect_pdf.read(simple(page + stroke(66, 703, 90, 703) + stroke(91.2, 703, 115.2, 703))).text == "aaaa bbbb"
    )
