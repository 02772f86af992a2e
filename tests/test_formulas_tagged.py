"""What the author has tagged as a formula."""

from formula_pages import line, markdown, tagged_file


def test_a_tag_makes_a_formula_of_text_fonts_and_bounds_it():
    assert (
        markdown(tagged_file(line("T:So 2"), line("I:y¦0.5¦T:+¦1.2¦T:1", 93), line("T:5", 130)))
        == r"So 2$y + \quad 1$ 5"
    )


def test_a_tagged_line_is_displayed_unless_it_is_prose():
    above = line("T:A line of text that the next one follows closely")
    assert markdown(tagged_file(above, line("I:y¦T:=¦I:x", y=112))).endswith("\n\n$$y = x$$")
    assert "$" not in markdown(tagged_file(above, line("T:Please quote these several words (12) alike", y=112)))


def test_each_numbered_row_under_one_tag_is_a_formula():
    rows = line("I:y¦T:=¦I:x¦9¦T:(1)", 200) + line("I:a¦T:=¦I:b¦9¦T:(2)", 200, 115)
    assert markdown(tagged_file([], rows)) == "$$y = x \\tag{1}$$\n\n$$a = b \\tag{2}$$"
