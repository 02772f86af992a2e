"""Flags, and their way into the library's options."""

import argparse
import os
import re
from typing import NamedTuple, NoReturn

from ..model import errors
from ..model.characters import printable
from ..model.limits import Limits
from ..model.options import OCR_ENGINES, SEGMENTATIONS, Keywords, Ocr, demand, demand_count
from ..model.parts import CHUNK_SIZE
from ..reading.jobs import AUTO, Jobs
from ..version import __version__

PROGRAM = "markitect-pdf"
PASSWORD_VARIABLE = "MARKITECT_PDF_PASSWORD"
_COMMANDS = ("read", "inspect", "view", "outline", "tables", "fields", "attachments")
EXTENSIONS = {"markdown": ".md", "text": ".txt", "json": ".json", "jsonl": ".jsonl", "chunks": ".chunks.jsonl"}
_BY_EXTENSION = ("chunks", "jsonl", "json")  # the formats that an output's name chooses
_TAKE_FOLDERS = ("read", "inspect", "outline", "tables", "fields")
_EXIT_CODES: dict[type[errors.PdfError], int] = {
    errors.InvalidOptionError: 2,
    errors.SourceError: 3,
    errors.OutputError: 3,
    errors.CorruptPdfError: 4,
    errors.DigestMismatchError: 4,
    errors.EncryptedPdfError: 5,
    errors.LimitExceededError: 6,
    errors.PdfTimeoutError: 6,
}
_DESCRIPTION = """\
Turn a PDF into Markdown.

commands:
  read         print the document (the default), or convert several files or folders into -o FOLDER
  inspect      print its metadata, page count, encryption and extractability as JSON
  view         write an HTML page that shows how each page was read
  outline      print its sections as an indented list with pages, or with --format json as JSON
  tables       save its tables into -o FOLDER, as CSV with an index
  fields       print its form fields as JSON
  attachments  save its embedded files into -o FOLDER

All but view and attachments take several files or folders."""
_EPILOG = f"""\
examples:
  {PROGRAM} report.pdf
  {PROGRAM} report.pdf --pages 1-3,5 -o report.md
  {PROGRAM} - --format jsonl < report.pdf
  {PROGRAM} report.pdf --format chunks --chunk-size 1000
  {PROGRAM} reports/ -o markdown/ --report report.jsonl
  {PROGRAM} scan.pdf --ocr auto
  {PROGRAM} inspect report.pdf
  {PROGRAM} view report.pdf -o report.html
  {PROGRAM} outline report.pdf
  {PROGRAM} tables report.pdf -o tables/
  {PROGRAM} attachments report.pdf -o files/

exit codes:
  0 done, perhaps with warnings    1 another failure    2 bad option or page range
  3 cannot read or write a file    4 not a PDF, damaged, or the wrong digest
  5 needs a password               6 limit or timeout exceeded
  7 some files of a batch failed"""


class Format(NamedTuple):
    command: str
    name: str
    chunk_size: int
    overlap: int
    figures: str | None  # the folder for them

    @property
    def extension(self) -> str:
        """Of a batch's outputs."""
        if self.command == "read":
            return EXTENSIONS[self.name]
        return f".{self.command}{'.txt' if self.command == 'outline' and self.name != 'json' else '.json'}"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{PROGRAM}: error: {printable(message)} (see --help)\n")


def exit_code(error: errors.PdfError) -> int:
    return next((code for kind, code in _EXIT_CODES.items() if isinstance(error, kind)), 1)


def parse(argv: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog=PROGRAM,
        usage=f"%(prog)s [{' | '.join(_COMMANDS)}] FILE... [options]",
        description=_DESCRIPTION,
        epilog=_EPILOG,
        # A fixed width spares argparse the import of shutil, a good part of a short run.
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=100, max_help_position=30),
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("files", metavar="FILE", nargs="+", help="a PDF, a folder of them, or - for standard input")
    add("-o", "--output", metavar="PATH", help="write to this file or folder, not to standard output")
    add("--overwrite", action="store_true", help="let a batch replace files that it did not write")
    add("--report", metavar="FILE", help="write a line of JSON for each file of a batch, with its outcome")
    add("-j", "--jobs", metavar="N", type=int, help="use N processes; default: all cores, if the job is long")
    add("-f", "--format", choices=EXTENSIONS, help="default: markdown, or what a .json or .jsonl output's name says")
    add("--chunk-size", metavar="N", type=int, help=f"the most characters in a chunk; default: {CHUNK_SIZE}")
    add("--chunk-overlap", metavar="N", type=int, help="characters that a chunk repeats of the one before; default: 0")
    add("-p", "--pages", metavar="RANGE", help="such as 1-3,5 or 7-")
    add("--figures", metavar="FOLDER", help="save figures there, and link to them from the Markdown")
    add("--no-structure", action="store_true", help="keep lines as lines; --format text implies it")
    add("--no-formulas", action="store_true", help="keep formulas as their characters, not as LaTeX")
    add("--include-page-breaks", action="store_true", help="start each page with <!-- page: N -->")
    add("--no-normalize-whitespace", action="store_true", help="keep runs of spaces")
    add(
        "--page-separator",
        metavar="TEXT",
        help=r"keep pages apart, with this between them; \n, \t and \f are understood",
    )
    add("--explain", action="store_true", help="with view: show phrases, gutters, rules and rejected tables")
    add("--include-hidden", action="store_true", help="keep text that a reader cannot see")
    add("--password", help=f"other users can see it: prefer {PASSWORD_VARIABLE} or --ask-password")
    add("--ask-password", action="store_true", help="prompt for the password")
    add("--strict", action="store_true", help="fail rather than give a partial or repaired result")
    add("--expected-digest", metavar="SHA256", help="refuse a file with another digest")
    add("--max-text-bytes", metavar="N", type=int, help="cut the text after so many bytes")
    add("--max-segments", metavar="N", type=int, help="merge later pages into the last segment")
    add("--limit", metavar="NAME=N", action="append", default=[], help="change a limit, such as max_pages=200000")
    add("--timeout", metavar="SECONDS", type=float, help="give up after so long")
    add("--backend", metavar="NAME", default="stdlib", help="stdlib (the default), pypdf, or an installed one")
    add("--ocr", choices=("auto", "always"), help="read the pages that need it, or all, by OCR")
    add("--ocr-engine", choices=OCR_ENGINES, help=f"default: {Ocr.engine}")
    add("--ocr-language", metavar="NAMES", help="such as rus+eng; default: told from the page")
    add("--ocr-segmentation", metavar="MODE", choices=SEGMENTATIONS, help=", ".join(SEGMENTATIONS))
    add("--ocr-scale", metavar="N", type=float, help="pixels to a point, 1 to 4; default: what the text needs")
    add(
        "--ocr-min-text-length", metavar="N", type=int, help=f"auto reads shorter pages; default: {Ocr.min_text_length}"
    )
    add("--ocr-max-pages", metavar="N", type=int, help="send no more pages of a file to OCR")
    add("--ocr-max-pixels", metavar="N", type=int, help=f"for each page; default: {Ocr.max_pixels}")
    add("-q", "--quiet", action="store_true", help="print no warnings and no progress")
    add("-v", "--verbose", action="store_true", help="print routine notices too, such as that a page has a figure")
    add("--version", action="version", version=f"{PROGRAM} {__version__}")
    command = argv.pop(0) if argv and argv[0] in _COMMANDS else "read"
    # Intermixed parsing lets flags stand between files, but drops the `--` that protects a name like `-a.pdf`.
    parse_known = parser.parse_known_args if "--" in argv else parser.parse_known_intermixed_args
    args, unknown = parse_known(argv, argparse.Namespace(command=command))
    if unknown:  # only the name is shown: the value of a mistyped --password is still a password
        parser.error(f"unknown argument {unknown[0].partition('=')[0]}")
    named = format_of(args.output)
    is_named = (command == "read" or (command, named) == ("outline", "json")) and not is_batch(args)
    args.format = args.format or (is_named and named) or "markdown"
    if args.figures is not None and (command != "read" or args.no_structure or args.format == "text"):
        parser.error("--figures is for Markdown with structure")
    if command == "tables" and (args.no_structure or args.format != "markdown"):
        parser.error("tables writes CSV, and takes neither --format nor --no-structure")
    if command == "outline" and (args.no_structure or args.format not in ("markdown", "json")):
        parser.error("outline prints a list, or JSON with --format json, and takes no --no-structure")
    if args.explain and command != "view":
        parser.error("--explain is for view")
    return args


def is_batch(args: argparse.Namespace) -> bool:
    """The tables of one file go into a folder too, but are no batch."""
    into_folder = args.output and (args.output.endswith(("/", os.sep)) or os.path.isdir(args.output))
    has_several = len(args.files) > 1 or os.path.isdir(args.files[0])
    return args.command in _TAKE_FOLDERS and bool(has_several or (into_folder and args.command != "tables"))


def format_of(output: str | None) -> str | None:
    return next((name for name in _BY_EXTENSION if (output or "").lower().endswith(EXTENSIONS[name])), None)


def output_format(args: argparse.Namespace) -> Format:
    size, overlap = args.chunk_size or CHUNK_SIZE, args.chunk_overlap or 0
    for flag, value, least in (("--chunk-size", args.chunk_size, 1), ("--chunk-overlap", args.chunk_overlap, 0)):
        if value is not None:
            demand(args.format == "chunks", flag, "used with --format chunks")
            demand_count(value, flag, least)
    demand(overlap <= size // 2, "--chunk-overlap", "at most half of the chunk size")
    return Format(args.command, args.format, size, overlap, args.figures)


def jobs(args: argparse.Namespace) -> Jobs:
    return AUTO if args.jobs is None else None if args.jobs == 1 else int(args.jobs)


def _limits(settings: list[str]) -> Limits:
    values = {}
    for setting in settings:
        name, _, value = setting.partition("=")
        if name not in Limits._fields or not re.fullmatch("[0-9]{1,18}", value):
            raise errors.InvalidOptionError(f"--limit takes NAME=N, with one of {', '.join(Limits._fields)}")
        values[name] = int(value)
    return Limits(**values)


def _ocr(args: argparse.Namespace) -> Ocr | None:
    given = {name[4:]: value for name, value in vars(args).items() if name.startswith("ocr_") and value is not None}
    if given and not args.ocr:
        raise errors.InvalidOptionError(f"--ocr-{next(iter(given)).replace('_', '-')} needs --ocr auto or --ocr always")
    return Ocr(mode=args.ocr, **given) if args.ocr else None


def _password(args: argparse.Namespace) -> str:
    if args.ask_password:
        from getpass import getpass

        try:
            return getpass("Password: ")
        except (EOFError, OSError):
            raise errors.InvalidOptionError("--ask-password got no answer") from None
    return os.environ.get(PASSWORD_VARIABLE, "") if args.password is None else str(args.password)


def options(args: argparse.Namespace) -> Keywords:
    return Keywords(
        page_range=args.pages,
        structure=not args.no_structure and args.format != "text" and args.command != "fields",
        formulas=not args.no_formulas,
        include_page_breaks=args.include_page_breaks,
        normalize_whitespace=not args.no_normalize_whitespace,
        page_separator=args.page_separator
        and args.page_separator.replace(r"\n", "\n").replace(r"\t", "\t").replace(r"\f", "\f"),
        password=_password(args),
        include_hidden=args.include_hidden,
        strict=args.strict,
        expected_digest=args.expected_digest,
        max_text_bytes=args.max_text_bytes,
        max_segments=args.max_segments,
        limits=_limits(args.limit),
        timeout=args.timeout,
        backend=args.backend,
        ocr=_ocr(args),
    )
