"""Which of a page's candidates a bookmark or an entry of the contents names."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...lexicon.numbers import title_keys
from ...lexicon.sentences import folded
from ...outline.titles import Title, kind_of

_MOST_BLOCKS = 3  # of one title
_MOST_NAMES = 200  # on one page
_START, _SHORTEST_START = 0.5, 8  # of a title, and in letters: the rest may be cut off, or be a remark or a note's mark
_BY_START, _BY_WORDS, _EXACT = 1, 2, 3


class Name(NamedTuple):
    whole: str  # folded
    keys: set[str]
    level: int
    place: int  # among all, from 1


def name_of(text: str, level: int, place: int) -> Name:
    return Name(folded(text), title_keys(text), level, place)


class Match(NamedTuple):
    name: Name
    parts: int  # candidates that it names together
    is_exact: bool


def matches(titles: Sequence[Title], names: Sequence[Name]) -> dict[int, Match]:
    """By the candidates' places. Each name takes the one that fits it best, so a header or a link gets none."""
    names = names[:_MOST_NAMES]
    fits: list[tuple[int, float, int, int, int]] = []
    for at, title in enumerate(titles if names else ()):
        own = name_of(title.text, 0, 0)
        for place, name in enumerate(names):
            fit, count = _fit(own, title, name) * title.may_be_named, 1
            if (
                fit < _EXACT
                and own.whole
                and name.whole.startswith(own.whole)
                and (parts := _parts(titles, at, name)) > 1
            ):
                fit, count = _EXACT, parts
            if fit:
                fits.append((-fit, -title.style.size * (title.margin > 0), place, at, count))
    found: dict[int, Match] = {}
    used_names, used_titles = set[int](), set[int]()
    for fit, _, place, at, count in sorted(fits):
        if place not in used_names and used_titles.isdisjoint(range(at, at + count)):
            found[at] = Match(names[place], count, -fit == _EXACT)
            used_names.add(place)
            used_titles.update(range(at, at + count))
    return found


def _fit(own: Name, title: Title, name: Name) -> int:
    if not own.keys.isdisjoint(name.keys):
        return _EXACT if own.whole == name.whole else _BY_WORDS
    short, long = (own.whole, name.whole) if len(own.whole) < len(name.whole) else (name.whole, own.whole)
    is_start = long.startswith(short) and len(short) >= max(_SHORTEST_START, _START * len(long))
    return _BY_START if is_start and title.margin > 0 and not title.runs_in else 0


def _parts(titles: Sequence[Title], start: int, name: Name) -> int:
    """How many blocks in a row spell the name, or 0."""
    text = ""
    for count, title in enumerate(titles[start : start + _MOST_BLOCKS], 1):
        if title.runs_in or title.at != titles[start].at + count - 1:
            break
        if (text := text + folded(title.text)) == name.whole:
            return count
    return 0


def with_matches(
    titles: Sequence[Title], found: dict[int, Match], named: Callable[[Title, Match], Title]
) -> Sequence[Title]:
    """Blocks that are named as one title become one."""
    if not found:
        return titles
    titles = list(titles)
    for at, match in sorted(found.items(), reverse=True):
        titles[at : at + match.parts] = [named(_as_one(titles[at : at + match.parts]), match)]
    return titles


def _as_one(parts: Sequence[Title]) -> Title:
    if len(parts) == 1:
        return parts[0]
    first, best = parts[0], max(parts, key=lambda each: each.style.size)
    text, kind, blocks = (
        " ".join([each.text for each in parts]),
        kind_of(best.style, first.number),
        parts[-1].end - first.at,
    )
    return best._replace(
        at=first.at, text=text, number=first.number, kind=kind, blocks=blocks, ends_page=parts[-1].ends_page
    )
