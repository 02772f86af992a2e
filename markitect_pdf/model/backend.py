"""The seam between the reader and whatever turns a source into pages of blocks."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from .blocks import Block, TextLine
from .content import PageContent, Run
from .parts import Field, FieldPart
from .result import Comment, Metadata, SetAside


class Notice(NamedTuple):
    """Something that the user should know. Notices of one kind become one diagnostic."""

    kind: str
    detail: str = ""


class EmbeddedFile(NamedTuple):
    name: str
    data: bytes | None  # None if it cannot be decoded
    media_type: str = ""
    object_id: str | None = None


class ImageFile(NamedTuple):
    extension: str
    data: bytes


class Page(NamedTuple):
    """A backend gives either `blocks`, or `content` for the reader to lay out."""

    blocks: Sequence[Block] = ()
    verdict: str = "text"
    reason: str = "the text was read"
    confidence: float = 1.0
    label: str | None = None
    object_id: str | None = None
    width: float = 0.0
    height: float = 0.0
    set_aside: Sequence[SetAside] = ()
    images: Sequence[str | None] = ()  # the object id of each image painted; None for inline images
    comments: Sequence[Comment] = ()
    notices: Sequence[Notice] = ()
    content: PageContent | None = None
    heavy: bool = False  # so slow to read that the sample for other pages' layout does without it
    fields: Sequence[FieldPart] = ()
    widgets: Sequence[Field] = ()  # for layout to find their labels in the content
    hidden: Mapping[Run, str] = {}
    unsure_numbers: Sequence[TextLine] = ()  # digits that OCR may have misread, each with its box


class BackendDocument(Protocol):
    """It may also have `preview(number, whole)`, which layout then calls for pages that were not asked for.

    That is `page`, but may give None to save work. Unless `whole` is set, it may do so for any `heavy` page.
    """

    def metadata(self) -> Metadata:
        """Includes the page count. Works without the password, as far as the file allows."""

    def unlock(self) -> None:
        """Raise `EncryptedPdfError` if the pages cannot be read with the password given."""

    def page(self, number: int) -> Page:
        """One page, counted from 1. The result must not depend on which pages were read before."""

    def files(self, page: int | None) -> Iterable[EmbeddedFile]:
        """The files attached to one page, or with None those of the whole document."""

    def notices(self) -> Iterable[Notice]:
        """What concerns the whole file so far, such as a repair."""

    def close(self) -> None:
        """Let go of the source's bytes."""
