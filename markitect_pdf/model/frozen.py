"""Frozen dataclasses that do not load `dataclasses`, which with its generated methods takes a sixth of a short run.

They share their methods. What `dataclasses` and `inspect` ask of such a class is taken from a twin, a real dataclass
that is made at the first question.
"""

from collections import ChainMap
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, TypeVar, dataclass_transform

if TYPE_CHECKING:
    from dataclasses import Field

F = TypeVar("F", bound="Frozen")


class _Settings(dict[str, Any]):
    """Keywords of `dataclasses.field`."""


def field(**settings: Any) -> Any:
    """It takes `default`, `repr`, `hash` and `compare`."""
    return _Settings(settings)


def _twin(kind: "type[Frozen]") -> type:
    if "_twin" not in vars(kind):
        kind._twin = _as_dataclass(kind)
    return kind._twin


def _as_dataclass(kind: "type[Frozen]") -> type:
    import dataclasses

    types = ChainMap(*[getattr(base, "__annotations__", {}) for base in kind.__mro__])
    fields = [(name, types[name], dataclasses.field(**settings)) for name, settings in kind._fields.items()]
    return dataclasses.make_dataclass(kind.__name__, fields, frozen=True, kw_only=not kind.__match_args__)


class _OfTwin:
    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, _: object, kind: "type[Frozen]") -> object:
        if self._name == "__signature__":
            from inspect import signature

            return signature(_twin(kind))
        return getattr(_twin(kind), self._name)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen:
    __dataclass_fields__: "ClassVar[dict[str, Field[Any]]]"
    __match_args__: ClassVar[tuple[str, ...]] = ()
    _fields: ClassVar[dict[str, _Settings]] = {}
    _defaults: ClassVar[dict[str, object]] = {}
    _twin: ClassVar[type]
    _shown: ClassVar[list[str]] = []

    def __init_subclass__(cls, kw_only: bool = False) -> None:
        own = {}
        for name in cls.__annotations__:
            given = vars(cls).get(name, _Settings())
            own[name] = given if isinstance(given, _Settings) else _Settings(default=given)
            if "default" in own[name]:
                setattr(cls, name, own[name]["default"])
            elif name in vars(cls):
                delattr(cls, name)
        cls._fields = cls._fields | own
        cls._defaults = {name: each["default"] for name, each in cls._fields.items() if "default" in each}
        cls._shown = cls._with("repr")
        type.__setattr__(cls, "__match_args__", cls.__match_args__ + (() if kw_only else tuple(own)))
        for name in ("__dataclass_fields__", "__dataclass_params__", "__signature__") if cls._fields else ():
            setattr(cls, name, _OfTwin(name))

    def __init__(self, /, *values: object, **named: object) -> None:
        if len(values) == len(self.__match_args__) == len(self._fields) and not named:
            vars(self).update(zip(self._fields, values, strict=False))
        else:
            given = dict(zip(self.__match_args__, values, strict=False)) | named
            known = self._defaults | given
            if len(given) < len(values) + len(named) or known.keys() != self._fields.keys():
                _twin(type(self))(*values, **named)  # for its TypeError
            vars(self).update({name: known[name] for name in self._fields})
        self.__post_init__()

    def __post_init__(self) -> None:
        pass

    @classmethod
    def _with(cls, setting: str) -> list[str]:
        return [name for name, settings in cls._fields.items() if settings.get(setting, True)]

    def __eq__(self, other: object) -> bool:
        names = self._with("compare")
        return type(other) is type(self) and all(getattr(self, name) == getattr(other, name) for name in names)

    def __hash__(self) -> int:
        return hash(tuple(getattr(self, name) for name in self._with("hash")))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in self._shown)})"

    def __replace__(self: F, /, **changes: object) -> F:
        return type(self)(**{name: getattr(self, name) for name in self._fields} | changes)

    if not TYPE_CHECKING:  # a checker would let any name be set

        def __setattr__(self, name: str, _: object = None) -> NoReturn:
            from dataclasses import FrozenInstanceError

            raise FrozenInstanceError(f"cannot change field {name!r}")

        __delattr__ = __setattr__


def replace(value: F, /, **changes: object) -> F:
    return value.__replace__(**changes)
