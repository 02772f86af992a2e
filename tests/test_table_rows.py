"""Which lines make one row."""

import pytest
from builder import simple
from sketches import rows, sketch

HEAD = "*Site                *Note                      *Depth\n"
LAST = "\nMouth                Clear                      12"


def body(lines):
    """The rows between a header and a last row."""
    return rows(HEAD + "\n".join(lines) + LAST)[1:-1]


def ruled(*bands):
    """The same, with a rule around each band of lines."""
    rule = "\n" + "-" * 60 + "\n"
    parts = [HEAD.strip(), "Lock                 Shut                       3", *map("\n".join, bands), LAST.strip()]
    return rows(rule + rule.join(parts) + rule)[2:-1]


FIRST = "East wall            Silted                     4"
LONG = "East wall by a quay  Silt has gathered over a   4"


def test_an_amount_under_an_amount_starts_a_row():
    assert body([FIRST, " " * 48 + "5 @11"]) == ["East wall|Silted|4", "||5"]


def test_a_line_with_amounts_of_its_own_starts_a_row():
    assert body(
        [
            FIRST,
            "Weir",
            FIRST,
            "                     Twice",
            "East wall            Silted",
            "                     over                       5",
        ]
    )[-2:] == [
        "East wall|Silted|",
        "|over|5",
    ]


def test_a_tight_line_that_goes_on_may_bring_the_amount():
    lines = [FIRST, "Basin                Silted", "                     over                       5 @11"]
    assert (
        body([*lines, "Ford                 Dry                        1", "                     now @11"])[1]
        == "Basin|Silted over|5"
    )


def test_a_lone_line_of_a_later_column_is_wrapped():
    assert body([FIRST, "                     Twice"]) == ["East wall|Silted Twice|4"]


def test_a_line_far_below_starts_a_row():
    assert body([FIRST, "                     Twice @18", FIRST + " @18"])[1] == "|Twice|"


def test_words_that_go_on_may_stand_as_far_below_as_rows_do():
    wide = [
        "Lock                 Shut                       3 @19",
        "Ford                 Dry                        1 @19",
    ]
    assert body([*wide, FIRST + " @19", "                     up now @19"])[2] == "East wall|Silted up now|4"
    assert body([*wide, FIRST + " @19", "                     Up now @19", FIRST + " @19"])[3] == "|Up now|"


def test_words_that_go_on_further_below_than_rows_start_one():
    close = [
        "Lock                 Shut                       3",
        "Ford                 Dry                        1",
    ] * 3
    assert body([*close, FIRST, "                     up now @19"])[-1] == "|up now|"


def test_a_tight_line_is_wrapped_whatever_it_says():
    assert body([FIRST, "North                Twice @11"]) == ["East wall North|Silted Twice|4"]


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("East wall", "of stone"),
        ("East wall", "(old)"),
        ("Wall of", "Stone"),
        ("east wall", "again"),
        ("Wall", "& Quay"),
    ],
)
def test_a_label_goes_on_as_its_words_show(above, below):
    assert body([f"{above:21}Silted                     4", below]) == [f"{above} {below}|Silted|4"]


@pytest.mark.parametrize(
    ("above", "below"),
    [("East wall", "Harbour"), ("east", "west"), ("East wall", "x(0)"), ("(old)", "(new)"), ("/", "Quay")],
)
def test_a_label_of_its_own_starts_a_row(above, below):
    assert body([f"{above:21}Silted                     4", below]) == [f"{above}|Silted|4", f"{below}||"]


def test_full_cells_of_which_one_goes_on_are_wrapped():
    assert body([LONG, "North                few years"]) == [
        "East wall by a quay North|Silt has gathered over a few years|4"
    ]


@pytest.mark.parametrize(
    "lines",
    [
        [LONG.replace("over a", "deeply"), "North                Few years"],
        [FIRST, "North                few years", LONG],
    ],
)
def test_cells_that_are_only_full_or_only_go_on_start_a_row(lines):
    assert body(lines)[1].startswith("North|")


def words(*lines):
    return rows(
        "*Site           *Note                      *Seen by\n"
        + "\n".join(lines)
        + "\nMouth           Clear                      Ann"
    )[1:-1]


def test_a_line_as_full_as_the_row_above_starts_one():
    assert (
        len(
            words(
                "East wall       Silted up                  Ann Lee",
                "by night        again                      alone",
                "Weir            Silt has gathered over a   Bo",
            )
        )
        == 3
    )


def test_a_full_line_goes_on_if_all_of_it_does_and_a_cell_was_full():
    assert words(
        "East wall       Silt has gathered over a   Ann Lee", "by night        few years                  alone"
    ) == ["East wall by night|Silt has gathered over a few years|Ann Lee alone"]


def test_several_later_cells_start_a_row_unless_one_goes_on_or_was_full():
    first, long = "East wall       Silted                     Ann", "Weir            Silt has gathered over a   Bo"
    assert words(long, first, "                Dredged                    Cy")[2] == "|Dredged|Cy"
    assert words(long, first, "                again                      Cy")[1] == "East wall|Silted again|Ann Cy"
    assert words(long, "                Year                       Cy") == ["Weir|Silt has gathered over a Year|Bo Cy"]


def test_a_line_that_shares_no_column_joins_only_if_it_is_tight():
    lines = ["Weir            Open                       Bo", "East wall       Silted", " " * 43 + "Ann"]
    assert words(*lines)[1:] == ["East wall|Silted|", "||Ann"]
    assert words(*lines[:2], lines[2] + " @11")[1:] == ["East wall|Silted|Ann"]


@pytest.mark.parametrize("lines", [["Wall", "of stone"], ["Wall", "North @11"], ["East wall by a quay", "North"]])
def test_a_wrapped_label_has_its_values_on_its_last_line(lines):
    label, _, pitch = lines[1].partition(" @")
    found = body([FIRST, lines[0], f"{label:21}Dry                        5 @{pitch}"])
    assert found[1] == f"{lines[0]} {label}|Dry|5"


@pytest.mark.parametrize(("title", "pitch"), [("Walls", 14), ("Walls:", 11), ("*Walls", 11)])
def test_the_title_of_a_section_is_a_row(title, pitch):
    found = body([LONG, title, f"North                Dry                        5 @{pitch}"])
    assert found[1:] == [title.strip("*") + "||", "North|Dry|5"]


def test_a_title_in_another_style_may_wrap_or_go_on():
    assert body([LONG, "*Walls", "North @11", FIRST])[1] == "Walls North||"
    assert body([LONG, "*Walls", "of stone             Dry                        5"])[1] == "Walls of stone|Dry|5"


def test_boxes_centred_on_a_wrapped_question_are_its_row():
    lines = [FIRST, "Is the butt safe", "                     Yes                        5 @6", "For birds? @6"]
    assert body(lines)[1] == "Is the butt safe For birds?|Yes|5"


def test_a_line_drawn_before_the_row_was_complete_belongs_to_it():
    assert body([FIRST, "North                Twice @&"]) == ["East wall North|Silted Twice|4"]


def test_a_tall_cell_may_start_above_the_rest_of_its_row():
    lines = [
        FIRST,
        "North                Twice @&",
        "                     Silted",
        "Ford                 Twice                      1 @&",
    ]
    assert body(lines)[1] == "Ford|Silted Twice|1"


def test_where_cells_are_drawn_whole_a_line_drawn_after_its_row_starts_one():
    assert body([FIRST, "North                Twice @&", "of stone @11"])[1] == "of stone||"


def test_where_cells_are_drawn_whole_the_last_may_have_paragraphs():
    lines = [
        "East wall       Silted                     Ann",
        "North @&",
        "Weir            Open                       Bo",
        " " * 43 + "Cy @22",
    ]
    assert words(*lines)[1] == "Weir|Open|Bo Cy"


def test_the_order_of_a_table_drawn_by_columns_says_nothing():
    lines = ["East wall       Silted                     Ann", "Weir            Open                       Bo @&"]
    source = (
        "*Site           *Note                      *Seen by\n"
        + "\n".join(lines)
        + "\nMouth           Clear                      Cy @&"
    )
    assert len(rows(source)) == 4


def test_a_number_may_end_a_wrapped_cell_that_was_drawn_whole():
    lines = ["East wall            2019                       4", "of stone             2020 @&"]
    assert body(lines) == ["East wall of stone|2019 2020|4"]
    assert len(body([lines[0], lines[1][:-3]])) == len(body([lines[0], lines[1].replace("of stone", "Of stone")])) == 2


STATEMENT = """
    *Date    *Details              *Out     *Balance
    6 Feb    Card payment
             Gannet Cycles         84.00    1,116.00
             Direct debit
             Sorrel Energy         63.10    1,052.90
    7 Feb    Fee                   2.00     1,050.90
    8 Feb    Notice
    9 Feb    Card payment
             Dunlin Cafe           7.45     1,043.45
"""


def test_amounts_on_the_last_line_end_their_entry():
    assert rows(STATEMENT)[1:] == [
        "6 Feb|Card payment Gannet Cycles|84.00|1,116.00",
        "|Direct debit Sorrel Energy|63.10|1,052.90",
        "7 Feb|Fee|2.00|1,050.90",
        "8 Feb|Notice||",
        "9 Feb|Card payment Dunlin Cafe|7.45|1,043.45",
    ]


def test_one_entry_with_late_amounts_does_not_change_the_others():
    source = """
        *Date    *Details              *Out
        6 Feb    Card payment          84.00
                 Gannet Cycles
        7 Feb    Direct debit          63.10
                 Sorrel Energy
        8 Feb    Fees
                 Bank                  2.00
    """
    assert rows(source)[1:3] == ["6 Feb|Card payment Gannet Cycles|84.00", "7 Feb|Direct debit Sorrel Energy|63.10"]


def test_between_rules_a_band_is_a_row():
    assert ruled([FIRST, "North"]) == ["East wall North|Silted|4"]


def test_a_ruled_cell_may_hold_an_amount_over_its_margin_of_error():
    band = ["East wall            2.5                        4", "                     (0.1)                      (1)"]
    assert ruled(band) == ["East wall|2.5 (0.1)|4 (1)"]
    assert len(body(band)) == 2


def test_a_ruled_cell_may_hold_two_amounts_but_two_cells_may_not():
    assert ruled([FIRST, " " * 48 + "5"]) == ["East wall|Silted|4 5"]
    assert (
        len(
            ruled(
                [
                    "East wall            2.5                        4",
                    "                     3.5                        5",
                ]
            )
        )
        == 2
    )
    assert len(ruled([FIRST, "                     up                         5"])) == 2


def test_a_negative_amount_with_a_label_of_its_own_is_no_margin_of_error():
    assert len(ruled([FIRST, "Losses" + " " * 42 + "(5)"])) == 2
    assert len(ruled([FIRST, "of stone" + " " * 40 + "(5)"])) == 1


def test_an_empty_line_before_a_new_label_parts_a_band():
    assert len(ruled([FIRST, "North @22"])) == 2
    assert len(ruled([FIRST, "of stone @22"])) == len(ruled([FIRST, "                     Twice @22"])) == 1


def test_several_cells_that_start_anew_part_a_band():
    assert len(ruled([FIRST, "North                Twice"], [LONG])) == 3
    assert len(ruled([FIRST, "North                again"], [LONG])) == 2
    assert len(ruled([LONG, "North                Twice"])) == 1


def test_the_title_of_a_section_parts_a_band():
    assert ruled([FIRST, "Walls:"]) == ["East wall|Silted|4", "Walls:||"]
    assert ruled(["*Assets", "Walls:", FIRST])[:2] == ["Assets||", "Walls:||"]
    assert ruled([FIRST, "                     As follows:"]) == ["East wall|Silted As follows:|4"]


def test_rules_between_groups_of_entries_do_not_make_bands_rows():
    assert ruled([FIRST] * 3, [FIRST, "North"])[-1] == "North||"


def test_one_ruled_row_of_tall_cells():
    source = """
        -----------------------------------
        | *Reagents      | *Supplies      |
        -----------------------------------
        | Buffer         | Rack           |
        | Water          | Tubes          | @&
        -----------------------------------
    """
    assert rows(source) == ["#Reagents|Supplies", "Buffer Water|Rack Tubes"]


def test_a_number_under_words_is_their_wrapped_end():
    assert ruled(["East wall            Dry in                     4", "North                2020"]) == [
        "East wall North|Dry in 2020|4"
    ]
    assert body([FIRST, "2020 @11"]) == ["East wall 2020|Silted|4"]


def test_one_long_word_does_not_fill_its_column():
    assert (
        len(words("East wall       Siltedandsiltedupagain     Ann", "                Year                       Cy"))
        == 2
    )


def test_a_row_in_another_style_is_no_title():
    assert words("*East wall      *Silted                    *Ann", "North           Twice @11") == [
        "East wall North|Silted Twice|Ann"
    ]


def test_a_wrapped_label_may_hang():
    assert body([FIRST, "Wall", "  of stone           Dry                        5"])[1] == "Wall of stone|Dry|5"


def test_a_lone_text_joins_the_row_below_only_if_it_is_flush_with_its_cell():
    below = "Ford                 Dry                        1 @11"
    assert body([LONG, "                     Twice @22", below])[1] == "Ford|Twice Dry|1"
    assert body([LONG, "                       Twice @22", below])[2] == "Ford|Dry|1"


def test_a_tight_line_that_does_not_go_on_may_not_bring_an_amount():
    lines = [FIRST, "Basin                Silted", "                     Dry                        5 @11", FIRST]
    assert body([FIRST, "                     up @11", *lines])[2:4] == ["Basin|Silted|", "|Dry|5"]


def test_a_line_beside_the_row_is_of_it_though_it_has_an_amount():
    assert body([FIRST, "Is the butt safe     Yes", " " * 48 + "5 @6"])[1] == "Is the butt safe|Yes|5"


def test_where_cells_are_drawn_whole_a_second_title_is_a_row():
    assert body([FIRST, "North                Twice @&", "Coast", "Walls", FIRST])[1:3] == ["Coast||", "Walls||"]


def test_a_title_in_a_ruled_row_with_no_amounts_is_its_label_s_end():
    assert ruled(["East wall            Silted", "Namely:"]) == ["East wall Namely:|Silted|"]


def test_an_empty_line_parts_no_band_that_has_no_label_yet():
    assert len(ruled(["                     Silted                     4", "North @22"])) == 1


def test_lines_without_amounts_or_labels_are_no_entries_of_a_group():
    assert len(ruled([FIRST, "North", "South", "West"])) == 1
    assert len(ruled([FIRST, " " * 48 + "5", " " * 48 + "6"])) == 1


@pytest.mark.parametrize(("count", "wanted"), [(2, "East North|Dry"), (5, "East|Dry")])
def test_two_bands_of_a_lattice_are_rows_unless_one_has_most_lines(count, wanted):
    rule, line = "-" * 20 + "\n", "| West   | Wet     |\n"
    band = "| East   | Dry     |\n| North  |         |\n"
    assert rows(f"{rule}| Site   | Kind    |\n{rule}{band}{rule}{line * count}{rule}")[1] == wanted


def test_titles_are_no_entries_with_late_amounts():
    lines = ["Walls", "                     Dry                        5 @16", "                     up now @11"]
    assert body([*lines, "                     Wet                        6"])[1] == "|Dry up now|5"


def shaded(*boxes):
    page = "".join(f"{grey} g {box} re f " for grey, box in boxes) + "0 g\n"
    source = "*Site      *Note\nEast       Silted\n           again\nWest       Dry\nMid        Wet"
    return "|again" in rows(simple(page + sketch(source)))


def test_the_edge_of_shading_parts_rows():
    assert shaded((0.9, "72 668 200 14"))
    assert shaded((0.9, "60 600 300 100"), (0.8, "72 668 200 14"))
    assert shaded((0.9, "400 600 50 50"), (0.9, "72 668 200 14"))
    assert not shaded((0.9, "400 668 50 14"), (0.9, "10 668 50 14"))


def test_shading_that_is_white_goes_on_or_is_drawn_again_parts_nothing():
    assert not shaded((0.9, "400 600 50 50"), (1, "72 668 200 14"))
    assert not shaded((0.9, "72 668 200 14"), (0.9, "72 654 200 14"))
    assert not shaded((0.9, "72 654 200 28"), (0.9, "74 668 190 14"))


def test_words_under_an_amount_are_its_wrapped_end():
    assert body([FIRST, "                     up                         m @11"]) == ["East wall|Silted up|4 m"]


def test_a_line_beside_a_ruled_row_is_of_it():
    band = ["East wall            Silted                     4", "North                Twice @8"]
    assert len(ruled(band, [LONG])) == 2
