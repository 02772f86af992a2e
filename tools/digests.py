"""Print a digest of each PDF's whole result, with and without structure, or compare those of several Pythons.

python3 tools/digests.py fixtures
python3 tools/digests.py fixtures --compare python3.11 python3.14 pyodide
"""

import argparse
import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

TOOLS = Path(__file__).resolve().parent
HASH_SEEDS = ("1", "2")


def print_digests(paths: list[str]) -> None:
    sys.path.insert(0, str(TOOLS.parent))
    from markitect_pdf import pdf_adapter_descriptor

    for given in map(Path, paths):
        for path in sorted(given.rglob("*.pdf")) if given.is_dir() else [given]:
            data = path.read_bytes()
            results = [pdf_adapter_descriptor().read(data, structure=each).to_dict() for each in (True, False)]
            print(hashlib.sha256(json.dumps(results).encode()).hexdigest(), ascii(path.as_posix()))


def digests_from(python: str, seed: str, paths: list[str]) -> set[str]:
    command = ["node", str(TOOLS / "pyodide.mjs")] if python == "pyodide" else [python]
    environment = {**os.environ, "PYTHONHASHSEED": seed}
    return set(subprocess.check_output([*command, __file__, *paths], env=environment, text=True).splitlines())


def compare(pythons: list[str], paths: list[str]) -> int:
    """The first Python runs under both hash seeds, and the others under the second."""
    expected = digests_from(pythons[0], HASH_SEEDS[0], paths)
    equal = bool(expected)
    for python in pythons:
        found = digests_from(python, HASH_SEEDS[1], paths)
        print(f"{python}: {len(found & expected)} of {len(expected)} files equal", flush=True)
        for line in sorted(found - expected):
            print("  differs:", line.partition(" ")[2])
        equal &= found == expected
    return 0 if equal else 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="+", help="PDFs, or folders of them")
    parser.add_argument("--compare", nargs="+", metavar="PYTHON", help="interpreters, or the word pyodide")
    args = parser.parse_args()
    sys.exit(compare(args.compare, args.paths) if args.compare else print_digests(args.paths))
