"""Which text is a candidate for a table, and where the candidate ends."""

import pytest
from builder import lines, simple, text
from pages import PROSE, stroke
from sketches import is_table, is_text, rows, sketch, tables

import markitect_pdf

RULE = "-" * 40 + "\n"
HEAD, BODY = " Site      Depth      Width\n", " East      11         12\n West      21         22\n"
ROWS = ["#Site|Depth|Width", "East|11|12", "West|21|22"]
STACK = RULE + HEAD + RULE + BODY + RULE


def test_a_table_between_horizontal_rules():
    assert rows(STACK) == rows(RULE + HEAD + BODY + RULE) == ROWS


@pytest.mark.parametrize("middle", ["-" * 30 + "\n", "      " + "-" * 34 + "\n"], ids=["ends sooner", "starts later"])
def test_the_rule_under_a_header_may_be_shorter(middle):
    assert rows(RULE + HEAD + middle + BODY + RULE) == ROWS


def test_a_long_title_of_a_section_stays_in_a_stack():
    assert len(rows(STACK + " A title that runs over them all\n" + RULE + BODY + RULE)) == 6


def test_a_double_rule_parts_nothing():
    assert rows(STACK + " @5\n" + RULE + BODY + RULE) == ROWS + ROWS[1:]


@pytest.mark.parametrize(
    "between",
    [
        " @40\n",
        " Table 2: More\n",
        " ^Inland @16\n",
        " That was all.\n",
        " Inland\n Upstream\n Far away\n",
        " Inland @20\n @20\n",
        " A line that is a good deal wider than the rules of these tables are\n",
    ],
    ids=["white", "a caption", "a heading", "a sentence", "lines", "a loose title", "wide text"],
)
def test_what_stands_between_two_stacks_parts_them(between):
    assert tables(STACK + between + STACK) == [ROWS, ROWS]


@pytest.mark.parametrize(
    "band",
    [
        " Far       1          2 @26\n Away      1          2 @50\n",
        (
            " Far       1          2 @26\n"
            " A line of prose that is as wide as the table\n And another line that is just as wide as it\n"
        ),
    ],
    ids=["a wide gap", "prose"],
)
def test_a_band_that_is_not_all_cells_is_no_part_of_a_stack(band):
    assert tables(RULE + HEAD + RULE + band * 2 + RULE)[0] == [ROWS[0], "Far|1|2"]


def test_columns_of_notes_under_a_stack_are_no_part_of_it():
    notes = (
        " Some words of a note    More words of a note @26\n"
        + " some words of a note    more words of a note @10&\n" * 41
    )
    assert tables(STACK + notes + RULE) == [ROWS]


def test_a_tall_band_of_rows_is_part_of_a_stack():
    assert rows(RULE + HEAD + RULE + BODY * 21 + RULE) == ROWS + ROWS[1:] * 20


def test_a_rule_after_many_rows_ends_no_header():
    assert rows(RULE + HEAD + BODY * 6 + RULE + BODY + RULE) == ROWS + ROWS[1:] * 6


def test_labels_beside_the_rules_belong_to_the_table():
    rule = " " * 10 + "-" * 30 + "\n"
    assert rows(rule + HEAD + rule + BODY + rule) == ROWS


def test_a_header_above_the_rules_and_totals_below_belong_to_the_table():
    assert rows(HEAD + RULE + BODY + RULE + BODY + RULE)[0] == ROWS[0]
    assert rows(STACK + "           Total      34")[-1] == "|Total|34"
    assert rows("                       Metres\n" + STACK)[0] == "#Site<2,1>|Depth<2,1>|Metres"


@pytest.mark.parametrize(
    ("line", "size"), [(("Note:", "Rounded"), 10), (("Rounded", "By hand"), 7)], ids=["a caption", "small"]
)
def test_notes_under_a_stack_leave_it_closed(line, size):
    assert rows(STACK, text(line[0], 80, 642, size) + text(line[1], 170, 642, size)) == ROWS


def test_a_line_centred_over_a_stack_is_no_part_of_it():
    assert rows("                 Soundings\n" + STACK) == ROWS


def test_an_unclosed_last_row_belongs_to_its_stack():
    source = STACK + " Mid       Not        Not\n           Seen       Seen @11\n"
    assert rows(source)[-1] == "Mid|Not Seen|Not Seen"
    assert (
        rows(source + " A sentence that follows the table")[-1] == rows(source + " Later @30")[-1] == rows(source)[-1]
    )
    assert rows(STACK + " Later") == ROWS


BOX = "-" * 24 + "\n"
CELLS = f"{BOX}| Site     | Depth     |\n{BOX}| East     | 11        |\n{BOX}| West     | 21        |\n{BOX}"
IN_FRAME = ["#Site|Depth", "East|11", "West|21"]


def test_two_frames_of_one_width_are_two_tables():
    assert tables(CELLS + "  Inland\n" + CELLS) == [IN_FRAME, IN_FRAME]


def test_rules_that_cross_need_no_frame():
    source = "  Site     | Depth\n" + BOX + "  East     | 11\n" + BOX
    assert rows(source) == IN_FRAME[:2]


def test_boxes_that_lines_join_are_no_lattice():
    box = "-" * 12
    source = f"{box}\n| Taxes    |\n{box}\n           |\n           {box}\n           | Schools  |\n           {box}"
    assert is_text(source)


@pytest.mark.parametrize("line", ["Table 1: Depths", "^Soundings", "These are all in metres."])
def test_a_caption_a_heading_or_a_sentence_in_a_frame_is_no_row(line):
    band = f"| {line:21}| @18\n" if len(line) < 22 else f"|{line}\n"
    assert rows(BOX + band + CELLS) == rows(CELLS + band + BOX) == IN_FRAME


def test_a_short_title_in_a_frame_is_a_row():
    assert rows(BOX + "| Soundings            |\n" + CELLS)[0] == "#Soundings<1,2>"
    assert rows(CELLS + "| No. 4.               |\n" + BOX)[-1] == "No. 4.<1,2>"


def test_the_last_cell_of_a_stack_may_end_with_a_sentence():
    source = (
        RULE + HEAD + RULE + BODY + " Mid       31         Not\n                      seen at all by us. @11\n" + RULE
    )
    assert rows(source)[-1] == "Mid|31|Not seen at all by us."


def test_a_note_above_a_stack_s_last_rule_is_no_row():
    assert rows(RULE + HEAD + RULE + BODY * 2 + " These are all given in metres.\n" + RULE)[-1] == ROWS[-1]


def test_the_head_of_a_framed_form_is_no_part_of_its_table():
    head = f"{BOX}| Vessel     Curlew    |\n| Berth      North     |\n{BOX}| Work                 |\n"
    assert rows(head + CELLS)[-3:] == ["Site|Depth", *IN_FRAME[1:]] or rows(head + CELLS)[-3:] == IN_FRAME
    assert "Vessel Berth" not in markitect_pdf.read(simple(sketch(head + CELLS))).text


def test_a_header_just_above_a_frame_belongs_to_it():
    body = CELLS.split("\n", 2)[2]
    assert rows("  Site       Depth\n" + body) == IN_FRAME
    assert len(rows("  Site       Depth\n @16\n" + body)) == len(rows("  Table 1    Depths\n" + body)) == 2
    assert len(rows("  Site\n" + body)) == len(rows("  Long site names    Up\n" + body)) == 2


def test_rows_far_apart_are_one_table_only_with_a_rule_between():
    far = " Far       1          2 @40\n"
    assert len(rows(HEAD + BODY + far)) == 3
    assert len(rows(HEAD + BODY + RULE + far)) == 4
    assert len(rows(HEAD + BODY + RULE + far.replace("40", "60"))) == 3
    assert len(rows(HEAD + BODY + far, stroke(400, 640, 500, 640))) == 3


@pytest.mark.parametrize(
    "between",
    [" Table 2: More\n", " A sentence that runs across all of it\n", " ^Inland\n", " Label\n" * 9],
    ids=["a caption", "prose", "a heading", "many labels"],
)
def test_what_stands_between_two_unruled_tables_parts_them(between):
    assert tables(HEAD + BODY + between + HEAD + BODY) == [ROWS, ROWS]


def test_a_caption_with_a_gap_is_no_row():
    assert rows(" Table 1   Depths     All\n" + HEAD + BODY) == ROWS


def test_a_tall_cell_does_not_end_an_unruled_table():
    assert len(rows(HEAD + BODY + "           deep\n" * 12 + BODY)) == 5


def test_a_bold_header_under_a_bold_title_starts_another_table():
    head = " *Site     *Depth     *Width\n"
    assert tables(head + BODY + " *Inland\n" + head + BODY) == [ROWS, ROWS]
    for rest in (" *Inland\n *Total    *1         *2\n", " Inland\n" + head, head):
        assert len(tables(head + BODY + rest + BODY)) == 1


def test_a_line_whose_gaps_are_elsewhere_ends_the_table():
    assert rows(HEAD + BODY + " A sentence that runs across all of it     And more") == ROWS


def test_a_list_item_is_no_row():
    assert rows(HEAD + BODY + " 1.        Sound the basin again") == ROWS


def test_addresses_above_an_invoice_are_no_part_of_it():
    head = " No        Item       Qty      Price     Sum\n" + " 1         Rope       2        4.50      9.00\n" * 3
    source = " Ann Lee              Bo Tan\n Mill Lane            Quay Road\n" + head.replace("Sum\n", "Sum @28\n")
    assert rows(source)[0] == "#No|Item|Qty|Price|Sum"


def test_a_smaller_table_just_above_another_is_found():
    head = " No        Item       Qty      Price     Sum @28\n" + " 1         Rope       2        4.50      9.00\n" * 6
    assert len(tables(" Vessel:   Curlew\n Berth:    North\n Hull:     Larch\n" + head)) == 2


def test_a_header_may_stand_above_the_titles_of_sections():
    head = "                      Width\n"
    assert rows(head + " Coast:\n Walls:\n" + BODY * 2)[0] == "#||Width"
    for far in (head + " Coast:\n" * 4, head + " A title over the columns\n", head + " @14\n", "           ^Widths\n"):
        assert "Width" not in "".join(rows(far + BODY * 2))


def test_a_title_between_two_rules_belongs_to_the_table():
    assert rows(RULE + " Depths\n" + RULE + HEAD + BODY)[0] == "#Depths<1,3>"
    assert rows(" Depths\n" + RULE + HEAD + BODY) == ROWS


@pytest.mark.parametrize(
    ("last", "wanted"),
    [
        ("           Or so @11", "West|21 Or so|22"),
        (" wall @11", "West wall|21|22"),
        (" Wall @11&", "West Wall|21|22"),
        (" Wall @11", "West Wall|21|22"),
        (" Wall @14", "West|21|22"),
        ("           Or so @20", "West|21|22"),
        (RULE + "           Or so @11", "West|21|22"),
        (" and a sentence goes on here @11", "West|21|22"),
        ("        Something quite wide here @11", "West|21|22"),
    ],
)
def test_the_last_row_takes_its_wrapped_lines(last, wanted):
    assert rows(HEAD + BODY + last)[-1] == wanted


def test_a_last_cell_that_spans_columns_takes_its_wrapped_lines():
    source = HEAD + BODY + " Time      Two hours by day and\n           Three hours by night @11"
    assert rows(source)[-1] == "Time|Two hours by day and Three hours by night<1,2>"


def test_text_in_a_table_s_box_that_no_cell_holds_raises_a_doubt():
    page = sketch("  Site       Depth\n @0\n" + CELLS.split("\n", 2)[2]) + text("x", 110, 690, 4)
    document = markitect_pdf.read(simple(lines(PROSE, y=760) + page))
    assert [each.pages for each in document.diagnostics if "in none of its cells" in each.message] == [(1,)]


def test_text_beside_a_frame_is_not_in_it():
    assert rows(CELLS, text("Aside", 300, 672)) == IN_FRAME


def test_sideways_text_stays_text_outside_a_table_or_in_a_candidate_that_is_none():
    sideways = "BT /F1 4 Tf 0 1 -1 0 {} 668 Tm (Up) Tj ET"
    assert rows(CELLS, sideways.format(400)) == IN_FRAME
    one_row = f"{BOX}|          | Some words|\n{BOX}| Words    |           |\n{BOX}"
    document = markitect_pdf.read(simple(sketch(one_row) + sideways.format(125)))
    assert (document.tables, document.text.split()[-1]) == ((), "Up")


def test_a_frame_of_one_line_is_no_table():
    assert tables(f"{BOX}| Site     | Depth     |\n{BOX}") == []
    assert tables(f"{BOX}| Site     |           |\n{BOX}| East     |           |\n{BOX}") == []


def test_two_rules_that_cross_make_no_lattice():
    assert is_text("  Site     | Depth\n" + BOX + "  East     | 11")


def test_a_caption_with_a_gap_in_a_frame_is_no_row():
    assert rows(BOX + "| Table 1      Depths  |\n" + CELLS) == IN_FRAME


def test_a_short_sentence_under_vertical_rules_is_no_row():
    assert rows(CELLS + "| It is so deep.       |\n".replace("It is so deep.", "i i i i.      ") + BOX) == IN_FRAME


def test_a_header_above_the_vertical_rules_stays():
    lines = f"{BOX}| Fleet                |\n| Site       Depth     |\n" + CELLS.split("\n", 2)[2]
    assert rows(lines)[-3].endswith("Depth")
    assert rows(BOX + "| Fleet                |\n| Boats                |\n" + CELLS)[0].startswith("#Fleet")


def test_a_caption_is_no_open_header():
    assert len(rows("  Tab. 1     Depths\n" + CELLS.split("\n", 2)[2])) == 2


def test_a_stack_is_whole_beside_another_column_of_text():
    beside = lines([PROSE[0][:30]] * 6, 330, 700) + lines(["Left"] * 6, 30, 700)
    assert tables(STACK, beside) == [ROWS]


def test_text_that_crosses_a_stack_s_side_ends_it():
    page = sketch(STACK + " @14\n" + STACK) + text("Words from the left", 30, 644)
    assert tables(simple(page)) == [ROWS, ROWS]


def test_a_stack_takes_only_its_own_vertical_rules():
    drawn = stroke(130, 760, 130, 740) + stroke(145, 600, 145, 500) + stroke(146, 760, 146, 740)
    assert rows(STACK.replace("11 ", "1 1"), drawn + stroke(150, 600, 150, 500))[1] == "East|1 1|12"


def test_lines_of_prose_keep_a_band_out_of_a_stack():
    wide = " It is a line of prose as wide as the rules are, more or less\n".replace(", more or less", "")
    assert tables(RULE + HEAD + RULE + BODY + wide * 2 + BODY + RULE) == [ROWS, ROWS[1:]]


def test_wide_lines_of_a_later_cell_are_no_prose():
    rule, cell = (
        "-" * 60 + "\n",
        "         " + "and it is a line of a cell that is nearly as wide as the rules are here\n",
    )
    assert is_table(rule + " Site    Note\n" + rule + (" East    Deep\n" + cell) * 2 + rule)


def test_bands_with_headings_make_no_stack():
    assert tables(RULE + (" ^Inland\n" + BODY + RULE) * 2) == [ROWS[1:]] * 2


def test_a_stack_may_start_and_end_with_double_rules():
    assert rows(RULE + " @5\n" + STACK + " @5\n" + RULE) == ROWS


def test_a_line_that_leaves_a_stack_s_side_or_is_small_does_not_open_it():
    assert rows(STACK + " Words           And more words that run on past the rules' end") == ROWS
    assert rows(STACK, text("in metres", 260, 700, 7)) == ROWS


def test_an_unclosed_row_may_be_indented():
    assert rows(STACK + "   Mid       Not        Not") == [*ROWS, "Mid|Not|Not"]


def test_a_marker_before_an_amount_is_a_row():
    assert rows("a.        11\nb.        10\nc.        13") == ["a.|11", "b.|10", "c.|13"]


def test_a_caption_with_a_gap_under_a_table_is_no_row():
    assert rows(HEAD + BODY + " Table 1   Depths     All\n") == ROWS


def test_very_many_lone_lines_end_an_unruled_table():
    assert len(tables(HEAD + BODY + "           deep\n" * 31 + HEAD + BODY)) == 2


def test_a_rule_beside_a_table_joins_no_rows():
    assert len(rows(HEAD + BODY + " Far       1          2 @40\n", stroke(10, 640, 60, 640))) == 3


def test_a_bold_table_goes_on_after_a_bold_title():
    line = " *East     *Dry       *Low\n"
    assert len(tables(line * 3 + " *Inland\n" + line * 3)) == 1


def test_a_line_that_shares_a_gap_or_leaves_them_open_is_a_row():
    head, line = " Site      Aa      Bb      Cc      Dd\n", " East      11      12      13      14\n"
    assert len(rows(head + line * 2 + " West      Not sounded at any time so far\n")) == 4
    assert len(rows(HEAD + BODY + "                      31     32\n")) == 4


def test_a_line_with_its_gap_left_of_the_table_s_is_no_row():
    body = "          East      11         12\n" * 3
    assert len(rows(body + "Oh     A sentence that runs across all of it")) == 3


def test_a_wide_line_in_later_columns_does_not_end_the_table():
    line = " East      11      12      13      14\n"
    assert len(tables(line * 3 + "           Not sounded at any time so far\n" + line * 3)) == 1


def test_a_line_above_whose_text_crosses_the_gaps_is_no_header():
    line = " East      11      12      13      14\n"
    assert len(rows(" Ann       and a long text across the columns\n" + line * 4)) == 4


def test_headings_side_by_side_may_stand_far_above_the_values():
    line = " East      11      12      13      14\n"
    assert rows("           Low             High\n" + line.replace("\n", " @30\n") + line * 3)[0][0] == "#"


def test_gaps_narrower_than_a_cell_s_make_no_candidate():
    page = "".join(text("1111", 72, y) + text("2222", 102, y) for y in (700, 686, 672))
    assert tables(simple(page)) == []


def test_stretched_lines_make_no_candidate():
    page = text("Keepers act to prevent", 72, 700, font="F4")
    page += "".join(
        text(word, x, y, font="F4") for y in (688, 676) for word, x in (("the", 72), ("loss", 129), ("of", 192))
    )
    assert tables(simple(page)) == []


def test_many_phrases_beside_it_hide_no_table():
    dots = "BT /F1 1 Tf 20 500 Td " + ("(1) Tj 4 0 Td " * 101 + "-404 -4 Td ") * 100 + "ET\n"
    assert tables(CELLS, dots)[0] == tables(CELLS)[0]


def test_too_many_columns_make_no_table():
    page = "".join(text("Ab", 20 + 8 * n, y, 2) for y in (700, 697, 694) for n in range(520))
    assert tables(simple(page, entries="/MediaBox[0 0 4300 792]")) == []


def test_a_sideways_table_has_its_rules_turned_with_it():
    assert (
        rows(simple("0 1 -1 0 800 0 cm " + sketch(STACK + " A title that runs over them all\n" + RULE + BODY + RULE)))[
            4:
        ]
        == ROWS[1:]
    )


def test_a_candidate_that_is_no_table_leaves_sideways_text_where_it_was():
    page = sketch(f"{BOX}|          | Some words|\n{BOX}| Words    |           |\n{BOX}")
    assert "Up" in markitect_pdf.read(simple(page + "BT /F1 4 Tf 0 1 -1 0 160 668 Tm (Up) Tj ET")).text


def test_a_caption_flush_with_the_columns_is_no_open_header():
    assert len(rows("  Fig. 1     Up\n" + CELLS.split("\n", 2)[2].replace("East ", "Coast"))) == 2


def test_a_bold_header_under_a_bold_row_with_no_title_starts_no_table():
    assert len(tables(HEAD + BODY + " *Total    *1         *2\n" + BODY + " *Site     *Up        *Far\n" + BODY)) == 1


def test_a_wide_line_under_the_last_row_is_none_of_it():
    assert rows(HEAD + BODY + " wide words that run on across it all @11")[-1] == ROWS[-1]
    assert rows(HEAD + BODY + "        Some words that run across it all @11")[-1] == ROWS[-1]


def test_the_mark_that_ends_a_proof_is_no_cell():
    page = "".join(text("That is all", 72, y) + f"BT /F9 10 Tf 300 {y} Td (n) Tj ET\n" for y in (700, 686, 672))
    assert tables(simple(page, fonts="/F9<</Type/Font/Subtype/Type1/BaseFont/ZapfDingbats>>")) == []
