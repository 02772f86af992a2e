"""`locate`, tight to the words."""

import pickle
import re

import pikepdf
import pypdfium2
import pytest
from builder import simple, text
from font_builder import with_glyphs
from given import read_blocks
from pages import cells, prose
from reading import FIXTURES, resaved

import markitect_pdf as mp
from markitect_pdf import Block, TextLine

# The letters are not spaced as an estimate would have them.
KERNED = "BT /F4 10 Tf 100 700 Td [(mill)-500(race)-300(will)] TJ ET"
RACE = (129, 84, 153, 94)


def boxes(doc, words):
    start = doc.markdown.index(words)
    return [box for _, box in doc.locate(start, start + len(words))]


def test_a_document_and_a_segment_give_the_same_words():
    doc = mp.read(simple(prose(y=500), KERNED), structure=False)
    start = doc.markdown.index("race")
    assert doc.locate(start, start + 4) == ((2, RACE),)
    assert doc.segments[1].locate(5, 9, words=True) == (RACE,)
    assert doc.segments[1].locate(5, 9) == ((100, 84, 180, 94),)
    assert doc.locate(start - 1, start) == doc.locate(start, start) == doc.locate(10**6, 10**7) == ()


def test_markup_takes_no_room():
    link = "/Annots[<</Subtype/Link/Rect[99 695 125 712]/A<</S/URI/URI(https://a.org/mill-race-will)>>>>]"
    doc = mp.read(simple(KERNED, entries=link))
    assert "https://a.org/" in doc.markdown and boxes(doc, "https://a.org/mill-race-will") == []
    start = doc.markdown.rindex("race")
    assert doc.locate(start, start + 4) == ((1, RACE),)


def test_words_in_a_cell_and_a_raised_digit():
    rows = [["Site", "Depth"], ["Old Lock", "4.5"], ["New Lock", "2.0"]]
    power = "BT /F4 10 Tf 72 400 Td (is 10) Tj /F4 6 Tf 4 Ts (6) Tj 0 Ts /F4 10 Tf ( m) Tj ET"
    doc = mp.read(simple(cells(rows, [72, 200], font="F4") + power))
    assert boxes(doc, "New") == [(72, 224, 90, 234)]
    assert [(box[0], box[2]) for box in boxes(doc, "⁶")] == [(102, 105.6)]


@pytest.mark.parametrize(
    ("matrix", "expected"),
    [("0 1 -1 0", (292, 339, 302, 363)), ("0 -1 1 0", (298, 421, 308, 445)), ("-1 0 0 -1", (247, 390, 271, 400))],
)
def test_turned_lines(matrix, expected):
    doc = mp.read(simple(KERNED.replace("100 700 Td", f"{matrix} 300 400 Tm")))
    assert boxes(doc, "race") == [expected]


@pytest.mark.parametrize(
    ("drawn", "word", "first"),
    [
        ("םלוע 425 םולש", "שלום", 9),
        ("םלוע 425 םולש", "42", 5),
        ("םלוע 425 םולש", "עולם", 0),
        ("The words םלוע םולש mean hello", "שלום", 15),
        ("The words םלוע םולש mean hello", "mean", 20),
        ("םלוע ab cd םולש", "ab", 5),
        ("ابحرم ١٢٣ مالس", "١٢", 6),
    ],
)
def test_right_to_left_lines(drawn, word, first):
    [box] = boxes(with_glyphs(drawn), word)
    assert (box[0], box[2]) == (72 + 10 * first, 72 + 10 * (first + len(word)))


def test_text_across_a_line_is_not_taken_for_its_own():
    across = "BT /F4 10 Tf 0 1 -1 0 140 690 Tm (race race) Tj ET"
    assert (
        boxes(mp.read(simple(across + KERNED.replace("will", "will and more")), structure=False), "race w")[0][0] == 129
    )


@pytest.mark.parametrize("name", ["002-report-latex", "003-paper-chromium", "004-paper-writer"])
def test_words_agree_with_pdfium(name):
    path = FIXTURES / "specimens" / f"{name}.pdf"
    doc, pdf = mp.read(path), pypdfium2.PdfDocument(path)
    pages = [(page.get_textpage(), page.get_height()) for page in pdf]
    words = list(re.finditer(r"(?<= )[a-z]{4,}(?= \w)", doc.markdown))[::-3]
    right = 0
    for word in words:
        (number, (x0, y0, x1, y1)), *_ = doc.locate(*word.span())
        page, height = pages[number - 1]
        right += page.get_text_bounded(x0 + 0.5, height - y1 + 2, x1 - 0.5, height - y0 - 2).strip() == word[0]
    assert right >= 0.95 * len(words) > 20


def test_a_changed_file_gives_an_estimate(tmp_path):
    path = tmp_path / "a.pdf"
    path.write_bytes(simple(KERNED))
    doc = mp.read(path, structure=False)
    assert boxes(pickle.loads(pickle.dumps(doc)), "race") == [RACE]
    path.write_bytes(simple(text("mill race will", 100)))
    [box] = boxes(doc, "race")
    assert box != RACE and box == pytest.approx(RACE, abs=6)


def test_neither_the_password_nor_the_file_is_pickled():
    locked = resaved(simple(KERNED), encryption=pikepdf.Encryption(user="sesame", owner="sesame", R=4))
    doc = mp.read(locked, password="sesame", structure=False)
    assert boxes(doc, "race") == [RACE]
    assert b"sesame" not in pickle.dumps(doc) and b"%PDF" not in pickle.dumps(doc)


@pytest.mark.parametrize(
    ("words", "box", "expected"),
    [
        ("aaaa bbbb", (0, 0, 77, 10), (0, 0, 36, 10)),
        ("aaaa bbbb", (0, 0, 10, 77), (0, 41, 10, 77)),
        ("אאאא בב", (0, 0, 59, 10), (23, 0, 59, 10)),
        ("aaaa " * 500, (0, 0, 77, 10), (0, 0, 77, 10)),
    ],
)
def test_a_backend_with_only_lines_gets_estimates(words, box, expected):
    assert read_blocks([Block("paragraph", [TextLine(words, box)])]).locate(0, 4) == ((1, expected),)


def test_a_narrow_line_is_upright():
    assert read_blocks([Block("paragraph", [TextLine("il", (0, 0, 6, 10))])]).locate(0, 1) == ((1, (0, 0, 3, 10)),)


def test_lines_that_touch_keep_their_own_glyphs():
    tight = KERNED + " BT /F4 10 Tf 97 692 Td (race mill will race) Tj ET"
    assert boxes(mp.read(simple(tight), structure=False), "race") == [RACE]
