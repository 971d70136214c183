"""Searching and Mopping Up."""

from gunflash_events.base import Event, Modifier, itemised


class SearchRolled(Event, frozen=True, tag="search_rolled"):
    """The `final` dr is how many of the `accessible` hexes, besides their own, the units must leave out."""

    units: tuple[str, ...]
    accessible: int
    final: int
    modifiers: tuple[Modifier, ...] = ()

    since = 2

    @property
    def reach(self) -> int:
        return max(0, self.accessible - max(0, self.final))

    def __str__(self) -> str:
        roll = f"The Search dr of {' and '.join(self.units)} is {self.final}{itemised(self.modifiers)}"
        return f"{roll}, which leaves {self.reach} of the {self.accessible} Accessible hexes."


class MoppedUp(Event, frozen=True, tag="mopped_up"):
    """An attempt, on the building of these hexes."""

    side: str
    hexes: tuple[str, ...]

    since = 2
    commits = True

    def __str__(self) -> str:
        return f"The {self.side} side Mops Up the building in {', '.join(self.hexes)}."


class BuildingSecured(Event, frozen=True, tag="building_secured"):
    side: str
    at: str

    since = 2

    def __str__(self) -> str:
        return f"Nothing is left concealed in building {self.at}: the {self.side} side has secured it."


class SearchCasualtyRolled(Event, frozen=True, tag="search_casualty_rolled"):
    final: int
    hit: bool
    modifiers: tuple[Modifier, ...] = ()

    since = 2

    def __str__(self) -> str:
        outcome = "Casualty Reduction" if self.hit else "no effect"
        return f"The Casualty dr is {self.final}{itemised(self.modifiers)}: {outcome}."
