import re

import pytest
from builder import Pdf, packed, simple, stream, text, updated
from reading import HELLO, SAMPLE, kinds, message, plain, resaved, with_info

from markitect_pdf import CorruptPdfError, read

WHOLE = plain(SAMPLE)
THREE = simple(text("One"), text("Two"), text("Three"))  # contents are objects 7, 9 and 11; pages 8, 10 and 12


def pointing(file, change):
    return re.sub(rb"startxref\n(\d+)(?=\n%%EOF\n$)", lambda m: b"startxref\n%d" % change(int(m[1])), file)


def shifted(file):
    return file.replace(b"\n", b"\n%shifted\n", 1)


DAMAGE = {
    "bytes before the header": lambda file: b"HTTP/1.1 200 OK\r\n\r\n" + file,
    "no header": lambda file: file.replace(b"%PDF-", b"%XXX-"),
    "wrong pointer": lambda file: pointing(file, lambda at: at - 30),
    "pointer past the end": lambda file: pointing(file, lambda at: 10**9),
    "no pointer": lambda file: file[: file.rindex(b"startxref")],
    "everything shifted": shifted,
    "objects shifted": lambda file: pointing(shifted(file), lambda at: at + 9),
    "short lengths": lambda file: re.sub(rb"/Length (\d+)", lambda m: b"/Length " + b"1".ljust(len(m[1])), file),
    "long lengths": lambda file: re.sub(rb"/Length (\d+)", lambda m: b"/Length " + b"9" * len(m[1]), file),
    "no endobj": lambda file: file.replace(b"endobj", b""),
    "no endstream": lambda file: file.replace(b"endstream", b" " * 9),
    "no root": lambda file: file.replace(b"/Root", b"/Boot"),
}


@pytest.mark.parametrize("file", [SAMPLE, resaved(SAMPLE), resaved(SAMPLE, True)], ids=["ours", "qpdf", "packed"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_nothing_is_lost_and_the_repair_is_reported(file, damage):
    broken = DAMAGE[damage](file)
    doc = plain(broken)
    assert (doc.text, doc.metadata.title) == (WHOLE.text, WHOLE.metadata.title)
    assert (doc.attachments[0].digest, kinds(doc)) == (WHOLE.attachments[0].digest, {"repaired": ()})
    with pytest.raises(CorruptPdfError, match="strict refuses"):
        plain(broken, strict=True)


@pytest.mark.parametrize("file", [THREE + b"\0" * 5000 + b"<html>", THREE.replace(b"\n%%EOF\n", b"%%EOF")], ids=len)
def test_an_odd_end_needs_no_repair(file):
    assert plain(file, strict=True).text == "One\n\nTwo\n\nThree"


def test_a_file_without_table_or_trailer():
    assert plain(THREE[: THREE.index(b"xref")]).text == "One\n\nTwo\n\nThree"


def test_a_root_that_is_not_the_catalog():
    assert plain(with_info("/Title(x)").replace(b"/Root 1", b"/Root 9")).text == "Hello"


def test_the_newest_revision_wins_after_a_rebuild():
    pdf = Pdf()
    pdf.page(text("Old"))
    for file in (pdf.build(), packed(pdf.objects)):
        changes = {8: pdf.objects[7].replace("/Contents 7", "/Contents 20"), 20: stream(text("New"))}
        assert plain(shifted(updated(file, changes))).text == "New"


@pytest.mark.parametrize("length", ["/Length", "/Lost"])
def test_a_rebuild_ignores_the_objects_of_an_attached_pdf(length):
    pdf = Pdf()
    pdf.page(text("Outer"))
    pdf.add(stream(simple(text("Inner"))).replace(b"/Length", length.encode(), 1))
    assert plain(shifted(pdf.build())).text == "Outer"


def test_a_cut_file_keeps_its_pages_and_names_the_lost():
    doc = plain(THREE[: THREE.index(b"(Three)")])
    assert (doc.text, doc.metadata.pages) == ("One\n\nTwo", 3)
    assert kinds(doc) == {"repaired": (), "unreadable_pages": (3,)}


def test_a_lost_page_keeps_its_place():
    doc = plain(THREE.replace(b"10 0 obj", b"10 0 xxx"))
    assert [(each.provenance.page, each.text) for each in doc.segments] == [(1, "One"), (3, "Three")]
    assert kinds(doc)["unreadable_pages"] == (2,)


def test_lost_content_is_no_blank_page():
    doc = plain(THREE.replace(b"/Contents 9 0 R", b"/Contents 99 0 R"))
    assert "(page 2): the content is missing" in message(doc, "unreadable_pages")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"/Kids", b"/Kidz"),
        (b"\n2 0 obj", b"\n2 0 xxx"),
        (b"/Catalog/Pages", b"/Catalox/Pagez"),
        (b"Kids[", b"Kids[2 0 R "),
    ],
)
def test_a_broken_page_tree(old, new):
    doc = plain(THREE.replace(old, new))
    assert (doc.text, kinds(doc)) == ("One\n\nTwo\n\nThree", {"repaired": ()})


def test_a_string_that_is_never_closed_costs_no_other_entry():
    doc = plain(with_info("/Title(smile :( now)/Author(next)"))
    assert (doc.metadata.title, doc.metadata.author, kinds(doc)) == ("smile :( now", "next", {"repaired": ()})


@pytest.mark.parametrize(
    ("flaw", "partial"),
    [
        ("nonsense 1 2 xyz", False),
        ("Q Q EMC ET", False),
        ("qQ", False),
        ("] >> } )", False),
        ("9 9 1 0 0 1 0 0 cm", False),
        ("1 0 cm", True),
        ("/Missing Do", True),
        ("(never closed", True),
        ("(never closed\r", True),
    ],
)
def test_text_around_a_bad_token_survives(flaw, partial):
    after = text("Bye", y=600).strip()
    doc = plain(simple(HELLO + flaw + ("" if flaw.endswith("\r") else "\n") + after, HELLO))
    assert (doc.text, kinds(doc)) == ("Hello\nBye\n\nHello", {"partial_pages": (1,)} if partial else {})


def test_an_operator_inside_a_text_array():
    doc = plain(simple("BT /F1 10 Tf 72 700 Td [(One) 0.0 Tc -250 (two) 0 Tw -250 (three)] TJ ET"))
    assert (doc.text, kinds(doc)) == ("One two three", {})


def test_a_missing_font_is_stood_in_for():
    doc = plain(simple(text("Hello", font="Gone")))
    assert (doc.text, kinds(doc)["partial_pages"]) == ("Hello", (1,))


@pytest.mark.parametrize("opening", ["/Span<</ActualText(x)>>BDC", "/Artifact<</Type/Pagination>>BDC", "/P BMC"])
def test_marked_content_that_never_ends_costs_no_text(opening):
    assert read(simple(f"{opening} {HELLO}{text('there', y=600)}")).text.split() == ["Hello", "there"]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "the file is empty"),
        (b"\n<!DOCTYPE html><title>404</title>", "web page"),
        (b"just words", "no %PDF header"),
        (b"%PDF-1.7\n", "no page can be found"),
    ],
)
def test_what_cannot_be_repaired_is_named(file, cause):
    with pytest.raises(CorruptPdfError, match=cause) as refusal:
        plain(file)
    assert refusal.value.code == "source.pdf.corrupt_pdf"
