"""Bytes to one object.

One `findall` cuts the object into tokens, and stops by itself at the keyword that ends the object. A loop with
an explicit stack then nests them, so depth costs no recursion. References, and arrays of them or of numbers, are
single tokens.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice, repeat

from ...model.limits import Budget
from ...model.patterns import lazy
from . import strings
from .objects import Dictionary, Ref, new_ref

REGULAR = rb"[\1-\10\13\16-\37!-$&'*-.0-;=?-Z\\^-z|~-\xff]"  # neither space nor one of ()<>[]{}/%
_ENDINGS = (b"endobj", b"stream", b"obj", b"endstream", b"xref", b"trailer", b"startxref")


def _token_pattern(rest: bytes) -> re.Pattern[bytes]:
    """One token and the space after it. An ending, or the `(` of a string that is too deep or open, takes `rest` along.

    Only strings, names and comments can hold an ending: each ending has an `o` or an `r`, which hex strings may not.
    """
    return re.compile(
        rb"(/" + REGULAR + rb"*+|<<|>>|[0-9]++\s++[0-9]++\s++R|[-+.0-9]++|"
        + rb"\[[-.0-9 \t\r\nR]{0,65536}+\]|[\[\]]|" + strings.LITERAL
        + rb"|<[^<>or]*+>|%[^\r\n]*+|(?:" + b"|".join(_ENDINGS) + rb"|\()" + rest
        + rb"|true|false|null|" + REGULAR + rb"++|[^\0\t\n\f\r ])[\0\t\n\f\r ]*+",
        re.DOTALL,
    )  # fmt: skip


_TOKENS = _token_pattern(b".*")
_LITERAL = lazy(strings.LITERAL, re.DOTALL)
_REFERENCES = re.compile(rb"\s*+(?:\d{1,9}+ 0 R(?:\s++|$)|(?!))++")
_NUMBER = lazy(rb"[-+]*(\d*\.?\d*)")
_AS_ZEROS, _TOO_LONG = bytes.maketrans(b"123456789", b"0" * 9), b"0" * 16
_CONSTANTS = {b"true": True, b"false": False}
_MOST_ATOMS = 20_000
_SMALL = 1 << 16  # bytes that are cut into tokens without a look at the clock
_WINDOWS = 1 << 12, _SMALL  # nearly every object ends within the first
_LONGEST_NAME = 4096  # the standard allows 127 bytes
_UNCLOSED_COST = 1 << 16  # in operators: the search for a string's end may have gone far
_STEP_COST = 4  # in operators, of a token that is cut by itself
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

    __slots__ = ("_atoms", "_budget", "_repairs", "_windows", "last_length")

    def __init__(self, budget: Budget, repairs: dict[str, None]) -> None:
        self._budget = budget
        self._repairs = repairs
        self._windows = [min(window, budget.limits.max_object_bytes) for window in _WINDOWS]
        self._atoms: dict[bytes, object] = {}
        self.last_length = 0  # in tokens, of what was parsed last

    def forget(self) -> None:
        self._atoms.clear()

    def parse(self, data: bytes, start: int = 0, end: int | None = None) -> list[object]:
        """The values from `start` up to `end` or the first keyword that ends an object."""
        return self._nest(self._tokens(data, start, len(data) if end is None else end)[0])

    def parse_indirect(self, data: bytes, start: int) -> tuple[object, int]:
        """The value of an indirect object, and the offset of the keyword after it."""
        tokens, stop = self._tokens(data, start, len(data))
        values = self._nest(tokens)
        return values[0] if values else None, stop

    def _tokens(self, data: bytes, start: int, end: int) -> tuple[list[bytes], int]:
        """The tokens up to the first ending, and its offset.

        A token that the window cuts runs to the window's end, or could not have held an ending. So if the last token
        is an ending, those before it are the same as in the whole data.
        """
        for window in self._windows:
            stop = start + window if start + window < end else end
            tokens: list[bytes] = _TOKENS.findall(data, start, stop)
            self._budget.spend(len(tokens) + 1)
            last = tokens[-1] if tokens else b""
            if last.startswith(_ENDINGS):
                return tokens, stop - len(tokens.pop())
            if stop == end:
                if last[:1] != b"(" or _LITERAL.fullmatch(last):
                    return tokens, end
                break
        return self._stepwise(data, start, end)

    def _stepwise(self, data: bytes, start: int, end: int) -> tuple[list[bytes], int]:
        """The same tokens one at a time: for long objects and deeply nested strings."""
        tokens: list[bytes] = []
        limit = min(end, start + self._budget.limits.max_object_bytes)
        at, search = start, _token_pattern(b"").search
        while match := search(data, at, limit):
            token, at = match[1], match.end()
            if token == b"(":
                at = self._string_end(data, match.start(), limit)
                token = data[match.start() : at]
            elif token in _ENDINGS:
                end = match.start()
                break
            tokens.append(token)
            if not len(tokens) & 4095:
                self._budget.spend(4096 * _STEP_COST)
        self._budget.require("max_object_bytes", end - start)
        self._budget.spend((len(tokens) & 4095) * _STEP_COST + ((end - start) >> 6))
        return tokens, end

    def _string_end(self, data: bytes, start: int, limit: int) -> int:
        """A writer that does not escape `(` leaves a string open. It then ends at its first `)`, as it was meant to."""
        if (ending := data.find(b"endobj", start, limit)) >= 0:
            limit = ending
        self._budget.spend((limit - start) >> 10)
        if (closed := strings.literal_end(data, start, limit, self._budget.spend)) >= 0:
            return closed
        self._budget.spend(_UNCLOSED_COST)
        self._repairs["a string is never closed"] = None
        return data.find(b")", start, limit) + 1 or limit

    def _paced(self, tokens: list[bytes]) -> Iterator[Iterator[bytes]]:
        rest = iter(tokens)
        for _ in range(0, len(tokens), _SMALL):
            self._budget.check_clock()
            yield islice(rest, _SMALL)

    def _nest(self, tokens: list[bytes]) -> list[object]:
        atoms, self.last_length = self._atoms, len(tokens)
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
            else:
                first = token[0]
                if first == 47:
                    value: object = strings.name(token[1:_LONGEST_NAME])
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
        return new_ref((int(parts[0]), int(parts[1]))) if len(parts) == 3 and len(parts[0] + parts[1]) < 200 else None

    def _references(self, array: bytes) -> list[object]:
        length = self.last_length
        if _REFERENCES.fullmatch(array):
            items: list[object] = list(map(new_ref, zip(map(int, array.split()[::3]), repeat(0))))
        else:
            items = self._nest(_TOKENS.findall(array))
        self._budget.spend(len(items))
        self.last_length = length + len(items)
        return items

    def _append_other(self, token: bytes, items: list[object]) -> None:
        first = token[0]
        if first == 91 and 82 in token:
            items.append(self._references(token[1:-1]))
        elif first == 91:
            words = token[1:-1].split()
            if len(words) > 16:
                self._budget.spend(len(words) >> 1)
            convert = number if token.translate(_AS_ZEROS).count(_TOO_LONG) else float if 46 in token else int
            try:
                items.append(list(map(convert, words)))
            except ValueError:
                items.append(list(map(number, words)))
        elif first == 40:
            body, pace = token[1:-1], self._budget.check_clock
            items.append(strings.unescape(body) if len(body) < _SMALL else strings.unescape_long(body, pace))
        elif first == 60 and len(token) > 1:
            items.append(strings.unhex(token))
        elif token == b"R" and len(items) > 1 and type(items[-2]) is int and type(items[-1]) is int:
            items[-2:] = [Ref(items[-2], items[-1])]  # with a comment inside
        elif first not in b"%{}<>)":
            items.append(_CONSTANTS.get(token))
