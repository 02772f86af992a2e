"""Run the programs that print. Each is found on PATH, and started as few times as it allows."""

import base64
import json
import os
import shutil
import subprocess
from pathlib import Path

from ..model import Document, Figure
from .latex import picture_name

CHROMIUM_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
)


def find(program: str) -> str:
    if found := shutil.which(program):
        return found
    raise SystemExit(f"{program} is not on PATH: docs/specimens.md lists the packages")


def run(program: str, *arguments: str, folder: Path) -> None:
    command = [find(program), *arguments]
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, errors="replace")
    if done.returncode:
        raise SystemExit(f"{program} failed on {arguments[-1]}:\n{(done.stdout + done.stderr)[-1500:]}")


def pdflatex(sources: dict[Path, Document]) -> None:
    for source, document in sources.items():
        for block in document.walk():
            if isinstance(block, Figure) and block.png:
                source.with_name(picture_name(block)).write_bytes(block.png)
        needs_second_pass = document.kind == "slides" or "{pages}" in document.page_number
        for _ in range(1 + needs_second_pass):
            run("pdflatex", "-interaction=nonstopmode", "-halt-on-error", source.name, folder=source.parent)


def libreoffice(sources: dict[Path, Document]) -> None:
    """One start for each set of export options. Writer's filter name serves Calc and Impress too."""
    batches: dict[str, list[Path]] = {}
    for source, document in sources.items():
        options = {"UseTaggedPDF": document.style.tagged, "ExportBookmarks": document.style.bookmarks}
        typed = {name: {"type": "boolean", "value": json.dumps(value)} for name, value in options.items()}
        batches.setdefault(f"pdf:writer_pdf_Export:{json.dumps(typed)}", []).append(source)
    for export, batch in batches.items():
        folder = batch[0].parent
        profile = f"-env:UserInstallation={(folder / 'libreoffice').as_uri()}"
        run("soffice", profile, "--headless", "--convert-to", export, *map(str, batch), folder=folder)


def chromium(sources: dict[Path, Document]) -> None:
    """One start, driven over the DevTools protocol, which Chromium speaks on descriptors 3 and 4."""
    flags = [*CHROMIUM_FLAGS, f"--user-data-dir={next(iter(sources)).parent / 'chromium'}"]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")  # it refuses to start as root otherwise
    command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", find("chromium"), *flags]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as browser:
        tab = call(browser, "Target.createTarget", url="about:blank")["targetId"]
        session = call(browser, "Target.attachToTarget", targetId=tab, flatten=True)["sessionId"]
        for source, document in sources.items():
            call(browser, "Page.setDocumentContent", session, frameId=tab, html=source.read_text(encoding="utf-8"))
            printed = call(
                browser,
                "Page.printToPDF",
                session,
                preferCSSPageSize=True,
                printBackground=True,
                generateTaggedPDF=document.style.tagged,
                generateDocumentOutline=document.style.bookmarks,
            )
            source.with_suffix(".pdf").write_bytes(base64.b64decode(printed["data"]))
        call(browser, "Browser.close")


def call(browser: subprocess.Popen, method: str, session: str = "", **parameters: object) -> dict:
    request = {"id": 1, "method": method, "params": parameters} | ({"sessionId": session} if session else {})
    browser.stdin.write(json.dumps(request).encode() + b"\0")
    browser.stdin.flush()
    message = bytearray()
    while byte := browser.stdout.read(1):
        if byte != b"\0":
            message += byte
        elif "id" in (answer := json.loads(message)):
            if "error" in answer:
                raise SystemExit(f"chromium refused {method}: {answer['error']}")
            return answer["result"]
        else:
            message.clear()  # an event
    raise SystemExit(f"chromium ended during {method}")
