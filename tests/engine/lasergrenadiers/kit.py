"""Red's r1 at 5,10 faces blue's b1 at 30,10. Red's gas kills, and blue's knocks out."""

from tests.table import Table

WARHEADS = {"red": {"agent": "lethal"}, "blue": {"agent": "incapacitating"}}


def piece(name, at=None, **keys):
    entry = {"id": name, "side": "red" if name[0] == "r" else "blue", "at": at, "penetrated_on": "1-4"} | keys
    return {key: value for key, value in entry.items() if value is not None}


def cloud(kind, at=None, **keys):
    return {"type": kind, "area": 5, "owner": "red"} | ({"at": at} if at else {}) | keys


def game(*units, **keys):
    units = {unit["id"]: unit for unit in (piece("r1", [5, 10]), piece("b1", [30, 10]), *units)}
    usual = {"ruleset": "lasergrenadiers", "sides": ["red", "blue"], "start": {"phase": "initiative"}, "side": WARHEADS}
    return Table(**usual | {"units": list(units.values())} | keys)


def gassed(*units, **keys):
    """With red's gas1 over b1."""
    return game(*units, counters=[cloud("gas", [30, 10], **keys)])


def rule(refusal):
    return refusal.rule.removeprefix("lasergrenadiers.")
