"""Chunks, saved figures and word boxes take work and memory in step with their job, and keep `cancel`."""

import gc
import os
import threading
import tracemalloc
import zlib

import pytest
from builder import Pdf, simple, stream, text
from given import Given, read_blocks
from PIL import Image
from test_figure_files import RGB, document, image

import markitect_pdf as mp
from markitect_pdf import Block, Cell, TextLine

GREY = "/ColorSpace/DeviceGray/BitsPerComponent 8"


def paragraph(line, count):
    return [Block("paragraph", [TextLine(line)] * count)]


def sections(count):
    return [Block("heading", [TextLine("Reach")], level=1), *paragraph("The weir is open.", 1)] * count


def spanned_table(count):
    cells = [Cell(row, 1, lines=[TextLine(f"Gauge {row}")]) for row in range(count)]
    return [Block("table", cells=[Cell(0, 0, rows=count, lines=[TextLine("North")]), *cells])]


@pytest.mark.parametrize(
    ("make", "max_size"),
    [
        (lambda count: paragraph("ebb and flood and ", count), 200),
        (lambda count: paragraph("潮汐" * 9, count), 200),
        (spanned_table, 400),
        (sections, 10**6),
    ],
    ids=["no sentence ends", "no spaces", "a cell spans all rows", "many sections"],
)
def test_chunks_measure_a_longer_text_no_more_often(make, max_size):
    def passes(count):
        whole, seen = read_blocks(make(count)), []
        whole.chunks(max_size, lambda piece: seen.append(len(piece)) or len(piece))
        return sum(seen) / len(whole.markdown)

    assert passes(2000) < 1.5 * passes(400)


def test_merged_sections_fit_even_if_they_measure_more_than_their_sum():
    def size(piece):
        return len(piece) + piece.count("#") ** 3

    whole = read_blocks(sections(40))
    chunks = whole.chunks(1000, size)
    assert max(size(each.markdown) for each in chunks) <= 1000 and len(chunks) < 40
    assert "\n\n".join(each.markdown for each in chunks) == whole.markdown


def test_cancel_stops_the_cutting_of_a_long_paragraph():
    cancel = threading.Event()
    chunks = mp.stream(b"", backend=Given(paragraph("ebb and flood and ", 500)), cancel=cancel).chunks(100)
    next(chunks)
    cancel.set()
    with pytest.raises(mp.PdfCancelledError):
        next(chunks)


def packed(width, height, entries=GREY, count=1):
    return image(zlib.compress(bytes(width * height * count)), entries + "/Filter/FlateDecode", (width, height))


def traced(work):
    """What it gives, the memory that is then still held, and the peak."""
    tracemalloc.start()
    try:
        found = work()
        gc.collect()
        return found, *tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("size", "entries", "matrix"),
    [
        ((1, 60_000), GREY, "200 0 0 100 100 400"),
        ((1, 60_000), "/ColorSpace/DeviceGray/BitsPerComponent 1", "200 0 0 -100 100 500"),
        ((60_000, 1), GREY, "0 100 200 0 100 400"),
    ],
)
def test_a_thin_image_takes_no_more_memory_than_a_square_one(tmp_path, size, entries, matrix):
    square, thin = (document(packed(*each, entries), matrix) for each in ((300, 200), size))
    mp.save_figures(square, tmp_path)
    usual, ((saved,), _, peak) = (traced(lambda file=file: mp.save_figures(file, tmp_path)) for file in (square, thin))
    assert Image.open(saved.path).size == (1, 60_000) and peak < 3 * usual[2]


class Counting:
    looks = 0

    def is_set(self):
        self.looks += 1
        return False


@pytest.mark.parametrize(("space", "count"), [("/DeviceCMYK", 4), ("[/Lab<</WhitePoint[1 1 1]>>]", 3)])
def test_cancel_is_heard_while_colours_are_converted(tmp_path, space, count):
    def looks(width):
        file = document(packed(width, 2, f"/ColorSpace{space}/BitsPerComponent 8", count))
        mp.save_figures(file, tmp_path, cancel=(cancel := Counting()))
        return cancel.looks

    assert looks(500_000) > looks(2) + 10


@pytest.mark.parametrize(
    ("pixel", "entries", "matte", "expected"),
    [
        ([51, 20, 0], RGB, "0 0 0", (255, 100, 0)),
        ([255, 224, 204], RGB, "1 1 1", (255, 100, 0)),
        ([20], GREY, "0", (100, 100, 100)),
        ([0], "/ColorSpace[/Indexed/DeviceRGB 0<331400>]/BitsPerComponent 8", "0 0 0", (255, 100, 0)),
        ([51, 20, 0], RGB, "", (51, 20, 0)),
    ],
)
def test_a_matte_is_taken_out_of_the_colours(tmp_path, pixel, entries, matte, expected):
    file = document(image(bytes(pixel * 4), entries + "/SMask MASK"), mask=image(b"3333", f"{GREY}/Matte[{matte}]"))
    (saved,) = mp.save_figures(file, tmp_path)
    assert Image.open(saved.path).convert("RGBA").getpixel((0, 0)) == (*expected, 51)


def test_a_figure_is_whole_when_its_name_appears(tmp_path, monkeypatch):
    """Another process saves the same figure at the last moment."""
    file, link = document(packed(2, 2)), os.link

    def late(draft, path):
        assert not os.path.exists(path)
        monkeypatch.undo()
        mp.save_figures(file, tmp_path)
        link(draft, path)

    monkeypatch.setattr(os, "link", late)
    (saved,) = mp.save_figures(file, tmp_path)
    assert os.link is link and list(map(str, tmp_path.iterdir())) == [saved.path]


def test_figures_are_saved_where_there_are_no_links(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    (saved,) = mp.save_figures(document(packed(2, 2)), tmp_path)
    assert list(map(str, tmp_path.iterdir())) == [saved.path] and Image.open(saved.path).size == (2, 2)


def test_locating_does_not_keep_the_file(tmp_path):
    pdf, page = Pdf(), text("Will it flood")
    pdf.add(stream(bytes(2**23)))
    pdf.page(page)
    (tmp_path / "a.pdf").write_bytes(pdf.build())
    whole, expected = mp.read(tmp_path / "a.pdf"), mp.read(simple(page)).locate(5, 7)
    boxes, held, _ = traced(lambda: whole.locate(5, 7))
    assert boxes == expected and held < 2**20
