"""Tables of results, of prose and of money."""

from ..model import Cell, Table
from .author import Author

ALIGNS = {"l": "left", "c": "center", "r": "right"}


def table(author: Author, rows: list[list], widths: list[float], aligns: str, **settings: object) -> Table:
    """`rows` hold cells or plain strings; `aligns` has a letter for each column."""
    cells = [[Cell(each) if isinstance(each, str) else each for each in row] for row in rows]
    look = author.style.small._replace(size=min(author.style.body.size - 1, 13))
    return Table(cells, widths, [ALIGNS[each] for each in aligns], look, **{"rules": author.style.rules, **settings})


def any_table(author: Author) -> Table:
    kinds = (results, grouped_results) if author.style.columns > 1 else (results, grouped_results, remarks)
    made = author.random.choice(kinds)(author)
    made.caption = author.caption(False)
    return made


def figures(author: Author, count: int) -> list[str]:
    return [author.words.amount(author.random.uniform(0, 99), 1) for _ in range(count)]


def results(author: Author) -> Table:
    words, narrow = author.words, author.style.columns > 1
    count = author.random.randint(2, 3 if narrow else 6)
    rows = [[words.all("columns")[1], *words.all("measures")[:count]]]
    rows += [
        [name, *figures(author, count)] for name in author.random.sample(words.all("city"), len(author.several(3, 7)))
    ]
    widths = [0.3, *[0.2] * count] if narrow else [0.2, *[0.12] * count]
    return table(author, rows, widths, "l" + author.random.choice("rc") * count)


def grouped_results(author: Author) -> Table:
    """A header of two rows with spans, over groups of rows whose label is centred beside them."""
    words, narrow = author.words, author.style.columns > 1
    year, under = int(words.any("year")), words.all("measures")[4:]
    stub = words.all("columns")[: 1 if narrow else 2]
    rows = [
        [*(Cell(name, rows=2) for name in stub), Cell(str(year), columns=2), Cell(str(year + 1), columns=2)],
        under * 2,
    ]
    for city in author.random.sample(words.all("city"), 3 if narrow else 2):
        if narrow:
            rows.append([city, *figures(author, 4)])
            continue
        group = [[words.new("noun"), *figures(author, 4)] for _ in author.several(2, 3)]
        rows += [
            [Cell(city, len(group), rule_above=True), *(Cell(each, rule_above=True) for each in group[0])],
            *group[1:],
        ]
    widths = [0.3, *[0.17] * 4] if narrow else [0.17, 0.35, *[0.11] * 4]
    rules = "grid" if author.style.rules == "grid" else "booktabs"  # only rules show how far a span reaches
    return table(author, rows, widths, "l" * len(stub) + "rrrr", header_rows=2, rules=rules)


def remarks(author: Author) -> Table:
    words = author.words
    rows = [[words.new("noun"), words.any("person"), words.new("clause")] for _ in author.several(3, 5)]
    return table(author, [words.all("columns")[1:], *rows], [0.3, 0.22, 0.48], "lll")


def invoice_items(author: Author) -> tuple[Table, float]:
    words, random = author.words, author.random
    rows, total, detailed = [words.all("invoice")], 0.0, author.chance(0.7)
    for index in author.several(4, 22, short=5):
        quantity, price = random.randint(1, 12), random.randint(300, 90000) / 100
        total += quantity * price
        text = words.new("phrase") + (f"\n{words.new('clause')}" if detailed and author.chance(0.6) else "")
        rows.append([str(index + 1), text, str(quantity), words.amount(price), words.amount(quantity * price)])
    return table(author, rows, [0.08, 0.48, 0.11, 0.17, 0.16], "llrrr"), total


def ledger(author: Author) -> Table:
    """In some, an entry's date is on its first line and its amounts are on its last."""
    words, random = author.words, author.random
    rows, balance = [words.all("ledger")], random.uniform(4000, 20000)
    entries, month, amounts_last = author.several(25, 80, short=30), random.randint(1, 12), author.chance(0.4)
    for index in entries:
        change = random.randint(-60000, 45000) / 100
        balance += change
        details = [words.any("company"), words.reference(), words.new("phrase")][: random.randint(1, 3)]
        drop = "\n" * (len(details) - 1) * amounts_last
        paid = [drop + words.amount(abs(change)), ""]
        date = f"{1 + index * 28 // len(entries):02}/{month:02}"
        rows.append([date, "\n".join(details), *(paid if change < 0 else paid[::-1]), drop + words.amount(balance)])
    return table(author, rows, [0.1, 0.48, 0.14, 0.13, 0.15], "llrrr")


def accounts(author: Author) -> Table:
    """Losses in parentheses, a currency sign on the first row and the totals, and a rule above those."""
    words, year = author.words, int(author.words.any("year"))

    def money(value: int, sign: bool) -> str:
        digits = words.amount(abs(value), 0)
        return f"{words.grammar['currency']} " * sign + (f"({digits})" if value < 0 else digits)

    rows = [["", Cell(words.all("accounts")[3], columns=2)], ["", str(year), str(year - 1)]]
    for _ in author.several(2, 3, short=1):
        values = [[author.random.randint(-9000, 60000) for _ in range(2)] for _ in author.several(3, 6)]
        rows += [[words.new("phrase"), *(money(each, not at) for each in pair)] for at, pair in enumerate(values)]
        sums = [Cell(money(sum(column), True), bold=True, rule_above=True) for column in zip(*values, strict=True)]
        rows.append([Cell(f"{words.all('totals')[2]} {words.any('noun')}", bold=True), *sums])
    return table(author, rows, [0.6, 0.2, 0.2], "lrr", header_rows=2)
