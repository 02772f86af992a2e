"""Data flows one way, and the package needs nothing but the standard library."""

import ast
import sys
from importlib.util import resolve_name
from pathlib import Path

PACKAGE = Path(__file__).parent.parent / "markitect_pdf"
TOP, PUBLIC = "top-level modules", "the public interface"
MAY_IMPORT = {
    "model": set(),
    "pdf.syntax": {"model"},
    "pdf.fonts": {"pdf.syntax", "model"},
    "pdf.document": {"pdf.syntax", "model"},
    "pdf.content": {"pdf.fonts", "pdf.syntax", "model"},
    "pdf.images": {"pdf", "pdf.content", "pdf.fonts", "pdf.syntax", "model"},
    "pdf": {"pdf.content", "pdf.document", "pdf.fonts", "pdf.syntax", "model"},
    "lexicon": {"model"},
    "numeric": {"lexicon", "model"},
    "outline": {"lexicon", "model"},
    "layout": {"outline", "lexicon", "model"},
    "render": {"lexicon", "model"},
    "quality": {"pdf", "pdf.content", "pdf.fonts", "model"},
    "backends": {
        "pdf",
        "pdf.images",
        "pdf.content",
        "pdf.document",
        "pdf.fonts",
        "pdf.syntax",
        "lexicon",
        "quality",
        "model",
    },
    "assemble": {"outline", "lexicon", "model"},
    "parts": {"numeric", "render", "lexicon", "model"},
    "reading": {
        "assemble",
        "numeric",
        "parts",
        "backends",
        "lexicon",
        "layout",
        "outline",
        "render",
        "quality",
        "model",
        "version",
    },
    "files": {"reading", "backends", "quality", "model", "version"},
    "batch": {"reading", "backends", "quality", "model"},
    TOP: {"batch", "files", "reading", "render", "quality", "model", "version", PUBLIC},
    "version": set(),
    "integrations": {PUBLIC},
}
# The folders that serve an optional extra, and what that extra installs.
EXTRAS = {
    "backends/pypdf": {"pypdf"},
    "backends/ocr": {"numpy", "PIL", "pypdfium2", "rapidocr", "onnxruntime"},
    "integrations": {"markitdown", "langchain_core", "llama_index", "fsspec"},
}


def _layer(parts):
    return next((name for name in (".".join(parts[:2]), parts[0]) if name in MAY_IMPORT), TOP)


def _imports(path):
    """Each name that a file imports, anywhere in it, and whether it does so relatively."""
    home = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from ((alias.name, False) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), home)
            yield from ((f"{module}.{alias.name}", node.level > 0) for alias in node.names)


def _is_allowed(path, name, relative):
    first, *rest = name.split(".")
    if not relative:
        extras = (names for folder, names in EXTRAS.items() if path.is_relative_to(PACKAGE / folder))
        return first in sys.stdlib_module_names or first in next(extras, ())
    own = _layer(path.relative_to(PACKAGE).with_suffix("").parts)
    is_module = rest[0] in {each.stem for each in PACKAGE.iterdir()}
    return (_layer(rest) if is_module else PUBLIC) in {own, *MAY_IMPORT[own]}


def test_imports_follow_the_layers():
    imports = [(path, *each) for path in sorted(PACKAGE.rglob("*.py")) for each in _imports(path)]
    assert len(imports) > 100
    assert [
        f"{path.relative_to(PACKAGE)}: {name}" for path, name, dots in imports if not _is_allowed(path, name, dots)
    ] == []
