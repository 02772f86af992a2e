"""Text that is no formula though a maths font sets it, and the words that a formula has."""

import pytest
from formula_pages import at, between_text, line, markdown, read, rule
from reading import message


@pytest.mark.parametrize("font", ["O", "STIXTwoMath-Regular"])
@pytest.mark.parametrize(
    "printed",
    [
        "no. 17-204, sent 1999-12-31", "1999-12-31", "1999−12−31", "$7 - $12", "$7 + $12 postage", "tel. +44 20 79-46",
        "sheets of 21 × 30 cm", "doi: 10.5555/tide.12-3", "https://example.org/a?b=1&c=2-3", "цена 5-10 рублей",
        "η τιμή είναι 5-10", "(see pages 3-4)",
    ],
)  # fmt: skip
def test_a_line_of_text_in_a_maths_font_stays_text(font, printed):
    assert markdown(between_text(at(font, printed, 200, 130))).removeprefix("# ") == printed


def test_two_such_lines_are_no_rows_of_a_formula():
    items = at("O", "Roe J, 1999;", 200, 125) + at("O", "21:78-91.", 200, 137)
    assert "$" not in markdown(between_text(items, y=135))


def test_a_paragraph_in_a_maths_font_keeps_its_formulas_apart():
    items = at("O", "All tides are at a peak and then 𝑦 = 𝑎ℎ + 2 for 2-3 days, and 𝑎 is low.", 72, 100)
    assert markdown(items) == "All tides are at a peak and then $y = ah + 2$ for 2-3 days, and $a$ is low."


@pytest.mark.parametrize(
    "source",
    [
        "R:See¦0.4¦R:10¦M:.¦R:5555¦M:/s¦R:12¦S:−¦M:y", "R:See¦0.4¦R:www.example.edu/¦S:∼¦M:ann",
        "R:Ask¦0.4¦M:ann¦R:@¦M:example.org", "R:Some¦0.4¦R:$5¦M:M", "T:An¦0.4¦I:in situ¦O:‐¦T:based test",
        "T:0031-9007¦M:=¦T:06¦M:=¦T:96(16)",
    ],
)  # fmt: skip
def test_an_address_a_price_or_a_compound_is_no_formula(source):
    assert markdown(line(source)).count("$") == source.count("$")


def test_a_name_with_an_identifier_is_not_displayed():
    assert "$" not in markdown(between_text(line("R:Jane Roe¦R^:[0000¦S^:−¦R^:1234]", 230, 130)))


def test_calculations_with_prices_stay_formulas():
    assert markdown(line("R:So¦0.4¦O:𝑐 = $5𝑛")) == r"So $c = \$5n$"
    assert markdown(between_text(at("O", "Total = 5 × 3", 230, 130))) == r"$$\mathrm{Total} = 5 \times 3$$"


def test_an_equation_of_chinese_words_is_a_formula():
    written = markdown(line("T:总价格¦0.3¦O:=¦0.3¦T:单价格¦0.2¦O:×¦0.2¦T:总数量"))
    assert r"\text{总价格} = \text{单价格} \times \text{总数量}" in written


def test_the_mark_of_a_note_after_a_formula_is_no_power():
    assert markdown(line("R:It ends at¦0.4¦M:b¦R:.¦R^:3¦0.4¦R:Then")) == "It ends at $b$.³ Then"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("OpenSymbol:=¦0.1¦I:Low¦0.08¦I:tide", r"Low\, tide"),
        ("OpenSymbol:=¦0.1¦I:a¦0.1¦I:b¦0.1¦I:c", "abc"),
        ("OpenSymbol:=¦0.1¦I:Week¦0.2¦T:1", r"Week\, 1"),
        ("OpenSymbol:=¦0.1¦I:уровень¦0.1¦I:воды", r"\text{уровень}\, \text{воды}"),
        ("O:=¦0.3¦O:𝑟𝑖𝑠𝑒¦0.22¦O:𝑜𝑓¦0.22¦O:𝑡𝑖𝑑𝑒", r"rise\, of\, tide"),
        ("R:=¦0.3¦M:Low¦0.17¦M:tide", r"Low\, tide"),
        ("R:=¦0.3¦M:NetV¦0.22¦M:alue", "NetValue"),
        ("R:=¦0.3¦M:dif¦0.11¦M:fer", "differ"),
        ("R:=¦0.3¦M:dx¦0.17¦M:dy", "dxdy"),
        ("R:=¦0.3¦M:x¦R:/erg¦0.11¦R:cm", r"x/\mathrm{erg}\, \mathrm{cm}"),
        ("R:=¦0.3¦B:low¦0.25¦B:tide", r"\mathbf{low}\, \mathbf{tide}"),
    ],
)
def test_words_keep_their_spaces(source, expected):
    letter = "M" if source[0] == "R" else "I"
    items = between_text(line(f"{letter}:y¦0.3¦{source}", 230, 130), at("T", "(1)", 430, 130))
    assert markdown(items) == rf"$$y = {expected} \tag{{1}}$$"


def test_words_in_a_fraction_keep_their_spaces_in_plain_text_too():
    above, below = line("I:high¦0.1¦I:water", 250, 122), line("I:low¦0.1¦I:water", 252, 138)
    items = between_text(line("I:y¦0.2¦OpenSymbol:=", 235, 130), above, rule(249, 297, 127), below)
    assert "y = high water low water" in read(items).text


def test_an_array_with_a_rule_is_no_fraction():
    above, below = line("R:1¦1¦R:2¦1¦R:3", 260, 124), line("R:4¦1¦R:5¦1¦M:x", 260, 136)
    opening, closing = line("M:A¦0.3¦R:=", 233, 130) + at("X", "[", 250, 116), at("X", "]", 300, 116)
    items = between_text(opening, above, rule(255, 300, 127.5), below, closing)
    assert markdown(items) == "A = [ 1 2 3 4 5 x ]"
    assert "rows of an array" in message(read(items), "unreadable_formula")
