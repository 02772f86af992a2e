"""GitHub's Markdown links a bare address as it is spelt, so one that needs escapes is written as a link."""

import pytest
from builder import text
from markdown_it import MarkdownIt
from pages import markdown


@pytest.mark.parametrize("around", ["See {} now", "See ({}).", "{}", "See *{}* now", "See {}, or a_b_"])
@pytest.mark.parametrize(
    "address",
    [
        "https://example.org/~ann/report.pdf",
        "https://example.org/_static/a_/b",
        "http://example.org/find?q=a*b",
        "https://example.org/wiki/Tide_(sea)_table",
        "https://example.org/café/_a",
        "www.example.org/~ann",
        "www.example.org/__init__.py",
    ],
)
def test_no_escape_stands_in_a_bare_address(address, around):
    written = markdown(text(around.format(address)))
    tokens = MarkdownIt().disable("text_join").parseInline(written)[0].children
    links = [token.attrs["href"] for token in tokens if token.type == "link_open"]
    assert [MarkdownIt().normalizeLinkText(link).removeprefix("http://" * (address[0] == "w")) for link in links] == [
        address
    ]


def test_an_address_that_needs_no_escape_stays_bare():
    assert markdown(text("See https://example.org/a_b now")) == "See https://example.org/a_b now"
