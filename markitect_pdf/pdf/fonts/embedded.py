"""Read an embedded font program. This is done only when the PDF's own maps leave a code open."""

import re
import struct

from ...model.patterns import lazy
from ..syntax.file import PdfFile
from ..syntax.objects import Dictionary
from .program import Program
from .tables import encoding

# A Type 1 program's encoding comes before its encrypted part, and is at most 256 short lines.
_TYPE_1_HEAD = 2048, 1 << 14
_TYPE_1_ENTRY = lazy(r"dup\s++(8#[0-7]{1,3}|\d{1,3})\s*+/([^\s/]++)\s++put", re.ASCII)


def read_program(pdf: PdfFile, descriptor: Dictionary) -> Program:
    program = Program()
    stream = pdf.as_stream(descriptor.get("FontFile") or descriptor.get("FontFile2") or descriptor.get("FontFile3"))
    if not stream:
        return program
    data = pdf.decode(stream, _TYPE_1_HEAD[0])
    if data.lstrip().startswith((b"%", b"\x80\x01")):
        _read_type_1(data if b"eexec" in data else pdf.decode(stream, _TYPE_1_HEAD[1]), program)
        return program
    from . import cff, truetype

    data = pdf.decode(stream)
    try:
        if data.startswith(b"\1\0"):
            cff.read(data, program, pdf.budget)
        else:
            truetype.read(data, program, pdf.budget)
    except (struct.error, IndexError):
        pass  # a cut program still tells what was read so far; codes left open are counted as unknown
    return program


def _read_type_1(data: bytes, program: Program) -> None:
    rest = data[: 4 * _TYPE_1_HEAD[1]].partition(b"eexec")[0].partition(b"/Encoding")[2]
    if rest.lstrip().startswith(b"StandardEncoding"):
        program.encoding = dict(enumerate(encoding("StandardEncoding")))
    for code, name in _TYPE_1_ENTRY.findall(rest.decode("latin-1")):
        program.encoding[int(code[2:], 8) if "#" in code else int(code)] = name
