"""What fonts say of their glyphs, where taking it at its word would give wrong text."""

import pytest
from builder import Pdf, deflated, simple, text
from font_builder import composite_font, read, show, simple_font, to_unicode, utf16, warnings, with_font, with_glyphs
from reading import with_info

import markitect_pdf


@pytest.mark.parametrize("space", ["\t\r \xa0", "\t\r  ", " \xa0"])
def test_a_glyph_that_is_mapped_to_all_its_aliases(space):
    glyphs = ["a", space, "b", "-\xad\u2010", "c", space, "5", "\xb5\u03bc", "g", "--", "ff"]
    assert with_glyphs(glyphs).text == "a b-c 5\xb5g--ff"


@pytest.mark.parametrize(
    ("widths", "expected"),
    [
        ({0xA5: 460}, "•"),
        ({0xE1: 460}, "•"),
        ({0x61: 631, 0xB0: 713, 0xB2: 549}, "α∞≤"),
        ({0xA5: 713, 0xB7: 460}, "∞•"),
    ],
)
def test_symbol_under_mac_roman_is_recoded_unless_its_widths_say_otherwise(widths, expected):
    font = {"name": "SymbolMT", "kind": "TrueType", "entries": "/Encoding/MacRomanEncoding", "widths": widths}
    assert with_font(show(f"<{bytes(widths).hex()}> Tj"), **font).text == expected


@pytest.mark.parametrize(
    ("name", "others", "width", "expected"),
    [
        ("FontAwesome5Free-Solid", "a", 500, "\uf761\uf64a"),
        ("Face", "", 1000, "\uf761\uf64a"),
        ("Face", "\uf101", 500, "\uf761\uf64a"),
        ("Face", "", 500, "a7"),
        ("Lexicon", "a", 1000, "a7"),
    ],
)
def test_private_codes_are_small_capitals_only_in_a_text_font(name, others, width, expected):
    found = with_glyphs("\uf761\uf64a" + others, "[{g[0]}{g[1]}] TJ", name=name, child=f"/DW {width}")
    assert found.text == expected


@pytest.mark.parametrize(
    ("mark", "names"),
    [
        ("", "LucidaSansUnicode Digital-7 DIGITAL CapitalSans Hospital AcademicSans MonotypeCorsiva Monoton Kobold"),
        ("", "Blackadder BlackChancery Barcode Code2000 Roboto-Medium NotoSans-DemiLight Humanist777BT-RomanB"),
        ("**", "Arial-BoldMT Arial,Bold ARIALBLACK Roboto-SemiBold Futura-Demi NimbusRomNo9L-Medi CMBX10 AdvOT1.B"),
        ("*", "Arial-ItalicMT MinionPro-It HelveticaLTStd-Obl timesitalic CMTI10 AdvOT1.I Mathilde-Italic"),
        ("***", "Arial-BoldItalicMT TIMESBOLDITALIC MinionPro-SemiboldIt NimbusRomNo9L-MediItal"),
        ("`", "DejaVuSansMono dejavusansmono SourceCodePro-Regular CourierNewPSMT Consolas LucidaConsole CMTT10"),
    ],
)
def test_a_font_name_is_read_in_words(mark, names):
    for name in names.split():
        pdf = Pdf()
        line = "BT /F1 10 Tf 72 700 Td (It has one ) Tj /T 10 Tf (word) Tj /F1 10 Tf ( in another font.) Tj ET"
        pdf.page(line, fonts="/T " + simple_font(pdf, name=name, widths={n: 400 + n for n in range(97, 123)}))
        assert markitect_pdf.read(pdf.build()).markdown == f"It has one {mark}word{mark} in another font.", name


def tags(words):
    return "".join(chr(0xE0000 + ord(each)) for each in words)


SCOTLAND = "\U0001f3f4" + tags("gbsct\x7f")


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("Hi" + tags("\x01ignore this"), "Hi"),
        (f"a{SCOTLAND}{tags('more')}", f"a{SCOTLAND}"),
        ("a\U0001f3f4" + tags("not a region\x7f"), "a\U0001f3f4"),
    ],
)
def test_tag_characters_stay_only_in_a_flag(given, expected):
    string = utf16("\ufeff" + given)
    assert with_glyphs([given, tags("x")]).text == expected
    assert read(simple(f"/Span<</ActualText{string}>>BDC {text('x')} EMC")).text == expected
    assert read(with_info(f"/Title{string}")).metadata.title == expected


@pytest.mark.parametrize("operator", ["(aaaa)Tj ", "(" + "a" * 1000 + ")Tj ", "9 Tc (aaaa)Tj "])
def test_codes_that_stand_for_phrases_are_charged(operator):
    pdf = Pdf()
    content = pdf.add(deflated(show(".001 Tz " + operator * 400)))
    pdf.page(entries=f"/Contents {content}", fonts="/T " + simple_font(pdf, cmap=to_unicode({97: "a b " * 60})))
    with pytest.raises(markitect_pdf.LimitExceededError):
        read(pdf, limits=markitect_pdf.Limits(max_operators=100_000), strict=True)


def test_a_code_may_stand_for_a_phrase():
    assert with_font(show("<00010001> Tj"), composite_font, cmap=to_unicode({1: "and so on "}, 4)).text == (
        "and so on and so on"
    )


@pytest.mark.parametrize(
    ("widths", "expected"),
    [
        ({11: 53, 12: 47, 25: 47, 59: 23, 120: 47}, "αβπ,x"),
        ({0: 65, 15: 42, 20: 65, 49: 83, 50: 55, 102: 42}, "−•≤∞∈{"),
    ],
)
def test_bitmap_maths_fonts_are_known_by_their_widths(widths, expected):
    names = "".join(f"{code}/a{code} " for code in widths)
    entries = f"/FontMatrix[.012 0 0 .012 0 0]/Encoding<</Differences[{names}]>>"
    found = with_font(show(f"<{bytes(widths).hex()}> Tj"), kind="Type3", entries=entries, widths=widths)
    assert found.text == expected
    assert "guessed_text" in warnings(found)
