"""The commands on folders, the index of tables, a batch's report, and what is printed."""

import json
from pathlib import Path

import pytest
from builder import simple, text
from jsonschema import Draft202012Validator
from outside import ROOT, SAMPLE, cli
from statements import rows_of, statement
from typeset import TEXT, column, document

import markitect_pdf as mp

VALIDATOR = Draft202012Validator(json.loads((ROOT / "docs" / "schema.json").read_text(encoding="utf-8")))
FORM = ROOT / "fixtures" / "form.pdf"
SCAN = simple("612 0 0 792 0 0 cm BI/W 1/H 1/BPC 8/CS/G ID x EI")
PICTURED = simple(text("A gull", y=700) + "200 0 0 150 72 400 cm BI/W 2/H 1/BPC 8/CS/G ID xy EI")
STORES = rows_of("Item|2024|2023\nRope|$210|$105\nTar|345|298\nOil|872|911\nTotal|$1,427|$1,314")


def accounts(*tables):
    return document(*[column(TEXT, y=700) + column("(In millions)", y=620) + statement(rows) for rows in tables])


def lay(**files):
    for name, data in files.items():
        path = Path("in", f"{name.replace('_', '/')}.pdf")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def records(path):
    found = [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]
    for each in found:
        VALIDATOR.validate(each)
    return found


def listed(path="out/index.jsonl"):
    return [each["file"] for each in records(path)]


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_tables_of_a_folder_come_with_an_index(run, jobs):
    lay(a=accounts(STORES, STORES[:2] + STORES[3:]), sub_a=accounts(STORES), plain=simple(text("No table")))
    assert run("tables", "in", "-o", "out", "-j", jobs)[:2] == (0, "")
    index = records("out/index.jsonl")
    assert [(each["file"], each["source_path"], each["pages"], each["doubts"]) for each in index] == [
        ("a-table-001.csv", "in/a.pdf", [1], []),
        ("a-table-002.csv", "in/a.pdf", [2], ["total_mismatch"]),
        ("sub/a-table-001.csv", "in/sub/a.pdf", [1], []),
    ]
    assert {each["context"] for each in index} == {"(In millions)"}
    assert Path("out/a-table-002.csv").read_bytes() == mp.read("in/a.pdf").tables[1].to_csv().encode("utf-8-sig")
    assert "3 unchanged, 1 with warnings" in run("tables", "in", "-o", "out")[2]
    assert records("out/index.jsonl") == index


def test_the_index_follows_the_files(run):
    lay(a=accounts(STORES, STORES), b=accounts(STORES))
    run("tables", "in", "-o", "out")
    Path("out/a-table-002.csv").unlink()
    assert "1 of 2 converted" in run("tables", "in", "-o", "out")[2] and Path("out/a-table-002.csv").exists()
    lay(a=accounts(STORES))
    run("tables", "in", "-o", "out")
    assert listed() == ["a-table-001.csv", "b-table-001.csv"]
    assert run("tables", SAMPLE, "-o", "out")[1] == "out/sample-table-001.csv\n"
    assert listed() == ["a-table-001.csv", "b-table-001.csv", "sample-table-001.csv"]


@pytest.mark.parametrize("source", ["in", "in/a.pdf"])
def test_an_index_that_is_not_ours_stays(run, source):
    lay(a=accounts(STORES))
    Path("out").mkdir()
    Path("out/index.jsonl").write_text('{"mine": true}\n')
    assert run("tables", source, "-o", "out")[0] == 0
    assert Path("out/index.jsonl").read_text() == '{"mine": true}\n'
    assert listed("out/index-2.jsonl") == ["a-table-001.csv"]


def test_an_edited_table_stays(run):
    lay(a=accounts(STORES, STORES))
    run("tables", "in", "-o", "out")
    Path("out/a-table-002.csv").write_text("mine")
    assert run("tables", "in", "-o", "out")[0] == 7 and Path("out/a-table-002.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        (["inspect"], "inspect.json"),
        (["fields"], "fields.json"),
        (["outline"], "outline.txt"),
        (["outline", "-f", "json"], "outline.json"),
    ],
)
def test_a_command_writes_for_each_file_what_it_prints_for_one(run, command, ending):
    lay(a=SAMPLE.read_bytes(), sub_b=FORM.read_bytes())
    assert run(*command, "in", "-o", "out")[:2] == (0, "")
    for name in ("a", "sub/b"):
        assert Path(f"out/{name}.{ending}").read_text(encoding="utf-8") == run(*command, f"in/{name}.pdf")[1]


def test_without_a_folder_the_results_are_printed_and_a_bad_file_stops_nothing(run):
    lay(a=SAMPLE.read_bytes(), b=b"junk", c=FORM.read_bytes())
    status, printed, said = run("fields", "in")
    assert status == 7 and "error: in/b.pdf: not a PDF" in said
    assert list(map(json.loads, printed.splitlines())) == [
        {"source_path": "in/a.pdf", "fields": []},
        {"source_path": "in/c.pdf", "fields": [each.to_dict() for each in mp.read(FORM).fields]},
    ]
    assert [json.loads(line)["page_count"] for line in run("inspect", "in")[1].splitlines()] == [3, 1]
    assert run("outline", "in")[1].startswith("in/a.pdf\n  Harbour Tide Survey (pages 1-3)\n    Findings")
    assert run("tables", "in")[0] == 3


def test_a_report_tells_of_the_files_that_were_skipped(run):
    lay(bad=b"junk", gull=PICTURED, scan=SCAN)
    said = [run("in", "-o", "out", "--report", name)[2] for name in ("first.jsonl", "second.jsonl")]
    first, second = records("first.jsonl"), records("second.jsonl")
    assert [(each["outcome"], each["outputs"], each["verdicts"]) for each in second] == [
        ("failed", [], {}),
        ("unchanged", ["out/gull.md"], {"text": [1]}),
        ("unchanged", ["out/scan.md"], {"scanned": [1]}),
    ]
    assert [each | {"outcome": "unchanged"} for each in first[1:]] == second[1:] and first[1]["outcome"] == "converted"
    assert second[0]["diagnostics"][0]["code"] == "source.pdf.corrupt_pdf"
    assert second[2]["diagnostics"] == [each.to_dict() for each in mp.read(SCAN).diagnostics]
    assert all("1 with warnings, 1 failed" in each and "1 scan gave no text" in each for each in said)


@pytest.mark.parametrize("findings", [None, 3, {"verdicts": {}, "diagnostics": [1], "tables": []}])
def test_a_file_whose_findings_are_lost_is_converted_again(run, findings):
    lay(scan=SCAN)
    run("in", "-o", "out")
    manifest = Path("out/.markitect-pdf-manifest")
    header, line = manifest.read_text().splitlines()
    manifest.write_text(f"{header}\n{json.dumps(json.loads(line) | {'findings': findings})}\n")
    assert run("in", "-o", "out", "--report", "r.jsonl")[0] == 0
    assert [(each["outcome"], each["verdicts"]) for each in records("r.jsonl")] == [("converted", {"scanned": [1]})]


@pytest.mark.parametrize(
    "arguments",
    [["in/a.pdf", "--report", "r"], ["inspect", "in", "--report", "r"], ["in", "-o", "out", "--report", "in/a.pdf"]],
)
def test_a_report_needs_a_batch_and_replaces_no_pdf(run, arguments):
    lay(a=SCAN)
    assert run(*arguments)[0] == 2 and Path("in/a.pdf").read_bytes() == SCAN


def test_a_file_s_name_cannot_steer_the_terminal(run):
    lay(**{"a\x1b[2J": SAMPLE.read_bytes(), "b": SAMPLE.read_bytes()})
    assert all("\x1b" not in run(command, "in")[1] for command in ("outline", "fields", "inspect"))


@pytest.mark.parametrize(("name", "form"), [("a.json", "json"), ("a.JSONL", "jsonl"), ("a.chunks.jsonl", "chunks")])
def test_an_output_s_name_chooses_its_format_unless_one_is_given(run, name, form):
    run(SAMPLE, "-o", name)
    assert Path(name).read_text(encoding="utf-8") == run(SAMPLE, "-f", form)[1]
    run(SAMPLE, "-o", name, "-f", "markdown")
    assert Path(name).read_text(encoding="utf-8") == run(SAMPLE)[1]


def test_a_batch_makes_no_folder_that_is_named_like_a_json_file(run):
    lay(a=SCAN)
    assert run("inspect", "in", "-o", "out.json")[0] == 2 and not Path("out.json").exists()
    assert run("inspect", "in", "-o", "out.json/")[0] == 0 and Path("out.json/a.inspect.json").exists()


def test_routine_notices_are_printed_on_request():
    assert cli("-", given=PICTURED).stderr == ""
    assert "pages have figures" in cli("-", "--verbose", given=PICTURED).stderr


def test_json_lines_carry_context_doubts_and_figures(run):
    lay(a=accounts(STORES[:2] + STORES[3:]), gull=PICTURED)
    run("in/a.pdf", "-o", "a.chunks.jsonl", "--chunk-size", 120, "--chunk-overlap", 40)
    chunks = mp.read("in/a.pdf").chunks(120, overlap=40)
    found = [(each["text"], each["context"], each["doubts"]) for each in records("a.chunks.jsonl")]
    assert found == [(each.text, each.context, list(each.doubts)) for each in chunks]
    assert found[-1][1:] == ("(In millions)", ["doubtful_table", "total_mismatch"])
    run("in", "-o", "out", "-f", "jsonl")
    [table] = records("out/a.jsonl")[-1]["tables"]
    assert (table["context"], table["doubts"]) == ("(In millions)", ["total_mismatch"])
    assert records("out/gull.jsonl")[-1]["figures"] == mp.read(PICTURED).to_dict()["figures"] != []


@pytest.mark.parametrize("flags", [["--chunk-overlap", 10], ["-f", "chunks", "--chunk-overlap", 1001]])
def test_a_bad_overlap_is_refused(run, flags):
    status, _, said = run(SAMPLE, *flags)
    assert status == 2 and "--chunk-overlap" in said
