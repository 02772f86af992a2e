"""The runs of a page, which no public name shows."""

from builder import Pdf

from markitect_pdf.model.limits import Budget, Limits
from markitect_pdf.pdf.content.resources import Toolbox
from markitect_pdf.pdf.document.pages import find_pages, open_page
from markitect_pdf.pdf.drawn import draw
from markitect_pdf.pdf.syntax.file import PdfFile


def runs_of(file, number=1):
    pdf = PdfFile(file.build() if isinstance(file, Pdf) else file, Budget(Limits()), None)
    return draw(Toolbox(pdf), open_page(pdf, find_pages(pdf)[number - 1]), number, False, False).visible
