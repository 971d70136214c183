"""An ASL scenario: its map, weather and special rules."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from gunflash_events import scenario
from gunflash_events.asl.boards import Fitting, Overlay
from gunflash_events.asl.unit import Direction, Small, Stealth, Unit
from gunflash_events.asl.victory import Victory
from gunflash_events.base import Event, Value
from gunflash_events.frozen import EMPTY, freeze_dicts

Terrain = Literal[
    "open ground", "woods", "brush", "grain", "orchard", "wooden building", "stone building", "wooden rubble",
    "stone rubble", "marsh", "water", "bridge", "footbridge", "gully", "shellholes", "crag", "sewer",
    "scrub", "hammada", "sand", "wadi", "graveyard", "sunken road", "elevated railroad", "sunken railroad",
]  # fmt: skip
Growth = Literal["woods", "brush", "orchard", "grain", "marsh", "crag"]
"""The second terrain of a hex: what lies in a Depression, or the woods around a building."""
Marking = Literal[
    "road", "paved road", "path", "stream", "dry stream", "deep stream", "flooded stream", "ford",
    "railroad", "embankment railroad", "factory", "hillock", "hillock summit", "deir", "high dune",
]  # fmt: skip
"""What a hex may have besides its terrain. A plain `railroad` is at ground level."""
Depth = Literal["dry", "shallow", "deep", "flooded"]
Weather = Literal[
    "clear", "overcast", "gusty", "mud", "rain", "heavy rain", "mist", "fog",
    "falling snow", "ground snow", "deep snow", "drifts", "extreme winter",
]  # fmt: skip
Ec = Literal["snow", "mud", "wet", "moist", "moderate", "dry", "very dry"]
Wind = Literal["none", "mild", "heavy"]
Dust = Literal["none", "light", "moderate", "heavy", "very heavy", "extremely heavy"]
Region = Literal["temperate", "north africa", "middle east", "mediterranean", "east africa", "pacific"]
Haze = Literal["none", "normal", "intense"]
Sun = Literal["none", "early morning", "late afternoon"]
Clouds = Literal["none", "scattered", "overcast"]
Moon = Literal["none", "half", "full"]
Edition = Literal["classic", "3.01"]
Level = Annotated[int, Meta(ge=-2, le=9)]
Hexes = tuple[str, ...]
Launcher = Literal["PSK", "BAZ43", "BAZ44", "BAZ45", "PIAT"]
ToHitRow = Annotated[tuple[Annotated[int, Meta(ge=0, le=12)], ...], Meta(min_length=1)]
"""To Hit numbers by range, from 0."""


class Conditions(Value, frozen=True):
    weather: tuple[Weather, ...] = ()
    """A list, or `"mud & overcast"`. By default it is clear. The key `rain = true` adds rain."""
    ec: Ec | None = None
    """The Environmental Conditions. By default they follow the weather, sun or dust, or else are Moderate. Whatever is
    stated, Mud makes them Mud; Deep Snow or Extreme Winter, Snow; rain or Ground Snow, Wet; and Falling Snow, Moist.
    `new` tells of such a change.
    """
    wind: Wind = "none"
    """The wind's force."""
    wind_to: Direction | None = None
    """The direction that it blows toward."""
    gusts: bool = False
    """Gusts are blowing in the opening Player Turn."""
    fog_level: Level = 0
    """The highest level that is in Fog."""
    fog_density: Annotated[int, Meta(ge=0, le=3)] = 0
    """Fog's Hindrance for each hex. In Fog, it is 1 by default."""
    dust: Dust = "none"
    """The density of desert dust."""
    region: Region | None = None
    """Where the battle is. By default it is `temperate`, or `north africa` if there is haze."""
    haze: Haze = "none"
    """Heat Haze."""
    sun: Sun = "none"
    """Sun Blindness."""
    steppe: bool = False
    """Steppe Terrain is in effect."""
    broken_terrain: bool = False
    """Broken Terrain is in effect."""
    bombardments: Small = 0
    """How many Bombardments come before play, for the Dust dr."""


class Night(Value, frozen=True):
    nvr: Annotated[int, Meta(ge=0, le=9)] | None = None
    """The Base NVR. With none, the DYO table sets it in setup; so a game with a `start` needs one."""
    clouds: Clouds = "none"
    """The Cloud Cover."""
    moon: Moon = "none"
    """The moon's phase. A new moon is `none`."""
    defender: str | None = None
    """The Scenario Defender, if the game names no `defender`. With neither, no side is Scenario Attacker or Defender.
    """
    shots_fired: bool = False
    """The conditions of E1.55 and E1.91 are met already. A Prep, First or Final Fire counter implies it."""
    starshells_fired: bool = False
    """A starshell or IR was fired in an earlier Player Turn."""
    recon: bool = False
    """The Scenario Attacker has a Recon dr."""
    kindling: bool = False
    """Kindling is allowed."""
    trip_flares: Small = 0
    """How many trip flares the Scenario Defender has."""


class HexFacts(Value, frozen=True):
    """What is in the hexes of a map, and on their hexsides."""

    columns: Annotated[int, Meta(ge=1, le=200)] = 33
    """The map's width. Columns run from A to Z, and then AA, BB and on."""
    rows: Annotated[int, Meta(ge=1, le=200)] = 10
    """The map's depth."""
    terrain: Mapping[Literal[Terrain, Marking], Hexes] = EMPTY
    """Hexes by terrain: `{ woods = ["C3:D4", "F6"] }`. The rest are Open Ground. A hex has one terrain from the chart,
    and may also be listed under a word that is not in it, such as `road` or `hillock`. List a stream or a ford under
    `gully` too, and a `factory` under a building. Road hexes, and rails with no line, join wherever they touch. A
    `path` changes no cost: use `pay N`.
    """
    levels: Mapping[Level, Hexes] = EMPTY
    """Hexes by level. The rest are at level 0."""
    floors: Mapping[Annotated[int, Meta(ge=0, le=3)], Hexes] = EMPTY
    """Building hexes by their number of upper floors. By default a building of one hex has none, one of several hexes
    has one, and one with a stairwell has two; and a hex has any floor that the scenario puts a piece on. Where this
    says nothing, an order may name any floor up to `h3`. That is `assumed`, and makes the building no higher an
    obstacle.
    """
    overgrown: Mapping[Growth, Hexes] = EMPTY
    """Hexes by their second terrain: what lies in a Depression, or the woods around a building. Listing a hex twice in
    `terrain` does the same. Costs and TEM add up.
    """
    stairwells: Hexes = ()
    """Hexes with a stairwell. A building with none has stairs in every hex."""
    buildings: tuple[Hexes, ...] = ()
    """Lists of hexes, to tell touching buildings apart. By default, touching hexes of one kind are one building."""
    walls: Hexes = ()
    """Hexsides with a wall."""
    hedges: Hexes = ()
    """Hexsides with a hedge."""
    bocage: Hexes = ()
    """Hexsides with bocage."""
    cliffs: Hexes = ()
    """Hexsides with a cliff."""
    roads: Hexes = ()
    """The chains that dirt roads run along."""
    paved_roads: Hexes = ()
    """The chains that paved roads run along."""
    plowed_roads: Hexes = ()
    """The chains of roads that are cleared of snow."""
    depressions: Hexes | None = None
    """The chains that gullies, streams and the like run along. A Depression hex that is in none joins all that it
    touches.
    """
    railroads: Hexes = ()
    """The chains that rails run along. They are at ground level, unless `terrain` lists a hex as another kind. Rails
    give no road bonus, no Dash and no help in pushing a Gun. Where a road crosses the same hexside, a unit takes the
    road.
    """
    rowhouse_walls: Hexes = ()
    """Hexsides with the black bar of a Rowhouse."""
    dune_crests: Hexes = ()
    """Hexsides with a Dune Crest."""
    gaps: Hexes = ()
    """Hexsides where a wall, hedge or bocage has a break. A road across one is a gap already."""

    def __post_init__(self) -> None:
        freeze_dicts(self)


class Survey(Value, frozen=True):
    """A real board's file, and what is in its hexes. `facts` has the board unturned, with A1 at its top left.

    Where the board's own names start further on, as with the second half of a double board, `first_hex` says so.
    `lacking` has the hexes with terrain that Gunflash lacks, by its name, and `unread` those where it has no name.
    """

    name: str
    version: str
    checksum: str
    facts: HexFacts
    first_hex: str = "A1"
    unread: Hexes = ()
    fitting: Fitting = Fitting()
    lacking: Mapping[str, Hexes] = EMPTY

    def __post_init__(self) -> None:
        freeze_dicts(self)


class Map(HexFacts, frozen=True):
    """`C3:E5` is a block of hexes, and `E5-E6` the hexside between two. A chain is written `E1-E5-H6`, where two hexes
    along the hex grain stand for all between.
    """

    desert: bool | Hexes = False
    """`true` if it is all Desert Board, or else the hexes that are. Real boards 25 to 31 are by default."""
    north: Literal["top", "bottom", "left", "right", "1", "2", "3", "4", "5", "6"] = "top"
    """The edge that is north, or its direction."""
    boards: tuple[tuple[str, ...], ...] = ()
    """Real boards, row by row, with `r` before one that is turned: `[["02"], ["r04"]]`. They set `columns` and `rows`,
    and the other keys make changes to them.
    """
    board_folder: str | None = None
    """Where the boards' files are, relative to the scenario. The log records its full path."""
    surveys: tuple[Survey, ...] = ()
    """Written by Gunflash: each real board's version and checksum, and what was read from it."""
    dense_jungle: Hexes = ()
    """Woods hexes that no smoke mortar fires from, and that in 3.01 no starshell or IR lights. In all else they are
    woods.
    """
    assumed_floors: Mapping[Annotated[int, Meta(ge=0, le=3)], Hexes] = EMPTY
    """Written by Gunflash: the `floors` that it took from where the pieces are, leaving out secret ones."""
    tracks: Hexes = ()
    """The chains that desert tracks run along."""
    stream_depth: Depth = "shallow"
    """The depth of every hex that is listed as a plain `stream`."""
    frozen: bool = False
    """Streams are frozen, and so dry, as they are wherever snow lies."""
    crops: str | Mapping[str, str] = EMPTY
    """The part of each real board that is in play: `"A-P"`, `"R-GG 1-5"`, or a table by board. As in VASL, the cut runs
    through the centres of the outer hexrows, and `6-10` keeps the half-hexes numbered 5 as its edge.
    """
    terrain_rules: tuple[str, ...] | Mapping[str, tuple[str, ...]] = ()
    """Changes to real boards, by VASL's names, such as `GrainToBrush`: a list, or a table by board."""
    overlays: tuple[Overlay, ...] = ()
    """The overlays on real boards, from the bottom up."""
    stated: tuple[str, ...] = ()
    """Real boards whose terrain is now all given, so that nothing on them is `unchecked`."""


class Group(Value, frozen=True):
    """Counters that set up in one area, or that enter together. It needs the full rules, and both sides see it."""

    forces: tuple[str, ...] = ()
    """The counters, as a card lists them: `["12x 4-6-7", "9-1", "4x LMG"]`."""
    setup: tuple[str, ...] = ()
    """The area in which they set up; by default, anywhere. Play does not begin until they have."""
    turn: scenario.Positive | None = None
    """The turn on which they enter. With an `edge`, it is 1 by default."""
    edge: tuple[str, ...] = ()
    """The area by which they enter, such as `"west numbered 1-5"`. With `setup` too, each may do either."""

    @property
    def enters(self) -> int | None:
        return self.turn or (1 if self.edge else None)


class Side(Group, frozen=True):
    """A side's part of the scenario card. `forces` and the keys that go with it need the full rules."""

    nationality: str | None = None
    """Whose counters it has. By default, the side's name says."""
    elr: Annotated[int, Meta(ge=0, le=5)] | None = None
    """Its ELR. With none, no unit is replaced."""
    san: Annotated[int, Meta(ge=0, le=7)] | None = None
    """Its Sniper Activation Number. Without the full rules, Gunflash only says when a sniper is due."""
    elite: bool = False
    """Its Depletion numbers are one higher."""
    wp: bool = False
    """Its squads have WP grenades, besides those that have them by nationality and date."""
    stealth: Stealth | None = None
    """By default, each unit's nationality and quality decide."""
    mol: bool = False
    """Its Infantry may use MOL."""
    no_quarter: bool = False
    """Its units never surrender."""
    underlined: bool = True
    """`false` if a special rule gives its ELR to those with underlined morale too (A19.132)."""
    friendly_edge: tuple[str, ...] = ()
    """The area by which its Recalled vehicles leave. By default, its `edge`."""
    groups: tuple[Group, ...] = ()
    """More forces, each with an area of its own."""
    reinforcements: tuple[Group, ...] = ()
    """More forces, each with its `turn`."""

    @property
    def order_of_battle(self) -> tuple[Group, ...]:
        """Its own forces, and then its other groups. A unit's `group` is a place in this."""
        return (self, *self.groups, *self.reinforcements)


class Settings(Value, frozen=True):
    """Points that the rules leave open. A ruling on one that is not given here is marked `assumed`."""

    night_blocks_los: bool | None = None
    """The night's +1 counts toward the +6 that blocks a LOS. Assumed true."""
    sun_zone: Annotated[int, Meta(ge=0, le=90)] | None = None
    """The Sun Blindness zone, in degrees either side of due east or west. Assumed 30."""
    thick_armor_drm: Annotated[int, Meta(ge=0, le=3)] | None = None
    """C1.55: the DRM of Area and OBA HE against an AFV whose every AF is 8 or more. Assumed 1."""
    gunshield_against_oba: bool | None = None
    """A gunshield counts against OBA, however the Gun faces. Assumed true."""
    close_terrain_case_c: bool | None = None
    """C5.3: woods, a building or rubble raise the Case B within Case C to +3. Assumed false."""
    floors_against_critical: bool | None = None
    """C3.71: the floors above a target keep their TEM against a Critical Hit by Indirect Fire. Assumed false."""
    latw_to_hit: Mapping[Launcher, ToHitRow] = EMPTY
    """To Hit numbers from range 0, in place of those on the counters: `{ PSK = [11, 9, 8, 7, 4] }`."""

    def __post_init__(self) -> None:
        freeze_dicts(self)


class Unapplied(Value, frozen=True):
    """A counter whose rules Gunflash lacks."""

    name: str
    """What it is, such as `Sangar`."""
    at: str
    """Its hex."""
    units: tuple[str, ...] = ()
    """Those that it goes along with. With none, it stays in its hex."""


class Scenario(scenario.Scenario, frozen=True, kw_only=True):
    date: str | None = None
    """`"1944-09"` or `"1944"`. It decides the seasons and who has WP. With no month, grain and orchards are in season.
    """
    edition: Edition = "classic"
    """The rulebook's edition."""
    rules: Literal["basic", "full"] = "basic"
    """With `full`, Gunflash resolves close combat, snipers and Heat of Battle itself, knows every nation's counters,
    and takes `forces`. `set rules full` switches a game that is under way.
    """
    defender: str | None = None
    """The Scenario Defender, who may Bore Sight."""
    dyo: bool = False
    """The conditions that the scenario leaves open are rolled in setup."""
    tracking: Literal["units", "counters"] = "units"
    """`counters` makes a tracker, in which a side and a place stand in for a unit."""
    los_checks: Literal["free", "after-fire"] = "free"
    """`after-fire` withholds the terrain's answer to a LOS until a shot is made (A6.11)."""
    conditions: Conditions = Conditions()
    """Weather, wind and dust."""
    night: Night | None = None
    """This table makes it night, even if it is empty."""
    map: Map = Map()
    """The terrain. By default it is one board of Open Ground."""
    side: Mapping[str, Side] = EMPTY
    """Each side's forces and ratings, by its name."""
    settings: Settings = Settings()
    """How points that the rules leave open are played."""
    victory: Victory | None = None
    """The Victory Conditions."""
    half_turn: bool = False
    """Only the side that moves first plays the last turn. Under the full rules, `turns = 5.5` is 6 turns and this."""
    hand_to_hand: bool = False
    """A special rule allows Hand-to-Hand close combat."""
    sets_up_first: str | None = None
    """That side sets up first, and neither sees the other do it. By default it is the `defender`. With neither key,
    both set up at once and in the open.
    """
    briefing: str = ""
    """Text for both players."""
    special_rules: tuple[str, ...] = ()
    """Texts for both players, who apply them."""
    unapplied: tuple[Unapplied, ...] = ()
    """Counters that have no effect. A ruling that meets one is `unchecked`."""
    types: Mapping[str, Unit] = EMPTY
    """Counters that are described once, by name, with a unit's keys but no `id` or `side`. It needs the full rules."""

    @property
    def full(self) -> bool:
        return self.rules == "full"

    @property
    def ends_midway(self) -> bool:
        return self.half_turn

    @property
    def year(self) -> int | None:
        return int(self.date[:4]) if self.date else None

    @property
    def month(self) -> int | None:
        return int(self.date[5:7]) if self.date and self.date[5:] else None

    @property
    def scenario_defender(self) -> str | None:
        return (self.night and self.night.defender) or self.defender

    @property
    def first_to_set_up(self) -> str | None:
        return self.sets_up_first or self.scenario_defender


class SideAmended(Event, frozen=True, tag="side_amended"):
    """A side's `elr` or `san` as it now stands in play."""

    side: str
    key: Literal["elr", "san"]
    value: int

    def __str__(self) -> str:
        return f"The {self.side} {self.key.upper()} is {self.value}."


class FullRulesAdopted(Event, frozen=True, tag="full_rules_adopted"):
    since = 2

    def __str__(self) -> str:
        return "From here on, the game is played under the full rules."


class GameCreated(scenario.GameCreated, frozen=True, tag="game_created"):
    scenario: Scenario
