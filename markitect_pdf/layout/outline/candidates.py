"""A page's candidates for headings, each measured by itself and among its neighbours.

`headings` adds what the whole document shows, and decides. Lengths are in em.
"""

from collections.abc import Sequence
from itertools import compress
from math import inf

from ...lexicon.amounts import is_date, is_figure, is_quantity, is_year
from ...lexicon.labels import CONTINUED, PAGE_WORD, caption_of
from ...lexicon.numbers import DECIMAL, LEADER, labelled_number, title_key, title_keys
from ...lexicon.sentences import FULL_STOPS, ends_open, ends_sentence, has_word
from ...lexicon.words import CLOSING, PREFATORY
from ...model.blocks import ASIDES, Block
from ...model.content import BOXES, FIELD_VALUE, TextStyle
from ...model.decisions import Measures, Reason
from ...model.patterns import lazy
from ...outline.titles import UNSTATED, Heading, Office, Stated, Title, kind_of
from ..blocks.breaks import Break
from ..regions.gutters import LEVEL
from ..styles import LARGE, SMALL_PRINT, is_in_capitals, style_of, weight_of
from ..text.lines import Line, same_size, text_of
from ..text.phrases import WRAP_PITCH
from .listing import titles_group, with_unread_entries
from .naming import Name
from .run_ins import Opening, opening_of, run_in_measures

_TINY, _LARGER, _HUGE = 0.84, 1.06, 1.4  # times the body's size
_NAVIGATION = 0.7  # of the body's size: a smaller copy of a bookmark's title is a header or a link
_MOST_LINES, _MOST_CHARACTERS = 3, 160  # twice as much in large type
_LONGEST_STATED = 30  # words: writers tag and bookmark whole paragraphs by mistake
_SHORT = 90  # characters: the most for a line that neither size nor weight sets off
_SENTENCE_WORDS = 6  # with a full stop; a numbered title may have twice as many
_LEAD_IN = 40  # characters before a colon
_SET_OFF = 1.25  # between baselines: more than single spacing
_KICKER_SIZE, _KICKER_GAP = 1.25, 2  # times its own size, and em of the title
_LETTERS = 1 / 3  # of a title's characters at least, its number apart
_NEARER_ABOVE = 0.3  # by which a heading may stand nearer to the text above than to its own
_FLUSH = 2  # between the starts of a heading and its text, which may be indented
_GREEK = "\u0370"  # the first script after the Latin ones
_ACRONYM = lazy(r"[A-Z][A-Z0-9] ?(?:[0-9]{4})?")  # as Q3 2025
_PAGE = lazy(PAGE_WORD)
_OPENING_QUOTES, _CLOSING_QUOTES = '“"‘„«', '”"’“»'
_TAG_LEVELS = {"Title": 1, "H": 0, **{f"H{level}": level for level in range(1, 7)}}
_OFFICES = dict.fromkeys(PREFATORY, Office.PREFACE) | dict.fromkeys(CLOSING, Office.BACK_MATTER)
_TAGGED_OTHERWISE = ("TD", "TH", "Figure", "Formula", "TOCI", "Note")


def candidates(page: int, blocks: list[Block[Line]], body: TextStyle, bookmarks: Sequence[Name]) -> list[Title]:
    """`bookmarks` are those that point to the page."""
    found, named = [], {key for name in bookmarks for key in name.keys}
    for at, block in enumerate(blocks):
        lines = block.lines
        first = lines[0]
        if block.kind == "caption" and first.tagged_as[:1] == "H" and not caption_of(first.text):
            found.append(_title(page, at, blocks, body))
        # A manual's sections may be named by a command or a function.
        if block.kind == "code" and len(lines) == 1 and (first.number or _is_among(named, first.text)):
            found.append(_title(page, at, blocks, body))
        if block.kind != "paragraph":
            continue
        may_run_in = (
            _is_among(named, first.phrases[0].text)
            if first.is_spread and len(lines) == 1
            else first.printed.spans or first.number
        )
        if may_run_in and (opening := opening_of(lines)):
            found.append(_run_in(page, at, opening))
        if first.tagged_as[:1] == "H" or not _is_plainly_text(lines, body, named):
            found.append(_title(page, at, blocks, body))
    return with_unread_entries(found)


def _is_among(keys: set[str], text: str) -> bool:
    return bool(keys) and not keys.isdisjoint(title_keys(text))


def _run_in(page: int, at: int, opening: Opening) -> Title:
    text, first = text_of(opening.title), opening.title[0]
    style = style_of(first, text[first.number.length :] if first.number else text)
    measures, is_titled = run_in_measures(opening)
    title = Title(page, at, text, first.number, style, kind_of(style, first.number), *_held(measures))
    return title._replace(runs_in=True, is_titled=is_titled, tagged_as=first.tagged_as)


def _is_plainly_text(lines: Sequence[Line], body: TextStyle, named: set[str]) -> bool:
    """A quick way out for most paragraphs: they are in the body's type, and long or with nothing to set them apart."""
    first = lines[0]
    if first.font != body.font or first.bold or first.size >= _LARGER * body.size:
        return False
    if len(lines) >= _MOST_LINES or len(first.text) > _SHORT:
        return True
    text = text_of(lines)
    if first.number or first.color != body.color or _is_among(named, text):
        return False
    return bool(first.marker) or not (is_in_capitals(text) or _is_in_title_case(text))


def _is_in_title_case(text: str) -> bool:
    words = [word for word in text.split() if len(word) > len("and")]
    return len(words) > 1 and all(map(str.istitle, words)) and all(map(str.isalpha, words))


def _held(measures: Measures) -> tuple[tuple[Reason, ...], int]:
    """With the sum of their weights."""
    signs = tuple(compress(measures, measures.values()))
    return signs, sum([sign.weight for sign in signs])


def _title(page: int, at: int, blocks: list[Block[Line]], body: TextStyle) -> Title:
    lines = blocks[at].lines
    first, text = lines[0], text_of(lines)
    number = first.number or labelled_number(text)
    style = style_of(first, text[number.length :] if number else text)
    ratio, words = first.size / body.size, text.count(" ") + 1
    stands_out = ratio >= LARGE or style.bold > body.bold or style.capitals
    stands_out |= (style.font, style.color) != (body.font, body.color)
    may_be_long = number and (stands_out or style.italic or _is_in_title_case(text[number.length : -1]))
    is_sentence = text[-1] in FULL_STOPS and words >= _SENTENCE_WORDS * (2 if may_be_long else 1)
    is_sentence |= text[-1] == "。" and not style.bold and ratio < LARGE  # its words have no spaces to count
    may_be_stated = words <= _LONGEST_STATED * (2 if text[-1] == "?" else 1) and not (is_sentence and len(lines) > 1)
    is_tagged = may_be_stated and first.tagged_as in _TAG_LEVELS and any(map(str.isalnum, text))
    has_leader = LEADER.search(text) is not None
    measures: Measures = {Heading.PLAIN: True}
    room = 2 if ratio >= LARGE or (number and style.bold and text[-1] == "?") else 1
    if len(lines) > room * _MOST_LINES + lines[-1].bold or len(text) > room * _MOST_CHARACTERS:
        measures[Heading.TOO_LONG] = True
    elif is_sentence and len(lines) > 1:
        measures[Heading.PARAGRAPH] = True
    elif not (number or is_tagged or ratio >= LARGE or style.bold or text.isupper() or has_word(text)):
        measures[Heading.NO_WORD] = True  # as the many scraps of formulas have
    else:
        titles_slide = len(lines) == 1 and ratio >= (_HUGE if at else LARGE)  # which may be a whole sentence
        above, after = blocks[at - 1].lines[-1] if at else None, blocks[at + 1] if at + 1 < len(blocks) else None
        measures |= _of_words(lines, text, ratio, is_sentence and not titles_slide, has_leader) | _of_place(
            lines, text, above, blocks[at + 1 : at + 3], body
        )
        measures[Heading.UNDER_FIGURE] = at and blocks[at - 1].kind == "figure"
        measures |= _of_type(lines, text, style, after.lines[0] if after else first, body)
    # A writer's heading style may linger on the date under a text, where it looks like the rest.
    measures[Heading.TAGGED] = is_tagged = is_tagged and bool(stands_out or not measures.get(Heading.DATE))
    following = blocks[at + 1].kind if at + 1 < len(blocks) else ASIDES[0]
    measures[Heading.IN_CONTENTS] = following == "contents" and titles_group(blocks, at)
    signs, margin = _held(measures)
    return Title(
        page, at, text, number, style, kind_of(style, number), signs, margin,
        Stated(tags=_TAG_LEVELS[first.tagged_as]) if is_tagged else UNSTATED,
        stands_out,
        may_be_named=may_be_stated and ratio > _NAVIGATION and not (has_leader or Heading.IN_CONTENTS in signs),
        ends_page=following in ASIDES,
        over=blocks[at + 1].lines[0].number if following == "paragraph" else None,
        tagged_as=first.tagged_as,
        office=Office.PREFACE if following == "contents" else _OFFICES.get(title_key(text), Office.SECTION),
    )  # fmt: skip


def _of_words(lines: Sequence[Line], text: str, ratio: float, is_sentence: bool, has_leader: bool) -> Measures:
    first, number = lines[0], lines[0].number
    is_display = len(lines) == 1 and (ratio >= _HUGE or (ratio >= LARGE and first.bold))  # it may say anything
    has_value = FIELD_VALUE in [run.mark for phrase in first.phrases for run in phrase.runs]
    _, colon, value = text.partition(": ")
    is_worded = has_word(text) and sum(map(str.isalpha, text)) >= _LETTERS * (len(text) - len("1.2.3 "))
    is_worded = is_worded and not is_quantity(text)
    return {
        Heading.SUBSECTION: number and number.scheme == DECIMAL and len(number.parts) > 1,
        Heading.DIVISION: number and number.division is not None and _starts_title(text[number.length :]),
        Heading.LONG: len(text) > _SHORT,
        Heading.WRAPS: len(lines) > 1,
        Heading.NO_WORD: not (is_worded or _ACRONYM.fullmatch(text) or (is_display and first.bold and is_year(text))),
        Heading.CONTINUED: len(text) > len("cont") and CONTINUED.search(text),
        Heading.BULLETED: first.has_bullet,
        Heading.ENTRY: has_leader or has_value or text.startswith((*BOXES, *"☐☑☒")),
        Heading.ADDRESS: "@" in text or "://" in text or ("=" in text and not is_display),
        Heading.SMALL_START: text[0].islower() and text[1:2].islower() and not is_display,
        Heading.OPEN_END: text[-1] in ",;，；،؛" or (len(text) > _LEAD_IN and ends_open(text) and text[-1].isalpha()),
        Heading.SENTENCE: is_sentence,
        Heading.STOP: (text[-1] in FULL_STOPS + ":：" or (": " in text and not number)) and not text.isupper(),
        Heading.LEADS_IN: (text[0] == "(" and not number) or (text[-1] == ":" and len(text) > _LEAD_IN),
        Heading.QUOTATION: text[0] in _OPENING_QUOTES
        and text[-1] in _CLOSING_QUOTES
        and (len(lines) > 1 or ends_sentence(text)),
        Heading.WIDE_GAP: any(line.is_spread for line in lines)
        and not (number and number.length > len(first.phrases[0].text)),
        Heading.LABELLED_VALUE: bool(colon)
        and not (number or ratio >= _HUGE)
        and (lines[-1].font != first.font or _mixes_fonts(lines[-1]) or not any(map(str.isalnum, value))),
    }


def _of_type(lines: Sequence[Line], text: str, style: TextStyle, below: Line, body: TextStyle) -> Measures:
    first, ratio = lines[0], lines[0].size / body.size
    is_bold = all(line.bold for line in lines)
    has_own_font = not is_bold and first.font != body.font and first.font != below.font and not _mixes_fonts(first)
    is_heavier = has_own_font and weight_of(first.font) > max(weight_of(body.font), weight_of(below.font))
    is_over_own = is_bold and not below.bold and below.size <= first.size and below.is_prose  # as in a sidebar
    has_own_colour = first.color != body.color and first.color != below.color
    same_script = (text[-1] < _GREEK) == (below.text[0] < _GREEK)  # another script needs another font
    return {
        Heading.LARGER: ratio > _LARGER,
        Heading.LARGE: ratio >= LARGE,
        Heading.HUGE: ratio >= _HUGE,
        Heading.SMALL: ratio < SMALL_PRINT and not (is_over_own or (style.capitals and has_own_colour)),
        Heading.TINY: ratio < _TINY and not (is_over_own or (is_bold and has_own_colour)),
        Heading.HEAVY: is_bold > body.bold or is_heavier,
        Heading.CAPITALS: style.capitals,
        Heading.TITLE_CASE: abs(first.x0 - below.x0) < _FLUSH * first.size and _is_in_title_case(text),
        Heading.OWN_FONT: has_own_font and same_script and not (first.mono or is_heavier),
        Heading.OWN_COLOUR: has_own_colour,
    }


def _of_place(
    lines: Sequence[Line], text: str, above: Line | None, following: list[Block[Line]], body: TextStyle
) -> Measures:
    """A note, such as a date, may stand between a label and its key figure: `following` has two blocks."""
    first, last, after = lines[0], lines[-1], following[0] if following else None
    is_large = first.size >= LARGE * body.size
    before = (first.y - above.y) / first.size if above and above.y < first.y else inf
    is_signature = (
        above
        and not is_large
        and above.text[-1] == ","
        and len(above.text) < _LEAD_IN
        and text.istitle()
        and text[-1].isalpha()
    )
    is_placed = text.count(" ") == 1 and is_date(text.partition(", ")[2])  # a place and a date, over a signature
    has_page_number = text.partition(" ")[0].isdigit() or text.rpartition(" ")[2].isdigit()
    heads_text = after is not None and (after.lines[0].is_prose or len(after.lines) >= _MOST_LINES)
    # Word processors lay cards and sidebars out as tables.
    titles_card = first.tagged_as == "TD" and (heads_text or is_large)
    measures: Measures = {
        Heading.TAGGED_OTHERWISE: first.tagged_as in _TAGGED_OTHERWISE and not titles_card,
        Heading.DATE: is_signature
        or (above and above.size >= first.size and (is_placed or (not first.bold and is_date(text))) and before < inf),
        Heading.NUMBERED: first.number and (heads_text or "." in text) and not text[0].islower() and text[0] != "(",
        Heading.OPENS_PAGE: above is None and len(lines) == 1 and (first.bold or is_large),
        Heading.IN_ROW: len(lines) == 1
        and any(each and _are_abreast(first, each) for each in (above, after and after.lines[0])),
        Heading.SET_OFF: before > (_SET_OFF if first.bold or is_large else WRAP_PITCH),
    }
    if not after:
        return measures | {
            Heading.LAST: not is_large,
            Heading.NEARER_ITS_TEXT: is_large,
            Heading.PAGE_NUMBER: has_page_number,
        }
    below = after.lines[0]
    gap, is_alike = (below.y - last.y) / first.size, below.font == first.font and same_size(below.size, first.size)
    is_continued = len(below.text) < _LEAD_IN and below.text[0] in "(（" and CONTINUED.match(below.text)
    is_over_larger = below.size > _KICKER_SIZE * last.size and below.y > last.y
    is_key_figure = _labels_key_figure(last, [each.lines[0] for each in following], body)
    is_plain = not (first.bold or text.isupper())
    is_heavy = first.bold or is_large or weight_of(first.font) > max(weight_of(below.font), weight_of(body.font))
    is_in_series = is_alike and first.number and below.number and first.number.is_like(below.number)
    opens_with_number = has_page_number and before == inf and not (first.bold or first.size > _LARGER * body.size)
    return measures | {
        Heading.OVER_CONTINUED: is_continued,
        Heading.OVER_NOTES: text[-1] == ":" and below.has_note_mark,
        Heading.UNDER_LABEL: above and above.size < first.size and before < _KICKER_GAP and _are_abreast(above, below),
        Heading.NEARER_ITS_TEXT: before >= gap - _NEARER_ABOVE or first.bold or is_large,
        Heading.HEADS_TEXT: heads_text or after.kind == "table",
        Heading.LIKE_NEXT: is_alike
        and not first.bold
        and (is_large or (is_plain and below.start.reason is Break.ONE_TO_A_LINE)),
        Heading.OVER_BOLD: first.bold
        and below.bold
        and gap <= WRAP_PITCH
        and not (first.number or before == inf)
        and (before <= _SET_OFF or text.isupper() <= below.text.isupper()),
        Heading.SMALLER_THAN_NEXT: first.size * LARGE < below.size < LARGE * body.size,
        Heading.PAGE_NUMBER: opens_with_number or (not is_large and _PAGE.fullmatch(text)),
        Heading.KICKER: is_key_figure
        or (is_over_larger and below.y - last.y < _KICKER_GAP * below.size and not last.bold),
        Heading.ITEM: is_in_series
        or (
            first.marker and not first.number and (first.font == body.font or below.text[0] == text[0] or not is_heavy)
        ),
    }


def _labels_key_figure(line: Line, following: list[Line], body: TextStyle) -> bool:
    """Not if the figure has a smaller label of its own, over or under it. A date or a unit is none."""
    figure = next((each for each in following if _is_key_figure(each, line, body)), None)
    return figure is not None and not any(
        each.size * LARGE < line.size
        and abs(each.y - figure.y) < _KICKER_GAP * figure.size
        and each.text[0].isupper()
        and each.text[-1].isalpha()
        for each in following
    )


def _is_key_figure(line: Line, label: Line, body: TextStyle) -> bool:
    is_under = 0 < line.y - label.y < _KICKER_GAP * line.size and line.x0 < label.x1 and label.x0 < line.x1
    return is_under and line.size > _HUGE * max(label.size, body.size) and is_figure(line.text)


def _are_abreast(line: Line, other: Line) -> bool:
    return (line.font, line.size) == (other.font, other.size) and abs(line.y - other.y) < LEVEL * line.size


def _starts_title(text: str) -> bool:
    return bool(text) and not text[0].islower()


def _mixes_fonts(line: Line) -> bool:
    runs = [run for phrase in line.phrases for run in phrase.runs]
    return any(run.style.font != line.font and any(map(str.isalpha, run.text)) for run in runs[1:])
