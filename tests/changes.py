"""Changes to a PDF that should not change its structure: its size, its order of drawing, and its letters' case."""

import io
import re
import string
from dataclasses import replace

import pikepdf

import markitect_pdf
from markitect_pdf.backends.stdlib import StdlibBackend

_ETHIOPIC = "".join(map(chr, range(0x1200, 0x1200 + 52)))  # it has spaces between words, and no case
_TO_CASELESS = str.maketrans(string.ascii_letters, _ETHIOPIC)
_FROM_CASELESS = str.maketrans(_ETHIOPIC, string.ascii_letters)
_MATHS_FONT = re.compile(r"(?i)math|^cm(?:mi|sy|ex)|^ms[ab]m")


def scaled(source, factor):
    """The file with all its pages at another size."""

    def scale(entries, *keys):
        for key in filter(entries.__contains__, keys):
            entries[key] = [factor * float(each) for each in entries[key]]

    with pikepdf.open(source) as pdf:
        for page in pdf.pages:
            page.MediaBox = list(page.mediabox)
            scale(page.obj, "/MediaBox", "/CropBox")
            page.contents_add(f"{factor} 0 0 {factor} 0 0 cm\n".encode(), prepend=True)
            for annotation in page.obj.get("/Annots") or ():
                scale(annotation or {}, "/Rect", "/QuadPoints")
        pdf.save(out := io.BytesIO())
    return out.getvalue()


class _Changed:
    """Our own backend, with a change to each page's runs."""

    name = "changed"

    def __init__(self, change, retitle=str):
        self._change, self._retitle = change, retitle

    def open(self, data, options, budget):
        self._document = StdlibBackend().open(data, options, budget)
        return self

    def __getattr__(self, name):
        return getattr(self._document, name)

    def metadata(self):
        own = self._document.metadata()
        return replace(own, outline=tuple(replace(each, title=self._retitle(each.title)) for each in own.outline))

    def page(self, number):
        return self.preview(number, True)

    def preview(self, number, whole):
        page = self._document.preview(number, whole)
        return page._replace(content=page.content._replace(runs=self._change(page.content.runs)))


def _line_by_line(runs):
    pieces = []  # runs that stand close together on a line stay together, with their scripts
    for run in (each for each in runs if not each.style.angle):
        last = pieces[-1][-1] if pieces else None
        em = max(run.size, last.size) if last else 0
        if last and -1.2 * em < run.x0 - last.x1 < 0.7 * em and abs(run.y - last.y) < 0.6 * em:
            pieces[-1].append(run)
        else:
            pieces.append([run])
    rows, top = [], None
    for main, piece in sorted(((max(each, key=lambda run: run.size), each) for each in pieces), key=lambda p: p[0].y):
        if top is None or main.y - top.y > 0.5 * min(main.size, top.size):
            rows.append([])
            top = main
        rows[-1].append(piece)
    level = [run for row in rows for piece in sorted(row, key=lambda piece: piece[0].x0) for run in piece]
    return level + [run for run in runs if run.style.angle]


def read_line_by_line(source):
    """As if each page were drawn across its whole width, from the top, as a scan is read."""
    return markitect_pdf.read(source, backend=_Changed(_line_by_line)).markdown


class _CaselessGlyphs:
    def __init__(self, source):
        self._source = source

    def glyphs(self, run):
        return [(text.translate(_TO_CASELESS), *edges) for text, *edges in self._source.glyphs(run)]


def _caseless(runs):
    for run in runs:
        if not _MATHS_FONT.search(run.style.font):
            run.text, run.source = run.text.translate(_TO_CASELESS), run.source and _CaselessGlyphs(run.source)
    return runs


def read_without_case(source):
    """As if its letters were those of a script without case. The result has its own letters again."""
    backend = _Changed(_caseless, lambda title: title.translate(_TO_CASELESS))
    return markitect_pdf.read(source, backend=backend).markdown.translate(_FROM_CASELESS)
