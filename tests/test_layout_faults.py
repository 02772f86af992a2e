"""A fault in layout costs a page's structure and not its text, and layout's work is bounded."""

import cProfile

import pytest
from builder import Pdf, deflated, simple
from pages import PROSE, SENTENCE, prose
from reading import kinds

import markitect_pdf
from markitect_pdf import LimitExceededError, Limits
from markitect_pdf.backends.stdlib import StdlibBackend


class Unsound(StdlibBackend):
    """One page's content lacks what layout needs for its structure."""

    name = "unsound"

    def __init__(self, bad, fault):
        self.bad, self.fault = bad, fault

    def open(self, *arguments):
        document = super().open(*arguments)
        true = document.page

        def page(number, *_):
            own = true(number)
            return own._replace(content=own.content._replace(**self.fault)) if number == self.bad else own

        document.page = document.preview = page
        return document


@pytest.mark.parametrize("fault", [{"links": [None]}, {"tags": 1}])  # before the sample's first survey, and after
@pytest.mark.parametrize("bad", [1, 2])
def test_a_fault_on_one_page_leaves_its_lines(fault, bad):
    result = markitect_pdf.read(simple(prose(), prose(), prose()), backend=Unsound(bad, fault))
    assert kinds(result) == {"structure_lost": (bad,)}
    assert [each.text for each in result.segments] == ["\n".join(PROSE) if n == bad else SENTENCE for n in (1, 2, 3)]


def page_of(content):
    pdf = Pdf()
    pdf.page(
        entries=f"/MediaBox[0 0 612 14400]/Contents {pdf.add(deflated(f'BT /F1 10 Tf 12 TL 72 14000 Td {content} ET'))}"
    )
    return pdf.build()


@pytest.mark.parametrize("sign", "*_`<&~")
def test_signs_that_need_escapes_are_charged(sign):
    limits = Limits(max_operators=100_000)
    assert len(markitect_pdf.read(page_of(f"({'a' * 80})' " * 200), limits=limits).text) > 16_000
    with pytest.raises(LimitExceededError, match="max_operators"):
        markitect_pdf.read(page_of(f"({('a' + sign) * 40})' " * 200), limits=limits)


def test_the_work_on_a_paragraph_grows_no_faster_than_its_powers():
    line = "/F1 10 Tf 0 Ts (the value is about 10)' /F1 6 Tf 4 Ts (2.5)Tj /F1 10 Tf 0 Ts ( and more)Tj "

    def calls(count):
        with cProfile.Profile() as profile:
            result = markitect_pdf.read(page_of(line * count))
        assert result.text == " ".join(["the value is about 10^2.5 and more"] * count)
        return sum(each.callcount for each in profile.getstats())

    calls(2)  # modules are imported on first use
    assert calls(800) < 4.5 * calls(200)
