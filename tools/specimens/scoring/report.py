"""Scores as text: a table for a folder, and the list of misses for a file."""

import json
from collections import Counter
from pathlib import Path
from statistics import fmean
from textwrap import shorten

from markitect_pdf import Ocr, read

from .matching import Check
from .measures import MEASURES, check, exact_numbers, word_f1
from .reading import Reading

COMMONEST = 20
TESSERACT_NAMES = {"en": "eng", "de": "deu", "fr": "fra", "zh": "chi_sim", "ja": "jpn"}


class Rated:
    def __init__(self, pdf: Path, engine: str | None = None) -> None:
        self.name = pdf.name
        self.truth = json.loads(pdf.with_suffix(".json").read_text(encoding="utf-8"))
        language = TESSERACT_NAMES[self.truth["language"]] if engine == "tesseract" else None
        reading = Reading.of(read(pdf, ocr=Ocr(engine=engine, language=language) if engine else None))
        self.numbers = list(exact_numbers(self.truth, reading))
        self.checks = check(self.truth, reading)
        self.word_f1 = word_f1(self.truth, reading)
        self.scores = {name: fmean(not each.miss for each in checks) for name, checks in self.checks.items()}

    def misses(self) -> list[tuple[str, Check]]:
        return [(name, each) for name, checks in self.checks.items() for each in checks if each.miss]


def specimens_in(path: Path) -> list[Path]:
    return [
        pdf for pdf in (sorted(path.glob("*.pdf")) if path.is_dir() else [path]) if pdf.with_suffix(".json").exists()
    ]


def means(files: list[Rated]) -> dict[str, float]:
    """Each measure's mean over the files that it applies to, and `all`, the mean of those."""
    scores = {name: [file.scores[name] for file in files if name in file.scores] for name in MEASURES}
    by_measure = {name: fmean(values) for name, values in scores.items() if values}
    return {"all": fmean(by_measure.values()), **by_measure}


def table(groups: dict[str, list[Rated]]) -> list[str]:
    names = ["all", *MEASURES]
    rows = [["", "files", *names]]
    for label, files in groups.items():
        scores = means(files)
        rows.append([label, str(len(files)), *(f"{scores[name]:.3f}" if name in scores else "-" for name in names)])
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([label.ljust(first), *map(str.rjust, values, widths)]) for label, *values in rows]


def summary(pdfs: list[Path], worst: int, engine: str | None = None) -> str:
    files = [Rated(pdf, engine) for pdf in pdfs]
    groups = {"all": files}
    for field in ("kind", "producer"):
        for file in files:
            groups.setdefault(file.truth[field], []).append(file)
    if tagged := [file for file in files if file.truth["tagged"]]:
        groups["tagged"] = tagged
    misses = [Counter(f"{name}: {each.miss}" for name, each in file.misses()) for file in files]
    totals, spread = sum(misses, Counter()), Counter(kind for counted in misses for kind in counted)
    lines = [*table(groups), "", f"word F1 {fmean(file.word_f1 for file in files):.3f}"]
    numbers = [not each.miss for file in files for each in file.numbers]
    lines += [f"exact numbers {sum(numbers)} of {len(numbers)}", "", "files  times  commonest misses"]
    lines += [f"{count:5}  {totals[kind]:5}  {kind}" for kind, count in spread.most_common(COMMONEST)]
    if worst:
        ranked = sorted(files, key=lambda file: means([file])["all"])
        lines += ["", *table({file.name: [file] for file in ranked[:worst]})]
    return "\n".join(lines)


def explanation(pdf: Path, engine: str | None = None) -> str:
    file = Rated(pdf, engine)
    misses = Counter(f"{name}: {each.miss}: {shorten(each.subject, 200)}" for name, each in file.misses())
    return "\n".join(
        [*table({file.name: [file]}), "", *(miss + f" ({times} times)" * (times > 1) for miss, times in misses.items())]
    )
