"""Generated pages are rendered by PDFium with and without a word. What changes there is what a reader sees of it."""

import math
import random
from functools import cache

import pypdfium2
import pytest
from builder import Pdf, deflated, simple, stream, text
from font_builder import read
from PIL import ImageChops

WORD = text("MEMBER", 60, 100, 14, "F2")
OTHER = text("other than all that", 20, 190)
INK = 56, 96, 126, 114  # the word, with a margin
RAMP = "<</FunctionType 2/Domain[0 1]/C0[1 1 1]/C1[0 0 1]/N 1>>"
GRADIENT = f"<</ShadingType 2/ColorSpace/DeviceRGB/Coords[20 0 80 0]/Function{RAMP}"
RESOURCES = (
    "/ExtGState<</Half<</ca .5/CA .5>>/Clear<</ca 0/CA 0>>/Multiply<</BM/Multiply>>/Invert<</BM/Difference>>>>"
    f"/ColorSpace<</Spot[/Separation/Blue/DeviceRGB{RAMP}]/Table[/Indexed/DeviceRGB 1<ffffff000000>]>>"
    f"/Shading<</Endless{GRADIENT}/Extend[true true]>>/Short{GRADIENT}>>>>"
    f"/Pattern<</Endless<</PatternType 2/Shading{GRADIENT}/Extend[true true]>>>>>>"
)
COLORS = ["0 g", "0 0 0 rg", "1 g", ".995 g", "0 0 0 0 k", "0 0 1 rg", ".8 g"]
COLORS += ["/Spot cs 0 scn", "/Spot cs 1 scn", "/Table cs 0 sc", "/Table cs 1 sc"]
NOTICED = 40  # levels of 255
FAINTEST = 4


def color(chance):
    """For fills and strokes alike."""
    chosen = chance.choice(COLORS)
    return f"{chosen} {' '.join(word.upper() if word.isalpha() else word for word in chosen.split())} "


def place(chance):
    """Over all of the word, over one end of it, across it or beside it."""
    x0, y0, x1, y1 = (side + chance.uniform(0, 12) * sign for side, sign in zip(INK, (-1, -1, 1, 1), strict=True))
    across, up = chance.choice([(0, 0), (0, 0), (0, 0), (0, 0), (45, 0), (0, 22), (0, -45)])
    return [round(side, 1) for side in (x0 + across, y0 + up, x1 + across, y1 + up)]


def turn(chance):
    """A rotation or a shear, about the middle of the word."""
    angle = math.radians(chance.choice([chance.uniform(-3, 3), chance.uniform(-180, 180), 45, 90]))
    turned = math.cos(angle), math.sin(angle), -math.sin(angle), math.cos(angle)
    a, b, c, d = chance.choice([turned, turned, (1, chance.uniform(-0.5, 0.5), 0, 1), (1, 0, chance.uniform(-1, 1), 1)])
    return " ".join(f"{each:.4f}" for each in (a, b, c, d, 91 - 91 * a - 105 * c, 105 - 91 * b - 105 * d))


def clip(chance):
    x0, y0, x1, y1 = place(chance)
    box = f"{x0} {y0} {x1 - x0:.1f} {y1 - y0:.1f} re"
    return chance.choice(
        [
            f"{box} W n ",
            f"0 0 200 200 re {box} W* n ",
            f"5 5 9 9 re {box} W n ",
            f"{x0} {y0} m {x1} {y0} l {x1 + 20} {y0} {x1 + 20} {y1} {x1} {y1} c {x0} {y1} l W n ",
            f"{x0 - 90} {y0 - 70} m {x1 + 40} {y0 - 70} l {x0 - 90} {y1 + 10} l W n ",
        ]
    )


def enclosed(chance, pdf, forms, content):
    """Perhaps clipped, or in a form whose box is turned against what it holds."""
    kind = chance.randrange(6)
    if kind == 0:
        box = " ".join(map(str, place(chance)))
        forms.append(pdf.add(stream(content, f"/Subtype/Form/BBox[{box}]/Matrix[{turn(chance)}]")))
        return f"/X{len(forms) - 1} Do "
    return clip(chance) + content if kind == 1 else content


def images(pdf):
    """Black, white, a ramp, black through a mask with a hole, and a stencil."""
    grey = "/Subtype/Image/Width 64/Height 64/BitsPerComponent 8/ColorSpace/DeviceGray"
    mask = pdf.add(deflated((b"\xff" * 32 + bytes(32)) * 64, grey))
    return [
        pdf.add(deflated(bytes(4096), grey)),
        pdf.add(deflated(b"\xff" * 4096, grey)),
        pdf.add(deflated(bytes(range(64, 128)) * 64, grey)),
        pdf.add(deflated(bytes(4096), f"{grey}/SMask {mask}")),
        pdf.add(stream(b"\0", "/Subtype/Image/Width 1/Height 1/ImageMask true")),
    ]


def shape(chance):
    x0, y0, x1, y1 = place(chance)
    width, height, middle = round(x1 - x0, 1), round(y1 - y0, 1), round((y0 + y1) / 2, 1)
    box = f"{x0} {y0} {width} {height} re"
    return chance.choice(
        [
            f"{box} f",
            f"{box} B",
            f"{box} S",
            f"5 5 9 9 re {box} f",
            f"10 30 180 130 re {box} f*",
            f"{height} w {x0} {middle} m {x1} {middle} l S",
            f"{height} w [6 6] 0 d {x0} {middle} m {x1} {middle} l S",
            f"{x0} {y0} m {x1} {y0} l {x1 + 20} {y0} {x1 + 20} {y1} {x1} {y1} c {x0} {y1} l f",
            f"{x0} {y0} m {x1} {y0} l {x0} {y1} l f",
            f"q 1 0 0 1 {x0} {y0} cm 0 0 m {width} 0 l {width} {height} l 0 {height} l h f Q",
            f"{width} 0 0 {height} {x0} {y0} cm BI /W 1/H 1/BPC 8/CS/G ID \x80 EI",
            *[f"{width} 0 0 {height} {x0} {y0} cm /X{chance.randrange(5)} Do"] * 3,
            f"{box} W n /{chance.choice(['Endless', 'Short'])} sh",
            f"/Pattern cs /Endless scn {box} f",
            "0 0 200 170 re f",
        ]
    )


def paint(chance, pdf, forms):
    state = chance.choice(["/Half gs", "/Clear gs", "/Multiply gs", "/Invert gs", *[""] * 12])
    turned = f"{turn(chance)} cm " if chance.random() < 0.15 else ""
    return f"q {turned}{enclosed(chance, pdf, forms, f'{state} {color(chance)}{shape(chance)} ')} Q\n"


def generated(seed, mode, word):
    chance, pdf = random.Random(seed), Pdf()
    forms = images(pdf)
    under = "".join(paint(chance, pdf, forms) for _ in range(chance.randrange(3)))
    over = paint(chance, pdf, forms) if chance.random() < 0.5 else ""
    pen = f"{color(chance)} {mode} Tr {chance.choice(['/Half gs', '/Multiply gs', *[''] * 15])}"
    shown = enclosed(chance, pdf, forms, f"{pen} {word}")
    mark = paint(chance, pdf, forms) if chance.random() < 0.2 else ""
    turned = f"{turn(chance)} cm " if chance.random() < 0.4 else ""
    resources = RESOURCES + f"/XObject<<{''.join(f'/X{at} {form}' for at, form in enumerate(forms))}>>"
    appearance = pdf.add(stream(turned + mark, f"/Subtype/Form/BBox[0 0 200 200]/Resources<<{resources}>>"))
    annotation = pdf.add(f"<</Subtype/Square/F 4/Rect[0 0 200 200]/AP<</N {appearance}>>>>")
    content = f"1 g 0 0 200 200 re f 0 g q {turned}{under} q {shown} Q {over} Q {OTHER}"
    pdf.page(content, resources=resources, entries=f"/MediaBox[0 0 200 200]/Annots[{annotation}]")
    return pdf.build()


def changes(with_word, without):
    """How many pixels change by each number of levels."""
    pictures = (pypdfium2.PdfDocument(data)[0].render(scale=2).to_pil().convert("RGB") for data in (with_word, without))
    red, green, blue = ImageChops.difference(*pictures).split()
    return ImageChops.lighter(red, ImageChops.lighter(green, blue)).histogram()


@cache
def pixels_of_word(stroked):
    pages = (simple(f"{2 * stroked} Tr {word}", entries="/MediaBox[0 0 200 200]") for word in (WORD, ""))
    return sum(changes(*pages)[NOTICED:])


@pytest.fixture(scope="module")
def outcomes():
    """For each seed: the share of the word's pixels that stand out, whether any does faintly, and the letters kept."""
    found = {}
    for seed in range(500):
        mode = (1, 2, 3, 7, *[0] * 16)[seed % 20]
        with_word, without = generated(seed, mode, WORD), generated(seed, mode, "")
        levels, kept = changes(with_word, without), list(filter(str.isupper, read(with_word).text))
        found[seed] = sum(levels[NOTICED:]) / pixels_of_word(mode in (1, 2)), any(levels[FAINTEST:]), len(kept)
    return found


def test_no_letter_that_shows_is_lost(outcomes):
    assert sum(share > 0.9 for share, _, _ in outcomes.values()) > 100
    # One letter's worth may go: the part of a letter that sticks out of a box, or that a rule passes behind.
    assert [seed for seed, (share, _, kept) in outcomes.items() if kept < 6 * min(share, 1) - 1.5] == []


def test_a_word_that_leaves_no_trace_is_nearly_always_set_aside(outcomes):
    """The rest is hidden by what blending makes of two colours, or by a gradient that ends, which is not worked out."""
    unseen = [kept for _, shows, kept in outcomes.values() if not shows]
    assert len(unseen) > 100
    assert sum(map(bool, unseen)) < 0.05 * len(unseen)
