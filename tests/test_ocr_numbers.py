"""Numbers come out as they are printed, or in doubt."""

import pytest
from builder import lines, simple, text
from PIL import Image, ImageOps
from scanner import either_engine, picture, png, scanned  # noqa: F401

import markitect_pdf as mp
from tools.specimens.scans import scan

PAGE = "/MediaBox[0 0 300 200]"
ROWS = [["Item", "Stock", "Price"], ["Anchor", "4", "120.50"], ["Lamp", "7", "38.00"], ["Rope", "12", "64.25"]]
BEFORE, AFTER = "The store has kept these parts since 1987.", "Ask at the desk for the other 64 parts."
PLACED = [(BEFORE, 20, 180)]
PLACED += [(cell, 20 + 100 * column, 150 - 18 * at) for at, row in enumerate(ROWS) for column, cell in enumerate(row)]
PLACED += [(AFTER, 20, 55)]
PRICES = "".join(text(*each) for each in PLACED)


class Hesitant:
    """It knows the page, and is unsure of one of its texts."""

    name = "hesitant"

    def __init__(self, about):
        self.about = about

    def read(self, image):
        border = (image.width - 900) // 2
        for words, x, y in PLACED:
            left, top = border + 3 * x, border + 3 * (191 - y)
            area = image.crop((left, top, left + (280 if len(words) < 9 else 700), top + 36))
            x0, y0, x1, y1 = ImageOps.invert(area).point(lambda ink: 255 * (ink > 128)).getbbox()
            yield mp.OcrText(words, (left + x0, top + y0, left + x1, top + y1), 0.6 if words == self.about else 0.99)


@pytest.mark.parametrize(
    ("about", "doubted"), [("64.25", [False, True, False]), (AFTER, [False, False, True]), ("Lamp", [False] * 3)]
)
@pytest.mark.parametrize("jobs", [None, 2])
def test_an_unsure_number_gives_its_own_table_and_chunk_a_doubt(about, doubted, jobs):
    document = mp.read(scanned([PRICES], ""), ocr=mp.Ocr(engine=Hesitant(about), min_text_length=0), jobs=jobs)
    (table,) = document.tables
    assert ([list(row) for row in table.rows], table.doubts) == (ROWS, ("unsure_number",) * doubted[1])
    assert ["unsure_number" in chunk.doubts for chunk in document.chunks(max_size=125)] == doubted


def test_a_chunk_has_the_doubt_without_structure_too():
    document = mp.read(scanned([PRICES]), ocr=mp.Ocr(engine=Hesitant("64.25")), structure=False)
    assert [chunk.doubts for chunk in document.chunks()] == [("unsure_number",)]


def test_a_blotted_digit_is_in_doubt_and_clear_ones_are_not(engine):
    clear, blotted = (picture(PRICES) for _ in range(2))
    blotted.paste(Image.blend(clear.crop((676, 230, 694, 262)), clear.crop((710, 230, 728, 262)), 0.5), (676, 230))
    doubts = [mp.read(png(each), ocr=mp.Ocr(engine=engine)).tables[0].doubts for each in (clear, blotted)]
    assert doubts == [(), ("unsure_number",)]


def test_the_number_after_a_section_sign_is_no_note_mark():
    content = text("\xa7 3", 140, 160, 12, "F2") + text("\xa7 7", 140, 100, 12, "F2")
    content += text(BEFORE, 20, 130) + text(AFTER, 20, 70)
    markdown = mp.read(scan(simple(content, entries=PAGE), seed=1), ocr=mp.Ocr()).markdown.replace(" ", "")
    assert "§3" in markdown and "§7" in markdown


def test_the_points_of_faint_print_are_no_dirt():
    rows = ["Marital status: single. Rate: 10.50 in 2.5 hours.", "Limit: 4.1 miles. Minimum: 0.75 of it."] * 3
    image = picture(lines(rows, 20, 160, 8, pitch=14)).point(lambda grey: 255 - (255 - grey) ** 2 // 255)
    assert mp.read(png(image), ocr=mp.Ocr()).text.split() == " ".join(rows).split()


def test_a_raised_note_mark_does_not_join_the_number_before_it():
    marked = "BT /F1 12 Tf 20 160 Td (The fee is the same since 1987) Tj /F1 8 Tf 4.5 Ts (2) Tj 0 Ts ET "
    assert "since 1987²" in mp.read(scanned([marked + text(AFTER, 20, 145, 12)]), ocr=mp.Ocr()).markdown


def test_narrow_letters_and_digits_that_repeat_are_all_read():
    rows = ["gestellt.", "fill 1999", "11,100"]
    content = "55 Tz " + lines(rows, 20, 170, 12, pitch=30)
    assert mp.read(scanned([content]), ocr=mp.Ocr()).text.split() == " ".join(rows).split()
