"""A backend whose pages are the blocks that it was given."""

import markitect_pdf
from markitect_pdf import Metadata, Page


class Given:
    name = "given"

    def __init__(self, *pages):
        self.pages = pages

    def open(self, *_):
        return self

    def metadata(self):
        return Metadata(pages=len(self.pages))

    def page(self, number):
        return Page(self.pages[number - 1])

    def files(self, _):
        return ()

    def notices(self):
        return ()

    unlock = close = notices


def read_blocks(*pages, **options):
    return markitect_pdf.read(b"", backend=Given(*pages), **options)
