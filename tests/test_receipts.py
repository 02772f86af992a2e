"""Receipts and statements: fields, line items and remarks keep their order and their columns."""

import pytest
from typeset import BOLD, SANS, TEXT, Row, blocks, column, flush_right, headings, put, read, styled, width

HEADER = ("Item", "Count", "Price", "Amount")
ITEMS = [
    ("Oak seedlings", "12", "4.00", "48.00"),
    ("Tree guards", "10", "1.50", "15.00"),
    ("Canes", "5", "0.40", "2.00"),
]


def line(cells, y, **style):
    label, *amounts = cells
    return put(label, 72, y, **style) + "".join(
        flush_right(each, 300 + 80 * at, y, **style) for at, each in enumerate(amounts)
    )


def rows_of(content):
    return [list(table.rows) for table in read(content).tables]


@pytest.mark.parametrize("count", [1, 2])
def test_a_remark_across_the_columns_leaves_the_table_whole(count):
    remark = ["These were grown from acorns of the old wood, and are sent with bare roots in"] * count
    content = line(HEADER, 600, font=BOLD) + line(ITEMS[0], 584) + column(remark, y=570)
    content += line(ITEMS[1], 566 - 12 * count) + line(ITEMS[2], 550 - 12 * count)
    (rows,) = rows_of(content)
    assert [row[1:] for row in rows if row[-1]] == [row[1:] for row in [HEADER, *ITEMS]]
    assert rows[-2:] == ITEMS[1:]


def test_fields_over_the_items_are_not_their_header():
    fields = [("Receipt", "R-2041"), ("Paid by", "Card"), ("Till", "North gate")]
    content = "".join(
        put(label, 72, 650 - 14 * at) + put(value, 270, 650 - 14 * at) for at, (label, value) in enumerate(fields)
    )
    content += line(HEADER, 602, font=BOLD) + "".join(line(item, 586 - 16 * at) for at, item in enumerate(ITEMS))
    assert rows_of(content)[-1] == [HEADER, *ITEMS]


def test_a_bold_header_holds_its_one_item_without_a_rule():
    content = column(TEXT, y=700) + line(HEADER, 600, font=BOLD) + line(ITEMS[0], 584)
    assert rows_of(content) == [[HEADER, ITEMS[0]]]


def test_bold_labels_keep_their_values_when_drawn_column_by_column():
    fields = [("Customer", "Fernlow Gardens"), ("Branch", "Old Market"), ("Served by", "Counter two")]
    content = column([Row(label, font=BOLD, down=16) for label, _ in fields])
    content += column([Row(value, down=16) for _, value in fields], x=200)
    assert read(content).text.split() == " ".join(sum(fields, ())).split()


def test_short_lines_set_flush_right_stay_apart():
    lines = ["Issued in Fernlow", "Counter two"]
    content = column(TEXT, y=700) + "".join(flush_right(each, 322, 640 - 12 * at) for at, each in enumerate(lines))
    assert blocks(content)[1:] == lines


def test_an_address_has_no_heading():
    address = ["Burdock Plant Nursery", "Eastgate Lane 4", "Fernlow", "Northshire"]
    assert headings(column(TEXT, "", "", address, "", TEXT)) == []


def test_a_header_in_small_print_stays_over_the_titles_of_its_rows():
    content = line(("", "Trees", "Unit", "Net"), 620, size=8, font=BOLD) + line(HEADER, 611, size=8, font=BOLD)
    content += column(Row("Orders of the spring", font=BOLD), Row("March", font=BOLD), y=598)
    content += "".join(line(item, 572 - 14 * at) for at, item in enumerate(ITEMS))
    (rows,) = rows_of(content)
    assert rows[0] == ("Item", "Trees Count", "Unit Price", "Net Amount")
    assert rows[-3:] == ITEMS


def test_the_spaced_dots_of_a_form_s_leaders_make_no_columns():
    labels = ["Seed bought", "Wages of the growers", "Rent"]
    content = "".join(f"66 {612 - 20 * at} m 420 {612 - 20 * at} l S " for at in range(4))
    content += "".join(f"{x} 612 m {x} 552 l S " for x in (66, 330, 420))
    for at, label in enumerate(labels):
        dots = [x for x in range(72, 325, 12) if x > 74 + width(label)]
        content += put(label, 72, 598 - 20 * at) + "".join(put(".", x, 598 - 20 * at) for x in dots)
        content += put(f"{at + 4}0.00", 370, 598 - 20 * at)
    (rows,) = rows_of(content)
    assert [(label.rstrip(". "), value) for label, value in rows] == [
        (each, f"{at + 4}0.00") for at, each in enumerate(labels)
    ]


def test_a_place_and_date_in_a_lingering_heading_style_is_no_heading():
    rows = [Row("Fees", 14, BOLD, tag="H1"), *styled(TEXT, tag="P one"), "", Row("Fernlow, 09.09.2028", tag="H2")]
    assert headings([*rows, Row("The board", tag="P")]) == ["# Fees"]


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("pitch", [13, 24])
@pytest.mark.parametrize("rise", [0, 3])
def test_answers_that_were_filled_in_later_stay_with_their_labels(count, pitch, rise):
    fields = [("Family name", "Burdock"), ("Place of birth", "Fernlow"), ("Trade", "Gardener")][:count]
    content = column(TEXT, y=700) + "".join(put(label, 72, 600 - pitch * at) for at, (label, _) in enumerate(fields))
    content += put("Signed here", 72, 500)
    content += "".join(
        put(value, 170 + 20 * at, 600 - pitch * at + rise, font=SANS) for at, (_, value) in enumerate(fields)
    )
    assert " ".join(sum(fields, ())) in " ".join(read(content).text.split())


@pytest.mark.parametrize("first", [("Receipt no.", "R-2041"), ("Paid on", "1 March 2028")])
def test_the_first_of_some_labelled_values_is_no_header(first):
    fields = [first, ("Cashier", "Counter two"), ("Paid by", "Card"), ("Order no.", "K-77")]
    content = "".join(
        put(a, 72, 600 - 14 * at) + flush_right(b, 400, 600 - 14 * at) for at, (a, b) in enumerate(fields)
    )
    (table,) = read(content).tables
    assert (table.header_rows, list(table.rows)) == (0, fields)
