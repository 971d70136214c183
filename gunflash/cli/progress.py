"""A bar for long work, shown only on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer

from gunflash.cli import output

STEPS = 200


@contextmanager
def progress(label: str, length: int) -> Iterator[Callable[[int], None]]:
    """Gives the function to call with each amount done."""
    hidden, step = not output.is_terminal(sys.stderr), max(1, length // STEPS)
    with typer.progressbar(length=length, label=label, file=sys.stderr, hidden=hidden, update_min_steps=step) as bar:
        yield bar.update
        bar.update(length)
