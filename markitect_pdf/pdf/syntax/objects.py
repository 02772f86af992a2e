"""PDF values are builtins (`bytes` for strings, `str` for names, None for null), plus `Ref` and `Stream`."""

from typing import NamedTuple

from ...model.blocks import maker

Dictionary = dict[str, object]


class Ref(NamedTuple):
    number: int
    generation: int = 0

    def __str__(self) -> str:
        return f"{self.number} {self.generation}"


new_ref = maker(Ref)


class Stream:
    """A stream's dictionary and the offset of its data, which stays in the file until it is asked for."""

    __slots__ = ("damaged", "entries", "ref", "start", "unsupported")

    def __init__(self, entries: Dictionary, start: int, ref: Ref) -> None:
        self.entries = entries
        self.start = start
        self.ref = ref
        self.damaged = False  # set by decoding, if part of the data is lost
        self.unsupported = ""  # set by decoding, if that is for want of a filter

    def flaw(self, subject: str) -> str:
        """What decoding found wrong, as a sentence about the subject."""
        return f"{subject} {self.unsupported or 'is damaged'}" if self.damaged else ""


class MalformedError(Exception):
    """Bytes are not what the format says. The layer that can repair or report it catches this."""
