"""A hidden copy of each log as it was last served, by which a swap is known even after a restart."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from gunflash_engine.session.play import decoder_for
from gunflash_events.codec import as_utf8
from gunflash_events.errors import Unusable
from gunflash_events.line import Line
from gunflash_events.logfile import Contents, LogFile
from gunflash_events.swaps import Swapped

COPIES = ".gunflash-served"

Warn = Callable[[str], object]


class ServedLogs:
    """Those of a folder, or `only` the one of that name. Each swap is told once to `warn`."""

    def __init__(self, folder: Path, only: str | None, warn: Warn) -> None:
        self._folder, self._only, self._warn = folder, only, warn

    def first_lines(self) -> Iterator[tuple[str, bytes]]:
        """By the log's name, of each game that was served: whatever has that name now."""
        for copy in sorted((self._folder / COPIES).glob("*")):
            if self._only in (None, copy.stem):
                with suppress(OSError), copy.open("rb") as file:
                    yield copy.stem, next(filter(None, (as_utf8(row).strip() for row in file)), b"")

    def open(self, name: str, game: str) -> LogFile:
        """Two games may have had one name, so a copy goes by both."""
        copy = self._folder / COPIES / f"{name}.{sha256(game.encode(errors='replace')).hexdigest()[:12]}"
        return _ServedLog(self._folder / name, game, copy, self._warn)


class _ServedLog(LogFile):
    """It starts from its copy. Where none can be kept, it is only a `LogFile`."""

    def __init__(self, path: Path, game: str, copy: Path, warn: Warn) -> None:
        super().__init__(path, decoder_for)
        self._game, self._copy, self._warn = game, copy, warn
        with suppress(Unusable):
            self._adopt(self._read(copy))
        self._copied = self._data

    def load(self) -> None:
        told = self._stop and self._stop.what
        try:
            super().load()
        except Swapped as swap:
            if swap.what != told:
                self._warn(f"{swap} Open any of the game's links to choose how to go on.")
            raise
        if told:
            self._warn(f"{self.path.name} has all that was played again, and play goes on.")
        self._update_copy()

    def take_the_file(self) -> None:
        super().take_the_file()
        self._warn(f"The referee has chosen to go on from {self.path.name} as it is.")
        self._update_copy()

    def _adopt(self, contents: Contents) -> None:
        if contents.lines[0].game != self._game:
            raise Unusable(f"{self.path.name} is now another game's log, and this link is not for that game.")
        super()._adopt(contents)

    def _write(self, data: bytes, stored: Sequence[Line]) -> None:
        super()._write(data, stored)
        self._update_copy()

    def _update_copy(self) -> None:
        if (data := self._data) == self._copied:
            return
        known = len(self._copied) if data.startswith(self._copied) and self._copy.exists() else 0
        with suppress(OSError):
            self._copy.parent.mkdir(exist_ok=True)
            with self._copy.open("r+b" if known else "wb") as file:
                file.seek(known)
                file.write(data[known:])
            self._copied = data
