"""A backend for tests of batches: a source that says so ends or stalls its worker, and any other is read as usual."""

import os
import signal
import time
from pathlib import Path

from markitect_pdf.backends import find_backend


class Troubled:
    name = "troubled"

    def open(self, data, options, budget):
        order = data.partition(b"\n")[0]
        if order == b"hang":
            time.sleep(60)
        if order.startswith(b"die once ") and not (marker := Path(order[9:].decode())).exists():
            marker.touch()
            order = b"die"
        if order == b"die":
            os.kill(os.getpid(), signal.SIGKILL)
        return find_backend("stdlib").open(data, options, budget)
