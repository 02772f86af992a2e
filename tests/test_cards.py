"""Boxes that stand side by side hold their text together, and ruby stays out of its sentence."""

import pytest
from typeset import BOLD, TEXT, Row, column, flush_right, put, read, styled

FIGURES = [
    ("Crates packed", "41.6K", "up 9% on last year"),
    ("Orchards", "312", "18 joined in May"),
    ("Days", "23", "was 31"),
]
STEPS = [
    ("Gather", "Seed is picked by", "hand from hedges."),
    ("Sow", "Trays are filled with", "leaf mould in spring."),
    ("Plant", "Classes set them in", "rows along fields."),
]


def filled(x, y, width, height):
    return f"0.9 g {x} {y} {width} {height} re f "


def framed(x, y, width, height):
    return f"{x} {y} {width} {height} re S "


def rounded(x, y, width, height):
    right, top = x + width, y + height
    corner = f"{right} {top - 5} l {right} {top} {right} {top} {right - 5} {top} c"
    return f"0.9 g {x} {y} m {right} {y} l {corner} {x} {top} l f "


def words(content):
    return " ".join(read(content).text.split())


@pytest.mark.parametrize("box", [filled, framed, rounded])
@pytest.mark.parametrize("pitch", [130, 170])
def test_a_label_stays_with_its_number(box, pitch):
    content = put("The season in figures, for all the members of the guild", y=700)
    content += "".join(box(72 + pitch * at, 590, 120, 70) for at in range(3))
    for row, (y, size) in enumerate([(642, 9), (618, 20), (602, 8)]):  # drawn across the cards
        content += "".join(put(card[row], 80 + pitch * at, y, size) for at, card in enumerate(FIGURES))
    assert words(content).endswith(" ".join(sum(FIGURES, ())))


@pytest.mark.parametrize("box", [filled, framed, rounded])
@pytest.mark.parametrize("drop", [16, 36])
def test_a_title_s_box_has_the_text_under_it(box, drop):
    content = "".join(box(72 + 140 * at, 620, 125, 28) for at in range(3))
    content += "".join(put(step[0], 110 + 140 * at, 630, 12, BOLD) for at, step in enumerate(STEPS))
    content += "".join(column(*step[1:], x=78 + 140 * at, y=620 - drop) for at, step in enumerate(STEPS))
    assert words(content) == " ".join(sum(STEPS, ()))


def test_the_shaded_header_cells_of_a_table_are_no_cards():
    rows = [
        ("Station", "Depth", "Width"),
        ("North quay", "4.5", "12"),
        ("South quay", "6.0", "18"),
        ("Weir", "2.5", "9"),
    ]
    content = "".join(filled(72 + 140 * at, 620, 130, 22) for at in range(3))
    content += "".join(
        put(cell, 78 + 140 * x, 627 - 20 * y) for y, row in enumerate(rows) for x, cell in enumerate(row)
    )
    assert [table.rows for table in read(content).tables] == [tuple(rows)]


def test_a_resume_s_dates_stay_with_their_entries():
    entries = [
        ("Wrenfield Estate", "Fernlow", "Gardener", "May 2028 – now"),
        ("Burdock Plants", "Eastgate", "Grower", "2024 – 2028"),
    ]
    content = ""
    for at, (firm, _, post, _) in enumerate(entries):
        y = 700 - 56 * at
        content += column(
            Row(firm, font=BOLD), post, "• Planned six walled acres and a glasshouse", "• Led a staff", y=y
        )
    for at, (_, town, _, dates) in enumerate(entries):
        content += flush_right(town, 520, 700 - 56 * at, font=BOLD) + flush_right(dates, 520, 688 - 56 * at)
    found = words(content)
    assert found.index("May 2028") < found.index("Planned") < found.index("Burdock") < found.index("2024")


@pytest.mark.parametrize("size", [10, 18])
def test_ruby_is_set_aside(size):
    lines = (
        "市役所からのお知らせです。燃えるごみは、毎週月曜日の朝に出してく",
        "ださい。びんや缶は、水で洗ってから青い箱に入れてください。",
    )
    content = "".join(put(line, 72, 600 - 2 * size * at, size) for at, line in enumerate(lines))
    content += put("しやくしょ", 72, 600 + size, size / 2) + put("かん", 72 + 3.5 * size, 600 - size, size / 2)
    (page,) = read(content).segments
    assert page.markdown == "".join(lines)
    assert [(each.text, each.reason) for each in page.set_aside] == [("しやくしょ", "ruby"), ("かん", "ruby")]


@pytest.mark.parametrize("size", [10, 11, 13])
def test_sentences_under_larger_or_bold_titles_are_no_table(size):
    content = "".join(put(step[0], 72 + 125 * at, 630, size, BOLD) for at, step in enumerate(STEPS))
    for row in (1, 2):
        content += "".join(put(step[row], 72 + 125 * at, 627 - 12 * row) for at, step in enumerate(STEPS))
    assert words(content) == " ".join(sum(STEPS, ()))


def test_a_panel_with_a_table_stays_apart_from_the_panel_beside_it():
    content = filled(72, 500, 220, 130) + filled(300, 500, 220, 130)
    content += put("Depths", 80, 614, font=BOLD) + put("Remarks", 308, 614, font=BOLD) + put("None so far", 308, 590)
    content += "".join(f"80 {y} m 280 {y} l S " for y in (604, 584, 564, 544))
    content += "".join(f"{x} 604 m {x} 544 l S " for x in (80, 180, 280))
    for at, (name, depth) in enumerate([("Station", "Depth"), ("Quay", "4.5"), ("Weir", "2.5")]):
        content += put(name, 86, 590 - 20 * at) + put(depth, 186, 590 - 20 * at)
    assert words(content) == "Depths Station Depth Quay 4.5 Weir 2.5 Remarks None so far"


def test_the_labels_left_of_a_shaded_table_stay_with_its_rows():
    rows = [
        ("Pay", "Kind", "Hours", "Amount"),
        *((name, "Day", "8", "80.00") for name in ("Regular", "Overtime", "Leave")),
    ]
    content = filled(140, 540, 200, 90) + filled(350, 540, 180, 90)
    for at, row in enumerate(rows):
        content += "".join(
            put(cell, 80 + 68 * x, 615 - 16 * at, font="Serif" if at else BOLD) for x, cell in enumerate(row)
        )
    content += column(Row("Notes", font=BOLD), "Rates rise in May", "for all growers.", x=358, y=615)
    assert words(content) == " ".join(sum(rows, ())) + " Notes Rates rise in May for all growers."


def test_a_table_keeps_its_header_beside_the_labels_of_a_chart():
    rows = [("Station", "Depth", "Width"), ("Quay", "4.5", "12"), ("Weir", "2.5", "9"), ("Lock", "6.0", "18")]
    content = filled(66, 592, 240, 22) + "".join(
        put(cell, 72 + 90 * x, 600, font=BOLD) for x, cell in enumerate(rows[0])
    )
    content += "".join(
        put(cell, 72 + 90 * x, 572 - 18 * y) for y, row in enumerate(rows[1:]) for x, cell in enumerate(row)
    )
    for at, height in enumerate([62, 25, 44]):
        content += f"0.3 g {360 + 40 * at} 535 24 {height} re f " + put(str(height), 366 + 40 * at, 538 + height, 8)
    assert [table.rows for table in read(content).tables] == [tuple(rows)]


def halved(x, y, width, height):
    """As LibreOffice strokes a rectangle, from the middle of its lower side."""
    right, top = x + width, y + height
    return f"{x + width / 2} {y} m {x} {y} l {x} {top} l {right} {top} l {right} {y} l h S "


def bars(x, y):
    content = ""
    for at, value in enumerate([41, 27, 63]):
        content += f"0.2 0.4 0.7 rg {x + 50 * at} {y} 24 {value} re f "
        content += put(str(value), x + 50 * at + 8, y + value + 4, 8) + put(f"203{at}", x + 50 * at + 4, y - 10, 8)
    return content


def depths(x, y):
    rows = [("Station", "Mean", "Most"), ("Quay", "4.5", "12"), ("Lock", "6.0", "18"), ("Weir", "2.5", "9")]
    return "".join(
        put(cell, x + 70 * across, y - 16 * down, font="Serif" if down else BOLD)
        for down, row in enumerate(rows)
        for across, cell in enumerate(row)
    )


@pytest.mark.parametrize("box", [filled, framed, halved, rounded])
def test_a_chart_on_a_panel_leaves_the_cards_over_it_and_the_table_beside_it(box):
    content = put("The season in figures, for all the members of the guild", y=700)
    for at, (label, value, note) in enumerate(FIGURES):
        x = 72 + 152 * at
        content += box(x, 606, 144, 62) + put(label, x + 8, 652, 9) + put(value, x + 8, 630, 20)
        content += put(note, x + 8, 611, 8)
    content += box(72, 490, 220, 110) + box(300, 490, 220, 110) + bars(80, 515) + depths(310, 584)
    found = read(content)
    assert " ".join(sum(FIGURES, ())) in " ".join(found.text.split())
    assert [figure.text for figure in found.figures] == ["2030 41\n2031 27\n2032 63"]
    assert [len(table.rows) for table in found.tables] == [4]


@pytest.mark.parametrize("height", [120, 200])
def test_a_frame_of_one_row_with_a_table_in_a_cell_is_no_table(height):
    content = "".join(f"72 {y} m 530 {y} l S " for y in (620, 620 - height))
    content += "".join(f"{x} 620 m {x} {620 - height} l S " for x in (72, 300, 530))
    content += put("Crates", 80, 604, font=BOLD) + bars(90, 520) + put("Depths", 310, 604, font=BOLD)
    content += depths(314, 580) + "".join(f"310 {y} m 500 {y} l S " for y in (592, 575, 526))
    assert [table.rows[0] for table in read(content).tables] == [("Station", "Mean", "Most")]


@pytest.mark.parametrize("gap", [6, 10])
def test_close_boxes_with_arrows_between_them_are_read_one_by_one(gap):
    steps, content = ["Intake", "Triage", "Dispatch", "Billing"], put("How an order goes through the house", y=660)
    for at, step in enumerate(steps):
        x = 72 + (100 + gap) * at
        content += filled(x, 600, 100, 30) + put(step, x + 30, 612)
        content += f"0 g {x - 4} 613 m {x} 615 l {x - 4} 617 l f " * (at > 0)
    assert read(content).markdown.split("\n\n")[1:] == steps


@pytest.mark.parametrize("note", ["down 12% since May", "93 % less than in May"])
def test_a_card_s_last_line_is_no_footnote_and_does_not_run_into_the_next_card(note):
    content = column(*["The season in figures, for all the members of the guild"] * 3, y=720)
    for at, (label, value, _) in enumerate(FIGURES):
        x = 72 + 130 * at
        content += filled(x, 590, 120, 70) + put(value, x + 8, 636, 15) + put(label, x + 8, 616, 8)
        content += put(note, x + 8, 606, 8)
    assert words(content).endswith(" ".join(f"{value} {label} {note}" for label, value, _ in FIGURES))


@pytest.mark.parametrize("titles_last", [False, True])
def test_tagged_titles_stay_with_their_texts_however_they_are_marked(titles_last):
    titles = [put(step[0], 72 + 125 * at, 630, 11, BOLD, tag="H3") for at, step in enumerate(STEPS)]
    texts = [column(styled(step[1:], tag=f"P {step[0]}"), x=72 + 125 * at, y=614) for at, step in enumerate(STEPS)]
    content = "".join(texts + titles if titles_last else map("".join, zip(titles, texts, strict=True)))
    assert words(content) == " ".join(sum(STEPS, ()))


def test_a_title_s_box_may_have_one_line_under_it_and_its_neighbour_a_list():
    left = ["Seed is picked by hand from the hedges", "in the last weeks before the frost.", "• Hazel", "• Rowan"]
    right = "Trays are filled with leaf mould in May."
    content = filled(72, 620, 220, 20) + filled(298, 620, 220, 20)
    content += put("Gather", 76, 626, 12, BOLD) + put("Sow", 302, 626, 12, BOLD)
    content += column(left, x=74, y=606) + put(right, 300, 606)
    assert words(content).replace("• ", "") == f"Gather {' '.join(left)} Sow {right}".replace("• ", "")


@pytest.mark.parametrize("pitch", [14, 15])
def test_numbers_and_dates_stay_with_their_names_beside_an_address(pitch):
    fields = [("Ticket", "MD-62759"), ("Paid on", "15 June 2020"), ("Cashier", "Hugh"), ("Order", "NP-19386")]
    content = column(styled(["Wrenfield Estate Limited", "14 Holloway Road", "12704 Halifax"], size=9), y=704)
    content += "".join(put(name, 310, 698 - pitch * at, 8) for at, (name, _) in enumerate(fields))
    content += column(TEXT, y=600)
    content += "".join(flush_right(value, 520, 698 - pitch * at, 8) for at, (_, value) in enumerate(fields))
    assert all(" ".join(field) in words(content) for field in fields)


@pytest.mark.parametrize("x", [296, 280])
def test_amounts_that_are_drawn_last_stay_with_their_labels_beside_other_totals(x):
    left = [("Previous balance", "$ 401.42"), ("Payments received", "$ 6,598.20"), ("New charges", "$ 231.59")]
    left += [("Interest on purchases", "$ 4,101.01")]
    content = put("Card Statement", y=740, size=16) + column("Owen Calloway", "29 Lindqvist Street", "Leeds", y=720)
    content += put("Transactions", y=565, size=12) + put("Summary of the account", y=680, size=9, font=BOLD)
    content += "".join(put(name, 76, 660 - 18 * at, 8) for at, (name, _) in enumerate(left))
    content += put("What you have to pay now", 312, 680, 9, BOLD)
    names = ["New balance of the card", "Minimum payment", "Credit limit of the card"]
    content += "".join(put(name, 316, 660 - 17.2 * at, 8, BOLD) for at, name in enumerate(names))
    content += column(styled([" ".join(TEXT[:2])] * 3), y=545)
    content += "".join(flush_right(value, x, 660 - 18 * at, 8) for at, (_, value) in enumerate(left))
    content += "".join(flush_right(f"$ {at + 1}71.04", 529, 660 - 17.2 * at, 8) for at in range(3))
    assert all(" ".join(field) in words(content) for field in left)


@pytest.mark.parametrize("pitch", [100, 120])
def test_a_row_of_fields_and_an_address_are_no_part_of_the_items_under_them(pitch):
    fields = [("Ticket", "BH-60763"), ("Paid on", "11 July 2016"), ("Cashier", "Maud"), ("Order", "PM-51515")]
    content = "".join(column(*field, x=80 + pitch * at, y=700) for at, field in enumerate(fields))
    content += column(Row("Received from", font=BOLD), "Chloe Burdock", "5 Mill Road", "19432 Leeds", x=80, y=674)
    items = [
        ("Item", "Qty", "Unit price", "Amount"),
        ("Tanks", "3", "137.92", "413.76"),
        ("Pumps", "1", "37.91", "37.91"),
    ]
    for at, (name, *values) in enumerate(items):
        y, font = 615 - 18 * at, "Serif" if at else BOLD
        content += put(name, 84, y, font=font)
        content += "".join(flush_right(each, x, y, font=font) for each, x in zip(values, (370, 440, 515), strict=True))
    assert read(content).tables[-1].rows == tuple(items)
