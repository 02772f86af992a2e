"""Build small PDFs by hand. Objects are PDF source text, so a test shows exactly what the file says."""

import zlib

FONTS = {"F1": "Helvetica", "F2": "Helvetica-Bold", "F3": "Helvetica-Oblique", "F4": "Courier"}


def raw(value):
    return value if isinstance(value, bytes) else value.encode("latin-1")


def stream(data, entries=""):
    return b"<<%s/Length %d>>\nstream\n%s\nendstream" % (raw(entries), len(raw(data)), raw(data))


def deflated(data, entries=""):
    return stream(zlib.compress(raw(data)), raw(entries) + b"/Filter/FlateDecode")


def literal(words):
    """A string in WinAnsiEncoding."""
    escaped = words.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
    return "(" + escaped.encode("cp1252").decode("latin-1") + ")"


def text(words, x=72, y=700, size=10, font="F1"):
    return f"BT /{font} {size} Tf {x} {y} Td {literal(words)} Tj ET\n"


def lines(rows, x=72, y=700, size=10, font="F1", pitch=12):
    return "".join(text(row, x, y - pitch * n, size, font) for n, row in enumerate(rows))


def assemble(objects, trailer=""):
    """A file with a classic cross-reference table. Objects are numbered from 1, and the first is the catalog."""
    out, offsets = bytearray(b"%PDF-1.7\n"), []
    for number, body in enumerate(objects, 1):
        offsets.append(len(out))
        out += b"%d 0 obj\n%s\nendobj\n" % (number, raw(body))
    table = b"".join(b"%010d 00000 n \n" % offset for offset in offsets)
    size = len(objects) + 1
    tail = b"xref\n0 %d\n0000000000 65535 f \n%strailer\n<</Size %d/Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF\n"
    return bytes(out) + tail % (size, table, size, raw(trailer), len(out))


class Pdf:
    """`add` objects and `page`s in any order, then `build`. Every page has the fonts F1 to F4."""

    def __init__(self):
        self.objects = [None, None]
        self.pages = []
        self._fonts = "".join(
            f"/{name} " + self.add(f"<</Type/Font/Subtype/Type1/BaseFont/{base}/Encoding/WinAnsiEncoding>>")
            for name, base in FONTS.items()
        )

    def add(self, body=None):
        """Returns the reference, such as `7 0 R`. With no body it is reserved, for `set`."""
        self.objects.append(body)
        return f"{len(self.objects)} 0 R"

    def set(self, ref, body):
        self.objects[int(ref.split()[0]) - 1] = body

    def page(self, content="", fonts="", resources="", entries=""):
        box = "" if "/MediaBox" in entries else "/MediaBox[0 0 612 792]"
        contents = "" if "/Contents" in entries.partition("/Annots")[0] else f"/Contents {self.add(stream(content))}"
        used = f"/Resources<</Font<<{self._fonts}{fonts}>>{resources}>>"
        self.pages.append(self.add(f"<</Type/Page/Parent 2 0 R{box}{used}{contents}{entries}>>"))
        return self.pages[-1]

    def build(self, catalog="", trailer="", tree=""):
        self.objects[0] = f"<</Type/Catalog/Pages 2 0 R{catalog}>>"
        self.objects[1] = f"<</Type/Pages/Kids[{' '.join(self.pages)}]/Count {len(self.pages)}{tree}>>"
        return assemble(self.objects, trailer)


def simple(*contents, **page):
    """A file with one page for each content stream."""
    pdf = Pdf()
    for content in contents:
        pdf.page(content, **page)
    return pdf.build()


def packed(objects, trailer="", hybrid=False):
    """Like `assemble`, with all but the streams in an object stream, found through a cross-reference stream.

    A hybrid file also has a classic table, in which the packed objects are free.
    """
    bodies = dict(enumerate(map(raw, objects), 1))
    inside = [number for number, body in bodies.items() if not body.endswith(b"endstream")]
    holder, size, head, data = len(bodies) + 1, len(bodies) + 3, "", b""
    for number in inside:
        head, data = head + f"{number} {len(data)} ", data + bodies.pop(number) + b"\n"
    bodies[holder] = stream(raw(head) + data, f"/Type/ObjStm/N {len(inside)}/First {len(head)}")
    out, rows = bytearray(b"%PDF-1.7\n"), {number: (2, holder, at) for at, number in enumerate(inside)}
    for number, body in bodies.items():
        rows[number] = 1, len(out), 0
        out += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    start = len(out)
    rows[size - 1] = 1, start, 0
    rows = [rows.get(number, (0, 0, 0)) for number in range(size)]
    table = b"".join(bytes([kind]) + place.to_bytes(4) + at.to_bytes(2) for kind, place, at in rows)
    entries = f"/Size {size}/Root 1 0 R{trailer}"
    out += b"%d 0 obj\n%s\nendobj\n" % (size - 1, stream(table, f"/Type/XRef/W[1 4 2]{entries}"))
    if hybrid:
        table = "".join(f"{place:010} 00000 n \n" if kind == 1 else "0000000000 65535 f \n" for kind, place, _ in rows)
        out, start = out + raw(f"xref\n0 {size}\n{table}trailer\n<<{entries}/XRefStm {start}>>\n"), len(out)
    return bytes(out) + b"startxref\n%d\n%%%%EOF\n" % start


def updated(file, changes, trailer=""):
    """`file` with one more revision. `changes` maps object numbers to new bodies, or to None to delete them."""
    out, table = bytearray(file), ""
    for number, body in changes.items():
        table += f"{number} 1\n" + ("0000000000 00001 f \n" if body is None else f"{len(out):010} 00000 n \n")
        if body is not None:
            out += b"%d 0 obj\n%s\nendobj\n" % (number, raw(body))
    previous = int(file.rpartition(b"startxref")[2].split()[0])
    tail = f"xref\n{table}trailer\n<</Size 999/Root 1 0 R/Prev {previous}{trailer}>>\nstartxref\n{len(out)}\n%%EOF\n"
    return bytes(out) + raw(tail)
