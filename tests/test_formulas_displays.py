"""Which lines are displayed formulas, which rows belong together, and what writers draw out of order."""

import pytest
from formula_pages import TEXT, at, between_text, line, markdown, rule

SUM = "M:y¦0.3¦R:=¦0.3¦M:x¦0.2¦R:+¦0.2¦R:1"  # 3.5 em wide, of a column from 72 to 457
SHOWN, IN_LINE = "$$y = x + 1$$", "$y = x + 1$"


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        (between_text(line(SUM, 247, 130)), SHOWN),
        (between_text(line(SUM, 247, 112), y=112), SHOWN),
        (between_text(line(SUM, 100, 130)), SHOWN),
        (between_text(line(SUM, 100, 112), y=110), IN_LINE),
        (between_text(line(SUM, 140, 112), y=110), SHOWN),
        (between_text(line(SUM, 140, 200), y=200), IN_LINE),
        (between_text(line(SUM, 50, 130)), IN_LINE),
        (between_text(line(SUM, 72, 130)), SHOWN),
        (between_text(line(SUM, 72, 112), y=112), IN_LINE),
        (line(SUM, 247, 130), SHOWN),
        (line(f"R:so¦0.4¦{SUM}", 247, 130), f"so {IN_LINE}"),
        (between_text(line(f"R:so¦0.4¦{SUM}", 100, 130)), f"so {IN_LINE}"),
        (between_text(line(f"R:so¦0.4¦{SUM}", 240, 130)), r"$$\text{so }y = x + 1$$"),
        (between_text(line(f"{SUM}¦0.4¦R:for all", 100, 130)), r"$$y = x + 1\text{ for all}$$"),
        (between_text(line(f"{SUM}¦0.4¦R:is a b c", 100, 130)), f"{IN_LINE} is a b c"),
        (between_text(line(f"{SUM}¦0.4¦R:notwithstanding", 210, 130)), f"{IN_LINE} notwithstanding"),
        (between_text(at("M", "y+x=z", 250, 130, 7)), "$y + x = z$"),
        (between_text(line("M:x¦R_:1", 260, 130)), "$x_{1}$"),
        (between_text(line("R:1¦0.2¦S:−¦0.2¦R:2", 255, 130)), "$$1 - 2$$"),
        (between_text(line("S:−¦R:2¦M:.¦R:5", 255, 130)), "−2.5"),
        (between_text(line("M:a,¦1¦M:b,¦1¦M:c", 242, 130)), r"$$a, \quad b, \quad c$$"),
        (between_text(line("M:a¦1¦R:=¦1¦M:b¦1¦R:=¦1¦M:c", 232, 130)), r"$$a\quad = \quad b\quad = \quad c$$"),
        (
            between_text(line("M:ab¦1¦R:and¦1¦M:b¦1¦R:or¦1¦M:c", 222, 130)),
            r"$$ab\quad \mathrm{and}\quad b\quad \mathrm{or}\quad c$$",
        ),
        (between_text(line("M:a¦1¦M:b¦1¦M:c", 247, 130)), "$a$ $b$ $c$"),
        (between_text(line("M:a,¦6¦M:b", 227, 130)), "$a$, $b$"),
    ],
)
def test_placement(items, expected):
    assert markdown(items) == expected


def test_between_the_rules_of_a_table_nothing_is_displayed_but_in_a_frame_it_is():
    formula = line(SUM, 247, 130)
    assert markdown(between_text(rule(200, 330, 115), formula, rule(200, 330, 140))) == IN_LINE
    assert markdown(between_text(rule(200, 330, 115), formula, rule(200, 400, 140))) == SHOWN
    assert markdown(between_text(rule(80, 200, 115), formula, rule(80, 200, 140))) == SHOWN
    assert markdown(between_text(rule(200, 330, 115), formula)) == SHOWN
    assert markdown(between_text(rule(60, 470, 80), formula, rule(60, 470, 180))) == SHOWN


@pytest.mark.parametrize(
    ("items", "tag"),
    [
        (line(SUM, 72, 112) + at("R", "(2)", 442, 112), "2"),
        (line(SUM, 247, 130) + line("R:(¦T:A.2¦R:)", 432, 130), "A.2"),
        (at("R", "(2)", 72, 130) + line(SUM, 247, 130), "2"),
        (line(SUM, 247, 130) + at("R", "(2)", 442, 142), "2"),
        (at("R", "(2)", 72, 118) + line(SUM, 247, 130), "2"),
    ],
)
def test_numbers(items, tag):
    assert markdown(between_text(items)) == rf"$$y = x + 1 \tag{{{tag}}}$$"


@pytest.mark.parametrize(
    "items",
    [
        line(f"{SUM}¦0.4¦T:(2)", 240, 130),
        line(f"T:(2)¦1¦{SUM}", 72, 130),
        line(SUM, 247, 130) + at("R", "(2)", 72, 142),
        line(SUM, 247, 120) + at("R", "(2)", 442, 150),
    ],
)
def test_other_numbers_in_parentheses_are_no_tags(items):
    assert "tag" not in markdown(between_text(items))


def rows(*placed, extra=()):
    return markdown(between_text(*(line(*each) for each in placed), extra, y=150))


def test_rows_that_are_one_formula():
    def aligned(body):
        return rf"$$\begin{{aligned}} {body} \end{{aligned}}$$"

    assert rows((SUM, 247, 130), ("M:ab¦0.3¦R:=¦0.3¦R:2", 242, 153)) == aligned(r"y & = x + 1 \\ ab & = 2")
    assert rows((SUM, 247, 130), ("R:+¦0.2¦M:z", 275, 153)) == aligned(r"y & = x + 1 \\ & +z")
    assert rows(("M:abc¦R:+1", 247, 130), ("M:z¦R:+2", 247, 153)) == aligned(r"& abc + 1 \\ & z + 2")
    assert rows((SUM, 247, 130), (SUM, 247, 148)) == aligned(r"y & = x + 1 \\ y & = x + 1")
    assert (
        rows((SUM, 247, 130), ("R:[¦M:abc¦R:]", 251, 143))
        == r"$$\begin{gathered} y = x + 1 \\ {}[abc] \end{gathered}$$"
    )
    numbered = rows((f"{SUM}¦15¦R:(1)", 247, 130), ("R:=¦0.3¦M:z", 255, 145))
    assert numbered == r"$$\begin{aligned} y & = x + 1 \\ & = z \end{aligned} \tag{1}$$"


@pytest.mark.parametrize(
    "second",
    [
        (SUM, 247, 153),
        ("M:abc¦0.3¦R:=¦0.3¦R:2", 251, 153),
        ("S:−¦M:abc", 251, 153),
        ("R:=¦0.3¦M:z¦R:+1", 255, 160),
        ("M:a¦0.3¦R:=¦0.3¦R:2", 350, 143),
        ("M:a¦0.3¦R:=¦0.3¦R:2", 150, 143),
        (f"R:so¦0.4¦{SUM}", 233, 143),
    ],
)
def test_rows_that_are_two(second):
    assert rows((SUM, 247, 130), second).startswith(SHOWN) or rows((SUM, 247, 130), second).endswith(SHOWN)


def test_a_row_after_a_numbered_one_is_new_unless_it_starts_with_an_operator():
    assert rows((f"{SUM}¦15¦R:(1)", 247, 130), (SUM, 247, 143)) == "$$y = x + 1 \\tag{1}$$\n\n" + SHOWN
    assert rows((f"{SUM}¦15¦R:(1)", 247, 130), ("R:=¦0.3¦M:z¦16¦R:(2)", 255, 143)).count("tag") == 2


def test_the_end_of_a_wrapped_formula_is_no_display():
    items = line(f"R:{TEXT}¦0.4¦M:z¦0.3¦R:=") + line("M:x¦0.2¦R:+¦0.2¦R:1", 250, 112)
    assert "$$" not in markdown(items)


def test_limits_that_are_drawn_after_their_operand():
    sign, operand = line("O:𝑠¦0.3¦O:=¦0.3¦O:∑", 240, 130), line("O:𝑎¦O_:𝑘", 272, 130)
    centred = at("O", "𝑛", 256.75, 118, 7) + at("O", "𝑘", 253.25, 141, 7) + at("T", "=1", 256.75, 141, 7)
    beside = at("O", "𝑛", 261, 125, 7) + at("O", "𝑘", 261, 134, 7) + at("T", "=1", 264.5, 134, 7)
    for limits in (centred, beside):
        assert markdown(between_text(sign, operand, limits)) == r"$$s = \sum_{k=1}^{n}a_{k}$$"


def test_a_formula_that_is_drawn_one_font_at_a_time():
    items = line("Y:χ¦T^:2¦0.3¦Y:=¦0.3¦I:a¦T_:1¦0.2¦Y:+¦0.2¦T:5", 240, 130)
    by_font = sorted(items, key=lambda item: (item[4], item[0]))
    assert markdown(between_text(by_font)) == r"$$\chi^{2} = a_{1} + 5$$"
