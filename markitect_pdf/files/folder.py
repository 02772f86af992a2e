"""A batch's output folder. A file there is replaced only if the manifest shows that a batch wrote it as it stands."""

import os
from collections import defaultdict
from contextlib import suppress
from operator import attrgetter
from pathlib import Path

from ..model.digests import digest_of
from ..model.errors import OutputError
from ..reading.sources import digest_of_file
from ..version import __version__
from . import manifest
from .manifest import Entry, Findings
from .outputs import is_plain_file, locked, replacing, writing
from .targets import is_pdf


class OutputFolder:
    def __init__(self, path: str, overwrite: bool) -> None:
        self._path, self._real, self._overwrite = path, os.path.realpath(path), overwrite
        self.manifest_path = os.path.join(path, manifest.NAME)
        with writing(path):
            os.makedirs(path, exist_ok=True)
        with writing(self.manifest_path), locked(path):
            entries = manifest.load(self.manifest_path)
            if entries is None and overwrite and not is_pdf(self.manifest_path):
                manifest.rewrite(self.manifest_path, entries := [])
        self.has_manifest = entries is not None
        self._entries: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in entries or ():
            self._entries[entry.output].append(entry)
        self._superseded: set[str] = set()

    def current(self, output: str, source: str, settings: str) -> Entry | None:
        """The output's line, if converting `source` would only give what is there already."""
        entry = self._entry_of(output)
        made_alike = entry and (entry.settings, entry.extractor_version) == (settings, __version__)
        return entry if entry and made_alike and entry.source_digest == digest_of_file(source) else None

    def holds(self, output: str, like: Entry) -> bool:
        """Is a further output of that conversion there, as it was written?"""
        entry = self._entry_of(output)
        made = attrgetter("source_digest", "settings", "extractor_version")
        return bool(entry and entry.output_digest and made(entry) == made(like))

    def save(
        self, output: str, data: bytes | None, source: str, source_digest: str, settings: str, findings: Findings | None
    ) -> None:
        """With no data, only the manifest learns that the source has nothing to give."""
        origin = self._from_folder(os.path.abspath(source))
        digest = "" if data is None else digest_of(data)
        entry = Entry(self._name(output), digest, origin, source_digest, settings, __version__, findings)
        with writing(output), locked(self._path):
            if not Path(os.path.realpath(os.path.dirname(output))).is_relative_to(self._real):
                raise OutputError(f"cannot write {output}: a symbolic link leads out of the output folder")
            if data is None or (is_plain_file(output) and digest_of_file(output) == digest):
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
        with suppress(OSError), locked(self._path):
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
        if not entries or (os.path.lexists(output) and not is_plain_file(output)):
            return None
        digest = digest_of_file(output) if os.path.lexists(output) else ""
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
