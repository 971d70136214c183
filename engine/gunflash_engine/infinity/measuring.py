"""The words in which players give what they measured, with a declaration or after it."""

from typing import ClassVar

from msgspec.structs import asdict, replace

from gunflash_engine.infinity import engagement, sight
from gunflash_engine.infinity.slots import TROOPER, TrooperOrder, either, roster, through
from gunflash_engine.infinity.turn import Turn
from gunflash_engine.kit import kinds, slots
from gunflash_engine.kit.kinds import Kind
from gunflash_engine.kit.order import one_of
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.kit.verb import verb
from gunflash_engine.tabletop.points import POINT
from gunflash_events.base import Number
from gunflash_events.infinity.clouds import CloudType
from gunflash_events.infinity.orders import Aim, Measured, Skill, SkillMeasured, SkillName
from gunflash_events.infinity.troopers import Trooper
from gunflash_events.tabletop.table import Point, spelt
from gunflash_projections.infinity.state import InfinityState
from gunflash_projections.tabletop.geometry import TOUCH

RULE = "infinity.measuring"
USUAL_RANGE = 6


def _range_if_unknown(turn: Turn) -> list[str]:
    """Without coordinates an order cannot be resolved until somebody gives a range, so one is offered."""
    return [] if all(unit.at for unit in turn.state.units.values() if unit.able) else [str(USUAL_RANGE)]


class Facts(TrooperOrder, frozen=True, kw_only=True):
    """What may be said of any line."""

    fillers: ClassVar[tuple[str, ...]] = ("partial",)

    range: Number | None = slots.option("range", kinds.number(0), likely=_range_if_unknown)
    cover: bool | None = either(["cover"], ["no cover", "no partial cover"])
    lof: bool | None = either(["seen", "los clear"], ["unseen", "no lof", "no los", "los blocked"])
    blocked: bool | None = either(["blocked"], ["clear", "not blocked", "unblocked"])
    through: CloudType | None = through()

    @property
    def measured(self) -> Measured:
        return Measured(self.range, self.cover, self.lof, self.blocked, self.through)


class DodgeFacts(Facts, frozen=True, kw_only=True):
    """On a Dodge, `under` stands alone and means the dodger."""

    range: Number | None = slots.option("range", kinds.number(0), declared=True)
    under: bool = slots.flag("under", declared=True)

    @property
    def measured(self) -> Measured:
        return replace(super().measured, under=(self.trooper.id,) if self.under else None)


class TemplateFacts(Facts, frozen=True, kw_only=True):
    under: tuple[str, ...] | None = roster("under")

    @property
    def measured(self) -> Measured:
        return replace(super().measured, under=self.under)


class ThrowFacts(TemplateFacts, frozen=True, kw_only=True):
    blocks: tuple[str, ...] | None = roster("blocks")

    @property
    def measured(self) -> Measured:
        return replace(super().measured, blocks=self.blocks)


def stations_of(turn: Turn, name: str, point: Point | None) -> list[Trooper]:
    """Where a trooper may be taken to stand: at the point that the order gives, or else anywhere on its move."""
    stations = engagement.stations(turn.state, name)
    if not point:
        return stations
    passed = any((sight.distance(there, point) or 0) <= TOUCH for there in stations)
    turn.require(passed, "infinity.order.skills", f"{name} does not pass {spelt(point)} in this order")
    return [engagement.standing(turn.state, name, point)]


def note_unmeasured_smoke(turn: Turn, shooter: Trooper, target: Trooper, told: Measured) -> None:
    """Say so if a shot is let through only because nobody has traced it past the smoke on the table."""
    if told.through or told.lof is not None or told.blocked is False:
        return
    for cloud in turn.state.sky.clouds.values():
        known = (cloud.at and shooter.at and target.at) or sight.holds(cloud, shooter) or sight.holds(cloud, target)
        if sight.is_opaque(cloud.type, shooter) and not known:
            remedy = f"If it does not, undo and add 'through {cloud.type}'"
            turn.notice(f"{shooter.id}'s LoF to {target.id} is taken to miss the {cloud.type} on the table. {remedy}.")


def as_meant(turn: Turn, told: Measured, target: str) -> Measured:
    """A `blocked` shot crosses the smoke that its target is throwing; failing that, smoke that is on the table."""
    throw = turn.state.orders.action_of(target)
    standing = {cloud.type for cloud in turn.state.sky.clouds.values()} & {"smoke", "eclipse"}
    if not told.blocked or told.through or not standing or (throw and throw.name == "smoke"):
        return told
    if len(standing) > 1:
        raise turn.misread("Both smoke and Eclipse are on the table: say 'through smoke' or 'through eclipse'.")
    return replace(told, blocked=None, through=standing.pop())


def _declarer_of(*names: SkillName | None) -> Kind[Trooper]:
    """A trooper whose skill in the open order is one of these. What it can measure depends on that."""

    def fits(turn: Turn, word: str) -> bool:
        trooper = turn.find(word)
        skill = turn.state.orders.action_of(trooper.id) if trooper else None
        return (skill.name if skill else None) in names

    return replace(TROOPER, fits=fits)


def _its_targets(turn: Turn) -> list[str]:
    skill = turn.state.orders.action_of(turn.actor.id)
    return [aim.target for aim in skill.aims if aim.target] if skill else []


def _lacks_range(turn: Turn) -> bool:
    return lacks_range(turn.state, turn.actor.id)


def lacks_range(state: InfinityState, trooper: str) -> bool:
    skill = state.orders.action_of(trooper)
    if not (skill and skill.weapon):
        return False
    return any(engagement.range_of(state, skill, aim) is None for aim in skill.aims)


class MeasureLine(TemplateFacts, frozen=True):
    trooper: Trooper = slots.actor(_declarer_of("shoot", "face", "reset", None))
    target: Trooper | None = slots.optional(replace(TROOPER, label="TARGET"), among=_its_targets, likely=kinds.nothing)
    origin: Point | None = slots.option("from", POINT)
    at: Point | None = slots.option("at", POINT)


class MeasureThrow(ThrowFacts, frozen=True):
    trooper: Trooper = slots.actor(_declarer_of("smoke"))
    origin: Point | None = slots.option("from", POINT)


class MeasureDodge(DodgeFacts, frozen=True):
    trooper: Trooper = slots.actor(_declarer_of("dodge"))


@verb("measure", RULE, declared=True, offered=_lacks_range)
def _measure_line(turn: Turn, order: MeasureLine) -> None:
    """Give what was measured for a skill that is already declared: 'f1 measure range 14 cover'."""
    skill, targets = _declared_by(turn, order.trooper), _its_targets(turn)
    if not order.target and len(targets) > 1:
        raise turn.misread("'measure' needs a target.")
    named = one_of(order.target.id, "its target", targets) if order.target else skill.aim.target
    _amend(turn, skill, _placed(turn, skill, order.origin, order.at), order.measured, named)


@verb("measure", RULE, declared=True, offered=_lacks_range)
def _measure_throw(turn: Turn, order: MeasureThrow) -> None:
    """Give what was measured for smoke that is already declared."""
    skill = _declared_by(turn, order.trooper)
    _amend(turn, skill, _placed(turn, skill, order.origin), order.measured)


@verb("measure", RULE, declared=True)
def _measure_dodge(turn: Turn, order: MeasureDodge) -> None:
    """Give what was measured for a Dodge that is already declared."""
    skill = _declared_by(turn, order.trooper)
    _amend(turn, skill, skill, order.measured)


measure = _measure_line | _measure_throw | _measure_dodge


def _declared_by(turn: Turn, trooper: Trooper) -> Skill:
    if not (skill := turn.state.orders.action_of(trooper.id)):
        raise Refused(RULE, f"{trooper.id} has declared nothing to measure.")
    return skill


def _amend(turn: Turn, skill: Skill, placed: Skill, told: Measured, named: str | None = None) -> None:
    """Add the facts to the aim at the `named` target. `placed` is the skill itself, unless its points have changed."""
    trooper = turn.state.units[skill.unit]
    told = as_meant(turn, told, named) if named and skill.name == "shoot" else told
    facts = {name: fact for name, fact in asdict(told).items() if fact is not None}
    if not facts and placed is skill:
        raise turn.misread("Say what was measured.")
    if skill.weapon and not skill.manner and not (named and engagement.attack_on(turn.state, trooper.id, named)):
        view = sight.look(turn.state, trooper, None, told)
        reason = f"LoF is settled on declaring, and {trooper.id} would have had none: undo its declaration"
        turn.require(view.clear or (told.lof is None and not told.through), view.rule, reason)
    aims = [replace(it, measured=replace(it.measured, **facts)) if it.target == named else it for it in placed.aims]
    for aim in aims if placed is not skill else ():
        _require_line(turn, skill, aim)
    turn.emit(SkillMeasured(replace(skill, aims=tuple(aims)), rule=RULE))


def _placed(turn: Turn, skill: Skill, origin: Point | None, at: Point | None = None) -> Skill:
    """The skill taken `from`, or aimed `at`, another point of the active trooper's move, which may have followed it."""
    if origin and (skill.step == "aro" or not skill.weapon):
        raise turn.misread("'from' is for the active trooper's shot or throw.")
    if at and (skill.step != "aro" or not skill.weapon):
        raise turn.misread("'at' is for a shot in ARO.")
    if not (origin or at):
        return skill
    there = stations_of(turn, turn.state.orders.skills[0].unit, origin or at)[0].at
    return replace(
        skill, aims=tuple(replace(aim, at=there) if at else replace(aim, origin=there) for aim in skill.aims)
    )


def _require_line(turn: Turn, skill: Skill, aim: Aim) -> None:
    state = turn.state
    shooter = engagement.standing(state, skill.unit, aim.origin)
    if aim.target:
        view = engagement.line_of_shot(state, shooter, engagement.standing(state, aim.target, aim.at), aim.measured)
    else:
        view = sight.look(state, shooter, aim.at, aim.measured)
    turn.require(view.clear, view.rule, f"{shooter.id} has no LoF there, as {view.reason}")
