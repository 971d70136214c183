"""What a side forfeits by Kindling (A26.16, A26.162)."""

from collections.abc import Iterator

from gunflash_engine.asl.victory import places
from gunflash_events.asl.victory import Place
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.asl.state import AslState
from gunflash_projections.remembering import kept_until_changed


@kept_until_changed
def forfeits(state: AslState) -> dict[Place, str]:
    """Each place with a deliberate fire in it, and the side that has it for as long as that burns."""
    return {
        place: state.opponent(side)
        for at, side in blame(state).items()
        for place in places.around(state, state.map[at])
    }


def blame(state: AslState) -> dict[str, str]:
    """Who answers for each burning Location. Fires in adjacent hexes are one, and one set by both is an accident."""
    blamed: dict[str, str] = {}
    for fire in _fires(state) if state.control.kindled else ():
        sides = {state.control.kindled[at.name] for at in fire if at.name in state.control.kindled}
        if len(sides) == 1:
            blamed |= dict.fromkeys((at.name for at in fire), sides.pop())
    return blamed


def _fires(state: AslState) -> Iterator[list[Location]]:
    burning = [state.map[at] for at in (*state.fires.flames, *state.fires.blazes)]
    while burning:
        fire = [burning.pop()]
        for at in fire:
            fire += [other for other in burning if at.hex.range_to(other.hex) <= 1]
            burning = [other for other in burning if other not in fire]
        yield fire
