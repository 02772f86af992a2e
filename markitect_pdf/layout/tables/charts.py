"""A chart's labels line up too. Its drawing gives it away."""

from bisect import bisect_left
from operator import itemgetter

from ...model.geometry import Box, area, contains, intersection, overlaps
from .table import Table

_TALLEST_SHAPE = 800  # points
_MARGIN = 2  # above and below unruled labels, where their chart may stand
_FEW_CELLS = 12  # a panel behind no more than these is a figure, and behind more a table's background
_ICON = 4  # square em: a larger curve is no tick or bullet
_CURVED = 0.15  # of the table's area that one curve may cover
_BAND = 2.5  # em: a lower curve is the band with round corners that holds a title
_TALL_BAR, _NARROW_BAR = 3, 1 / 3  # taller than a row; of the width of all labels
_SPARSE = 0.6  # of the places have a label, at most
_BAR_LENGTHS = 3  # shaded cells have no more different lengths from one base

_by_top = itemgetter(1)


def why_chart(table: Table, ruled: bool, curves: list[Box], fills: list[Box]) -> str | None:
    """`curves` and `fills` are sorted by their tops."""
    size, cells = table.phrases[0].size, len(table.areas)
    x0, y0, x1, y1 = box = table.box
    around = box if ruled else (x0, y0 - _MARGIN * size, x1, y1 + _MARGIN * size)
    curves = [each for each in _near(curves, around) if not ((ruled or cells > _FEW_CELLS) and contains(each, box, 2))]
    if len(curves) > 2 * cells or 2 * sum(area(each) > _ICON * size * size for each in curves) > cells:
        return "it has more curves than cells"
    tall_curves = [each for each in curves if each[3] - each[1] > _BAND * size]
    if any(area(intersection(each, around)) > _CURVED * area(box) for each in tall_curves):
        return "a curve runs through it"
    bars = _near(fills, around)
    tall = sum(bar[3] - bar[1] > _TALL_BAR * size and bar[2] - bar[0] < _NARROW_BAR * (x1 - x0) for bar in bars)
    if tall > 1 and not ruled and cells < _SPARSE * table.height * table.width:
        return "tall bars stand among its few labels"
    if _rise_from_one_base([(bar[3], bar[1]) for bar in bars]):
        return "bars of many heights stand on one base"
    if not ruled and _rise_from_one_base([(bar[0], bar[2]) for bar in bars]):
        return "bars of many lengths start at one base"
    return None


def _near(boxes: list[Box], box: Box) -> list[Box]:
    first, last = bisect_left(boxes, box[1] - _TALLEST_SHAPE, key=_by_top), bisect_left(boxes, box[3], key=_by_top)
    return [each for each in boxes[first:last] if overlaps(each, box)]


def _rise_from_one_base(bars: list[tuple[float, float]]) -> bool:
    """Each bar is its base and its tip. Shaded cells come in rows and columns instead."""
    bases, tips = {round(base) for base, _ in bars}, {round(tip) for _, tip in bars}
    return len({round(tip - base) for base, tip in bars}) > _BAR_LENGTHS and len(tips) > 2 * len(bases)
