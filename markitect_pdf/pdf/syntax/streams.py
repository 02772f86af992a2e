"""A stream's bytes: find their true end, decrypt them, and run the chain of filters within the budget."""

from . import filters
from .base import FileBase
from .objects import Dictionary, MalformedError, Stream

_WINDOW = 1 << 14


def find_end(pdf: FileBase, start: int) -> int:
    """The offset of the next `endstream` or `endobj`, or -1. By windows, since a file may lack either throughout."""
    for at in range(start, len(pdf.data), _WINDOW):
        found = [pdf.data.find(keyword, at, at + _WINDOW + 8) for keyword in (b"endstream", b"endobj")]
        if max(found) >= 0:
            return min(found) if min(found) >= 0 else max(found)
        pdf.budget.spend(_WINDOW >> 8)
    return -1


def _raw(pdf: FileBase, stream: Stream) -> bytes:
    data, start = pdf.data, stream.start
    length = pdf.as_int(stream.entries.get("Length"), -1)
    if length >= 0 and pdf.ends_stream(start + length):
        return data[start : start + length]
    end = find_end(pdf, start)
    if end < 0:
        pdf.repairs["the file is cut off"] = None
        stream.damaged = len(data) - start < length or length < 0
        return data[start:] if stream.damaged else data[start : start + length]
    if 0 <= length < end - start and data[start + length : end].isspace():
        pdf.repairs["a stream does not end with endstream"] = None
        return data[start : start + length]
    pdf.repairs["a stream has the wrong length"] = None
    raw = data[start:end]
    if pdf.security or "Filter" not in stream.entries:  # other filters know their own end
        return raw.removesuffix(b"\n").removesuffix(b"\r")
    return raw


def decode(pdf: FileBase, stream: Stream, enough: int = 0, inline: bytes | None = None) -> bytes:
    """`inline` is the data of an inline image, which was decrypted with the content around it."""
    data = _raw(pdf, stream) if inline is None else inline
    names = [pdf.as_name(name) for name in pdf.as_list(stream.entries.get("Filter"))]
    given = [pdf.as_dict(each) for each in pdf.as_list(stream.entries.get("DecodeParms"))]
    chain = list(zip(names, given + [{}] * len(names), strict=False))
    if pdf.security and inline is None:
        own = next((pdf.as_name(entries.get("Name")) or "Identity" for name, entries in chain if name == "Crypt"), "")
        data = pdf.security.decrypt_stream(data, stream, own)
    pdf.budget.spend_decoded(len(data) + 256 * len(chain))
    for name, parameters in chain:
        if name and name != "Crypt":
            data = _filtered(pdf, stream, data, name, parameters, enough if len(chain) == 1 else 0)
    return data


def _filtered(pdf: FileBase, stream: Stream, data: bytes, name: str, parameters: Dictionary, enough: int) -> bytes:
    budget = pdf.budget
    early_change = not parameters or pdf.as_int(parameters.get("EarlyChange"), 1) != 0
    pieces: list[bytes] = []
    size = 0
    if not name.startswith("Fl"):
        budget.spend(len(data) >> 1)
    try:
        for piece in filters.pieces(name, data, early_change, enough or 1 << 22):
            size += len(piece)
            budget.require("max_stream_bytes", size)
            budget.spend_decoded(len(piece))
            pieces.append(piece)
            if enough and size >= enough:
                break
    except filters.UnknownFilterError:
        stream.damaged = True
        stream.unsupported = pdf.unsupported = f"needs the filter {name}, which is not supported"
    except MalformedError:
        stream.damaged = True
    data = b"".join(pieces)
    if parameters and data and (predictor := pdf.as_int(parameters.get("Predictor"), 1)) > 1:
        from .predictors import unpredict

        try:
            return unpredict(data, predictor, *predictor_shape(pdf, parameters), budget)
        except MalformedError:
            stream.damaged = True
    return data


def predictor_shape(pdf: FileBase, parameters: Dictionary) -> tuple[int, int, int]:
    shape = (("Colors", 1), ("BitsPerComponent", 8), ("Columns", 1))
    colors, bits, columns = (pdf.as_int(parameters.get(key), default) for key, default in shape)
    return colors, bits, columns


def unpack_objects(pdf: FileBase, stream: Stream) -> tuple[bytes, dict[int, tuple[int, int]]]:
    """An object stream's data, and where in it each object starts and ends."""
    data = decode(pdf, stream)
    if stream.damaged:
        pdf.repairs[stream.flaw("an object stream")] = None
        pdf.cut_off.add(stream.ref.number)
    first = max(0, pdf.as_int(stream.entries.get("First")))
    pdf.budget.require("max_object_bytes", min(first, len(data)))
    count = min(max(0, pdf.as_int(stream.entries.get("N"))), len(data))
    pdf.budget.spend(min(4 * count, first, len(data)))
    words = data[:first].split(None, 2 * count)[: 2 * count]
    if not b"".join(words).isdigit() or max(map(len, words)) > 10:
        return b"", {}
    size = len(data)
    starts = [start if (start := first + int(word)) < size else size for word in words[1::2]]
    ordered = sorted(starts)
    ends = dict(zip(ordered, [*ordered[1:], size], strict=False))
    return data, dict(zip(map(int, words[::2]), zip(starts, map(ends.__getitem__, starts), strict=True), strict=False))
