"""Put runs that were drawn late back where they stand. Lengths are in em.

Word draws the limits of a sum after its operand, and equation editors draw one font at a time.
"""

from ...model.content import Run
from .atoms import SMALLER
from .faces import Faces
from .symbols import LARGE, MARKS

_RAISED, _LOWERED = 0.5, 0.35  # scripts are within these of their line, and limits beyond
_LIMIT_REACH = 1.8
_TOUCH = 0.1
_LONGEST = 12  # characters of a run that is part of a formula
_FARTHEST = 60  # runs


def in_order(runs: list[Run], faces: Faces) -> list[Run]:
    found = runs[:1]
    limits: set[Run] = set()
    pending = runs[:0:-1]
    while pending:
        run = pending.pop()
        if run.x0 >= found[-1].x0 or not _is_movable(run, faces):
            found.append(run)
            continue
        if parts := _around_others(run, found[-_FARTHEST:]):
            pending += reversed(parts)
            continue
        at, stop, right = len(found), max(0, len(found) - _FARTHEST), run.x1 - _TOUCH * run.size
        while (
            at > stop
            and found[at - 1].x0 > right
            and len(found[at - 1].text) <= _LONGEST
            and found[at - 1] not in limits
        ):
            at -= 1
        passed = [each for each in found[at:] if _is_movable(each, faces)]
        if at and _is_limit(run, found[at - 1], passed, limits):
            limits.add(run)
        else:
            level = next((each for each in passed if _is_level(each, run)), None)
            at = found.index(level, at) if level else len(found)
        found.insert(at, run)
    return found


def _around_others(run: Run, earlier: list[Run]) -> list[Run]:
    """The run's two parts, if it has left room for one that was drawn before."""
    space = run.text.rstrip(" ").rfind(" ")
    if space > 0 and any(
        run.x0 < each.x0 and each.x1 < run.x1 and _is_level(each, run) and each.text[0] not in MARKS for each in earlier
    ):
        parts = list(filter(None, [run.cut(0, space), run.cut(space + 1, len(run.text))]))
        return parts if len(parts) > 1 else []
    return []


def _is_level(a: Run, b: Run) -> bool:
    small, large = (a, b) if a.size < b.size else (b, a)
    return -_RAISED < (small.y - large.y) / large.size < _LOWERED


def _is_movable(run: Run, faces: Faces) -> bool:
    """Accents, radicals and signs that hang stand where their letters do not."""
    return len(run.text) <= _LONGEST and not faces[run.style].hangs and run.text[0] not in MARKS and "√" not in run.text


def _is_limit(run: Run, before: Run, passed: list[Run], limits: set[Run]) -> bool:
    follows_sign = before in limits or before.text.rstrip(" ")[-1] in LARGE
    is_near = abs(run.y - before.y) < 2 * _LIMIT_REACH * run.size and run.x0 < before.x1 + before.size
    return follows_sign and is_near and any(run.size < SMALLER * each.size for each in passed)
