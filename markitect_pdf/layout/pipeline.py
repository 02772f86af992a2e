"""The passes of layout, in their order.

    runs -> phrases -> running lines -> tables, figures -> regions -> blocks -> outline -> finished blocks

Twice a page waits for what the whole sample shows, and gets it as the `Profile`. What needs the pages just before is
left to the `Joiner`.
"""

from collections.abc import Callable, Generator
from functools import partial

from ..model.backend import Notice
from ..model.blocks import BOLD, CODE, ITALIC, MATH, STRUCK, Block
from ..model.clues import Clue
from ..model.content import PAGINATION, USUAL_SIZE, PageContent, Run, Tag
from ..model.geometry import Box
from ..model.limits import Budget
from .blocks.captions import with_captions
from .blocks.finishing import finished
from .blocks.flow import rejoined
from .blocks.footnotes import notes_last
from .blocks.grouping import grouped, parts_of
from .blocks.lists import with_lists
from .ends import ends_of
from .floats import Floats
from .inserts import with_inserts
from .margins.furniture import as_stamps, furniture_of, page_margins, with_paragraph_numbers, without_margins
from .outline.candidates import candidates
from .outline.headings import with_headings
from .page import Job, PageLayout
from .profile import Profile, Survey, survey_of_text, survey_of_type
from .regions.columns import regions
from .styles import body_of_page
from .tables import TableFinder
from .text.decorations import decorated
from .text.directions import Direction, directions
from .text.frames import Frame
from .text.joining import Spellings
from .text.lines import Line
from .text.maths import has_maths

_STYLES = BOLD | ITALIC | STRUCK | CODE | MATH

# It yields the means to survey its page, is sent the profile, and returns the page.
Passes = Generator[Callable[[], Survey], Profile, PageLayout]


def passes(job: Job, profile: Profile) -> Passes:
    number, content, budget, _, clues = job
    page = 0.0, 0.0, content.width, content.height

    # Runs to phrases, in one frame for each writing direction.
    runs, watermarks = _without_watermarks(decorated(content, budget), page, budget)
    runs, artifacts = _without_artifacts(runs)
    runs, content, notices = _with_formulas(runs, content, job)
    text = " ".join([run.text for run in runs])
    printed = directions(runs, page, budget, _STYLES) or [Direction(Frame(0, page, "", 0, USUAL_SIZE), [])]
    main = printed[0]
    if not main.frame.angle:
        content = with_inserts(main.phrases, content, text, main.frame.em, budget, clues)
    margins = page_margins(
        number, printed if profile.page_count > 1 else [], directions(artifacts, page, budget, _STYLES)
    )
    profile = yield partial(survey_of_type, main, margins)

    # Phrases to blocks.
    body, tags = body_of_page(main.phrases, profile.body), _trusted_tags(content, text)
    running = profile.running.find(margins, content.drawing.rules)
    own, line_numbers, paragraph_numbers = without_margins(number, printed, running, clues)
    every: list[list[Block[Line]]] = []
    for frame, phrases in own:
        frame.marks &= ~(CODE * body.mono | BOLD * body.bold)
        tables, floats = TableFinder(frame, content.drawing, tags, budget, clues), Floats(frame)
        others = own[1:] if frame is main.frame else []  # tables and figures take the sideways text in them
        phrases = floats.with_formulas(floats.with_tables(*tables.claim(phrases, list(others))))
        if frame is main.frame:
            phrases = floats.with_figures(phrases, others, content, body, budget, clues)
        found = regions(floats.among(phrases), frame, budget, clues)
        every.append(grouped(parts_of(found, tables, frame, tags, budget, clues), body))
    blocks, *sideways = every
    titles = candidates(number, blocks, body, profile.bookmarks.get(number, {}))
    profile = yield partial(survey_of_text, text, main.phrases, blocks, titles)

    # Roles, and the finished text.
    verdicts = profile.outline.verdicts(number, titles)
    blocks, *sideways = [
        rejoined(notes_last(with_lists(each), body))
        for each in (with_headings(blocks, verdicts), *map(as_stamps, sideways))
    ]
    blocks = with_paragraph_numbers(blocks, paragraph_numbers, main.frame)
    spellings = profile.spellings if number in profile.sample else Spellings(text, profile.spellings)
    every_block = [block for each in (blocks, *sideways) for block in each]
    done = with_captions([finished(block, spellings) for block in budget.paced(every_block)], every_block)
    headings = [each.title.text for each in verdicts if each.decision]
    furniture = furniture_of(number, running, watermarks, headings, profile.title, profile.running, spellings)
    if clues is not None:
        clues += [Clue("phrase", frame.to_page(each.box), each.text) for frame, phrases in printed for each in phrases]
        clues += [Clue("rule", box) for box in content.drawing.rules]
    ends = ends_of(blocks, done, content.drawing.rules)
    return PageLayout(done, line_numbers, notices, clues or [], furniture, ends, content.skew)


def _without_watermarks(runs: list[Run], page: Box, budget: Budget) -> tuple[list[Run], list[Direction]]:
    if not any(style.may_be_watermark for style in {run.style for run in runs}):
        return runs, []
    from .margins.watermarks import without_watermarks

    return without_watermarks(runs, page, budget)


def _without_artifacts(runs: list[Run]) -> tuple[list[Run], list[Run]]:
    """Those are what the PDF itself marks as headers and footers."""
    own = [run for run in runs if run.mark != PAGINATION]
    return own, [run for run in runs if run.mark == PAGINATION] if len(own) < len(runs) else []


def _with_formulas(runs: list[Run], content: PageContent, job: Job) -> tuple[list[Run], PageContent, list[Notice]]:
    if not (job.reads_formulas and has_maths(content)):
        return runs, content, []
    from .formulas import with_formulas

    return with_formulas(runs, content, job.budget)


def _trusted_tags(content: PageContent, text: str) -> dict[int, Tag]:
    """Tags that leave out most of the page are not the author's account of it."""
    tagged = sum([len(run.text) for run in content.runs if run.mark in content.tags]) if content.tags else 0
    return content.tags if 2 * tagged > len(text) - len(content.runs) else {}
