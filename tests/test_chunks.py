"""Chunks, and the other views of a document or a stream."""

import pickle
import random
import re

import pytest
from builder import lines, simple, text
from given import Given, read_blocks
from pages import prose
from promises import PARSER, check_chunks, check_tables, tokens
from reading import FIXTURES, SAMPLE

import markitect_pdf as mp
from markitect_pdf import Block, Cell, Span, TextLine
from markitect_pdf.model.blocks import BOLD, MATH, SUPERSCRIPT

WORDS = ["tide", "Keeper", "of the", "12", "3.5", "é", "潮汐。", "end.", "Why?", "w" * 45]
WORDS += ["*", "<b>", "|", "`", "[^1]", "#", "&", "_x_"]
SPECIMENS = sorted(FIXTURES.glob("specimens/*.pdf"))[::3]


def styled(*spans):
    return TextLine("".join(span.text for span in spans), None, spans)


def block(kind, words, **fields):
    return Block(kind, [TextLine(words)], **fields)


def paragraph(words):
    return block("paragraph", words)


def heading(words, level=1):
    return block("heading", words, level=level)


def table(rows, **fields):
    made = [Cell(r, c, [TextLine(words)]) for r, row in enumerate(rows) for c, words in enumerate(row)]
    return Block("table", cells=made, **fields)


def cut(blocks, max_size):
    return [each.markdown for each in check_chunks(read_blocks(blocks), max_size)]


def random_block(pick, with_tables):
    def line(end=""):
        spans = [
            Span(word + " ", pick.choice([0, 0, 0, BOLD]), pick.choice(["", "", "", "https://a.org/b"]))
            for word in pick.choices(WORDS, k=pick.randint(0, 6))
        ]
        return styled(*spans, Span(pick.choice(WORDS) + end))

    kind = pick.choice(
        [
            "heading",
            "paragraph",
            "list_item",
            "list_item",
            "code",
            "caption",
            "footnote",
            "figure",
            *["table"] * with_tables,
        ]
    )
    if kind == "table":
        height, tall = pick.randint(3, 9), pick.randint(1, 2)
        made = [
            Cell(r, c, [line()], tall if (r, c) == (1, 0) else 1)
            for r in range(height)
            for c in range(2)
            if (r, c, tall) != (2, 0, 2)
        ]
        return Block(kind, cells=made, header_rows=pick.randint(0, 1), continued=pick.random() < 0.5)
    lines = [*(line(" ") for _ in range(pick.randint(0, 4))), line()]
    return Block(kind, lines, pick.randint(0, 2), pick.choice(["•", "1.", "2.", "(a)"]) * (kind == "list_item"))


@pytest.mark.parametrize("seed", range(24))
def test_the_promises_hold_for_random_blocks(seed):
    pick = random.Random(seed)
    pages = [[random_block(pick, seed % 2) for _ in range(pick.randint(0, 5))] for _ in range(3)]
    doc = read_blocks(*pages)
    check_tables(doc)
    for max_size, size in ((5, len), (40, len), (250, len), (2000, len), (5, tokens), (60, tokens)):
        chunks = check_chunks(doc, max_size, size)
        assert not re.search(r"<b>", "".join(PARSER.render(each.markdown) for each in chunks))
    assert tuple(mp.stream(b"", backend=Given(*pages)).chunks(60, tokens)) == chunks


@pytest.mark.parametrize("path", SPECIMENS, ids=lambda path: path.stem)
def test_the_promises_hold_for_printed_documents(path):
    doc = mp.read(path)
    check_tables(doc)
    check_chunks(doc, 100, tokens)
    assert tuple(mp.stream(path).chunks(700)) == check_chunks(doc, 700)
    assert tuple(mp.stream(path).tables()) == doc.tables and tuple(mp.stream(path).figures()) == doc.figures
    assert "".join(mp.stream(path).markdown()) == doc.markdown and "".join(mp.stream(path).text()) == doc.text
    copy = pickle.loads(pickle.dumps(doc))
    assert copy == doc == mp.read(path) and hash(copy) == hash(doc)
    assert (copy.chunks(), copy.to_dict()) == (doc.chunks(), doc.to_dict())


LONG = "The keeper wrote down the level of the water."


def test_a_chunk_stays_in_its_section():
    doc = read_blocks(
        [heading("Tides"), heading("Ebb", 2), paragraph(LONG), paragraph(LONG), heading("Flow", 2), paragraph(LONG)],
        [heading("Locks"), paragraph(LONG)],
    )
    assert [(each.section, each.pages, each.markdown.split("\n")[0]) for each in doc.chunks(200)] == [
        (("Tides", "Ebb"), (1,), "# Tides"),
        (("Tides", "Flow"), (1,), "## Flow"),
        (("Locks",), (2,), "# Locks"),
    ]


def test_small_neighbours_are_merged_under_what_they_share():
    def sections(*blocks):
        return [each.section for each in read_blocks(blocks).chunks(400)]

    start, small = [heading("Tides"), heading("Ebb", 2)], paragraph("Low.")
    assert sections(*start, small, heading("Flow", 2), small) == [("Tides",)]
    assert sections(*start, small, heading("Flow", 2), paragraph(LONG * 3)) == [("Tides", "Ebb"), ("Tides", "Flow")]
    assert sections(*start, small, heading("Locks"), small) == [("Tides", "Ebb"), ("Locks",)]
    assert sections(*start, heading("Flow", 2), paragraph(LONG * 3)) == [("Tides", "Flow")]
    assert sections(*start, heading("Locks"), paragraph(LONG * 3)) == [("Tides", "Ebb"), ("Locks",)]
    assert sections(*(heading(title) for title in "abcd"), paragraph(LONG * 3)) == [("c",), ("d",)]
    assert cut([paragraph(" ".join([LONG] * 10)), small], 400)[-1] == f"{LONG} {LONG}\n\nLow."


def test_a_paragraph_is_cut_between_sentences_and_keeps_its_heading():
    words = "Dr J. Hull et al. Found it so. See Fig. A for that! It rose by 3.5 m. in all."
    assert cut([paragraph(LONG), heading("Ebb"), paragraph(words)], 50) == [
        LONG,
        "# Ebb\n\nDr J. Hull et al. Found it so.",
        "See Fig. A for that! It rose by 3.5 m. in all.",
    ]


def test_a_heading_keeps_its_text_past_a_note():
    found = read_blocks([heading("Ebb"), block("footnote", "1 By eye.")], [paragraph(f"{LONG} {LONG}")]).chunks(95)
    assert found[0].markdown == f"# Ebb\n\n1 By eye.\n\n{LONG}"


def test_a_list_is_cut_between_items_which_keep_their_numbers_and_peers():
    inner = [block("list_item", f"Berth number {n}", level=1, marker=f"{n}.") for n in range(1, 6)]
    assert cut([block("list_item", "All berths", marker="•"), *inner], 55) == [
        "- All berths\n  1. Berth number 1\n  2. Berth number 2",
        "3. Berth number 3\n4. Berth number 4\n5. Berth number 5",
    ]


def test_a_listing_is_cut_between_lines_and_each_piece_is_fenced():
    listing = Block("code", [TextLine(row) for row in ("def f(x):", "    y = x + 1", "    return y * 2")])
    assert cut([listing], 38) == ["```\ndef f(x):\n    y = x + 1\n```", "```\n    return y * 2\n```"]


ROWS = [["Site", "Depth"], *([f"Berth {n}", f"{n}.5"] for n in range(4))]
HEAD = "| Site | Depth |\n| --- | --- |"


def test_each_piece_of_a_table_has_the_header_and_the_caption_stays():
    caption, rows = block("caption", "Table 1: Depths"), [f"\n| Berth {n} | {n}.5 |" for n in range(4)]
    named = table(ROWS, caption="Table 1: Depths")
    assert cut([paragraph(LONG), caption, named], 102) == [
        LONG,
        "Table 1: Depths\n\n" + HEAD + "".join(rows[:3]),
        HEAD + rows[3],
    ]
    assert cut([named, caption], 102) == [HEAD + "".join(rows[:3]), HEAD + rows[3] + "\n\nTable 1: Depths"]
    assert cut([named, caption], 50) == [*(HEAD + row for row in rows), "Table 1: Depths"]


def test_a_figure_keeps_its_caption_and_its_mark_makes_no_chunk():
    figure, caption = Block("figure", caption="Figure 1: The lock"), block("caption", "Figure 1: The lock")
    assert cut([paragraph(LONG), figure, caption], 65) == [LONG, "<!-- figure -->\n\nFigure 1: The lock"]
    assert cut([paragraph(LONG), Block("figure")], 50) == [LONG]
    assert cut([Block("figure"), paragraph("Ebb tide")], 10) == ["Ebb tide"]


def test_merged_rows_stay_together_or_else_repeat_their_cell():
    made = [
        *table(ROWS[:2]).cells,
        Cell(2, 0, [TextLine("Lock")], 3),
        *(Cell(r, 1, [TextLine(f"{r}.25 at low water")]) for r in (2, 3, 4)),
    ]
    assert [each.count("low water") for each in cut([Block("table", cells=made)], 190)] == [0, 3]
    assert [(each.count("Lock"), each.count("low water")) for each in cut([Block("table", cells=made)], 155)[1:]] == [
        (1, 2),
        (1, 1),
    ]


def test_a_row_that_is_too_large_becomes_text():
    found = cut([table([*ROWS[:2], ["Lock", LONG], ROWS[2]])], 55)
    assert found == [f"{HEAD}\n| Berth 0 | 0.5 |", f"Lock\n\n{LONG}", f"{HEAD}\n| Berth 1 | 1.5 |"]


def test_markup_that_cannot_fit_is_given_up_and_a_power_is_not():
    link = Span("the tide archive", 0, "https://example.org/" + "a" * 40)
    item = Block("list_item", [styled(link, Span(" has 10"), Span("6", SUPERSCRIPT))], marker="12.")
    assert cut([item], 26) == ["12\\.", "the tide archive has 10⁶"]


def test_a_formula_is_never_cut_into_two_copies():
    formula = Span("a + b. C", MATH, "a+b.C")
    doc = read_blocks([Block("paragraph", [styled(Span("We know that "), formula, Span(" holds here"))])])
    for max_size in range(3, 40):
        pieces = check_chunks(doc, max_size)
        assert sum(each.markdown.count("$") for each in pieces) in (0, 2)
        assert max_size < 12 or any("a + b. C" in each.text for each in pieces)


def test_ids_are_unique_and_do_not_depend_on_the_range():
    pages = [[heading(title), paragraph(LONG)] * 2 for title in ("Ebb", "Flow")]
    ids = [each.id for each in read_blocks(*pages).chunks(60)]
    assert len(set(ids)) == 4 and [each.id for each in read_blocks(*pages, page_range="2").chunks(60)] == ids[2:]


def test_a_chunk_has_the_boxes_of_its_own_lines():
    doc = mp.read(SAMPLE)
    assert [box for each in doc.chunks() for box in each.boxes] == list(doc.locate(0, len(doc.markdown)))


@pytest.mark.parametrize("arguments", [(0,), (1.5,), (10, None), (10, str.split), (1, tokens)])
def test_bad_sizes_are_refused(arguments):
    with pytest.raises(mp.InvalidOptionError, match="size"):
        mp.read(SAMPLE).chunks(*arguments)


@pytest.mark.parametrize("second", [next, mp.SegmentStream.text, mp.SegmentStream.tables])
def test_a_stream_gives_one_view(second):
    pages = mp.stream(SAMPLE)
    chunks = pages.chunks()
    with pytest.raises(mp.InvalidOptionError, match="one view"):
        second(pages)
    assert tuple(chunks) == mp.read(SAMPLE).chunks() and pages.quality == mp.read(SAMPLE).quality


def test_a_closed_stream_gives_no_more():
    with mp.stream(SAMPLE) as pages:
        chunks = pages.chunks(100)
        next(chunks)
    assert list(chunks) == [] and pages.quality is None


def test_a_failing_stream_first_gives_what_it_held():
    def stop(done, _):
        if done == 2:
            raise mp.PdfCancelledError("enough")

    chunks = mp.stream(simple(text("Held back"), prose()), progress=stop).chunks()
    assert next(chunks).text == "Held back"
    with pytest.raises(mp.PdfCancelledError):
        next(chunks)


def test_the_markers_of_a_list_count_and_no_item_is_cut_for_them():
    items = [block("list_item", "Berth one. Berth two.", marker=f"({letter * 4})") for letter in "ab"]
    assert cut([heading("Ebb"), *items], 58) == [
        "# Ebb\n\n- (aaaa) Berth one. Berth two.",
        "- (bbbb) Berth one. Berth two.",
    ]


def test_only_small_pieces_are_merged_and_in_one_section_with_any():
    sections = [
        each.section
        for each in read_blocks([heading("Ebb"), paragraph(LONG), heading("Flow"), paragraph(LONG)]).chunks(300)
    ]
    assert sections == [("Ebb",), ("Flow",)]
    assert cut([paragraph("Low."), paragraph(" ".join([LONG] * 3) + " " + "w" * 70)], 190)[0].startswith("Low.\n\nThe")


def test_a_page_without_text_is_in_no_chunk_but_has_its_figure():
    figure = Block("figure", box=(1, 2, 3, 4), caption="Figure 1", alt="A lock")
    doc = read_blocks([heading("Ebb"), paragraph(LONG)], [figure, Block("figure")])
    assert [each.pages for each in doc.chunks()] == [(1,)]
    assert doc.figures == (
        mp.Figure(2, (1, 2, 3, 4), "Figure 1", "A lock", "", ("Ebb",)),
        mp.Figure(2, (0, 0, 0, 0), None, None, "", ("Ebb",)),
    )


def test_pieces_of_lines_keep_their_breaks_and_lose_their_indents():
    rows = [TextLine(row) for row in ("first line", "second line", "    third one", "fourth one")]
    assert cut([Block("lines", rows)], 24) == ["first line\nsecond line", "third one\nfourth one"]
    assert cut([Block("code", [TextLine("    abcdefghij")])], 9)[0] == "abcdefghi"


def test_a_table_of_only_a_header_and_one_with_empty_cells():
    assert cut([table([["Site name", "", "Depth in m"]]), block("caption", "x")], 22) == [
        "Site name\n\nDepth in m",
        "x",
    ]


def test_pieces_name_their_own_pages_and_a_repeated_header_has_no_boxes():
    def part(rows, **fields):
        made = [
            Cell(r, c, [TextLine(words, (c, r, c + 1, r + 1))])
            for r, row in enumerate(rows)
            for c, words in enumerate(row)
        ]
        return Block("table", cells=made, **fields)

    doc = read_blocks([part(ROWS[:3])], [part(ROWS[3:], continued=True, header_rows=0)])
    assert [(each.pages, len(each.boxes)) for each in doc.chunks(50)] == [((1,), 4), ((1,), 2), ((2,), 2), ((2,), 2)]
    doc = mp.read(
        simple(
            lines(["It rose. It fell and then", "it rose. It fell again and"], y=400),
            lines(["rose once more. It fell", "for the last time."]),
        )
    )
    assert [each.pages for each in doc.chunks(36)] == [(1,), (1, 2), (2,)]


def test_chunks_and_lists_come_while_the_file_is_read():
    read = []
    pages = [[paragraph(LONG)]] * 50 + [[block("list_item", "Berth", marker="•")]] * 220
    stream = mp.stream(b"", backend=Given(*pages), progress=lambda done, _: read.append(done))
    seen = [(len(read), each.text[0]) for each in stream.chunks(100)]
    assert seen[0][0] < 10 and next(done for done, start in seen if start == "•") < 260


def test_a_long_word_of_a_paragraph_is_cut_and_nothing_is_added():
    assert cut([paragraph("w" * 12)], 5) == ["wwwww", "wwwww", "ww"]


def test_cells_that_become_text_are_not_cut_to_fill_a_chunk():
    assert (
        cut([table([["Name", "Remark"], ["The old lock", "It is shut. It leaks badly."]])], 36)[-1]
        == "It is shut. It leaks badly."
    )
