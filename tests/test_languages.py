"""Numbers, markers, captions and sentence ends mean the same in every language."""

import pytest
from given import Given

import markitect_pdf
from markitect_pdf import Page, PageContent, Run, Style

PLAIN, BOLD = Style(font="Text"), Style(font="Text-Bold", bold=True)
TEXT = ["the river rises in the northern hills and runs south", "through a valley to a harbour that never freezes."]

# A chapter, an article, a figure and a table.
WORDS = {
    "English": ("Chapter 1", "Article 1", "Figure 1", "Table 1"),
    "Chinese": ("第一章", "第一条", "图1", "表1"),
    "Hindi": ("अध्याय १", "धारा १", "चित्र १", "तालिका १"),
    "Spanish": ("Capítulo Primero", "Artículo 1", "Figura 1", "Cuadro 1"),
    "French": ("Chapitre I", "Article 1er", "Graphique 1", "Tableau 1"),
    "Arabic": ("الفصل الأول", "المادة (1)", "شكل 1", "جدول رقم 1"),
    "Bengali": ("অধ্যায় ১", "ধারা ১", "চিত্র ১", "সারণি ১"),
    "Portuguese": ("Capítulo I", "Art. 1º", "Gráfico 1", "Quadro 1"),
    "Russian": ("Раздел 2", "Статья 1.", "Рис. 1", "Таблица 1"),
    "Urdu": ("باب 1", "دفعہ 1", "تصویر 1", "جدول 1"),
    "Indonesian": ("BAB I", "Pasal 1", "Gambar 1", "Tabel 1"),
    "German": ("Erster Abschnitt", "§ 1", "Abb. 1", "Tabelle 1"),
    "Japanese": ("第１章", "第１条", "図1-1", "表１"),
    "Turkish": ("BİRİNCİ BÖLÜM", "MADDE 1", "Şekil 1", "Tablo 1"),
    "Korean": ("제1장", "제1조", "그림 1", "<표 1>"),
    "Vietnamese": ("Chương I", "Điều 1.", "Hình 1", "Bảng 1"),
    "Italian": ("Capo I", "Art. 1", "Figura 1", "Tabella 1"),
    "Persian": ("فصل اول", "ماده ۱", "شکل ۱", "جدول ۱"),
    "Thai": ("หมวด ๑", "มาตรา ๑", "รูปที่ ๑", "ตารางที่ ๑"),
    "Polish": ("Rozdział 1", "Art. 1.", "Rys. 1", "Tabela 1"),
    "Ukrainian": ("Розділ I", "Стаття 1", "Малюнок 1", "Таблиця 1"),
    "Dutch": ("Hoofdstuk 1", "Artikel 1", "Afbeelding 1", "Tabel 1"),
    "Hebrew": ("פרק א׳", "סעיף 1", "איור 1", "טבלה 1"),
}
LANGUAGES = pytest.mark.parametrize("words", WORDS.values(), ids=WORDS)


class Printed(Given):
    def page(self, number):
        return Page(content=PageContent(612, 792, self.pages[number - 1]))


def run(text, y, style=PLAIN, x=72):
    """Right-to-left words come in reading order, and stand on the page the other way round."""
    is_turned = any("\u05d0" <= each <= "\u06d3" for each in text)
    if is_turned:
        text = " ".join(word if word.strip("()").isdecimal() else word[::-1] for word in reversed(text.split(" ")))
    return Run(text, x, x + 5 * len(text), y, 10, style)


def read(*blocks, pitch=12):
    """Each block is its lines, or a bold line."""
    runs, y = [], 100
    for block in blocks:
        for line in [block] if isinstance(block, str) else block:
            runs.append(run(line, y, BOLD if isinstance(block, str) else PLAIN))
            y += pitch
        y += 18
    return markitect_pdf.read(b"", backend=Printed(runs))


def kinds(document):
    return [block.kind for block in document.segments[0].blocks]


def title_for(label):
    return (
        "نطاق"
        if any("\u0600" <= each <= "\u06d3" for each in label)
        else "תחום"
        if "\u05d0" <= label < "\u0600"
        else "Scope"
    )


@LANGUAGES
def test_an_article_is_under_its_chapter_in_the_same_type(words):
    chapter, article = (f"{label} {title_for(label)}" for label in words[:2])
    lines = read(TEXT, chapter, TEXT, article, TEXT).markdown.splitlines()
    assert [line.partition(" ")[0] for line in lines if line.startswith("#")] == ["#", "##"]


@LANGUAGES
def test_a_numbered_figure_or_table_is_a_caption(words):
    figure, table = ([f"{label} {title_for(label)}"] for label in words[2:])
    assert kinds(read(TEXT, figure, TEXT, table, TEXT)) == ["paragraph", "caption"] * 2 + ["paragraph"]


@pytest.mark.parametrize(
    "line",
    [
        "図1に示すように川は北から流れる。",
        "表1显示了河流的长度。",
        "그림 1은 강을 보여 준다.",
        "Рис. 1 показывает реку.",
    ],
)
def test_a_sentence_about_a_figure_is_no_caption(line):
    assert kinds(read(TEXT, [line], TEXT)) == ["paragraph"] * 3


@pytest.mark.parametrize(
    "markers",
    [
        ("一、", "二、", "三、"),
        ("（一）", "（二）", "（三）"),
        ("1、", "2、", "3、"),
        ("１．", "２．", "３．"),
        ("① ", "② ", "③ "),
        ("가. ", "나. ", "다. "),
        ("а) ", "б) ", "в) "),
        ("(α) ", "(β) ", "(γ) "),
        ("(क) ", "(ख) ", "(ग) "),
        ("๑. ", "๒. ", "๓. "),
    ],
    ids=lambda markers: markers[0],
)
def test_items_keep_their_markers(markers):
    document = read(TEXT, [f"{marker}Rope and sail" for marker in markers], TEXT)
    assert kinds(document) == ["paragraph", *["list_item"] * 3, "paragraph"]
    assert "\n".join(f"- {marker}Rope and sail" for marker in markers) in document.markdown


@pytest.mark.parametrize("start", ["г. Москва стоит на реке", "다. 강은 북쪽에서 온다", "1、5 and 9 are odd"])
def test_what_only_looks_like_a_marker_opens_no_item(start):
    assert kinds(read([TEXT[0], start], [TEXT[0], start])) == ["paragraph"] * 2


@pytest.mark.parametrize(
    "amount", ["1,200 €", "₹1,20,000", "１２，０００円", "3.5万元", "1 200 руб.", "١٢٠٠", "△1,200"]
)
def test_an_amount_starts_a_row_of_its_own(amount):
    rows = [("Rope", amount), ("sail and cloth", amount), ("oars and pins", amount)]
    runs = [run("Goods", 100, BOLD), run("Price", 100, BOLD, 300)]
    for number, (label, value) in enumerate(rows, 1):
        runs += [run(label, 100 + 12 * number), run(value, 100 + 12 * number, x=300)]
    (table,) = markitect_pdf.read(b"", backend=Printed(runs)).tables
    assert table.rows == (("Goods", "Price"), *rows)


def test_labels_with_values_stay_apart_when_flush_right():
    labels = ["Reference: MA-51807", "Date: 3 July", "Customer: DN-66596"]
    runs = [run(text, 100 + 12 * number, x=500 - 5 * len(text)) for number, text in enumerate(labels)]
    assert markitect_pdf.read(b"", backend=Printed(runs)).markdown.split("\n\n") == labels
