"""Listings: lines in a fixed-width font."""

from typeset import CLOSES, MONO, OPENS, TEXT, Row, cases, of_kind


def code(words, **style):
    return Row(words, font=MONO, **style)


@cases(
    ("page", "expected"),
    {
        "at the top of the page": ([code("tide"), Row(OPENS, down=30), CLOSES], ["tide"]),
        "one line that stands apart": ([TEXT, code("tide", down=20)], ["tide"]),
        "lines right under the text": ([TEXT, code("tide"), code("level")], ["tide\nlevel"]),
        "with an empty line": ([TEXT, code("tide", down=20), code("level", down=24)], ["tide\n\nlevel"]),
        "far apart": ([TEXT, code("tide", down=20), code("level", down=40)], ["tide", "level"]),
        "with text between": ([code("tide"), "or", code("level"), code("ebb")], ["tide", "level\nebb"]),
        "gaps as spaces": ([code("a = 1\t\t# tide"), code("b = 2")], ["a = 1    # tide\nb = 2"]),
        "a drawn soft hyphen": ([code("tide \xad"), code("level")], ["tide -\nlevel"]),
        "under a paragraph that ends in code": ([OPENS, code("tide"), code("level", down=24)], ["level"]),
        "the end of a paragraph": ([OPENS, code("tide")], []),
        "a web address": ([TEXT, code("https://example.org", down=20)], []),
        "a large title": ([TEXT, code("tide", size=14, down=30)], []),
    },
)
def test_what_is_a_listing(page, expected):
    assert of_kind("code", TEXT * 8, page) == [f"```\n{each}\n```" for each in expected]
