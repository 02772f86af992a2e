"""An image XObject or an inline image (ISO 32000, 8.9.5 and 8.9.7), under one set of names."""

from ..content import inline_images
from ..content.images import FULL_NAMES
from ..content.interpreter import Interpreter
from ..syntax import streams
from ..syntax.objects import Dictionary, Ref, Stream

_CODECS = ("DCTDecode", "JPXDecode", "CCITTFaxDecode", "JBIG2Decode")


class NeedsRenderingError(Exception):
    """The image's own data would not show what the page shows. The message says why."""


class ImageSource:
    def __init__(self, canvas: Interpreter, source: Stream | bytes) -> None:
        self.pdf = pdf = canvas.toolbox.pdf
        self._canvas = canvas
        self._source = source
        self.entries = entries = source.entries if isinstance(source, Stream) else self._inline_entries(source)
        self.width, self.height = pdf.as_int(entries.get("Width")), pdf.as_int(entries.get("Height"))
        self.is_stencil = pdf.resolve(entries.get("ImageMask")) is True
        self.space = None if self.is_stencil else entries.get("ColorSpace")
        self.decode = pdf.as_numbers(entries.get("Decode"))
        self._filters = [FULL_NAMES.get(name, name) for name in map(pdf.as_name, pdf.as_list(entries.get("Filter")))]
        given = [*map(pdf.as_dict, pdf.as_list(entries.get("DecodeParms"))), *[{}] * len(self._filters)]
        self._parameters = given[: len(self._filters)]
        self.last_filter, self.parameters = (self._filters[-1], self._parameters[-1]) if self._filters else ("", {})
        self.codec = self.last_filter if self.last_filter in _CODECS else ""
        self.bits = 1 if self.is_stencil else pdf.as_int(entries.get("BitsPerComponent"), 1 if self.codec else 8)

    def _inline_entries(self, source: bytes) -> Dictionary:
        entries = {FULL_NAMES.get(key, key): value for key, value in inline_images.entries(source, self.pdf).items()}
        space = entries.get("ColorSpace")
        entries["ColorSpace"] = (
            [*map(self._space, space[:2]), *space[2:]] if type(space) is list else self._space(space)
        )
        return entries

    def _space(self, name: object) -> object:
        return FULL_NAMES.get(name) or self._canvas.named("ColorSpace", name) or name if type(name) is str else name

    def mask(self, key: str) -> "ImageSource | None":
        stream = self.pdf.as_stream(self.entries.get(key))
        return ImageSource(self._canvas, stream) if stream else None

    def data(self, enough: int = 0, predicted: bool = False) -> bytes:
        """Through every filter but the codec. With `predicted`, the last filter's predictor stays applied."""
        filters = self._filters[:-1] if self.codec else self._filters
        entries = {**self.entries, "Filter": filters, "DecodeParms": self._parameters[: len(filters) - predicted]}
        if isinstance(self._source, Stream):
            stream = Stream(entries, self._source.start, self._source.ref)
            data = streams.decode(self.pdf, stream, enough)
        else:
            stream = Stream(entries, 0, Ref(0))
            data = streams.decode(self.pdf, stream, enough, inline_images.data_of(self._source))
        if stream.damaged:
            raise NeedsRenderingError(stream.flaw("the image"))
        return data
