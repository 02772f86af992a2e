"""What Pandoc, remark and GitHub make of our dollar signs and addresses."""

import pytest
from formula_pages import at, between_text, line, read
from given import read_blocks

from markitect_pdf import Block, Cell, Span, TextLine
from markitect_pdf.model.blocks import BOLD, CODE, SUPERSCRIPT

SQUARE = between_text(line("M:y¦0.3¦R:=¦0.3¦M:x¦R^:2", 240, 130))


def test_a_display_has_its_signs_on_lines_of_their_own_in_chunks_too():
    document, whole = read(SQUARE), "$$\ny = x^{2}\n$$"
    assert whole in document.markdown.split("\n\n")
    parts = [chunk.markdown for size in range(8, 120, 5) for chunk in document.chunks(max_size=size)]
    assert {each for part in parts for each in part.split("\n\n") if "$" in each} == {whole}


def test_a_display_is_located():
    segment = read(SQUARE).segments[0]
    start = segment.markdown.index("y = x")
    [box] = segment.locate(start, start + 1, words=True)
    assert (round(box[0]), round(box[2])) == (240, 245)


@pytest.mark.parametrize("sign", [">", "="])
def test_a_display_starts_no_quotation_or_heading(sign):
    items = between_text(line(f"M:{sign}¦0.3¦M:x", 240, 130), at("R", "(1)", 430, 130))
    assert f"$$\n{{}}{sign} x \\tag{{1}}\n$$" in read(items).markdown


def table(*texts, span=1, **options):
    cells = [Cell(0, 0, [TextLine("Fees")], 1, span)]
    cells += [Cell(1 + n // 2, n % 2, [TextLine(text)]) for n, text in enumerate(texts)]
    return read_blocks([Block("table", cells=cells)], **options)


@pytest.mark.parametrize("texts", [("$5", "6$"), ("($)", "a", "b", "($)"), ("$x$", "a")])
def test_dollar_signs_that_could_pair_over_cells_are_escaped(texts):
    assert "$" not in table(*texts).markdown.replace("\\$", "")
    assert "$" not in table(*texts, span=2).markdown and "&#36;" in table(*texts, span=2).markdown
    assert table(*texts, span=2).tables[0].to_csv().count("$") == 2
    assert table(*texts, span=2, formulas=False).markdown.count("$") == 2


def test_prices_that_cannot_pair_stay_as_they_are():
    assert "| $5 | $6 |" in table("$5", "$6").markdown
    assert "<td>$5</td><td>$6</td>" in table("$5", "$6", span=2).markdown


def block(kind, *spans):
    return Block(kind, [TextLine("".join(span.text for span in spans), None, spans)])


def test_markup_before_a_dollar_sign_lets_it_close():
    assert read_blocks([block("paragraph", Span("$5 or "), Span("$x", BOLD))]).markdown == r"\$5 or **\$x**"


@pytest.mark.parametrize("mark", ["1", "*"])
@pytest.mark.parametrize(
    ("span", "written"),
    [
        (Span("https://example.org/a"), "<https://example.org/a>"),
        (Span("(https://example.org/a)."), "(<https://example.org/a>)."),
        (Span("www.example.org,"), "[www.example.org](http://www.example.org),"),
        (Span("https://example.org/a", BOLD), "**<https://example.org/a>**"),
        (Span("https://example.org/a", CODE), "`https://example.org/a`"),
        (Span("https://example.org/a now"), "https://example.org/a now"),
    ],
)
def test_an_address_does_not_swallow_the_mark_of_a_note(span, written, mark):
    raised = Span(mark, SUPERSCRIPT)
    text = read_blocks([block("paragraph", span, raised), block("footnote", raised, Span("By eye."))]).markdown
    assert text.startswith(written + ("[^1]" if mark == "1" else "[^p1-n1]"))
