"""What each command does with one file."""

import argparse
import os
import sys
from collections.abc import Iterable

from ..model.errors import InvalidOptionError
from ..model.options import Keywords
from ..model.result import Diagnostic
from ..reader import read, stream
from ..sources import Source
from . import arguments, console, formats


def run(args: argparse.Namespace) -> int:
    if (
        args.output
        and os.path.exists(args.output)
        and os.path.exists(args.file)
        and os.path.samefile(args.file, args.output)
    ):
        raise InvalidOptionError("the output would overwrite the input")
    source: Source = sys.stdin.buffer if args.file == "-" else args.file
    progress = console.ProgressLine("page", not args.quiet)
    options = arguments.options(args)
    options["progress"] = progress
    try:
        diagnostics = {"read": _read, "inspect": _inspect, "view": _view}[args.command](source, options, args, progress)
    finally:
        progress.clear()
    for diagnostic in () if args.quiet else diagnostics:
        console.report(diagnostic.severity, args.file, diagnostic.message)
    return 0


def _read(
    source: Source, options: Keywords, args: argparse.Namespace, progress: console.ProgressLine
) -> Iterable[Diagnostic]:
    if args.format == "json":
        document = read(source, **options)
        console.write([formats.as_json(document.to_dict())], args.output)
        return document.diagnostics
    pages = stream(source, **options)
    if args.format == "jsonl":
        console.write(formats.as_json_lines(pages), args.output, progress)
    else:
        console.write(
            formats.as_text(pages, args.format == "markdown", options["page_separator"]), args.output, progress
        )
    return pages.diagnostics


def _inspect(
    source: Source, options: Keywords, args: argparse.Namespace, _: console.ProgressLine
) -> Iterable[Diagnostic]:
    import json

    from ..inspection import inspect

    found = inspect(source, **options)
    console.write([json.dumps(found.to_dict(), ensure_ascii=False, indent=2) + "\n"], args.output)
    return found.diagnostics


def _view(source: Source, options: Keywords, args: argparse.Namespace, _: console.ProgressLine) -> Iterable[Diagnostic]:
    from ..view import view

    page, diagnostics = view(source, **options)
    console.write([page], args.output)
    return diagnostics
