"""Text that a reader cannot see is set aside, and no other."""

import pypdfium2
import pytest
from builder import Pdf, simple, stream, text
from font_builder import read, verdict, warnings

from markitect_pdf import Limits

SEEN, SECRET = text("Seen"), text("Secret", y=600)
BOX = "60 590 200 30 re f "
IMAGE = "BI /W 1/H 1/BPC 8/CS/G ID \xc8 EI "
STATES = (
    "/ExtGState<</Clear<</ca 0>>/Faint<</ca .01>>/Half<</ca .5>>/Multiply<</BM/Multiply>>"
    "/Wide<</LW 60>>/Dashed<</D[[3 9] 0]>>>>"
)
BAR = "60 604 m 260 604 l S "
ROUNDED = "70 590 m 250 590 l 260 590 260 620 250 620 c 70 620 l 60 620 60 590 70 590 c f "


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
    ("{} 60 590 200 30 re 60 300 200 30 re f", "under an opaque box"),
    ("{} 60 590 30 30 re 80 590 100 30 re f", "under an opaque box"),
    ("{} 60 590 200 13 re f 60 603 200 13 re f", "under an opaque box"),
    ("{} 30 w " + BAR, "under an opaque box"),
    ("{} " + ROUNDED, "under an opaque box"),
    ("{} q 1 0 0 1 60 590 cm 0 0 m 200 0 l 200 30 l 0 30 l h f Q", "under an opaque box"),
    ("{} q 200 0 0 30 60 590 cm " + IMAGE + "Q", "under an opaque box"),
    ("{} /Multiply gs " + BOX, "under an opaque box"),
    ("/Wide gs " + BAR + "{}", "same colour as its background"),
    ("36 36 540 720 re S 1 g {}", "same colour as its background"),
    ("1 g 1 G 2 Tr {}", "same colour as its background"),
    ("/DeviceRGB cs 1 1 1 scn {}", "same colour as its background"),
    ("q 7 Tr {} Q 0 0 9 9 re f", "invisible render mode"),
    ("0 0 50 50 re W n {}", "clipped away"),
    ("1 0 0 1 900 0 cm {}", "outside the crop box"),
]


@pytest.mark.parametrize(("content", "reason"), HIDDEN)
def test_hidden_text_is_set_aside_and_can_be_put_back(content, reason):
    data = page(SEEN + content.format(SECRET))
    assert picture(data) == picture(page(SEEN + content.format("")))
    document = read(data)
    assert (document.text, aside(document), warnings(document)[0]) == ("Seen", [("Secret", reason)], "hidden_text")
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
        ".9 g {}",
        "/Wide gs 60 625 m 260 625 l S 1 g {}",
        "{} 30 w [3 9] 0 d " + BAR,
        "{} 30 w /Dashed gs " + BAR,
        "{} 0 0 612 650 re " + BOX.replace("f", "f*"),
        "{} 0 0 612 650 re 260 590 -200 30 re f",
        "{} q 200 0 0 30 60 590 cm BI /W 1/H 1/IM true ID \xff EI Q",
        "".join(f"60 {590 + n} 200 1 re f " for n in range(30)) + "1 g {}",
        "60 590 28 30 re f 1 g {}",
    ],
)
def test_visible_text_stays(content):
    data = page(SEEN + content.format(SECRET))
    assert picture(data) != picture(page(SEEN + content.format("")))
    assert (read(data).text, aside(read(data))) == ("Seen\nSecret", [])


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (".99 g {}", "same colour as its background"),
        (".01 .01 .02 rg " + BOX + "0 g {}", "same colour as its background"),
        ("80 500 m 80 650 l 0 603 m 300 603 l S 1 g {}", "same colour as its background"),
        ("/Faint gs {}", "transparent"),
    ],
)
def test_text_that_changes_the_page_too_little_to_be_read(content, reason):
    assert aside(read(page(SEEN + content.format(SECRET)))) == [("Secret", reason)]


@pytest.mark.parametrize(
    "content",
    ["1 G 3 w 1 Tr {0} 0 Tr {0}", "1 g {0} 1 Tr {0}", BOX + "{0} 1 g {0}", "1 g {0} 72 600 m 72 609 78 609 78 600 c S"],
    ids=["on a halo", "outlined", "over its shadow", "outlined by a path"],
)
def test_text_in_two_colours_stays(content):
    assert read(page(content.format(SECRET))).text == "Secret"


def test_white_text_on_a_row_of_blocks_stays():
    blocks = "BT /Z 40 Tf -8 Tc 60 592 Td (nnn) Tj 0 Tc ET "
    assert "Secret" in read(simple(blocks + "1 g " + SECRET, fonts="/Z<</Subtype/Type1/BaseFont/ZapfDingbats>>")).text


@pytest.mark.parametrize(
    ("content", "left"),
    [
        ("119 696 46 13 re f {}", "Paid to in May"),
        ("{} 13 w 119 702 m 169 702 l S", "Paid to in May"),
        ("{} 119 696 25 13 re 191 696 20 13 re f", "Paid to Roe in"),
        ("{} 119 696 13 13 re f", "Paid to ne Roe in May"),
        ("{} 126 696 6 13 re f", "Paid to Jane Roe in May"),
    ],
)
@pytest.mark.parametrize("turn", ["", "0 1 -1 0 800 100 cm ", ".8 .6 -.6 .8 500 -300 cm "])
def test_part_of_a_line_is_hidden_at_any_angle(content, left, turn):
    document = read(page(turn + content.format(text("Paid to Jane Roe in May", font="F4"))))
    assert document.text.split() == left.split()


def test_covers_over_lines_take_work_in_step_with_their_number():
    places = [(10 + 30 * (n % 400), 10 + 12 * (n // 400)) for n in range(4000)]
    content = "".join(text("ab cd", x, y, 7) for x, y in places) + "".join(f"{x} {y - 2} 9 9 re f " for x, y in places)
    document = read(page(content, "/MediaBox[0 0 14000 200]"), limits=Limits(max_operators=250_000))
    assert document.text.split() == ["cd"] * 4000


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


VIEWED = "/AS[<</Event/View/Category[/View]/OCGs[{0}]>>]"


@pytest.mark.parametrize(
    ("group", "default", "member", "is_hidden"),
    [
        ("/Usage<</View<</ViewState/OFF>>>>", VIEWED, "{0}", True),
        ("/Usage<</View<</ViewState/OFF>>>>", "", "{0}", True),
        ("/Usage<</View<</ViewState/ON>>>>", "/OFF[{0}]" + VIEWED, "{0}", False),
        ("/Usage<</Print<</PrintState/OFF>>>>", "/AS[<</Event/Print/Category[/Print]/OCGs[{0}]>>]", "{0}", False),
        ("/Intent/Design", "/OFF[{0}]", "{0}", False),
        ("", "", "<</OCGs[{0}]/P/AllOff>>", True),
        ("", "", "<</VE[/Not {0}]>>", True),
    ],
)
def test_a_layer_is_shown_as_on_a_screen(group, default, member, is_hidden):
    pdf = Pdf()
    layer = pdf.add(f"<</Type/OCG{group}>>")
    pdf.page(f"/OC/L BDC {SECRET} EMC {SEEN}", resources=f"/Properties<</L {member.format(layer)}>>")
    document = read(pdf.build(f"/OCProperties<</OCGs[{layer}]/D<<{default.format(layer)}>>>>"))
    assert aside(document) == [("Secret", "layer is off")] * is_hidden


RECT = "/Rect[60 590 260 620]"


@pytest.mark.parametrize(
    ("entries", "appearance", "is_hidden"),
    [
        ("/Redact", BOX, True),
        ("/Redact/IC[0 0 0]", None, False),
        ("/Redact", "1 0 0 RG 60 590 200 30 re S", False),
        ("/Square/IC[1 1 1]", None, True),
        ("/Square/IC[0]/CA .5", None, False),
        ("/Square/C[0]", None, False),
        ("/Square/F 2", BOX, False),
        ("/Circle/IC[0]", None, True),
        ("/Polygon/IC[0]/Vertices[60 590 260 590 160 620 60 620]", None, True),
        ("/Ink/C[0]/BS<</W 20>>/InkList[[60 604 160 605 260 603]]", None, True),
        ("/Line/C[0]/L[60 604 260 604]", None, False),
        ("/Highlight/C[0 0 0]", None, True),
        ("/Highlight/C[1 1 0]", None, False),
        ("/Highlight", "1 1 0 rg " + BOX, False),
        ("/Stamp", "1 g " + BOX, True),
    ],
)
def test_annotations_cover_text(entries, appearance, is_hidden):
    pdf = Pdf()
    if appearance:
        entries += f"/AP<</N {pdf.add(stream(appearance, '/Subtype/Form/BBox[60 590 260 620]'))}>>"
    pdf.page(SEEN + SECRET, entries=f"/Annots[<</Subtype{entries}{RECT}>>]")
    assert aside(read(pdf)) == [("Secret", "under an opaque box")] * is_hidden


@pytest.mark.parametrize(
    ("entries", "place", "is_hidden"),
    [
        ("/Width 400/Height 60", "200 0 0 30 60 590", True),
        ("/Width 400/Height 60/SMask 3 0 R", "200 0 0 30 60 590", False),
        ("/Width 400/Height 60/Mask[0 9]", "200 0 0 30 60 590", False),
        ("/Width 1/Height 1", "500 0 0 300 60 350", True),
        ("/Width 1000/Height 600", "500 0 0 300 60 350", True),
        ("/Width 1200/Height 1300", "612 0 0 650 0 0", False),  # it may be a scan of the text
    ],
)
def test_an_image_covers_text_unless_it_may_be_its_scan(entries, place, is_hidden):
    pdf = Pdf()
    image = pdf.add(stream("", "/Subtype/Image/ColorSpace/DeviceGray/BitsPerComponent 8" + entries))
    pdf.page(f"{SEEN}{SECRET} {place} cm /Im Do", resources=f"/XObject<</Im {image}>>")
    assert aside(read(pdf)) == [("Secret", "under an opaque box")] * is_hidden


def tint(pdf, kind):
    """From no ink to black."""
    common = "/Domain[0 1]/Range[0 1 0 1 0 1 0 1]"
    ramp = "<</FunctionType 2/Domain[0 1]/C0[0 0 0 0]/C1[0 0 0 1]/N 1>>"
    return {
        "ramp": ramp,
        "sampled": pdf.add(stream(b"\0" * 7 + b"\xff", f"/FunctionType 0/Size[2]/BitsPerSample 8{common}")),
        "stitched": f"<</FunctionType 3/Domain[0 1]/Bounds[.5]/Encode[0 0 0 1]/Functions[{ramp}{ramp}]>>",
        "program": pdf.add(stream("{dup .5 gt{1 mul}{pop 0}ifelse 0 0 dup 4 -1 roll}", f"/FunctionType 4{common}")),
        "two": pdf.add(stream("{0 exch 0 exch}", "/FunctionType 4/Domain[0 1 0 1]/Range[0 1 0 1 0 1 0 1]")),
    }[kind]


@pytest.mark.parametrize(
    ("space", "function", "unseen", "seen"),
    [
        *[("/Separation/Spot/DeviceCMYK {}", kind, "0", "1") for kind in ("ramp", "sampled", "stitched", "program")],
        ("/DeviceN[/A/B]/DeviceCMYK {}", "two", "0 0", "0 .5"),
        ("/Indexed/DeviceRGB 1<000000ffffff>", "ramp", "1", "0"),
        ("/Indexed[/Separation/Spot/DeviceCMYK {}]1<00ff>", "ramp", "0", "1"),
        ("/Lab<</WhitePoint[.96 1 .82]>>", "ramp", "100 0 0", "100 0 60"),
        ("/CalRGB<</WhitePoint[.96 1 .82]>>", "ramp", "1 1 1", "1 0 1"),
        ("/ICCBased<</N 4>>", "ramp", "0 0 0 0", "1 1 1 1"),
    ],
)
def test_white_in_every_colour_space(space, function, unseen, seen):
    pdf = Pdf()
    spaces = f"/ColorSpace<</S[{space.format(tint(pdf, function))}]>>"
    pdf.page(f"/S cs {seen} scn {SEEN} {unseen} scn {SECRET}", resources=spaces)
    assert (read(pdf).text, aside(read(pdf))) == ("Seen", [("Secret", "same colour as its background")])


def test_the_colorant_none_neither_shows_nor_covers():
    pdf = Pdf()
    spaces = f"/ColorSpace<</S[/Separation/None/DeviceCMYK {tint(pdf, 'ramp')}]>>"
    pdf.page(f"{SEEN} /S cs 1 scn {SECRET} 0 0 612 792 re f", resources=spaces)
    assert (read(pdf).text, aside(read(pdf))) == ("Seen", [("Secret", "transparent")])


def test_a_broken_colour_space_hides_nothing():
    assert read(simple("/S cs 0 scn " + SEEN, resources="/ColorSpace<</S[/Separation/A/DeviceGray null]>>")).text


@pytest.mark.parametrize(
    ("words", "cell", "painted", "expected"),
    [
        ("In the tile", 792, "/Pattern cs /P scn 0 0 612 690 re f", "Seen\nIn the tile"),
        ("In the tile", 100, "/Pattern cs /P scn 200 200 300 300 re f 0 0 300 200 re f", "Seen\nIn the tile"),
        ("In the tile", 792, "/Pattern cs /P scn 300 300 99 99 re f", "Seen"),
        ("In the tile", 792, "/Pattern cs /P scn 0 g 0 0 612 690 re f", "Seen"),
        ("x", 100, "/Pattern cs /P scn 0 0 612 690 re f", "Seen"),
        ("In the mask", 792, "/Masked gs 0 0 612 690 re f", "Seen\nIn the mask"),
        ("In the mask", 792, "/Masked gs", "Seen"),
        ("Seen", 792, "/Masked gs 0 0 612 690 re f", "Seen"),
    ],
)
def test_text_in_a_pattern_or_a_soft_mask_is_read_once(words, cell, painted, expected):
    pdf = Pdf()
    entries = f"/BBox[0 0 {cell} {cell}]/Resources<</Font<</F1<</Subtype/Type1/BaseFont/Helvetica>>>>>>"
    tile = pdf.add(stream(text(words, 10, 40), f"/PatternType 1/PaintType 1/XStep {cell}/YStep {cell}{entries}"))
    mask = pdf.add(stream("1 g " + text(words, 10, 40), f"/Subtype/Form/Group<</S/Transparency>>{entries}"))
    used = f"/Pattern<</P {tile}>>/ExtGState<</Masked<</SMask<</S/Luminosity/G {mask}>>>>>>"
    pdf.page(SEEN + painted, resources=used)
    assert (read(pdf).text, aside(read(pdf))) == (expected, [])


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
