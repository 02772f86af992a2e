"""What is no letter in a picture: rules, bars, leaders, bullets and illustrations. Lengths are in points.

Each is taken out of the ink, because an engine would read letters into it, and layout needs it as what it is.
"""

import numpy as np

from .blobs import INKED, Blobs, Grey, Rectangle, blobs, bridged, long_runs, window

_FAINTEST_RULE = 16  # ink
_SHORTEST_RULE, _SHORTEST_DIVIDER = 22, 9  # longer than a dash; a divider joins two rules
_THICKEST_RULE, _SLENDER = 3.4, 17  # no letter's stroke is so many times as long as it is thick
_BESIDE, _CLEAR = 1.0, 0.25  # so far from a rule, at most that share is ink: Arabic and Devanagari join along a line
_FAINT_SHARE, _EVEN = 6, 0.55  # percent of a rule that may be fainter than so much of its usual ink: serifs have gaps
_SHORTEST_DOTTED, _CLEAR_IF_DOTTED = 50, 0.06
_LARGEST_DOT, _LONGEST_DOT_STEP, _FEWEST_DOTS = 2.4, 10, 6
_SMALLEST_BULLET, _LARGEST_BULLET, _SOLID = 2.2, 7, 0.68
_NARROWEST_BAR, _FULL_BAR, _BAR_HEIGHTS = 10, 0.9, 3  # the stems of a poster's letters have two heights
_FLAT = 2.2  # times as wide as high, which a hyphen is
_BEFORE_BULLET, _AROUND_BULLET = 7, 2.3  # clear paper
_LARGEST_LETTER, _HEAVY = 75, 0.25  # a larger shape that fills so much of its box is an illustration, and no frame


def _lines(ink: Grey, unit: float, shortest: float) -> list[Rectangle]:
    """The horizontal ones."""
    smooth = (ink.astype(np.uint16) * 2 + np.roll(ink, 1, 1) + np.roll(ink, -1, 1)) // 4
    long = long_runs(smooth > _FAINTEST_RULE, min(shortest, _SHORTEST_DIVIDER) * unit)
    thin = long & ~long_runs(long.T, _THICKEST_RULE * unit).T
    found = blobs(long_runs(bridged(thin, _THICKEST_RULE * unit) & long, shortest * unit))
    reach = round(_BESIDE * unit)

    def is_drawn(box: Rectangle) -> bool:
        left, top, right, bottom = box
        sides = ink[max(0, top - reach), left:right], ink[min(len(ink) - 1, bottom + reach - 1), left:right]
        faint, usual = np.percentile(ink[window(box)].max(axis=0), (_FAINT_SHARE, 50))
        if faint > _EVEN * usual:
            return all((side > INKED).mean() < _CLEAR for side in sides)
        is_long = right - left > _SHORTEST_DOTTED * unit
        return is_long and all((side > INKED).mean() < _CLEAR_IF_DOTTED for side in sides)

    return list(filter(is_drawn, found.where(found.height < _THICKEST_RULE * unit + found.width / 200)))


def _is_rule(box: Rectangle, ink: Grey, unit: float) -> bool:
    part = ink[window(box)]
    length = max(part.shape)
    thickness = part.sum() / int(part.max() or 1) / length
    return bool(length >= max(_SHORTEST_RULE * unit, _SLENDER * thickness))


def take_rules(ink: Grey, unit: float) -> list[Rectangle]:
    across = [box for box in _lines(ink, unit, _SHORTEST_RULE) if _is_rule(box, ink, unit)]
    ruled = np.zeros(ink.shape, np.bool_)
    for box in across:
        ruled[window(box, round(unit))] = True
    down = [
        (left, top, right, bottom)
        for top, left, bottom, right in _lines(np.ascontiguousarray(ink.T), unit, _SHORTEST_DIVIDER)
        if (ruled[top, left] and ruled[bottom - 1, left]) or _is_rule((left, top, right, bottom), ink, unit)
    ]
    for box in across + down:
        ink[window(box, 1)] = 0
    return across + down


def take_bars(ink: Grey, unit: float, panels: list[Rectangle]) -> list[Rectangle]:
    """A chart's, with the bits of its axis and grid between them. Its wider bars are among the `panels` already."""
    shaded = bridged(ink > INKED // 3, unit / 2)  # a scanner's noise leaves holes
    solid = blobs(long_runs(long_runs(shaded, _NARROWEST_BAR * unit).T, _NARROWEST_BAR * unit).T)
    bars, found, slack = solid.where(solid.fullness > _FULL_BAR), list[Rectangle](), _THICKEST_RULE * unit
    while bars:
        base = bars[0][3]
        own = [box for box in bars if abs(box[3] - base) < slack]
        bars = [box for box in bars if box not in own]
        lefts, tops, rights, bottoms = zip(*own, *[box for box in panels if abs(box[3] - base) < slack], strict=True)
        if len({round(top / slack) for top in tops}) >= _BAR_HEIGHTS:
            for box in own:
                ink[window(box, round(unit))] = 0
            reach = own[0][2] - own[0][0]
            chart = ink[window((min(lefts) - reach, min(tops), max(rights) + reach, max(bottoms) + round(slack)))]
            chart[long_runs(chart > _FAINTEST_RULE, _SHORTEST_DIVIDER * unit)] = 0
            found += own
    return found


def _leaders(found: Blobs, ink: Grey, unit: float) -> list[Rectangle]:
    dots = found.where((found.width <= _LARGEST_DOT * unit) & (found.height <= _LARGEST_DOT * unit))
    reach = round(2 * _LARGEST_DOT * unit)
    chains: list[list[Rectangle]] = []
    ends: dict[int, list[Rectangle]] = {}  # the latest chain at each height
    for dot in sorted(dots):
        left, top, right, bottom = dot
        if (ink[max(0, top - reach) : max(0, top - 1), left:right] > INKED).any() or (
            ink[bottom + 1 : bottom + reach // 2, left:right] > INKED
        ).any():
            continue  # part of a letter
        near = (ends[at] for at in (bottom, bottom - 1, bottom + 1) if at in ends)
        chain = next((each for each in near if _continues(each[-1], dot, ink, unit)), None)
        if chain is None:
            chains.append(chain := [])
        chain.append(dot)
        ends[bottom] = chain
    return [
        (chain[0][0], min(dot[1] for dot in chain), chain[-1][2], max(dot[3] for dot in chain))
        for chain in chains
        if len(chain) >= _FEWEST_DOTS
    ]


def _continues(last: Rectangle, dot: Rectangle, ink: Grey, unit: float) -> bool:
    between = ink[max(0, dot[1] - round(_LARGEST_DOT * unit)) : max(0, dot[1] - 1), last[2] : dot[0]]
    return dot[0] - last[0] < _LONGEST_DOT_STEP * unit and not (between > INKED).any()


def _bullets(found: Blobs, ink: Grey, unit: float) -> list[Rectangle]:
    sized = (found.width >= _SMALLEST_BULLET * unit) & (found.width <= _LARGEST_BULLET * unit)
    square = abs(found.width - found.height) <= 1 + found.width / 8
    before, around = round(_BEFORE_BULLET * unit), round(_AROUND_BULLET * unit)

    def stands_alone(box: Rectangle) -> bool:
        left, top, right, bottom = box
        near = ink[window((left - before, top - around, right + around, bottom + max(around, bottom - top)))]
        return bool((near > INKED).sum() <= (ink[window(box)] > INKED).sum() + 2)

    return list(filter(stands_alone, found.where(sized & square & (found.fullness > _SOLID))))


def dashes(ink: Grey, unit: float) -> list[Rectangle]:
    found = blobs(ink > INKED)
    flat = (found.width >= _SMALLEST_BULLET * unit) & (found.width > _FLAT * found.height)
    return found.where(flat & (found.width < _SHORTEST_RULE * unit) & (found.fullness > _SOLID))


def take_shapes(ink: Grey, unit: float) -> tuple[list[Rectangle], list[Rectangle], list[Rectangle]]:
    """Leaders, bullets and illustrations. The last stay in the ink, as they may have words in them."""
    found = blobs(ink > INKED)
    leaders, bullets = _leaders(found, ink, unit), _bullets(found, ink, unit)
    for box in leaders + bullets:
        ink[window(box, 1)] = 0
    large = np.minimum(found.width, found.height) > _LARGEST_LETTER * unit
    return leaders, bullets, found.where(large & (found.fullness > _HEAVY))
