"""The base of the result's frozen dataclasses."""

from collections.abc import Mapping
from typing import Any

from .frozen import Frozen


def plain(value: Any) -> Any:
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, Record):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    return list(map(plain, value))


class Record(Frozen):
    def to_dict(self) -> dict[str, Any]:
        """JSON-ready builtins, as docs/schema.json describes them."""
        return {name: plain(getattr(self, name)) for name, each in self._declared.items() if each.repr}
