"""Widgets to fields: those of one name are one field, on whatever pages they are."""

from collections.abc import Iterable

from ..model.frozen import replace
from ..model.geometry import union
from ..model.parts import BUTTONS, Field, FieldPart


def fields(parts: Iterable[FieldPart]) -> tuple[Field, ...]:
    by_name: dict[str | int, list[FieldPart]] = {}
    for at, part in enumerate(parts):
        by_name.setdefault(part.field.name or at, []).append(part)
    return tuple(map(_as_one, by_name.values()))


def _as_one(parts: list[FieldPart]) -> Field:
    widgets, first = [each.field for each in parts], parts[0].field
    label = next(filter(None, [each.label for each in widgets]), None)
    chosen = next((each for each in widgets if each.value), None)
    value, text = (chosen.value, chosen.text) if chosen else (None, "")
    if first.kind not in BUTTONS:
        return replace(first, label=label, value=value, text=text)
    # Check boxes of one name with several labels exclude each other, as radio buttons do.
    is_group = first.kind == "radio" or any(each.text != first.text for each in widgets)
    if first.kind == "radio" and all(each.value for each in widgets) and any(each.text != text for each in widgets):
        text = ""  # the file does not say which button its value means
    label = label or (parts[0].question if is_group else first.text) or None
    box = union([each.box for each in widgets if each.page == first.page])
    return replace(first, label=label, value=value, text=text, box=box)
