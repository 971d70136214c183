"""A night position: the Germans move first, and with `defended` they attack a Russian Scenario Defender."""

from tests.asl import asl

ASTRAY_SOUTH = "roll movement=6,6 straying=4,1"


def dark(*units, nvr=3, night=None, **scenario):
    keys = {"sides": ("german", "russian"), "turn": 2, "night": {"nvr": nvr} if nvr is not None else {}}
    keys["night"] |= night or {}
    return asl(*units, **keys | scenario)


def defended(*units, night=None, **scenario):
    return dark(*units, night={"defender": "russian"} | (night or {}), **scenario)


def cloaked(unit, **keys):
    return unit | {"status": ["cloaked"]} | keys


def concealed(unit):
    return unit | {"status": ["concealed"]}


def terrain(**kinds):
    return {"terrain": {kind.replace("_", " "): hexes.split() for kind, hexes in kinds.items()}}
