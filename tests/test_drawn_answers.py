"""Check boxes and radio buttons that are drawn, and no fields; and the blanks of flattened forms."""

import io
import random

import pytest
from builder import assemble, simple, stream, text
from changes import read_line_by_line, read_without_case, scaled
from pages import cells, grid, markdown, pipes, prose, stroke, thin_fill

import markitect_pdf


def square(x, y, side=9, paint="S"):
    return f"{x} {y} {side} {side} re {paint}\n"


def rounded(x, y, side=9, paint="S", radius=2):
    right, top, r, k = x + side, y + side, radius, radius * 0.448
    return (
        f"{x + r} {y} m {right - r} {y} l {right - k} {y} {right} {y + k} {right} {y + r} c {right} {top - r} l "
        f"{right} {top - k} {right - k} {top} {right - r} {top} c {x + r} {top} l "
        f"{x + k} {top} {x} {top - k} {x} {top - r} c {x} {y + r} l {x} {y + k} {x + k} {y} {x + r} {y} c h {paint}\n"
    )


def circle(x, y, side=9, paint="S"):
    return rounded(x, y, side, paint, side / 2)


def four_rules(x, y, draw=thin_fill):
    return grid([x, x + 9], [y, y + 9], draw)


def tick(x, y):
    return f"{x + 2} {y + 4.5} m {x + 4} {y + 2} l {x + 7.5} {y + 7.5} l S\n"


def cross(x, y):
    return stroke(x, y, x + 9, y + 9) + stroke(x, y + 9, x + 9, y)


def dot(x, y):
    return circle(x + 2, y + 2, 5, "f")


def coloured(color, drawn):
    return f"q {color} rg {color} RG {drawn} Q\n"


def options(box, mark, x=72, y=600):
    """The shapes are drawn after all the text."""
    labels = cells([["Oars"], ["Sails"], ["Engine"]], [x + 14], y, 14)
    return labels + "".join(box(x, y - 1 - 14 * n) for n in range(3)) + mark(x, y - 15)


def with_font(name, content, characters=""):
    """The font is /F2. Its letters from A on stand for the characters."""
    pairs = "".join(f"<{65 + n:x}><{each.encode('utf-16-be').hex()}>" for n, each in enumerate(characters))
    font = f"/Subtype/Type1/BaseFont/{name}" + "/FirstChar 65/Widths[900 900]/ToUnicode 5 0 R" * bool(characters)
    objects = {
        1: "<</Type/Catalog/Pages 2 0 R>>",
        2: "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        3: "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<<"
        f"/F1<</Subtype/Type1/BaseFont/Helvetica>>/F2<<{font}>>>>>>>>",
        4: stream(content),
        5: stream(f"{len(characters)} beginbfchar {pairs} endbfchar"),
    }
    return markitect_pdf.read(assemble([*objects.values()])).markdown


ANSWERED = "[ ] Oars\n\n[x] Sails\n\n[ ] Engine"
BOXES = {
    "square": square,
    "rounded": rounded,
    "round": circle,
    "four fills": four_rules,
    "four strokes": lambda x, y: four_rules(x, y, stroke),
    "a fill with a hole": lambda x, y: square(x, y, 9, "") + square(x + 0.7, y + 0.7, 7.6, "f*"),
    "white on black": lambda x, y: square(x, y, 9, "f") + coloured("1 1 1", square(x + 0.7, y + 0.7, 7.6, "f")),
}
MARKS = {
    "tick": tick,
    "cross": cross,
    "dot": dot,
    "slash": lambda x, y: stroke(x + 1, y + 1, x + 8, y + 8),
    "typed": lambda x, y: text("X", x + 1.8, y + 1.5, 8),
    "white tick": lambda x, y: coloured("0 0.4 1", square(x, y, 9, "f")) + coloured("1 1 1", tick(x, y)),
    "solid": lambda x, y: square(x, y, 9, "f"),
}


@pytest.mark.parametrize("box", BOXES)
@pytest.mark.parametrize("mark", MARKS)
def test_a_drawn_box_is_an_answer(box, mark):
    if box == "round" and mark in ("white tick", "solid"):
        shown = options(circle, lambda x, y: circle(x, y, 9, "f") + coloured("1 1 1", tick(x, y)) * (mark != "solid"))
    else:
        shown = options(BOXES[box], MARKS[mark])
    assert markdown(shown) == ANSWERED


@pytest.mark.parametrize(("font", "glyph"), [("ZapfDingbats", "4"), ("ZapfDingbats", "8"), ("ZapfDingbats", "l")])
def test_a_mark_may_be_a_glyph(font, glyph):
    assert with_font(font, options(square, lambda x, y: text(glyph, x + 1, y + 1.5, 8, "F2"))) == ANSWERED


@pytest.mark.parametrize(
    ("font", "glyph"), [("ZapfDingbats", "\ue034"), ("Wingdings", "\uf0fc"), ("FontAwesome", "\uf00c")]
)
def test_a_mark_may_have_a_private_code(font, glyph):
    assert with_font(font, options(square, lambda x, y: text("A", x + 1, y + 1.5, 8, "F2")), glyph) == ANSWERED


@pytest.mark.parametrize(
    ("font", "glyphs"),
    [
        ("FontAwesome", "\uf096\uf046"),
        ("FontAwesome", "\uf10c\uf192"),
        ("FontAwesome6Free-Regular", "\uf0c8\uf14a"),
        ("MaterialIcons-Regular", "\ue836\ue837"),
        ("bootstrap-icons", "\uf584\uf26d"),
    ],
)
def test_an_icon_font_has_boxes(font, glyphs):
    rows = zip("ABA", ["Oars", "Sails", "Engine"], [600, 586, 572], strict=True)
    assert with_font(font, "".join(text(a, 72, y, 10, "F2") + text(b, 86, y) for a, b, y in rows), glyphs) == ANSWERED


def test_an_icon_may_be_given_by_its_name():
    icon = f"/Span<</ActualText(check_box)>>BDC {text('A', 72, 600, 10, 'F2')} EMC "
    assert with_font("MaterialIcons-Regular", icon + text("Sails", 86, 600), "\ue900") == "[x] Sails"


def test_an_icon_fonts_circles_alone_are_bullets():
    shown = "".join(text("A", 72, y, 10, "F2") + text("Oars", 86, y) for y in (600, 586))
    assert with_font("FontAwesome", shown, "\uf10c") == "- Oars\n- Oars"


def test_a_mark_may_be_printed_over_a_box_that_is_a_character():
    shown = options(lambda x, y: text("A", x, y + 1, 10, "F2"), tick)
    assert with_font("Symbola", shown, "☐") == ANSWERED


def test_a_box_may_follow_its_label_or_stand_among_spaces():
    shown = text("Insured? Yes         No", 72, 600) + square(133, 599) + square(171, 599) + tick(171, 599)
    assert markdown(shown) == "Insured? Yes [ ] No [x]"


def test_a_box_may_be_centred_on_two_lines():
    shown = cells([["Keep the boat on the slip"], ["over the winter"]], [86], 600, 14) + square(72, 592) + tick(72, 592)
    assert markdown(shown) == "[x] Keep the boat on the slip over the winter"


def test_a_box_may_be_centred_on_three_lines():
    shown = cells([["Keep the boat on the slip"], ["over the winter, and cover"], ["it well"]], [86], 600, 12)
    assert markdown(shown + square(72, 587)) == "[ ] Keep the boat on the slip over the winter, and cover it well"


def test_each_question_keeps_its_own_row():
    questions = ["Is it dry?", "Is it lit?", "Is it shut?", "Is it clean?"]
    shown = cells([[each, "Yes", "No"] for each in questions], [72, 254, 314], 600, 13)
    shown += "".join(circle(240, y) + circle(300, y) + dot(240, y) for y in (599, 586, 573, 560))
    assert markdown(shown) == pipes([[each, "[x] Yes", "[ ] No"] for each in questions])


@pytest.mark.parametrize("ruled", [True, False])
@pytest.mark.parametrize("box", [square, circle])
def test_a_box_may_be_alone_in_a_cell(ruled, box):
    rows = [["Question", "Yes", "No"], ["Is it dry?", "[x]", "[ ]"], ["Is it lit?", "[ ]", "[x]"]]
    shown = (
        cells([rows[0], rows[1][:1], rows[2][:1]], [76, 204, 254])
        + grid([72, 200, 250, 300], [614, 594, 574, 554]) * ruled
    )
    shown += "".join(box(x, y) for x in (206, 256) for y in (579, 559)) + dot(206, 579) + dot(256, 559)
    assert markdown(shown) == pipes(rows)


def test_ticks_and_crosses_side_by_side_say_yes_and_no():
    rows = [["Harbour", "Fuel", "Water"], ["North Pier", "✓", "✗"], ["Old Lock", "✗", "✓"]]
    shown = cells([rows[0], rows[1][:1], rows[2][:1]], [76, 204, 254]) + grid([72, 200, 250, 300], [614, 594, 574, 554])
    shown += tick(206, 579) + tick(256, 559) + cross(256, 579) + cross(206, 559)
    assert markdown(shown) == pipes(rows)


def on_page(content, entries, more):
    objects = {
        1: "<</Type/Catalog/Pages 2 0 R>>",
        2: "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        3: f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R{entries}"
        "/Resources<</Font<</F1<</Subtype/Type1/BaseFont/Helvetica>>>>/XObject<</On 5 0 R/Off 6 0 R>>>>>>",
        4: stream(content),
        5: stream(square(0.5, 0.5) + tick(0.5, 0.5), "/Subtype/Form/BBox[0 0 10 10]"),
        6: stream(square(0.5, 0.5), "/Subtype/Form/BBox[0 0 10 10]"),
    }
    return markitect_pdf.read(assemble([*objects.values(), *more.values()])).markdown


def test_a_flattened_widget_is_an_answer():
    shown = options(lambda x, y: f"q 1 0 0 1 {x} {y} cm /{'On' if y == 585 else 'Off'} Do Q\n", lambda x, y: "")
    assert on_page(shown, "", {}) == ANSWERED


def test_a_field_over_a_drawn_box_is_marked_once():
    widget = "<</Subtype/Widget/FT/Btn/T(sails)/V/Yes/Rect[72 599 81 608]>>"
    shown = text("Sails", 86, 600) + square(72, 599) + tick(72, 599)
    assert on_page(shown, "/Annots[7 0 R]", {7: widget}) == "[x] Sails"


def test_a_covered_tick_is_not_given_away():
    assert "[" not in markdown(options(square, tick) + "60 560 22 60 re f\n")


LABELS = cells([["Cod"], ["Ling"], ["Hake"]], [86], 600, 14)
BARS = "".join(f"{x} 400 20 {x / 2} re f\n" for x in (200, 240, 280))
NO_ANSWERS = {
    "hollow bullets": LABELS + "".join(square(74, y, 4) for y in (601, 587, 573)),
    "rings as bullets": LABELS + "".join(circle(72, y) for y in (599, 585, 571)),
    "targets as bullets": LABELS + "".join(circle(72, y) + dot(72, y) for y in (599, 585, 571)),
    "solid bullets": LABELS + "".join(square(72, y, 9, "f") for y in (599, 585, 571)),
    "coloured swatches": LABELS
    + "".join(
        coloured(c, square(72, y, 9, "f")) + square(72, y) for c, y in (("1 0 0", 599), ("0 0 1", 585), ("1 1 1", 571))
    ),
    "black and white swatches": LABELS + square(72, 599, 9, "f") + square(72, 585) + BARS,
    "markers on lines": LABELS + "".join(square(66, y) + stroke(56, y + 4.5, 84, y + 4.5) for y in (599, 585, 571)),
    "a comb": text("Code", 72, 600) + "".join(square(100 + 12 * n, 597, 12) for n in range(6)),
    "a comb with gaps": text("Code", 72, 600) + "".join(square(100 + 14 * n, 597, 12) for n in range(6)),
    "a rating": text("French", 72, 600)
    + "".join(circle(110 + 12 * n, 599, 9, "f" if n < 3 else "S") for n in range(5)),
    "pins": LABELS + "20 560 52 60 re S\n" + "".join(square(72, y) for y in (599, 585, 571)),
    "a key in a sentence": text("Press", 72, 600) + square(101, 599) + text("to stop the pump.", 114, 600),
}


@pytest.mark.parametrize("name", NO_ANSWERS)
def test_other_small_shapes_are_no_answers(name):
    found = markdown(prose() + NO_ANSWERS[name])
    assert "[x]" not in found
    assert "[ ]" not in found


def test_a_whited_out_box_is_no_empty_one():
    assert "[" not in markdown(options(square, tick) + "1 g 60 560 22 60 re f\n")


@pytest.mark.parametrize("factor", [0.5, 4])
@pytest.mark.parametrize("box", BOXES)
def test_boxes_are_read_at_any_size(box, factor):
    assert markitect_pdf.read(scaled(io.BytesIO(simple(options(BOXES[box], tick))), factor)).markdown == ANSWERED


def test_a_box_is_centred_on_two_lines_without_case_too():
    shown = cells([["Keep the boat on the slip"], ["over the winter"]], [86], 600, 14) + square(72, 592) + tick(72, 592)
    assert read_without_case(simple(shown)).startswith("[x] Keep the boat on the slip")


def test_values_need_not_be_drawn_after_their_labels():
    pairs = {640: ("Owner", "Ida Voss"), 620: ("Berth", "North 2"), 600: ("Since", "April")}
    shown = "".join(
        text(a, 72, y) + stroke(104, y - 2, 180, y - 2) + text(b, 120, y + 2, 7) for y, (a, b) in pairs.items()
    )
    assert read_line_by_line(simple(shown)) == "Owner Ida Voss\n\nBerth North 2\n\nSince April"


def test_values_join_their_labels():
    printed = text("Owner", 72, 640) + text("Berth", 72, 600) + text("Since", 200, 600) + text("/", 252, 600)
    blanks = stroke(100, 598, 180, 598) + stroke(230, 598, 250, 598) + stroke(257, 598, 290, 598)
    values = (
        text("2031", 266, 602, 7)
        + text("04", 235, 602, 7)
        + text("North 2", 108, 602, 7)
        + text("Ida Voss", 73, 628, 7)
    )
    assert markdown(printed + blanks + values) == "Owner Ida Voss\n\nBerth North 2 Since 04 / 2031"


def test_any_heap_of_small_shapes_keeps_the_words():
    for seed in range(40):
        chance = random.Random(seed)
        drawers = [*BOXES.values(), *MARKS.values()]
        shown = "".join(chance.choice(drawers)(chance.uniform(60, 200), chance.uniform(560, 610)) for _ in range(25))
        doc = markitect_pdf.read(simple(shown + cells([["Cod", "Ling"]] * 3, [86, 150], 600, 14)), include_hidden=True)
        assert doc.text.count("C") == doc.text.count("L") == 3
