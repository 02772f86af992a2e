"""Several files or folders into one folder of outputs. Workers convert; only this process writes the outputs."""

import argparse
import json
import os
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, zip_longest
from textwrap import indent
from time import monotonic
from typing import NamedTuple

from ..batch.many import check_batch, run_each
from ..files.folder import OutputFolder
from ..files.manifest import Findings
from ..files.outputs import writing
from ..files.tables import exported, table_name, update_index
from ..model.digests import digest_of
from ..model.errors import InvalidOptionError, PdfError, SourceError
from ..model.frozen import replace
from ..model.options import Keywords, Options
from ..model.result import Diagnostic, Inspection
from ..quality.diagnostics import failure
from ..reading.jobs import AUTO, Jobs
from ..reading.reader import stream
from ..reading.sources import Source, path_of
from . import arguments, console, formats, reports
from .arguments import Format
from .planning import plan
from .reports import Outcome
from .scheduling import scheduled

_SOME_FAILED = 7
_LINKED = "this link to a folder is not followed; name it as an input to convert its PDFs"
_NO_MANIFEST = "cannot be used as a manifest, so nothing is replaced, skipped or recorded; --overwrite starts a new one"
_FIRST_TABLE = table_name("", 1) + ".csv"


class _Converted(NamedTuple):
    data: list[bytes]  # of each output
    source_digest: str
    diagnostics: tuple[Diagnostic, ...]
    findings: Findings


def _convert(form: Format, places: dict[str, str], jobs: Jobs, source: Source, options: Keywords) -> _Converted:
    """`places` has the outputs' folder for each folder of sources, if links need it."""
    result: formats.Result
    if form.command == "tables":
        tables = list(exported(result := stream(source, jobs=jobs, **options)))
        data = [each.data for each in tables]
    else:
        pieces, result = formats.convert(source, options, form, places.get(os.path.dirname(str(source)), ""), jobs)
        data, tables = ["".join(pieces).encode()], []
    verdicts: dict[str, list[int]] = {}
    for each in () if isinstance(result, Inspection) or not result.quality else result.quality.verdicts:
        verdicts.setdefault(each.verdict, []).append(each.page)
    diagnostics = [each.to_dict() for each in result.diagnostics]
    findings = Findings(verdicts=verdicts, diagnostics=diagnostics, tables=[each.listing for each in tables])
    return _Converted(data, result.source_digest, result.diagnostics, findings)


def _converted(
    due: list[str], form: Format, places: dict[str, str], options: Keywords, jobs: Jobs
) -> Generator[tuple[str, _Converted | PdfError], None, None]:
    """Not in the order of `due`, but in one that does not depend on `jobs`, so that the manifest does not either."""
    singly, together = scheduled(due)
    turns: list[tuple[list[str], Jobs, Jobs]]
    turns = [(singly, AUTO, None), (together, None, AUTO)] if jobs == AUTO else [(singly + together, None, jobs)]
    for paths, for_pages, for_files in turns:
        with closing(run_each(partial(_convert, form, places, for_pages), paths, options, for_files)) as outcomes:
            yield from zip(paths, (outcome for _, outcome in outcomes), strict=True)


def _settings(form: Format, options: Options, path: str) -> str:
    """A digest of all that decides an output, or whether there is one. The password must not be guessable from it."""
    deciding = replace(options, password="", timeout=None, progress=None)
    names_source = form.name in formats.NAME_THE_SOURCE or form.command in ("inspect", "tables")
    return digest_of(ascii([form, deciding, path if names_source else None]).encode())


def _outputs(args: argparse.Namespace, form: Format) -> dict[str, str]:
    """The first of each input."""
    if "-" in args.files:
        raise InvalidOptionError("standard input has no name to write into a folder: give -o FILE")
    extension = _FIRST_TABLE if form.command == "tables" else form.extension
    with writing(args.output or "the output"):  # relative paths have no meaning once the working folder is deleted
        outputs, unfollowed = plan(args.files, args.output or "", extension, bool(args.ocr))
    for link in () if args.quiet else unfollowed:
        console.report("warning", link, _LINKED)
    if not outputs:
        raise SourceError("there is no .pdf file to convert")
    return outputs


def _all_outputs(first: str, form: Format, findings: Findings) -> list[str]:
    if form.command != "tables":
        return [first]
    return [table_name(first.removesuffix(_FIRST_TABLE), at + 1) + ".csv" for at in range(len(findings["tables"]))]


def _unchanged(folder: OutputFolder, first: str, form: Format, path: str, settings: str) -> Outcome | None:
    """The manifest does not know whether an output's figures are still there."""
    if form.figures or not ((entry := folder.current(first, path, settings)) and entry.findings):
        return None
    own = _all_outputs(first, form, entry.findings)
    return Outcome("unchanged", own, entry.findings) if all(folder.holds(each, entry) for each in own[1:]) else None


def _saved(folder: OutputFolder, first: str, form: Format, path: str, settings: str, done: _Converted) -> Outcome:
    own = _all_outputs(first, form, done.findings)
    for output, data in zip_longest(own or [first], done.data):
        folder.save(output, data, path, done.source_digest, settings, done.findings if output == first else None)
    return Outcome("converted", own, done.findings)


def convert_all(args: argparse.Namespace) -> int:
    started, form = monotonic(), arguments.output_format(args)
    outputs, options, jobs = _outputs(args, form), arguments.options(args), arguments.jobs(args)
    settings = partial(_settings, form, check_batch(options, jobs))
    with closing(OutputFolder(args.output, args.overwrite)) as folder:
        if not folder.has_manifest and not args.quiet:
            console.report("warning", folder.manifest_path, _NO_MANIFEST)
        known = {path: _unchanged(folder, output, form, path, settings(path)) for path, output in outputs.items()}
        due = [path for path, outcome in known.items() if not outcome]
        places = {os.path.dirname(path): os.path.dirname(outputs[path]) for path in due if form.figures}
        messages, progress = reports.Messages(due), console.ProgressLine("file", not args.quiet)
        with closing(_converted(due, form, places, options, jobs)) as results:
            for count, (path, result) in enumerate(results, 1):
                progress(count, len(due))
                try:
                    if isinstance(result, PdfError):
                        raise result
                    known[path] = _saved(folder, outputs[path], form, path, settings(path), result)
                    messages.add(path, console.wanted(result.diagnostics, args))
                except PdfError as error:
                    known[path] = reports.failed(error)
                    messages.add(path, [failure(error)])
    outcomes = {path: outcome for path, outcome in known.items() if outcome}
    done = {path_of(path): outcome for path, outcome in outcomes.items() if outcome.kind != "failed"}
    if form.command == "tables":
        listings = [zip(each.outputs, each.findings["tables"], strict=True) for each in done.values()]
        update_index(args.output, dict(chain.from_iterable(listings)), done)
    if args.report is not None:
        console.write(reports.report_lines(outcomes), args.report)
    if not args.quiet:
        reports.sum_up(outcomes.values(), monotonic() - started, args)
    return _SOME_FAILED if any(each.kind == "failed" for each in outcomes.values()) else 0


def print_all(args: argparse.Namespace) -> int:
    """With no folder to write into: a line of JSON for each file, or its name over its outline."""
    form, failures = arguments.output_format(args), []
    paths, work = list(_outputs(args, form)), partial(_convert, form, {}, None)

    def printed(results: Iterator[tuple[str | None, _Converted | PdfError]]) -> Iterator[str]:
        for path, result in results:
            if isinstance(result, PdfError):
                failures.append(path)
            elif form.extension.endswith(".txt"):
                yield f"{path}\n{indent(result.data[0].decode(), '  ')}"
            else:
                value, key = json.loads(result.data[0]), "sections" if form.command == "outline" else "fields"
                yield formats.as_json(value if form.command == "inspect" else {"source_path": path, key: value})
            for each in [failure(result)] if isinstance(result, PdfError) else console.wanted(result.diagnostics, args):
                console.report(each.severity, path, each.message)

    with closing(run_each(work, paths, arguments.options(args), arguments.jobs(args))) as results:
        console.write(printed(results), None)
    return _SOME_FAILED if failures else 0
