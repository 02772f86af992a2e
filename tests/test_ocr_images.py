"""PNG, JPEG and TIFF files as sources."""

import hashlib
import io
import struct
import zlib

import pytest
from PIL import Image, ImageOps, TiffImagePlugin
from scanner import PRINTED, SENTENCE, TYPED, dejavu, either_engine, picture, verdicts, warned, watched_tesseract  # noqa: F401

import markitect_pdf as mp

MARKDOWN = "# Morning Report\n\n" + " ".join(SENTENCE)


def saved(image, kind, **settings):
    image.save(file := io.BytesIO(), kind, **{"dpi": (216, 216), **settings})
    return file.getvalue()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF"])
def test_an_image_is_a_source(engine, kind):
    data = saved(picture(PRINTED), kind)
    document = mp.read(data, ocr=mp.Ocr(engine=engine))
    assert (document.markdown, verdicts(document)) == (MARKDOWN, ["ocr"])
    assert document.source_digest == "sha256:" + hashlib.sha256(data).hexdigest()
    assert document.segments[0].blocks[0].boxes[0] == pytest.approx((20, 21, 198, 45), abs=4)
    assert mp.inspect(data, ocr=mp.Ocr(engine=engine)).page_count == 1


@pytest.mark.parametrize("backend", ["stdlib", "pypdf"])
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF"])
def test_without_ocr_the_error_says_how(kind, backend):
    with pytest.raises(mp.NotPdfError, match=f"{kind} image.*--ocr auto"):
        mp.read(saved(picture(TYPED), kind), backend=backend)


def _sideways(image, kind):
    exif = Image.Exif()
    exif[0x112] = 6
    return saved(image.rotate(90, expand=True), kind, exif=exif)


VARIANTS = {
    "transparent": lambda image: saved(Image.merge("LA", [Image.new("L", image.size), ImageOps.invert(image)]), "PNG"),
    "16 bits": lambda image: saved(image.convert("I").point(lambda v: v * 200 + 9000).convert("I;16"), "PNG"),
    "light on dark": lambda image: saved(ImageOps.invert(image), "PNG"),
    "fax": lambda image: saved(
        image.resize((900, 300)).point(lambda v: 255 * (v > 150), "1"), "TIFF", compression="group4", dpi=(216, 108)
    ),
    "camera": lambda image: _sideways(image, "JPEG"),
    "turned TIFF": lambda image: _sideways(image, "TIFF"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_kinds_of_image(tesseract, variant):
    document = mp.read(VARIANTS[variant](picture(PRINTED)), ocr=mp.Ocr(engine="tesseract"))
    page = document.quality.verdicts[0]
    assert (document.markdown, round(page.width), round(page.height)) == (MARKDOWN, 300, 200)


def test_a_tiff_has_pages_and_limits(tesseract):
    data = saved(picture(PRINTED), "TIFF", save_all=True, append_images=[picture(TYPED)])
    (segment,) = mp.read(data, ocr=mp.Ocr(engine="tesseract"), page_range="2").segments
    assert (segment.text, segment.provenance.page) == ("This page has text of its own.", 2)
    with pytest.raises(mp.LimitExceededError, match="max_pages"):
        mp.read(data, ocr=mp.Ocr(engine="tesseract"), limits=mp.Limits(max_pages=1))


def test_the_pixel_limit_needs_only_the_header(tesseract):
    data = saved(Image.new("L", (8, 8)), "PNG")
    header = b"IHDR" + struct.pack(">II", 60_000, 50_000) + data[24:29]
    with pytest.raises(mp.LimitExceededError, match="max_image_pixels"):
        mp.read(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:], ocr=mp.Ocr(engine="tesseract"))


def test_an_image_larger_than_max_pixels_is_scaled_down(tesseract):
    image = picture(PRINTED)
    document = mp.read(saved(image, "PNG"), ocr=mp.Ocr(engine="tesseract", max_pixels=image.width * image.height // 2))
    assert document.text.startswith("Morning Report")


def test_a_damaged_image(tesseract):
    data = saved(picture(PRINTED), "PNG")
    with pytest.raises(mp.CorruptPdfError, match="PNG image is damaged"):
        mp.read(data[:20], ocr=mp.Ocr(engine="tesseract"))
    assert warned(mp.read(data[:900], ocr=mp.Ocr(engine="tesseract"))) == {"needs_ocr": (1,), "ocr_failed": (1,)}


@pytest.mark.parametrize(
    ("kinds", "pages"), [([{}, {254: 1}], 1), ([{254: 3}, {254: 2}, {255: 2}, {254: 4}, {254: 2}], 2), ([{254: 1}], 1)]
)
def test_a_thumbnail_in_a_tiff_is_no_page(tesseract, kinds, pages):
    with TiffImagePlugin.AppendingTiffWriter(file := io.BytesIO(), True) as writer:
        for tags in kinds:
            is_page = tags in ({}, {254: 2}) or len(kinds) == 1
            frame = picture(PRINTED) if is_page else Image.new("L", (40, 40))
            frame.save(writer, "TIFF", dpi=(216, 216), tiffinfo=tags)
            writer.newFrame()
        data = file.getvalue()
    document = mp.read(data, ocr=mp.Ocr(engine="tesseract"), structure=False, limits=mp.Limits(max_pages=pages))
    assert (verdicts(document), document.text.count("Morning Report")) == (["ocr"] * pages, pages)
