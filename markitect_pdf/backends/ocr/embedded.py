"""Pictures on a page of text: which may hold words, and which of the words read in one are to be believed."""

import re
from typing import NamedTuple

from ...model.content import PageContent
from ...model.geometry import Box, area, intersection, overlaps, padded, union
from .typography import SetWord
from .words import DOUBTFUL, confidence

SURE = 0.8  # confidence: what is read into a photograph has less
_SMALLEST_PICTURE = 60, 9  # points: a few words on one line
_TILE_GAP, _MOST_IMAGES = 1.0, 2000  # points between the strips of one picture; more images are a pattern
_FEWEST_WORDS, _MORE_THAN_A_LOGO = 4, 10
_MARGIN = 0.15  # of the page's height, where logos stand
_LOGO_SIZES = 1.6  # times: a logo's name is so much larger than its slogan
_ALL_TEXT = 0.25  # of a picture's ink, that may be unread: with more it is a figure, and its words are labels
_WORD = re.compile(r"\w\w")


class Belief(NamedTuple):
    words: list[SetWord]
    is_text: bool  # and no figure
    is_unread_text: bool = False


def pictures_of(content: PageContent) -> list[Box]:
    """The images that are large enough to hold words."""
    pictures: list[Box] = []
    for image in content.drawing.images[:_MOST_IMAGES]:
        box = intersection(image, (0, 0, content.width, content.height))
        if area(box):
            near = [each for each in pictures if overlaps(padded(each, _TILE_GAP), box)]
            pictures = [*(each for each in pictures if each not in near), union([box, *near])]
    width, height = _SMALLEST_PICTURE
    return [box for box in pictures if box[2] - box[0] >= width and box[3] - box[1] >= height]


def believed(words: list[SetWord], picture: Box, unread: float, page_height: float) -> Belief:
    sure = [word for word in words if word.confidence >= SURE and _WORD.search(word.text)]
    if confidence(words) < DOUBTFUL or unread >= _ALL_TEXT:
        is_unread_text = confidence(words) < DOUBTFUL and unread < 2 * _ALL_TEXT and len(words) >= _MORE_THAN_A_LOGO
        are_labels = len(sure) >= _MORE_THAN_A_LOGO and 3 * len(sure) > len(words)
        return Belief(sure * are_labels, False, is_unread_text and not are_labels)
    if len(sure) < _MORE_THAN_A_LOGO:
        in_margin = picture[3] < _MARGIN * page_height or picture[1] > (1 - _MARGIN) * page_height
        sizes = [word.size for word in words]
        if len(sure) < _FEWEST_WORDS or in_margin or max(sizes) > _LOGO_SIZES * min(sizes):
            return Belief([], False)
    return Belief(words, True)
