"""Which raised digits are the mark of a footnote, and notes that go on in the next page."""

import pytest
from typeset import CLOSES, GOES_ON, OPENS, TEXT, Row, cases, column, read

POWERS = [
    "a plate of 12 in^2^ for it", "a yard of 40 yd^2^ in all", "some 9.8 m/s^2^ at most", "about 5 kg^2^ of it",
    "in pounds per in^2^ here", "the area (in^2^) of it", "all of 30 м^2^ of floor", "so that R^2^ is low",
    "the term x^2^ is low", "since E = mc^2^ holds", "and (a+b)^2^ is more", "over 10^2^ litres", "just 3^2^ cells",
    "so 12^2^ = 144 holds", "where sin^2^ is small", "of 4 miles^2^ or so",
]  # fmt: skip
MARKS = [
    "under Article 12^2^ of it", "under Article 10^2^ of it", "it rose to 45^2^ that day", "it costs $4.50^2^ a day",
    "as seen in 2019^2^ alone", "built in the 1950s^2^ here", "they came in^2^ at noon", "on the 3rd^2^ of May",
    "by the rule E19^2^ alone", "in the keeper’s^2^ view",
]  # fmt: skip


def noted(*rows):
    return read([TEXT * 3, *rows, Row("^2^Measured at the pier.", 8, down=60)]).markdown


@pytest.mark.parametrize("power", POWERS)
def test_a_power_takes_no_note(power):
    assert "[^" not in noted(power)


@pytest.mark.parametrize("mark", MARKS)
def test_a_mark_takes_its_note_beside_any_power(mark):
    found = noted(*POWERS, mark)
    assert mark.replace("^2^", "[^2]") in found and found.count("[^2]") == 2


def test_a_plain_mark_outranks_one_after_a_number_and_two_such_leave_doubt():
    assert "45² that day" in (found := noted("it rose to 45^2^ that day", "at the lock^2^ too")) and "lock[^2]" in found
    assert "[^" not in noted("it rose to 45^2^ that day", "and fell to 31^2^ by noon")
    assert "lock[^2]" in noted("traces of ^2^H were found", "at the lock^2^ too")


FULL = "The keeper wrote the level down in a book that he kept in the pump"  # as wide as the text
SECOND = Row("^2^Measured at the lock.", 8)


def foot(*lines, size=8):
    return [Row(lines[0], size, down=60), *(Row(each, size) for each in lines[1:])]


def pages(first, *others):
    claim = [OPENS, GOES_ON, CLOSES[:-8] + ".^1^"]
    return read([TEXT * 4, claim, foot(*first)], *([TEXT * 5, other] for other in others))


@cases(
    ("first", "others", "whole"),
    {
        "a small letter": ([f"^1^{FULL}"], [foot("house by the lock.")], f"{FULL} house by the lock."),
        "a name": ([f"^1^{FULL}"], [foot("House of the port.")], f"{FULL} House of the port."),
        "a cut word": ([f"^1^{FULL[:-4]}build-"], [foot("ing by the lock.")], f"{FULL[:-4]}building by the lock."),
        "a level mark": ([f"1 {FULL}"], [foot("house by the lock.")], f"{FULL} house by the lock."),
        "a new sentence over notes": ([f"^1^{FULL}."], [[foot("He lost it."), SECOND]], f"{FULL}. He lost it."),
        "a number over notes": ([f"^1^{FULL}"], [[foot("12 of the port."), SECOND]], f"{FULL} 12 of the port."),
        "three pages": ([f"^1^{FULL}"], [foot(FULL.lower()), foot("house.")], f"{FULL} {FULL.lower()} house."),
    },
)
def test_a_note_goes_on_in_the_next_page(first, others, whole):
    document = pages(first, *others)
    assert f"[^1]: {whole}" in document.markdown.split("\n\n")
    assert document.segments[1].blocks[1].kind == "footnote"
    assert document.text.count(whole[-6:]) == 1


@cases(
    ("first", "other"),
    {
        "the note has ended": (["^1^By eye."], foot("printed in May.")),
        "its line is short": (["^1^By eye"], foot("Printed in May.")),
        "a sentence, and no notes under it": ([f"^1^{FULL}."], foot("Printed in May.")),
        "another size": ([f"^1^{FULL}"], foot("printed in May.", size=6.5)),
        "the next note": ([f"^1^{FULL}"], foot("^2^Printed in May.")),
        "the next level note": ([f"1 {FULL}"], foot("2 Printed in May.")),
        "no note before": ([FULL], foot("Printed in May.")),
    },
)
def test_other_small_print_stays_apart(first, other):
    assert len(pages(first, other).markdown.split("\n\n")[-1]) < len(" [^2]: Printed in May.")


def test_a_note_goes_on_under_the_first_column_and_keeps_its_pages():
    second = column(TEXT * 4, foot("house by the lock.")) + column(TEXT * 5, x=340)
    both = [TEXT * 4, foot(f"^1^{FULL}")], second
    document = read(*both)
    at = document.markdown.index("pump house")
    assert [page for page, _ in document.locate(at, at + len("pump house"))] == [1, 2]
    assert read(*both, page_range="2").segments[0] == document.segments[1]


def test_the_plain_text_of_a_linked_note_has_its_mark_and_each_word_once():
    assert read([TEXT * 3, "at the lock^2^ too", Row("^2^ Measured at the pier.", 8, down=60)]).text.endswith(
        "\n² Measured at the pier."
    )
