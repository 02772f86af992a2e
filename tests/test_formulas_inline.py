"""Where a formula in a line of text starts and ends, and what stays prose."""

import pytest
from formula_pages import TEXT, at, line, markdown, read, rule

PAGE_WITH_MATHS = line("T:Here¦0.4¦O:∞¦0.4¦T:is.", y=300)


def said(source):
    """The line's Markdown, on a page that has a maths font."""
    return markdown(line(source) + PAGE_WITH_MATHS).removesuffix("\n\nHere $\\infty$ is.")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        # Seeds
        ("R:Let¦0.4¦M:x¦0.4¦R:be", "Let $x$ be"),
        ("R:Let Σ be", r"Let $\Sigma$ be"),
        ("T:Let Σ be", "Let Σ be"),
        ("T:Let¦0.4¦I:x¦0.4¦T:be", "Let $x$ be"),
        ("T:Let¦0.4¦I:xy¦T_:2¦0.4¦T:be", "Let $xy_{2}$ be"),
        ("T:Let¦0.4¦I:xy¦0.4¦T:be", "Let *xy* be"),
        ("T:Let¦0.4¦I:xy¦0.4¦T^:2¦T:be", "Let *xy* ²be"),
        ("T:Let¦0.4¦I:it¦T^:2¦0.4¦T:be", "Let *it*² be"),
        ("T:Let¦0.4¦I:xyz¦T^:2¦0.4¦T:be", "Let *xyz*² be"),
        ("T:See¦0.4¦I:a word¦0.4¦T:here", "See *a word* here"),
        ("T:See¦0.4¦I:x¦0.4¦T:and¦0.4¦M:z", "See *x* and $z$"),
        ("T:See¦0.4¦I:x¦0.4¦T:and¦0.4¦O:𝑦", "See *x* and $y$"),
        ("T:See¦0.4¦I:x¦0.4¦T:and¦0.4¦rtxmi:v", "See $x$ and $v$"),
        ("T:See¦0.4¦CMTI10:x¦0.4¦T:here", "See *x* here"),
        ("T:See¦0.4¦Unnamed:𝑥+𝑦¦0.4¦T:here", "See $x + y$ here"),
        ("Unnamed:Some text about 𝑥 in one font", "Some text about $x$ in one font"),
        ("T:The o¦rtxr:ffi¦T:ce¦0.4¦M:x", "The office $x$"),
        ("S:•¦0.5¦M:x¦0.4¦R:is one", "- $x$ is one"),
        # Words
        ("R:so¦0.4¦M:y¦0.3¦R:= log¦0.17¦M:x", r"so $y = \log x$"),
        ("R:and so we log¦0.17¦M:x¦0.4¦R:too", r"and so we $\log x$ too"),
        ("R:so¦0.4¦M:y¦0.3¦R:= const", r"so $y = \mathrm{const}$"),
        ("R:so¦0.4¦M:y¦0.3¦S:∈¦0.3¦R:the set", r"so $y \in$ the set"),
        ("R:so¦0.4¦M:y¦0.3¦S:∈¦1.5¦R:Set", r"so $y \in$ Set"),
        ("R:so¦0.4¦S:∼¦0.3¦R:denotes¦0.4¦M:y", "so ∼ denotes $y$"),
        ("R:the loss¦0.3¦R:=¦0.3¦M:y", r"the $\mathrm{loss} = y$"),
        ("R:the loss¦0.3¦S:≤¦0.3¦M:y", r"the loss $\leq y$"),
        ("R:the MSE¦0.3¦S:≤¦0.3¦M:y", r"the $\mathrm{MSE} \leq y$"),
        ("R:so¦0.4¦M:y¦0.17¦R:cis(¦M:x¦R:)", r"so $y\, \mathrm{cis}(x)$"),
        ("R:so¦0.4¦M:y¦0.2¦R:cis(¦M:x¦R:)", r"so $y\text{ cis}(x)$"),
        ("R:so¦0.4¦M:y¦0.2¦R:goes on", "so $y$ goes on"),
        ("R:so¦0.4¦M:y¦R:)¦0.15¦R:goes on", "so $y$) goes on"),
        ("R:so sgn¦0.17¦M:y", r"so $\mathrm{sgn}\, y$"),
        ("R:the¦0.4¦M:n¦R:th one", "the $n$th one"),
        ("R:the¦0.4¦M:k¦R:-means one", "the $k$-means one"),
        ("R:the top-¦M:k¦0.4¦R:one", "the top-$k$ one"),
        ("R:the¦0.4¦M:x¦R:’s value", "the $x$’s value"),
        ("R:it ends.¦0.1¦M:x¦0.4¦R:goes", "it ends.$x$ goes"),
        ("R:so¦0.4¦M:x¦R:(see this)", "so $x$(see this)"),
        ("R:so (it is above)¦M:x", "so (it is above)$x$"),
        ("R:so it is¦0.4¦M:x¦C:+", "so it is $x$`+`"),
        ("R:so¦0.4¦M:x¦R:†", "so $x$†"),
        ("T:so¦0.4¦I:f¦T:(¦I:a¦T:,¦0.17¦I:bc¦T:)", "so $f(a, bc)$"),
        ("T:so¦0.4¦I:f¦T:,¦0.4¦I:then", "so $f$, *then*"),
        ("T:so¦0.4¦I:f¦T^:2¦0.28¦I:dx¦0.4¦T:is", "so $f^{2}dx$ is"),
        ("T:so¦0.4¦I:f¦0.7¦I:dx¦0.4¦T:is", "so $f$ *dx* is"),
        ("T:so¦0.4¦O:∞¦0.3¦I:is new", r"so $\infty$ *is new*"),
        ("R:so¦0.4¦S:{¦M:x¦0.4¦R:is odd¦0.4¦M:y¦S:}", r"so $\{x\text{ is odd }y\}$"),
        (
            "R:so¦0.4¦S:{¦M:x¦0.4¦R:is one of a great many different things¦0.4¦M:y¦S:}",
            r"so $\{x$ is one of a great many different things $y\}$",
        ),
        ("R:so¦0.4¦M:x¦0.4¦R:is odd¦0.4¦M:y¦S:}", r"so $x$ is odd $y\}$"),
        ("R:so¦0.4¦S:{¦M:x¦0.4¦R:is odd¦0.4¦M:y", r"so $\{x$ is odd $y$"),
        ("R:so¦0.4¦M:x¦R_:a b", r"so $x_{\mathrm{a}\,\mathrm{b}}$"),
        ("R:so¦0.4¦M:x¦R^:2¦0.3¦M:y", "so $x^{2}y$"),
        ("R:so¦0.4¦M:x¦R:2¦0.3¦M:y", "so $x2$ $y$"),
        ("R:so¦0.4¦M:g¦R:(1)¦0.3¦R:log", "so $g(1)$ log"),
        ("R:so¦0.4¦M:g¦0.23¦R:2", "so $g$ 2"),
        ("R:so¦0.4¦X:)¦0.4¦R:2 more", "so ) 2 more"),
        ("R:so¦0.4¦M:x¦0.3¦R:= ab", r"so $x = \mathrm{ab}$"),
        ("R:so ab¦0.3¦S:≤¦0.3¦M:x", r"so $\mathrm{ab} \leq x$"),
        ("R:so¦0.4¦M:x¦0.3¦R:= the end", "so $x =$ the end"),
        ("T:so¦0.4¦I:x¦0.3¦O:=¦0.3¦I:an", "so $x = an$"),
        ("T:so¦0.4¦I:mass¦0.3¦O:≤¦0.3¦T:2", r"so $mass \leq 2$"),
        ("R:so s¦M:x", r"so $\mathrm{s}x$"),
        ("R:so¦0.4¦M:g¦R:(Var)", r"so $g(\mathrm{Var})$"),
        ("R:so¦0.4¦S:∼¦0.3¦R:exo¦M_:k", r"so $\sim \mathrm{exo}_{k}$"),
        ("R:so¦0.4¦S:∼¦0.3¦R:about¦0.4¦R:(2)", "so ∼ about (2)"),
        ("R:so¦0.4¦M:x¦S^:+¦0.3¦R:Ions", "so $x^{+}$ Ions"),
        ("T:so¦0.4¦O:∞¦T:2¦0.4¦I:ab", r"so $\infty 2$ *ab*"),
        ("T:so¦0.4¦I:log¦T^:2¦0.4¦T:is", "so *log*² is"),
        ("R:so¦0.4¦M:μ¦R:2", r"so $\mu 2$"),
        ("R:so¦0.4¦B:ab¦S^:⊤", "so **ab**<sup>⊤</sup>"),
        # Gaps
        ("R:so¦0.4¦M:x¦R:,¦0.4¦M:y", "so $x$, $y$"),
        ("R:so¦0.4¦M:x,¦1¦M:y", r"so $x, \quad y$"),
        ("R:so¦0.4¦M:x.¦0.4¦O:𝑦", "so $x$. $y$"),
        ("R:so¦0.4¦M:f¦R:(¦M:x¦R:,¦0.4¦M:y¦R:)", "so $f(x, y)$"),
        ("R:so¦0.4¦M:f¦R:(¦M:x¦0.4¦R:2)", r"so $f(x\, 2)$"),
        ("R:so¦0.4¦M:x¦0.4¦R:2 times", "so $x$ 2 times"),
        ("R:so 2¦0.4¦M:x", "so 2 $x$"),
        ("R:so¦0.4¦M:x¦0.28¦M:y", "so $xy$"),
        ("R:so¦0.4¦M:x¦0.8¦M:y", "so $x$ $y$"),
        ("R:so¦0.4¦M:f¦R:(1)¦0.28¦M:y", "so $f(1)y$"),
        ("R:so (ii)¦0.3¦M:y", "so (ii) $y$"),
        ("R:so¦0.4¦M:g¦0.23¦R:(2)", "so $g(2)$"),
        ("R:so¦0.4¦M:g¦0.3¦R:(2)", "so $g$ (2)"),
        ("R:so 2¦0.23¦R:(¦M:f¦R:)", "so 2 ($f$)"),
        ("R:so¦0.4¦O:∑¦0.25¦R:2¦M:x", r"so $\sum 2x$"),
        ("R:so:¦0.4¦M:x", "so: $x$"),
        ("R:so¦0.4¦M:x¦R::¦0.4¦R:2 of them", "so $x$: 2 of them"),
        ("R:so¦0.4¦M:x¦0.3¦R:: 2", "so $x:2$"),
        ("R:so¦0.4¦O:𝑥:¦0.3¦R:2", "so $x:2$"),
        ("R:so¦0.4¦M:x¦S^:+¦0.4¦R:2 of them", "so $x^{+}$ 2 of them"),
        ("R:so¦0.4¦M:x¦0.3¦R:- 2 of them", "so $x$ - 2 of them"),
        ("R:so¦0.4¦B:x¦R_:0¦0.25¦S:−¦0.25¦M:y", r"so $\mathbf{x}_{0} - y$"),
        ("R:so it is¦R^:3¦0.4¦R:2¦M:y", "so it is³ $2y$"),
        # Punctuation and brackets of the sentence
        ("R:so (¦M:x¦R:), too", "so ($x$), too"),
        ("R:so (¦M:x¦R:,¦0.17¦M:y¦R:).", "so $(x, y)$."),
        ("R:so (¦M:x¦R:)(¦M:y¦R:)", "so $(x)(y)$"),
        ("R:so (¦M:x¦0.4¦R:is)", "so ($x$ is)"),
        ("R:(so¦0.4¦M:f¦R:(1)).", "(so $f(1)$)."),
        ("R:so [¦M:x¦R:]", "so $[x]$"),
        ("R:so¦0.4¦M:x¦R:...", r"so $x\ldots$"),
        ("R:so¦0.4¦M:x...", r"so $x\ldots$"),
        ("R:so¦0.4¦M:x¦R^:(1)¦R:.", "so $x^{(1)}$."),
        ("R:so¦0.4¦M:x¦R^:1,", "so $x^{1,}$"),
    ],
)
def test_extent(source, expected):
    assert said(source) == expected


@pytest.mark.parametrize(
    "source",
    [
        "R:10¦R^:6",
        "R:3¦0.2¦S:×¦0.2¦R:10¦S^:−¦R^:4",
        "R:H¦R_:2¦R:O¦0.3¦S:→¦0.3¦R:CO¦R_:2",
        "M:p¦0.3¦M:<¦0.3¦R:0¦M:.¦R:05",
        "S^:∗¦M:P¦0.3¦R:=¦0.3¦R:0,06",
        "M:different",
        "M:Smith¦S^:†",
        "B:Kim¦S^:∗",
        "R:5¦0.17¦M:μ¦R:m",
        "R:5¦0.17¦M:μ",
        "R:5¦0.17¦M:μ¦R:g¦0.3¦M:>¦0.3¦R:2",
        "Y:α¦T:-helix",
        "T:2¦Y:θ",
        "R:Smith¦M^:a",
        "M^:a¦R:Smith",
        "M^:b¦0.4¦R:Smith",
        "R:0¦M:.¦R:25¦M^:a",
        "R:n¦0.3¦S:≤¦0.3¦R:4",
        "R:size¦0.3¦O:=¦0.3¦R:32",
        "R:1¦0.3¦S:≤¦0.3¦R:2¦R^:2",
        "S:{¦C:ann¦S:}",
    ],
)
def test_prose_stays_prose(source):
    assert "$" not in said(f"T:We saw¦0.4¦{source}¦0.4¦T:there.")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("M:x¦0.3¦M:<¦0.3¦R:0¦M:.¦R:5", "x < 0.5"),
        ("R:2¦R^:3¦0.3¦O:=¦0.3¦R:8", "2^{3} = 8"),
        ("R:2¦0.2¦S:−¦0.2¦R:1 = 1", "2 - 1 = 1"),
        ("R:ln¦0.17¦R:1¦0.3¦O:=¦0.3¦R:0", r"\ln 1 = 0"),
        ("R:sgn(1)¦0.3¦O:=¦0.3¦R:1", r"\mathrm{sgn}(1) = 1"),
        ("Y:α¦0.3¦Y:=¦0.3¦T:5", r"\alpha = 5"),
        ("Y:φ¦I:x", r"\phi x"),
        ("B:A¦S^:⊤", r"\mathbf{A}^{\top}"),
        ("M:x¦0.3¦R:= 2,50", "x = 2,50"),
        ("M:x¦0.3¦R:= 2¦M:,¦0.17¦R:50", "x = 2, 50"),
        ("M:f¦R:(¦M:x¦R:,2,¦M:z¦R:)", "f(x, 2, z)"),
        ("R:10¦M^:a", "10^{a}"),
        ("R:0¦M:.¦R:5¦M^:n", "0.5^{n}"),
        ("R:e¦M^:x", r"\mathrm{e}^{x}"),
        ("R:sin¦M^:n", r"\sin^{n}"),
        ("M:μ¦M:x", r"\mu x"),
        ("M:xyzw", "xyzw"),
        ("M:x¦R^:2", "x^{2}"),
        (
            "O:𝐱+𝒚+𝜶+𝟏+𝔤+𝕜+𝒜+𝖠+𝚊",
            r"\mathbf{x} + \boldsymbol{y} + \boldsymbol{\alpha} + \mathbf{1} "
            r"+ \mathfrak{g} + \mathbb{k} + \mathcal{A} + \mathsf{A} + \mathtt{a}",
        ),
        ("O:ℎ∈ℝ+ℒ+𝓁", r"h \in \mathbb{R} + \mathcal{L} + \ell"),
        ("CMMIB10:xα¦CMBSY10:+¦B:2", r"\boldsymbol{x}\boldsymbol{\alpha} + \mathbf{2}"),
        ("MSBM10:RZ¦EUFM10:g¦rsfs10:F¦S:A", r"\mathbb{RZ}\mathfrak{g}\mathscr{F}\mathcal{A}"),
        ("O:𝑥∙𝑦", r"x \cdot y"),
        ("LibertinusMath:𝑥∙𝑦", r"x \bullet y"),
        ("O:𝑓″(𝑥)", "f''(x)"),
        ("O:𝑥☃", r"x\text{☃}"),
        ("O:𝑥¦O_:ср", r"x_{\text{ср}}"),
        ("M:x¦R_:ré", "x_{\\text{ré}}"),
        ("O:𝑥 mod 𝑛", r"x\text{ mod }n"),
    ],
)
def test_these_are_formulas(source, expected):
    assert said(f"T:We saw¦0.4¦{source}¦0.4¦T:there.") == f"We saw ${expected}$ there."


@pytest.mark.parametrize(
    ("end", "start", "expected"),
    [
        ("M:x¦0.3¦R:=", "R:2 in all.", "$x = 2$ in all."),
        ("M:x¦0.3¦R:=", "R:nothing at all.", "$x =$ nothing at all."),
        ("R:2¦M:x¦R^:2¦0.3¦R:+", "M:y", "$2x^{2} + y$"),
        ("S:≤", "R:2 in all.", "≤ 2 in all."),
        ("M:x", "R:2 in all.", "$x$ 2 in all."),
    ],
)
def test_a_formula_wraps_after_an_operator(end, start, expected):
    assert markdown(line(f"R:{TEXT}¦0.4¦{end}") + line(start, y=112)) == expected


def test_a_fraction_of_words_needs_a_formula_beside_it():
    def fraction(x):
        return at("R", "all hits", x, 93) + rule(x, x + 40, 97.4) + at("R", "tries", x + 7.5, 107)

    assert markdown(line("R:So¦0.4¦M:r¦0.3¦R:=") + fraction(103)) == r"So $r = \frac{\text{all hits}}{\mathrm{tries}}$"
    assert "frac" not in markdown(line("R:So¦0.4¦M:r") + fraction(140))


@pytest.mark.parametrize(
    "items",
    [
        at("M", "a", 110, 93) + rule(100, 125, 97.4) + at("M", "b", 110, 107),  # too wide
        at("M", "abcd", 100, 93) + rule(100, 120, 97.4) + at("M", "b", 100, 107),  # off centre
        at("M", "a", 100, 70) + rule(100, 105, 97.4) + at("M", "b", 100, 107),  # too far
        at("M", "a", 112, 93) + rule(100, 129, 97.4) + at("M", "b", 100, 107) + at("M", "c", 124, 107),  # two cells
    ],
)
def test_other_rules_are_no_fraction_bars(items):
    assert "frac" not in markdown(line("R:As in", 60) + items + line("R:and so on, for a while", 135))


def test_a_line_that_made_room_for_its_fraction_stays_in_its_paragraph():
    above = at("R", TEXT, 72, 100) + at("R", TEXT, 72, 112) + at("R", TEXT, 72, 124)
    fraction = at("M", "a", 91, 134.5) + rule(90, 97, 138.5) + at("M", "b", 91, 148)
    below = at("R", "Let", 72, 141) + fraction + at("R", "be small.", 101, 141)
    assert read(above + below).markdown == rf"{TEXT} {TEXT} {TEXT} Let $\frac{{a}}{{b}}$ be small."
