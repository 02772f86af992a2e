"""Groups side by side, such as cards and addresses, that are neither columns of the page nor a table."""

from typeset import CLOSES, MONO, OPENS, TEXT, cases, flush_right, put, read, width

FROM, TO = ["Harbour Office", "Old Lock Road"], ["Ann Miller", "North Pier"]


def abreast(left, right, x=300, pitch=12, place=put, **style):
    """Drawn row by row."""
    return "".join(
        put(a, y=600 - pitch * n, **style) + place(b, x, 600 - pitch * n, **style)
        for n, (a, b) in enumerate(zip(left, right, strict=True))
    )


def centred(words, x, y):
    return put(words, x - width(words) / 2, y)


def is_read_by_group(page, last_left, first_right):
    text = read(TEXT * 8, page).segments[1].text
    return text.rindex(last_left.split()[-1]) < text.index(first_right.strip("• ").split()[0])


@cases(
    ("left", "right", "how", "expected"),
    {
        "two addresses": (FROM, TO, {}, True),
        "two lists": (["• Rope:", "• Sail:"], ["• oars", "• nets"], {}, True),
        "one list, of labels": (["• Rope:", "• Sail:"], TO, {}, False),
        "labels and values": (["Name:", "Place:"], TO, {}, False),
        "markers": (["(a)", "(b)"], TO, {}, False),
        "amounts": (FROM, ["4.50 kg", "8.00 kg"], {}, False),
        "dates at the right": (FROM, ["March 2020", "Port Town Road"], {"place": flush_right, "x": 500}, False),
        "three entries with years": (
            [*FROM, "Port Town"],
            ["March 2020", "Port Town Road", "East Quay"],
            {"place": flush_right, "x": 500},
            False,
        ),
        "a place and a role at the right": (
            FROM,
            ["Full time", "Port Town Road"],
            {"place": flush_right, "x": 500},
            False,
        ),
        "centred": (FROM, ["Ann Miller", "North Pier West"], {"place": centred}, True),
        "numbers with units": (FROM, ["N/A", "12 kg"], {}, False),
        "bulleted rows": (["•\t\tHarbour", "•\t\tOld Lock"], TO, {}, True),
        "page numbers": (FROM, ["Sources\t9", "Springs\t4"], {}, False),
        "numbers in words": (FROM, ["1,000 kg\tof rope", "2,500 kg\tof sail"], {}, False),
        "Roman markers": (["(iii)", "(vii)"], TO, {}, False),
        "counts at the end": (FROM, ["Sources\t9", "Springs of Ax\t4"], {}, False),
        "airy rows": (FROM, TO, {"pitch": 25}, False),
        "a narrow gap": (["Harbour Office", "Harbour Master"], TO, {"x": 148}, False),
        "code": (FROM, TO, {"font": MONO}, False),
        "signs on the left": (["x + y", "x - z"], TO, {}, False),
        "signs on the right": (FROM, ["x + y", "x - z"], {}, False),
        "leaders": (FROM, ["Sources . . . . . A", "Springs . . . . . B"], {}, False),
    },
)
def test_two_stacks_of_lines_are_read_one_by_one(left, right, how, expected):
    assert is_read_by_group(abreast(left, right, **how), left[-1], right[0]) == expected


def test_groups_end_at_a_line_that_crosses_them_or_at_white():
    for below in (put(OPENS, y=576) + put(CLOSES, y=564), put("Dear Ann,", y=550)):
        text = read(abreast(FROM, TO) + below).text
        assert text.split("\n\n")[:4] == [*FROM, *TO]


def justified(words, y):
    gap = (250 - sum(map(width, words))) / (len(words) - 1)
    return "".join(put(word, 72 + sum(map(width, words[:n])) + n * gap, y) for n, word in enumerate(words))


def test_the_wide_spaces_of_justified_lines_part_no_groups():
    rows = ["internationally", "acknowledged", "organisations"], ["characteristically", "underestimated", "its"]
    page = put("x" * 50) + justified(rows[0], 588) + justified(rows[1], 576) + put("x" * 50, y=564)
    assert read(page).text.split() == ["x" * 50, *rows[0], *rows[1], "x" * 50]


@cases(
    ("above", "right", "expected"),
    {
        "a full line": (put("x" * 50), 322, False),
        "a longer line": (put("x" * 56), 322, True),
        "an indented line": (put("x" * 40, 122), 322, True),
        "a full line, but a gap that no stretching gives": (put("x" * 60), 372, True),
    },
)
def test_rows_that_end_with_the_line_above_are_justified_text(above, right, expected):
    left, ends = ["characteristically", "underestimated too"], ["acknowledgements", "reorganisational"]
    page = above + "".join(
        put(a, y=588 - 12 * n) + flush_right(b, right, 588 - 12 * n)
        for n, (a, b) in enumerate(zip(left, ends, strict=True))
    )
    assert is_read_by_group(page, left[1], ends[0]) == expected


def test_groups_in_hebrew_are_read_from_the_right():
    text = read(abreast(["םולש םלוע", "בוט רקוב"], ["םויה ריחמה", "בוט ברע"])).text.split()
    assert text == ["המחיר", "היום", "ערב", "טוב", "עולם", "שלום", "בוקר", "טוב"]
