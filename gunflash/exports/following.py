"""A game's events as other programs append them."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from gunflash.selection import Excerpt, Selection
from gunflash_engine.session.play import Play

POLL_SECONDS = 0.2


def follow(play: Play, path: Path, selection: Selection) -> Iterator[Excerpt]:
    """All so far, then each addition, for ever. No filter holds back what puts an event in or out of force."""
    selection, told, stamp = replace(selection, everything=True, keep_marks=True), 0, None
    while True:
        if (now := _stamp(path)) and now != stamp:
            stamp = now
            play.reload()
            yield Excerpt(play, selection, selection.entries(play, after=told))
            told = play.seen.seq
        time.sleep(POLL_SECONDS)


def _stamp(path: Path) -> tuple[int, int] | None:
    """None while the file is away, as when a newer copy is being saved over it."""
    with suppress(OSError):
        status = path.stat()
        return (status.st_size, status.st_mtime_ns) if status.st_size else None
    return None
