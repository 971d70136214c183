"""All that a page could ask about a game's past, answered ahead for a page that has no server."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec.json import encode

from gunflash.selection import Excerpt
from gunflash.table import replay
from gunflash.table.topics import Json
from gunflash_events.collector import without_gc
from gunflash_projections.history import History

_GROUP = "<g "


class _Pieces(dict[str, int]):
    """Most of a frame is as in the one before, so each piece is stored once and given by its number."""

    def __missing__(self, piece: str) -> int:
        self[piece] = len(self)
        return self[piece]


class _Frames(dict[int, Json]):
    """Each line of a picture is a layer. One that has not changed is not cut into pieces again."""

    def __init__(self, history: History[Any], pieces: _Pieces) -> None:
        self._history, self._pieces = history, pieces
        self._layers: dict[int, tuple[str, list[int]]] = {}
        self._entry = cache(lambda entry: pieces[_text(entry)])

    def add(self, seq: int) -> None:
        if seq not in self:
            self[seq] = frame = replay.frame(self._history, seq)
            frame["picture"], frame["summary"] = self._cut(frame["picture"]), [*map(self._entry, frame["summary"])]

    def _cut(self, picture: str) -> list[int]:
        numbers: list[int] = []
        start = depth = 0
        while start < len(picture):
            layer, own = self._layers.get(depth, ("", []))
            if not layer.endswith("\n") or not picture.startswith(layer, start):
                layer = picture[start : picture.find("\n", start) + 1 or None]
                first, *groups = layer.split(_GROUP)
                own = [self._pieces[part] for part in (first, *(_GROUP + group for group in groups))]
                self._layers[depth] = layer, own
            numbers += own
            start, depth = start + len(layer), depth + 1
        return numbers


@without_gc()
def recorded(excerpt: Excerpt, more_frames: Iterable[int]) -> Json:
    """It has a frame after each step, and after each event of `more_frames`."""
    history, chosen = excerpt.selection.history(excerpt.play), {entry.event.seq for entry in excerpt.entries}
    in_force = {event.seq for event in history.in_force()}
    steps: list[Json] = []
    pieces, why = _Pieces(), dict[int, int]()
    frames = _Frames(history, pieces)
    for step in replay.steps(history):
        if events := [event for event in step["events"] if event["seq"] in chosen]:
            steps.append(step | {"events": events, "seq": (seq := events[-1]["seq"])})
            why |= {each["seq"]: pieces[_text(replay.reasons(history, each["seq"], in_force))] for each in events}
            frames.add(seq)
            excerpt.advance(len(events))
    for seq in more_frames:
        frames.add(seq)
    return {
        "heading": replay.heading(history),
        "steps": steps,
        "undone": replay.undone(history),
        "frames": frames,
        "why": why,
        "findings": [found for found in replay.audited(excerpt.play) if found["seq"] <= history.seq],
        "pieces": list(pieces),
    }


def _text(value: object) -> str:
    return encode(value).decode()
