"""The passes of layout, in their order.

    runs -> phrases -> running lines -> tables, figures -> regions -> blocks -> outline -> finished blocks

Twice a page waits for what the whole sample shows, and gets it as the `Profile`. What needs the pages just before is
left to the `Joiner`.
"""

from collections.abc import Callable, Generator
from functools import partial
from itertools import chain

from ..model.backend import Notice
from ..model.blocks import BOLD, CODE, ITALIC, MATH, STRUCK, Block
from ..model.clues import Clue, Clues
from ..model.content import PAGINATION, USUAL_SIZE, PageContent, Run
from ..model.geometry import rounded
from ..model.limits import Budget
from ..model.result import SetAside
from ..outline.titles import Judged
from .blocks.captions import with_captions
from .blocks.elements import trusted_tags
from .blocks.finishing import finished
from .blocks.flow import rejoined
from .blocks.footnotes import notes_last
from .blocks.grouping import grouped, parts_of
from .blocks.lists import with_lists
from .cards import card_by_card, find_cards, without_cards
from .ends import ends_of
from .floats import Floats
from .inserts import with_inserts
from .margins.furniture import as_stamps, furniture_of, page_margins, with_paragraph_numbers, without_margins
from .margins.watermarks import without_outlined_letters, without_watermarks
from .outline.candidates import candidates
from .outline.headings import with_headings
from .outline.slides import is_slide, on_slide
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
    runs, watermarks = without_watermarks(decorated(content, budget), page, budget)
    runs, artifacts = _without_artifacts(runs)
    runs, ruby = _without_ruby(runs, number, budget)
    text = " ".join([run.text for run in runs])
    printed = directions(runs, page, budget, _STYLES) or [Direction(Frame(0, page, "", 0, USUAL_SIZE), [])]
    printed, content, notices = _with_formulas(printed, content, job)
    main = printed[0]
    if content.drawing.figures:
        curves = without_outlined_letters(content.drawing.figures, main.frame.em)
        content = content._replace(drawing=content.drawing._replace(figures=curves))
    if not main.frame.angle:
        content = with_inserts(main.phrases, content, text, main.frame.em, budget, clues)
    marked = directions(artifacts, page, budget, _STYLES) if artifacts else []
    margins = page_margins(number, printed if profile.page_count > 1 else [], marked)
    profile = yield partial(survey_of_type, main, margins)

    # Phrases to blocks, without what runs in the margins.
    body, tags = body_of_page(main.phrases, profile.body), trusted_tags(content)
    running = profile.running.find(margins, content.drawing.rules, tags)
    own, line_numbers, paragraph_numbers = without_margins(number, printed, running, clues)
    found: list[list[Block[Line]]] = []
    for frame, phrases in own:
        frame.marks &= ~(CODE * body.mono | BOLD * body.bold)  # what all the body has marks nothing
        others = own[1:] if frame is main.frame else []  # tables and figures take the sideways text in them
        tables, floats = TableFinder(frame, content.drawing, tags, budget, clues), Floats(frame)
        phrases = floats.with_tables(*tables.claim(phrases, list(others)))
        phrases = floats.with_formulas(phrases)
        cards = [] if frame.angle else find_cards(phrases, content.drawing, floats.tables, body.size, budget)
        if frame is main.frame:
            boxes = [box for row in cards for box in row.boxes]
            phrases = floats.with_figures(phrases, others, without_cards(content, boxes), boxes, body, budget, clues)
        cut = partial(regions, frame=frame, budget=budget, clues=clues)
        in_order = card_by_card(cut(floats.among(phrases)), cards, cut, frame.right_to_left)
        found.append(grouped(parts_of(in_order, tables, frame, tags, budget, clues), body))
    titles = candidates(number, found[0], body, profile.bookmarks.get(number, ()))
    if not main.frame.angle and is_slide(content.width, content.height, profile.body or body):
        titles = on_slide(titles, found[0], content.height)
    profile = yield partial(survey_of_text, number, text, main.phrases, found[0], titles)

    # The outline, and the roles that are left.
    verdicts = profile.outline.verdicts(number, titles)
    every = [with_headings(found[0], verdicts, profile.outline.is_whole), *map(as_stamps, found[1:])]
    blocks, *sideways = [rejoined(notes_last(with_lists(each), body)) for each in every]
    blocks = with_paragraph_numbers(blocks, paragraph_numbers, main.frame)
    if clues is not None:
        clues += _clues(printed, content, found[0], verdicts)

    # Finished text, and what the next pages need to know.
    spellings = profile.spellings if number in profile.sample else Spellings(text, profile.spellings)
    unfinished = list(chain(blocks, *sideways))
    done = with_captions([finished(block, spellings) for block in budget.paced(unfinished)], unfinished)
    headings = [each.title.text for each in verdicts if each.decision]
    furniture = furniture_of(number, running, watermarks, headings, profile.title, profile.running, spellings)
    ends = ends_of(blocks, done, content.drawing.rules)
    return PageLayout(done, line_numbers + ruby, notices, clues or [], furniture, ends, content.skew)


def _without_ruby(runs: list[Run], number: int, budget: Budget) -> tuple[list[Run], list[SetAside]]:
    if not [run for run in runs if "ぁ" <= run.text < "ヺ"]:
        return runs, []
    from .text.ruby import without_ruby

    runs, ruby = without_ruby(runs, budget)
    return runs, [SetAside(run.text.strip(), "ruby", rounded(run.box()), number) for run in ruby]


def _without_artifacts(runs: list[Run]) -> tuple[list[Run], list[Run]]:
    """Those are what the PDF itself marks as headers and footers."""
    own = [run for run in runs if run.mark != PAGINATION]
    return own, [run for run in runs if run.mark == PAGINATION] if len(own) < len(runs) else []


def _with_formulas(
    printed: list[Direction], content: PageContent, job: Job
) -> tuple[list[Direction], PageContent, list[Notice]]:
    if not (job.formulas and has_maths(content)):
        return printed, content, []
    from .formulas import with_formulas

    return with_formulas(printed, content, job.formulas(), job.budget, job.clues)


def _clues(printed: list[Direction], content: PageContent, blocks: list[Block[Line]], verdicts: list[Judged]) -> Clues:
    """Those that no pass has left on its way."""
    lines = [line for block in blocks if block.kind == "paragraph" for line in block.lines]
    refused = [(blocks[each.title.at].lines[0], each.decision) for each in verdicts if not each.decision]
    return [
        *(Clue("phrase", frame.to_page(each.box), each.text) for frame, phrases in printed for each in phrases),
        *(Clue("rule", box) for box in content.drawing.rules),
        *(Clue("line", line.printed.box, line.start) for line in lines if line.printed.box),
        *(Clue("rejected", line.printed.box, decision) for line, decision in refused if line.printed.box),
    ]
