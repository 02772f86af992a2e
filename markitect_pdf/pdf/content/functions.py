"""PDF functions (ISO 32000, 7.10), as far as tint transforms use them.

A function that is broken, or asks for more, raises ValueError, LookupError or ArithmeticError when it is called.
"""

import math
import operator
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial

from ..syntax.file import PdfFile
from ..syntax.objects import Dictionary

Function = Callable[[Sequence[float]], list[float]]

_DEEPEST_STITCHING = 4
_MOST_INPUTS = 6  # of a sampled function, whose work doubles with each
_LARGEST_STACK = 100  # ISO 32000, 7.10.5
_BINARY: dict[bytes, Callable[[float, float], float]] = {
    b"add": operator.add, b"sub": operator.sub, b"mul": operator.mul, b"div": operator.truediv, b"exp": math.pow,
    b"eq": operator.eq, b"ne": operator.ne, b"gt": operator.gt, b"ge": operator.ge, b"lt": operator.lt,
    b"le": operator.le,
}  # fmt: skip
_UNARY: dict[bytes, Callable[[float], float]] = {
    b"neg": operator.neg, b"abs": abs, b"sqrt": math.sqrt, b"cvr": float, b"cvi": int,
}  # fmt: skip


def function(pdf: PdfFile, source: object, depth: int = _DEEPEST_STITCHING) -> Function:
    entries, stream = pdf.as_dict(source), pdf.as_stream(source)
    kind = pdf.as_int(entries.get("FunctionType"), -1)
    data = pdf.decode(stream) if stream else b""

    def evaluate(inputs: Sequence[float]) -> list[float]:
        pdf.budget.spend(16)
        domain = _intervals(pdf, entries, "Domain")
        inputs = [min(high, max(low, x)) for x, (low, high) in zip(inputs, domain, strict=True)]
        if kind == 0 and len(inputs) <= _MOST_INPUTS:
            outputs = _sampled(pdf, entries, data, inputs)
        elif kind == 2:
            share = math.pow(inputs[0], pdf.as_number(entries.get("N"), 1))
            ends = zip(pdf.as_numbers(entries.get("C0")) or [0], pdf.as_numbers(entries.get("C1")) or [1], strict=True)
            outputs = [first + share * (last - first) for first, last in ends]
        elif kind == 3 and depth:
            stops = [domain[0][0], *pdf.as_numbers(entries.get("Bounds")), domain[0][1]]
            at = bisect_right(stops, inputs[0], 1, len(stops) - 1) - 1
            x = _scaled(inputs[0], (stops[at], stops[at + 1]), _intervals(pdf, entries, "Encode")[at])
            outputs = function(pdf, pdf.as_array(entries.get("Functions"))[at], depth - 1)([x])
        elif kind == 4:
            pdf.budget.spend(len(data))
            outputs = _calculated(data, inputs)[-len(_intervals(pdf, entries, "Range")) :]
        else:
            outputs = []
        if not outputs:
            raise ValueError("a function gives nothing")
        return outputs

    return evaluate


def _intervals(pdf: PdfFile, entries: Dictionary, key: str) -> list[tuple[float, float]]:
    numbers = pdf.as_numbers(entries.get(key))
    return list(zip(numbers[::2], numbers[1::2], strict=False))


def _scaled(x: float, source: tuple[float, float], target: tuple[float, float]) -> float:
    return target[0] + (x - source[0]) * (target[1] - target[0]) / (source[1] - source[0])


def _sampled(pdf: PdfFile, entries: Dictionary, data: bytes, inputs: list[float]) -> list[float]:
    intervals = partial(_intervals, pdf, entries)
    sizes, bits = [int(size) for size in pdf.as_numbers(entries.get("Size"))], pdf.as_int(entries.get("BitsPerSample"))
    encode, decode = intervals("Encode") or [(0, size - 1) for size in sizes], intervals("Decode") or intervals("Range")
    if bits not in (8, 16, 24, 32):
        raise ValueError("samples are not whole bytes")
    corners, stride = [(0, 1.0)], 1  # the samples around the input, and their weights
    for x, size, source, target in zip(inputs, sizes, intervals("Domain"), encode, strict=True):
        whole, part = divmod(min(size - 1, max(0, _scaled(x, source, target))), 1)
        sides = [(int(whole), 1 - part), (int(whole) + 1, part)][: 2 if part else 1]
        corners = [(at + stride * step, weight * share) for at, weight in corners for step, share in sides]
        stride *= size
    pdf.budget.spend(len(corners) * len(decode))

    def sample(at: int) -> int:
        return int.from_bytes(bytes(data[byte] for byte in range(at * bits // 8, (at + 1) * bits // 8)))

    return [
        _scaled(math.fsum(weight * sample(at * len(decode) + n) for at, weight in corners), (0, 2**bits - 1), target)
        for n, target in enumerate(decode)
    ]


def _calculated(program: bytes, stack: list[float]) -> list[float]:
    """`{` takes the condition for the `if` or `ifelse` to come, and each block is run or passed over as it is met."""
    words = program.replace(b"{", b" { ").replace(b"}", b" } ").split()[1:-1]
    taken: list[bool] = []
    skipped = 0  # depth within a block that is passed over
    for before, word in zip([b"", *words], words, strict=False):
        if skipped:
            skipped += (word == b"{") - (word == b"}")
        elif word == b"{":
            taken.append(not taken.pop() if before == b"}" else bool(stack.pop()))
            skipped = int(not taken[-1])
        elif word in (b"if", b"ifelse"):
            taken.pop()
        elif word != b"}":
            _operate(word, stack)
        if len(stack) > _LARGEST_STACK:
            raise ValueError("the stack overflows")
    return stack


def _operate(word: bytes, stack: list[float]) -> None:
    if word in _BINARY:
        stack.append(float(_BINARY[word](stack.pop(-2), stack.pop())))
    elif word in _UNARY:
        stack.append(_UNARY[word](stack.pop()))
    elif word == b"pop":
        stack.pop()
    elif word == b"exch":
        stack.append(stack.pop(-2))
    elif word in (b"dup", b"index"):
        stack.append(stack[-1 if word == b"dup" else -1 - int(stack.pop())])
    elif word == b"copy":
        count = int(stack.pop())
        stack += stack[len(stack) - count :]
    elif word == b"roll":
        steps, count = int(stack.pop()), int(stack.pop())
        top = stack[-count:]
        stack[-count:] = top[-steps % count :] + top[: -steps % count]
    else:
        stack.append(float(word))
