"""Text that lines up and is no table: each way out of the validator, and a table that comes near it."""

import pytest
from builder import lines, text
from pages import PROSE, grid
from sketches import reasons, rows, sketch

RULE = "-" * 60 + "\n"
TEXT = "The hirer washes every crate"
TABLE = ["gaps that line up"]


def rival(source, more=""):
    (reason,) = reasons(source, more)
    return reason.removeprefix("it reads better as ")


@pytest.mark.parametrize("numbers", ["1.1 1.2 2.1", "7 8 9", "4: 5: 6:", "§1 §2 §3"])
def test_numbered_clauses_and_lines_are_no_table(numbers):
    assert rival("".join(f"{number:8}{TEXT}\n" for number in numbers.split())) == "numbered text"


def test_clauses_with_stretched_lines_are_no_table():
    assert rival(f"1.1     {TEXT}     again\n" * 3 + f"1.2     {TEXT}\n") == "numbered text"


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
    assert reasons(source) == TABLE


def test_aligned_code_is_no_table():
    assert rival("`low      `(sand)\n`high     `(rock)\n`--       `(none)\n") == "code"
    assert rival("1    `low       `(sand)\n2    `high      `(rock)\n3    `mid       `(none)\n") == "code"


@pytest.mark.parametrize(
    "source", ["`East     `12\n" * 3, "East      `sand\n" * 3, "`East     `Dry      `Low     Sand\n" * 3]
)
def test_a_table_with_a_fixed_width_font_is_one(source):
    assert reasons(source) == TABLE


CONTENTS = "Sources             3\nThe valley          9\nThe harbour         15\n"


@pytest.mark.parametrize("first", ["", "Preface             vii\n", "Title               Page\n"])
def test_titles_with_rising_pages_are_no_table(first):
    assert rival(first + CONTENTS) == "a list of contents"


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
    assert reasons(source) == TABLE


def test_an_index_is_no_table():
    assert rival("Anchor . . . . . .     12, 40\nBasin . . . . . . .    7\nCable . . . . . .      3-5\n") == "an index"
    assert reasons("Anchor . . . . . .     1.50\nBasin . . . . . . .    7.25\nCable . . . . . .      3.00\n") == TABLE


@pytest.mark.parametrize(
    "line",
    ["depth     = height less tide", "depth = height      (3)", "f(x)      g(y)"],
    ids=["operator", "number", "symbols"],
)
def test_formulas_are_no_table(line):
    assert rival(f"{line}\n" * 3) == "formulas"


@pytest.mark.parametrize(
    "line",
    ["Control     n = 40     dry", "Control     (3)", "Ann         Bo", "f(x)        1.5     2.5", "Depth       f(x)"],
)
def test_a_table_may_hold_formulas(line):
    assert reasons(f"{line}\n" * 3) == TABLE


RESUME = (
    "*Manager              >2027-2031\nBoatworks\n"
    "*Joiner               >2022-2027\nSashes\n*Helper                    >2019\n"
)


def test_titles_with_dates_at_the_right_are_no_table():
    assert rival(RESUME) == "dated entries"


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
    assert reasons(source) == TABLE


def test_lines_with_narrow_gaps_are_no_table():
    assert rival("Some  Words\nSome  Words\nSome  Words".replace("  W", "   W")) == "justified text"
    assert reasons("Some   12\nSome   11\nSome   10") == TABLE


def test_words_that_do_not_line_up_are_no_table():
    source = (
        "keepers       act        to         stop\n"
        "the loss       of         any       rare\nfish         in         cold        lakes"
    )
    assert rival(source) == "loosely justified text"
    assert reasons(source.title()) == TABLE


def test_two_columns_of_prose_are_no_table():
    line = "and the river runs on to the sea        and the farms stand in the valley\n"
    assert rival(line * 2 + line.replace("and the farms stand in the valley", "Here it ends")) == "columns of prose"


@pytest.mark.parametrize("line", ["• Loyal crews          • Old boats\n", "–   Loyal crews        –   Old boats\n"])
def test_lists_side_by_side_are_no_table(line):
    assert rival("*Strengths             *Weaknesses\n" + line * 2) == "bulleted lists"


def test_dashes_among_amounts_are_no_bullets():
    assert reasons("Site      Low       High\n" + "–         -1.5      –\n" * 2) == TABLE


def test_blocks_that_were_drawn_one_after_the_other_are_no_table():
    source = "Ann Lee          Bo Tan\nSurveyor         Buyer @&\nLeeds            Cork @&"
    assert rival(source) == "blocks side by side"
    assert reasons(source.replace("Buyer", "12").replace("Cork", "14")) == TABLE


def test_an_address_beside_details_is_no_table():
    assert (
        rival("Ann Lee          Date: 3 May\nMill Lane        Order: A7\nLeeds            Page: One")
        == "an address beside details"
    )


def test_rules_and_a_header_outweigh_a_rival():
    body = f"1       {TEXT}\n2       {TEXT}\nLast    {TEXT}\n"
    assert rival(body) == "numbered text"
    assert reasons(RULE + body[: body.index("2")] + RULE + body[body.index("2") :] + RULE) == [
        "horizontal rules of one width"
    ]


def test_words_over_amounts_outweigh_a_rival():
    body = "`East     `Dry     `Low     `12\n" * 3
    assert rival(body) == "code"
    assert reasons("`Site     `Sea     `Tide    `Depth\n" + body) == TABLE


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("Site      Depth\nEast      12", "too few lines show its columns"),
        ("11      12      13\n21      22      23", "too few lines show its columns"),
        ("Site      Depth     Tide     Silt\nEast      12        Low", "gaps that line up"),
        ("Site      Depth     Tide     Silt\n          12        Low      ", "too few lines show its columns"),
        ("10      20      30\n10      20\n10              30\n        20      30", "its scattered numbers and letters"),
        ("East      Dry\nWalls\nQuays\nPiers\n" * 3 + "West      Dry", "it is nearly empty"),
        (
            "Site   Aa   Bb   Cc   Dd   Ee   Ff\n" + "East   11\n" * 3 + "West                            11\n" * 3,
            "it is nearly empty",
        ),
    ],
)
def test_an_unruled_table_needs_a_table_s_shape(source, reason):
    assert rival(source).startswith(reason)


def framed(*bands):
    rule = "-" * len(bands[0].split("\n")[0]) + "\n"
    return rule + "".join(f"{band}\n{rule}" for band in bands)


def test_a_frame_with_one_column_of_text_is_no_table():
    assert reasons(framed("| Site   |        |", "|        | Depth  |")) == ["it has one row or one column"]


def test_a_nearly_empty_lattice_is_a_table_only_as_a_blank_form():
    empty = "| Site  |     |     |     |     |     |     |     |"
    assert len(rows(framed("| Name  | Aa  | Bb  | Cc  | Dd  | Ee  | Ff  | Gg  |", *[empty] * 6))) == 7
    scattered = [empty[: 10 + 6 * n] + "x" + empty[11 + 6 * n :] for n in range(7)]
    assert "it is nearly empty" in reasons(framed(*scattered))


def test_a_frame_around_prose_is_no_table():
    frame = "72 400 500 320 re S 72 700 m 572 700 l S 150 400 m 150 720 l S\n"
    page = frame + text("Note", 80, 706) + text("Rivers", 160, 706) + text("One", 80, 686) + lines(PROSE * 7, 160, 686)
    assert reasons("", page)[0] == "it frames prose"


def test_framed_cards_are_no_table():
    assert (
        reasons(framed("| *Boats      | *Crews      |\n| Two new     | Loyal       | @&"))[0]
        == "it reads better as cards"
    )


LABELS = "Site      Depth     Width\nEast      11        12\nWest      21        22"


def curve(x, y, size):
    return f"{x} {y} m {x + size / 2} {y + size} {x + size} {y + size} {x + size} {y} c f\n"


@pytest.mark.parametrize(
    ("drawn", "reason"),
    [
        ("".join(curve(80 + 6 * n, 665, 3) for n in range(19)), "it has more curves than cells"),
        ("".join(curve(60 + 28 * n, 690, 22) for n in range(5)), "it has more curves than cells"),
        (curve(100, 650, 60), "a curve runs through it"),
        (
            "".join(f"{80 + 20 * n} 695 10 {5 + 4 * n} re f " for n in range(4)),
            "bars of many heights stand on one base",
        ),
        (
            "".join(f"100 {650 + 14 * n} {5 + 4 * n} 6 re f " for n in range(4)),
            "bars of many lengths start at one base",
        ),
        ("".join(curve(110, 656 + 14 * n, 6) for n in range(3)), "gaps that line up"),
        (curve(100, 400, 60), "gaps that line up"),
        ("".join(f"{80 + 30 * n} {695 + n} 10 {5 + 4 * n} re f " for n in range(4)), "gaps that line up"),
    ],
    ids=["markers", "slices", "a line", "columns", "bars", "ticks", "a figure elsewhere", "shading"],
)
def test_a_chart_s_drawing_gives_its_labels_away(drawn, reason):
    assert rival(LABELS, drawn) == reason


SPARSE = "North     South     East      West\nOne       Two\nOne                 Six\nQuays\nOne" + " " * 27 + "Ten"
BARS = "0.9 g 100 620 20 60 re f 160 620 20 60 re f 0 g\n"


def test_tall_bars_among_few_labels_are_a_chart():
    assert rival(SPARSE, BARS) == "tall bars stand among its few labels"
    assert reasons(LABELS, BARS) == TABLE


@pytest.mark.parametrize(
    "bars",
    [BARS.replace(" 60 re", " 25 re"), BARS.replace("160 620", "500 620")],
    ids=["short", "one"],
)
def test_shaded_cells_are_no_bars(bars):
    assert reasons(SPARSE, bars) == TABLE


def test_a_panel_behind_many_cells_is_no_figure():
    panel = "0.9 g 60 600 m 300 600 l 300 720 l 280 740 80 740 60 720 c f 0 g\n"
    assert reasons("", panel + sketch(LABELS + "\nMid       31        32" * 2)) == TABLE


FRAMED = framed("| Site    | Depth   | Width   |", "| East    | 11      | 12      |", "| West    | 21      | 22      |")
IN_FRAME = ["a frame with rules inside"]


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
    assert reasons("", drawn + " 0 g " + sketch(FRAMED)) == IN_FRAME


def test_tall_shading_in_a_sparse_ruled_table_is_no_chart():
    source = framed("| North   | South   | East    | West    |", *["| Site    |         |         |         |"] * 3)
    assert reasons("", BARS + sketch(source)) == IN_FRAME


@pytest.mark.parametrize(
    "drawn",
    [
        "".join(f"{80 + 20 * n} 695 10 {5 + 4 * n} re f " for n in range(3)),
        "".join(f"{400 + 20 * n} 660 10 {5 + 4 * n} re f " for n in range(4)),
    ],
    ids=["three shapes", "bars beside it"],
)
def test_shapes_that_are_few_or_elsewhere_make_no_chart(drawn):
    assert reasons(LABELS, drawn) == TABLE


def test_a_curve_across_many_cells_is_a_chart():
    assert rival(LABELS + "\nMid       31        32" * 2, curve(100, 630, 70)) == "a curve runs through it"


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (f"*1.1    *{TEXT}\n" + f"1.2     {TEXT}\n" * 3, "numbered text"),
        (f"Clause  {TEXT}\n" + f"1.2     {TEXT}\n" * 9, "numbered text"),
        (f"1.1     (a)     {TEXT}\n" * 3, "numbered text"),
        (
            "1.1     The       Hirer      Washes\n" * 4 + f"1.2     {TEXT}        Then\n" * 4 + "1.5     Dry\n" * 4,
            "numbered text",
        ),
        (
            "Manager               >2027-2031\nBoatworks                   >aba\nJoiner                      >aba\n",
            "dated entries",
        ),
    ],
    ids=["bold clauses", "a plain first line", "two markers", "stretched", "places"],
)
def test_a_rival_allows_for_variety(source, reason):
    assert rival(source) == reason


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
def test_a_rival_needs_its_own_signs(source):
    assert reasons(source) == TABLE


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
    assert (reasons(f"{head}\n" + f"{line}\n" * 3 + "Rest      Dry\n") == TABLE) is outweighs


def test_a_full_lattice_may_have_a_short_first_row_and_a_long_cell():
    frame = (
        "72 400 500 320 re S 72 700 m 572 700 l S 72 420 m 572 420 l S 150 400 m 150 720 l S 520 400 m 520 720 l S\n"
    )
    page = text("Note", 80, 706) + text("One", 80, 686) + lines(PROSE * 7, 160, 686) + text("Yes", 530, 686)
    assert reasons("", frame + page + text("Two", 80, 406) + text("Dry", 160, 406) + text("No", 530, 406)) == IN_FRAME


def test_two_rows_are_enough_between_rules():
    assert reasons(RULE + "Site      Depth\n" + RULE + "East      12\n" + RULE) == ["horizontal rules of one width"]


def test_only_a_stack_is_held_to_its_columns():
    assert reasons(LABELS + "\nMid       31        32\nWest      Not seen at all") == TABLE
    title = RULE + "             Inland waters\n" + RULE
    source = RULE + "Site      Depth     Width\n" + (title + "East      11        12\n") * 2 + RULE
    assert reasons(source) == ["horizontal rules of one width"]


def test_a_long_cell_is_allowed_in_a_frame_of_three_rows():
    frame = grid([72, 150, 572], [720, 700, 420, 400])
    page = (
        text("Note", 80, 706) + text("Rivers", 160, 706) + text("One", 80, 686) + lines(PROSE * 8, 160, 686, pitch=11)
    )
    assert reasons("", frame + page + text("Two", 80, 406) + text("Dry", 160, 406)) == IN_FRAME


def test_a_lattice_with_a_short_first_row_needs_only_to_be_filled():
    full = "| East    | 11      | 12      | 13      |"
    assert reasons(framed("| Site    |         |         |         |", full, full)) == IN_FRAME


def test_lines_with_no_number_of_their_own_are_no_numbered_text():
    assert reasons(f"East    {TEXT}    again and again\n" * 3) == TABLE


def test_amounts_over_amounts_are_no_header_that_stands_out():
    assert rival("`Site     `Sea     `Tide    `2021\n" + "`East     `Dry     `Low     `12\n" * 3) == "code"


def test_a_panel_behind_a_few_labels_is_a_figure():
    panel = "0.9 g 60 600 m 300 600 l 300 720 l 280 740 80 740 60 720 c f 0 g\n"
    assert "gaps that line up" not in reasons("", panel + sketch(LABELS))
