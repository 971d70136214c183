"""CloudEvents 1.0 in the structured JSON form, one a line."""

from collections.abc import Sequence
from urllib.parse import quote

from gunflash.exports.jsonl import json_lines
from gunflash.story import Entry, Story


def render(stories: Sequence[Story]) -> bytes:
    return json_lines(_envelope(story, entry) for story in stories for entry in story.entries)


def _envelope(story: Story, entry: Entry) -> dict[str, object]:
    """A side's view numbers its events afresh, so it is a source of its own."""
    event, viewer = entry.event, story.play.viewer
    return {
        "specversion": "1.0",
        "id": str(event.seq),
        "source": f"urn:gunflash:game:{quote(story.game, safe='')}" + (f":{quote(viewer, safe='')}" if viewer else ""),
        "type": f"gunflash.{event.type}",
        "time": entry.line.time,
        "datacontenttype": "application/json",
        "sequence": f"{event.seq:010}",
        "ruleset": story.play.ruleset.name,
        "data": story.selection.record(entry),
    }
