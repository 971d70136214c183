"""A projection needs only the events: by itself it comes to what it does within the whole state."""

import pytest
from msgspec.structs import asdict

from gunflash_engine.session.play import history_of
from gunflash_events.asl import desert, illumination, smoke
from gunflash_events.common import PhaseBegan
from gunflash_projections.asl.dust import Dust
from gunflash_projections.asl.illumination import Illumination
from gunflash_projections.asl.smoke import Smoke
from gunflash_projections.asl.state import AslState
from gunflash_projections.fold import Projection
from tests.fixtures.keep import FOLDER, opened, unpacked
from tests.gunflash.bundled import played

LOGS = FOLDER / "format-1"
ASL_LOGS = [log for log in sorted(FOLDER.glob("format-*/*.jsonl.xz")) if b'"ruleset":"asl"' in unpacked(log)]


def held(state):
    """Each projection's fields. A map is the same only as itself, so its plan stands for it."""
    parts = {name: asdict(part) for name, part in vars(state).items() if isinstance(part, Projection)}
    parts["board"] |= {"map": state.map.plan, "read_board": None}
    return parts


def events_of(game, tmp_path):
    return opened(unpacked(LOGS / f"{game}.jsonl.xz"), tmp_path / "game.jsonl").events()


@pytest.mark.parametrize(
    ("part", "projection", "game", "happenings"),
    [
        ("smoke", Smoke, "ford", {smoke.SmokePlaced, smoke.SmokeDispersed, smoke.SmokeRemoved}),
        ("smoke", Smoke, "asl-wp-fire-checked", {smoke.WpFireChecked}),
        ("illumination", Illumination, "night", {illumination.FlarePlaced, illumination.FlareRemoved}),
        ("illumination", Illumination, "asl-engine-heard", {illumination.EngineHeard}),
        ("dust", Dust, "desert", {desert.DustChanged, desert.VehicleDustPlaced, desert.VehicleDustRemoved}),
    ],
)
def test_it_folds_alone_to_the_same_state_after_every_event(part, projection, game, happenings, tmp_path):
    events = events_of(game, tmp_path)
    assert happenings <= set(map(type, events))
    alone, whole = projection(), AslState(events[0].scenario)
    for event in events:
        assert alone.fold([event]) == getattr(whole.fold([event]), part), f"after {event.seq}: {event}"
    assert alone != projection()


@pytest.mark.parametrize("log", ASL_LOGS, ids=lambda log: f"{log.parent.name}/{log.name}")
def test_what_a_long_fold_skips_is_all_wiped_out_by_the_next_player_turn(log, tmp_path):
    """The kept logs have every type of event. Each is cut short after every few, and a Player Turn then begins."""
    events = opened(unpacked(log), tmp_path / "game.jsonl").events()
    whole, skimmed = AslState(events[0].scenario), AslState(events[0].scenario)
    rally, stride = [PhaseBegan(99, events[0].scenario.sides[0], "RPh")], 1 + len(events) // 12
    for start in range(0, len(events), stride):
        skimmed._fold(events[start : start + stride], skimmed._routes.skimming)
        whole.fold(events[start : start + stride])
        assert held(skimmed.copy().fold(rally)) == held(whole.copy().fold(rally)), f"after {whole.seq}"


@pytest.mark.parametrize("name", ["street", "armor", "night"])
def test_states_that_share_projections_are_each_what_a_fold_of_its_own_gives(name):
    lines = played(name).log.lines
    history = history_of(lines)
    shared = [history.at(line.last) for line in lines]
    assert shared[-1].sides is shared[-2].sides
    for count in range(1, len(lines), 23):
        alone = AslState(history.scenario).fold(history.first(count).in_force())
        assert held(shared[count - 1]) == held(alone)
