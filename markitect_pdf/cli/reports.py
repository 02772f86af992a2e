"""What a batch tells of its files: messages as they come, and at the end a report and a summary."""

import argparse
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..files.manifest import Findings
from ..model.characters import printable
from ..model.errors import PdfError
from ..model.result import ROUTINE, Diagnostic
from ..quality.diagnostics import failure
from ..reading.sources import path_of
from . import console
from .formats import record

_UNREAD_SCAN = {"source.pdf.no_text", "source.pdf.needs_ocr"}


class Outcome(NamedTuple):
    kind: str  # converted, unchanged or failed
    outputs: list[str]
    findings: Findings


def failed(error: PdfError) -> Outcome:
    return Outcome("failed", [], Findings(verdicts={}, diagnostics=[failure(error).to_dict()], tables=[]))


class Messages:
    """Each file's, in the order of the inputs."""

    def __init__(self, paths: list[str]) -> None:
        self._awaited = deque(paths)
        self._held: dict[str, Iterable[Diagnostic]] = {}

    def add(self, path: str, diagnostics: Iterable[Diagnostic]) -> None:
        self._held[path] = diagnostics
        while self._awaited and self._awaited[0] in self._held:
            for each in self._held.pop(path := self._awaited.popleft()):
                console.report(each.severity, path, each.message)


def report_lines(outcomes: dict[str, Outcome]) -> Iterator[str]:
    for path, (kind, outputs, findings) in outcomes.items():
        told = {"source_path": path_of(path), "outcome": kind, "outputs": list(map(printable, outputs))}
        yield record("report", told | {"verdicts": findings["verdicts"], "diagnostics": findings["diagnostics"]})


def sum_up(outcomes: Iterable[Outcome], seconds: float, args: argparse.Namespace) -> None:
    """A file that was skipped still counts with what was found in it."""
    counts: Counter[str] = Counter()
    for kind, _, findings in outcomes:
        codes = {str(each.get("code")) for each in findings["diagnostics"]}.difference(ROUTINE)
        is_scan = codes >= _UNREAD_SCAN
        counts.update(all=1, scans=is_scan, warned=bool(codes) and kind != "failed")
        counts[kind] += not (is_scan and kind == "converted")
    done = f"{counts['converted']} of {counts['all']} converted into {args.output} in {seconds:.1f} s"
    console.say(
        f"{done}; {counts['unchanged']} unchanged, {counts['warned']:d} with warnings, {counts['failed']} failed"
    )
    if scans := counts["scans"]:
        remedy = "" if args.ocr else "; to read scans, add --ocr auto"
        console.say(f"{scans:d} scan{'s' * (scans > 1)} gave no text{remedy}")
