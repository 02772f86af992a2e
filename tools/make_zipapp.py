"""Pack the command into one file: python3 tools/make_zipapp.py [dist/markitect-pdf.pyz]"""

import py_compile
import shutil
import sys
import tempfile
import zipapp
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# zipapp's own starter would drop the exit code.
STARTER = "import sys\n\nfrom markitect_pdf.cli import main\n\nif __name__ == '__main__':\n    sys.exit(main())\n"


def main() -> None:
    target = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "dist" / "markitect-pdf.pyz"
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        stage = Path(folder)
        shutil.copytree(ROOT / "markitect_pdf", stage / "markitect_pdf", ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "LICENSE", stage)
        # Python cannot cache bytecode in a zip. Another version ignores ours, and compiles the source on each run.
        for source in list(stage.rglob("*.py")):
            unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
            name = source.relative_to(stage).as_posix()
            py_compile.compile(str(source), f"{source}c", name, doraise=True, invalidation_mode=unchecked)
        (stage / "__main__.py").write_text(STARTER)
        zipapp.create_archive(stage, target, interpreter="/usr/bin/env python3", compressed=True)
    print(target)


if __name__ == "__main__":
    main()
