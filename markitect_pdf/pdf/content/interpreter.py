"""Run a content stream: dispatch its operators, and keep the graphics state and forms."""

import re
from collections.abc import Callable, Iterable
from operator import gt
from typing import Any, NamedTuple

from ...model.geometry import (
    IDENTITY,
    Box,
    Matrix,
    intersection,
    is_upright,
    multiply,
    overlaps,
    padded,
    sides,
    transform,
)
from ..syntax.objects import Ref, Stream
from .painter import Painter
from .paths import EVEN_ODD, FILL, STROKE, blots_out
from .pen import Pen
from .resources import Form, Resources, Toolbox
from .stack import StackingPainter
from .state import NORMAL, PLAIN_INK, Ink, State
from .tokens import BROKEN, INLINE_IMAGE, Batch, batches

_FORM_COST = 32  # in operators
_LONGEST_GLUED = 11  # bytes of operators with no space between them
_SIMPLE_TILE = 4096  # bytes
_COVER_BYTES = 1 << 20  # of the figures over a page's text that are searched for covers


class _Scope(NamedTuple):
    """What a page remembers of a form that it has drawn."""

    resources: Resources
    matrix: Matrix
    box: Box | None
    cost: int  # in operators, of the operands: tokens that are kept are not charged for being decoded again
    only_paints: bool


class Interpreter(StackingPainter):
    __slots__ = (
        "_cover_bytes",
        "_forms",
        "_most_operators",
        "_scopes",
        "curves",
        "figures",
        "operators",
    )

    def __init__(
        self,
        toolbox: Toolbox,
        resources: object,
        matrix: Matrix,
        page: Box,
        wants_marks: bool,
        most_operators: int | None,
    ) -> None:
        super().__init__(toolbox, Resources(toolbox, resources), State(matrix, page, PLAIN_INK), wants_marks)
        self.curves = 0  # in figures that were not interpreted
        self.figures: list[tuple[State, Stream]] = []
        self._forms: list[Ref] = []
        self._scopes: dict[Ref | None, _Scope] = {None: _Scope(self.resources, matrix, page, 0, False)}
        limit = toolbox.pdf.budget.limits.max_page_operators
        self._most_operators = min(most_operators or limit, limit)
        self.operators = 0
        self._cover_bytes = _COVER_BYTES

    def run(self, tokens: Iterable[Batch]) -> None:
        budget, handlers = self.toolbox.pdf.budget, _HANDLERS
        for all_operands, operators in tokens:
            self.operators += len(operators)
            if self.operators > self._most_operators:
                raise budget.exceeded("max_page_operators")
            budget.spend(len(operators))
            for operands, operator in zip(all_operands, operators, strict=True):
                try:
                    if (handler := handlers.get(operator)) is not None:
                        handler(self, operands)
                    elif operator in _IGNORED:
                        pass
                    elif 32 in operator or 10 in operator or 13 in operator:  # folded by the tokenizer
                        if (last := operator[-1]) == _END_OF_CHAIN:
                            self.show_chain(operands, operator)
                        elif last == _END_OF_SHAPE:
                            self.fill_moved(operator)
                        else:
                            self.reopen(operator)
                    else:
                        self._unusual(operands, operator)
                except ValueError:
                    self._retry(operands, operator)
            budget.require("max_page_runs", len(self.runs))
            if len(self._open.text) > 4096:  # appending to a long string is slow
                self.close_run()

    def finish(self) -> None:
        self._finish_marked()
        for scope in self._scopes.values():
            scope.resources.release()

    def named(self, category: str, name: str) -> object:
        """A resource, if the page and the forms that were drawn agree on what the name stands for."""
        found = [each for scope in self._scopes.values() if (each := scope.resources.find(category, name))]
        return found[0] if found and found.count(found[0]) == len(found) else None

    def _unusual(self, operands: bytes, operator: bytes) -> None:
        if len(operator) <= _LONGEST_GLUED and b"".join(glued := re.findall(_ANY_OPERATOR, operator)) == operator:
            self.run([([operands] + [b""] * (len(glued) - 1), glued)])
        elif operator == BROKEN or b"(" in operands:
            self.damage["the content has bad syntax"] = None

    def _retry(self, operands: bytes, operator: bytes) -> None:
        """Operands with comments, odd numbers or extras: use the last ones that fit, as viewers do."""
        count = _NUMBERS_TAKEN.get(operator, 0)
        values = self.toolbox.pdf.parser.parse(operands)
        numbers = [value for value in values if type(value) is int or type(value) is float]
        if count == 1 and any(isinstance(value, (bytes, list)) for value in values):  # inside an array for `TJ`
            cut = max(operands.rfind(b")"), operands.rfind(b">")) + 1
            self.show(b"[" + operands[:cut].lstrip().removeprefix(b"[") + b"]")
            self._retry(operands[cut:].translate(None, b"[(<"), operator)
        elif count and len(numbers) >= count:
            _HANDLERS[operator](
                self, b" ".join(b"%d" % n if operator == b"Tr" else b"%f" % n for n in numbers[-count:])
            )
        else:
            self.damage["an operator has bad operands"] = None
            if operator == b'"':
                self.show_on_next_line(operands)

    def draw_object(self, operands: bytes) -> None:
        stream = self.resources.objects[operands]
        if stream is None:
            self.damage["an image or form is missing"] = None
            return
        outer = self.layers_off
        self.layers_off += self.toolbox.layers.is_off(stream.entries.get("OC"))
        kind = self.toolbox.pdf.as_name(stream.entries.get("Subtype"))
        if kind == "Image":
            self.draw_image(stream)
        elif kind == "Form" or "BBox" in stream.entries:
            self.draw_form(stream)
        self.layers_off, self._style = outer, None

    def draw_form(self, stream: Stream, placement: Matrix = IDENTITY) -> None:
        pdf, entries = self.toolbox.pdf, stream.entries
        scope = self._scopes.get(stream.ref)
        if stream.ref in self._forms:
            return
        if scope and scope.only_paints and self.crowded and not self._lies_on_text(self._reach(scope, placement)):
            return
        pdf.budget.require("max_nesting", len(self._forms) + 1)
        form = self.toolbox.form(stream)
        if form.flaw:
            self.damage[form.flaw] = None
        outer = self.state, self._stack, self._unsaved, self.resources, self._marked, self._in_form
        place = self._matrix, self._line_x, self._line_y, self._advance, self._pattern_space
        scope = self._scopes[stream.ref] = scope or self._scope(stream, form)
        state = self.state = self.state.copy()
        state.clip, state.ctm = self._reach(scope, placement), multiply(multiply(scope.matrix, placement), state.ctm)
        if scope.box and not is_upright(state.ctm):
            x0, y0, x1, y1 = scope.box
            self._clip_to_path(b"%f %f %f %f re" % (x0, y0, x1 - x0, y1 - y0), False)
        if "Group" in entries:
            state.ink = _within_group(state.ink)
        if form.curves >= 0:
            self.curves += form.curves
            if not self.crowded:
                self.figures.append((state, stream))
            self.shade(b"")
        self.operators += _FORM_COST
        pdf.budget.spend(_FORM_COST + scope.cost)
        self._stack, self._unsaved, self.resources, self._marked, self._in_form = [], 0, scope.resources, [], True
        self._frame = self._style = None
        self._pattern_space = state.ctm
        self._forms.append(stream.ref)
        self.run(form.batches)
        if form.curves >= 0 and self._lies_on_text(state.clip):
            self._draw_covers(stream)
        self._forms.pop()
        if self._marked:
            self._abandon_marked()
        self.state, self._stack, self._unsaved, self.resources, self._marked, self._in_form = outer
        self._matrix, self._line_x, self._line_y, self._advance, self._pattern_space = place
        self._frame = self._style = None

    def _reach(self, scope: _Scope, placement: Matrix) -> Box:
        matrix, clip = multiply(multiply(scope.matrix, placement), self.state.ctm), self.state.clip
        return intersection(transform(scope.box, matrix), clip) if scope.box else clip

    def _draw_covers(self, figure: Stream) -> None:
        """Of a figure that is otherwise passed over."""
        pdf, box = self.toolbox.pdf, self.state.clip
        self._cover_bytes -= len(self.runs)
        if self._cover_bytes <= 0 or not any(overlaps(padded(run.box(), -run.size / 4), box) for run in self.runs):
            return
        data = pdf.decode(figure, self._cover_bytes)
        self._cover_bytes -= len(data)
        if self._cover_bytes > 0:
            self.state, self._covers_only = self.state.copy(), True
            self.run(batches(data, pdf))
            self._covers_only = False

    def _leaves_no_gap(self, pattern: bytes) -> bool:
        toolbox = self.toolbox
        if not (tile := toolbox.pdf.as_stream(self.resources.find("Pattern", toolbox.names[pattern][0]))):
            return super()._leaves_no_gap(pattern)
        if tile.ref not in toolbox.solid_tiles:
            toolbox.solid_tiles[tile.ref] = _is_solid(toolbox, tile)
        return toolbox.solid_tiles[tile.ref]

    def begin_apart(self, state: State, layer_off: bool = False) -> None:
        """Prepare to draw something after the page's content has ended, in a state of its own."""
        self.close_run()
        self.state, self.layers_off = state, layer_off
        self._frame = self._style = None

    def _scope(self, stream: Stream, form: Form) -> _Scope:
        resources = Resources(self.toolbox, stream.entries.get("Resources"), self.resources)
        pdf = self.toolbox.pdf
        matrix, box = pdf.as_matrix(stream.entries.get("Matrix")), pdf.as_box(stream.entries.get("BBox"))
        if not isinstance(form.batches, list):
            return _Scope(resources, matrix, box, 0, False)
        used = {operator for _, operators in form.batches for operator in operators}
        only_paints = not any(operator[:1] in b"T'\"" or operator in (b"Do", b"BDC") for operator in used)
        size = sum([sum(map(len, operands)) for operands, _ in form.batches])
        return _Scope(resources, matrix, box, size >> 4 if only_paints else size, only_paints)


def _is_solid(toolbox: Toolbox, tile: Stream) -> bool:
    """Do its copies meet, and does one fill cover each? An image in it does not count, since that may be a scan."""
    pdf, entries = toolbox.pdf, tile.entries
    cell, steps = pdf.as_box(entries.get("BBox")), [abs(pdf.as_number(entries.get(key))) for key in ("XStep", "YStep")]
    if not cell or any(map(gt, steps, sides(cell))) or len(data := pdf.decode(tile, _SIMPLE_TILE)) >= _SIMPLE_TILE:
        return False
    if set(b"fFbB").isdisjoint(data):  # the operators that fill
        return False
    inks = {key: pdf.as_dict(entries.get("Resources")).get(key) for key in ("ColorSpace", "ExtGState")}
    page = Interpreter(toolbox, inks, IDENTITY, cell, False, None)
    page.run(batches(data, pdf))
    page.finish()
    return any(blots_out(paint, cell) for paint in page.paints)


def _within_group(ink: Ink) -> Ink:
    """Alpha, blend mode and mask apply to a group as a whole, and start afresh in it (ISO 32000, 11.6.6)."""
    if ink.fill_alpha == ink.stroke_alpha == 1 and not (ink.blend or ink.masked):
        return ink
    return ink._replace(
        fill_alpha=1,
        stroke_alpha=1,
        blend=NORMAL,
        group_alpha=ink.group_alpha * ink.fill_alpha,
        group_blend=ink.blending(),
        odd_clip=ink.odd_clip or ink.masked,
    )


def _painting(kind: int, closing: bytes = b"") -> Callable[[Painter, bytes], None]:
    return lambda page, operands: page.paint_path(operands, kind, closing)


_HANDLERS: dict[bytes, Callable[[Any, bytes], None]] = {
    b"TJ": Pen.show, b"Tj": Pen.show, b"'": Pen.show_on_next_line, b'"': Pen.show_spaced,
    b"BT": Pen.begin_text, b"Tm": Pen.set_matrix, b"Td": Pen.move, b"TD": Pen.move_and_lead, b"T*": Pen.next_line,
    b"Tf": Pen.set_font, b"Tc": Pen.set_char_space, b"Tw": Pen.set_word_space, b"Tz": Pen.set_scale,
    b"TL": Pen.set_leading, b"Ts": Pen.set_rise, b"Tr": Painter.set_render_mode,
    b"q": Interpreter.save, b"Q": Interpreter.restore, b"cm": Interpreter.concatenate,
    b"gs": Painter.set_parameters, b"w": Painter.set_line_width, b"d": Painter.set_dash,
    **dict.fromkeys((b"g", b"rg", b"k"), Painter.set_color),
    **dict.fromkeys((b"G", b"RG", b"K"), Painter.set_stroke_color),
    b"cs": Painter.set_color_space, b"sc": Painter.set_color_in_space, b"scn": Painter.set_color_in_space,
    b"CS": Painter.set_stroke_color_space, **dict.fromkeys((b"SC", b"SCN"), Painter.set_stroke_color_in_space),
    b"W": Painter.clip, b"W*": lambda page, operands: page.clip(operands, True),
    b"n": Painter.end_path, b"sh": Painter.shade,
    b"f": Painter.fill, b"F": Painter.fill, b"f*": Painter.fill_even_odd, b"S": Painter.stroke,
    b"s": _painting(STROKE, b" h"), b"B": _painting(FILL | STROKE), b"b": _painting(FILL | STROKE, b" h"),
    b"B*": _painting(FILL | EVEN_ODD | STROKE), b"b*": _painting(FILL | EVEN_ODD | STROKE, b" h"),
    b"Do": Interpreter.draw_object, INLINE_IMAGE: Painter.draw_image,
    b"BDC": Interpreter.begin_marked, b"BMC": Interpreter.begin_plain_marked, b"EMC": Interpreter.end_marked,
}  # fmt: skip
_HANDLERS |= {
    b"ET" + space + name: _HANDLERS[name]
    for space in (b"", b" ", b"\n", b"\r", b"\r\n")
    for name in (b"Q", b"BT", b"EMC")
}
_END_OF_CHAIN, _END_OF_SHAPE = b"jQ"
_IGNORED = frozenset(b"ET J j M i ri MP DP BX EX".split())
_NUMBERS_TAKEN = {
    b"Tm": 6, b"cm": 6, b"Td": 2, b"TD": 2, **dict.fromkeys((b"Tc", b"Tw", b"Tz", b"TL", b"Ts", b"Tr"), 1)
}  # fmt: skip
# For operators written with no space between them, such as `ETQ`.
_ANY_OPERATOR = b"|".join(re.escape(name) for name in sorted(sorted([*_HANDLERS, *_IGNORED]), key=len, reverse=True))
