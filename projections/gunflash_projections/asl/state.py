"""The whole state of an ASL game."""

from dataclasses import dataclass, field

from gunflash_events.asl.scenario import Scenario
from gunflash_projections.asl.board import Board
from gunflash_projections.asl.fires import Fires
from gunflash_projections.asl.firing import Firing
from gunflash_projections.asl.hexmap import HexMap
from gunflash_projections.asl.masks import Masks
from gunflash_projections.asl.moves import Moves
from gunflash_projections.asl.sides import Sides
from gunflash_projections.asl.smoke import Smoke
from gunflash_projections.asl.weather import Weather
from gunflash_projections.state import State


@dataclass
class AslState(State):
    scenario: Scenario
    board: Board = field(default_factory=Board)
    weather: Weather = field(default_factory=Weather)
    smoke: Smoke = field(default_factory=Smoke)
    fires: Fires = field(default_factory=Fires)
    masks: Masks = field(default_factory=Masks)
    sides: Sides = field(default_factory=Sides)
    moves: Moves = field(default_factory=Moves)
    firing: Firing = field(default_factory=Firing)

    def __post_init__(self) -> None:
        self.board.viewer = self.viewer

    @property
    def map(self) -> HexMap:
        return self.board.map

    @property
    def classic(self) -> bool:
        return self.scenario.edition == "classic"
