"""The pages that would be cited under a heading that is likely wrong."""

from collections.abc import Iterable

from ..model.backend import Notice
from ..model.elements import Element

IF_DOUBTFUL_OUTLINE = 0.8  # what is left of the confidence


class MisledPages:
    """Give it the text in reading order. A heading misleads as far as the next, whatever that one's level."""

    def __init__(self) -> None:
        self._notice: Notice | None = None

    def among(self, elements: Iterable[Element]) -> list[tuple[int, Notice]]:
        found: list[tuple[int, Notice]] = []
        for element in elements:
            block = element.block
            if block.kind == "heading":
                self._notice = Notice("doubtful_outline", block.doubt) if block.misleads else None
            if self._notice:
                found += [(page, self._notice) for page in element.pages]
        return found
