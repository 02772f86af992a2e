"""Limits, the clock and threads. Nothing here measures time: the clock is counted, or faked."""

import itertools
import os
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
from builder import Pdf, assemble, deflated, lines, simple, stream, text
from reading import FIXTURES, HELLO, SAMPLE, kinds, plain, resaved, with_content, with_info

import markitect_pdf
from markitect_pdf import (
    InvalidOptionError,
    LimitExceededError,
    Limits,
    PdfCancelledError,
    PdfTimeoutError,
    SourceError,
)

SMALL = Limits(max_page_operators=50_000, max_amplification=5)


def forms(depth, calls, last=""):
    pdf = Pdf()
    form = pdf.add(stream(last, "/Subtype/Form"))
    for _ in range(depth):
        form = pdf.add(stream("/X Do " * calls, f"/Subtype/Form/Resources<</XObject<</X {form}>>>>"))
    pdf.page(HELLO + "/X Do", resources=f"/XObject<</X {form}>>")
    return pdf.build()


def repeated_page(count, content=HELLO, entries=""):
    pdf = Pdf()
    pdf.page(content, entries=entries)
    pdf.pages *= count
    return pdf.build()


@pytest.mark.parametrize(
    ("name", "value", "file"),
    [
        ("max_file_bytes", 1000, SAMPLE),
        ("max_pages", 2, SAMPLE),
        ("max_objects", 5, SAMPLE),
        ("max_objects", 5, resaved(SAMPLE, True)),
        ("max_objects", 5, SAMPLE[: SAMPLE.index(b"xref")]),
        ("max_object_bytes", 1000, with_info("/X[" + "1 " * 1000 + "]")),
        ("max_stream_bytes", 1000, with_content(deflated(HELLO + " " * 1000))),
        ("max_decoded_bytes", 1500, SAMPLE),
        ("max_page_operators", 50, SAMPLE),
        ("max_operators", 1000, SAMPLE),
        ("max_page_runs", 5, SAMPLE),
        ("max_nesting", 8, with_info("/X" + "[" * 9 + "/a" + "]" * 9)),
        ("max_nesting", 8, forms(9, 1)),
        ("max_output_bytes", 150, simple(lines(["ééé ééé"] * 15))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_limit_is_named_with_the_way_to_raise_it(name, value, file):
    with pytest.raises(
        LimitExceededError, match=rf"{name} \({value:,}\); raise it with limits=Limits\({name}="
    ) as error:
        plain(file, limits=Limits(**{name: value}))
    assert error.value.code == "source.pdf.limit_exceeded"
    assert plain(file).text


def test_a_chain_of_references_is_cut():
    pdf = Pdf()
    pdf.page(HELLO)
    title = pdf.add("(Far)")
    for _ in range(5):
        title = pdf.add(title)
    file = pdf.build(trailer=f"/Info<</Title {title}>>")
    assert plain(file).metadata.title == "Far"
    doc = plain(file, limits=Limits(max_reference_chain=3))
    assert (doc.text, doc.metadata.title) == ("Hello", None)
    assert "max_reference_chain" in doc.diagnostics[0].message


def _listed_often():
    pdf = Pdf()
    pdf.page(entries=f"/Contents[{(pdf.add(deflated('1 w 2 w ' * 100)) + ' ') * 5000}]")
    return pdf.build()


@pytest.mark.parametrize(
    "file",
    [
        _listed_often(),
        forms(12, 10),
        forms(2, 10, text("word " * 300)),
        repeated_page(1000),
        repeated_page(20, entries="/Annots[" + "0 " * 20_000 + "]"),
        repeated_page(60, entries="/MediaBox[0 0 612 792" + " 0" * 20_000 + "]"),
    ],
    ids=["one stream", "forms", "a form's text", "one page", "annotations", "a long array"],
)
def test_a_small_file_cannot_ask_for_much_by_repeating_itself(file):
    with pytest.raises(LimitExceededError, match=r"max_amplification|max_page_operators"):
        plain(file, limits=SMALL)


def test_a_larger_file_earns_more_work():
    assert plain(repeated_page(200) + b" " * 50_000, limits=SMALL).metadata.pages == 200


def test_a_long_dictionary_that_all_pages_share_is_paid_for_once():
    pdf = Pdf()
    shared = pdf.add("<<" + "".join(f"/Name{n} {n}" for n in range(30_000)) + ">>")
    for _ in range(10):
        pdf.page(HELLO + "/Name1 gs", resources=f"/ExtGState {shared}", entries=f"/Annots[{_objects(pdf, 1100)}]")
    assert plain(pdf.build(), limits=Limits(max_operators=700_000)).quality.extracted_page_count == 10


def _objects(pdf, count):
    return " ".join(pdf.add("<<>>") for _ in range(count))


def test_cycles_and_fan_outs_are_cut():
    nodes = [f"<</Type/Pages/Kids[{f'{number + 1} 0 R ' * 10}]>>" for number in range(2, 14)]
    page = "<</Type/Page/Contents 15 0 R/Resources<</XObject<</X 15 0 R>>>>>>"
    doc = plain(assemble(["<</Pages 2 0 R>>", *nodes, page, stream("/X Do", "/Subtype/Form")]))
    assert (doc.metadata.pages, "repaired" in kinds(doc)) == (10, True)


def test_a_plot_with_very_many_markers_is_read():
    pdf = Pdf()
    marker = pdf.add(stream("0 0 m 1 1 l S " * 20, "/Subtype/Form"))
    pdf.page("/M Do " * 20_000 + HELLO, resources=f"/XObject<</M {marker}>>")
    assert plain(pdf.build(), limits=Limits(max_page_operators=200_000)).text == "Hello"


def test_an_attachment_that_is_too_large_costs_only_itself():
    pdf = Pdf()
    pdf.page(HELLO)
    file = pdf.build(f"/AF[<</F(big.bin)/EF<</F {pdf.add(deflated(bytes(5000)))}>>>>]")
    doc = plain(file, limits=Limits(max_stream_bytes=1000))
    assert (doc.text, doc.attachments[0].size, kinds(doc)) == ("Hello", None, {"unreadable_attachment": ()})


@pytest.mark.parametrize("value", [0, -1, 1.5, True, "9", None])
def test_a_limit_must_be_a_positive_whole_number(value):
    with pytest.raises(InvalidOptionError, match=r"limits\.max_pages"):
        Limits(max_pages=value)


class After:
    """Set from its nth look on."""

    def __init__(self, looks):
        self.left = looks

    def is_set(self):
        self.left -= 1
        return self.left < 0


@pytest.mark.parametrize(
    "file",
    [
        simple("1 w 2 w " * 500_000),
        with_info("/X[" + "/a " * 1_000_000 + "]"),
        with_info("/X(" + "(a)" * 100_000 + ")"),
        with_content(stream(b"\x81 " * 100_000, "/Filter/RunLengthDecode")),
        forms(12, 10),
    ],
    ids=["operators", "array", "string", "filter", "forms"],
)
def test_cancel_is_looked_at_inside_one_page_or_object(file):
    assert plain(simple(HELLO), cancel=After(200)).text == "Hello"
    with pytest.raises(PdfCancelledError) as error:
        plain(file, cancel=After(200))
    assert error.value.code == "source.pdf.cancelled"


@pytest.mark.parametrize("structure", [False, True])
def test_cancel_is_looked_at_between_the_long_lines_of_a_crowded_page(structure):
    file = simple("".join(text(f"w{at}", 20 + at % 40 * 14, 20 + at // 40 * 2.5, 1) for at in range(12_000)))
    looks = After(10**6)
    assert len(markitect_pdf.read(file, structure=structure, cancel=looks).text.split()) == 12_000
    assert 10**6 - looks.left > 12_000 / 40


@pytest.mark.parametrize(("options", "texts"), [({}, ["One", "Two"]), ({"max_segments": 1}, ["One\n\nTwo"])])
def test_a_stream_has_yielded_the_finished_pages_by_the_timeout(monkeypatch, options, texts):
    monkeypatch.setattr("markitect_pdf.model.limits.monotonic", itertools.count().__next__)
    file, taken = simple(text("One"), text("Two"), "1 w 2 w " * 200_000), []
    pages = markitect_pdf.stream(file, structure=False, timeout=100, **options)
    with pytest.raises(PdfTimeoutError, match="timeout of 100 s") as error:
        taken.extend(segment.text for segment in pages)
    assert (taken, pages.quality, error.value.code) == (texts, None, "source.pdf.timeout")


def test_an_event_cancels_between_pages():
    cancel = threading.Event()
    pages = markitect_pdf.stream(SAMPLE, cancel=cancel)
    assert next(pages).provenance.page == 1
    cancel.set()
    with pytest.raises(PdfCancelledError):
        next(pages)


def test_a_stream_keeps_no_page():
    def peak(count):
        file = repeated_page(count, lines(["Some ordinary words that fill a line of the page."] * 40))
        tracemalloc.start()
        try:
            assert sum(1 for _ in markitect_pdf.stream(file, structure=False)) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(110) - peak(10) < 100 * 2000  # less than each page's text


def test_threads_read_different_documents_at_once():
    files = [SAMPLE, resaved(SAMPLE, True), FIXTURES / "japanese.pdf", simple(HELLO)] * 4
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            together = list(pool.map(markitect_pdf.read, files))
    finally:
        sys.setswitchinterval(interval)
    assert together == list(map(markitect_pdf.read, files))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_path_must_lead_to_a_regular_file(tmp_path):
    os.mkfifo(tmp_path / "pipe.pdf")
    with pytest.raises(SourceError, match="not a regular file"):
        plain(tmp_path / "pipe.pdf")


def test_an_endless_file_object_is_refused():
    class Endless:
        def read(self, size=-1):
            return bytes(1000)

    with pytest.raises(LimitExceededError, match="max_file_bytes"):
        plain(Endless(), limits=Limits(max_file_bytes=10_000))
