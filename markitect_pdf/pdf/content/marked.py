"""Marked content: structure marks, pagination artifacts, layers, and text that stands in for glyphs."""

import re
from typing import NamedTuple

from ...model.characters import JOINER, NON_JOINER, SOFT_HYPHEN
from ...model.content import PAGINATION, UNMARKED, Run
from ...model.geometry import Box
from ..fonts.unicode import readable
from . import paths
from .pen import NO_RUN, Pen
from .resources import Resources, Toolbox
from .state import State

DEEPEST_STACK = 10_000  # of saved states and marked content; deeper ones are not kept
_NEEDS_PARSING = re.compile(rb"/(?:Actual|Pagin|OC)")
_MCID = re.compile(rb"/MCID\s+(\d{1,9})")


class _Marked(NamedTuple):
    """What to restore when a marked-content sequence ends. Most change only the mark, which then stands for this."""

    mark: int
    layers_off: int
    actual_text: str | None = None
    runs: int = 0
    paints: int = 0
    pagination: bool = False


class MarkingPen(Pen):
    __slots__ = (
        "_in_form", "_mark_start", "_marked", "_pictured", "painted", "paints", "replacements", "wants_marks",
    )  # fmt: skip

    def __init__(self, toolbox: Toolbox, resources: Resources, state: State, wants_marks: bool) -> None:
        super().__init__(toolbox, resources, state)
        self.wants_marks = wants_marks
        self.paints: list[paths.Paint] = []
        self.replacements: set[Run] = set()  # runs of ActualText
        self.painted: dict[int, slice] = {}  # structure marks to their paints
        self._mark_start = 0  # the first paint of the present mark
        self._pictured: list[tuple[Run, Box, int]] = []  # the ActualText of pictures, with its place in `runs`
        self._marked: list[_Marked | int] = []
        self._in_form = False

    def begin_marked(self, operands: bytes) -> None:
        if len(self._marked) >= DEEPEST_STACK:
            return
        if 60 not in operands or _NEEDS_PARSING.search(operands):
            self._begin_with_properties(operands)
            return
        self._marked.append(self.mark)
        if self.wants_marks and not self._in_form and (found := _MCID.search(operands)):
            self._set_mark(int(found[1]))

    def _begin_with_properties(self, operands: bytes) -> None:
        pdf, marked = self.toolbox.pdf, _Marked(self.mark, self.layers_off)
        tag, source = [*pdf.parser.parse(operands)[-2:], None, None][:2]
        if type(source) is str:
            source = self.resources.find("Properties", source)
        properties = pdf.as_dict(source)
        if tag == "OC" and self.toolbox.layers.is_off(source):
            self.layers_off, self._style = self.layers_off + 1, None
        if not self._replacing and type(pdf.resolve(properties.get("ActualText"))) is bytes:
            text = pdf.as_text(properties["ActualText"])
            marked = _Marked(marked.mark, marked.layers_off, text, len(self.runs), len(self.paints))
            self._replacing = True
            self.close_run()
        if tag == "Artifact" and properties.get("Type") == "Pagination":
            marked = marked._replace(runs=len(self.runs), pagination=True)
            self._set_mark(PAGINATION)
        elif not self._in_form:
            self._set_mark(pdf.as_int(properties.get("MCID"), self.mark))
        self._marked.append(marked)

    def begin_plain_marked(self, _: bytes) -> None:
        if len(self._marked) < DEEPEST_STACK:
            self._marked.append(self.mark)

    def end_marked(self, _: bytes) -> None:
        marked = self._marked.pop() if self._marked else self.mark
        if isinstance(marked, int):
            if marked != self.mark:
                self._set_mark(marked)
            return
        if marked.actual_text is not None:
            self._replace(marked, marked.actual_text)
        self._set_mark(marked.mark)
        if marked.layers_off != self.layers_off:
            self.layers_off, self._style = marked.layers_off, None

    def _finish_marked(self) -> None:
        self._abandon_marked()
        for run, box, at in self._pictured:
            from .actual_text import set_in_line

            set_in_line(run, box, self.runs[max(0, at - 1) : at], self.runs[at + 1 : at + 2])

    def _abandon_marked(self) -> None:
        """A sequence that never ends must not turn all that follows it into a running header, or replace it."""
        starts = (each.runs for each in self._marked if isinstance(each, _Marked) and each.pagination)
        for run in self.runs[next(starts, len(self.runs)) :]:
            run.mark = UNMARKED if run.mark == PAGINATION else run.mark
        while self._marked:
            if isinstance(last := self._marked[-1], _Marked) and last.actual_text is not None:
                self._marked[-1], self._replacing = last._replace(actual_text=None), False
            self.end_marked(b"")

    def _set_mark(self, mark: int) -> None:
        if mark != self.mark and (self.wants_marks or mark in (PAGINATION, UNMARKED)):
            if len(self.paints) != self._mark_start:
                if self.mark >= 0:
                    self.painted.setdefault(self.mark, slice(self._mark_start, len(self.paints)))
                self._mark_start = len(self.paints)
            self.mark, self._open = mark, NO_RUN

    def _replace(self, marked: _Marked, given: str) -> None:
        """Put ActualText once in the place of the glyphs, or of the picture, that it stands for."""
        from . import actual_text

        self._replacing = False
        self.close_run()
        replaced, text = self.runs[marked.runs :], readable(given)
        del self.runs[marked.runs :]
        self.toolbox.pdf.budget.spend(len(text))
        if not text.strip() or (text == SOFT_HYPHEN and not replaced):
            if text.isspace() and self.runs:
                self.runs[-1].text += " "
        elif replaced:
            self.runs.append(run := actual_text.for_runs(text, replaced))
            self.replacements.add(run)
            if text[0] != " " and self._shown.values and 0 < run.x0 - (start := self._shown.latest_x()) < run.size:
                run.x0 = start  # the font gives no text for the first glyph
        elif text in (NON_JOINER, JOINER):  # drawn as a space that takes no room
            if self.runs and not (run := self.runs[-1]).text.isascii():  # Latin words do without it
                is_behind = self._shown.values and self._shown.latest_x() < (run.x0 + run.x1) / 2
                run.text = text + run.text if is_behind else run.text + text
        elif len(self.paints) > marked.paints:
            run, box = actual_text.for_picture(text, self.paints[marked.paints :], self.mark, self.page)
            self._pictured.append((run, box, len(self.runs)))
            self.runs.append(run)
