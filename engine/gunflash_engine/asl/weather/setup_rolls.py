"""The order that rolls a DYO scenario's conditions."""

from collections.abc import Callable

from gunflash_engine.asl.turn import Turn
from gunflash_engine.asl.weather import dyo
from gunflash_engine.order import Order, one_of
from gunflash_engine.verb import verb


def _ec(turn: Turn) -> None:
    if dyo.weather_decides_ec(turn):
        turn.notice(f"The weather makes EC {turn.weather.ec}, so they are not rolled.")
    else:
        dyo.roll_ec(turn)


_CHARTS: dict[str, Callable[[Turn], None]] = {"weather": dyo.roll_weather, "ec": _ec, "wind": dyo.roll_wind}


@verb("dyo [weather] [ec] [wind]", "E3")
def roll_conditions(turn: Turn, order: Order) -> None:
    """Roll the conditions named, or all of them, on the DYO charts."""
    named = [one_of(word, "a DYO chart", _CHARTS) for word in order.rest()] or list(_CHARTS)
    if named != ["wind"]:
        dyo.month(turn, "E3")
    for name, roll in _CHARTS.items():
        if name in named:
            roll(turn)
