"""Gunflash beside its yardsticks, in one run: `make bench`. It prints the table of `docs/speed.md`."""

import compileall
import gc
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from math import inf
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import mean
from time import perf_counter
from typing import NamedTuple
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.games import KEPT, beginning_of, long_game
from gunflash import Game
from gunflash.exports import FORMATS
from gunflash.selection import Selection
from gunflash.storage import open_play
from gunflash_engine.session.play import decoder_for
from gunflash_events.collector import without_gc

EVENTS = 20_000
EXPORTED_EVENTS = 7_000
MANY_EVENTS = 200_000
ROUNDS = 30
PATIENCE = 20
"""The seconds after which no further round begins, once there have been two."""
# Peak memory is read from /proc, since a child's own figure starts at its parent's.
PEAK = """import re, sys; from gunflash import Game; Game.open(sys.argv[1]).state
print(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1])"""


class Row(NamedTuple):
    """Its `time` is divided by that of its `yardstick`. Both are keys of what `measure` gives."""

    work: str
    time: str
    yardstick: str = ""
    least: float = 0
    most: float = inf


TABLE = (
    Row("The floor", "the floor"),
    Row("The imports", "the imports"),
    Row("`Game.open`", "`Game.open`", "the floor"),
    Row("`eventsourcing`", "rival", "`Game.open`", least=8),
    Row("The state at any `seq`", "jump", "the floor", most=0.5),
    Row("Undo", "undo", "the floor", most=0.5),
    Row("`gunflash show`, whole process", "show", "the imports", most=4),
    Row("`gunflash do`, whole process", "do", "the imports", most=4),
    Row("A full audit", "audit", "`Game.open`", most=20),
    Row(f"The HTML export, {EXPORTED_EVENTS:,} events", "html", "its audit", most=2),
    Row("Picking a unit in the page", "pick", "a timeline step", most=3),
    Row(f"`Game.open`, {MANY_EVENTS:,} events", "longer", "`Game.open`", most=12),
)


class Board(Aggregate):
    """The least that an aggregate could do with an event."""

    def __init__(self) -> None:
        self.units: dict[str, str] = {}

    @event("Moved")
    def move(self, unit: str, to: str, cost: int) -> None:
        self.units[unit] = to


def timed(work: Callable[[], object]) -> float:
    """Until the result is in hand. Freeing it afterwards keeps nobody waiting."""
    gc.collect()
    started = perf_counter()
    _result = work()
    return perf_counter() - started


def quickest(works: Mapping[str, Callable[[], object]]) -> dict[str, float]:
    """Each one's least time in seconds. They take turns, so that a slow spell of the machine falls on all alike."""
    rounds, deadline = [], perf_counter() + PATIENCE
    while len(rounds) < 2 or (len(rounds) < ROUNDS and perf_counter() < deadline):
        rounds.append({name: timed(work) for name, work in works.items()})
    return {name: min(times[name] for times in rounds) for name in works}


@without_gc()
def floor(path: Path) -> object:
    """Decode and hash the file, and nothing else."""
    decode, lines = decoder_for("asl").decode, []
    for raw in path.read_bytes().splitlines():
        hashlib.sha256(raw).hexdigest()
        lines.append(decode(raw))
    return lines


def opened(path: Path) -> object:
    game = Game.open(path)
    return game, game.state


def rival(folder: Path, events: int) -> Callable[[], object]:
    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(folder / "rival.db")}
    application: Application[UUID] = Application(env=settings)
    board = Board()
    for number in range(events - 1):
        board.move(f"g{number % 24}", f"E{number % 10}", 1)
    application.save(board)
    return lambda: application.repository.get(board.id)


def process(*arguments: str) -> None:
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)


def undo_and_look(game: Game) -> None:
    game.undo(reason="benchmark")
    game.state  # noqa: B018


def exported(path: Path) -> object:
    return FORMATS["html"].render(Selection().excerpts([open_play(path)]))


def commands(path: Path, scratch: Path) -> dict[str, Callable[[], object]]:
    """Each `do` is given in the same position."""
    copies = iter([str(shutil.copy(path, scratch / f"played-{number}.jsonl")) for number in range(ROUNDS)])
    return {
        "the imports": partial(process, "-c", "import msgspec, transitions"),
        "show": partial(process, "-m", "gunflash", "show", str(path)),
        "do": lambda: process("-m", "gunflash", "do", next(copies), "next"),
    }


def moves(path: Path, scratch: Path) -> dict[str, float]:
    game = Game.open(shutil.copy(path, scratch / "undone.jsonl"))
    moments = Random(1).sample(range(1, game.state.seq), 50)
    return {
        "jump": mean(timed(partial(game.at, seq)) for seq in moments),
        "undo": mean(timed(partial(undo_and_look, game)) for _ in range(20)),
    }


def in_the_page(*, full: bool) -> dict[str, float]:
    if not (files := os.environ.get("GUNFLASH_VASL_FILES")):
        print("Picking is not measured: it needs Chromium, and boards in GUNFLASH_VASL_FILES.", file=sys.stderr)
        return {}
    from benchmarks import picking  # not above: the rest needs no browser

    pick, step = picking.measure(Path(files, "boards"), full=full)
    return {"pick": pick, "a timeline step": step}


def measure(path: Path, scratch: Path) -> dict[str, float]:
    shorter = beginning_of(path, EXPORTED_EVENTS, scratch)
    quick = {
        "the floor": partial(floor, path),
        "`Game.open`": partial(opened, path),
        "rival": rival(scratch, Game.open(path).state.seq),
    }
    slow = {
        "audit": Game.open(path).audit,
        "its audit": lambda: Game.open(shorter).audit(),
        "html": partial(exported, shorter),
    }
    return quickest(quick) | quickest(commands(path, scratch)) | quickest(slow) | moves(path, scratch)


def apart(path: Path, scratch: Path) -> dict[str, float]:
    """Measured in a new process, so that neither game inherits the heap that the other has left."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(measure, path, scratch).result()


def cell(row: Row, took: Mapping[str, float]) -> str:
    if (seconds := took.get(row.time)) is None:
        return "Not measured"
    time = f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.{1 if seconds < 0.01 else 0}f} ms"
    if not row.yardstick:
        return time
    ratio = seconds / took[row.yardstick]
    verdict = "" if not target(row) else ", met" if row.least <= ratio <= row.most else ", **missed**"
    return f"{time}: {ratio:.{2 if ratio < 1 else 1}f}{verdict}"


def target(row: Row) -> str:
    return f"{row.least:g} or more" if row.least else f"{row.most:g} at most" if row.most < inf else ""


def main() -> None:
    """An argument names another folder in which to keep the simulated games."""
    kept = Path(sys.argv[1]) if sys.argv[1:] else KEPT
    longer, under_full_rules = long_game(kept, MANY_EVENTS), long_game(kept, EVENTS, full=True)
    for package in "gunflash", "gunflash_engine", "gunflash_events", "gunflash_projections":
        compileall.compile_dir(import_module(package).__path__[0], quiet=1)  # as an install does
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        basic = apart(beginning_of(longer, EVENTS, Path(one)), Path(one)) | in_the_page(full=False)
        basic |= quickest({"longer": partial(opened, longer)})
        full = apart(under_full_rules, Path(other)) | in_the_page(full=True)

    print('| Work | Against | Target | Basic rules | `rules = "full"` |\n|---|---|---|---|---|')
    for row in TABLE:
        print(f"| {row.work} | {row.yardstick} | {target(row)} | {cell(row, basic)} | {cell(row, full)} |")
    if sys.platform == "linux":
        peak = int(subprocess.check_output([sys.executable, "-c", PEAK, longer])) / 1024
        verdict = "met" if peak < 500 else "**missed**"
        print(f"| Its peak memory | | Under 500 MB | {peak:.0f} MB, {verdict} | Not measured |")
    print(f"\nPython {platform.python_version()}, {platform.machine()} {platform.system()}, {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
