"""Drawings without a caption: bars and rings with their legends, and boxes joined by arrows."""

from itertools import accumulate, pairwise
from math import cos, hypot, pi, sin

from ..model import Figure, Shape
from .author import Author
from .figures import COLOURS

RING_STEPS = 24


def blank(author: Author, width: float, height: float) -> Figure:
    return Figure(round(width), round(height), author.style.small._replace(font=author.style.title.font))


def polygon(corners: list[tuple[float, float]], colour: str) -> Shape:
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*corners, strict=True))
    points = tuple((x - left, y - top) for x, y in corners)
    return Shape("polygon", left, top, right - left, bottom - top, colour, points=points)


def legend(made: Figure, name: str, colour: str, x: float, y: float) -> None:
    size = made.look.size
    made.shapes.append(Shape("box", x, y + size * 0.35, size * 0.8, size * 0.8, colour))
    made.shapes.append(Shape("legend", x + size * 1.2, y, size * 7, size * 1.5, text=name))


def bars(author: Author, width: float, height: float) -> Figure:
    made, random = blank(author, width, height), author.random
    line, on_top = made.look.size * 1.5, author.chance(0.5)
    names, year = random.sample(author.words.all("series"), 2), int(author.words.any("year"))
    for at, name in enumerate(names):
        legend(made, name, COLOURS[at], width * (0.1 + 0.42 * at), 0 if on_top else height - line)
    base, count = height - line * (1 if on_top else 2.3), random.randint(3, 4)
    step = width / count
    made.shapes.append(Shape("line", 0, base, width, 0))
    for index in range(count):
        for at in range(2):
            value, x = random.randint(20, 99), step * (index + 0.15 + 0.35 * at)
            top = base - value / 100 * (height - 3.6 * line)
            made.shapes.append(Shape("box", x, top, step * 0.33, base - top, COLOURS[at]))
            made.shapes.append(Shape("label", x, top - line, step * 0.33, line, text=str(value)))
        made.shapes.append(Shape("label", step * index, base, step, line, text=str(year + index)))
    return made


def ring(author: Author, width: float, height: float) -> Figure:
    made, random = blank(author, width, height), author.random
    size = made.look.size
    radius = min(height, width - 9 * size) / 2 - 2.6 * size
    names = random.sample(author.words.all("series"), random.randint(3, 4))
    shares = [random.randint(12, 28) for _ in names[1:]]
    shares.append(100 - sum(shares))

    def at(percent: float, distance: float) -> tuple[float, float]:
        angle = percent * pi / 50
        return radius + 2.6 * size + distance * sin(angle), height / 2 - distance * cos(angle)

    for index, (start, end) in enumerate(pairwise(accumulate(shares, initial=0))):
        arc = [start + (end - start) * step / RING_STEPS for step in range(RING_STEPS + 1)]
        outline = [at(each, radius) for each in arc] + [at(each, radius * 0.55) for each in reversed(arc)]
        x, y = at((start + end) / 2, radius + 1.4 * size)
        made.shapes.append(polygon(outline, COLOURS[index]))
        made.shapes.append(Shape("label", x - 1.5 * size, y - size, 3 * size, 2 * size, text=f"{end - start}%"))
    for index, name in enumerate(names):
        legend(made, name, COLOURS[index], 2 * radius + 5.8 * size, height / 2 + (index - 2) * 1.7 * size)
    return made


def arrow(x: float, y: float, right: float, down: float) -> list[Shape]:
    along, across = (5 * each / hypot(right, down) for each in (right, down))
    tip_x, tip_y = x + right, y + down
    wings = [(tip_x - along + side * across, tip_y - across - side * along) for side in (-0.6, 0.6)]
    return [Shape("line", x, y, right, down, "444444"), polygon([(tip_x, tip_y), *wings], "444444")]


def process(author: Author, width: float) -> Figure:
    """One row of steps, or two, of which the second runs back."""
    columns, rows = author.random.randint(3, 4), author.random.randint(1, 2)
    high, gap = author.style.body.size * author.random.uniform(2.2, 3.5), author.random.choice((14, 22, 30))
    wide = (width - gap * (columns - 1)) / columns
    made = blank(author, width, rows * (high + gap) - gap)
    made.apart = True
    for index, name in enumerate(author.random.sample(author.words.all("step"), rows * columns)):
        row, place = divmod(index, columns)
        x, y = (columns - 1 - place if row else place) * (wide + gap), row * (high + gap)
        made.shapes += [Shape("box", x, y, wide, high, "DDE3EA"), Shape("label", x, y, wide, high, text=name)]
        if place:
            made.shapes += arrow(x + wide + gap if row else x - gap, y + high / 2, -gap if row else gap, 0)
        elif row:
            made.shapes += arrow(x + wide / 2, high, 0, gap)
    return made
