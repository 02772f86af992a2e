"""Optional content: which layers are off when the document is first viewed."""

from functools import cached_property

from ..syntax.file import PdfFile
from ..syntax.objects import Ref

_DEEPEST_EXPRESSION = 8


class Layers:
    def __init__(self, pdf: PdfFile) -> None:
        self._pdf = pdf

    @cached_property
    def _off(self) -> set[Ref]:
        pdf = self._pdf
        properties = pdf.as_dict(pdf.catalog.get("OCProperties"))
        default = pdf.as_dict(properties.get("D"))

        def groups(source: object) -> set[Ref]:
            return {group for group in pdf.as_array(source) if type(group) is Ref}

        off = groups(properties.get("OCGs")) if pdf.as_name(default.get("BaseState")) == "OFF" else set()
        return off - groups(default.get("ON")) | groups(default.get("OFF"))

    def is_off(self, source: object) -> bool:
        """`source` is a group or a membership dictionary."""
        pdf = self._pdf
        if source is None or not self._off:
            return False
        entries = pdf.as_dict(source)
        if pdf.as_array(entries.get("VE")):
            return not self._holds(entries["VE"], _DEEPEST_EXPRESSION)
        if "OCGs" not in entries:
            return type(source) is Ref and source in self._off
        on = [self._holds(group, 0) for group in pdf.as_list(entries["OCGs"]) if group is not None]
        shown = {"AllOn": all(on), "AnyOff": not all(on), "AllOff": not any(on)}.get(
            pdf.as_name(entries.get("P")), any(on)
        )
        return bool(on) and not shown

    def _holds(self, term: object, depth: int) -> bool:
        self._pdf.budget.spend(4)
        expression = self._pdf.as_array(term)
        if not expression or not depth:
            return not (type(term) is Ref and term in self._off)
        values = [self._holds(each, depth - 1) for each in expression[1:]]
        return {"And": all(values), "Not": not any(values)}.get(self._pdf.as_name(expression[0]), any(values))
