"""Run a content stream: dispatch its operators, and keep the graphics state and forms."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ...model.geometry import IDENTITY, Box, Matrix, intersection, multiply, transform
from ..syntax.objects import Ref, Stream
from . import paths
from .marked import DEEPEST_STACK, MarkingPen
from .paths import AREA, FILL, IMAGE, STROKE, new_paint
from .pen import NO_RUN, Pen
from .resources import Form, Resources, Toolbox
from .state import PATTERN, UNKNOWN_COLOR, Ink, State
from .tokens import BROKEN, INLINE_IMAGE, Batch

_UNIT: Box = (0.0, 0.0, 1.0, 1.0)
_MOST_PAINTS = 50_000  # kept for one page; more make a map, where neither rules nor backgrounds can be judged
_NAME_START = ord("/")
_FORM_COST = 32  # in operators


class _Scope(NamedTuple):
    """What a page remembers of a form that it has drawn."""

    resources: Resources
    cost: int  # in operators, of the operands: tokens that are kept are not charged for being decoded again
    only_paints: bool


class Interpreter(MarkingPen):
    __slots__ = (
        "_forms", "_most_operators", "_path", "_scopes", "_stack", "_unsaved",
        "curves", "damage", "images", "operators",
    )  # fmt: skip

    def __init__(
        self,
        toolbox: Toolbox,
        resources: object,
        matrix: Matrix,
        page: Box,
        wants_marks: bool,
        most_operators: int | None,
    ) -> None:
        super().__init__(toolbox, Resources(toolbox, resources), State(matrix, page, Ink()), wants_marks)
        self.images: list[tuple[Box, Ref | None]] = []
        self.curves = 0  # in figures that were not interpreted
        self.damage: dict[str, None] = {}
        self._stack: list[State] = []
        self._forms: list[Ref] = []
        self._scopes: dict[Ref | None, _Scope] = {None: _Scope(self.resources, 0, False)}
        limit = toolbox.pdf.budget.limits.max_page_operators
        self._most_operators = min(most_operators or limit, limit)
        self._unsaved = self.operators = 0
        self._path = b""

    def run(self, batches: Iterable[Batch]) -> None:
        budget = self.toolbox.pdf.budget
        for all_operands, operators in batches:
            self.operators += len(operators)
            if self.operators > self._most_operators:
                raise budget.exceeded("max_page_operators")
            budget.spend(len(operators))
            for handler, operands, operator in zip(map(_HANDLERS.get, operators), all_operands, operators, strict=True):
                try:
                    if handler is not None:
                        handler(self, operands)
                    elif operator not in _IGNORED:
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

    @property
    def crowded(self) -> bool:
        return len(self.paints) >= _MOST_PAINTS

    def _unusual(self, operands: bytes, operator: bytes) -> None:
        if operator.startswith(b"Tj") and operator.endswith(b"> Tj"):
            self.show_chain(operands, operator)
        elif operator.startswith(b"q") and b" " in operator:
            self._fill_moved(operator)
        elif len(operator) < 12 and b"".join(glued := re.findall(_ANY_OPERATOR, operator)) == operator:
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

    def save(self, _: bytes) -> None:
        if len(self._stack) < DEEPEST_STACK:
            self._stack.append(self.state.copy())
        else:
            self._unsaved += 1

    def restore(self, _: bytes) -> None:
        if self._unsaved:
            self._unsaved -= 1
        elif self._stack:
            self.state = self._stack.pop()
            self._frame = self._style = None

    def concatenate(self, operands: bytes) -> None:
        self.state.ctm, self._frame = multiply(self.matrix(operands), self.state.ctm), None

    def set_line_width(self, operands: bytes) -> None:
        self.state.line_width = operands

    def set_color(self, operands: bytes) -> None:
        color = self.toolbox.colors[operands]
        if color != self.state.color:
            self.state.color, self._style = color, None

    def set_color_space(self, operands: bytes) -> None:
        self.state.color_space = space = self.resources.color_spaces[operands]
        self.state.color, self._style = min(space, 0), None

    def set_color_in_space(self, operands: bytes) -> None:
        if self.state.color_space > 0 and _NAME_START not in operands:
            self.set_color(operands)
        else:
            self.state.color, self._style = PATTERN if _NAME_START in operands else UNKNOWN_COLOR, None

    def set_parameters(self, operands: bytes) -> None:
        self.state.ink, font = self.resources.inks[self.state.ink, operands]
        self._style = None
        if font:
            self.use_font(*font)

    def clip(self, operands: bytes) -> None:
        state, self._path = self.state, operands
        box = paths.rectangle(operands, state.ctm)
        if box is None:
            state.ink = state.ink._replace(odd_clip=True)
            box = paths.bounds(operands, state.ctm) or state.clip
        state.clip, self._frame = intersection(box, state.clip), None

    def _paint(self, kind: int, path: bytes, clip: Box) -> None:
        if len(self.paints) < _MOST_PAINTS and not self.layers_off:
            state = self.state
            self.paints.append(
                new_paint((kind, path, state.ctm, clip, state.color, state.ink, state.line_width, len(self.runs)))
            )
            if kind & FILL:
                self._open = NO_RUN  # what follows is drawn over this paint

    def fill(self, operands: bytes) -> None:
        self._paint(FILL, operands if len(operands) > 8 else self._path, self.state.clip)

    def _fill_moved(self, drawn: bytes) -> None:
        """`q 1 0 0 1 x y cm ... f Q`"""
        state, (x, y, _, path) = self.state, drawn[10:-3].split(None, 3)
        a, b, c, d, e, f = outer = state.ctm
        across, up = float(x), float(y)
        state.ctm = a, b, c, d, a * across + c * up + e, b * across + d * up + f
        self._paint(FILL, path, state.clip)
        state.ctm = outer

    def stroke(self, operands: bytes) -> None:
        self._paint(STROKE, operands if len(operands) > 8 else self._path, self.state.clip)

    def fill_and_stroke(self, operands: bytes) -> None:
        self._paint(FILL | STROKE, operands if len(operands) > 8 else self._path, self.state.clip)

    def close_and_stroke(self, operands: bytes) -> None:
        self.stroke(operands + b" h")

    def end_path(self, _: bytes) -> None:
        self._path = b""

    def shade(self, _: bytes) -> None:
        self._paint(AREA, b"", self.state.clip)

    def draw_image(self, _: bytes, ref: Ref | None = None) -> None:
        box = intersection(transform(_UNIT, self.state.ctm), self.state.clip)
        if box[0] < box[2] and box[1] < box[3] and not self.layers_off and len(self.images) < _MOST_PAINTS:
            self.images.append((box, ref))
            self._paint(IMAGE, b"", box)

    def draw_object(self, operands: bytes) -> None:
        stream = self.resources.objects[operands]
        if stream is None:
            self.damage["an image or form is missing"] = None
            return
        outer = self.layers_off
        self.layers_off += self.toolbox.layers.is_off(stream.entries.get("OC"))
        kind = self.toolbox.pdf.as_name(stream.entries.get("Subtype"))
        if kind == "Image":
            self.draw_image(b"", stream.ref)
        elif kind == "Form" or "BBox" in stream.entries:
            self.draw_form(stream)
        self.layers_off, self._style = outer, None

    def draw_form(self, stream: Stream, placement: Matrix = IDENTITY) -> None:
        pdf, entries = self.toolbox.pdf, stream.entries
        scope = self._scopes.get(stream.ref)
        if stream.ref in self._forms or (scope and scope.only_paints and self.crowded):
            return
        pdf.budget.require("max_nesting", len(self._forms) + 1)
        form = self.toolbox.form(stream)
        if form.damaged:
            self.damage["a form's data is damaged"] = None
        outer = self.state, self._stack, self._unsaved, self.resources, self._marked, self._in_form
        text_position = self._matrix, self._line_x, self._line_y, self._advance
        state = self.state = self.state.copy()
        state.ctm = multiply(multiply(pdf.as_matrix(entries.get("Matrix")), placement), state.ctm)
        if box := pdf.as_box(entries.get("BBox")):
            state.clip = intersection(transform(box, state.ctm), state.clip)
        if "Group" in entries and not (ink := state.ink).is_opaque():
            alpha = ink.group_alpha * min(ink.fill_alpha, 0.999)
            state.ink = ink._replace(fill_alpha=1, stroke_alpha=1, group_alpha=alpha)
        if form.curves >= 0:
            self.curves += form.curves
            self._paint(AREA, b"", state.clip)
        scope = self._scopes[stream.ref] = scope or self._scope(stream, form)
        self.operators += _FORM_COST
        pdf.budget.spend(_FORM_COST + scope.cost)
        self._stack, self._unsaved, self.resources, self._marked, self._in_form = [], 0, scope.resources, [], True
        self._frame = self._style = None
        self._forms.append(stream.ref)
        self.run(form.batches)
        self._forms.pop()
        self._abandon_marked()
        self.state, self._stack, self._unsaved, self.resources, self._marked, self._in_form = outer
        self._matrix, self._line_x, self._line_y, self._advance = text_position
        self._frame = self._style = None

    def _scope(self, stream: Stream, form: Form) -> _Scope:
        resources = Resources(self.toolbox, stream.entries.get("Resources"), self.resources)
        if not isinstance(form.batches, list):
            return _Scope(resources, 0, False)
        pairs = [pair for batch in form.batches for pair in zip(*batch, strict=True)]
        only_paints = not any(operator[:1] in b"T'\"" or operator in (b"Do", b"BDC") for _, operator in pairs)
        size = sum([len(operands) for operands, _ in pairs])
        return _Scope(resources, size >> 4 if only_paints else size, only_paints)


_HANDLERS: dict[bytes, Callable[[Any, bytes], None]] = {
    b"TJ": Pen.show, b"Tj": Pen.show, b"'": Pen.show_on_next_line, b'"': Pen.show_spaced,
    b"BT": Pen.begin_text, b"Tm": Pen.set_matrix, b"Td": Pen.move, b"TD": Pen.move_and_lead, b"T*": Pen.next_line,
    b"Tf": Pen.set_font, b"Tc": Pen.set_char_space, b"Tw": Pen.set_word_space, b"Tz": Pen.set_scale,
    b"TL": Pen.set_leading, b"Ts": Pen.set_rise, b"Tr": Pen.set_render_mode,
    b"q": Interpreter.save, b"Q": Interpreter.restore, b"cm": Interpreter.concatenate,
    b"gs": Interpreter.set_parameters, b"w": Interpreter.set_line_width,
    b"g": Interpreter.set_color, b"rg": Interpreter.set_color, b"k": Interpreter.set_color,
    b"cs": Interpreter.set_color_space, b"sc": Interpreter.set_color_in_space, b"scn": Interpreter.set_color_in_space,
    b"W": Interpreter.clip, b"W*": Interpreter.clip, b"n": Interpreter.end_path, b"sh": Interpreter.shade,
    b"S": Interpreter.stroke, b"s": Interpreter.close_and_stroke,
    **dict.fromkeys((b"f", b"F", b"f*"), Interpreter.fill),
    **dict.fromkeys((b"B", b"B*", b"b", b"b*"), Interpreter.fill_and_stroke),
    b"Do": Interpreter.draw_object, INLINE_IMAGE: Interpreter.draw_image,
    b"BDC": Interpreter.begin_marked, b"BMC": Interpreter.begin_plain_marked, b"EMC": Interpreter.end_marked,
}  # fmt: skip
_IGNORED = frozenset(b"ET G RG K CS SC SCN J j M d i ri MP DP BX EX".split())
_NUMBERS_TAKEN = {
    b"Tm": 6, b"cm": 6, b"Td": 2, b"TD": 2, **dict.fromkeys((b"Tc", b"Tw", b"Tz", b"TL", b"Ts", b"Tr"), 1)
}  # fmt: skip
# For operators written with no space between them, such as `ETQ`.
_ANY_OPERATOR = b"|".join(re.escape(name) for name in sorted(sorted([*_HANDLERS, *_IGNORED]), key=len, reverse=True))
