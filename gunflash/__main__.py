"""The `gunflash` command, which is also `python -m gunflash`."""

import gc
import os
import sys

from gunflash.lazy import load_on_use

BRIEF = frozenset({"do", "undo", "redo", "show", "los", "odds", "why", "log", "news", "verify"})
"""The commands that a player waits for at every order. They start no thread, and flush all that they write."""


def run() -> int:
    """Loading code and events makes no garbage, so the collector is first told to look seldom."""
    gc.set_threshold(200_000)
    if brief := _is_brief(sys.argv[1:]):
        load_on_use("gunflash")
    from gunflash.cli import main

    status = main()
    if brief:
        os._exit(status)  # to take Python apart first would only keep the player waiting
    gc.freeze()
    return status


def _is_brief(words: list[str]) -> bool:
    """Not if another program runs the command, as a profiler does, since it will want to go on afterwards."""
    return bool(words) and words[0] in BRIEF and words in (sys.orig_argv[2:], sys.orig_argv[3:])


if __name__ == "__main__":
    raise SystemExit(run())
