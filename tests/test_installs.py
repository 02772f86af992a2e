"""Each way to install, offline and outside the checkout."""

import os
import shutil
import sys
import sysconfig
import venv

import pytest
from outside import JAPANESE, LOCKED, ROOT, SAMPLE, cli, copy_project, output_of, require_pyodide

import markitect_pdf as mp

PIP = [sys.executable, "-m", "pip"]


def build_wheel(project, folder):
    output_of(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=project)
    (wheel,) = folder.iterdir()
    return wheel


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return copy_project(tmp_path_factory.mktemp("copy") / "project")


@pytest.fixture(scope="module")
def wheel(project, tmp_path_factory):
    return build_wheel(project, tmp_path_factory.mktemp("wheel"))


def install(folder, *what, **variables):
    venv.create(folder, symlinks=True)
    output_of(*PIP, "--python", folder / "bin/python", "install", "--no-index", *what, env=os.environ | variables)
    return folder / "bin"


@pytest.fixture(scope="module")
def from_wheel(wheel, tmp_path_factory):
    return install(tmp_path_factory.mktemp("venv"), wheel)


def check_install(programs):
    assert output_of(programs / "markitect-pdf", SAMPLE, cwd=programs) == mp.read(SAMPLE).markdown + "\n"
    script = "from importlib.metadata import *; print(*[each.name for each in distributions()])"
    assert output_of(programs / "python", "-I", "-c", script) == "markitect-pdf\n"


def test_a_wheel_installs_alone(from_wheel):
    check_install(from_wheel)


def test_a_git_url_installs_alone(project, tmp_path):
    flags = ["--no-build-isolation", "--ignore-installed"]  # build with the tools at hand, so as to stay offline
    check_install(install(tmp_path, *flags, f"git+{project.as_uri()}", PYTHONPATH=sysconfig.get_path("purelib")))


def test_the_wheel_builds_to_the_same_bytes_twice(project, wheel, tmp_path):
    output_of("git", "clone", project, tmp_path / "clone")
    assert build_wheel(tmp_path / "clone", tmp_path / "dist").read_bytes() == wheel.read_bytes()


def test_markitect_finds_the_adapter(from_wheel):
    script = f"""
from importlib.metadata import entry_points
(entry,) = entry_points(group="markitect_tool.source_adapters")
adapter = entry.load()()
print(adapter.id, adapter.read({str(SAMPLE)!r}).document.digest)
"""
    assert output_of(from_wheel / "python", "-I", "-c", script) == f"source.pdf {mp.read(SAMPLE).digest}\n"


def test_markitdown_finds_the_plug_in(from_wheel):
    (packages,) = from_wheel.parent.glob("lib/*/site-packages")
    environment = {**os.environ, "PYTHONPATH": str(packages)}
    printed = output_of(sys.executable, "-m", "markitdown", "-p", SAMPLE, cwd=from_wheel, env=environment)
    assert printed.strip() == mp.read(SAMPLE).markdown


def test_the_zipapp(tmp_path):
    output_of(sys.executable, ROOT / "tools/make_zipapp.py", tmp_path / "app.pyz")
    app = [sys.executable, "-I", "-S", tmp_path / "app.pyz"]
    assert output_of(*app, JAPANESE) == "日本語のPDFを読みます。\n"
    assert mp.read(LOCKED).metadata.encryption == "AES-256"
    assert output_of(*app, LOCKED) == mp.read(LOCKED).markdown + "\n"
    assert os.spawnv(os.P_WAIT, app[0], [*app, tmp_path / "missing.pdf"]) == 3


def test_vendored_under_another_package(tmp_path):
    shutil.copytree(ROOT / "markitect_pdf", tmp_path / "host/vendor/pdf")
    script = f"""
from host.vendor import pdf
for result in pdf.read_many({[str(each) for each in (SAMPLE, JAPANESE)]}, jobs=1): print(result.document.digest)
"""
    printed = output_of(sys.executable, "-S", "-E", "-c", script, cwd=tmp_path)
    assert printed.split() == [mp.read(SAMPLE).digest, mp.read(JAPANESE).digest]


@pytest.mark.parametrize("other", [sys.executable, "pyodide"], ids=["hash seeds", "pyodide"])
def test_digests_are_equal(other):
    if other == "pyodide":
        require_pyodide()
    files = [SAMPLE, LOCKED, JAPANESE]
    printed = output_of(sys.executable, ROOT / "tools/digests.py", *files, "--compare", sys.executable, other)
    assert printed.splitlines()[-1] == f"{other}: 3 of 3 files equal"


def test_a_result_records_the_version_and_the_options():
    def fingerprint(**options):
        return mp.read(SAMPLE, **options).options_fingerprint

    assert cli("--version").stdout == f"markitect-pdf {mp.read(SAMPLE).extractor_version}\n"
    assert fingerprint() == fingerprint(password="secret", timeout=60)
    assert len({fingerprint(), fingerprint(structure=False), fingerprint(backend="pypdf")}) == 3
