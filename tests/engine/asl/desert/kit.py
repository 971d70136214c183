"""A dry day in North Africa, on Desert Boards."""

from tests.asl import asl


def desert(*units, phase="PFPh", conditions=None, ground=None, **scenario):
    """`conditions` and `ground` add to the scenario's conditions and map."""
    conditions = {"ec": "dry", "region": "north africa"} | (conditions or {})
    plan = {"desert": True, "rows": 50} | (ground or {})
    scenario = {"sides": ("british", "german"), "date": "1942-06", "turns": 10} | scenario
    return asl(*units, phase=phase, conditions=conditions, map=plan, **scenario)


def dusty(density, *units, conditions=None, **scenario):
    return desert(*units, conditions={"dust": density} | (conditions or {}), **scenario)


def terms(ruling):
    return [(term.rule, term.drm) for term in ruling.modifiers]
