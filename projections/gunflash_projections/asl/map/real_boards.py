"""The real boards under a map: finding their files, and what is done with or without them."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from gunflash_events.errors import Missing
from gunflash_projections.asl.map import sightlines
from gunflash_projections.asl.map.hexmap import HexMap
from gunflash_projections.asl.map.layout import LaidBoard

if TYPE_CHECKING:
    from gunflash_projections.asl.map.artwork import Artwork
    from gunflash_projections.asl.map.fitted import FittedBoard, Picture


def file_of(hexmap: HexMap, board: LaidBoard) -> "FittedBoard":
    """The very file that the game began with; or `Missing`, which says what to do."""
    survey = board.survey
    found: FittedBoard = hexmap.read_board(survey.fitting.copy_of or survey.name, hexmap.plan.board_folder, survey)
    return found


def missing(hexmap: HexMap) -> str | None:
    """Why LOS cannot be traced on some part of the map."""
    try:
        for board in hexmap.layout.boards:
            file_of(hexmap, board)
    except Missing as error:
        return str(error)
    return None


def pictures(hexmap: HexMap) -> Iterator[tuple[LaidBoard, "Picture"]]:
    """Each board with its picture and then those of its overlays, if every board has one."""
    files = {board: file_of(hexmap, board) for board in hexmap.layout.boards if hexmap.traced}
    if all(file.image for file in files.values()):
        yield from ((board, picture) for board, file in files.items() for picture in file.pictures())


@lru_cache(maxsize=32)
def sightlines_on(hexmap: HexMap, *, low_obstacles: bool = True) -> "sightlines.Sightlines":
    if not hexmap.traced:
        return sightlines.DrawnSightlines(hexmap, low_obstacles=low_obstacles)
    from gunflash_projections.asl.map.tracing import BoardSightlines

    return BoardSightlines(hexmap, partial(_artwork, hexmap), low_obstacles=low_obstacles)


def _artwork(hexmap: HexMap, board: LaidBoard) -> "Artwork":
    return file_of(hexmap, board).artwork
