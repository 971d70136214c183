"""The order pool, and the skills declared in an order."""

from typing import Literal

from gunflash_events.base import Event, Modifier, Number, Value, itemised
from gunflash_events.infinity.clouds import CloudType
from gunflash_events.tabletop.table import Point, figure, spelt

OrderType = Literal["regular", "irregular", "impetuous", "lieutenant"]
SkillName = Literal["move", "shoot", "smoke", "dodge", "face", "reset"]
Step = Literal["first", "second", "aro"]


class Pool(Value, frozen=True):
    """`regular` counts by Combat Group, from the first. The other orders belong to the troopers named."""

    regular: tuple[int, ...] = ()
    irregular: tuple[str, ...] = ()
    impetuous: tuple[str, ...] = ()
    lieutenant: bool = False

    def __str__(self) -> str:
        parts = [f"{' + '.join(map(str, self.regular)) or 0} Regular"]
        parts += [f"Irregular for {name}" for name in self.irregular]
        parts += [f"Impetuous for {name}" for name in self.impetuous]
        return ", ".join(parts + ["the Lieutenant's"] * self.lieutenant)


class Measured(Value, frozen=True):
    """What the players found at the table. It outranks coordinates; None leaves the point to them.

    `blocked`: the template being placed cuts the line. `through`: the line crosses a zone that is already there.
    `under`: the troopers that a template touches. `blocks`: the attackers whose lines a throw cuts.
    """

    range: Number | None = None
    cover: bool | None = None
    lof: bool | None = None
    blocked: bool | None = None
    through: CloudType | None = None
    under: tuple[str, ...] | None = None
    blocks: tuple[str, ...] | None = None

    def __str__(self) -> str:
        words = [] if self.range is None else [f"range {figure(self.range)}"]
        for fact, yes, no in (
            (self.cover, "in cover", "no cover"),
            (self.lof, "LoF", "no LoF"),
            (self.blocked, "cut by the template", "not cut by the template"),
        ):
            words += [] if fact is None else [yes if fact else no]
        words += [f"through {self.through}"] if self.through else []
        for label, names in ("under the template:", self.under), ("cutting off", self.blocks):
            words += [] if names is None else [f"{label} {' and '.join(names) or 'nobody'}"]
        return ", ".join(words)


class Aim(Value, frozen=True):
    """`at` is where the target is shot at, where smoke lands, or where a Dodge leads."""

    target: str | None = None
    dice: int = 1
    origin: Point | None = None
    at: Point | None = None
    measured: Measured = Measured()


class Skill(Value, frozen=True):
    """A split Burst has several `aims`; any other skill has one. A move's `path` begins where it stood."""

    unit: str
    name: SkillName
    step: Step
    aims: tuple[Aim, ...]
    weapon: str | None = None
    manner: Literal["speculative", "intuitive"] | None = None
    surprise: bool = False
    path: tuple[Point, ...] = ()
    facing: Number | None = None
    modifiers: tuple[Modifier, ...] = ()

    @property
    def aim(self) -> Aim:
        return self.aims[0]

    def __str__(self) -> str:
        place = spelt(self.aim.at) if self.aim.at else ""
        where = f" at {place}" if place and self.step == "aro" else ""
        targets = " and ".join(f"{aim.target}{where} (B{aim.dice})" for aim in self.aims)
        text = {
            "move": "Move",
            "shoot": f"a BS Attack on {targets} with its {self.weapon}",
            "smoke": f"a Special Dodge with its {self.weapon}{f' at {place}' if place else ''}",
            "dodge": f"Dodge{f' to {place}' if place else ''}",
            "face": "Change Facing",
            "reset": "Reset",
        }[self.name]
        manner = {"speculative": ", as Speculative Fire", "intuitive": ", as an Intuitive Attack", None: ""}
        told = "; ".join(filter(None, (str(aim.measured) for aim in self.aims)))
        text += manner[self.manner] + ", by surprise" * self.surprise + f" ({told})" * bool(told)
        return text + itemised(self.modifiers)


class OrdersCounted(Event, frozen=True, tag="orders_counted"):
    side: str
    pool: Pool

    def __str__(self) -> str:
        return f"{self.side} has these orders: {self.pool}."


class OrderSpent(Event, frozen=True, tag="order_spent"):
    unit: str
    order: OrderType
    left: Pool

    def __str__(self) -> str:
        return f"{self.unit} spends one {self.order.capitalize()} order. Left: {self.left}."


class SkillDeclared(Event, frozen=True, tag="skill_declared"):
    """`marker`: the trooper stays Camouflaged in declaring it."""

    skill: Skill
    marker: bool = False

    def __str__(self) -> str:
        when = {"first": "declares", "second": "then declares", "aro": "reacts with"}[self.skill.step]
        return f"{self.skill.unit} {when} {self.skill}."


class SkillMeasured(Event, frozen=True, tag="skill_measured"):
    """The skill as it stands, now that the players have measured."""

    skill: Skill

    def __str__(self) -> str:
        return f"Measured for {self.skill.unit}: {self.skill}."


class OrderResolved(Event, frozen=True, tag="order_resolved"):
    unit: str

    def __str__(self) -> str:
        return f"{self.unit}'s order is over."
