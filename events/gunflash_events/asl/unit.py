"""A unit or weapon: what is printed on its counter, and how it stands."""

from typing import Annotated, Literal

from msgspec import Meta

from gunflash_events.base import Number, Value

Small = Annotated[int, Meta(ge=0, le=500)]
Direction = Annotated[int, Meta(ge=1, le=6)]

UnitType = Literal[
    "squad", "half-squad", "crew", "leader", "hero", "mg", "mortar", "gun", "sw", "vehicle", "dummy", "cloak",
    "ft", "dc",
]  # fmt: skip
Status = Literal[
    "broken", "pinned", "ti", "cx", "concealed", "hidden", "cloaked", "dm", "berserk", "melee", "eliminated",
    "exited", "wounded", "disrupted", "entrenched", "wired", "malfunctioned", "dismantled",
    "ce", "motion", "bogged", "immobilized", "stunned", "shocked", "abandoned",
    "prisoner", "unarmed", "heroic", "reduced", "wall advantage", "limbered", "bu",
]  # fmt: skip
Trait = Literal[
    "assault fire", "underlined", "self-rally", "fanatic", "wp", "winter camouflage", "cavalry",
    "free to move", "commando", "ranger", "anzac", "gurkha", "partisan",
    "captured", "short barrel", "long barrel", "very long barrel", "emplaced",
    "open-topped", "main armament", "radio", "armor leader", "towing", "animal-drawn",
    "low ground pressure", "high ground pressure",
    "spraying fire", "commissar", "ss", "nkvd", "marine", "assault engineer", "mol",
    "gunshield", "red cs", "stabilized", "red to hit", "no if", "circled b", "aa",
    "once stunned", "recalled", "unconfirmed kill", "circled m", "limbers",
    "field phone", "battalion mortar", "plentiful ammo", "scarce ammo", "red mp", "heavy truck", "lower case cs",
    "unknown",
]  # fmt: skip
FireCounter = Literal[
    "prep fire", "opportunity fire", "first fire", "final fire", "no fire", "bounding fire", "intensive fire",
]  # fmt: skip
Quality = Literal["elite", "1st line", "2nd line", "green", "conscript"]
Stealth = Literal["lax", "normal", "stealthy"]
Ammo = Literal["smoke", "wp", "ir", "apcr", "apds", "heat", "ap", "he"]
Turret = Literal["NT", "T", "ST", "RST", "1MT"]
Drive = Literal["tracked", "half-tracked", "wheeled"]
Printed = Literal[
    "armor", "gun", "mgs", "mp", "drive", "turret", "rof", "size", "capacity", "pp", "range", "manhandling", "caliber",
    "contact",
]  # fmt: skip


class Depletion(Value, frozen=True):
    """The Depletion number of each special round that a weapon still has. AP and HE are unlimited unless listed."""

    smoke: Small | None = None
    """Smoke."""
    wp: Small | None = None
    """White Phosphorus."""
    ir: Small | None = None
    """Illuminating Rounds."""
    apcr: Small | None = None
    """APCR. This and those below need the full rules."""
    apds: Small | None = None
    """APDS."""
    heat: Small | None = None
    """HEAT."""
    ap: Small | None = None
    """AP, or 0 if it has none."""
    he: Small | None = None
    """HE, or 0 if it has none."""


class Unit(Value, frozen=True, cache_hash=True):
    """A unit or a weapon. Under the full rules, its nation's charts come before any default."""

    id: str
    """One word that starts with a letter, and is no word that orders use."""
    side: str
    """The side that it belongs to."""
    type: UnitType
    """The full rules add `ft`, `dc`, names such as `LMG` and the scenario's own types; and they can tell it from
    `strength`.
    """
    at: str | None = None
    """Its Location, or none off the board. Infantry that start on a foxhole, trench or pillbox are in it; under the
    full rules, a pillbox must have room and not be the enemy's.
    """
    strength: str | None = None
    """As printed: `"4-6-7"`, `"9-1"`, or a MG's FP and range, `"5-12"`. Infantry need it, and so does a MG with no
    name.
    """
    status: tuple[Status, ...] = ()
    """How it stands. `wired` is on top of wire. `prisoner`, `unarmed`, `heroic` (a leader), `reduced` (Japanese),
    `limbered` and `wall advantage` need the full rules. A status, a trait or a fire counter can also be a key: `dm =
    true`.
    """
    spent: Number = 0
    """The MF or MP that it has used in this Player Turn."""
    fired: FireCounter | None = None
    """Its fire counter, which `status` takes too."""
    traits: tuple[Trait, ...] = ()
    """What else is true of it. `free to move` is for the night. An `unknown` Dummy or Cloaking counter is a "?" whose
    contents are not given: it plays as a Dummy, and rulings on it are `unchecked`. On a radio, `plentiful ammo` adds a
    black chit and `scarce ammo` a red one; a `battalion mortar` keeps Contact at -2; and a `field phone` stays behind
    if its holder moves.
    """
    enters: Small | None = None
    """The first turn on which it may come on. By default, any."""
    # Infantry
    smoke: Small | None = None
    """The smoke exponent, or 0 for none."""
    quality: Quality | None = None
    """Its class, and that word is taken as the key too. By default its strength decides."""
    broken_morale: Small | None = None
    """The morale of its broken side. By default its strength decides, or else it is as when unbroken."""
    half_squad: str | None = None
    """The strength of its half-squad. By default its own strength decides, or else that has half its FP."""
    stealth: Stealth | None = None
    """By default, its side's."""
    cloak: str | None = None
    """What stands for it on the board: its Cloaking counter, or the MMC that it is on a side record with."""
    # Weapons
    held_by: str | None = None
    """The Infantry of its side that hold this weapon. It then needs no `at`."""
    rof: Small = 0
    """A weapon's Rate of Fire."""
    breakdown: Small = 12
    """The B#, or the X# of a FT or DC."""
    repair: Small | None = None
    """The R#. By default it is 1, or a MG's ROF if that is more."""
    pp: Small = 0
    """Portage points. A Gun with none cannot be carried."""
    ammo: Depletion | None = None
    """Its special ammunition: `{ smoke = 8, wp = 7 }`. A radio's battery has HE and the rounds listed; by default, all.
    """
    range: tuple[Small, Small] | None = None
    """The least and the greatest range of ordnance. By default, any."""
    caliber: Small | None = None
    """In mm. It gives the FP of HE. A radio's is that of its battery."""
    # Vehicles
    drive: Drive | None = None
    """How a vehicle moves. By default it is wheeled."""
    mp: Small | None = None
    """A vehicle's MP. With none, the players keep to the limit."""
    armored: bool = False
    """It is an AFV. It starts BU, unless it is open-topped or has the status `ce`."""
    facing: Direction | None = None
    """The first, clockwise, of the two directions in its Covered Arc. With none, the players keep track of it."""
    dispenser: str | None = None
    """Its smoke dispenser, as printed: `"sD7"`, `"sP5"`, `"sM8"`, `"sN7/9"`."""
    # Prisoners
    guard: str | None = None
    """The enemy unit whose prisoner it is. It then needs no `at`."""
    # Where its side and its strength do not tell which counter it is
    nationality: str | None = None
    """Under the full rules, whose counter it is. By default, its side's."""
    squad: str | None = None
    """The strength of the squad that it is or came from, if other squads have the same half-squad."""
    # One of a card's forces
    group: Small | None = None
    """Written by Gunflash: the group of its side's forces that it came from."""
    # Guns and armor, as printed
    gun: str | None = None
    """As printed: `"75L"`, `"75*"`, `"20L(4)"`. For a MG that is the MA, `"AAMG"` or the like; for a `sw`, `"ATR"`,
    `"PSK"`, `"PIAT"`, or `"BAZ43"` to `"BAZ45"`. This and the keys below need the full rules.
    """
    armor: str | None = None
    """Front and side: `"8/3"`. Write `(8)` if circled and `[3]` if boxed. A final `*` is an unarmored rear, and `*T`
    the turret's alone.
    """
    mgs: str | None = None
    """Bow, coaxial and AA: `"3/5"`, `"-/-/3"`. A vehicle with neither this nor a `gun` is unarmed."""
    turret: Turret = "NT"
    """The kind of turret. `T` is also a Gun's 360° mount."""
    turret_facing: Direction | None = None
    """By default, as `facing`."""
    size: Annotated[int, Meta(ge=-2, le=2)] = 0
    """The To Hit DRM for its size."""
    cs: Small | None = None
    """The CS#. With none, the players roll for the crew."""
    tk: Small | None = None
    """The Basic TK# of its AP. By default the tables give it."""
    reverse: Annotated[int, Meta(ge=1, le=9)] | None = None
    """The multiple of a vehicle's costs in Reverse, where its counter prints one. By default its `drive` decides."""
    commander: Annotated[str, Meta(pattern="^[0-9]{1,2}[-+][0-9]$")] | None = None
    """A vehicle's Armor Leader, as printed: `"9-1"`."""
    model: str | None = None
    """Written by Gunflash: the scenario's type that it was made from."""
    lacks: tuple[Printed, ...] = ()
    """Keys that are printed on its counter but not known, as in a unit from a VASL save. An order that needs its `gun`,
    `mgs`, `armor`, `capacity`, `caliber` or `contact` is refused, and asks for it. A ruling that needs any other is
    made on a guess, and is `unchecked`. Giving a value takes it off this list.
    """
    # Passengers and Riders
    capacity: Small = 0
    """A vehicle's PP for Passengers."""
    aboard: str | None = None
    """The vehicle that carries it, or that tows this Gun. It then needs no `at`."""
    manhandling: Small | None = None
    """A Gun's M#."""
    tows: Small | None = None
    """A vehicle's T#."""
    # Radios
    contact: Small | None = None
    """The Radio Contact number, which makes a `sw` a radio."""
    chits: tuple[Small, Small] | None = None
    """The black and the red chits in a radio's whole draw pile. By default, its nation's."""
    observer: str | None = None
    """The hex of a radio's Offboard Observer (C1.63). Nobody holds that radio."""
    observer_level: Annotated[int, Meta(ge=-2, le=9)] | None = None
    """That Observer's level."""

    @property
    def mmc(self) -> bool:
        return self.type in ("squad", "half-squad", "crew")

    @property
    def smc(self) -> bool:
        return self.type in ("leader", "hero")

    @property
    def infantry(self) -> bool:
        return self.mmc or self.smc

    @property
    def on_foot(self) -> bool:
        """Infantry, and the counters that move like it."""
        return self.infantry or self.type in ("dummy", "cloak")

    @property
    def weapon(self) -> bool:
        return self.type in ("mg", "mortar", "gun", "sw", "ft", "dc")

    @property
    def vehicle(self) -> bool:
        return self.type == "vehicle"

    @property
    def drives_on(self) -> Drive:
        """Rules read this and not `drive`: a vehicle that states none is wheeled."""
        return self.drive or "wheeled"

    @property
    def buttoned_up(self) -> bool:
        return self.armored and "ce" not in self.status

    @property
    def in_play(self) -> bool:
        return "eliminated" not in self.status and "exited" not in self.status

    def is_(self, *statuses: Status) -> bool:
        """Whether it has any of these."""
        for status in self.status:  # noqa: SIM110  (the rules ask nothing oftener, and `any` takes thrice as long)
            if status in statuses:
                return True
        return False

    def has(self, *traits: Trait) -> bool:
        return bool(self.traits) and not {*traits}.isdisjoint(self.traits)
