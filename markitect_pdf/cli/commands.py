"""What each command does with one file."""

import argparse
import os
import sys
from collections.abc import Iterable

from ..files.targets import is_pdf
from ..model.characters import printable
from ..model.errors import InvalidOptionError, SourceError
from ..model.options import Keywords, demand
from ..model.result import Diagnostic
from ..reading.jobs import Jobs
from ..reading.sources import Source
from . import arguments, console, formats

_READ_FEW_PAGES = ("inspect", "attachments")
_NO_HEADINGS = Diagnostic("warning", "source.pdf.no_headings", "no headings were found")


def _is_input(file: str, output: str) -> bool:
    try:
        return os.path.isfile(output) and os.path.samestat(os.stat(0 if file == "-" else file), os.stat(output))
    except OSError:
        return False


def _check_output(files: list[str], output: str | None) -> None:
    """`-o *.pdf` and `>> report.pdf` are slips of the hand."""
    path = "/dev/stdout" if output is None or output == "-" else output
    if _is_input(files[0], path):
        raise InvalidOptionError("the output would overwrite the input")
    if is_pdf(path):
        raise InvalidOptionError(f"the output {path} is a PDF, which is never written over")


def _folder_of(output: str | None) -> str:
    """Where the output's links start. Those on standard output, or in a pipe, start at the working folder."""
    if output is None or (os.path.exists(output) and not os.path.isfile(output)):
        return ""
    return os.path.dirname(os.path.realpath(output) if os.path.islink(output) else output)


def _expanded(given: str) -> list[str]:
    """The shells of Windows leave wildcards to the program. Brackets are none there."""
    from glob import glob

    return sorted(glob(given.replace("[", "[[]"))) or [given]


def run(args: argparse.Namespace) -> int:
    if sys.platform == "win32":
        args.files = [path for given in args.files for path in _expanded(given)]
    _check_output(args.files, args.output)
    if args.report is not None:
        demand(arguments.is_batch(args), "--report", "used with several files or a folder")
        demand(args.output not in (None, "-"), "--report", "used with -o FOLDER")
        _check_output(args.files, args.report)
    if arguments.is_batch(args):
        if args.output in (None, "-") and args.command in ("read", "tables"):
            if len(args.files) == 1:
                raise SourceError("this is a folder: to convert the PDFs in it, add -o FOLDER")
            raise InvalidOptionError("several files need -o FOLDER")
        if arguments.format_of(args.output) and not os.path.isdir(args.output):
            raise InvalidOptionError(f"several files need -o FOLDER: if {args.output} is to be one, end it with /")
        from .folders import convert_all, print_all

        return print_all(args) if args.output in (None, "-") else convert_all(args)
    file, *others = args.files
    if others:
        raise InvalidOptionError(f"{args.command} takes one file")
    if args.jobs is not None and args.command in _READ_FEW_PAGES:
        raise InvalidOptionError(f"{args.command} takes no --jobs")
    source: Source = sys.stdin.buffer if file == "-" else file
    progress = console.ProgressLine("page", not args.quiet)
    options, jobs = arguments.options(args), arguments.jobs(args)
    options["progress"] = progress
    try:
        if args.command == "view":
            diagnostics = _view(source, options, args.output, jobs, args.explain)
        elif args.command == "attachments":
            diagnostics = _attachments(source, options, args.output)
        elif args.command == "tables":
            diagnostics = _tables(source, options, args.output, jobs)
        else:
            form = arguments.output_format(args)
            pieces, document = formats.convert(source, options, form, _folder_of(args.output), jobs)
            console.write(pieces, args.output, progress)
            has_no_headings = args.command == "outline" and pieces in ([], ["[]\n"])
            diagnostics = [*document.diagnostics, *[_NO_HEADINGS] * has_no_headings]
    finally:
        progress.clear()
    for diagnostic in console.wanted(diagnostics, args):
        console.report(diagnostic.severity, file, diagnostic.message)
    return 0


def _view(source: Source, options: Keywords, output: str | None, jobs: Jobs, explain: bool) -> Iterable[Diagnostic]:
    from ..reading.reader import explained
    from ..render.view import view

    document, clues = explained(source, {**options, "max_segments": None}, explain, jobs)
    console.write([view(document, clues)], output)
    return document.diagnostics


def _folder(command: str, output: str | None) -> str:
    if output is None or output == "-":
        raise InvalidOptionError(f"{command} needs -o FOLDER")
    return output


def _tables(source: Source, options: Keywords, output: str | None, jobs: Jobs) -> Iterable[Diagnostic]:
    from ..files.tables import save_tables
    from ..reading.reader import stream

    folder = _folder("tables", output)
    with stream(source, jobs=jobs, **options) as pages:
        paths = save_tables(pages, folder)
    console.write([printable(path) + "\n" for path in paths], None)
    none = [] if paths else [Diagnostic("warning", "source.pdf.no_tables", "no tables were found")]
    return [*pages.diagnostics, *none]


def _attachments(source: Source, options: Keywords, output: str | None) -> Iterable[Diagnostic]:
    from ..files.saving import save_attachments
    from ..model.backend import Notice
    from ..quality.diagnostics import Diagnostics

    saved, notes = save_attachments(source, _folder("attachments", output), **options), Diagnostics(strict=False)
    console.write([printable(each.path) + "\n" for each in saved if each.path], None)
    for each in saved:
        if each.path is None:
            notes.add(Notice("unreadable_attachment", each.attachment.name))
    if not saved:
        notes.add(Notice("no_embedded_files"))
    return notes.all()
