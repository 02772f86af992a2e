"""The appearance that viewers make for a markup annotation that has none (ISO 32000, 12.5.6), as far as it is solid."""

from ...model.geometry import Box
from ..syntax.file import PdfFile
from ..syntax.objects import Dictionary

_FILL_OPERATORS = {1: "g", 3: "rg", 4: "k"}  # by the number of components
_ARC = 0.5523  # of the radius: where the control points of a quarter circle lie


def default_appearance(pdf: PdfFile, kind: str, entries: Dictionary, areas: list[Box]) -> bytes:
    """Content in user space. A mark for a redaction that has not been applied shows only its outline, and has none."""
    if kind in ("Line", "PolyLine", "Ink"):
        key = {"Line": "L", "PolyLine": "Vertices"}.get(kind)
        lines = [entries.get(key)] if key else pdf.as_array(entries.get("InkList"))
        style, border = pdf.as_dict(entries.get("BS")), pdf.as_numbers(entries.get("Border"))
        width = pdf.as_number(style.get("W"), border[2] if len(border) > 2 else 1)
        color = _color(pdf, entries.get("C")).upper() if style.get("S") != "D" else ""
        content = color and f"{color} {width:f} w {' '.join(_polyline(pdf, line) for line in lines)} S"
    elif not (color := _color(pdf, entries.get("C" if kind == "Highlight" else "IC"))):
        content = ""
    elif kind in ("Square", "Highlight"):
        content = color + "".join(f" {x0:f} {y0:f} {x1 - x0:f} {y1 - y0:f} re f" for x0, y0, x1, y1 in areas)
    elif kind == "Circle":
        content = f"{color} {_ellipse(areas[0])} f"
    else:
        content = f"{color} {_polyline(pdf, entries.get('Vertices'))} f" if kind == "Polygon" else ""
    return content.encode()


def _color(pdf: PdfFile, source: object) -> str:
    parts = pdf.as_numbers(source)
    operator = _FILL_OPERATORS.get(len(parts), "")
    return operator and "".join(f"{part:f} " for part in parts) + operator


def _polyline(pdf: PdfFile, source: object) -> str:
    numbers = pdf.as_numbers(source)
    pdf.budget.spend(1 + len(numbers))
    points = zip(numbers[::2], numbers[1::2], strict=False)
    return " ".join(f"{x:f} {y:f} {'l' if at else 'm'}" for at, (x, y) in enumerate(points))


def _ellipse(box: Box) -> str:
    x0, y0, x1, y1 = box
    quarters = " ".join(
        f"{x - _ARC * y} {y + _ARC * x} {_ARC * x - y} {_ARC * y + x} {-y} {x} c"
        for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))
    )
    return f"{(x1 - x0) / 2:f} 0 0 {(y1 - y0) / 2:f} {(x0 + x1) / 2:f} {(y0 + y1) / 2:f} cm 1 0 m {quarters}"
