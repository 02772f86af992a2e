"""What of a reading joins the page's own text.

Sound text always stays. Garbled text goes only where OCR has read something credible in its place.
"""

from difflib import SequenceMatcher
from typing import NamedTuple

from ...model.content import Drawing, PageContent, Run
from ...model.geometry import Box, Matrix, area, intersection, overlaps, rotation, transform
from .embedded import SURE, believed
from .garbled import GarbledRuns, text_of
from .lines import drawn_text, runs_of
from .recognition import Recognition, box_of
from .typography import SetWord
from .words import DOUBTFUL, confidence, has_middle_in

_LIKE_SIZE = 2.0  # times: text that is so much larger than a word is a stamp over it
_SAME_TEXT = 0.6  # of the characters


class Merged(NamedTuple):
    content: PageContent
    added: list[SetWord]
    refused: list[SetWord]  # the reading of garbled text that stays


def is_same_text(a: str, b: str) -> bool:
    return SequenceMatcher(None, "".join(a.split()), "".join(b.split()), False).ratio() >= _SAME_TEXT


def _moved(box: Box, matrix: Matrix | None) -> Box:
    """Shifted as its middle is, and not turned."""
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    new_x, new_y, _, _ = transform((x, y, x, y), matrix) if matrix else (x, y, x, y)
    return transform(box, (1, 0, 0, 1, new_x - x, new_y - y))


class _Hosts:
    """The page's own runs, by the bands of the page that they cross."""

    _BAND = 16  # points

    def __init__(self, runs: list[Run], height: float) -> None:
        self._bands: dict[int, list[tuple[Box, Run]]] = {}
        for run in runs:
            box = run.box()
            for band in range(int(max(0, box[1]) // self._BAND), int(min(height, box[3]) // self._BAND) + 1):
                self._bands.setdefault(band, []).append((box, run))

    def under(self, word: SetWord, skew: Matrix | None) -> Run | None:
        """The run that the word is a reading of."""
        box = _moved(box_of(word), skew)
        y = (box[1] + box[3]) / 2
        near = [
            (area(intersection(box, other)), run)
            for other, run in self._bands.get(int(y // self._BAND), ())
            if overlaps(box, other) and other[1] < y < other[3] and run.style.angle % 90 == 0
            if run.size < _LIKE_SIZE * word.size
        ]
        return max(near, key=lambda each: each[0])[1] if 3 * sum(each[0] for each in near) > area(box) else None


def _mended(
    own_runs: GarbledRuns, readings: dict[Run, list[SetWord]]
) -> tuple[list[Run], list[SetWord], list[SetWord]]:
    """Each word takes the place and the style of the garbled run that it lies on."""
    replaced: set[Run] = set()
    added: list[SetWord] = []
    refused: list[SetWord] = []
    for runs in (*own_runs.garbled, *own_runs.unproven):
        words = [word for run in runs for word in readings.get(run, ())]
        proven = any(runs is each for each in own_runs.garbled)
        if confidence(words) < (DOUBTFUL if proven else SURE):
            refused += words * proven
            continue
        read = [run for run in runs if run in readings]
        if not proven and is_same_text(text_of(read), " ".join(word.text for word in words)):
            continue
        added += words
        boxes = [box_of(word) for word in words]
        replaced.update(run for run in runs if run in readings or any(has_middle_in(run.box(), box) for box in boxes))
    mended: list[Run] = []
    for run in own_runs.runs:
        if run not in replaced:
            mended.append(run)
            continue
        for word in readings.get(run, ()):
            x0, _, x1, _ = transform(box_of(word), rotation(-run.style.angle))
            mended.append(Run(drawn_text(word), x0, x1, run.y, run.size, run.style, run.mark))
    return mended, added, refused


def _levelled(run: Run, skew: Matrix) -> Run:
    """Shifted against the skew, so that its box comes out where it was."""
    a, b, c, d, e, f = skew
    box = run.box()
    moved = _moved(box, (a, c, b, d, -e * a - f * b, -e * c - f * d))
    dx, dy, _, _ = transform((moved[0] - box[0], moved[1] - box[1]) * 2, rotation(-run.style.angle))
    return Run(run.text, run.x0 + dx, run.x1 + dx, run.y + dy, run.size, run.style, run.mark)


def _inside(drawing: Drawing, boxes: list[Box]) -> Drawing:
    def holds(box: Box) -> bool:
        return any(has_middle_in(box, each) for each in boxes)

    rules, fills, figures, images = drawing
    fills = [fill for fill in fills if holds(fill[0])]
    return Drawing([*filter(holds, rules)], fills, [*filter(holds, figures)], [*filter(holds, images)])


def merged(own: PageContent, own_runs: GarbledRuns, found: Recognition, pictures: list[Box] | None) -> Merged:
    """`pictures` are the first of the areas that were read; with None the whole page was."""
    hosts = _Hosts(own_runs.runs, own.height)
    readings: dict[Run, list[SetWord]] = {}
    new = []
    for word in found.words:
        if host := hosts.under(word, found.skew):
            readings.setdefault(host, []).append(word)
        else:
            new.append(word)
    runs, added, refused = _mended(own_runs, readings)
    if pictures is None:
        photographs = found.drawing.images
        new = [w for w in new if w.confidence >= SURE or not any(has_middle_in(box_of(w), box) for box in photographs)]
        runs = [_levelled(run, found.skew) for run in runs] if found.skew else runs
        content = own._replace(runs=runs + runs_of(new), drawing=found.drawing, artwork=(), shapes=(), skew=found.skew)
        return Merged(content, added + new, refused)
    texts = []
    for picture, unread in zip(pictures, found.unread, strict=False):
        words = [word for word in new if has_middle_in(box_of(word), picture)]
        credible, is_text, is_unread_text = believed(words, picture, unread, own.height)
        if credible:
            texts += [picture] * is_text
            added += credible
            runs += runs_of(credible)
        elif is_unread_text and found.advice:
            refused += words
    kept = [image for image in own.drawing.images if not any(has_middle_in(image, each) for each in texts)]
    artwork = [art for art in own.artwork if not any(has_middle_in(art.box, each) for each in texts)]
    rules, fills, figures, images = _inside(found.drawing, texts)
    drawing = Drawing(
        own.drawing.rules + rules, own.drawing.fills + fills, own.drawing.figures + figures, kept + images
    )
    return Merged(own._replace(runs=runs, drawing=drawing, artwork=artwork), added, refused)
