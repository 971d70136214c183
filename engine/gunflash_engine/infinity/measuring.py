"""The words in which players give what they measured, with a declaration or after it."""

from typing import get_args

from msgspec.structs import asdict, replace

from gunflash_engine.infinity import engagement, sight
from gunflash_engine.infinity.turn import Turn
from gunflash_engine.order import Order, one_of
from gunflash_engine.refusal import Refused
from gunflash_engine.verb import verb
from gunflash_events.infinity.clouds import CloudType
from gunflash_events.infinity.orders import Measured, SkillMeasured, SkillName

FACTS = "[range N] [cover] [blocked|clear] [through ZONE] [seen|unseen] [under UNITS] [blocks UNITS]"


def read_measured(turn: Turn, order: Order, unit: str, skill: SkillName) -> Measured:
    """On a Dodge, `under` stands alone and means the dodger."""
    order.flag("partial")
    under = _names(turn, order, "under") if skill != "dodge" else (unit,) if order.flag("under") else None
    zone = "white noise" if order.flag("through white noise") else order.option("through")
    return Measured(
        range=order.number("range", 0),
        cover=_either(order, ("cover",), ("no cover",)),
        lof=_either(order, ("seen", "los clear"), ("unseen", "no lof", "no los", "los blocked")),
        blocked=_either(order, ("blocked",), ("clear", "not blocked", "unblocked")),
        through=one_of(zone, "a kind of zone", get_args(CloudType)) if zone else None,
        under=under,
        blocks=_names(turn, order, "blocks") if skill == "smoke" else None,
    )


def as_meant(turn: Turn, told: Measured, target: str) -> Measured:
    """A `blocked` shot crosses the smoke that its target is throwing; failing that, smoke that is on the table."""
    throw = turn.state.orders.action_of(target)
    kinds = {cloud.type for cloud in turn.state.sky.clouds.values()} & {"smoke", "eclipse"}
    if not told.blocked or told.through or not kinds or (throw and throw.name == "smoke"):
        return told
    if len(kinds) > 1:
        raise turn.order.misread("Both smoke and Eclipse are on the table: say 'through smoke' or 'through eclipse'.")
    return replace(told, blocked=None, through=kinds.pop())


@verb(f"UNIT measure [TARGET] {FACTS}", "infinity.measuring", declared=True)
def measure(turn: Turn, order: Order) -> None:
    """Give what was measured for a skill that is already declared: 'f1 measure range 14 cover'."""
    trooper = turn.trooper(order.actor)
    if not (skill := turn.state.orders.action_of(trooper.id)):
        raise Refused("infinity.measuring", f"{trooper.id} has declared nothing to measure.")
    told = read_measured(turn, order, trooper.id, skill.name)
    targets = [aim.target for aim in skill.aims if aim.target]
    named = one_of(order.take("a target"), "its target", targets) if order.words or targets[1:] else skill.aim.target
    told = as_meant(turn, told, named) if named and skill.name == "shoot" else told
    if not (facts := {name: fact for name, fact in asdict(told).items() if fact is not None}):
        raise order.misread("Say what was measured.")
    if skill.weapon and not skill.manner and not (named and engagement.attack_on(turn.state, trooper.id, named)):
        view = sight.look(turn.state, trooper, None, told)
        reason = f"LoF is settled on declaring, and {trooper.id} would have had none: undo its declaration"
        turn.require(view.clear or (told.lof is None and not told.through), view.rule, reason)
    aims = (replace(aim, measured=replace(aim.measured, **facts)) if aim.target == named else aim for aim in skill.aims)
    turn.emit(SkillMeasured(replace(skill, aims=tuple(aims)), rule="infinity.measuring"))


def _either(order: Order, yes: tuple[str, ...], no: tuple[str, ...]) -> bool | None:
    denied, affirmed = [order.flag(words) for words in no], [order.flag(words) for words in yes]
    if any(denied) and any(affirmed):
        raise order.misread(f"It cannot be both '{yes[0]}' and '{no[0]}'.")
    return True if any(affirmed) else False if any(denied) else None


def _names(turn: Turn, order: Order, option: str) -> tuple[str, ...] | None:
    """Troopers joined by commas, or `none`."""
    if (word := order.option(option)) is None:
        return None
    names = [] if word.casefold() in ("none", "nobody") else word.replace("+", ",").split(",")
    return tuple(turn.trooper(name).id for name in names)
