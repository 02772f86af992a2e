"""What tests need to run the product as a user does: its command, other programs, and a copy of the project."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SAMPLE, LOCKED, JAPANESE = (ROOT / "fixtures" / f"{name}.pdf" for name in ("sample", "locked", "japanese"))
COMMAND = [sys.executable, "-m", "markitect_pdf"]
ENVIRONMENT = {**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "tests")])}


def require(found, what):
    """Skip without an optional program, but never in CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{what} is not installed")


def require_tesseract(language="eng"):
    listed = shutil.which("tesseract") and subprocess.check_output(["tesseract", "--list-langs"], text=True)
    require(listed and language in listed.split(), f"Tesseract with {language}")


def require_pyodide():
    require(shutil.which("node") and (ROOT / ".venv/node_modules/pyodide").is_dir(), "Node with Pyodide")


def require_katex():
    require(shutil.which("node") and (ROOT / ".venv/node_modules/katex").is_dir(), "Node with KaTeX")


def cli(*arguments, given=b"", cwd=None, **variables):
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(command, input=given, capture_output=True, cwd=cwd, env=ENVIRONMENT | variables, timeout=120)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def output_of(*command, **keywords):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, **keywords)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_project(folder):
    """The working tree as a git repository of its own."""
    made = shutil.ignore_patterns(".git", ".venv", ".*_cache", ".hypothesis", "__pycache__", "dist", "build")
    shutil.copytree(ROOT, folder, ignore=made)
    settings = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        output_of("git", *settings, *step, cwd=folder)
    return folder
