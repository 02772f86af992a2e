"""Put the ActualText of structure elements in the place of their content. Marked content has its own, in `content`."""

from itertools import pairwise

from ..model.characters import UNKNOWN
from ..model.content import Run
from .content import actual_text
from .document.tags import ActualText, Tags
from .drawn import Drawn
from .fonts.unicode import is_private, readable

_MOST_LINES = 2  # as of a hyphenated word. More keep their readable glyphs, which one run could not lay out


def with_actual_text(drawn: Drawn, tags: Tags) -> Drawn:
    canvas = drawn.canvas
    texts = tags.actual_texts(drawn.page.entries, dict.fromkeys([*[run.mark for run in canvas.runs], *canvas.painted]))
    if not texts:
        return drawn
    # What stands for text that cannot be seen would give it away.
    done = {texts[run.mark].element for run in drawn.hidden if run.mark in texts}
    contents: dict[int, list[Run]] = {}
    for run in drawn.visible:
        if run.mark in texts and texts[run.mark].element not in done:
            contents.setdefault(texts[run.mark].element, []).append(run)
    instead: dict[Run, list[Run]] = {}
    for runs in contents.values():
        text = _text(drawn, texts[runs[0].mark])
        if _is_better(text, runs):
            instead |= {run: [] for run in runs} | {runs[0]: [actual_text.for_runs(text, runs)]}
    visible = [each for run in drawn.visible for each in instead.get(run, [run])]
    return drawn._replace(visible=_with_pictures(drawn, visible, texts, {*done, *contents}))


def _text(drawn: Drawn, actual: ActualText) -> str:
    drawn.canvas.toolbox.pdf.budget.spend(len(actual.text))
    return readable(actual.text)


def _is_better(text: str, runs: list[Run]) -> bool:
    """Glyphs that spell the same have their styles and places to add."""
    shown = "".join([run.text for run in runs]).replace(" ", "")
    if not text.strip() or shown == text.replace(" ", ""):
        return False
    lines = 1 + sum([not actual_text.in_one_line(*pair) for pair in pairwise(runs)])
    return lines <= _MOST_LINES or 2 * sum([each == UNKNOWN or is_private(each) for each in shown]) > len(shown)


def _with_pictures(drawn: Drawn, runs: list[Run], texts: dict[int, ActualText], done: set[int]) -> list[Run]:
    """Add a run for each other element that only paints, before the run that was drawn next."""
    canvas, kept = drawn.canvas, set(runs)
    added: dict[Run | None, list[Run]] = {}
    for mark, span in canvas.painted.items():
        if mark in texts and texts[mark].element not in done and (paints := canvas.paints[span]):
            done.add(texts[mark].element)
            if (text := _text(drawn, texts[mark])).strip():
                at = paints[0].runs_before
                before, after = canvas.runs[max(0, at - 1) : at], canvas.runs[at : at + 1]
                run, box = actual_text.for_picture(text, paints, mark, canvas.page)
                actual_text.set_in_line(run, box, before, after)
                added.setdefault(next(iter(kept.intersection(after)), None), []).append(run)
    return [each for run in runs for each in (*added.get(run, ()), run)] + added.get(None, [])
