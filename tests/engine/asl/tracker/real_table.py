"""A player at a real table, who reads the list of chores and knows nothing else of the game."""

import re
from collections import Counter
from typing import NamedTuple

_COUNTER = (
    r"(?:(?P<owner>british|german) )?(?:(?P<face>full-strength|Dispersed|grenade|gray) )?(?P<kind>[A-Za-z ]+?)"
    r" in (?P<hex>-?[A-Z]+-?\d+)(?: at Level (?P<floor>\d))?"
)
_PICK = rf"(?:(?P<some>\d+) of )?the (?:(?P<there>\d+) )?{_COUNTER}"
_TAKE, _FLIP = re.compile(rf"Take off: {_PICK}\."), re.compile(rf"Flip: {_PICK}, to (?P<over>\S+)\.")
_LAY = re.compile(rf"(?:Lay|Put back): (?:(?P<number>\d+) )?{_COUNTER}\.")
_SET = re.compile(r"Set the (?P<marker>[^:]+): (?P<setting>.+)\.")


class Chit(NamedTuple):
    at: str
    kind: str
    owner: str | None = None
    face: str | None = None


class RealTable:
    """A line fails if it could mean more than one thing, or miscounts what is there."""

    def __init__(self):
        self.counters = Counter()
        self.markers = {"wind": "no wind", "NVR": "none", "dust": "none", "EC": "moderate"}

    def follow(self, lines):
        for line in lines:
            if said := _TAKE.fullmatch(line):
                self._pick_up(said)
            elif said := _FLIP.fullmatch(line):
                chit, number = self._pick_up(said)
                assert {chit.face, said["over"]} == {"full-strength", "Dispersed"}, line
                self.counters[chit._replace(face=said["over"])] += number
            elif said := _LAY.fullmatch(line):
                self.counters[_chit(said)] += int(said["number"] or 1)
            elif said := _SET.fullmatch(line):
                self.markers[said["marker"]] = said["setting"]
            else:
                assert not line.startswith(("Take off", "Flip", "Lay", "Put back", "Set the")), line

    def _pick_up(self, said):
        named = _chit(said)
        fitting = [chit for chit in self.counters if all(a in (None, b) for a, b in zip(named, chit, strict=True))]
        assert len(fitting) == 1, f"{said.string} There are {dict(self.counters)}"
        assert self.counters[fitting[0]] == int(said["there"] or 1), said.string
        number = int(said["some"] or said["there"] or 1)
        self.counters -= Counter({fitting[0]: number})
        return fitting[0], number


def _chit(said):
    return Chit(said["hex"] + (f"h{said['floor']}" if said["floor"] else ""), said["kind"], said["owner"], said["face"])
