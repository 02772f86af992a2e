"""Where a header ends, and which columns its headings span."""

import pytest
from builder import simple
from pages import stroke
from sketches import rows, sketch

import markitect_pdf

DATA = (
    "East      11      12      13      14\nWest      21      22      23      24\nMid       31      32      33      34\n"
)
RULE = "-" * 40 + "\n"
LEAVES = "Site      Aaa     Bbb     Ccc     Ddd\n"


def header(*lines, body=DATA):
    return [row[1:] for row in rows("".join(line.rstrip("\n") + "\n" for line in lines) + body) if row[0] == "#"]


def test_a_first_row_of_amounts_is_data():
    assert header() == []
    markdown = markitect_pdf.read(simple(sketch(DATA))).markdown
    assert markdown.splitlines()[:3] == [
        "| | | | | |",
        "| --- | --- | --- | --- | --- |",
        "| East | 11 | 12 | 13 | 14 |",
    ]


def test_a_first_row_with_an_amount_in_each_column_of_amounts_is_data():
    body = "West      Dry     Ann     Low     24\nMid       Wet     Bo      Low     34\n"
    assert header("East      Dry     Cy      Top     14", body=body) == []
    assert len(header("Site      Sea     By      Tide    Depth", body=body)) == 1


@pytest.mark.parametrize(
    "first",
    [
        "Site      2021    2022    2023    2024",
        "Site      (1)     (2)     (3)     (4)",
        "          1       2       3       4",
        "*Site     *1      *2      *3      *4",
        "Site      1       2       3       4\n" + RULE,
    ],
    ids=["years", "models", "no stub", "bold", "rule"],
)
def test_numbers_can_be_headings(first):
    assert len(header(first)) == 1


def test_a_rule_sets_no_header_off_where_each_row_has_one():
    assert header(body=RULE + RULE.join(DATA.splitlines(True)) + RULE) == []


def test_labels_with_their_values_have_no_header():
    assert header(body="Vessel:     Curlew\nBerth:      North\nHull:       Larch\n") == []
    assert header(body="*Vessel     Curlew\n*Berth      North\n*Hull       Larch\n") == []
    assert header(body="`depth      How deep\n`width      How wide\n`silt       How much\n") == []


@pytest.mark.parametrize(
    "body",
    [
        "Field       Value\nBerth:      North\nHull:       Larch\n",
        "Field:      Value\nBerth       North\nHull        Larch\n",
        "*Field      *Value\n*Berth      *North\n*Hull       *Larch\n",
        "Option      Sense\n`width      How wide\n`silt       How much\n",
        "`Option     Sense\nwidth       How wide\nsilt        How much\n",
    ],
)
def test_a_first_row_unlike_the_labels_is_a_header(body):
    assert len(header(body=body)) == 1


def test_the_lines_above_a_rule_are_one_row_of_headings():
    assert header(LEAVES, "Name      Up      Down    Left    Far", RULE) == [
        "Site Name|Aaa Up|Bbb Down|Ccc Left|Ddd Far"
    ]


def test_lines_of_headings_far_apart_are_rows_of_their_own():
    assert len(header(LEAVES, "Name      Up      Down    Left    Far @22", RULE)) == 2
    assert len(header(LEAVES, "Name      Up      Down    Left    Far @22&", RULE)) == 1


def test_a_rule_after_rows_of_data_ends_no_header():
    assert header(LEAVES, *DATA.splitlines()[:2], RULE) == ["Site|Aaa|Bbb|Ccc|Ddd"]
    assert header(LEAVES, *["East      Up      Down    Left    Far"] * 3, RULE) == ["Site|Aaa|Bbb|Ccc|Ddd"]
    assert len(header(LEAVES, *["*East     *Up     *Down   *Left   *Far"] * 3, RULE)[0]) > 60


@pytest.mark.parametrize(
    ("second", "wanted"),
    [
        ("          Up @11", "Site|Aaa Up|Bbb|Ccc|Ddd"),
        ("          (m)     (ft) @15", "Site|Aaa (m)|Bbb (ft)|Ccc|Ddd"),
        ("Name      Up @15&", "Site Name|Aaa Up|Bbb|Ccc|Ddd"),
        ("          Up      Down @15", "Site|Aaa Up|Bbb Down|Ccc|Ddd"),
        ("          Up @15", "Site|Aaa|Bbb|Ccc|Ddd"),
        ("Walls @11", "Site|Aaa|Bbb|Ccc|Ddd"),
        ("          1       2 @11", "Site|Aaa|Bbb|Ccc|Ddd"),
    ],
    ids=["wrapped", "units", "drawn with it", "over amounts", "too far", "a section", "data"],
)
def test_with_no_rule_the_header_takes_the_lines_that_add_to_it(second, wanted):
    assert header(LEAVES, second) == [wanted]


def test_bold_lines_are_one_header_unless_the_first_is_plain():
    second = "*Name     *Up     *Down   *Left   *Far @11"
    assert header("*Site     *Aaa    *Bbb    *Ccc    *Ddd", second) == ["Site Name|Aaa Up|Bbb Down|Ccc Left|Ddd Far"]
    assert header(LEAVES, second) == ["Site|Aaa|Bbb|Ccc|Ddd"]
    assert header("*Site     *Aaa    *Bbb    *Ccc    *Ddd", "*Walls @11") == ["Site|Aaa|Bbb|Ccc|Ddd"]


def test_a_heading_centred_beside_wrapped_ones_is_of_their_row():
    assert header("          Aaa     Bbb     Ccc     Ddd", "Site @7", "          Up      Up      Up      Up @7") == [
        "Site|Aaa Up|Bbb Up|Ccc Up|Ddd Up"
    ]


PAIRS = ["Site<2,1>|Low<1,2>|High<1,2>", "Aaa|Bbb|Ccc|Ddd"]


def test_a_heading_spans_the_columns_that_its_rule_joins():
    assert header("          Low             High", "         --------------  --------------", LEAVES, RULE) == PAIRS


@pytest.mark.parametrize(("gap", "wanted"), [(6, "Site<2,1>|All<1,3>|Ddd<2,1>"), (12, "Site<2,1>|Aaa<2,1>|All<1,2>")])
def test_a_heading_spans_the_pieces_of_a_rule_that_it_is_centred_on(gap, wanted):
    pieces = stroke(125, 682, 160, 682) + stroke(160 + gap, 682, 246, 682)
    assert rows(f"{'All':>21}\n{LEAVES}{RULE}{DATA}", pieces)[0][1:].startswith(wanted)


def test_headings_that_share_a_rule_span_what_they_are_centred_on():
    assert header("              Low             High", "         " + "-" * 31, LEAVES, RULE) == PAIRS


def test_the_stub_s_heading_may_stand_beside_the_rule_between_two_rows():
    lines = (
        "          Low             High",
        "         -------------- ----------------",
        "Site @7",
        LEAVES.replace("Site", "    ")[:-1] + " @7",
    )
    assert header(*lines, RULE) == PAIRS


def test_a_heading_between_two_columns_spans_them():
    assert header("              Low", LEAVES, RULE) == ["Site<2,1>|Low<1,2>|Ccc<2,1>|Ddd<2,1>", "Aaa|Bbb"]


def test_headings_over_repeated_names_span_each_repeat():
    leaves = "Site      Min     Max     Min     Max"
    assert header("          Low             High", leaves, RULE) == [PAIRS[0], "Min|Max|Min|Max"]
    assert len(header("          Low     High", leaves, RULE)) == len(header("          Low", leaves, RULE)) == 1


def test_the_first_line_of_a_wrapped_heading_spans_nothing():
    assert header("                  Deep", LEAVES, RULE) == ["Site|Aaa|Deep Bbb|Ccc|Ddd"]
    lines = "          Low             High", "Site      Min     Max     Min     Max @&"
    assert header(*lines, RULE) == ["Site|Low Min|Max|High Min|Max"]


THREE = "East      111     121     131\nWest      211     221     231\nMid       311     321     331\n"


def test_a_heading_centred_on_all_values_spans_them():
    assert header("                   m", "Site      Aaa     Bbb     Ccc", RULE, body=THREE)[0] == "Site<2,1>|m<1,3>"


def test_a_heading_centred_on_some_values_by_chance_spans_nothing():
    assert header("                   m", LEAVES, RULE) == ["Site|Aaa|m Bbb|Ccc|Ddd"]


def test_a_heading_spans_the_room_between_its_neighbours_over_a_line_of_subheadings():
    lines = "                   m", "Site                              Ddd @7", "          Aaa     Bbb     Ccc @7"
    assert header(*lines, RULE)[0] == "Site<2,1>|m<1,3>|Ddd<2,1>"


def test_a_heading_of_several_columns_may_wrap():
    assert (
        header("          Far", "          Below the tide", LEAVES, RULE)[0]
        == "Site<2,1>|Far Below the tide<1,2>|Ccc<2,1>|Ddd<2,1>"
    )


def test_a_heading_spans_the_columns_whose_rules_end_below_it():
    source = """
        -----------------------------
        | Site   | Depth            |
                 --------------------
        |        | Low    | High    |
        -----------------------------
        | East   | 1      | 2       |
        | West   | 3      | 4       |
        -----------------------------
    """
    assert rows(source)[:2] == ["#Site<2,1>|Depth<1,2>", "#Low|High"]


def test_a_heading_centred_between_vertical_rules_spans_their_columns():
    source = """
        ---------------------------------------
                   m             | Jet
        ---------------------------------------
         Aaa      Bbb     Ccc    | Ddd
        ---------------------------------------
         111      121     131    | 141
         211      221     231    | 241
        ---------------------------------------
    """
    assert rows(source)[0].startswith("#m<1,3>|")


def test_a_title_spans_the_table_but_an_offset_heading_leaves_the_stub():
    assert header(RULE, "               Depths", RULE, LEAVES, RULE)[0] == "Depths<1,5>"
    assert header(RULE, "                     Depths", RULE, LEAVES, RULE)[0] == "Site<2,1>|Depths<1,4>"


def test_a_header_of_two_rows_makes_html_and_none_makes_no_th():
    two = simple(sketch(LEAVES + "Name      Up      Down    Left    Far @22\n" + RULE + DATA))
    assert markitect_pdf.read(two).markdown.count("<th>") == 10
    none = markitect_pdf.read(simple(sketch(DATA + "               Inland @20\n" + DATA))).markdown
    assert "<td colspan" in none and "<th" not in none


def test_a_number_in_the_stub_makes_no_data():
    assert (
        len(header("12        Aaa     Bbb     Ccc     4"))
        == len(header("12        Aaa", body="East      Dry\nWest      Wet\n"))
        == 1
    )


def test_a_bold_first_row_of_amounts_is_data_if_all_are_bold():
    assert header(body="*East     *11\n*West     *10\n*Mid      *13\n") == []


def test_the_wrapped_values_of_a_form_are_no_labels():
    assert header(body="*Vessel     Curlew\n            of Cork\n*Berth      North\n*Hull       Larch\n") == []


def test_a_rule_sets_amounts_off_as_the_header_of_one_row():
    assert len(header(RULE, "Site      1       2       3       4", RULE, body=DATA.splitlines()[0] + "\n" + RULE)) == 1


def test_a_header_leaves_a_line_for_the_body():
    assert rows(LEAVES + "          Up      Down    Left    Far @11") == ["#Site|Aaa|Bbb|Ccc|Ddd", "|Up|Down|Left|Far"]


def test_tall_headings_above_a_rule_are_no_rows():
    assert len(header(LEAVES, *["          Up      Down    Left    Far @15"] * 3, RULE)[0]) > 50
    assert header(LEAVES, "One", "Two", "Six", RULE) == ["Site One Two Six|Aaa|Bbb|Ccc|Ddd"]


def test_a_line_names_the_columns_under_a_wide_heading():
    assert header("Site      Below the tide  Ccc     Ddd", "          Aaa     Bbb @15")[1] == "Aaa|Bbb"


def test_data_and_lone_text_name_no_columns():
    head = "Site      Aaa                     Ddd"
    assert header(head, RULE) == ["Site|Aaa|||Ddd"]
    assert header(head, RULE, "                  Dry", "West      Dry") == ["Site|Aaa|||Ddd"]


def test_a_first_row_under_a_header_with_no_stub_is_no_header():
    assert header("          Aaa     Bbb", RULE, body="East      Dry     Low\nWest      Wet     Low\n") == ["|Aaa|Bbb"]


def test_a_heading_of_the_stub_may_stand_beside_those_of_repeats():
    assert header("Site      Low             High", "          Min     Max     Min     Max", RULE)[0] == PAIRS[0]


WIDER = "East      111     121     131     141     151\n" * 3
FIVE = "Site      Aaa     Bbb     Ccc     Ddd     Eee"


def test_centred_headings_that_leave_columns_to_their_left_span_nothing():
    assert len(header(" " * 35 + "m", FIVE, RULE, body=WIDER)) == 1


def test_centred_headings_of_which_one_stands_over_one_column_span_nothing():
    assert len(header("                   m               m", LEAVES, RULE)) == 1


@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        (("                   m                      Far", " " * 9 + "-" * 38), "m<1,3>"),
        (("             Below the high tide",), "Below the high tide<1,3>"),
    ],
    ids=["over a rule", "wide"],
)
def test_a_heading_over_a_rule_or_across_columns_spans_what_it_is_centred_on(lines, wanted):
    assert wanted in header(*lines, FIVE, RULE, body=WIDER)[0]


def test_a_heading_in_a_gutter_spans_though_its_neighbours_are_free():
    assert header("             m", FIVE, RULE, body=WIDER)[0].startswith("Site<2,1>|m<1,2>")


def test_a_heading_off_the_middle_of_its_room_spans_nothing():
    lines = "          m", "Site                              Ddd @7", "          Aaa     Bbb     Ccc @7"
    assert header(*lines, RULE) == ["Site|m Aaa|Bbb|Ccc|Ddd"]
    lines = "                   m", "                                  Ddd @7", "Site      Aaa     Bbb     Ccc @7"
    assert header(*lines, RULE) == ["Site|Aaa|m Bbb|Ccc|Ddd"]


def test_a_heading_goes_on_only_in_a_wide_one_right_under_it():
    assert header(" " * 34 + "Far", "          Below the tide", LEAVES, RULE)[0].endswith("|Far")
    assert "Far Below" not in header("          Far", "                  Below the tide", LEAVES, RULE)[0]
    assert "Far Below the tide<1,2>" in header("              Far", "          Below the tide", LEAVES, RULE)[0]
    assert "Far Below the tide<1,2>" in header("          Far", "          Below the tide", LEAVES, RULE)[0]


def test_a_wide_heading_that_was_drawn_just_before_the_line_below_stays_wide():
    assert header("          Below the tide", "          Aaa     Bbb     Ccc     Ddd", RULE)[0].startswith(
        "|Below the tide<1,2>"
    )


def test_a_heading_keeps_its_column_beside_a_neighbour_between_the_same_rules():
    source = (
        f"{RULE}Site      Aaa     | Bbb\n{RULE}East      11      | 12\n"
        f"West      21      | 22\nMid       21      | 22\n{RULE}"
    )
    assert rows(source.replace("Site", "    "))[0] == "#|Aaa|Bbb"


def test_amounts_may_be_the_headings_under_a_wide_one():
    found = header("Site          Low             High", "Tide      1       2       3       4", RULE)
    assert found[1] == "1|2|3|4"


def test_a_heading_shares_the_room_between_vertical_rules_with_its_neighbour():
    line = "East      11      12     | 13\n"
    source = f"{RULE}Site          m          | Ccc\n          Aaa     Bbb    |\n{RULE}{line * 3}{RULE}"
    assert rows(source)[0].startswith("#Site<2,1>|m<1,2>")
