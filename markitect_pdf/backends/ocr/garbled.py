"""Which of a garbled page's runs are the garbled ones."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ...model.content import Run, Style
from ...quality.plausibility import is_implausible, is_legacy_font, unknown_characters
from ...quality.signs import signs

_FEW = 100  # characters of one font, which may be too few to judge it by


class GarbledRuns(NamedTuple):
    runs: list[Run]  # all of the page's, cut so that each is garbled or not as a whole
    garbled: list[list[Run]]  # by font
    unproven: list[list[Run]]  # fonts with too little text to judge, on a page that is mostly garbled


def text_of(runs: Iterable[Run]) -> str:
    return " ".join(run.text for run in runs)


def _is_garbled(font: str, text: str) -> bool:
    return (
        2 * unknown_characters(text) > len(text) - text.count(" ") or is_implausible(text) or is_legacy_font(font, text)
    )


def garbled_runs(runs: list[Run]) -> GarbledRuns:
    fonts: dict[str, list[Run]] = {}
    styles: dict[Style, list[Run]] = {}  # two subsets may have one name
    for run in runs:
        fonts.setdefault(run.style.font, []).append(run)
        styles.setdefault(run.style, []).append(run)
    bad_fonts = {font for font, own in fonts.items() if _is_garbled(font, text_of(own))}
    bad = {
        style
        for style, own in styles.items()
        if _is_garbled(style.font, text := text_of(own)) or (style.font in bad_fonts and len(text) < _FEW)
    }
    harmless = signs(runs)
    parts: list[Run] = []
    garbled: dict[str, list[Run]] = {}
    for run in runs:
        if unknown_characters(run.text) == harmless.get(run) == len(run.text.replace(" ", "")):
            own, wrong = [run], []
        elif run.style in bad:
            own = wrong = [run]
        elif unknown_characters(run.text) > harmless.get(run, 0):
            own = [part for word in re.finditer(r" *[^ ]+ *", run.text) if (part := run.cut(*word.span()))]
            wrong = [part for part in own if unknown_characters(part.text)]
        else:
            own, wrong = [run], []
        parts += own
        if wrong:
            garbled.setdefault(run.style.font, []).extend(wrong)
    mostly = 2 * sum(len(text_of(own)) for own in garbled.values()) > len(text_of(runs))
    short = [own for font, own in fonts.items() if font not in garbled and len(text_of(own)) < _FEW]
    return GarbledRuns(parts, list(garbled.values()), [own for own in short if mostly and max(text_of(own)) < "\u0250"])
