"""A page's graphics in clusters: what lies close together may be one figure, or one of its panels."""

from collections.abc import Iterator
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

_Shape = tuple[Box, str]  # with its kind


class Cluster:
    """Frames around text count as neither curves nor bars."""

    __slots__ = ("bars", "box", "curves", "frames", "images", "is_artwork")

    def __init__(self, box: Box) -> None:
        self.box = box
        self.images: list[Box] = []
        self.curves = self.bars = self.frames = 0
        self.is_artwork = False

    def count(self, box: Box, kind: str) -> None:
        """Add a shape that lies inside its box."""
        if kind == "curve":
            self.curves += 1
        elif kind == "bar":
            self.bars += 1
        elif kind == "frame":
            self.frames += 1
        elif kind == "image":
            self.images.append(box)
        else:
            self.is_artwork = True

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
    shapes = list(_shapes(content, text, tables))
    found = _clustered(shapes, _CLOSE * text.em, budget) or _clustered(shapes, _SCATTERED * text.em, budget)
    parts: list[Cluster] = []
    for each in found:
        parts += [each] if each.is_drawn and not text.holds_text(each.box) else tiled(each, budget)
    return parts


def line_drawings(content: PageContent, text: PageText, tables: list[Box], budget: Budget) -> list[Cluster]:
    """Rules that make more than a line: the boxes of a diagram, or a plot's frame or grid."""
    rules = _free(content.drawing.rules, tables)
    found = _clustered([(box, "frame") for box in rules + _grids(rules)], _CLOSE * text.em, budget)
    return [each for each in found if min(sides(each.box)) > text.em and not text.holds_text(each.box)]


def _grids(rules: list[Box]) -> list[Box]:
    """Around each three rules of one length that follow each other at even steps."""
    ordered = sorted(rules, key=lambda rule: (round(rule[0]), round(rule[2]), rule[1]))
    return [
        union((first, last))
        for first, middle, last in zip(ordered, ordered[1:], ordered[2:], strict=False)
        if abs(first[0] - last[0]) < _EVEN
        and abs(first[2] - last[2]) < _EVEN
        and abs(first[1] + last[1] - 2 * middle[1]) < _EVEN
    ]


def tiled(cluster: Cluster, budget: Budget) -> list[Cluster]:
    """Its images, with those that touch as one. Some producers draw a table's rules as images, which leave it empty."""
    found = _clustered([(box, "image") for box in cluster.images], _TILE_GAP, budget)
    return [each for each in found if 2 * fsum(map(area, each.images)) > area(each.box)]


def grids(content: PageContent, budget: Budget) -> list[Cluster]:
    return _clustered([(each, "frame") for each in _grids(content.drawing.rules[:_MOST_SHAPES])], _TILE_GAP, budget)


def with_axes(box: Box, content: PageContent, grids: list[Cluster], text: PageText, budget: Budget) -> Box:
    """Axes touch a plot. Its grid may reach far beyond its curves."""
    rules, near = content.drawing.rules[:_MOST_SHAPES], padded(box, text.em)
    budget.spend(len(rules))
    grown = union([box, *(rule for rule in rules if overlaps(rule, near))])
    grown = union([grown, *(each.box for each in grids if overlaps(each.box, box))])
    return box if text.has_prose(grown, box) else grown


def _free(boxes: list[Box], tables: list[Box]) -> list[Box]:
    free = boxes[:_MOST_SHAPES]
    for table in tables:
        free = [box for box in free if not overlaps(box, table)]
    return free


def _shapes(content: PageContent, text: PageText, tables: list[Box]) -> Iterator[_Shape]:
    drawing, most = content.drawing, _BACKGROUND * content.width * content.height
    smallest = text.em / 2  # side of a shape with text on it
    kinds = {
        "artwork": [each.box for each in content.artwork],
        "image": drawing.images,
        "curve": drawing.figures,
        "bar": [box for box, color in drawing.fills if color != WHITE],
    }
    for kind, boxes in kinds.items():
        for box in filter(area, _free(boxes, tables)):
            has_text = box[3] - box[1] > smallest < box[2] - box[0] and bool(text.within(box))
            if (area(box) > most and (has_text or kind != "image")) or (has_text and text.holds_text(box)):
                continue
            yield box, "frame" if has_text and kind in ("curve", "bar") else kind


def _clustered(shapes: list[_Shape], reach: float, budget: Budget) -> list[Cluster]:
    found: list[Cluster] = []
    for box, kind in shapes:
        if found and contains(found[-1].box, box):
            found[-1].count(box, kind)
            continue
        budget.spend(len(found) >> 2)
        cluster = Cluster(box)
        cluster.count(box, kind)
        while near := _touched(found, padded(cluster.box, reach)):
            for each in near:
                found.remove(each)
                each.absorb(cluster)
                cluster = each
        found.append(cluster)
        if len(found) > _MOST_CLUSTERS:
            return []
    return found


def _touched(found: list[Cluster], box: Box) -> list[Cluster]:
    _, top, _, bottom = box
    return [each for each in found if each.box[1] < bottom and top < each.box[3] and overlaps(each.box, box)]
