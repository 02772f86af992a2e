"""Text that lines up and is no table: each other reading, and a table that comes near it."""

import pytest
from builder import lines, text
from pages import PROSE, grid
from sketches import is_table, is_text, rows, sketch, tables

RULE = "-" * 60 + "\n"
TEXT = "The hirer washes every crate"


@pytest.mark.parametrize("numbers", ["1.1 1.2 2.1", "7 8 9", "4: 5: 6:", "§1 §2 §3"])
def test_numbered_clauses_and_lines_are_no_table(numbers):
    assert is_text("".join(f"{number:8}{TEXT}\n" for number in numbers.split()))


def test_clauses_with_stretched_lines_are_no_table():
    assert is_text(f"1.1     {TEXT}     again\n" * 3 + f"1.2     {TEXT}\n")


@pytest.mark.parametrize(
    "source",
    [
        "*No     *Task\n" + f"1       {TEXT}\n" * 12,
        f"1       {TEXT}     Ann\n" * 3,
        "1       Rope     again\n" * 3,
        "1       25\n2       14\n3       Dry\n4       12\n",
    ],
    ids=["a header", "two texts", "short words", "amounts"],
)
def test_a_numbered_table_is_one(source):
    assert is_table(source)


def test_aligned_code_is_no_table():
    assert is_text("`low      `(sand)\n`high     `(rock)\n`--       `(none)\n")
    assert is_text("1    `low       `(sand)\n2    `high      `(rock)\n3    `mid       `(none)\n")


@pytest.mark.parametrize(
    "source", ["`East     `12\n" * 3, "East      `sand\n" * 3, "`East     `Dry      `Low     Sand\n" * 3]
)
def test_a_table_with_a_fixed_width_font_is_one(source):
    assert is_table(source)


CONTENTS = "Sources             3\nThe valley          9\nThe harbour         15\n"


@pytest.mark.parametrize("first", ["", "Preface             vii\n", "Title               Page\n"])
def test_titles_with_rising_pages_are_no_table(first):
    assert is_text(first + CONTENTS)


@pytest.mark.parametrize(
    "source",
    [
        "Name                Age\n" + CONTENTS,
        CONTENTS.replace("9", "2"),
        "East      5         3\nWest      4         9\nMid       3         15\n",
        "East                3\nWest                9\nMid                 Dry\n",
    ],
    ids=["a header", "falling", "more amounts", "two numbers"],
)
def test_rising_numbers_alone_make_no_contents(source):
    assert is_table(source)


def test_an_index_is_no_table():
    assert is_text("Anchor . . . . . .     12, 40\nBasin . . . . . . .    7\nCable . . . . . .      3-5\n")
    assert is_table("Anchor . . . . . .     1.50\nBasin . . . . . . .    7.25\nCable . . . . . .      3.00\n")


@pytest.mark.parametrize(
    "line",
    ["depth     = height less tide", "depth = height      (3)", "f(x)      g(y)"],
    ids=["operator", "number", "symbols"],
)
def test_formulas_are_no_table(line):
    assert is_text(f"{line}\n" * 3)


@pytest.mark.parametrize(
    "line",
    ["Control     n = 40     dry", "Control     (3)", "Ann         Bo", "f(x)        1.5     2.5", "Depth       f(x)"],
)
def test_a_table_may_hold_formulas(line):
    assert is_table(f"{line}\n" * 3)


RESUME = (
    "*Manager              >2027-2031\nBoatworks\n"
    "*Joiner               >2022-2027\nSashes\n*Helper                    >2019\n"
)


def test_titles_with_dates_at_the_right_are_no_table():
    assert is_text(RESUME)


@pytest.mark.parametrize(
    "source",
    [
        "*Post                 *Years\n" + RESUME,
        RESUME.replace(">", " ").replace("2022-2027", "May 2022").replace("     2019", "2019"),
        "Manager     Alder     >2027\n" * 3,
        "Founded               >2019\nStaff                   >12\nBoats                    >7\n",
        "Founded               >2019\n" + "Kind                   >abe\n" * 3,
    ],
    ids=["a header", "flush left", "three columns", "amounts", "one year"],
)
def test_a_table_may_hold_dates(source):
    assert is_table(source)


def test_lines_with_narrow_gaps_are_no_table():
    assert is_text("Some  Words\nSome  Words\nSome  Words".replace("  W", "   W"))
    assert is_table("Some   12\nSome   11\nSome   10")


def test_words_that_do_not_line_up_are_no_table():
    source = (
        "keepers       act        to         stop\n"
        "the loss       of         any       rare\nfish         in         cold        lakes"
    )
    assert is_text(source)
    assert is_table(source.title())


def test_two_columns_of_prose_are_no_table():
    line = "and the river runs on to the sea        and the farms stand in the valley\n"
    assert is_text(line * 2 + line.replace("and the farms stand in the valley", "Here it ends"))


@pytest.mark.parametrize("line", ["• Loyal crews          • Old boats\n", "–   Loyal crews        –   Old boats\n"])
def test_lists_side_by_side_are_no_table(line):
    assert is_text("*Strengths             *Weaknesses\n" + line * 2)


def test_dashes_among_amounts_are_no_bullets():
    assert is_table("Site      Low       High\n" + "–         -1.5      –\n" * 2)


def test_blocks_that_were_drawn_one_after_the_other_are_no_table():
    source = "Ann Lee          Bo Tan\nSurveyor         Buyer @&\nLeeds            Cork @&"
    assert is_text(source)
    assert is_table(source.replace("Buyer", "12").replace("Cork", "14"))


def test_an_address_beside_details_is_no_table():
    assert is_text("Ann Lee          Date: 3 May\nMill Lane        Order: A7\nLeeds            Page: One")


def test_rules_and_a_header_outweigh_another_reading():
    body = f"1       {TEXT}\n2       {TEXT}\nLast    {TEXT}\n"
    assert is_text(body)
    assert is_table(RULE + body[: body.index("2")] + RULE + body[body.index("2") :] + RULE)


def test_words_over_amounts_outweigh_another_reading():
    body = "`East     `Dry     `Low     `12\n" * 3
    assert is_text(body)
    assert is_table("`Site     `Sea     `Tide    `Depth\n" + body)


@pytest.mark.parametrize(
    ("source", "is_one"),
    [
        ("Site      Depth\nEast      12", False),
        ("11      12      13\n21      22      23", False),
        ("Site      Depth     Tide     Silt\nEast      12        Low", True),
        ("Site      Depth     Tide     Silt\n          12        Low      ", False),
        ("10      20      30\n10      20\n10              30\n        20      30", False),
        ("East      Dry\nWalls\nQuays\nPiers\n" * 3 + "West      Dry", False),
        (
            "Site   Aa   Bb   Cc   Dd   Ee   Ff\n" + "East   11\n" * 3 + "West                            11\n" * 3,
            False,
        ),
    ],
)
def test_an_unruled_table_needs_a_table_s_shape(source, is_one):
    assert is_table(source) if is_one else is_text(source)


def framed(*bands):
    rule = "-" * len(bands[0].split("\n")[0]) + "\n"
    return rule + "".join(f"{band}\n{rule}" for band in bands)


def test_a_frame_with_one_column_of_text_is_no_table():
    assert is_text(framed("| Site   |        |", "|        | Depth  |"))


def test_a_nearly_empty_lattice_is_a_table_only_as_a_blank_form():
    empty = "| Site  |     |     |     |     |     |     |     |"
    assert len(rows(framed("| Name  | Aa  | Bb  | Cc  | Dd  | Ee  | Ff  | Gg  |", *[empty] * 6))) == 7
    scattered = [empty[: 10 + 6 * n] + "x" + empty[11 + 6 * n :] for n in range(7)]
    assert is_text(framed(*[row.replace("Site", "    ") for row in scattered[1:]], scattered[0]))


def test_a_frame_around_prose_is_no_table():
    frame = "72 400 500 320 re S 72 700 m 572 700 l S 150 400 m 150 720 l S\n"
    page = frame + text("Note", 80, 706) + text("Rivers", 160, 706) + text("One", 80, 686) + lines(PROSE * 7, 160, 686)
    assert tables("", page) == []


def test_framed_cards_are_no_table():
    assert is_text(framed("| *Boats      | *Crews      |\n| Two new     | Loyal       | @&"))


LABELS = "Site      Depth     Width\nEast      11        12\nWest      21        22"


def curve(x, y, size):
    return f"{x} {y} m {x + size / 2} {y + size} {x + size} {y + size} {x + size} {y} c f\n"


@pytest.mark.parametrize(
    ("drawn", "is_one"),
    [
        ("".join(curve(80 + 6 * n, 665, 3) for n in range(19)), False),
        ("".join(curve(60 + 28 * n, 690, 22) for n in range(5)), False),
        (curve(100, 650, 60), False),
        (
            "".join(f"{80 + 20 * n} 695 10 {5 + 4 * n} re f " for n in range(4)),
            False,
        ),
        (
            "".join(f"100 {650 + 14 * n} {5 + 4 * n} 6 re f " for n in range(4)),
            False,
        ),
        ("".join(curve(110, 656 + 14 * n, 6) for n in range(3)), True),
        (curve(100, 400, 60), True),
        ("".join(f"{80 + 30 * n} {695 + n} 10 {5 + 4 * n} re f " for n in range(4)), True),
    ],
    ids=["markers", "slices", "a line", "columns", "bars", "ticks", "a figure elsewhere", "shading"],
)
def test_a_chart_s_drawing_gives_its_labels_away(drawn, is_one):
    assert is_table(LABELS, drawn) if is_one else tables(LABELS, drawn) == []


SPARSE = "North     South     East      West\nOne       Two\nOne                 Six\nQuays\nOne" + " " * 27 + "Ten"
BARS = "0.9 g 100 620 20 60 re f 160 620 20 60 re f 0 g\n"


def test_tall_bars_among_few_labels_are_a_chart():
    assert tables(SPARSE, BARS) == []
    assert is_table(LABELS, BARS)


@pytest.mark.parametrize(
    "bars",
    [BARS.replace(" 60 re", " 25 re"), BARS.replace("160 620", "500 620")],
    ids=["short", "one"],
)
def test_shaded_cells_are_no_bars(bars):
    assert is_table(SPARSE, bars)


def test_a_panel_behind_many_cells_is_no_figure():
    panel = "0.9 g 60 600 m 300 600 l 300 720 l 280 740 80 740 60 720 c f 0 g\n"
    assert is_table("", panel + sketch(LABELS + "\nMid       31        32" * 2))


FRAMED = framed("| Site    | Depth   | Width   |", "| East    | 11      | 12      |", "| West    | 21      | 22      |")


@pytest.mark.parametrize(
    "drawn",
    [
        "".join(f"{80 + 20 * n} 698 10 {5 + 4 * n} re f " for n in range(4)),
        "0.9 g " + "".join(f"100 {656 + 9 * n} {5 + 4 * n} 6 re f " for n in range(4)),
        "0.9 g 60 600 m 300 600 l 300 720 l 280 740 80 740 60 720 c f 0 g\n",
    ],
    ids=["a chart above", "data bars", "a panel"],
)
def test_a_ruled_table_may_have_graphics_in_and_around_it(drawn):
    assert is_table("", drawn + " 0 g " + sketch(FRAMED))


def test_tall_shading_in_a_sparse_ruled_table_is_no_chart():
    source = framed("| North   | South   | East    | West    |", *["| Site    |         |         |         |"] * 3)
    assert is_table("", BARS + sketch(source))


@pytest.mark.parametrize(
    "drawn",
    [
        "".join(f"{80 + 20 * n} 695 10 {5 + 4 * n} re f " for n in range(3)),
        "".join(f"{400 + 20 * n} 660 10 {5 + 4 * n} re f " for n in range(4)),
    ],
    ids=["three shapes", "bars beside it"],
)
def test_shapes_that_are_few_or_elsewhere_make_no_chart(drawn):
    assert is_table(LABELS, drawn)


def test_a_curve_across_many_cells_is_a_chart():
    assert tables(LABELS + "\nMid       31        32" * 2, curve(100, 630, 70)) == []


@pytest.mark.parametrize(
    "source",
    [
        f"*1.1    *{TEXT}\n" + f"1.2     {TEXT}\n" * 3,
        f"Clause  {TEXT}\n" + f"1.2     {TEXT}\n" * 9,
        f"1.1     (a)     {TEXT}\n" * 3,
        "1.1     The       Hirer      Washes\n" * 4 + f"1.2     {TEXT}        Then\n" * 4 + "1.5     Dry\n" * 4,
        "Manager               >2027-2031\nBoatworks                   >aba\nJoiner                      >aba\n",
    ],
    ids=["bold clauses", "a plain first line", "two markers", "stretched", "places"],
)
def test_another_reading_allows_for_variety(source):
    assert is_text(source)


@pytest.mark.parametrize(
    "source",
    [
        f"East    {TEXT}\n" * 3,
        "Name                Age\n" + "".join(f"Ann                 {20 + n}\n" for n in range(12)),
        CONTENTS + "Index               None\n" * 3,
        "Name                >aba\nKind                >aba\n" + "Founded            >2019\n" * 3,
        "East      And the farms stand in the valley\n" * 4,
        "Site      Low       High\n" + "-1.5      -1.5      -2.5\n" * 6,
        "Depths\n" + "East      Dry @&\nWest      Wet\nMid       Wet",
    ],
    ids=["no numbers", "a long header", "few pages", "late years", "sentences", "negatives", "a title"],
)
def test_another_reading_needs_its_own_signs(source):
    assert len(rows(source)) > 2


@pytest.mark.parametrize(
    ("head", "line", "outweighs"),
    [
        ("*Site     *Sea", "Control   = 40", True),
        ("*Site     *Sea", "*Control  = 40", True),
        ("*Site     *Sea", "Control   *= 40", False),
        ("Site      Sea", "Control   = 40", False),
        ("*12       *Sea", "Control   = 40", False),
    ],
)
def test_a_header_stands_out_if_it_alone_is_bold(head, line, outweighs):
    assert is_table(f"{head}\n" + f"{line}\n" * 3 + "Rest      Dry\n") is outweighs


def test_a_full_lattice_may_have_a_short_first_row_and_a_long_cell():
    frame = (
        "72 400 500 320 re S 72 700 m 572 700 l S 72 420 m 572 420 l S 150 400 m 150 720 l S 520 400 m 520 720 l S\n"
    )
    page = text("Note", 80, 706) + text("One", 80, 686) + lines(PROSE * 7, 160, 686) + text("Yes", 530, 686)
    assert is_table("", frame + page + text("Two", 80, 406) + text("Dry", 160, 406) + text("No", 530, 406))


def test_two_rows_are_enough_between_rules():
    assert is_table(RULE + "Site      Depth\n" + RULE + "East      12\n" + RULE)


def test_only_a_stack_is_held_to_its_columns():
    assert is_table(LABELS + "\nMid       31        32\nWest      Not seen at all")
    title = RULE + "             Inland waters\n" + RULE
    source = RULE + "Site      Depth     Width\n" + (title + "East      11        12\n") * 2 + RULE
    assert is_table(source)


def test_a_long_cell_is_allowed_in_a_frame_of_three_rows():
    frame = grid([72, 150, 572], [720, 700, 420, 400])
    page = (
        text("Note", 80, 706) + text("Rivers", 160, 706) + text("One", 80, 686) + lines(PROSE * 8, 160, 686, pitch=11)
    )
    assert is_table("", frame + page + text("Two", 80, 406) + text("Dry", 160, 406))


def test_a_lattice_with_a_short_first_row_needs_only_to_be_filled():
    full = "| East    | 11      | 12      | 13      |"
    assert is_table(framed("| Site    |         |         |         |", full, full))


def test_lines_with_no_number_of_their_own_are_no_numbered_text():
    assert is_table(f"East    {TEXT}    again and again\n" * 3)


def test_amounts_over_amounts_are_no_header_that_stands_out():
    assert is_text("`Site     `Sea     `Tide    `2021\n" + "`East     `Dry     `Low     `12\n" * 3)


def test_a_panel_behind_a_few_labels_is_a_figure_unless_they_are_values_under_a_header():
    panel = "0.9 g 60 600 m 300 600 l 300 720 l 280 740 80 740 60 720 c f 0 g\n"
    assert (
        tables("", panel + sketch("Pump      Valve     Tank\nInlet     Filter    Drain\nWell      Meter     Tap")) == []
    )
    assert tables("", panel + sketch(LABELS)) == [["#Site|Depth|Width", "East|11|12", "West|21|22"]]
