"""Signs stay with their own amount, and text that its cell cuts off stays out of the next."""

import pytest
from builder import text
from pages import cells, grid, markdown, pipes, plain
from sketches import rows

HEAD = ["Month", "Takings", "Margin"]


def right(words, x, y):
    """An amount that ends at `x`."""
    return text(words, x - sum(2.78 if c in " .," else 3.33 if c in "-()" else 5.56 for c in words), y)


def amounts(entries, write):
    page = text("Month", 72, 620) + text("Takings", 225, 620) + text("Margin", 330, 620)
    for n, (label, *values) in enumerate(entries):
        y = 600 - 20 * n
        page += text(label, 72, y) + "".join(write(value, x, y) for value, x in zip(values, (260, 360), strict=True))
    return page


@pytest.mark.parametrize("sign", "€$£")
def test_a_currency_sign_after_its_amount_stays_there(sign):
    entries = [["May", f"3,120.40 {sign}", f"-769.60 {sign}"], ["June", f"38.00 {sign}", f"692.50 {sign}"]]
    assert markdown(amounts(entries, right)) == pipes([HEAD, *entries])


def test_a_currency_sign_set_apart_after_its_amount_joins_it():
    page = amounts([["May", "31", "-7"], ["June", "38", "6"]], lambda v, x, y: right(v, x - 16, y) + right("€", x, y))
    assert markdown(page) == pipes([HEAD, ["May", "31 €", "-7 €"], ["June", "38 €", "6 €"]])


@pytest.mark.parametrize("sign", ["€", "$", "-$"])
def test_a_currency_sign_at_the_far_side_of_its_cell_joins_the_amount_after_it(sign):
    page = amounts([["May", "31", "7"], ["June", "38", "6"]], lambda v, x, y: text(sign, x - 97, y) + right(v, x, y))
    assert markdown(page) == pipes([HEAD, ["May", f"{sign}31", f"{sign}7"], ["June", f"{sign}38", f"{sign}6"]])


def test_a_minus_at_the_far_side_of_its_cell_joins_the_amount_after_it():
    page = amounts([["May", "31 €", "7 €"], ["June", "38 €", "6 €"]], right) + text("-", 270, 600)
    assert markdown(page) == pipes([HEAD, ["May", "31 €", "-7 €"], ["June", "38 €", "6 €"]])


def test_a_dash_in_a_column_of_its_own_is_no_minus():
    entries = [["May", "-", "7"], ["June", "38", "6"]]
    assert markdown(amounts(entries, right)) == pipes([HEAD, *entries])


def test_a_range_of_prices_is_one_amount():
    entries = [["May", "$5 - $9", "$1-$2"], ["June", "$6 - $8", "$3-$4"]]
    assert markdown(amounts(entries, right)) == pipes([HEAD, *entries])


@pytest.mark.parametrize("drawn", ["", grid([72, 150, 220, 280], [614, 594, 574, 554])], ids=["unruled", "ruled"])
@pytest.mark.parametrize("written", ["Lavender watering", "Beeswax polish with cedar"])
def test_text_that_its_cell_cuts_off_does_not_run_into_the_next(drawn, written):
    page = drawn + cells([["Product", "Pack", "Stock"]], [73, 151, 221])
    page += f"q 72 570 78 30 re W n {text(written, 73, 580)} Q\n"
    page += cells([["", "250 ml", "43"], ["Soap", "90 g", "120"]], [73, 151, 221], 580)
    first = markdown(page).splitlines()[2].split(" | ")
    assert first[0].startswith("| " + written[:16]) and first[1:] == ["250 ml", "43 |"]
    assert " 250 ml" in plain(page)


def second_row(*lines):
    return rows("*Item     *Aa       *Bb       *Cc\n" + "\n".join(lines) + "\nLast      11        12        13")[1]


def test_a_sign_between_amounts_goes_with_the_one_that_it_touches():
    assert second_row("Rope      1$        2$        3") == "Rope|1$|2$|3"
    assert rows("Item      Aa      Bb\n" + "Rope      4       €5\n" * 2)[1] == "Rope|4|€5"


def test_a_sign_that_leads_is_parted_from_the_amount_before_it():
    assert rows("Item      Aa     Bb\n" + "Rope      $10,000 $20\n" * 2)[1] == "Rope|$10,000|$20"


def test_a_sign_that_trails_is_parted_from_the_amount_after_it():
    assert rows("Item      Aa     Bb\n" + "Rope      1,000 € 20 €\n" * 2)[1] == "Rope|1,000 €|20 €"


def test_a_trailing_sign_with_no_amount_before_it_stays_alone():
    assert second_row("Unit      €         5 €       6 €", "Rope      4 €       5 €       6 €") == "Unit|€|5 €|6 €"


def test_a_minus_and_a_currency_sign_both_join_their_amount():
    assert (
        rows("Item      Aa            Cost\nRope      1       -  $   5\nSail      2          $   6")[1] == "Rope|1|-$5"
    )


def test_a_sign_far_from_any_amount_is_a_cell():
    assert rows("Item      Unit" + " " * 24 + "Cost\n" + f"Rope      ${' ' * 27}5\n" * 2)[1] == "Rope|$|5"


def test_a_percent_sign_joins_only_an_amount_near_it():
    assert second_row("Rope      1  %      %         3") == "Rope|1%|%|3"
    assert second_row("Rope      1         %         3") == "Rope|1|%|3"
    assert "Up%" not in second_row("Rope      Up  %     2         3")


def test_dashes_stay_cells_in_a_row_of_dashes_or_in_a_column_of_them():
    assert rows("Rope      -         5\n" * 3) == ["Rope|-|5"] * 3
    assert (
        rows("Item                Cost\nRope      -    -    5\nSail           7    6\nMast           7    6")[1]
        == "Rope|-|-|5"
    )


def test_a_bullet_joins_the_words_near_it():
    assert rows("*Item       *Note\nRope        •    Coiled\nSail        •    Furled")[1] == "Rope|• Coiled"
    assert rows("*Item     *Mark     *Note\n" + "Rope      •         Coiled\n" * 2)[1] == "Rope|•|Coiled"
    assert rows("*Item     *A   *B\n" + "Rope      •    •\n" * 2)[1] == "Rope|•|•"


def test_a_trailing_sign_does_not_join_a_label():
    assert rows("Item      Aa        Bb\nUnit      €         m\n" + "Rope      4 €       5\n" * 2)[1] == "Unit|€|m"


def test_only_a_dash_is_taken_for_a_minus():
    assert rows("Item                Cost\nRope      $         5\nSail           x    6\nMast           x    6")[
        2
    ].endswith("x|6")


def test_a_line_of_currencies_as_units_has_a_cell_for_each():
    units = "Item      2021     2022     2023\n             $        $        $\n"
    assert rows(units + "Rope        15       16       17\n" * 2)[1] == "|$|$|$"
