"""A table's records are its printed rows, each once, wherever the pages end and whatever stands beside it."""

from itertools import zip_longest

import ledgers
import pytest
from builder import lines, simple, text
from pages import PROSE, SENTENCE, cells, grid, pipes, prose, stroke
from typeset import cases

import markitect_pdf as mp

HEADER = ["Item", "Qty", "Amount"]
ONE = [["Rope", "2", "4.50"], ["Tar", "1", "2.00"]]
TWO = [["Oil", "3", "3.25"], ["Nails", "9", "1.50"]]
XS = [72, 200, 300]


def table(rows, xs=XS, bold=0, y=600, ruled=True):
    ruling = grid([x - 6 for x in xs] + [xs[-1] + 90], [y + 14 - 20 * n for n in range(len(rows) + 1)])
    return ruling * ruled + cells(rows[:bold], xs, y, font="F2") + cells(rows[bold:], xs, y - 20 * bold)


def rows_of(*pages, **options):
    return [list(map(list, each.rows)) for each in mp.read(simple(*pages), **options).tables]


@pytest.mark.parametrize("seed", range(20))
def test_the_records_are_the_same_wherever_a_page_ends(seed):
    style = ledgers.style_of(seed)
    for count, lead in [*((count, 3) for count in range(3, 22)), *((3, lead) for lead in range(14, 21))]:
        rows = ledgers.body(style, count, seed)
        [found] = mp.read(ledgers.printed(style, rows, lead)).tables
        records = found.to_records()
        assert [list(record.values()) for record in records] == rows, (count, lead)
        assert list(records[0]) == ledgers.titles(style) or style.header == "none"


@pytest.mark.parametrize("seed", [0, 1, 5, 9])
def test_a_page_s_segment_does_not_depend_on_the_range(seed):
    style = ledgers.style_of(seed)
    file = ledgers.printed(style, ledgers.body(style, 20, seed), 18)
    for number, segment in enumerate(mp.read(file).segments, 1):
        assert mp.read(file, page_range=str(number)).segments == (segment,)
    assert mp.read(file, jobs=2).markdown == mp.read(file).markdown


def test_a_header_alone_leaves_the_text_for_its_table():
    doc = mp.read(simple(prose() + table([HEADER], bold=1, y=100, ruled=False), table(ONE + TWO, ruled=False)))
    assert doc.markdown == f"{SENTENCE}\n\n{pipes([HEADER, *ONE, *TWO])}"
    assert doc.tables[0].pages == (1, 2) and doc.segments[1].blocks[0].header == tuple(HEADER)


def cut_row():
    first = table([HEADER, *ONE, ["Chain for the new", "4", "8.00"]], bold=1)
    return first, table([["mooring", "", ""], *TWO])


def test_the_rest_of_a_cut_row_is_found_on_its_own_page():
    doc = mp.read(simple(*cut_row()))
    assert doc.tables[0].rows[3] == ("Chain for the new mooring", "4", "8.00")
    start = doc.markdown.index("new mooring")
    assert [page for page, _ in doc.locate(start, start + 11)] == [1, 2]
    assert [chunk.pages for chunk in doc.chunks(80) if "mooring" in chunk.text] == [(1, 2)]


def test_one_cell_may_fill_whole_pages():
    box = grid([66, 150, 460], [714, 674])
    first = grid([66, 150, 460], [754, 734, 714]) + cells(
        [["Topic", "Finding"], ["Tides", "They rise."]], [72, 156], 740
    )
    rest = [f"{line[:-1]} {n} and" for n in range(3) for line in PROSE[1:]]
    pages = [first + box + text("River", 72, 700) + lines(rest[:2], 156), box + lines(rest[2:4], 156)]
    assert rows_of(*pages, box + lines(rest[4:], 156)) == [
        [["Topic", "Finding"], ["Tides", "They rise."], ["River", " ".join(rest)]]
    ]


@cases(
    "row",
    {
        "a section's title": ["Spares", "", ""],
        "a row that shares its label": ["", "7", "0.75"],
        "a row with no amount": ["Paint", "1", ""],
        "a name in small letters": ["eBooks", "1", "5.00"],
    },
)
def test_a_row_of_its_own_is_not_joined_to_the_one_before(row):
    assert rows_of(table([HEADER, *ONE], bold=1), table([row, *TWO])) == [[HEADER, *ONE, row, *TWO]]


@cases(
    "after",
    {
        "a numbered heading": text("2", 72, 700, 14, "F2") + text("Stores", 200, 700, 14, "F2"),
        "a signature": cells([["Harbour master", "1 May"]], [90, 400], 700),
        "a short paragraph": text("All were paid.", 72, 700),
        "contents": cells([[f"Part {n} . . . . . . . . . .", str(n)] for n in (2, 3, 4)], [72, 300], 700),
    },
)
def test_other_text_overleaf_is_no_row(after):
    assert rows_of(table([HEADER, *ONE], bold=1), after + prose(y=600)) == [[HEADER, *ONE]]


def test_the_items_of_a_list_at_a_page_s_end_are_no_table():
    items = [[f"{n}.", f"Check the {thing}"] for n, thing in enumerate(["rope", "sail", "oars", "pump"], 1)]
    assert rows_of(prose() + cells(items[:2], [72, 100], 100, 12), cells(items[2:], [72, 100], 700, 12)) == []


def test_a_first_row_that_comes_again_is_data():
    assert rows_of(table(ONE + TWO), table([ONE[0], *TWO])) == [[*ONE, *TWO, ONE[0], *TWO]]
    words = [["Pump", "North", "Sound"], ["Gate", "South", "Worn"], ["Pump", "North", "Sound"]]
    assert rows_of(table(words), table(words[:2])) == [words + words[:2]]


@pytest.mark.parametrize("label", ["Total amount", "Grand total (EUR)", "Amount due", "Gesamtbetrag", "Total May"])
def test_a_total_ends_its_table(label):
    pages = [table([HEADER, *rows, [label, "", "6.50"]], bold=1) for rows in (ONE, TWO)]
    assert [len(each) for each in rows_of(*pages)] == [4, 4]


@cases(
    "rows",
    {
        "a subtotal": [*ONE, ["Subtotal", "", "6.50"]],
        "carried forward": [*ONE, ["Total carried forward", "", "6.50"]],
        "of a group": [["Deck", "", ""], *ONE, ["Total deck", "", "6.50"]],
    },
)
def test_a_total_on_the_way_ends_nothing(rows):
    assert rows_of(table([HEADER, *rows], bold=1), table([HEADER, *TWO], bold=1)) == [[HEADER, *rows, *TWO]]


def test_debits_and_credits_stay_apart_on_a_short_last_page():
    header, xs = ["Date", "Entry", "Out", "In", "Balance"], [72, 150, 280, 360, 440]
    rows = [[f"{n} May", "Card", "5.00" * (n % 2), "7.00" * (1 - n % 2), f"9{n}.00"] for n in range(1, 9)]
    first = cells([header], xs, 620, font="F2") + cells(rows[:5], xs)
    assert rows_of(first, cells(rows[5:], xs)) == [[header, *rows]]


def test_a_count_that_goes_on_overleaf_is_no_page_number():
    rows = [[f"Part {n}", str(n), f"{n}.50"] for n in range(32)]
    assert rows_of(table([HEADER, *rows[:31]], bold=1, y=700), table([HEADER, rows[31]], bold=1, y=700)) == [
        [HEADER, *rows]
    ]


LEFT = [["Boat", "Berth", "Fee"], ["Curlew", "North", "12.50"], ["Egret", "South", "14.00"], ["Tern", "East", "9.75"]]
RIGHT = [["Day", "Gate", "Staff"], ["Monday", "Main", "3"], ["Friday", "Side", "2"], ["Sunday", "Main", "1"]]


def beside(right, x, in_turns=True):
    sides = [
        [cells([row], [at, at + 60, at + 120], 600 - 16 * n, font="F1" if n else "F2") for n, row in enumerate(rows)]
        for rows, at in ((LEFT, 72), (right, x))
    ]
    return "".join(
        [row for pair in zip_longest(*sides, fillvalue="") for row in pair] if in_turns else sides[0] + sides[1]
    )


@cases(
    ("page", "right"),
    {
        "drawn one after the other": (beside(RIGHT, 252, in_turns=False), RIGHT),
        "far apart": (beside(RIGHT, 340), RIGHT),
        "each on its rule": (beside(RIGHT, 252) + stroke(70, 595, 235, 595) + stroke(250, 595, 415, 595), RIGHT),
        "with the same titles": (beside(LEFT[:3], 252), LEFT[:3]),
    },
)
def test_tables_side_by_side_are_two(page, right):
    assert rows_of(prose() + page) == [LEFT, right]


@pytest.mark.parametrize("page", [beside(RIGHT, 252), beside(RIGHT, 340) + stroke(70, 595, 500, 595)])
def test_a_wide_table_with_words_in_its_middle_is_one(page):
    assert rows_of(prose() + page) == [[a + b for a, b in zip(LEFT, RIGHT, strict=True)]]


@pytest.mark.parametrize(("width", "height"), [(70, 5), (370, 30)])
@pytest.mark.parametrize("ruled", [False, True])
def test_a_table_of_many_columns(width, height, ruled):
    xs = [30 + 36 * n for n in range(width)]
    rows = [[f"Day{n}" for n in range(width)], *([str(n + row) for n in range(width)] for row in range(height))]
    page = grid([x - 2 for x in [*xs, xs[-1] + 36]], [610 - 14 * n for n in range(height + 2)]) * ruled
    file = simple(page + cells(rows, xs, 600, 14, size=7), entries=f"/MediaBox[0 0 {xs[-1] + 80} 792]")
    assert [list(map(list, each.rows)) for each in mp.read(file).tables] == [rows]


def test_the_last_row_of_a_loosely_set_table_keeps_its_lines():
    rows = cells([["Ref", "Note", "Sum"], ["A1", "Paid", "4.00"], ["A2", "Sent by the", "5.00"]], XS, pitch=16)
    assert rows_of(rows + text("morning barge", 200, 552))[0][-1] == ["A2", "Sent by the morning barge", "5.00"]


def test_the_repeated_header_of_a_wide_table_is_no_running_line():
    xs, header = [20 + 19 * n for n in range(30)], [f"D{n}" for n in range(30)]
    parts = [[[str(page + row + n) for n in range(30)] for row in (0, 40, 60)] for page in (1, 11, 21)]
    pages = [cells([header], xs, 760, size=5, font="F2") + cells(rows, xs, 752, 8, size=5) for rows in parts]
    assert rows_of(*pages) == [[header, *(row for rows in parts for row in rows)]]


def test_groups_within_a_group_keep_their_labels():
    rows = [["", "", f"Check {n}"] for n in range(1, 6)]
    rows[0][1], rows[2][:2] = "Hull", ["Survey", "Mast"]
    ruling = "".join(stroke(x, 614, x, 494) for x in (66, 194, 294, 390))
    ruling += "".join(
        stroke(x, 614 - 20 * n, 390, 614 - 20 * n) for n, x in enumerate([66, 66, 294, 194, 294, 294, 66])
    )
    [found] = rows_of(ruling + table([["Stage", "Part", "Task"], *rows], bold=1, ruled=False))
    assert found[1:] == [["Survey", "Hull" if n < 3 else "Mast", f"Check {n}"] for n in range(1, 6)]
