"""Run every example of README.md and docs/.

Each page gets a fresh copy of the project and a throwaway environment. Its `sh` blocks run there as one script, and
then its `python` blocks as another. A block right after `<!-- not run: why -->` is left out, and so is the line
`tools/check`, which is what runs this test.
"""

import os
import re
import sysconfig
import venv

import pytest
from outside import ROOT, copy_project, output_of, require_pyodide, require_tesseract

BLOCK = re.compile(r"^(<!-- not run: .+ -->\n+)?```(\w*)\n((?:.*\n)*?)```$", re.MULTILINE)


def script(page, language):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    code = "".join(code for excused, tag, code in blocks if tag == language and not excused)
    return re.sub(r"^(\./)?tools/check\b.*", "", code, flags=re.MULTILINE)


def environment(folder, project):
    """It borrows our packages, so `pip install` works offline and changes nothing of ours."""
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(f"{project}\n{sysconfig.get_path('purelib')}\n")
    for program, module in (("pip", "pip"), ("markitdown", "markitdown"), ("markitect-pdf", "markitect_pdf")):
        (folder / "bin" / program).write_text(f'#!/bin/sh\nexec python -m {module} "$@"\n')
        (folder / "bin" / program).chmod(0o755)
    offline = {"PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0"}  # pip reads the second one inverted
    return {**os.environ, **offline, "PATH": f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"}


PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", [p for p in PAGES if script(p, "sh") + script(p, "python")], ids=lambda p: p.name)
def test_examples_run(page, tmp_path):
    shell, python = script(page, "sh"), script(page, "python")
    if "tesseract" in shell + python:
        require_tesseract()
    project = copy_project(tmp_path / "project")
    if "pyodide" in shell:
        require_pyodide()
        (project / ".venv").mkdir()
        (project / ".venv/node_modules").symlink_to(ROOT / ".venv/node_modules")
    (project / "example.py").write_text(python, encoding="utf-8")
    variables = environment(tmp_path / "venv", project)
    output_of("bash", "-eo", "pipefail", "-c", shell + "\npython example.py", cwd=project, env=variables, input="")


def test_no_example_hides_under_another_tag():
    tags = {tag for page in PAGES for _, tag, _ in BLOCK.findall(page.read_text(encoding="utf-8"))}
    assert "sh" in tags and not tags & {"bash", "shell", "console", "py", "pycon"}
