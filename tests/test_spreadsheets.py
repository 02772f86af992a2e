"""CSV as a spreadsheet opens it, with commas or with semicolons for its list separator."""

import csv
import io

import pytest
from builder import simple
from pages import cells, grid

from markitect_pdf import Table
from markitect_pdf.cli import main


def opened(row, separator):
    written = Table((tuple(row),), 0, (), None, (), (1,)).to_csv()
    return [cell for line in csv.reader(io.StringIO(written, newline=""), delimiter=separator) for cell in line]


@pytest.mark.parametrize(
    "number", ["-5.2", "-5,2", "+12", "-.5", "-1 234,50", "+1 234 567", "-1'234.5", "-12,34,567", "-3 €", "+1234.56789"]
)
def test_a_number_stays_one(number):
    assert opened([number, number], ",") == [number, number]


@pytest.mark.parametrize("words", ["+49 30 123", "+4930123456", "+352 123 456", "+1.555.123.4567", "-1 2", "-1,2,3"])
def test_other_digits_after_a_sign_stay_text(words):
    assert opened(["Phone", words], ",") == ["Phone", "'" + words]


@pytest.mark.parametrize("words", ["a;=1+1", "a;=1+1;", "a, b; @c", 'a;"=1+1"', "a\n=1+1", "a;;-1+1", "a\t+b"])
@pytest.mark.parametrize("separator", ",;\t")
def test_no_separator_sets_a_formula_free(words, separator):
    for row in ([words, "b"], ["b", words]):
        assert not [cell for cell in opened(row, separator) if cell.lstrip(' "\n').startswith(tuple("=+-@"))]


def test_a_semicolon_alone_changes_nothing_and_a_line_does_not_add_up():
    assert opened(["ebb; flood", "a=b"], ",") == ["ebb; flood", "a=b"]
    assert opened(["-5", "2+A1"], ";") == ['-5,"2+A1"']


def test_a_saved_table_says_that_it_is_utf_8(tmp_path):
    rows = [["Café", "Prix"], ["Crème", "3 €"], ["Thé", "2 €"]]
    (tmp_path / "a.pdf").write_bytes(simple(cells(rows, [80, 280], 686) + grid([72, 272, 472], [700, 680, 660, 640])))
    assert main(["tables", str(tmp_path / "a.pdf"), "-o", str(tmp_path)]) == 0
    assert (tmp_path / "a-table-001.csv").read_bytes().decode() == "\ufeffCafé,Prix\r\nCrème,3 €\r\nThé,2 €\r\n"
