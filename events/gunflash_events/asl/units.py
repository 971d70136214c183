"""What happens to units: coming and going, markers, morale, and their weapons."""

from typing import Literal

from msgspec.structs import asdict

from gunflash_events.asl.factors import Factor, worked_out
from gunflash_events.asl.unit import Ammo, Depletion, Quality, Status, Trait, Unit, UnitType
from gunflash_events.base import Event, Modifier, itemised
from gunflash_events.frozen import FrozenDict


class UnitEvent(Event, frozen=True):
    """An event about one unit. It is as secret as that unit."""

    unit: str


class UnitPlaced(Event, frozen=True, tag="unit_placed"):
    piece: Unit

    def __str__(self) -> str:
        piece = self.piece
        what = " ".join(filter(None, (piece.side, piece.strength, piece.type)))
        return f"{piece.id} ({what}) is {f'in {piece.at}' if piece.at else 'off the board'}."


class UnitAmended(Event, frozen=True, tag="unit_amended"):
    """The players correct one `key` of a unit; `piece` is the unit as it then stands."""

    piece: Unit
    key: str

    def __str__(self) -> str:
        return f"{self.piece.id} {_amendment(self.piece, self.key)}."


class UnitMarked(UnitEvent, frozen=True, tag="unit_marked"):
    status: Status

    def __str__(self) -> str:
        return f"{self.unit} is marked {_spoken(self.status)}."


class MarkRemoved(UnitEvent, frozen=True, tag="mark_removed"):
    status: Status

    def __str__(self) -> str:
        return f"{self.unit} is no longer marked {_spoken(self.status)}."


class MoraleChecked(UnitEvent, frozen=True, tag="morale_checked"):
    """`check` is its name in the rules: `NMC`, `2MC`, `PTC`, `LLMC`.

    `level` adds up to `morale`, and is empty if that is just the printed number.
    """

    check: str
    morale: int
    final: int
    result: Literal["passes", "is pinned", "fails"]
    modifiers: tuple[Modifier, ...] = ()
    level: tuple[Factor, ...] = ()

    fields_since = FrozenDict(level=2)

    def __str__(self) -> str:
        against = f"{self.final} against morale {self.morale}{itemised(self.modifiers)}"
        article = "an" if self.check.startswith("I") else "a"
        return (
            f"{self.unit} takes {article} {self.check}: {against}, and {self.result}.{worked_out('Morale', self.level)}"
        )


class UnitBroke(UnitEvent, frozen=True, tag="unit_broke"):
    def __str__(self) -> str:
        return f"{self.unit} breaks."


class UnitReduced(UnitEvent, frozen=True, tag="unit_reduced"):
    """A squad becomes a half-squad."""

    strength: str

    def __str__(self) -> str:
        return f"{self.unit} is reduced to a {self.strength} half-squad."


class UnitReplaced(UnitEvent, frozen=True, tag="unit_replaced"):
    """A unit that exceeds its ELR becomes one of a lower type."""

    by: UnitType
    strength: str
    smoke: int | None = None
    quality: Quality | None = None

    def __str__(self) -> str:
        return f"{self.unit} is replaced by a {self.strength} {self.by}."


class TraitGained(UnitEvent, frozen=True, tag="trait_gained"):
    trait: Trait

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} {_GAINS.get(self.trait, f'is now {self.trait.capitalize()}')}."


class TraitLost(UnitEvent, frozen=True, tag="trait_lost"):
    trait: Trait

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} is no longer marked {self.trait.title()}."


class UnitEliminated(UnitEvent, frozen=True, tag="unit_eliminated"):
    surrendered: bool = False

    def __str__(self) -> str:
        return f"{self.unit} {'surrenders' if self.surrendered else 'is eliminated'}."


class RallyAttempted(UnitEvent, frozen=True, tag="rally_attempted"):
    """`free` marks the ATTACKER's one Self-Rally of a MMC that has no such ability."""

    morale: int
    final: int
    rallied: bool
    modifiers: tuple[Modifier, ...] = ()
    free: bool = False
    level: tuple[Factor, ...] = ()

    fields_since = FrozenDict(level=2)

    def __str__(self) -> str:
        outcome = "rallies" if self.rallied else "does not rally"
        against = f"{self.final} against morale {self.morale}{itemised(self.modifiers)}"
        return f"{self.unit} {outcome}: {against}.{worked_out('Morale', self.level)}"


class RoutRepulsed(UnitEvent, frozen=True, tag="rout_repulsed"):
    """A routing unit has run into a concealed enemy in `at`, and its rout is over."""

    at: str

    def __str__(self) -> str:
        return f"{self.unit} is turned back from {self.at}, and its rout ends."


class WeaponPassed(UnitEvent, frozen=True, tag="weapon_passed"):
    """`unit` is the weapon; `other` is who has it now, or None once it is dropped."""

    other: str | None

    def __str__(self) -> str:
        return f"{self.other} takes {self.unit}." if self.other else f"{self.unit} is dropped."


class RecoveryAttempted(UnitEvent, frozen=True, tag="recovery_attempted"):
    final: int
    recovered: bool
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        outcome = "succeeds" if self.recovered else "fails"
        return f"{self.unit}'s Recovery {outcome}: {self.final} against 5{itemised(self.modifiers)}."


class RepairAttempted(UnitEvent, frozen=True, tag="repair_attempted"):
    repaired: bool

    def __str__(self) -> str:
        return f"{self.unit} is {'repaired' if self.repaired else 'not repaired'}."


class AmmoDepleted(UnitEvent, frozen=True, tag="ammo_depleted"):
    ammo: Ammo

    def __str__(self) -> str:
        return f"{self.unit} has no more {self.ammo} rounds."


_GAINS: dict[Trait, str] = {
    "once stunned": "adds 1 to its DRs from now on, for having been Stunned",
    "recalled": "is Recalled",
    "unconfirmed kill": "is an Unconfirmed Kill",
}


def _spoken(status: Status) -> str:
    return status.upper() if len(status) == 2 else status


# What is said of a key that has a value, and of one that has none.
_AMENDMENTS = {
    "at": ("is now in {}", "is now off the board"),
    "side": ("now belongs to the {} side", ""),
    "type": ("is now a {}", ""),
    "strength": ("is now a {}", "now has no printed strength"),
    "status": ("is now marked {}", "now has no markers"),
    "fired": ("is now marked {}", "now has no fire counter"),
    "enters": ("now enters on turn {}", "may now enter on any turn"),
    "held_by": ("is now held by {}", "is now held by nobody"),
    "aboard": ("is now aboard {}", "is no longer aboard"),
    "commander": ("now has a {} Armor Leader", "has no Armor Leader now"),
    "stealth": ("is now {}", "is now as stealthy as its kind"),
    "drive": ("is now {}", "now has no stated drive"),
    "armored": ("is now armored", "is now unarmored"),
    "traits": ("now has these traits: {}", "now has no traits"),
    "ammo": ("now has these Depletion numbers: {}", "now has no special rounds"),
}
_VALUES = {
    "smoke": "Smoke exponent", "half_squad": "half-squad", "rof": "ROF", "breakdown": "breakdown number",
    "repair": "repair number", "pp": "portage cost", "mp": "MP allowance", "dispenser": "smoke dispenser",
}  # fmt: skip


def _amendment(unit: Unit, key: str) -> str:
    value = getattr(unit, key)
    if key == "spent":
        return f"has now spent {value:g} {'MP' if unit.vehicle else 'MF'}"
    if key == "cloak":
        place = "in Cloaking counter" if unit.is_("cloaked") else "on a side record with"
        return f"is now {place} {value}" if value else "now stands for itself on the board"
    if isinstance(value, Depletion):
        value = ", ".join(f"{kind} {number}" for kind, number in asdict(value).items() if number is not None)
    elif isinstance(value, tuple):
        value = ("-" if key == "range" else ", ").join(map(str, value))
    name = _VALUES.get(key, key.replace("_", " "))
    given, lacking = _AMENDMENTS.get(key, (f"now has {{}} as its {name}", f"now has no {name}"))
    return given.format(value) if value else lacking
