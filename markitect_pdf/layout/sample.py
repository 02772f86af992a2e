"""Take pages through the passes: one by itself, or those of the sample abreast."""

from collections.abc import Iterable

from ..model.errors import PdfError
from .page import Job, PageLayout
from .pipeline import Passes, passes
from .profile import Profile, Survey


def laid_out(job: Job, profile: Profile) -> PageLayout:
    """A page outside the sample adds nothing to the profile."""
    page = passes(job, profile)
    next(page)
    while True:
        try:
            page.send(profile)
        except StopIteration as end:
            layout: PageLayout = end.value
            return layout


class Sample:
    """The pages of it that one process holds. One that breaks layout leaves, and shows its fault when it is read."""

    def __init__(self, jobs: Iterable[Job], profile: Profile) -> None:
        self._pages: dict[int, Passes] = {job.number: passes(job, profile) for job in jobs}
        self._is_started = False
        self.finished: dict[int, PageLayout] = {}

    def advance(self, profile: Profile) -> dict[int, Survey]:
        """As far as the next survey. There is none once the pages are finished."""
        surveys = {}
        for number, page in self._pages.items():
            try:
                surveys[number] = (page.send(profile) if self._is_started else next(page))()
            except StopIteration as end:
                self.finished[number] = end.value
            except PdfError:
                raise
            except Exception:
                continue
        self._pages, self._is_started = {number: self._pages[number] for number in surveys}, True
        return surveys
