"""The log on disk: read whole and checked, appended to under a lock, never rewritten."""

import codecs
import gc
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

import msgspec

from gunflash_events.errors import Damaged, Unusable
from gunflash_events.line import Decode, Line, format_of, has_seal, seal, sound_hash
from gunflash_events.version import FORMAT

LOCK_WAIT_SECONDS = 10
_TAIL = 256
_THIS_FORMAT = b'{"format":%d,' % FORMAT


class StaleHead(Exception):
    """Another writer has changed the log since it was read."""


class _Header(msgspec.Struct):
    ruleset: str


@contextmanager
def _without_gc() -> Iterator[None]:
    """The collector would walk all the events read so far, again and again, and find nothing."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


class LogFile:
    """`torn` holds what a write that was cut short left after the last whole line."""

    def __init__(self, path: Path, decoder_for: Callable[[str], Decode]) -> None:
        self.path = path
        self.lines: list[Line] = []
        self.torn = b""
        self._decoder_for = decoder_for
        self._size = 0
        self._tail = b""

    @classmethod
    def create(cls, path: Path, lines: Sequence[Line], decoder_for: Callable[[str], Decode]) -> Self:
        """Write a new log, whole or not at all. An existing file is never touched."""
        log = cls(path, decoder_for)
        decode = decoder_for(lines[0].ruleset or "")
        data = log._sealed(lines, decode)[0]
        with _explained(path, "create"), path.open("xb", buffering=0) as file:
            try:
                _write(file.fileno(), data)
            except BaseException:
                file.close()
                path.unlink()
                raise
        _sync_folder(path)
        log.load()
        return log

    @property
    def head(self) -> str:
        return self.lines[-1].hash if self.lines else ""

    @property
    def torn_path(self) -> Path:
        return self.path.with_name(self.path.name + ".torn")

    def load(self) -> None:
        """Read without the lock. What looks torn or damaged may be a write under way, so that is read under it."""
        with suppress(Damaged):
            self._read()
            if not self.torn:
                return
        with ExitStack() as held:
            with suppress(OSError):  # a read-only folder has no lock, and no writer
                held.enter_context(self._lock())
            self._read()

    def append(self, lines: Sequence[Line]) -> list[Line]:
        """Store the lines durably and return them as a reader will find them."""
        data, stored = self._sealed(lines, self._decode)
        with _explained(self.path, "write to"), self._lock(), self.path.open("r+b", buffering=0) as file:
            file.seek(self._size - len(self._tail))
            if file.readall() != self._tail + self.torn:
                raise StaleHead
            if self.torn:
                with self.torn_path.open("ab", buffering=0) as aside:
                    _write(aside.fileno(), self.torn + b"\n")
                _sync_folder(self.torn_path)
                file.truncate(self._size)
                self.torn = b""
            if not self._tail.endswith(b"\n"):
                data = b"\n" + data
            file.seek(self._size)
            try:
                _write(file.fileno(), data)
            except BaseException:
                file.truncate(self._size)
                with suppress(OSError):
                    os.fsync(file.fileno())
                raise
        self._size += len(data)
        self._tail = data[-_TAIL:]
        self.lines += stored
        return stored

    def _sealed(self, lines: Sequence[Line], decode: Decode) -> tuple[bytes, list[Line]]:
        """Encoding checks nothing, so each line is decoded again before it may be stored."""
        data, stored, head = [], [], self.head
        for line in lines:
            raw = seal(line, head)
            try:
                stored.append(decode(raw))
            except msgspec.ValidationError as error:
                raise Unusable(f"That cannot be stored in a log: {error}.") from None
            data.append(raw + b"\n")
            head = stored[-1].hash
        return b"".join(data), stored

    @_without_gc()
    def _read(self) -> None:
        with _explained(self.path, "read"):
            data = self.path.read_bytes()
        rows = data.removeprefix(codecs.BOM_UTF8).split(b"\n")
        lines: list[Line] = []
        head, torn = "", b""
        seq = 0
        for number, row in enumerate(rows, 1):
            if not (raw := row.strip()):
                continue
            if sound := sound_hash(raw, head):
                lines.append(line := self._decoded(raw, number, seq))
                head, seq = sound, seq + len(line.events)
            elif lines and number == len(rows) and not has_seal(raw, head):
                torn = row
            else:
                raise self._unsound(raw, number, first=not lines)
        if not lines:
            raise Unusable(f"{self.path} is empty, so it is not a Gunflash log.")
        self.lines, self.torn, self._size = lines, torn, len(data) - len(torn)
        last_seal_end = data.rindex(b"}", 0, self._size) + 1
        self._tail = data[max(0, last_seal_end - _TAIL) : self._size]

    def _decoded(self, raw: bytes, number: int, seq: int) -> Line:
        if not raw.startswith(_THIS_FORMAT):
            self._check_format(raw, number)
        try:
            if not seq:
                self._decode = self._decoder_for(msgspec.json.decode(raw, type=_Header).ruleset)
            line = self._decode(raw)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise self._damaged(number, f"it does not hold valid events ({error})") from None
        for event in line.events:
            if event.seq != (seq := seq + 1):
                raise self._damaged(number, f"event {event.seq} stands where {seq} should")
        if not line.events:
            raise self._damaged(number, "it holds no event")
        return line

    def _check_format(self, raw: bytes, number: int) -> None:
        if (found := format_of(raw) or 0) > FORMAT:
            raise Unusable(
                f"{self.path}, line {number}: a newer Gunflash wrote this in log format {found}, "
                f"and this one reads up to format {FORMAT}. Upgrade Gunflash to open it."
            )

    def _unsound(self, raw: bytes, number: int, *, first: bool) -> Unusable:
        if first and raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return Unusable(f"{self.path} was saved as UTF-16. If it is a log, save it as UTF-8.")
        if first and format_of(raw) is None and not has_seal(raw):
            return Unusable(f"{self.path} is not a Gunflash log. 'gunflash new SCENARIO GAME' starts one.")
        cause = "its hash does not hold: it was changed, or a line before it was lost"
        if (found := format_of(raw) or 0) > FORMAT:
            cause += f". It also names log format {found}, which is newer than this Gunflash reads"
        return self._damaged(number, cause)

    def _damaged(self, number: int, cause: str) -> Damaged:
        return Damaged(f"{self.path}, line {number} is damaged: {cause}.", number)

    @contextmanager
    def _lock(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        try:
            with FileLock(f"{self.path.resolve()}.lock", timeout=LOCK_WAIT_SECONDS):
                yield
        except Timeout:
            raise Unusable(f"{self.path} is locked by another program. Try again.") from None


def _write(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]
    os.fsync(descriptor)


def _sync_folder(path: Path) -> None:
    """Make a new file's name durable. Windows cannot open a folder, and does not need to."""
    with suppress(OSError):
        descriptor = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _explained(path: Path, doing: str) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise Unusable(f"{path} exists already, and a log is never overwritten.") from None
    except OSError as error:
        raise Unusable(f"Cannot {doing} {path}: {error.strerror or error}.") from None
