"""Frozen dataclasses that cost little at import.

`dataclasses` loads `inspect` and compiles methods for each class, which took a sixth of a short run. So the methods
are written here once, and what that module keeps on a class is made when someone asks for it.
"""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, NoReturn, Self, TypeVar, dataclass_transform

_MISSING: Any = object()


class _Field(NamedTuple):
    type: object
    default: object
    repr: bool = True
    hash: bool | None = None
    compare: bool = True


def field(*, default: object = _MISSING, repr: bool = True, hash: bool | None = None, compare: bool = True) -> Any:
    return _Field(None, default, repr, hash, compare)


@cache
def _twin(cls: Any) -> type:
    """A dataclass of the standard library's making, with the same fields."""
    import dataclasses

    fields = []
    for name, each in cls._declared.items():
        default: Any = dataclasses.MISSING if each.default is _MISSING else each.default
        made = dataclasses.field(default=default, repr=each.repr, hash=each.hash, compare=each.compare)
        fields.append((name, each.type, made))
    return dataclasses.make_dataclass(cls.__name__, fields, frozen=True, kw_only=not cls.__match_args__)


def _signature(twin: type) -> object:
    from inspect import signature

    return signature(twin)


class _FromTwin(NamedTuple):
    """A class attribute that is worked out from the twin."""

    of: Callable[[Any], object]

    def __get__(self, _: object, cls: type) -> object:
        return self.of(_twin(cls))


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen:
    __match_args__: ClassVar[tuple[str, ...]]
    _declared: ClassVar[dict[str, _Field]] = {}
    _defaults: ClassVar[dict[str, object]]  # of every field, in order
    _required: ClassVar[set[str]]

    def __init_subclass__(cls, kw_only: bool = False) -> None:
        cls._declared = dict(cls._declared)
        for name, kind in cls.__annotations__.items():
            given = vars(cls).get(name, _MISSING)
            each = cls._declared[name] = given._replace(type=kind) if type(given) is _Field else _Field(kind, given)
            if each.default is not _MISSING:
                setattr(cls, name, each.default)
            elif given is not _MISSING:
                delattr(cls, name)
        cls._defaults = {name: each.default for name, each in cls._declared.items()}
        cls._required = {name for name, default in cls._defaults.items() if default is _MISSING}
        for name, value in (
            ("__match_args__", () if kw_only else tuple(cls._declared)),
            ("__dataclass_fields__", _FromTwin(lambda twin: twin.__dataclass_fields__)),
            ("__dataclass_params__", _FromTwin(lambda twin: twin.__dataclass_params__)),
            ("__signature__", _FromTwin(_signature)),
        ):
            setattr(cls, name, value)

    def __init__(self, *values: object, **named: object) -> None:
        given = dict(zip(self.__match_args__, values, strict=False), **named)
        if len(given) < len(values) + len(named) or not self._required <= given.keys() <= self._declared.keys():
            kind: type = type(self)
            _twin(kind)(*values, **named)  # raises the usual TypeError
        vars(self).update(self._defaults, **given)
        self.__post_init__()

    def __post_init__(self) -> None:
        """Check the fields."""

    def __eq__(self, other: object) -> bool:
        names = [name for name, each in self._declared.items() if each.compare]
        return type(other) is type(self) and all(getattr(self, name) == getattr(other, name) for name in names)

    def __hash__(self) -> int:
        return hash(tuple(getattr(self, name) for name, each in self._declared.items() if each.hash is not False))

    def __repr__(self) -> str:
        shown = (f"{name}={getattr(self, name)!r}" for name, each in self._declared.items() if each.repr)
        return f"{type(self).__name__}({', '.join(shown)})"

    def __replace__(self, /, **changes: object) -> Self:
        return type(self)(**{name: getattr(self, name) for name in self._declared} | changes)

    def _refuse(self, name: str, _: object = None) -> NoReturn:
        from dataclasses import FrozenInstanceError

        raise FrozenInstanceError(f"cannot change the field {name!r}")

    if not TYPE_CHECKING:  # type checkers would take them to allow any name
        __setattr__ = __delattr__ = _refuse


_Instance = TypeVar("_Instance", bound=Frozen)


def replace(instance: _Instance, /, **changes: object) -> _Instance:
    return instance.__replace__(**changes)
