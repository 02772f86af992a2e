"""The text operators: keep the text state, and merge what is shown into runs as it comes."""

import math
from binascii import unhexlify
from collections.abc import Sequence

from ..fonts.font import Font, Piece
from ..model.characters import is_unspaced
from ..model.content import ASCENT, DESCENT, RUN_GAP, UNMARKED, WORD_GAP, Run, Style
from ..model.geometry import IDENTITY, Box, multiply, overlaps, rotation, transform
from . import overprints
from .resources import Resources, Toolbox
from .state import UNKNOWN_COLOR, Ink, State

INVISIBLE, TRANSPARENT, LAYER_OFF = "invisible render mode", "transparent", "layer is off"
TINY, CLIPPED, OFF_PAGE = "too small to see", "clipped away", "outside the crop box"

_SMALLEST, _LARGEST = 0.3, 1e6  # points
_LEVEL = 0.05  # the slope of a skewed scan's text, which still counts as level
_OVERPRINT = -0.1  # em
_NO_RUN = Run("", 0.0, 0.0, math.inf, 0.0, Style())

# From text space to the frame of the writing direction: (xx, xy, x, yx, yy, y), then the frame's units along and
# across the line for one unit of advance, those across for one unit of size, and the clip.
_Frame = tuple[float, float, float, float, float, float, float, float, float, float, float, float, float]


class Pen:
    __slots__ = (
        "_advance", "_angle", "_frame", "_line_x", "_line_y", "_matrix", "_open", "_style", "_styles",
        "fonts", "gaps", "layers_off", "mark", "page", "resources", "runs", "state", "toolbox",
    )  # fmt: skip

    def __init__(self, toolbox: Toolbox, resources: Resources, state: State) -> None:
        self.toolbox = toolbox
        self.resources = resources
        self.state = state
        self.page: Box = state.clip
        self.runs: list[Run] = []
        self.fonts: dict[Font, None] = {}  # those that showed text
        self.gaps: dict[Run, list[tuple[int, float]]] = {}  # spaces made before single glyphs: offset, width in em
        self.mark = UNMARKED
        self.layers_off = 0
        self._open = _NO_RUN
        self._styles: dict[tuple[Font | None, int, Ink, int, bool, str], Style] = {}
        self._style: Style | None = None
        self._frame: _Frame | None = None
        self._matrix = IDENTITY
        self._line_x = self._line_y = self._advance = 0.0
        self._angle = 0

    def begin_text(self, _: bytes) -> None:
        self._line_x = self._line_y = self._advance = 0.0
        if self._matrix is not IDENTITY:
            self._matrix, self._frame = IDENTITY, None

    def set_matrix(self, operands: bytes) -> None:
        a, b, c, d, e, f = map(float, operands.split())
        self._matrix, self._frame = (a, b, c, d, e, f), None
        self._line_x = self._line_y = self._advance = 0.0

    def move(self, operands: bytes) -> None:
        x, y = operands.split()
        self._line_x, self._line_y = self._line_x + float(x), self._line_y + float(y)
        self._advance = 0.0

    def move_and_lead(self, operands: bytes) -> None:
        self.move(operands)
        self.state.leading = -float(operands.split()[1])

    def next_line(self, _: bytes) -> None:
        self._line_y -= self.state.leading
        self._advance = 0.0

    def set_leading(self, operands: bytes) -> None:
        self.state.leading = float(operands)

    def set_char_space(self, operands: bytes) -> None:
        self.state.char_space = float(operands)

    def set_word_space(self, operands: bytes) -> None:
        self.state.word_space = float(operands)

    def set_scale(self, operands: bytes) -> None:
        self.state.scale, self._frame = float(operands) / 100, None

    def set_rise(self, operands: bytes) -> None:
        self.state.rise, self._frame = float(operands), None

    def set_render_mode(self, operands: bytes) -> None:
        self.state.ink, self._style = self.state.ink._replace(render_mode=int(operands)), None

    def set_font(self, operands: bytes) -> None:
        self.use_font(*self.resources.fonts[operands])

    def use_font(self, font: Font, size: float) -> None:
        state = self.state
        if font is not state.font:
            self._style = None
            if font.vertical or state.font is None or state.font.vertical:
                self._frame = None
        if size * state.size < 0:
            self._frame = None
        state.font, state.size = font, size

    def show_on_next_line(self, operands: bytes) -> None:
        self.next_line(b"")
        self.show(operands)

    def show_spaced(self, operands: bytes) -> None:
        word_space, char_space, rest = (
            operands.replace(b"(", b" (", 1).replace(b"<", b" <", 40 not in operands).split(None, 2)
        )
        self.state.word_space, self.state.char_space = float(word_space), float(char_space)
        self.show_on_next_line(rest)

    def show(self, operands: bytes) -> None:
        state = self.state
        font = state.font or self._default_font()
        if state.char_space or state.word_space:
            shape = self.toolbox.shaper.shape(
                font, operands, state.char_space / state.size, state.word_space / state.size
            )
        else:
            shape = font.shapes.get(operands) or self.toolbox.shaper.remembered(font, operands)
        self._place(font, shape[0], shape[1], operands)

    def show_chain(self, operands: bytes, chain: bytes) -> None:
        """`<a> Tj 5 0 Td <b> Tj ...`, read as the one `TJ` that it amounts to."""
        state, words, first = self.state, chain.split(), operands.strip()
        font = state.font or self._default_font()
        if font.gap and first.startswith(b"<") and not (state.char_space or state.word_space) and state.scale == 1:
            try:
                strings = list(map(unhexlify, (first + b"".join(words[4::5]))[1:-1].split(b"><")))
                steps = list(map(float, words[1::5]))
            except ValueError:
                pass
            else:
                start, unit = self._advance, 1000 / state.size
                widths = map(font.string_widths.__getitem__, strings)
                kerns = [0.0, *[width - step * unit for width, step in zip(widths, steps)], 0.0]  # noqa: B905
                kerns[1] += start * unit
                pieces, advance = self.toolbox.shaper.arrange(font, strings, kerns, 0.0, 0.0)
                if self._place(font, pieces, advance, b""):
                    self._line_x += (moved := math.fsum(steps))
                    self._advance -= moved
                    return
                self._advance = start
        self.show(operands)
        for step, string in zip(words[1::5], words[4::5], strict=True):
            self.move(step + b" 0")
            self.show(string)

    def _default_font(self) -> Font:
        self.use_font(font := self.toolbox.fonts.font(None), self.state.size)
        return font

    def _orient(self) -> _Frame:
        state = self.state
        a, b, c, d, e, f = multiply(self._matrix, state.ctm)
        if state.rise:
            e, f = e + c * state.rise, f + d * state.rise
        vertical = state.font is not None and state.font.vertical
        along, drift = (-c, -d) if vertical else (a * state.scale, b * state.scale)
        angle, clip = 0, state.clip
        if along * state.size <= 0 or (drift and abs(drift) > _LEVEL * abs(along)):
            turned = math.degrees(math.atan2(drift * state.size, along * state.size))
            angle = round(turned) % 360 if abs(turned) <= 180 else 0
            angle = (angle + 3) // 90 % 4 * 90 if (angle + 3) % 90 <= 6 else angle
            back = rotation(-angle)
            a, b, c, d, e, f = multiply((a, b, c, d, e, f), back)
            along, drift = (-c, -d) if vertical else (a * state.scale, b * state.scale)
            clip = transform(clip, back) if clip[0] < clip[2] and clip[1] < clip[3] else (0.0, 0.0, -1e9, -1e9)
        if angle != self._angle:
            self._angle, self._style = angle, None
        self._frame = frame = (a, c, e, b, d, f, along, drift, abs(b if vertical else d), *clip)
        return frame

    def _styled(self, font: Font, hidden: str = "") -> Style:
        state = self.state
        key = font, state.color, state.ink, self._angle, self.layers_off > 0, hidden
        style = self._styles.get(key)
        if style is None:
            ink, mode = state.ink, state.ink.render_mode & 3
            alpha = (ink.fill_alpha, ink.stroke_alpha, max(ink.fill_alpha, ink.stroke_alpha), 1)[mode] * ink.group_alpha
            if self.layers_off:
                hidden = LAYER_OFF
            elif not hidden and ink.render_mode < 4:  # text that clips shows whatever is painted next
                hidden = INVISIBLE if mode == 3 else TRANSPARENT if alpha < 0.005 else ""
            color = state.color if ink.render_mode == 0 and not ink.blended and not font.paints else UNKNOWN_COLOR
            style = Style(font.name, font.bold or mode == 2, font.italic, font.mono, self._angle, color, hidden)
            self._styles[key] = style
            self.fonts[font] = None
        return style

    def _place(self, font: Font, pieces: Sequence[Piece], advance: float, operands: bytes) -> bool:
        """Returns False, with nothing placed, if the clip cuts the text and there are no operands to cut."""
        xx, xy, x, yx, yy, y, along, drift, height, left, top, right, bottom = self._frame or self._orient()
        line_x, line_y, before, font_size = self._line_x, self._line_y, self._advance, self.state.size
        self._advance = before + advance * font_size
        if not pieces:
            return True
        x += xx * line_x + xy * line_y + along * before
        y += yx * line_x + yy * line_y + drift * before
        em, size = along * font_size, height * abs(font_size) * font.em
        start, end = x + pieces[0][1] * em, x + pieces[-1][2] * em
        if left <= start <= right and left <= end <= right and top < y < bottom and _SMALLEST < size < _LARGEST:
            style = self._style
            if style is None:
                style = self._style = self._styled(font)
            self._write(pieces, x, y, em, size, style, font)
            return True
        if not (abs(start) + abs(end) + abs(y) < 1e9 and abs(x) + em + size < _LARGEST * 1e3):
            self._write(pieces, 0.0, 0.0, 0.0, 1.0, self._styled(font, OFF_PAGE), font)
            return True
        size = max(size, 1e-3)
        in_height = y - ASCENT * size < bottom and y + DESCENT * size > top and top < bottom and left < right
        slack = size if font.measured else math.inf  # a glyph's ink may reach beyond its width
        if in_height and start < right and end > left and (start < left - slack or end > right + slack):
            if not operands:
                return False
            shaper, state = self.toolbox.shaper, self.state
            if not font.vertical:
                spacing = state.char_space / font_size, state.word_space / font_size
                pieces = shaper.by_glyph(font, *shaper.split(operands), *spacing)[0]
        for piece in pieces:
            x0, x1 = x + piece[1] * em, x + piece[2] * em
            hidden = TINY if size <= _SMALLEST else ""
            if not (in_height and x0 < right + 0.1 * size and (x1 > left - 0.1 * size or not font.measured)):
                box = transform((x0, y - ASCENT * size, x1, y + DESCENT * size), rotation(self._angle))
                hidden = CLIPPED if overlaps(box, self.page) else OFF_PAGE
            self._write([piece], x, y, em, size, self._styled(font, hidden), font)
        return True

    def _write(
        self, pieces: Sequence[Piece], x: float, y: float, em: float, size: float, style: Style, font: Font
    ) -> None:
        run = self._open
        for text, start, end in pieces:
            x0 = x + start * em
            gap, rise = (x0 - run.x1) / size, abs(y - run.y) / size
            if text[0] == " " and text.isspace():
                if rise < 0.5 and gap > _OVERPRINT:
                    run.text += text
                continue
            x1 = x + end * em
            if gap < _OVERPRINT and rise < 0.6 and run.style.angle == style.angle and run.style.hidden == style.hidden:
                text = overprints.absorb(run, text, x0, x1)
                if not run.text:
                    self.runs.pop()
                    run = _NO_RUN
                if not text.strip(" "):
                    run.text += text if run.text else ""
                    continue
            if rise < 0.1 and run.style is style and 2 * _OVERPRINT < gap < RUN_GAP and run.size == size:
                last = run.text[-1]
                if gap > WORD_GAP:
                    if last != " " and text[0] != " " and not (is_unspaced(last) and is_unspaced(text[0])):
                        if len(text) == 1:
                            self.gaps.setdefault(run, []).append((len(run.text), gap))
                        text = " " + text
                elif (last == " " or text[0] == " ") and -0.03 < gap < 0.03 and font.measured:
                    run.text, text = run.text.rstrip(" "), text.lstrip(" ")  # the pen stepped back over the space
                run.text += text
                if x1 > run.x1:
                    run.x1 = x1
            else:
                run = Run(text, x0, x1 if x1 > x0 else x0, y, size, style, self.mark)
                self.runs.append(run)
        self._open = run

    def close_run(self) -> None:
        self._open = _NO_RUN

    def has_hidden_styles(self) -> bool:
        return any(style.hidden for style in self._styles.values())

    def text_colors(self) -> set[int]:
        return {style.color for style in self._styles.values()}
