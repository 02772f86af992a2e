"""Tesseract's names for languages: which of them RapidOCR reads, which a text is in, and what to install."""

import re
from collections import Counter

_BY_SCRIPT = {  # as Tesseract names them, with the most used language first
    "Latin": "eng deu fra spa ita por nld pol afr aze bos bre cat ceb ces cos cym dan epo est eus fao fil fin fry gla "
    "gle glg hat hrv hun ind isl jav kmr lat lav lit ltz mlt mri msa nor oci que ron slk slv sqi srp_latn sun swa swe "
    "ton tur uzb",
    "Han": "chi_sim chi_tra jpn",
    "Japanese": "jpn",
    "Katakana": "jpn",
    "Vietnamese": "vie",
    "Arabic": "ara fas urd pus snd uig",
    "Bengali": "ben asm",
    "Cyrillic": "rus ukr bul srp bel mkd kaz kir tgk tat mon aze_cyrl uzb_cyrl",
    "Devanagari": "hin mar nep san",
    "Greek": "ell grc",
    "Hangul": "kor",
    "Korean": "kor",
    "Hebrew": "heb yid",
    "Kannada": "kan",
    "Malayalam": "mal",
    "Tamil": "tam",
    "Telugu": "tel",
    "Thai": "tha",
}
_OTHERS = "amh bod chr div dzo enm frk frm guj hye iku ita_old kat kat_old khm lao mya ori pan sin spa_old syr tir yor"
_KNOWN = set(" ".join([*_BY_SCRIPT.values(), _OTHERS]).split())
READ_BY_RAPIDOCR = {*_BY_SCRIPT["Latin"].split(), *_BY_SCRIPT["Han"].split()}
# RapidOCR has the plain letters of these alphabets, and drops the accented ones without a doubt.
_HALF_KNOWN = {"Greek": (re.compile("[α-ω]{3}"), 0.3), "Vietnamese": (re.compile("[ươ]"), 0.02)}  # and share of words
# Common words that survive a reading in the wrong language, and that English lacks.
_COMMON_WORDS = {
    "deu": "der und das ist nicht mit von werden wird eine auf dem sich auch bei oder",
    "fra": "les est une dans pour sur qui pas sont avec aux cette et du au",
    "spa": "los las el una por como pero sus y",
    "ita": "il che della di sono gli delle nel alla dei",
    "por": "uma com dos pelo pela em ao os seu",
    "nld": "het een van zijn voor niet wordt worden ook",
    "pol": "nie jest oraz przez dla lub tego w z",
}
_COMMON_SHARE, _FEWEST_COMMON = 0.06, 3  # of the words, and different ones
is_latin = re.compile("[a-z]{4}").search
is_foreign = re.compile("[\u0370-\u1dff\uac00-\ud7a3]{3}").search  # one or two letters may be misread Latin ones


def of_script(script: str) -> list[str]:
    return _BY_SCRIPT.get(script, "").split()


def half_known_script(words: list[str]) -> str:
    shares = {name: (sum(map(bool, map(sign.search, words))) - 1, least) for name, (sign, least) in _HALF_KNOWN.items()}
    return next((name for name, (count, least) in shares.items() if count > least * len(words)), "")


def lacking(named: list[str], script: str, words: list[str]) -> list[str]:
    """The languages that a text may be in, if it is in none of those named."""
    asked = {name.removeprefix("script/").removesuffix("_vert") for name in named}
    if of_script(script) and not asked & {script, *of_script(script)}:
        return of_script(script)
    counts, found = Counter(words), []
    for name, common in _COMMON_WORDS.items():
        hits = [counts[word] for word in common.split() if word in counts]
        if len(hits) >= _FEWEST_COMMON and sum(hits) > _COMMON_SHARE * len(words) and not asked & {name, "Latin"}:
            found.append(name)
    return found


def how_to_install(language: str, installed: list[str]) -> str:
    if language.removesuffix("_vert") not in _KNOWN:
        return f"its names are such as eng, deu and chi_sim, and it has {', '.join(installed or ['none'])}"
    return f"apt-get install {'tesseract-ocr ' * (not installed)}tesseract-ocr-{language.replace('_', '-')}"


def advice(script: str, names: list[str], installed: list[str]) -> str:
    name = names[0] if names else "rus"
    step = f"pass --ocr-language {name}" if name in installed else how_to_install(name, installed)
    looks = "another language" if script in ("", "Latin") else script
    return f"some text seems to be in {looks}, which Tesseract reads with its data: for example, {step}"
