"""What the readers of cross-references and streams need of a file. `PdfFile` builds on them, and completes it."""

import re
from typing import TYPE_CHECKING

from ...model.limits import Budget
from .getters import Getters
from .objects import Ref, Stream, new_ref
from .parser import Parser

if TYPE_CHECKING:
    from .security import Security

_OBJECT = re.compile(rb"(?:(?:[\0\s]|%[^\r\n]*+){1,64})??(\d{1,10})[\0\s]+(\d{1,5})[\0\s]*obj")
_STREAM = re.compile(rb"stream(?:[ \t]*(?:\r\n|\n|\r))?")
_END_STREAM = re.compile(rb"[\0\s]{0,16}endstream")


class FileBase(Getters):
    """A file's bytes, read by offset."""

    data: bytes

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.repairs: dict[str, None] = {}  # what was wrong with the file, in the order found
        self.parser = Parser(budget, self.repairs)
        self.security: Security | None = None
        self.unsupported = ""  # as in `Stream`, of the last one that lacked its filter
        self.cut_off: set[int] = set()  # objects whose end is lost, among those fetched

    def object_at(self, offset: int) -> tuple[Ref | None, object]:
        header = _OBJECT.match(self.data, offset) if offset < len(self.data) else None
        if not header:
            return None, None
        ref = new_ref((int(header[1]), int(header[2])))
        value, stop = self.parser.parse_indirect(self.data, header.end())
        if stop == len(self.data):
            self.cut_off.add(ref.number)
        if self.security:
            value = self.security.decrypt_strings(value, ref)
        if type(value) is dict and (keyword := _STREAM.match(self.data, stop)):
            return ref, Stream(value, keyword.end(), ref)
        return ref, value

    def ends_stream(self, offset: int) -> bool:
        return offset < len(self.data) and _END_STREAM.match(self.data, offset) is not None
