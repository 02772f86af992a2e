import pytest
from builder import lines, text
from pages import PROSE, SENTENCE, cells, markdown, plain, prose

LEFT = [f"Left column text runs on in line number {word}" for word in ("one", "two", "three", "four", "five", "six")]
RIGHT = [line.replace("Left", "Right") for line in LEFT]


def row_by_row(y, left=LEFT, right=RIGHT):
    return cells(list(zip(left, right, strict=True)), [72, 284], y, 12)


@pytest.mark.parametrize(
    "body",
    [row_by_row(670), lines(LEFT, 72, 670) + lines(RIGHT, 284, 670), lines(RIGHT, 284, 670) + lines(LEFT, 72, 670)],
    ids=["row by row", "left first", "right first"],
)
def test_columns_are_read_one_after_the_other(body):
    page = body + text("A title that runs over both of the columns", 72, 700, 18)
    assert plain(page).splitlines() == ["A title that runs over both of the columns", *LEFT, *RIGHT]
    assert markdown(page).split() == ["#", *plain(page).split()]


def test_columns_start_again_under_a_full_width_caption():
    caption = "Figure 1: a caption that is wide enough to cross the gutter between the two columns."
    lower_left, lower_right = ([line.replace("text", "more") for line in side] for side in (LEFT, RIGHT))
    page = row_by_row(700) + text(caption, 72, 610) + row_by_row(585, lower_left, lower_right)
    assert plain(page).splitlines() == [*LEFT, *RIGHT, caption, *lower_left, *lower_right]


def test_a_heading_at_the_top_of_the_second_column_stays_in_it():
    page = lines(LEFT, 72, 690) + text("Results", 284, 740, font="F2") + lines(RIGHT, 284, 714)
    assert plain(page).splitlines() == [*LEFT, "Results", *RIGHT]


def test_a_narrow_sidebar_is_read_whole():
    sidebar = ["In short:", "rivers run", "to the sea", "in the end."]
    page = prose() + prose(y=664) + lines(sidebar, 400, 696, 8, pitch=10)
    assert plain(page).splitlines() == [*PROSE, *PROSE, *sidebar]


def test_the_rows_of_a_table_stay_lines_in_text_mode():
    rows = [["Item", "Count", "Price"], ["Rope", "2", "4.50"], ["Sail", "1", "80.00"], ["Oar", "4", "12.25"]]
    assert plain(cells(rows, [72, 250, 400])).splitlines() == [" ".join(row) for row in rows]


def test_a_paragraph_goes_on_in_the_next_column_and_footnotes_come_last():
    left = [
        "A paragraph begins in the first column and it",
        "goes on for some lines until the column has",
        "no room left, so a word is cut at the in-",
    ]
    right = [
        "terruption and the rest follows in the second",
        "column, where it runs on for a little while and",
        "then comes to its end.",
    ]
    page = lines(left, 72, 700) + text("1 A note at the foot of the first column.", 72, 640, 8) + lines(right, 300, 700)
    whole = " ".join(left + right).replace("in- ", "in")
    assert markdown(page) == f"{whole}\n\n1 A note at the foot of the first column."


def test_a_watermark_stays_out_of_the_lines():
    page = prose() + "BT /F1 60 Tf .707 .707 -.707 .707 100 620 Tm (DRAFT) Tj ET"
    assert markdown(page) == f"{SENTENCE}\n\nDRAFT"


def test_a_drop_cap_joins_its_word():
    page = text("T", 72, 676, 40) + lines([PROSE[0][1:], *PROSE[1:]], 98, 700)
    assert markdown(page) == SENTENCE
