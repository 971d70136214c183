"""The table of words says what the rules behind it say."""

from gunflash_engine.asl.sequence import SEQUENCE
from gunflash_engine.asl.verbs import VERBS


def test_each_word_leads_to_rules_that_are_declared_for_it():
    declared = {name: {form.grammar.verb for form in verb.forms} for name, verb in VERBS.verbs.items()}
    assert declared == {name: {name} for name in VERBS.verbs}


def test_each_word_may_be_given_at_some_time():
    assert SEQUENCE.verbs == VERBS.verbs
