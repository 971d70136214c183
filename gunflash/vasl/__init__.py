"""Reading the files of VASL, the program in which ASL is played online."""

from typing import Any


def find_board(*wanted: Any) -> Any:
    """As in `board_folders`, which is loaded only for a game on real boards."""
    from gunflash.vasl import board_folders

    return board_folders.find_board(*wanted)
