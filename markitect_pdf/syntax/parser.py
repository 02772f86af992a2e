"""Bytes to one object.

One `findall` cuts the object into tokens, and stops by itself at the keyword that ends the object. A loop with
an explicit stack then nests them, so depth costs no recursion. References and arrays of numbers are single tokens.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice

from ..model.limits import Budget
from . import strings
from .objects import Dictionary, Ref

REGULAR = rb"[^\0\t\n\f\r ()<>\[\]{}/%]"
_ENDINGS = rb"endobj|stream|obj|endstream|xref|trailer|startxref"
_TOKEN = re.compile(
    rb"[\0\t\n\f\r ]*+(?:(/" + REGULAR + rb"*+|<<|>>|\d++\s++\d++\s++R|[-+.\d]++|\[[-.\d\s]*+\]|[\[\]]|"
    + strings.LITERAL
    + rb"|<[^<>]*+>|%[^\r\n]*+|(?!" + _ENDINGS + rb")(?:true|false|null|" + REGULAR + rb"++|[^(]))|.*)",
    re.DOTALL,
)  # fmt: skip
_NUMBER = re.compile(rb"[-+]*(\d*\.?\d*)")
_CONSTANTS = {b"true": True, b"false": False}
_MOST_ATOMS = 20_000
_SMALL = 1 << 16  # bytes that are cut into tokens without a look at the clock
_LARGEST = 1e15  # larger numbers mean nothing in a PDF, and would overflow later sums


def number(token: bytes) -> int | float:
    """Read as viewers do: doubled signs are one, and whatever follows the number is dropped."""
    if len(token) < 16:
        try:
            return float(token) if 46 in token else int(token)
        except ValueError:
            pass
    match = _NUMBER.match(token[:400])
    value = min(float(match[1]), _LARGEST) if match and match[1].strip(b".") else 0
    return -value if token.startswith(b"-") else value


def _dictionary(items: list[object]) -> Dictionary:
    """Pair keys with values, past any stray token."""
    found: Dictionary = {}
    rest = iter(items)
    for key in rest:
        if type(key) is str:
            found[key] = next(rest, None)
    return found


class Parser:
    """Parses the objects of one document, and shares the names and numbers that they repeat."""

    __slots__ = ("_atoms", "_budget")

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._atoms: dict[bytes, object] = {}

    def parse(self, data: bytes, start: int = 0, end: int | None = None) -> list[object]:
        """The values from `start` up to `end` or the first keyword that ends an object."""
        return self._nest(self._tokens(data, start, len(data) if end is None else end)[0])

    def parse_indirect(self, data: bytes, start: int) -> tuple[object, int]:
        """The value of an indirect object, and the offset of the keyword after it."""
        tokens, stop = self._tokens(data, start, len(data))
        values = self._nest(tokens)
        return values[0] if values else None, stop

    def _tokens(self, data: bytes, start: int, end: int) -> tuple[list[bytes], int]:
        # Nearly every object is short and ends at the first keyword that a plain search finds.
        stop = data.find(b"endobj", start, start + 2048 if start + 2048 < end else end)
        early = data.find(b"stream", start, stop if stop >= 0 else min(end, start + 2048))
        if early >= 0:
            stop = early
        elif stop < 0:
            stop = end
        if stop - start <= _SMALL and (early < 0 or data[early - 1] in b"> \r\n"):
            tokens: list[bytes] = _TOKEN.findall(data, start, stop)
            # Only the end yields an empty token, unless a string is open or another keyword came first.
            last = tokens[tokens.index(b"") - 1]
            if data.endswith(last, start, start + len(data[start:stop].rstrip())) and self._is_whole(tokens, last):
                self._budget.spend(len(tokens))
                return tokens, stop
        return self._stepwise(data, start, end)

    @staticmethod
    def _is_whole(tokens: list[bytes], last: bytes) -> bool:
        if last == b">>":
            return tokens.count(b"<<") == tokens.count(b">>")
        return last[:1] not in b"%/" and tokens.count(b"[") == tokens.count(b"]") and b"<<" not in tokens

    def _stepwise(self, data: bytes, start: int, end: int) -> tuple[list[bytes], int]:
        """The same tokens one at a time: for long objects, deeply nested strings and missing keywords."""
        tokens: list[bytes] = []
        limit = min(end, start + self._budget.limits.max_object_bytes)
        at = start
        while match := _TOKEN.match(data, at, limit):
            if match[1]:
                tokens.append(match[1])
                at = match.end()
                if not len(tokens) & 4095:
                    self._budget.spend(4096)
                continue
            while at < limit and data[at] in strings.WHITESPACE:
                at += 1
            if at >= limit or data[at] != 40:
                break
            closed = strings.literal_end(data, at, min(limit, at + 8 * _SMALL))
            if closed < 0:
                self._budget.spend((limit - at) >> 4)
                break
            tokens.append(data[at:closed])
            at = closed
        if at >= limit and limit < end:
            raise self._budget.exceeded("max_object_bytes")
        self._budget.spend((len(tokens) & 4095) + ((at - start) >> 6))
        return tokens, at

    def _paced(self, tokens: list[bytes]) -> Iterator[Iterator[bytes]]:
        rest = iter(tokens)
        for _ in range(0, len(tokens), _SMALL):
            self._budget.check_clock()
            yield islice(rest, _SMALL)

    def _nest(self, tokens: list[bytes]) -> list[object]:
        atoms = self._atoms
        if len(atoms) > _MOST_ATOMS:
            atoms.clear()
        items: list[object] = []
        outer: list[tuple[list[object], bytes]] = []
        for token in tokens if len(tokens) < _SMALL else chain.from_iterable(self._paced(tokens)):
            if token in atoms:
                items.append(atoms[token])
            elif token == b"<<" or token == b"[":
                outer.append((items, token))
                items = []
                if len(outer) > self._budget.limits.max_nesting:
                    raise self._budget.exceeded("max_nesting")
            elif token == b">>" or token == b"]":
                if outer and (token == b">>" or outer[-1][1] == b"["):
                    if token == b">>" and outer[-1][1] == b"[" and len(outer) > 1:
                        items = self._close(items, outer)
                    items = self._close(items, outer)
            elif token:
                first = token[0]
                if first == 47:
                    value: object = strings.name(token[1:])
                elif 43 <= first <= 57 and first != 44:
                    value = self._reference(token) if token[-1] == 82 else number(token)
                else:
                    self._append_other(token, items)
                    continue
                atoms[token] = value
                items.append(value)
        while outer:
            items = self._close(items, outer)
        return items

    @staticmethod
    def _close(items: list[object], outer: list[tuple[list[object], bytes]]) -> list[object]:
        parent, opener = outer.pop()
        parent.append(items if opener == b"[" else _dictionary(items))
        return parent

    @staticmethod
    def _reference(token: bytes) -> Ref | None:
        parts = token.split()
        return Ref(int(parts[0]), int(parts[1])) if len(token) < 200 and len(parts) == 3 else None

    def _append_other(self, token: bytes, items: list[object]) -> None:
        first = token[0]
        if first == 91:
            words = token[1:-1].split()
            if len(words) > 16:
                self._budget.spend(len(words) >> 1)
                if 46 not in token and 45 not in token and max(map(len, words)) < 16:
                    items.append(list(map(int, words)))
                    return
            items.append(list(map(number, words)))
        elif first == 40:
            items.append(strings.unescape(token[1:-1]))
        elif first == 60 and len(token) > 1:
            items.append(strings.unhex(token))
        elif token == b"R" and len(items) > 1 and type(items[-2]) is int and type(items[-1]) is int:
            items[-2:] = [Ref(items[-2], items[-1])]  # with a comment inside
        elif first not in b"%{}<>)":
            items.append(_CONSTANTS.get(token))
