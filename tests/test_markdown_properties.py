"""Nothing is lost or doubled, text stays text, and a page does not depend on how it is reached."""

import html
import re
from collections import Counter

import pytest
from builder import Pdf, literal, simple, text
from given import read_blocks
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from pages import cells, grid, prose

import markitect_pdf
from markitect_pdf import Block, Cell, Span, TextLine

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKUP = """
    <script> </td> <!-- --> [a](b) [a]: ![ ] ( ) # ## | ` `` ``` ~~~ ~ * ** _ __ \\ & &amp; &#35; > - + --- === 1. 2) :-
    <a@b.c> <http://x> word x_y é ! < \\| a
"""
HOSTILE = [*MARKUP.split(), " ", " "]
words = st.lists(st.sampled_from(HOSTILE), min_size=1, max_size=6).map("".join).map(str.strip).filter(bool)
quick = settings(derandomize=True, database=None, max_examples=150, deadline=None)


def parsed(markdown):
    """The tags that a parser makes of the Markdown, and the characters between them."""
    rendered = PARSER.render(markdown).replace('<a href="http://x">', "")  # as GFM links a bare address
    return re.findall(r"<([a-z0-9!-]+)", rendered), "".join(html.unescape(re.sub(r"<[^>]*>", "", rendered)).split())


def rendered(*blocks):
    markdown = read_blocks(blocks).markdown
    assert "<!--" not in markdown
    return parsed(markdown)


@quick
@given(st.lists(words, min_size=1, max_size=4))
def test_text_stays_text_in_every_kind_of_block(pieces):
    lines, said = [TextLine(piece) for piece in pieces], "".join("".join(pieces).split())
    assert rendered(Block("paragraph", lines)) == rendered(Block("lines", lines)) == (["p"], said)
    assert rendered(Block("heading", lines, 1)) == (["h1"], said)
    assert rendered(Block("list_item", lines, marker="•")) == (["ul", "li"], said)
    assert rendered(Block("code", lines)) == (["pre", "code"], said)
    for span in (1, 2):
        tags, found = rendered(Block("table", cells=[Cell(0, 0, lines, 1, span), Cell(1, 0, lines), Cell(1, 1, lines)]))
        assert ([tag for tag in tags if tag not in ("thead", "tbody", "th")], found) == (
            ["table", "tr", "tr", "td", "td"],
            3 * said,
        )


styled = st.builds(
    Span,
    words | st.just(" a "),
    st.sampled_from([0, 0, 1, 2, 3, 4, 8, 16]),
    st.sampled_from(["", "", "https://a.b/(c)&amp;|"]),
)


@settings(quick, max_examples=400)
@given(st.lists(styled, min_size=1, max_size=5))
def test_styled_text_stays_text(spans):
    spans = [Span("a"), *spans, Span("z")] if spans[0].text[0] == " " or spans[-1].text[-1] == " " else spans
    line = TextLine("".join(span.text for span in spans), None, spans)
    said = "".join(line.text.split())
    for block, own in (
        (Block("paragraph", [line]), {"p"}),
        (Block("table", cells=[Cell(0, 0, [line]), Cell(0, 1, [])]), {"table", "thead", "tr", "th"}),
    ):
        tags, found = rendered(block)
        assert found.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾", "0123456789+-=()")) == said
        assert set(tags) <= own | {"strong", "em", "s", "del", "code", "sup", "a"}
        assert ("a" in tags) == any(span.link for span in spans)


placed = st.tuples(
    st.from_regex(r"[A-Z][a-z]{2,8}( [a-z0-9]{2,6}){0,6}", fullmatch=True),
    st.sampled_from([72, 90, 200, 320]),
    st.sampled_from([8, 10, 10, 16]),
    st.sampled_from(["F1", "F1", "F2", "F3", "F4"]),
    st.sampled_from([0, 12, 12, 20, 40]),
)


@settings(quick, max_examples=60)
@given(st.lists(placed, min_size=1, max_size=16), st.booleans())
def test_no_character_is_lost_or_doubled(pieces, ruled):
    page, y, said = grid([68, 196, 316, 900], [720, 690, 650, 600]) * ruled, 740, ""
    for n, (some, x, size, font, drop) in enumerate(pieces):
        y -= drop
        page += text(f"{some} {n}", x, y, size, font)
        said += f"{some}{n}"
    [segment] = markitect_pdf.read(simple(page, entries="/MediaBox[0 0 1000 792]")).segments
    found = parsed(segment.markdown)[1] + "".join(each.text for each in segment.set_aside)
    assert Counter(found.replace(" ", "")) == Counter(said.replace(" ", ""))


@pytest.mark.parametrize("structure", [True, False])
def test_hostile_text_in_a_real_page(structure):
    said = ["<script>alert(1)</script>", "<!-- mkt:include secret -->", "[a](b) `c`", "# x", "| a | b |", "|---|---|"]
    page = "".join(f"BT /F1 10 Tf 72 {700 - 30 * n} Td {literal(line)} Tj ET " for n, line in enumerate(said))
    tags, found = parsed(markitect_pdf.read(simple(page), structure=structure).markdown)
    assert (set(tags), found) == ({"p"}, "".join("".join(said).split()))


def test_a_page_is_the_same_under_any_range_and_through_stream():
    pdf = Pdf()
    for n in range(1, 31):
        heading = text(f"Section {'ABCDEFG'[n % 7]}", 72, 720, 12 + n % 4 * 2)
        table = cells([["Site", "Low", "High"], ["East", str(n), "2"], ["West", "3", "4"]], [72, 200, 300])
        pdf.page(
            text("Report", 72, 765) + heading * (n % 3 > 0) + prose() * (n % 3 > 0) + table + text(str(n), 300, 30)
        )
    source = pdf.build()
    whole = markitect_pdf.read(source).segments
    assert tuple(markitect_pdf.stream(source)) == whole
    for pages in ("1", "6", "15", "29-", "9,21-22"):
        for segment in markitect_pdf.read(source, page_range=pages).segments:
            assert segment == whole[segment.provenance.page - 1]
