"""The runs and tags of a page, which no public name shows."""

from builder import Pdf

from markitect_pdf.model.limits import Budget, Limits
from markitect_pdf.pdf.content.resources import Toolbox
from markitect_pdf.pdf.document.pages import find_pages, open_page
from markitect_pdf.pdf.document.tags import Tags
from markitect_pdf.pdf.drawn import draw
from markitect_pdf.pdf.syntax.file import PdfFile


def _drawn(file, tagged):
    pdf = PdfFile(file.build() if isinstance(file, Pdf) else file, Budget(Limits()), "")
    return pdf, draw(Toolbox(pdf), open_page(pdf, find_pages(pdf)[0]), 1, tagged, tagged)


def runs_of(file):
    return _drawn(file, False)[1].visible


def tags_of(file):
    """By the text of each run."""
    pdf, drawn = _drawn(file, True)
    tags = Tags(pdf).of_page(drawn.page.entries, [run.mark for run in drawn.visible])
    return {run.text: tags.get(run.mark) for run in drawn.visible}
