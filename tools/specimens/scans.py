"""Specimens as a poor office scanner would give them: grey pictures, skewed, blurred and noisy."""

import io
import shutil
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter

DPI, MOST_SKEW = 200, 3.0  # degrees either way
BLUR, NOISE, SPECKS = 0.5, 8, 0.0002  # pixels, grey levels, and the share of pixels that are dirt
BLACK, PAPER, JPEG_QUALITY = 25, 245, 75


def worn(picture: Image.Image, skew: float, random: np.random.Generator) -> Image.Image:
    turned = picture.convert("L").rotate(skew, Image.Resampling.BICUBIC, fillcolor=255)
    grey = BLACK + np.asarray(turned.filter(ImageFilter.GaussianBlur(BLUR))) / 255 * (PAPER - BLACK)
    grey += random.normal(0, NOISE, grey.shape)
    grey[random.random(grey.shape) < SPECKS] = BLACK
    return Image.fromarray(grey.clip(0, 255).astype(np.uint8))


def scan(pdf: bytes, seed: int) -> bytes:
    random, output = np.random.default_rng(seed), io.BytesIO()
    pictures = (page.render(DPI / 72).to_pil() for page in pypdfium2.PdfDocument(pdf))
    first, *others = (worn(each, random.uniform(-MOST_SKEW, MOST_SKEW), random) for each in pictures)
    first.save(output, "PDF", save_all=True, append_images=others, resolution=DPI, quality=JPEG_QUALITY, title=None)
    return output.getvalue()


def scan_all(pdfs: list[Path], folder: Path, seed: int) -> None:
    for at, pdf in enumerate(pdfs):
        (folder / pdf.name).write_bytes(scan(pdf.read_bytes(), seed + at))
        shutil.copy(pdf.with_suffix(".json"), folder)
