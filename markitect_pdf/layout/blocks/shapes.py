"""A page's graphics in clusters: what lies close together may be one figure, or one of its panels."""

from collections.abc import Iterable, Iterator
from math import fsum

from ...model.content import WHITE, PageContent
from ...model.geometry import Box, area, contains, overlaps, padded, sides, union
from ...model.limits import Budget
from .labels import PageText

_CLOSE, _SCATTERED = 1.0, 4.0  # em between the shapes of one drawing, and between the dots of a plot
_TILE_GAP = 1.0  # point between the strips of one image
_EVEN = 2.0  # points by which the steps of a grid differ, at most
_BACKGROUND = 0.7  # of the page: a scan or a backdrop covers more
_MOST_SHAPES, _MOST_CLUSTERS = 4000, 200  # more are a map, or a pattern


class Cluster:
    """Frames around text count as neither curves nor bars."""

    __slots__ = ("bars", "box", "curves", "frames", "images", "is_artwork")

    def __init__(self, box: Box, kind: str) -> None:
        self.box = box
        self.images = [box] if kind == "image" else []
        self.curves, self.bars, self.frames = int(kind == "curve"), int(kind == "bar"), int(kind == "frame")
        self.is_artwork = kind == "artwork"

    def absorb(self, other: "Cluster") -> None:
        self.box = union((self.box, other.box))
        self.images += other.images
        self.curves += other.curves
        self.bars += other.bars
        self.frames += other.frames
        self.is_artwork |= other.is_artwork

    @property
    def is_drawn(self) -> bool:
        return bool(self.curves or self.bars or self.frames)


def clusters(content: PageContent, text: PageText, tables: list[Box], budget: Budget) -> list[Cluster]:
    """None of them holds a passage or a caption, or reaches into a table."""
    found = _clustered(_shapes(content, text, tables), _CLOSE * text.em, budget)
    found = found or _clustered(_shapes(content, text, tables), _SCATTERED * text.em, budget)
    parts: list[Cluster] = []
    for each in found:
        parts += [each] if each.is_drawn and not text.holds_text(each.box) else tiled(each, budget)
    return parts


def line_drawings(content: PageContent, text: PageText, tables: list[Box], budget: Budget) -> list[Cluster]:
    """Rules that make more than a line: the boxes of a diagram, or a plot's frame or grid."""
    rules = list(_free(content.drawing.rules, tables))
    found = _clustered((Cluster(box, "frame") for box in rules + _grids(rules)), _CLOSE * text.em, budget)
    return [each for each in found if min(sides(each.box)) > text.em and not text.holds_text(each.box)]


def _grids(rules: list[Box]) -> list[Box]:
    """Around each three rules of one length that follow each other at even steps."""
    ordered = sorted(rules, key=lambda rule: (round(rule[0]), round(rule[2]), rule[1]))
    return [
        union((first, last))
        for first, middle, last in zip(ordered, ordered[1:], ordered[2:], strict=False)
        if all(abs(first[at] - last[at]) < _EVEN for at in (0, 2)) and abs(first[1] + last[1] - 2 * middle[1]) < _EVEN
    ]


def tiled(cluster: Cluster, budget: Budget) -> list[Cluster]:
    """Its images, with those that touch as one. Some producers draw a table's rules as images, which leave it empty."""
    found = _clustered((Cluster(box, "image") for box in cluster.images), _TILE_GAP, budget)
    return [each for each in found if 2 * fsum(map(area, each.images)) > area(each.box)]


def with_axes(box: Box, content: PageContent, text: PageText, budget: Budget) -> Box:
    """Axes touch a plot. Its grid may reach far beyond its curves."""
    rules, near = content.drawing.rules[:_MOST_SHAPES], padded(box, text.em)
    budget.spend(len(rules))
    grown = union([box, *(rule for rule in rules if overlaps(rule, near))])
    grids = _clustered((Cluster(each, "frame") for each in _grids(rules)), _TILE_GAP, budget)
    grown = union([grown, *(each.box for each in grids if overlaps(each.box, box))])
    return box if text.has_prose(grown, box) else grown


def _free(boxes: list[Box], tables: list[Box]) -> Iterator[Box]:
    return (box for box in boxes[:_MOST_SHAPES] if not any(overlaps(box, table) for table in tables))


def _shapes(content: PageContent, text: PageText, tables: list[Box]) -> Iterator[Cluster]:
    drawing, most = content.drawing, _BACKGROUND * content.width * content.height
    kinds = {
        "artwork": [each.box for each in content.artwork],
        "image": drawing.images,
        "curve": drawing.figures,
        "bar": [box for box, color in drawing.fills if color != WHITE],
    }
    for kind, boxes in kinds.items():
        for box in filter(area, _free(boxes, tables)):
            has_text = min(sides(box)) > text.em / 2 and bool(text.within(box))
            if (area(box) > most and (has_text or kind != "image")) or (has_text and text.holds_text(box)):
                continue
            yield Cluster(box, "frame" if has_text and kind in ("curve", "bar") else kind)


def _clustered(shapes: Iterable[Cluster], reach: float, budget: Budget) -> list[Cluster]:
    found: list[Cluster] = []
    for shape in shapes:
        if found and contains(found[-1].box, shape.box):
            found[-1].absorb(shape)
            continue
        budget.spend(len(found) >> 2)
        around = padded(shape.box, reach)
        while near := [each for each in found if overlaps(each.box, around)]:
            found = [each for each in found if each not in near]
            for each in near:
                each.absorb(shape)
                shape = each
            around = padded(shape.box, reach)
        found.append(shape)
        if len(found) > _MOST_CLUSTERS:
            return []
    return found
