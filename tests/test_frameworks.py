"""The Markitect adapter, and the other hosts. test_installs.py finds the entry points from a wheel."""

import io
import json
import pickle
import sys

import fsspec
import markitdown
import pytest
from builder import Pdf, simple, text
from llama_index.core import SimpleDirectoryReader
from llama_index.core.schema import MetadataMode
from outside import ROOT, SAMPLE, output_of

import markitect_pdf as mp
from markitect_pdf.integrations.langchain import MarkitectPdfLoader
from markitect_pdf.integrations.llamaindex import MarkitectPdfReader
from markitect_pdf.integrations.markitdown import register_converters

ADAPTER = mp.pdf_adapter_descriptor()


def test_the_descriptor_imports_no_parser():
    assert ADAPTER.to_dict() == {
        "id": "source.pdf",
        "operations": ["read"],
        "media_types": ["application/pdf"],
        "extensions": [".pdf"],
    }
    script = "import sys, markitect_pdf; markitect_pdf.pdf_adapter_descriptor(); print(*sys.modules)"
    loaded = output_of(sys.executable, "-c", script, cwd=ROOT).split()
    parts = {name.split(".")[1] for name in loaded if name.startswith("markitect_pdf.")}
    assert parts == {"adapter", "model", "version"}


def test_the_adapter_matches_by_extension_or_media_type():
    assert ADAPTER.matches("a/B.PDF") and ADAPTER.matches("download", "Application/PDF; x=1")
    assert not ADAPTER.matches("a.pdf.txt", "text/plain") and not ADAPTER.matches()


def test_the_adapter_reads_and_inspects():
    result = ADAPTER.read(SAMPLE, page_range="1")
    assert result.is_valid and result.document == mp.read(SAMPLE, page_range="1")
    assert json.loads(json.dumps(result.to_dict()))["document"]["markdown"] == result.document.markdown
    assert ADAPTER.inspect(SAMPLE).inspection.page_count == 3


@pytest.mark.parametrize("operation", [ADAPTER.read, ADAPTER.inspect])
@pytest.mark.parametrize(
    "source, options, code",
    [(b"junk", {}, "corrupt_pdf"), (ROOT, {}, "unreadable_source"), (SAMPLE, {"colour": 1}, "invalid_option")],
)
def test_the_adapters_failures_are_diagnostics(operation, source, options, code):
    result = operation(source, **options).to_dict()
    assert result["is_valid"] is False
    assert [(each["severity"], each["code"]) for each in result["diagnostics"]] == [("error", f"source.pdf.{code}")]


@pytest.fixture(scope="module")
def host():
    host = markitdown.MarkItDown()
    register_converters(host, markitect_pdf={"include_page_breaks": True}, unknown=1)
    return host


def test_markitdown_converts_with_options(host):
    result = host.convert(SAMPLE, markitect_pdf={"page_range": "2"}, unknown=1)
    assert result.markdown == mp.read(SAMPLE, page_range="2", include_page_breaks=True).markdown
    assert result.title == "Harbour Tide Survey"


def test_markitdown_does_not_hand_a_refused_file_to_another_parser(host):
    with pytest.raises(markitdown.ResourceLimitExceeded, match="max_pages"):
        host.convert(SAMPLE, markitect_pdf={"limits": mp.Limits(max_pages=1)})


def test_markitdown_goes_on_with_a_misnamed_file(host):
    page = io.BytesIO(b"<!doctype html><html><body><h1>Not found</h1><p>There is no such page.</p></body></html>")
    assert "Not found" in host.convert(page, stream_info=markitdown.StreamInfo(extension=".pdf")).markdown


def test_langchain_has_the_metadata_of_pypdfloader(tmp_path, caplog):
    pdf = Pdf()
    for content in (text("Preface"), "", text("Body")):
        pdf.page(content)
    info = pdf.add("<</Producer(Press)/CreationDate(D:20200102030405Z)>>")
    (path := tmp_path / "a.pdf").write_bytes(pdf.build("/PageLabels<</Nums[0<</S/r>>]>>", f"/Info {info}"))
    first, last = MarkitectPdfLoader(path, password=None).load()
    assert (first.page_content, last.page_content, last.id) == ("Preface", "Body", mp.read(path).segments[1].id)
    assert last.metadata == {
        "source": str(path),
        "source_digest": mp.read(path).source_digest,
        "total_pages": 3,
        "creationdate": "2020-01-02T03:04:05+00:00",
        "creator": "",
        "producer": "Press",
        "page": 2,
        "page_label": "iii",
    }
    assert "pages have no text (page 2)" in caplog.text


def test_langchain_single_mode():
    (whole,) = MarkitectPdfLoader(SAMPLE, mode="single").load()
    assert whole.page_content == mp.read(SAMPLE).markdown and "page" not in whole.metadata
    with pytest.raises(mp.InvalidOptionError, match="mode"):
        MarkitectPdfLoader(SAMPLE, mode="elements")


def test_llamaindex_reads_a_folder_and_embeds_no_bookkeeping():
    reader = pickle.loads(pickle.dumps(MarkitectPdfReader(page_range="1-2")))
    pages = SimpleDirectoryReader(input_files=[SAMPLE], file_extractor={".pdf": reader}).load_data()
    assert [(page.id_, page.text) for page in pages] == [(s.id, s.markdown) for s in mp.read(SAMPLE).segments[:2]]
    assert (pages[0].metadata["file_name"], pages[0].metadata["verdict"]) == ("sample.pdf", "text")
    for mode in (MetadataMode.EMBED, MetadataMode.LLM):
        shown = pages[0].get_metadata_str(mode)
        assert "page_label" in shown and "sha256" not in shown and "confidence" not in shown


def test_llamaindex_opens_through_a_file_system():
    memory = fsspec.filesystem("memory")
    memory.pipe("/a.pdf", simple(text("From memory")))
    (page,) = MarkitectPdfReader().load_data("/a.pdf", extra_info={"tag": 1}, fs=memory)
    assert (page.text, page.metadata["tag"], page.metadata["page_label"]) == ("From memory", 1, "1")


@pytest.mark.parametrize(
    "module, package", [("langchain", "langchain-core"), ("llamaindex", "llama-index-core"), ("markitdown",) * 2]
)
def test_a_missing_framework_gives_the_install_command(module, package):
    script = f"try: import markitect_pdf.integrations.{module}\nexcept Exception as error: print(repr(error))"
    printed = output_of(sys.executable, "-S", "-c", script, cwd=ROOT)
    assert printed.startswith("MissingDependencyError") and f"pip install {package}" in printed
