"""A game in forms that other programs read."""

import json
import os
import secrets
from collections.abc import Callable
from pathlib import Path

from gunflash.story import Selection
from gunflash_engine.play import Play
from gunflash_events.errors import Unusable
from gunflash_events.logfile import LogFile

_LOG_OPENING = b'{"format":'


def jsonl(play: Play, selection: Selection) -> bytes:
    """One event a line, as `do --json` shows them."""
    return "".join(json.dumps(selection.record(entry)) + "\n" for entry in selection.entries(play)).encode("ascii")


FORMATS: dict[str, Callable[[Play, Selection], bytes]] = {"jsonl": jsonl}


def save(data: bytes, path: Path, log: LogFile) -> None:
    """Write a file whole or not at all, and never over a game's log."""
    try:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            path.write_bytes(data)
        elif path.is_file() and (path.samefile(log.path) or _is_log(path)):
            raise Unusable(f"{path} is a game's log, and a log is never overwritten.")
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise Unusable(f"Cannot write {path}: {error.strerror or error}.") from None


def _is_log(path: Path) -> bool:
    with path.open("rb") as file:
        return _LOG_OPENING in file.read(2 * len(_LOG_OPENING))


def _replace(path: Path, data: bytes) -> None:
    partial = path.with_name(f".gunflash-{secrets.token_hex(4)}.part")
    try:
        with partial.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
