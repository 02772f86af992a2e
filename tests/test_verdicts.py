"""The verdict on each page, on scans of our own pages and on fonts whose maps are stripped or shifted."""

import textwrap
from functools import cache

import pypdfium2
import pytest
from builder import Pdf, deflated, lines, simple, stream, text
from font_builder import PROSE, composite_font, read, simple_font, to_unicode, verdict, warnings, with_glyphs

ROWS = textwrap.wrap(PROSE, 80)
BODY = lines(ROWS * 12, y=740)
SCAN = "q 612 0 0 792 0 0 cm /Im Do Q "
LETTER = "{x} {y} m {x} {top} {right} {top} {right} {y} c f "


@cache
def scan():
    picture = pypdfium2.PdfDocument(simple(BODY))[0].render(scale=0.5).to_pil().convert("L")
    entries = f"/Subtype/Image/Width {picture.width}/Height {picture.height}/BitsPerComponent 8/ColorSpace/DeviceGray"
    return deflated(picture.tobytes(), entries)


def with_scan(*contents):
    pdf = Pdf()
    image = pdf.add(scan())
    for content in contents:
        pdf.page(content, resources=f"/XObject<</Im {image}>>")
    return read(pdf)


def figure(x, y, side):
    return f"q {side} 0 0 {side} {x} {y} cm /Im Do Q "


def outlines(count):
    places = [(72 + n % 60 * 7, 600 - n // 60 * 12) for n in range(count)]
    return "".join(LETTER.format(x=x, y=y, top=y + 8, right=x + 5) for x, y in places)


def markers(count):
    places = [(72 + n % 60 * 7, 600 - n // 60 * 12) for n in range(count)]
    return "".join(LETTER.format(x=x, y=y, top=y + 5, right=x + 5) for x, y in places)


def outlined_prose(rows):
    """Shapes in lines, as unlike each other as letters are."""
    places = [(72 + n % 60 * 7, 700 - n // 60 * 14, 1 + n * n % 23) for n in range(60 * rows)]
    return "".join(f"{x} {y} m " + f"{x} {y + 8} {x + 5} {y + 8} {x + 5} {y} c " * k + "f " for x, y, k in places)


STAMPS = text("Case 24-001, Document 5", y=770) + text("CONFIDENTIAL", 430, 392, 16) + text("ABC000123", 500, 17)
THREE_LINES = "".join(text(row, y=y) for row, y in zip(ROWS, (760, 400, 40), strict=False))
PAGES = {
    "prose": (BODY, "text"),
    "prose with six figures": (BODY + "".join(figure(72 + 80 * n, 60, 70) for n in range(6)), "text"),
    "prose on a background": (SCAN + BODY, "text"),
    "one figure drawn many times": (text("Caption") + "".join(figure(72 + n, 300, 300) for n in range(8)), "text"),
    "scan": (SCAN, "scanned"),
    "scan in strips": ("".join(f"q 612 0 0 8 0 {8 * n} cm /Im Do Q " for n in range(99)), "scanned"),
    "scan with a stamp": (SCAN + text("Received 4 May", y=20), "scanned_with_text"),
    "scan under a long header": (SCAN + lines([PROSE[:130]] * 10, y=780, size=6, pitch=7), "scanned_with_text"),
    "layer over a scan": (SCAN + "3 Tr " + BODY, "ocr_layer"),
    "layer under a scan": (BODY + SCAN, "ocr_layer"),
    "white layer under a scan": ("1 g " + BODY + SCAN, "ocr_layer"),
    "layer under a box under a scan": (BODY + "1 g 0 0 612 792 re f " + SCAN, "ocr_layer"),
    "outlines": (outlines(100), "outlined"),
    "outlines with a page number": (outlines(600) + text("7", y=30), "outlined"),
    "scan with three stamps": (SCAN + STAMPS, "scanned_with_text"),
    "title on a picture": (SCAN + text("Annual Report", y=450, size=36) + text("Harbour Office", y=350), "text"),
    "outlines with three lines of text": (outlined_prose(12) + THREE_LINES, "outlined"),
    "markers with three lines of text": (markers(900) + THREE_LINES, "text"),
    "outlines of one kind with three lines of text": (outlines(900) + THREE_LINES, "outlined"),
    "outlines from right to left": ("q -1 0 0 1 612 0 cm " + outlined_prose(4) + "Q " + THREE_LINES, "outlined"),
    "outlines downwards": ("q 0 -1 1 0 -300 700 cm " + outlined_prose(4) + "Q " + THREE_LINES, "outlined"),
    "large outlines": ("q 3 0 0 3 -200 -1500 cm " + outlined_prose(4) + "Q " + THREE_LINES, "outlined"),
    "prose with a few outlined labels": (outlined_prose(3) + BODY, "text"),
    "an outlined slogan": (outlined_prose(1) + THREE_LINES, "text"),
    "handwriting": ("".join(f"{9 * n} 500 m " + f"{9 * n + 3} 505 l " * 20 + "S " for n in range(40)), "outlined"),
    "image listed but not painted": ("", "blank"),
    "image clipped away": ("0 0 1 1 re W n " + SCAN, "blank"),
    "a rule": ("72 400 400 1 re f", "blank"),
}


@pytest.mark.parametrize("name", PAGES)
def test_verdicts(name):
    content, expected = PAGES[name]
    document = with_scan(content)
    assert verdict(document) == expected
    assert document.quality.verdicts[0].reason
    assert document.quality.needs_ocr == (() if expected in ("text", "blank", "ocr_layer") else (1,))
    assert (document.text == "\n".join(ROWS * 12)) == (BODY in content)


def test_outlines_are_found_in_a_large_form():
    pdf = Pdf()
    form = pdf.add(deflated(outlined_prose(30), "/Subtype/Form/BBox[0 0 612 792]"))
    pdf.page("/X Do " + THREE_LINES, resources=f"/XObject<</X {form}>>")
    assert verdict(read(pdf)) == "outlined"


@pytest.mark.parametrize(
    ("size", "content", "expected"),
    [
        ("612 792", STAMPS, "scanned_with_text"),
        ("612 792", "1 g " + text("Our year", y=400) + text("Harbour Office", y=30), "text"),
        ("612 792", lines(ROWS, y=420), "text"),
        ("792 612", lines(["Agenda", "Results", "Outlook"], y=450, pitch=150), "text"),
    ],
)
def test_stamps_on_a_colour_scan_are_told_from_text_on_a_background(size, content, expected):
    pdf = Pdf()
    image = pdf.add(stream("", "/Subtype/Image/Width 1275/Height 1650/BitsPerComponent 8/ColorSpace/DeviceRGB"))
    picture = f"q {size.replace(' ', ' 0 0 ')} 0 0 cm /Im Do Q "
    pdf.page(picture + content, resources=f"/XObject<</Im {image}>>", entries=f"/MediaBox[0 0 {size}]")
    assert verdict(read(pdf)) == expected


def with_unknown(content):
    """The font T has no known character. Its code 1 is as narrow as a dot."""
    pdf = Pdf()
    pdf.page(content, fonts="/T " + composite_font(pdf, child="/W[1[250 500 600]]"))
    return read(pdf)


@pytest.mark.parametrize("count", [3, 40])
@pytest.mark.parametrize(
    ("glyphs", "x", "expected"),
    [("0002", 60, "text"), ("0001" * 30, 120, "text"), ("00020003" * 4, 120, "garbled"), ("0002", 120, "garbled")],
    ids=["bullets", "leaders", "words", "values"],
)
def test_unknown_bullets_and_leaders_garble_no_page(glyphs, x, expected, count):
    rows = (text("Milk", y=700 - 15 * n) + f"BT /T 10 Tf {x} {701 - 15 * n} Td <{glyphs}> Tj ET " for n in range(count))
    document = with_unknown("".join(rows))
    assert verdict(document) == expected
    assert "unmapped_glyphs" in warnings(document)


def test_confidence_falls_with_the_evidence():
    names = ["prose", "layer over a scan", "scan with a stamp", "scan", "a rule"]
    quality = with_scan(*(PAGES[name][0] for name in names)).quality
    assert [each.confidence for each in quality.verdicts] == [1, 0.8, 0.3, 0, 1]
    assert (quality.confidence, quality.needs_ocr, quality.lossiness) == (0.525, (3, 4), "high")


def remapped(change, good=""):
    pdf = Pdf()
    cmap = to_unicode({code: change(code) for code in range(33, 127)})
    font = simple_font(pdf, name="Helvetica", cmap=cmap, widths={})
    pdf.page(good + lines(ROWS, y=100, font="T"), fonts="/T " + font)
    return read(pdf)


def rotated(code, step):
    first = 97 if code > 96 else 65
    return chr(first + (code - first + step) % 26) if chr(code).isalpha() else chr(code)


@pytest.mark.parametrize("step", range(1, 26))
def test_letters_mapped_to_other_letters(step):
    document = remapped(lambda code: rotated(code, step))
    assert (verdict(document), document.quality.needs_ocr) == ("garbled", (1,))
    assert document.quality.confidence <= 0.5
    assert document.text.startswith("".join(rotated(ord(letter), step) for letter in "The harbour"))


@pytest.mark.parametrize("offset", [-29, -1, 1, 3, 128, 200])
def test_codes_mapped_at_an_offset(offset):
    assert verdict(remapped(lambda code: chr(code + offset))) == "garbled"


def test_one_wrong_font_among_good_prose_of_the_same_name():
    assert verdict(remapped(lambda code: rotated(code, 3), BODY)) == "garbled"
    assert verdict(remapped(chr, BODY)) == "text"


def test_a_stripped_map():
    glyphs = sorted(set(PROSE))
    content = f"BT /T 1 Tf 72 700 Td <{''.join(f'{glyphs.index(c) + 1:04x}' for c in PROSE)}> Tj ET"
    pdf = Pdf()
    pdf.page(content, fonts="/T " + composite_font(pdf, cmap=to_unicode(dict(enumerate(glyphs, 1)), 4)))
    pdf.page(content, fonts="/T " + composite_font(pdf))
    document = read(pdf)
    assert [segment.text for segment in document.segments] == [PROSE, "\ufffd" * len(PROSE)]
    assert document.quality.needs_ocr == (2,)


def test_a_stray_unknown_glyph_is_counted_but_garbles_nothing():
    document = with_glyphs([*ROWS[0], "\0"], size=4)
    assert (verdict(document), warnings(document)) == ("text", ["unmapped_glyphs"])
    assert 0.9 < document.quality.confidence < 1


@pytest.mark.parametrize(
    "words",
    [
        "".join(f"Chapter {n} {'.' * 60} {n * 7} " for n in range(5)),
        "".join(f"{word}{'.' * 90}{n} " for n, word in enumerate(PROSE.split()[:30])),
        "".join(f"{word}{'·' * 40}{n} " for n, word in enumerate(PROSE.split()[:30])),
        "".join(f"OASAM M.3.2.{n}. OASP M.2.{n}.1. " for n in range(1, 10)),
        "Named Insured XXXXXXX XXXXXXXX Policy Address XXXXXXX XXXXXX Agent XXXXXXXX XXXXXXX Company XXXXXXX " * 2,
        "ACGTTGCAGGCTAACGTAGC TTGACGGCATGCAAGTCCGA " * 5,
        "1,234.50 (987.00) 12.5% 2023-04-05 Q1FY24 USD 44,100 " * 4,
        "9f86d081884c7d659a2feaa0c55ad015 a3bf4f1b2b0b822cd15d6c15b0f00a08 e3b0c44298fc1c149afbf4c8996fb924",
        "W Szczebrzeszynie chrząszcz brzmi w trzcinie, a wszyscy mieszkańcy przyjeżdżają słuchać jego głośnych pieśni",
        "Mae'r llywodraeth wedi cyhoeddi cynllun newydd ar gyfer ysgolion Cymru, gyda chymorth ychwanegol bob blwyddyn",
        "Người Việt thường được hướng dẫn những điều tưởng chừng dễ hiểu về đường phố và cuộc sống thường ngày",
        "Þjóðin þakkaði öðrum þjóðum fyrir góðar gjafir því veðrið hafði verið óvenjulega slæmt síðustu mánuði",
        "Портовое управление рассмотрело годовой отчёт и поручило инженеру подготовить план нового причала",
        "if (ptr->next != NULL) { memcpy(dst, src, sizeof(buf)); fprintf(stderr, fmt, argv[0]); xmlHttpRequest(cfg); }",
    ],
)
def test_unusual_but_right_text_raises_no_alarm(words):
    assert verdict(with_glyphs(words, size=1)) == "text"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("KrutiDev010", "Hkkjr ljdkj"),
        (
            "Face",
            "Hkkjr ,d fo'kky ns'k gS vkSj ;gk¡ vusd Hkk\"kk,¡ cksyh tkrh gSaA ljdkj us f'k{kk ds {ks= esa dbZ ubZ "
            ";kstuk,¡ 'kq: dh gSa ftuls xk¡oksa ds cPpksa dks ykHk feysxkA fdlkuksa dks Hkh lgk;rk nh tk,xh",
        ),
        ("Face", "«À¢Ã¡Á¢ Àð¼÷ «ÕÇ¢Â «À¢Ã¡Á¢ «ó¾¡¾¢ ¸½À¾¢ ¸¡ôÒ ¾¡÷«Á÷ ¦¸¡ý¨ÈÔõ ºñÀ¸ Á¡¨ÄÔõ"),
    ],
)
def test_legacy_indic_fonts_are_sent_to_ocr(name, words):
    assert with_glyphs(words, size=1, name=name).quality.needs_ocr == (1,)


def test_damage_makes_a_page_partial_or_unreadable():
    pdf = Pdf()
    pdf.page(text("kept") + "/Lost Do")
    pdf.page(entries="/Contents " + pdf.add(stream("not deflated", "/Filter/FlateDecode")))
    pdf.page(text("fine"))
    assert [each.verdict for each in read(pdf).quality.verdicts] == ["partial", "unreadable", "text"]


@pytest.mark.parametrize(
    "image", ["BI /W 6/H 1/BPC 8/CS/G ID a EI b\nEI ", "BI /W 4/H 1/BPC 8/CS/G/F/A85 ID 87cUR~\nEI "]
)
def test_text_survives_an_awkward_inline_image(image):
    assert read(simple(text("before") + image + text("after", y=680))).text == "before\nafter"


def test_ornament_on_a_page_whose_text_is_painted_over_needs_no_ocr():
    cover = text("Footer", y=30) + ".4 g 0 0 612 792 re f .6 g "
    assert verdict(read(simple(cover + outlines(12)))) == "blank"
    assert verdict(read(simple(cover + outlined_prose(1)))) == "outlined"
