"""Fuzz one parser, or the whole `read`, with atheris.

Usage: python tools/fuzz.py TARGET FOLDER [libFuzzer flags, such as -max_total_time=300]

Anything but a result or a `PdfError` is a fault, and so is an internal error that `read` reports as a warning.
FOLDER gets the corpus and, for each distinct fault, a PDF that shows it and the traceback.
"""

import hashlib
import json
import pkgutil
import struct
import sys
import traceback
import zlib
from importlib import import_module
from pathlib import Path

import atheris

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]

with atheris.instrument_imports(include=["markitect_pdf"]):
    import markitect_pdf

    for module in pkgutil.walk_packages(markitect_pdf.__path__, "markitect_pdf."):
        if not module.name.endswith("__main__") and ".integrations" not in module.name:
            import_module(module.name)

from builder import Pdf, assemble, deflated, lines, packed, raw, simple, stream, text  # noqa: E402

from markitect_pdf import InternalError, Limits, Options, PdfError, inspect, read  # noqa: E402
from markitect_pdf.layout.page import Job  # noqa: E402
from markitect_pdf.layout.profile import Profile  # noqa: E402
from markitect_pdf.layout.sample import laid_out  # noqa: E402
from markitect_pdf.reading.opening import open_source  # noqa: E402
from markitect_pdf.reading.views import dialect_of  # noqa: E402
from markitect_pdf.render.passages import elements_of, passage  # noqa: E402

FIXTURES = {path.stem: path.read_bytes() for path in (ROOT / "fixtures").glob("*.pdf")}
PLAIN = simple(text("Hello"))
BODY = PLAIN[: PLAIN.index(b"xref\n")]
# Low, so that an input which only asks for much work does not slow the search.
LIMITS = Limits(max_page_operators=20_000, max_operators=400_000, max_stream_bytes=1 << 20, max_pages=50)
SHOW_BOTH = "BT /A 10 Tf 72 700 Td (AB\\001\\240) Tj /B 10 Tf <000100020041 8140> Tj ET"


def as_object(data):
    """The input as entries of the catalog, a page and the Info dictionary."""
    pdf = Pdf()
    pdf.page(text("Hello"), entries=data.decode("latin-1"))
    info = pdf.add(b"<<%s>>" % data)
    return pdf.build(data.decode("latin-1"), f"/Info {info}")


def as_content(data):
    pdf = Pdf()
    form = pdf.add(stream(text("Form") + "/X Do", "/Subtype/Form/BBox[0 0 612 792]/Group<<>>"))
    image = pdf.add(stream("x", "/Subtype/Image/Width 1/Height 1"))
    others = "/ExtGState<</G<</ca 0>>>>/Properties<</P<</ActualText(x)>>>>/ColorSpace<</C[/ICCBased<</N 3>>]>>"
    pdf.page(data, resources=f"/XObject<</X {form}/I {image}>>{others}")
    return pdf.build()


def _with_fonts(pdf, of_simple, of_composite, of_glyphs=""):
    glyphs = f"/DescendantFonts[<</Subtype/CIDFontType2/W[1[500 600]3 9 700]{of_glyphs}>>]"
    pdf.page(SHOW_BOTH, fonts=f"/A<</Subtype/TrueType{of_simple}>>/B<</Subtype/Type0{glyphs}{of_composite}>>")
    return pdf.build()


def as_cmap(data):
    pdf = Pdf()
    cmap = pdf.add(stream(data))
    return _with_fonts(pdf, f"/ToUnicode {cmap}", f"/Encoding {cmap}/ToUnicode {cmap}")


def as_font(data):
    pdf = Pdf()
    descriptor = f"/FontDescriptor<</Flags 4/FontFile2 {pdf.add(stream(data))}>>"
    return _with_fonts(pdf, descriptor, "/Encoding/Identity-H", descriptor)


def _true_type():
    segments = struct.pack(">16H", 4, 32, 0, 4, 0, 0, 0, 66, 0xFFFF, 0, 65, 0xFFFF, 0xFFC0, 1, 0, 0)
    groups = struct.pack(">2H6I", 12, 0, 28, 0, 1, 65, 66, 1)
    trimmed = struct.pack(">7H", 6, 14, 0, 65, 2, 1, 2)
    cmap = struct.pack(">2H" + "2HI" * 3, 0, 3, 3, 1, 28, 3, 10, 60, 1, 0, 88) + segments + groups + trimmed
    post = struct.pack(">I28x4H", 0x20000, 3, 0, 36, 258) + b"\3f_i"
    directory = struct.pack(">4s3I4s3I", b"cmap", 0, 44, len(cmap), b"post", 0, 44 + len(cmap), len(post))
    return struct.pack(">IH6x", 0x10000, 2) + directory + cmap + post


def _compact_font():
    """Header, name, top dictionary, strings, subroutines, encoding, charset and glyphs."""
    head = "01000401 0001010241 00010107ab0fa710b011"
    return bytes.fromhex(head + " 00010104665f69 0000 00024142 0000220187 000301010203040e0e0e")


def _whole_files():
    pdf = Pdf()
    fonts = (
        "/T<</Subtype/Type3/FontMatrix[.01 0 0 .01 0 0]/FirstChar 97/Widths[50]/Encoding<</Differences[97/a]>>>>"
        "/V<</Subtype/Type0/Encoding/Identity-V/DescendantFonts[<</W2[1[-900 500 880]]/DW2[880 -1000]>>]>>"
    )
    layer, element = pdf.add("<</Type/OCG>>"), pdf.add("<</S/H1/K[0<</S/P/K 1>>]/Pg 12 0 R>>")
    parts = [
        pdf.add(stream(raw(text("Hex")).hex() + ">", "/Filter/AHx")),
        pdf.add(stream(b"\x04BT ET\xfe \x80", "/Filter/RL")),
        pdf.add(stream(b"\x80\x0b\x60\x50\x22\x0c\x0c\x85\x01", "/Filter/LZW/DecodeParms<</Predictor 2/Columns 5>>")),
    ]
    content = "/P<</MCID 0>>BDC BT/T 9 Tf 9 9 Td(a)Tj/V 9 Tf<0001>Tj ET EMC/OC/L BDC EMC"
    parts.append(pdf.add(stream(content)))
    parts.append(pdf.add(stream("6<#'\\7PQ#~>", "/Filter/A85")))
    pdf.page(fonts=fonts, resources=f"/Properties<</L {layer}>>", entries=f"/Contents[{' '.join(parts)}]")
    catalog = f"/StructTreeRoot<</K {element}/ParentTree<</Nums[0[{element}]]>>>>/OCProperties<</D<</OFF[{layer}]>>>>"
    classic = pdf.build(catalog)
    predicted = deflated(b"\4BT \1ET ", "/DecodeParms<</Predictor 15/Columns 3>>")
    small = ["<</Pages 2 0 R>>", "<</Kids[3 0 R]>>", "<</Type/Page/Contents 4 0 R>>", predicted]
    return [FIXTURES["sample"], FIXTURES["japanese"], _quick_lock(), classic, packed(pdf.objects), assemble(small)]


def _quick_lock():
    """Revision 6 spends a whole run on its password hash. Revision 5 differs in nothing else."""
    data, salt = FIXTURES["locked"].replace(b"/R 6", b"/R 5"), bytes(8)
    at = data.index(b"/U<") + 3
    return data[:at] + (hashlib.sha256(salt).digest() + salt + salt).hex().encode() + data[at + 96 :]


OBJECTS = [
    r"/Title(a(b(c))\051\n)/Author<FEFF0041>/CreationDate(D:20240229120000+01'00')/X[1 -.5 true null/A#42 %c" + "\n]",
    "/Rotate 90/CropBox[9 9 500 750]/UserUnit 2/PageLabels<</Nums[0<</S/r/St 4/P(A-)>>]>>/Outlines<</First 9 0 R>>",
    "/Annots[<</Subtype/Widget/FT/Tx/V(v)/Rect[9 9 99 29]/AP<</N 7 0 R>>>><</Subtype/Text/Contents(c)/Rect[1 1 9 9]>>"
    "<</Subtype/Link/Rect[70 690 99 720]/A<</S/URI/URI(https://example.org)>>/FS<</F(a)/EF<</F 7 0 R>>>>>>]",
]
CONTENTS = [
    text("Title", size=20, font="F2") + lines(["• One item", "1. Two", "a  b", "cut-", "off"], y=650),
    "q 1 0 0 1 5 5 cm 0 0 99 99 re W n /G gs /X Do /I Do Q 1 g 0 0 m 9 9 l 1 2 3 4 5 6 c h B /C cs 1 0 0 scn /S sh",
    "BT/F1 9 Tf 0 1 -1 0 99 99 Tm 2 Tc 1 Tw 90 Tz 9 TL 3 Ts 3 Tr[(a)-300<42>]TJ T*(b)' 1 2(c)\" 1 2 TD ET",
    "/Span<</ActualText(x)/MCID 1>>BDC BT/F1 9 Tf 9 9 Td<41> Tj 5 0 Td <42> Tj ET EMC/T/P BDC/A BMC EMC EMC",
    "BI/W 2/H 1/BPC 8/CS/G ID EI EI BI/F/A85 ID z~> EI " + text("a(b(c))"),
    FIXTURES["sample"].split(b"stream\n")[1].removesuffix(b"end"),
]
CMAPS = [
    "2 begincodespacerange<00><7F><8000><FFFF>endcodespacerange 2 beginbfchar<41><00660069><42>/a endbfchar "
    "2 beginbfrange<00><02><D835DC00><8140><8141>[<3042><>]endbfrange",
    "/90ms-RKSJ-H usecmap/WMode 1 def 1 begincidrange<00><7F>1 endcidrange 1 begincidchar<8140>633 endcidchar",
]
XREF_STREAM = (
    "9 0 obj<</Type/XRef/Root 1 0 R/W[1 2 0]/Size 2/Index[0 2]/Filter/AHx/Length 12>>"
    f"stream\n000000010009\nendstream endobj\nstartxref {len(BODY)}"
)
TYPE_1 = "%!PS-AdobeFont\n/Encoding 256 array dup 65/alpha put dup 8#102/uni0042 put readonly def currentfile eexec"
# For each target: how an input becomes a file, and the first inputs.
TARGETS = {
    "object": (as_object, OBJECTS),
    "xref": (BODY.__add__, [PLAIN[len(BODY) :], XREF_STREAM]),
    "content": (as_content, CONTENTS),
    "cmap": (as_cmap, CMAPS),
    "font": (as_font, [_true_type(), _compact_font(), TYPE_1]),
    "read": (bytes, _whole_files()),
}


def _raise_again(file, page, structure):
    """A warning has no traceback, so go to the backend and to layout for one."""
    options = Options(limits=LIMITS, structure=structure)
    opened = open_source(file, options)
    content = opened.document.page(page).content
    layout = laid_out(Job(page, content, opened.budget, True, None), Profile.of(1, ()))
    passage(elements_of(layout.blocks, page, opened.budget), dialect_of(options))
    raise AssertionError("an internal error that depends on other pages")


def check(file):
    try:
        structure = zlib.crc32(file) % 4 > 0
        doc = read(file, limits=LIMITS, structure=structure)
        plain = json.dumps((doc if structure else inspect(file, limits=LIMITS)).to_dict(), allow_nan=False)
    except InternalError:
        raise
    except PdfError as refusal:
        if refusal.__cause__:  # out of memory or stack
            raise
        return
    for warning in doc.diagnostics:
        if warning.code in (InternalError.code, "source.pdf.structure_lost"):
            _raise_again(file, warning.pages[0], structure)
    assert "\\u0000" not in plain.replace("\\\\", "")
    (doc.markdown + doc.text).encode()


def main():
    target, folder, *flags = sys.argv[1:]
    as_file, seeds = TARGETS[target]
    corpus = Path(folder, target)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(raw(seed))

    def run(data):
        try:
            check(as_file(data))
        except Exception as fault:
            place = traceback.extract_tb((fault.__cause__ or fault).__traceback__)[-1]
            name = f"fault-{Path(place.filename).stem}-{place.lineno}"
            if not Path(folder, f"{name}.pdf").exists():
                Path(folder, f"{name}.pdf").write_bytes(as_file(data))
                Path(folder, f"{name}.txt").write_text(traceback.format_exc())
                print(f"FAULT: {name}", file=sys.stderr)

    atheris.Setup([sys.argv[0], str(corpus), "-timeout=120", f"-artifact_prefix={folder}/", *flags], run)
    atheris.Fuzz()


main()
