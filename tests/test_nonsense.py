"""Wrong maps in any script are sent to OCR, and pictures that may be text are told of."""

import random
import unicodedata

import pytest
from builder import Pdf, deflated, lines
from font_builder import PROSE, verdict, warnings, with_glyphs

import markitect_pdf

ALPHABETIC = {
    "English": PROSE,
    "German": "Die Hafenverwaltung prüfte den jährlichen Bericht und beauftragte ihren Ingenieur, bis zum Frühjahr "
    "einen Plan für die neue Landungsbrücke vorzulegen, weil größere Schiffe bei Ebbe nicht anlegen können.",
    "Russian": "Портовое управление рассмотрело годовой отчёт и поручило инженеру подготовить план нового причала, "
    "потому что большие суда не могут подойти к берегу во время отлива. Работы начнутся весной, если городской "
    "совет утвердит смету и найдёт опытного подрядчика.",
    "Greek": "Η λιμενική αρχή εξέτασε την ετήσια έκθεση και ζήτησε από τον μηχανικό να ετοιμάσει σχέδιο για τη νέα "
    "προβλήτα, επειδή τα μεγάλα πλοία δεν μπορούν να πλησιάσουν όταν πέφτουν τα νερά.",
    "Arabic": "راجعت إدارة الميناء التقرير السنوي وطلبت من المهندس إعداد خطة للرصيف الجديد لأن السفن الكبيرة لا تستطيع "
    "الاقتراب من الشاطئ عندما ينخفض مستوى البحر خلال فصل الصيف وسوف يبدأ العمل بعد موافقة المجلس على الميزانية",
    "Hebrew": "הנהלת הנמל בחנה את הדוח השנתי וביקשה מהמהנדס להכין תוכנית לרציף החדש מפני שאוניות גדולות אינן יכולות "
    "להתקרב לחוף בשעות השפל והעבודות יתחילו לאחר שהמועצה תאשר את התקציב",
    "Hindi": "बंदरगाह प्रशासन ने वार्षिक रिपोर्ट की समीक्षा की और अभियंता से नए घाट की योजना बनाने को कहा क्योंकि बड़े जहाज "
    "पानी उतरने पर किनारे तक नहीं पहुंच सकते और बजट मिलने के बाद काम शुरू होगा",
    "Thai": "การท่าเรือได้พิจารณารายงานประจำปี และขอให้วิศวกรจัดทำแผนสำหรับท่าเทียบเรือแห่งใหม่ เพราะเรือขนาดใหญ่ "
    "ไม่สามารถเข้าใกล้ฝั่งได้ ในช่วงน้ำลง",
}
SYLLABIC = {
    "Chinese": "港务局审议了年度报告，并要求工程师在明年春天以前提出新码头的建设方案，因为大型船舶在退潮时无法靠岸。",
    "Traditional": "港務局審議了年度報告，並要求工程師在明年春天以前提出新碼頭的建設方案，"
    "因為大型船舶在退潮時無法靠岸。",
    "Japanese": "港湾局は年次報告書を審議し、大型船舶が干潮時に接岸できないため、"
    "来春までに新桟橋の建設計画を提出するよう技師に求めた。",
    "Korean": "항만청은 연례 보고서를 검토하고 대형 선박이 썰물 때 접안할 수 없으므로 "
    "새 부두의 건설 계획을 제출하도록 요청했다.",
}


def judged(words):
    return verdict(with_glyphs(words, size=1))


def letters_of(words):
    return sorted({each for each in words if unicodedata.category(each)[0] in "LM"})


def mapped(words, sources, targets):
    return words.translate(dict(zip(map(ord, sources), targets, strict=False)))


@pytest.mark.parametrize("language", ALPHABETIC | SYLLABIC)
def test_right_text_is_text(language):
    assert judged((ALPHABETIC | SYLLABIC)[language]) == "text"


@pytest.mark.parametrize("language", ALPHABETIC)
def test_letters_swapped_at_random_are_nearly_always_found(language):
    words = ALPHABETIC[language].lower()
    letters = letters_of(words)
    swapped = [mapped(words, letters, random.Random(seed).sample(letters, len(letters))) for seed in range(20)]
    assert list(map(judged, swapped)).count("garbled") >= 16


@pytest.mark.parametrize("language", SYLLABIC)
@pytest.mark.parametrize("codes", [range(0x4E00, 0x9FA5), range(0xAC00, 0xD7A3), range(0x400, 0x1200)])
def test_characters_mapped_into_a_block_at_random(language, codes):
    letters = letters_of(words := SYLLABIC[language])
    assert judged(mapped(words, letters, map(chr, random.Random(1).sample(codes, len(letters))))) == "garbled"


@pytest.mark.parametrize("words", [PROSE, SYLLABIC["Chinese"], "TA1 0.25 0.10 TA2 0.30 0.15 TB3 0.45 0.08 " * 3])
def test_glyphs_numbered_in_the_order_of_their_use(words):
    assert judged(mapped(words, dict.fromkeys(words.replace(" ", "")), map(chr, range(33, 127)))) == "garbled"


def test_letters_mapped_among_all_signs():
    signs = list(map(chr, range(33, 127)))
    words = PROSE + " " + ALPHABETIC["German"]
    swapped = [mapped(words, signs, random.Random(seed).sample(signs, len(signs))) for seed in range(20)]
    assert list(map(judged, swapped)).count("garbled") >= 16


@pytest.mark.parametrize(
    "words",
    [
        "".join(map(chr, range(33, 127))) * 2,
        "".join(random.Random(1).choices("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", k=500)),
        "MKTAYIAKQR QISFVKSHFS RQLEERLGLI EVQAPILSRV GDGTQDNLSG AEKAVQVKVK ALPDAQFEVV HSLAKWKRQT",
        "SCLK MSB LSB tCHSL tSLCH tDVCH tCHDX tSHCH tCHSH tCHCL tCLCH tSHSL VDDQ GPIO",
        "English Русский Ελληνικά العربية עברית हिन्दी ไทย 中文 한국어 ქართული Հայերեն தமிழ்",
        "壬戌之秋，七月既望，蘇子與客泛舟遊於赤壁之下。清風徐來，水波不興。舉酒屬客，誦明月之詩，歌窈窕之章。",
    ],
    ids=["specimen", "key", "protein", "signals", "languages", "classical"],
)
def test_what_only_looks_like_nonsense(words):
    assert judged(words) == "text"


@pytest.mark.parametrize("structure", [True, False])
@pytest.mark.parametrize(
    ("width", "height", "y", "is_told"),
    [
        (200, 14, 400, True),
        (60, 12, 400, True),
        (120, 60, 400, True),
        (300, 14, 750, True),
        (150, 12, 30, True),
        (120, 40, 730, False),
        (10, 10, 400, False),
        (60, 60, 400, False),
        (400, 2, 400, False),
        (200, 14, 596, False),
    ],
    ids=["line", "words", "block", "head", "foot", "logo", "bullet", "portrait", "rule", "background"],
)
def test_a_small_picture_that_may_be_text_gives_the_signal(width, height, y, is_told, structure):
    pdf = Pdf()
    entries = f"/Subtype/Image/Width {2 * width}/Height {2 * height}/BitsPerComponent 8/ColorSpace/DeviceGray"
    image = pdf.add(deflated(random.Random(1).randbytes(4 * width * height), entries))
    content = f"q {width} 0 0 {height} 72 {y} cm /Im Do Q " + lines([PROSE[:80]] * 5, y=600)
    pdf.page(content, resources=f"/XObject<</Im {image}>>")
    assert warnings(markitect_pdf.read(pdf.build(), structure=structure)) == ["image_resource_signal"] * is_told
