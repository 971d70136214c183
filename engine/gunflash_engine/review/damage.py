"""When a log's hashes hold and yet its game cannot be worked with: which line is to blame.

Opening judges nothing, so a line that was edited and sealed again can leave a position that no rule foresees.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from gunflash_engine.judging import opening
from gunflash_engine.kit.document import Document
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.session.play import Play
from gunflash_events.errors import Damaged, Unusable


@contextmanager
def inquest(plays: Sequence[Play]) -> Iterator[None]:
    """Blame an unforeseen error on the log, if the rules do not bear one of its lines out.

    Otherwise the error is Gunflash's own, and is raised as it is.
    """
    try:
        yield
    except (Refused, Unusable):
        raise
    except Exception as error:
        for play in plays:
            if (index := _first_unfounded(play)) is not None:
                raise _damaged(play, index) from error
        raise


def _first_unfounded(play: Play) -> int | None:
    from gunflash_engine.review.comparison import discrepancies

    if play.ruleset.evidence:
        return None
    if not _opens_by_the_rules(play):
        return 0
    for index in range(1, len(play.history.lines)):
        with suppress(Exception):
            if not any(each.finding.serious for each in discrepancies(play.history, index)):
                continue
        return index
    return None


def _opens_by_the_rules(play: Play) -> bool:
    from gunflash_engine.review.comparison import compared
    from gunflash_engine.review.scenario_export import recovered

    with suppress(Exception):
        first = play.history.lines[0]
        scenario = Document(recovered(first, play.read_board), "The scenario", play.read_board)
        events = opening.opening_events(scenario)[1]
        return not any(each.finding.serious for each in compared(first, events, (play.history.after(0),)))
    return False


def _damaged(play: Play, index: int) -> Damaged:
    lines = play.log.lines
    remedy = f" 'gunflash fork GAME NEW --at {lines[index].first - 1}' saves the game before it." if index else ""
    return Damaged(
        f"{lines.name}, line {lines.number(index)} is damaged: the rules do not give its events, "
        f"and Gunflash cannot go on from them.{remedy}",
        lines.number(index),
    )
