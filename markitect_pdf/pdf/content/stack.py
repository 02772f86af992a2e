"""The operators that save, restore and transform the graphics state."""

from ...model.geometry import Matrix, multiply
from .marked import DEEPEST_STACK
from .painter import Painter
from .resources import Resources, Toolbox
from .state import State, Values

_Saved = tuple[Values, Matrix, float, float, float]  # with the text matrix, the line's start and the advance
_MOST_CLIPS = 1024
_EVEN_ODD, _END_OF_BT = b"*T"


class StackingPainter(Painter):
    __slots__ = ("_clipped", "_stack", "_unsaved")

    def __init__(self, toolbox: Toolbox, resources: Resources, state: State, wants_marks: bool) -> None:
        super().__init__(toolbox, resources, state, wants_marks)
        self._stack: list[_Saved] = []
        self._unsaved = 0
        self._clipped: dict[bytes, tuple[Values, Values]] = {}  # the states before and after an opening's clip

    def save(self, _: bytes) -> None:
        """`q` has no place in a text object. Where it stands there anyway, viewers save the text position too."""
        if len(self._stack) < DEEPEST_STACK:
            self._stack.append((self.state.values(), self._matrix, self._line_x, self._line_y, self._advance))
        else:
            self._unsaved += 1

    def restore(self, _: bytes) -> None:
        if self._unsaved:
            self._unsaved -= 1
        elif self._stack:
            values, self._matrix, self._line_x, self._line_y, self._advance = self._stack.pop()
            self._take_on(values)

    def _take_on(self, values: Values) -> None:
        state, self._frame = self.state, None
        color, ink = state.color, state.ink
        state.load(values)
        if color != state.color or ink is not state.ink:
            self._style = None

    def reopen(self, opening: bytes) -> None:
        """Up to six operators, which a word processor writes for every few words. One seen before is one step."""
        closing, _, clip = opening.partition(b"q")
        if closing and self._stack and not self._unsaved:  # `Q q` leaves the stack as it is
            before, self._matrix, self._line_x, self._line_y, self._advance = self._stack[-1]
        else:
            if closing:
                self.restore(b"")
            self.save(b"")
            before = self.state.values() if self._unsaved else self._stack[-1][0]
        known = self._clipped.get(clip)
        if known and known[0] == before:
            self._take_on(known[1])
        else:
            self._take_on(before)
            if not clip:
                return
            path, _, rule = clip.partition(b"W")
            self.clip(path, rule[0] == _EVEN_ODD)
            if len(self._clipped) < _MOST_CLIPS:
                self._clipped[clip] = before, self.state.values()
        self._path = b""
        if clip[-1] == _END_OF_BT:
            self.begin_text(b"")

    def concatenate(self, operands: bytes) -> None:
        self.state.ctm, self._frame = multiply(self.matrix(operands), self.state.ctm), None
