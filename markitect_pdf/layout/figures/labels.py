"""A page's text as its figures meet it: captions and prose, which bound them, and labels, which are theirs.

Lengths are in em.
"""

from collections.abc import Collection
from functools import cached_property
from math import inf
from typing import NamedTuple

from ...lexicon.amounts import is_amount
from ...lexicon.labels import PANEL_LETTER, caption_of
from ...lexicon.numbers import is_item_number
from ...lexicon.sentences import has_word
from ...model.content import Tag, TextStyle
from ...model.decisions import Decision, Reason, because, weigh
from ...model.geometry import Box, overlaps, padded, union
from ...model.limits import Budget
from ..cards import card_under
from ..styles import LARGE, SMALL_PRINT
from ..text.nearby import TextIndex
from ..text.phrases import WRAP_PITCH, Phrase, by_x

_PASSAGE = 3  # so many lines of prose on a shape make it their background
_NARROW_PASSAGE = 5  # lines: no label has so many
_LINE_PITCH = 1.7  # between the lines of a passage, at most
_SMALLER, _LARGER = 0.28, 0.1  # than a line, the next of its passage. A caption's legend may be in small print
_TAB = 4.5  # from a caption's number to its words
_LABEL_REACH, _LABEL_ROUNDS = 1.5, 4  # ticks, then the axis's title, then a legend
_TICK_REACH, _IN_LINE = 6.0, 0.1  # from the drawing, and from the edge of the last tick
_NAME_LINES = 4  # of a name and its value
_BANNER = 1.5  # times the body's size
_MOST_CAPTIONS = 50  # more make a list of figures
_MOST_PHRASES = 30  # of three words or more: an infographic with more has headings and lists, which stay text


class AsLabel(Reason):
    INSIDE = 6, "is printed in a figure"
    BESIDE = 1, "is printed beside a figure"
    VALUE = 2, "is a value, or the letter of a panel"
    NAMES_VALUE = 3, "names the value under it"
    LIKE_BODY = -2, "is set like the body or a heading"
    LARGE_PRINT = -3, "is larger than the body"
    WIDE = -3, "is as long as a line of prose"
    LAST_LINE = -3, "ends the paragraph above it"
    BY_PHOTOGRAPH = -3, "stands beside a photograph, which has no scales"
    OFF_CARD = -2, "is on another card than the figure, or on none"
    BANNER = -2, "is bold words, far larger than the body"
    TITLE = -4, "is the title of a figure that has no caption"
    SECTION_NUMBER = -9, "numbers the title after it"
    PASSAGE = -6, "is a line of a passage"
    TAGGED = -9, "is tagged as a heading or a list item"
    NOTE = -9, "belongs to a caption or a source"


class Caption(NamedTuple):
    box: Box
    names: str | None  # a figure, a table or a source
    phrases: list[Phrase]


class FigureText(TextIndex[Phrase]):
    def __init__(
        self, phrases: list[Phrase], body: TextStyle, tags: dict[int, Tag], cards: list[Box], budget: Budget
    ) -> None:
        super().__init__(phrases, budget)
        self.em = body.size
        self._body = body
        self._tags = tags
        self._cards = cards

    @cached_property
    def _notes(self) -> list[Caption]:
        return list(map(self._caption, [each for each in self.every if caption_of(each.text)][:_MOST_CAPTIONS]))

    @cached_property
    def captions(self) -> list[Caption]:
        return [each for each in self._notes if each.names != "source"]

    @cached_property
    def _in_captions(self) -> set[Phrase]:
        return {phrase for caption in self.captions for phrase in caption.phrases}

    @cached_property
    def _in_notes(self) -> set[Phrase]:
        return {phrase for note in self._notes for phrase in note.phrases}

    def _caption(self, opener: Phrase) -> Caption:
        own: list[Phrase] = []
        line = [opener]
        while line:
            line = self._whole_line(min(line, key=by_x))
            own += line
            line = [each for part in line for each in self._next_line(part, 1) if not caption_of(each.text)]
        return Caption(union([each.box for each in own]), caption_of(opener.text), own)

    def _whole_line(self, first: Phrase) -> list[Phrase]:
        """A tab after the number, or wide spaces in a justified line, cut it into phrases. The next column is prose."""
        line = [first]
        for each in sorted(self.within((first.x1, first.top, inf, first.y)), key=by_x):
            last = line[-1]
            if each.x0 - last.x1 < _TAB * first.size and not (last.is_prose or caption_of(each.text)):
                line.append(each)
        return line

    def _next_line(self, phrase: Phrase, down: int) -> list[Phrase]:
        """What stands in about its size right under it, or with -1 right above it."""
        size, middle = phrase.size, phrase.middle
        near, far = middle + down * size / 2, middle + down * _LINE_PITCH * size
        found = self.over((phrase.x0, near, phrase.x1, far) if down > 0 else (phrase.x0, far, phrase.x1, near))
        return [each for each in found if -_SMALLER * size < each.size - size < _LARGER * size]

    def are_text(self, held: list[Phrase]) -> bool:
        """A passage or a caption, which no figure has inside it."""
        small = SMALL_PRINT * self.em
        prose = [each for each in held if each.size > small and each.is_prose]
        return len(prose) >= _PASSAGE or (bool(held) and not self._in_captions.isdisjoint(held))

    def is_in_passage(self, phrase: Phrase) -> bool:
        """A line of the body, of a caption, or of several in small print."""
        if phrase.is_prose and (
            phrase.size > SMALL_PRINT * self.em
            or any(each.is_prose for down in (1, -1) for each in self._next_line(phrase, down))
        ):
            return True
        return phrase in self._in_captions or self._is_in_narrow_column(phrase)

    def _is_in_narrow_column(self, phrase: Phrase) -> bool:
        """Some lines of the body's size start where it does, and go on with one sentence."""
        if phrase.size < SMALL_PRINT * self.em or " " not in phrase.text:
            return False
        lines = [phrase]
        for down in (1, -1):
            line = phrase
            while len(lines) < _NARROW_PASSAGE and (
                near := [each for each in self._next_line(line, down) if abs(each.x0 - phrase.x0) < _IN_LINE * self.em]
            ):
                lines.append(line := near[0])
        return len(lines) == _NARROW_PASSAGE and 2 * sum(
            [each.text[0].islower() and " " in each.text for each in lines]
        ) > len(lines)

    def has_prose(self, box: Box, besides: Box) -> bool:
        known = set(self.within(besides))
        return any(each not in known and self.is_in_passage(each) for each in self.over(box))

    def is_title(self, phrase: Phrase) -> bool:
        ratio = phrase.size / self.em
        return (ratio >= LARGE or (ratio > SMALL_PRINT and phrase.runs[0].style.bold)) and not _is_value(phrase)

    def labels(self, box: Box, taken: Collection[Phrase], is_drawn: bool, has_caption: bool) -> dict[Phrase, Decision]:
        """The phrases in and around a figure, each with whether it is a label."""
        found = {each: self._as_label(each, True, True, has_caption) for each in self.within(box) if each not in taken}
        if sum([each.text.count(" ") > 1 for each, is_label in found.items() if is_label]) > _MOST_PHRASES:
            return {}
        ticks: list[float] = []  # their right edges: a scale may reach beyond the drawing
        card = card_under(box, self._cards)
        for _ in range(_LABEL_ROUNDS):
            close = padded(box, _LABEL_REACH * self.em)
            near = [
                each for each in self.over(padded(box, _TICK_REACH * self.em)) if not (each in found or each in taken)
            ]
            near = [each for each in near if overlaps(each.box, close) or self._is_in_scale(each, ticks)]
            for each in near:
                is_off_card = not has_caption and card_under(each.box, self._cards) != card
                found[each] = self._as_label(each, False, is_drawn, has_caption, is_off_card)
            found |= self._names(found, taken) if is_drawn else {}
            if not (new := [each for each in near if found[each]]):
                break
            ticks += [each.x1 for each in new if is_amount(each.text)]
            box = union([box, *(each.box for each in new)])
        return found

    def _names(self, found: dict[Phrase, Decision], taken: Collection[Phrase]) -> dict[Phrase, Decision]:
        """The few short lines that stand closely over a value."""
        names: dict[Phrase, Decision] = {}
        for value in [each for each, is_label in found.items() if is_label and each.text[-1] in "%)"]:
            stack = [value]
            while len(above := self._over(stack[-1])) == 1 and len(stack) <= _NAME_LINES:
                stack += above
            if len(stack) <= _NAME_LINES and not any(each.is_prose or each in taken for each in stack):
                names |= {each: because(AsLabel.NAMES_VALUE) for each in stack if not found.get(each)}
        return names

    def _over(self, phrase: Phrase) -> list[Phrase]:
        y, size = phrase.middle, phrase.size
        return self.over((phrase.x0, y - WRAP_PITCH * size, phrase.x1, y - size / 2))

    def _numbers_title(self, phrase: Phrase) -> bool:
        after = self._whole_line(phrase)[1:2] if is_item_number(phrase.text) else []
        return any(each.runs[0].style is phrase.runs[0].style and self.is_title(each) for each in after)

    def _is_in_scale(self, phrase: Phrase, ticks: list[float]) -> bool:
        return any(abs(x1 - phrase.x1) < _IN_LINE * self.em for x1 in ticks) and is_amount(phrase.text)

    def _as_label(
        self, phrase: Phrase, is_inside: bool, is_drawn: bool, has_caption: bool, is_off_card: bool = False
    ) -> Decision:
        style, ratio, is_note = phrase.runs[0].style, phrase.size / self.em, phrase in self._in_notes
        tag = self._tags.get(phrase.mark)
        if tag and (tag.is_heading or (tag.item and not tag.within("Figure"))):
            return because(AsLabel.TAGGED)
        if is_inside and ratio <= SMALL_PRINT and not (is_note or phrase.is_prose):
            return because(AsLabel.INSIDE)
        return weigh(
            {
                AsLabel.INSIDE: is_inside,
                AsLabel.BESIDE: not is_inside,
                AsLabel.VALUE: _is_value(phrase),
                AsLabel.LIKE_BODY: ratio > SMALL_PRINT
                and (style.bold or style.italic or style.font == self._body.font),
                AsLabel.LARGE_PRINT: ratio >= LARGE,
                AsLabel.OFF_CARD: is_off_card,
                AsLabel.BANNER: ratio >= _BANNER and style.bold and " " in phrase.text and has_word(phrase.text),
                AsLabel.WIDE: phrase.is_prose,
                AsLabel.LAST_LINE: any(
                    each.is_prose and each.size == phrase.size for each in self._next_line(phrase, -1)
                ),
                AsLabel.BY_PHOTOGRAPH: not (is_drawn or PANEL_LETTER.fullmatch(phrase.text)),
                AsLabel.TITLE: not has_caption and self.is_title(phrase),
                AsLabel.SECTION_NUMBER: style.bold and self._numbers_title(phrase),
                AsLabel.PASSAGE: self.is_in_passage(phrase),
                AsLabel.NOTE: is_note,
            }
        )


def _is_value(phrase: Phrase) -> bool:
    return is_amount(phrase.text) or PANEL_LETTER.fullmatch(phrase.text) is not None
