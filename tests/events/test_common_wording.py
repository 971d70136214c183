"""How the events of every game read."""

from gunflash_events.common import DecisionOwed, PhaseEnded


def test_a_phase_ends_by_its_name():
    assert [str(PhaseEnded(name)) for name in ("MPh", "orders")] == ["The MPh ends.", "The orders phase ends."]


def test_a_decision_tells_a_dozen_options_and_counts_the_rest():
    owed = DecisionOwed("german", "a hex", tuple(f"E{row}" for row in range(1, 21)), may_pass=True)
    assert str(owed).endswith("'choose E11' or 'choose E12' or 8 more or 'pass'.")
