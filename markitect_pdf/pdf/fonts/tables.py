"""The tables that tools/make_tables.py generates, each loaded on first use."""

from functools import cache
from typing import Any

from ...model.packed import unpacked


@cache
def table(name: str) -> Any:
    """`name` is ours, or was found in the `cmaps` index: a name from a PDF never becomes a path."""
    return unpacked(__name__, f"data/{name}.z")


def encoding(name: str) -> list[str]:
    """The glyph name of each of the 256 codes, or an empty list for an unknown encoding."""
    names: list[str] = table("encodings")["names"].get(name, [])
    return names
