"""Form fields, notes and placeholder pages."""

import io

import pytest
from builder import Pdf, stream, text
from font_builder import read, utf16, warnings
from reportlab.pdfgen.canvas import Canvas

import markitect_pdf

RECT = "/Rect[110 696 250 710]"


def annotated(entries, appearance=None, catalog="", kind="Widget", content=None):
    pdf = Pdf()
    if appearance is not None:
        entries += f"/AP<</N {pdf.add(stream(appearance, '/Subtype/Form/BBox[0 0 140 14]'))}>>"
    annotation = pdf.add(f"<</Subtype/{kind}{'' if '/Rect' in entries else RECT}{entries}>>")
    pdf.page(content or text("Name:") + text("Next line", y=670), entries=f"/Annots[{annotation}]")
    return pdf.build(catalog)


@pytest.mark.parametrize(
    ("entries", "appearance", "value"),
    [
        ("/FT/Tx/V(Jane Roe)", None, "Jane Roe"),
        ("/FT/Tx/V(Jane Roe)", text("Jane Roe", 2, 4), "Jane Roe"),
        ("/FT/Tx/V(Jane Roe)", "1 g 0 0 140 14 re f", "Jane Roe"),
        ("/Parent<</FT/Tx/Parent<</V(Jane Roe)>>>>", None, "Jane Roe"),
        ("/FT/Tx/V(1234.5)", text("1,234.50", 2, 4), "1,234.50"),
        ("/FT/Tx/V(scrolled out of sight)", text("scrolled out of sight", 100, 4), "scrolled out of sight"),
        ("/FT/Tx/Ff 16777216/V(123)", text("1", 2, 4) + text("2", 30, 4) + text("3", 60, 4), "123"),
        ("/FT/Tx/V" + utf16("\ufeffרחוב הים 42"), None, "רחוב הים 42"),
        ("/FT/Ch/V(de)/Opt[[(fr)(France)][(de)(Germany)]]", None, "Germany"),
        ("/FT/Ch/V[(red)(blue)]", None, "red, blue"),
        ("/FT/Btn/AS/Yes", text("4", 2, 4), "[x]"),
        ("/FT/Btn/AS/Off/V/Off", None, "[ ]"),
        ("/FT/Btn/V/Yes", None, "[x]"),
        ("/AS/Off/Parent<</FT/Btn/Ff 32768/V/Other>>", None, "[ ]"),
        ("/FT/Btn/Ff 65536", text("Submit", 2, 4), "Submit"),
    ],
)
def test_a_field_is_read_in_place_and_once(entries, appearance, value):
    assert read(annotated(entries, appearance)).text == f"Name: {value}\nNext line"


def test_a_stale_appearance_gives_way_to_the_value():
    data = annotated("/FT/Tx/V(new)", text("old", 2, 4), "/AcroForm<</NeedAppearances true>>")
    assert read(data).text == "Name: new\nNext line"


@pytest.mark.parametrize("entries", ["/FT/Tx/V()", "/FT/Tx", "/FT/Ch/V[]"])
def test_a_cleared_field_does_not_give_its_old_value(entries):
    data = annotated(entries, text("old", 2, 4), "/AcroForm<</NeedAppearances true>>")
    assert read(data).text == "Name:\nNext line"


def test_an_appearance_finds_its_font_in_the_resources_of_the_form():
    fonts = "/AcroForm<</DR<</Font<</Helv 3 0 R>>>>>>"
    document = read(annotated("/FT/Tx/V(Zo\xeb)", text("Zo\xeb", 2, 4, font="Helv"), fonts))
    assert (document.text, warnings(document)) == ("Name: Zo\xeb\nNext line", [])


@pytest.mark.parametrize(
    ("entries", "mark"),
    [
        ("/AS/No/AP<</N<</Yes 3 0 R/Off 3 0 R>>>>", "[ ]"),
        ("/AS/No/AP<</N<</No 3 0 R/Off 3 0 R>>>>", "[x]"),
        ("/V(Yes)/AP<</N<</Yes 3 0 R>>>>", "[x]"),
        ("/V/No", "[ ]"),
    ],
)
def test_a_box_is_ticked_only_in_a_state_that_shows(entries, mark):
    assert read(annotated("/FT/Btn" + entries)).text == f"Name: {mark}\nNext line"


@pytest.mark.parametrize("kind", ["Square", "Circle", "Ink", "Redact", "Stamp"])
def test_words_in_an_appearance_are_read(kind):
    assert read(annotated("", text("Approved", 2, 4), kind=kind)).text == "Name: Approved\nNext line"


@pytest.mark.parametrize(
    ("base", "uri", "expected"),
    [
        ("https://example.org/a/", "b.html", "[Name:](https://example.org/a/b.html)"),
        ("https://example.org/a/", "../b.html", "[Name:](https://example.org/b.html)"),
        ("https://example.org/a/", "https://example.com/", "[Name:](https://example.com/)"),
        ("https://example.org/a/", "javascript:go", "Name:"),
        ("file:///home/", "b.html", "Name:"),
    ],
)
def test_a_relative_link_starts_from_the_base_address(base, uri, expected):
    data = annotated(f"/Rect[70 695 105 712]/A<</URI({uri})>>", None, f"/URI<</Base({base})>>", "Link", text("Name:"))
    assert markitect_pdf.read(data).markdown.strip() == expected


def test_a_field_of_several_lines():
    data = annotated("/FT/Tx/Ff 4096/V(one\\rtwo)/Rect[72 500 250 560]")
    assert read(data).text == "Name:\nNext line\none\ntwo"


@pytest.mark.parametrize(
    "flags", ["/FT/Tx/Ff 8192", "/Parent<</FT/Tx/Ff 8192>>", "/Ff 8192", "/FT/Tx/F 2", "/FT/Tx/F 32"]
)
@pytest.mark.parametrize("include_hidden", [False, True])
def test_passwords_and_hidden_fields_never_come_out(flags, include_hidden):
    document = read(annotated(flags + "/V(hunter2)", text("hunter2", 2, 4)), include_hidden=include_hidden)
    assert document.text == "Name:\nNext line"
    assert "hunter2" not in str(document.to_dict())


def test_an_empty_field_covers_nothing():
    assert read(annotated("/FT/Tx", "1 g 0 0 140 14 re f", content=text("Version 2", x=115))).text == "Version 2"


@pytest.mark.parametrize("appearance", [None, text("typed on", 2, 4)])
def test_free_text_is_in_place(appearance):
    document = read(annotated("/Contents(typed on)", appearance, kind="FreeText"))
    assert (document.text, document.metadata.comments) == ("Name: typed on\nNext line", ())


@pytest.mark.parametrize("kind", ["Text", "Highlight"])
def test_comments_go_to_the_metadata(kind):
    document = read(annotated("/Contents(Is this right?)/T(Editor)", kind=kind))
    (comment,) = document.metadata.comments
    assert document.text == "Name:\nNext line"
    assert (comment.kind, comment.text, comment.author, comment.page) == (kind, "Is this right?", "Editor", 1)
    assert comment.box == (110, 82, 250, 96)


@pytest.mark.parametrize(("kind", "rule"), [("StrikeOut", ""), ("Popup", "110 702.6 39 .6 re f")])
def test_struck_text(kind, rule):
    content = text("This is") + text("repealed", x=110) + text("by the new act.", x=152) + rule
    data = annotated("/Rect[110 696 149 710]", kind=kind, content=content)
    assert markitect_pdf.read(data).markdown.strip() == "This is ~~repealed~~ by the new act."


@pytest.mark.parametrize("catalog", ["/AcroForm<</XFA[]/Fields[]>>", "/Collection<<>>"])
def test_a_placeholder_page_is_called_one(catalog):
    document = read(annotated("", kind="Popup", catalog=catalog, content=text("Please wait...")))
    assert (warnings(document), document.quality.lossiness) == (["placeholder_page"], "high")


def test_a_form_made_by_reportlab():
    canvas = Canvas(out := io.BytesIO())
    for label, y in (("Name:", 700), ("Agreed:", 660), ("Code:", 620)):
        canvas.drawString(72, y, label)
    canvas.acroForm.textfield(name="name", value="Jane Roe", x=130, y=695, height=18)
    canvas.acroForm.checkbox(name="agreed", checked=True, x=130, y=657, size=14)
    canvas.acroForm.textfield(name="code", value="hunter2", fieldFlags="password", x=130, y=615, height=18)
    canvas.showPage()
    canvas.save()
    assert read(out.getvalue()).text == "Name: Jane Roe\nAgreed: [x]\nCode:"
