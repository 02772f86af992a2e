"""Pages with mathematics, built by hand. Every glyph is half an em wide, and y runs down the page."""

import re

from builder import Pdf
from font_builder import simple_font, to_unicode

import markitect_pdf

FONTS = {
    "R": "CMR10", "M": "CMMI10", "S": "CMSY10", "X": "CMEX10", "B": "CMBX10", "T": "Times-Roman", "I": "Times-Italic",
    "O": "CambriaMath", "Y": "SymbolMT", "C": "Courier",
}  # fmt: skip
SHIFTS = {"": (0, 10), "^": (-4, 7), "_": (2, 7)}
TEXT = "The text goes on for a line that is long enough to show its column, and more."


def at(font, text, x, y, size=10):
    return [(FONTS.get(font, font), text, x, y, size)]


def rule(x0, x1, y):
    return [f"{x0} {792 - y - 0.2} {x1 - x0} 0.4 re f "]


def line(source, x=72, y=100):
    """From pieces such as `R:text¦M:x¦R^:2¦0.3`: a font and its text, perhaps raised or lowered, or a gap in em."""
    items = []
    for piece in source.split("¦"):
        if found := re.fullmatch(r"([^:^_]+)([_^]?):(.*)", piece):
            shift, size = SHIFTS[found[2]]
            items += at(found[1], found[3], x, y + shift, size)
            x += len(found[3]) * size / 2
        else:
            x += 10 * float(piece)
    return items


def between_text(*items, y=130):
    """Under one line of text and over another, with room for a formula at about `y`."""
    return [*at("R", TEXT, 72, 100), *(each for group in items for each in group), *at("R", TEXT, 72, 2 * y - 95)]


def content_of(pdf, items):
    """The content stream, and the fonts that it uses. An item that is a string is content as it stands."""
    codes, content = {}, ""
    for item in items:
        if isinstance(item, str):
            content += item
            continue
        font, text, x, y, size = item
        own = codes.setdefault(font, {" ": 32})
        string = bytes(own.setdefault(each, 128 + len(own)) for each in text).hex()
        content += f"BT /{font} {size} Tf {x} {792 - y} Td <{string}> Tj ET "
    maps = {font: to_unicode({code: text for text, code in own.items()}) for font, own in codes.items()}
    widths = dict.fromkeys([32, *range(128, 256)], 500)
    names = f"/Encoding<</Differences[128{'/nameless' * 128}]>>"
    return content, "".join(f"/{font} {simple_font(pdf, names, font, widths=widths, cmap=maps[font])}" for font in maps)


def file_of(items):
    pdf = Pdf()
    content, fonts = content_of(pdf, items)
    pdf.page(content, fonts=fonts)
    return pdf.build()


def tagged_file(before, formula, after=()):
    """With the `formula` items in a Formula element."""
    pdf = Pdf()
    content, fonts = content_of(pdf, [*before, "/Formula<</MCID 0>>BDC ", *formula, "EMC ", *after])
    tree = pdf.add()
    element = pdf.add(f"<</S/Formula/P {tree}/K 0>>")
    pdf.set(tree, f"<</K {element}/ParentTree<</Nums[0[{element}]]>>>>")
    pdf.page(content, fonts=fonts, entries="/StructParents 0")
    return pdf.build(f"/StructTreeRoot {tree}")


def read(items, **options):
    document = markitect_pdf.read(items if isinstance(items, bytes) else file_of(items), **options)
    assert "source.pdf.structure_lost" not in [each.code for each in document.diagnostics]
    return document


def markdown(items, **options):
    """Without the lines of `TEXT`, and with each displayed formula on one line."""
    return re.sub(r"(?m)^\$\$\n(.*)\n\$\$$", r"$$\1$$", read(items, **options).markdown.replace(TEXT, "").strip())
