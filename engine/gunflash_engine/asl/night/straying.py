"""The Movement DR, and where a unit goes when it loses its way (E1.53-.533)."""

from __future__ import annotations

from collections.abc import Sequence

from gunflash_engine.asl.draft import rolling
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import bogging, concealment
from gunflash_engine.asl.facts import profile
from gunflash_engine.asl.facts.rolls import DR
from gunflash_engine.asl.movement import allowance, barriers, costs, expenditure, steering, walk
from gunflash_engine.asl.night import jitter, stealth
from gunflash_engine.asl.sight import sight
from gunflash_events.asl.continuations import JitterFire, PriceStray
from gunflash_events.asl.movement import MoveDeclared, MoveEnded
from gunflash_events.asl.night import MovementRolled, StrayingBegan, StrayingEnded
from gunflash_events.asl.unit import Stealth, Unit
from gunflash_events.common import DecisionOwed, DiceRolled
from gunflash_projections.asl.map import railroads
from gunflash_projections.asl.map.hexes import turned
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.asl.map.terrain import BUILDINGS, DEPRESSIONS
from gunflash_projections.asl.state import AslState

_DEAREST_HEX = 40
"""Where the prices on offer end, for a vehicle whose MP the players count."""
_BYPASSED = ("woods", *BUILDINGS)
_STRAYS_ON: dict[Stealth, int] = {"lax": 1, "normal": 3, "stealthy": 5}


def loses_way(turn: Turn, stack: Sequence[Unit], to: Location | None) -> bool:
    """Make the Movement DR if one is due before a step to another hex. True if the typed path is given up."""
    state, first = turn.state, stack[0]
    if not state.night.dark or not first.at or _any_berserk(stack):
        return False
    if not state.moves.of(first.id).straying:
        ahead = _wave_ahead(state, stack)
        if ahead and not state.moves.of(first.id).rolled:
            _follow(turn, stack, ahead)
        elif not ahead and _must_roll(state, stack, to):
            _roll(turn, stack)
    if straying := bool(state.moves.of(first.id).straying):
        stray(turn)
    return straying


def platoon_loses_way(turn: Turn, platoon: Sequence[Unit], to: Location) -> bool:
    """E1.531: only the first of them makes a Movement DR."""
    first = platoon[0]
    if not turn.state.night.dark or turn.state.moves.of(first.id).rolled:
        return False
    turn.emit(MoveDeclared((first.id,), rule="E1.531"))
    if loses_way(turn, [turn.now(first)], to):
        turn.notice(f"The others must follow {first.id}: move each with 'follow'.")
        return True
    turn.emit(MoveDeclared(tuple(unit.id for unit in platoon), rule="D14.2"))
    return False


def stand_by_movement_dr(turn: Turn, cut_off: Sequence[DiceRolled]) -> None:
    """A Movement DR that an interruption cut off still stands, even if no typed step is left to call for it."""
    rolled = any(die.purpose == "movement" for die in cut_off)
    if rolled and not turn.state.owed.decision and (stack := walk.still_moving(turn)):
        loses_way(turn, stack, None)


def after_jitter(turn: Turn, work: JitterFire, choice: str | None) -> None:
    jitter.defenders_fire(turn, turn.map[choice or ""].hex, work.doubles)
    stray(turn)


def after_pricing(turn: Turn, _: PriceStray, choice: str | None) -> None:
    """The players have said whether a Straying vehicle can go on, and what the next hex costs it if need be."""
    stack, word = walk.still_moving(turn), (choice or "halt").split()[-1]
    if word == "halt":
        _stop(turn, stack)
    elif word == "end":
        _run_out(turn)
    else:
        step = _step_ahead(turn, stack[0])
        if word != "go":
            step = step._replace(pay=int(word), bypass=step.to.terrain in _BYPASSED)
        if _goes_on(turn, stack, step):
            stray(turn)


def stray(turn: Turn) -> None:
    """E1.53: on along the hex grain until the MF run out, something is in the way, or friends are met."""
    going = True
    while going and not turn.state.owed.decision and (stack := walk.still_moving(turn)):
        going = not _any_berserk(stack) and _stray_one_hex(turn, stack)


def calm_berserkers(turn: Turn) -> None:
    """E1.533: a unit that begins its MPh with no Known enemy in sight is berserk no longer."""
    for unit in turn.board.on_board(turn.attacker) if turn.state.night.dark else ():
        if unit.is_("berserk") and not sight.known_enemies(turn.state, unit):
            turn.unmark(unit, "berserk", "E1.533")


def halt(turn: Turn, stack: Sequence[Unit]) -> None:
    for unit in profile.with_contents(turn.state, stack):
        turn.mark(unit, "ti", "E1.53")


def strays(movement_dr: DR, kind: Stealth) -> bool:
    return movement_dr.colored == 6 and movement_dr.white >= _STRAYS_ON[kind]


def by_landmark(state: AslState, here: Location, side: str) -> bool:
    """E1.531: whether it is on or ADJACENT to something to steer by."""
    near = [here, *(at for at in state.map.steps_from(here) if sight.adjacent(state, here, at))]
    return any(_is_landmark(state, at, side) for at in near)


def _any_berserk(stack: Sequence[Unit]) -> bool:
    """E1.533: a berserker never Strays, and one that goes berserk Strays no farther."""
    return any(unit.is_("berserk") for unit in stack)


def _stray_one_hex(turn: Turn, stack: Sequence[Unit]) -> bool:
    """False once the Straying is over. A stack that runs out of MF on the way just stops; one that is barred is TI."""
    state, first = turn.state, stack[0]
    here, step = turn.place_of(first), _step_ahead(turn, first)
    price = walk.price(state, stack, here, step, first.spent)
    obstacle = first.vehicle and _is_obstacle(state, here, step.to)
    unpriced = first.vehicle and not obstacle and not price.barred and _is_left_to_players(state, here, step.to)
    affordable = _can_afford(state, stack, costs.declared(1) if obstacle or unpriced else price)
    if not affordable and state.moves.of(first.id).strayed:
        _run_out(turn)
    elif not affordable or _shunned(state, stack, here, step.to):
        halt(turn, stack)
    elif obstacle:
        _meet_obstacle(turn, first, step.to)
    elif price.barred:
        halt(turn, stack)
    elif barriers.could_bog(state, first, here, step.to):
        _stop(turn, stack)
    elif unpriced:
        _ask_price(turn, first, step.to)
    elif first.vehicle and first.mp is None:
        question = f"{step.to.name} costs {first.id} {price.total} MP, and its 'mp' is not stated"
        _ask(turn, first, ("go", "end"), f"{question}. Say 'go' if it has them, or 'end'.")
    else:
        return _goes_on(turn, stack, step)
    return False


def _can_afford(state: AslState, stack: Sequence[Unit], price: costs.Price) -> bool:
    """A vehicle must also pay to turn toward the hex."""
    if price.barred and price.barred.why == "takes the whole move":
        return False
    return not allowance.shortfall(state, stack, price.total + abs(_turns(state, stack[0])), on_road=price.road)


def _roll(turn: Turn, stack: Sequence[Unit]) -> None:
    """The rolls are secret if any of the stack is."""
    side, kind, about = stack[0].side, stealth.of_stack(turn.state, stack), max(stack, key=profile.is_concealed)
    roll = rolling.two_dice(turn, "movement", "E1.53", side, stakes="a colored 6 may Stray", about=about)
    assumed = roll.colored == 6 and stealth.is_assumed(turn.state, stack)
    turn.emit(MovementRolled(tuple(unit.id for unit in stack), kind, strays(roll, kind), rule="E1.53", assumed=assumed))
    if strays(roll, kind):
        roll = rolling.two_dice(turn, "straying", "E1.53", side, stakes="the colored die is the direction", about=about)
        _begin(turn, stack, roll.colored, "E1.53")
        if roll.doubles and turn.state.night.shots_fired:
            jitter.strike(turn, stack, roll.total)


def _begin(turn: Turn, stack: Sequence[Unit], direction: int, rule: str) -> None:
    """A Double Time that was declared and not yet used is void."""
    for unit in stack:
        if turn.state.moves.of(unit.id).double_time and not unit.spent:
            turn.unmark(unit, "cx", rule)
    turn.emit(StrayingBegan(tuple(unit.id for unit in stack), direction, rule=rule))


def _wave_ahead(state: AslState, stack: Sequence[Unit]) -> list[str]:
    """E1.531: the units of this stack's Human Wave that have set off before it."""
    moves = state.moves
    others = sorted(moves.wave - moves.stack) if all(unit.id in moves.wave for unit in stack) else []
    return [name for name in others if moves.of(name).spent or moves.of(name).rolled]


def _follow(turn: Turn, stack: Sequence[Unit], ahead: Sequence[str]) -> None:
    strayed = turn.state.night.strayed
    if stack[0].id not in strayed and (direction := next((strayed[name] for name in ahead if name in strayed), 0)):
        _begin(turn, stack, direction, "E1.531")


def _must_roll(state: AslState, stack: Sequence[Unit], to: Location | None) -> bool:
    """E1.531: whether the stack has to make a Movement DR."""
    here = state.map[stack[0].at or ""]
    guided = state.moves.intent.guided or (to and (to.hex == here.hex or to.terrain == "sewer"))
    if guided or all(state.moves.of(u.id).rolled for u in stack):
        return False
    if by_landmark(state, here, stack[0].side):
        return False
    return not any(sight.known_enemies(state, unit) for unit in stack)


def _is_landmark(state: AslState, at: Location, side: str) -> bool:
    trench = state.board.work(at.name, "trench")
    if at.name in state.lit or (trench and (not trench.hidden or trench.owner == side)):
        return True
    return not at.floor and (state.map.marked(at.hex) or at.terrain in (*DEPRESSIONS, "water", "bridge"))


def _shunned(state: AslState, stack: Sequence[Unit], here: Location, to: Location) -> bool:
    """Where a strayer will not go, though it could be moved there."""
    unit = stack[0]
    if (
        not state.map.has(to.hex)
        or to.name in state.lit
        or to.name in state.fires.blazes
        or walk.enemy_holds(state, stack, to)
        or barriers.is_known_barrier(state, unit, here, to)
    ):
        return True
    enemies = [state.map[enemy.at].hex for enemy in sight.known_enemies(state, unit) if enemy.at]
    if any(to.hex.range_to(enemy) < here.hex.range_to(enemy) for enemy in enemies):
        return True
    mines = state.board.work(to.name, "mines")
    ffes = [*state.firing.barrages.values(), *(ffe for _, ffe in state.firing.oba_rounds if ffe.round == "wp")]
    shelled = any(to.hex_name in ffe.area and ffe.mission != "spotting" for ffe in ffes)
    return not state.classic and (shelled or bool(mines and (not mines.hidden or mines.owner == unit.side)))


def _step_ahead(turn: Turn, unit: Unit) -> walk.Step:
    here = turn.place_of(unit)
    ahead = turn.map.stack(here.hex.toward(turn.state.moves.of(unit.id).straying))
    return walk.Step(next((at for at in ahead if turn.map.connected(here, at)), ahead[0]))


def _turns(state: AslState, vehicle: Unit) -> int:
    """The hexspines, clockwise if positive, that a vehicle must turn to have its way in its arc."""
    if not (course := steering.course_of(state, vehicle)):
        return 0
    offset = (state.moves.of(vehicle.id).straying - course.heading) % 6
    return (0, 0, 1, 2, -2, -1)[offset]


def _goes_on(turn: Turn, stack: Sequence[Unit], step: walk.Step) -> bool:
    """Take one step. False if the Straying is over."""
    if (turns := _turns(turn.state, stack[0])) and stack[0].facing:
        expenditure.pay(turn, stack, abs(turns), "turning", "D2.11")
        if not bogging.pivot(turn, stack[0], turned(stack[0].facing, turns), "D2.11"):
            return False
    entered = walk.take(turn, step, "stray")
    halt(turn, [unit for unit in concealment.successors(turn, stack) if _held_by_wire(turn.state, unit)])
    if entered:
        return not _meets_friends(turn, step.to)
    left = walk.still_moving(turn)
    if left and left[0].on_foot and not turn.state.moves.of(left[0].id).strayed:
        halt(turn, left)  # getting out of cover or off wire has left too few MF to Stray one hex
    else:
        _run_out(turn)
    return False


def _held_by_wire(state: AslState, unit: Unit) -> bool:
    """Whether its dr to get off the wire took all its MF before it had Strayed one hex."""
    progress = state.moves.of(unit.id)
    return profile.any_is(state, unit, "wired") and progress.ended and not progress.strayed and not unit.is_("broken")


def _run_out(turn: Turn) -> None:
    for unit in walk.still_moving(turn):
        turn.emit(MoveEnded(unit.id, rule="E1.53"))


def _is_obstacle(state: AslState, here: Location, to: Location) -> bool:
    hard_going = to.ground.height or state.map.hexside(here.hex, to.hex) == "bocage"
    return bool(hard_going) and not railroads.is_way(state.map, here.hex, to.hex)


def _is_left_to_players(state: AslState, here: Location, to: Location) -> bool:
    """Without the full rules they price the ground for which the chart gives no plain figure."""
    return not state.full and not to.ground.mp and not state.map.road(here.hex, to.hex)


def _meet_obstacle(turn: Turn, vehicle: Unit, to: Location) -> None:
    """Woods, a building, rubble or bocage. The vehicle stops short, unless the players say that it can Bypass."""
    hexside = turn.map.hexside(turn.place_of(vehicle).hex, to.hex)
    if (hexside and vehicle.drives_on == "wheeled") or (hexside == "wall" and vehicle.drives_on != "tracked"):
        halt(turn, [vehicle])
    elif not (to.terrain in _BYPASSED and turn.state.moves.intent.skirts):
        _stop(turn, [vehicle])
    else:
        _ask_price(turn, vehicle, to)


def _ask_price(turn: Turn, vehicle: Unit, to: Location) -> None:
    left = allowance.of(turn.state, vehicle, [vehicle]) - vehicle.spent - abs(_turns(turn.state, vehicle))
    options = (*(f"pay {cost}" for cost in range(1, int(min(left, _DEAREST_HEX)) + 1)), "end", "halt")
    question = f"Say what {to.name} costs {vehicle.id}; 'end' if it has too few MP, or 'halt' if it could bog."
    _ask(turn, vehicle, options, question)


def _ask(turn: Turn, vehicle: Unit, options: tuple[str, ...], question: str) -> None:
    turn.notice(question)
    turn.emit(DecisionOwed(vehicle.side, "a Straying vehicle's next hex", options, then=PriceStray(), rule="E1.53"))


def _stop(turn: Turn, stack: Sequence[Unit]) -> None:
    """A vehicle stops before an obstacle that could bog it."""
    if not allowance.shortfall(turn.state, stack, 1):
        expenditure.pay(turn, stack, 1, "stopping", "E1.53")
        turn.unmark(stack[0], "motion", "E1.53")
    halt(turn, stack)


def _meets_friends(turn: Turn, at: Location) -> bool:
    """E1.532: whether the strayers come upon friends, which ends their Straying."""
    movers = turn.state.moves.movers
    others = [unit for unit in turn.board.at(at.name, turn.attacker) if (unit.cloak or unit.id) not in movers]
    if met := any((unit.infantry or unit.vehicle) and profile.good_order(unit) for unit in others):
        turn.emit(StrayingEnded(movers, rule="E1.532"))
    return met
