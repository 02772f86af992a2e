"""CMaps: ToUnicode maps, and embedded and predefined encodings of composite fonts.

Sections are found by their keywords and cut into tokens, so the layout of lines does not matter. Targets stay
unparsed until their code is shown.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, chain
from struct import unpack

from ...model.limits import Budget
from ..syntax import strings
from ..syntax.file import PdfFile
from .glyphs import glyph_text
from .ranges import RangeMap
from .tables import table
from .unicode import LONGEST

_SECTION = re.compile(rb"begin(bfchar|bfrange|cidchar|cidrange|codespacerange)")
_TOKEN = re.compile(rb"<[^<>]*+>|[\[\]]|\d+|/[^\s/<\[\]]+|\((?:[^\\()]|\\.){0,8}\)|%[^\r\n]*")
_WINDOW = 1 << 18
_DEEPEST = 4  # CMaps that use other CMaps


def _bytes(token: bytes) -> bytes:
    return strings.unescape(token[1:-1]) if token[0] == 40 else strings.unhex(token)


def _code(token: bytes) -> int:
    if len(token) < 12:
        try:
            return int(token[1:-1], 16) if token[0] == 60 else int(token)
        except ValueError:
            pass
    return int.from_bytes(_bytes(token)[-4:])


def _codes(tokens: list[bytes]) -> list[int]:
    """Nearly always all are written alike, as two or four digits, and convert at once."""
    joined = b"".join(tokens)
    for length, kind in ((4, "B"), (6, "H")):
        if len(joined) == length * len(tokens) and joined[::length] == b"<" * len(tokens):
            data = strings.unhex(joined)
            if 2 * len(data) == (length - 2) * len(tokens):
                return list(unpack(f">{len(tokens)}{kind}", data))
    return list(map(_code, tokens))


def _sections(data: bytes, budget: Budget) -> Iterator[tuple[bytes, list[bytes]]]:
    budget.require("max_object_bytes", len(data))
    at = 0
    while section := _SECTION.search(data, at):
        at = data.find(b"end" + section[1], section.end())
        start, at = section.end(), at if at >= 0 else len(data)
        tokens: list[bytes] = []
        while start < at:
            end = data.find(b"<", start + _WINDOW, at)
            found = _TOKEN.findall(data, start, end if end >= 0 else at)
            budget.spend(len(found) + 8)
            tokens += [token for token in found if token[0] != 37] if data.find(b"%", start, at) >= 0 else found
            start = end if end >= 0 else at
        yield section[1], tokens


class CMap:
    """Codes to text (`bf` sections) or to CIDs (`cid` sections)."""

    def __init__(self, budget: Budget) -> None:
        self.spaces: list[tuple[bytes, bytes]] = []  # the lowest and highest code of each code space range
        self.vertical = False
        self.identity = False  # codes that it does not list are CIDs
        self.lists_cids = False  # as a ToUnicode map, it is then a copy of some encoding
        self.collection = ""
        self.codec = ""  # for predefined CMaps whose codes are Unicode
        self.damaged = False
        self._budget = budget
        self._single: dict[int, bytes] = {}
        self._ranges: RangeMap[bytes | list[bytes]] = RangeMap(budget)
        self._predefined: list[str] = []

    @classmethod
    def load(cls, pdf: PdfFile, source: object) -> "CMap":
        cmap = cls(pdf.budget)
        cmap._use(pdf, source, _DEEPEST)
        return cmap

    def _use(self, pdf: PdfFile, source: object, depth: int) -> None:
        stream = pdf.as_stream(source)
        if not stream:
            self._use_predefined(pdf.as_name(source))
            return
        data = pdf.decode(stream)
        self.damaged |= stream.damaged
        if depth and "UseCMap" in stream.entries:
            self._use(pdf, stream.entries["UseCMap"], depth - 1)
        elif (at := data.find(b"usecmap")) > 0:
            self._use_predefined(data[max(0, at - 64) : at].rpartition(b"/")[2].strip().decode("latin-1"))
        if b"/WMode" in data:
            self.vertical = re.search(rb"/WMode\s+1", data) is not None
        for kind, tokens in _sections(data, self._budget):
            self.lists_cids |= kind.startswith(b"cid")
            if kind == b"codespacerange":
                spaces = zip(map(_bytes, tokens[:200:2]), map(_bytes, tokens[1:200:2]), strict=False)
                self.spaces += [(low, high) for low, high in spaces if 0 < len(low) == len(high) <= 4]
            elif kind.endswith(b"char"):
                for at in range(0, len(tokens), _WINDOW):
                    self._budget.check_clock()
                    part = tokens[at : at + _WINDOW]
                    self._single.update(zip(_codes(part[::2]), part[1::2], strict=False))
            else:
                self._add_ranges(tokens)

    def _add_ranges(self, tokens: list[bytes]) -> None:
        if len(tokens) < 0x3000 and b"[" not in tokens:
            for first, last, target in zip(_codes(tokens[::3]), _codes(tokens[1::3]), tokens[2::3], strict=False):
                if first == last:
                    self._single[first] = target
                else:
                    self._ranges.add(first, last, target)
            return
        rest = iter(tokens)
        for count, (low, high, target) in enumerate(zip(rest, rest, rest, strict=False), 1):
            if not count & 0xFFF:
                self._budget.spend(0x2000)
            if target == b"[":
                self._ranges.add(_code(low), _code(high), list(iter(lambda: next(rest, b"]"), b"]")))
            else:
                self._ranges.add(_code(low), _code(high), target)

    def _use_predefined(self, name: str) -> None:
        self.vertical = name == "V" or name.endswith("-V")
        if name.startswith("Identity"):
            self.identity = True
            return
        if form := re.fullmatch(r"Uni(JIS|GB|CNS|KS|AKR)\w*-(UCS2|UTF8|UTF16|UTF32)(-HW)?-[HV]", name):
            self.codec = {"UTF8": "utf-8", "UTF32": "utf-32-be"}.get(form[2], "utf-16-be")
            self._predefined = ["UniJIS-UCS2-HW-H"] if form[3] else []
            name = f"Uni{form[1]}-UTF16-H"
        while name and name in table("cmaps"):
            self._predefined.append(name)
            self.collection = table("cmaps")[name]
            found = table(f"cmap-{name}")
            self.spaces += [(bytes.fromhex(low), bytes.fromhex(high)) for low, high in found["spaces"]]
            name = found["parent"]

    def _find(self, code: int) -> tuple[int, bytes] | None:
        if code in self._single:
            return 0, self._single[code]
        found = self._ranges.find(code)
        if found is None:
            return None
        step, target = found
        if isinstance(target, list):
            return (0, target[step]) if step < len(target) else None
        return step, target

    def listed_codes(self) -> Iterator[int]:
        """Those with an entry of their own, and the first of each short range."""
        return chain(self._single, self._ranges.starts())

    def text(self, code: int) -> str | None:
        """What a ToUnicode map gives the code. None if it has no entry."""
        found = self._find(code)
        if found is None:
            return None
        step, target = found
        if len(target) == 6 and target[0] == 60 and (point := _code(target) + step) < 0xD800:
            return chr(point)
        if target[0] == 47:
            return glyph_text(strings.name(target[1:]))
        data = (_code(target) & 0xFFFF).to_bytes(2) if target.isdigit() else _bytes(target)[: 2 * LONGEST]
        if len(data) & 1:
            data = b"\0" + data
        if step and data:
            data = data[:-2] + ((int.from_bytes(data[-2:]) + step) & 0xFFFF).to_bytes(2)
        text = data.decode("utf-16-be", "replace")
        return text.lstrip("\0") or text

    def cid(self, code: int) -> int:
        if found := self._find(code):
            return _code(found[1]) + found[0]
        if self.codec and code < 0x110000 and not 0xD800 <= code < 0xE000:
            code = int.from_bytes(chr(code).encode("utf-16-be"))
        for name in self._predefined:
            starts, extents, cids = _predefined_ranges(name)
            at = bisect_right(starts, code) - 1
            if at >= 0 and code - starts[at] <= extents[at]:
                return cids[at] + code - starts[at]
        return code if self.identity or not (self._predefined or self.spaces) else 0

    def splitter(self) -> re.Pattern[bytes] | None:
        """A pattern that cuts a string into codes, or None if each code has two bytes."""
        if all(len(low) == 2 for low, _ in self.spaces):
            return None
        spaces = sorted(dict.fromkeys(self.spaces[:200]), key=lambda space: len(space[0]))
        codes = [
            b"".join(b"[\\x%02x-\\x%02x]" % tuple(sorted(ends)) for ends in zip(*space, strict=True))
            for space in spaces
        ]
        return re.compile(b"|".join([*codes, b".{1,%d}" % len(spaces[0][0])]), re.DOTALL)


@cache
def _predefined_ranges(name: str) -> tuple[list[int], list[int], list[int]]:
    found = table(f"cmap-{name}")
    return list(accumulate(found["starts"])), found["extents"], list(accumulate(found["cids"]))


@cache
def _collection(name: str) -> str:
    return "".join(map(chr, accumulate(table(f"cids-{name}")["points"])))


def collection_text(name: str, cid: int) -> str:
    """The text of a CID in one of Adobe's character collections."""
    if name not in ("Japan1", "GB1", "CNS1", "Korea1", "KR"):
        return ""
    long: str = table(f"cids-{name}")["long"].get(str(cid), "")
    return long or _collection(name)[cid : cid + 1]
