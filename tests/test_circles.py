"""No module imports itself by way of others, whether at its top, in a function or only for types."""

from graphlib import CycleError, TopologicalSorter

import pytest
from test_layers import PACKAGE, _imports


def _module(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")


def test_no_import_circles():
    paths = {_module(path): path for path in sorted(PACKAGE.rglob("*.py"))}
    graph = {
        module: [name if name in paths else name.rpartition(".")[0] for name, relative in _imports(path) if relative]
        for module, path in paths.items()
    }
    assert "markitect_pdf.pdf.syntax.xref" in graph["markitect_pdf.pdf.syntax.file"]
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as circle:
        pytest.fail(" is imported by ".join(circle.args[1]))
