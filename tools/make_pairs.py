"""Generate markitect_pdf/quality/pairs.z: how usual each pair of letters is in each language.

The pairs are counted in the translations of Debian's `libglib2.0-data`, `libgtk2.0-common`, `libgtk-3-common` and
`iso-codes`, and in those of Django, whose `django` folder is the argument. Only the rounded
weights are kept, as zlib-compressed JSON.
"""

import gettext
import json
import math
import sys
import zlib
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from markitect_pdf.quality.spelling import LIGHTEST, script_of, words_of

OUT = Path(__file__).parent.parent / "markitect_pdf/quality/pairs.z"
CATALOGUES = ("glib20", "gtk20", "gtk20-properties", "gtk30", "gtk30-properties", "iso_3166-1", "django")
FEWEST_PAIRS = 3000  # that tell how a language is spelt
HEAVIEST = 2
BORROWED = 0.15  # of the mean, for foreign words
ALPHABET = 0.99  # of the pairs begin with its letters


def counts(language, paths):
    """The pairs of one language's different words, for each script."""
    words = set()
    for path in paths:
        with suppress(IndexError), path.open("rb") as file:  # a few have broken headers
            for source, message in gettext.GNUTranslations(file)._catalog.items():
                untranslated = () if language.startswith("en") else words_of(str(source).lower())
                words |= set(words_of(message.replace("_", "").lower() if source else "")).difference(untranslated)
    scripts = defaultdict(Counter)
    for first, second in (pair for word in words for pair in pairwise(word)):
        if script_of(first) == script_of(second):
            scripts[script_of(first)][first + second] += 1
    return scripts


def alphabet_size(pairs):
    letters, covered = Counter(pair[0] for pair in pairs.elements()), 0
    return sum((covered := covered + count) - count < ALPHABET * pairs.total() for _, count in letters.most_common())


def weights(languages):
    """For each pair, a digit for each language. The last language is the mean of all, for those that are not known."""
    table = {}
    for pair in sorted(set().union(*languages)):
        odds = [each.get(pair, 0) for each in languages]
        mean = math.fsum(odds) / len(odds)
        logs = [round(math.log2(each + BORROWED * mean)) for each in (*odds, mean)]
        if max(logs) > LIGHTEST:
            table[pair] = "".join(str(min(max(log, LIGHTEST), HEAVIEST) - LIGHTEST) for log in logs)
    return table


def main():
    catalogues, languages = defaultdict(list), defaultdict(list)
    for path in [*Path("/usr/share/locale").rglob("*.mo"), *Path(sys.argv[1]).rglob("*.mo")]:
        if path.stem in CATALOGUES:
            catalogues[path.parts[-3].partition("_")[0]].append(path)
    for language, paths in sorted(catalogues.items()):
        for script, pairs in counts(language, paths).items():
            if pairs.total() >= FEWEST_PAIRS:
                scale = alphabet_size(pairs) ** 2 / pairs.total()
                languages[script].append({pair: count * scale for pair, count in pairs.items()})
    tables = {script: weights(odds) for script, odds in sorted(languages.items())}
    packed = json.dumps(tables, separators=(",", ":"), ensure_ascii=False).encode()
    OUT.write_bytes(zlib.compress(packed, 9))


if __name__ == "__main__":
    main()
