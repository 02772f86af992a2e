"""Name trees and number trees."""

from collections.abc import Iterator

from ..syntax.file import PdfFile
from ..syntax.objects import Ref


def entries(pdf: PdfFile, root: object, kind: str) -> Iterator[tuple[object, object]]:
    """The keys and values of a tree of `Names` or `Nums`."""
    seen: set[Ref] = set()
    stack = [root]
    while stack:
        source = stack.pop()
        if type(source) is Ref:
            if source in seen:
                continue
            seen.add(source)
        node = pdf.as_dict(source)
        items, kids = pdf.as_array(node.get(kind)), pdf.as_array(node.get("Kids"))
        pdf.budget.spend(1 + len(items) + len(kids))
        yield from zip(map(pdf.resolve, items[::2]), items[1::2], strict=False)
        stack += reversed(kids)
