"""Every unit of a game by its id, and the lists of them that the rules ask for again and again."""

from functools import cached_property
from typing import Self

from gunflash_events.asl.unit import Status, Unit


class Roster(dict[str, Unit]):
    """Each list is made when first wanted, and kept until a unit is set or deleted. Nobody may change a list."""

    clear = pop = popitem = setdefault = update = __ior__ = None  # type: ignore[assignment]  # they would go unnoticed

    def __setitem__(self, name: str, unit: Unit) -> None:
        dict.__setitem__(self, name, unit)
        self.__dict__ = {}

    def __delitem__(self, name: str) -> None:
        dict.__delitem__(self, name)
        self.__dict__ = {}

    def copy(self) -> Self:
        """The two share their lists until either changes."""
        twin = type(self)(self)
        twin.__dict__ = self.__dict__
        return twin

    @cached_property
    def in_play(self) -> list[Unit]:
        return [unit for unit in self.values() if unit.in_play]

    @cached_property
    def on_board(self) -> list[Unit]:
        """Prisoners are left out."""
        return [unit for unit in self.in_play if unit.at and not unit.guard]

    @cached_property
    def by_status(self) -> dict[Status, list[Unit]]:
        marked: dict[Status, list[Unit]] = {}
        for unit in self.in_play:
            for status in {*unit.status}:
                marked.setdefault(status, []).append(unit)
        return marked
