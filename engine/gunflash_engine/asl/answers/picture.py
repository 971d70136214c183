"""The position as a picture, with the figures in it that only the rules can give."""

from gunflash_engine.asl.air import visibility
from gunflash_engine.asl.air.screens import strength
from gunflash_engine.asl.answers import situation, standing
from gunflash_projections.asl.drawing import picture as art
from gunflash_projections.asl.map import real_boards
from gunflash_projections.asl.state import AslState
from gunflash_projections.remembering import kept_until_changed


def picture(state: AslState) -> str:
    state = state.showable()
    backdrops = [art.Backdrop.on(board, image) for board, image in real_boards.pictures(state.map)]
    flashes, notes, objectives = visibility.gunflashes(state), situation.notes(state), standing.objectives(state)
    return art.picture(state, flashes, _strengths(state), _ranges(state), backdrops, notes, objectives)


@kept_until_changed
def _strengths(state: AslState) -> dict[int, int]:
    return {number: strength(state, counter) for number, counter in state.smoke.counters.items()}


@kept_until_changed
def _ranges(state: AslState) -> dict[str, int]:
    """An Illuminated unit has no NVR drawn, since it cannot see into the dark."""
    in_the_dark = [unit for unit in state.board.on_board() if unit.at not in state.lit] if state.night.dark else []
    return {unit.id: visibility.nvr_of(state, unit) for unit in in_the_dark}
