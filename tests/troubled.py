"""A backend for tests of batches: a source that says so ends or stalls its worker, and any other is read as usual."""

import multiprocessing
import os
import signal
import time
from multiprocessing.connection import Connection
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


class Faltering:
    """On one page, its worker gets a signal halfway through its answer. With no signal, it says so and stalls."""

    name = "faltering"

    def __init__(self, signal_number=None):
        self.signal_number = signal_number

    def open(self, data, options, budget):
        document = find_backend("stdlib").open(data, options, budget)
        own = document.page

        def page(number):
            if number == 7 and multiprocessing.parent_process():
                self.falter()
            return own(number)

        document.page = page
        return document

    def falter(self):
        def send_half(pipe, answer):
            os.write(pipe.fileno(), len(answer).to_bytes(4) + answer[: len(answer) // 2])
            os.kill(os.getpid(), self.signal_number)

        if self.signal_number:
            Connection._send_bytes = send_half
        else:
            print("stalled", flush=True)
            time.sleep(600)
