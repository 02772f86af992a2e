"""The operators that show text: place it, and merge it into runs as it comes."""

import math
from collections.abc import Sequence
from contextlib import suppress

from ...model.blocks import CODE
from ...model.characters import ARABIC_LETTERS, NON_JOINER, POINTS, has_right_to_left
from ...model.content import ASCENT, CELL_PADDING, DESCENT, RUN_GAP, UNMARKED, WORD_GAP, Run, Style, makes_space
from ...model.geometry import Box, area, contains, overlaps, rotation, transform
from ...model.patterns import lazy
from ..fonts.font import Font, Fragment, Shape
from ..fonts.names import is_east_asian_text
from . import overprints
from .hiding import CLIPPED, LAYER_OFF, OFF_PAGE, TINY, is_faint, letter_color
from .resources import Resources, Toolbox
from .shaping import CLOSED, LOOSEST
from .shown import MOST_VALUES, Shown
from .state import Ink, State
from .text_state import TextState

_SMALLEST, _LARGEST = 0.3, 1e6  # points
_WIDE_SPACE = 0.4  # em: room enough for a glyph that is drawn later, from another font
_OVERPRINT, _TIGHTEST = -0.1, -0.2  # em
_LIGATURES, _KERNED = ("fi", "fl", "Th"), 0.08  # em between one and the next letter of its word
_POINTS = lazy(f" *[{POINTS}]+ *")
_ARABIC_PAIR = lazy(f"[{ARABIC_LETTERS}]{{2}}")
_LINK = lazy(rb"(\S+ 0) T[dD] ?(<\w+>)")
NO_RUN = Run("", 0.0, 0.0, math.inf, 0.0, Style())


class Pen(TextState):
    __slots__ = (
        "_looks", "_open", "_replacing", "_shown", "_styles",
        "fonts", "layers_off", "mark", "page", "runs", "toolbox", "two_colored",
    )  # fmt: skip

    def __init__(self, toolbox: Toolbox, resources: Resources, state: State) -> None:
        super().__init__(resources, state)
        self.toolbox = toolbox
        self.page: Box = state.clip
        self.runs: list[Run] = []
        self.fonts: dict[Style, Font] = {}  # of the styles that showed text
        self.two_colored: set[Run] = set()  # printed again in another colour, as over a halo or a shadow
        self.mark = UNMARKED
        self.layers_off = 0
        self._open = NO_RUN
        self._replacing = False  # the glyphs by their ActualText
        self._shown = Shown(toolbox.shaper)
        self._looks: dict[tuple[int, Ink, int, int], dict[Font, Style]] = {}  # visible styles, found faster
        self._styles: dict[tuple[Font, int, Ink, int, bool, str], Style] = {}

    def show_on_next_line(self, operands: bytes) -> None:
        self.next_line(b"")
        self.show(operands)

    def show_spaced(self, operands: bytes) -> None:
        word_space, char_space, rest = (
            operands.replace(b"(", b" (", 1).replace(b"<", b" <", 40 not in operands).split(None, 2)
        )
        self.state.word_space, self.state.char_space = float(word_space), float(char_space)
        self.show_on_next_line(rest)

    def show_chain(self, operands: bytes, chain: bytes) -> None:
        """`<a> Tj 5 0 Td <b> Tj ...`, read as the one `TJ` that it amounts to."""
        state, shaper = self.state, self.toolbox.shaper
        font = state.font or self._default_font()
        if b" 0 TD" in chain:
            state.leading = 0.0
        # Each step counts from the line's start, and in unscaled units.
        if font.gap and not (self._advance or state.char_space or state.word_space) and state.scale == 1:
            with suppress(ValueError):
                strings, kerns = shaper.chained(font, state.size, operands, chain)
                last = font.string_widths[strings[-1]] * state.size / 1000
                self.show(operands, chain, shaper.arrange(font, strings, kerns, 0.0, 0.0))
                self._line_x, self._advance = self._line_x + self._advance - last, last
                return
        self.show(operands)
        for step, string in _LINK.findall(chain):
            self.move(step)
            self.show(string)

    def _default_font(self) -> Font:
        self.use_font(font := self.toolbox.fonts.font(None), self.state.size)
        return font

    def _styled(self, font: Font, hidden: str = "") -> Style:
        state = self.state
        key = font, state.color, state.ink, self._angle, self.layers_off > 0, hidden
        style = self._styles.get(key)
        if style is None:
            color, unmarked = letter_color(state, font)
            hidden = LAYER_OFF if self.layers_off else hidden or unmarked
            bold = font.bold or state.ink.render_mode & 3 == 2
            style = Style(font.name, bold, font.italic, font.mono, self._angle, color, hidden)
            style.faint = is_faint(color, state.ink)
            if font.mono and is_east_asian_text(font.name):  # its fixed width marks nothing
                style.marks &= ~CODE
            self._styles[key] = style
            self.fonts[style] = font
        return style

    def show(self, operands: bytes, chain: bytes = b"", shape: Shape | None = None) -> None:
        """A chain comes with its shape."""
        state = self.state
        font, font_size = state.font or self._default_font(), state.size
        char_space, word_space = state.char_space, state.word_space
        if char_space or word_space:
            shape = self.toolbox.shaper.shape(font, operands, char_space / font_size, word_space / font_size)
        fragments, advance = shape or font.shapes.get(operands) or self.toolbox.shaper.shape(font, operands, 0.0, 0.0)
        if self._open is NO_RUN and len(fragments) == 1 and fragments[0][0] == " " and not self._replacing:
            self._advance += advance * (font_size if font.vertical else font_size * state.scale)
            return  # a space in a structure element of its own, as a third of a word processor's strings are
        frame = self._frame or self._orient()
        before, unit = self._advance, font_size * frame.scale
        self._advance = before + advance * unit
        if not fragments:
            return
        x = frame.x + (frame.x_per_x * self._line_x + frame.x_per_advance * before)
        y = frame.y + frame.y_per_y * self._line_y
        if frame.slanted:
            x += frame.x_per_y * self._line_y
            y = y + frame.y_per_x * self._line_x + frame.y_per_advance * before
            if frame.y_per_advance and frame.x_per_advance:
                self._shown.slopes[len(self._shown.values)] = frame.y_per_advance / frame.x_per_advance
        em, size = frame.x_per_advance * unit, frame.height * font_size * font.em
        values = self._shown.values
        if len(values) > MOST_VALUES:  # the runs so far make do with estimates
            values.clear()
            self._shown = Shown(self.toolbox.shaper)
            values = self._shown.values
        values += font, operands, chain, x, em, font_size, char_space, word_space
        start, end = x + fragments[0][1] * em, x + fragments[-1][2] * em
        left, right = frame.left, frame.right
        if (
            left <= start <= right
            and left <= end <= right
            and frame.top < y < frame.bottom
            and _SMALLEST < size < _LARGEST
        ):
            if (styles := self._style) is None:
                key = state.color, state.ink, self._angle, self.layers_off
                styles = self._style = self._looks.get(key) or self._looks.setdefault(key, {})
            style = styles[font] if font in styles else styles.setdefault(font, self._styled(font))
            self._write(fragments, x, y, em, size, style, font)
        elif abs(start) + abs(end) + abs(y) < 1e9 and abs(x) + em + size < _LARGEST * 1e3:
            cut = font.measured and (start < left < end or start < right < end)
            if cut:
                self.close_run()
            first = len(self.runs)
            self._place_at_edge(font, fragments, x, y, em, max(size, 1e-3))
            if cut:
                self._end_at_clip(self.runs[first:], left, right)
        else:
            self._write(fragments, 0.0, 0.0, 0.0, 1.0, self._styled(font, OFF_PAGE), font)

    def _place_at_edge(
        self, font: Font, fragments: Sequence[Fragment], x: float, y: float, em: float, size: float
    ) -> None:
        """Text that may be tiny, or partly outside the clip. A glyph that shows in part stays."""
        clip, to_page = self.state.clip, rotation(self._angle)
        _, slope = self._shown.baseline(len(self._shown.values))

        def box(start: float, end: float, slack: float) -> Box:
            top, bottom = sorted((y + start * em * slope, y + end * em * slope))
            sides = x + start * em - slack, top - ASCENT * size, x + end * em + slack, bottom + DESCENT * size
            return transform(sides, to_page) if self._angle else sides

        whole = box(fragments[0][1], fragments[-1][2], 0.0)
        if font.measured and not font.vertical and overlaps(whole, clip) and not contains(clip, whole, size):
            fragments = self._shown.latest_glyphs()
        # Where widths are only assumed, the text may really stand anywhere back to its start.
        for fragment in fragments:
            place = box(fragment[1] if font.measured else min(0.0, fragment[1]), fragment[2], 0.1 * size)
            hidden = TINY if size <= _SMALLEST else ""
            if not (area(clip) and overlaps(place, clip)):
                hidden = CLIPPED if overlaps(place, self.page) else OFF_PAGE
            self._write([fragment], x, y, em, size, self._styled(font, hidden), font)

    def _end_at_clip(self, runs: list[Run], left: float, right: float) -> None:
        """A clip that cuts text ends the word: what stands beyond it is another cell's."""
        for run in runs:
            reach = WORD_GAP * run.size
            if run.x0 < left + reach and left < run.x1:
                run.text = " " + run.text.lstrip(" ")
            if run.x0 < right < run.x1 + reach:
                run.text = run.text.rstrip(" ") + " "
        self.close_run()

    def _write(
        self, fragments: Sequence[Fragment], x: float, y: float, em: float, size: float, style: Style, font: Font
    ) -> None:
        run, shown = self._open, self._shown
        written = len(shown.values)
        for text, start, end in fragments:
            x0 = x + start * em
            gap, rise = (x0 - run.x1) / size, 0.0 if y == run.y else abs(y - run.y) / size
            if text < "!" and text.isspace():
                x1 = x + end * em
                if rise < 0.5 and x0 < run.x0 - CLOSED * size:  # the line is drawn from the right
                    run.text = text + run.text if run.x0 - x1 < _WIDE_SPACE * size else run.text
                elif rise < 0.5 and x1 > run.x1 + _TIGHTEST * size:  # the letter before it may claim too much width
                    is_near = gap < WORD_GAP or (gap < _WIDE_SPACE and not has_right_to_left(run.text[-1]))
                    run.text += text if is_near or run.text[-1] == " " else ""
                continue
            x1 = x + end * em
            if font.beyond_latin:
                if text < "\u06e5" and _POINTS.fullmatch(text):  # its letter may be yet to come
                    self.runs.append(Run(text, x0, x0, y, size, style, self.mark))
                    continue
                if self.runs and self.runs[-1] is not run:
                    run = NO_RUN
            if gap < _OVERPRINT and rise < 0.6 and self._may_overprint(run, style):
                drawn, text = text, overprints.absorb(run, text, x0, x1, y)
                if len(text) < len(drawn):  # what follows an accent follows its letter, and keeps its own spaces
                    x0, gap = min(run.x1, x1), WORD_GAP
                    if style.color != run.style.color:
                        self.two_colored.add(run)
                if not run.text:
                    self.runs.pop()
                    run = NO_RUN
                if not text.strip(" "):
                    run.text += text if run.text else ""
                    continue
            if (
                rise < 0.1
                and run.style is style
                and _TIGHTEST < gap < RUN_GAP
                and run.size == size
                and (gap <= WORD_GAP or not _stays_open(run, gap, text, run.last != written))
            ):
                if run.last == written and self.state.char_space:
                    gap -= self._tracking(gap) * em / size
                if gap > WORD_GAP:
                    if makes_space(run.text[-1], gap, text[0]):
                        text = " " + text
                elif (run.text[-1] == " " or text[0] == " ") and font.measured:
                    run.text, text = _over_space(run.text, gap, text)
                run.text += text
                run.last = written
                if x1 > run.x1:
                    run.x1 = x1
            else:
                run = Run(text, x0, x1 if x1 > x0 else x0, y, size, style, self.mark)
                run.source, run.first, run.last = shown, written, written
                self.runs.append(run)
        self._open = run

    def _may_overprint(self, run: Run, style: Style) -> bool:
        return self.runs[-1:] == [run] and run.style.angle == style.angle and run.style.hidden == style.hidden

    def _tracking(self, gap: float) -> float:
        """The part of a gap within one operator that is only slight letter-spacing, in em."""
        tracking = self.state.char_space / self.state.size
        return 0.0 if tracking >= LOOSEST or (tracking < 0.0 and gap > CLOSED) else tracking

    def close_run(self) -> None:
        self._open = NO_RUN

    def has_hidden_styles(self) -> bool:
        return any(style.hidden for style in self.fonts)

    def text_colors(self) -> set[int]:
        return {style.color for style in self.fonts}


def _over_space(before: str, gap: float, after: str) -> tuple[str, str]:
    """Two texts with a drawn space between them, but no gap. The pen may have stepped back over it.

    A space holds the place of a ligature's second letter, and is the glyph of Persian's half space.
    """
    left, right = before.rstrip(" "), after.lstrip(" ")
    if not (-CLOSED < gap < CLOSED or (abs(gap) < _KERNED and left.endswith(_LIGATURES))):
        return before, after
    return left + NON_JOINER * (right >= "\u0620" and bool(_ARABIC_PAIR.match(left[-1:] + right))), right


def _stays_open(before: Run, gap: float, text: str, is_new_operator: bool) -> bool:
    """Must the gap before this text stay open, not become a space?

    A wide one may part two cells, and so may a narrow one after a number, which a spreadsheet sets to the right. Or a
    later glyph may be drawn into it: a wide letter starts before its accent, and right-to-left lines are often drawn
    one font at a time.
    """
    if is_new_operator and gap < CELL_PADDING and before.text[-1].isdigit():
        is_letter_spaced = len(text) == 1 and (text.isdigit() or before.text[-2:-1] == " ")
        return not is_letter_spaced
    if gap > _WIDE_SPACE and (len(text) > 1 or text in "\"'()"):
        return True
    return not "0" <= text < "{" and (text in overprints.ACCENTS or has_right_to_left(text))
