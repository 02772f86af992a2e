"""Seeded property tests: objects survive being written and parsed, and no damage gives anything but a typed error."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import FIXTURES, SAMPLE, kinds, plain, resaved

from markitect_pdf import Budget, InternalError, Limits, PdfError, read
from markitect_pdf.pdf.syntax.objects import Ref
from markitect_pdf.pdf.syntax.parser import Parser

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

KEYWORDS = ["endobj", "stream", "xref", "R", "true", ">>", "(", ")", "\\", "%"]
NAMES = st.text(st.characters(max_codepoint=255), max_size=6) | st.sampled_from(KEYWORDS)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(10**12), 10**12)
    | st.integers(-(10**6), 10**6).map(lambda n: n / 8)
    | NAMES
    | st.lists(NAMES, max_size=4).map(lambda parts: "".join(parts).encode("latin-1"))
    | st.builds(Ref, st.integers(1, 10**6), st.integers(0, 65535)),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(NAMES, inner, max_size=5),
    max_leaves=15,
)


def written(value, space):
    if isinstance(value, Ref):
        return f"{value.number}{space}{value.generation}{space}R"
    if isinstance(value, str):
        return "/" + "".join(c if c.isalnum() else f"#{ord(c):02x}" for c in value)
    if isinstance(value, bytes):
        escaped = "".join(f"\\{c}" if c in "()\\" else "\\r" if c == "\r" else c for c in value.decode("latin-1"))
        return f"({escaped})" if len(value) % 3 else f"<{value.hex()}>"
    if isinstance(value, list):
        return "[" + space.join(written(item, space) for item in value) + "]"
    if isinstance(value, dict):
        return "<<" + space.join(written(item, space) for pair in value.items() for item in pair) + ">>"
    return json.dumps(value)


@seeded
@given(VALUES, st.sampled_from([" ", "\r\n", "\0", "%endobj(\n", " " * 700, " " * 30_000]))
def test_objects_round_trip(value, space):
    data = (written(value, space) + space).encode("latin-1")
    parser = Parser(Budget(Limits()), {})
    assert repr(parser.parse(data)) == repr([value])
    assert parser.parse_indirect(data + b"endobj 2 0 obj (", 0) == (value, len(data))


FILES = {"sample": SAMPLE, "packed": resaved(SAMPLE, True), "japanese": (FIXTURES / "japanese.pdf").read_bytes()}
PATCHES = st.binary(max_size=4) | st.sampled_from(
    [*map(str.encode, KEYWORDS), b" 2 0 R", b"9" * 400, b"-", b"[", b"<<"]
)


def outcome(file, reader):
    try:
        doc = reader(file)
    except PdfError as refusal:
        assert not isinstance(refusal, InternalError)
        return None
    assert "internal_error" not in kinds(doc)
    assert b"\\u0000" not in json.dumps(doc.to_dict(), ensure_ascii=False, allow_nan=False).encode()
    return doc


@pytest.mark.parametrize("name", FILES)
@seeded
@given(st.lists(st.tuples(st.integers(0, len(SAMPLE)), st.integers(0, 8), PATCHES), min_size=1, max_size=5))
def test_a_mutated_file_gives_a_result_or_a_typed_error(name, edits):
    file = bytearray(FILES[name])
    for at, length, patch in edits:
        file[at % len(file) : at % len(file) + length] = patch
    outcome(file, read)


@pytest.mark.parametrize("name", FILES)
def test_a_cut_file_never_loses_text_silently(name):
    whole = plain(FILES[name]).text
    for length in range(0, len(FILES[name]), 23):
        if (doc := outcome(FILES[name][:length], plain)) and doc.text != whole:
            assert {"partial_pages", "unreadable_pages"} & set(kinds(doc)), length
