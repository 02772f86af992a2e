"""The outline as data, and the warning where it is likely wrong."""

import dataclasses
import json
import pickle

import pytest
from given import Given, read_blocks
from outside import JAPANESE, SAMPLE, cli

import markitect_pdf as mp
from markitect_pdf import Block, Cell, Section, TextLine

GAP = "3 is missing"
APART = [{}, {"include_page_breaks": True}, {"page_separator": "\f"}, {"page_separator": ""}]


def heading(title, level=1, **fields):
    return Block("heading", [TextLine(title)], level, **fields)


def wrong(title, level=1, doubt=GAP):
    return heading(title, level, doubt=doubt, misleads=True)


def prose(words="Some text."):
    return Block("paragraph", [TextLine(words)])


def table(*rows, **fields):
    cells = [Cell(y, x, [TextLine(each)]) for y, row in enumerate(rows) for x, each in enumerate(row)]
    return Block("table", cells=cells, **fields)


FIGURE = Block("figure", box=(0, 0, 9, 9))
BOOK = (
    [prose("Before 𝄞 any."), heading("One", evidence="tags"), prose(), heading("A *star*", 2, doubt="narrow"), prose()],
    [prose("More."), heading("Deep", 3, evidence="numbering"), prose("Deepest.")],
    [FIGURE],
    [heading("B", 2), prose("End of one.")],
    [wrong("Two"), prose()],
    [table("ab", "12")],
    [table("34", continued=True, header_rows=0), heading("C", 2), prose()],
    [prose("Last.")],
)


def book():
    return Given(*BOOK, [heading("\x1b[2JRed\nand\x9b \u202eblue")])


def warnings(result):
    return [each for each in result.diagnostics if each.code == "source.pdf.doubtful_outline"]


def confidences(result):
    return [each.confidence for each in result.quality.verdicts]


@pytest.mark.parametrize("options", APART)
def test_sections_have_their_paths_pages_and_text(options):
    doc = read_blocks(*BOOK, **options)
    assert [(each.level, each.path, each.pages, each.evidence, each.doubtful) for each in doc.sections] == [
        (1, ("One",), (1, 2, 4), "tags", False),
        (2, ("One", "A *star*"), (1, 2), "style", True),
        (3, ("One", "A *star*", "Deep"), (2,), "numbering", False),
        (2, ("One", "B"), (4,), "style", False),
        (1, ("Two",), (5, 6, 7, 8), "style", True),
        (2, ("Two", "C"), (7, 8), "style", False),
    ]
    ends = ["End of one.", "Deepest.", "Deepest.", "End of one.", "Last.", "Last."]
    for section, end in zip(doc.sections, ends, strict=True):
        markdown = doc.markdown[section.start : section.end]
        assert markdown.startswith("#" * section.level + " " + section.title[0]) and markdown.endswith(end)
        assert section.title == section.path[-1]


def test_a_chunk_is_cited_by_a_section_that_has_its_pages():
    doc = mp.read(SAMPLE)
    pages = {each.path: set(each.pages) for each in doc.sections}
    assert all(pages[chunk.section].issuperset(chunk.pages) for chunk in doc.chunks(300))


def test_without_headings_there_are_none():
    assert read_blocks([prose()]).sections == read_blocks([]).sections == ()
    assert mp.read(SAMPLE, structure=False).sections == ()


def test_the_level_is_that_of_the_markdown():
    doc = read_blocks([heading("None", 0), heading("Ninth", 9)], page_separator="\n")
    assert [(each.level, len(each.path)) for each in doc.sections] == [(1, 1), (6, 2)]


def test_sections_end_with_a_text_that_is_cut():
    doc = read_blocks(*BOOK, max_text_bytes=60)
    assert [each.end for each in doc.sections] == [len(doc.markdown)] * 2 and not warnings(doc)


@pytest.mark.parametrize("options", [*APART, {"page_range": "2,5-6"}, {"max_segments": 2}])
def test_a_stream_gives_each_when_it_ends(options):
    expected = sorted(read_blocks(*BOOK, **options).sections, key=lambda each: (each.end, -each.start))
    assert list(mp.stream(b"", backend=Given(*BOOK), **options).sections()) == expected


def test_a_title_holds_back_none_of_its_sections():
    done = []
    pages = [[heading("Title")], *([heading(f"Part {number}", 2), prose()] for number in range(200))]
    with mp.stream(b"", backend=Given(*pages), progress=lambda page, _: done.append(page)) as stream:
        assert next(stream.sections()).path == ("Title", "Part 0") and len(done) < 100


def test_they_are_frozen_and_travel_with_the_result():
    doc = mp.read(SAMPLE)
    assert pickle.loads(pickle.dumps(doc)).sections == doc.sections == pickle.loads(pickle.dumps(doc.sections))
    assert doc.to_dict()["sections"] == json.loads(json.dumps(list(map(dataclasses.asdict, doc.sections))))
    assert isinstance(doc.sections[0], Section) and len(set(doc.sections)) == 4
    with pytest.raises(dataclasses.FrozenInstanceError):
        doc.sections[0].title = ""


@pytest.mark.parametrize("options", [*APART, {"strict": True}])
def test_the_warning_names_the_pages_up_to_the_next_heading(options):
    doc = read_blocks(*BOOK, **options)
    [warning] = warnings(doc)
    assert warning.pages == (5, 6, 7) and warning.message.endswith(f"(pages 5-7): {GAP}")
    assert confidences(doc) == [1, 1, 1, 1, 0.8, 0.8, 0.8, 1]
    assert (doc.quality.confidence, doc.quality.lossiness) == (0.925, "low")
    assert [each.provenance.page for each in doc.segments] == [1, 2, 4, 5, 6, 7, 8]
    assert "source.pdf.doubtful_table" not in [each.code for each in doc.diagnostics]


def test_a_page_is_lowered_once_and_only_if_it_has_such_text():
    doc = read_blocks([wrong("A"), wrong("B", doubt="no such title")], [FIGURE], [prose()], [heading("C"), prose()])
    assert warnings(doc)[0].message.endswith(f"(pages 1, 3): {GAP}; no such title")
    assert confidences(doc) == [0.8, 1, 0.8, 1]


@pytest.mark.parametrize("view", ["__iter__", "markdown", "text", "sections", "chunks", "tables", "figures", "fields"])
@pytest.mark.parametrize("options", [*APART[:2], {"max_segments": 2}, {"page_range": "1-6"}])
def test_every_view_gives_the_same_warning(view, options):
    """With pages 1-6, the table is held back until the last page has been read."""
    doc, stream = read_blocks(*BOOK, **options), mp.stream(b"", backend=Given(*BOOK), **options)
    list(getattr(stream, view)())
    assert warnings(stream) == warnings(doc) != [] and stream.quality.verdicts == doc.quality.verdicts
    assert stream.quality.confidence == doc.quality.confidence
    assert stream.quality.warning_count == len(stream.diagnostics)


def test_workers_give_the_same():
    alone, shared = read_blocks(*BOOK * 5), read_blocks(*BOOK * 5, jobs=2)
    assert warnings(alone) and shared.to_dict() == alone.to_dict()


def test_the_command_prints_an_indented_list():
    assert cli("outline", SAMPLE).stdout.splitlines() == [
        "Harbour Tide Survey (pages 1-3)",
        "  Findings (page 1)",
        "  Method (page 2)",
        "  Data (page 3)",
    ]


def test_the_command_prints_json():
    printed = cli("outline", SAMPLE, "--format", "json", "--pages", "2-").stdout
    assert json.loads(printed) == mp.read(SAMPLE, page_range="2-").to_dict()["sections"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_command_marks_doubts_warns_and_prints_only_text(tmp_path, jobs):
    (tmp_path / "book-1.dist-info").mkdir()
    (tmp_path / "book-1.dist-info/METADATA").write_text("Name: book\nVersion: 1\n")
    (tmp_path / "book-1.dist-info/entry_points.txt").write_text("[markitect_pdf.backends]\nbook = test_sections:book\n")
    done = cli("outline", SAMPLE, "--backend", "book", "--jobs", jobs, cwd=tmp_path)
    lines = done.stdout.splitlines()
    assert lines[:3] == ["One (pages 1-2, 4)", "  A *star* (pages 1-2, doubtful)", "    Deep (page 2)"]
    assert lines[6:] == ["[2JRed and blue (page 9)"]
    assert done.returncode == 0 and warnings(read_blocks(*BOOK))[0].message in done.stderr


def test_the_command_says_if_there_is_no_heading():
    listed, as_json = cli("outline", JAPANESE), cli("outline", JAPANESE, "--format", "json")
    assert (listed.returncode, listed.stdout, as_json.stdout) == (0, "", "[]\n")
    assert "no headings were found" in listed.stderr


@pytest.mark.parametrize("flag", ["--no-structure", "--format=text", "--format=jsonl", "--format=chunks"])
def test_the_command_refuses_other_forms(flag):
    assert cli("outline", SAMPLE, flag).returncode == 2
