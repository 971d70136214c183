"""Taking a game elsewhere: `export`."""

from pathlib import Path
from typing import Annotated

import typer

from gunflash import exports
from gunflash.cli import diagnostics, options, output
from gunflash.cli.options import As, At, GamePath, open_game
from gunflash.files import save
from gunflash.story import Selection
from gunflash_engine.order import one_of


def export(
    game: GamePath,
    format_: Annotated[
        str, typer.Option("--format", "-f", metavar="FORMAT", help=f"One of: {', '.join(exports.FORMATS)}.")
    ] = "jsonl",
    file: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="Where to write; - is standard output.")
    ] = "-",
    turn: options.ByTurn = None,
    phase: options.ByPhase = None,
    by: options.BySide = None,
    unit: options.ByUnit = None,
    hex_: options.ByHex = None,
    type_: options.ByType = None,
    rule: options.ByRule = None,
    everything: options.All = False,
    at: At = None,
    side: As = None,
) -> None:
    """Write the events in force for other programs to read."""
    render = exports.FORMATS[one_of(format_, "an export format", exports.FORMATS)]
    selection = Selection(
        everything=everything, at=at, turn=turn, phase=phase, side=by, unit=unit, hex=hex_, type=type_, rule=rule
    )
    play = open_game(game, side)
    data = render(play, selection)
    diagnostics.note("exported", format=format_, bytes=len(data))
    if file == "-":
        output.write(data.decode())
    else:
        save(data, Path(file))
        output.warn(f"Wrote {file}.")
