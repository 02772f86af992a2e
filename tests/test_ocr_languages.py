"""No language need be named, and none that is wrong or missing passes in silence."""

import io
import os

import pytest
from outside import require
from PIL import Image, ImageDraw, ImageFont
from scanner import DEJAVU, either_engine, verdicts, warned, watched_tesseract  # noqa: F401

import markitect_pdf as mp

CJK, THAI = (
    f"/usr/share/fonts/{name}"
    for name in ("opentype/noto/NotoSansCJK-Regular.ttc", "truetype/noto/NotoSansThai-Regular.ttf")
)
ENGLISH = ["The harbour pilot boarded the ship at dawn and", "brought her safely home through the narrow channel."]
GERMAN = [
    "Die Gebühr für das Prüfen der Geräte wird nach § 3",
    "von der Behörde in der Ludwigstraße auf 291,90 € gesetzt.",
]
FRENCH = ["Le pilote est monté à bord dès l'aube, près de la jetée,", "et a reçu la somme prévue pour cette manœuvre."]
CHINESE = ["引航员在黎明时分登上了货轮，", "并把船安全地带回了港口。"]
JAPANESE = ["水先案内人は夜明けに船に乗り、", "大きな船を無事に港へ導きました。"]
RUSSIAN = ["Лоцман поднялся на борт до рассвета и потом", "благополучно провел большое судно в гавань."]
KOREAN = ["도선사는 새벽에 배에 올라 항구로 향했습니다.", "우리는 내일 아침에 다시 바다로 나갑니다."]
GREEK = ["Ο πλοηγός ανέβηκε στο πλοίο την αυγή και", "το έφερε με ασφάλεια μέσα στο λιμάνι."]
VIETNAMESE = ["Người hoa tiêu đã lên tàu từ trước lúc bình minh", "và đưa được con tàu lớn về cảng như thường lệ."]


def written(rows, font=DEJAVU, right=False, angle=0):
    """The rows are drawn from left to right as they are given."""
    require(os.path.exists(font), f"the font {os.path.basename(font)}")
    image, face = Image.new("L", (1300, 60 * len(rows) + 80), 255), ImageFont.truetype(font, 36, layout_engine=0)
    for at, row in enumerate(rows):
        ImageDraw.Draw(image).text((1240 if right else 60, 80 + 60 * at), row, 0, face, "rs" if right else "ls")
    image.rotate(angle, expand=True).save(file := io.BytesIO(), "PNG", dpi=(216, 216))
    return file.getvalue()


def messages(document):
    return " ".join(each.message for each in document.diagnostics)


def flowing(document):
    return " ".join(document.text.split())


@pytest.fixture
def no_programs(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.mark.parametrize(("rows", "font"), [(GERMAN, DEJAVU), (FRENCH, DEJAVU), (CHINESE, CJK), (JAPANESE, CJK)])
def test_the_default_needs_no_language_and_no_program(no_programs, rows, font):
    document = mp.read(written(rows, font), ocr=mp.Ocr())
    assert document.text.replace("\n", "").replace(" ", "") == "".join(rows).replace(" ", "")
    assert (verdicts(document), warned(document)) == (["ocr"], {})


def test_a_language_and_a_segmentation_may_still_be_passed(no_programs):
    document = mp.read(written(GERMAN), ocr=mp.Ocr(language="eng+deu", segmentation="single_block"))
    assert flowing(document) == " ".join(GERMAN)


@pytest.mark.parametrize(("rows", "font", "language"), [(RUSSIAN, DEJAVU, "rus"), (KOREAN, CJK, "kor")])
def test_a_script_that_the_default_lacks_goes_to_tesseract(tesseract, rows, font, language):
    tesseract.needs(language)
    document = mp.read(written(rows * 3, font), ocr=mp.Ocr())
    assert (flowing(document), warned(document)) == (" ".join(rows * 3), {})
    assert f"Tesseract ({language}" in document.quality.verdicts[0].reason


def test_such_a_page_is_turned_upright_too(tesseract):
    tesseract.needs("rus")
    assert flowing(mp.read(written(RUSSIAN * 3, angle=180), ocr=mp.Ocr())) == " ".join(RUSSIAN * 3)


def test_each_engine_reads_its_part_of_a_page_in_two_scripts(tesseract):
    tesseract.needs("rus")
    rows = GERMAN * 2 + RUSSIAN * 2
    assert mp.read(written(rows), ocr=mp.Ocr()).text.split() == " ".join(rows).split()


@pytest.mark.parametrize(("rows", "font"), [(RUSSIAN, DEJAVU), (KOREAN, CJK), (GREEK, DEJAVU), (VIETNAMESE, DEJAVU)])
def test_without_tesseract_it_gives_no_nonsense_and_says_what_to_install(no_programs, rows, font):
    document = mp.read(written(rows * 2, font), ocr=mp.Ocr())
    assert (document.text, document.quality.needs_ocr) == ("", (1,))
    assert "apt-get install tesseract-ocr tesseract-ocr-" in messages(document)


def test_the_missing_language_of_a_script_is_named(tesseract):
    (tesseract.folder / "tesseract").write_text("#!/bin/sh\nprintf 'List of languages:\\neng\\n'\n")
    document = mp.read(written(GREEK * 2), ocr=mp.Ocr())
    assert document.text == "" and "apt-get install tesseract-ocr-ell" in messages(document)


@pytest.mark.parametrize(
    ("rows", "wrong", "right"), [(RUSSIAN, "eng", "rus"), (GERMAN, "eng", "deu"), (ENGLISH, "rus", "eng")]
)
def test_a_wrong_language_is_told(tesseract, rows, wrong, right):
    tesseract.needs(wrong), tesseract.needs(right)
    document = mp.read(written(rows * 3), ocr=mp.Ocr(engine="tesseract", language=wrong))
    assert f"--ocr-language {right}" in messages(document) and document.quality.lossiness == "high"
    assert warned(mp.read(written(rows * 3), ocr=mp.Ocr(engine="tesseract", language=right))) == {}


def test_tesseract_finds_a_language_that_is_not_named(tesseract):
    tesseract.needs("deu")
    assert "Ludwigstraße" in mp.read(written(GERMAN * 2), ocr=mp.Ocr(engine="tesseract")).text


@pytest.mark.parametrize(
    ("rows", "font", "language"),
    [(KOREAN, CJK, "kor"), (JAPANESE, CJK, "jpn"), (["เราจะออกเดินทางตอนเช้า และกลับมาตอนเย็น"], THAI, "tha")],
)
def test_tesseract_gives_spaces_only_where_they_are_printed(tesseract, rows, font, language):
    tesseract.needs(language)
    document = mp.read(written(rows, font), ocr=mp.Ocr(engine="tesseract", language=language), structure=False)
    assert [list(map(len, row.split())) for row in document.text.split("\n")] == [
        list(map(len, r.split())) for r in rows
    ]


def test_digits_and_brackets_in_hebrew_keep_their_order(tesseract):
    tesseract.needs("heb")
    rows = [
        "הספר יצא לאור ב-{} והיה לרב מכר גדול",
        "המכונית נמכרה ב-{} שקלים בסוף השנה",
        "החוק (סעיף {}) נכנס לתוקף מיד",
    ]
    numbers, mirrored = ["1987", "125,400", "12"], str.maketrans("()", ")(")
    drawn = [row.format(number[::-1])[::-1].translate(mirrored) for row, number in zip(rows, numbers, strict=True)]
    document = mp.read(written(drawn, right=True), ocr=mp.Ocr(language="heb"))
    assert document.text.split() == " ".join(rows).format(*numbers).split()


@pytest.mark.parametrize(("size", "pitch", "count"), [(22, 24, 2), (26, 28, 3), (18, 20, 4)])
def test_lone_figures_under_each_other_are_no_vertical_writing(size, pitch, count):
    require(os.path.exists(DEJAVU), "the font DejaVu Sans")
    rows = [("State", "2"), ("Local", "2"), ("County", "4"), ("Town", "7")][:count]
    image, face = Image.new("L", (900, 320), 255), ImageFont.truetype(DEJAVU, size)
    for at, row in enumerate([("Allowances that were claimed for this year",), *rows]):
        for x, words in enumerate(row):
            ImageDraw.Draw(image).text((40 + 6 * size * x, 60 + pitch * at), words, 0, face, "ls")
    image.save(file := io.BytesIO(), "PNG", dpi=(216, 216))
    assert flowing(mp.read(file.getvalue(), ocr=mp.Ocr(), structure=False)).endswith(" ".join(sum(rows, ())))


def test_a_segmentation_selects_tesseract_where_it_is_installed(tesseract):
    document = mp.read(written(ENGLISH), ocr=mp.Ocr(segmentation="single_block"))
    assert "Tesseract" in document.quality.verdicts[0].reason
