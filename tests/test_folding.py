"""Operators that the tokenizer folds into one step must do what they do one by one."""

import gc
import random

import pytest
from builder import simple, text

import markitect_pdf

APART = "\f"  # white space between operators, over which nothing is folded
CLIPS = ["0 0 612 792 re", "60 400 300 390 re", "60 640 60 30 re", "0 0 5 5 re"]


def operators(seed):
    choose = random.Random(seed).choice
    for number in range(40):
        yield from choose([[], ["Q"], ["q"], ["Q", "q"], ["Q", "Q", "q"], ["1 0 0 1 3 -2 cm"], ["1 g"], ["0 g"]])
        yield from choose([[], ["q", choose(CLIPS), choose(["W", "W*"]), "n"], ["q", "20 20 9 9 re", "f"]])
        yield from ["BT", f"/F1 {choose([8, 10])} Tf", f"72 {760 - 16 * number} Td"]
        step = choose(["Td", "TD"])
        yield from choose([[f"(w{number}) Tj"], ["( ) Tj", "(x) Tj"], ["<41> Tj", f"7 0 {step}", "<42> Tj"]])
        yield from choose([["ET"], ["ET", "Q"], ["ET", "EMC"], ["T*", "(y) Tj", "ET"]])


@pytest.mark.parametrize("space", [" ", "\n", "\r\n"])
@pytest.mark.parametrize("seed", range(25))
def test_the_space_between_operators_changes_nothing(seed, space):
    folded, apart = (markitect_pdf.read(simple(each.join(operators(seed)))) for each in (space, APART))
    assert folded.text == apart.text
    assert [each.set_aside for each in folded.segments] == [each.set_aside for each in apart.segments]


@pytest.mark.parametrize("is_on", [True, False])
def test_the_host_finds_the_collector_as_it_left_it(is_on):
    seen = []
    (gc.enable if is_on else gc.disable)()
    try:
        for _ in markitect_pdf.stream(simple(text("a"), text("b")), progress=lambda *_: seen.append(gc.isenabled())):
            seen.append(gc.isenabled())
        with pytest.raises(markitect_pdf.LimitExceededError):
            markitect_pdf.read(simple(text("a") * 9), limits=markitect_pdf.Limits(max_operators=5))
        assert [*seen, gc.isenabled()] == [is_on] * 5
    finally:
        gc.enable()
