"""One event a line, as `do --json` shows them."""

import json
from collections.abc import Iterable, Sequence

from gunflash.story import Story


def render(stories: Sequence[Story]) -> bytes:
    """With several games, each event names its own."""
    return json_lines(
        story.selection.record(entry) | ({"game": story.game} if stories[1:] else {})
        for story in stories
        for entry in story.entries
    )


def json_lines(records: Iterable[object]) -> bytes:
    return "".join(json.dumps(record) + "\n" for record in records).encode("ascii")
