"""The package's data files."""

import zlib
from typing import Any


def unpacked(module: str, path: str) -> Any:
    """The compressed JSON at `path` from the module's folder. Many files need none, nor these imports."""
    import json
    import pkgutil  # it reads from a zip as importlib.resources does, at a tenth of its import time

    return json.loads(zlib.decompress(pkgutil.get_data(module, path) or b""))
