"""What is a figure, what belongs to it, and which caption is its own. Places are given from the page's foot."""

import pytest
from builder import Pdf, lines, simple, stream, text
from pages import PROSE, SENTENCE, cells, grid, prose, stroke
from test_tags import tagged

import markitect_pdf

ONE, TWO = "Figure 1: Gauges", "Figure 2: Tides"
HEAD = prose() + prose(y=150)


def image(x=100, y=400, width=200, height=100):
    return f"q {width} 0 0 {height} {x} {y} cm BI/W 1/H 1/BPC 8/CS/G ID x EI Q "


def shade(x, y, width, height):
    return f"q 0.8 g {x} {y} {width} {height} re f Q "


def curve(x=100, y=400, width=200, height=100):
    return f"q 0.8 g {x} {y} m {x + 9} {y + height} {x + width - 9} {y + height} {x + width} {y} c f Q "


def bars(count=4, x=100, y=400):
    return "".join(shade(x + 30 * n, y, 24, 100 - 5 * n) for n in range(count))


def small(words, x, y):
    return text(words, x, y, 7)


def ticks(x=86, y=400):
    return "".join(small(str(10 * n), x, y + 25 * n) for n in range(4))


def read(*content, **page):
    return markitect_pdf.read(simple(HEAD + "".join(content), **page))


def boxes(*content):
    """As x, y, width and height."""
    edges = (map(round, each.box) for each in read(*content).figures)
    return [(x0, 792 - y1, x1 - x0, y1 - y0) for x0, y0, x1, y1 in edges]


def captioned(*content):
    return [(round(each.box[0]), 792 - round(each.box[3]), each.caption) for each in read(*content).figures]


def labels(*content):
    return [sorted(each.text.split()) for each in read(*content).figures]


def test_a_comment_marks_the_place_and_the_warning_means_a_figure():
    document = read(image())
    assert document.markdown == f"{SENTENCE}\n\n<!-- figure -->\n\n{SENTENCE}"
    assert [each.code for each in document.diagnostics] == ["source.pdf.image_resource_signal"]
    assert read(image(width=30, height=30)).diagnostics == ()


@pytest.mark.parametrize(
    "graphics",
    [
        pytest.param(image(width=60, height=60), id="a logo"),
        pytest.param(image(width=400, height=30), id="an ornament"),
        pytest.param(image(72, 715, 460, 60), id="a masthead"),
        pytest.param(image(72, 10, 460, 60), id="a footer"),
        pytest.param(image(540, 0, 72, 792), id="a border"),
        pytest.param(image(0, 0, 612, 792), id="a backdrop"),
        pytest.param(image() + prose(100, 470), id="a picture behind a passage"),
        pytest.param(shade(100, 400, 200, 100) + text("Note", 110, 450), id="a card"),
        pytest.param(curve(), id="one shape"),
        pytest.param(bars(), id="shades with no values"),
        pytest.param(shade(100, 400, 200, 100) + ticks(), id="one shade by numbers"),
        pytest.param(
            "".join(image(100, 400 + 20 * n, 200, 0.5) + image(100 + 40 * n, 400, 0.5, 100) for n in range(6)),
            id="rules drawn as images",
        ),
    ],
)
def test_no_figure(graphics):
    assert boxes(graphics) == []


def test_a_picture_across_the_page_or_a_tall_one_is_no_border():
    assert boxes(image(0, 300, 612, 250)) == [(0, 300, 612, 250)]
    assert boxes(image(400, 200, 100, 400)) == [(400, 200, 100, 400)]


def test_tiles_make_one_and_photographs_side_by_side_do_not():
    assert boxes(*(image(y=400 + 10 * n, height=10) for n in range(10))) == [(100, 400, 200, 100)]
    assert len(boxes(image(), image(x=305))) == 2


def test_a_picture_alone_on_its_page_is_a_figure_with_no_markdown():
    document = markitect_pdf.read(simple(image(0, 0, 612, 792)))
    assert (document.markdown, len(document.figures)) == ("", 1)


def test_bars_with_values_are_a_chart():
    assert labels(bars(), ticks(), small("Year", 150, 390)) == [["0", "10", "20", "30", "Year"]]


def test_many_curves_are_a_drawing_unless_they_are_the_icons_of_text():
    drawing = "".join(curve(100 + 12 * n, width=20) for n in range(14))
    assert len(boxes(drawing)) == 1
    assert boxes(drawing, *(small("word", 100 + 24 * n, 390) for n in range(8))) == []


def test_a_title_in_a_chart_with_no_caption_stays_text():
    assert labels(bars(), ticks(), text("Sales", 191, 488, 13)) == [["0", "10", "20", "30"]]


def test_a_large_form_without_text_is_a_plot():
    pdf = Pdf()
    plot = pdf.add(stream("0 0 m 200 100 l S\n" * 1000, "/Subtype/Form/BBox[0 0 200 100]"))
    pdf.page(HEAD + "1 0 0 1 100 400 cm /P Do", resources=f"/XObject<</P {plot}>>")
    assert [each.box for each in markitect_pdf.read(pdf.build()).figures] == [(100, 292, 300, 392)]


def test_an_intricate_path_is_measured():
    path = "100 400 m " + "".join(f"{x} 400 {x} 500 {x} {400 + x % 2 * 100} c " for x in range(101, 301)) + "S "
    assert boxes(path, text(ONE, 100, 380))[0][2] > 190


def described(*content):
    return [each.alt for each in markitect_pdf.read(tagged(("/P", HEAD), *content)).figures]


def test_a_tagged_description_reaches_its_own_figure():
    assert described(("/Figure/Alt(A map)", image()), ("/Figure/Alt(A wave)", curve(y=250))) == ["A map", "A wave"]


def test_a_tagged_text_box_is_no_figure():
    assert described(("/Figure/Alt(Box)", shade(100, 400, 200, 100) + text("Note", 110, 450))) == []


def test_the_description_of_a_picture_that_is_blacked_out_is_not_given():
    assert described(("/Figure/Alt(The witness)", image()), ("/P", "100 400 200 100 re f")) == [None]


def test_a_figure_on_a_page_whose_text_runs_sideways():
    (figure,) = read(bars(), ticks(), text(ONE, 100, 380), entries="/Rotate 90").figures
    assert (figure.caption, figure.text, figure.box[1]) == (ONE, "30 20 10 0", 86)


@pytest.mark.parametrize("caption", ["Figure  1:  Gauges", "Figure-1: Gauges", "Fig. 1. Gauges"])
def test_a_caption_makes_a_small_picture_a_figure(caption):
    assert captioned(image(width=30, height=30), text(caption, 100, 380)) == [(100, 400, " ".join(caption.split()))]


def test_a_caption_does_not_make_an_icon_a_figure():
    assert boxes(image(width=10, height=10), text(ONE, 100, 380)) == []


def test_a_sentence_about_a_figure_is_no_caption():
    assert captioned(image(), text("Figure 1 shows the gauges.", 100, 380)) == [(100, 400, None)]


def test_panels_make_one_figure_with_their_letters():
    content = image(), image(x=340), image(y=540), text("(a)", 190, 518), text(ONE, 100, 380)
    assert (boxes(*content), labels(*content)) == ([(100, 400, 440, 240)], [["(a)"]])


@pytest.mark.parametrize(
    "between", [text(PROSE[0], 100, 518), text("Results", 100, 518, font="F2"), lines(PROSE[:2], 100, 524, 7, pitch=8)]
)
def test_panels_end_at_prose_or_a_title(between):
    assert captioned(image(), between, image(y=540), text(ONE, 100, 380)) == [(100, 540, None), (100, 400, ONE)]


def test_panels_end_at_a_table():
    table = grid([100, 200, 300], [510, 525, 540]) + cells([["a", "b"], ["1", "2"]], [105, 205], 529, 15)
    assert len(boxes(image(), table, image(y=550), text(ONE, 100, 380))) == 2


def test_a_title_on_a_panel_does_not_part_it_from_the_others():
    assert len(boxes(image(), text("North", 150, 450, font="F2"), image(y=540), text(ONE, 100, 380))) == 1


@pytest.mark.parametrize("other", [image(y=590, height=70), image(x=400, width=150)])
def test_a_picture_far_away_is_no_panel(other):
    assert (100, 400, 200, 100) in boxes(image(), other, text(ONE, 100, 380))


def test_a_logo_in_the_margin_is_no_panel_but_a_small_figure_may_stand_there():
    page = simple(
        image(y=600),
        image(y=730, height=30) + text(ONE, 100, 580) + image(y=600),
        image(y=730, height=30) + text(ONE, 100, 715),
    )
    assert [each.box[1] for each in markitect_pdf.read(page).figures] == [92, 92, 32]


def test_a_short_caption_at_the_margin_names_a_centred_figure():
    assert boxes(curve(x=230), text("Fig. 1", 72, 380)) == [(230, 400, 200, 100)]


def test_figures_side_by_side_keep_their_own_captions():
    found = captioned(curve(), curve(x=320), text(ONE, 100, 380), text(TWO, 320, 380))
    assert found == [(100, 400, ONE), (320, 400, TWO)]


def test_a_caption_further_down_or_above_does_not_take_a_panel():
    others = (
        text(TWO, 340, 560),
        text(PROSE[0], 320, 340),
        text("Figure 3: Weirs", 340, 320),
        image(340, 575, height=60),
    )
    assert (100, 400, 440, 100) in boxes(curve(), curve(x=340), text(ONE, 100, 380), *others)


def test_captions_under_their_figures_even_if_the_next_is_nearer():
    content = curve(y=500), text(ONE, 100, 470), curve(y=360), text(TWO, 100, 330)
    assert captioned(*content) == [(100, 500, ONE), (100, 360, TWO)]


def test_captions_over_their_figures_even_if_the_last_is_nearer():
    content = text(ONE, 100, 625), curve(y=500), text(TWO, 100, 485), curve(y=360)
    assert captioned(*content) == [(100, 500, ONE), (100, 360, TWO)]


def test_a_caption_between_two_drawings_takes_the_nearer():
    far = text(TWO, 100, 200) + text("Table 1: Depths", 100, 330)
    assert captioned(curve(y=530), text(ONE, 100, 470), curve(y=360), far) == [(100, 360, ONE)]


def test_boxes_of_rules_over_a_caption_are_a_diagram():
    diagram = (
        "100 400 80 40 re 220 400 80 40 re S "
        + stroke(180, 420, 220, 420)
        + text("In", 130, 417)
        + text("Out", 250, 417)
    )
    assert labels(diagram, text(ONE, 100, 380)) == [["In", "Out"]]


def test_a_plot_reaches_as_far_as_its_grid_and_its_scale():
    plot = "".join(stroke(100, 400 + 25 * n, 300, 400 + 25 * n) for n in range(4)) + curve(y=455, height=15)
    assert labels(plot, ticks(), text(ONE, 100, 370)) == [["0", "10", "20", "30"]]


def test_a_sideways_title_of_an_axis_is_a_label():
    title, stamp = (f"BT /F1 7 Tf 0 1 -1 0 {x} 420 Tm ({words}) Tj ET " for x, words in ((78, "Depth"), (20, "Draft")))
    (figure,) = read(bars(), ticks(), title, stamp).figures
    assert read(bars(), ticks(), title).text.count("Depth") == 1
    assert figure.text == "30 20 10 0\nDepth" and figure.box[0] < 75


def test_small_print_by_a_photograph_is_no_label():
    assert labels(image(), small("Credit", 100, 505), text(ONE, 100, 380)) == [[]]


def test_prose_and_sources_on_a_drawing_stay_text():
    inside = text(PROSE[0], 100, 470), small("Source: the survey", 110, 410), small("Ebb", 150, 440)
    assert labels(curve(width=300), *inside, text(ONE, 100, 380)) == [["Ebb"]]


def test_the_end_of_a_paragraph_is_no_label():
    assert labels(curve(), text(PROSE[0], 100, 517), text("2.", 100, 505), text(ONE, 100, 380)) == [[]]


def test_the_words_of_a_justified_caption_are_no_labels():
    words = "".join(text(word, x, 390, 8) for word, x in (("Figure 1:", 100), ("Gauges", 150), ("on", 195)))
    assert labels(curve(), words, text("the", 100, 381, 8), text("river", 130, 381, 8)) == [[]]


def test_an_infographic_keeps_its_text():
    phrases = (small("one two three", 110 + 60 * (n % 4), 410 + 15 * (n // 4)) for n in range(32))
    assert labels(curve(width=260, height=140), *phrases, text(ONE, 100, 380)) == [[]]


@pytest.mark.parametrize(("caption", "figure"), [(600, 0), (500, 1)])
def test_a_shaded_table_by_its_caption_is_not_a_panel(caption, figure):
    rows = [["Gauge", "Depth", "Flow"], ["North", "12", "3"], ["South", "14", "5"], ["East", "9", "7"]]
    table = shade(100, 520, 200, 70) + cells(rows, [105, 180, 250], 576, 16) + text("Table 1: Depths", 100, caption)
    other = (curve(y=610, height=50), text(ONE, 100, 670)) if figure else (curve(), text(ONE, 100, 380))
    document = read(table, *other)
    assert [each.text for each in document.figures] == [""]
    assert [each.caption for each in document.tables] == ["Table 1: Depths"]


@pytest.mark.parametrize("picture", [image(), curve()])
def test_a_figure_by_the_caption_of_a_table_stays_one(picture):
    assert captioned(text("Table 1: Depths", 100, 515), picture, text(ONE, 100, 380)) == [(100, 400, ONE)]


def test_a_picture_of_a_table_has_the_caption_of_one():
    assert captioned(text("Table 1: Depths", 100, 515), image()) == [(100, 400, "Table 1: Depths")]


def test_a_caption_next_in_order_may_be_far_away_if_it_names_the_kind():
    assert captioned(image(), text(ONE, 100, 300)) == [(100, 400, ONE)]
    assert captioned(image(), text("Table 1: Depths", 100, 300)) == [(100, 400, None)]
    assert captioned(image(), prose(y=350), text(ONE, 100, 280)) == [(100, 400, None)]


def test_a_caption_beside_its_figure():
    assert captioned(text(PROSE[0], 100, 380), image(), text(ONE, 320, 450)) == [(100, 400, ONE)]


def kinds(*content):
    return [each.kind for each in read(*content).segments[0].blocks][1:-1]


@pytest.mark.parametrize("note", [text("Source: the survey", 100, 385), small("Measured in May", 100, 388)])
def test_a_source_or_small_print_under_a_figure_is_a_caption_but_not_its_name(note):
    assert (kinds(image(), note), captioned(image(), note)) == (["figure", "caption"], [(100, 400, None)])
    assert kinds(text("Some words.", 100, 402), note) == ["paragraph", "paragraph"]


@pytest.mark.parametrize("other", [text("Measured in May.", 100, 385), small("Measured in May", 100, 340)])
def test_body_text_or_distant_small_print_is_no_caption(other):
    assert kinds(image(), other) == ["figure", "paragraph"]


def test_a_tagged_caption_needs_no_number():
    file = tagged(("/P", HEAD), ("/Figure", image()), ("/Caption", text("The old gauges", 100, 385)))
    assert [each.caption for each in markitect_pdf.read(file).figures] == ["The old gauges"]


def test_a_wide_figure_parts_the_columns_above_it_from_those_below():
    columns = [
        lines([f"{word} {row}" for row in PROSE], x, y, 8)
        for word, x, y in (("A", 60, 600), ("B", 320, 600), ("C", 60, 350), ("D", 320, 350))
    ]
    markdown = markitect_pdf.read(simple("".join(columns) + image(60, 400, 490, 150))).markdown
    assert sorted(["A The", "B The", "<!--", "C The", "D The"], key=markdown.index) == [
        "A The",
        "B The",
        "<!--",
        "C The",
        "D The",
    ]


def test_each_label_is_in_the_text_once():
    title = "BT /F1 7 Tf 0 1 -1 0 78 420 Tm (Depth) Tj ET "
    content = curve(), curve(x=312), small("Ebb", 313, 450), title, text(ONE, 100, 380), text(TWO, 320, 380)
    assert [read(*content).text.count(each) for each in ("Ebb", "Depth")] == [1, 1]


def test_a_table_caption_does_not_make_a_shape_a_figure_nor_take_a_chart_elsewhere():
    assert boxes(curve(), text("Table 1: Depths", 100, 380)) == []
    assert len(boxes(bars(), ticks(), text("Table 1: Depths", 100, 250))) == 1


def test_a_small_chart_is_a_figure_only_with_its_values():
    assert len(boxes(*(shade(100 + 12 * n, 400, 10, 30) + small("5", 100 + 12 * n, 390) for n in range(4)))) == 1
    assert boxes(*(shade(100 + 12 * n, 400, 10, 30) for n in range(4)), text(ONE, 100, 300)) == []


def test_an_icon_on_a_card_is_no_figure():
    assert boxes(shade(100, 400, 200, 100), image(110, 410, 30, 30)) == []


def test_groups_of_bars_on_one_axis_are_one_chart():
    values = (small("5", x + 30 * n, 391) for x in (100, 300) for n in range(4))
    assert (
        len(boxes(bars(), bars(x=300), stroke(100, 400, 420, 400), *values, small("1 2", 430, 420), ticks(x=286))) == 1
    )


def test_a_photograph_has_its_letter_but_no_axes():
    content = image(), stroke(60, 505, 500, 505), small("(a)", 190, 391), text(ONE, 100, 370)
    assert (boxes(*content)[0][::2], labels(*content)) == ((100, 200), [["(a)"]])


def test_all_of_a_source_stays_out_of_the_labels():
    source = small("Source:", 100, 391), small("the survey", 140, 391)
    assert labels(curve(), *source, text(ONE, 100, 510)) == [[]]


def test_a_legend_may_stand_between_a_caption_and_its_figure():
    legend = lines(PROSE * 2, 100, 565, 8, pitch=10)
    assert captioned(text(ONE, 100, 580), legend, image()) == [(100, 400, ONE)]


def test_a_listing_is_no_caption():
    assert kinds(image(), lines(["Figure 1: a = 1", "b = 2", "c = 3"], 100, 380, font="F4")) == ["figure", "code"]


def column(word, x, y):
    return lines([f"{word} {row}" for row in PROSE * 2], x, y, 8)


def test_a_picture_behind_text_does_not_part_its_columns():
    content = column("A", 60, 600), column("B", 60, 520), column("C", 320, 600), column("D", 320, 520)
    markdown = markitect_pdf.read(simple(image(200, 512, 200, 36) + small(ONE, 200, 440) + "".join(content))).markdown
    assert markdown.rindex("B The") < markdown.index("C The")
