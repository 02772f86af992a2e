"""Interactive form fields (ISO 32000, 12.7), entered from their widgets."""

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
            self.inherited = {key: node[key] for key in _INHERITED if key in node} | self.inherited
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

    @property
    def state(self) -> str:
        """Of a button that is on. A state that it has no appearance for shows nothing, whatever it is called."""
        pdf, value = self._pdf, self.inherited.get("V")
        state = pdf.as_name(self._entries.get("AS")) or pdf.as_name(value) or pdf.as_text(value)
        normal = pdf.resolve(pdf.as_dict(self._entries.get("AP")).get("N"))
        if type(normal) is dict and normal:
            return state if state != "Off" and state in normal else ""
        return "" if state.lower() in ("off", "no", "false") else state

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
            # Where the field has options, a state's name is the number of one (12.7.5.2.3).
            options = dict(enumerate(pdf.as_array(self.inherited.get("Opt"))))
            pdf.budget.spend(len(options))
            state = self.state
            return pdf.as_text(options.get(int(state[:9]), state) if state.isdecimal() else state) or None
        if self.kind == "signature" and (signature := pdf.as_dict(stored)):
            return pdf.as_text(signature.get("Name")) or "signed"
        return tuple(self._values) if len(self._values) > 1 else "".join(self._values) or None

    def field(self, page: int, box: Box) -> Field:
        name, label = ".".join(self._names), " ".join(self._tooltip.split())
        self._pdf.budget.spend(len(name) + len(label))
        return Field(name, label or None, self.kind, self._value(), self.text, page, rounded(box))
