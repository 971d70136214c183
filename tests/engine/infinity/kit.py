"""A small game of Infinity: a monk with smoke grenades, and three riflemen who look west at him."""

from tests.table import Table

MONK = {"side": "yu jing", "at": [10, 20], "facing": 0, "bs": 11, "ph": 13, "wip": 14, "weapons": ["smoke grenades"]}
RIFLEMAN = {"side": "panoceania", "facing": 180, "bs": 12, "ph": 10, "wip": 12, "arm": 1, "weapons": ["combi rifle"]}
UNITS = {
    "monk": MONK,
    "ally": MONK | {"at": [2, 40], "weapons": ["rifle"]},
    "f1": RIFLEMAN | {"at": [22, 20]},
    "f2": RIFLEMAN | {"at": [22, 23]},
    "f3": RIFLEMAN | {"at": [15, 18], "facing": 0},
}


def yard(active="yu jing", phase="orders", measured=True, scenario=(), **changes):
    """Each keyword changes a trooper, or adds one; None drops a key. Unless `measured`, nobody has coordinates."""
    units = [
        {"id": name} | UNITS.get(name, {}) | ({} if measured else {"at": None}) | changes.get(name, {})
        for name in UNITS | changes
    ]
    return Table(
        ruleset="infinity",
        sides=["yu jing", "panoceania"],
        start={"attacker": active, "phase": phase},
        units=[{key: value for key, value in unit.items() if value is not None} for unit in units],
        **dict(scenario),
    )


def zone(kind, at=(18, 20), **keys):
    """Scenario keys for a zone, by default across the line from the monk to f1."""
    return {"counters": [{"type": kind, "at": at, **keys}]}


def needs(events, unit):
    """The Success Value of a trooper's roll."""
    (value,) = (event.value for event in events.all("skill_rolled") if event.unit == unit)
    return value


def hits(events):
    return {(event.by, event.unit): (event.hits, event.criticals) for event in events.all("unit_hit")}
