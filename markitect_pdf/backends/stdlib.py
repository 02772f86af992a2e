"""The default backend: this package's own parser, interpreter and layout."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from ..layout.plain import plain_lines
from ..model.backend import EmbeddedFile, Notice, Page
from ..model.blocks import Block
from ..model.content import PageContent, Run
from ..model.errors import EncryptedPdfError, LimitExceededError
from ..model.geometry import rounded
from ..model.limits import Budget
from ..model.options import Options
from ..model.result import Metadata, SetAside
from ..pdf.content.resources import Toolbox
from ..pdf.document.annotations import telling_annotations
from ..pdf.document.attachments import Attachments
from ..pdf.document.labels import Labels
from ..pdf.document.metadata import read_properties
from ..pdf.document.outline import read_outline
from ..pdf.document.pages import Leaf, find_pages, open_page
from ..pdf.drawn import Drawn, draw
from ..pdf.syntax.file import PdfFile
from ..pdf.syntax.objects import Dictionary
from ..quality.verdicts import judge

if TYPE_CHECKING:
    from ..layout.document import DocumentLayout
    from ..pdf.document.tags import Tags

# A page with more operators is left out of the sample, so that one heavy page does not hold up the others.
_LIGHT_PAGE = 60_000


class StdlibBackend:
    name = "stdlib"

    def open(self, data: bytes, options: Options, budget: Budget) -> "StdlibDocument":
        return StdlibDocument(PdfFile(data, budget, options.password), options)


class StdlibDocument:
    def __init__(self, pdf: PdfFile, options: Options) -> None:
        self._pdf = pdf
        self._options = options
        self._toolbox = Toolbox(pdf)
        self._attachments = Attachments(pdf)
        self._last: tuple[int, list[Dictionary]] = 0, []  # the page just read, and its annotations
        self._ahead: dict[int, Drawn] = {}  # sample pages, until they are asked for

    @cached_property
    def _leaves(self) -> list[Leaf]:
        return find_pages(self._pdf)

    @cached_property
    def _labels(self) -> Labels:
        return Labels(self._pdf)

    @cached_property
    def _metadata(self) -> Metadata:
        pdf, security = self._pdf, self._pdf.security
        try:
            count: int | None = len(self._leaves)
        except EncryptedPdfError:
            count = None
        text = read_properties(pdf).get
        return Metadata(
            pages=count,
            title=text("title"),
            author=text("author"),
            subject=text("subject"),
            keywords=text("keywords"),
            creator=text("creator"),
            producer=text("producer"),
            created=text("created"),
            modified=text("modified"),
            language=text("language"),
            pdf_version=text("pdf_version"),
            encrypted=security is not None,
            encryption=security.description if security else None,
            permissions=security.permissions if security else None,
            outline=() if pdf.locked else read_outline(pdf, self._leaves),
        )

    def metadata(self) -> Metadata:
        return self._metadata

    def unlock(self) -> None:
        if self._pdf.locked:
            raise self._pdf.locked

    def close(self) -> None:
        self._pdf.close()
        self._ahead.clear()

    def notices(self) -> Iterator[Notice]:
        pdf = self._pdf
        yield from (Notice("repaired", flaw) for flaw in pdf.repairs)
        form = pdf.as_dict(pdf.catalog.get("AcroForm"))
        if "XFA" in form and (
            pdf.resolve(pdf.catalog.get("NeedsRendering")) is True or not pdf.as_array(form.get("Fields"))
        ):
            yield Notice("placeholder_page", "this is an XFA form")
        if "Collection" in pdf.catalog:
            yield Notice("placeholder_page", "this is a portfolio, whose documents are its attachments")

    def files(self, page: int | None) -> Iterable[EmbeddedFile]:
        if page is None:
            return self._attachments.of_document()
        entries = self._pdf.as_dict(self._leaves[page - 1].source)
        annotations = self._last[1] if self._last[0] == page else telling_annotations(self._pdf, entries, False)
        return self._attachments.of_page(entries, annotations)

    def page(self, number: int) -> Page:
        layout = self._layout if self._options.structure else None
        drawn = self._ahead.pop(number, None) or self._draw(number)
        box, self._last = drawn.page.box, (number, drawn.annotations.entries)
        set_aside = [] if self._options.include_hidden else _set_aside(drawn, number, self._pdf.budget)
        notices = [Notice("hidden_text")] if set_aside else []
        if layout:
            blocks, running = layout.blocks(number, lambda: self._content(drawn))
            set_aside += running
        else:
            blocks = [Block("lines", plain_lines(self._body(drawn), box, self._pdf.budget))]
        verdict = judge(drawn)
        return Page(
            blocks=blocks,
            verdict=verdict.verdict,
            reason=verdict.reason,
            confidence=verdict.confidence,
            label=self._labels.label(number),
            object_id=self._leaves[number - 1].object_id,
            width=box[2],
            height=box[3],
            set_aside=set_aside,
            images=list(dict.fromkeys(str(ref) if ref else None for _, ref in drawn.canvas.images)),
            comments=drawn.annotations.comments,
            notices=verdict.notices + notices,
        )

    def _draw(self, number: int, most_operators: int | None = None) -> Drawn:
        page, structure = open_page(self._pdf, self._leaves[number - 1]), self._options.structure
        tagged = structure and bool(self._tags)
        drawn = draw(self._toolbox, page, number, structure, tagged, most_operators)
        if not tagged:
            return drawn
        from ..pdf.replacements import with_actual_text

        return with_actual_text(drawn, self._tags)

    def _body(self, drawn: Drawn) -> list[Run]:
        return [*drawn.visible, *drawn.hidden] if self._options.include_hidden else drawn.visible

    @cached_property
    def _tags(self) -> "Tags":
        from ..pdf.document.tags import Tags

        return Tags(self._pdf)

    def _content(self, drawn: Drawn) -> PageContent:
        from ..pdf.content.drawing import drawing

        runs, (_, _, width, height) = self._body(drawn), drawn.page.box
        tags = self._tags.of_page(drawn.page.entries, dict.fromkeys([run.mark for run in runs])) if self._tags else {}
        graphics = drawing(drawn.canvas.paints if runs and not drawn.canvas.crowded else [])
        return PageContent(width, height, runs, graphics, drawn.annotations.links, drawn.annotations.strikes, tags)

    @cached_property
    def _layout(self) -> "DocumentLayout":
        from ..layout.document import DocumentLayout

        return DocumentLayout(len(self._leaves), self._peek, self._metadata.outline, self._pdf.budget)

    def _peek(self, number: int, keep: bool) -> PageContent | None:
        """Another page's content, for decisions that span pages. None if it is too heavy to look at in passing."""
        try:
            drawn = self._draw(number, _LIGHT_PAGE if len(self._leaves) > 1 else None)
        except LimitExceededError:
            self._pdf.budget.spend_decoded(0)  # a spent budget still ends the read
            return None
        if keep:
            self._ahead[number] = drawn
        return self._content(drawn)


def _set_aside(drawn: Drawn, number: int, budget: Budget) -> list[SetAside]:
    by_reason: dict[str, list[Run]] = {}
    for run, reason in drawn.hidden.items():
        by_reason.setdefault(reason, []).append(run)
    return [
        SetAside(line.text, f"hidden: {reason}", rounded(line.box), number)
        for reason, runs in by_reason.items()
        for line in plain_lines(runs, drawn.page.box, budget)
        if line.box
    ]
