"""Columns, and the cells of a body that span columns or rows."""

import pytest
from builder import simple, text
from pages import stroke
from sketches import rows, sketch

import markitect_pdf


def spaced(left, right, y, gap):
    """Two cells that are one phrase, with so many thousandths of an em between them."""
    return f"BT /F1 10 Tf 132 {y} Td [({left}) {-gap} ({right})] TJ ET\n"


def tight(pairs, gap):
    heights = [686 - 14 * n for n in range(len(pairs))]
    page = "".join(text("Row", 72, y) + spaced(*pair, y, gap) for pair, y in zip(pairs, heights, strict=True))
    return [row.count("|") + 1 for row in rows(simple(page))]


def test_gaps_wider_than_a_space_part_cells_where_they_line_up():
    assert tight([("Aaa", "Bbb")] * 3, 500) == [3] * 3


@pytest.mark.parametrize(
    ("pairs", "gap"),
    [
        ([("Aaa", "Bbb")] * 3, 300),
        ([("Aaa", "bbb")] * 3, 500),
        ([("1.", "Bbb")] * 3, 500),
        ([("Aaa", "Bbb"), ("Aaa", "Bbb"), ("Aaaaaa", "Bbb")], 500),
        ([("Aaa", "Bbb")] * 3 + [("Aaaaaa", "Bbb")] * 2, 500),
        ([("12", "345,50")] * 3, 278),
        ([("1.5,", "2.5")] * 3, 278),
    ],
    ids=["a space", "stretched words", "a marker", "two lines", "crossed", "thousands", "a list"],
)
def test_other_gaps_part_nothing(pairs, gap):
    assert set(tight(pairs, gap)) == {2}


def test_a_space_parts_decimals_that_line_up():
    assert tight([("10.5", "20.5")] * 3, 278) == [3] * 3


def test_a_space_parts_amounts_where_other_lines_have_a_gap():
    source = "Site      Aa   Bb\nEast      1    2\nWest      1000 2000"
    assert rows(source)[2] == "West|1000|2000"


def test_a_date_a_space_from_its_text_is_parted_where_the_heading_starts():
    page = text("Date", 72, 700) + text("Details", 126, 700) + text("Out", 300, 700)
    entries = ["02.04.2031 Direct debit", "05.04.2031 Credit", "09.04.2031 Card"]
    lines = [text(entry, 72, 686 - 14 * n) + text("6.20", 300, 686 - 14 * n) for n, entry in enumerate(entries)]
    assert rows(simple(page + "".join(lines)))[1] == "02.04.2031|Direct debit|6.20"


def test_one_word_at_the_start_of_a_column_is_chance():
    source = "Site     Note      Depth\n" + "East     Dry       4\n" * 3
    more = text("02.04.2031 Direct", 72, 630) + text("4", 186, 630)
    assert rows(source, more)[-1] == "02.04.2031 Direct<1,2>|4"


def test_a_leader_ends_its_cell():
    source = "Site            Aa      Bb\nEast ............10.5     2\nWest ...........20.5     1"
    assert [row.split("|")[1] for row in rows(source)] == ["Aa", "10.5", "20.5"]


def test_a_heading_set_left_of_its_amounts_is_of_their_column():
    assert rows("Site      Depth\n" + "East                 >11\n" * 3) == ["#Site|Depth", *["East|11"] * 3]


def test_columns_that_never_share_a_line_stay_apart():
    assert rows("East      11\nWest                12\n" * 3)[:2] == ["East|11|", "West||12"]


def test_a_boundary_that_most_lines_cross_is_none():
    source = "Site      Note\nEast      A    B\nWest      Silted right up\nMid       Dredged again"
    assert rows(source) == ["#Site|Note", "East|A B", "West|Silted right up", "Mid|Dredged again"]


def test_a_wide_heading_flush_with_its_column_spans_nothing():
    source = """
                  Longest slope   Kept
        Site      Aa              Bb      Cc
        --------------------------------------
        East      1               2       3
        West      4               5       6
    """
    assert rows(source)[0] == "#Site|Longest slope Aa|Kept Bb|Cc"


def test_text_in_a_gutter_founds_no_column_above_the_first_full_line():
    source = "Site          Low\n          Aa      Bb      Cc\nEast      1       2       3\nWest      4       5       6"
    assert rows(source)[-1] == "West|4|5|6"


def test_an_amount_that_overhangs_its_column_spans_nothing():
    source = "Site      Aa    Bb    Cc\nEast      1     2     3\nMid       1     2     3\nWest      1,000,000   3"
    assert rows(source)[-1] == "West|1,000,000||3"


def test_text_that_runs_across_columns_spans_them():
    source = "Site      Aa    Bb    Cc\nEast      1     2     3\nMid       1     2     3\nWest      Not seen    3"
    assert rows(source)[-1] == "West|Not seen<1,2>|3"


def framed(*lines):
    rule = "-" * len(lines[0]) + "\n"
    return rule + "".join(f"{line}\n{rule}" for line in lines)


def test_alignment_parts_a_ruled_column():
    assert rows(framed("| Site   | Aa     Bb  |", *["| East   | 1      2   |"] * 2))[1] == "East|1|2"


def test_a_few_gaps_in_a_ruled_column_part_nothing():
    lines = ["| Site   | Note       |", *["| East   | A      B   |"] * 2, "| West   | Dry        |"]
    assert rows(framed(*lines))[1] == "East|A B"
    assert rows(framed(*lines[:2], *lines[1:], *lines[3:] * 6))[1] == "East|A B"


def test_the_stretched_lines_of_a_ruled_column_part_nothing():
    page = sketch(framed("| Site   | Note         |", *["| East   |              |"] * 4))
    page += text("wide wide wide", 138, 644, font="F4")
    page += "".join(text("few", 138, y, font="F4") + text("words", 192, y, font="F4") for y in (672, 658, 630))
    assert rows(simple(page))[1] == "East|few words"


def test_a_cell_reaches_as_far_as_no_rule_parts_it():
    full = "| East   | 1     | 2     |"
    found = rows(
        framed("| Site   | Aa    | Bb    |", full, "| West   | Dry           |", "| Inland                 |", full)
    )
    assert found[2:4] == ["West|Dry<1,2>", "Inland<1,3>"]


def test_two_cells_that_no_rule_parts_keep_their_columns():
    full = "| East   | 1     | 2     | 3     |"
    found = rows(framed("| Site   | Aa    | Bb    | Cc    |", full, "| West   | 1       2             |", full))
    assert found[2] == "West|1|2|"


def test_rules_that_only_part_the_headings_widen_nothing():
    lines = ["| Site   | Aa    | Bb    |", *["| East     1       2     |"] * 3, "| West                   |"]
    assert rows(framed(*lines))[-1] == "West||"


def test_a_title_spans_nothing_where_rules_only_part_groups():
    rule, full = "-" * 40 + "\n", " East   | 1      2      3      4\n"
    source = f"{rule} Site   | Aa     Bb     Cc     Dd\n{rule}{full * 2}{rule} Inland\n{rule}{full * 2}{rule}"
    assert rows(source)[3] == "Inland||||"


GRID = (
    "Site      Aa      Bb      Cc\nEast      11      12      13\n"
    "{}\nWest      21      22      23\nMid       21      22      23"
)


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("           Inland @20", "Inland<1,4>"),
        ("                 Inland @20", "|Inland<1,3>"),
        ("             In millions now @20", "|In millions now<1,3>"),
        ("*A long title of it @20", "A long title of it|||"),
        ("                  7 @20", "||7|"),
        ("                             Dry @20", "|||Dry"),
    ],
    ids=["on the table", "on the values", "roughly", "overhanging", "an amount", "aside"],
)
def test_a_row_s_only_cell_spans_what_it_is_centred_on(line, wanted):
    assert rows(GRID.format(line))[2] == wanted


def test_a_cell_between_its_own_rules_is_no_title():
    full = "| East   | 1     | 2     |"
    assert rows(framed("| Site   | Aa    | Bb    |", full, "|        | Dry   |       |", full))[2] == "|Dry|"


def stubs(*lines, head="*Site     *Kind   *Depth\n"):
    return [row.rsplit("|", 2)[0] if row.count("|") > 1 else "" for row in rows(head + "\n".join(lines))[1:]]


ROW, HALF = "          Dry     4", "          Dry     4 @7"


def test_a_label_between_two_rows_spans_its_group():
    assert stubs(ROW, "East @7", HALF, ROW, ROW, "West @7", HALF, ROW) == ["East<2,1>", "", "West<4,1>", "", "", ""]


def test_a_label_on_the_middle_row_spans_its_group():
    assert stubs(ROW, "East      Dry     4", ROW, ROW, "West      Dry     4", ROW) == [
        "East<3,1>",
        "",
        "",
        "West<3,1>",
        "",
        "",
    ]


def test_labels_on_the_first_rows_of_their_groups_span_nothing():
    assert stubs("East      Dry     4", ROW, ROW, "West      Dry     4", ROW, ROW) == ["East", "", "", "West", "", ""]


def test_labels_that_do_not_tile_their_rows_span_only_the_rows_beside_them():
    assert stubs(ROW, "East @7", HALF, ROW, "West @7", HALF, ROW, ROW)[:3] == ["East<2,1>", "", "West<2,1>"]
    assert stubs(ROW, "East      Dry     4", ROW, ROW, ROW, ROW, ROW)[1] == "East"
    assert stubs(ROW, ROW, "East      Dry     4", "West      Dry     4", ROW, "Mid       Dry     4")[2:4] == [
        "East",
        "West",
    ]


def test_a_rule_or_a_title_ends_a_group():
    group = [ROW, "East      Dry     4", ROW]
    assert stubs(*group, "-" * 26, "West      Dry     4", ROW) == ["East<3,1>", "", "", "West", ""]
    assert stubs(*group, "*Inland", "West      Dry     4", ROW) == ["East<3,1>", "", "", "Inland", "West", ""]


def test_rows_of_words_have_centred_labels_too():
    line = "          Dry     Low"
    assert stubs(line, "East @7", line + " @7", line, "West @7", line + " @7") == ["East<2,1>", "", "West<2,1>", ""]


def test_a_label_centred_on_wrapped_cells_is_of_their_row():
    lines = (
        "          Dry     Low",
        "East @7&",
        "          Now     Too @7&",
        "West      Dry     Low",
        "Mid       Dry     Low",
    )
    assert rows("*Site     *Kind   *Tide\n" + "\n".join(lines))[1] == "East|Dry Now|Low Too"


def test_a_lone_amount_in_a_later_column_spans_nothing():
    source = "Site      In      Out\nEast      1\nWest      2       5\nMid       3"
    assert rows(source)[2] == "West|2|5"


def test_the_lines_of_a_label_that_were_drawn_in_one_go_are_one():
    page = sketch("*Site     *Kind   *Depth\n" + "\n".join([ROW] * 4)) + text("East", 72, 658) + text("wall", 72, 644)
    assert rows(simple(page))[1] == "East wall<4,1>|Dry|4"


@pytest.mark.parametrize(("second", "wanted"), [("    ", "East<2,1>"), ("wall", "East wall<2,1>")])
def test_a_cell_spans_the_rows_whose_rule_stops_at_it(second, wanted):
    source = f"""
        --------------------------
        | Site   | Kind   | Depth|
        --------------------------
        | East   | Dry    | 4    |
                 -----------------
        | {second}   | Wet    | 5    | @12
        --------------------------
        | West   | Dry    | 6    |
        --------------------------
    """
    assert rows(source)[1:3] == [f"{wanted}|Dry|4", "Wet|5"]


def test_an_underline_parts_no_row():
    source = "*Site      *Note\nEast       Silted up\n           again @11\nWest       Dry\nMid        Wet"
    assert rows(source, stroke(138, 670.5, 176, 670.5))[1] == "East|Silted up again"
    assert "|again" in rows(source, stroke(72, 670.5, 300, 670.5))


def test_sideways_text_in_a_ruled_table_is_a_cell():
    page = sketch(framed("| Site   | Aa    |", "|        | 1     | @30", "| West   | 2     |"))
    assert rows(simple(page + "BT /F1 10 Tf 0 1 -1 0 100 655 Tm (East) Tj ET"))[1] == "East|1"


def test_a_sideways_table_is_read_in_its_own_direction():
    page = "0 1 -1 0 800 0 cm " + sketch(framed("| Site   | Aa    |", "| East   | 1     |", "| West   | 2     |"))
    assert rows(simple(page)) == ["#Site|Aa", "East|1", "West|2"]


def doubts(source, more=""):
    document = markitect_pdf.read(simple(sketch(source) + more))
    return [each.message for each in document.diagnostics if each.code.endswith("doubtful_table")]


def test_several_amounts_in_a_cell_raise_a_doubt():
    source = "Site      Depth\nEast      {}\nWest      1,000,000.25\nMid       1,000,000.25"
    assert "several amounts" in doubts(source.format("1.5 2.5"))[0]
    assert (
        doubts(source.format("1.5 (2.5)"))
        == doubts(source.format("1 250,50"))
        == doubts(source.format("1.5 2.5 m up"))
        == []
    )


def test_a_spaced_leader_ends_its_cell():
    source = "Site            Aa      Bb\nEast . . . . . . . 10.5    2\nWest . . . . . . . 20.5    1"
    assert [row.split("|")[1] for row in rows(source)] == ["Aa", "10.5", "20.5"]


def test_a_leader_that_starts_after_a_gap_is_no_cell():
    assert set(tight([("Aaa", "......")] * 3, 500)) == {2}


def test_a_list_of_amounts_is_not_cut_at_another_line_s_gap():
    assert rows("Site      Aa   Bb\nEast      1    2\nWest      100, 2000")[2].startswith("West|100, 2000")


def test_a_small_letter_after_a_number_may_start_a_cell():
    assert tight([("A1", "bbb")] * 3, 500) == [3] * 3


def test_words_are_not_cut_where_amounts_start():
    source = "Site     Note      Depth\n" + "East     12        4\n" * 7
    more = "".join(text("02.04.2031 Direct", 72, y) + text("4", 186, y) for y in (574, 560))
    assert rows(source.replace("Note ", "1    "), more)[-1] == "02.04.2031 Direct<1,2>|4"


def test_one_word_exactly_at_the_start_of_a_column_is_chance():
    page = "".join(text("East", 72, y) + text("Dry", 124.82, y) + text("4", 186, y) for y in (700, 686, 672))
    assert rows(simple(page + text("02.04.2031 Direct", 72, 658) + text("4", 186, 658)))[-1].startswith(
        "02.04.2031 Direct"
    )


def test_a_run_that_starts_exactly_where_amounts_do_is_a_cell():
    page = "".join(text("East", 72, y) + text("12", 124.82, y) + text("4", 186, y) for y in (700, 686, 672))
    page += text("02.04.2031", 72, 658) + text("Up", 124.82, 658, font="F3") + text("4", 186, 658)
    assert rows(simple(page))[-1] == "02.04.2031|Up|4"


def test_wide_cells_of_a_centred_column_are_not_cut_where_narrow_ones_start():
    page = "".join(text("East", 72, y) + text("Dry", 184.82, y) for y in (700, 686))
    page += "".join(text("West", 72, y) + text("1.2031 Direct", 151.5, y) for y in (672, 658))
    assert rows(simple(page))[-1] == "West|1.2031 Direct"


def test_a_glyph_that_reaches_into_the_next_cell_joins_no_columns():
    page = "".join(text("02.04.2031", 72, y) + text("Dry", 118, y) + text("4", 186, y) for y in (700, 686, 672))
    assert rows(simple(page))[-1] == "02.04.2031|Dry|4"


def test_a_vertical_rule_cuts_no_text_of_a_row_that_it_leaves_out():
    full = "| East   | 1     | 2     |"
    assert (
        rows(framed("| Site   | Aa    | Bb    |", full, "| West   | Not seen yet  |", full))[2]
        == "West|Not seen yet<1,2>"
    )


def test_lone_lines_found_no_columns_and_widen_only_one():
    lone = "               Up @20\n"
    source = (
        "Site      Aa        Bb\n"
        + ("East      11        12\n" + lone) * 3
        + "*A title across two @20\nWest      21        22"
    )
    assert {len(row.split("|")) for row in rows(source) if "st|" in row} == {3}
    assert rows(source)[-1] == "West|21|22"


def test_a_long_label_between_rows_widens_its_column():
    line = "                        Dry     4"
    assert rows(f"*Site{' ' * 19}*Kind   *Depth\n{line}\nEast wall by the old quay @7\n{line} @7")[1].endswith(
        "<2,1>|Dry|4"
    )


def test_labels_between_rows_make_a_column_with_no_heading():
    assert stubs(ROW, "East @7", HALF, ROW, "West @7", HALF, head="          *Kind   *Depth\n") == [
        "East<2,1>",
        "",
        "West<2,1>",
        "",
    ]


def test_a_column_of_right_aligned_amounts_is_as_wide_as_its_widest():
    source = "Site" + " " * 24 + ">1\n"
    assert rows(source * 2 + "West         >0,000,000,000,000\n" + "  Up      >0,000,000,000,000,000")[0] == "Site|1"
    assert (
        rows(source * 3 + "           Not sounded here @20\n" + "West    >1,000,000,000,000,000")[3]
        == "|Not sounded here"
    )


def test_an_amount_across_columns_of_a_short_line_spans_them():
    source = "Site      Aa    Bb    Cc\nEast      1     2     3\nMid       1     2     3\nWest      1,000,000"
    assert rows(source)[-1] == "West|1,000,000<1,2>|"


def test_a_label_between_rows_of_one_amount_each_spans_them():
    assert rows("*Site     *Depth\n          4\nEast @7\n          5 @7\nWest      6\nMid       7")[1:3] == [
        "East<2,1>|4",
        "5",
    ]


def test_a_label_centred_on_one_wrapped_cell_is_of_its_row():
    assert (
        rows("*Site     *Note\n          Dry\nEast @7\n          Now @7\nWest      Wet\nMid       Wet")[1]
        == "East|Dry Now"
    )


def test_a_line_at_the_pitch_of_rows_is_no_label_between_them():
    assert stubs(ROW, ROW, "Inland", ROW, ROW, ROW)[2] == "Inland"


def test_a_value_between_two_rows_spans_them_in_any_column():
    source = (
        "*Site     *Kind   *Depth\nEast      1\n                  4 @7\n"
        "West      2 @7\nMid       3       5\nFar       3       5"
    )
    assert rows(source)[1:3] == ["East|1|4<2,1>", "West|2"]


def test_each_label_belongs_to_the_group_between_its_rules():
    group = [ROW, "East @7", HALF, "-" * 26]
    assert stubs(*group, ROW, ROW, "West @7", HALF, ROW) == ["East<2,1>", "", "West<4,1>", "", "", ""]


def test_a_title_above_a_group_is_not_of_it():
    assert stubs("West      Dry     4", ROW, ROW, "*Inland", ROW, "East      Dry     4", ROW)[3:5] == [
        "Inland",
        "East<3,1>",
    ]
    assert stubs(ROW, "*Inland", "West      Dry     4")[:2] == ["", "Inland"]


def test_a_wide_cell_ends_a_group():
    assert stubs(ROW, "East      Dry     4", ROW, "Not seen here     4")[:3] == ["East<3,1>", "", ""]


def test_labels_too_close_for_their_groups_span_nothing():
    lines = [ROW, ROW, "East      Dry     4", "West      Dry     4", ROW, "Mid       Dry     4", ROW, ROW, ROW]
    assert stubs(*lines)[2:4] == ["East", "West"]


def test_numbers_drawn_in_one_go_are_no_label():
    page = sketch("*Site     *Kind   *Depth\n" + "\n".join([ROW] * 3)) + text("11", 72, 672) + text("12", 72, 658)
    assert rows(simple(page))[1:3] == ["11|Dry|4", "12|Dry|4"]


def test_a_full_stub_drawn_in_one_go_is_no_label():
    page = (
        sketch("*Site     *Kind   *Depth\n" + ROW + "\n          Dry") + text("East", 72, 672) + text("West", 72, 658)
    )
    assert rows(simple(page + text("Mid", 72, 644) + text("Dry", 132, 644) + text("4", 180, 644)))[1] == "East|Dry|4"


def test_a_rule_under_the_amounts_joins_no_labels():
    rule = "          ----------------"
    assert stubs("East      Dry     4", rule, "Total     Dry     4 @12", "Mid       Dry") == ["East", "Total", "Mid"]
    assert stubs("East      Dry     4", rule, ROW) == ["East", ""]


def test_a_label_placed_by_hand_spans_the_rows_that_have_rules_elsewhere():
    rule = "          ----------------"
    assert (
        stubs("-" * 26, ROW, rule, "East      Dry     4", rule, ROW, rule, ROW, rule, ROW, rule, ROW)[0] == "East<6,1>"
    )


PARTLY = """
    --------------------------
    | Site   | Kind   | Depth|
    --------------------------
    | {}   | Dry    | 4    |
    {}
    | {}   | {}    | 5    | @{}
    --------------------------
    | Far    | Dry    | 6    |
    | Mid    | Dry    | 7    | @12
    --------------------------
"""


def test_two_cells_far_apart_stay_two_though_no_rule_parts_them():
    found = rows(PARTLY.format("East", " " * 9 + "-" * 17, "West", "Wet", 20))
    assert found[1:] == ["East|Dry|4", "West|Wet|5", "Far|Dry|6", "Mid|Dry|7"]


def test_a_cell_of_a_later_column_spans_the_rows_whose_rule_leaves_it_out():
    assert rows(PARTLY.format("East", "-" * 10 + " " * 8 + "-" * 8, "West", "   ", 14))[1] == "East|Dry<2,1>|4"
    assert rows(PARTLY.format("East", "-" * 19, "West", "Wet", 14).replace("| 5 ", "|   "))[1] == "East|Dry|4<2,1>"


def test_two_lines_of_a_cell_are_an_amount_only_if_both_are():
    source = (
        "*Site      *Depth\nEast       Up\n           1.5 2.5 @11\nWest       1,000,000.25\nMid        1,000,000.25"
    )
    assert doubts(source) == doubts(source.replace("Up\n           1.5 2.5", "1.5 2.5\n           up")) == []


def test_a_cell_that_ends_in_a_soft_hyphen_shows_a_hyphen():
    document = markitect_pdf.read(simple(sketch("Site      Note\nEast      Sub\xad\nWest      Dry\nMid       Wet")))
    assert "\xad" not in document.markdown


def test_a_cell_takes_no_column_that_the_cell_before_it_has():
    source = (
        "Site      Aa    Bb    Cc    Dd\n" + "East      1     2     3     4\n" * 3 + "West      Not seen  By anyone"
    )
    assert rows(source)[-1].startswith("West|Not seen<1,2>|By anyone")


def test_a_text_is_not_cut_at_a_rule_that_other_rows_have():
    full = "| East   | 1    | 2       |"
    assert (
        rows(framed("| Site   | Aa   | Bb      |", full, "| West   | Not 1 2 3 4 5  |", full))[2]
        == "West|Not 1 2 3 4 5<1,2>"
    )


def test_a_rule_well_under_some_words_is_no_underline():
    source = "*Site      *Note\nEast       Silted up\n           again\nWest       Dry\nMid        Wet"
    assert "|again" in rows(source, stroke(138, 668, 176, 668))


def test_a_lone_cell_beside_a_rule_is_no_title():
    left, right = "| Site   | Aa      Bb    |", "| Site     Aa    | Bb    |"
    for head, line in ((left, "|        | Up            |"), (right, "|          Up    |       |")):
        data = head.replace("Site", "East").replace("Aa", "11").replace("Bb", "12")
        assert "<1,3>" not in rows(framed(head, data, line, data, data))[2]


def test_a_cell_is_not_widened_over_columns_that_have_no_rule_between_them():
    head = "| Site   | Aa      Bb    |"
    data = head.replace("Site", "East").replace("Aa", "11").replace("Bb", "12")
    assert rows(framed(head, data, data, data, "| West   |         12    |"))[-1] == "West||12"


def test_a_value_that_is_centred_by_chance_in_a_ruled_table_spans_nothing():
    rule, part = "-" * 26 + "\n", "-" * 10 + "\n"
    lines = ["| East   | 1      |      |", "| West   | 2      | 5    |", "| Mid    | 3      |      |"]
    source = (
        f"{rule}| Site   | In     | Out  |\n{rule}" + "\n".join(lines) + f"\n{rule}{lines[0]}\n{part}{lines[1]}\n{rule}"
    )
    assert rows(source)[2] == "West|2|5"


def test_labels_between_rows_of_a_later_column_tile_them():
    line = "East      1"
    source = f"*Site     *Kind   *Depth\n{line}\n{line}\n                  4 @7\n{line} @7\n{line}"
    assert rows(source)[1] == "East|1|4<4,1>"


def test_a_label_centred_on_wrapped_cells_that_were_drawn_whole_is_of_their_row():
    cells = [("East", 72, 665), ("Dry", 132, 672), ("Now", 132, 658), ("Low", 180, 672), ("Too", 180, 658)]
    page = sketch("*Site     *Kind   *Tide") + "".join(text(*cell) for cell in cells)
    page += sketch("West      Dry     Low\nMid       Dry     Low\nFar       Dry     Low", y=658)
    assert rows(simple(page))[1] == "East|Dry Now|Low Too"
