"""Charts, diagrams and pictures, each with its caption."""

import io
from itertools import pairwise

from PIL import Image

from ..model import Figure, Shape
from ..style import Look
from .author import Author

AXIS = 30  # room for the labels left of a chart
COLOURS = ("4472C4", "ED7D31", "70AD47", "7F7F7F")


def figure(author: Author) -> Figure:
    style = author.style
    width = min(style.column_width - 10, 30 * min(style.body.size, 13) + 30)
    made = Figure(width, round(width * 0.42), Look(style.title.font, style.small.size - 1), author.caption(True))
    author.random.choice((chart, chart, diagram, picture))(author, made)
    return made


def chart(author: Author, made: Figure) -> None:
    random, line = author.random, made.look.size * 1.5
    base, top, unit = made.height - line - 2, line / 2, random.choice((10, 25, 200))
    for tick in range(5):
        y = base - (base - top) * tick / 4
        made.shapes.append(Shape("line", AXIS, y, made.width - AXIS, 0, "BBBBBB" if tick else "000000"))
        made.shapes.append(Shape("label", 0, y - line / 2, AXIS, line, text=str(tick * unit)))
    count, year, colour = random.randint(4, 6), int(author.words.any("year")), random.choice(COLOURS)
    step = (made.width - AXIS) / count
    points = [(AXIS + step * (index + 0.5), random.uniform(top + line, base - line)) for index in range(count)]
    if author.chance(0.6):
        made.shapes += [Shape("box", x - step / 4, y, step / 2, base - y, colour) for x, y in points]
    else:
        made.shapes += [Shape("line", x, y, to_x - x, to_y - y, colour) for (x, y), (to_x, to_y) in pairwise(points)]
    for index, (x, _) in enumerate(points):
        made.shapes.append(Shape("label", x - step / 2, base + 2, step, line, text=str(year + index)))


def diagram(author: Author, made: Figure) -> None:
    width, height = made.width * 0.28, made.height * 0.28
    middle, low = made.width / 2, made.height - height
    corners = [(middle - width / 2, 0), (0, low), (middle - width / 2, low), (made.width - width, low)]
    for (x, y), name in zip(corners, author.random.sample(author.words.all("city"), 4), strict=True):
        made.shapes += [Shape("box", x, y, width, height, "DDE3EA"), Shape("label", x, y, width, height, text=name)]
        if y:
            made.shapes.append(Shape("line", middle, height, x + width / 2 - middle, low - height))


def picture(author: Author, made: Figure) -> None:
    noise = Image.frombytes("RGB", (5, 3), author.random.randbytes(5 * 3 * 3))
    file = io.BytesIO()
    noise.resize((48, 20), Image.Resampling.BICUBIC).save(file, "PNG")
    made.png = file.getvalue()
