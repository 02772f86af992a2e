"""Short ways to read a file and look at the result, for tests in which structure does not matter."""

import io
from pathlib import Path

import pikepdf
from builder import Pdf, text

import markitect_pdf

FIXTURES = Path(__file__).parent.parent / "fixtures"
SAMPLE = (FIXTURES / "sample.pdf").read_bytes()
HELLO = text("Hello")


def plain(file, **options):
    return markitect_pdf.read(file, structure=False, **options)


def kinds(result):
    """Each kind of diagnostic, with its pages."""
    return {each.code.removeprefix("source.pdf."): each.pages for each in result.diagnostics}


def message(result, kind):
    return next(each.message for each in result.diagnostics if each.code == f"source.pdf.{kind}")


def with_info(entries, catalog=""):
    pdf = Pdf()
    pdf.page(HELLO)
    return pdf.build(catalog, f"/Info {pdf.add(f'<<{entries}>>')}")


def with_content(stream_object):
    pdf = Pdf()
    pdf.page(entries=f"/Contents {pdf.add(stream_object)}")
    return pdf.build()


def resaved(file, object_streams=False, **how):
    """The file as qpdf writes it."""
    out, mode = io.BytesIO(), pikepdf.ObjectStreamMode
    with pikepdf.open(io.BytesIO(file)) as pdf:
        pdf.save(out, object_stream_mode=mode.generate if object_streams else mode.disable, static_id=True, **how)
    return out.getvalue()
