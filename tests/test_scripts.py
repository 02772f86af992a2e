"""Words stay whole in every script: however they are drawn, stretched or wrapped."""

import io
import random

import pytest
from builder import Pdf, simple, text
from font_builder import composite_font, read, show, simple_font, to_unicode, utf16, with_font
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable
from typeset import CLOSES, GOES_ON, MONO, OPENS, blocks, cases, column, kinds, put, styled, width
from typeset import read as typeset

import markitect_pdf

FATHA, DAMMA, SHADDA, TATWEEL, HALF_SPACE = "\u064e", "\u064f", "\u0651", "\u0640", "\u200c"
WIDTHS = {"\u0627": 170, " ": 250, TATWEEL: 200, FATHA: 0, DAMMA: 0, SHADDA: 0, "\u05b8": 0, "fi": 560}


def glyphs(placed, **options):
    """Read glyphs that are each drawn by themselves: a text, its x and its rise, and perhaps its ActualText."""
    codes = {each: code for code, each in enumerate(dict.fromkeys(each[0] for each in placed), 1)}
    content = ""
    for glyph, x, rise, *actual in placed:
        shown = f"BT /T 10 Tf {x:.2f} {700 + rise} Td <{codes[glyph]:04x}> Tj ET "
        content += f"/Span<</ActualText {utf16(chr(0xFEFF) + actual[0])}>>BDC {shown}EMC " if actual else shown
    widths = "".join(f"{code}[{WIDTHS.get(glyph, 500)}]" for glyph, code in codes.items())
    pdf, cmap = Pdf(), to_unicode({code: glyph for glyph, code in codes.items()}, 4)
    pdf.page(content, fonts="/T " + composite_font(pdf, child=f"/W[{widths}]", cmap=cmap))
    return markitect_pdf.read(pdf.build(), **options).text


def from_the_right(words, space=2.5, offset=1.0, rise=2):
    """In reading order. A point stands `offset` from the left side of its letter."""
    placed, x = [], 500.0
    for character in words:
        own = WIDTHS.get(character, 500) / 100
        x -= space if character == " " else own
        placed.append((character, x, 0) if own else (character, x + offset, rise))
    return placed


@pytest.mark.parametrize("structure", [False, True])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("space", [1.1, 2.5, 5])
def test_arabic_has_its_spaces_from_whichever_end_it_is_drawn(space, order, structure):
    words = "زرنا هذا المتحف إذا جاء الصيف"
    assert glyphs(from_the_right(words, space)[::order], structure=structure) == words


def test_a_number_keeps_its_place_in_a_line_that_is_drawn_from_the_right():
    before, after = from_the_right("وصل "), [(c, x - 32.5, 0) for c, x, _ in from_the_right(" ضيف")]
    digits = [(digit, 467.5 + 5 * at, 0) for at, digit in enumerate("125")]
    assert glyphs([*before, *digits, *after]) == "وصل 125 ضيف"


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("offset", "rise"), [(-0.9, 2), (1, 0), (2.5, -1), (1, 7)])
@pytest.mark.parametrize("words", [f"ي{DAMMA}عل{FATHA}{SHADDA}م الولد{FATHA} هنا", "ש\u05b8לום ר\u05b8ב"])
def test_points_follow_their_letters_and_open_no_gap(words, offset, rise, order):
    assert glyphs(from_the_right(words, offset=offset, rise=rise)[::order]) == words


def test_a_cluster_with_actual_text_stands_where_its_letter_does():
    first, second, third = from_the_right("كتب")
    cluster = (
        f"/Span<</ActualText {utf16(chr(0xFEFF) + 'ت' + FATHA)}>>BDC BT /T 10 Tf 492 707 Td <0004> Tj "
        f"-2 -7 Td <0002> Tj ET EMC "
    )
    content = f"BT /T 10 Tf {third[1]} 700 Td <0003> Tj ET {cluster} BT /T 10 Tf {first[1]} 700 Td <0001> Tj ET"
    cmap = to_unicode({1: first[0], 2: second[0], 3: third[0], 4: FATHA}, 4)
    assert with_font(content, composite_font, child="/DW 500/W[4[0]]", cmap=cmap).text == f"كت{FATHA}ب"


@pytest.mark.parametrize("order", [1, -1])
@cases(
    ("drawn", "expected"),
    {
        "inside words": ("جمـــيل كبـير", "جميل كبير"),
        "after a point": (f"ج{FATHA}ـــميل", f"ج{FATHA}ميل"),
        "under a point": (f"جـــ{FATHA}ميل", f"ج{FATHA}ميل"),
        "the sign of the Hijra": ("سنة هـ فقط", "سنة هـ فقط"),
        "a blank to fill in": ("الاسم ـــــ هنا", "الاسم ـــــ هنا"),
    },
)
def test_tatweels_go_where_they_only_stretch_a_word(drawn, expected, order):
    assert glyphs(from_the_right(drawn)[::order]) == expected


@pytest.mark.parametrize(("top", "expected"), [(90, "بب"), (600, "ب\ufffdب")])
def test_an_unmapped_bar_on_the_baseline_is_a_tatweel(top, expected):
    pen, builder = TTGlyphPen(None), FontBuilder(1000)
    pen.moveTo((-10, 0))
    for corner in ((-10, top), (510, top), (510, 0)):
        pen.lineTo(corner)
    pen.closePath()
    builder.setupGlyphOrder([".notdef", "glyph1"])
    builder.setupCharacterMap({})
    table = CmapSubtable.newSubtable(6)
    table.platformID, table.platEncID, table.language, table.cmap = 1, 0, 0, {2: "glyph1"}
    builder.font["cmap"].tables = [table]
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "glyph1": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (500, 0), "glyph1": (500, -10)})
    builder.setupHorizontalHeader()
    builder.save(program := io.BytesIO())
    font = {"kind": "TrueType", "cmap": to_unicode({1: "ب"}), "program": program.getvalue(), "descriptor": "/Flags 4"}
    assert with_font(show("<010201> Tj"), **font).text == expected


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("actual", [(HALF_SPACE,), ()])
def test_the_persian_half_space_is_kept(actual, order):
    placed = from_the_right("ما میرویم")
    placed.insert(5, (" ", placed[4][1], 0, *actual))
    if actual or order < 0:  # drawn from the right, a space with no room and no text is only a space
        assert glyphs(placed[::order]) == f"ما می{HALF_SPACE}رویم"


def test_a_latin_word_gains_no_joiner():
    placed = [(letter, 100 + 5 * at, 0) for at, letter in enumerate("Auflage")]
    assert glyphs([*placed[:3], (" ", 115, 0, HALF_SPACE), *placed[3:]]) == "Auflage"


@cases(
    ("operands", "expected"),
    {
        "kerned after the space": (r"[(de\001) 280 ( ) -30 (ne it)] TJ", "define it"),
        "kerned back after it": (r"[(de\001) 200 ( ) 50 (ne it)] TJ", "define it"),
        "in its own operator": (r"[(de\001) 280] TJ ( ) Tj [-80 (ne it)] TJ", "define it"),
        "before a real space": (r"[(wi\001) 250 (  is on)] TJ", "wifi is on"),
        "a real space": (r"[(wi\001) 20 ( is on)] TJ", "wifi is on"),
    },
)
def test_a_space_under_a_ligature_is_none(operands, expected):
    widths = dict.fromkeys(range(128), 500) | {32: 250, 105: 250}
    assert with_font(show(operands), entries="/Encoding<</Differences[1/fi]>>", widths=widths).text == expected


KOREAN = (
    "박물관은 월요일을 제외하고 매일 아침에 문을 엽니다. 관람객은 입구에서 표를 받은 뒤에 전시실로 들어갈 수 있습니다. "
    "전시실에서는 사진을 찍을 수 없으며 가방은 입구에 맡겨야 합니다. 관람객이 요청하면 안내원이 전시실을 함께 돌면서 "
    "작품을 설명합니다. 안내원은 박물관의 역사도 알려 줍니다."
)
CUT = [
    "박물관은 월요일을 제외하고 매일 아침에 문을 엽니다. 관람",
    "객은 입구에서 표를 받은 뒤에 전시실로 들어갈 수 있습니",
    "다. 전시실에서는 사진을 찍을 수 없으며 가방은 입구에",
    "맡겨야 합니다. 관람객이 요청하면 안내원이 전시실을 함께",
    "돌면서 작품을 설명합니다. 안내원은 박물관의 역사",
    "도 알려 줍니다.",
]


def wrapped(words, length):
    lines = [""]
    for word in words.split():
        if len(lines[-1]) + len(word) > length:
            lines.append("")
        lines[-1] += word + " "
    return lines


def test_korean_words_that_a_line_s_end_cuts_are_whole():
    assert blocks(CUT) == [KOREAN]


@pytest.mark.parametrize("draws_spaces", [False, True])
@pytest.mark.parametrize("length", range(22, 44, 3))
def test_korean_that_is_wrapped_at_its_spaces_keeps_them(length, draws_spaces):
    assert blocks([line if draws_spaces else line.strip() for line in wrapped(KOREAN, length)]) == [KOREAN]


@pytest.mark.parametrize("length", range(24, 40, 3))
def test_korean_is_exact_where_the_writer_draws_the_spaces_at_line_ends(length):
    lines, rest = [], KOREAN
    while rest:
        end = length + (rest[length : length + 1] == ".")
        end += rest[end : end + 1] == " "
        lines, rest = [*lines, rest[:end]], rest[end:]
    assert blocks(lines) == [KOREAN]


@pytest.mark.parametrize("at", [2, 5])
def test_a_korean_word_is_whole_over_a_page_s_end(at):
    assert typeset(CUT[:at], CUT[at:]).markdown == KOREAN


def test_a_korean_word_is_whole_over_a_column_s_end():
    first = [*CUT, "", *CUT[:2]]
    page = column(styled(first, size=14), x=50) + column(styled([*CUT[2:], "", *CUT], size=14), x=320)
    assert blocks(page) == [KOREAN] * 3


def test_korean_in_a_cell():
    rules = "".join(f"70 {y} m 330 {y} l S " for y in (412, 394, 364, 334))
    rules += "".join(f"{x} 412 m {x} 334 l S " for x in (70, 200, 330))
    table = put("구분", 74, 400) + put("내용", 204, 400) + put("하나", 74, 382) + put("둘째", 74, 352)
    table += column("표를 받은 뒤에 전시", "실로 들어갑니다", x=204, y=382)
    table += column("가방은", "입구에 맡겨야 합니다", x=204, y=352)
    records = typeset(column(CUT) + rules + table).tables[0].to_records()
    assert [each["내용"] for each in records] == ["표를 받은 뒤에 전시실로 들어갑니다", "가방은 입구에 맡겨야 합니다"]


def test_room_between_a_number_and_its_korean_suffix_is_no_space():
    assert blocks(put("요금은 ") + put("500", 89.5, font="Sans") + put("원입니다", 106.5)) == ["요금은 500원입니다"]


@pytest.mark.parametrize("pitch", [12, 16, 21])
@pytest.mark.parametrize("word", ["ตลาดนัด", "ຕະຫຼາດ", "ផ្សារ", "ကျောင်း"])
def test_scripts_without_word_spaces_gain_no_break_and_keep_a_drawn_space(word, pitch):
    line = word * (56 // len(word))
    assert blocks(styled([line, line[: -len(word)]], down=pitch)) == [line + line[: -len(word)]]
    assert blocks(styled([line + " ", word], down=pitch)) == [f"{line} {word}"]


def test_a_short_thai_line_ends_its_paragraph():
    line = "ตลาดนัด" * 8
    assert blocks([line, line[:14], line, line[:21]]) == [line + line[:14], line + line[:21]]


CHINESE = ["山下的小镇每年秋天都举办一次灯会街道两旁挂满了各式各样的灯笼", "孩子们提着纸灯在河边慢慢地走。"]


@pytest.mark.parametrize("kind", ["Type1", "Type3"])
def test_ideographs_of_one_width_are_no_code(kind):
    codes = {character: code for code, character in enumerate(dict.fromkeys("".join(CHINESE)), 90)}
    pdf, shown = Pdf(), [bytes(map(codes.get, line)).hex() for line in CHINESE]
    font = simple_font(
        pdf,
        "/FontMatrix[.001 0 0 .001 0 0]",
        kind=kind,
        widths=dict.fromkeys(codes.values(), 1000),
        cmap=to_unicode({code: character for character, code in codes.items()}),
    )
    pdf.page(show(f"<{shown[0]}> Tj 0 -13 Td <{shown[1]}> Tj") + text(OPENS, y=600), fonts=f"/T {font}")
    assert markitect_pdf.read(pdf.build()).markdown == "".join(CHINESE) + f"\n\n{OPENS}"


def test_ideographs_in_a_font_that_is_named_fixed_width_are_no_code():
    lines = [CHINESE[0] * 2, CHINESE[1]]
    assert blocks([OPENS, CLOSES, "", "", *styled(lines, font=MONO)])[1] == "".join(lines)


def test_the_half_width_letters_of_an_east_asian_font_are_code_only_with_its_signs():
    def shown(words, y):
        return f"BT /T 10 Tf 72 {y} Td ({words}) Tj ET "

    pdf = Pdf()
    content = (
        text(OPENS)
        + shown("Model A20 is sold out.", 660)
        + text(CLOSES, y=620)
        + shown("int n = 1;", 580)
        + shown("end", 568)
    )
    pdf.page(content, fonts="/T " + simple_font(pdf, "/Encoding/WinAnsiEncoding", name="SimSun"))
    expected = f"{OPENS}\n\nModel A20 is sold out.\n\n{CLOSES}\n\n```\nint n = 1;\nend\n```"
    assert markitect_pdf.read(pdf.build()).markdown == expected


def test_code_with_east_asian_comments_and_strings_stays_code():
    listing = [
        "`def total(rows):`",
        '`"""`',
        "计算所有行的总和",
        '`"""`',
        "`# `先检查输入",
        '`print("`你好`")`',
        "`n = 0 // `初期値です",
    ]
    found = kinds([OPENS, GOES_ON, CLOSES, "", *listing, "", "`total`函数返回一个整数。"])
    assert [kind for kind, _ in found] == ["paragraph", "code", "paragraph"]
    assert found[1][1].splitlines()[1:-1] == [line.replace("`", "") for line in listing]


def test_numbered_clauses_in_chinese_start_paragraphs():
    first = "参加灯会的居民应当遵守下列各项规定："
    assert blocks([first, "（一）不得在桥上停留或者燃放烟花；"]) == [first, "（一）不得在桥上停留或者燃放烟花；"]


def two_parts(end, start, over_page):
    last = GOES_ON[: -len(end) - 1].rstrip() + " " + end
    first, second = [OPENS, *[GOES_ON] * 4, last], [f"{start} {GOES_ON[len(start) + 1 :]}", *[GOES_ON] * 4, CLOSES]
    pages = (first, second) if over_page else (column(first, x=40) + column(second, x=320),)
    return typeset(*pages).markdown.split("\n\n")


@pytest.mark.parametrize("over_page", [False, True])
@pytest.mark.parametrize("start", ["metres", "Celsius"])
@pytest.mark.parametrize(
    "end", ["by 2.5", "by 1,204.75", "at 12:30", "under .05", "in 3.2.1", "see Fig. 4", "gone. 25"]
)
def test_a_number_ends_no_sentence(end, start, over_page):
    assert len(two_parts(end, start, over_page)) == 1


@pytest.mark.parametrize("over_page", [False, True])
@pytest.mark.parametrize("end", ["by 2.5.", "so far.^12^", "in 2019.^4^", "so far.12"])
def test_a_stop_before_a_note_s_mark_ends_one(end, over_page):
    assert len(two_parts(end, "Later", over_page)) == 2


@pytest.mark.parametrize("seed", range(12))
def test_a_paragraph_flows_around_a_picture(seed):
    chance = random.Random(seed)
    stock = [*OPENS.lower().split(), "Wend", "Old", "Lock"]
    first, count, on_left = chance.randint(1, 3), chance.randint(5, 8), seed % 2
    content, said = "", []
    for at in range(first + count + 3):
        is_beside, line = first <= at < first + count, "Then" if not at else chance.choice(stock)
        while width(longer := f"{line} {chance.choice(stock)}") < (240 if is_beside else 440):
            line = longer
        said.append(line + "." * (at == first + count + 2))
        content += put(said[-1], 272 if is_beside and on_left else 72, 600 - 12 * at)
    place = f"{72 if on_left else 330} {600 - 12 * (first + count - 1)}"
    picture = f"q 180 0 0 {12 * count - 6} {place} cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q"
    assert [block for kind, block in kinds(content + picture) if kind == "paragraph"] == [" ".join(said)]


def test_a_paragraph_that_ended_does_not_go_on_in_narrower_lines():
    page = column(OPENS, CLOSES[:20] + ".") + column(OPENS, CLOSES, x=200, y=576)
    assert blocks(page) == [f"{OPENS} {CLOSES[:20]}.", f"{OPENS} {CLOSES}"]


def test_text_under_a_line_s_label_does_not_go_on_with_its_value():
    label = column("(Not for the staff of", "the harbour office)", y=588)
    value = column(GOES_ON, GOES_ON, CLOSES, x=200, y=588)
    assert not any(
        "south (Not" in block for block in blocks(put(f"Residential services for all {OPENS}") + label + value)
    )


def test_large_operators_and_delimiters_in_a_bitmap_font_from_tex():
    widths = {18: 736, 19: 736, 88: 1444, 90: 556}
    names = "".join(f" {code}/a{code}" for code in widths)
    entries = f"/FontMatrix[.001 0 0 .001 0 0]/Encoding<</Differences[{names}]>>"
    assert with_font(show("<58125A13> Tj"), kind="Type3", entries=entries, widths=widths).text == "∑(∫)"


def test_text_mode_asks_the_tags_what_unknown_glyphs_are():
    pdf = Pdf()
    element = pdf.add("<</S/Span/ActualText(Harbour)>>")
    font = composite_font(pdf, cmap=to_unicode({1: "\ue001"}, 4))
    pdf.page("/Span<</MCID 0>>BDC " + show("<0001> Tj") + "EMC", fonts=f"/T {font}", entries="/StructParents 0")
    assert read(pdf.build(f"/StructTreeRoot<</ParentTree<</Nums[0[{element}]]>>>>")).text == "Harbour"
    assert read(simple(text("Plain"))).text == "Plain"
