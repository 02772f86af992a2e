import pytest
from builder import lines, simple, text
from pages import PROSE, SENTENCE, cells, grid, markdown, pipes, prose, stroke, thin_fill

import markitect_pdf

ROWS = [["Site", "Depth", "Note"], ["East wall", "4.5", "silted"], ["Basin", "", "a | b"], ["Mouth", "12.0", "clear"]]
TABLE = pipes([[cell.replace("|", "\\|") for cell in row] for row in ROWS])
XS, WALLS, FLOORS = [76, 204, 304], [72, 200, 300, 500], [614, 594, 574, 554, 534]


@pytest.mark.parametrize(
    "drawn",
    [
        grid(WALLS, FLOORS),
        grid(WALLS, FLOORS, thin_fill),
        "".join(f"{x} {y} {w} 20 re S\n" for x, w in ((72, 128), (200, 100), (300, 200)) for y in FLOORS[1:]),
        "".join(stroke(72, y, 500, y) for y in (614, 594, 534)),
        "0.9 g 72 594 428 20 re f 72 554 428 20 re f 0 g\n",
        "",
    ],
    ids=["strokes", "thin fills", "boxes", "three rules", "stripes", "no rules"],
)
def test_a_table_however_it_is_ruled(drawn):
    assert markdown(prose() + drawn + cells(ROWS, XS) + prose(y=500)) == f"{SENTENCE}\n\n{TABLE}\n\n{SENTENCE}"


@pytest.mark.parametrize("drawn", [grid(WALLS, [614, 594, 562, 542, 522]), ""], ids=["ruled", "borderless"])
def test_a_wrapped_cell_is_one_cell(drawn):
    page = (
        drawn
        + cells(ROWS[:1], XS)
        + cells([["East wall", "4.5", "Silt has gathered"], ["", "", "over the years"]], XS, 580, 12)
    )
    page += cells([["Basin", "6.0", "Clear"], ["Mouth", "12.0", "Clear"]], XS, 548)
    rows = [
        ROWS[0],
        ["East wall", "4.5", "Silt has gathered over the years"],
        ["Basin", "6.0", "Clear"],
        ["Mouth", "12.0", "Clear"],
    ]
    assert markdown(page) == pipes(rows)


def test_merged_cells_make_html():
    drawn = grid([72, 200, 400], [614, 574, 554, 534]) + stroke(200, 594, 400, 594) + stroke(300, 594, 300, 534)
    page = drawn + text("Site", 76, 590) + text("Depth <m>", 275, 600)
    page += cells([["", "Low", "High"], ["East", "1", "2"], ["West", "", "4"]], XS, 580)
    assert markdown(page).splitlines() == [
        "<table>",
        '<tr><th rowspan="2">Site</th><th colspan="2">Depth &lt;m&gt;</th></tr>',
        "<tr><th>Low</th><th>High</th></tr>",
        "<tr><td>East</td><td>1</td><td>2</td></tr>",
        "<tr><td>West</td><td></td><td>4</td></tr>",
        "</table>",
    ]


def test_a_financial_statement_with_signs_in_cells_of_their_own():
    def amount(figure, right, y, before="", after=""):
        signs = text(before, right - 62, y) * bool(before) + text(after, right + 9, y) * bool(after)
        return signs + text(figure, right - 5.56 * len(figure), y)

    page = text("2023", 345, 620) + text("2022", 413, 620) + text("Sales:", 72, 606)
    page += text("Goods", 80, 592) + amount("6058", 370, 592, "$") + amount("633", 438, 592, "$")
    page += text("Returns", 80, 578) + amount("(265", 370, 578, after=")") + amount("(10", 438, 578, after=")")
    page += text("Total", 72, 564) + amount("5793", 370, 564, "$") + amount("623", 438, 564, "$")
    rows = [
        ["", "2023", "2022"],
        ["Sales:", "", ""],
        ["Goods", "$6058", "$633"],
        ["Returns", "(265)", "(10)"],
        ["Total", "$5793", "$623"],
    ]
    assert markdown(page) == pipes(rows)


def test_cells_that_nearly_touch_are_parted_by_their_rule():
    rows = [["Name", "Role"], ["Boat number one", "Sounding"], ["Shore", "Logging"]]
    assert markdown(grid([72, 153, 220], FLOORS[:4]) + cells(rows, [74, 155])) == pipes(rows)


@pytest.mark.parametrize(
    "drawn",
    ["66 660 320 56 re S\n", "0.9 g " + "".join(f"66 {y} 320 12 re f " for y in (697, 685, 673)) + "0 g\n"],
    ids=["frame", "shaded lines"],
)
def test_framed_prose_is_prose(drawn):
    assert markdown(drawn + prose()) == SENTENCE


def test_loosely_justified_lines_are_no_table():
    page = lines(["Keepers act to prevent"], font="F4") + cells([["the", "loss", "of"]], [72, 129, 192], 688, font="F4")
    page += cells([["any", "rare", "fish"]], [72, 123, 180], 676, font="F4") + text(
        "in the northern lakes.", 72, 664, font="F4"
    )
    assert markdown(page) == "Keepers act to prevent the loss of any rare fish in the northern lakes."


def test_a_chart_is_no_table():
    bars = "".join(f"{100 + 60 * n} 520 30 {height} re f " for n, height in enumerate((20, 70, 45, 85)))
    labels = cells(
        [["2019", "2020", "2021", "2022"], ["North", "South", "East", "West"]], [102, 162, 222, 282], 508, 12
    )
    assert "|" not in markdown(grid([90, 330], [620, 595, 570, 545, 520]) + bars + labels)


def test_contents_are_no_table():
    entries = [["Sources", "3"], ["The valley", "9"], ["The harbour", "15"], ["Index", "40"]]
    assert markdown(cells(entries, [72, 500])).split("\n") == [f"- {title} {page}" for title, page in entries]


def test_a_table_that_goes_on_is_marked_with_its_header_under_any_range():
    def part(rows):
        return grid(WALLS, [754 - 20 * n for n in range(len(rows) + 1)]) + cells(rows, XS, 740)

    more = [["Lock", "3.0", "shut"], ["Weir", "1.5", "open"]], [["Ford", "0.5", "dry"], ["Pool", "2.5", "still"]]
    source = simple(part(ROWS), part(more[0]), part(more[1]), prose() + lines(PROSE, y=600))
    first, second, third, _ = (segment.blocks[0] for segment in markitect_pdf.read(source).segments)
    assert (first.continued, second.continued, third.continued) == (False, True, True)
    assert second.header == third.header == ("Site", "Depth", "Note")
    assert markitect_pdf.read(source, page_range="3").segments[0].blocks[0] == third


def test_close_cells_with_no_rule_between_them():
    rows = [
        ["Name", "Role", "Days"],
        ["Boat one", "Sounding", "12"],
        ["Shore", "Logging", "130"],
        ["Ship", "Towing", "7"],
    ]
    assert markdown(cells(rows, [72, 117, 250])) == pipes(rows)
