"""Offsets, boxes, `locate` and the view."""

import html.parser
import re
import subprocess
import sys

import pytest
from builder import simple, text
from pages import PROSE, cells, prose

import markitect_pdf


def boxes(segment, words, occurrence=0):
    start = -1
    for _ in range(occurrence + 1):
        start = segment.markdown.index(words, start + 1)
    return segment.locate(start, start + len(words))


def test_blocks_tile_the_markdown():
    rows = [["a", "b", "c"], ["1", "2", "3"], ["4", "5", "6"]]
    page = text("Title", 72, 740, 18) + prose() + text("• One *", 72, 640) + cells(rows, [72, 200, 300])
    [segment] = markitect_pdf.read(simple(page), include_page_breaks=True).segments
    assert [block.kind for block in segment.blocks] == ["heading", "paragraph", "list_item", "table"]
    assert (
        "\n\n".join(["<!-- page: 1 -->", *(segment.markdown[b.start : b.end] for b in segment.blocks)])
        == segment.markdown
    )
    assert boxes(segment, "5") == ((200, 224, 205.56, 234),)


@pytest.mark.parametrize("structure", [True, False])
def test_a_range_gives_the_boxes_of_its_lines_past_escapes(structure):
    [segment] = markitect_pdf.read(simple(text("*<b>*", 72, 730) + prose()), structure=structure).segments
    assert [box[1] for box in boxes(segment, "valley")] == [96]
    start = segment.markdown.index("south")
    assert [box[1] for box in segment.locate(start, segment.markdown.index("valley"))] == [84, 96]
    assert segment.locate(start, start) == ()


def test_boxes_follow_rotation_crop_and_user_unit():
    turned = "".join(f"BT /F4 10 Tf 0 1 -1 0 {x} 150 Tm (Same words) Tj ET " for x in (200, 300))
    [segment] = markitect_pdf.read(simple(turned, entries="/Rotate 90/CropBox[100 50 500 700]/UserUnit 2")).segments
    assert boxes(segment, "Same words") == ((200, 184, 320, 204),)
    assert boxes(segment, "Same words", 1) == ((200, 384, 320, 404),)


class Elements(html.parser.HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def test_the_view_shows_blocks_verdicts_and_what_was_set_aside(tmp_path):
    hostile = "</text></svg><script>alert(1)</script>"
    hidden = f"BT 3 Tr /F1 10 Tf 72 500 Td (<img src=x> unseen) Tj ET {text('', 0, 0)}"
    (tmp_path / "a.pdf").write_bytes(simple(text("Title", 72, 740, 18) + prose() + text(hostile, 72, 600) + hidden, ""))
    subprocess.run(
        [sys.executable, "-m", "markitect_pdf", "view", tmp_path / "a.pdf", "-o", tmp_path / "a.html"], check=True
    )
    page = Elements((tmp_path / "a.html").read_text(encoding="utf-8"))
    assert (page.tags.count("svg"), page.tags.count("rect")) == (2, 4)
    assert not {"script", "img", "link", "iframe"} & set(page.tags)
    for words in (PROSE[1], "# Title", "<img src=x> unseen", "invisible", "blank: nothing is drawn"):
        assert words in page.text


def viewed(tmp_path, content, *flags):
    (tmp_path / "a.pdf").write_bytes(simple(content))
    command = [sys.executable, "-m", "markitect_pdf", "view", tmp_path / "a.pdf", *flags]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def test_the_view_names_each_role_and_its_reason(tmp_path):
    page = viewed(tmp_path, text("Title", 72, 740, 18) + prose())
    assert re.search(r"<b>heading</b> \w.*?</small><pre># Title", page)


def test_the_page_side_of_the_view_shows_text_as_printed(tmp_path):
    page = viewed(tmp_path, prose() + text("2 * 3 [sic]", 72, 500))
    drawn, written = page.split("</svg>")
    assert ">2 * 3 [sic]</text>" in drawn
    assert markitect_pdf.read(tmp_path / "a.pdf").markdown.splitlines()[-1] in written


def test_the_view_shows_what_layout_saw_only_on_request(tmp_path):
    content = prose(x=40, size=8) + prose(x=320, size=8) + "72 300 m 500 300 l S"
    for kind in ("phrase", "gutter", "rule"):
        assert f'<g class="{kind}">' in viewed(tmp_path, content, "--explain")
    assert '<g class="phrase">' not in viewed(tmp_path, content)


def test_the_view_gives_each_decision_its_reason_and_margin(tmp_path):
    sentence = text("The tide is highest at the pier in March.", y=640, font="F2")
    page = viewed(tmp_path, text("Sources", y=730, size=16, font="F2") + prose() + sentence + prose(y=610), "--explain")
    assert re.search(r"<b>heading</b> [^<]+ \(\+[0-9]+\)", page)
    assert re.search(r'<g class="line"><title>[^<]+ \(-[0-9]+\)', page)  # a line that goes on
    assert re.search(r'<g class="rejected"><title>[^<]+ \(-[0-9]+\)', page)  # the bold sentence
