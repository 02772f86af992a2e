"""A structure type means what the role map says, even if its name is a standard one."""

import pytest
from builder import text
from runs import tags_of
from test_tags import BODY, row, tagged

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


def test_a_style_that_is_called_table_or_figure_does_not_undo_the_real_ones():
    table = "/Table", row(700, ("/TD", "North", 0), ("/TD", "Alder", 1))
    figures = ("/Figure/Alt(A weir)", text("real", y=600)), ("/Figure", text("styled", y=500))
    found = tags_of(tagged(table, *figures, root="/RoleMap<</Table/P/Figure/P>>"))
    assert (found["Alder"].slot.column, found["real"].role, found["styled"].role) == (1, "Figure", "P")
