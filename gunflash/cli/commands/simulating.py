"""Random play: `simulate`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from gunflash.cli import diagnostics, output, position, telling
from gunflash.cli.options import Json, NewGamePath, ScenarioName
from gunflash.files import scenario_document
from gunflash_engine.simulate import simulate_to_file
from gunflash_projections.turn import ENDED


def simulate(
    scenario: ScenarioName,
    game: NewGamePath,
    events: Annotated[int, typer.Option("--events", metavar="N", min=1, help="Stop at this many events.")] = 10_000,
    seed: Annotated[int, typer.Option("--seed", metavar="S", help="The same seed plays the same game.")] = 0,
    as_json: Json = False,
) -> None:
    """Play random legal orders, until N events or the game's end."""
    watched = output.is_terminal(sys.stderr)
    with typer.progressbar(length=events, label="Simulating", file=sys.stderr, hidden=not watched) as bar:
        log, history = simulate_to_file(scenario_document(scenario), Path(game), events, seed, bar.update)
        bar.update(max(0, events - bar.pos))
    orders, ended = len(history.lines) - 1, history.state.turn.phase == ENDED
    diagnostics.note("simulated", orders=orders, events=history.seq, seed=seed)
    if as_json:
        output.document(
            {"ok": True, "game": game, "orders": orders, "events": history.seq, "ended": ended, "head": log.head}
        )
    else:
        played = f"{telling.counted(orders, 'order')} and {telling.counted(history.seq, 'event')}"
        output.say(f"{game} holds {played}. {position.moment(history.state)}.")
