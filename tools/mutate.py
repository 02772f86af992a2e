"""Switch layout's conditions off one at a time, and list those that no test misses.

    .venv/bin/python tools/mutate.py --count 50 --seed 1      # a random sample
    .venv/bin/python tools/mutate.py layout/blocks            # every condition in one folder or file

A condition is the test of an `if`, or one operand of `and` or `or`. Switched off, it no longer holds anything back
(after `and`, or in a comprehension) or no longer fires. The tests run once to see which of them each condition decides
something in. Only those run again, in a forked process, so this needs Unix.
"""

import argparse
import ast
import builtins
import os
import random
import signal
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import NamedTuple

import pytest
from _pytest.runner import runtestprotocol

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "markitect_pdf"
# These are slow, or run the product in other processes, where no condition is switched.
NOT_RUN = ("batches", "cli", "encryption", "examples", "frameworks", "installs", "limits", "ocr", "properties")
SECONDS = 60  # after which a switched condition counts as caught: it made a loop endless


class Condition(NamedTuple):
    path: Path
    line: int
    source: str
    off: bool  # its value when switched off


class Switches(ast.NodeTransformer):
    """Wraps each condition in a call that can overrule it."""

    def __init__(self, path, conditions):
        self.path, self.conditions = path, conditions

    def wrapped(self, node, off):
        if isinstance(node, (ast.BoolOp, ast.Constant)) or ast.unparse(node) == "TYPE_CHECKING":
            return self.visit(node)
        self.conditions.append(Condition(self.path, node.lineno, ast.unparse(node), off))
        arguments = [ast.Constant(len(self.conditions) - 1), self.visit(node)]
        return ast.copy_location(ast.Call(ast.Name("__condition__", ast.Load()), arguments, []), node)

    def visit_BoolOp(self, node):
        node.values = [self.wrapped(value, isinstance(node.op, ast.And)) for value in node.values]
        return node

    def visit_Assert(self, node):
        return node

    def visit_If(self, node):
        test, node.test = node.test, ast.Constant(None)
        self.generic_visit(node).test = self.wrapped(test, False)
        return node

    visit_IfExp = visit_If

    def visit_comprehension(self, node):
        node.iter, node.ifs = self.visit(node.iter), [self.wrapped(test, True) for test in node.ifs]
        return node


class Mutation:
    """The pytest plug-in."""

    def __init__(self, paths, count, seed):
        self.conditions = []
        trees = {str(path): Switches(path, self.conditions).visit(ast.parse(path.read_bytes())) for path in paths}
        every = range(len(self.conditions))
        self.chosen = sorted(random.Random(seed).sample(every, min(count or len(every), len(every))))
        self.switched, self.decided, self.survivors = None, set(), []
        builtins.__condition__ = self.condition
        plain = SourceFileLoader.get_code

        def get_code(loader, name):
            tree = trees.get(loader.path)
            return compile(ast.fix_missing_locations(tree), loader.path, "exec") if tree else plain(loader, name)

        SourceFileLoader.get_code = get_code

    def condition(self, number, value):
        off = self.conditions[number].off
        if number == self.switched:
            return value if bool(value) == off else off
        if bool(value) != off:
            self.decided.add(number)
        return value

    def passes(self, item):
        return not any(report.failed for report in runtestprotocol(item, log=False))

    def is_caught(self, number, items):
        if child := os.fork():
            return os.waitpid(child, 0)[1] != 0
        signal.alarm(SECONDS)
        self.switched = number
        os._exit(not all(map(self.passes, items)))

    def pytest_runtestloop(self, session):
        tests = {number: [] for number in self.chosen}
        for item in session.items:
            self.decided = set()
            if self.passes(item):
                for number in self.decided & tests.keys():
                    tests[number].append((len(self.decided), item))
        for number, found in tests.items():
            items = [item for _, item in sorted(found, key=lambda pair: pair[0])]  # the smallest first
            if not items or not self.is_caught(number, items):
                self.survivors.append((self.conditions[number], bool(items)))
        return True


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["layout"], help="folders or files in the package")
    parser.add_argument("--count", type=int, help="so many conditions, picked at random (default: all)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tests", nargs="+", help="test files to run in place of the usual ones")
    args = parser.parse_args()
    os.chdir(ROOT)
    parts = [PACKAGE / part for part in args.parts]
    paths = [path for part in parts for path in (sorted(part.rglob("*.py")) if part.is_dir() else [part])]
    mutation = Mutation(paths, args.count, args.seed)
    tests = args.tests or ["tests", *(f"--ignore=tests/test_{name}.py" for name in NOT_RUN)]
    pytest.main([*tests, "-qq", "--tb=no", "-p", "no:cacheprovider"], [mutation])
    for (path, line, source, _), decides in mutation.survivors:
        print(f"{path.relative_to(PACKAGE)}:{line}: {source}" + ("" if decides else "  (never decides)"))
    print(f"{len(mutation.chosen) - len(mutation.survivors)} of {len(mutation.chosen)} conditions caught")


if __name__ == "__main__":
    sys.exit(main())
