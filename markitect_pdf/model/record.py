"""The base of the result's frozen dataclasses."""

from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields
from typing import Any, ClassVar, dataclass_transform

_SCALARS = (float, str, int, type(None))


def plain(value: Any) -> Any:
    if isinstance(value, _SCALARS):
        return value
    if isinstance(value, Record):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    return [item if type(item) in _SCALARS else plain(item) for item in value]


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Record:
    """Each subclass is a frozen dataclass. They share these methods, which are slow to generate at import."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    def __init_subclass__(cls) -> None:
        dataclass(cls, frozen=True, eq=False, repr=False)

    def __eq__(self, other: object) -> bool:
        names = [each.name for each in fields(self) if each.compare]
        return type(other) is type(self) and all(getattr(self, name) == getattr(other, name) for name in names)

    def __hash__(self) -> int:
        return hash(tuple(getattr(self, each.name) for each in fields(self) if each.hash is not False))

    def __repr__(self) -> str:
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
        return f"{type(self).__name__}({', '.join(shown)})"

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready builtins, as docs/schema.json describes them."""
        return {name: plain(getattr(self, name)) for name, each in self.__dataclass_fields__.items() if each.repr}
