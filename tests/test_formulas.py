"""Formulas in whole documents: the fixtures of real writers, the option, and what reaches the result."""

import re
import sys

import pytest
from builder import simple, text
from changes import read_line_by_line, scaled
from formula_pages import TEXT, at, between_text, file_of, line, markdown, read, rule, tagged_file
from markdown_it import MarkdownIt
from outside import ENVIRONMENT, ROOT, SAMPLE, cli, output_of, require_katex
from reading import kinds, message

import markitect_pdf
from tools import round_trip
from tools.make_formula_fixtures import RANDOM_COUNT, RANDOM_FONTS

FOLDER = ROOT / "fixtures" / "formulas"
PDFS = sorted(FOLDER.glob("*.pdf"))
KNOWN_MISSES = {"tx": 0, "palatino": 5, "opentype": 6}
SQUARE = line("M:y¦0.3¦R:=¦0.3¦M:x¦R^:2", 240, 130)
INLINE = line("R:Let¦0.4¦M:x¦M_:i¦0.3¦R:=¦0.3¦M:α¦0.4¦R:be given.")


@pytest.mark.parametrize("pdf", PDFS, ids=lambda pdf: pdf.stem)
def test_fixtures_give_their_markdown(pdf):
    stored = pdf.with_suffix(".md").read_text(encoding="utf-8")
    assert read(pdf.read_bytes()).markdown + "\n" == stored, (
        "if meant: python -m tools.make_formula_fixtures --markdown"
    )


@pytest.mark.parametrize(("seed", "font"), list(enumerate(RANDOM_FONTS)))
def test_random_formulas_come_back_as_they_were_written(seed, font):
    cases = round_trip.Author(seed).cases(RANDOM_COUNT)
    assert len(round_trip.misses(cases, FOLDER / "random" / f"{font}.pdf")) == KNOWN_MISSES[font]


def test_katex_parses_the_fixtures_and_every_sign(tmp_path):
    require_katex()
    blocks = (0x21, 0x100), (0x391, 0x3FF), (0x2010, 0x2045), (0x2100, 0x2330), (0x25A0, 0x2714), (0x27C0, 0x2AFF)
    signs = [chr(code) for block in blocks for code in range(*block) if chr(code).isprintable()]
    signs += ["≡\u0338", *"𝐀𝑨𝒜𝔄𝔸𝖠𝙰𝚤𝚥𝜶", *(f"𝑥{chr(mark)}" for mark in [*range(0x300, 0x30D), 0x20D6, 0x20D7])]
    signs += "arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf".split()  # noqa: SIM905
    signs += "limsup ln log max min mod Pr sec sin sinh sup tan tanh".split()  # noqa: SIM905

    def with_scripts(sign, y):
        end = 80 + 5 * len(sign)
        scripts = at("M", "a", end, y - 4, 7) + at("M", "b", end, y + 2, 7)
        after = at("O", sign, end + 4, y) + at("M", "x", 2 * end - 76, y) + at("R", "(1)", 400, y)
        return at("M", "y", 75, y) + at("O", sign, 80, y) + scripts + after

    pages = [signs[start : start + 25] for start in range(0, len(signs), 25)]
    written = [read([each for n, sign in enumerate(own) for each in with_scripts(sign, 40 + 28 * n)]) for own in pages]
    (tmp_path / "all.md").write_text("\n\n".join(each.markdown for each in written), encoding="utf-8")
    files = [tmp_path / "all.md", *FOLDER.glob("*.md"), *(ROOT / "fixtures" / "specimens").glob("*.md")]
    parsed, _, found, *_ = output_of("node", ROOT / "tools" / "katex.mjs", *files).split()
    assert int(parsed) == int(found) > len(signs) + 100


@pytest.mark.parametrize("pdf", PDFS, ids=lambda pdf: pdf.stem)
def test_formulas_are_the_same_at_twice_the_size(pdf):
    assert read(scaled(pdf, 2)).markdown == read(pdf.read_bytes()).markdown


def test_columns_that_are_drawn_line_by_line_are_not_joined_by_their_formulas():
    items = []
    for x, side in ((50, "left"), (330, "right")):
        for n in range(12):
            shown = line(f"M:y¦0.3¦R:=¦0.3¦M:x¦R^:{len(side)}¦8¦R:({len(side)})", x + 100, 100 + 14 * n)
            text = line(f"R:the {side} column has its line {n:02} with¦0.4¦M:z¦0.4¦R:in it", x, 100 + 14 * n)
            items += shown if n == 6 else text
    written = read_line_by_line(file_of(items))
    assert re.findall("left|right", written) == ["left"] * 11 + ["right"] * 11
    assert written.index("x^{4}") < written.index("right") < written.index("x^{5}")


def test_a_display_is_one_block_with_its_number():
    document = read(between_text(SQUARE, at("R", "(3.1a)", 430, 130)))
    block = document.segments[0].blocks[1]
    assert (block.kind, document.markdown[block.start : block.end]) == ("formula", "$$\ny = x^{2} \\tag{3.1a}\n$$")
    assert document.text == f"{TEXT}\n\ny = x² (3.1a)\n\n{TEXT}"


def test_plain_text_has_the_characters_in_reading_order():
    said = read((FOLDER / "computer-modern.pdf").read_bytes()).text
    for expected in (
        "x = −b ± √b² − 4ac 2a (1)",
        "A sample x₁, …, xn has",
        "the mean x\u0304 = 1 n ∑ i=1 n xi,",
        "+ ³√ 1 1 + 1 x",
        "a\u0302 + b\u0303k + v\u20d7 + x\u0307 + z + w + u + v",
        "|x| = {x if x ≥ 0 −x otherwise",
        "sin 2θ ≤ 1",
    ):
        assert expected in said
    assert read(line("R:So¦0.4¦M:y¦0.3¦R:=¦0.3¦R:10¦R^:2¦M^:k")).text == "So y = 10^2k"
    assert read(line("R:So¦0.4¦O:𝑦¦0.3¦O::=¦0.3¦O:−𝑥")).text == "So 𝑦:= −𝑥"


def test_the_option_and_its_flag_turn_formulas_off(tmp_path):
    assert markdown(INLINE) == r"Let $x_{i} = \alpha$ be given."
    assert markdown(INLINE, formulas=False) == "Let x<sub>i</sub> = α be given."
    assert "$" not in markdown(INLINE, structure=False)
    (tmp_path / "a.pdf").write_bytes(file_of(INLINE))
    assert cli(tmp_path / "a.pdf", "--no-formulas").stdout.strip() == "Let x<sub>i</sub> = α be given."
    with pytest.raises(markitect_pdf.InvalidOptionError):
        read(INLINE, formulas="no")


def test_a_page_without_mathematics_loads_none_of_the_code(tmp_path):
    (tmp_path / "bullet.pdf").write_bytes(file_of(line("Y:•¦0.5¦T:One item at ±5 µm")))
    program = "import sys, markitect_pdf as m; [m.read(p).markdown for p in sys.argv[1:]]; print(*sys.modules)"
    assert "formulas" not in output_of(sys.executable, "-c", program, SAMPLE, tmp_path / "bullet.pdf", env=ENVIRONMENT)


@pytest.mark.parametrize(
    ("printed", "written"),
    [
        ("It costs $5 and $6.", "It costs $5 and $6."),
        ("From $5-$6 to US$ 7", r"From \$5-\$6 to US\$ 7"),
        ("From $5-$6", "From $5-$6"),
        ("Set $x$ to 1", r"Set \$x\$ to 1"),
        ("Rated $$ by some", r"Rated \$\$ by some"),
    ],
)
def test_a_dollar_sign_is_escaped_only_where_it_could_enclose_a_formula(printed, written):
    assert markitect_pdf.read(simple(text(printed))).markdown == written
    assert markitect_pdf.read(simple(text(printed)), formulas=False).markdown == printed
    assert markitect_pdf.read(simple(text(printed)), structure=False).markdown == printed


def test_a_dollar_sign_beside_a_formula_is_escaped():
    assert markdown(line("R:Pay $5 for each¦0.4¦M:x")) == r"Pay \$5 for each $x$"


@pytest.mark.parametrize("hostile", [r"\input{a} %", "<b>a</b> <!--", "[a](b) `c`", "$$ ~a^b_c &#"])
def test_text_in_a_formula_stays_text(hostile):
    written = markdown(between_text(line(f"M:x¦0.3¦R:=¦0.3¦R:{hostile}¦M:y", 200, 130), at("R", "(1)", 430, 130)))
    assert re.fullmatch(r"\$\$(?:\\.|[^$\\])*\$\$", written)
    assert r"\input" not in written
    assert re.findall("<([a-z!]+)", MarkdownIt().render(written)) == ["p"]


@pytest.mark.parametrize(
    ("items", "said", "why"),
    [
        (line("M:y¦0.3¦R:=¦0.3¦M:\ufffd", 240, 130), "y = \ufffd", "a glyph is unknown"),
        (line("M:y¦0.3¦R:=¦0.3¦M:\ue123¦M:x", 240, 130), "y = \ue123x", "a glyph is unknown"),
        (line("M:y¦0.3¦R:=¦0.3¦M:x\u0316", 240, 130), "y = x\u0316", "an accent is unknown"),
        (line("M:y¦0.3¦R:=", 240, 130) + at("M", "a", 256, 125) + at("M", "b", 262, 130), "y = a b", "no common line"),
    ],
)
def test_what_cannot_be_read_keeps_its_characters_in_one_block_with_a_warning(items, said, why):
    document = read(between_text(items))
    assert [block.kind for block in document.segments[0].blocks] == ["paragraph", "formula", "paragraph"]
    assert document.markdown == f"{TEXT}\n\n{said}\n\n{TEXT}"
    assert kinds(document)["unreadable_formula"] == (1,)
    assert why in message(document, "unreadable_formula")


def test_an_unknown_glyph_in_a_line_warns_but_a_bullet_does_not():
    document = read(line("R:Let¦0.4¦M:x¦0.3¦S:\ufffd¦0.3¦M:y¦0.4¦R:hold."))
    assert (document.markdown, kinds(document)["unreadable_formula"]) == ("Let x \ufffd y hold.", (1,))
    for quiet in ("S:\ufffd¦0.4¦R:An item", "R:An item¦0.4¦M:x¦S:\ufffd"):
        assert "unreadable_formula" not in kinds(read(line(quiet)))


def test_nesting_and_size_are_bounded():
    powers = [each for n in range(30) for each in at("M", "x", 100 + 5 * n, 330 - 3.5 * n, 7)]
    deep = tagged_file([], line("M:y¦0.3¦R:=¦0.3¦M:x", 79, 334) + powers)
    assert "nested too deeply" in message(read(deep), "unreadable_formula")
    long = [*at("M", "x+" * 1600, 20, 130, 0.32), *at("R", "(1)", 580, 130, 0.32)]
    assert "too large" in message(read(long), "unreadable_formula")


def test_cutting_never_leaves_half_a_formula():
    file, whole = file_of(INLINE), r"$x_{i} = \alpha$"
    parts = [read(file, max_text_bytes=room).markdown for room in range(1, 40)]
    parts += [chunk.markdown for size in range(6, 30) for chunk in read(file).chunks(max_size=size)]
    assert all("$" not in part.replace(whole, "") for part in parts)
    assert any(whole in part for part in parts)


def test_equal_formulas_on_two_lines_stay_two():
    items = line(f"R:{TEXT}¦0.4¦M:x") + line("M:x¦0.4¦R:is the next.", y=112)
    assert markdown(items) == "$x$ $x$ is the next."


def test_in_a_table_with_merged_cells_a_formula_is_html_safe():
    grid = [each for y in (90, 110, 130, 150) for each in rule(70, 270, y)]
    grid += ["70 642 0.4 60 re f 270 642 0.4 60 re f 170 642 0.4 40 re f "]
    cells = (
        at("R", "A heading over both columns", 100, 104)
        + at("R", "one", 80, 124)
        + line("M:a¦0.3¦M:<¦0.3¦M:b", 180, 124)
    )
    assert ">$a &lt; b$</t" in markdown(grid + cells + at("R", "two", 80, 144) + at("R", "three", 180, 144))


def test_sideways_text_and_right_to_left_lines_are_kept():
    sideways = ["BT /F1 10 Tf 0 1 -1 0 40 300 Tm (Sideways) Tj ET "]
    assert markdown(INLINE + sideways) == "Let $x_{i} = \\alpha$ be given.\n\nSideways"
    assert "$" not in markdown(line("T:םולש םלוע¦0.4¦M:x¦0.3¦R:=¦0.3¦M:y"))
    assert markdown(["q 0 1 -1 0 792 0 cm ", *line("M:x", 100, 400), "Q "]) == "x"


def test_the_round_trip_writes_the_same_formulas_for_a_seed():
    first, again, other = ([author.formula(True) for _ in range(20)] for author in map(round_trip.Author, (1, 1, 2)))
    assert first == again != other
    assert round_trip.essence(r"\left( a \, \widehat{b} \right)") == round_trip.essence(r"(a\hat{b})")
