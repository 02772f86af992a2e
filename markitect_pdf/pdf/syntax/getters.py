"""Typed getters: they follow references and give a default for a wrong type, so no layer above repeats the checks."""

from abc import ABC, abstractmethod

from ...model.geometry import IDENTITY, Box, Matrix
from ...model.limits import Budget
from . import strings
from .objects import Dictionary, Ref, Stream

_LONG = 256  # items or bytes: converting a longer value is charged, since one object can be named again and again


class Getters(ABC):
    budget: Budget

    @abstractmethod
    def resolve(self, value: object) -> object: ...

    @abstractmethod
    def decode(self, stream: Stream, enough: int = 0) -> bytes: ...

    @staticmethod
    def as_direct_dict(value: object) -> Dictionary:
        return value if type(value) is dict else value.entries if type(value) is Stream else {}

    def as_dict(self, value: object) -> Dictionary:
        """A dictionary, or a stream's dictionary."""
        if type(value) is Ref:
            value = self.resolve(value)
        return value if type(value) is dict else value.entries if type(value) is Stream else {}

    def as_array(self, value: object) -> list[object]:
        if type(value) is Ref:
            value = self.resolve(value)
        return value if type(value) is list else []

    def as_list(self, value: object) -> list[object]:
        """For entries that hold an array or, short for that, its only item."""
        found = self.resolve(value)
        return found if type(found) is list else [] if value is None else [value]

    def as_stream(self, value: object) -> Stream | None:
        if type(value) is Ref:
            value = self.resolve(value)
        return value if type(value) is Stream else None

    def as_name(self, value: object) -> str:
        if type(value) is Ref:
            value = self.resolve(value)
        return value if type(value) is str else ""

    def as_bytes(self, value: object) -> bytes:
        if type(value) is Ref:
            value = self.resolve(value)
        return value if type(value) is bytes else b""

    def as_text(self, value: object) -> str:
        """A text string, a text stream, or a name that stands in for one."""
        value = self.resolve(value)
        if type(value) is Stream:
            value = self.decode(value)
        if isinstance(value, (str, bytes)) and len(value) > _LONG:
            self.budget.spend(len(value) >> 3)
        if type(value) is str:
            return strings.name_text(value)
        return strings.text_string(value) if type(value) is bytes else ""

    def as_number(self, value: object, default: float = 0) -> float:
        if type(value) is Ref:
            value = self.resolve(value)
        return value if type(value) is int or type(value) is float else default

    def as_int(self, value: object, default: int = 0) -> int:
        return int(self.as_number(value, default))

    def as_numbers(self, value: object) -> list[float]:
        items = self.as_array(value)
        if len(items) > _LONG:
            self.budget.spend(len(items) >> 2)
        return [item if type(item) is int or type(item) is float else self.as_number(item) for item in items]

    def as_box(self, value: object) -> Box | None:
        numbers = self.as_numbers(value)
        if len(numbers) < 4:
            return None
        x0, y0, x1, y1 = numbers[:4]
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)

    def as_matrix(self, value: object) -> Matrix:
        numbers = self.as_numbers(value)
        if len(numbers) != 6:
            return IDENTITY
        a, b, c, d, e, f = map(float, numbers)
        return a, b, c, d, e, f
