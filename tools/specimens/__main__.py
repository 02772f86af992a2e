"""Make documents with known answers, and score how we read them. See docs/specimens.md."""

import argparse
from pathlib import Path

from markitect_pdf.model.options import OCR_ENGINES

from . import golden
from .make import KINDS, indices, make
from .scoring import report


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.specimens", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    maker = commands.add_parser("make", help="write PDFs, each with its truth, into a new or empty folder")
    maker.add_argument("folder", type=Path)
    maker.add_argument("--seed", type=int, default=1)
    maker.add_argument("--count", type=int, help="default: one round of the kinds")
    kinds = [kind.__name__ for kind in KINDS]
    maker.add_argument("--kinds", nargs="+", choices=kinds, default=kinds, metavar="KIND", help="of %(choices)s")
    maker.add_argument("--short", action="store_true", help="about one to three pages each")
    scanner = commands.add_parser("scan", help="copy a folder of such pairs as skewed and noisy scans")
    scanner.add_argument("path", type=Path)
    scanner.add_argument("folder", type=Path)
    scanner.add_argument("--seed", type=int, default=1)
    scorer = commands.add_parser("score", help="rate a folder of such pairs, or list the misses of one PDF")
    scorer.add_argument("path", type=Path)
    scorer.add_argument("--worst", type=int, default=0, metavar="N", help="also list the N worst files")
    scorer.add_argument("--ocr", choices=OCR_ENGINES, help="read with OCR; Tesseract is told each file's language")
    commands.add_parser("refresh", help="rewrite the golden Markdown in fixtures/specimens")
    args = parser.parse_args()

    if args.command in ("make", "scan"):
        args.folder.mkdir(parents=True, exist_ok=True)
        if any(args.folder.iterdir()):
            parser.error(f"{args.folder} is not empty")
    if args.command == "make":
        make(args.folder, args.seed, indices(args.kinds, args.count), args.short)
    elif args.command == "refresh":
        for path in golden.refresh():
            print("changed:", path.name)
    elif not (pdfs := report.specimens_in(args.path)):
        parser.error(f"no PDF with a truth beside it in {args.path}")
    elif args.command == "scan":
        from .scans import scan_all

        scan_all(pdfs, args.folder, args.seed)
    elif args.path.is_dir():
        print(report.summary(pdfs, args.worst, args.ocr))
    else:
        print(report.explanation(args.path, args.ocr))


if __name__ == "__main__":
    main()
