"""What a VASL log says besides its dice and phases."""

from gunflash_events import scenario
from gunflash_events.base import Event


class GameCreated(scenario.GameCreated, frozen=True, tag="game_created"):
    """The scenario's `sides` are the players who appear in the files."""

    def __str__(self) -> str:
        return f"{self.scenario.title}: {', '.join(self.scenario.sides)}."


class FileImported(Event, frozen=True, tag="file_imported"):
    """Of its `entries`, `repeated` were in an earlier file, and `unread` are commands of no interest here."""

    name: str
    saved: str | None
    version: str | None
    entries: int
    repeated: int
    unread: int

    def __str__(self) -> str:
        facts = [self.saved and f"saved {self.saved}", self.version and f"VASL {self.version}"]
        facts += [f"{self.entries} entries", (self.repeated and f"{self.repeated} of them already read") or None]
        return f"From {self.name}: {', '.join(filter(None, facts))}."


class DiceCounted(Event, frozen=True, tag="dice_counted"):
    """VASL's running count and mean of a player's DR, or dr, since he started it. It follows the roll."""

    by: str
    dice: int
    total: int
    count: int
    mean: float

    def __str__(self) -> str:
        return f"By VASL's count, that is {self.by}'s {'DR' if self.dice == 2 else 'dr'} number {self.count}."


class ExtensionRolled(Event, frozen=True, tag="extension_rolled"):
    """Dice thrown by an extension's button, which VASL's own counters leave out."""

    by: str
    dice: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.by} rolls {len(self.dice)}d6: {','.join(map(str, self.dice))}."


class ChatTyped(Event, frozen=True, tag="chat_typed"):
    by: str
    text: str

    def __str__(self) -> str:
        return f"{self.by}: {self.text}"


class MoveReported(Event, frozen=True, tag="move_reported"):
    piece: str
    origin: str
    to: str

    def __str__(self) -> str:
        return f"{self.piece} moves from {self.origin} to {self.to}."


class ReportMade(Event, frozen=True, tag="report_made"):
    """Any other line of VASL's own, such as a LOS check or a flipped counter."""

    text: str

    def __str__(self) -> str:
        return f"VASL: {self.text}"


class EntryUndone(Event, frozen=True, tag="entry_undone"):
    """VASL's undo. What it took back stays in the log; if that is in these files, it is among the `causes`."""

    text: str
    roll: bool = False

    def __str__(self) -> str:
        return f"Undone in VASL: {self.text}"
