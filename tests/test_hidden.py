"""Text that a reader cannot see is set aside, and no other."""

import pypdfium2
import pytest
from builder import Pdf, simple, stream, text
from font_builder import read, verdict, warnings

SEEN, SECRET = text("Seen"), text("Secret", y=600)
BOX = "60 590 200 30 re f "
IMAGE = "BI /W 1/H 1/BPC 8/CS/G ID \xc8 EI "
STATES = "/ExtGState<</Clear<</ca 0>>/Half<</ca .5>>/Multiply<</BM/Multiply>>>>"


def page(content, entries=""):
    return simple(content, resources=STATES, entries=entries)


def aside(document):
    return [(each.text, each.reason.removeprefix("hidden: ")) for each in document.segments[0].set_aside]


def picture(data):
    return pypdfium2.PdfDocument(data)[0].render(scale=0.5).to_pil()


HIDDEN = [
    ("3 Tr {}", "invisible render mode"),
    ("/Clear gs {}", "transparent"),
    ("1 g {}", "same colour as its background"),
    ("0 0 0 0 k {}", "same colour as its background"),
    ("0 0 1 rg " + BOX + "{}", "same colour as its background"),
    ("{} " + BOX, "under an opaque box"),
    ("{} 1 g " + BOX, "under an opaque box"),
    ("0 0 50 50 re W n {}", "clipped away"),
    ("1 0 0 1 900 0 cm {}", "outside the crop box"),
]


@pytest.mark.parametrize(("content", "reason"), HIDDEN)
def test_hidden_text_is_set_aside_and_can_be_put_back(content, reason):
    data = page(SEEN + content.format(SECRET))
    assert picture(data) == picture(page(SEEN + content.format("")))
    document = read(data)
    assert (document.text, aside(document), warnings(document)) == ("Seen", [("Secret", reason)], ["hidden_text"])
    assert read(data, include_hidden=True).text.split() == ["Seen", "Secret"]


@pytest.mark.parametrize(
    "content",
    [
        BOX + "1 g {}",
        "60 590 m 300 590 l 60 650 l f 1 g {}",
        "q 200 0 0 30 60 590 cm " + IMAGE + "Q 1 g {}",
        "1 g " + BOX + "0 g {}",
        "{} /Half gs 1 g " + BOX,
        "{} /Multiply gs 1 1 0 rg " + BOX,
        "{} 60 590 200 30 re S",
        "{} 60 602 200 1 re f",
        "{} 60 590 m 300 590 l 60 595 l W n " + BOX,
        "7 Tr {} " + BOX,
        "1 g 2 Tr {}",
        "/Clear gs 1 Tr {}",
        "0 603 612 100 re W n {}",
    ],
)
def test_visible_text_stays(content):
    data = page(SEEN + content.format(SECRET))
    assert picture(data) != picture(page(SEEN + content.format("")))
    assert (read(data).text, aside(read(data))) == ("Seen\nSecret", [])


def test_white_text_under_a_blended_group_stays():
    pdf = Pdf()
    group = pdf.add(stream("/Normal gs 0 0 1 rg " + BOX, "/Subtype/Form/BBox[0 0 612 792]/Group<</S/Transparency>>"))
    states = "/ExtGState<</Invert<</BM/Difference>>/Normal<</BM/Normal>>>>"
    pdf.page(f"{SEEN} 1 g {SECRET} /Invert gs /X Do", resources=f"/XObject<</X {group}>>{states}")
    assert read(pdf).text == "Seen\nSecret"


def test_tiny_text():
    assert aside(read(page(SEEN + text("Secret", y=600, size=0.1)))) == [("Secret", "too small to see")]
    assert read(page(text("small print", size=2))).text == "small print"


def test_a_box_over_one_word_hides_that_word():
    document = read(page(text("Paid to Jane Roe in May", font="F4") + "119 696 50 13 re f"))
    assert (document.text, aside(document)) == ("Paid to in May", [("Jane Roe", "under an opaque box")])


def test_text_written_over_its_cover_stays():
    assert read(page(text("Old price") + "1 g 60 690 200 30 re f 0 g " + text("New price"))).text == "New price"


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
def test_the_crop_box_cuts_between_glyphs(rotate):
    content = text("abcdefghijklmnop", font="F4") + text("below", y=100)
    document = read(page(content, f"/CropBox[50 500 99 750]/Rotate {rotate}"))
    assert document.text == "abcde"
    assert sorted(aside(document)) == [("below", "outside the crop box"), ("fghijklmnop", "outside the crop box")]


def test_slanted_text_is_cut_at_the_page_edge():
    assert read(page("BT /F4 20 Tf .8 .6 -.6 .8 570 400 Tm (abcdefghijklmnop) Tj ET")).text == "abcdef"


def test_a_form_clips_to_its_box():
    pdf = Pdf()
    form = pdf.add(stream(SEEN + SECRET, "/Subtype/Form/BBox[0 650 612 792]"))
    pdf.page("/X Do", resources=f"/XObject<</X {form}>>")
    assert (read(pdf).text, aside(read(pdf))) == ("Seen", [("Secret", "clipped away")])


@pytest.mark.parametrize(
    ("member", "is_hidden"),
    [
        ("{off}", True),
        ("{on}", False),
        ("<</Type/OCMD/OCGs[{on} {off}]>>", False),
        ("<</Type/OCMD/OCGs[{on} {off}]/P/AllOn>>", True),
        ("<</Type/OCMD/VE[/And {on} [/Not {off}]]>>", False),
        ("<</Type/OCMD/VE[/Or {off} [/Not {on}]]>>", True),
    ],
)
@pytest.mark.parametrize("content", [f"/OC/L BDC {SECRET} EMC", "/X Do"])
def test_layers(content, member, is_hidden):
    pdf = Pdf()
    on, off = pdf.add("<</Type/OCG>>"), pdf.add("<</Type/OCG>>")
    member = member.format(on=on, off=off)
    form = pdf.add(stream(SECRET, f"/Subtype/Form/BBox[0 0 612 792]/OC {member}"))
    pdf.page(f"{content} {SEEN}", resources=f"/Properties<</L {member}>>/XObject<</X {form}>>")
    document = read(pdf.build(f"/OCProperties<</OCGs[{on} {off}]/D<</OFF[{off}]>>>>"))
    assert aside(document) == [("Secret", "layer is off")] * is_hidden
    assert document.text == ("Seen" if is_hidden else "Seen\nSecret")


def test_hidden_text_over_a_logo_is_no_ocr_layer():
    document = read(page(SEEN + "q 40 0 0 40 70 590 cm " + IMAGE + "Q 3 Tr " + SECRET))
    assert (document.text, verdict(document)) == ("Seen", "text")


def test_a_box_over_a_scan_hides_that_part_of_its_layer():
    document = read(page("q 612 0 0 792 0 0 cm " + IMAGE + "Q 3 Tr " + SEEN + SECRET + BOX))
    assert (document.text, verdict(document)) == ("Seen", "ocr_layer")


def test_a_page_with_only_hidden_text_still_reports_it():
    document = read(page("3 Tr " + SECRET))
    assert (document.text, verdict(document)) == ("", "blank")
    assert aside(document) == [("Secret", "invisible render mode")]
