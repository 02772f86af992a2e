"""The runs that the author has tagged as formulas."""

import re
from collections.abc import Iterator

from ...model.content import Container, PageContent, Run
from .numbers import number_in

_MOST_UNTAGGED = 4  # runs inside a formula: some writers leave out the signs that they build
_WORD, _MOST_WORDS = re.compile(r"[a-z]{5,}|[0-9]{4,}"), 4  # some writers call any text box a formula


def tagged(runs: list[Run], content: PageContent) -> Iterator[range]:
    """An equation's number ends a formula, even if the tag goes on."""
    found: list[tuple[range, Container]] = []
    for at, run in enumerate(runs if content.tags else ()):
        if formula := (tag := content.tags.get(run.mark)) and tag.within("Formula"):
            place, last = found[-1] if found else (range(0), None)
            goes_on = (
                last == formula
                and at - place.stop <= _MOST_UNTAGGED
                and not any(number_in(runs[at - n : at]) for n in (1, 3))
            )
            found.append((range(found.pop()[0].start if goes_on else at, at + 1), formula))
    for place, _ in found:
        text = " ".join([runs[at].text for at in place])
        if len(_WORD.findall(text)) <= _MOST_WORDS + text.count("="):
            yield place
