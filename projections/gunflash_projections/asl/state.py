"""The whole state of an ASL game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from gunflash_events.asl.combat import UnitFired
from gunflash_events.asl.scenario import Scenario
from gunflash_projections.asl.aiming import Aiming
from gunflash_projections.asl.batteries import Batteries
from gunflash_projections.asl.board import Board
from gunflash_projections.asl.card import Card
from gunflash_projections.asl.charges import Charges
from gunflash_projections.asl.close_combats import CloseCombats
from gunflash_projections.asl.control import Control
from gunflash_projections.asl.damage import Damage
from gunflash_projections.asl.driving import Driving
from gunflash_projections.asl.dust import Dust
from gunflash_projections.asl.encirclement import Encirclement
from gunflash_projections.asl.fate import Fate
from gunflash_projections.asl.fires import Fires
from gunflash_projections.asl.firing import Firing
from gunflash_projections.asl.illumination import Illumination
from gunflash_projections.asl.loads import Loads
from gunflash_projections.asl.map import real_boards
from gunflash_projections.asl.map.hexmap import HexMap
from gunflash_projections.asl.masks import Masks
from gunflash_projections.asl.mounts import Mounts
from gunflash_projections.asl.moves import Moves
from gunflash_projections.asl.night import Night
from gunflash_projections.asl.points import Points
from gunflash_projections.asl.quarter import Quarter
from gunflash_projections.asl.sides import Sides
from gunflash_projections.asl.smoke import Smoke
from gunflash_projections.asl.snipers import Snipers
from gunflash_projections.asl.so_far import FACTS
from gunflash_projections.asl.tank_hunts import TankHunts
from gunflash_projections.asl.walls import Walls
from gunflash_projections.asl.weather import Weather
from gunflash_projections.state import State


@dataclass(repr=False)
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
    night: Night = field(default_factory=Night)
    illumination: Illumination = field(default_factory=Illumination)
    dust: Dust = field(default_factory=Dust)
    card: Card = field(default_factory=Card)
    close_combats: CloseCombats = field(default_factory=CloseCombats)
    fate: Fate = field(default_factory=Fate)
    quarter: Quarter = field(default_factory=Quarter)
    snipers: Snipers = field(default_factory=Snipers)
    control: Control = field(default_factory=Control)
    points: Points = field(default_factory=Points)
    encirclement: Encirclement = field(default_factory=Encirclement)
    walls: Walls = field(default_factory=Walls)
    charges: Charges = field(default_factory=Charges)
    aiming: Aiming = field(default_factory=Aiming)
    damage: Damage = field(default_factory=Damage)
    batteries: Batteries = field(default_factory=Batteries)
    loads: Loads = field(default_factory=Loads)
    driving: Driving = field(default_factory=Driving)
    mounts: Mounts = field(default_factory=Mounts)
    tank_hunts: TankHunts = field(default_factory=TankHunts)
    facts: ClassVar = FACTS

    def __post_init__(self) -> None:
        self.board.viewer, self.board.read_board = self.viewer, self.read_board

    @property
    def map(self) -> HexMap:
        return self.board.map

    def showable(self) -> "AslState":
        """This state; or if a board's file is missing, a copy that gets by without it."""
        if not real_boards.missing(self.map):
            return self
        twin = self.copy()
        twin.board.do_without_artwork()
        return twin

    @property
    def full(self) -> bool:
        return self.card.full

    @property
    def classic(self) -> bool:
        return self.scenario.edition == "classic"

    @property
    def lit(self) -> Mapping[str, int]:
        """The Illuminated Locations, each with the event that lights it. By day there are none."""
        return self.illumination.lit(self.map, self.fires, self.dust.density) if self.night.dark else {}

    @property
    def shots_this_phase(self) -> list[UnitFired]:
        return [shot.fired for shot in self.firing.shots if shot.phase == self.clock.phase]

    @property
    def staged_setup(self) -> bool:
        """Whether the sides set up in turn, out of each other's sight."""
        return self.scenario.first_to_set_up is not None
