"""The languages to pass for the scripts that Tesseract can tell apart."""

_LANGUAGES = {  # the most used first
    "Arabic": "ara fas urd pus snd uig",
    "Bengali": "ben asm",
    "Cyrillic": "rus ukr bul srp bel mkd kaz kir tgk tat mon aze_cyrl uzb_cyrl",
    "Devanagari": "hin mar nep san",
    "Greek": "ell grc",
    "Han": "chi_sim chi_tra jpn kor",
    "Hangul": "kor",
    "Hebrew": "heb yid",
    "Japanese": "jpn",
    "Kannada": "kan",
    "Katakana": "jpn",
    "Korean": "kor",
    "Malayalam": "mal",
    "Tamil": "tam",
    "Telugu": "tel",
    "Thai": "tha",
}


def advice(script: str, language: str) -> str | None:
    """None if one of the languages asked for is written in the script."""
    asked = {name.removeprefix("script/").removesuffix("_vert") for name in language.split("+")}
    if script == "Latin":
        others = {name for own, names in _LANGUAGES.items() for name in (own, *names.split())}
        names = ["eng"] if asked <= others else []
    else:
        names = _LANGUAGES.get(script, "").split()
    if not names or asked & {script, *names}:
        return None
    return f"the script looks like {script}: pass a language such as {names[0]} (--ocr-language {names[0]}+{language})"
