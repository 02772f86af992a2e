"""Filters and predictors, seen through an embedded file: its digest shows every decoded byte."""

import base64
import hashlib
import random
import zlib

import pytest
from builder import Pdf, lines, packed, raw, stream
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import HELLO, kinds, plain, with_content

from markitect_pdf import UnsupportedFilterError

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)


def decodes_to(expected, data, entries):
    pdf = Pdf()
    pdf.page(HELLO)
    file = pdf.build(f"/AF[<</F(a)/EF<</F {pdf.add(stream(data, entries))}>>>>]")
    return plain(file, strict=True).attachments[0].digest == "sha256:" + hashlib.sha256(expected).hexdigest()


def lzw(data, early=1):
    def fresh():
        return {bytes([byte]): byte for byte in range(256)}

    table, bits, word = fresh(), [f"{256:09b}"], b""

    def write(code, ahead=0):
        bits.append(f"{code:0{min(12, (len(table) + 1 + early + ahead).bit_length())}b}")

    for byte in (data[at : at + 1] for at in range(len(data))):
        if word + byte not in table:
            write(table[word])
            table[word + byte], word = len(table) + 2, b""
            if len(table) == 4090:
                write(256)
                table = fresh()
        word += byte
    if word:
        write(table[word])
    write(257, bool(word))
    digits = "".join(bits)
    return (int(digits, 2) << -len(digits) % 8).to_bytes((len(digits) + 7) // 8)


def run_length(data):
    pieces = [data[at : at + 5] for at in range(0, len(data), 5)]
    runs = [bytes([252, p[0]]) if p == p[:1] * 5 else bytes([len(p) - 1]) + p for p in pieces]
    return b"".join(runs) + b"\x80"


ENCODERS = {
    "FlateDecode": zlib.compress,
    "LZWDecode": lzw,
    "ASCII85Decode": lambda data: base64.a85encode(data, wrapcol=60) + b"~>",
    "ASCIIHexDecode": lambda data: raw(data.hex(" ") + ">"),
    "RunLengthDecode": run_length,
}
REPETITIVE = st.lists(st.tuples(st.binary(max_size=4), st.integers(1, 30))).map(
    lambda runs: b"".join(piece * count for piece, count in runs)
)


@seeded
@given(REPETITIVE, st.lists(st.sampled_from(list(ENCODERS)), min_size=1, max_size=3))
def test_chains_of_filters_round_trip(data, names):
    encoded = data
    for name in reversed(names):
        encoded = ENCODERS[name](encoded)
    assert decodes_to(data, encoded, f"/Filter[/{'/'.join(names)}]")


@pytest.mark.parametrize("name", ENCODERS)
def test_long_data(name):
    data = random.Random(1).randbytes(30_000) + bytes(10_001)
    assert decodes_to(data, ENCODERS[name](data), f"/Filter/{name}")


def test_lzw_example_of_the_standard():
    assert decodes_to(b"-----A---B", bytes.fromhex("800B6050220C0C8501"), "/Filter/LZWDecode")


def test_lzw_without_early_change():
    data = random.Random(2).randbytes(9000)
    assert decodes_to(data, lzw(data, 0), "/Filter/LZWDecode/DecodeParms<</EarlyChange 0>>")


def png(data, width, step, row_kinds):
    out, above = bytearray(), bytes(width)
    for number, kind in enumerate(row_kinds):
        row = data[number * width : (number + 1) * width]
        out.append(kind)
        for byte, left, up, corner in zip(row, bytes(step) + row, above, bytes(step) + above, strict=False):
            nearest = min((abs(left + up - corner - each), at, each) for at, each in enumerate((left, up, corner)))[2]
            out.append((byte - (0, left, up, (left + up) // 2, nearest)[kind]) % 256)
        above = row
    return zlib.compress(out)


@seeded
@given(st.integers(1, 9), st.integers(1, 3), st.lists(st.integers(0, 4), min_size=1), st.integers(0, 99))
def test_png_predictors_round_trip(columns, colors, row_kinds, seed):
    data = random.Random(seed).randbytes(columns * colors * len(row_kinds))
    entries = f"/Filter/FlateDecode/DecodeParms<</Predictor 15/Columns {columns}/Colors {colors}>>"
    assert decodes_to(data, png(data, columns * colors, colors, row_kinds), entries)


def test_a_long_stream_of_up_rows():
    rows = [bytes([n * 3 % 256, n % 256, 0, 0, 0]) for n in range(1, 60_000)]
    entries = "/Filter/FlateDecode/DecodeParms<</Predictor 12/Columns 5>>"
    assert decodes_to(b"".join(rows), zlib.compress(b"\2\3\1\0\0\0" * len(rows)), entries)


@pytest.mark.parametrize(
    ("shape", "differences", "samples"),
    [
        ("/Columns 3", "0101ff 050101", "010201 050607"),
        ("/Columns 2/Colors 2", "01020101", "01020203"),
        ("/Columns 2/BitsPerComponent 16", "00ff0001", "00ff0100"),
        ("/Columns 4/BitsPerComponent 4", "111f", "1232"),
    ],
)
def test_tiff_predictor(shape, differences, samples):
    entries = f"/Filter/FlateDecode/DecodeParms<</Predictor 2{shape}>>"
    assert decodes_to(bytes.fromhex(samples), zlib.compress(bytes.fromhex(differences)), entries)


@pytest.mark.parametrize("part", [slice(2, -4), slice(0, -4)], ids=["no wrapper", "no checksum"])
def test_whole_flate_data_in_an_odd_wrapper(part):
    assert decodes_to(b"whole", zlib.compress(b"whole")[part], "/Filter/FlateDecode")


def _flushed(data):
    packer = zlib.compressobj()
    return packer.compress(data) + packer.flush(zlib.Z_FULL_FLUSH)


CONTENT = raw(lines([f"Line {n}" for n in range(40)]))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("FlateDecode", zlib.compress(CONTENT, 0)[:900]),
        ("FlateDecode", _flushed(CONTENT) + b"\xff" * 9),
        ("FlateDecode", zlib.compress(CONTENT)[:-4] + b"oops"),
        ("ASCII85Decode", base64.a85encode(CONTENT)[:900] + b"\xff~>"),
        ("LZWDecode", lzw(CONTENT)[:150] + b"\xff" * 9),
        ("RunLengthDecode", run_length(CONTENT)[:-1] + b"\x09x"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damaged_data_keeps_what_came_before_and_says_so(name, data):
    doc = plain(with_content(stream(data, f"/Filter/{name}")))
    assert doc.text.startswith("Line 0\nLine 1\n")
    assert kinds(doc) == {"partial_pages": (1,)}


UNSUPPORTED = "needs the filter BrotliDecode, which is not supported"


@pytest.mark.parametrize(
    ("content", "subject"),
    [
        ("/Contents {}", "the content's data"),
        ("/X Do", "a form's data"),
        ("/T 9 Tf", "a font cannot be read, and the file"),
    ],
)
def test_an_unsupported_filter_is_named_and_not_called_damage(content, subject):
    pdf = Pdf()
    packed_data = pdf.add(stream("????", "/Subtype/Form/Filter/BrotliDecode"))
    pdf.page(
        f"BT /F1 9 Tf {content} 72 700 Td (Hello) Tj ET",
        fonts=f"/T<</Subtype/Type1/BaseFont/Helvetica/ToUnicode {packed_data}>>",
        resources=f"/XObject<</X {packed_data}>>",
        entries=content.format(packed_data) if "{}" in content else "",
    )
    (page,) = plain(pdf.build()).quality.verdicts
    assert (page.verdict, page.reason) == ("unreadable" if "{}" in content else "partial", f"{subject} {UNSUPPORTED}")


@pytest.mark.parametrize("kinds_packed", [[b"/ObjStm"], [b"/ObjStm", b"/XRef"]])
def test_a_file_whose_objects_need_an_unsupported_filter_says_so(kinds_packed):
    pdf = Pdf()
    pdf.page(HELLO)
    pdf.build()
    file = packed(pdf.objects)
    for kind in kinds_packed:
        file = file.replace(kind, kind + b"/Filter/BrotliDecode")
    with pytest.raises(UnsupportedFilterError, match=f"^the file {UNSUPPORTED}$"):
        plain(file)
