"""What all pages know of formulas: the test for whether there are any, and the run that stands for one."""

import re

from ...model.blocks import Block
from ...model.content import ASCENT, DESCENT, PageContent, Run
from ...model.patterns import lazy
from .phrases import Phrase

# TeX's families by their abbreviations, and all that call themselves so.
MATHS_FONT = re.compile(
    r"math|^(?:cm(?:mi|b?sy|ex)|ms[ab]m|eu(?:[rfs][mb]|ex)|rsfs|stmary|esint|bbm|bbold|dsrom|kp--m|mt2?(?:mi|sy|ex))"
    r"|^(?:r|n|new)?[tp]xb?(?:mi|sy|ex)|^r[tp]x[rb]$",
    re.IGNORECASE,
)
# These serve equation editors, but more often bullets, units and a Greek letter in prose.
SYMBOL_FONT = re.compile(r"^(?:open|mt-?)?symbol|^standardsym|^mt-?extra", re.IGNORECASE)
MATHS_LETTER = re.compile("[\U0001d400-\U0001d7ff]")
_OF_EQUATIONS = lazy("[=∑∏∫√∂∇∈⊂⊆]")


class Formula(Run):
    """A whole formula. Its text is its characters in reading order."""

    __slots__ = ("block", "latex", "parts")

    latex: str  # empty if it could not be read; with a space at its end if it goes on in the next line
    block: Block | None  # if it is displayed
    parts: list[Run]  # that it stands for

    @property
    def top(self) -> float:
        return min([run.y - ASCENT * run.size for run in self.parts])

    @property
    def bottom(self) -> float:
        return max([run.y + DESCENT * run.size for run in self.parts])

    def cut(self, start: int, end: int) -> Run | None:
        """It is never cut: all of it goes with its start."""
        return None if start else self


def extra_pitch(above: list[Phrase], below: list[Phrase]) -> float:
    """How far two lines may have been moved apart to make room for their formulas."""
    upper, lower = ([run for each in line for run in each.runs if type(run) is Formula] for line in (above, below))
    drops = [run.bottom - run.y - DESCENT * run.size for run in upper]
    rises = [run.y - ASCENT * run.size - run.top for run in lower]
    return max([0.0, *drops]) + max([0.0, *rises])


def has_maths(content: PageContent) -> bool:
    fonts = {style.font for style in {run.style for run in content.runs}}
    if any(map(MATHS_FONT.search, fonts)):
        return True
    symbolic = set(filter(SYMBOL_FONT.search, fonts))
    if symbolic and any(_OF_EQUATIONS.search(run.text) for run in content.runs if run.style.font in symbolic):
        return True
    if any(tag.containers and tag.within("Formula") for tag in content.tags.values()):
        return True
    return MATHS_LETTER.search("".join([run.text for run in content.runs if not run.text.isascii()])) is not None
