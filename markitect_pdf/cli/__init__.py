"""The command line: `markitect-pdf [COMMAND] FILE...`."""

import gc
import signal
import sys
from collections.abc import Sequence

from ..model.errors import PdfError
from ..model.limits import ALLOCATIONS
from . import process


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(ALLOCATIONS)
    try:
        with process.prepared():
            return _run(list(sys.argv[1:] if argv is None else argv))
    except BrokenPipeError:
        return 0  # the reader of the output has what it wanted
    except KeyboardInterrupt:
        return process.SIGNALLED + signal.SIGINT
    finally:
        gc.freeze()  # spares the last collection, at exit


def _run(argv: list[str]) -> int:
    from . import arguments, commands, console

    args = arguments.parse(argv)
    try:
        return commands.run(args)
    except PdfError as error:
        console.report("error", args.files[0] if len(args.files) == 1 else None, str(error))
        return arguments.exit_code(error)
