"""A position drawn in characters, with no knowledge of how a terminal colours them."""

from typing import NamedTuple


class Stroke(NamedTuple):
    """Text, and its style in the words that `rich` uses: `bold red on grey50`."""

    text: str
    style: str = ""


Sketch = list[list[Stroke]]
