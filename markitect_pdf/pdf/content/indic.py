"""Indic signs that are drawn in another order than they are written: vowels before a cluster, and the reph after."""

import re
from unicodedata import ucd_3_2_0 as unicode

from ...model.content import Measured, Run

_BLOCKS = range(0x900, 0xD80, 0x80)  # Devanagari to Malayalam, which share one layout
_CONSONANT = "[" + "".join(f"{chr(b + 0x15)}-{chr(b + 0x39)}{chr(b + 0x58)}-{chr(b + 0x5F)}" for b in _BLOCKS) + "]"
_NUKTA = "[" + "".join(chr(block + 0x3C) for block in _BLOCKS) + "]"
# Tamil shows its virama, and joins no clusters.
_VIRAMA = "[" + "".join(chr(block + 0x4D) for block in _BLOCKS if block != 0xB80) + "]"
_BEFORE = "[\u093f\u09bf\u09c7\u09c8\u0a3f\u0abf\u0b47\u0bc6-\u0bc8\u0d46-\u0d48]"
_SECOND_PART = "[\u09be\u09d7\u0b3e\u0bbe\u0bd7\u0d3e]"  # of a vowel that is drawn on both sides
_CLUSTER = f"(?:{_CONSONANT}{_NUKTA}?{_VIRAMA}){{0,4}}{_CONSONANT}{_NUKTA}?"
_DRAWN = re.compile(f"({_BEFORE})({_CLUSTER})({_SECOND_PART})?")
# A reph is RA and a virama at the start of a cluster, drawn as a hook over the syllable's end.
_REPH_BLOCKS = 0x900, 0x980, 0xA80, 0xB00  # Devanagari, Bengali, Gujarati and Oriya
_SIGN = "[" + "".join(f"{chr(b + 1)}-{chr(b + 3)}{chr(b + 0x3E)}-{chr(b + 0x4C)}" for b in _REPH_BLOCKS) + "]"
_REPH = "|".join(chr(block + 0x30) + chr(block + 0x4D) for block in _REPH_BLOCKS)
_LATE_REPH = re.compile(f"({_CLUSTER}{_SIGN}{{0,3}})({_REPH})({_SIGN}*)")
_NARROWEST_LETTER = 0.1  # em
_STRAY = re.compile(f"(?<!{_CONSONANT})(?<!{_NUKTA}){_BEFORE}(?={_CONSONANT})")


def restore_order(runs: list[Run]) -> None:
    """A font's text is in drawn order if a vowel ever stands where no consonant precedes it, or a reph is a hook."""
    drawn = {run.style.font for run in runs if _STRAY.search(run.text)}
    drawn |= {run.style.font for run in runs if any(_is_hook(run, found) for found in _LATE_REPH.finditer(run.text))}
    for run in runs:
        if run.style.font in drawn:
            vowels = _DRAWN.finditer(run.text)
            _rewrite(run, [(each, each[2] + unicode.normalize("NFC", each[1] + (each[3] or ""))) for each in vowels])
            rephs = _LATE_REPH.finditer(run.text)
            _rewrite(run, [(each, each[2] + each[1] + each[3]) for each in rephs if _is_hook(run, each)])


def _is_hook(run: Run, found: re.Match[str]) -> bool:
    """A RA that is written where it stands takes room, and no vowel sign follows its virama."""
    left, right = run.edges()[found.start(2)]
    return bool(found[3]) or right - left < _NARROWEST_LETTER * run.size


def _rewrite(run: Run, syllables: list[tuple[re.Match[str], str]]) -> None:
    """Each character of a syllable that is put in order has the edges of the whole syllable."""
    if not syllables:
        return
    drawn, text, edges, done = run.edges(), "", [], 0
    for found, syllable in syllables:
        start, end = found.span()
        lefts, rights = zip(*drawn[start:end], strict=True)
        text += run.text[done:start] + syllable
        edges += drawn[done:start] + [(min(lefts), max(rights))] * len(syllable)
        done = end
    run.text = text + run.text[done:]
    run.source = Measured(run.text, edges + drawn[done:])
