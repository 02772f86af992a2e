"""The tables that tools/make_tables.py generates, each loaded on first use."""

import json
import pkgutil
import zlib
from functools import cache
from typing import Any


@cache
def table(name: str) -> Any:
    """`name` is ours, or was found in the `cmaps` index: a name from a PDF never becomes a path."""
    # pkgutil reads from a zip as importlib.resources does, at a tenth of its import time.
    return json.loads(zlib.decompress(pkgutil.get_data(__name__, f"data/{name}.z") or b""))


def encoding(name: str) -> list[str]:
    """The glyph name of each of the 256 codes, or an empty list for an unknown encoding."""
    names: list[str] = table("encodings")["names"].get(name, [])
    return names
