"""A game in forms that other programs read."""

import json
from collections.abc import Callable

from gunflash.story import Selection
from gunflash_engine.play import Play


def jsonl(play: Play, selection: Selection) -> bytes:
    """One event a line, as `do --json` shows them."""
    return "".join(json.dumps(selection.record(entry)) + "\n" for entry in selection.entries(play)).encode("ascii")


FORMATS: dict[str, Callable[[Play, Selection], bytes]] = {"jsonl": jsonl}
