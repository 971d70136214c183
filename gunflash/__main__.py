"""The `gunflash` command, which is also `python -m gunflash`."""

import gc
import sys

from gunflash.lazy import load_on_use


def run() -> int:
    """Loading code and events makes no garbage, so the collector is first told to look seldom."""
    gc.set_threshold(200_000)
    if sys.argv[1:2] in (["do"], ["show"]):
        load_on_use("gunflash")
    from gunflash.cli import main

    status = main()
    gc.freeze()
    return status


if __name__ == "__main__":
    raise SystemExit(run())
