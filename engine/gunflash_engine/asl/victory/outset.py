"""What each side Controls as the scenario starts (A26.11)."""

from __future__ import annotations

from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.victory import control, home_ground
from gunflash_events.common import PhaseEnded
from gunflash_projections.asl.control import PUBLIC
from gunflash_projections.clock import SETUP


def after_setup(turn: Turn, ended: PhaseEnded) -> None:
    if ended.phase == SETUP and turn.state.full:
        _share_out(turn, home_ground.boards(turn.state))


def in_mid_game(turn: Turn) -> None:
    """For a scenario that opens after setup, where the units' places tell nothing of who set up on a board."""
    if turn.state.full:
        _share_out(turn, [])
        control.take_stock(turn)


def _share_out(turn: Turn, boards: list[home_ground.Board]) -> None:
    state = turn.state
    for side in state.scenario.sides:
        gained = home_ground.of(state, side, boards)
        control.give(turn, side, [place for place in gained if not state.control.holder(place, PUBLIC)], "A26.11")
