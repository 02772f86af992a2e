"""A batch's output folder. A file there is replaced only if the manifest shows that a batch wrote it as it stands."""

import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..model.digests import digest_of
from ..model.errors import OutputError
from ..reading.sources import digest_of_file
from ..version import __version__
from . import manifest
from .manifest import Entry
from .outputs import is_plain_file, replacing, writing
from .targets import is_pdf


@contextmanager
def _locked(folder: str) -> Iterator[None]:
    """Make other batches into this folder wait, where the system can lock one."""
    handle = None
    if sys.platform != "win32":
        with suppress(ImportError, OSError):
            import fcntl

            handle = os.open(folder, os.O_RDONLY)
            fcntl.flock(handle, fcntl.LOCK_EX)
    try:
        yield
    finally:
        if handle is not None:
            os.close(handle)


class OutputFolder:
    def __init__(self, path: str, overwrite: bool) -> None:
        self._path, self._real, self._overwrite = path, os.path.realpath(path), overwrite
        self.manifest_path = os.path.join(path, manifest.NAME)
        with writing(path):
            os.makedirs(path, exist_ok=True)
        with writing(self.manifest_path), _locked(path):
            entries = manifest.load(self.manifest_path)
            if entries is None and overwrite and not is_pdf(self.manifest_path):
                manifest.rewrite(self.manifest_path, entries := [])
        self.has_manifest = entries is not None
        self._entries: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in entries or ():
            self._entries[entry.output].append(entry)
        self._superseded: set[str] = set()

    def is_current(self, output: str, source: str, settings: str) -> bool:
        """Would converting `source` only give what is there already?"""
        entry = self._entry_of(output)
        made_alike = entry and (entry.settings, entry.extractor_version) == (settings, __version__)
        return bool(entry and made_alike and entry.source_digest == digest_of_file(source))

    def save(self, output: str, data: bytes, source: str, source_digest: str, settings: str) -> None:
        origin = self._from_folder(os.path.abspath(source))
        entry = Entry(self._name(output), digest_of(data), origin, source_digest, settings, __version__)
        with writing(output), _locked(self._path):
            if not Path(os.path.realpath(os.path.dirname(output))).is_relative_to(self._real):
                raise OutputError(f"cannot write {output}: a symbolic link leads out of the output folder")
            if is_plain_file(output) and digest_of_file(output) == entry.output_digest:
                self._record(entry)  # whoever wrote it, it is the right output
            else:
                if os.path.lexists(output):
                    self._check_replaceable(output, entry)
                os.makedirs(os.path.dirname(output), exist_ok=True)
                with replacing(output) as file:
                    file.write(data)
                    self._record(entry)
        if self._entries.get(entry.output):
            self._superseded.add(entry.output)

    def close(self) -> None:
        """Drop the older lines of what was replaced. They do no harm, so a failure is none of the batch's."""
        if not self._superseded:
            return
        with suppress(OSError), _locked(self._path):
            if entries := manifest.load(self.manifest_path):  # anew: another batch may have added to it
                last = {entry.output: entry for entry in entries}
                kept = (each for each in entries if each.output not in self._superseded or each is last[each.output])
                manifest.rewrite(self.manifest_path, kept)

    def _name(self, output: str) -> str:
        return Path(os.path.relpath(output, self._path)).as_posix()

    def _from_folder(self, path: str) -> str:
        with suppress(ValueError):  # on another drive
            path = os.path.relpath(path, self._real)
        return Path(path).as_posix()

    def _entry_of(self, output: str) -> Entry | None:
        """The latest line that vouches for the file that is there now."""
        entries = self._entries.get(self._name(output))
        if not entries or not is_plain_file(output):
            return None
        digest = digest_of_file(output)
        return next((entry for entry in reversed(entries) if entry.output_digest == digest), None)

    def _record(self, entry: Entry) -> None:
        if self.has_manifest:
            with writing(self.manifest_path):
                manifest.append(self.manifest_path, entry)

    def _check_replaceable(self, output: str, new: Entry) -> None:
        if os.path.isdir(output) and not os.path.islink(output):
            raise OutputError(f"cannot write {output}: it is a folder")
        old = self._entry_of(output)
        if not old and is_pdf(output):
            raise OutputError(f"cannot write {output}: it is a PDF")
        if not self._overwrite and (reason := self._reason_to_keep(output, old, new)):
            raise OutputError(f"{output} {reason}; --overwrite replaces it")

    def _reason_to_keep(self, output: str, old: Entry | None, new: Entry) -> str | None:
        if os.path.islink(output):
            return "is a symbolic link"
        if old is None:
            return "was changed since it was written" if new.output in self._entries else "is not from an earlier batch"
        earlier, now = (os.path.normpath(os.path.join(self._real, each.source)) for each in (old, new))
        if old.source_digest != new.source_digest and os.path.exists(earlier) and not os.path.samefile(earlier, now):
            return f"is the output of {earlier}"
        return None
