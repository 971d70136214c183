"""The log on disk: read whole and checked, appended to under a lock, never rewritten."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple, Self

from gunflash_events import beside, disk
from gunflash_events.codec import Codec, DecoderFor, as_utf8
from gunflash_events.copies import Standing, standing
from gunflash_events.errors import Damaged, Unusable
from gunflash_events.line import Line, Lines
from gunflash_events.store import StaleHead
from gunflash_events.swaps import Found, Swapped

LARGEST_LOG = 250_000_000
_TAIL = 256


class Contents(NamedTuple):
    data: bytes
    lines: Lines
    torn: bytes
    utf16: bool


class LogFile:
    """A `Store` that other programs may read and write at the same time.

    It never forgets a line that it has read. If the file comes to lack one, reading raises `Swapped`.
    """

    def __init__(self, path: Path, decoder_for: DecoderFor) -> None:
        self.path = path
        self.lines = Lines(str(path))
        self.torn = b""
        self._codec, self._decoder_for = Codec(str(path), decoder_for), decoder_for
        self._stamp: tuple[int, int, int] | None = None
        self._stop: Swapped | None = None
        self._chunks: list[bytes] = []
        self._size = 0
        self._tail = b""
        self._utf16 = False

    @classmethod
    def create(cls, path: Path, lines: Sequence[Line], decoder_for: DecoderFor) -> Self:
        """Write a new log, whole or not at all. An existing file is never touched."""
        log = cls(path, decoder_for)
        log._check_room(data := log._codec.sealed(lines, "")[0])
        disk.create(path, data)
        log.load()
        return log

    @property
    def head(self) -> str:
        return self.lines[-1].hash if self.lines else ""

    @property
    def torn_path(self) -> Path:
        return torn_path(self.path)

    def load(self) -> None:
        found: Found
        stamp = self._stamp_now()
        try:
            contents = self._read_settled()
        except Unusable as error:
            if not self.lines:
                raise
            found = error if self.path.exists() else "gone"
        else:
            if not self.lines or (found := standing(self.lines, contents.lines)) in ("same", "continues"):
                self._drop_kept_copy()
                self._adopt(contents)
                self._stamp = stamp
                return
        kept = None
        with suppress(Unusable, OSError):
            kept = beside.keep(self._data, self.path, "kept")
        self._stop = Swapped(self, self.path, found, kept)
        raise self._stop

    def refresh(self) -> None:
        if self._stop or not self._is_untouched():
            self.load()

    def append(self, lines: Sequence[Line]) -> list[Line]:
        """Store the lines durably and return them as a reader will find them."""
        if self._stop or not self.path.exists():
            raise StaleHead
        data, stored = self._codec.sealed(lines, self.head)
        self._write(data, stored)
        return stored

    def extend(self, copy: bytes) -> Standing:
        """Add, byte for byte, what another copy has beyond this one. Unless it "continues", nothing is written."""
        self.load()
        data = as_utf8(copy)
        lines, _ = Codec("The copy", self._decoder_for).read(data)
        if (found := standing(self.lines, lines)) == "continues":
            rows = [row for row in map(bytes.strip, data.split(b"\n")) if row][len(self.lines) : len(lines)]
            try:
                self._write(b"\n".join(rows) + b"\n", lines[len(self.lines) :])
            except StaleHead:
                raise Unusable(f"{self.path.name} was changed meanwhile. Try again.") from None
        return found

    def put_back(self) -> Path | None:
        aside = beside.keep(read_bytes(self.path), self.path, "replaced") if self.path.exists() else None
        with disk.explained(self.path, "write to"), disk.staged(real := self.path.resolve(), self._data) as new:
            new.replace(real)
            disk.sync_folder(real)
        self.load()
        return aside

    def take_the_file(self) -> None:
        self._adopt(self._read_settled())

    @property
    def _data(self) -> bytes:
        """All the whole lines that it has read or written."""
        return b"".join(self._chunks)

    def _write(self, data: bytes, stored: Sequence[Line]) -> None:
        if self._utf16:
            raise Unusable(
                f"{self.path} was saved as UTF-16, so it can be read but not added to. "
                "'gunflash repair GAME NEW' makes a copy to play on with."
            )
        self._check_room(data)
        size = self._size
        with (
            disk.explained(self.path, "write to"),
            self.path.open("r+b", buffering=0) as file,
            disk.locked(self.path, file.fileno()),
        ):
            known = self._tail if self._is_untouched() else self._data
            file.seek(size - len(known))
            if file.readall() != known + self.torn:
                raise StaleHead
            if self.torn:
                with self.torn_path.open("ab", buffering=0) as aside:
                    disk.write(aside.fileno(), self.torn + b"\n")
                disk.sync_folder(self.torn_path)
                file.truncate(size)
                self.torn = b""
            if not self._tail.endswith(b"\n"):
                data = b"\n" + data
            file.seek(size)
            try:
                disk.write(file.fileno(), data)
            except BaseException:
                file.truncate(size)
                with suppress(OSError):
                    os.fsync(file.fileno())
                raise
            self._stamp = self._stamp_now()
        self._chunks.append(data)
        self._size += len(data)
        self._tail = data[-_TAIL:]
        self.lines += stored

    def _is_untouched(self) -> bool:
        """Since this last read or wrote it."""
        return self._stamp is not None and self._stamp == self._stamp_now()

    def _stamp_now(self) -> tuple[int, int, int] | None:
        with suppress(OSError):
            status = self.path.stat()
            return status.st_size, status.st_mtime_ns, status.st_ino
        return None

    def _check_room(self, data: bytes) -> None:
        if self._size + len(data) >= LARGEST_LOG:
            raise Unusable(f"{self.path} would be larger than {LARGEST_LOG:,} bytes, the most that a log can hold.")

    def _read_settled(self) -> Contents:
        """Read without the lock. What looks torn or damaged may be a write under way, so that is read under it."""
        with suppress(Damaged):
            if not (contents := self._read(self.path)).torn:
                return contents
        with ExitStack() as held:
            with suppress(OSError):  # a read-only folder can have no lock file, and has no writer
                file = held.enter_context(self.path.open("rb"))
                held.enter_context(disk.locked(self.path, file.fileno(), shared=True))
            return self._read(self.path)

    def _read(self, path: Path) -> Contents:
        data = as_utf8(stored := read_bytes(path))
        in_place = stored.endswith(data)  # so that a line added to the file would follow from those before it
        return Contents(stored if in_place else data, *self._codec.read(data), utf16=not in_place)

    def _adopt(self, contents: Contents) -> None:
        data, self.lines, self.torn, self._utf16 = contents
        size = len(data) - len(self.torn)
        last_seal_end = data.rindex(b"}", 0, size) + 1
        self._chunks, self._size, self._tail = [data[:size]], size, data[max(0, last_seal_end - _TAIL) : size]
        self._stop = None

    def _drop_kept_copy(self) -> None:
        """The log has all that it holds again, as when a sync tool has finished writing."""
        with suppress(Unusable, OSError):
            if self._stop and self._stop.kept and beside.holds(self._stop.kept, self._data):
                self._stop.kept.unlink()


def torn_path(log: Path) -> Path:
    """Where the next order puts the bytes of one that was cut short."""
    return log.with_name(log.name + ".torn")


def read_bytes(path: Path) -> bytes:
    with disk.explained(path, "read"), path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size  # 0 for a pipe, which may have no end
        if size > LARGEST_LOG or len(data := file.read(-1 if size else LARGEST_LOG + 1)) > LARGEST_LOG:
            raise Unusable(f"{path} is larger than {LARGEST_LOG:,} bytes, the most that a log can hold.")
    return data
