"""Files that real producers make from our own text."""

import io
from pathlib import Path

import fpdf
import pikepdf
import pytest
import reportlab
from reading import SAMPLE, kinds, plain, resaved
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from markitect_pdf import read

VERA = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"
WORDS = "The café (by the pier) costs £4.50 \\ day"


def _reportlab(font, words, **how):
    canvas = Canvas(io.BytesIO(), invariant=True, **how)
    canvas.setTitle("Marées 日本")
    for page in (1, 2):
        canvas.setFont(font, 11)
        canvas.drawString(72, 700, words)
        canvas.bookmarkPage(f"p{page}")
        canvas.addOutlineEntry(f"Part {page}", f"p{page}", page - 1)
        canvas.showPage()
    return canvas.getpdfdata()


@pytest.mark.parametrize("how", [{"pageCompression": 0}, {"pageCompression": 1}, {"encrypt": "secret"}], ids=str)
def test_reportlab(how):
    pdfmetrics.registerFont(TTFont("Vera", VERA))
    pdfmetrics.registerFont(UnicodeCIDFont("HeiseiMin-W3"))
    for font, words in (("Times-Roman", WORDS), ("Vera", WORDS), ("HeiseiMin-W3", "港の潮を測る")):
        doc = plain(_reportlab(font, words, **how), password="secret")
        assert (doc.text, doc.metadata.title, kinds(doc)) == (f"{words}\n\n{words}", "Marées 日本", {})
        assert [(each.title, each.level, each.page) for each in doc.metadata.outline] == [
            ("Part 1", 1, 1),
            ("Part 2", 2, 2),
        ]


@pytest.mark.parametrize("font", ["helvetica", "vera"])
@pytest.mark.parametrize("method", [None, "RC4", "AES_128", "AES_256", "NO_ENCRYPTION"])
def test_fpdf2(font, method):
    pdf = fpdf.FPDF()
    pdf.add_font("vera", fname=VERA)
    pdf.set_font(font, size=11)
    pdf.set_title("Marées")
    pdf.add_page()
    pdf.multi_cell(90, text=" ".join([WORDS] * 6), align="J")
    pdf.embed_file(bytes=b"1,2\n", basename="heights.csv")
    if method:
        pdf.set_encryption(owner_password="boss", encryption_method=fpdf.enums.EncryptionMethod[method])
    doc = plain(pdf.output())
    assert (doc.text.split(), doc.metadata.title, kinds(doc)) == (WORDS.split() * 6, "Marées", {})
    assert [(each.name, each.size) for each in doc.attachments] == [("heights.csv", 4)]


@pytest.mark.parametrize("object_streams", [False, True])
@pytest.mark.parametrize("how", [{}, {"linearize": True}, {"qdf": True}, {"normalize_content": True}], ids=str)
def test_qpdf_changes_nothing(object_streams, how):
    doc, original = read(resaved(SAMPLE, object_streams, **how), strict=True), read(SAMPLE)
    assert (doc.markdown, doc.metadata, kinds(doc)) == (original.markdown, original.metadata, {})
    assert doc.attachments[0].digest == original.attachments[0].digest


def test_pages_that_qpdf_merged_turned_and_wrapped_in_a_form():
    out = io.BytesIO()
    with pikepdf.open(io.BytesIO(SAMPLE)) as sample, pikepdf.new() as merged:
        merged.pages.append(sample.pages[1])
        merged.pages[0].rotate(90, relative=True)
        merged.add_blank_page().add_overlay(sample.pages[0])
        merged.save(out)
    first, second, _ = [each.text for each in plain(SAMPLE).segments]
    assert [each.text for each in plain(out.getvalue(), strict=True).segments] == [second, first]
