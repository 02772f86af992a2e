"""The shape of one formula, in the cases that tell its rules apart."""

import pytest
from formula_pages import at, between_text, line, markdown, read, rule, tagged_file

X, Y = 200, 300


def row(source, dx=0, dy=0):
    return line(source, X + dx, Y + dy)


def glyph(font, text, dx, dy=0, size=10):
    return at(font, text, X + dx, Y + dy, size)


def bar(x0, x1, dy=-2.6):
    return rule(X + x0, X + x1, Y + dy)


def shape(*parts):
    """The parts are tagged as a formula, so that only their shape is in question. None if it is unreadable."""
    written = markdown(tagged_file([], [each for part in parts for each in part]))
    return written.strip("$") if written.startswith("$") else None


SIGNS = [
    ([row("O:𝑥¦O:−¦-0.2¦O:−¦-0.2¦O:→¦O:𝑦")], r"x \longrightarrow y"),
    ([row("O:𝑥←−𝑦")], r"x \longleftarrow y"),
    ([row("O:𝑥←¦0.3¦O:−𝑦")], r"x \leftarrow -y"),
    ([row("O:𝑥−→𝑦")], r"x - \to y"),
    ([row("O:𝑥↦→𝑦")], r"x \mapsto y"),
    ([row("O:𝑥↦¦0.3¦O:→𝑦")], r"x \mapsto \to y"),
    ([row("O:|=𝑦")], "| = y"),
    ([row("O:𝑥=/𝑦")], "x = /y"),
    ([row("O:𝑥∈\u0338𝑦")], r"x \notin y"),
    ([row("O:𝑥≢𝑦")], r"x\not\equiv y"),
    ([row("O:𝑥⋅⋅⋅𝑦")], r"x\cdots y"),
    ([row("O:𝑥.¦0.8¦R:.¦0.8¦O:.𝑦")], r"x.\, .\, .y"),
    ([row("O:𝑥..𝑦")], "x..y"),
    ([row("O:∣𝑥∣¦R^:2")], "|x|^{2}"),
    ([row("O:𝑎¦0.3¦O:∣¦0.3¦O:𝑥¦0.3¦O:∣¦0.3¦O:𝑏")], r"a \mid x \mid b"),
    ([row("O:𝑓′"), glyph("O", "2", 10, -4, 7)], r"f^{\prime 2}"),
    ([row("O:𝑓¦O^:′")], "f'"),
    ([row("R:a¦B:b")], r"\mathrm{a}\mathbf{b}"),
    ([row("R:1¦B:2")], r"1\mathbf{2}"),
    ([row("B:max")], r"\mathbf{max}"),
    ([row("M:x¦R:mod¦M:n")], r"x\bmod n"),
    ([row("R:2¦0.17¦R:kg")], r"2\, \mathrm{kg}"),
    ([row("R:2¦0.17¦R:000")], r"2\, 000"),
    ([row("R:2¦0.17¦M:x")], "2x"),
    ([row("R:d¦0.17¦M:x")], r"\mathrm{d}x"),
    ([row("B:ab¦0.25¦M:x")], r"\mathbf{ab}x"),
    ([row("R:Tr¦0.17¦R:(")], r"\mathrm{Tr}("),
    ([row("M:x¦R:]("), row("M:y", 15)], "x] (y"),
    ([row("M:x¦R:@¦R:?")], "x@?"),
    ([row("B:(¦M:x")], "(x"),
    ([row("O:(−𝑥,−𝑦)")], "(-x, -y)"),
    ([row("O:𝑥:=𝑦")], "x:= y"),
]
ACCENTS = [
    ([glyph("O", "ˆ", 0), glyph("M", "x", 0)], r"\hat{x}"),
    ([glyph("O", "𝑥\u0301", 0)], r"\acute{x}"),
    ([glyph("R", "d\u0302", 0)], r"\hat{\mathrm{d}}"),
    ([glyph("O", "𝑥", 0), glyph("R", "~", 0, -7)], r"\tilde{x}"),
    ([glyph("O", "𝑥", 0), glyph("R", "~", 5), glyph("O", "𝑦", 10)], r"x \sim y"),
    ([glyph("O", "→", 0, -8), glyph("O", "𝑥", 0)], r"\vec{x}"),
    ([glyph("O", "𝑥", 0), glyph("R", "^", 5), glyph("O", "𝑦", 10)], r"x\text{\textasciicircum{}}y"),
    ([glyph("O", "𝑥", 0), glyph("R", "˜", 12)], None),
]
RULES = [
    ([glyph("M", "a", 0, -7), bar(0, 5), glyph("M", "b", 0, 7)], r"\frac{a}{b}"),
    ([glyph("M", "b", 0, 7), bar(0, 5), glyph("M", "a", 0, -7)], r"\frac{a}{b}"),
    (
        [glyph("M", "a", 0, -7), [f"{X} {792 - Y} 5 4 re f "], glyph("M", "b", 0, 7)],
        r"\begin{aligned} & a \\ & b \end{aligned}",
    ),
    (
        [glyph("M", "a", 0, -7), bar(0, 30), glyph("M", "bcdegh", 0, 7)],
        r"\begin{aligned} & a \\ & \overline{bcdegh} \end{aligned}",
    ),
    ([glyph("M", "ab", 0), bar(0, 10, -8)], r"\overline{ab}"),
    ([glyph("M", "ab", 0), bar(0, 10, -13)], "ab"),
    ([glyph("M", "a=b", 0), bar(0, 15, -8)], "a = b"),
    ([glyph("M", "a=b", 0), bar(0, 15, 2)], r"\underline{a = b}"),
    ([glyph("M", "ab", 0), bar(0, 10, 2)], r"\underline{ab}"),
    ([glyph("M", "ab", 0), bar(-4, 14, 2)], "ab"),
    ([glyph("M", "ab", 0), bar(-30, 10, 2)], "ab"),
    ([glyph("M", "ab", 0), bar(0, 40, 2)], "ab"),
    ([glyph("M", "a", 0), bar(5, 35, 1), glyph("R", "=", 36)], r"a\underline{\qquad} ="),
    ([glyph("M", "a", 0), bar(5, 9, 0), glyph("M", "b", 10)], r"a\_b"),
    ([glyph("M", "a", 0), bar(5, 9, -6), glyph("M", "b", 10)], r"a\, b"),
    ([glyph("O", "√", 0), bar(5, 10, -8), glyph("O", "𝑥", 5)], r"\sqrt{x}"),
    ([glyph("O", "𝑥", 5), glyph("R", "√", 0), bar(5, 10, -8)], r"\sqrt{x}"),
    ([glyph("O", "√", 0), glyph("M", "xy", 5), bar(10, 15, -8)], r"\surd x\overline{y}"),
    ([row("M:x¦R^:2¦O:√¦M:y"), bar(13.5, 18.5, -8)], r"x^{2}\sqrt{y}"),
    ([glyph("O", "𝑥", 0), glyph("R", "⏟", 20, 3)], None),
]
SCRIPTS = [
    ([row("M:x¦0.5¦R^:2¦M:y")], "x{}^{2}y"),
    ([glyph("M", "x", 0), glyph("R", "AB", 5, 0, 8)], r"x\mathrm{AB}"),
    ([glyph("M", "x", 0), glyph("M", "a", 5, 2, 7), glyph("M", "b", 8.5, 0, 5)], "x_{a^{b}}"),
    ([glyph("M", "x", 0), glyph("M", "a", 5, -4, 7), glyph("M", "b", 9, 2, 7)], "x_{b}^{a}"),
    ([row("M^:abcdeghijk¦M:x")], None),
    ([glyph("M", "x", 0), glyph("R", "1", 0.75, -9, 7), glyph("R", "2", 5, -4, 7)], r"{\overset{1}{x}}^{2}"),
    ([glyph("M", "x", 0), glyph("R", "1", 0.75, -40, 7)], "x^{1}"),
    ([glyph("R", "ess", 0), glyph("M", "t", 5.75, 8, 7)], r"\operatorname*{ess}_{t}"),
    ([glyph("O", "⟵", 0, 0), glyph("M", "t", 0.75, 8, 7)], r"\xleftarrow[{t}]{}"),
    ([glyph("O", "∫", 0), glyph("M", "a", 1, 10, 7), glyph("M", "x", 8)], r"\int_{a}x"),
    ([row("O:°¦R^:2")], r"{{}^{\circ}}^{2}"),
]


def cells(*rows, dx=6, pitch=12, step=15):
    top = -pitch * (len(rows) - 1) / 2
    return [
        each
        for n, own in enumerate(rows)
        for m, text in enumerate(own)
        for each in glyph("M", text, dx + step * m, top + pitch * n)
    ]


GRIDS = [
    ([glyph("O", "(", 0), cells("a", "b"), glyph("O", ")", 12)], r"\begin{pmatrix} a \\ b \end{pmatrix}"),
    ([glyph("O", "(", 0), cells("a", "b", pitch=13.6), glyph("O", ")", 12)], r"\binom{a}{b}"),
    ([glyph("O", "[", 0), cells("a", "b", pitch=13.6), glyph("O", "]", 12)], r"\begin{bmatrix} a \\ b \end{bmatrix}"),
    (
        [glyph("O", "(", 0), cells("a", "b", "c", pitch=13.6), glyph("O", ")", 12)],
        r"\begin{pmatrix} a \\ b \\ c \end{pmatrix}",
    ),
    (
        [glyph("O", "(", 0), cells("ab", "cd", step=9), glyph("O", ")", 22)],
        r"\begin{pmatrix} a & b \\ c & d \end{pmatrix}",
    ),
    ([glyph("O", "{", 0), cells("ab", "cd", step=7.5)], r"\begin{cases} ab \\ cd \end{cases}"),
    (
        [glyph("O", "(", 0), cells("a,b", "c,d", step=7.5), glyph("O", ")", 28)],
        r"\begin{pmatrix} a, b \\ c, d \end{pmatrix}",
    ),
    ([cells("ab", "cd")], r"\begin{matrix} a & b \\ c & d \end{matrix}"),
    ([cells("a:b", "c:d", step=8)], r"\begin{aligned} a & :b \\ c & :d \end{aligned}"),
    ([glyph("X", "(", 0, -8), glyph("X", ")", 5, -8), glyph("M", "x", 10)], r"\Big(\Big)x"),
    ([glyph("X", "(", 0, -8), glyph("R", ")", 5, 0), glyph("M", "x", 10)], r"\Big()x"),
    ([glyph("X", "{", 0, -8), glyph("M", "x", 5)], r"\Big\{x"),
    (
        [glyph("O", "(", 0), glyph("M", "a", 6, -4, 7), bar(6, 9.5), glyph("M", "b", 6, 3.5, 7), glyph("O", ")", 11)],
        r"(\frac{a}{b})",
    ),
    ([glyph("X", "∑", 0, -7.5)], r"\sum"),
]


@pytest.mark.parametrize(("parts", "expected"), [*SIGNS, *ACCENTS, *RULES, *SCRIPTS, *GRIDS])
def test_shape(parts, expected):
    assert shape(*parts) == expected


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([row("O:=𝑥")], "= 𝑥"),
        ([row("O:(−𝑥,−𝑦)")], "(−𝑥, −𝑦)"),
        ([row("M:x¦M_:i,j")], "xi,j"),
        ([row("M:x¦R^:2¦M^:k")], "x2k"),
        ([row("R:2¦M^:k")], "2k"),
        ([row("R:d¦M:x¦R_:max")], "dxmax"),
        ([glyph("R", "max", 0), glyph("R", "1", 5.75, 8, 7), glyph("M", "x", 17)], "max 1 x"),
        ([row("O:∑¦R_:1¦M:x")], "∑ 1 x"),
    ],
)
def test_plain_text(parts, expected):
    assert read(tagged_file([], [each for part in parts for each in part])).text == expected


def test_a_large_sign_or_a_root_at_the_start_of_a_line_does_not_join_the_line_above():
    for start in (at("X", "∑", 72, 104.5), at("S", "√", 72, 104.5) + rule(77, 82, 104.3)):
        written = markdown(line("R:The line above¦0.4¦M:z") + start + line("M:x¦0.4¦R:goes on", 77, 112))
        assert written.replace(r"\sum x", r"\sqrt{x}") == r"The line above $z$ $\sqrt{x}$ goes on"


def test_a_number_on_its_own_line_goes_to_one_formula_only():
    one, two = line("M:a¦0.3¦R:=¦0.3¦M:b", 200, 130), line("M:c¦0.3¦R:=¦0.3¦M:d", 400, 150)
    assert markdown(between_text(one, at("R", "(1)", 300, 142), two, y=150)).count("tag") == 1
