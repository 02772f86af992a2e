"""Lines of styled text to one stretch of Markdown, HTML or plain text.

The lines are joined first, so that what needs escaping is judged in its whole context. Escapes and markup are then
edits at known offsets, which also tells where each line ends up.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from ..model.blocks import BOLD, CODE, ITALIC, MATH, NOTE_MARK, STRUCK, SUBSCRIPT, SUPERSCRIPT, Piece, TextLine, maker
from ..model.elements import LinePlace
from ..model.patterns import lazy
from ..model.scripts import HAS_SCRIPT_FORM, SCRIPT_FORMS
from . import maths

_Edit = tuple[int, int, int, str]  # offset, rank among edits there, characters replaced, new text
_CLOSE_ADDRESS, _CLOSE, _CLOSE_LINK, _OPEN_LINK, _OPEN, _OPEN_ADDRESS, _ESCAPE = range(7)

_STYLES = BOLD | ITALIC | STRUCK | CODE | SUPERSCRIPT | SUBSCRIPT
_RAISED_BY_NATURE = "*∗†‡§′″°◦∘®™©'’, "
_SPACES = lazy(r"[ \t]{2,}|\t")
_ALNUM = "0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f"
# A character that CommonMark could take for markup, in the company that makes it so.
_INLINE = lazy(
    r"[\\`*_\]<&~^](?:(?<=`)|(?<=\[\^)|(?<=\\)(?=[!-/:-@\[-`{-~\n]|\Z)|(?<=\*)(?:(?! )|(?<! \*))"
    rf"|(?<=_)(?:(?![{_ALNUM}])|(?<![{_ALNUM}]_))|(?<=\])(?=\()|(?<=<)(?=[!?/A-Za-z]|[^\s<>]{{1,80}}@)"
    r"|(?<=&)(?=#?[0-9A-Za-z]{1,32};)|(?<=~)(?:(?=~)|(?<=\S~)))"
)
# At the start of a line: the character to escape is the last one matched.
_BLOCK_START = lazy(
    r"\n(?:[0-9]{1,9}[.)](?=\s|\Z)|#(?=#{0,5}(?:\s|\Z))|>|[-+](?=\s|\Z)"
    r"|[-=:|](?=[-=:| \t]*(?:\n|\Z))|\[(?=[^\]]{0,999}\]:))"
)
_ADDRESS_END = r"[\w\u00c0-\u052f/=~-]|\(\w[\w.,-]*\)"  # brackets belong to an address only in pairs
_BARE_ADDRESS = lazy(rf"(?<![\w.])(?:(https?://)|www\.)(?:[.:?#@!$&+,%*]|{_ADDRESS_END})*(?:{_ADDRESS_END})", re.ASCII)
_SPACE = lazy(r"\s|\Z")
_RAISED_DIGIT = lazy("[⁰¹²³⁴-⁹]")
_NO_SIGNS = bytes([code for code in range(256) if code not in b"\\`*_]<>&~^|"])
_MAY_START_BLOCK = "0123456789#>-+=:|["
_ENTITIES = {"<": "&lt;", "&": "&amp;", ">": "&gt;"}
_EMPHASIS = {BOLD: "**", ITALIC: "*", BOLD | ITALIC: "***", STRUCK: "~~"}
_TAGS = {SUPERSCRIPT: "sup", SUBSCRIPT: "sub", STRUCK: "del", CODE: "code"}
_JOINS_MARKUP = frozenset("\\_*~<")  # or undoes it, when it stands next to it
_PUNCTUATION = frozenset(" \n!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~")


class Dialect(NamedTuple):
    """What the options say about writing."""

    normalizes: bool  # runs of space
    has_formulas: bool  # without, dollar signs mean nothing


VERBATIM = Dialect(normalizes=False, has_formulas=True)


class Stretch(NamedTuple):
    """Joined lines: their text, the styled stretches of it, and where each line is."""

    text: str
    spans: list[tuple[int, int, int, str]]  # start, end, marks, link
    lines: list[LinePlace]


_new_stretch = maker(Stretch)


def count_signs(text: str) -> int:
    """Of those that could be markup. Most text has none, which this shows several times faster than a pattern."""
    return len(text.encode("ascii", "ignore").translate(None, _NO_SIGNS))


def join(lines: Sequence[TextLine], separator: str, dialect: Dialect, unmarked: int = 0) -> Stretch:
    """`unmarked` are the styles that are left out."""
    normalize, gap = dialect.normalizes, len(separator)
    texts: list[str] = []
    spans: list[tuple[int, int, int, str]] = []
    places: list[LinePlace] = []
    at = 0
    for text, box, pieces in lines:
        if pieces:
            text = _join_spans(pieces, at, normalize, unmarked if dialect.has_formulas else unmarked | MATH, spans)
        elif normalize and ("  " in text or "\t" in text):
            text = _SPACES.sub(" ", text)
        texts.append(text)
        places.append((at, at := at + len(text), box))
        at += gap
    return _new_stretch((separator.join(texts), spans, places))


def _join_spans(
    pieces: Sequence[Piece], at: int, normalize: bool, unmarked: int, spans: list[tuple[int, int, int, str]]
) -> str:
    line = ""
    for text, marks, link in pieces:
        if normalize:
            text = _SPACES.sub(" ", text) if "  " in text or "\t" in text else text
            text = text[1:] if text[:1] == " " == line[-1:] else text
        marks &= ~unmarked
        if not (marks or link):
            line += text
            continue
        if marks & MATH:
            spans.append((at + len(line), at + len(line) + len(text), marks & ~_STYLES, link))
            marks, link = 0, ""
        if script := marks & SUPERSCRIPT or marks & SUBSCRIPT:
            if not text.strip(HAS_SCRIPT_FORM):
                text, marks = text.translate(SCRIPT_FORMS[script]), marks & ~script
            else:
                marks = script if text.strip(_RAISED_BY_NATURE) else marks & ~script
        if marks & NOTE_MARK:
            marks = NOTE_MARK
        if marks or link:
            # One mark at a time, the most important: nested markup would be fragile, and hard to read.
            marks = marks & STRUCK or marks & CODE or marks
            start = at + len(line)
            if spans and spans[-1][1:] == (start, marks, link):
                start = spans.pop()[0]
            spans.append((start, at + len(line) + len(text), marks, link))
        line += text
    return line


def plain(stretch: Stretch) -> str:
    """A power that has no Unicode form gets a caret, so that it does not run into the number before it."""
    text = stretch.text
    if not stretch.spans:
        return text
    powers = [
        start
        for start, _, marks, _ in stretch.spans
        if marks == SUPERSCRIPT and start and text[start - 1] in "0123456789" and text[start] in "0123456789+-−–"
    ]
    return "^".join([text[start:end] for start, end in pairwise([0, *powers, len(text)])]) if powers else text


def markdown(stretch: Stretch, dialect: Dialect, context: str = "") -> tuple[str, list[LinePlace]]:
    """`context` is "heading", or "" for the start of a block."""
    return _markdown(stretch, context, None if dialect.has_formulas else False)


def cell(stretch: Stretch, escapes_dollars: bool) -> tuple[str, list[LinePlace]]:
    return _markdown(stretch, "cell", escapes_dollars)


def _markdown(stretch: Stretch, context: str, escapes_dollars: bool | None) -> tuple[str, list[LinePlace]]:
    """With None, dollar signs are escaped if two of them would pair."""
    text = stretch.text
    escapes = [found.start() for found in _INLINE.finditer(text)] if count_signs(text) else []
    if not context:
        if text[:1] in _MAY_START_BLOCK or "\n" in text:
            escapes += [found.end() - 2 for found in _BLOCK_START.finditer("\n" + text)]
    elif context == "heading" and text.endswith("#"):
        escapes.append(len(text) - 1)
    elif context == "cell" and "|" in text:
        escapes += [at for at, character in enumerate(text) if character == "|"]
    has_address = (":" in text and "://" in text) or "www." in text  # one character is found far faster
    has_dollars = escapes_dollars is not False and "$" in text
    if not (escapes or stretch.spans or has_address or has_dollars):
        return text, stretch.lines
    edits: list[_Edit] = []
    escaped = set(escapes)
    verbatim = _mark_up(stretch, escaped, edits, context == "cell") if stretch.spans else set()
    if has_dollars and (escapes_dollars or maths.has_pair(_edited(text, edits))):
        escaped.update([at for at, character in enumerate(text) if character == "$"])
    if has_address:
        _protect_addresses(stretch, escaped, edits, verbatim)
    if escaped:
        edits += [(at, _ESCAPE, 1, "&lt;" if text[at] == "<" else "\\" + text[at]) for at in escaped - verbatim]
    return _apply(stretch, edits)


def html(stretch: Stretch, escapes_dollars: bool = False) -> tuple[str, list[LinePlace]]:
    if not (stretch.spans or escapes_dollars or count_signs(stretch.text)):
        return stretch.text, stretch.lines
    edits: list[_Edit] = []
    escapes = {found.start() for found in re.finditer("[<>&$]" if escapes_dollars else "[<>&]", stretch.text)}
    for start, end, written in maths.formulas(stretch.text, stretch.spans, False):
        edits += (start, _OPEN, end - start, written.translate(str.maketrans(_ENTITIES))), (end, _CLOSE, 0, "")
        escapes.difference_update(range(start, end))
    edits += [(at, _ESCAPE, 1, _ENTITIES.get(stretch.text[at], "&#36;")) for at in escapes]
    for start, end, link in _links(stretch):
        edits += (
            (start, _OPEN_LINK, 0, f'<a href="{_address(link).replace("&", "&amp;")}">'),
            (end, _CLOSE_LINK, 0, "</a>"),
        )
    for start, end, marks, _ in stretch.spans:
        start, end = _trimmed(stretch.text, start, end)
        if marks in _TAGS and start < end:
            edits += (start, _OPEN, 0, f"<{_TAGS[marks]}>"), (end, _CLOSE, 0, f"</{_TAGS[marks]}>")
    return _apply(stretch, edits)


def image(description: str, path: str) -> str:
    said = re.sub(r"[\\`*_\[\]<&~$]", lambda found: "&lt;" if found[0] == "<" else "\\" + found[0], description)
    return f"![{said}]({_address(path.replace('%', '%25').replace('#', '%23').replace('?', '%3F'))})"


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip())


def _links(stretch: Stretch) -> Iterator[tuple[int, int, str]]:
    """Neighbouring spans with one target are one link."""
    merged: list[tuple[int, int, str]] = []
    for start, end, _, link in stretch.spans:
        if link and link[:8].lower().startswith(("http://", "https://", "mailto:")):
            if merged and merged[-1][2] == link and not stretch.text[merged[-1][1] : start].strip():
                start = merged.pop()[0]
            merged.append((start, end, link))
    for start, end, link in merged:
        start, end = _trimmed(stretch.text, start, end)
        if start < end:
            yield start, end, link


def _address(link: str) -> str:
    def encoded(found: re.Match[str]) -> str:
        return "".join(f"%{byte:02X}" for byte in found[0].encode())

    return re.sub(r"[^!#-'*-;=?-Z^_a-z~]", encoded, link)


def _mark_up(stretch: Stretch, escapes: set[int], edits: list[_Edit], in_cell: bool) -> set[int]:
    """Add the markup to `edits`, and what would join it to `escapes`. Returns the offsets that take no escape."""
    text = stretch.text
    verbatim: set[int] = set()
    is_linked = any(map(itemgetter(3), stretch.spans))  # a formula has its LaTeX there
    for start, end, link in _links(stretch) if is_linked else ():
        address = re.sub(r"&(?=#?\w+;)", "&amp;", _address(link))
        edits += (start, _OPEN_LINK, 0, "["), (end, _CLOSE_LINK, 0, f"]({address})")
        escapes.update(at for at in range(start, end) if text[at] in "[]")
    for start, end, written in maths.formulas(text, stretch.spans, in_cell) if is_linked else ():
        edits += (start, _OPEN, end - start, written), (end, _CLOSE, 0, "")
        verbatim.update(range(start, end))
    closed_at = -1
    for start, end, marks, label in stretch.spans:
        start, end = _trimmed(text, start, end)
        if not marks or start >= end or marks & MATH:
            continue
        piece, opener = text[start:end], _EMPHASIS.get(marks, "")
        if marks == NOTE_MARK:
            edits += (start, _OPEN, end - start, f"[^{label}]"), (end, _CLOSE, 0, "")
            verbatim.update(range(start, end))
            escapes.update(
                [end] * text.startswith(("(", "[", ":"), end), [start - 1] * text.endswith(("!", "]"), 0, start)
            )
            continue
        if marks == CODE:
            if start == closed_at or re.search(r"[`\n\[\]]|<!" + r"|\|" * in_cell, piece):
                continue
            opener = "`"
            verbatim.update(range(start, end))
        elif opener and (start == closed_at or not _can_emphasise(text, start, end)):
            opener = ""
        if opener:
            edits += (start, _OPEN, 0, opener), (end, _CLOSE, 0, opener)
            closed_at = end
        elif marks in _TAGS:
            edits += (start, _OPEN, 0, f"<{_TAGS[marks]}>"), (end, _CLOSE, 0, f"</{_TAGS[marks]}>")
    for at, rank, _, _ in edits:
        if text[at - 1 : at] in _JOINS_MARKUP or (rank == _OPEN_LINK and text[at - 1 : at] == "!"):
            escapes.add(at - 1)
        if text[at : at + 1] in _JOINS_MARKUP:
            escapes.add(at)
    return verbatim


def _protect_addresses(stretch: Stretch, escapes: set[int], edits: list[_Edit], verbatim: set[int]) -> None:
    """GFM links a bare address up to the next space, as it is spelt. So one that would take in an escape, markup or
    the mark of a note is written as a link.
    """
    text, marked = stretch.text, {at for at, _, _, _ in edits}
    linked = {at for start, end, _ in _links(stretch) for at in range(start, end)}
    opened = [at for at, rank, _, new in edits if rank in (_OPEN, _OPEN_LINK) and new[:1] != "<"]
    hazards = sorted([*(escapes - verbatim), *opened, *(found.start() for found in _RAISED_DIGIT.finditer(text))])
    space = 0
    for found in _BARE_ADDRESS.finditer(text) if hazards else ():
        start, end = found.span()
        if space < end:
            space = next(_SPACE.finditer(text, end)).start()
        if bisect_right(hazards, start) == bisect_left(hazards, space):
            continue
        if start in linked or start in verbatim or not marked.isdisjoint(range(start + 1, end)):
            continue
        escapes.update(at for at in (start - 1, end) if text[at : at + 1] in _JOINS_MARKUP or text[at : at + 1] == "!")
        if found[1]:
            edits += (start, _OPEN_ADDRESS, 0, "<"), (end, _CLOSE_ADDRESS, 0, ">")
            escapes.difference_update(range(start, end))
        else:
            edits += (start, _OPEN_ADDRESS, 0, "["), (end, _CLOSE_ADDRESS, 0, f"](http://{_address(found[0])})")


def _can_emphasise(text: str, start: int, end: int) -> bool:
    """CommonMark's flanking rule, taken narrowly so that it holds in every parser."""

    def flanks(inner: str, outer: str) -> bool:
        return (
            not outer or outer in _PUNCTUATION or (inner.isascii() and inner.isalnum()) or "\u4e00" <= inner <= "\u9fa5"
        )

    worded = any(map(str.isalnum, text[start:end]))
    return worded and flanks(text[start], text[start - 1 : start]) and flanks(text[end - 1], text[end : end + 1])


def _edited(text: str, edits: list[_Edit]) -> str:
    """It sorts the edits."""
    edits.sort()
    parts: list[str] = []
    done = 0
    for at, _, replaced, new in edits:
        parts += text[done:at], new
        done = at + replaced
    return "".join(parts) + text[done:]


def _apply(stretch: Stretch, edits: list[_Edit]) -> tuple[str, list[LinePlace]]:
    if not edits:
        return stretch.text, stretch.lines
    source = _edited(stretch.text, edits)
    if len(stretch.lines) == 1:
        return source, [(0, len(source), stretch.lines[0][2])]
    places: list[LinePlace] = []
    shift = index = 0
    for start, end, box in stretch.lines:
        start += shift
        last = (end, _OPEN_LINK)
        while index < len(edits) and edits[index] < last:
            shift += len(edits[index][3]) - edits[index][2]
            index += 1
        places.append((start, end + shift, box))
    return source, places
