"""Print random formulas with TeX, read them back, and compare.

    .venv/bin/python -m tools.round_trip --seed 1 --count 100            # every font
    .venv/bin/python -m tools.round_trip --fonts times --show 10         # with the first ten misses

A formula counts only if it comes back as the same LaTeX, apart from spacing and the size of delimiters and accents.
It needs Debian's texlive-latex-recommended, texlive-fonts-recommended, texlive-luatex and lmodern.
"""

import argparse
import random
import re
import tempfile
from pathlib import Path

import markitect_pdf

from .specimens.producers.programs import run

FONTS = {
    "computer-modern": "amssymb",
    "latin-modern": "lmodern,amssymb",
    "times": "mathptmx,amssymb",
    "tx": "txfonts",
    "palatino": "mathpazo,amssymb",
    "px": "pxfonts",
    "opentype": "unicode-math",  # with LuaLaTeX
}
GREEK = re.findall(
    r"\S+", r"\alpha \beta \gamma \delta \theta \lambda \mu \pi \sigma \phi \varphi \omega \Gamma \Omega"
)
OPERATIONS = re.findall(r"\S+", r"+ + - - \cdot \times \pm \cup \otimes")
RELATIONS = re.findall(r"\S+", r"= = = \leq \geq < \neq \approx \in \to \subseteq \equiv")
PAIRS = ("(", ")"), ("(", ")"), ("[", "]"), (r"\{", r"\}"), ("|", "|"), (r"\langle", r"\rangle")
FORMULA = re.compile(r"(?<!\\)\$\$?((?:\\.|[^$\\])+)\$")
PROSE = "The argument goes on for a while in plain words, so that the line has to wrap at least once on the page"


class Author:
    """Writes formulas. `depth` is how many more levels may nest."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.pick = self.random.choice

    def letter(self) -> str:
        return self.pick(GREEK) if self.random.random() < 0.3 else self.pick("abcdfhknpqrstuxyzABFLMPTV")

    def leaf(self) -> str:
        return str(self.random.randint(1, 20)) if self.random.random() < 0.25 else self.letter()

    def styled(self) -> str:
        return rf"\{self.pick(['mathbf', 'mathbb', 'mathcal', 'mathfrak'])}{{{self.pick('ABCFHNRZ')}}}"

    def accented(self) -> str:
        return rf"\{self.pick(['hat', 'bar', 'tilde', 'dot', 'vec', 'ddot'])}{{{self.letter()}}}"

    def script(self, depth: int) -> str:
        if depth > 0 and self.random.random() < 0.3:
            return self.pick([self.scripted, self.scripted, self.fraction])(0)
        return self.pick([self.leaf(), self.leaf(), f"{self.letter()} {self.pick('+-')} {self.leaf()}"])

    def scripted(self, depth: int, base: str = "") -> str:
        below, above = f"_{{{self.script(depth)}}}", f"^{{{self.script(depth)}}}"
        base = base or self.pick([self.letter, self.letter, self.letter, self.styled, self.accented])()
        return base + self.pick([below, above, below + above])

    def fraction(self, depth: int) -> str:
        return rf"\frac{{{self.sum(depth - 1)}}}{{{self.sum(depth - 1)}}}"

    def root(self, depth: int) -> str:
        return rf"\sqrt{self.pick(['', '', '[3]', '[n]'])}{{{self.sum(depth - 1)}}}"

    def fenced(self, depth: int) -> str:
        left, right = self.pick(PAIRS)
        fenced = rf"\left{left} {self.sum(depth - 1)} \right{right}"
        return self.scripted(0, fenced) if self.random.random() < 0.3 else fenced

    def large(self, depth: int) -> str:
        index, end = self.pick("ijk"), self.pick(["n", "N", r"\infty"])
        heads = [rf"\sum_{{{index} = 1}}^{{{end}}}", rf"\prod_{{{index}}}", rf"\int_{{0}}^{{{end}}}"]
        heads += [rf"\lim_{{{index} \to \infty}}", rf"\max_{{{index}}}", rf"\bigcup_{{{index} \in A}}"]
        return f"{self.pick(heads)} {self.term(depth - 1)}"

    def function(self, depth: int) -> str:
        return rf"\{self.pick(['sin', 'log', 'exp', 'det'])}({self.sum(depth - 1)})"

    def lined(self, depth: int) -> str:
        return rf"\{self.pick(['overline', 'underline'])}{{{self.letter()} + {self.term(min(depth - 1, 0))}}}"

    def binomial(self, depth: int) -> str:
        return rf"\binom{{{self.letter()} + {self.leaf()}}}{{{self.leaf()}}}"

    def term(self, depth: int) -> str:
        if depth < 0:
            return self.leaf()
        if depth == 0 or self.random.random() < 0.4:
            return self.pick([self.leaf(), f"{self.leaf()} {self.letter()}", self.scripted(depth), self.accented()])
        kinds = [self.fraction] * 3 + [self.fenced, self.large] * 2 + [self.root, self.function]
        return self.pick([*kinds, self.lined, self.binomial])(depth)

    def sum(self, depth: int) -> str:
        first = self.term(depth)
        return f"{first} {self.pick(OPERATIONS)} {self.term(depth)}" if self.random.random() < 0.5 else first

    def rows(self, name: str, cells) -> str:
        rows = r" \\ ".join(" & ".join(cells()) for _ in range(self.random.randint(2, 4)))
        return rf"\begin{{{name}}} {rows} \end{{{name}}}"

    def formula(self, displayed: bool) -> str:
        head, chance = f"{self.scripted(1)} {self.pick(RELATIONS)} ", self.random.random() if displayed else 1
        if chance < 0.1:
            columns = self.random.randint(2, 3)
            return head + self.rows(self.pick("pbv") + "matrix", lambda: [self.term(0) for _ in range(columns)])
        if chance < 0.17:
            return head + self.rows("cases", lambda: [self.sum(1), rf"\text{{if }} {self.letter()} > {self.leaf()}"])
        if chance < 0.24:
            return self.rows("aligned", lambda: [self.letter(), f"= {self.sum(1)}"])
        return head + self.sum(2 if displayed else 1)

    def cases(self, count: int) -> list[tuple[str, bool]]:
        """Formulas, each with whether it is displayed."""
        return [(self.formula(number % 2 == 0), number % 2 == 0) for number in range(count)]


def document(cases: list[tuple[str, bool]], packages: str) -> str:
    """Each formula has a numbered paragraph. One that is in line is kept from wrapping."""
    paragraphs = [
        f"Case {number}. {PROSE}: " + (rf"\[{source}\]" if displayed else rf"\mbox{{${source}$}}") + f" where {PROSE}."
        for number, (source, displayed) in enumerate(cases)
    ]
    head = rf"\documentclass{{article}}\usepackage{{amsmath}}\usepackage{{{packages}}}\pagestyle{{empty}}\sloppy"
    return "\n\n".join([head, r"\begin{document}", *paragraphs, r"\end{document}"])


def essence(source: str) -> str:
    source = re.sub(r"\\(?:left|right|Big|q?quad)(?![a-z])|\\,|\s", "", source)
    return source.replace(r"\wide", "\\").replace(r"\mid", "|").replace(r"\mathscr", r"\mathcal")


def typeset(source: str, font: str, folder: Path) -> Path:
    (folder / f"{font}.tex").write_text(source, encoding="utf-8")
    program = "lualatex" if font == "opentype" else "pdflatex"
    run(program, "-interaction=nonstopmode", "-halt-on-error", f"{font}.tex", folder=folder)
    return folder / f"{font}.pdf"


def misses(cases: list[tuple[str, bool]], pdf: Path) -> list[tuple[str, str]]:
    """Each formula that does not come back, with what does."""
    markdown = markitect_pdf.read(pdf).markdown
    parts = dict(re.findall(r"Case (\d+)\.(.*?)(?=Case \d+\.|\Z)", markdown, re.DOTALL))
    found = [" ¦ ".join(map(str.strip, FORMULA.findall(parts.get(str(number), "")))) for number in range(len(cases))]
    return [(source, got) for (source, _), got in zip(cases, found, strict=True) if essence(source) != essence(got)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=100, help="formulas for each font, half of them displayed")
    parser.add_argument("--fonts", nargs="+", choices=FONTS, default=list(FONTS))
    parser.add_argument("--show", type=int, default=0, help="print so many misses for each font")
    parser.add_argument("--keep", type=Path, help="a folder for the sources and PDFs")
    args = parser.parse_args()
    author = Author(args.seed)
    with tempfile.TemporaryDirectory() as scratch:
        for font in args.fonts:
            cases = author.cases(args.count)
            wrong = misses(cases, typeset(document(cases, FONTS[font]), font, args.keep or Path(scratch)))
            print(f"{font}: {args.count - len(wrong)} of {args.count}")
            for source, got in wrong[: args.show]:
                print(f"    printed {source}\n    read    {got}")


if __name__ == "__main__":
    main()
