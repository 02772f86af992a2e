"""Regular expressions that are compiled on first use: most pages need few, and each costs as much as a module."""

import re
from typing import Any, AnyStr, cast


class _Lazy:
    def __init__(self, pattern: Any, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> object:
        method = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return method


def lazy(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Call its methods: the functions of `re` do not take it, and it is not the `re` of its matches."""
    return cast(re.Pattern[AnyStr], _Lazy(pattern, flags))
