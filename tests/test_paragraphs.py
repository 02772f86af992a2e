"""Where a paragraph ends. Each case gives its lines, and how many of them each paragraph has."""

from builder import lines
from pages import PROSE, SENTENCE, markdown
from typeset import BOLD, CLOSES, GOES_ON, OPENS, RED, SANS, TEXT, Row, blocks, cases, column, put, read, styled, width

# Full lines that start with a capital: inside a sentence, and a whole one.
NAMED = "Northern Province and its many farms, until it comes to"
WHOLE = "Boats come in at dawn and they leave again before noon."
SHORT, TAB = "It ends here.", "\t" * 6


def shapes(page):
    """After a first page that shows the body's type."""
    return [len(block.boxes) for block in read(TEXT * 6, page, page_range="2").segments[0].blocks]


def centred(*lines):
    return [Row(line, indent=(250 - width(line)) / 2) for line in lines]


def splits(table):
    return cases(("page", "expected"), table)


@splits(
    {
        "one size at one pitch": ([TEXT, TEXT], [6]),
        "a gap": ([TEXT, Row(OPENS, down=17), CLOSES], [3, 2]),
        "single spacing after tight lines": ([styled(TEXT, down=9), Row(WHOLE, down=11.9)], [4]),
        "double spacing": (styled([OPENS, GOES_ON, GOES_ON, CLOSES], down=24), [4]),
        "two lines are too few to show double spacing": (styled([WHOLE, WHOLE], down=24), [1, 1]),
        "wider than double spacing": (styled([WHOLE] * 5, down=28), [1] * 5),
        "short lines show no pitch": ([styled(["on", "up", "to", "at", "by"], down=24), Row(WHOLE, down=24)], [1] * 6),
        "lines of two sizes show no pitch": (
            [[Row(WHOLE, down=24), Row(WHOLE, 8, down=24)] * 3, styled([WHOLE] * 2, down=24)],
            [1] * 8,
        ),
        "nearly one size": ([TEXT, Row(WHOLE, 9.7)], [4]),
        "a larger word at the line's end": (column(TEXT) + put(WHOLE[:40], y=564) + put("Ax", 256, 564, 13), [4]),
        "after the line above": (put("Tide", 72) + put("and the sea", 100, 588), [1, 1]),
        "short lines at a wide pitch": (styled(["On and on", "and on and", "on and on", "and on."], down=24), [1] * 4),
        "another size": ([TEXT, Row(WHOLE, 8.5)], [3, 1]),
        "a size that drifts in mid-sentence": ([OPENS, Row(CLOSES, 9)], [2]),
        "a much smaller size in mid-sentence": ([OPENS, Row(CLOSES, 7)], [1, 1]),
        "right of the line above, in mid-sentence": (put(OPENS) + put(GOES_ON, 330, 588), [1, 1]),
        "beside the line above": (put("the harbour") + put("and the sea", 300, 588), [1, 1]),
        "before the line above": (put("the harbour", 300) + put("and the sea", 72, 588), [1, 1]),
    }
)
def test_lines_stand_apart(page, expected):
    assert shapes(page) == expected


@splits(
    {
        "two elements": ([styled(TEXT, tag="P one"), styled(TEXT, tag="P two")], [3, 3]),
        "each line by itself": (styled(TEXT, tag="P"), [3]),
        "items that start with small letters": (styled([GOES_ON, GOES_ON], tag="LI"), [1, 1]),
        "one element with an indent": ([styled(TEXT, tag="P one"), Row(WHOLE, indent=15, tag="P one")], [4]),
        "one element with a short line": (styled([OPENS, SHORT, WHOLE], tag="P one"), [2, 1]),
        "two elements with an indent": ([styled(TEXT, tag="P one"), Row(CLOSES, indent=15, tag="P two")], [3, 1]),
        "a line with no tag": ([styled(TEXT, tag="P one"), WHOLE, Row(WHOLE, tag="P one")], [5]),
    }
)
def test_tags_part_paragraphs(page, expected):
    assert shapes(page) == expected


@splits(
    {
        "a few words each": (["Rope work", "Sail repair", "12 knots", "ann@example.org"], [1] * 4),
        "under a label": ([Row("Ship to", font=BOLD), "Ann Miller", "Old Lock Road"], [1, 1, 1]),
        "many words": (["We met Ann at the Old", "Lock in early March"], [2]),
        "a small letter": (["Rope work done", "with great care"], [2]),
        "an open end": (["Department of", "Harbour Works"], [2]),
        "a full stop": (["Ask Captain", "Ann Miller."], [2]),
        "a title's type": (styled(["Harbour Works", "Annual Report"], font=SANS), [2]),
    }
)
def test_short_items_are_one_to_a_line(page, expected):
    assert shapes(page) == expected


NARROW = ["The tide comes in", "twice on each day at", "Port Town and at", "North Pier, as ever."]
ADDRESS = [
    "Office of the Harbour Master",
    "Old Lock Road 4, North Pier",
    "Port Town upon the River Ax",
    "Great Northern Province West",
]


@splits(
    {
        "a short line": ([OPENS, SHORT, TEXT], [2, 3]),
        "a short line that ends in a comma": (["Dear Ann and dear Bob,", NAMED, CLOSES], [3]),
        "a line a little short, in mid-sentence": ([OPENS, GOES_ON[:40], "so it goes on.", "", TEXT], [3, 3]),
        "a half-empty line before a small letter": ([OPENS, "and so on", CLOSES], [2, 1]),
        "a short line that ends in a hyphen": ([OPENS, "and the Anglo-", NAMED], [3]),
        "narrow running text has its own edge": ([TEXT, "", NARROW], [3, 4]),
        "an address has the column's edge": ([TEXT, "", ADDRESS], [3, 1, 1, 1, 1]),
        "lines with room to the column's edge": (
            [TEXT, "", "Rope is sold by the yard", "or by the whole coil now"],
            [3, 1, 1],
        ),
        "a long word after a half-empty line": ([OPENS, "and at", "x" * 49], [3]),
        "three lines show no edge": (
            [TEXT, "", "Rope is sold here.", "3 coils are left now.", "Sail is not sold."],
            [3, 1, 1, 1],
        ),
        "beside a picture": ([TEXT, OPENS[:35], NAMED[:35], NAMED[:35]], [6]),
        "beside a picture from the start": ([OPENS[:32], GOES_ON[:32], "", OPENS * 2], [2, 1]),
        "a short line before a much shorter one": ([TEXT, WHOLE[:34] + ".", SHORT], [4, 1]),
        "two short sentences": ([WHOLE[:34] + ".", WHOLE[:34] + ".", WHOLE], [1, 1, 1]),
        "short lines of one length": ([OPENS, SHORT, SHORT, WHOLE], [2, 1, 1]),
        "a short line of Chinese": (["港" * 30, "港" * 20 + "。", "港" * 30], [2, 1]),
        "a short line of Thai": (["ก" * 40, "ก" * 20, "ก" * 40], [2, 1]),
    }
)
def test_a_line_that_had_room_for_the_next_word_ends_its_paragraph(page, expected):
    assert shapes(page) == expected


@splits(
    {
        "an indent": ([TEXT, Row(OPENS[:-1], indent=15), CLOSES], [3, 2]),
        "an indent after one whole line": ([WHOLE, Row(OPENS, indent=15), CLOSES], [1, 2]),
        "an indent after one short line": (["The rule", Row(OPENS, indent=15), CLOSES], [1, 2]),
        "an indent after open lines": ([OPENS, GOES_ON, Row(NAMED, indent=15)], [2, 1]),
        "a second line that hangs": ([OPENS, Row(NAMED, indent=15)], [2]),
        "back from a first line's indent": ([Row(WHOLE, indent=15), WHOLE], [2]),
        "back from a hanging indent": ([OPENS, Row(NAMED, indent=15), NAMED], [2, 1]),
        "back from a quotation": ([styled(TEXT, indent=15), WHOLE], [3, 1]),
        "back from a quotation's short line": ([styled([OPENS, "and so on"], indent=15), WHOLE], [2, 1]),
        "back from beside a picture": ([styled([OPENS, GOES_ON], indent=15), NAMED], [3]),
        "text under a numbered title": (["1. Scope", Row(OPENS, indent=15), Row(CLOSES, indent=15)], [1, 2]),
        "an item's second sentence": ([f"1. {WHOLE}", Row(WHOLE, indent=15)], [2]),
        "an item's second line": (["1. Scope", Row(GOES_ON, indent=15)], [2]),
        "text under a bullet": (["• Scope", Row(WHOLE, indent=15)], [2]),
        "text under a number that is set off": (["1.\tScope", Row(WHOLE, indent=20)], [2]),
        "centred lines": (centred(OPENS, "and the great", NAMED), [3]),
        "centred lines after a short sentence": (centred(OPENS, SHORT, NAMED), [2, 1]),
        "centred lines after a long sentence": (centred(WHOLE, SHORT), [2]),
    }
)
def test_indents(page, expected):
    assert shapes(page) == expected


ENTRY = [WHOLE, Row("Port Town.", indent=12)]


@splits(
    {
        "entries that hang": ([ENTRY, WHOLE, ENTRY, ENTRY], [2, 1, 2, 2]),
        "too few lines": ([ENTRY, WHOLE, ENTRY], [1, 1, 2, 1]),
        "first lines that are indented": ([[Row(WHOLE[:-3], indent=15), WHOLE, WHOLE]] * 3, [3, 3, 3]),
        "short first lines under short ones": ([[WHOLE, SHORT, Row(SHORT, indent=15)]] * 3, [2, 1] * 3),
        "items that hang": ([[f"1. {OPENS[:-3]}", Row("to the sea.", indent=12)]] * 3 + [TEXT], [2, 2, 2, 3]),
        "several indents": ([[WHOLE, WHOLE, Row(SHORT, indent=n)] for n in (15, 30, 45)], [2, 1] * 3),
    }
)
def test_the_last_lines_of_entries_show_a_hanging_indent(page, expected):
    assert shapes(page) == expected


@splits(
    {
        "a bullet in mid-sentence": ([OPENS, f"• {GOES_ON}"], [1, 1]),
        "a marker under a marker": ([f"a) {OPENS}", f"b) {GOES_ON}"], [1, 1]),
        "a number inside an item": ([f"1. {OPENS}", Row(f"12. {WHOLE}", indent=15)], [2]),
        "a number inside a sentence": ([OPENS, f"12. {WHOLE}"], [2]),
        "a number after an abbreviation": ([f"{OPENS[:-5]} Fig.", f"12. {WHOLE}"], [2]),
        "a number after a comma": ([f"{WHOLE[:-1]}., ", f"12. {WHOLE}"], [2]),
        "a line under a marker": ([f"1. {OPENS}", f"{NAMED}"], [2]),
        "a marker left of a bullet": ([Row(f"• {OPENS}", indent=15), f"2. {OPENS}"], [1, 1]),
        "a decimal under a bold line": ([Row(OPENS, font=BOLD), f"**2.5** {NAMED}"], [2]),
        "a bold decimal in a sentence": ([OPENS, Row(f"2.5 {NAMED}", font=BOLD)], [2]),
        "a line under a label": ([f"From: {OPENS}", NAMED], [2]),
        "a wide gap over a line": ([f"Rope by the yard{TAB * 3}1999", NAMED], [2]),
        "a wide gap under a line": ([OPENS, f"Rope by the yard{TAB * 3}1999"], [2]),
        "wide gaps inside a sentence": ([f"Rope by the yard{TAB}1999", f"sail by the bolt{TAB}2004"], [2]),
        "a note's mark in a sentence under a short line": ([f"^1^{WHOLE}", SHORT, f"^2^{WHOLE}"], [2, 1]),
        "a dash and a capital under a bullet": ([f"• {OPENS}", Row(f"- {WHOLE}", indent=15)], [1, 1]),
        "a dash in an item's sentence": ([f"• {OPENS}", Row(f"- {CLOSES}", indent=15)], [2]),
        "a number in an item's sentence": ([f"• {OPENS}", Row(f"12. {WHOLE}", indent=15)], [2]),
        "a dash and a name in a paragraph": ([OPENS, f"- {NAMED}"], [2]),
        "a marker after a sentence": ([WHOLE, f"1. {WHOLE}"], [1, 1]),
        "a marker after a short line": ([OPENS, GOES_ON[:40], f"a) {GOES_ON}"], [2, 1]),
        "a marker that is set off": ([OPENS, f"1.\t{WHOLE}"], [1, 1]),
        "a citation after a sentence": ([WHOLE, f"[3] {CLOSES[:-4]}"], [2]),
        "a reference after a short line": ([OPENS, "and so on,", f"[3] {WHOLE}"], [2, 1]),
        "a note under a note": ([f"^1^{WHOLE}", f"^2^{WHOLE}"], [1, 1]),
        "a note under a short line": ([OPENS, "and so on,", f"^2^{WHOLE}"], [2, 1]),
        "an isotope inside a sentence": ([OPENS, f"^14^C {CLOSES}"], [2]),
        "labels": ([f"From: {OPENS}", f"To: {OPENS}"], [1, 1]),
        "a label inside a paragraph": ([OPENS, f"Note: {OPENS}", f"Yes: {OPENS}"], [3]),
        "a label under a line": ([OPENS, f"Note: {OPENS}"], [2]),
        "a colon inside a sentence": ([f"From: {OPENS},", f"to: {OPENS}"], [2]),
        "a leader": ([f"{OPENS[:40]} . . . . . . . . 12", WHOLE[:48]], [1, 1]),
        "values at the right": ([f"Rope by the yard{TAB}1999", f"Sail by the bolt{TAB}2004"], [1, 1]),
    }
)
def test_how_a_line_starts(page, expected):
    assert shapes(page) == expected


@splits(
    {
        "bold after a sentence": ([TEXT, Row(OPENS, font=BOLD)], [3, 1]),
        "bold after a short line": ([OPENS, "and so on,", Row(NAMED, font=BOLD)], [2, 1]),
        "bold and centred after a short line": ([*centred(OPENS, "and so on"), Row(NAMED, font=BOLD)], [2, 1]),
        "another font after a sentence and a comma": ([Row("Dear Ann,", font=SANS), NAMED], [1, 1]),
        "bold, left of an item": ([Row(f"• {OPENS}", indent=15), Row(NAMED, font=BOLD)], [1, 1]),
        "bold inside an item": ([f"• {OPENS}", Row(NAMED, font=BOLD, indent=8)], [2]),
        "bold after an indented first line": ([Row(OPENS, indent=15), Row(NAMED, font=BOLD)], [2]),
        "bold after a short line and a comma": ([OPENS, GOES_ON, "and so on,", Row(NAMED, font=BOLD)], [3, 1]),
        "an item that is mostly in italics": ([f"1. *{OPENS}*", NAMED], [2]),
        "bold inside a sentence": ([OPENS, Row(NAMED, font=BOLD)], [2]),
        "after a bold title": ([Row(OPENS, font=BOLD), WHOLE], [1, 1]),
        "after bold words that wrap": ([Row(OPENS, font=BOLD), f"**North** {GOES_ON[6:]}"], [2]),
        "after many bold lines": ([styled([OPENS, GOES_ON, GOES_ON], font=BOLD), NAMED], [4]),
        "a bold title that wraps early": ([styled(["The State of the River", NAMED], font=BOLD)], [2]),
        "short bold sentences": ([styled([SHORT, WHOLE], font=BOLD)], [1, 1]),
        "after a title in capitals": (centred("THE STATE OF THE RIVER", NAMED), [1, 1]),
        "between lines in capitals": (centred("THE STATE OF THE RIVER", NAMED.upper()), [2]),
        "after a full line in capitals": ([OPENS.upper(), NAMED], [2]),
        "after a title in another font": ([centred("The river")[0]._replace(font=SANS), NAMED], [1, 1]),
        "after a title in another colour": ([centred("The river")[0]._replace(color=RED), NAMED], [1, 1]),
        "after a full line in another font": ([Row(OPENS, font=SANS), NAMED], [2]),
        "after a late line in another font": ([OPENS, GOES_ON, Row("the Old River,", font=SANS), NAMED], [4]),
    }
)
def test_a_change_of_style(page, expected):
    assert shapes(page) == expected


def test_double_spacing_on_a_page_of_single_spacing():
    single = lines(PROSE * 3)
    double = lines([*PROSE, "Boats come in at dawn."], y=560, pitch=22)
    assert markdown(single + double).split("\n\n")[1:] == [f"{SENTENCE} Boats come in at dawn."]


def test_full_lines_that_start_anew_and_stand_far_apart_are_paragraphs():
    titles = lines([f"The {PROSE[1]} alike", f"All {PROSE[1]} alike"], y=560, pitch=22)
    assert len(markdown(lines(PROSE * 3) + titles).split("\n\n")) == 3


def test_items_whose_numbers_have_no_stop():
    items = [
        "1 Test the water again in a month",
        "2 Keep the sample in a cold place",
        "3 Send the results to the board",
    ]
    assert markdown(lines(items)).split("\n\n") == items


def test_a_typed_rule_is_no_part_of_a_paragraph():
    assert markdown(lines([PROSE[0], "=" * 46, PROSE[1]])).split("\n\n")[::2] == PROSE[:2]


def test_the_lines_that_close_a_letter():
    closing = ["Kind regards,", "Ann Lee", "Harbour Master", "+1 555 0100"]
    assert markdown(lines(PROSE * 2) + lines(closing, y=600)).split("\n\n")[1:] == closing


def test_a_latin_word_that_runs_into_chinese_would_have_fitted():
    full = "河流发源于北方的山区并向南流经宽阔的山谷" * 2
    lines = ["问：河流在哪里？", "A：" + full[2:], full, "最后流入大海。"]
    assert read(lines).markdown.count("\n\n") == 1


def test_a_chinese_sentence_that_ends_short_of_the_margin_ends_its_paragraph():
    full = "河流发源于北方的山区并向南流经宽阔的山谷" * 2
    assert read([full, full[:-5] + "。", full, full, "最后流入大海。"]).markdown.count("\n\n") == 1


def test_short_lines_of_chinese_do_not_set_the_right_edge_of_their_column():
    full = "港口管理处每天早晨测量航道的水深并把结果通知所有等待进港的船舶和引航员们以便他们安排进港的时间"
    steps = ["第一步：打开配置文件并且确认其中的两个选项：", "打开引航通知。", "打开水深通知。", "保存并退出。"]
    found = blocks([full, full, full + "。", Row(steps[0], down=30), *steps[1:]])
    assert found[1:] == steps


def test_a_paragraph_goes_on_where_its_lines_grow_long_under_a_picture():
    narrow = [
        "The river rises in the northern hills",
        "and it runs south through a wide vale",
        "where farms have stood since the first",
    ]
    lines = [*narrow, f"{GOES_ON} {GOES_ON}", f"{GOES_ON} {GOES_ON}", CLOSES]
    assert blocks(lines) == [" ".join(lines)]


@cases(
    "first, rest",
    {
        "in mid-sentence": ("Safety rules and procedures", "in the leaflets, and those of the harbour."),
        "on a full line": ("The river rises in the northern hills and runs south:", "Farms have stood there since."),
    },
)
def test_an_item_goes_on_after_a_first_line_that_is_all_bold(first, rest):
    rows = [*TEXT, Row(f"•\t{first}", font=BOLD, down=24), Row(rest, indent=15)]
    assert blocks(rows)[1:] == [f"- **{first}** {rest}"]


@cases("pitch", {"ruby between double-spaced lines": 34, "more of it": 36})
def test_japanese_lines_go_on_at_the_pitch_that_ruby_needs(pitch):
    lines = [
        "市役所からのお知らせです。燃えるごみは、毎週月曜日の朝に出してく",
        "ださい。びんや缶は、水で洗ってから青い箱に入れて、門の前に置いて",
    ]
    lines += ["おいてください。新聞や雑誌は、ひもで結んでから水曜日の朝に出して", "ください。"]
    assert blocks(styled(lines, down=pitch)) == ["".join(lines)]


def stretched(words, y, left=84, right=296, size=9):
    """A justified line, word by word. The space after a stop is twice as wide, as in TeX."""
    words = words.split()
    shares = [1 + word.endswith(".") for word in words[:-1]]
    space, content = (right - left - sum(width(word, size) for word in words)) / sum(shares), ""
    for word, share in zip(words, [*shares, 0], strict=True):
        content += put(word, left, y, size)
        left += width(word, size) + share * space
    return content


@cases(
    "loose",
    {
        "after stops": [
            "Licences until late July exchange rates",
            "secure. Older subsidies support cities",
            "cooling. Our inspected licences hold",
        ],
        "around a number": [
            "late August our provisional water tests",
            "complete. Independent plans shall limit",
            "within 89 workdays municipal contracts",
        ],
    },
)
def test_the_loose_lines_of_a_justified_clause_are_one_item(loose):
    full = "the contractor makes sure that all of our other plans"
    rows = [full.capitalize(), *loose, full, full]
    content = put("5.1", 57, 600, 9) + "".join(stretched(row, 600 - 11 * at) for at, row in enumerate(rows))
    content += put("are kept.", 84, 600 - 11 * len(rows), 9)
    assert [each.removeprefix("- ") for each in blocks(content)] == [f"5.1 {' '.join(rows)} are kept."]
