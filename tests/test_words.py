"""From glyphs to words: the text state, spaces, overprints and writing directions."""

import io

import pytest
from builder import Pdf, simple, stream, text
from font_builder import composite_font, read, show, to_unicode, utf16, width, with_font, with_glyphs
from fpdf import FPDF
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.pdfgen.canvas import Canvas

import markitect_pdf


def shown(operators):
    return read(simple(f"BT /F1 10 Tf 72 700 Td {operators} ET")).text


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        ("[(Net)-200(sales)] TJ", "Net sales"),
        ("(Net) Tj 18 0 Td (sales) Tj", "Net sales"),
        ("[(Ne)30(t)-60(sales)] TJ", "Netsales"),
        ("/F1 1 Tf 10 0 0 10 72 700 Tm [(Net)-200(sales)] TJ", "Net sales"),
        ("50 Tz (Net) Tj 7.8 0 Td (sales) Tj", "Netsales"),
        ("50 Tz (Net) Tj 10.5 0 Td (sales) Tj", "Net sales"),
        ("50 Tz (Net sa) Tj 100 Tz (les ro) Tj 150 Tz (se) Tj 80 Tz ( again) Tj", "Net sales rose again"),
        ("2.5 Tc (ANNUAL REPORT) Tj", "ANNUAL REPORT"),
        ("[(A)-250(N)-250(N)-250(U)-250(A)-250(L)-700(P)-250(L)-250(A)-250(N)] TJ", "ANNUAL PLAN"),
        ("(inter) Tj ET BT /F1 10 Tf 91.45 700 Td (national) Tj", "international"),
        ("20 Tw (far apart) Tj", "far apart"),
        ("12 TL (one) Tj (two) ' 1 0 (three 3) \" T* (four) Tj", "one\ntwo\nthree 3\nfour"),
        ("(one) Tj 0 -12 TD (two) Tj T* (three) Tj", "one\ntwo\nthree"),
        (r"(a\(b\) (c) \101\\) Tj <20 4 2> Tj", "a(b) (c) A\\ B"),
    ],
)
def test_spaces_and_lines(operators, expected):
    assert shown(operators) == expected


def spaced(words, gap):
    return "[" + "".join(f"({letter}){-gap}" for letter in words) + "] TJ"


@pytest.mark.parametrize("gap", [300, 600, 900, 1800])
@pytest.mark.parametrize("words", ["ANNUAL REPORT 2024", "Contents", "MENU"])
def test_widely_spaced_letters_are_words(words, gap):
    assert shown(f"{gap / 100} Tc ({words}) Tj") == shown(spaced(words, gap)) == words


@pytest.mark.parametrize("letters", ["123456", "ABCDEFGHI", "SMTWTFS", "YNNYY"])
def test_widely_spaced_figures_and_initials_stay_apart(letters):
    assert shown(spaced(letters, 900)) == " ".join(letters)


@pytest.mark.parametrize("anchor", [0, 0.5, 1])
def test_cells_of_one_letter_stay_apart(anchor):
    cells = (text(letter, x=72 + 16 * n - anchor * width(letter) / 100) for n, letter in enumerate("MEDIAN"))
    assert read(simple("".join(cells))).text == "M E D I A N"


def test_a_letter_spaced_word_among_others():
    assert shown("(The court has ) Tj 2 Tc (decided) Tj 0 Tc ( as follows.) Tj") == "The court has decided as follows."
    variables = "-250".join(f"({word})" for word in ["whatever", "u", "k", "a", "n", "happen to be"])
    assert shown(f"[{variables}] TJ") == "whatever u k a n happen to be"


def test_letter_spacing_does_not_take_in_a_number():
    assert shown(spaced("PAGE", 300) + " (12) Tj") == "PAGE 12"


def test_the_text_state_is_saved_and_scaled_with_the_graphics_state():
    content = "q BT 30 Tc ET Q .1 0 0 .1 0 0 cm BT /F1 100 Tf 720 7000 Td (Ne) Tj 127.8 0 Td [(t)-200(sales)] TJ ET"
    assert read(simple(content)).text == "Net sales"


@pytest.mark.parametrize("child", ["/DW 1000", "/DW 500/W[32[950]]"])
def test_a_gap_is_judged_by_the_em_not_by_code_32(child):
    assert with_glyphs("abcd", "[{g[0]}{g[1]}-200{g[2]}{g[3]}] TJ", child=child).text == "ab cd"


def test_word_spacing_leaves_two_byte_codes_alone():
    cmap = to_unicode({32: "a", 33: "b"}, 4)
    assert with_font(show("9 Tw <002000210020> Tj"), composite_font, cmap=cmap).text == "aba"


def test_a_space_has_its_own_width_whatever_its_code():
    font = {"cmap": to_unicode({1: " ", 2: "a"}), "widths": {1: 200, 2: 500, 32: 900}}
    assert with_font(show("<0201> Tj"), **font).segments[0].blocks[0].boxes[0][::2] == (72, 77)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text("ailmW1", min_size=3, max_size=7), min_size=1, max_size=6), st.integers(200, 650))
def test_every_way_of_placing_words_reads_the_same(words, gap):
    kerned = f"-{gap}".join(f"({word})" for word in words)
    moved = "".join(f"({word}) Tj {(width(word) + gap) / 100} 0 Td " for word in words)
    steps = [(c, width(c) + gap * (at == len(word) - 1)) for word in words for at, c in enumerate(word)]
    chained = "".join(f"<{ord(c):02X}> Tj {step / 100} 0 Td " for c, step in steps)
    assert shown(f"[{kerned}] TJ") == shown(moved) == shown(chained) == " ".join(words)


def test_chinese_and_japanese_get_no_spaces_but_korean_keeps_them():
    assert with_glyphs("日本語です", "2 Tc {} Tj").text == "日本語です"
    assert with_glyphs("日本語", "[{g[0]}-200{g[1]}-200{g[2]}] TJ").text == "日本語"
    assert with_glyphs("한국말글", "[{g[0]}{g[1]}-300{g[2]}{g[3]}] TJ").text == "한국 말글"


@pytest.mark.parametrize("times", [2, 3, 4])
def test_fake_bold_is_read_once(times):
    assert read(simple("".join(text("Total 1100", x=72 + 0.3 * n) for n in range(times)))).text == "Total 1100"
    glyphs = "".join(f"({c}){width(c) - 30}" * (times - 1) + f"({c}){30 * (times - 1)}" for c in "Balloon")
    assert shown(f"[{glyphs}] TJ") == "Balloon"


def test_real_double_letters_survive():
    glyphs = "".join(f"({c}) Tj {width(c) / 200} 0 Td " for c in "ill 1100")
    assert shown(f"/F1 5 Tf {glyphs}") == "ill 1100"


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        (r"[(G)-111(\250)444(odel)] TJ", "Gödel"),
        (r"[(Mart)28(\264)305(\001n)] TJ", "Martín"),
        (r"[(de)-300(Mart)111(\264)388(\001n)] TJ", "de Martín"),
        (r"[(\()-305(\210)638(W\))] TJ", "(Ŵ)"),
        (r"[(C)527(\270)-194(a)] TJ", "Ça"),
        (r"(Kr) Tj 7 -2 Td (.) Tj 3 2 Td (ta) Tj", "Kṛta"),
        (r"(it\264s) Tj", "it´s"),
    ],
)
def test_accents_are_composed_only_where_they_overlap(operators, expected):
    entries = "/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/dotlessi]>>"
    assert with_font(show(operators), name="Helvetica", entries=entries, widths={}).text == expected


@pytest.mark.parametrize(
    ("glyphs", "content", "expected"),
    [("\u0338=", "{} Tj", "≠"), ("↦→", "{} Tj", "↦"), ("a−→", "[{g[1]}167{g[2]}] TJ", "⟶")],
)
def test_signs_that_tex_builds_from_two(glyphs, content, expected):
    assert with_glyphs(glyphs, content, name="CMSY10", child="/W[1[0]]").text == expected


def test_an_italic_correction_is_no_space():
    assert with_font(show("[(F)-139(T)-139(,)-167(V)-222(x)] TJ"), name="CMMI10").text == "FT, Vx"


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        ("(10) Tj /F1 7 Tf 3.6 Ts (6) Tj", "10⁶"),
        ("(10) Tj /F1 7 Tf 1 0 0 1 83.12 703.6 Tm (6) Tj", "10⁶"),
        ("(H) Tj /F1 7 Tf -2 Ts (2) Tj /F1 10 Tf 0 Ts (SO) Tj /F1 7 Tf -2 Ts (4) Tj", "H₂SO₄"),
    ],
)
def test_scripts_keep_their_meaning(operators, expected):
    assert shown(operators) == expected


def test_values_are_not_normalised_away():
    assert with_glyphs("10⁶ ½ ™").text == "10⁶ ½ ™"
    content = "BT /F1 10 Tf 72 700 Td (5 ) Tj /T 10 Tf (m) Tj /F1 10 Tf (g) Tj ET"
    assert with_font(content, name="SymbolMT", cmap=to_unicode({109: "\uf06d"})).text == "5 μg"


@pytest.mark.parametrize(
    ("glyphs", "expected"),
    [
        ("42 םולש", "שלום 42"),
        (["م", "لا", "س"], "سلام"),
        ("\ufee1\ufefc\ufeb3", "سلام"),
        ("ףוס iPhone 15 Pro לש 1,234.50 ריחמה", "המחיר 1,234.50 של iPhone 15 Pro סוף"),
        ("ةنس ١٢٣ ذنم", "منذ ١٢٣ سنة"),
        ("(םלוע) םולש", "שלום (עולם)"),
        (")םלוע( םולש", "שלום (עולם)"),
        ("[3] ףיעס", "סעיף [3]"),
        ("The words םלוע םולש mean hello", "The words שלום עולם mean hello"),
    ],
)
def test_right_to_left_text_drawn_from_the_left(glyphs, expected):
    assert with_glyphs(glyphs).text == expected


def test_right_to_left_text_drawn_from_the_right():
    assert with_glyphs("שלום", "[{g[0]}2000{g[1]}2000{g[2]}2000{g[3]}] TJ").text == "שלום"


def test_punctuation_drawn_later_into_a_right_to_left_word():
    content = '[{g[0]}-400{g[1]}{g[2]}] TJ /F1 10 Tf 10.2 0 Td (") Tj'
    assert with_glyphs("לנמ", content).text == 'מנ"ל'


def test_right_to_left_actual_text_keeps_its_numbers_forward():
    assert shown(f"/Span<</ActualText{utf16(chr(0xFEFF) + 'שלום 42 עולם')}>>BDC (xxxxx) Tj EMC") == "שלום 42 עולם"


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [("िकताब", "किताब"), ("िस्थित", "स्थिति"), ("किताब कविता", "किताब कविता"), ("\u09c7\u09b2\u09be\u0995", "লোক")],
)
def test_indic_vowels_follow_their_consonants(drawn, expected):
    assert with_glyphs(drawn).text == expected


@pytest.mark.parametrize(
    ("glyphs", "expected"),
    [
        (["र्", "ध", "म", "र्"], "धर्म"),
        (["र्", "क", "ा", "य", "र्", "क्र", "म"], "कार्यक्रम"),
        (["र्", "क", "ी", "ि", "त", "र्"], "कीर्ति"),
        (["र्", "व", "ष", "ा", "र्"], "वर्षा"),
        (["र्", "ग", "म", "र्ी"], "गर्मी"),
        (["র্", "ক", "ম", "র্"], "কর্ম"),
        (["र्", "ध", "र", "्", "म"], "धर्म"),
    ],
)
def test_a_reph_goes_before_its_cluster(glyphs, expected):
    """The first glyph is the reph, which has no width. The rest are drawn."""
    content = "[" + "".join(f"{{g[{at}]}}" for at in range(1, len(glyphs))) + "] TJ"
    assert with_glyphs(glyphs, content, child="/W[1[0]]").text == expected


def test_the_actual_text_of_a_picture_joins_its_line():
    picture = "/Span<</ActualText(O)>>BDC q 20 0 0 24 72 686 cm BI/W 1/H 1/BPC 8/CS/G ID x EI Q EMC "
    assert read(simple(picture + text("nce upon a time", x=94))).text == "Once upon a time"


def test_indic_actual_text_is_left_in_its_order():
    content = (
        f"/Span<</ActualText{utf16(chr(0xFEFF) + 'कि')}>>BDC [{{g[0]}}{{g[1]}}] TJ EMC [{{g[2]}}{{g[3]}}{{g[4]}}] TJ"
    )
    assert with_glyphs("िकताब", content).text == "किताब"


def test_vertical_font():
    content = "228 0 Td [{g[0]}{g[1]}{g[2]}] TJ -16 0 Td [{g[3]}{g[4]}{g[5]}] TJ"
    assert with_glyphs("右の行左側だ", content, encoding="/Identity-V").text == "右の行\n左側だ"


def test_a_line_that_changes_from_a_vertical_font_to_a_level_one():
    content = "500 0 Td {} Tj /F1 10 Tf (end) Tj 0 -200 Td (next) Tj"
    boxes = with_glyphs("右の行左側だ", content, encoding="/Identity-V").segments[0].blocks[0].boxes
    assert [(box[0], box[3]) for box in boxes if box[2] - box[0] > 12] == [(572, 154), (572, 294)]


@pytest.mark.parametrize("encoding", ["/Identity-V", "/Identity-H"])
def test_vertical_writing_is_in_order_and_no_table(encoding):
    passage = "吾輩は猫である名前はまだ無いどこで生れたか見当がつかぬ"
    glyphs = [
        f"1 0 0 1 {300 - 16 * (at // 9)} {700 - 10 * (at % 9)} Tm <{at + 1:04x}> Tj" for at in range(len(passage))
    ]
    pdf = Pdf()
    font = composite_font(pdf, encoding, cmap=to_unicode(dict(enumerate(passage, 1)), 4))
    pdf.page(show(" ".join(glyphs)), fonts="/T " + font)
    assert markitect_pdf.read(pdf.build()).markdown == passage


def placed(places):
    return "".join(f"1 0 0 1 {x} {y} Tm {{g[{at}]}} Tj " for at, (x, y) in enumerate(places))


def test_columns_set_glyph_by_glyph():
    columns = placed([(x, y) for x in (300, 284) for y in (700, 690, 680)])
    assert with_glyphs("右の行左側だ", columns).text == "右の行\n左側だ"


def test_a_column_with_a_latin_word_on_its_side():
    content = placed([(300, 700), (300, 674), (300, 664)]).split("Tj ", 1)
    word = "Tj /F1 10 Tf 0 -1 1 0 302 697.5 Tm (PDF) Tj /T 10 Tf "
    content[1] = content[1].replace("674", "669.5").replace("664", "659.5")
    assert with_glyphs("新の話", word.join(content)).text == "新PDFの話"


def test_a_grid_of_ideographs_stays_horizontal():
    rows = placed([(x, y) for y in (700, 690, 680) for x in (300, 310)])
    assert with_glyphs("一二三四五六", rows).text == "一二\n三四\n五六"


@pytest.mark.parametrize("structure", [False, True])
def test_each_direction_is_laid_out_on_its_own(structure):
    body = text("First line of the body text") + text("and its second line.", y=688)
    side = "BT /F1 10 Tf 0 1 -1 0 40 600 Tm (Side note) Tj ET "
    mark = "BT /F1 30 Tf .707 .707 -.707 .707 90 660 Tm (DRAFT) Tj ET"
    found = " ".join(markitect_pdf.read(simple(body + side + mark), structure=structure).text.split())
    assert found.startswith("First line of the body text and its second line. Side note")


@pytest.mark.parametrize("rotate", [90, 180, 270])
def test_inherited_rotation(rotate):
    pdf = Pdf()
    pdf.page(text("one two") + text("three", y=688))
    assert read(pdf.build(tree=f"/Rotate {rotate}")).text == "one two\nthree"


def form(pdf, content, entries=""):
    return pdf.add(stream(content, f"/Subtype/Form/BBox[0 0 612 792]{entries}"))


def test_forms_are_placed_and_have_their_own_fonts():
    pdf = Pdf()
    greek = form(pdf, text("abg"), "/Matrix[1 0 0 1 0 50]/Resources<</Font<</F1<</Subtype/Type1/BaseFont/Symbol>>>>>>")
    twice = form(pdf, text("again") + "/Y Do")
    content = "/Y Do /X Do " + text("abg", y=680) + "1 0 0 1 0 -40 cm /Y Do"
    pdf.page(content, resources=f"/XObject<</X {greek}/Y {twice}>>")
    assert read(pdf).text == "αβγ\nagain\nabg\nagain"


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        ("/Span<</ActualText<FEFF0161>>>BDC (s) Tj EMC", "š"),
        ("/Span<</ActualText<EFBBBFC5A1>>>BDC (s) Tj EMC", "š"),
        (r"/Span<</ActualText(\235)>>BDC (s) Tj EMC", "š"),
        ("/Span<</ActualText(once)>>BDC (a) Tj (b) Tj 0 -12 Td (c) Tj EMC", "once"),
        ("/Span<</ActualText(outer)>>BDC /Span<</ActualText(inner)>>BDC (x) Tj EMC (y) Tj EMC", "outer"),
        ("(kept) Tj /Span<</ActualText()>>BDC (gone) Tj EMC", "kept"),
    ],
)
def test_actual_text(operators, expected):
    assert shown(operators) == expected


def test_actual_text_by_name_inside_a_form():
    pdf = Pdf()
    inner = form(pdf, f"/Span/P1 BDC {text('x')} EMC")
    properties = pdf.add(f"<</P1 {pdf.add('<</ActualText ' + pdf.add('(named)') + '>>')}>>")
    pdf.page("/X Do", resources=f"/XObject<</X {inner}>>/Properties {properties}")
    assert read(pdf).text == "named"


def test_reportlab_with_its_own_embedded_font():
    from reportlab.pdfbase import pdfmetrics, ttfonts

    pdfmetrics.registerFont(ttfonts.TTFont("Vera", "Vera.ttf"))
    canvas = Canvas(out := io.BytesIO())
    canvas.setFont("Vera", 11)
    canvas.drawString(72, 700, "Gödel’s ﬁrst théorème, 5 €")
    canvas.drawString(72, 680, "WIDE TITLE", charSpace=3)
    canvas.save()
    assert read(out.getvalue()).text == "Gödel’s first théorème, 5 €\nWIDE TITLE"


def test_fpdf2_justified():
    words = "Justified lines stretch their spaces, and every word must still come out whole and alone. " * 4
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("Times", size=11)
    pdf.multi_cell(70, 5, words, align="J")
    assert read(bytes(pdf.output())).text.split() == words.split()
