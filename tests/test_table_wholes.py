"""A table is whole and under its own header: invoices, statements, and frames with notes or several tables."""

import pytest
from builder import simple, text
from pages import grid, outlined_word, stroke
from sketches import rows, sketch, tables

RULE = "-" * 81 + "\n"
HEAD = "Item                                               Qty        Price      Amount\n"
TWO_LINES = (
    "                                                              Unit       Net\n"
    "Item                                               Qty        price      amount @{}\n"
)
HEADER = "#Item|Qty|Price|Amount"
TEXTS = ["Care of the lock gates on the upper reach", "Parts and labour, at the agreed rate", "Order 17", "In May"]


def item(texts, air=20, by_cells=False):
    lines = [f"{texts[0]:51}2          12.00      24.00 @{air}", *(f"{each} @12{'&' * by_cells}" for each in texts[1:])]
    return "\n".join(lines) + "\n"


def totals(air):
    rule = " " * 48 + "-" * 30 + "\n"
    lines = [f"{' ' * 48}{label:25}24.00 @20\n" for label in ("Net", "Tax", "Total")]
    return f" @{air}\n" + rule + rule.join(lines)


@pytest.mark.parametrize("by_cells", [False, True])
@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("lines", [2, 4])
@pytest.mark.parametrize("pitch", [12, 19])
def test_descriptions_run_on_under_the_amounts(pitch, lines, count, by_cells):
    source = TWO_LINES.format(pitch) + RULE + item(TEXTS[:lines], by_cells=by_cells) * count + totals(30)
    assert tables(source)[0] == [
        "#Item|Qty|Unit price|Net amount",
        *[" ".join(TEXTS[:lines]) + "|2|12.00|24.00"] * count,
    ]


def test_a_shaded_header_holds_its_one_item_together():
    band = "0.9 g 70 682 480 14 re f 0 g "
    assert tables(simple(band + sketch(HEAD + item(TEXTS) + totals(30))))[0][1] == " ".join(TEXTS) + "|2|12.00|24.00"


@pytest.mark.parametrize("note", ["Source: the lock keeper", "* Without tax"])
def test_a_note_under_the_last_item_is_no_description(note):
    assert rows(HEAD + RULE + item(["Rope"]) + item(["Tar", note]))[-1] == "Tar|2|12.00|24.00"


def test_terms_beside_the_totals_are_no_item():
    terms = [
        "Payment is due within thirty days of this date,    Subtotal              48.00 @20",
        "and may be sent to our office at the mill.         Tax                   4.80",
        "                                                   Total                 52.80",
    ]
    source = HEAD + RULE + item(["Rope"]) + item(["Tar"]) + RULE + "\n".join(terms)
    assert tables(source)[0] == [HEADER, "Rope|2|12.00|24.00", "Tar|2|12.00|24.00"]


@pytest.mark.parametrize("rule", ["", RULE])
def test_a_header_may_stand_far_above_the_body(rule):
    assert rows(HEAD + rule + item(["Rope"], 42) + rule + item(["Tar"]) + rule + item(["Oil"]))[0] == HEADER


def test_rows_may_all_stand_far_apart():
    row = "Act {}          A law on the care of locks and weirs, with @42\n               Notes by the Board @19\n"
    found = rows("*Name          *Title\n" + "".join(map(row.format, "ABC")))
    assert found[1:] == [f"Act {each}|A law on the care of locks and weirs, with Notes by the Board" for each in "ABC"]


@pytest.mark.parametrize("rule", ["", RULE])
@pytest.mark.parametrize("size", [10, 12])
def test_the_titles_of_a_statement_s_sections_are_its_rows(size, rule):
    titles = text("MONEY PAID IN", 72, 666, size=size, font="F2") + text("SPENDING", 72, 626, size=size, font="F2")
    source = HEAD + rule + " @20\n" + item(["Refund"]) + rule + " @20\n" + (item(["Rope"]) + rule) * 3
    assert rows(source, titles)[:4] == [HEADER, "MONEY PAID IN|||", "Refund|2|12.00|24.00", "SPENDING|||"]


def test_a_heading_between_tables_with_no_header_stays_one():
    source = item(["Rope"]) * 3 + " @20\n" + item(["Tar"]) * 3
    assert len(tables(source, text("Second order", 72, 620, size=12, font="F2"))) == 2


@pytest.mark.parametrize(("first", "wanted"), [("Kind of", "#Kind of Item"), ("Sold by us:", "#Item")])
def test_the_stub_s_heading_may_start_a_line_higher(first, wanted):
    source = f"{first}\n{HEAD.rstrip()} @12\n" + item(["Rope"]) * 3
    assert rows(source)[0] == wanted + "|Qty|Price|Amount"


def test_a_column_with_one_value_at_its_foot_stays_in_the_table():
    head = [
        "Loads      Price      Timber that",
        "taken      paid       may still be",
        "in all     for each   ordered now",
    ]
    source = "".join(f"{label:44}{line} @11\n" for label, line in zip(["", "", "Weeks"], head, strict=True)) + RULE
    source += f"From May to June: @16\n  {'Roadside and sealed tender purchases':42}21,406     74.15\n\n" * 3
    found = rows(source + f"{'Total':44}64,218                12,904")
    assert (len(found), found[-1]) == (8, "Total|64,218||12,904")


BOX = "-" * 42 + "\n"


def frame(*lines):
    return BOX + "".join(line + "\n" + BOX for line in lines)


FEES = frame("| *No. | *Service              | *Fee    |", "| 1    | Search                | 8.00    |")
MORE_FEES = frame("| 2    | Copy                  | 2.50    |", "| 3    | Post                  | 4.00    |")


@pytest.mark.parametrize("lines", [1, 2])
def test_a_note_without_borders_is_a_row_of_its_frame(lines):
    found = rows(FEES + "  Members of the parish pay nothing.\n" * lines + MORE_FEES)
    assert (found[0], found[-2:]) == ("#No.|Service|Fee", ["2|Copy|2.50", "3|Post|4.00"])


@pytest.mark.parametrize(
    "lower",
    ["  Other fees\n" + FEES, "  Table 2: Other fees\n" + MORE_FEES, "  Members pay less for these. @34\n" + MORE_FEES],
    ids=["a header", "a caption", "white"],
)
def test_frames_with_text_between_them_stay_two(lower):
    assert len(tables(FEES + lower)) == 2


def test_a_frame_may_hold_tables_with_other_columns():
    upper = ["| *Holder      | *Kind      | *Shares    |", *["| Ann          | Person     | 120        |"] * 3]
    lower = ["| *Fund               | *Votes           |", *["| Weir Trust          | 75               |"] * 3]
    first, second = tables(frame(*upper, "| Funds that vote                        |", *lower))
    assert (first[-1], second[0], second[-1]) == ("Ann|Person|120", "#Funds that vote<1,2>", "Weir Trust|75")


def boxed(*cells, xs=(70, 160, 260, 420), top=700, heights=(20, 20, 60, 20), rules=None):
    """A lattice with a header and three rows. The middle one has these cells: each line is its x, its drop and text."""
    ys = [top - sum(heights[:at]) for at in range(len(heights) + 1)]
    plain = [
        "".join(text(words, x + 4, y - 14, font=font) for words, x in zip(row, xs, strict=False))
        for row, y, font in zip(
            [("Name", "Author", "Change"), ("First", "Bo", "None"), (), ("Last", "Cy", "None")],
            ys,
            ["F2", "F1", "F1", "F1"],
            strict=False,
        )
    ]
    plain[2] = "".join(text(words, x, ys[2] - drop) for x, drop, words in cells)
    return simple(grid(xs, ys) + (rules or "") + "".join(plain))


def test_a_cell_that_is_centred_in_its_box_starts_no_row():
    cells = [(74, 14, "Second"), (74, 34, "Draft"), (164, 14, "Ann"), (164, 34, "Weir"), (264, 25, "New rules")]
    assert rows(boxed(*cells))[2] == "Second Draft|Ann Weir|New rules"


def test_a_list_in_a_box_is_one_cell():
    items = [each for n in (1, 2, 3) for each in ((264, 14 + 13 * n, f"{n}."), (286, 14 + 13 * n, "Locks added"))]
    found = rows(boxed((74, 14, "Second"), (164, 14, "Ann"), (264, 14, "These are new:"), *items))
    assert found[2] == "Second|Ann|These are new: 1. Locks added 2. Locks added 3. Locks added"


def test_a_label_goes_on_in_its_box_after_a_colon():
    cells = [(74, 14, "Recall:"), (74, 27, "Share Found"), (164, 27, "Ann"), (264, 27, "New")]
    assert rows(boxed(*cells))[2] == "Recall: Share Found|Ann|New"


@pytest.mark.parametrize(("font", "mark"), [("F1", ""), ("F2", "#")])
def test_a_tall_first_row_is_not_cut_into_header_and_body(font, mark):
    tall = "".join(text("Word", 164, 686 - 12 * n, font=font) for n in range(14))
    rest = "".join(text("Late", 74, y) + text("Some words", 164, y) for y in (506, 486))
    found = rows(simple(grid((70, 160, 420), (700, 520, 500, 480)) + text("Early", 74, 608, font=font) + tall + rest))
    assert found == [mark + "Early|" + " ".join(["Word"] * 14), "Late|Some words", "Late|Some words"]


def test_a_wrapped_cell_spans_the_rows_that_its_rules_leave_out():
    page = grid((70, 160, 260, 420), (700, 680, 660, 620)) + stroke(260, 640, 420, 640)
    page += "".join(text(words, x, 686, font="F2") for words, x in (("Sign", 74), ("Name", 164), ("At", 264)))
    page += text("G", 74, 666) + text("Gain", 164, 666) + text("Any", 264, 666) + text("R", 74, 636)
    page += text("Supply", 164, 644) + text("Rejection", 164, 629) + text("Low", 264, 646) + text("High", 264, 626)
    assert rows(simple(page))[2:] == ["R<2,1>|Supply Rejection<2,1>|Low", "High"]


def test_a_wider_line_of_few_cells_ends_a_table_of_many_columns():
    days = "".join(" " * 12 + "    ".join(f"{day:2}" for day in range(n, n + 8)) + "\n" for n in (10, 20, 30))
    fields = "Name of the keeper who was on duty then          Name of the one who checked it all\n"
    assert tables(days + fields)[0][-1] == "30|31|32|33|34|35|36|37"


def test_a_framed_row_of_labels_and_values_is_not_cut_at_a_wrapped_cell():
    cells = [("Holders", 74, 682), ("203 in all, of", 164, 688), ("which 12 abroad", 164, 676), ("Voters", 264, 682)]
    page = grid((70, 160, 260, 340, 420), (700, 670)) + "".join(text(*each) for each in [*cells, ("75", 344, 682)])
    assert rows(simple(page)) == ["Holders|203 in all, of which 12 abroad|Voters|75"]


def test_a_matrix_of_few_ticks_is_a_table():
    head = "*Practice        " + "".join(f"*{each}    " for each in "ABCDEFGH") + "\n"
    found = rows(head + "".join(f"Check the locks  {' ' * 6 * at}x\n" for at in (0, 3, 7, 2, 5, 1, 4, 6)))
    assert found[2] == "Check the locks||||x||||"


def test_a_frame_with_a_header_and_empty_cells_is_a_table_under_curves():
    waves = "".join(f"80 {y} m 120 {y + 50} 200 {y - 50} 300 {y + 30} c S " for y in (640, 650))
    rule = "-" * 37
    body = ["| VIH    | 0.7     |        |       |", "| VIL    |         |        | 0.3   |"] * 2
    source = "\n".join([rule, "| *Pin   | *Least  | *Usual | *Most |", rule, *(f"{row}\n{rule}" for row in body)])
    assert rows(source, waves)[:3] == ["#Pin|Least|Usual|Most", "VIH|0.7||", "VIL|||0.3"]


def test_the_outlined_letters_of_a_watermark_are_no_chart():
    mark = outlined_word(90, 600)
    assert rows(simple(mark + sketch(FEES + MORE_FEES[len(BOX) :] * 2)))[:2] == ["#No.|Service|Fee", "1|Search|8.00"]


def test_columns_without_a_heading_take_no_row_into_a_boxed_header():
    found = rows(
        frame("| *Allowed    |    |    | *Forbidden     |", *["| Fuel        | Y  | N  | Sweets         |"] * 3)
    )
    assert found[:2] == ["#Allowed|||Forbidden", "Fuel|Y|N|Sweets"]


def test_a_bold_boxed_header_keeps_all_its_lines():
    tall = "".join(text(word, x, 686 - 12 * n, font="F2") for x, word in ((74, "Ask"), (164, "Why")) for n in range(5))
    rest = text("Yes", 74, 616, font="F2") + text("No", 164, 616, font="F2")
    tall += text("7", 264, 686, font="F2") + text("8", 264, 674, font="F2") + text("9", 264, 662, font="F2")
    found = rows(simple(grid((70, 160, 260, 300), (700, 630, 610)) + tall + rest + text("5", 264, 616, font="F2")))
    assert found == ["#Ask Ask Ask Ask Ask|Why Why Why Why Why|7 8 9", "Yes|No|5"]


@pytest.mark.parametrize("count", [2, 3])
def test_a_tick_halfway_down_a_long_question_stays_in_its_row(count):
    line = (
        "Can you confirm that the depths of the channel were sounded in the spring, and written down in the harbour log"
    )
    content, y = text("Item", 54, 704, 8, "F2") + text("Yes", 472, 704, 8, "F2") + text("No", 529, 704, 8, "F2"), 698
    content += stroke(50, y, 560, y)
    for lines, x in ((count, 532), (1, 532), (1, 532), (count, 532), (1, 475), (count, 475)):
        questions = [line] * (lines - 1) + ["Was the board told?"]
        content += "".join(text(each, 54, y - 12 - 10 * at, 8) for at, each in enumerate(questions))
        content += text("X", x, y - 7 - 5 * lines, 8)
        y -= 9 + 10 * lines
        content += stroke(50, y, 560, y)
    assert [row.partition("|")[2] for row in rows(simple(content))] == ["Yes|No", *["|X"] * 4, *["X|"] * 2]
