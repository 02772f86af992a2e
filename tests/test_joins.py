"""Text runs on over page ends, and only where it should."""

import pytest
from builder import lines, simple, text
from font_builder import width
from given import read_blocks
from pages import PROSE, SENTENCE, cells, grid, markdown, pipes, prose

import markitect_pdf as mp
from markitect_pdf import Block, Span, TextLine
from markitect_pdf.model.blocks import BOLD, SUPERSCRIPT

CUT = [
    "The keeper of the lock wrote down the level of the water on",
    "each morning of the year, and he sent his book of figures to the",
]
REST = ["office in the town, where a clerk made a fair copy of them all", "for the board."]
NAMED_REST = ["Harbour Board in the town, where a clerk made a fair copy of it", "for the members."]
FIRST, SECOND = lines(CUT, y=400), lines(REST, y=640)
HEAD, TAIL = " ".join(CUT), " ".join(REST)
WHOLE = f"{HEAD} {TAIL}"
ROWS = [["Site", "Depth"], ["Pier", "4.5"], ["Lock", "3.0"]]
TABLE = grid([66, 190, 300], [574, 554, 534, 514]) + cells(ROWS, [72, 200], 560)
PICTURE = "q 200 0 0 100 72 450 cm BI/W 1/H 1/BPC 8/CS/G ID x EI Q\n"
FIGURE = PICTURE + text("Figure 1: The lock at low water.", y=435)


def lowered(content, by):
    return f"q 1 0 0 1 0 {-by} cm {content} Q\n"


def blocks(*contents, **options):
    return markdown(*contents, **options).split("\n\n")


def test_a_paragraph_runs_on_and_its_segments_stay_apart():
    doc = mp.read(simple(FIRST, SECOND))
    assert doc.markdown == doc.text == WHOLE
    assert [each.markdown for each in doc.segments] == [HEAD, TAIL]
    assert [page for page, _ in doc.locate(0, len(WHOLE))] == [1, 1, 2, 2]


def test_a_cut_word_is_mended():
    second = lines(["tendent of the harbour, who made a fair copy of all of them", "by hand."])
    assert "to the superintendent of the" in markdown(lines([CUT[0], CUT[1] + " superin-"], y=400), second)


def test_a_paragraph_runs_over_three_pages():
    middle = [
        "office in the town, where a clerk kept them for many years in",
        "a chest, until they were all carried up the hill to the new post",
    ]
    assert blocks(FIRST, lines(middle, y=550), SECOND) == [" ".join([*CUT, *middle, *REST])]


@pytest.mark.parametrize(
    ("before", "after", "joins"),
    [
        (FIRST, lines(NAMED_REST), True),
        (lines([CUT[0], "each morning to the"], y=400), SECOND, True),
        (lines([CUT[0], CUT[1] + " co."], y=400), SECOND, True),
        (lines([CUT[0], CUT[1] + " (A;"], y=400), lines(NAMED_REST), True),
        (text(CUT[0], y=400), lines(NAMED_REST), True),
        (FIRST, text("Harbour Board."), True),
        (FIRST, lines(REST, font="F3"), True),
        (text("Signed by the keeper", y=400), lines(NAMED_REST), False),
        (lines([CUT[0], "each morning"], y=400), lines(NAMED_REST), False),
        (lines([CUT[0], "each morning."], y=400), SECOND, False),
        (prose(y=400), lines(NAMED_REST), False),
        (FIRST, lines(NAMED_REST, font="F3"), False),
        (FIRST, lines(REST, size=9, pitch=11), False),
        (FIRST, text(NAMED_REST[0], 90) + lines(PROSE[1:], y=688), False),
        (FIRST, text(NAMED_REST[0]) + lines(PROSE[1:], 90, 688), False),
        (FIRST, text("Findings", y=730, size=16, font="F2") + SECOND, False),
        (FIRST + text("Findings", y=340, size=16, font="F2"), SECOND, False),
        (FIRST, lines(["x = level(day)", "print(x)"], font="F4"), False),
        (FIRST, lines(["• one of the books", "• another of the books"]), False),
    ],
)
def test_what_shows_that_a_paragraph_goes_on(before, after, joins):
    doc = mp.read(simple(before, after))
    apart = "\n\n".join(each.markdown for each in doc.segments)
    assert doc.markdown == (apart.replace("\n\n", " ") if joins else apart)


def justified(rows):
    spacings = [(300 - sum(map(width, row)) / 100) / row.count(" ") for row in rows]
    return "".join(
        f"{gap:.4f} Tw " + text(row, y=400 - 12 * n) for n, (row, gap) in enumerate(zip(rows, spacings, strict=True))
    )


def test_a_stretched_line_goes_on_even_after_a_full_stop():
    assert len(blocks(justified([CUT[0], *PROSE]), lines(NAMED_REST))) == 1
    assert len(blocks(justified(PROSE), lines(NAMED_REST))) == 2
    assert len(blocks(lines([PROSE[2]] * 4, y=400), lines(NAMED_REST))) == 2


def test_floats_wait_for_the_end_of_the_paragraph():
    assert blocks(FIRST + lowered(TABLE, 300), lowered(FIGURE, -220) + SECOND + prose(y=580)) == [
        WHOLE,
        pipes(ROWS),
        "<!-- figure -->",
        "Figure 1: The lock at low water.",
        SENTENCE,
    ]


def test_floats_keep_their_places_beside_a_paragraph_that_has_ended():
    assert blocks(prose(y=620) + TABLE, prose(y=500)) == [SENTENCE, pipes(ROWS), SENTENCE]


def test_a_kept_margin_line_waits():
    header = text("Journal of Tides", y=765, size=8)
    assert blocks(FIRST, header + SECOND, header + prose(y=500))[:2] == [WHOLE, "Journal of Tides"]


def test_a_paragraph_passes_a_page_of_floats_and_small_print():
    label = text("drawn from the keeper's own book", y=300, size=7)
    assert blocks(FIRST, TABLE, SECOND) == [WHOLE, pipes(ROWS)]
    assert blocks(FIRST, label, lowered(label, -400) + SECOND)[0] == WHOLE


def test_a_paragraph_passes_no_listing():
    listing = lines(["x = level(day)", "print(x)"], y=200, size=7, font="F4", pitch=9)
    for pages in ((FIRST + listing, SECOND), (FIRST, listing, SECOND), (FIRST, lowered(listing, -480) + SECOND)):
        assert blocks(*pages)[::2] == [HEAD, TAIL]


def test_past_other_text_only_a_cut_sentence_goes_on():
    short, label = lines([CUT[0], "each morning to the"], y=400), text("Low water.", y=200, size=7)
    above = lowered(label, -480)
    for pages in (
        (lines([CUT[0], "each morning, J."], y=400) + label, SECOND),
        (short, above + SECOND),
        (short, label, SECOND),
        (short, TABLE, above + SECOND),
    ):
        assert blocks(*pages)[-1] == TAIL
    assert blocks(short, TABLE, SECOND)[0].endswith(TAIL)


@pytest.mark.parametrize(
    "between",
    [
        "",
        text("A page of its own, with a paragraph that starts here.", 90, 500) + lines([*PROSE, "So it ends."], y=488),
        text("Plates", y=600, size=16, font="F2") + TABLE,
    ],
)
def test_a_paragraph_passes_no_other_page(between):
    found = blocks(FIRST, between, SECOND)
    assert found[0] == HEAD and found[-1] == TAIL


def test_nothing_joins_over_a_page_that_is_not_selected():
    assert blocks(FIRST, TABLE, SECOND, page_range="1,3") == [HEAD, TAIL]
    assert blocks(FIRST, TABLE, SECOND, page_range="2-3") == [pipes(ROWS), TAIL]
    assert blocks(prose(y=500), FIRST, SECOND, page_range="2-3") == [WHOLE]


@pytest.mark.parametrize(
    ("pages", "verdicts"),
    [
        ([FIRST, "612 0 0 792 0 0 cm BI/W 1/H 1/BPC 8/CS/G ID x EI", SECOND], ["text", "scanned", "text"]),
        ([FIRST + "/Lost Do", SECOND], ["partial", "text"]),
        ([FIRST, "/Lost Do " + SECOND], ["text", "partial"]),
    ],
)
def test_nothing_joins_over_what_was_not_read(pages, verdicts):
    doc = mp.read(simple(*pages))
    assert [each.verdict for each in doc.quality.verdicts] == verdicts
    assert doc.markdown == f"{HEAD}\n\n{TAIL}"


@pytest.mark.parametrize(
    ("options", "between"),
    [
        ({"page_separator": "\n\n"}, "\n\n"),
        ({"page_separator": "\f"}, "\f"),
        ({"include_page_breaks": True}, "\n\n<!-- page: 2 -->\n\n"),
        ({"structure": False}, "\n\n"),
    ],
)
def test_options_that_keep_pages_apart(options, between):
    assert f"figures to the{between}office in" in markdown(FIRST, SECOND, **options)


def code(rows, x=72, y=700):
    return "".join(
        text(row.strip(), x + 6 * (len(row) - len(row.lstrip())), y - 12 * n, font="F4") for n, row in enumerate(rows)
    )


@pytest.mark.parametrize(("margin", "indent"), [(72, 4), (75, 0), (312, 0)])
def test_a_listing_runs_on_with_its_indents(margin, indent):
    found = markdown(
        prose() + code(["def level(day):", "    high = peak(day)"], y=400),
        code(["    low = ebb(day)", "    return high - low"], margin, 600) + prose(y=500),
    )
    pad = " " * indent
    assert f"```\ndef level(day):\n    high = peak(day)\n{pad}low = ebb(day)\n{pad}return high - low\n```" in found


def test_prose_does_not_resume_a_listing():
    assert blocks(prose() + code(["x = level(day)", "print(x)"], y=400), SECOND)[-1] == TAIL


def items(*rows, x=72, y=600):
    """Each two spaces at a row's start are one step in."""
    return "".join(text(row.strip(), x + 9 * (len(row) - len(row.lstrip())), y - 14 * n) for n, row in enumerate(rows))


@pytest.mark.parametrize("margin", [72, 54, 90], ids=["same", "left", "right"])
@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (["1. Ebb", "2. Flow"], ["3. Slack", "4. Surge"], "1. Ebb\n2. Flow\n3. Slack\n4. Surge"),
        (["1. Ebb", "2. Flow"], ["1. Slack", "2. Surge"], None),
        (
            ["1. Neap tides come twice in each month", "2. Ebb", "  a) weak", "  b) strong"],
            ["  c) none", "  d) all", "3. Flow comes twice in each day", "4. Slack"],
            "1. Neap tides come twice in each month\n2. Ebb\n"
            "   - a) weak\n   - b) strong\n   - c) none\n   - d) all\n3. Flow comes twice in each day\n4. Slack",
        ),
        (
            ["• Ebb", "  1. weak", "  2. strong"],
            ["  3. none", "  4. all"],
            "- Ebb\n  1. weak\n  2. strong\n  3. none\n  4. all",
        ),
        (
            ["• Ebb", "  a) weak", "  b) strong"],
            ["  c) none", "  d) all"],
            "- Ebb\n  - a) weak\n  - b) strong\n  - c) none\n  - d) all",
        ),
        (["• Ebb", "• Flow"], ["  • weak", "• Slack", "  • long"], "- Ebb\n- Flow\n  - weak\n- Slack\n  - long"),
    ],
)
def test_a_list_keeps_its_depths_whatever_the_margin(first, second, expected, margin):
    found = markdown(items(*first, y=400), items(*second, x=margin))
    if expected:
        assert found == expected
    else:  # Markdown would count on, so the numbers of a list that starts again are text or open an inner list
        inner = "1. Ebb\n2. Flow\n   1. Slack\n   2. Surge"
        assert found == (inner if margin > 72 else "- 1\\. Ebb\n- 2\\. Flow\n- 1\\. Slack\n- 2\\. Surge")


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        (["  • long", "• Flow"], ["  - long", "- Flow"]),
        (["  • long", "  • short"], ["  - long", "  - short"]),
        (["  1) long", "  2) short"], ["  1) long", "  2) short"]),
        (["    1) long", "    2) short"], ["    1) long", "    2) short"]),
    ],
)
def test_indents_decide_where_markers_do_not(second, expected):
    assert markdown(items("• Ebb", "  • weak", y=400), items(*second)).split("\n") == ["- Ebb", "  - weak", *expected]


def test_an_item_runs_on_and_its_list_after_it():
    first = text("• Ebb", y=414) + text("• " + CUT[0], y=400) + text(CUT[1], 78.3, 388)
    assert markdown(first, lines(REST, 78.3, 640) + items("• Flow", y=610)) == f"- Ebb\n- {WHOLE}\n- Flow"


def test_a_figure_stays_under_its_item_and_a_note_waits():
    note = text("1 Measured by the keeper of the lock.", y=120, size=7)
    found = blocks(prose() + items("• Ebb", "• Flow") + note, items("• Slack", "• Surge", y=500))
    assert found[1:] == ["- Ebb\n- Flow\n- Slack\n- Surge", "1 Measured by the keeper of the lock."]
    found = blocks(items("• Ebb", "• Flow") + FIGURE, items("• Slack", "• Surge", y=500))
    assert (found[0], found[1], found[-1]) == ("- Ebb\n- Flow", "<!-- figure -->", "- Slack\n- Surge")


def marked(before, mark, after="", y=640, size=10):
    raised = f"/F1 {size * 0.65} Tf {size * 0.35} Ts ({mark}) Tj 0 Ts /F1 {size} Tf"
    return f"BT /F1 {size} Tf 72 {y} Td ({before}) Tj {raised} ({after}) Tj ET\n"


def note(mark, words="Measured by the keeper.", y=120):
    return marked("", mark, words, y, 8)


CLAIM = prose() + marked("The tide was high", "1", " on that day.")


def test_a_note_is_linked_to_its_mark():
    doc = mp.read(simple(CLAIM + note("1")))
    assert doc.markdown.endswith("The tide was high[^1] on that day.\n\n[^1]: Measured by the keeper.")
    assert doc.text == doc.segments[0].text and doc.text.endswith("high¹ on that day.\n\n¹Measured by the keeper.")


@pytest.mark.parametrize(
    ("foot", "definition"),
    [
        (text("1. Measured by eye.", y=120, size=8), None),
        (text("1 Measured by eye.", y=120, size=8), "Measured by eye."),
        (note("1", "20 days later."), "20 days later."),
    ],
)
def test_the_ways_in_which_a_note_is_marked(foot, definition):
    assert markdown(CLAIM + foot).endswith(f"[^1]: {definition}" if definition else "Measured by eye.")


def test_a_note_waits_and_labels_stay_unique():
    again = marked("The tide was low", "1", " on the next.", 560) + note("1", "Measured by the clerk.", 160)
    assert blocks(CLAIM + FIRST + note("1"), SECOND + again)[2:] == [
        WHOLE,
        "[^1]: Measured by the keeper.",
        "The tide was low[^p2-1] on the next.",
        "[^p2-1]: Measured by the clerk.",
    ]


def test_a_symbol_gets_a_label():
    found = markdown(prose() + marked("The tide was high", "\xa7", " on that day.") + note("\xa7"))
    assert found.endswith("high[^p1-n1] on that day.\n\n[^p1-n1]: Measured by the keeper.")


@pytest.mark.parametrize(
    "page",
    [
        CLAIM + note("2"),
        CLAIM + marked("It was low", "1", " on the next.", 600) + note("1"),
        CLAIM + note("1") + note("1", "Measured by the clerk.", 105),
        prose() + note("1") + note("1", "Measured by the clerk.", 105),
        CLAIM + TABLE.replace(text("Pier", 72, 540), marked("Pier", "1", y=540)) + note("1"),
        prose() + TABLE.replace(text("Pier", 72, 540), marked("Pier", "1", y=540)) + note("1"),
        prose() + marked("The basin covers 40 km", "2", " in all.") + note("2"),
        prose() + marked("It holds 10", "6", " litres in all.") + note("6"),
        CLAIM + note("1", "Keeper, ) Tj /F1 5 Tf 3 Ts (2) Tj 0 Ts /F1 8 Tf (Clerk of the board"),
        prose() + text("The tide was high, ", y=640) + text("1", 152, 640, font="F2") + note("1"),
    ],
    ids=["other", "two marks", "two notes", "no mark", "cell too", "cell", "unit", "power", "several", "not raised"],
)
def test_a_doubtful_note_is_left_as_it_is_printed(page):
    doc = mp.read(simple(page))
    assert "footnote" in [block.kind for block in doc.segments[0].blocks]
    assert doc.markdown == doc.segments[0].markdown


def test_a_printed_reference_stays_text():
    found = markdown(CLAIM + text("[^1]: is no note, and x[^1] no mark.", y=600) + note("1"))
    assert "\\[\\^1]: is no note, and x[\\^1] no mark." in found and found.count("[^1]") == 2


def test_text_comes_while_the_file_is_read():
    read = []
    pages = [lines([f"{row} {'x' * (n % 7)}" for row in [REST[0], CUT[0]]], y=300 + n % 9 * 30) for n in range(230)]
    stream = mp.stream(simple(*pages), progress=lambda done, _: read.append(done))
    pieces = [(len(read), piece) for piece in stream.markdown()]
    assert len(pieces) == 2 and pieces[0][0] < 210
    assert "".join(piece for _, piece in pieces).count("keeper") == 230


def item(marker, level=0, left=72):
    return Block("list_item", [TextLine("x", (left, 0, 200, 10))], level, marker)


@pytest.mark.parametrize(
    ("inner", "marker", "follows"),
    [
        ("(b)", "(c)", True),
        ("(b)", "c)", False),
        ("(1)", "(b)", False),
        ("(b)", "(2)", False),
        ("(ii)", "(j)", False),
        ("–", "–", True),
    ],
)
def test_an_item_at_the_outer_margin_is_inner_only_if_its_marker_follows(inner, marker, follows):
    doc = read_blocks([item("•"), item(inner, 1, 90)], [item(marker), item("◦", 1, 74)])
    assert [len(row) - len(row.lstrip()) for row in doc.text.split("\n")] == [0, 2, 2 * follows, 2 * follows + 2]


def test_a_list_ends_at_a_page_without_items():
    foot = Block("footnote", [TextLine("By eye.")])
    assert read_blocks([item("•")], [foot], [item("•")]).markdown == "- x\n\nBy eye.\n\n- x"
    assert read_blocks([item("•"), foot, item("•")]).markdown == "- x\n\nBy eye.\n\n- x"


def with_note(*foot):
    claim = Block("paragraph", [TextLine("1 Tide", None, [Span("1", SUPERSCRIPT), Span(" Tide")])])
    return read_blocks([claim, Block("footnote", [TextLine("".join(span.text for span in foot), None, foot)])]).markdown


def test_a_mark_may_open_a_paragraph_and_a_note_needs_words():
    assert with_note(Span("1", BOLD), Span(". By eye")) == "[^1] Tide\n\n[^1]: By eye"
    assert "[^" not in with_note(Span("1", SUPERSCRIPT)) + with_note(Span("1.5 m by eye"))


def test_a_listing_keeps_its_empty_lines():
    found = markdown(
        prose() + code(["def f():", "    a = 1"], y=400),
        code(["    b = 2", "    c = 3", "", "    d = 4"], y=600) + prose(y=500),
    )
    assert "    c = 3\n\n    d = 4\n" in found


def test_a_semicolon_ends_an_item():
    first = text("• Ebb", y=414) + text("• " + CUT[0], y=400) + text(CUT[1] + ";", 78.3, 388)
    assert len(blocks(first, lines(NAMED_REST))) == 2


def test_ragged_lines_that_end_a_sentence_end_the_paragraph():
    assert len(blocks(lines([CUT[0], *PROSE], y=400), lines(NAMED_REST))) == 2


def test_a_heading_in_small_type_stops_the_text():
    title = text("2. Findings", y=300, size=10, font="F2")
    assert blocks(text("1. Method", y=430, font="F2") + FIRST + title, SECOND)[-1] == TAIL


def test_text_of_nearly_the_same_size_is_not_passed():
    ended = lines(["A later paragraph, a little smaller, that comes to its end", "here."], y=300, size=9.9)
    assert blocks(FIRST + ended, lines(NAMED_REST))[0] == HEAD


def test_a_page_of_larger_text_is_not_passed():
    assert blocks(FIRST, lines(["It is set large.", *PROSE], size=11.5, pitch=14), SECOND + prose(y=500))[0] == HEAD
