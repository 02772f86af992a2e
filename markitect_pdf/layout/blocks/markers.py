"""A bullet is whatever sign opens several lines alike, also one that the lexicon does not list. Lengths are in em."""

from ...lexicon.numbers import may_be_bullet
from ...lexicon.sentences import has_word
from ..text.lines import SET_OFF, Line

_SAME_START = 0.3
_MOST_ITEMS = 200  # with one sign, that are compared


def learn_bullets(lines: list[Line]) -> None:
    """The lines' signs stand at one place, and so do their texts. One at least has a tab, or a line hangs from it."""
    alike: dict[str, list[tuple[Line, float, bool]]] = {}
    for at, line in enumerate(lines):
        if (
            not line.has_bullet
            and (line.text[1:2] == " " or not line.text[0].isalnum())
            and (start := _text_start(line))
        ):
            is_hanging = any(abs(each.x0 - start) < _SAME_START * line.size for each in lines[at + 1 : at + 2])
            is_tabbed = start - line.x0 > (1 + SET_OFF) * line.size
            alike.setdefault(line.text[0], []).append((line, start, is_hanging or is_tabbed))
    for found in alike.values():
        for line, start, _ in found[:_MOST_ITEMS]:
            slack = _SAME_START * line.size
            peers = [shows for each, x, shows in found[:_MOST_ITEMS] if abs(each.x0 - line.x0) + abs(x - start) < slack]
            if len(peers) > 1 and any(peers):
                line.marker, line.has_bullet = line.text.removesuffix(line.text[1:].lstrip()), True


def _text_start(line: Line) -> float:
    """After a sign that may be a bullet; else 0. A letter may be one in a font of its own."""
    text = line.text
    if not (has_word(text) and text[1:].lstrip(' "“„«「『(（')[0].isalpha()):
        return 0.0
    runs = [run for phrase in line.phrases for run in phrase.runs]
    sign, *rest = runs[::-1] if line.frame.right_to_left else runs
    is_disguised = text[0].islower() and sign.style.font != line.font and not (sign.style.italic or sign.style.mono)
    if not (rest and len(sign.text.strip()) == 1 and (is_disguised or may_be_bullet(text[0]))):
        return 0.0
    return -rest[0].x1 if line.frame.right_to_left else rest[0].x0
