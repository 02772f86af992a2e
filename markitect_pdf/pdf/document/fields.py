"""Interactive form fields (ISO 32000, 12.7), entered from their widgets."""

from collections.abc import Sequence
from functools import cached_property

from ...model.geometry import Box, rounded
from ...model.parts import Field
from ..syntax.file import PdfFile
from ..syntax.objects import Dictionary

_MULTILINE, _PASSWORD, _RADIO, _PUSH_BUTTON, _COMB = 1 << 12, 1 << 13, 1 << 15, 1 << 16, 1 << 24
_INHERITED = ("FT", "Ff", "V", "DA", "Opt")
_KINDS = {"Tx": "text", "Ch": "choice", "Sig": "signature"}


class Widget:
    """A field as one of its widgets shows it. A password's value is never read."""

    def __init__(self, pdf: PdfFile, entries: Dictionary) -> None:
        self._pdf = pdf
        self._entries = entries
        self.inherited: Dictionary = {}
        self._names: list[str] = []
        self._tooltip = ""
        node = entries
        for _ in range(pdf.budget.limits.max_reference_chain):
            stated = {key: node[key] for key in _INHERITED if key in node and pdf.resolve(node[key]) is not None}
            self.inherited = stated | self.inherited
            if not self._names:  # further up, it would describe a group of fields
                self._tooltip = self._tooltip or pdf.as_text(node.get("TU"))
            self._names[:0] = filter(None, [pdf.as_text(node.get("T"))])
            if not (node := pdf.as_dict(node.get("Parent"))):
                break
        self._flags = pdf.as_int(self.inherited.get("Ff"))
        self.kind = self._kind(pdf.as_name(self.inherited.get("FT")))
        self.is_multiline, self.is_comb = bool(self._flags & _MULTILINE), bool(self._flags & _COMB)
        self._values = list(map(pdf.as_text, pdf.as_list(self.inherited.get("V")))) if self.has_text else []

    def _kind(self, field_type: str) -> str:
        if field_type == "Btn":
            return "button" if self._flags & _PUSH_BUTTON else "radio" if self._flags & _RADIO else "checkbox"
        return "password" if field_type != "Ch" and self._flags & _PASSWORD else _KINDS.get(field_type, "")

    @property
    def has_text(self) -> bool:
        return self.kind in ("text", "choice")

    @cached_property
    def _kids(self) -> Sequence[object]:
        """The field's widgets. One with a name is a field by itself."""
        parent = {} if "T" in self._entries else self._pdf.as_dict(self._entries.get("Parent"))
        return self._pdf.as_array(parent.get("Kids"))

    @cached_property
    def _export(self) -> str:
        """Of a button whose field has an option for each widget (12.7.5.2.3)."""
        pdf, options = self._pdf, self._pdf.as_array(self.inherited.get("Opt"))
        if len(options) != len(self._kids):
            return ""
        pdf.budget.spend(len(options))
        pairs = zip(options, self._kids, strict=True)
        return next((pdf.as_text(option) for option, kid in pairs if pdf.as_dict(kid) == self._entries), "")

    def _option(self, state: str) -> str:
        """Where the field has options, a state's name may be the number of one."""
        options = self._pdf.as_array(self.inherited.get("Opt"))
        is_number = state.isdecimal() and int(state[:9]) < len(options)
        return self._pdf.as_text(options[int(state[:9])]) if is_number else state

    @cached_property
    def _button(self) -> tuple[str, bool]:
        """Its value, and whether it is on. A state that it has no appearance for shows nothing, whatever its name."""
        pdf, own = self._pdf, self._pdf.as_text(self._entries.get("AS"))
        state = own or pdf.as_text(self.inherited.get("V"))
        normal = pdf.resolve(pdf.as_dict(self._entries.get("AP")).get("N"))
        if type(normal) is dict and normal:
            pdf.budget.spend(len(normal))
            if state == "Off" or state not in map(pdf.as_text, normal):
                return "", False
        elif state.lower() in ("", "off", "no", "false"):
            return "", False
        elif not own and self.kind == "radio" and len(self._kids) > 1:
            # The value is the group's, and only the options can tell which button it means.
            value = self._option(state)
            return (value, True) if value == self._export else ("" if self._is_option(value) else value, False)
        return self._export or self._option(state), True

    def _is_option(self, value: str) -> bool:
        return bool(self._export) and value in map(self._pdf.as_text, self._pdf.as_array(self.inherited.get("Opt")))

    @property
    def is_on(self) -> bool:
        return self._button[1]

    @property
    def text(self) -> str:
        """The value, or what the options with that value are shown as."""
        pdf = self._pdf
        options = [pdf.as_array(option) for option in pdf.as_array(self.inherited.get("Opt"))]
        shown = {pdf.as_text(option[0]): pdf.as_text(option[1]) for option in options if len(option) == 2}
        text = ", ".join(shown.get(value, value) for value in self._values)
        pdf.budget.spend(len(text) + len(options))
        return text.strip()

    def _value(self) -> str | tuple[str, ...] | None:
        pdf, stored = self._pdf, self.inherited.get("V")
        if self.kind in ("checkbox", "radio"):
            return self._button[0] or None
        if self.kind == "signature" and (signature := pdf.as_dict(stored)):
            return pdf.as_text(signature.get("Name")) or "signed"
        return tuple(self._values) if len(self._values) > 1 else "".join(self._values) or None

    def field(self, page: int, box: Box) -> Field:
        name, label = ".".join(self._names), " ".join(self._tooltip.split())
        self._pdf.budget.spend(len(name) + len(label))
        return Field(name, label or None, self.kind, self._value(), self.text, page, rounded(box))
