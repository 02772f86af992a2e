"""Lines that stand close to others but belong elsewhere."""

from builder import Pdf, lines, simple, text
from pages import PROSE, cells, markdown, prose, stroke

import markitect_pdf

WIDE = "The river board meets in the spring of each year to hear the reports of its engineers and to agree on"
NARROW = [
    "The river rises in the northern hills",
    "and runs south through a wide valley",
    "where farms have long stood.",
]


def test_a_short_last_line_stays_with_its_paragraph_above_columns():
    content = lines([WIDE, "a plan for the summer."]) + lines(NARROW * 2, y=660) + lines(NARROW * 2, x=330, y=660)
    assert markdown(content).startswith(f"{WIDE} a plan for the summer.\n\n")


def test_a_last_word_alone_at_the_top_of_a_column_ends_its_paragraph():
    content = lines([*NARROW[:2] * 3]) + text("alone.", 330) + lines(NARROW * 2, x=330, y=676)
    assert "a wide valley alone.\n\n" in markdown(content)


def test_an_address_under_its_label_keeps_its_lines():
    address = ["Valley Farms Ltd", "12 Mill Lane", "Leeds LS1 4AB"]
    assert "\n\n".join(address) in markdown(text("Bill to", font="F2") + lines(address, y=688) + prose(y=600))


def test_a_number_left_of_a_bullet_starts_an_item():
    content = (
        text("1. Gauges") + text("• North Pier and the Old Lock", 90, 688) + lines(["2. Pumps", "3. Gates"], y=676)
    )
    assert markdown(content) == "1. Gauges\n   - North Pier and the Old Lock\n2. Pumps\n3. Gates"


def test_a_dash_and_a_capital_under_a_bullet_start_an_inner_item():
    content = text("• Gauges on the piers of the harbour") + lines(["– North Pier", "– Old Lock"], x=90, y=688)
    assert markdown(content) == "- Gauges on the piers of the harbour\n  - North Pier\n  - Old Lock"


def test_a_bold_line_left_of_a_list_leaves_it():
    items = lines(["– Read the gauges", "– Kept the pumps of the harbour in order"], x=90)
    assert "in order\n\n" in markdown(items + text("Lock keeper", y=676, font="F2"))


def test_lists_with_dashes_side_by_side_are_read_one_by_one():
    def column(title, x, items):
        return [
            text(title, x),
            *(text("–", x, y) + text(each, x + 25, y) for each, y in zip(items, (686, 672), strict=True)),
        ]

    rows = zip(
        column("Gauges", 72, ["North Pier", "Old Lock"]), column("Pumps", 330, ["East Dyke", "Mill Race"]), strict=True
    )
    found = markdown("".join(left + right for left, right in rows))
    assert found == "Gauges\n\n- North Pier\n- Old Lock\n\nPumps\n\n- East Dyke\n- Mill Race"


def test_a_word_in_brackets_and_smaller_type_goes_on_with_its_sentence():
    assert markdown(lines(PROSE[:2]) + text("(see below).", y=676, size=8.5)).endswith("generations, (see below).")


def test_footnotes_whose_numbers_rise_with_the_pages_are_no_footers():
    notes = [
        "The gauge was moved in May.",
        "The lock was shut for a week.",
        "Both piers were rebuilt.",
        "No pump failed.",
    ]
    pages = [prose() + text(str(n), 72, 40, 8) + text(note, 90, 40, 8) for n, note in enumerate(notes, 1)]
    segments = markitect_pdf.read(simple(*pages)).segments
    assert [each.blocks[-1].kind for each in segments] == ["footnote"] * 4


def test_a_page_number_of_so_many_leaves_the_first_page_too():
    assert "/" not in markdown(*(prose() + text(f"{n} / 4", 300, 30) for n in range(1, 5)))


def test_a_numbered_footer_runs_however_close_a_footnote_comes():
    pages = [prose() + text("River board", 72, 30, 8) + text(str(n), 520, 30, 8) for n in range(1, 7)]
    pages[3] += text("7", 72, 48, 8) + text("The gauge was moved in May.", 90, 48, 8)
    assert markdown(*pages).count("River board") == 1


def test_a_numbered_title_that_fills_its_line_ends_where_its_font_does():
    title = "II. Background on the gauges and the pumps of the river board"
    assert f"# {title}\n\nThe river" in markdown(text(title, font="F3") + prose(y=688))


def test_a_subsection_is_right_under_its_section_whatever_stands_between():
    titles = [
        ("1 Gauges", 14),
        ("1.1 North Pier", 11),
        ("Readings in spring", 13),
        ("1.2 Old Lock", 11),
        ("2 Pumps", 14),
    ]
    content = "".join(
        text(title, y=720 - 90 * at, size=size, font="F2") + prose(y=700 - 90 * at)
        for at, (title, size) in enumerate(titles)
    )
    assert "\n## 1.2 Old Lock\n" in markdown(content)


def titled(*titles):
    """Titles, each with its size and font, over prose."""
    return "".join(
        text(title, y=720 - 90 * at, size=size, font=font) + prose(y=700 - 90 * at)
        for at, (title, size, font) in enumerate(titles)
    )


def outline(*pages, **options):
    return [line for line in markdown(*pages, **options).splitlines() if line.startswith("#")]


def test_a_heading_between_two_items_is_part_of_the_first():
    titles = [
        "PART I FINANCE",
        "Item 1. Accounts",
        "BALANCE SHEET",
        "Item 2. Risks",
        "PART II OTHER",
        "Item 3. Staff",
        "SIGNATURE",
    ]
    levels = [each.count("#") for each in outline(titled(*((title, 12, "F2") for title in titles)))]
    assert levels == [1, 2, 3, 2, 1, 2, 1]


def test_a_larger_heading_between_two_items_is_not():
    found = outline(
        titled(("Item 1. Accounts", 12, "F2"), ("Outlook", 16, "F2"), ("Item 2. Risks", 12, "F2"), ("Notes", 16, "F2"))
    )
    assert found[1] == "# Outlook"


def test_a_division_is_above_capitals_of_its_size():
    assert (
        outline(titled(("Item 1. Accounts", 12, "F2"), ("BALANCE SHEET", 12, "F2"), ("CASH FLOW", 12, "F2")))[1]
        == "## BALANCE SHEET"
    )


def test_the_text_of_a_long_document_skips_no_level():
    full = titled(("Rivers", 20, "F2"), ("Sources", 15, "F2"), ("Wells", 12, "F2"))
    pages = [
        titled(("Foreword", 12, "F2")),
        full,
        full,
        *[prose()] * 30,
        titled(("Lakes", 20, "F2"), ("Ponds", 12, "F2")),
    ]
    found = outline(*pages)
    assert (found[0], found[-2:]) == ("# Foreword", ["# Lakes", "## Ponds"])
    assert outline(*pages, page_range="34", page_separator="\n\n")[-1] == "### Ponds"


def test_a_range_keeps_the_level_of_its_outermost_heading():
    pages = titled(("Rivers", 20, "F2"), ("Sources", 15, "F2")), titled(("Mouths", 15, "F2"))
    assert outline(*pages, page_range="2") == ["## Mouths"]


def test_a_footer_right_under_the_text_runs_if_it_has_the_page_number():
    def pages(footer):
        return [prose(y=700 - 50 * n) + text(footer.format(n), 250, 620 - 50 * n, 8) for n in range(1, 6)]

    assert markdown(*pages("River board | Annual report | {}")).count("River board") == 1


def test_a_heading_keeps_its_check_box():
    boxed = Pdf()
    font = boxed.add("<</Type/Font/Subtype/Type1/BaseFont/ZapfDingbats>>")
    boxed.page(text("4", size=14, font="Z") + text("Quarterly report", 88, 700, 14, "F2") + prose(y=670), f"/Z {font}")
    assert markitect_pdf.read(boxed.build()).markdown.startswith("# ✔ Quarterly report")


def test_a_heading_between_the_last_chapter_and_an_appendix_is_their_equal():
    titles = ["Chapter 1 Rivers", "Bibliography", "Appendix A Gauges"]
    assert [each.count("#") for each in outline(titled(*((title, 14, "F2") for title in titles)))] == [1, 1, 1]


def test_bold_titles_far_apart_are_two_even_where_all_lines_are():
    titles = ["Item 2. Sales of shares and use of proceeds", "Purchases by the issuer"]
    found = outline(lines(titles, font="F2", pitch=22) + lines([WIDE] * 4, y=656, pitch=22))
    assert [each.lstrip("# ") for each in found] == titles


def test_titled_groups_under_other_groups_come_after_them():
    def block(rows, x, y, title=None):
        return (text(title, x, y + 13, font="F2") if title else "") + lines(rows, x, y)

    content = block(["Valley Farms", "Mill Lane"], 72, 700) + block(["Order: A17", "Date: May"], 400, 700)
    content += block(["Ann Marsh", "Pier Road"], 72, 653, "Bill to") + block(
        ["Tom Reed", "Lock Street"], 300, 653, "Ship to"
    )
    found = markdown(content)
    assert found.index("Mill Lane") < found.index("Date: May") < found.index("Bill to") < found.index("Pier Road")


def test_a_header_over_a_centred_title_belongs_to_its_table():
    dates = cells([["July 1,", "September 24,"], ["2023", "2022"]], [459, 520], 700, 9, font="F2", size=8)
    rows = [
        ["Cash", "$", "28,408", "$", "23,646"],
        ["Securities", "", "34,074", "", "24,658"],
        ["Stock", "", "17,351", "", "14,946"],
    ]
    content = dates + text("ASSETS:", 150, 680, 8, "F2") + text("Current assets:", 19, 669, 8)
    content += stroke(432, 688, 594, 688) + stroke(18, 677, 594, 677) + stroke(18, 666, 594, 666)
    (table,) = markitect_pdf.read(simple(content + cells(rows, [35, 432, 481, 516, 565], 658, 11, size=8))).tables
    assert table.rows[0][1:] == ("July 1, 2023", "September 24, 2022")


def test_a_last_line_far_from_the_foot_stays_if_its_number_is_not_the_page_s():
    pages = [prose(y=700 - 50 * n) + text("Gauges in use: 12", 250, 620 - 50 * n, 8) for n in range(1, 6)]
    assert markdown(*pages).count("Gauges in use: 12") == 5
