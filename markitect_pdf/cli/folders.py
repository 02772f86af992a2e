"""Several files or folders into one folder of outputs. Workers convert; only this process writes."""

import argparse
import os
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from time import monotonic
from typing import NamedTuple

from ..batch.many import run_each
from ..files.outputs import numbered, writing
from ..model.errors import InvalidOptionError, OutputError, PdfError, SourceError
from ..model.options import Keywords
from ..model.result import Diagnostic
from ..reading.sources import Source
from . import arguments, console, formats

_SOME_FAILED = 7


class _Converted(NamedTuple):
    output: str
    diagnostics: tuple[Diagnostic, ...]


def _convert(form: str, source: Source, options: Keywords) -> _Converted:
    pieces, document = formats.convert(source, options, form)
    return _Converted("".join(pieces), document.diagnostics)


def _pdfs(given: str) -> Iterator[str]:
    if not os.path.isdir(given):
        yield given
        return
    # A folder that cannot be listed is passed on as an input, so that it is reported as a failure.
    closed: list[OSError] = []
    for folder, folders, names in os.walk(given, onerror=closed.append):
        folders.sort()
        yield from (os.path.join(folder, name) for name in sorted(names) if name.lower().endswith(".pdf"))
    yield from (problem.filename for problem in closed)


def _plan(given: list[str], folder: str, extension: str) -> dict[str, str]:
    """An output for each input: its path below what all inputs have in common, numbered if that is taken."""
    inputs = {os.path.abspath(path): path for each in given for path in _pdfs(each)}
    roots = [os.path.abspath(each if os.path.isdir(each) else os.path.dirname(each)) for each in given]
    root, real_folder = os.path.commonpath(roots), os.path.realpath(folder)
    stems = {path: os.path.splitext(os.path.relpath(full, root))[0] for full, path in inputs.items()}
    # Compared without case, as macOS and Windows do, and through links.
    taken = {os.path.realpath(path).casefold() for path in inputs}
    taken |= {os.path.join(real_folder, os.path.dirname(stem)).casefold() for stem in stems.values()}
    outputs = {}
    for path, stem in stems.items():
        for output in numbered(os.path.join(folder, stem), extension):
            if (key := os.path.realpath(output).casefold()) not in taken:
                taken.add(key)
                outputs[path] = output
                break
    return outputs


def _save(converted: _Converted, path: str) -> _Converted | PdfError:
    try:
        with writing(path):
            os.makedirs(os.path.dirname(path), exist_ok=True)
        console.write([converted.output], path)
    except OutputError as error:
        return error
    return converted


def convert_all(args: argparse.Namespace) -> int:
    if "-" in args.files:
        raise InvalidOptionError("standard input has no name to write into a folder: give -o FILE")
    started, outputs = monotonic(), _plan(args.files, args.output, formats.EXTENSIONS[args.format])
    if not outputs:
        raise SourceError("there is no .pdf file to convert")
    progress = console.ProgressLine("file", not args.quiet)
    options: Keywords = {**arguments.options(args), "progress": progress}
    outcomes = run_each(partial(_convert, args.format), list(outputs), options, args.jobs)
    with writing(args.output):
        os.makedirs(args.output, exist_ok=True)
    failed = warned = 0
    with closing(outcomes):
        for (path, output), (_, outcome) in zip(outputs.items(), outcomes, strict=True):
            saved = outcome if isinstance(outcome, PdfError) else _save(outcome, output)
            if isinstance(saved, PdfError):
                failed += 1
                console.report("error", path, str(saved))
                continue
            warned += bool(saved.diagnostics)
            for diagnostic in () if args.quiet else saved.diagnostics:
                console.report(diagnostic.severity, path, diagnostic.message)
    if not args.quiet:
        done = f"{len(outputs) - failed} of {len(outputs)} converted into {args.output}"
        console.say(f"{done} in {monotonic() - started:.1f} s; {warned} with warnings, {failed} failed")
    return _SOME_FAILED if failed else 0
