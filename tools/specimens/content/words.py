"""Made-up text from a small grammar for each language."""

import re
import tomllib
from pathlib import Path
from random import Random

from ..truth import opening

NUMBERS = {"year": (2011, 2031), "number": (2, 96)}
TRIES = 40  # to find what has not been said yet; a grammar's smaller entries can run out


class Words:
    def __init__(self, random: Random, language: str) -> None:
        self.random = random
        self.grammar = tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text(encoding="utf-8"))
        self.said: set[str] = set()

    def all(self, entry: str) -> list[str]:
        return self.grammar[entry].split("|")

    def any(self, entry: str) -> str:
        if entry in NUMBERS:
            return str(self.random.randint(*NUMBERS[entry]))
        return re.sub(r"\{(\w+)\}", lambda found: self.any(found[1]), self.random.choice(self.all(entry)))

    def new(self, entry: str) -> str:
        """With a capital, and with an opening that tells it from the rest of the document."""
        for _ in range(TRIES):
            text = self.any(entry)
            if opening(text) not in self.said:
                break
        self.said.add(opening(text))
        return text[0].upper() + text[1:]

    def sentences(self, least: int, most: int) -> str:
        return " ".join(self.new("sentence") + "." for _ in range(self.random.randint(least, most)))

    def amount(self, value: float, decimals: int = 2) -> str:
        return f"{value:,.{decimals}f}".translate(str.maketrans(",.", self.grammar["separators"]))

    def date(self) -> str:
        return f"{self.random.randint(1, 28)} {self.any('month')} {self.any('year')}"

    def reference(self) -> str:
        return f"{''.join(self.random.sample('ABCDEFGHKLMNPRST', 2))}-{self.random.randint(10000, 99999)}"

    def address(self) -> list[str]:
        return [self.any("company"), self.any("street"), f"{self.random.randint(10000, 99999)} {self.any('city')}"]
