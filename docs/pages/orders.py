"""Every order of each game, by phase."""

from collections.abc import Iterable, Iterator

from transitions import Machine

from docs.pages.markdown import opening, table
from gunflash_engine.judging.common_orders import COMMON
from gunflash_engine.judging.judge import AnyVerb
from gunflash_engine.kit.machine import machine_of
from gunflash_engine.kit.ruleset import AnyRuleset, ruleset_named
from gunflash_engine.kit.waits import wait_machine
from gunflash_projections.clock import ENDED

GAMES = {"asl": "Advanced Squad Leader", "infinity": "Infinity", "lasergrenadiers": "LaserGrenadiers"}


def orders(verbs: Iterable[AnyVerb]) -> Iterator[str]:
    forms = [form for verb in verbs for form in verb.forms]
    yield from table(("Order", "Rule", "Does"), ((f"`{form.usage}`", form.rule, form.summary) for form in forms))


def diagram(machine: Machine) -> Iterator[str]:
    """The transitions that change the state."""
    yield from ("```mermaid", "stateDiagram-v2", "    direction LR", f"    [*] --> {machine.initial}")
    for trigger, event in machine.events.items():
        for transition in (each for found in event.transitions.values() for each in found if each.dest):
            label = f"{trigger}, in the last turn" if transition.dest == ENDED else trigger
            yield f"    {transition.source} --> {transition.dest}: {label}"
    yield from ("```", "")


def phases(ruleset: AnyRuleset) -> Iterator[str]:
    def words(verbs: Iterable[AnyVerb]) -> str:
        return ", ".join(f"`{verb.name}`" for verb in verbs)

    rows = (
        (
            each.name,
            ", ".join(each.opening()),
            words(each.attacker),
            words(each.defender),
            words(each.both),
            ", ".join(each.closing()),
        )
        for each in ruleset.sequence.phases.values()
    )
    yield from table(("Phase", "Opens with", "Side on turn", "Other side", "Either", "Closes with"), rows)
    yield from (f"At any time: {words(ruleset.sequence.any_time)}.", "")


def order_reference() -> Iterator[str]:
    yield from opening("Order reference", "[Orders](orders.md) explains the grammar.")
    yield from ("## Every game", "")
    yield from orders(COMMON)
    yield from ("Within a phase, play waits for one of these. `show` says which, and from whom.", "")
    yield from diagram(wait_machine())
    for name, title in GAMES.items():
        ruleset = ruleset_named(name)
        rolls = ", ".join(
            f"`{roll}` ({dice.number}d{dice.sides})" for roll, dice in sorted(ruleset.draft.rolls.items())
        )
        yield from (f"## {title}", "", *diagram(machine_of(ruleset.sequence).machine), *phases(ruleset))
        yield from orders(sorted(ruleset.sequence.verbs.values(), key=lambda verb: verb.name))
        yield from (f"Rolls: {rolls}.", "")
