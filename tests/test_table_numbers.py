"""`to_records(number=...)`: printed figures as numbers, and what must stay a string."""

import pickle
import random
from decimal import Decimal

import pandas
import pytest
from given import read_blocks
from statements import statement, table_of, values_of
from typeset import TEXT, cases, column, document, read

import markitect_pdf as mp

GOODS = ["Rope", "Anchor chain", "Tar", "Sail cloth", "Oak planks", "Lamp oil", "Copper nails", "Varnish"]


def listed(texts, header="Amount"):
    return [["Item", "Store", header], *([name, "Harbour", text] for name, text in zip(GOODS, texts, strict=False))]


def column_of(texts, *more_pages, header="Amount"):
    [table, *_] = read(statement(listed(texts, header), edges=[0, 200, 450]), *more_pages).tables
    return [row[-1] for row in values_of(table, Decimal)]


def grouped(whole, mark, step):
    head, groups = str(whole)[:-3], [str(whole)[-3:]]
    while head:
        head, groups = head[:-step], [head[-step:], *groups]
    return mark.join(groups)


@cases(
    "group, step, point, currency",
    {
        "English": (",", 3, ".", "${}"),
        "German": (".", 3, ",", "{} €"),
        "French": (" ", 3, ",", "{} €"),
        "French with narrow spaces": ("\u202f", 3, ",", "{}\xa0EUR"),
        "Swiss": ("’", 3, ".", "CHF {}"),
        "Swiss as typed": ("'", 3, ".", "Fr. {}"),
        "Indian": (",", 2, ".", "₹{}"),
    },
)
def test_printed_numbers_come_back(group, step, point, currency):
    for seed in range(24):
        chance, places = random.Random(seed), (0, 1, 2, 3)[seed % 4]
        negative, unit = chance.choice(["-{}", "−{}", "({})", "{}-"]), chance.choice(["{}", currency, "{}%"])
        sizes = [7, *(chance.randint(0, 8) for _ in GOODS[1:])]  # the first shows the convention
        values = [Decimal(chance.randrange(10 ** (size + places), 10 ** (size + places + 1))) for size in sizes]
        values = [value.scaleb(-places) * chance.choice([1, 1, -1]) for value in values]
        texts = []
        for value in values:
            whole, _, fraction = str(abs(value)).partition(".")
            figure = grouped(whole, group, step) + (fraction and point + fraction)
            signs = [negative if value < 0 else "{}", unit]
            chance.shuffle(signs)
            texts.append(signs[0].format(signs[1].format(figure)))
        assert column_of(texts) == values, texts


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[("$(7,807)", "-7807"), ("($ 7,807.10)", "-7807.10"), ("12.50-", "-12.50"), ("+3.5", "3.5"), (".5", "0.5")],
        *[("(6)%", "-6"), ("US$ 12", "12"), ("1.2e3", "1200"), ("△350", "-350"), ("１，２００．５", "1200.5")],
        *[("45†", "45"), ("45 (a)", "45"), ("45^2^", "45"), ("45.5^(1)^", "45.5"), ("Rs. 1,00,000", "100000")],
        *[("—", None), ("-", None), ("$ —", None), ("", None)],
    ],
)
def test_signs_units_and_marks(text, value):
    assert column_of(["1.25", text, "3.75"]) == [Decimal("1.25"), value and Decimal(value), Decimal("3.75")]


@pytest.mark.parametrize(
    "text", ["n/a", "3-5", "<0.1", "4.2 ± 0.3", "12 kg", "1.2.3", "5 (10%)", "1,23,4", "12:30", "2，3", "12."]
)
def test_what_is_no_single_number_stays_as_it_is_printed(text):
    assert column_of(["1.25", text, "3.75"]) == [Decimal("1.25"), text, Decimal("3.75")]


def test_a_power_is_no_number_with_a_note():
    assert column_of(["1.25", "10^3^", "3.75"])[1] == "10³"


@cases(
    "texts, values",
    {
        "a ledger marks both": (["10.00 CR", "2.50 DR", "4.00 Cr"], [10, -2.5, 4]),
        "an account marks what is overdrawn": (["10.00", "2.50 DR", "4.00"], [10, -2.5, 4]),
        "a card marks what is paid back": (["10.00", "2.50 CR", "4.00"], [10, -2.5, 4]),
    },
)
def test_credits_and_debits(texts, values):
    assert column_of(texts) == values


@cases(
    "header, texts",
    {
        "dates": ("Paid", ["01.02.2024", "15.03.2024", "31.12.2024"]),
        "days": ("Date", ["12.03", "14.03", "15.11"]),
        "ISO dates": ("Paid", ["2024-01-02", "2024-03-15", "2024-12-31"]),
        "compact dates": ("Paid", ["20240102", "20240315", "20241231"]),
        "years": ("Year", ["2021", "2022", "2023"]),
        "leading zeros": ("Bin", ["00412", "10977", "20013"]),
        "phone numbers": ("Call", ["+49 30 123 456", "+49 40 987 654", "+33 612 345 678"]),
        "local phone numbers": ("Phone", ["555 123", "555 987", "555 456"]),
        "named ids": ("Invoice No.", ["10412", "10977", "20013"]),
        "named ids with notes": ("Exhibit Number", ["4.1", "31.1†", "101"]),
        "long ids": ("Barcode", ["4006381333931", "4012345678901", "4029764001807"]),
    },
)
def test_codes_stay_strings(header, texts):
    assert column_of(texts, header=header) == texts


def test_other_columns_and_plain_records_keep_their_strings():
    table = table_of("Item|Bin|Qty\nRope|A7|2\nTar||—\nOil|B2|1,200.5")
    assert table.to_records(number=float) == [
        {"Item": "Rope", "Bin": "A7", "Qty": 2.0},
        {"Item": "Tar", "Bin": "", "Qty": None},
        {"Item": "Oil", "Bin": "B2", "Qty": 1200.5},
    ]
    assert [each["Qty"] for each in table.to_records()] == ["2", "—", "1,200.5"]
    frame = pandas.DataFrame(table.to_records(number=float))
    assert frame["Qty"].dtype == float and frame["Qty"].sum() == 1202.5
    assert pickle.loads(pickle.dumps(table)).to_records(number=float) == table.to_records(number=float)


@pytest.mark.parametrize("number", [int, "float", 3])
def test_a_type_that_has_no_fractions_is_refused(number):
    with pytest.raises(mp.InvalidOptionError):
        table_of(listed(["1", "2", "3"])).to_records(number=number)


OPEN = ["1.234", "567", "2.500"]
THOUSANDS, FRACTIONS = [1234, 567, 2500], [Decimal("1.234"), 567, Decimal("2.5")]
GERMAN, ENGLISH = "Der Preis stieg auf 12,50 € je Stück.", "The price rose to $12.50 for each piece."


def test_a_mark_that_nothing_explains_is_not_guessed():
    table = table_of(listed(OPEN), column(TEXT, "See section 3.2 and version 1.4."))
    assert [row[-1] for row in values_of(table, Decimal)] == ["1.234", 567, "2.500"]
    assert table.doubts == ("ambiguous_numbers",)


@pytest.mark.parametrize(("other", "values"), [("55,8", THOUSANDS), ("1.000.000", THOUSANDS), ("0.125", FRACTIONS)])
def test_the_table_decides_the_mark_before_the_document(other, values):
    assert column_of([*OPEN, other], column(TEXT, GERMAN if values is FRACTIONS else ENGLISH))[:3] == values


def test_another_column_decides_the_mark():
    table = table_of("Ware|Anteil|Menge\nSeil|55,8|1.234\nTeer|4,2|567\nLack|40,0|2.500")
    assert [row[-1] for row in values_of(table, Decimal)] == THOUSANDS and not table.doubts


def test_a_total_decides_the_mark():
    table = table_of([*listed(OPEN), ["Total", "", "4.301"]])
    assert [row[-1] for row in values_of(table, float)] == [*THOUSANDS, 4301] and not table.doubts


@cases(
    "page, values",
    {
        "German prose": (column(TEXT, GERMAN), THOUSANDS),
        "English prose": (column(TEXT, ENGLISH), FRACTIONS),
        "another table": (column(TEXT) + statement("Ware|Anteil\nSeil|55,8\nTeer|4,2\nLack|40,0", y=500), THOUSANDS),
        "another table's total": (
            column(TEXT) + statement("Ware|Menge\nSeil|1.100\nTeer|420\nSumme|1.520", y=500),
            THOUSANDS,
        ),
        "both at once": (column(TEXT, GERMAN, ENGLISH), ["1.234", 567, "2.500"]),
    },
)
def test_the_document_decides_the_mark(page, values):
    file = document(statement(listed(OPEN)), page)
    assert [row[-1] for row in values_of(mp.read(file).tables[0], Decimal)] == values
    assert [row[-1] for row in values_of(next(mp.stream(file).tables()), Decimal)] == values


@pytest.mark.parametrize("indent", ["", ">"])
def test_a_row_carries_the_label_of_its_group(indent):
    source = """
        |2024|2023
        Net sales:||
        >Products|600|500
        >Services|210|190
        Total net sales|810|690
        Cost of sales:||
        >Products|390|410
        >Services|60|50
        Total cost of sales|450|460
        Gross margin|360|230
    """
    assert [row[0] for row in values_of(table_of(source.replace(">", indent)), float)] == [
        *["Net sales:", "Net sales / Products", "Net sales / Services", "Total net sales"],
        *["Cost of sales:", "Cost of sales / Products", "Cost of sales / Services", "Total cost of sales"],
        "Gross margin",
    ]


def test_groups_nest_and_end_with_their_indent():
    source = """
        |2024|2023
        Assets||
        >Current||
        >>Cash|61|52
        >>Bonds|23|19
        >Fixed||
        >>Bonds|39|47
        Staff|17|15
    """
    labels = [row[0] for row in values_of(table_of(source), float) if row[1]]
    assert labels == ["Assets / Current / Cash", "Assets / Current / Bonds", "Assets / Fixed / Bonds", "Staff"]


def test_a_remark_between_rows_is_no_group():
    remark = "These prices were agreed before the harbour was closed in May."
    table = table_of(f"Item|2024|2023\nRope|61|52\nOil|7|9\n{remark}||\nTar|23|19\nWax|39|47")
    assert [row[0] for row in values_of(table, float)] == ["Rope", "Oil", remark, "Tar", "Wax"]


def test_a_number_under_a_shared_heading_counts():
    rows = [["Item", "Sold", ""], ["", "Number", "% pos"], ["Rope", "12", "1.5"], ["Tar", "7", "2"]]
    cells = [
        mp.Cell(r, c, [mp.TextLine(text)], columns=1 + (text == "Sold"))
        for r, row in enumerate(rows)
        for c, text in enumerate(row)
        if text
    ]
    [table] = read_blocks([mp.Block("table", cells=cells, header_rows=2)]).tables
    assert values_of(table, float) == [["Rope", 12, 1.5], ["Tar", 7, 2]]


@pytest.mark.parametrize("header", ["Fee per account", "Typical (Note 6)"])
def test_a_name_that_only_mentions_an_identifier_heads_numbers(header):
    assert column_of(["12.50", "3", "40"], header=header) == [12.5, 3, 40]


@pytest.mark.parametrize(("text", "values"), [("12", [12, None]), ("free", ["free", "free"])])
def test_a_merged_number_counts_once_and_merged_words_stand_in_each_place(text, values):
    rows = [["Item", "Fee"], ["Rope", text], ["Tar", ""], ["Oil", "7"]]
    cells = [
        mp.Cell(r, c, [mp.TextLine(own)], rows=1 + (own == text))
        for r, row in enumerate(rows)
        for c, own in enumerate(row)
        if own
    ]
    [table] = read_blocks([mp.Block("table", cells=cells, header_rows=1)]).tables
    assert [row[1] for row in values_of(table, float)] == [*values, 7]


def test_nothing_is_scaled():
    [table] = read(column("Stores (in millions)") + statement(listed(["1.5", "12%", "3.25"]), y=580)).tables
    assert [row[-1] for row in values_of(table, float)] == [1.5, 12, 3.25] and "in millions" in table.context
