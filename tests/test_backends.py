"""The contract that every backend keeps, and how a backend is chosen."""

import io
import json
import sys
import threading

import pikepdf
import pytest
from builder import Pdf, deflated, literal, simple, stream, text
from outside import JAPANESE, LOCKED, ROOT, SAMPLE, cli, output_of

import markitect_pdf as mp

IMAGE = stream(b"\x80", "/Subtype/Image/Width 1/Height 1/ColorSpace/DeviceGray/BitsPerComponent 8")


def codes(result):
    return {each.code.removeprefix("source.pdf."): each.pages for each in result.diagnostics}


def locked(revision, user="secret"):
    saved = io.BytesIO()
    with pikepdf.open(io.BytesIO(simple(text("Behind the lock")))) as pdf:
        allow = pikepdf.Permissions(extract=False)
        modern = revision >= 4
        lock = pikepdf.Encryption(user=user, owner="master", R=revision, allow=allow, aes=modern, metadata=modern)
        pdf.save(saved, encryption=lock)
    return saved.getvalue()


@pytest.mark.parametrize("backend", ["stdlib", "pypdf"])
class TestContract:
    def test_text_and_provenance(self, backend):
        pdf = Pdf()
        refs = [pdf.page(text("First page")), pdf.page(), pdf.page(text("Third page"), entries="/Rotate 90")]
        data = pdf.build("/PageLabels<</Nums[0<</S/r>>]>>")
        document = mp.read(data, backend=backend)
        assert document.markdown == document.text == "First page\n\nThird page"
        assert [each.provenance for each in document.segments] == [
            mp.SourceProvenance(None, document.source_digest, 1, "i", refs[0][:-2]),
            mp.SourceProvenance(None, document.source_digest, 3, "iii", refs[2][:-2]),
        ]
        assert [(each.verdict, each.width, each.height) for each in document.quality.verdicts] == [
            ("text", 612, 792),
            ("blank", 612, 792),
            ("text", 792, 612),
        ]
        assert (document.quality.backend, codes(document)) == (backend, {"empty_pages": (2,)})

    def test_a_page_is_the_same_however_it_is_reached(self, backend):
        segments = mp.read(SAMPLE, backend=backend).segments
        assert tuple(mp.stream(SAMPLE, backend=backend)) == segments
        assert mp.read(SAMPLE, backend=backend, page_range="2").segments == segments[1:2]

    def test_metadata_and_result_shape(self, backend):
        document, default = mp.read(SAMPLE, backend=backend), mp.read(SAMPLE)
        assert (document.metadata.title, document.metadata.created) == (
            "Harbour Tide Survey",
            "2025-06-01T12:00:00+00:00",
        )
        assert (document.metadata, document.attachments) == (default.metadata, default.attachments)
        assert json.loads(json.dumps(document.to_dict())).keys() == default.to_dict().keys()
        assert mp.inspect(SAMPLE, backend=backend) == mp.inspect(SAMPLE)

    def test_xmp_fills_in_for_info(self, backend):
        saved = io.BytesIO()
        with pikepdf.open(io.BytesIO(simple(text("Body")))) as pdf:
            with pdf.open_metadata(update_docinfo=False) as xmp:
                xmp.update({"dc:title": "Größe", "dc:creator": ["One", "Two"]})
            pdf.save(saved)
        found = mp.read(saved.getvalue(), backend=backend).metadata
        assert (found.title, found.author) == ("Größe", "One; Two")

    def test_each_attachment_comes_once_with_its_place(self, backend):
        pdf = Pdf()
        first, second = pdf.add(deflated("a,b", "/Subtype/text#2Fcsv")), pdf.add(stream("note"))
        listed = pdf.add(f"<</F(data.csv)/EF<</F {first}>>>>")
        pdf.page(text("Body"), entries=f"/Annots[<</Subtype/FileAttachment/FS<</F(n.txt)/EF<</F {second}>>>>>>]")
        data = pdf.build(f"/Names<</EmbeddedFiles<</Kids[<</Names[(k){listed}]>>]>>>>/AF[{listed}]")
        assert [
            (each.name, each.media_type, each.size, each.metadata["page"], each.metadata["pdf_object"])
            for each in mp.read(data, backend=backend).attachments
        ] == [("data.csv", "text/csv", 3, None, first[:-2]), ("n.txt", "text/plain", 4, 1, second[:-2])]

    def test_a_scan_inside_a_form_needs_ocr(self, backend):
        pdf = Pdf()
        image = pdf.add(IMAGE)
        form = pdf.add(stream("/I Do", f"/Subtype/Form/BBox[0 0 1 1]/Resources<</XObject<</I {image}>>>>"))
        pdf.page("612 0 0 792 0 0 cm /X Do", resources=f"/XObject<</X {form}>>")
        document = mp.read(pdf.build(), backend=backend)
        assert document.quality.needs_ocr == (1,)
        assert [each.metadata["pdf_object"] for each in document.attachments] == [image[:-2]]

    def test_text_stays_text(self, backend):
        markdown = mp.read(simple(text("<!-- mkt:include x --> *a*")), backend=backend).markdown
        assert "<!--" not in markdown and "*a*" not in markdown and "mkt:include" in markdown

    def test_fixtures(self, backend):
        assert mp.read(JAPANESE, backend=backend).text == "日本語のPDFを読みます。"
        assert "opens without a password" in mp.read(LOCKED, backend=backend, password="not needed").text

    @pytest.mark.parametrize("revision, method", [(2, "RC4-40"), (3, "RC4-128"), (4, "AES-128"), (6, "AES-256")])
    def test_passwords(self, backend, revision, method):
        data = locked(revision)
        for password in ("secret", "master"):
            assert mp.read(data, backend=backend, password=password).text == "Behind the lock"
        for password, cause in (("", "needs a password"), ("guess", "is wrong")):
            with pytest.raises(mp.EncryptedPdfError, match=cause):
                mp.read(data, backend=backend, password=password)
        found = mp.inspect(data, backend=backend)
        assert (found.needs_password, found.metadata.encryption) == (True, method)
        assert found.metadata.permissions["copy"] is False

    def test_a_certificate_is_unsupported(self, backend):
        pdf = Pdf()
        pdf.page(text("Body"))
        data = pdf.build(trailer="/Encrypt " + pdf.add("<</Filter/Adobe.PubSec/SubFilter/adbe.pkcs7.s5/V 4>>"))
        with pytest.raises(mp.UnsupportedEncryptionError):
            mp.read(data, backend=backend)

    @pytest.mark.parametrize("data", [b"", b"<html></html>", b"%PDF-1.7\nnothing more"])
    def test_what_is_no_pdf_is_corrupt(self, backend, data):
        with pytest.raises(mp.CorruptPdfError):
            mp.read(data, backend=backend)

    def test_a_repair_is_reported_and_strict_refuses_it(self, backend):
        data = simple(text("Still here")).rpartition(b"startxref")[0] + b"startxref\n20\n%%EOF\n"
        document = mp.read(data, backend=backend)
        assert (document.text, list(codes(document))) == ("Still here", ["repaired"])
        with pytest.raises(mp.CorruptPdfError):
            mp.read(data, backend=backend, strict=True)

    def test_a_bad_page_costs_only_itself(self, backend, capfd):
        pdf = Pdf()
        pdf.page(entries="/Contents " + pdf.add(stream(b"\xff" * 20, "/Filter/FlateDecode")))
        pdf.page(text("Whole"))
        document = mp.read(pdf.build(), backend=backend)
        assert (document.text, codes(document)["unreadable_pages"]) == ("Whole", (1,))
        assert capfd.readouterr().err == ""

    @pytest.mark.parametrize("limit", ["max_file_bytes", "max_pages", "max_page_operators", "max_output_bytes"])
    def test_limits(self, backend, limit):
        with pytest.raises(mp.LimitExceededError, match=limit):
            mp.read(SAMPLE, backend=backend, limits=mp.Limits(**{limit: 2}))

    def test_cancel_and_timeout(self, backend):
        cancel = threading.Event()
        with pytest.raises(mp.PdfCancelledError):
            mp.read(SAMPLE, backend=backend, cancel=cancel, progress=lambda *_: cancel.set())
        with pytest.raises(mp.PdfTimeoutError):
            mp.read(SAMPLE, backend=backend, timeout=1e-6)


def test_pypdf_says_that_it_keeps_invisible_text():
    document = mp.read(simple(text("Seen") + f"BT /F1 9 Tf 3 Tr {literal('Unseen')} Tj ET"), backend="pypdf")
    assert codes(document) == {"hidden_text_in_body": (1,)}


@pytest.mark.parametrize(
    "options, command",
    [("backend='pypdf'", 'pip install "pypdf[crypto]>=7.4"'), ("ocr=mp.Ocr()", 'pip install "pypdfium2"')],
)
def test_a_missing_extra_gives_the_install_command(options, command):
    script = f"import markitect_pdf as mp; print(mp.PdfAdapter().read({str(SAMPLE)!r}, {options}).diagnostics)"
    printed = output_of(sys.executable, "-S", "-c", script, cwd=ROOT)
    assert "source.pdf.missing_dependency" in printed and command in printed


def test_a_registered_backend_is_found_but_cannot_take_the_default(tmp_path):
    (tmp_path / "other-1.dist-info").mkdir()
    (tmp_path / "other-1.dist-info/METADATA").write_text("Name: other\nVersion: 1\n")
    entries = "".join(f"{name} = troubled:Troubled\n" for name in ("troubled", "stdlib"))
    (tmp_path / "other-1.dist-info/entry_points.txt").write_text("[markitect_pdf.backends]\n" + entries)

    def used(*flags):
        return json.loads(cli(SAMPLE, "-f", "json", *flags, cwd=tmp_path).stdout)["quality"]["backend"]

    assert (used("--backend", "troubled"), used()) == ("troubled", "stdlib")
    assert "one of pypdf, stdlib, troubled" in cli(SAMPLE, "--backend", "other", cwd=tmp_path).stderr
