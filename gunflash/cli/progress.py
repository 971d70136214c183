"""A bar for long work, shown only on a terminal."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import typer

from gunflash.cli import output

T = TypeVar("T")

STEPS = 200
LONG_LOG = 1000
"""Work on fewer lines or events is over before a bar could be read."""


@contextmanager
def progress(label: str, length: int, *, long: bool = True) -> Iterator[Callable[[int], None]]:
    """Gives the function to call with each amount done."""
    hidden, step = not (long and output.is_terminal(sys.stderr)), max(1, length // STEPS)
    with typer.progressbar(length=length, label=label, file=sys.stderr, hidden=hidden, update_min_steps=step) as bar:
        yield bar.update
        bar.update(length)


def counted(items: Iterable[T], advance: Callable[[int], None]) -> Iterator[T]:
    for item in items:
        yield item
        advance(1)
