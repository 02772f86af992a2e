"""One page through pypdf's text extraction. Its operator hooks charge the budget and note the images."""

from typing import Any

from pypdf import PageObject

from ...model.backend import Notice, Page
from ...model.blocks import Block, TextLine
from ...model.characters import printable
from ...model.limits import Budget
from ...quality.plausibility import is_implausible, unknown_characters
from ...quality.thresholds import GARBLED, IF_MOSTLY_UNREAD, IF_OCR_LAYER, LITTLE_TEXT, PICTURE, SCAN
from .values import as_dict, as_list, object_id

_INVISIBLE_MODES = (3, 7)


class _Watcher:
    def __init__(self, page: PageObject, budget: Budget) -> None:
        self._budget = budget
        self._operators = 0
        self._forms = [(as_dict(page.get("/Resources")), 1.0)]  # the resources and area scale of each open form
        self.images: dict[str | None, None] = {}
        self.painted = 0.0
        self.invisible = False

    def check(self) -> None:
        self._budget.spend(1)
        self._budget.require("max_page_operators", self._operators)

    def before(self, operator: bytes, operands: Any, matrix: list[float], _: object) -> None:
        self._operators += 1
        self.check()
        if operator == b"Tr":
            self.invisible |= any(mode in _INVISIBLE_MODES for mode in operands)
        elif operator in (b"Do", b"INLINE IMAGE"):
            resources, scale = self._forms[-1]
            scale *= abs(matrix[0] * matrix[3] - matrix[1] * matrix[2])
            drawn = {"/Subtype": "/Image"}
            if operator == b"Do":
                drawn = as_dict(as_dict(resources.get("/XObject")).get(str(operands[0]) if operands else ""))
                self._forms.append((as_dict(drawn.get("/Resources")) or resources, scale))
            if drawn.get("/Subtype") == "/Image":
                self.images[object_id(drawn)] = None
                self.painted += scale

    def after(self, operator: bytes, *_: object) -> None:
        if operator == b"Do":
            self._forms.pop()


def read_page(page: PageObject, budget: Budget, include_hidden: bool) -> Page:
    watcher = _Watcher(page, budget)
    text = printable(page.extract_text(visitor_operand_before=watcher.before, visitor_operand_after=watcher.after))
    watcher.check()  # pypdf swallows what is raised inside a form
    width, height = abs(float(page.cropbox.width)), abs(float(page.cropbox.height))
    painted = min(1.0, watcher.painted / (width * height or 1))
    verdict, reason, confidence = _judge(text, painted, watcher.invisible)
    notices = [Notice("unmapped_glyphs")] if unknown_characters(text) else []
    if watcher.invisible and verdict != "ocr_layer" and not include_hidden:
        notices.append(Notice("hidden_text_in_body", "the pypdf backend cannot set invisible text aside"))
    if any(as_dict(each).get("/Subtype") in ("/Widget", "/FreeText") for each in as_list(page.get("/Annots"))):
        notices.append(Notice("annotations_not_read", "the pypdf backend reads no form fields or text annotations"))
    if page.rotation % 180:
        width, height = height, width
    return Page(
        blocks=[Block("lines", [TextLine(line.strip()) for line in text.split("\n") if line.strip()])],
        verdict=verdict,
        reason=reason,
        confidence=confidence,
        width=width * float(page.user_unit),
        height=height * float(page.user_unit),
        images=list(watcher.images),
        notices=notices,
    )


def _judge(text: str, painted: float, invisible: bool) -> tuple[str, str, float]:
    total, unknown = len("".join(text.split())), unknown_characters(text)
    if not total and painted >= PICTURE:
        return "scanned", f"no text; images cover {painted:.0%} of the page", 0.0
    if not total:
        return "blank", "pypdf found no text", 1.0
    if unknown >= GARBLED * total or is_implausible(text):
        return "garbled", "many characters are unmapped or implausible", 0.3
    if painted >= SCAN and invisible:
        return "ocr_layer", "the text is the hidden OCR layer of a scan", IF_OCR_LAYER
    if painted >= SCAN and total < LITTLE_TEXT:
        return "scanned_with_text", f"images cover {painted:.0%} of the page, with little text", IF_MOSTLY_UNREAD
    return "text", "the text was read", 1 - 2 * unknown / total
