"""An after-action report: the aim, the forces, each turn's losses and the result. Markdown and HTML both set it out.

It is made from the viewer's own history, so it can tell no secret.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from msgspec.structs import replace

from gunflash.selection import Entry, Excerpt
from gunflash_engine.kit.ruleset import ruleset_named, ruleset_of
from gunflash_engine.review import story
from gunflash_events.common import PhaseBegan
from gunflash_projections.clock import ENDED
from gunflash_projections.history import History
from gunflash_projections.state import State


class Row(NamedTuple):
    """`seq` is the event that it tells of, if any."""

    cells: tuple[str, ...]
    seq: int | None = None


class Table(NamedTuple):
    headings: tuple[str, ...]
    rows: Sequence[Row]


class Points(NamedTuple):
    lines: Sequence[str]


class Map(NamedTuple):
    """The position just after an event."""

    seq: int
    caption: str


Block = str | Table | Points | Map


class Section(NamedTuple):
    """A plain string among its blocks is a paragraph."""

    title: str
    blocks: Sequence[Block]


class Report(NamedTuple):
    title: str
    byline: str
    sections: Sequence[Section]


def report(excerpt: Excerpt) -> Report:
    """`--turn` leaves out the other turns and the result. A finer filter leaves no sections, nor does an import."""
    history, selection = excerpt.selection.history(excerpt.play), excerpt.selection
    scenario, viewer = history.scenario, excerpt.play.viewer
    byline = f"Sides: {' against '.join(scenario.sides)}.{f' As {viewer} saw it.' if viewer else ''}"
    played = [
        each for each in excerpt.entries if not each.undone and history.is_order(history.index_of(each.event.seq))
    ]
    whole = played and excerpt.play.ruleset.picture and not replace(selection, turn=None).filtered
    sections = list(_sections(history, played, to_the_end=selection.turn is None)) if whole else []
    return Report(scenario.title or "After-action report", byline, [each for each in sections if each.blocks])


def _sections(history: History[Any], entries: Sequence[Entry], *, to_the_end: bool) -> Iterator[Section]:
    opening = [entry.event.seq for entry in entries if entry.line.game or not entry.turn]
    yield Section("The aim", _aim(history.at(history.lines[0].last)))
    if opening:
        forces = _forces(history.at(opening[-1]))
        yield Section("The forces", [*forces, Map(opening[-1], "At the start")] if forces else [])
    fates: Counter[tuple[str, str]] = Counter()
    for turn, of_turn in groupby((entry for entry in entries if entry.turn), key=lambda entry: entry.turn):
        yield Section(f"Turn {turn}", list(_turn(history, list(of_turn), fates)))
    if to_the_end:
        yield Section("The result", list(_result(history.at(entries[-1].event.seq), fates)))


def _aim(state: State) -> list[Block]:
    card, turns = _card(state), state.scenario.turns
    aim = card.get("Aim") or ["The scenario has no victory conditions."]
    length = [f"It lasts {turns} turn{'s' * (turns > 1)}."] if turns and not state.scenario.ends_midway else []
    conditions = [f"{label}: {line}." for label in ("Conditions", "Wind") for line in card.get(label, ())]
    rules = [Points([f"SSR {line}" for line in card["SSR"]])] if "SSR" in card else []
    return [*card.get("Briefing", ()), " ".join((*aim, *length)), *conditions, *rules]


def _forces(state: State) -> list[Block]:
    """Those that are in the fight, with the like together."""
    alike: dict[tuple[str, str], list[str]] = {}
    for name, each in story.chronicle_of(state.scenario.ruleset).fighters(state).items():
        if not each.out:
            alike.setdefault((each.side, each.what), []).append(name)
    if not alike:
        return []
    lists = {
        side: [_group(what, names) for (own, what), names in alike.items() if own == side]
        for side in state.scenario.sides
    }
    unseen = {side: state.viewer not in (None, side) for side in lists}
    lines = (
        f"{side}{', as far as was seen' * unseen[side]}: {'; '.join(found) or 'none'}." for side, found in lists.items()
    )
    return [Points(list(lines))]


def _group(what: str, names: Sequence[str]) -> str:
    count = f"{len(names)} \u00d7 " if names[1:] else ""
    return f"{count}{what} ({', '.join(names)})"


def _turn(history: History[Any], entries: Sequence[Entry], fates: Counter[tuple[str, str]]) -> Iterator[Block]:
    """Its losses are added to `fates`."""
    ruleset, last = history.scenario.ruleset, entries[-1]
    notable = [entry for entry in entries if not entry.line.game and story.is_notable(ruleset, entry.event)]
    if notable:
        yield Points([f"{_when(history, entry)}: {entry.event}" for entry in notable])
    losses = [(entry, loss) for entry in entries if (loss := story.loss(history, entry.event))]
    fates.update((loss.was.side, loss.fate) for _, loss in losses)
    rows = [
        Row((was.side, f"{unit} ({was.what})", f"{fate}{_where(was.at)}", _when(history, entry)), entry.event.seq)
        for entry, (unit, was, fate) in losses
    ]
    state = history.at(last.event.seq)
    if story.chronicle_of(ruleset).fighters(state):
        yield Table(("Side", "Loss", "Fate", "When"), rows) if rows else "No losses."
    yield from _card(state).get("Standing", ())
    over = state.clock.phase == ENDED or _is_followed_by_a_turn(history, last)
    yield Map(last.event.seq, f"The end of turn {last.turn}" if over else f"So far: {_when(history, last)}")


def _is_followed_by_a_turn(history: History[Any], entry: Entry) -> bool:
    after = history.event(min(entry.event.seq + 1, history.seq))
    return isinstance(after, PhaseBegan) and after.turn > entry.turn


def _result(state: State, fates: Counter[tuple[str, str]]) -> Iterator[Block]:
    card, clock = _card(state), state.clock
    if winner := card.get("Winner"):
        yield from winner
    elif clock.phase == ENDED:
        yield "The game is over. The log names no winner."
    else:
        yield f"The game is not over: this is how it stood in {f'turn {clock.number}' if clock.number else 'setup'}."
    yield from card.get("Standing", ())
    if fates:
        sides = state.scenario.sides
        rows = [Row((fate, *(str(fates[side, fate]) for side in sides))) for fate in dict.fromkeys(f for _, f in fates)]
        yield Table(("Losses", *sides), rows)
    if left := _forces(state):
        yield from ("Not lost:", *left)


def _card(state: State) -> dict[str, list[str]]:
    card: dict[str, list[str]] = {}
    for label, line in ruleset_of(state).position(state).summary():
        card.setdefault(label, []).append(line)
    return card


def _when(history: History[Any], entry: Entry) -> str:
    """A game with no Player Turns has no ATTACKER to name."""
    sequence = ruleset_named(history.scenario.ruleset).sequence
    phase = sequence.phases[entry.phase].title
    return f"{entry.attacker} turn, {phase}" if sequence.player_turns else phase


def _where(at: str | None) -> str:
    return f" {'at' if ',' in at else 'in'} {at}" if at else ""
