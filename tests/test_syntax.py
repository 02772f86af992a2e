"""Objects, content tokens and cross-references."""

import pytest
from builder import Pdf, assemble, packed, simple, stream, text, updated
from reading import HELLO, kinds, plain, with_info

BYE = text("Bye", y=600)


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("(a(b(c(d)))e)", "a(b(c(d)))e"),
        (r"(\(\)\\\101\60x\q)", "()\\A0xq"),
        ("(one\\\ntwo\\\r\nthree)", "onetwothree"),
        ("<48 65\n6c6C 7>", "Hellp"),
        ("(endobj stream >> xref %)", "endobj stream >> xref %"),
        ("(((endstream)))", "((endstream))"),
        ("% endobj (\n(after a comment)", "after a comment"),
        ("\0\f(odd space)", "odd space"),
        ("/A#20name#2Fendobj", "A name/endobj"),
        ("(x)/Filter/stream/K[[/endobj]<</a<</b null>>>>]/true true", "x"),
        ("(" + r"\101" * 5000 + ")", "A" * 5000),
        ("(" + r"\101" * 20_000 + ")", "A" * 20_000),
    ],
    ids=lambda value: value[:20],
)
def test_strings_and_names(written, title):
    doc = plain(with_info(f"/Title{written}/Author(next)"), strict=True)
    assert (doc.metadata.title, doc.metadata.author) == (title, "next")


@pytest.mark.parametrize("window", [4096, 65536])
def test_an_object_reads_the_same_wherever_a_window_cuts_it(window):
    entries = "/A[1 2.5]/Title(a (endobj) b)%stream\n/B 1 0 R/C/xref/Author<4142>"
    for short in range(len(entries) + 16):
        found = plain(with_info(" " * (window - short) + entries), strict=True).metadata
        assert (found.title, found.author) == ("a (endobj) b", "AB")


@pytest.mark.parametrize(
    ("written", "width"), [("+300", 300), ("300.", 300), ("0300.50", 300.5), ("--300", 300), ("300.5.2", 300.5)]
)
def test_numbers(written, width):
    doc = plain(simple("", entries=f"/MediaBox[0 0 {written} 792]"))
    assert doc.quality.verdicts[0].width == width


def test_references_may_chain_and_hold_comments():
    pdf = Pdf()
    pdf.page(HELLO)
    number = pdf.add(pdf.add("(Far)")).split()[0]
    info = pdf.add(f"<</Title {number} %c\n0 R/Author 999 0 R>>")
    found = plain(pdf.build(trailer=f"/Info {info}"), strict=True).metadata
    assert (found.title, found.author) == ("Far", None)


def test_content_reads_the_same_wherever_a_window_cuts_it():
    rest = "1 0 0 1 0 0 cm/P<</A true>>BDC BT/F1 9 Tf 72 700 Td%(\n(a(b(c)))Tj 0 -20 Td<41> Tj 6 0 Td <42> Tj ET "
    rest += "BI/W 1/H 1/BPC 8/CS/G ID ( EI " + BYE
    for filler in (" " * 2**17, "q Q " * 8 + " " * (2**17 - 32)):
        for short in range(len(rest)):
            assert plain(simple(filler[: 2**17 - short] + rest), strict=True).text == "a(b(c))\nAB\nBye"


def test_one_path_may_be_longer_than_any_object():
    path = "0 0 m " + "1.5 2 3 4.25 5 6 c\n% note\n" * 50_000 + "S "
    assert plain(simple(HELLO + path + BYE), strict=True).text == "Hello\nBye"


def test_content_may_be_split_between_any_two_tokens():
    pdf = Pdf()
    parts = " ".join(pdf.add(stream(part)) for part in ("BT /F1", "10 Tf 72 700 Td (Hello)", "Tj", "ET"))
    pdf.page(entries=f"/Contents[{parts}]")
    assert plain(pdf.build(), strict=True).text == "Hello"


@pytest.mark.parametrize(
    "image",
    [
        "/W 10/H 1/BPC 8/CS/G ID a EI (x)Tj",
        "/F/A85 ID 87cURD]i~>",
        "/F/A85 ID 87cURD]i~",
        "/F/DCT ID \xff EI \xfe\xfd( EIx",
        "/F/DCT/L 9 ID a EI 1 (b",
    ],
)
def test_text_survives_an_inline_image(image):
    assert plain(simple(f"{HELLO}BI{image} EI {BYE}"), strict=True).text == "Hello\nBye"


def _objects():
    pdf = Pdf()
    pdf.page(HELLO)
    pdf.build()
    return pdf.objects


@pytest.mark.parametrize("file", [assemble(_objects()), packed(_objects()), packed(_objects(), hybrid=True)], ids=len)
def test_each_kind_of_cross_reference_and_updates_of_it(file):
    assert plain(file, strict=True).text == "Hello"
    second = updated(file, {7: stream(text("Second"))})
    assert plain(second, strict=True).text == "Second"
    third = updated(second, {8: _objects()[7].replace("/Contents 7", "/Contents 20"), 20: stream(text("Third"))})
    assert plain(third, strict=True).text == "Third"


def test_an_update_can_delete_an_object():
    assert plain(updated(with_info("/Title(Old)"), {9: None}), strict=True).metadata.title is None


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b" \r\n"])
def test_table_rows_of_any_length(ending):
    file = simple(HELLO).replace(b"n \n", b"n" + ending).replace(b"f \n", b"f" + ending)
    assert plain(file, strict=True).text == "Hello"


def test_a_length_may_be_a_reference():
    pdf = Pdf()
    content = text("endstream endobj")
    body = f"<</Length {pdf.add(str(len(content)))}>>stream\r\n{content}endstream"
    pdf.page(entries=f"/Contents {pdf.add(body)}")
    assert plain(pdf.build(), strict=True).text == "endstream endobj"


def test_what_no_selected_page_needs_is_not_parsed():
    doc = plain(simple(HELLO, "(never closed").replace(b"/Length 13", b"/Length 99"), page_range="1")
    assert (doc.text, kinds(doc)) == ("Hello", {})
