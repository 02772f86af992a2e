"""The Markitect adapter, and the other hosts. test_installs.py finds the entry points from a wheel."""

import io
import json
import pickle
import shutil
import sys
import uuid
import zipfile

import fsspec
import markitdown
import pikepdf
import pytest
from builder import Pdf, simple, text
from given import Given
from llama_index.core import SimpleDirectoryReader
from llama_index.core.schema import MetadataMode
from outside import ROOT, SAMPLE, output_of
from statements import statement
from typeset import TEXT, column, document

import markitect_pdf as mp
from markitect_pdf.integrations.langchain import MarkitectPdfLoader
from markitect_pdf.integrations.llamaindex import MarkitectPdfReader
from markitect_pdf.integrations.markitdown import register_converters

ADAPTER = mp.pdf_adapter_descriptor()
ZIP = markitdown.StreamInfo(extension=".zip")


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


@pytest.mark.parametrize("backend", ["stdlib", "pypdf"])
def test_what_is_no_pdf_has_its_own_error(backend):
    for data, is_other_format in ((b"", True), (b"Some words", True), (b"%PDF-1.7 and no more", False)):
        with pytest.raises(mp.CorruptPdfError) as caught:
            mp.read(data, backend=backend)
        assert isinstance(caught.value, mp.NotPdfError) == is_other_format


def locked(password, revision=4):
    with pikepdf.open(io.BytesIO(simple(text("Inside")))) as pdf:
        pdf.save(saved := io.BytesIO(), encryption=pikepdf.Encryption(user=password, owner="master", R=revision))
    return saved.getvalue()


def archive(**members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        for name, data in members.items():
            file.writestr(name.replace("_", "."), data)
    return packed.getvalue()


@pytest.mark.parametrize("nested", [False, True])
@pytest.mark.parametrize(
    "refused, cause",
    [(locked("secret"), "password"), (b"%PDF-1.7 and no more", "page"), (SAMPLE.read_bytes(), "max_pages")],
    ids=["locked", "damaged", "too long"],
)
def test_markitdown_leaves_only_the_refused_file_out_of_an_archive(host, caplog, refused, cause, nested):
    data = archive(a_pdf=simple(text("Before")), b_pdf=refused, c_pdf=simple(text("After")))
    source = io.BytesIO(archive(inner_zip=data) if nested else data)
    found = host.convert(source, stream_info=ZIP, markitect_pdf={"limits": mp.Limits(max_pages=2)}).markdown
    assert "Before" in found and "After" in found and "b.pdf" not in found
    assert "'b.pdf' was not converted" in caplog.text and cause in caplog.text


def test_markitdown_raises_for_a_locked_file_alone_and_for_a_bad_option_in_an_archive(host):
    with pytest.raises(markitdown.ResourceLimitExceeded) as caught:
        host.convert(io.BytesIO(locked("secret")))
    assert isinstance(caught.value.__cause__, mp.EncryptedPdfError)
    with pytest.raises(markitdown.ResourceLimitExceeded, match="colour"):
        host.convert(io.BytesIO(archive(a_pdf=SAMPLE.read_bytes())), stream_info=ZIP, markitect_pdf={"colour": 1})


@pytest.mark.parametrize(
    "ids",
    [
        lambda path, **options: [each.id for each in MarkitectPdfLoader(path, **options).load()],
        lambda path, **options: [each.id for each in MarkitectPdfLoader(path, mode="single", **options).load()],
        lambda path, **options: [each.id_ for each in MarkitectPdfReader(**options).load_data(path)],
    ],
    ids=["langchain", "langchain single", "llamaindex"],
)
def test_ids_differ_between_copies_and_stay_the_same_for_a_file(tmp_path, monkeypatch, ids):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "copy").mkdir()
    paths = [shutil.copy(SAMPLE, name) for name in ("a.pdf", "copy/a.pdf", "caf\udce9.pdf")]
    found = [each for path in paths for each in ids(path)]
    assert len(set(map(uuid.UUID, found))) == len(found) >= 3
    assert ids("a.pdf") == ids(tmp_path / "a.pdf") == ids("~/a.pdf")
    assert ids("a.pdf", page_range="1") != ids("a.pdf", page_range="2")


@pytest.mark.parametrize(
    "revision, locked_with, given",
    [
        (4, "secret", b"secret"),
        (4, "sésame", "sésame".encode()),
        (4, "sésame", b"s\xe9same"),
        (4, "€ • 5", b"\xa0 \x80 5"),  # PDFDocEncoding
        (6, "пароль", "пароль".encode()),
    ],
)
def test_langchain_takes_a_password_as_bytes(tmp_path, revision, locked_with, given):
    (tmp_path / "a.pdf").write_bytes(locked(locked_with, revision))
    assert MarkitectPdfLoader(tmp_path / "a.pdf", given).load()[0].page_content == "Inside"
    with pytest.raises(mp.EncryptedPdfError, match="wrong"):
        MarkitectPdfLoader(tmp_path / "a.pdf", given + b"\xff").load()


def test_langchain_has_the_metadata_of_pypdfloader(tmp_path, caplog):
    pdf = Pdf()
    for content in (text("Preface"), "", text("Body")):
        pdf.page(content)
    info = pdf.add("<</Producer(Press)/CreationDate(D:20200102030405Z)>>")
    (path := tmp_path / "a.pdf").write_bytes(pdf.build("/PageLabels<</Nums[0<</S/r>>]>>", f"/Info {info}"))
    first, last = MarkitectPdfLoader(path, password=None).load()
    assert (first.page_content, last.page_content) == ("Preface", "Body")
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
    assert [page.text for page in pages] == [each.markdown for each in mp.read(SAMPLE).segments[:2]]
    assert (pages[0].metadata["file_name"], pages[0].metadata["verdict"]) == ("sample.pdf", "text")
    for mode in (MetadataMode.EMBED, MetadataMode.LLM):
        shown = pages[0].get_metadata_str(mode)
        assert "page_label" in shown and "sha256" not in shown and "confidence" not in shown


def test_llamaindex_opens_through_a_file_system():
    memory = fsspec.filesystem("memory")
    memory.pipe("/a.pdf", simple(text("From memory")))
    (page,) = MarkitectPdfReader().load_data("/a.pdf", extra_info={"tag": 1}, fs=memory)
    assert (page.text, page.metadata["tag"], page.metadata["page_label"]) == ("From memory", 1, "1")
    memory.copy("/a.pdf", "/copy/a.pdf")
    assert MarkitectPdfReader().load_data("/copy/a.pdf", fs=memory)[0].id_ != page.id_


@pytest.mark.parametrize(
    "module, package", [("langchain", "langchain-core"), ("llamaindex", "llama-index-core"), ("markitdown",) * 2]
)
def test_a_missing_framework_gives_the_install_command(module, package):
    script = f"try: import markitect_pdf.integrations.{module}\nexcept Exception as error: print(repr(error))"
    printed = output_of(sys.executable, "-S", "-c", script, cwd=ROOT)
    assert printed.startswith("MissingDependencyError") and f"pip install {package}" in printed


def test_the_loader_and_the_reader_yield_chunks():
    chunks = mp.read(SAMPLE).chunks(40, lambda words: len(words.split()))
    how = {"mode": "chunk", "max_size": 40, "size": lambda words: len(words.split())}
    loaded, found = MarkitectPdfLoader(SAMPLE, **how).load(), MarkitectPdfReader(**how).load_data(SAMPLE)
    assert [each.page_content for each in loaded] == [each.text for each in found] == [c.markdown for c in chunks]
    assert len({each.id for each in loaded}) == len({uuid.UUID(each.id_) for each in found}) == len(chunks)
    for documents, first_page in ((loaded, 0), (found, 1)):
        assert {type(value) for each in documents for value in each.metadata.values()} <= {str, int, float}
        last = documents[-1].metadata
        assert (last["section"], last["chunk_id"]) == ("Harbour Tide Survey > Data", chunks[-1].id)
        assert last["page"] == last["last_page"] == first_page + 2
        assert json.loads(last["boxes"]) == chunks[-1].to_dict()["boxes"]
    embedded = found[-1].get_content(MetadataMode.EMBED)
    assert "Survey\nData" in embedded and embedded.count("Survey") == 1 and "boxes" not in embedded


def test_chunks_carry_their_context_and_doubts(tmp_path):
    table = statement("Item|2024|2023\nRope|$210|$105\nOil|872|911\nTotal|1,427|1,314")
    (path := tmp_path / "a.pdf").write_bytes(document(column(TEXT, y=700) + column("(In millions)", y=620) + table))
    how = {"mode": "chunk", "max_size": 120, "overlap": 40}
    loaded, found = MarkitectPdfLoader(path, **how).load(), MarkitectPdfReader(**how).load_data(path)
    chunks = mp.read(path).chunks(120, overlap=40)
    assert [each.page_content for each in loaded] == [each.text for each in found] == [c.markdown for c in chunks]
    for last in (loaded[-1].metadata, found[-1].metadata):
        assert (last["context"], last["doubts"]) == ("(In millions)", "doubtful_table total_mismatch")
    embedded = found[-1].get_content(MetadataMode.EMBED)
    assert "(In millions)" in embedded and "doubt" not in embedded


@pytest.mark.parametrize("how", [{"mode": "chunks"}, {"max_size": 100}, {"overlap": 10}])
def test_a_wrong_mode_is_refused(how):
    with pytest.raises(mp.InvalidOptionError):
        MarkitectPdfLoader(SAMPLE, **how)
    with pytest.raises(mp.InvalidOptionError):
        MarkitectPdfReader(**how)


def test_markitdown_gets_the_continuous_text():
    host = markitdown.MarkItDown()
    register_converters(host)
    file = simple(text("The tide came in and", y=400), text("went out again."))
    assert host.convert_stream(io.BytesIO(file)).markdown == "The tide came in and went out again."


@pytest.mark.parametrize("pages", [1, 150])
def test_metadata_stays_within_what_a_vector_store_takes(pages):
    def page(number):
        count = 1500 // pages
        cells = [
            mp.Cell(row, column, lines=[mp.TextLine(f"{number}{row}", (9.5 * column, row, 9.5 * column + 9, row + 1))])
            for row in range(count)
            for column in range(2)
        ]
        return [mp.Block("heading", [mp.TextLine("Ж" * 30_000)], level=1)] * (not number) + [
            mp.Block("table", cells=cells)
        ]

    options = {"mode": "chunk", "max_size": 10**6, "backend": Given(*map(page, range(pages)))}
    for (found,) in (MarkitectPdfLoader(SAMPLE, **options).load(), MarkitectPdfReader(**options).load_data(SAMPLE)):
        assert 5 * len(json.dumps(found.metadata)) < 40_000
        boxes = [box for page, box in json.loads(found.metadata["boxes"]) if page == 1]
        assert (boxes[0][:2], boxes[-1][2:]) == ([0, 0], [18.5, 1500 // pages])


def test_a_long_title_is_cut_in_the_metadata_of_a_page(tmp_path):
    pdf = Pdf()
    pdf.page(text("Ebb"))
    (tmp_path / "a.pdf").write_bytes(pdf.build(trailer=f"/Info<</Title({'x' * 50_000})/Creator({'y' * 50_000})>>"))
    (page,) = MarkitectPdfLoader(tmp_path / "a.pdf").load()
    assert (page.metadata["title"], page.metadata["creator"]) == ("x" * 1000, "y" * 1000)


def test_a_missing_extra_is_not_swallowed_by_the_directory_reader(monkeypatch):
    monkeypatch.setitem(sys.modules, "markitect_pdf.backends.pypdf.document", None)
    reader = SimpleDirectoryReader(input_files=[SAMPLE], file_extractor={".pdf": MarkitectPdfReader(backend="pypdf")})
    with pytest.raises(ImportError, match="pip install"):
        reader.load_data()
