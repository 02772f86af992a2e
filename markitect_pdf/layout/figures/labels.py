"""A page's text as its figures meet it: captions and prose, which bound them, and labels, which are theirs."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection
from math import inf
from typing import NamedTuple

from ...lexicon.amounts import is_amount
from ...lexicon.labels import caption_of
from ...model.geometry import Box, overlaps, padded, union
from ...model.limits import Budget
from ..styles import LARGE, SMALL_PRINT, TextStyle
from ..text.phrases import Phrase, by_x

_TEXT_LINE, _PASSAGE = 14, 3  # em of its own size; so many such lines on a shape make it their background
_LINE_PITCH = 1.7  # em between the lines of a passage, at most
_LEGEND = 2.5  # points by which the lines under a caption may be smaller
_TAB = 4.5  # em from a caption's number to its words
_LABEL_REACH, _LABEL_ROUNDS = 1.5, 4  # em; ticks, then the axis's title, then a legend
_TICK_REACH, _IN_LINE = 6.0, 1.0  # em from the drawing, and points from the edge of the last tick
_MOST_CAPTIONS = 50  # more make a list of figures
PANEL_LETTER = re.compile(r"\(?[a-zA-Z][.)]?")


class Caption(NamedTuple):
    box: Box
    of_figure: bool
    phrases: list[Phrase]


def _is_text_line(phrase: Phrase) -> bool:
    return phrase.x1 - phrase.x0 > _TEXT_LINE * phrase.size


class PageText:
    def __init__(self, phrases: list[Phrase], body: TextStyle, budget: Budget) -> None:
        """`phrases` are sorted by baseline."""
        self.phrases = phrases
        self.em = body.size
        self._baselines = [each.y for each in phrases]
        self._body = body
        self._budget = budget
        openers = [each for each in phrases if caption_of(each.text)]
        found = list(map(self._caption, openers[:_MOST_CAPTIONS]))
        self.captions = [each for each in found if caption_of(each.phrases[0].text) != "source"]
        self._in_captions = {phrase for caption in self.captions for phrase in caption.phrases}
        self._in_notes = {phrase for caption in found for phrase in caption.phrases}  # sources too

    def within(self, box: Box) -> list[Phrase]:
        """The phrases whose middle is in the box."""
        x0, y0, x1, y1 = box
        start = bisect_left(self._baselines, y0)
        end = bisect_right(self._baselines, y1 + self.em / 2, start)
        if start == end:
            return []
        self._budget.spend((end - start) >> 3)
        return [
            each for each in self.phrases[start:end] if 2 * x0 < each.x0 + each.x1 < 2 * x1 and y0 < each.middle < y1
        ]

    def _caption(self, opener: Phrase) -> Caption:
        own: list[Phrase] = []
        line = [opener]
        while line:
            line = self._whole_line(min(line, key=by_x))
            own += line
            line = [each for part in line for each in self._next_line(part, 1) if not caption_of(each.text)]
        return Caption(union([each.box for each in own]), caption_of(opener.text) == "figure", own)

    def _whole_line(self, first: Phrase) -> list[Phrase]:
        """A tab after the number, or wide spaces in a justified line, cut it into phrases."""
        line = [first]
        for each in sorted(self.within((first.x1, first.top, inf, first.y)), key=by_x):
            if each.order == line[-1].order + 1 and each.x0 - line[-1].x1 < _TAB * first.size:
                line.append(each)
        return line

    def _next_line(self, phrase: Phrase, down: int) -> list[Phrase]:
        """What stands in about its size right under it, or with -1 right above it."""
        top, bottom = sorted(phrase.middle + down * em * phrase.size for em in (0.5, _LINE_PITCH))
        return [
            each
            for each in self.within((-inf, top, inf, bottom))
            if -_LEGEND < each.size - phrase.size < 1 and each.x0 < phrase.x1 and phrase.x0 < each.x1
        ]

    def _is_body_line(self, phrase: Phrase) -> bool:
        return _is_text_line(phrase) and phrase.size > SMALL_PRINT * self.em

    def holds_text(self, box: Box) -> bool:
        """A passage or a caption, which no figure has inside it."""
        held = self.within(box)
        return sum(map(self._is_body_line, held)) >= _PASSAGE or not self._in_captions.isdisjoint(held)

    def is_prose(self, phrase: Phrase) -> bool:
        """A line of the body, of a caption, or of a passage in small print."""
        if self._is_body_line(phrase) or phrase in self._in_captions:
            return True
        neighbours = (each for down in (1, -1) for each in self._next_line(phrase, down))
        return _is_text_line(phrase) and any(map(_is_text_line, neighbours))

    def has_prose(self, box: Box, besides: Box) -> bool:
        known = set(self.within(besides))
        across = self.within((-inf, box[1], inf, box[3]))
        return any(each not in known and overlaps(each.box, box) and self.is_prose(each) for each in across)

    def is_title(self, phrase: Phrase) -> bool:
        ratio = phrase.size / self.em
        stands_out = ratio >= LARGE or (ratio > SMALL_PRINT and phrase.runs[0].style.bold)
        return stands_out and not PANEL_LETTER.fullmatch(phrase.text) and not is_amount(phrase.text)

    def may_be_label(self, phrase: Phrase) -> bool:
        """Of what is printed inside a figure."""
        return not (self.is_prose(phrase) or phrase in self._in_notes)

    def labels_around(self, box: Box, taken: Collection[Phrase]) -> list[Phrase]:
        found: list[Phrase] = []
        taken = set(taken)
        for _ in range(_LABEL_ROUNDS):
            close, far = padded(box, _LABEL_REACH * self.em), padded(box, _TICK_REACH * self.em)
            new = [
                each
                for each in self.within((-inf, far[1], inf, far[3]))
                if each not in taken
                and (overlaps(each.box, close) or (overlaps(each.box, far) and _is_next_tick(each, found)))
                and self._is_label(each)
            ]
            if not new:
                break
            found += new
            taken.update(new)
            box = union([box, *(each.box for each in new)])
        return found

    def _is_label(self, phrase: Phrase) -> bool:
        """Short, not set like the body or a heading, and no part of a caption or a passage."""
        style, ratio = phrase.runs[0].style, phrase.size / self.em
        if _is_text_line(phrase) or phrase in self._in_notes or ratio >= LARGE:
            return False
        if any(_is_text_line(each) and each.size == phrase.size for each in self._next_line(phrase, -1)):
            return False
        is_like_body = ratio > SMALL_PRINT and (style.bold or style.italic or style.font == self._body.font)
        return not is_like_body or is_amount(phrase.text) or PANEL_LETTER.fullmatch(phrase.text) is not None


def _is_next_tick(phrase: Phrase, labels: list[Phrase]) -> bool:
    """A number in line with another, on a scale that reaches beyond the drawing."""
    return is_amount(phrase.text) and any(
        abs(each.x1 - phrase.x1) < _IN_LINE and is_amount(each.text) for each in labels
    )
