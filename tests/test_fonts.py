"""From codes to characters."""

import random
import subprocess
import sys
from pathlib import Path

import pytest
from builder import Pdf, simple, text
from font_builder import (
    PROSE,
    cff,
    composite_font,
    read,
    show,
    simple_font,
    to_unicode,
    true_type,
    type_1,
    verdict,
    warnings,
    width,
    with_font,
    with_glyphs,
)  # fmt: skip

LETTERS = sorted(set(PROSE))
USUAL_ORDER = {"child": "/W[56[722]71[556]81[556]]"}
SENTENCE = "Members asked the engineer to prepare a plan"


@pytest.mark.parametrize(
    ("entries", "string", "expected"),
    [
        ("/Encoding/WinAnsiEncoding", r"\200 \223caf\351\224", "€ “café”"),
        ("/Encoding/MacRomanEncoding", r"caf\216 \245", "café •"),
        ("", r"it's \256ne", "it’s fine"),
        ("/Encoding<</Differences[1/f_f_i/fi]>>", r"o\001ce \002le", "office file"),
        ("/Encoding<</Differences[1/uni0161/u1F600/a.sc/uni00410042]>>", r"\1\2\3\4", "š😀aAB"),
        ("/Encoding<</Differences[1/summationdisplay/parenleftBigg/nequal/H11002]>>", r"\1\2\3\4", "∑(≠−"),
        ("/Encoding<</Differences[1/zerooldstyle/uniF645/Asmall]>>", r"\1\2\3", "02a"),
    ],
)
def test_encodings_and_glyph_names(entries, string, expected):
    assert with_font(show(f"({string}) Tj"), entries=entries).text == expected


@pytest.mark.parametrize("target", ["\ufb01", "\0", "\ufffd"])
def test_a_ligature_is_expanded_and_a_map_to_nothing_gives_way_to_the_name(target):
    font = {"entries": "/Encoding<</Differences[2/fi]>>", "cmap": to_unicode({2: target})}
    assert with_font(show(r"(\002le) Tj"), **font).text == "file"


def test_a_map_to_nothing_gives_way_to_actual_text():
    document = with_glyphs(["\0", "l", "e"], "/Span<</ActualText(fi)>>BDC {g[0]} Tj EMC {g[1]} Tj {g[2]} Tj")
    assert (document.text, warnings(document)) == ("file", [])


def test_no_nul_or_lone_surrogate_comes_out():
    document = with_glyphs(["a", "\0", "\ud800", "\ud83d\ude00"])
    assert document.text == "a\ufffd\ufffd😀"
    assert "unmapped_glyphs" in warnings(document)


@pytest.mark.parametrize(
    ("cmap", "expected"),
    [
        ("2 beginbfchar <0061> <0078> <0062> <0079> endbfchar", "xyc"),
        ("1 beginbfrange <61> <63> [<0078> <00790079> <007a>] endbfrange", "xyyz"),
        ("begincmap 1 beginbfrange<61><62><0078>endbfrange 1 beginbfchar<63><007a>endbfchar endcmap", "xyz"),
        ("1 beginbfchar\n% a comment <62> <0030>\n<61> <78>\nendbfchar", "xbc"),
        ("1 beginbfchar <61> <> endbfchar", "abc"),
        ("1 beginbfrange <00000000> <ffffffff> <0001> endbfrange", "bcd"),
    ],
)
def test_sloppy_to_unicode_maps(cmap, expected):
    assert with_font(show("(abc) Tj"), cmap=cmap).text == expected


def test_an_empty_target_drops_a_glyph_that_nothing_else_names():
    assert with_glyphs(["a", "", "b"], child="/W[2[0]]").text == "ab"


@pytest.mark.parametrize("program", [type_1, cff])
def test_built_in_encodings(program):
    names = {1: "minus", 11: "alpha", 20: "lessequal", 88: "summationdisplay"}
    assert with_font(show(r"(\001\024\013X) Tj"), program=program(names)).text == "−≤α∑"


def test_code_zero_of_a_maths_font():
    assert with_font(show(r"(\000) Tj"), name="CMSY10", program=type_1({0: "minus"})).text == "−"


def test_a_code_that_the_program_lacks_draws_nothing():
    assert with_font(show(r"(a\340b) Tj"), program=type_1({97: "a", 98: "b"})).text == "a b"


def test_widths_choose_the_encoding_of_a_true_type_font_that_names_none():
    font = {"kind": "TrueType", "name": "ArialMT"}
    assert with_font(show(r"(\361) Tj"), widths={241: width("æ")}, **font).text == "æ"
    assert with_font(show(r"(\361) Tj"), widths={241: width("ñ")}, **font).text == "ñ"


@pytest.mark.parametrize(
    ("widths", "expected"), [({1: 770, 2: 770, 3: 385, 4: 385}, "=+()"), ({1: 750, 2: 500, 3: 500, 4: 556}, "¼þðÞ")]
)
def test_signs_that_a_publisher_named_after_letters(widths, expected):
    entries = "/Encoding<</Differences[1/onequarter/thorn/eth/Thorn]>>"
    document = with_font(show(r"(\1\2\3\4) Tj"), entries=entries, widths=widths, descriptor="/Flags 4")
    assert document.text == expected
    assert ("guessed_text" in warnings(document)) == (expected == "=+()")


@pytest.mark.parametrize(
    ("name", "cmap", "string", "expected"),
    [
        ("SymbolMT", {109: "\uf06d"}, "m", "μ"),
        ("SymbolMT", {109: "m"}, "m", "μ"),
        ("Symbol", {}, r"a\263", "α≥"),
        ("ZapfDingbats", {}, "4l", "✔●"),
        ("Wingdings-Regular", {252: "\uf0fc"}, r"\374\247", "✓▪"),
        ("Wingdings2", {}, "P", "✓"),
        ("Wingdings3", {}, "uA", "▶\ufffd"),
        ("Renamed", {1: "\uf0b7"}, r"\1", "•"),
        ("NotoSansSymbols", {}, "m", "m"),
    ],
)
def test_symbol_fonts(name, cmap, string, expected):
    font = {"name": name, "kind": "TrueType", "cmap": cmap and to_unicode(cmap)}
    assert with_font(show(f"({string}) Tj"), **font).text == expected


def test_type_3_widths_are_scaled_and_its_codes_are_a_guess():
    entries = "/FontMatrix[1 0 0 1 0 0]/Encoding<</Differences[97/a97/a98]>>"
    content = show("(ab) Tj 10 0 Td (ab) Tj 14 0 Td (baba) Tj")
    document = with_font(content, kind="Type3", entries=entries, widths={97: 0.5, 98: 0.5})
    assert (document.text, warnings(document)) == ("abab baba", ["guessed_text"])
    assert document.quality.confidence < 1


def test_a97_is_a_dingbat_only_in_zapf_dingbats():
    assert with_font(show("(a) Tj"), name="ZapfDingbats", entries="/Encoding<</Differences[97/a97]>>").text == "❛"


@pytest.mark.parametrize(
    ("extra", "string"),
    [
        ({12: 556, 92: 444, 34: 444, 123: 500}, r'\134\014ne" \173'),
        ({28: 556, 16: 444, 17: 444, 21: 500}, r"\020\034ne\021 \025"),
    ],
)
def test_bitmap_fonts_from_tex(extra, string):
    widths = {ord(letter): width(letter, "Times-Roman") for letter in "aeilmnorstw "} | extra
    names = "".join(f" {code}/a{code}" for code in widths)
    entries = f"/FontMatrix[.001 0 0 .001 0 0]/Encoding<</Differences[{names}]>>"
    assert with_font(show(f"({string}) Tj"), kind="Type3", entries=entries, widths=widths).text == "“fine” –"


@pytest.mark.parametrize(("codes", "sign"), [([191], "€"), ([191, 224], "¿")])
def test_a_bitmap_font_from_tex_has_signs_only_if_it_has_no_letters(codes, sign):
    names = "".join(f" {code}/a{code}" for code in codes)
    entries = f"/FontMatrix[.001 0 0 .001 0 0]/Encoding<</Differences[{names}]>>"
    assert with_font(show("<BF> Tj"), kind="Type3", entries=entries, widths=dict.fromkeys(codes, 500)).text == sign


def numbered(pattern, offset, widths):
    names = "".join("/" + pattern.format(ord(letter) + offset) for letter in LETTERS)
    string = bytes(LETTERS.index(letter) + 1 for letter in SENTENCE).hex()
    entries = f"/Encoding<</Differences[1{names}]>>"
    return with_font(show(f"<{string}> Tj"), entries=entries, widths=dict(enumerate(widths, 1)))


@pytest.mark.parametrize(("pattern", "offset"), [("C{}", 0), ("G{:02X}", 0), ("{}", 0), ("g{}", -29), ("g{:04x}", -29)])
def test_numbered_glyph_names_are_a_guess_that_widths_must_bear_out(pattern, offset):
    widths = [width(letter) for letter in LETTERS]
    document = numbered(pattern, offset, widths)
    assert (document.text, warnings(document)) == (SENTENCE, ["guessed_text"])
    random.Random(1).shuffle(widths)
    assert verdict(numbered(pattern, offset, widths)) == "garbled"


@pytest.mark.parametrize(
    ("program", "glyph_map", "string"),
    [
        (true_type(["x", "y", "z"], {85: "x", 110: "y", 100: "z"}, post=False), b"", "000100020003"),
        (true_type(["x", "y", "z"], {85: "x", 110: "y", 100: "z"}, post=False), b"\0\0\0\3\0\2\0\1", "000300020001"),
        (true_type(["U", "n", "uni0064"]), b"", "000100020003"),
        (cff({1: "U", 2: "n", 3: "d"}), b"", "000100020003"),
    ],
    ids=["cmap", "glyph map", "post", "cff"],
)
def test_glyph_ids_are_read_through_the_program(program, glyph_map, string):
    document = with_font(show(f"<{string}> Tj"), composite_font, program=program, glyph_map=glyph_map)
    assert (document.text, warnings(document)) == ("Und", [])


@pytest.mark.parametrize(
    "font", [{"name": "Arial"}, USUAL_ORDER, USUAL_ORDER | {"cmap": "1 begincidrange <0000> <00ff> 0 endcidrange"}]
)
def test_glyph_ids_in_the_usual_order_are_a_guess(font):
    document = with_font(show("<003800510047> Tj"), composite_font, **font)
    assert (document.text, warnings(document)) == ("Und", ["guessed_text"])


def test_glyph_ids_that_nothing_explains_are_unknown():
    document = with_font(show("<003800510047> Tj"), composite_font)
    assert (document.text, document.quality.needs_ocr) == ("\ufffd" * 3, (1,))
    assert "unmapped_glyphs" in warnings(document)


@pytest.mark.parametrize(
    ("encoding", "ordering", "data", "expected"),
    [
        ("/90ms-RKSJ-H", "Japan1", bytes.fromhex("93FA967B41"), "日本A"),
        ("/Identity-H", "Japan1", (3284).to_bytes(2) + (3722).to_bytes(2), "日本"),
        ("/GBK-EUC-H", "GB1", "中文A".encode("gbk"), "中文A"),
        ("/ETen-B5-H", "CNS1", "臺灣A".encode("big5"), "臺灣A"),
        ("/KSCms-UHC-H", "Korea1", "한국 똠".encode("cp949"), "한국 똠"),
        ("/UniGB-UCS2-H", "GB1", "中文".encode("utf-16-be"), "中文"),
        ("/UniJIS-UTF16-H", "Japan1", "𠮷田".encode("utf-16-be"), "𠮷田"),
        (
            "2 begincodespacerange <00><7f> <8000><ffff> endcodespacerange "
            "2 begincidchar <41> 3284 <8001> 3722 endcidchar",
            "Japan1", b"A\x80\x01", "日本",
        ),
        ("/90ms-RKSJ-H usecmap 1 begincidchar <41> 3722 endcidchar".rjust(60), "Japan1", b"\x93\xfaA", "日本"),
    ],
)  # fmt: skip
def test_cjk_without_to_unicode(encoding, ordering, data, expected):
    assert with_font(show(f"<{data.hex()}> Tj"), composite_font, encoding=encoding, ordering=ordering).text == expected


def test_widths_of_a_predefined_cmap_are_keyed_by_cid():
    font = {"encoding": "/90ms-RKSJ-H", "ordering": "Japan1", "child": "/W[264[500]]"}
    assert with_font(show("(A) Tj 5 0 Td (A) Tj 10 0 Td (A) Tj"), composite_font, **font).text == "AA A"


@pytest.mark.parametrize(("ordering", "child"), [("Japan1", "/W[3284[305]3722[500]]"), ("UCS", "")])
def test_glyph_ids_under_a_false_collection_are_unknown(ordering, child):
    font = {"ordering": ordering, "child": child, "program": true_type(["x"], post=False)}
    assert with_font(show("<0cd40e8a> Tj"), composite_font, **font).text == "\ufffd\ufffd"


def test_a_copy_of_the_encoding_is_no_to_unicode_map():
    cmap = "1 begincodespacerange <0000><ffff> endcodespacerange 1 begincidrange <0041> <0062> 1 endcidrange"
    program = true_type([f"uni{code:04X}" for code in range(0x41, 0x63)])
    assert with_font(show("<00610062> Tj"), composite_font, encoding=cmap, cmap=cmap, program=program).text == "ab"


def test_a_list_in_place_of_a_range_width():
    assert with_glyphs("abc", child="/W[1 3[500]]").text == "abc"


def test_radicals_become_ideographs():
    assert with_glyphs("\u2f47本⻘").text == "日本青"


@pytest.mark.parametrize("program", [cff({65: "B"}), true_type(["B"], {66: "B"}), type_1({65: "B"})], ids=range(3))
def test_a_cut_or_scrambled_program_costs_no_other_text(program):
    chance = random.Random(7)
    for _ in range(40):
        data = bytearray(program[: chance.randrange(8, 2 * len(program))])
        for _ in range(6):
            data[chance.randrange(4, len(data))] = chance.randrange(256)
        for make in (simple_font, composite_font):
            document = with_font(show("<00010041> Tj") + text("after", y=600), make, program=bytes(data))
            assert document.text.endswith("after")


def test_a_missing_font_costs_nothing_else_and_marks_the_page():
    document = read(simple(text("before") + text("middle", y=680, font="Lost") + text("after", y=660), text("next")))
    assert document.text == "before\nmiddle\nafter\n\nnext"
    assert [each.verdict for each in document.quality.verdicts] == ["partial", "text"]


def test_a_descriptor_needs_no_bounding_box():
    assert with_font(show("(plain) Tj"), descriptor="/Flags 32").text == "plain"


def test_a_page_does_not_depend_on_the_glyphs_of_earlier_pages():
    pdf = Pdf()
    font = composite_font(pdf, cmap=to_unicode({1: "a", 2: " ", 3: "\u2003"}, 4), child="/W[1[500 250 1000]]")
    fonts = "/T " + pdf.add(font)
    pdf.page(show("<00020001> Tj <00030001> Tj"), fonts=fonts)
    pdf.page(show("<00010002> Tj"), fonts=fonts)
    assert read(pdf).segments[1].blocks == read(pdf, page_range="2").segments[0].blocks


def test_a_latin_file_loads_no_cjk_table():
    pdf = Pdf()
    pdf.page(text("Latin") + show("<0001> Tj"), fonts="/T " + composite_font(pdf, cmap=to_unicode({1: "é"}, 4)))
    script = (
        "import sys, markitect_pdf\n"
        "sys.addaudithook(lambda event, values: event == 'open' and print(values[0]))\n"
        "markitect_pdf.read(sys.stdin.buffer.read())"
    )
    root = Path(__file__).parent.parent
    done = subprocess.run([sys.executable, "-c", script], input=pdf.build(), capture_output=True, cwd=root, check=True)
    tables = {Path(line).name for line in done.stdout.decode().splitlines() if line.endswith(".z")}
    assert tables == {"encodings.z", "widths.z"}


@pytest.mark.parametrize(
    ("name", "mapped", "expected"), [("fi", "i", "fi"), ("T_h", "h", "Th"), ("f_f_l", "f", "ffl"), ("fi", "x", "x")]
)
def test_a_ligature_that_is_mapped_to_one_of_its_letters(name, mapped, expected):
    document = with_font(show(r"(\1) Tj"), entries=f"/Encoding<</Differences[1/{name}]>>", cmap=to_unicode({1: mapped}))
    assert document.text == expected


@pytest.mark.parametrize(("glyph_of_e", "expected"), [(72, "fi"), (5, "i")])
def test_the_glyph_of_a_ligature_that_is_mapped_to_its_last_letter(glyph_of_e, expected):
    cmap = to_unicode({glyph_of_e: "e", 191: "i"}, 4)
    assert with_font(show("<00BF> Tj"), composite_font, cmap=cmap).text == expected
