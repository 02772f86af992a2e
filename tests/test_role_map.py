"""A structure type means what the role map says, even if its name is a standard one."""

import pytest
from builder import text
from test_tags import BODY, tagged

import markitect_pdf


@pytest.mark.parametrize(
    ("role", "mapping", "is_heading"),
    [
        ("/Title", "/Title/P", False),
        ("/Cover", "/Cover/Title/Title/P", False),
        ("/H2", "/H2/P", False),
        ("/Formula", "/Formula/P", False),
        ("/Caption", "/Caption/H2", True),
        ("/H2", "/H2/H2", True),
        ("/Head", "/Head/H2/H2/P", True),
        ("/H2/NS<</NS(http://iso.org/pdf2/ssn)>>", "/H2/P", True),
    ],
)
def test_the_role_map_holds_for_standard_names(role, mapping, is_heading):
    file = tagged((role, text("Repairs")), ("/P", text(BODY, y=670)), root=f"/RoleMap<<{mapping}>>")
    first = markitect_pdf.read(file).markdown.split("\n")[0]
    assert (first.startswith("#"), first.lstrip("# ")) == (is_heading, "Repairs")
