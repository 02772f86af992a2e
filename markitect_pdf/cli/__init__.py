"""The command line: `markitect-pdf [COMMAND] FILE...`."""

import gc
import os
import sys
from collections.abc import Sequence

from ..model.errors import PdfError


def main(argv: Sequence[str] | None = None) -> int:
    # The process is ours. Reading makes many short-lived objects but few cycles, so frequent collections are wasted.
    gc.set_threshold(50_000)
    from . import arguments, commands, console

    args = arguments.parse(list(sys.argv[1:] if argv is None else argv))
    try:
        return commands.run(args)
    except PdfError as error:
        console.report("error", args.files[0] if len(args.files) == 1 else None, str(error))
        return arguments.exit_code(error)
    except BrokenPipeError:
        # The reader has what it wanted. Python would complain at exit unless the pipe is replaced.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    finally:
        gc.freeze()  # spares the last collection, at exit
