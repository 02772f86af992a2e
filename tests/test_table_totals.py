"""A table's totals check its reading."""

import random

import pytest
from given import read_blocks
from statements import PITCH, SIZE, edges_of, rows_of, statement, table_of, values_of
from typeset import LEFT, TOP, cases, document, put, read

import markitect_pdf as mp
from markitect_pdf import Block, Cell, TextLine

MISMATCH = ("total_mismatch",)
INCOME = rows_of("""
    |2024|2023
    Products|$60,584|$63,355
    Services|21,213|19,604
    Licences|1,480|—
    Total net sales|83,277|82,959
    Cost of sales|45,384|47,074
    Gross margin|37,893|35,885
    Research|7,442|6,797
    Selling|5,973|6,012
    Total operating expenses|13,415|12,809
    Operating income|24,478|23,076
    Other expense|(265)|(10)
    Income before taxes|24,213|23,066
    Taxes|2,852|3,624
    Net income|$21,361|$19,442
    Earnings per share|$1.27|$1.20
""")
ITEMS = [1, 2, 3, 5, 7, 8, 11, 13]


def warned(doc):
    return [each.pages for each in doc.diagnostics if each.code == "source.pdf.doubtful_table"]


def test_a_statement_that_adds_up_has_no_doubt():
    doc = read(statement(INCOME))
    assert (doc.tables[0].doubts, warned(doc), doc.quality.confidence) == ((), [], 1)


@pytest.mark.parametrize("row", ITEMS)
def test_a_lost_row_is_a_doubt_and_a_warning(row):
    doc = read(statement(INCOME[:row] + INCOME[row + 1 :]))
    assert (doc.tables[0].doubts, warned(doc), doc.quality.confidence) == (MISMATCH, [(1,)], 0.8)
    assert doc.to_dict()["tables"][0]["doubts"] == [*MISMATCH]


@pytest.mark.parametrize("row", ITEMS)
def test_a_value_in_the_wrong_column_is_a_doubt_and_stays_where_it_is_printed(row):
    label, one, other = INCOME[row]
    rows = [*INCOME[:row], [label, other, one], *INCOME[row + 1 :]]
    table = table_of(rows)
    assert table.doubts == MISMATCH and list(map(list, table.rows)) == rows


@pytest.mark.parametrize("seed", range(12))
def test_rounding_and_subtotals_are_allowed_for(seed):
    chance, rows, sums = random.Random(seed), [["Region", "Plan", "Actual"]], []

    def add(label, values):
        rows.append([label, *(f"{value:.{seed % 3}f}" for value in values)])
        return values

    for group in "ABC":
        count = chance.randint(2, 7)
        own = [add(f"Yard {group}{at}", [chance.uniform(40, 9000) for _ in "ab"]) for at in range(count)]
        sums.append(add("Subtotal", list(map(sum, zip(*own, strict=True)))))
    add("Total", map(sum, zip(*sums, strict=True)))
    assert table_of(rows).doubts == ()
    assert table_of(rows[:1] + rows[2:]).doubts == MISMATCH


@cases(
    "source",
    {
        "no total": "Model|Speed|Score\nSmall|120|71.5\nMedium|85|80.2\nLarge|35|88.9\nHuge|12|90.4",
        "prices": "Item|Qty|Price|Amount\nRope|2|4.50|9.00\nTar|3|2.00|6.00\nOil|1|7.25|7.25\nTotal|6||22.25",
        "a mean": "Town|People|Age\nAsh|1,200|41.5\nElm|3,400|38.0\nOak|950|45.2\nTotal|5,550|40.0",
        "changes": "Town|2024|Change\nAsh|1,200|5%\nElm|3,400|(8)%\nOak|950|12%\nTotal|5,550|(2)%",
        "key figures": "|2024|2023\nSales|$817|$829\nNet income|198|194\nTotal assets|950|927\nStaff|161|164",
        "a total on top": "Area|Men|Women\nTotal|555|610\nAsh|120|135\nElm|340|371\nOak|95|104",
        "details": "|2024|2023\nGoods|620|580\nof which exports|210|190\nServices|135|122\nTotal|755|702",
        "a running balance": "Entry|Paid|Balance\nRope|12.50|87.50\nTar|20.00|67.50\nOil|7.25|60.25\nTotal|39.75|60.25",
        "a discount": "Item|Amount\nRope|120.00\nTar|45.50\nSubtotal|165.50\nDiscount|15.50\nTax|30.00\nTotal|180.00",
        "a figure with a remark": "Result|Cases\nRight|36 (75%)\nWrong|8\nUnsure|4\nTotal|48",
        "a bound": "Town|Cases\nAsh|120\nElm|<10\nOak|95\nTotal|223",
        "round figures": "Year|Tax|Worth\n2001|$106,000|$528,000\n2002|109,000|543,000\n2003|110,000|552,000\n"
        "2004|111,000|562,000\n2005 (before June)|108,000|622,000",
    },
)
def test_figures_that_are_not_meant_to_add_up_are_no_doubt(source):
    assert table_of(source).doubts == ()


def test_a_result_among_growth_rates_follows_from_rows_that_are_left_out():
    start = rows_of("|2024|2023\nSales|$83,277|$82,959\nGrowth|0.4%|3.9%\nImpairment|(15)|(357)")
    assert table_of(start + INCOME[10:]).doubts == ()
    assert table_of(start[:2] + start[3:] + INCOME[10:]).doubts == MISMATCH


@pytest.mark.parametrize(("net", "doubts"), [("-1,217|-1,209", ()), ("-1,917|-1,809", MISMATCH)])
def test_a_net_figure_may_take_all_its_rows_away(net, doubts):
    paid = f"Investing:||\nTar|345|298\nOil|872|911\nTotal paid|1,217|1,209\nNet cash from investing|{net}"
    assert table_of(INCOME[:7] + rows_of(paid)).doubts == doubts


@pytest.mark.parametrize(("total", "doubts"), [("3,100", ()), ("3,400", MISMATCH)])
def test_a_grand_total_may_count_the_table_above(total, doubts):
    second = rows_of(f"Other|2022|2021\nPitch|415|380\nSpars|125|97\nGrand total|{total}|2,955")
    doc = read(statement(STORES) + statement(second, y=TOP - 12 * PITCH))
    assert [each.doubts for each in doc.tables] == [(), doubts]


def test_a_total_that_fails_in_one_column_is_a_doubt_in_any_language():
    source = "Ware|2024|2023\nSeil|1.200,50|980,00\nTeer|340,25|415,75\nLack|95,00|104,10\nSumme|1.635,75|{}"
    assert (table_of(source.format("1.499,85")).doubts, table_of(source.format("1.599,85")).doubts) == ((), MISMATCH)


STORES = rows_of("Item|2024|2023\nRope|$1,210|$1,105\nTar|345|298\nOil|872|911\nNails|133|164\nTotal|2,560|2,478")


def as_printed(doc):
    return [[list(row) for row in table.rows] for table in doc.tables], doc.tables[0].doubts


def test_a_first_row_that_looks_like_a_header_is_counted():
    table = read(statement(STORES[1:])).tables[0]
    assert (table.header_rows, table.doubts, values_of(table, float)[0]) == (0, (), ["Rope", 1210, 1105])


def test_a_total_that_is_set_as_a_line_of_text_joins_its_table():
    last, y = edges_of(STORES)[-1], TOP - PITCH * 5 - 8
    line = put("Total of all stores for the year 2,560 2,478", last - 156, y, SIZE)
    doc = read(statement(STORES[:-1]) + line)
    assert as_printed(doc) == ([[*STORES[:-1], ["Total of all stores for the year", "2,560", "2,478"]]], ())


def test_a_line_that_does_not_add_up_stays_text():
    last, y = edges_of(STORES)[-1], TOP - PITCH * 5 - 8
    doc = read(statement(STORES[:-1]) + put("Total of all stores for the year 9,560 2,999", last - 156, y, SIZE))
    assert as_printed(doc) == ([STORES[:-1]], ()) and doc.text.endswith("year 9,560 2,999")


def test_a_row_just_above_the_table_joins_it():
    last = edges_of(STORES)[-1]
    line = put("Rope and other cordage $1,210 $1,105", last - 134, TOP + PITCH + 4, SIZE)
    doc = read(line + statement(STORES[2:], header=0, edges=edges_of(STORES)))
    assert as_printed(doc) == ([[["Rope and other cordage", "$1,210", "$1,105"], *STORES[2:]]], ())


def test_a_value_between_two_columns_goes_where_it_adds_up():
    rows = rows_of("Item|Paid|Due\nRope|$1,210|$1,105\nTar||\nOil|872|911\nNails|133|164\nTotal|2,215|2,525")
    doc = read(statement(rows, edges=[0, 200, 260]) + put("345", 203, TOP - 2 * PITCH, SIZE))
    assert (doc.tables[0].rows[2], doc.tables[0].doubts) == (("Tar", "", "345"), ())


@pytest.mark.parametrize("is_whole", [True, False])
def test_a_table_over_two_pages_is_checked_as_one(is_whole):
    head, edges = STORES[:1], edges_of(STORES)
    first = [*head, STORES[1], ["Pitch", "45", "8"], *[["Spars", "300", "290"]] * is_whole]
    file = document(statement(first, y=120, edges=edges), statement(head + STORES[3:], y=740, edges=edges))
    doc, pages = mp.read(file), mp.stream(file)
    [table] = doc.tables
    assert (table.pages, table.doubts, warned(doc)) == (((1, 2), (), []) if is_whole else ((1, 2), MISMATCH, [(2,)]))
    assert list(pages.tables()) == [table] and warned(pages) == warned(doc)


def test_half_a_table_is_not_blamed_for_the_page_that_was_not_read():
    edges = edges_of(STORES)
    pages = statement(STORES[:3], y=120, edges=edges), statement(STORES[:1] + STORES[3:], y=740, edges=edges)
    assert warned(read(*pages, page_range="2")) == warned(read(*pages, include_page_breaks=True)) == []


def test_a_total_whose_rows_stand_overleaf_is_no_doubt():
    last = rows_of("Net other income|555|610\nRents|120|135\nFees|340|371\nGrants|95|104")
    edges = edges_of(INCOME)
    first = statement(INCOME[:-1] + last[:2], y=300, edges=edges)
    doc = read(first, statement(INCOME[:1] + last[2:], y=740, edges=edges))
    assert (doc.tables[0].pages, doc.tables[0].doubts, warned(doc), doc.quality.confidence) == ((1, 2), (), [], 1)


@pytest.mark.parametrize("seed", range(30))
def test_any_cells_give_records(seed):
    chance = random.Random(seed)
    texts = ["", "—", "0", "1", "2", "3", "1.234", "1,234", "(5)", "7%", "$9", "9e99", "1e-99", "4 CR", "9" * 40, "x"]
    labels = ["Total", "Net income", "Less tax", "of which", "Balance", "Carried forward", "Rope", "Group:", ""]
    width = chance.randint(1, 4)
    rows = [[chance.choice(labels), *chance.choices(texts, k=width)] for _ in range(chance.randint(2, 30))]
    cells = [Cell(r, c, [TextLine(text)]) for r, row in enumerate(rows) for c, text in enumerate(row)]
    [given] = read_blocks([Block("table", cells=cells)]).tables
    for table in (given, *read(statement(rows) + put("Total 1 2", LEFT, TOP - PITCH * len(rows) - 4)).tables):
        assert [len(row) for row in values_of(table, float)] == list(map(len, table.rows[table.header_rows :]))
