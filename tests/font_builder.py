"""Fonts for hand-built PDFs: ToUnicode maps, simple and composite fonts, and small font programs."""

import io

from builder import Pdf, stream
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.psCharStrings import T2CharString
from fontTools.ttLib.tables._g_l_y_f import Glyph
from reportlab.pdfbase.pdfmetrics import stringWidth

import markitect_pdf

PROSE = (
    "The harbour authority met on Tuesday to consider the annual report. Members noted that traffic through the "
    "northern channel had risen for the third year, while the cost of dredging remained within the agreed budget. "
    "They asked the engineer to prepare a plan for the new quay before the winter storms begin."
)


def read(source, **options):
    return markitect_pdf.read(source.build() if isinstance(source, Pdf) else source, structure=False, **options)


def warnings(document):
    return [each.code.removeprefix("source.pdf.") for each in document.diagnostics]


def verdict(document):
    return document.quality.verdicts[0].verdict


def width(character, face="Helvetica"):
    return round(stringWidth(character, face, 1000))


def show(operands, size=10):
    return f"BT /T {size} Tf 72 700 Td {operands} ET\n"


def utf16(text):
    return f"<{text.encode('utf-16-be', 'surrogatepass').hex()}>"


def to_unicode(texts, digits=2):
    pairs = "\n".join(f"<{code:0{digits}x}> {utf16(text)}" for code, text in texts.items())
    return f"begincmap\n{len(texts)} beginbfchar\n{pairs}\nendbfchar\nendcmap"


def _extras(pdf, cmap, program, descriptor):
    mapped = f"/ToUnicode {pdf.add(stream(cmap))}" if cmap else ""
    if program:
        key = "FontFile" if program[:1] == b"%" else "FontFile3" if program[:1] == b"\1" else "FontFile2"
        descriptor += f"/{key} {pdf.add(stream(program))}"
    return mapped, f"/FontDescriptor<<{descriptor}>>" if descriptor else ""


def simple_font(pdf, entries="", name="Face", kind="Type1", widths=None, cmap="", program=b"", descriptor=""):
    """`widths` is by code. With none, every code is half an em wide; with an empty one, there is no /Widths."""
    widths = dict.fromkeys(range(256), 500) if widths is None else widths
    if widths:
        codes = range(min(widths), max(widths) + 1)
        entries += f"/FirstChar {codes[0]}/Widths[{' '.join(str(widths.get(code, 0)) for code in codes)}]"
    return f"<</Type/Font/Subtype/{kind}/BaseFont/{name}{entries}{''.join(_extras(pdf, cmap, program, descriptor))}>>"


def composite_font(
    pdf, encoding="/Identity-H", name="Face", ordering="Identity", child="", cmap="", program=b"", glyph_map=b""
):
    mapped, descriptor = _extras(pdf, cmap, program, "")
    if not encoding.startswith("/"):
        encoding = pdf.add(stream(encoding))
    if glyph_map:
        child += f"/CIDToGIDMap {pdf.add(stream(glyph_map))}"
    system = f"/CIDSystemInfo<</Registry(Adobe)/Ordering({ordering})/Supplement 0>>"
    descendant = f"<</Type/Font/Subtype/CIDFontType2/BaseFont/{name}{system}{child}{descriptor}>>"
    return f"<</Type/Font/Subtype/Type0/BaseFont/{name}/Encoding {encoding}/DescendantFonts[{descendant}]{mapped}>>"


def with_font(content, make=simple_font, **font):
    """Read one page on which the font is /T."""
    pdf = Pdf()
    pdf.page(content, fonts="/T " + make(pdf, **font))
    return read(pdf)


def with_glyphs(glyphs, content="{} Tj", size=10, **font):
    """Read a page whose font has these texts as its glyphs. `{}` stands for all of them, `{g[0]}` for the first."""
    codes = {text: code for code, text in enumerate(dict.fromkeys(glyphs), 1)}
    each = [f"<{codes[text]:04x}>" for text in glyphs]
    operands = content.format("".join(each).replace("><", ""), g=each)
    cmap = to_unicode({code: text for text, code in codes.items()}, 4)
    return with_font(show(operands, size), composite_font, cmap=cmap, **font)


def type_1(names):
    entries = "".join(f"dup {code} /{name} put\n" for code, name in names.items())
    return f"%!PS-AdobeFont-1.0: Face\n/Encoding 256 array\n{entries}readonly def\ncurrentfile eexec\n".encode()


def cff(names):
    order = [".notdef", *names.values()]
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder(order)
    builder.setupCFF("Face", {}, {name: T2CharString(program=["endchar"]) for name in order}, {})
    table = builder.font["CFF "]
    table.cff.topDictIndex[0].Encoding = [names.get(code, ".notdef") for code in range(256)]
    return table.compile(builder.font)


def true_type(order, characters=None, post=True):
    """Glyph 0 is added. `characters` maps code points to names."""
    order = [".notdef", *order]
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(order)
    if characters:
        builder.setupCharacterMap(characters)
    builder.setupGlyf({name: Glyph() for name in order})
    builder.setupHorizontalMetrics(dict.fromkeys(order, (500, 0)))
    builder.setupHorizontalHeader()
    builder.setupPost(keepGlyphNames=post)
    out = io.BytesIO()
    builder.save(out)
    return out.getvalue()
