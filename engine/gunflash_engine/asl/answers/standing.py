"""The scenario's card and how the sides stand, as `show` reports them."""

from collections.abc import Iterator, Mapping, Sequence

from gunflash_engine.asl.victory import control, outcome, points
from gunflash_events.asl.scenario import Group
from gunflash_events.asl.victory import Victory
from gunflash_events.base import Value
from gunflash_events.frozen import EMPTY, freeze_dicts
from gunflash_projections.asl.state import AslState
from gunflash_projections.clock import ENDED, SETUP


class GoalShown(Value, frozen=True):
    has: int
    needs: int


class VictoryShown(Value, frozen=True):
    """`goals` are `side`'s, and `met` is whether it would win as things stand. A side is told what it can know.

    `aim`, `standing` and `verdict` say all that in words.
    """

    side: str | None = None
    aim: str | None = None
    goals: Mapping[str, GoalShown] = EMPTY
    casualty_vp: Mapping[str, int] = EMPTY
    met: bool | None = None
    standing: tuple[str, ...] = ()
    winner: str | None = None
    by: str | None = None
    verdict: str | None = None

    def __post_init__(self) -> None:
        freeze_dicts(self)


def objectives(state: AslState) -> dict[str, str | None]:
    """Who Controls each objective, by the name that the scenario gives it."""
    held = control.holders(state) if state.control.objectives else {}
    return {name: held[place] for name, place in state.control.objectives.items()}


def shown(state: AslState) -> VictoryShown:
    victory, decision = state.scenario.victory, state.control.decision
    winner, by = (decision.winner, decision.by) if decision else (None, None)
    if not victory:
        return VictoryShown(winner=winner, by=by, verdict=_verdict(state))
    sides = state.scenario.sides if victory.counts_points else ()
    return VictoryShown(
        victory.side,
        _aim(state, victory),
        {name: GoalShown(*goal) for name, goal in outcome.goals(state, victory).items()},
        {side: points.score(state, side).casualty for side in sides},
        None if victory.text else outcome.is_met(state, victory),
        tuple(_standing(state, victory)),
        winner,
        by,
        _verdict(state),
    )


def deployments(state: AslState) -> Iterator[str]:
    """Where each side sets up, while it does; and what is yet to enter."""
    if state.clock.phase == ENDED:
        return
    waiting = {(unit.side, unit.group) for unit in state.board.units.in_play if not unit.at and not unit.observer}
    for side, card in state.scenario.side.items():
        for number, group in enumerate(card.order_of_battle):
            due = group.enters and (group.enters >= state.clock.number or (side, number) in waiting)
            if due or (group.setup and state.clock.phase == SETUP):
                yield f"{side}{_forces(group)}: {_way_in(group)}"


def _forces(group: Group) -> str:
    return f" ({', '.join(group.forces)})" if group.forces else ""


def _way_in(group: Group) -> str:
    if not group.enters:
        return f"sets up: {'; '.join(group.setup)}"
    return ", ".join((f"enters on turn {group.enters}", *filter(None, ["; ".join(group.edge)])))


def _aim(state: AslState, victory: Victory) -> str:
    if victory.text or not victory.side:
        return victory.text
    enemy, places = state.opponent(victory.side), [*map(str, dict.fromkeys(state.control.objectives.values()))]
    some = f"{victory.need} of " if victory.need and victory.need < len(places) else ""
    goals = [
        f"Controls {some}{_listed(places)}" if places else None,
        f"has taken {victory.exit_vp} VP off the map ({'; '.join(victory.exit)})" if victory.exit_vp else None,
        f"has {victory.casualty_vp} Casualty VP" if victory.casualty_vp else None,
    ]
    wanted = (", or " if victory.any else ", and ").join(filter(None, goals))
    terms = [f"it {wanted}" if wanted else None]
    terms += [f"{enemy} has fewer than {victory.loss_cap} Casualty VP" if victory.loss_cap else None]
    when = "at once" if victory.at_once else "at the game's end"
    return f"The {victory.side} side wins {when} if {', provided '.join(filter(None, terms))}. Otherwise {enemy} wins."


def _standing(state: AslState, victory: Victory) -> Iterator[str]:
    sides, goals, held = state.scenario.sides, outcome.goals(state, victory), control.holders(state)
    needs = {name: f" ({victory.side} has {goal.has}, and needs {goal.needs})" for name, goal in goals.items()}
    if held:
        shares = {side or "nobody": [place.at for place in held if held[place] == side] for side in (*sides, None)}
        told = "; ".join(f"{side} {', '.join(names)}" for side, names in shares.items() if names)
        yield f"Control: {told}{needs.get('control', '')}"
    if victory.exit and victory.side:
        needed = f" of {victory.exit_vp}" if victory.exit_vp else ""
        yield f"Exit VP: {victory.side} {points.score(state, victory.side).exit}{needed}"
    if victory.casualty_vp or victory.loss_cap or victory.text:
        yield f"Casualty VP: {', '.join(f'{side} {points.score(state, side).casualty}' for side in sides)}"
    if state.viewer and state.clock.phase != ENDED:
        yield "That is as far as you can tell (A26.15)."


def _verdict(state: AslState) -> str | None:
    if state.control.decision:
        return str(state.control.decision)
    return "The players name the winner with 'SIDE win'." if state.full and state.clock.phase == ENDED else None


def _listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if items[1:] else items[0]
