"""What stands between two lines of a paragraph: a space, nothing, or a hyphen."""

import pytest
from typeset import CLOSES, GOES_ON, OPENS, SAID, TEXT, blocks, cases, printed, read

BEFORE, AFTER = "This line of the paragraph has", "things in it."


def joined(*pieces, elsewhere=(), **options):
    """What becomes of words that wrap, in a document whose first page has the lines `elsewhere`."""
    page = [f"{BEFORE} {pieces[0]}", *pieces[1:-1], f"{pieces[-1]} {AFTER}"]
    whole = " ".join(blocks([*elsewhere, "", "Preface."], page, page_range="2", **options))
    return whole.removeprefix(f"{BEFORE} ").removesuffix(f" {AFTER}")


@cases(
    ("end", "start", "expected"),
    {
        "syllables": ("inter-", "national", "international"),
        "a soft hyphen": ("Immo\xad", "Bilien", "ImmoBilien"),
        "one letter before": ("n-", "tridecanal", "n-tridecanal"),
        "one letter after": ("vitamin-", "c", "vitamin-c"),
        "a capital after": ("Anglo-", "Saxon", "Anglo-Saxon"),
        "an acronym before": ("NATO-", "led", "NATO-led"),
        "a prefix": ("self-", "made", "self-made"),
        "a suffix": ("rule-", "based", "rule-based"),
        "a part left out": ("pre-", "and postwar", "pre- and postwar"),
        "digits": ("1990-", "1995", "1990-1995"),
        "a compound before": ("state-of-the-", "art", "state-of-the-art"),
        "a compound after": ("state-", "of-the-art", "state-of-the-art"),
        "a syllable of a compound": ("in-", "put-output", "input-output"),
        "a dash": ("this -", "that", "this - that"),
        "a closed dash": ("this—", "that", "this—that"),
        "an open dash": ("this —", "that", "this — that"),
        "a slash": ("either/", "or", "either/or"),
        "code": ("`dry-`", "`run`", "`dry-run`"),
    },
)
def test_a_hyphen_goes_only_where_it_cuts_a_word(end, start, expected):
    assert joined(end, start) == expected


@cases(
    ("end", "start", "elsewhere", "expected"),
    {
        "hyphenated": ("co-", "operate", "We co-operate.", "co-operate"),
        "whole": ("self-", "less", "A selfless act.", "selfless"),
        "whole, in capitals": ("INTER-", "NATIONAL", "An international day.", "INTERNATIONAL"),
        "whole, but here a name follows": ("north-", "East", "The northeast.", "north-East"),
        "whole, but here after an acronym": ("US-", "Ed", "It is used.", "US-Ed"),
        "whole, but here before an acronym": ("Pre-", "SET", "A preset.", "Pre-SET"),
        "whole, and no conjunction": ("col-", "or", "What a color.", "color"),
        "both halves": ("river-", "bank", "The river has a bank.", "river-bank"),
        "only the first half": ("river-", "bank", "The river.", "riverbank"),
        "only the second half": ("river-", "bank", "The bank.", "riverbank"),
        "a short first half": ("for-", "ward", "A ward for all.", "forward"),
        "a short second half": ("there-", "in", "Go in there.", "therein"),
    },
)
def test_the_document_s_own_spelling_decides(end, start, elsewhere, expected):
    assert joined(end, start, elsewhere=[elsewhere]) == expected


def test_a_document_that_cuts_no_words_keeps_its_hyphens():
    assert joined("tide-", "gauge", elsewhere=[TEXT] * 10) == "tidegauge"
    long, cut = [OPENS, *[GOES_ON] * 40, CLOSES], [f"{BEFORE} tide-", f"gauge {AFTER}"]
    assert "tide-gauge" in blocks(long, long, cut)[-1]
    assert "tidegauge" in blocks(long, [OPENS, *[f"{GOES_ON[:-2]}-"] * 40, CLOSES], cut)[-1]


def test_text_mode_keeps_lines_and_their_hyphens():
    assert printed(["an inter-", "national co\xad", "op\xaderative"]) == ["an inter-", "national co-", "op-erative"]


def test_a_soft_hyphen_that_is_drawn_is_a_hyphen():
    assert blocks(["A **well\xadknown** e\xadmail ends in pre\xad"]) == ["A **well-known** e-mail ends in pre-"]
    assert joined("e\xadmail ad\xad", "dress") == "e-mail address"


@pytest.mark.parametrize(
    "pieces",
    [
        ("https://example.org/my-", "page/"),
        ("https://example.org/my", "-page/index"),
        ("https://example.org/Winter-", "Rates"),
        ("https://example.org/canals/", "surveys"),
        ("https://example.org/canals/", "2031"),
        ("https://example.org/canals/", "Lower/Weir"),
        ("https://example.org/can", "als/weir"),
        ("https://example.org/find?q=", "Weir"),
        ("https://example.", "org"),
        ("https://example", ".org"),
        ("https:", "//example.org/a"),
        ("https://", "example.org"),
        ("www.harbour-", "office.example"),
        ("doi:10.1000/182-", "x"),
        ("/usr/share/tide-", "tables"),
        ("anna-", "maria@example.org"),
        ("anna.", "maria@example.org"),
        ("Anna-", "maria@example.org"),
        ("anna@", "example.org"),
        ("anna@harbour-", "office.example"),
        ("https://example.org/a-", "very-long-name-of-a-page-that-fills-its-li-", "ne/index"),
    ],
    ids="|".join,
)
def test_an_address_that_wraps_is_whole(pieces):
    assert joined(*pieces) == "".join(pieces)


@pytest.mark.parametrize(
    "pieces",
    [
        ("https://example.org/page", "where"),
        ("https://example.org/page.", "Other"),
        ("https://example.org/", "and"),
        ("https://example.org/a,", "either/or"),
        ("https://example.org/a", "(either/or)"),
        ("https://example.org/a", "https://example.org/b"),
        ("write to:", "anna@example.org"),
        ("ended.", "@anna"),
        ("mail -", "anna@example.org"),
        ("Inc.", "anna@example.org"),
    ],
    ids="|".join,
)
def test_what_follows_an_address_stays_apart(pieces):
    assert joined(*pieces) == " ".join(pieces)


@cases(
    ("end", "start", "target", "expected"),
    {
        "a hyphen that the address lacks": ("www.example.org/har-", "bour", "harbour", "www.example.org/harbour"),
        "a hyphen that it has": ("www.example.org/old-", "lock", "old-lock", "www.example.org/old-lock"),
        "no sign of the cut": ("www.example.org/Old", "Lock", "OldLock", "www.example.org/OldLock"),
        "words after it": ("www.example.org/old", "...", "old", "www.example.org/old ..."),
    },
)
def test_a_link_shows_how_its_address_is_spelt(end, start, target, expected):
    link = f"/Annots[<</Subtype/Link/Rect[70 580 400 612]/A<</S/URI/URI(https://www.example.org/{target})>>>>]"
    assert read([f"{BEFORE} {end}", f"{start} {AFTER}"], entries=link).text == f"{BEFORE} {expected} {AFTER}"


@cases(
    ("end", "start", "expected"),
    {
        "beside other flags": ("tide -n 30 -", "quiet", "tide -n 30 -quiet"),
        "a long one": ("tide --all --", "quiet", "tide --all --quiet"),
        "in code": ("`tide -`", "`q`", "`tide -q`"),
        "a cut one": ("tide --dry-", "run", "tide --dry-run"),
        "a difference": ("tide -n 30 -", "4", "tide -n 30 - 4"),
    },
)
def test_the_dash_of_a_flag_stays_with_it(end, start, expected):
    assert joined(end, start) == expected


@cases(
    ("lines", "between"),
    {
        "Thai": (["สหกรณ์สวนผลไม้กำหนดให้สมาชิกทุกคนนำผลผลิต", "มาส่งที่โรงเก็บก่อนเที่ยงวันและต้องล้าง", "ตะกร้า"], ""),
        "ragged Thai": (["สหกรณ์สวนผลไม้กำหนดให้สมาชิกทุกคน", "มาส่งที่โรงเก็บก่อนเที่ยงวันและต้องล้าง", "ตะกร้า"], ""),
        "Lao": (["ສະບາຍດີທຸກຄົນທີ່ມາຮ່ວມງານໃນມື້ນີ້", "ຂອບໃຈຫຼາຍ"], ""),
        "Chinese": (["港口管理局在星期二开会审议年度报告并且", "通过了预算。"], ""),
        "Korean": (["항만 당국은 화요일에 회의를 열어 연례 보고서를", "검토했다."], " "),
        "Chinese before Latin": (["港口管理局在星期二开会审议年度报告并且", "pdf 文件。"], " "),
        "Latin before Chinese": (["港口管理局在星期二开会审议年度报告 2024", "通过了预算。"], " "),
    },
)
def test_scripts_without_word_spaces_wrap_without_one(lines, between):
    assert blocks(lines) == [between.join(lines)]


def test_ordinary_lines_get_a_space():
    assert blocks(TEXT) == [SAID]


def test_a_soft_hyphen_in_plain_type_is_a_hyphen_too():
    assert blocks(["An e\xadmail came", "", "and ends in pre\xad"]) == ["An e-mail came", "and ends in pre-"]


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (("https://example.org/my-", "page is a site that is known to be inter-", "national"), "international"),
        (("https://example.org/a,", "pneumonoultramicroscopicsilicovolcano-", "coniosis"), "volcanoconiosis"),
    ],
)
def test_a_word_after_an_address_is_cut_as_usual(pieces, expected):
    assert joined(*pieces).endswith(expected)
