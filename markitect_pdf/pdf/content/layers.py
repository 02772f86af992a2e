"""Optional content: which layers are off when the document is first viewed."""

from functools import cached_property

from ..syntax.file import PdfFile
from ..syntax.objects import Ref

_DEEPEST_EXPRESSION = 8
_STATED = ("View", "Print", "Export")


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
        off = off - groups(default.get("ON")) | groups(default.get("OFF"))
        for group in groups(properties.get("OCGs")):
            pdf.budget.spend(4)
            if self._usage(group, ["View"]) == [False]:  # most viewers need no entry in AS for this
                off.add(group)
        for application in map(pdf.as_dict, pdf.as_array(default.get("AS"))):
            if pdf.as_name(application.get("Event")) == "View":
                categories = [pdf.as_name(each) for each in pdf.as_list(application.get("Category"))]
                for group in groups(application.get("OCGs")):
                    pdf.budget.spend(4 + len(categories))
                    if states := self._usage(group, categories):
                        (off.discard if all(states) else off.add)(group)
        return {group for group in off if self._is_for_viewing(group)}

    def _is_for_viewing(self, group: Ref) -> bool:
        """A group with another intent, such as Design, hides nothing (ISO 32000, 8.11.2.3)."""
        intents = [self._pdf.as_name(each) for each in self._pdf.as_list(self._pdf.as_dict(group).get("Intent"))]
        return not intents or "View" in intents or "All" in intents

    def _usage(self, group: Ref, categories: list[str]) -> list[bool]:
        """Whether a viewer turns the group on, for each category that says (ISO 32000, 8.11.4.4).

        The zoom and the reader's name and language are not known, and change nothing.
        """
        usage = self._pdf.as_dict(self._pdf.as_dict(group).get("Usage"))
        states = [(name, self._pdf.as_dict(usage.get(name))) for name in categories if name in _STATED]
        return [self._pdf.as_name(entries.get(name + "State")) != "OFF" for name, entries in states if entries]

    def is_off(self, source: object) -> bool:
        """`source` is a group or a membership dictionary."""
        pdf = self._pdf
        if source is None:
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
