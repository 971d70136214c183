from xml.etree.ElementTree import fromstring

import pytest

from gunflash_events.tabletop.table import Scenery, Table, TableScenario
from gunflash_projections.tabletop.geometry import Circle, base
from gunflash_projections.tabletop.picture import picture
from gunflash_projections.tabletop.scene import Figure, Plume, Scene
from gunflash_projections.tabletop.sketch import sketch


def scenario(**keys):
    return TableScenario(ruleset="any", sides=("red", "blue"), **keys)


def lines(scene):
    return ["".join(stroke.text for stroke in row) for row in sketch(scene)]


def test_the_picture_is_in_inches_with_the_near_edge_at_the_bottom():
    svg = fromstring(picture(Scene(scenario(table=Table(72, 36)), [Figure("r1", "red", base((5, 10), 25))])))
    assert svg.get("viewBox") == "0 0 72 36"
    assert svg.find("*[@data-unit='r1']").get("transform") == "translate(5,26)"


def test_users_text_stays_text_in_the_picture():
    text = '"><script>x</script>&'
    table = scenario(title=text + "\x1b", scenery=(Scenery((9, 9), diameter=2, name=text),))
    svg = fromstring(picture(Scene(table, [Figure(text, "red", base((5, 10), 25), 90, [text])])))
    assert not [element for element in svg.iter() if "script" in element.tag]
    assert svg.find("*[@data-unit]").get("data-unit") == text


def test_the_sketch_names_every_piece_even_in_a_crowd():
    crowd = [Figure(f"r{n}", "red", base((10, 10), 25), 0) for n in range(5)]
    drawn = "\n".join(lines(Scene(scenario(), crowd, [Plume("gas", Circle((20, 10), 2.5))])))
    assert all(f"r{n}>" in drawn for n in range(5))
    assert "~~~" in drawn


@pytest.mark.parametrize("size", [0.5, 48, 1000])
def test_the_sketch_fits_a_terminal_whatever_the_table(size):
    corners = [Figure("a", "red", base((0, 0), 25)), Figure("b", "blue", base((size, size + 9), 25))]
    assert 0 < max(map(len, lines(Scene(scenario(table=Table(size, size)), corners)))) <= 80


def test_a_game_without_coordinates_has_no_sketch():
    assert sketch(Scene(scenario())) == []
