"""Indic vowel signs that are drawn before their consonants, but written after them."""

import re
from collections.abc import Callable
from unicodedata import ucd_3_2_0 as unicode

from ...model.content import Measured, Run

_BLOCKS = range(0x900, 0xD80, 0x80)  # Devanagari to Malayalam, which share one layout
_CONSONANT = "[" + "".join(f"{chr(b + 0x15)}-{chr(b + 0x39)}{chr(b + 0x58)}-{chr(b + 0x5F)}" for b in _BLOCKS) + "]"
_NUKTA = "[" + "".join(chr(block + 0x3C) for block in _BLOCKS) + "]"
# Tamil shows its virama, and joins no clusters.
_VIRAMA = "[" + "".join(chr(block + 0x4D) for block in _BLOCKS if block != 0xB80) + "]"
_BEFORE = "[\u093f\u09bf\u09c7\u09c8\u0a3f\u0abf\u0b47\u0bc6-\u0bc8\u0d46-\u0d48]"
_SECOND_PART = "[\u09be\u09d7\u0b3e\u0bbe\u0bd7\u0d3e]"  # of a vowel that is drawn on both sides
_DRAWN = re.compile(f"({_BEFORE})((?:{_CONSONANT}{_NUKTA}?{_VIRAMA}){{0,4}}{_CONSONANT}{_NUKTA}?)({_SECOND_PART})?")
_STRAY = re.compile(f"(?<!{_CONSONANT})(?<!{_NUKTA}){_BEFORE}(?={_CONSONANT})")


def restore_order(runs: list[Run]) -> None:
    """A font's text is in drawn order if such a sign ever stands where no consonant precedes it."""
    drawn = {run.style.font for run in runs if _STRAY.search(run.text)}
    for run in runs:
        if run.style.font in drawn and _DRAWN.search(run.text):
            _rewrite(run, _DRAWN, lambda found: found[2] + unicode.normalize("NFC", found[1] + (found[3] or "")))


def _rewrite(run: Run, pattern: re.Pattern[str], written: Callable[[re.Match[str]], str]) -> None:
    """Each character of a syllable that is put in order has the edges of the whole syllable."""
    drawn, text, edges, done = run.edges(), "", [], 0
    for found in pattern.finditer(run.text):
        start, end, syllable = *found.span(), written(found)
        lefts, rights = zip(*drawn[start:end], strict=True)
        text += run.text[done:start] + syllable
        edges += drawn[done:start] + [(min(lefts), max(rights))] * len(syllable)
        done = end
    run.text = text + run.text[done:]
    run.source = Measured(run.text, edges + drawn[done:])
