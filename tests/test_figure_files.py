"""Saved figures show what the page shows. PDFium's rendering of the page is the reference."""

import io
import sys
import zlib

import pypdfium2
import pytest
from builder import Pdf, deflated, stream, text
from pages import prose
from PIL import Image, ImageChops, ImageStat

import markitect_pdf
from markitect_pdf.cli import main

UPRIGHT = "200 0 0 100 100 400"
RGB = "/ColorSpace/DeviceRGB/BitsPerComponent 8"
QUARTERS = bytes([255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0])
PHOTO = Image.frombytes("RGB", (2, 2), QUARTERS).resize((64, 64), Image.NEAREST)


def image(data, entries=RGB, size=(2, 2)):
    return stream(data, f"/Subtype/Image/Width {size[0]}/Height {size[1]}{entries}")


def encoded(picture, kind, **options):
    picture.save(out := io.BytesIO(), kind, **options)
    return out.getvalue()


def jpeg(entries=RGB, picture=PHOTO, **options):
    return image(encoded(picture, "JPEG", **options), entries + "/Filter/DCTDecode", picture.size)


def document(body, matrix=UPRIGHT, before="", after="", mask=None, entries="", drawn="/Im Do", state=""):
    pdf = Pdf()
    body = body.replace(b"MASK", pdf.add(mask).encode()) if mask else body
    resources = f"/XObject<</Im {pdf.add(body)}>>/ColorSpace<</Own/DeviceRGB>>/ExtGState<</G<<{state}>>>>"
    content = f"{prose()}q {before} {matrix} cm {drawn} Q {after}\n{text('Figure 1: Gauges [old]', 100, 380)}"
    pdf.page(content, resources=resources, entries=entries)
    return pdf.build()


@pytest.fixture
def save(tmp_path):
    def save(file, **options):
        (saved,) = markitect_pdf.save_figures(file, tmp_path, **options)
        return saved

    return save


@pytest.fixture
def no_renderer(monkeypatch):
    monkeypatch.setitem(sys.modules, "markitect_pdf.backends.ocr.rendering", None)


def difference(saved, file):
    page, (x0, y0, x1, y1) = pypdfium2.PdfDocument(file)[0], saved.figure.box
    shown = page.render(crop=(x0, page.get_height() - y1, page.get_width() - x1, y0)).to_pil()
    picture = Image.open(saved.path).convert("RGBA")
    on_paper = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    pair = (each.convert("RGB").resize((2, 2), Image.BOX) for each in (on_paper, shown))
    return max(ImageStat.Stat(ImageChops.difference(*pair)).mean)


def grey(data, bits, more=""):
    return image(data, f"/ColorSpace/DeviceGray/BitsPerComponent {bits}{more}")


TINT = "<</FunctionType 2/Domain[0 1]/N 1/C0[1 1 1]/C1[0 0.5 1]>>"
PREDICTED = RGB + "/Filter/FlateDecode/DecodeParms<</Predictor 15/Colors 3/Columns 2>>"
RAW = {
    "rgb": image(QUARTERS),
    "inverted": image(QUARTERS, RGB + "/Decode[1 0 1 0 0 1]"),
    "16 bits": image(bytes(byte for each in QUARTERS for byte in (each, 7)), RGB.replace("8", "16")),
    "4-bit rgb": image(bytes.fromhex("f000f000f000"), RGB.replace("8", "4")),
    "1 bit": grey(b"\x80\x00", 1),
    "2 bits": grey(b"\x10\xb0", 2),
    "inverted grey": grey(b"\x00\x50\xa0\xff", 8, "/Decode[1 0]"),
    "palette": image(b"\x01\x20", "/ColorSpace[/Indexed/DeviceRGB 2<ff000000ff000000ff>]/BitsPerComponent 4"),
    "spot": image(b"\x00\x50\xa0\xff", f"/ColorSpace[/Separation/Sea/DeviceRGB{TINT}]/BitsPerComponent 8"),
    "lab": image(
        bytes([0, 128, 128, 255, 128, 128, 128, 128, 128, 200, 128, 128]),
        "/ColorSpace[/Lab<</WhitePoint[0.95 1 1.09]>>]/BitsPerComponent 8",
    ),
    "stencil": image(b"\x80\x00", "/ImageMask true"),
    "colour key": image(QUARTERS, RGB + "/Mask[250 255 0 0 0 0]"),
    "predicted": image(zlib.compress(b"\0" + QUARTERS[:6] + b"\1" + bytes([0, 0, 255, 0, 0, 1])), PREDICTED),
}


@pytest.mark.parametrize("kind", RAW)
def test_a_raw_image_becomes_png(kind, save, no_renderer):
    saved = save(file := document(RAW[kind], before="0 0.5 0 rg"))
    assert saved.path.endswith(".png") and difference(saved, file) < 8


def test_cmyk_becomes_rgb(save, no_renderer):
    inks = bytes([255, 0, 0, 0, 0, 255, 255, 0, 0, 0, 0, 255, 0, 0, 0, 0])
    saved = save(document(image(inks, "/ColorSpace/DeviceCMYK/BitsPerComponent 8")))
    assert Image.open(saved.path).tobytes() == bytes([0, 255, 255, 255, 0, 0, 0, 0, 0, 255, 255, 255])


@pytest.mark.parametrize("space", ["/RGB", "/Own"])
def test_an_inline_image(space, save, no_renderer):
    drawn = f"BI/W 2/H 2/BPC 8/CS{space}/F/AHx ID {QUARTERS.hex()}> EI"
    assert Image.open(save(document(RAW["rgb"], drawn=drawn)).path).tobytes() == QUARTERS


@pytest.mark.parametrize("kind", ["rgb", "predicted"])
@pytest.mark.parametrize(
    "matrix",
    [
        *("-200 0 0 100 300 400", "200 0 0 -100 100 500", "-200 0 0 -100 300 500"),
        *("0 100 200 0 100 400", "0 -100 200 0 100 500", "0 100 -200 0 300 400", "0 -100 -200 0 300 500"),
    ],
)
def test_it_is_turned_as_on_the_page(kind, matrix, save, no_renderer):
    assert difference(save(file := document(RAW[kind], matrix)), file) < 8


def test_what_a_clip_cuts_off_is_not_in_the_file(save, no_renderer):
    saved = save(document(RAW["rgb"], before="200 400 100 100 re W n"))
    assert Image.open(saved.path).tobytes() == QUARTERS[3:6] + QUARTERS[9:]


@pytest.mark.parametrize(
    ("key", "mask"),
    [
        ("SMask", image(b"\0\xff", "/ColorSpace/DeviceGray/BitsPerComponent 8", (1, 2))),
        ("Mask", image(b"\xc0\0", "/ImageMask true")),
    ],
)
def test_what_a_mask_hides_is_not_in_the_file(key, mask, save, no_renderer):
    saved = save(document(image(QUARTERS, f"{RGB}/{key} MASK"), mask=mask))
    assert Image.open(saved.path).tobytes() == bytes([255, 255, 255, 0] * 2 + [0, 0, 255, 255, 0, 0, 0, 255])


@pytest.mark.parametrize(("kind", "name", "extension"), [("JPEG", "DCT", ".jpg"), ("JPEG2000", "JPX", ".jp2")])
def test_jpeg_stays_as_it_is_even_in_a_border(kind, name, extension, save, no_renderer):
    data = encoded(PHOTO, kind)
    saved = save(document(image(data, f"{RGB}/Filter/{name}Decode", PHOTO.size), after="100 400 200 100 re S"))
    with open(saved.path, "rb") as file:
        assert (file.read(), saved.path[-4:]) == (data, extension)


def test_an_orientation_that_the_page_ignores_is_dropped(save, no_renderer):
    exif = Image.Exif()
    exif[274] = 6
    assert not Image.open(save(document(jpeg(exif=exif))).path).getexif()


@pytest.mark.parametrize(("compression", "k"), [("group4", "/K -1"), ("group3", "/EndOfLine true")])
@pytest.mark.parametrize(("parameters", "entries"), [("", ""), ("/BlackIs1 true", ""), ("", "/Decode[1 0]")])
def test_fax_becomes_tiff(compression, k, parameters, entries, save, no_renderer):
    whole = encoded(PHOTO.convert("L").point(lambda x: 255 * (x > 100)).convert("1"), "TIFF", compression=compression)
    tags = Image.open(io.BytesIO(whole)).tag_v2
    entries += (
        f"/ColorSpace/DeviceGray/BitsPerComponent 1/Filter/CCITTFaxDecode/DecodeParms<</Columns 64{k}{parameters}>>"
    )
    saved = save(file := document(image(whole[tags[273][0] :][: tags[279][0]], entries, PHOTO.size)))
    assert saved.path.endswith(".tif") and difference(saved, file) < 8


RENDERED = {
    "a drawing": document(jpeg(), drawn="1 0 0 rg 0 0 m 0 1 1 1 1 0 c f"),
    "tiles": document(jpeg(), "100 0 0 100 100 400", drawn="/Im Do 1 0 0 1 1 0 cm /Im Do"),
    "flipped": document(jpeg(), "200 0 0 -100 100 500"),
    "tilted": document(RAW["rgb"], "200 20 -10 100 100 400"),
    "cropped": document(jpeg(), before="200 400 100 100 re W n"),
    "clipped to a shape": document(jpeg(), before="100 400 m 300 400 l 200 500 l W n"),
    "recoloured": document(jpeg(RGB + "/Decode[1 0 1 0 1 0]")),
    "masked": document(jpeg(RGB + "/SMask MASK"), mask=grey(b"\0\0\xff\xff", 8)),
    "under a box": document(jpeg(), after="100 450 100 50 re f"),
    "under text": document(jpeg(), after=text("North", 150, 450)),
    "under an annotation": document(jpeg(), entries="/Annots[<</Subtype/Square/IC[0]/Rect[100 450 200 500]>>]"),
    "on a turned page": document(jpeg(), entries="/Rotate 90"),
    "through a transfer function": document(
        jpeg(), before="/G gs", state="/TR<</FunctionType 2/Domain[0 1]/N 1/C0[1]/C1[0]>>"
    ),
    "cut off": document(image(QUARTERS[:9])),
}


@pytest.mark.parametrize("kind", RENDERED)
def test_the_rest_is_rendered(kind, save):
    saved = save(RENDERED[kind])
    assert saved.path.endswith(".png") and difference(saved, RENDERED[kind]) < 8


@pytest.mark.parametrize("kind", RENDERED)
def test_or_else_reported(kind, save, no_renderer, tmp_path):
    saved = save(RENDERED[kind])
    assert saved.path is None and "pip install pypdfium2" in saved.reason and not list(tmp_path.iterdir())


def test_an_area_marked_for_redaction_is_black(save):
    picture = Image.open(save(document(jpeg(), entries="/Annots[<</Subtype/Redact/Rect[100 450 200 500]>>]")).path)
    assert picture.crop((5, 5, 295, 145)).getbbox() is None and picture.getpixel((450, 75))[1] > 240


def test_limits_bound_the_pixels(save):
    limits = markitect_pdf.Limits(max_image_pixels=4000)
    assert "max_image_pixels" in save(document(jpeg()), limits=limits).reason
    width, height = Image.open(save(RENDERED["a drawing"], limits=limits).path).size
    assert 3000 < width * height <= 4000
    huge = deflated(bytes(99), "/Subtype/Image/Width 99999/Height 99999" + RGB)
    assert "max_image_pixels" in save(document(huge)).reason
    with pytest.raises(markitect_pdf.OutputError, match="strict"):
        save(document(huge), strict=True)


def test_a_second_run_adds_nothing_and_replaces_nothing(save, tmp_path):
    first = save(file := document(jpeg()))
    assert save(file) == first
    (taken,) = tmp_path.iterdir()
    taken.write_text("mine")
    assert save(file).path == first.path.replace(".jpg", "-2.jpg") and taken.read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "markdown"),
    [
        (["in/sub/a $b.pdf", "-o", "in/a.md"], "in/a.md"),
        (["in", "-o", "out/"], "out/sub/a $b.md"),
        (["in", "-o", "out/", "--jobs", "2"], "out/sub/a $b.md"),
    ],
)
def test_links_work_from_where_the_markdown_is(arguments, markdown, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in/sub").mkdir(parents=True)
    (tmp_path / "in/sub/a $b.pdf").write_bytes(document(jpeg()))
    for _ in range(2):  # a picture that has gone is written again
        assert main([*arguments, "--figures", "pictures"]) == 0
        link = (tmp_path / markdown).read_text().partition("![Figure 1: Gauges \\[old\\]](")[2].partition(")")[0]
        assert "/pictures/a_b-" in link
        ((tmp_path / markdown).parent / link).unlink()


def test_the_command_warns_of_a_figure_that_it_cannot_save(tmp_path, no_renderer, capsys):
    (tmp_path / "a.pdf").write_bytes(RENDERED["a drawing"])
    assert main([str(tmp_path / "a.pdf"), "--figures", str(tmp_path)]) == 0
    out, err = capsys.readouterr()
    assert "<!-- figure -->" in out and "a figure has no file (page 1): it is a drawing" in err
