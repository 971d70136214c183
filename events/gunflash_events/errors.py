"""Input that cannot be used, and the hints that help to mend it."""

from collections.abc import Iterable


class Unusable(Exception):
    """A file or a typed order cannot be understood. The message names the cause."""


class Missing(Unusable):
    """A file of the user's that the game leans on, such as a board, is not to be found. The log itself is sound."""


class Damaged(Unusable):
    """A log fails its checks at `line`, counted from 1."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


def nearest(word: str, known: Iterable[str]) -> str:
    """A sentence to append to an error: the closest valid word, or all of them if they are few."""
    from difflib import get_close_matches

    spellings = {name.casefold(): name for name in known}
    if close := get_close_matches(word.casefold(), spellings, n=1, cutoff=0.6):
        return f" Did you mean '{spellings[close[0]]}'?"
    if 0 < len(spellings) <= 16:
        return f" Choose from: {', '.join(spellings.values())}."
    return ""
