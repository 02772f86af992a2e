"""Text that flows round both sides of a picture. Each of its lines has two halves. Lengths are in em."""

from itertools import pairwise

from ...lexicon.sentences import continues
from ...model.geometry import Box
from ..text.phrases import Phrase, between_baselines

_REACH = 12  # from a picture to the end of a half, which may be ragged
_FEWEST_LINES = 2
_NEAR = 3  # over or under the picture, where a whole line shows that there is one column


def joined_round(pictures: list[Box], phrases: list[Phrase]) -> list[Phrase]:
    """`phrases` are sorted by baseline. A left half takes the right one's runs."""
    taken: set[Phrase] = set()
    for box in pictures:
        for left, right in _halves(box, phrases):
            left.extend(right)
            taken.add(right)
    return [each for each in phrases if each not in taken] if taken else phrases


def _halves(box: Box, phrases: list[Phrase]) -> list[tuple[Phrase, Phrase]]:
    left, top, right, bottom = box
    reach = _NEAR * phrases[0].size if phrases else 0
    near = between_baselines(phrases, top - reach, bottom + reach)
    pairs = [
        (a, b)
        for a, b in pairwise(near)
        if b.order == a.order + 1
        and (a.y, a.size) == (b.y, b.size)
        and -a.size < left - a.x1 < _REACH * a.size
        and -a.size < b.x0 - right < _NEAR * a.size
    ]
    going_on = sum([continues(a.text, b.text) for a, b in pairs])
    is_one_column = going_on >= _FEWEST_LINES and any(each.x0 < left and right < each.x1 for each in near)
    return pairs if is_one_column and 2 * going_on >= len(pairs) else []
