"""The table of words says what the rules behind it say."""

from gunflash_engine.asl.sequence import SEQUENCE
from gunflash_engine.asl.verbs import VERBS
from tests.asl import asl


def test_each_word_leads_to_rules_that_are_declared_for_it():
    declared = {name: {form.grammar.verb for form in verb.forms} for name, verb in VERBS.verbs.items()}
    assert declared == {name: {name} for name in VERBS.verbs}


def test_each_word_may_be_given_at_some_time():
    assert SEQUENCE.verbs == VERBS.verbs


def test_a_word_is_listed_as_only_if_full_just_when_all_its_forms_are():
    basic = asl().play.history.state
    listed = {name for name, verb in VERBS.verbs.items() if not verb.is_in(basic)}
    assert listed == {name for name, verb in VERBS.verbs.items() if all(form.full for form in verb.forms)}
    assert "fight" in listed
