"""A tagged formula's own source is used if it is understood and agrees with the glyphs."""

import pytest
from formula_pages import at, line, markdown, tagged_file


def written(glyphs, **source):
    """The glyphs stand in a plain row, so only the source can give them a shape."""
    file = tagged_file(line("T:So"), at("T", glyphs, 90, 100), at("T", "holds.", 95 + 5 * len(glyphs), 100), **source)
    return markdown(file).removeprefix("So ").removesuffix(" holds.")


@pytest.mark.parametrize(
    ("glyphs", "source", "expected"),
    [
        ("ab", r"\frac{a}{b}", None),
        ("xi2", r"LaTeX formula starts \begin{math} x_i^2 \end{math} LaTeX formula ends", "x_{i}^{2}"),
        ("α≤β′", r"$\alpha \le \beta'$", r"\alpha \leq \beta'"),
        ("3√x+√y", r"\sqrt[3]{x} + \sqrt{y}", None),
        ("(nk)", r"\binom{n}{k}", None),
        ("∑iRx", r"\displaystyle\sum\limits_i \mathbb R \, \hat x", r"\sum_{i}\mathbb{R}\, \hat{x}"),
        ("[x", r"\left[ x \right.", None),
        ("sinxifsgn", r"\sin x \text{if} \operatorname{sgn}", r"\sin x\text{if}\mathrm{sgn}"),
        ("(abcd)", r"\begin{pmatrix} a & b \\ c & d \\ \end{pmatrix}", r"\begin{pmatrix} a & b \\ c & d \end{pmatrix}"),
        ("a=bc=d", r"\begin{aligned} a & = b \\ c & = d \end{aligned}", None),
        ("ab", r"\begin{matrix} a \\ b \end{matrix}", None),
        ("2F", r"^2 F", "{}^{2}F"),
        ("x2", r"\mathbf{x^2}", "x^{2}"),
        ("x\ufffd", r"x_k", "x_{k}"),
    ],
)
def test_latex(glyphs, source, expected):
    assert written(glyphs, alt=source) == written(glyphs, source=source) == f"${expected or source}$"


@pytest.mark.parametrize(
    ("glyphs", "source", "expected"),
    [
        ("ab", "<mfrac><mi>a</mi><mi>b</mi></mfrac>", r"\frac{a}{b}"),
        (
            "xi2",
            "<semantics><msubsup><mi>𝑥</mi><mi>i</mi><mn>2</mn></msubsup><annotation>y</annotation></semantics>",
            "x_{i}^{2}",
        ),
        ("√x3y", "<msqrt><mi>x</mi></msqrt><mroot><mi>y</mi><mn>3</mn></mroot>", r"\sqrt{x}\sqrt[3]{y}"),
        (
            "limnx",
            "<munder><mi>lim</mi><mi>n</mi></munder><mo>\u2061</mo><mover><mi>x</mi><mo>^</mo></mover>",
            r"\lim_{n}\hat{x}",
        ),
        ("x~", "<msup><mi>x</mi><mo>~</mo></msup>", r"x^{\sim}"),
        ("xd", "<mover><mi>x</mi><mi>d</mi></mover><mtext/>", r"\overset{d}{x}"),
        ("xif10", "<mi>x</mi><mtext>if</mtext><mn>10</mn>", r"x\text{if}10"),
        ("(nk)", '<mo>(</mo><mfrac linethickness="0"><mi>n</mi><mi>k</mi></mfrac><mo>)</mo>', r"\binom{n}{k}"),
        ("[x]", "<mo>[</mo><mi>x</mi><mo>]</mo><mtable/>", "[x]"),
        ("xab]", "<mi>x</mi><mfrac><mi>a</mi><mi>b</mi></mfrac><mo>]</mo>", r"x\frac{a}{b}]"),
        ("[abx", "<mo>[</mo><mfrac><mi>a</mi><mi>b</mi></mfrac><mi>x</mi>", r"[\frac{a}{b}x"),
        (
            "{ab",
            "<mo>{</mo><mtable><mtr><mtd><mi>a</mi></mtd></mtr><mtr/><mtr><mtd><mi>b</mi></mtd></mtr></mtable>",
            r"\begin{cases} a \\ b \end{cases}",
        ),
    ],
)
def test_mathml(glyphs, source, expected):
    assert (
        written(glyphs, source=f'<math xmlns="http://www.w3.org/1998/Math/MathML">{source}</math>') == f"${expected}$"
    )


@pytest.mark.parametrize(
    "source",
    [
        r"\frac{a}{c}",
        r"\frac{a}{bc}",
        r"\hat{a}",
        "b a",
        r"\input{a}b",
        r"\href{a}{b}",
        r"\frac{a}{b",
        r"\frac{a}}b",
        r"a^b}",
        r"\frac{ab}",
        r"\left a b \right.",
        r"\begin{other} a & b \end{other}",
        r"\begin{matrix} a } b \end{matrix}",
        r"ab\begin{matrix}\end{matrix}",
        "{" * 99 + "a^b" + "}" * 99,
        "a^b" + " " * 10 + r"\!" * 12_000,
        "<math><mfrac><mi>a</mi><mi>b</mi></math>",
        "<math><mfrac><mi>ab</mi></mfrac></math>",
        "<math><maction><mi>a</mi><mi>b</mi></maction></math>",
        '<!DOCTYPE math [<!ENTITY e "b">]><math><msup><mi>a</mi><mi>&e;</mi></msup></math>',
        "<math>" + "<mrow>" * 99 + "<msup><mi>a</mi><mi>b</mi></msup>" + "</mrow>" * 99 + "</math>",
    ],
    ids=lambda source: source[:30],
)
def test_the_glyphs_count_where_the_source_does_not_serve(source):
    assert markdown(tagged_file(line("T:So"), at("M", "ab", 90, 100), source=source)) == "So $ab$"


def test_a_tag_makes_a_formula_of_text_fonts_and_bounds_it():
    assert (
        markdown(tagged_file(line("T:So 2"), line("I:y¦0.5¦T:+¦1.2¦T:1", 93), line("T:5", 130)))
        == r"So 2$y + \quad 1$ 5"
    )


def test_a_tagged_line_is_displayed_unless_it_is_prose():
    above = line("T:A line of text that the next one follows closely")
    assert markdown(tagged_file(above, line("I:y¦T:=¦I:x", y=112))).endswith("\n\n$$y = x$$")
    assert "$" not in markdown(tagged_file(above, line("T:Please quote these several words (12) alike", y=112)))


def test_each_numbered_row_under_one_tag_is_a_formula():
    rows = line("I:y¦T:=¦I:x¦9¦T:(1)", 200) + line("I:a¦T:=¦I:b¦9¦T:(2)", 200, 115)
    assert markdown(tagged_file([], rows)) == "$$y = x \\tag{1}$$\n\n$$a = b \\tag{2}$$"
