"""Text is shaped in bulk where it can be, and else glyph by glyph. Both must read the same."""

import random

import pytest
from builder import Pdf, simple
from font_builder import read, show, simple_font, width

from markitect_pdf.pdf.content import shaping

WORDS = [
    "a",
    "I",
    "1.",
    "to",
    "of",
    "Your",
    "only",
    "income",
    "AVAILABLE",
    "(net)",
    "1,250.00",
    "x",
    "=",
    "will",
    "Wave",
]


def _string(chance):
    words = chance.sample(WORDS, chance.choice([1, 1, 1, 2, 3]))
    spaces = [chance.choice(["", "", "", " "]) for _ in range(2)]
    return f"({spaces[0]}{' '.join(words)}{spaces[1]})"


def _kern(chance):
    low, high = chance.choice([(-40, 40), (-125, 95), (-445, -135), (-445, -135), (-1500, -455)])
    return chance.randint(low, high) + 0.37  # never exactly on a threshold


def _operator(chance):
    spacing = f"{chance.choice([0, 0, 0, -0.2, 0.3, 0.8])} Tc {chance.choice([0, 0, 0, -1, 2, 9])} Tw"
    if chance.random() < 0.2:
        letters = chance.choice(["Your", "income", "AVAILABLE"])
        parts = ["( spaced )", *(f"({letter}){-chance.randint(200, 230)}" for letter in letters), "( letters )"]
    else:
        parts = [f"{_string(chance)}{_kern(chance)}" for _ in range(chance.randint(1, 4))]
    return f"{spacing} [{''.join(parts)}] TJ "


def _document(seed):
    chance, pdf = random.Random(seed), Pdf()
    widths = {code: width(chr(code)) for code in range(32, 127)} | {32: chance.choice([120, 200, 278, 600])}
    font = "/T " + simple_font(pdf, "/Encoding/WinAnsiEncoding", widths=widths)
    for _ in range(60):
        line = "".join(_operator(chance) for _ in range(chance.randint(1, 3)))
        pdf.page(show(line), fonts=font, entries="/MediaBox[0 0 3000 792]")
    return pdf.build()


def _pages(file):
    return [segment.text for segment in read(file).segments]


def _by_glyph(monkeypatch):
    def shape(self, font, operands, char_space, word_space):
        return self.glyphs(font, *shaping.split(operands, font.pdf), char_space, word_space)

    monkeypatch.setattr(shaping.Shaper, "shape", shape)


@pytest.mark.parametrize("seed", range(12))
def test_bulk_and_glyph_by_glyph_read_the_same(seed, monkeypatch):
    in_bulk = _pages(_document(seed))
    _by_glyph(monkeypatch)
    assert all(in_bulk)
    assert _pages(_document(seed)) == in_bulk


@pytest.mark.parametrize("by_glyph", [False, True])
@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        ("[(1.)170( Your)] TJ", "1. Your"),
        ("/F2 10 Tf (1.) Tj /F1 10 Tf [170( Your)] TJ", "1. Your"),
        ("[(Charite)337( Core)] TJ", "Charite Core"),
        ("[(stepped )278(back)] TJ", "steppedback"),
        ("-1 Tc (tight words) Tj", "tight words"),
        ("0.8 Tc [(T)-70(ITLE)] TJ", "TITLE"),
    ],
)
def test_a_drawn_space_counts_unless_it_is_closed(operators, expected, by_glyph, monkeypatch):
    if by_glyph:
        _by_glyph(monkeypatch)
    assert read(simple(f"BT /F1 10 Tf 72 700 Td {operators} ET")).text == expected


@pytest.mark.parametrize(
    "start",
    [
        "<4E> Tj 7.22",
        "(N) Tj 7.22",
        "<4 E> Tj 7.22",
        "0.1 Tc <4E> Tj 7.22",
        "0.1 Tw <4E> Tj 7.22",
        "99 Tz <4E> Tj 7.22",
        "[-100] TJ <4E> Tj 8.22",
    ],
)
def test_a_chain_of_glyphs_that_cannot_be_read_at_once_is_read_one_by_one(start):
    chain = "0 Td <65> Tj 5.56 0 Td <74> Tj 6 0 Td <7570> Tj 0 -12 Td (next) Tj"
    page = read(simple(f"BT /F1 10 Tf 72 700 Td {start} {chain} ET"))
    assert page.text == "Net up\nnext"
    assert page.segments[0].blocks[0].boxes[1][0] == pytest.approx(72 + float(start.split()[-1]) + 11.56, abs=0.06)


@pytest.mark.parametrize(
    ("operand", "expected"),
    [
        (r"[(\(a\))-300(\\b)]", r"(a) \b"),
        (r"[(\61)(2)]", "12"),
        (r"[(\375)-300(\050)]", "ý ("),
        (r"[(\375\336)-300(\051)]", "ýÞ )"),
    ],
)
def test_an_escape_ends_with_its_string_and_may_give_any_byte(operand, expected):
    pdf = Pdf()
    font = "/T " + simple_font(pdf, "/Encoding/WinAnsiEncoding", widths=dict.fromkeys(range(32, 256), 500))
    pdf.page(show(f"{operand} TJ"), fonts=font)
    assert _pages(pdf.build()) == [expected]
