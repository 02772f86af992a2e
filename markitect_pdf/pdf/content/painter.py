"""The operators that set colours, clip and paint. A paint is only noted: nothing is measured here."""

from ...model.content import Style
from ...model.geometry import Box, Matrix, intersection, mesh_cells, sides, transform
from ..syntax.objects import Stream
from . import paths
from .colors import NO_COLOR, PATTERN, UNKNOWN_COLOR, ColorSpace
from .hiding import STROKING_MODES
from .marked import MarkingPen
from .paths import AREA, EVEN_ODD, FILL, FLOOD, IMAGE, STROKE, UNIT_SQUARE, Paint, new_paint
from .pen import NO_RUN
from .resources import Resources, Toolbox
from .state import ClipPath, State, Stencil, new_stroke

_UNIT = (0.0, 0.0, 1.0, 1.0)
_MOST_PAINTS = 50_000  # kept for one page; more make a map, where neither rules nor backgrounds can be judged
_MOST_COVERS = 100_000  # that are kept beyond those
_NO_ALPHA = 0.002  # less than half a level of 255, so that no number of such paints adds up to a mark
_SHORTEST_PATH = 8  # bytes: with fewer, the path went to the `W` before


class Painter(MarkingPen):
    __slots__ = (
        "_covers_only", "_last_clip", "_last_clip_path", "_lettered", "_path", "_pattern_space", "damage",
        "has_stencils", "images",
    )  # fmt: skip

    def __init__(self, toolbox: Toolbox, resources: Resources, state: State, wants_marks: bool) -> None:
        super().__init__(toolbox, resources, state, wants_marks)
        self.images: dict[int, Stream | bytes] = {}  # by their place in `paints`; an inline one as it is written
        self.damage: dict[str, None] = {}
        self.has_stencils = False
        self._covers_only = False  # within a figure, whose other paints are of no use
        self._lettered = 0, 0  # the cells of the page's mesh that the first so many runs touch
        self._last_clip_path: ClipPath | None = None
        self._pattern_space = state.ctm  # patterns are fixed to their page or form
        self._path = b""
        # A path, its matrix and its rectangle: word processors set the same clip again for every few words.
        self._last_clip: tuple[bytes, Matrix | None, Box | None] = b"", None, None

    @property
    def crowded(self) -> bool:
        return len(self.paints) >= _MOST_PAINTS

    @property
    def runs_with_backgrounds(self) -> int:
        """How many were drawn while every paint was still noted."""
        return self.paints[_MOST_PAINTS - 1].runs_before if self.crowded else len(self.runs)

    def has_slopes(self) -> bool:
        return bool(self._shown.slopes)

    def clip_paths(self) -> dict[Style, ClipPath]:
        return {style: ink.clip_path for (_, _, ink, *_), style in self._styles.items() if ink.clip_path}

    def forget_paints(self, start: int) -> None:
        for number in range(start, len(self.paints)):
            self.images.pop(number, None)
        del self.paints[start:]

    def set_color(self, operands: bytes) -> None:
        state, color = self.state, self.toolbox.colors[operands]
        state.color_space = None
        if color != state.color:
            state.color, self._style = color, None

    def set_color_space(self, operands: bytes) -> None:
        state = self.state
        state.color_space = space = self.resources.color_spaces[operands]
        state.color, self._style = space[b""], None

    def set_color_in_space(self, operands: bytes) -> None:
        state = self.state
        space = self.toolbox.colors if state.color_space is None else state.color_space
        state.color, self._style = space[operands], None
        if state.color == PATTERN and ((tile := self.resources.tiles[operands]) or state.ink.tile):
            state.ink = state.ink._replace(tile=Stencil(tile, self._pattern_space) if tile else None)
            self.has_stencils = True
        if state.color == PATTERN and self.runs and not state.ink.tile and self._leaves_no_gap(operands):
            state.color = UNKNOWN_COLOR

    def _leaves_no_gap(self, pattern: bytes) -> bool:
        return self.resources.floods["Pattern", pattern]

    def set_stroke_color(self, operands: bytes) -> None:
        stroke, color = self.state.stroke, self.toolbox.colors[operands]
        if color != stroke.color or stroke.color_space is not None:
            self._use_stroke_color(color, None)

    def set_stroke_color_space(self, operands: bytes) -> None:
        space = self.resources.color_spaces[operands]
        self._use_stroke_color(space[b""], space)

    def set_stroke_color_in_space(self, operands: bytes) -> None:
        stroke = self.state.stroke
        color = (self.toolbox.colors if stroke.color_space is None else stroke.color_space)[operands]
        if color != stroke.color:
            self._use_stroke_color(color, stroke.color_space)

    def _use_stroke_color(self, color: int, space: ColorSpace | None) -> None:
        state = self.state
        state.stroke = new_stroke((state.stroke.width, color, space, state.stroke.dashed))
        if state.ink.render_mode:
            self._color_outlines()

    def set_render_mode(self, operands: bytes) -> None:
        super().set_render_mode(operands)
        if self.state.ink.render_mode:
            self._color_outlines()

    def _color_outlines(self) -> None:
        state = self.state
        if state.ink.render_mode in STROKING_MODES and state.ink.outline != state.stroke.color:
            state.ink, self._style = state.ink._replace(outline=state.stroke.color), None

    def set_line_width(self, operands: bytes) -> None:
        stroke = self.state.stroke
        if operands != stroke.width:
            self.state.stroke = new_stroke((operands, stroke.color, stroke.color_space, stroke.dashed))

    def set_dash(self, operands: bytes) -> None:
        stroke, dashed = self.state.stroke, self.toolbox.dashes[operands]
        if dashed != stroke.dashed:
            self.state.stroke = new_stroke((stroke.width, stroke.color, stroke.color_space, dashed))

    def set_parameters(self, operands: bytes) -> None:
        state = self.state
        ink, font, stroke, mask = self.resources.parameters[state.ink, operands]
        if ink is not state.ink:
            state.ink, self._style = ink, None
        if font:
            self.use_font(*font)
        if stroke:
            state.stroke = state.stroke._replace(**stroke)
        if mask:
            state.ink, self.has_stencils = state.ink._replace(mask=Stencil(mask, state.ctm)), True

    def clip(self, operands: bytes, even_odd: bool = False) -> None:
        state, self._path = self.state, operands
        path, matrix, box = self._last_clip
        if operands != path or state.ctm != matrix:
            box = paths.rectangle(operands, state.ctm)
            self._last_clip = operands, state.ctm, box
        if box is None:
            if box := paths.bounds(operands, state.ctm):
                self._clip_to_path(operands, even_odd)
            else:
                box, state.ink = state.clip, state.ink._replace(odd_clip=True)
        state.clip, self._frame = intersection(box, state.clip), None

    def _clip_to_path(self, path: bytes, even_odd: bool) -> None:
        """The same clip set again is the same object, so that the text in it keeps its style."""
        state, last = self.state, self._last_clip_path
        given = path, state.ctm, even_odd, state.ink.clip_path
        if not (last and given == (last.path, last.matrix, last.even_odd, last.outer)):
            last = self._last_clip_path = ClipPath(*given)
        state.ink, self._style = state.ink._replace(clip_path=last), None

    def end_path(self, _: bytes) -> None:
        self._path = b""

    def _paint(self, kind: int, path: bytes, clip: Box) -> bool:
        """Note a paint, unless it leaves no mark."""
        state, paints = self.state, self.paints
        ink = state.ink
        if kind == STROKE:
            if ink.stroke_alpha * ink.group_alpha < _NO_ALPHA or state.stroke.color == NO_COLOR:
                return False
        elif ink.fill_alpha * ink.group_alpha < _NO_ALPHA or (state.color == NO_COLOR and kind & FILL):
            return self._paint(STROKE, path, clip) if kind & STROKE else False
        elif kind & STROKE and (ink.stroke_alpha < _NO_ALPHA or state.stroke.color == NO_COLOR):
            kind ^= STROKE
        paint = new_paint((kind, path, state.ctm, clip, state.color, ink, state.stroke, len(self.runs)))
        if self.layers_off or ((self._covers_only or len(paints) >= _MOST_PAINTS) and not self._may_cover(paint)):
            return False
        paints.append(paint)
        self._open = NO_RUN  # what follows is drawn over this paint
        return True

    def _may_cover(self, paint: Paint) -> bool:
        if not self.runs or (paint.kind == STROKE and paths.stroke_width(paint) < paths.THICK_STROKE):
            return False
        if not self._lies_on_text(paths.extent(paint)) or not (paint.kind == IMAGE or paths.solid_parts(paint)):
            return False
        if len(self.paints) < _MOST_PAINTS + _MOST_COVERS:
            return True
        self.damage["too much is painted over the text to tell what it hides"] = None
        return False

    def _lies_on_text(self, box: Box) -> bool:
        """Is it large enough to hide a letter, and near one that has been drawn?"""
        if not (self.runs and min(sides(box)) >= paths.SMALLEST_COVER):
            return False
        cells, count = self._lettered
        for run in self.runs[count:]:
            cells |= mesh_cells(run.box(), self.page)
        self._lettered = cells, len(self.runs)
        self.close_run()  # so that it grows no further
        return bool(cells & mesh_cells(box, self.page))

    def fill(self, operands: bytes) -> None:
        self._paint(FILL, operands if len(operands) > _SHORTEST_PATH else self._path, self.state.clip)

    def stroke(self, operands: bytes) -> None:
        self._paint(STROKE, operands if len(operands) > _SHORTEST_PATH else self._path, self.state.clip)

    def fill_even_odd(self, operands: bytes) -> None:
        self._paint(FILL | EVEN_ODD, operands if len(operands) > _SHORTEST_PATH else self._path, self.state.clip)

    def paint_path(self, operands: bytes, kind: int, closing: bytes = b"") -> None:
        self._paint(kind, (operands if len(operands) > _SHORTEST_PATH else self._path) + closing, self.state.clip)

    def fill_moved(self, drawn: bytes) -> None:
        """`q 1 0 0 1 x y cm ... f Q`"""
        state, (x, y, _, path) = self.state, drawn[10:-3].split(None, 3)
        a, b, c, d, e, f = outer = state.ctm
        across, up = float(x), float(y)
        state.ctm = a, b, c, d, a * across + c * up + e, b * across + d * up + f
        self._paint(FILL, path, state.clip)
        state.ctm = outer

    def shade(self, operands: bytes) -> None:
        is_flood = operands and self.runs and self.resources.floods["Shading", operands]
        self._paint(AREA | FLOOD if is_flood else AREA, b"", self.state.clip)

    def draw_image(self, image: Stream | bytes) -> None:
        box = intersection(transform(_UNIT, self.state.ctm), self.state.clip)
        if box[0] < box[2] and box[1] < box[3] and self._paint(IMAGE, UNIT_SQUARE, box):
            self.images[len(self.paints) - 1] = image
