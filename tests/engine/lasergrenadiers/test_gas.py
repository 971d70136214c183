import pytest

from tests.engine.lasergrenadiers.kit import cloud, game, gassed, piece, rule

HERE = [30, 10]


def attackers(events):
    return [event.cloud for event in events.all("gas_attacked")]


@pytest.mark.parametrize("kind", ["human", "alien", "cyborg", "android"])
@pytest.mark.parametrize(("agent", "status"), [("lethal", "eliminated"), ("incapacitating", "incapacitated")])
def test_gas_puts_the_living_out_of_the_game(kind, agent, status):
    """lasergrenadiers.gas.attack, lasergrenadiers.gas.lethal, lasergrenadiers.gas.incapacitating"""
    table = gassed(piece("b1", HERE, type=kind), agent=agent)
    assert table.do("b1 activate roll penetrate=4").one("gas_attacked").attack_factor == 5
    assert table.unit("b1").status == (status,)
    assert rule(table.refusal("b1 move 40,10")) == f"gas.{agent}"
    table.do("next to initiative roll dissipate=10")
    assert rule(table.refusal("b1 activate")) == f"gas.{agent}"


@pytest.mark.parametrize(
    ("needs", "faces"),
    [("1-4", {1, 2, 3, 4}), ("7-10", {7, 8, 9, 10}), ("9+", {9, 10}), ("3", {3}), ("never", ()), ("always", range(11))],
)
def test_only_a_penetration_harms(needs, faces):
    """lasergrenadiers.gas.penetration"""
    for die in range(1, 11):
        table = gassed(piece("b1", HERE, penetrated_on=needs))
        table.do(f"b1 activate roll {die}")
        assert bool(table.unit("b1").status) == (die in faces)


@pytest.mark.parametrize(
    ("words", "status"), [("penetrated yes", ("eliminated",)), ("penetrated", ("eliminated",)), ("penetrated no", ())]
)
def test_with_no_range_the_players_declare_the_result(words, status):
    table = gassed(piece("b1", HERE, penetrated_on=None))
    refusal = table.refusal("b1 activate")
    assert rule(refusal) == "gas.penetration"
    assert "penetrated_on" in str(refusal)
    assert table.do(f"b1 activate {words}").one("penetration_resolved").basis == "declared"
    assert table.unit("b1").status == status


@pytest.mark.parametrize("kit", ["gasmask", "sealed"])
def test_masks_and_helmets_need_neither_roll_nor_range(kit):
    """lasergrenadiers.gas.masks"""
    table = gassed(piece("b1", HERE, penetrated_on=None, **{kit: True}))
    assert table.do("b1 activate").one("gas_kept_out").rule == "lasergrenadiers.gas.masks"
    assert attackers(table.do("b1 move 40,10 30,10")) == []


@pytest.mark.parametrize("keys", [{"type": "vehicle", "sealed": True, "penetrated_on": None}, {"type": "strongpoint"}])
def test_those_inside_a_sealed_hull_are_safe_until_they_step_out(keys):
    """lasergrenadiers.gas.crews"""
    table = gassed(piece("b1", HERE, **keys), piece("b2", aboard="b1"))
    assert table.do("b1 activate").one("gas_kept_out").crew
    assert attackers(table.do("red pass", "b2 activate")) == []
    table.do("b2 move 40,10 roll penetrate=1")
    assert (table.unit("b2").status, table.unit("b2").at, table.unit("b1").status) == (("eliminated",), (30, 10), ())


def test_an_open_vehicle_carries_its_passengers_into_the_gas():
    table = gassed(piece("b1", [40, 10], type="vehicle", penetrated_on="never"), piece("b2", aboard="b1"))
    table.do("b1 activate", "b1 move 20,10 roll penetrate:b2=2")
    assert (table.unit("b2").status, table.unit("b1").at) == (("eliminated",), (20, 10))


@pytest.mark.parametrize("kind", ["robot", "warbot", "wardrone", "vehicle"])
@pytest.mark.parametrize(("needs", "roll", "due"), [("1-4", "roll 4", 1), ("1-4", "roll 5", 0), (None, "", 1)])
def test_what_gas_does_to_a_machine_is_for_the_players(kind, needs, roll, due):
    """lasergrenadiers.gas.machines"""
    table = gassed(piece("b1", HERE, type=kind, penetrated_on=needs))
    assert len(table.do(f"b1 activate {roll}").all("ruling_due")) == due
    table.do("set b1 damage 2")
    assert (table.unit("b1").status, table.unit("b1").damage) == ((), 2)


@pytest.mark.parametrize(("x", "attacks"), [(32, 1), (32.99, 1), (33, 0)])
def test_any_overlap_of_the_base_is_in_the_cloud(x, attacks):
    """lasergrenadiers.gas.exposure: the cloud's rim is at 32.5, and a 25 mm base reaches 0.492 from its centre."""
    assert len(attackers(gassed(piece("b1", [x, 10])).do("b1 activate roll 9"))) == attacks


@pytest.mark.parametrize(
    ("start", "path", "attacks"),
    [
        ([40, 10], "30,10", 1),
        ([40, 10], "20,10", 1),
        ([40, 10], "31,10 29,10 20,10", 1),
        ([40, 10], "30,14 20,10", 0),
        ([40, 10], "20,10 40,10", 2),
        ([30, 10], "31,10 40,10", 0),
        ([30, 10], "40,10 30,10", 1),
    ],
)
def test_each_fresh_entry_is_an_attack(start, path, attacks):
    table = gassed(piece("b1", start))
    assert len(attackers(table.do("b1 activate roll 9", f"b1 move {path} roll penetrate=9 penetrate=9"))) == attacks


def test_a_move_meets_clouds_in_order_and_ends_where_the_piece_falls():
    table = game(counters=[cloud("gas", [x, 10], owner="blue") for x in (26, 19, 12)])
    events = table.do("r1 activate", "r1 move 40,10 roll penetrate=5 penetrate=1")
    assert attackers(events) == ["gas3", "gas2"]
    assert (table.unit("r1").at, table.unit("r1").status) == ((16.01, 10), ("incapacitated",))


def test_overlapping_clouds_attack_in_turn_and_spare_neither_side():
    table = game(counters=[cloud("gas", [5, 10], owner="blue"), cloud("gas", [6, 10])])
    table.do("r1 activate roll penetrate=5 penetrate=4")
    assert table.unit("r1").status == ("eliminated",)


@pytest.mark.parametrize(
    ("orders", "attacks"),
    [
        (["b1 activate"], 0),
        (["b1 activate in gas1"], 1),
        (["set b1 in gas", "b1 activate"], 1),
        (["set b1 in gas1", "b1 activate outside gas1"], 0),
        (["b1 activate", "b1 move through gas1"], 1),
        (["b1 activate in gas1", "b1 move through gas1"], 1),
        (["b1 activate in gas1", "b1 move through gas1,gas1"], 2),
        (["r1 activate", "r1 gas area 5 under b1", "b1 activate"], 1),
        (["b1 activate", "b1 move into gas1", "b1 move into gas1", "red pass", "b1 activate"], 2),
        (["b1 activate in gas1", "b1 move", "red pass", "b1 activate"], 1),
        (["r1 activate", "r1 gas area 5 over b1", "b1 activate"], 1),
    ],
)
def test_without_coordinates_the_players_say_who_is_in_the_gas(orders, attacks):
    table = game(piece("r1"), piece("b1", penetrated_on="never"), counters=[cloud("gas")])
    assert sum(len(attackers(table.do(order))) for order in orders) == attacks


@pytest.mark.parametrize(("drm", "die", "penetrated"), [(2, 2, True), (2, 3, False), (-1, 5, True), (-3, 1, True)])
@pytest.mark.parametrize("orders", [["b1 activate"], ["r1 activate", "r1 move 40,10"]])
def test_a_declared_modifier_is_added_to_the_penetration_die(orders, drm, die, penetrated):
    """lasergrenadiers.gas.penetration, against 1-4."""
    events = gassed().do(*orders[:-1], f"{orders[-1]} drm {drm:+} roll penetrate={die} because a special rule")
    assert events.one("penetration_resolved").penetrated is penetrated


def test_an_attack_on_a_machine_that_cannot_be_rolled_says_what_is_missing():
    table = gassed(piece("b1", [30, 10], type="robot", penetrated_on=None))
    table.do("b1 activate")
    assert "no penetrated_on" in table.notices[0]
