"""Where a table without a frame starts and ends, among the other blocks of an invoice or a résumé."""

import pytest
from builder import simple, text
from sketches import rows, sketch, tables, width

import markitect_pdf

RULE = "-" * 46
ITEMS = f"""
*Product        *Count     *Weight      *Price @24
{RULE}
Desk lamp           >1         >12      >24.00 @20
Bulb                >2         >11       >6.00
Cable               >3         >15       >4.00
"""
ROWS = ["#Product|Count|Weight|Price", "Desk lamp|1|12|24.00", "Bulb|2|11|6.00", "Cable|3|15|4.00"]


def test_a_ruled_bold_header_with_other_columns_starts_a_table():
    details = "Order:       A 17\nClient:      Weir\nDue:         6 May"
    assert tables(details + ITEMS)[-1] == ROWS


def test_a_ruled_bold_row_in_the_same_columns_does_not():
    assert len(tables(ITEMS + ITEMS.lstrip("\n"))) == 1


def test_nothing_beyond_a_title_joins_a_full_header():
    assert rows("                  A note on the order\n*Items" + ITEMS.replace(" @24", "")) == ROWS


@pytest.mark.parametrize("rule", ["", RULE + "\n"], ids=["gaps", "rules"])
def test_bullets_between_dated_entries_make_no_table(rule):
    entry = "*Shift lead              Canal        2019\nStores                   Weir         2020\n"
    entry += "  • Planned the rotas\n  • Trained new staff\n"
    markdown = markitect_pdf.read(simple(sketch(rule + entry + rule + entry + rule))).markdown
    assert markdown.count("\n- Planned the rotas\n- Trained new staff") == 2


def test_a_rule_over_the_total_makes_no_header_of_the_first_amount():
    source = f"Subtotal        >2,696.50\nTax               >262.33\n{RULE}\nTotal           >2,958.83"
    assert rows(source)[0] == "Subtotal|2,696.50"


def test_entries_keep_their_place_before_the_first_date():
    entries = ["          Card payment       >40.96", "          Transfer          >125.79"]
    days = [f"{day} May    Cash machine      >182.50" for day in (10, 11, 12)]
    source = "\n".join([*entries, days[0], *entries, days[1], *entries, days[2], *entries])
    assert rows(source)[:3] == ["|Card payment|40.96", "|Transfer|125.79", "10 May|Cash machine|182.50"]


def test_a_band_with_round_corners_over_a_table_is_no_chart():
    band = "0.8 g 72 684 m 340 684 l 350 684 350 698 340 698 c 72 698 l f 0 g " + text("Stock", 76, 688)
    source = (
        "*Product        *Count     *Weight @26\nDesk lamp           >1         >12\nBulb                >2         >11"
    )
    assert rows(source, band) == ["#Product|Count|Weight", "Desk lamp|1|12", "Bulb|2|11"]


def spreadsheet(gap):
    """Numbers stand to the right of their cells, and text to the left."""
    entries = [("7", "Washer", "Bath"), ("118", "Bolt", "York"), ("45", "Hinge", "Leeds"), ("2051", "Pin", "Hull")]
    return "".join(
        text(count, 120 - width(count), y) + text(name, 120 + gap, y) + text(town, 220, y) + text("open", 300, y)
        for (count, name, town), y in zip(entries, range(700, 600, -13), strict=False)
    )


def test_a_number_close_to_the_next_cell_of_a_spreadsheet():
    assert rows(simple(spreadsheet(2)))[1] == "118|Bolt|York|open"


def test_a_number_a_space_before_its_word_is_one_cell():
    assert rows(simple(spreadsheet(2.8)))[1] == "118 Bolt|York|open"


def test_a_ruled_header_and_one_row_with_empty_cells():
    source = f"""
Option     Type     Default     Meaning    Since
{RULE}-------
Target     path                            May"""
    assert rows(source) == ["#Option|Type|Default|Meaning|Since", "Target|path|||May"]


def test_a_numbered_heading_under_a_table_is_no_row():
    assert rows(ITEMS + "^2.1            ^Settings @26") == ROWS


def test_the_wrapped_cell_of_a_frames_last_row_is_no_note():
    source = f"""
{RULE}
|*Task     |*Description           |*Owner   |
{RULE}
| Test       Two rounds              Board   |
{RULE}
| Launch     The former has code     Board   |
|            that is taken from us.          |
{RULE}"""
    assert rows(source)[-1] == "Launch|The former has code that is taken from us.|Board"
