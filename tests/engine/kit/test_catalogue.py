"""Every rule that the source cites is in the catalogue, once; and every event can be stored and told."""

import ast
import re
import tomllib
from collections import Counter
from pathlib import Path

import msgspec
import pytest
from msgspec import inspect

from gunflash import Unusable
from gunflash_engine.kit.catalogue import catalogue, looked_up, rules_under
from gunflash_engine.kit.ruleset import GAMES, ruleset_named
from gunflash_events import common
from gunflash_events.base import Event, Supposition, event_types
from gunflash_events.line import Stored

ROOT = Path(__file__).parents[3]
DOTTED = re.compile(rf"[A-Z]\d*\.\d+|(?:{'|'.join(['gunflash', *GAMES])})\.(?!cli$|games$|jsonl$|toml$)[a-z_-]+")
SECTION = re.compile(r"[A-Z]\d+")


def cited(source):
    """A string shaped like a rule's id. `A3` could be a hex, so it counts only where a rule is expected."""
    found = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and DOTTED.fullmatch(node.value):
            found.add(node.value)
        for value in _where_rules_go(node):
            if isinstance(value, ast.Constant) and SECTION.fullmatch(str(value.value)):
                found.add(value.value)
    return found


def _where_rules_go(node):
    if isinstance(node, ast.keyword) and node.arg == "rule":
        return [node.value]
    if isinstance(node, ast.Assign) and "RULE" in ast.unparse(node.targets[0]):
        return [node.value]
    citing = ("require", "Refused", "Modifier", "verb", "roll", "dr", "DR", "mark")
    return node.args if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in citing else []


def test_every_rule_that_the_source_cites_is_in_the_catalogue():
    sources = [path for room in ("engine", "events", "projections", "gunflash") for path in (ROOT / room).rglob("*.py")]
    citations = {(rule, path.name) for path in sources for rule in cited(path.read_text(encoding="utf-8"))}
    assert {"A24.1", "A3", "gunflash.undo"} <= {rule for rule, _ in citations}
    missing = sorted(citation for citation in citations if citation[0] not in catalogue())
    assert missing == []


@pytest.mark.parametrize(
    ("source", "rule"),
    [('turn.require(ok, "A99.9", "no")', "A99.9"), ('Lit(rule="Z9")', "Z9"), ('X = "gunflash.luck"', "gunflash.luck")],
)
def test_the_scan_finds_a_rule_that_is_not(source, rule):
    assert cited(source) - set(catalogue()) == {rule}


def test_no_rule_stands_in_two_files():
    files = [path for path in (ROOT / "engine").rglob("*.toml") if "catalogue" in (path.stem, path.parent.name)]
    counts = Counter(rule for path in files for rule in tomllib.loads(path.read_text(encoding="utf-8")))
    assert counts == Counter(catalogue().keys())


def test_rules_are_found_by_id_or_section_in_the_rulebooks_order():
    assert [rule.id for rule in rules_under("a24") if rule.id != "A24"][:3] == ["A24.1", "A24.11", "A24.2"]
    with pytest.raises(Unusable, match="not in the rule catalogue"):
        rules_under("A99")


def example(kind):
    """The plainest value of a type. Its text can stand for a unit's key as well as for a name."""
    match kind:
        case inspect.StructType():
            return kind.cls(**{field.name: example(field.type) for field in kind.fields if field.required})
        case inspect.CustomType():
            return common.StepsLeft("opening", "at")
        case inspect.UnionType():
            return example(kind.types[0])
        case inspect.LiteralType():
            return kind.values[0]
        case inspect.VarTupleType():
            return (example(kind.item_type),)
        case inspect.TupleType():
            return tuple(map(example, kind.item_types))
        case inspect.IntType() | inspect.FloatType():
            return kind.ge or 1
    return {inspect.StrType: "at", inspect.BoolType: True, inspect.DictType: {}, inspect.NoneType: None}[type(kind)]


@pytest.mark.parametrize("game", GAMES)
def test_every_event_has_a_tag_of_its_own_and_tells_itself(game):
    kinds = (*event_types(common), *ruleset_named(game).events)
    events = [example(inspect.type_info(kind)) for kind in kinds]
    assert len({event.type for event in events}) == len(kinds)
    for event in events:
        assert re.fullmatch(r"[a-z]+(_[a-z]+)*", event.type)
        assert type(event).__str__ is not Event.__str__, event.type
        assert str(event).strip()
        line = Stored(2, "", "", "", (event,))
        assert ruleset_named(game).decoder.decode(msgspec.json.encode(line)) == line


@pytest.mark.parametrize("game", GAMES)
def test_no_event_of_a_game_is_left_untagged_or_unregistered(game):
    registered = set(ruleset_named(game).events)

    def leaves(kind):
        return [leaf for sub in kind.__subclasses__() if sub is not Supposition for leaf in leaves(sub) or [sub]]

    assert {kind for kind in leaves(Event) if kind.__module__.startswith(f"gunflash_events.{game}.")} <= registered


@pytest.mark.parametrize(("name", "subject"), [("g2.1", "jungle"), ("E6", "swimming"), ("A13.36.", "Cavalry")])
def test_a_rule_of_the_rulebook_with_no_entry_is_said_to_be_lacking(name, subject):
    lacking = looked_up(name)[0]
    assert (lacking.id, lacking.status) == (name.upper().rstrip("."), "not built")
    assert subject in lacking.summary


@pytest.mark.parametrize("name", ["A24.99", "A99.1", "Z1", "smoke"])
def test_a_number_that_is_no_rule_is_an_error(name):
    with pytest.raises(Unusable, match="not in the rule catalogue"):
        looked_up(name)
