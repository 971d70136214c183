"""Games and other files on the user's disk."""

from __future__ import annotations

import os
from contextlib import suppress
from functools import partial
from hashlib import file_digest, sha256
from pathlib import Path

from gunflash.files import LARGEST_TEXT, is_taken
from gunflash.vasl import find_board
from gunflash_engine.kit.document import Document
from gunflash_engine.session.play import Play, decoder_for, history_of
from gunflash_events import beside, disk, salvage
from gunflash_events.codec import as_utf8
from gunflash_events.errors import Damaged, Unusable
from gunflash_events.line import looks_like_log
from gunflash_events.logfile import LogFile
from gunflash_events.store import NewStore
from gunflash_projections.state import State

RECEIPTS = ".gunflash-wrote"


def new_file(path: Path) -> NewStore:
    return partial(LogFile.create, path)


def create_play(document: Document, path: Path) -> Play:
    return Play.create(document, new_file(path))


def open_play(path: Path, viewer: str | None = None) -> Play:
    with disk.explained(path, "read"):
        (log := LogFile(path, decoder_for)).load()
    return Play(log, viewer, partial(find_board, beside=path.parent))


def playable(links: list[salvage.Link], game: str) -> tuple[list[salvage.Link], State]:
    """What is salvaged of a log, up to the first line whose hash holds but whose events make no sense."""
    while links:
        try:
            return links, history_of([link.line for link in links], None, find_board).state
        except Damaged as damage:
            links = links[: damage.line - 1]
    raise Unusable(
        f"The first line of {game} is damaged or lost, and every other rests on it. "
        "Take that line from any copy of the game, however old, and repair again."
    )


def unused_path(folder: Path, stem: str, suffix: str = ".jsonl") -> Path:
    """`STEM.jsonl`; or if that is taken, `STEM-2.jsonl` and so on."""
    return next(path for path in beside.numbered(folder, stem, suffix) if not is_taken(path))


def save(data: bytes, path: Path) -> Path | None:
    """Write a file whole or not at all, and never over a game's log.

    Whatever else has that name may be a player's work, unless it is just as this left it. It gets another name,
    which is returned.
    """
    with disk.explained(path, "write"):
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            path.write_bytes(data)
            return None
        if path.is_file() and _is_log(path):
            raise Unusable(f"{path} is a game's log, and a log is never overwritten.")
        real = Path(os.path.realpath(path))
        old, new = _receipt_of_file(real), _receipt(real, sha256(data).digest())
        kept = unused_path(real.parent, real.name, ".bak") if old and old != new and not is_taken(old) else None
        with disk.staged(real, data) as staged:
            if kept:
                real.rename(kept)
            try:
                staged.replace(real)
            except BaseException:
                if kept:
                    kept.rename(real)
                raise
    with suppress(OSError):  # without its receipt, the file is only kept once too often
        if old:
            old.unlink(missing_ok=True)
        new.parent.mkdir(exist_ok=True)
        new.touch()
    return kept


def _receipt(path: Path, digest: bytes) -> Path:
    """An empty file, whose being there says that Gunflash wrote these bytes under this name."""
    return path.parent / RECEIPTS / sha256(os.fsencode(path.name) + digest).hexdigest()[:20]


def _receipt_of_file(path: Path) -> Path | None:
    """None if there is nothing in it to lose."""
    if not path.exists() or not path.stat().st_size:
        return None
    with path.open("rb") as file:
        return _receipt(path, file_digest(file, "sha256").digest())


def _is_log(path: Path) -> bool:
    with path.open("rb") as file:
        return looks_like_log(as_utf8(file.read(LARGEST_TEXT)))
