"""`python -m gunflash`, for a system where the `gunflash` command is not on the path."""

from gunflash.cli import run

raise SystemExit(run())
