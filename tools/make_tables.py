"""Generate markitect_pdf/pdf/fonts/data from Adobe's published tables.

Needs Debian's `aglfn` and `poppler-data`, and `pip install matplotlib fonttools reportlab`.
Each table is zlib-compressed JSON. Numbers are stored as differences, which compress far better.
"""

import json
import re
import zlib
from itertools import pairwise, takewhile
from pathlib import Path

import matplotlib
from fontTools import cffLib
from fontTools.ttLib.standardGlyphOrder import standardGlyphOrder
from reportlab.pdfbase._fontdata import encodings

OUT = Path(__file__).parent.parent / "markitect_pdf/pdf/fonts/data"
GLYPH_LISTS = Path("/usr/share/aglfn")
CMAPS = Path("/usr/share/poppler/cMap")  # only Adobe-*/: the rest of poppler-data is GPL
METRICS = Path(matplotlib.get_data_path(), "fonts/pdfcorefonts")
COLLECTIONS = ("Japan1", "GB1", "CNS1", "Korea1", "KR")
# Other Unicode encodings are served by the UTF-16 map; the rest are not encodings.
NOT_SHIPPED = re.compile(r"UCS2(?!-HW)|UTF8|UTF32|^Adobe-|Hojo|2004|Pro")


def write(name, table):
    packed = json.dumps(table, separators=(",", ":"), ensure_ascii=False).encode()
    (OUT / f"{name}.z").write_bytes(zlib.compress(packed, 9))


def glyph_list(name):
    lines = (GLYPH_LISTS / name).read_text().splitlines()
    pairs = (line.split(";") for line in lines if line and not line.startswith("#"))
    return {glyph: "".join(chr(int(code, 16)) for code in codes.split()) for glyph, codes in pairs}


def metrics(path):
    """(code, width, glyph name) of every glyph."""
    found = re.findall(r"^C (-?\d+) ; WX (\d+) ; N (\S+)", path.read_text(), re.MULTILINE)
    return [(int(code), int(width), name) for code, width, name in found]


def built_in_encoding(font):
    names = {code: name for code, _, name in metrics(METRICS / f"{font}.afm")}
    return [names.get(code, "") for code in range(256)]


def latin_tables():
    glyphs = glyph_list("glyphlist.txt")
    named = {
        "StandardEncoding": built_in_encoding("Times-Roman"),
        "Symbol": built_in_encoding("Symbol"),
        "ZapfDingbats": built_in_encoding("ZapfDingbats"),
        **{
            name: [glyph or "" for glyph in encodings[name]]
            for name in ("WinAnsiEncoding", "MacRomanEncoding", "MacExpertEncoding")
        },
    }
    common = {name for names in named.values() for name in names}
    write("encodings", {"names": named, "glyphs": {name: glyphs[name] for name in glyphs if name in common}})
    write("glyphs", {name: text for name, text in glyphs.items() if name not in common})
    write("dingbats", glyph_list("zapfdingbats.txt"))
    write("widths", {path.stem: {n: w for _, w, n in metrics(path)} for path in sorted(METRICS.glob("*.afm"))})
    write("programs", {"cff": cffLib.cffStandardStrings, "mac": standardGlyphOrder})


def sections(source, kind):
    for body in re.findall(rf"begin{kind}(.*?)end{kind}", source, re.DOTALL):
        yield from (re.findall(r"\w+", line) for line in body.splitlines() if line.strip())


def differences(numbers):
    return [b - a for a, b in pairwise([0, *numbers])]


def cmap(path):
    source = path.read_text()
    ranges = [(int(code, 16), int(code, 16), int(cid)) for code, cid in sections(source, "cidchar")]
    ranges += [(int(low, 16), int(high, 16), int(cid)) for low, high, cid in sections(source, "cidrange")]
    ranges.sort()
    parent = re.search(r"/(\S+) usecmap", source)
    return {
        "parent": parent[1] if parent else "",
        "spaces": list(sections(source, "codespacerange")),
        "starts": differences([low for low, _, _ in ranges]),
        "extents": [high - low for low, high, _ in ranges],
        "cids": differences([cid for _, _, cid in ranges]),
    }


def collection(name):
    """One character for each CID, and apart from that the CIDs that stand for several."""
    source = (CMAPS / f"Adobe-{name}/Adobe-{name}-UCS2").read_text()
    texts = {}
    for row in [*sections(source, "bfchar"), *sections(source, "bfrange")]:
        text = bytes.fromhex(row[-1]).decode("utf-16-be")
        for step, cid in enumerate(range(int(row[0], 16), int(row[-2], 16) + 1)):
            moved = text[:-1] + chr(ord(text[-1]) + step)
            texts[cid] = re.sub("[\ufe00-\ufe0f\U000e0100-\U000e01ef]", "", moved) or "\ufffd"
    return {
        "points": differences([ord(texts.get(cid, "\ufffd")[0]) for cid in range(max(texts) + 1)]),
        "long": {cid: text for cid, text in sorted(texts.items()) if len(text) > 1},
    }


def cjk_tables():
    index = {}
    for name in COLLECTIONS:
        write(f"cids-{name}", collection(name))
        for path in sorted((CMAPS / f"Adobe-{name}").iterdir()):
            if not NOT_SHIPPED.search(path.name) and path.name[-1] in "HV":
                write(f"cmap-{path.name}", cmap(path))
                index[path.name] = name
    write("cmaps", index)


def notices():
    glyphs = takewhile(lambda line: "Name:" not in line, (GLYPH_LISTS / "glyphlist.txt").read_text().splitlines())
    cmaps = re.findall(r"^%%Copyright: ?(.*)", (CMAPS / "Adobe-Japan1/H").read_text(), re.MULTILINE)
    fonts = {re.search(r"^Notice (.*)", path.read_text(), re.MULTILINE)[1] for path in METRICS.glob("*.afm")}
    parts = {
        "Adobe Glyph List (glyphs.z, dingbats.z, encodings.z)": [line[2:] for line in glyphs],
        "Adobe CMap resources (cmap-*.z, cids-*.z)": cmaps,
        "Adobe Core 14 font metrics (widths.z, encodings.z)": [
            "Modified: only glyph names, codes and widths are kept, in another format.",
            *sorted(fonts),
            *(METRICS / "readme.txt").read_text().splitlines(),
        ],
    }
    text = "\n\n".join("\n".join([title, "", *map(str.rstrip, lines)]) for title, lines in parts.items())
    (OUT / "NOTICE").write_text(text + "\n")


if __name__ == "__main__":
    for stale in OUT.glob("*.z"):
        stale.unlink()
    latin_tables()
    cjk_tables()
    notices()
