"""A tagged formula's own source, in LaTeX or MathML. It counts if it is understood and spells the drawn glyphs.

It is read into a tree like any other formula, so none of its commands reach the output.
"""

from collections import Counter
from contextlib import suppress
from unicodedata import ucd_3_2_0 as unicode

from ...model.content import Run
from .atoms import STRETCHY
from .characters import characters
from .faces import Faces
from .from_latex import from_latex
from .from_mathml import from_mathml
from .symbols import COMMANDS, LARGE, MARKS, UNPRINTED
from .tree import Row, UnreadableError

LONGEST = 20_000  # characters
_ALIKE = str.maketrans("ϵϕϑϱ’'", "εφθρ′′")
# Signs that may be drawn as rules, or from any number of pieces.
_BUILT = frozenset([*STRETCHY - LARGE.keys(), *MARKS, *UNPRINTED, *".·⋅…⋯⋮⋱⏞⏟ \u0338\ufffd"])


def from_source(sources: list[str], runs: list[Run], faces: Faces) -> Row:
    """Empty if none serves."""
    drawn = _glyphs("".join([faces[run.style].lettering.sign(each).text for run in runs for each in run.text]))
    unknown = sum([run.text.count("\ufffd") for run in runs])
    for source in [each for each in sources if 0 < len(each) <= LONGEST]:
        with suppress(UnreadableError):
            row = from_mathml(source) if source.startswith("<") else from_latex(source)
            said = _glyphs(characters(row))
            if not drawn - said and (said - drawn).total() <= unknown:
                return row
    return ()


def _glyphs(text: str) -> Counter[str]:
    plain = unicode.normalize("NFKD", text.translate(_ALIKE))
    return Counter([COMMANDS.get(each, each) for each in plain if each not in _BUILT])
