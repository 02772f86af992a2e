import dataclasses
import json
import subprocess
import sys

import pikepdf
import pytest
from builder import simple, text
from jsonschema import Draft202012Validator
from reading import FIXTURES, HELLO, SAMPLE, resaved

from markitect_pdf import inspect, read

SCHEMA = json.loads((FIXTURES.parent / "docs" / "schema.json").read_text(encoding="utf-8"))
VALIDATOR = Draft202012Validator(SCHEMA)
TROUBLED = b"junk" + simple(
    HELLO + "3 Tr " + text("Hidden", y=600) + "1 cm",
    "612 0 0 792 0 0 cm BI/W 1/H 1/BPC 8/CS/G ID x EI",
    entries="/Annots[<</Subtype/Text/Contents(A note)/T(Office)/Rect[9 9 29 29]>>]",
)


def test_the_schema_is_one_and_refuses_other_shapes():
    Draft202012Validator.check_schema(SCHEMA)
    result = read(SAMPLE).to_dict()
    assert not VALIDATOR.is_valid(result | {"extra": 1})
    assert not VALIDATOR.is_valid(result | {"segments": [{}]})


@pytest.mark.parametrize("source", [*sorted(FIXTURES.glob("*.pdf")), TROUBLED], ids=lambda each: str(each)[-12:])
@pytest.mark.parametrize("function", [read, inspect])
def test_results(source, function):
    result = function(source).to_dict()
    VALIDATOR.validate(result)
    assert json.loads(json.dumps(result, allow_nan=False)) == result


def test_results_of_the_specimens():
    for path in sorted(FIXTURES.glob("specimens/*.pdf")):
        VALIDATOR.validate(read(path).to_dict())


def test_the_inspection_of_a_file_that_stays_locked():
    file = resaved(SAMPLE, True, encryption=pikepdf.Encryption(R=4, user="u", owner="o"))
    assert VALIDATOR.is_valid(inspect(file).to_dict())


@pytest.mark.parametrize("name", ["sample.json", "sample.jsonl", "report.json", "report.jsonl", "statement.jsonl"])
def test_stored_results_of_schema_version_1_stay_valid(name):
    """Written by commit 50f06d4, and never to be rewritten."""
    stored = (FIXTURES / "stored" / name).read_text(encoding="utf-8")
    for record in stored.splitlines() if name.endswith(".jsonl") else [stored]:
        VALIDATOR.validate(json.loads(record))


def test_stored_chunk_records_stay_valid():
    """Written by commit 285f15d, like the manifest below, and never to be rewritten."""
    records = (FIXTURES / "stored" / "sample.chunks.jsonl").read_text(encoding="utf-8").splitlines()
    assert records and all(VALIDATOR.is_valid(json.loads(record)) for record in records)


def test_a_stored_manifest_still_vouches_for_its_output(tmp_path):
    copies = {
        "in/sample.pdf": "sample.pdf",
        "out/sample.md": "stored/manifest-output.md",
        "out/.markitect-pdf-manifest": "stored/manifest.jsonl",
    }
    for name, source in copies.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes((FIXTURES / source).read_bytes())
    command = [sys.executable, "-m", "markitect_pdf", tmp_path / "in", "-o", tmp_path / "out"]
    subprocess.run(command, check=True, cwd=FIXTURES.parent)
    assert (tmp_path / "out/sample.md").read_text(encoding="utf-8").strip() == read(SAMPLE).markdown


@pytest.mark.parametrize(("form", "kinds"), [("jsonl", ["segment", "document"]), ("chunks", ["chunk"])])
def test_json_lines(form, kinds):
    command = [sys.executable, "-m", "markitect_pdf", "-", "--format", form]
    records = list(map(json.loads, subprocess.check_output(command, input=SAMPLE, cwd=FIXTURES.parent).splitlines()))
    assert {record["type"] for record in records} == set(kinds) and records[-1]["type"] == kinds[-1]
    for record in records:
        VALIDATOR.validate(record)


def test_a_result_as_a_dictionary_of_its_fields_is_json():
    fields = json.loads(json.dumps(dataclasses.asdict(read(SAMPLE))))
    assert fields["segments"][0]["markdown"].startswith("# Harbour Tide Survey")
