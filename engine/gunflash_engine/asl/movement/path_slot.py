"""A path as an order types it: Locations in a row, of which any may be marked `bypass`."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise

from msgspec.structs import replace

from gunflash_engine.asl.draft import around, names
from gunflash_engine.asl.draft.slot_kinds import LOCATION
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.facts import motion
from gunflash_engine.asl.movement import bypass, steering, ways
from gunflash_engine.asl.movement.bypass import Position
from gunflash_engine.asl.movement.walk import Step
from gunflash_engine.kit import kinds
from gunflash_engine.kit.kinds import Given, Kind, Next, Shown
from gunflash_engine.kit.refusal import needs_full_rules
from gunflash_events.asl.unit import Unit
from gunflash_projections.asl.map.hexes import DIRECTIONS
from gunflash_projections.asl.map.hexmap import HexMap, Location

BYPASS = "bypass"
ALONG = "along"


def _read(turn: Turn, typed: Sequence[str]) -> tuple[Step, ...]:
    """`bypass HEX` stands in its place on the path, or marks a hex that the path names anyway."""
    if (last := typed[-1].casefold()) in (BYPASS, ALONG):
        raise turn.misread(f"'{last}' needs a hex after it.")
    steps: list[Step] = []
    for before, word in pairwise(["", *typed]):
        if before.casefold() == ALONG:
            steps[-1:] = [_along(turn, steps, word)]
        elif word.casefold() not in (BYPASS, ALONG):
            steps.append(Step(names.location(turn, word), bypass=before.casefold() == BYPASS))
    bypassed = {step.to: step for step in steps if step.bypass}
    named = {step.to for step in steps if not step.bypass}
    kept = (step for step in steps if not (step.bypass and step.to in named))
    return tuple(step if step.bypass else bypassed.get(step.to, step) for step in kept)


def _along(turn: Turn, steps: Sequence[Step], word: str) -> Step:
    """`along C4-C5` names the hexsides of the Bypass before it, by the hexes beyond them."""
    if not turn.state.full:
        raise needs_full_rules(f"'{ALONG}'")
    if not steps or not steps[-1].bypass or steps[-1].hexsides:
        raise turn.misread(f"'{ALONG}' comes once after 'bypass HEX', as in 'bypass D4 along C4-C5'.")
    at, beyond = steps[-1].to, [names.location(turn, name) for name in word.split("-")]
    if far := next((other for other in beyond if other.hex not in at.hex.neighbours), None):
        raise turn.misread(f"{far.name} shares no hexside with {at.name}.")
    return steps[-1]._replace(hexsides=tuple(at.hex.neighbours.index(other.hex) + 1 for other in beyond))


def words(hexmap: HexMap, step: Step, here: Position) -> str:
    """A step from there, as it is typed."""
    ahead = step.hexsides[len(here.hexsides) if step.to == here.at else 0 :]
    along = f" {ALONG} {'-'.join(hexmap.name(step.to.hex.toward(way)) for way in ahead)}" if ahead else ""
    return f"{BYPASS} {step.to.name}{along}" if step.bypass else step.to.name


def _on_a_route(turn: Turn, begun: Sequence[str], _: Given) -> Next:
    origin = names.location(turn, begun[-1]) if begun else around.here(turn)
    return Next([LOCATION.among(at.name for at in around.steps_from(turn, origin))], may_end=True, topic="step")


def _on_a_path(turn: Turn, begun: Sequence[str], _: Given) -> Next:
    """A mover that sets out in Bypass can also go on round its hex, or enter it."""
    typed, unit = " ".join(begun).split(), around.lead(turn)
    if typed and typed[-1].casefold() in (BYPASS, ALONG):
        return Next()
    start = bypass.position(turn.state, unit) if unit else Position(around.here(turn))
    steps = _read(turn, typed) if typed else ()
    origin = steps[-1].to if steps else start.at
    skirting = not steps and (start.hexsides or (unit and unit.vehicle and motion.bypassing(turn.state, unit)))
    ahead = [*around.steps_from(turn, origin), *([origin] if origin and skirting else [])]
    passed = {step.to: step.bypass for step in steps}  # to name one of these the other way would change that step
    rounds = [f"{BYPASS} {at.name}" for at in ahead if bypass.is_obstacle(at) and at not in passed]
    unsaid = bool(steps) and steps[-1].bypass and not steps[-1].hexsides
    if unsaid and unit and turn.state.full:
        rounds += _hexsides(turn.map, steps[-1].to, _runs(turn, unit, start, steps))
    must_go_on = unsaid and not turn.state.full and not (unit and unit.vehicle)
    return Next(
        [LOCATION.among(at.name for at in ahead if not passed.get(at)), _BYPASSES.among(rounds)], not must_go_on, "step"
    )


def _runs(turn: Turn, mover: Unit, start: Position, steps: Sequence[Step]) -> list[tuple[int, ...]]:
    """The hexsides that the last step, a Bypass, could follow. A vehicle takes them one at a time."""
    *before, last = steps
    if mover.vehicle:
        return [(way,) for way in DIRECTIONS]
    here = reduce(lambda there, step: step.taken_from(there), before, start)
    passed = len(here.hexsides) if last.to == here.at else 0
    return sorted((run[passed:] for run in bypass.ways_round(turn.state, here, last.to)), key=len)


def _hexsides(hexmap: HexMap, at: Location, runs: Sequence[tuple[int, ...]]) -> Iterator[str]:
    for run in runs:
        if all(hexmap.has(at.hex.toward(way)) for way in run):
            yield f"{ALONG} {'-'.join(hexmap.name(at.hex.toward(way)) for way in run)}"


def _shown(_: Turn, step: str) -> Shown:
    keyword, place = step.split()
    return Shown(place=place) if keyword == BYPASS else Shown()


_BYPASSES = replace(kinds.any_of(()), shown=_shown)


def _short_moves(turn: Turn) -> Iterator[str]:
    """Each single step, and each that goes one hex farther the same way. Under the full rules, each Bypass too."""
    origin, unit = around.here(turn), around.lead(turn)
    if turn.state.full and unit and unit.on_foot:
        here = bypass.position(turn.state, unit)
        steps = [step for step in ways.open_from(turn.state, unit, here) if step.bypass or step.to == origin]
        near = [step for step in steps if step.to == origin or len(step.hexsides) <= bypass.SHORT_WAY]
        yield from (words(turn.map, step, here) for step in near)
    elif turn.state.full and unit and unit.vehicle:
        for way in steering.open_bypasses(turn.state, unit):
            yield words(turn.map, Step(turn.map.at(way.to), bypass=True, hexsides=(way.hexside or 0,)), Position(None))
    for name in around.likely_steps(turn):
        yield name
        first = turn.map[name].hex
        if origin and (grain := origin.hex.direction_to(first)) and turn.map.has(first.toward(grain)):
            yield f"{name} {turn.map.name(first.toward(grain))}"


PATH: Kind[tuple[Step, ...]] = Kind(
    shapes=("path",),
    label="HEX... [bypass HEX]",
    what="a hex",
    read=_read,
    phrase=True,
    onward=_on_a_path,
    likely=_short_moves,
    choices=(BYPASS,),
)
ROUTE: Kind[tuple[Location, ...]] = Kind(
    shapes=("path",),
    label="HEX...",
    what="a hex",
    read=lambda turn, words: tuple(names.location(turn, word) for word in words),
    phrase=True,
    onward=_on_a_route,
)
"""A path with no Bypass."""
