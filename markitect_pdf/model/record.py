"""The base of the result's frozen dataclasses."""

from collections.abc import Mapping
from typing import Any

from .frozen import Frozen

_SCALARS = (float, str, int, type(None))


def plain(value: Any) -> Any:
    if isinstance(value, _SCALARS):
        return value
    if isinstance(value, Record):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    return [item if type(item) in _SCALARS else plain(item) for item in value]


class Record(Frozen):
    def to_dict(self) -> dict[str, Any]:
        """JSON-ready builtins, as docs/schema.json describes them."""
        return {name: plain(getattr(self, name)) for name in self._shown}
