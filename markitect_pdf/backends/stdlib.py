"""The default backend: this package's own parser, interpreter and layout."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from ..model.backend import EmbeddedFile, Notice, Page
from ..model.content import Drawing, PageContent, Run, usual_size
from ..model.errors import EncryptedPdfError
from ..model.limits import Budget
from ..model.options import Options
from ..model.result import Metadata
from ..pdf.content.resources import Toolbox
from ..pdf.document.annotations import relevant_annotations
from ..pdf.document.attachments import Attachments
from ..pdf.document.labels import Labels
from ..pdf.document.metadata import read_properties
from ..pdf.document.outline import read_outline
from ..pdf.document.pages import Leaf, find_pages, open_page
from ..pdf.drawn import Drawn, draw, has_unreadable_text
from ..pdf.syntax.file import PdfFile
from ..pdf.syntax.objects import Dictionary
from ..quality.verdicts import judge

if TYPE_CHECKING:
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
        self._annotations: dict[int, list[Dictionary]] = {}  # of the pages read, until their files are asked for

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
        known = self._annotations.pop(page, None)
        annotations = relevant_annotations(self._pdf, entries, False) if known is None else known
        return self._attachments.of_page(entries, annotations)

    def page(self, number: int) -> Page:
        return self._page(number, None)

    def preview(self, number: int, whole: bool) -> Page:
        return self._page(number, None if whole else _LIGHT_PAGE)

    def _page(self, number: int, most_operators: int | None) -> Page:
        drawn = self._draw(number, most_operators)
        self._annotations[number] = drawn.annotations.entries
        hidden = {} if self._options.include_hidden else drawn.hidden
        verdict, content = judge(drawn), self._content(drawn)
        return Page(
            verdict=verdict.verdict,
            reason=verdict.reason,
            confidence=verdict.confidence,
            label=self._labels.label(number),
            object_id=self._leaves[number - 1].object_id,
            width=content.width,
            height=content.height,
            images=drawn.image_ids(),
            comments=drawn.annotations.comments,
            notices=verdict.notices,
            content=content,
            heavy=drawn.canvas.operators > _LIGHT_PAGE,
            widgets=drawn.annotations.fields,
            hidden=hidden,
        )

    def _draw(self, number: int, most_operators: int | None) -> Drawn:
        page, structure = open_page(self._pdf, self._leaves[number - 1]), self._options.structure
        tagged = structure and bool(self._tags)
        drawn = draw(self._toolbox, page, number, structure, tagged, most_operators)
        if not structure and has_unreadable_text(drawn) and self._tags.may_replace_text:  # with what it is
            drawn, tagged = draw(self._toolbox, page, number, structure, True, most_operators), True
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
        runs, (_, _, width, height) = self._body(drawn), drawn.page.box
        if not self._options.structure:
            return PageContent(width, height, runs, Drawing([], [], [], drawn.image_boxes()))
        from ..pdf.artwork import artwork
        from ..pdf.content.drawing import drawing

        tags = self._tags.of_page(drawn.page.entries, dict.fromkeys([run.mark for run in runs])) if self._tags else {}
        paints = [] if drawn.canvas.crowded else drawn.graphics
        graphics, dashes, shapes = drawing(paints, usual_size(runs), drawn.page.box, self._pdf.budget)
        links, strikes = drawn.annotations.links, drawn.annotations.strikes
        pictures = artwork(drawn, self._tags)
        return PageContent(width, height, runs, graphics, links, strikes, tags, pictures, dashes=dashes, shapes=shapes)
