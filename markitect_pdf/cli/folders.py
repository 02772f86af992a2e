"""Several files or folders into one folder of outputs. Workers convert; only this process writes the outputs."""

import argparse
import os
from collections import deque
from collections.abc import Generator
from contextlib import closing
from functools import partial
from time import monotonic
from typing import NamedTuple

from ..batch.many import check_batch, run_each
from ..files.folder import OutputFolder
from ..files.outputs import writing
from ..model.digests import digest_of
from ..model.errors import InvalidOptionError, PdfError, SourceError
from ..model.frozen import replace
from ..model.options import Keywords, Options
from ..model.result import Diagnostic
from ..reading.jobs import AUTO, Jobs
from ..reading.sources import Source
from . import arguments, console, formats
from .planning import plan
from .scheduling import scheduled

_SOME_FAILED = 7
_LINKED = "this link to a folder is not followed; name it as an input to convert its PDFs"
_NO_MANIFEST = "cannot be used as a manifest, so nothing is replaced, skipped or recorded; --overwrite starts a new one"


class _Converted(NamedTuple):
    data: bytes
    source_digest: str
    diagnostics: tuple[Diagnostic, ...]
    is_unread_scan: bool


def _convert(
    form: arguments.Format, places: dict[str, str], jobs: Jobs, source: Source, options: Keywords
) -> _Converted:
    """`places` has the outputs' folder for each folder of sources, if links need it."""
    pieces, document = formats.convert(source, options, form, places.get(os.path.dirname(str(source)), ""), jobs)
    data, quality = "".join(pieces).encode(), document.quality
    is_unread_scan = bool(quality and quality.needs_ocr and not quality.extracted_page_count)
    return _Converted(data, document.source_digest, document.diagnostics, is_unread_scan)


def _converted(
    due: list[str], form: arguments.Format, places: dict[str, str], options: Keywords, jobs: Jobs
) -> Generator[tuple[str, _Converted | PdfError], None, None]:
    """Not in the order of `due`, but in one that does not depend on `jobs`, so that the manifest does not either."""
    singly, together = scheduled(due)
    turns: list[tuple[list[str], Jobs, Jobs]]
    turns = [(singly, AUTO, None), (together, None, AUTO)] if jobs == AUTO else [(singly + together, None, jobs)]
    for paths, for_pages, for_files in turns:
        with closing(run_each(partial(_convert, form, places, for_pages), paths, options, for_files)) as outcomes:
            yield from zip(paths, (outcome for _, outcome in outcomes), strict=True)


class _Messages:
    """Each file's, in the order of the inputs."""

    def __init__(self, paths: list[str]) -> None:
        self._awaited = deque(paths)
        self._held: dict[str, list[tuple[str, str]]] = {}

    def add(self, path: str, messages: list[tuple[str, str]]) -> None:
        self._held[path] = messages
        while self._awaited and self._awaited[0] in self._held:
            for severity, message in self._held.pop(path := self._awaited.popleft()):
                console.report(severity, path, message)


def _settings(form: arguments.Format, options: Options, path: str) -> str:
    """A digest of all that decides an output, or whether there is one. The password must not be guessable from it."""
    deciding = replace(options, password="", timeout=None, progress=None)
    return digest_of(ascii([form, deciding, path if form.name in formats.NAME_THE_SOURCE else None]).encode())


def _outputs(args: argparse.Namespace) -> dict[str, str]:
    if "-" in args.files:
        raise InvalidOptionError("standard input has no name to write into a folder: give -o FILE")
    with writing(args.output):  # relative paths have no meaning once the working folder is deleted
        outputs, unfollowed = plan(args.files, args.output, arguments.EXTENSIONS[args.format], bool(args.ocr))
    for link in () if args.quiet else unfollowed:
        console.report("warning", link, _LINKED)
    if not outputs:
        raise SourceError("there is no .pdf file to convert")
    return outputs


def convert_all(args: argparse.Namespace) -> int:
    started, form, outputs = monotonic(), arguments.output_format(args), _outputs(args)
    options, jobs = arguments.options(args), arguments.jobs(args)
    settings = partial(_settings, form, check_batch(options, jobs))
    with closing(OutputFolder(args.output, args.overwrite)) as folder:
        if not folder.has_manifest and not args.quiet:
            console.report("warning", folder.manifest_path, _NO_MANIFEST)
        # The manifest does not know whether an output's figures are still there.
        due = [path for path in outputs if form.figures or not folder.is_current(outputs[path], path, settings(path))]
        places = {os.path.dirname(path): os.path.dirname(outputs[path]) for path in due if form.figures}
        failed = warned = scans = 0
        messages, progress = _Messages(due), console.ProgressLine("file", not args.quiet)
        with closing(_converted(due, form, places, options, jobs)) as outcomes:
            for count, (path, outcome) in enumerate(outcomes, 1):
                progress(count, len(due))
                try:
                    if isinstance(outcome, PdfError):
                        raise outcome
                    folder.save(outputs[path], outcome.data, path, outcome.source_digest, settings(path))
                except PdfError as error:
                    failed += 1
                    messages.add(path, [("error", str(error))])
                    continue
                scans += outcome.is_unread_scan
                warned += bool(outcome.diagnostics) and not outcome.is_unread_scan
                messages.add(path, [(each.severity, each.message) for each in outcome.diagnostics if not args.quiet])
    if not args.quiet:
        converted = len(due) - failed - scans
        done = f"{converted} of {len(outputs)} converted into {args.output} in {monotonic() - started:.1f} s"
        console.say(f"{done}; {len(outputs) - len(due)} unchanged, {warned} with warnings, {failed} failed")
        if scans:
            remedy = "" if args.ocr else "; to read scans, add --ocr auto"
            console.say(f"{scans} scan{'s' * (scans > 1)} gave no text{remedy}")
    return _SOME_FAILED if failed else 0
