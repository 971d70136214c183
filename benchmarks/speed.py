"""Gunflash beside `eventsourcing` on SQLite, and beside the floor, in one run: `make bench`."""

import compileall
import gc
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from random import Random
from statistics import mean
from time import perf_counter
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.games import long_game
from gunflash import Game
from gunflash_engine.play import decoder_for

EVENTS = 20_000
MANY_EVENTS = 200_000
# Peak memory is read from /proc, since a child's own figure starts at its parent's.
PEAK = """import re, sys; from gunflash import Game; Game.open(sys.argv[1]).state
print(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1])"""


class Board(Aggregate):
    """The least that an aggregate could do with an event."""

    def __init__(self) -> None:
        self.units: dict[str, str] = {}

    @event("Moved")
    def move(self, unit: str, to: str, cost: int) -> None:
        self.units[unit] = to


def best(work: Callable[[], object], times: int = 7) -> float:
    """The quickest of several runs, in seconds."""
    runs = []
    for _ in range(times):
        gc.collect()
        started = perf_counter()
        work()
        runs.append(perf_counter() - started)
    return min(runs)


def floor(path: Path) -> None:
    """Decode and hash the file, and nothing else."""
    decode, lines = decoder_for("asl"), []
    gc.disable()
    for raw in path.read_bytes().splitlines():
        hashlib.sha256(raw).hexdigest()
        lines.append(decode(raw))
    gc.enable()


def rival(folder: Path, events: int) -> Callable[[], object]:
    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(folder / "rival.db")}
    application: Application[UUID] = Application(env=settings)
    board = Board()
    for number in range(events - 1):
        board.move(f"g{number % 24}", f"E{number % 10}", 1)
    application.save(board)
    return lambda: application.repository.get(board.id)


def process(*arguments: str) -> Callable[[], object]:
    return lambda: subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)


def undo_and_look(game: Game) -> None:
    game.undo(reason="benchmark")
    game.state  # noqa: B018


def row(work: str, seconds: float, ratio: float, of: str, met: bool | None = None) -> None:
    verdict = {None: "", True: "met", False: "MISSED"}[met]
    print(f"{work:<34}{1000 * seconds:>10.1f} ms {ratio:>8.2f} {of:<40}{verdict}")


def measure(games: Path, scratch: Path) -> None:
    path = Path(shutil.copy(long_game(games, EVENTS), scratch))
    game = Game.open(path)
    events, least, opening = game.state.seq, best(lambda: floor(path)), best(lambda: Game.open(path).state)
    print(f"{events:,} events in {path.stat().st_size / 1e6:.1f} MB")
    row("The floor", least, 1, "times the floor")
    row("Game.open", opening, opening / least, "times the floor")
    other = best(rival(scratch, events))
    row("eventsourcing on SQLite", other, other / opening, "times Game.open (6 or more)", other >= 6 * opening)

    moments = Random(1).sample(range(1, events), 50)
    jump = mean(best(lambda seq=seq: game.at(seq), 1) for seq in moments)
    row("The state at any seq", jump, jump / least, "times the floor (under 0.5)", jump < least / 2)
    undo = mean(best(lambda: undo_and_look(game), 1) for _ in range(20))
    row("Undo", undo, undo / least, "times the floor (under 0.5)", undo < least / 2)

    for package in "gunflash", "gunflash_engine", "gunflash_events", "gunflash_projections":
        compileall.compile_dir(import_module(package).__path__[0], quiet=1)  # as an install does
    bare = best(process("-c", "import msgspec, transitions"), 11)
    for command, *words in ("show",), ("do", "next"):
        whole = best(process("-m", "gunflash", command, str(path), *words), 11)
        row(
            f"gunflash {command}, whole process",
            whole,
            whole / bare,
            "times the imports (5 at most)",
            whole <= 5 * bare,
        )

    audit = best(Game.open(path).audit, 3)
    row("A full audit", audit, audit / opening, "times Game.open (20 at most)", audit <= 20 * opening)

    longer = long_game(games, MANY_EVENTS)
    many = best(lambda: Game.open(longer).state, 3)
    row(
        f"Game.open, {MANY_EVENTS:,} events", many, many / opening, "times Game.open (12 at most)", many <= 12 * opening
    )
    if sys.platform == "linux":
        peak = int(subprocess.check_output([sys.executable, "-c", PEAK, longer])) / 1024
        print(f"Its peak memory is {peak:.0f} MB (under 500): {'met' if peak < 500 else 'MISSED'}")


def main() -> None:
    """An argument names a folder in which to keep the simulated games between runs."""
    print(f"Python {platform.python_version()}, {platform.machine()} {platform.system()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as kept, tempfile.TemporaryDirectory() as scratch:
        measure(Path(sys.argv[1] if sys.argv[1:] else kept), Path(scratch))


if __name__ == "__main__":
    main()
