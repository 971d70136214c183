"""Every limit in the catalogue is tested for in play, or says why it changes no ruling."""

import pytest

from gunflash.vasl import find_board
from gunflash_engine.judging import unchecked
from gunflash_engine.kit.catalogue import catalogue
from gunflash_engine.kit.ruleset import GAMES, ruleset_named
from gunflash_engine.session.play import Play
from gunflash_events import common
from gunflash_events.base import event_types
from tests.gunflash import bundled

LIMITS = [limit for game in GAMES for limit in ruleset_named(game).limits(None)]
TESTED = {limit.rule for limit in LIMITS if not limit.basic}


def test_each_limit_has_a_test_of_the_position_or_says_why_it_needs_none():
    limited = [rule for rule in catalogue().values() if rule.limits or rule.status == "not built"]
    assert [rule.id for rule in limited if rule.id not in TESTED and not rule.changes_no_ruling] == []


def test_a_rule_that_may_go_unchecked_states_its_limit_and_is_not_called_enforced():
    assert sorted(rule for rule in TESTED if not catalogue()[rule].limits) == []
    assert [rule.id for rule in catalogue().values() if rule.limits and rule.status == "enforced"] == []


def test_a_limit_that_the_full_rules_lift_is_stated_as_such():
    assert sorted(limit.rule for limit in LIMITS if limit.basic and not catalogue()[limit.rule].without_full) == []


@pytest.mark.parametrize("game", GAMES)
def test_every_limit_on_a_kind_of_event_is_found_though_few_modules_are_looked_in(game):
    ruleset = ruleset_named(game)
    for kind in (*event_types(common), *ruleset.events):
        assert list(ruleset.limits(kind)) == [limit for limit in ruleset.limits(None) if issubclass(kind, limit.on)]


@pytest.mark.parametrize("name", bundled.NAMES)
def test_nearly_every_order_of_a_bundled_game_carries_nothing_in_any_view(name):
    played = bundled.played(name)
    for side in (None, *played.history.scenario.sides):
        seen = Play(played.log, side, find_board).seen
        flagged = [index for index in range(len(seen.lines)) if unchecked.in_line(seen, index)]
        assert len(flagged) <= max(2, len(seen.lines) // 8), [seen.lines[index].order for index in flagged]
