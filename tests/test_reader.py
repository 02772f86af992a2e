"""`read`, `stream` and `inspect`: sources, options, results, diagnostics and quality."""

import dataclasses
import hashlib
import io
import os
import pickle
import subprocess
import sys
from inspect import Parameter, signature

import pytest
from builder import simple, text
from reading import FIXTURES, HELLO, SAMPLE, kinds, message, plain

from markitect_pdf import (
    Block,
    CorruptPdfError,
    Diagnostic,
    DigestMismatchError,
    InternalError,
    InvalidOptionError,
    LimitExceededError,
    Limits,
    Metadata,
    Ocr,
    Options,
    Page,
    SourceError,
    TextLine,
    inspect,
    read,
    stream,
)
from markitect_pdf.render import inline

FIVE = simple(*(text(f"Page {n}") for n in range(1, 6)))
SCAN = "612 0 0 792 0 0 cm BI/W 1/H 1/BPC 8/CS/G ID x EI"


def sha256(data):
    return "sha256:" + hashlib.sha256(data).hexdigest()


def test_every_kind_of_source_gives_the_same_result():
    path = FIXTURES / "sample.pdf"
    docs = list(map(read, (path, str(path), SAMPLE, bytearray(SAMPLE), memoryview(SAMPLE), io.BytesIO(SAMPLE))))
    assert len({(doc.markdown, doc.source_digest, doc.segments[0].id) for doc in docs}) == 1
    assert [doc.source_path for doc in docs] == [str(path)] * 2 + [None] * 4


@pytest.mark.parametrize(("name", "cause"), [("missing.pdf", "no such file"), ("", "folder"), ("a\0b", "not readable")])
def test_a_bad_path_is_named(tmp_path, name, cause):
    with pytest.raises(SourceError, match=cause):
        read(f"{tmp_path}/{name}")


@pytest.mark.parametrize("source", [None, 3, [SAMPLE], io.StringIO("text")], ids=type)
def test_a_source_of_the_wrong_type(source):
    with pytest.raises(InvalidOptionError, match="source must be"):
        read(source)


def test_segments_and_provenance():
    file = b"junk" + simple(text("One"), "", text("Three"))
    doc = plain(file)
    assert [dataclasses.astuple(each.provenance) for each in doc.segments] == [
        (None, sha256(file), 1, None, "8 0"),
        (None, sha256(file), 3, None, "12 0"),
    ]
    assert [each.id for each in doc.segments] == [f"{sha256(file)[7:23]}-p{page}" for page in (1, 3)]
    assert (doc.digest, doc.segments[1].digest) == (sha256(b"One\n\nThree"), sha256(b"Three"))


def test_a_page_with_only_hidden_text_keeps_it_within_reach():
    doc = plain(simple("3 Tr " + HELLO, text("Seen")))
    assert (doc.text, doc.quality.skipped_pages) == ("Seen", (1,))
    assert [each.text for each in doc.segments[0].set_aside] == ["Hello"]


@pytest.mark.parametrize(
    ("selection", "pages"), [("2", [2]), ("4-", [4, 5]), (" 5 , 1 - 2,2", [1, 2, 5]), ("1-5", [1, 2, 3, 4, 5])]
)
def test_page_range(selection, pages):
    doc = plain(FIVE, page_range=selection)
    assert [each.text for each in doc.segments] == [f"Page {n}" for n in pages]
    assert (doc.quality.selected_pages, doc.quality.page_count) == (tuple(pages), 5)


def test_a_segment_does_not_depend_on_the_range():
    assert [read(SAMPLE, page_range=str(n)).segments[0] for n in (1, 2, 3)] == list(read(SAMPLE).segments)


@pytest.mark.parametrize("selection", ["6", "2-6", "6-"])
def test_a_range_past_the_end_is_refused(selection):
    with pytest.raises(InvalidOptionError, match="page 6, but the last page is 5"):
        read(FIVE, page_range=selection)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("page_range", value) for value in ("", "0", "3-1", "a", "1,,2", "-2", "١", 3)),
        *(("timeout", value) for value in (0, True, float("nan"), "1")),
        *(("max_segments", value) for value in (0, 1.0, True)),
        ("max_text_bytes", -1),
        ("structure", 1),
        ("page_separator", "\0"),
        ("password", b"x"),
        ("expected_digest", "abc"),
        ("limits", {}),
        ("cancel", True),
        ("progress", 1),
        ("backend", 1),
        ("ocr", True),
        ("pages", "1"),
    ],
)
def test_a_bad_option_is_refused_by_name_before_the_source_is_opened(name, value):
    with pytest.raises(InvalidOptionError, match=name):
        read("missing.pdf", **{name: value})


def test_the_password_is_in_no_repr_or_fingerprint():
    assert "secret" not in repr(Options(password="secret"))
    prints = [plain(FIVE, **each).options_fingerprint for each in ({}, {"password": "secret"}, {"page_range": "1"})]
    assert prints[0] == prints[1] != prints[2]


def test_page_breaks_and_separator():
    doc = plain(FIVE, page_range="2-3", include_page_breaks=True, page_separator="\n\f")
    assert doc.markdown == "<!-- page: 2 -->\n\nPage 2\n\f<!-- page: 3 -->\n\nPage 3"
    assert doc.text == "Page 2\n\fPage 3"


def test_normalize_whitespace():
    file = simple(text("a  b"))
    assert (plain(file).text, plain(file, normalize_whitespace=False).text) == ("a b", "a  b")


def test_expected_digest():
    assert plain(FIVE, expected_digest=sha256(FIVE)[7:].upper()).source_digest == sha256(FIVE)
    with pytest.raises(DigestMismatchError, match=sha256(FIVE)):
        plain(FIVE, expected_digest=sha256(b""))


def test_progress_counts_every_selected_page():
    calls = []
    plain(simple(HELLO, "", HELLO, HELLO), page_range="2-", progress=lambda *call: calls.append(call))
    assert calls == [(1, 3), (2, 3), (3, 3)]


def test_max_segments_merges_and_loses_nothing():
    doc = plain(FIVE, max_segments=2)
    first, rest = doc.segments
    assert (doc.markdown, first.text, rest.digest) == (plain(FIVE).markdown, "Page 1", sha256(rest.markdown.encode()))
    assert [(b.page, rest.markdown[b.start : b.end]) for b in rest.blocks] == [(n, f"Page {n}") for n in range(2, 6)]
    assert (kinds(doc), doc.quality.warning_count) == ({"pages_merged": (2, 3, 4, 5)}, 1)
    assert kinds(plain(FIVE, max_segments=5)) == {}


def test_max_text_bytes_cuts_later_text():
    doc = plain(FIVE, max_text_bytes=18)
    assert (doc.text, kinds(doc)) == ("Page 1\n\nPage 2\n\nPa", {"text_truncated": (3, 4, 5)})
    assert (doc.quality.lossiness, doc.quality.skipped_pages) == ("high", (4, 5))
    assert kinds(plain(FIVE, max_text_bytes=38)) == {}
    with pytest.raises(LimitExceededError, match="max_text_bytes"):
        plain(FIVE, max_text_bytes=37, strict=True)


@pytest.mark.parametrize("options", [{}, {"include_page_breaks": True, "max_segments": 1}])
def test_max_text_bytes_is_never_passed(options):
    for quota in range(1, 900, 23):
        doc = read(SAMPLE, max_text_bytes=quota, **options)
        assert max(len(doc.markdown.encode()), len(doc.text.encode())) <= quota
        assert plain(SAMPLE).text.startswith(doc.text[:10])


def test_one_diagnostic_per_kind_with_its_pages():
    doc = plain(simple(HELLO, HELLO, "", HELLO, "", "", ""))
    assert [(each.severity, each.code, each.message, each.pages) for each in doc.diagnostics] == [
        ("warning", "source.pdf.empty_pages", "pages have no text (pages 3, 5-7)", (3, 5, 6, 7))
    ]


def test_a_long_list_of_pages_is_cut_only_in_the_message():
    doc = plain(simple(*[HELLO, ""] * 300))
    assert len(message(doc, "empty_pages")) <= 1024
    assert kinds(doc)["empty_pages"] == tuple(range(2, 601, 2))


@pytest.mark.parametrize(
    ("pages", "coverage", "lossiness", "confidence", "needs_ocr"),
    [
        ([HELLO, ""], 0.5, "low", 1.0, ()),
        ([HELLO] * 4 + [SCAN], 0.8, "medium", 0.8, (5,)),
        ([HELLO, HELLO + "1 cm"], 1.0, "high", 0.75, ()),
        ([SCAN], 0.0, "high", 0.0, (1,)),
    ],
)
def test_quality(pages, coverage, lossiness, confidence, needs_ocr):
    doc = plain(simple(*pages))
    found = doc.quality
    assert (found.page_coverage, found.lossiness, found.confidence) == (coverage, lossiness, confidence)
    assert (found.needs_ocr, found.backend, found.warning_count) == (needs_ocr, "stdlib", len(doc.diagnostics))
    assert ("no_text" in kinds(doc)) == (not coverage)


def test_strict_refuses_a_partial_page_but_not_a_blank_one():
    assert plain(simple(HELLO, ""), strict=True).text == "Hello"
    with pytest.raises(CorruptPdfError, match=r"partly read \(page 2\)"):
        plain(simple(HELLO, HELLO + "1 cm"), strict=True)


def test_a_stream_gives_what_read_gives():
    file = b"junk" + SAMPLE
    doc, pages = read(file), stream(file)
    assert (pages.metadata, pages.quality) == (doc.metadata, None)
    assert tuple(pages) == doc.segments
    assert (pages.quality, pages.diagnostics, pages.attachments) == (doc.quality, doc.diagnostics, doc.attachments)


def test_a_stream_reads_a_page_when_asked_and_can_be_closed():
    done = []
    with stream(FIVE, structure=False, progress=lambda count, _: done.append(count)) as pages:
        assert (next(pages).text, done) == ("Page 1", [1])
    assert (list(pages), done) == ([], [1])


def test_inspect():
    found = inspect(SAMPLE)
    assert (found.page_count, found.size, found.source_digest) == (3, len(SAMPLE), sha256(SAMPLE))
    assert (found.encrypted, found.extractable, found.metadata) == (False, True, read(SAMPLE).metadata)
    assert (inspect(simple(SCAN)).extractable, inspect(simple(SCAN)).reason) == (False, "page 1 is scanned")


class Faulty:
    """A backend whose second page has a bug."""

    name = "faulty"

    def open(self, data, options, budget):
        return self

    def metadata(self):
        return Metadata(pages=3)

    def page(self, number):
        return Page([Block("lines", [TextLine({1: "One", 3: "Three"}[number], None)])])

    def files(self, page=None):
        return ()

    notices = unlock = close = files


def test_a_fault_in_a_backend_costs_only_its_page():
    doc = read(b"", backend=Faulty())
    assert (doc.text, kinds(doc)) == ("One\n\nThree", {"unreadable_pages": (2,), "internal_error": (2,)})
    with pytest.raises(InternalError):
        read(b"", backend=Faulty(), strict=True)


def test_a_malformed_block_of_a_backend_costs_only_its_page():
    class Malformed(Faulty):
        def page(self, number):
            return Page([Block("heading", [TextLine("Tides")], level=None if number == 2 else 1)])

    doc = read(b"", backend=Malformed())
    assert (doc.text, kinds(doc)) == ("Tides\n\nTides", {"unreadable_pages": (2,), "internal_error": (2,)})


@pytest.mark.parametrize("lost", [1, 2, 3])
def test_a_fault_in_writing_the_joined_text_costs_only_its_page(lost, monkeypatch):
    words = {1: "Ebb.", 2: "Slack.", 3: "Flood."}
    pdf, broken = simple(*map(text, words.values())), words.pop(lost)
    monkeypatch.setattr(inline, "plain", lambda stretch: 1 / 0 if broken in stretch.text else stretch.text)
    doc, pages = read(pdf), stream(pdf)
    assert doc.text == "".join(pages.text()) == "\n\n".join(words.values())
    assert kinds(doc) == {"unreadable_pages": (lost,), "internal_error": (lost,)}
    assert doc.quality == pages.quality and doc.quality.skipped_pages == (lost,)
    assert doc.segments == tuple(stream(pdf))
    with pytest.raises(InternalError):
        read(pdf, strict=True)


def test_results_and_options_behave_as_frozen_dataclasses():
    note = Diagnostic("warning", message="m", code="c")
    assert dataclasses.astuple(note) == ("warning", "c", "m", ())
    assert note == Diagnostic("warning", "c", "m", ()) != dataclasses.replace(note, code="d")
    assert hash(Options()) == hash(Options(limits=Limits()))
    assert "secret" not in repr(Options(password="secret"))
    assert signature(Ocr).parameters["language"].kind is Parameter.KEYWORD_ONLY
    with pytest.raises(dataclasses.FrozenInstanceError):
        note.code = "d"
    with pytest.raises(InvalidOptionError):
        dataclasses.replace(Limits(), max_pages=0)

    @dataclasses.dataclass(frozen=True)
    class Numbered(Diagnostic):
        number: int = 0

    assert dataclasses.astuple(Numbered("warning", "c", "m", number=2)) == ("warning", "c", "m", (), 2)


@pytest.mark.parametrize(
    ("kind", "values", "named"),
    [
        (Limits, [1], {}),
        (Ocr, [], {"tongue": "eng"}),
        (Diagnostic, "a", {}),
        (Diagnostic, "abc", {"code": "d"}),
    ],
)
def test_wrong_arguments_to_a_dataclass_are_a_type_error(kind, values, named):
    with pytest.raises(TypeError, match="argument"):
        kind(*values, **named)


def test_a_segment_is_a_dataclass_whatever_is_asked_of_it_first():
    def fresh():
        return read(SAMPLE).segments[0]

    streamed = next(stream(SAMPLE))
    assert fresh() == streamed == pickle.loads(pickle.dumps(fresh())) != read(SAMPLE).segments[1]
    assert (hash(fresh()), repr(fresh()), fresh().to_dict()) == (hash(streamed), repr(streamed), streamed.to_dict())
    assert dataclasses.asdict(fresh())["digest"] == streamed.digest
    changed = dataclasses.replace(fresh(), text="other")
    assert (changed.text, changed.markdown, changed.blocks) == ("other", streamed.markdown, streamed.blocks)
    assert not hasattr(fresh(), "title")


def test_the_result_does_not_depend_on_the_hash_seed():
    script = "import markitect_pdf; print(ascii(markitect_pdf.read('fixtures/sample.pdf').to_dict()))"
    outputs = {
        subprocess.check_output([sys.executable, "-c", script], cwd=FIXTURES.parent, env=os.environ | seed)
        for seed in ({"PYTHONHASHSEED": "1"}, {"PYTHONHASHSEED": "2"})
    }
    assert len(outputs) == 1
