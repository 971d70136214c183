"""What a game may offer besides its ruleset, in modules that are loaded only when they are wanted."""

from importlib import import_module
from importlib.util import find_spec
from typing import TypeVar

from gunflash_engine.ruleset import GAMES

T = TypeVar("T")


def extra(ruleset: str, module: str, name: str, default: T) -> T:
    """The function `name` of that module in the game's package, or `default` if the game has none."""
    path = f"{GAMES.get(ruleset)}.{module}"
    found: T = getattr(import_module(path), name, default) if ruleset in GAMES and find_spec(path) else default
    return found
