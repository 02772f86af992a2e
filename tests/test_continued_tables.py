"""Tables over page ends, and as data."""

import csv
import io
import re

import pandas
import pytest
from builder import simple, text
from given import read_blocks
from pages import cells, grid, pipes, prose

import markitect_pdf as mp
from markitect_pdf import Block, Cell, TextLine
from markitect_pdf.cli import main

HEADER = ["Site", "Depth", "Note"]
ONE = [["Pier", "4.5", "calm"], ["Ramp", "2.0", "windy"]]
TWO = [["Lock", "3.0", "shut"], ["Weir", "1.5", "open"]]
XS = [72, 200, 300]


def table(rows, xs=XS, bold=0, y=600):
    ruling = grid([x - 6 for x in xs] + [xs[-1] + 90], [y + 14 - 20 * n for n in range(len(rows) + 1)])
    return ruling + cells(rows[:bold], xs, y, font="F2") + cells(rows[bold:], xs, y - 20 * bold)


def rows_of(*pages, **options):
    return [list(map(list, each.rows)) for each in mp.read(simple(*pages), **options).tables]


FIRST = table([HEADER, *ONE], bold=1)


@pytest.mark.parametrize("second", [table(TWO), table([HEADER, *TWO], bold=1), table([HEADER, *TWO], [172, 300, 400])])
def test_a_table_runs_on_without_its_repeated_header(second):
    doc = mp.read(simple(text("Depths", y=720, size=16, font="F2") + text("Table 1: Soundings", y=622) + FIRST, second))
    assert doc.markdown.endswith("\n\n" + pipes([HEADER, *ONE, *TWO]))
    [found] = doc.tables
    assert (found.caption, found.section, found.pages, found.header_rows) == (
        "Table 1: Soundings",
        ("Depths",),
        (1, 2),
        1,
    )
    assert [cell.page for cell in found.cells] == [1] * 9 + [2] * 6
    assert found.cells[3] == mp.TableCell(1, 0, 1, 1, "Pier", 1, (72, 204, 89.78, 214))


def test_an_empty_corner_stays_in_the_header():
    header = ["", "Depth", "Note"]
    doc = mp.read(simple(table([header, *ONE], bold=1), table(TWO)))
    assert doc.segments[1].blocks[0].header == ("", "Depth", "Note")
    assert doc.tables[0].to_records()[2] == {"column 1": "Lock", "Depth": "3.0", "Note": "shut"}


def two_deep(rows, years=("High", "Low")):
    ruling = grid([66, 194, 294, 390], [594 - 20 * n for n in range(len(rows) + 2)]) + grid([66, 194, 390], [614, 594])
    return (
        ruling
        + cells([["Place", "Water level"]], [72, 265], font="F2")
        + cells([["Site", *years]], XS, 580, font="F2")
        + cells(rows, XS, 560)
    )


LEVELS = [["Pier", "4.5", "0.5"], ["Ramp", "2.0", "0.7"]], [["Lock", "3.0", "0.9"], ["Weir", "1.5", "0.2"]]


@pytest.mark.parametrize("second", [two_deep(LEVELS[1]), table([["Site", "High", "Low"], *LEVELS[1]], bold=1)])
def test_a_header_of_several_rows_is_dropped_and_names_the_columns(second):
    [found] = mp.read(simple(two_deep(LEVELS[0]), second)).tables
    frame = pandas.DataFrame(found.to_records())
    assert list(frame.columns) == ["Place / Site", "Water level / High", "Water level / Low"]
    assert frame.values.tolist() == LEVELS[0] + LEVELS[1]


BALANCES = [["Cash", "10.00", "12.00"], ["Stock", "20.00", "25.00"]]


@pytest.mark.parametrize(
    "pages",
    [
        [table([["", "2023", "Plan 2023"], *BALANCES], bold=1), table([["", "2022", "Plan 2022"], *BALANCES])],
        [
            table([["Item", "Q1 2023", "Q2 2023"], *TWO], bold=1),
            table([["Item", "Q1 2022", "Q2 2022"], ["a", "b", "c"]]),
        ],
        [two_deep(LEVELS[0], ("2023", "2024")), two_deep(LEVELS[1], ("2021", "2022"))],
        [FIRST, table([["Site", "Keeper", "Town"], ["Lock", "Ann", "Hull"]])],
        [FIRST, table([["Name", "Keeper", "Town"], ["Lock", "Ann", "Hull"]], bold=1)],
        [FIRST, table([["Name", "Width", "Town"], *TWO])],
        [table([HEADER, *ONE, ["Total", "6.5", ""]], bold=1), table([HEADER, *TWO], bold=1)],
        [FIRST, table(TWO, [172, 400, 500])],
        [FIRST, table([[*row, "x"] for row in TWO], [*XS, 400])],
        [
            table([[*row, "a", "b"] for row in [HEADER, *ONE]], [*XS, 400, 480], 1),
            table([row[:2] for row in TWO], XS[:2]),
        ],
        [FIRST + prose(y=500), table(TWO)],
        [FIRST, prose() + table(TWO)],
        [FIRST, text("Table 2: Further soundings", y=622) + table([HEADER, *TWO], bold=1)],
        [FIRST, text("Further depths", y=650, size=16, font="F2") + table(TWO) + prose(y=400)],
        [FIRST, "", table(TWO)],
        [FIRST, text("Site Depth Note", y=640) + table(TWO, [172, 400, 500])],
        [table(ONE), "q 200 0 0 100 72 640 cm BI/W 1/H 1/BPC 8/CS/G ID x EI Q " + table(TWO)],
    ],
)
def test_another_table_stays_apart(pages):
    doc = mp.read(simple(*pages))
    assert [each.pages for each in doc.tables] == [(1,), (len(pages),)]
    assert not any(block.continued for block in doc.segments[-1].blocks)


@pytest.mark.parametrize(
    "more",
    [
        [["Lock", "n/a", "shut"], ["Weir", "1.5", "open"]],
        [["Lock", "2019", "shut"], ["Weir", "2020", "open"]],
        [["Lock", "", "shut"], ["Weir", "1.5", "open"]],
        [["Lock", "3.0", "Note"], ["Weir", "1.5", "open"]],
        [["Total fees", "3.0", "shut"], ["Weir", "1.5", "open"]],
    ],
)
def test_data_is_not_taken_for_a_header(more):
    assert rows_of(FIRST, table(more, bold=more[0][0].startswith("Total"))) == [[HEADER, *ONE, *more]]


def test_a_subtotal_or_rows_all_in_bold_end_nothing():
    subtotal = ["Total inland", "6.5", "low"]
    assert rows_of(table([HEADER, *ONE, subtotal], bold=1), table(TWO, bold=2)) == [[HEADER, *ONE, subtotal, *TWO]]


def test_equal_rows_are_all_kept():
    rows = [["Toll", "1.00", "2.00"]] * 3
    assert rows_of(table(rows), table(rows, y=500)) == [rows * 2]


def test_a_line_that_says_so_joins_the_table():
    total = ["Total", "6.5", "low"]
    first = table([HEADER, *ONE, total], bold=1) + text("Continued on next page", y=470)
    second = text("Table 1 (continued)", y=622) + table([HEADER, *TWO], bold=1)
    doc = mp.read(simple(first, second))
    assert doc.markdown == f"{pipes([HEADER, *ONE, total, *TWO])}\n\nContinued on next page\n\nTable 1 (continued)"


def test_a_column_that_is_empty_on_one_page_is_kept():
    header, xs = ["Date", "Entry", "Debit", "Credit", "Balance"], [72, 150, 280, 360, 440]
    first = [
        ["1 May", "Rent", "5.00", "", "95.00"],
        ["2 May", "Pay", "", "9.00", "104.00"],
        ["3 May", "Gas", "1.00", "", "103.00"],
    ]
    second = [[f"{day} May", "Refund", "", "2.00", f"10{day}.00"] for day in (5, 7, 9)]
    assert rows_of(cells([header], xs, 620, font="F2") + cells(first, xs), cells(second, xs, 500)) == [
        [header, *first, *second]
    ]


def test_a_new_table_has_its_own_continuation():
    other = ["Name", "Width", "Town"]
    assert rows_of(FIRST, table([other, *TWO], bold=1), table(ONE)) == [[HEADER, *ONE], [other, *TWO, *ONE]]
    doc = mp.read(simple(FIRST, table(TWO) + prose(y=500) + table([other, *TWO], bold=1, y=400), table(ONE)))
    assert doc.segments[2].blocks[0].header == tuple(other)
    assert [each.pages for each in doc.tables] == [(1, 2), (2, 3)]


def test_no_table_joins_over_a_page_that_is_not_selected():
    assert rows_of(FIRST, table(TWO), table(ONE, y=500), page_range="1,3") == [[HEADER, *ONE], ONE]


def test_a_caption_under_the_last_part_names_the_whole():
    [found] = mp.read(simple(FIRST, table(TWO) + text("Table 1: Soundings", y=550))).tables
    assert found.caption == "Table 1: Soundings"


def test_a_very_long_table_starts_again_under_its_header():
    parts = [[[f"Berth {page}{side}", f"{page}.5", "open"] for side in "ab"] for page in range(204)]
    doc = mp.read(simple(FIRST, *(table(rows, y=400 + n % 9 * 20) for n, rows in enumerate(parts))))
    assert [(each.rows[0], each.pages[0], each.pages[-1]) for each in doc.tables] == [
        (tuple(HEADER), 1, 200),
        (tuple(HEADER), 201, 205),
    ]
    assert [list(row) for each in doc.tables for row in each.rows[1:]] == [
        *ONE,
        *(row for rows in parts for row in rows),
    ]
    assert [doc.segments[at].blocks[0].header for at in (10, 100)] == [tuple(HEADER), ()]


def given_table(rows):
    made = [Cell(r, c, [TextLine(words)]) for r, row in enumerate(rows) for c, words in enumerate(row)]
    return read_blocks([Block("table", cells=made)]).tables[0]


def test_the_names_of_columns_are_unique():
    [record] = given_table([["a", "a (3)", "a", ""], ["1", "2", "3", "4"]]).to_records()
    assert record == {"a": "1", "a (3)": "2", "a (3) (3)": "3", "column 4": "4"}


def test_csv_is_inert_and_keeps_numbers():
    kept = ["-250.00", "+3.5%", "-1,200", "-$4", "-", "a=b", 'say "x", y', "-1e5"]
    run = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "-x", "＝1", "-1|'a'!A0"]
    rows = list(csv.reader(io.StringIO(given_table([["Cell", "n"], *([each, "1"] for each in kept + run)]).to_csv())))
    assert [row[0] for row in rows[1:]] == kept + ["'" + each for each in run]


def test_a_repeated_header_that_was_left_out_of_the_table_is_dropped_too():
    doc = mp.read(simple(FIRST, text("Site Depth Note", y=640) + table(TWO)))
    assert doc.markdown == pipes([HEADER, *ONE, *TWO]) and doc.segments[1].markdown == pipes([HEADER, *TWO])


def test_notes_and_margin_lines_do_not_part_a_table():
    head = text("Journal of Tides", y=765, size=8)
    assert rows_of(FIRST, head + table(TWO), head + table(ONE, y=500)) == [[HEADER, *ONE, *TWO, *ONE]]


def test_a_header_for_another_year_or_of_years_opens_a_table():
    words = [["Lock", "shut", "dry"], ["Weir", "open", "wet"]]
    assert (
        len(
            rows_of(
                table([["Site 2023", "May 2023", "June 2023"], *words], bold=1),
                table([["Site 2022", "May 2022", "June 2022"], *words]),
            )
        )
        == 2
    )
    assert len(rows_of(FIRST, table([["Item", "2022", "2021"], *BALANCES]))) == 2


def test_empty_cells_are_no_shared_title_and_one_bold_word_no_header():
    first, more = [["", "Keeper", "Town"], ["a", "Ann", "Hull"]], [["", "Bob", "Goole"], ["c", "Cy", "York"]]
    assert rows_of(table(first, bold=1), table(more)) == [first + more]
    assert len(rows_of(FIRST, table([["Lock", "3.0", "shut"], TWO[1]]).replace("/F1", "/F3", 3))) == 1


def test_a_header_that_every_page_repeats_is_known_however_far_back_it_starts():
    pages = [table([HEADER, [f"Berth {n}", f"{n}.5", "open"], TWO[0]], bold=1, y=400 + n % 9 * 20) for n in range(24)]
    assert mp.read(simple(*pages), page_range="24").segments[0].blocks[0].header == tuple(HEADER)


def test_a_backend_s_table_resumes_only_the_page_before():
    part = Block("table", cells=[Cell(0, 0, [TextLine("a")]), Cell(1, 0, [TextLine("b")])], continued=True)
    assert [each.pages for each in read_blocks([part, part], [part]).tables] == [(1,), (1, 2)]


def test_a_footnote_waits_for_the_end_of_the_table():
    note = text("1 Measured by the keeper of the lock.", y=120, size=7)
    found = mp.read(simple(prose() + FIRST + note, table(TWO))).markdown
    assert found.endswith(pipes([HEADER, *ONE, *TWO]) + "\n\n1 Measured by the keeper of the lock.")


def test_a_page_s_second_table_does_not_inherit_from_the_page_before():
    second = table(TWO) + prose(y=500) + table([["Dock", "9.5", "new"], ["Slip", "8.5", "old"]], y=400)
    assert mp.read(simple(FIRST, second, table(ONE))).segments[2].blocks[0].header == ("Dock", "9.5", "new")


@pytest.mark.parametrize("dates", [("July 1, 2023", "June 4, 2022"), ("Spring tide", "Autumn tide")])
def test_the_same_columns_under_another_date_are_another_table(dates):
    pages = [
        two_deep(rows).replace("Water level", date).replace("(Place)", "()")
        for rows, date in zip(LEVELS, dates, strict=True)
    ]
    assert len(rows_of(*pages)) == 2


def test_a_table_runs_on_past_a_note_right_under_it():
    note = text("1", 72, 545, 5) + text("Measured at noon.", 77, 542, 8)
    assert rows_of(prose() + FIRST + note, table(TWO)) == [[HEADER, *ONE, *TWO]]


def test_the_view_shows_the_margin_by_which_a_table_resumes_or_does_not(tmp_path):
    def margin(*rows):
        (tmp_path / "a.pdf").write_bytes(simple(table([HEADER, *ONE], bold=1), table(rows, bold=1)))
        main(["view", str(tmp_path / "a.pdf"), "--explain", "-o", str(page := tmp_path / f"{rows[0][0]}.html")])
        return int(re.findall(r'class="overleaf">[^<]+\(([-+]\d+)\)<', page.read_text("utf-8"))[0])

    assert margin(HEADER, *TWO) > 0 >= margin(["Boat", "Length", "Flag"], *TWO)
