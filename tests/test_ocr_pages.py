"""OCR only adds to a page, and gives a scan the structure of its original."""

import io
from random import Random

import pikepdf
import pytest
from builder import Pdf, lines, simple, stream, text
from fpdf import FPDF
from PIL import Image
from scanner import (  # noqa: F401
    PRINTED,
    SENTENCE,
    dejavu,
    either_engine,
    embedded,
    picture,
    png,
    scanned,
    verdicts,
    warned,
    watched_tesseract,
)

import markitect_pdf as mp
from tools.specimens.scans import scan

CODE = ["for vessel in harbour.waiting_vessels", "return pilot.bring_safely_home"]
RUSSIAN = "Лоцман поднялся на борт до рассвета и привёл судно в гавань."
ROWS = [["Item", "Stock", "Price"], ["Anchor chain", "4", "120.50"], ["Signal lamp", "7", "38.00"]]
ROWS += [["Mooring rope", "12", "64.25"], ["Life jacket", "9", "45.90"]]
PROSE = [
    "The harbour office keeps a store of spare parts for the",
    "boats, and sells them at the prices that are shown.",
]


def shifted(pairs):
    """A ToUnicode map that gives wrong characters."""
    entries = " ".join(f"<{ord(a):02x}> <{ord(b):04x}>" for a, b in pairs)
    return f"1 begincodespacerange <00> <ff> endcodespacerange {len(pairs)} beginbfchar {entries} endbfchar".encode()


ALL_WRONG = shifted([(chr(code), chr(code - 29)) for code in range(65, 127)])


def russian_with_code(mapping=ALL_WRONG):
    pdf = FPDF(unit="pt", format=(420, 200))
    pdf.add_page()
    pdf.add_font("sans", fname=dejavu())
    pdf.set_font("sans", size=11)
    for y in (30, 45, 160):
        pdf.text(20, y, RUSSIAN)
    pdf.set_font("courier", size=12)
    for at, row in enumerate(CODE):
        pdf.text(20, 90 + 16 * at, row)
    with pikepdf.open(io.BytesIO(pdf.output())) as file:
        for font in file.pages[0].Resources.Font.values():
            if font.BaseFont == "/Courier":
                font.ToUnicode = file.make_stream(mapping)
        file.save(output := io.BytesIO())
    return output.getvalue()


def test_only_the_garbled_font_is_replaced(engine):
    assert verdicts(mp.read(russian_with_code())) == ["garbled"]
    document = mp.read(russian_with_code(), ocr=mp.Ocr(engine=engine))
    assert document.markdown.split("\n\n") == [f"{RUSSIAN} {RUSSIAN}", "\n".join(["```", *CODE, "```"]), RUSSIAN]
    assert (verdicts(document), document.quality.lossiness) == (["ocr"], "low")


def test_without_positions_a_poor_result_is_dropped(tesseract):
    data = russian_with_code(shifted([(letter, "\ufffd") for letter in "aeioulnrs"]))
    document = mp.read(data, ocr=mp.Ocr(engine="tesseract"), backend="pypdf")
    assert (document.text, warned(document)["ocr_dropped"]) == (mp.read(data, backend="pypdf").text, (1,))


@pytest.mark.parametrize("backend", ["stdlib", "pypdf"])
def test_words_with_unknown_letters_are_mended(engine, backend):
    pdf = Pdf()
    mapping = pdf.add(stream(shifted([(letter, "\ufffd") for letter in "hb"])))
    font = f"/G <</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding/ToUnicode {mapping}>>"
    pdf.page(lines(SENTENCE, 20, 120, 12, "G", pitch=15), fonts=font, entries="/MediaBox[0 0 300 200]")
    assert mp.read(pdf.build(), ocr=mp.Ocr(engine=engine), backend=backend).text.split() == " ".join(SENTENCE).split()


def test_always_keeps_text_that_it_would_make_worse(engine, monkeypatch, tmp_path):
    if engine == "rapidocr":
        monkeypatch.setenv("PATH", str(tmp_path))  # or Tesseract would read the Russian
    data = russian_with_code(shifted([("f", "f")]))
    document = mp.read(data, ocr=mp.Ocr(engine=engine, mode="always"))
    assert (document.markdown, warned(document)) == (mp.read(data).markdown, {"ocr_dropped": (1,)})


def test_a_stamp_on_a_scan_keeps_its_exact_text_once(engine):
    document = mp.read(scanned([PRINTED, text("Il1O0-7731", 200, 10)]), ocr=mp.Ocr(engine=engine))
    assert document.text.split() == ["Morning", "Report", *" ".join(SENTENCE).split(), "Il1O0-7731"]


def table(top, look):
    content = f"0.2 g 20 {top - 20} 270 20 re f 0 g " * (look == "dark header")
    for at, row in enumerate(ROWS):
        y = top - 20 * at
        cells = "".join(
            text(cell, x, y - 14, 10, "F1" if at else "F2") for cell, x in zip(row, (26, 156, 226), strict=True)
        )
        content += f"1 g {cells} 0 g " if look == "dark header" and not at else cells
        if look == "grid":
            content += "".join(
                f" 0.5 w {x} {y - 20} {width} 20 re S " for x, width in ((20, 130), (150, 70), (220, 70))
            )
    return content


def with_picture(image):
    pdf = Pdf()
    content = lines(PROSE, 20, 370) + " q 300 0 0 120 10 200 cm /I Do Q " + text("Ask at the desk for others.", 20, 170)
    pdf.page(content, resources=embedded(pdf, image), entries="/MediaBox[0 0 330 400]")
    return pdf.build()


@pytest.mark.parametrize("look", ["grid", "plain"])
def test_a_picture_of_a_table_is_read_in_place(engine, look):
    document = mp.read(with_picture(picture(table(110, look), "/MediaBox[0 0 300 120]", 2)), ocr=mp.Ocr(engine=engine))
    assert [list(row) for row in document.tables[0].rows] == ROWS
    assert [block.kind for block in document.segments[0].blocks] == ["paragraph", "table", "paragraph"]


def photograph():
    random = Random(3)
    coarse, fine = (Image.frombytes("L", size, random.randbytes(size[0] * size[1])) for size in ((15, 6), (150, 60)))
    return Image.blend(*(each.resize((900, 360), Image.Resampling.BICUBIC) for each in (coarse, fine)), 0.4)


def logo():
    return picture("20 20 m 60 100 l 100 20 l f " + text("Nordkai", 110, 45, 40, "F2"), "/MediaBox[0 0 300 120]")


def logo_with_slogan():
    name, slogan = text("Nordkai", 20, 65, 40, "F2"), text("The port for all seasons", 20, 35, 14)
    return picture(name + slogan, "/MediaBox[0 0 300 120]")


def test_a_chart_stays_a_figure_and_adds_only_its_sure_words(engine):
    months = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
    content = "".join(
        text(month, 6 + 24 * at, 8, 9) + f" {8 + 24 * at} 24 m {24 + 24 * at} 24 l {16 + 24 * at} {110 - 3 * at} l f "
        for at, month in enumerate(months)
    )
    data = with_picture(picture(content, "/MediaBox[0 0 300 120]"))
    document = mp.read(data, ocr=mp.Ocr(engine=engine))
    added = set(document.text.split()) - set(mp.read(data).text.split())
    assert len(document.figures) == 1 and len(added) >= 10 and added <= set(months)


def test_the_point_of_a_clause_number_and_the_digits_of_an_amount_stay(engine):
    rows = [f"{number} The fee is {amount} euros" for number, amount in (("1.1", 2019), ("4.1", 600), ("4.2", 63))]
    original = simple(lines(rows, 20, 120, 10, pitch=20), entries="/MediaBox[0 0 300 200]")
    assert mp.read(scan(original, seed=1), ocr=mp.Ocr(engine=engine)).text.split() == " ".join(rows).split()


@pytest.mark.parametrize("image", [photograph, logo, logo_with_slogan])
def test_photographs_and_logos_add_nothing(engine, image):
    data = with_picture(image())
    plain, document = mp.read(data), mp.read(data, ocr=mp.Ocr(engine=engine))
    assert (document.markdown, document.quality) == (plain.markdown, plain.quality)


@pytest.mark.parametrize("look", ["grid", "plain", "dark header"])
def test_a_skewed_and_noisy_table_keeps_its_cells_and_its_place(engine, look):
    original = simple(lines(PROSE, 20, 200) + table(160, look), entries="/MediaBox[0 0 320 240]")
    document = mp.read(scan(original, seed=4), ocr=mp.Ocr(engine=engine))
    assert [list(row) for row in document.tables[0].rows] == ROWS
    boxes = {cell.text: cell.box for cell in document.tables[0].cells}
    assert boxes["Life jacket"][3] - boxes["45.90"][3] == pytest.approx(9, abs=3)  # that seed turns it by 2.7 degrees


def test_scanned_pages_are_one_document(engine):
    full = "The pilots meet every ship at the outer buoy and they"
    pages = [
        text("Harbour Handbook", 20, 330, 20, "F2") + text("Arrivals", 20, 295, 14, "F2") + lines([full] * 18, 20, 275),
        lines([full] * 3 + ["bring it in."], 20, 340)
        + text("Night arrivals", 20, 275, 10, "F2")
        + lines(PROSE, 20, 258)
        + text("Departures", 20, 215, 14, "F2")
        + lines(PROSE, 20, 195),
    ]
    edges = [text("Port of Northhaven", 20, 380, 8) + text(f"Page {number}", 240, 15, 8) for number in (1, 2)]
    original = simple(*map(str.__add__, edges, pages), entries="/MediaBox[0 0 290 400]")
    native, document = mp.read(original), mp.read(scan(original, seed=2), ocr=mp.Ocr(engine=engine))
    assert "### Night arrivals" in native.markdown and native.markdown.count("Northhaven") == 1
    assert document.markdown == native.markdown
    assert [chunk.section for chunk in document.chunks()] == [chunk.section for chunk in native.chunks()]


def test_a_scanned_contents_page_keeps_its_numbers(engine):
    entries = {"Arrivals": "3", "Departures": "7", "Pilots and tugs": "12", "Charges": "18"}
    content = "".join(
        text(title, 20, 160 - 16 * at) + text(". " * 27, 100, 160 - 16 * at) + text(page, 260, 160 - 16 * at)
        for at, (title, page) in enumerate(entries.items())
    )
    document = mp.read(scanned([content]), ocr=mp.Ocr(engine=engine))
    assert document.text.replace(".", " ").split() == " ".join(map(" ".join, entries.items())).split()


def test_a_scanners_streak_cuts_no_word_and_makes_no_column(engine):
    content = lines(PROSE * 3, 20, 160, pitch=14)
    image = picture(content)
    image.paste(image.crop((400, 0, 402, 600)).point(lambda grey: grey * 0.5), (400, 0))
    assert mp.read(png(image), ocr=mp.Ocr(engine=engine)).markdown == " ".join(PROSE * 3)


def test_the_rules_of_a_closely_cropped_table_are_no_streaks(engine):
    image = picture(table(100, "grid"), "/MediaBox[19 0 291 100]")
    document = mp.read(png(image), ocr=mp.Ocr(engine=engine))
    assert [list(row) for row in document.tables[0].rows] == ROWS


def test_shaded_panels_side_by_side_are_read_one_by_one():
    left, right = ["Earnings", "Regular pay", "Holiday pay", "Night work"], ["Notes", "Rates rise", "in the", "spring"]
    content = "0.87 g 10 60 130 120 re 150 60 130 120 re f 0 g 268 58 m 290 58 l S "
    for rows, x in ((left, 20), (right, 160)):
        content += text(rows[0], x, 160, 12, "F2") + lines(rows[1:], x, 140, pitch=20)
    assert mp.read(scanned([content]), ocr=mp.Ocr()).text.split() == " ".join(left + right).split()


def test_the_key_of_a_chart_is_no_ideograph():
    keys = "0.5 g 20 118 9 9 re f 20 98 9 9 re f 0 g " + text("Wholesale", 45, 119) + text("Online", 45, 99)
    document = mp.read(scan(simple(lines(PROSE, 20, 170) + keys, entries="/MediaBox[0 0 300 200]"), 3), ocr=mp.Ocr())
    assert document.text.replace("•", "").split() == [*" ".join(PROSE).split(), "Wholesale", "Online"]


def test_fixed_pitch_is_code_among_prose_but_not_on_a_typed_page():
    rows = ["for ship in harbour if ship.is_waiting", "return the pilot of that ship"]
    typed = lines(rows, 20, 110, 10, "F4")
    mixed, alone = (
        mp.read(scanned([each]), ocr=mp.Ocr()).markdown for each in (lines(PROSE * 2, 20, 180) + typed, typed)
    )
    assert mixed.endswith("\n".join(["```", *rows, "```"])) and "`" not in alone


@pytest.mark.parametrize(("bar", "grey"), [(14, 0.5), (22, 0.3), (30, 0.55)])
def test_the_bars_of_a_chart_are_no_letters(bar, grey):
    heights = {"North": 25, "South": 60, "East": 16, "West": 45}
    content = lines(PROSE, 20, 170) + "40 50 m 260 50 l S "
    for at, (name, height) in enumerate(heights.items()):
        content += f"{grey} g {55 + 52 * at} 50 {bar} {height} re f 0 g " + text(name, 52 + 52 * at, 36)
    document = mp.read(scan(simple(content, entries="/MediaBox[0 0 300 200]"), 3), ocr=mp.Ocr())
    assert document.text.split() == [*" ".join(PROSE).split(), *heights]


@pytest.mark.parametrize("size", [7.1, 7.4])
def test_a_last_line_that_measures_a_little_off_stays_in_its_paragraph(size):
    full = "The harbour office keeps a store of spare parts for all the boats and ships,"
    rows = [full, full.lower().replace(",", "."), "Both halls hold anchors and chains."]
    content = lines(rows[:2], 14, 150, 8, pitch=10) + text(rows[2], 14, 130, size)
    assert mp.read(scanned([content]), ocr=mp.Ocr()).markdown == " ".join(rows)
