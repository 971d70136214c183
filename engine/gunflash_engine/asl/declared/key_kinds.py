"""What the keys of `set` and `place` name, where a scenario's types say only that it is text or a number."""

from typing import get_args

from msgspec.structs import replace

from gunflash_engine.asl.draft import names
from gunflash_engine.asl.draft.slot_kinds import DIRECTION, FACING, LOCATION, UNIT, facing_of
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.scenario.entries import Counter
from gunflash_engine.kit import kinds
from gunflash_engine.kit.keys import Keys, one_word
from gunflash_engine.kit.kinds import Kind
from gunflash_events.asl.scenario import Conditions
from gunflash_events.asl.unit import Unit, UnitType

_PRINTED = ("strength", "half_squad", "squad", "gun", "armor", "mgs", "commander", "dispenser", "nationality", "model")


def _as_printed(key: str) -> list[Kind[str]]:
    """What is on a counter that is in the game already, or anything else."""

    def in_the_game(turn: Turn) -> list[str]:
        printed = (getattr(names.unit(turn, name), key) for name in names.known_ids(turn))
        return sorted({one_word(value) for value in printed if value})

    return [replace(kinds.any_of(()), values=in_the_game), kinds.name(key.upper(), "what is printed")]


UNIT_KEYS = Keys(
    Unit,
    {
        "id": [kinds.new_name("unit")],
        "side": [kinds.NAMED_SIDE],
        **{key: [LOCATION] for key in ("at", "observer")},
        **{key: [UNIT] for key in ("held_by", "aboard", "guard", "cloak")},
        **{key: [FACING] for key in ("facing", "turret_facing")},
        **{key: _as_printed(key) for key in _PRINTED},
    },
    kept=("strength", "guard"),
)
CONDITION_KEYS = Keys(Conditions, {"wind_to": [DIRECTION]})


def keys_of(piece: str) -> Keys:
    """Those of a type of unit or counter."""
    if piece in get_args(UnitType):
        return UNIT_KEYS
    named: dict[str, Kind[object]] = {
        "owner": kinds.NAMED_SIDE,
        "drift_from": LOCATION,
        "vehicle": UNIT,
        "facing": facing_of(piece),
    }
    return Keys(Counter, {key: [kind] for key, kind in named.items()})
