"""Covers and clips of any shape, at any angle, among any number of paints; and images as covers."""

import io
import zlib

import pytest
from builder import Pdf, deflated, lines, simple, stream, text
from font_builder import read, verdict
from PIL import Image

from markitect_pdf import Limits

SEEN, SECRET = text("Seen"), text("Secret", y=600)
BOX = "60 590 200 30 re f "
ROUNDED = "70 590 m 250 590 l 260 590 260 620 250 620 c 70 620 l 60 620 60 590 70 590 c "
CORNER = "0 0 m 612 0 l 612 792 l W n "  # the lower right half of the page
DOTS = "".join(f"{300 + n % 250} {50 + n // 250} 1 1 re f " for n in range(50_010))


def words(content, **objects):
    pdf = Pdf()
    named = "".join(f"/{name} {pdf.add(body)}" for name, body in objects.items())
    pdf.page(content, resources=f"/XObject<<{named}>>")
    return read(pdf).text.split()


@pytest.mark.parametrize(
    ("content", "is_hidden"),
    [
        ("{} " + ROUNDED + "W n 0 0 612 792 re f", True),
        ("{} 0 0 612 650 re 300 300 9 9 re W* n " + ROUNDED + "W n " + BOX, True),
        ("{} 0 0 612 650 re 60 590 200 30 re W* n " + BOX, False),
        ("{} " + CORNER + BOX, False),
        (CORNER + "{}", True),
        ("0 0 612 792 re 60 590 200 30 re W* n {}", True),
        ("0 0 612 792 re 60 590 200 30 re W n {}", False),
        (ROUNDED + "W n {}", False),
        ("W n {}", False),
        ("q " + ROUNDED + "W n " + BOX + "Q {}", True),
        ("{} " + ROUNDED + ROUNDED.replace("590", "190").replace("620", "220") + "f", True),
        ("{} " + "300 9 m 309 9 309 19 300 19 c f " * 300 + ROUNDED + "f", True),
    ],
)
def test_shaped_clips_and_covers(content, is_hidden):
    assert words(SEEN + content.format(SECRET)) == ["Seen", "Secret"][: 2 - is_hidden]


def test_a_shaped_clip_cuts_a_line():
    document = read(simple("0 0 m 119 690 l 119 720 l 0 720 l W n " + text("Paid to Jane Roe", font="F4")))
    assert document.text.strip() == "Paid to"
    assert [(each.text, each.reason) for each in document.segments[0].set_aside] == [
        ("Jane Roe", "hidden: clipped away")
    ]


@pytest.mark.parametrize("matrix", [".7071 .7071 -.7071 .7071", "1 1 -1 1", "1 1 0 2"])
def test_a_turned_form_paints_and_shows_only_within_its_box(matrix):
    def form(content):
        return stream(content, f"/Subtype/Form/BBox[-100 -100 100 100]/Matrix[{matrix} 300 400]")

    x, y = {"1 1 -1 1": (110, 580), "1 1 0 2": (205, 680)}.get(matrix, (165, 525))
    page = text("Corner", x, y) + text("Middle", 290, 400)
    assert words(page + "/X Do", X=form("-900 -900 1800 1800 re f")) == ["Corner"]


@pytest.mark.parametrize("slope", [0.04, -0.04, 0.1])
def test_a_long_line_that_is_askew_is_covered_where_it_really_is(slope):
    line = f"BT /F4 10 Tf 1 {slope} {-slope} 1 50 600 Tm ({'word ' * 14}Secret) Tj ET "
    assert "Secret" in words(line + "465 596 60 14 re f")
    assert words(line + f"468 {594 + 438 * slope} 60 18 re f") == ["word"] * 14


@pytest.mark.parametrize(
    "content",
    [
        SECRET + BOX + DOTS,
        SECRET + DOTS + BOX,
        DOTS + SECRET + BOX,
        "q 1 0 0 1 0 -500 cm /X Do Q " + DOTS + SECRET + "/X Do",
    ],
    ids=["before", "after", "both after", "in a form"],
)
def test_a_cover_is_found_on_a_crowded_page(content):
    assert words(SEEN + content, X=stream(BOX, "/Subtype/Form/BBox[60 590 260 620]")) == ["Seen"]


def test_white_text_stays_where_its_background_is_one_paint_of_too_many():
    assert words(DOTS + BOX + "1 g " + SECRET) == ["Secret"]


def test_a_cover_is_found_in_a_large_figure():
    figure = deflated(DOTS[:40_000].rpartition("f")[0] + "f " + BOX, "/Subtype/Form/BBox[0 0 612 792]")
    assert words(SEEN + SECRET + "/X Do", X=figure) == ["Seen"]


def test_a_cover_is_found_after_the_costly_part_of_a_page():
    hatching = "".join(f"4 w 0 {100 + n / 20} m 612 {100.5 + n / 20} l S " for n in range(400))
    labels = "".join(text("label", 20 + n % 18 * 30, 104 + n / 99) for n in range(900))
    document = read(simple(hatching + labels + SECRET + BOX), limits=Limits(max_operators=5_000_000))
    assert "Secret" not in document.text


def jpeg(picture):
    packed = io.BytesIO()
    picture.save(packed, "JPEG")
    return stream(packed.getvalue(), image_entries("RGB") + "/Filter/DCTDecode")


def image_entries(space, bits=8):
    return f"/Subtype/Image/Width 400/Height 300/BitsPerComponent {bits}/ColorSpace" + (
        space if space[0] == "[" else f"/Device{space}"
    )


PHOTO = Image.effect_mandelbrot((400, 300), (-2, -1, 1, 1), 50)
PAETH = "/DecodeParms<</Predictor 15/Colors 3/Columns 400>>"
FLAT = {
    "grey": deflated(bytes(120_000), image_entries("Gray")),
    "unpacked": stream(bytes(360_000), image_entries("RGB")),
    "one bit": deflated(b"\xff" * 15_000, image_entries("Gray", 1) + "/Decode[1 0]"),
    "indexed": deflated(b"\x11" * 60_000, image_entries("[/Indexed/DeviceRGB 1<ffffff000000>]", 4)),
    "predicted": deflated(b"\1\2\2\2" + bytes(1197) + (b"\4" + bytes(1200)) * 299, image_entries("RGB") + PAETH),
    "keyed": deflated(bytes(120_000), image_entries("Gray") + "/Mask[255 255]"),
    "stencil": deflated(bytes(15_000), "/Subtype/Image/Width 400/Height 300/ImageMask true"),
}


@pytest.mark.parametrize("place", ["200 0 0 30 60 590", "500 0 0 300 60 350", "612 0 0 680 0 0"])
@pytest.mark.parametrize("name", FLAT)
def test_a_black_image_of_any_size_hides_text_under_it_and_black_text_on_it(name, place):
    picture = f"q {place} cm /Im Do Q "
    assert words(SEEN + SECRET + picture, Im=FLAT[name]) == ["Seen"]
    assert words(SECRET + picture, Im=FLAT[name]) == []
    assert words(SEEN + picture + SECRET, Im=FLAT[name]) == ["Seen"]
    assert words(picture + "1 g " + SECRET, Im=FLAT[name]) == ["Secret"]


def test_a_jpeg_of_one_colour_is_no_scan():
    page = SECRET + "612 0 0 792 0 0 cm /Im Do"
    assert words(page, Im=jpeg(Image.new("RGB", (400, 300), (20, 20, 20)))) == []
    assert words(page, Im=jpeg(PHOTO.convert("RGB"))) == ["Secret"]


@pytest.mark.parametrize(
    ("alpha", "left"),
    [
        (b"\xff" * 120_000, []),
        (b"\x80" * 120_000, ["Upper", "Lower"]),
        (b"\xff" * 60_000 + bytes(60_000), ["Lower"]),
        (b"\xff\xff\0\0" * 30_000, ["Upper", "Lower"]),
    ],
    ids=["opaque", "translucent", "half", "strokes"],
)
def test_a_masked_image_covers_where_it_is_opaque(alpha, left):
    pdf = Pdf()
    mask = pdf.add(deflated(alpha, image_entries("Gray")))
    image = pdf.add(deflated(PHOTO.tobytes(), image_entries("Gray") + f"/SMask {mask}"))
    content = text("Upper", y=600) + text("Lower", y=400) + "500 0 0 300 60 350 cm /Im Do"
    pdf.page(SEEN + content, resources=f"/XObject<</Im {image}>>")
    assert read(pdf).text.split() == ["Seen", *left]


@pytest.mark.parametrize(
    ("under", "is_scan"),
    [
        (lines(["Secret words that run all the way across the picture, or nearly so"] * 20, y=630), True),
        (text("Secret", y=600, font="F4"), True),
        (SECRET, False),
        (lines(["words that run all the way across the picture, Secret, and on"] * 20, x=10, y=630), False),
    ],
    ids=["filled with text", "a font of its own", "a word", "cuts lines"],
)
def test_a_scan_within_a_page_is_told_from_a_photograph_over_text(under, is_scan):
    photo = deflated(PHOTO.tobytes(), image_entries("Gray"))
    assert ("Secret" in "".join(words(SEEN + under + "400 0 0 300 60 350 cm /Im Do", Im=photo))) == is_scan


@pytest.mark.parametrize(
    "entries",
    ["/Width 0", "/Height -1", "/BitsPerComponent 3", "/ColorSpace/Lost", "/Decode[1]", "/Width 2000000000"]
    + [f"/DecodeParms<</Predictor {each}>>" for each in ("2/Colors 0", "12/Columns 7", "15/Columns 999999999")],
)
def test_a_broken_image_costs_no_text(entries):
    pdf = Pdf()
    image = pdf.add(stream(zlib.compress(bytes(130_000)), image_entries("Gray") + "/Filter/FlateDecode" + entries))
    pdf.page(f"q 200 0 0 30 60 590 cm /Im Do Q 1 g {SECRET}", resources=f"/XObject<</Im {image}>>")
    assert (read(pdf).text, verdict(read(pdf))) == ("Secret", "text")


@pytest.mark.parametrize(
    ("tile", "step", "is_hidden"),
    [
        ("0 0 8 8 re f 1 G 0 0 m 8 8 l S", 8, True),
        ("0 0 8 8 re f", 30, False),
        ("0 0 m 8 8 l S", 8, False),
        ("/Half gs 0 0 8 8 re f", 8, False),
    ],
)
def test_a_pattern_covers_text_if_it_leaves_no_gap(tile, step, is_hidden):
    pdf = Pdf()
    entries = (
        f"/PatternType 1/PaintType 1/BBox[0 0 8 8]/XStep {step}/YStep 8/Resources<</ExtGState<</Half<</ca .5>>>>>>"
    )
    pdf.page(f"{SEEN}{SECRET}/Pattern cs /P scn {BOX}", resources=f"/Pattern<</P {pdf.add(stream(tile, entries))}>>")
    assert read(pdf).text.split() == ["Seen", "Secret"][: 2 - is_hidden]


def test_text_under_a_black_box_is_no_layer_of_the_shapes_beside_it():
    assert words(SECRET + BOX + "300 9 m 309 9 309 19 300 19 c f " * 20) == []


def test_a_figure_that_is_drawn_over_text_again_and_again_is_searched_only_so_often():
    pdf = Pdf()
    form = pdf.add(deflated("300 9 m 309 9 309 19 300 19 c f " * 9000, "/Subtype/Form/BBox[0 0 612 792]"))
    pdf.page(lines(["Seen"] * 50) + "/X Do " * 500, resources=f"/XObject<</X {form}>>")
    assert read(pdf, limits=Limits(max_operators=300_000)).text.split() == ["Seen"] * 50
