"""Write fixtures/. Nothing is compressed and nothing is random, so every machine writes the same bytes.

Usage: python tools/make_fixtures.py
"""

import hashlib
import sys
from pathlib import Path

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from builder import Pdf, lines, literal, stream, text  # noqa: E402

BOLD = "F2"
TITLE = "Harbour Tide Survey"
HEIGHTS = [
    ("Station", "High (m)", "Low (m)"),
    ("North Pier", "4.8", "0.6"),
    ("Ferry Ramp", "4.5", "0.9"),
    ("Old Lock", "3.9", "1.2"),
]


def _heading(words, y):
    return text(words, y=y, size=14, font=BOLD)


def _paragraph(y, *rows):
    return lines(rows, y=y, size=11, pitch=15)


def _items(y, markers, rows):
    return lines(markers, x=80, y=y, size=11, pitch=17) + lines(rows, x=96, y=y, size=11, pitch=17)


def _table(top, rows, edges=(72, 212, 302, 392), height=22):
    bottom = top - height * len(rows)
    rules = [f"{edges[0]} {y} m {edges[-1]} {y} l S\n" for y in range(top, bottom - 1, -height)]
    rules += [f"{x} {top} m {x} {bottom} l S\n" for x in edges]
    cells = [
        text(cell, x + 8, top - 15 - height * n, 11, "F1" if n else BOLD)
        for n, row in enumerate(rows)
        for x, cell in zip(edges, row, strict=False)
    ]
    return "".join(["0.5 w\n", *rules, *cells])


def _footer(page):
    return text("Tide survey, spring edition", y=40, size=9) + text(f"Page {page} of 3", x=492, y=40, size=9)


def sample():
    pdf = Pdf()
    findings = (
        text(TITLE, y=710, size=24, font=BOLD)
        + _paragraph(
            676,
            "Three gauges recorded the water level in the harbour every ten minutes, from the first day of March",
            "to the last day of May.",
        )
        + _heading("Findings", 624)
        + _items(600, "••", ["The tide is highest at the North Pier.", "High water reaches the Old Lock last."])
        + _table(560, HEIGHTS)
    )
    method = (
        _heading("Method", 710)
        + _paragraph(
            686,
            "Each gauge hangs in a steel pipe that is open at the bottom, so that waves and the wash of passing",
            "boats do not disturb it. A reading is the mean of sixty samples, taken one second apart.",
        )
        + _paragraph(644, "Every gauge was checked once a week:")
        + _items(622, ["1.", "2.", "3."], ["Clear the pipe.", "Read the staff beside it.", "Note the difference."])
    )
    data = (
        _heading("Data", 710)
        + _paragraph(
            686,
            "The table of heights is attached to this report as a file. Heights are in metres above the lowest tide",
            "of the year, and are rounded to the nearest tenth.",
        )
        + _paragraph(644, "The full series is in the tide archive.")
    )
    link = "/Annots[<</Subtype/Link/Rect[182 641 241 654]/Border[0 0 0]/A<</S/URI/URI(https://example.org/tides)>>>>]"
    pages = [
        pdf.page(findings + _footer(1)),
        pdf.page(method + _footer(2)),
        pdf.page(data + _footer(3), entries=link),
    ]
    outline, marks = pdf.add(), [pdf.add() for _ in pages]
    pdf.set(outline, f"<</Type/Outlines/First {marks[0]}/Last {marks[-1]}/Count 3>>")
    for n, (title, page) in enumerate(zip(("Findings", "Method", "Data"), pages, strict=True)):
        neighbours = (f"/Prev {marks[n - 1]}" if n else "") + (f"/Next {marks[n + 1]}" if n < 2 else "")
        pdf.set(marks[n], f"<</Title({title})/Parent {outline}{neighbours}/Dest[{page}/Fit]>>")
    table = pdf.add(stream("".join(",".join(row) + "\n" for row in HEIGHTS), "/Type/EmbeddedFile/Subtype/text#2Fcsv"))
    attached = pdf.add(f"<</Type/Filespec/F(heights.csv)/UF(heights.csv)/EF<</F {table}>>>>")
    info = pdf.add(
        f"<</Title{literal(TITLE)}/Author(markitect-pdf)/Subject(A sample with made-up figures)/Keywords(tides, sample)"
        "/Producer(tools/make_fixtures.py)/CreationDate(D:20250601120000Z)>>"
    )
    catalog = f"/Lang(en)/Outlines {outline}/Names<</EmbeddedFiles<</Names[(heights.csv){attached}]>>>>"
    return pdf.build(catalog, f"/Info {info}")


def _aes(key, vector, data):
    return Cipher(algorithms.AES(key), modes.CBC(vector)).encryptor().update(data)


def _fixed(purpose, size):
    """Stands in for random bytes."""
    return hashlib.sha256(purpose.encode()).digest()[:size]


def _password_hash(password, salt, extra):
    key, turn, mixed = hashlib.sha256(password + salt + extra).digest(), 0, b""
    while turn < 64 or mixed[-1] > turn - 32:
        mixed = _aes(key[:16], key[16:32], (password + key + extra) * 64)
        key = hashlib.new(("sha256", "sha384", "sha512")[int.from_bytes(mixed[:16]) % 3], mixed).digest()
        turn += 1
    return key[:32]


def locked():
    """AES-256, revision 6. The user password is empty, the owner's is `owner`, and changes are forbidden."""
    key, rights = _fixed("file key", 32), -1324

    def sealed(plain):
        vector, padding = _fixed(plain, 16), 16 - len(plain) % 16
        return vector + _aes(key, vector, plain.encode() + bytes([padding]) * padding)

    def entries(password, extra):
        salts = _fixed(f"salts of {password}", 16)
        check, wrapper = (_password_hash(password.encode(), salt, extra) for salt in (salts[:8], salts[8:]))
        return check + salts, _aes(wrapper, bytes(16), key)

    user, user_key = entries("", b"")
    owner, owner_key = entries("owner", user)
    stated_rights = _aes(key, bytes(16), rights.to_bytes(8, "little", signed=True) + b"Tadb" + bytes(4))
    pdf = Pdf()
    pdf.page(sealed(text("This file is encrypted, and opens without a password.")))
    info = pdf.add(f"<</Title<{sealed('Locked').hex()}>>>")
    lock = pdf.add(
        f"<</Filter/Standard/V 5/R 6/Length 256/P {rights}/Perms<{stated_rights.hex()}>"
        f"/U<{user.hex()}>/UE<{user_key.hex()}>/O<{owner.hex()}>/OE<{owner_key.hex()}>"
        "/CF<</StdCF<</CFM/AESV3/AuthEvent/DocOpen/Length 32>>>>/StmF/StdCF/StrF/StdCF>>"
    )
    name = _fixed("file id", 16).hex()
    return pdf.build("/Version/2.0", f"/Info {info}/Encrypt {lock}/ID[<{name}><{name}>]")


def japanese():
    """Shift JIS through a predefined CMap, with no ToUnicode map and no embedded font."""
    pdf = Pdf()
    descriptor = pdf.add(
        "<</Type/FontDescriptor/FontName/HeiseiMin-W3/Flags 6/FontBBox[-123 -257 1001 910]"
        "/ItalicAngle 0/Ascent 723/Descent -241/CapHeight 709/StemV 69>>"
    )
    glyphs = pdf.add(
        f"<</Type/Font/Subtype/CIDFontType0/BaseFont/HeiseiMin-W3/FontDescriptor {descriptor}/DW 1000/W[231 389 500]"
        "/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>>>"
    )
    font = pdf.add(f"<</Type/Font/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/90ms-RKSJ-H/DescendantFonts[{glyphs}]>>")
    words = "日本語のPDFを読みます。".encode("cp932").hex()
    pdf.page(f"BT /J 12 Tf 72 700 Td <{words}> Tj ET", fonts=f"/J {font}")
    return pdf.build("/Lang(ja)")


def form():
    """Filled fields with printed labels."""
    pdf = Pdf()
    fields = [
        "/FT/Tx/T(vessel)/V(Petrel)/Rect[130 666 300 682]",
        "/FT/Tx/T(length)/V(9.5)/Rect[130 642 300 658]",
        "/FT/Btn/T(power)/V/Yes/AS/Yes/Rect[72 618 84 630]",
    ]
    boxes = " ".join(pdf.add(f"<</Subtype/Widget{each}>>") for each in fields)
    labels = text("Vessel:", y=670) + text("Length (m):", y=646) + text("Shore power", 92, 620)
    pdf.page(_heading("Berth request", 700) + labels, entries=f"/Annots[{boxes}]")
    return pdf.build(f"/AcroForm<</Fields[{boxes}]/NeedAppearances true>>")


FIXTURES = {"sample.pdf": sample, "locked.pdf": locked, "japanese.pdf": japanese, "form.pdf": form}

if __name__ == "__main__":
    for file_name, make in FIXTURES.items():
        (ROOT / "fixtures" / file_name).write_bytes(make())
