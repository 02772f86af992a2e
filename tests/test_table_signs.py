"""Signs stay with their own amount, and text that its cell cuts off stays out of the next."""

import pytest
from builder import text
from pages import cells, grid, markdown, pipes, plain

HEAD = ["Month", "Takings", "Margin"]


def right(words, x, y):
    """An amount that ends at `x`."""
    return text(words, x - sum(2.78 if c in " .," else 3.33 if c in "-()" else 5.56 for c in words), y)


def amounts(rows, write):
    page = text("Month", 72, 620) + text("Takings", 225, 620) + text("Margin", 330, 620)
    for n, (label, *values) in enumerate(rows):
        y = 600 - 20 * n
        page += text(label, 72, y) + "".join(write(value, x, y) for value, x in zip(values, (260, 360), strict=True))
    return page


@pytest.mark.parametrize("sign", "€$£")
def test_a_currency_sign_after_its_amount_stays_there(sign):
    rows = [["May", f"3,120.40 {sign}", f"-769.60 {sign}"], ["June", f"38.00 {sign}", f"692.50 {sign}"]]
    assert markdown(amounts(rows, right)) == pipes([HEAD, *rows])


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
    rows = [["May", "-", "7"], ["June", "38", "6"]]
    assert markdown(amounts(rows, right)) == pipes([HEAD, *rows])


def test_a_range_of_prices_is_one_amount():
    rows = [["May", "$5 - $9", "$1-$2"], ["June", "$6 - $8", "$3-$4"]]
    assert markdown(amounts(rows, right)) == pipes([HEAD, *rows])


@pytest.mark.parametrize("drawn", ["", grid([72, 150, 220, 280], [614, 594, 574, 554])], ids=["unruled", "ruled"])
@pytest.mark.parametrize("written", ["Lavender watering", "Beeswax polish with cedar"])
def test_text_that_its_cell_cuts_off_does_not_run_into_the_next(drawn, written):
    page = drawn + cells([["Product", "Pack", "Stock"]], [73, 151, 221])
    page += f"q 72 570 78 30 re W n {text(written, 73, 580)} Q\n"
    page += cells([["", "250 ml", "43"], ["Soap", "90 g", "120"]], [73, 151, 221], 580)
    first = markdown(page).splitlines()[2].split(" | ")
    assert first[0].startswith("| " + written[:16]) and first[1:] == ["250 ml", "43 |"]
    assert " 250 ml" in plain(page)
