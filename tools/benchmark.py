"""Time markitect_pdf beside its peers, in one run, on folders of PDFs.

    pip install pypdf cryptography pypdfium2 pdf-inspector liteparse
    python tools/benchmark.py text,markdown,paths,start,long,memory,jobs,cores FOLDER...

A peer that is not installed is left out. Times in this process are CPU time, the best of `--rounds`.
"""

import argparse
import importlib.util
import json
import logging
import os
import subprocess
import sys
import tempfile
import time
from functools import cache, partial
from pathlib import Path
from statistics import geometric_mean

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = str(ROOT), str(ROOT / "tests")
os.environ.update(RAYON_NUM_THREADS="1", OMP_NUM_THREADS="1")

import builder  # noqa: E402

import markitect_pdf  # noqa: E402

PYPDF_SCRIPT = "import sys, pypdf\nfor page in pypdf.PdfReader(sys.argv[1]).pages: print(page.extract_text())"
SLOW = 0.1  # seconds in the peer, from which one file's ratio means something
LONG = 40  # pages, above which a file is timed by itself


def pypdf_text(path):
    import pypdf

    return [page.extract_text() for page in pypdf.PdfReader(path).pages]


def pdfium_text(path):
    import pypdfium2

    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(path)]


def inspector_markdown(path):
    import pdf_inspector

    return pdf_inspector.process_pdf(path).markdown


@cache
def liteparse():
    from liteparse import LiteParse

    return LiteParse(ocr_enabled=False, output_format="markdown", quiet=True, num_workers=1)


def langchain(path):
    from markitect_pdf.integrations.langchain import MarkitectPdfLoader

    return MarkitectPdfLoader(path).load()


def llamaindex(path):
    from markitect_pdf.integrations.llamaindex import MarkitectPdfReader

    return MarkitectPdfReader().load_data(path)


@cache
def markitdown():
    from markitdown import MarkItDown

    from markitect_pdf.integrations.markitdown import register_converters

    register_converters(host := MarkItDown())
    return host


def text(path):
    return markitect_pdf.read(path, structure=False).text


def markdown(path):
    return markitect_pdf.read(path).markdown


def parts(path):
    document = markitect_pdf.read(path)
    return document.chunks(), document.tables, document.figures


# Name, then the module that it needs, then the call.
PEERS = {
    "text": {"pypdf": ("pypdf", pypdf_text), "PDFium": ("pypdfium2", pdfium_text)},
    "markdown": {
        "pdf-inspector": ("pdf_inspector", inspector_markdown),
        "LiteParse": ("liteparse", lambda path: liteparse().parse(path).text),
    },
    "paths": {
        "text": ("json", text),
        "no formulas": ("json", lambda path: markitect_pdf.read(path, formulas=False)),
        "chunks, tables and figures": ("json", parts),
        "stream": ("json", lambda path: sum(len(each.markdown) for each in markitect_pdf.stream(path))),
        "inspect": ("json", markitect_pdf.inspect),
        "first page": ("json", lambda path: markitect_pdf.read(path, page_range="1")),
        "JSON": ("json", lambda path: json.dumps(markitect_pdf.read(path).to_dict())),
        "read_many": ("json", lambda path: list(markitect_pdf.read_many([path]))),
        "LangChain": ("langchain_core", langchain),
        "LlamaIndex": ("llama_index", llamaindex),
        "MarkItDown": ("markitdown", lambda path: markitdown().convert(path)),
    },
}


def seconds(call, argument, rounds, clock=time.process_time):
    """None if it fails: such a file counts for no one."""
    times = []
    for _ in range(rounds):
        start = clock()
        try:
            call(argument)
        except Exception:
            return None
        times.append(clock() - start)
    return min(times)


def compare(check, args):
    calls = {"ours": text if check == "text" else markdown}
    calls |= {name: call for name, (needs, call) in PEERS[check].items() if importlib.util.find_spec(needs)}
    for call in calls.values():
        call(str(ROOT / "fixtures/sample.pdf"))  # imports are not timed
    ratios = {name: [] for name in calls if name != "ours"}
    for folder in args.folders:
        rows = {
            path.name: {name: seconds(call, str(path), args.rounds) for name, call in calls.items()}
            for path in sorted(folder.glob("*.pdf"))
        }
        rows = {file: row for file, row in rows.items() if None not in row.values()}
        ours = sum(row["ours"] for row in rows.values())
        print(f"{check}, {folder.name}: {len(rows)} files, ours {ours:.2f} s")
        for name, found in ratios.items():
            found.append(sum(row[name] for row in rows.values()) / ours)
            slow = [(row[name] / row["ours"], file) for file, row in rows.items() if row[name] >= SLOW]
            worst = "; least {:.2f}x, on {}".format(*min(slow)) if slow and check != "paths" else ""
            print(f"  {name} takes {found[-1]:.2f}x as long{worst}")
    print(
        f"{check}, geometric mean:", ", ".join(f"{name} {geometric_mean(each):.2f}x" for name, each in ratios.items())
    )


def process(arguments):
    """Wall-clock seconds and peak megabytes of a whole process, with compiled modules at hand as when installed."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    # A child's peak starts at its parent's size, so a small parent stands in between.
    parent = (
        "import os, sys, time\nstart = time.perf_counter()\n"
        "pid = os.posix_spawn(sys.executable, [sys.executable, *sys.argv[1:]], os.environ)\n"
        "peak = os.wait4(pid, 0)[2].ru_maxrss\nprint('\\n', time.perf_counter() - start, peak / 1024)"
    )
    command = [sys.executable, "-S", "-c", parent, *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, check=True)
    return tuple(map(float, done.stdout.split()[-2:]))


def commands(path):
    ours = ["-m", "markitect_pdf", path.resolve(), "--jobs", "1"]  # the peer has one process too
    return {"pypdf": ["-c", PYPDF_SCRIPT, path.resolve()], "Markdown": ours, "text": [*ours, "--format", "text"]}


def start(_, args):
    paths = (path for folder in args.folders for path in sorted(folder.glob("*.pdf")))
    path = min(paths, key=lambda path: markitect_pdf.inspect(path).page_count)
    best = {name: min(process(each)[0] for _ in range(5 * args.rounds)) for name, each in commands(path).items()}
    print(
        f"cold start, {path.name}:",
        ", ".join(f"{name} {1000 * s:.0f} ms ({best['pypdf'] / s:.2f}x)" for name, s in best.items()),
    )


def memory(_, args):
    for path in (path for folder in args.folders for path in sorted(folder.glob("*.pdf"))):
        print(
            f"peak memory, {path.name}:",
            ", ".join(f"{name} {process(each)[1]:.0f} MB" for name, each in commands(path).items()),
        )


def jobs(_, args):
    calls = {"one job": markdown, "two jobs": partial(markitect_pdf.read, jobs=2)}
    if importlib.util.find_spec("liteparse"):
        calls["LiteParse"] = PEERS["markdown"]["LiteParse"][1]
    for path in (path for folder in args.folders for path in sorted(folder.glob("*.pdf"))):
        wall = {name: seconds(call, str(path), args.rounds, time.perf_counter) for name, call in calls.items()}
        times = (f"{name} {each:.2f} s ({each / wall['two jobs']:.2f}x)" for name, each in wall.items())
        print(f"wall time, {path.name}:", ", ".join(times))


def page_count(path):
    try:
        return markitect_pdf.inspect(path).page_count or 0
    except markitect_pdf.PdfError:
        return 0


def cores(_, args):
    """The whole command against itself with `--jobs 1`: on each folder, and on each of its long files."""

    def once(source, flags):
        with tempfile.TemporaryDirectory() as folder:
            output = folder if source.is_dir() else os.devnull
            return process(["-m", "markitect_pdf", source.resolve(), "-o", output, *flags])[0]

    for folder in args.folders:
        files = [path for path in sorted(folder.glob("*.pdf")) if page_count(path) > LONG]
        for source in (folder, *files):
            rounds = [(once(source, []), once(source, ["--jobs", "1"])) for _ in range(args.rounds)]
            shared, alone = map(min, zip(*rounds, strict=True))
            print(f"the command, {source.name}: {shared:.2f} s, with --jobs 1 {alone:.2f} s ({alone / shared:.2f}x)")


def long(_, args):
    import pypdf

    def pypdf_inspect(path):
        reader = pypdf.PdfReader(path)
        return len(reader.pages), reader.metadata

    pages = (
        builder.lines([f"Line {line} of page {page} of a long manual." for line in range(40)]) for page in range(5000)
    )
    pairs = {
        "inspect": (markitect_pdf.inspect, pypdf_inspect),
        "page 2,500 as text": (
            lambda path: markitect_pdf.read(path, page_range="2500", structure=False),
            lambda path: pypdf.PdfReader(path).pages[2499].extract_text(),
        ),
    }
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "long.pdf")).write_bytes(builder.simple(*pages))
        for name, calls in pairs.items():
            ours, theirs = (seconds(call, path, args.rounds) for call in calls)
            print(f"5,000 pages, {name}: ours {ours:.3f} s, pypdf takes {theirs / ours:.2f}x as long")


CHECKS = {
    "text": compare,
    "markdown": compare,
    "paths": compare,
    "start": start,
    "long": long,
    "memory": memory,
    "jobs": jobs,
    "cores": cores,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checks", type=lambda names: names.split(","), help="some of " + ",".join(CHECKS))
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if unknown := set(arguments.checks) - set(CHECKS):
        parser.error(f"there is no check {min(unknown)}")
    logging.disable(logging.CRITICAL)
    for name in arguments.checks:
        CHECKS[name](name, arguments)
