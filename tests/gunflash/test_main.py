"""A brief command loads few of the rules and leaves at once, and nobody can tell but by the time."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from gunflash import Game
from gunflash.__main__ import BRIEF
from gunflash.cli import COMMANDS, main
from tests.gunflash.bundled import played, saved
from tests.gunflash.table.games import new_game

ASKED = {
    "do": ["note the end", "nonsense"],
    "undo": ["--reason", "a slip"],
    "redo": [],
    "show": ["--at", "300"],
    "los": ["E5", "F7", "--json"],
    "odds": ["next", "--at", "300"],
    "why": ["300"],
    "log": ["--turn", "1"],
    "news": ["--as", "german"],
    "verify": [],
}
LOADED = """import os, sys, types
from gunflash.__main__ import run
os._exit = lambda _: print(*(name for name, module in sys.modules.items() if type(module) is types.ModuleType))
run()"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONUTF8", "1")
    return str(saved(played("street"), Path("game.jsonl")))


def python(*words):
    return subprocess.run([sys.executable, *words], capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("command", sorted(BRIEF))
def test_it_says_what_it_would_with_everything_loaded(command, game, capsys):
    assert command in COMMANDS
    words, before = [command, game, *ASKED[command]], shutil.copy(game, "before.jsonl")
    brief = python("-m", "gunflash", *words)
    shutil.copy(before, game)
    assert (brief.returncode, brief.stdout, brief.stderr) == (main(words), *capsys.readouterr())


def test_a_note_loads_no_rule_of_fire_or_movement(game):
    loaded = python("-c", LOADED, "do", game, "note quiet").stdout.split()
    assert "gunflash_engine.asl.sequence" in loaded
    assert {"gunflash_engine.asl.fire.small_arms", "gunflash_engine.asl.movement.move"}.isdisjoint(loaded)


@pytest.mark.parametrize("rules", ["basic", "full"])
def test_a_player_turn_in_which_nothing_is_done_loads_no_rule_of_a_shot_or_a_step(rules, tmp_path):
    quiet = str(new_game(tmp_path, "RPh", rules=rules))
    loaded = {*python("-c", LOADED, "do", quiet, *["next"] * 7).stdout.split()}
    loaded |= {*python("-c", LOADED, "show", quiet).stdout.split()}
    assert Game.open(quiet).state.phase == "CCPh"
    heavy = ("effects.strikes", "facts.cover", "fire.small_arms", "movement.costs", "movement.walk")
    assert not loaded & {f"gunflash_engine.asl.{name}" for name in heavy}


def test_a_program_that_runs_the_command_itself_goes_on_afterwards(game):
    program = f"import sys; from gunflash.__main__ import run; sys.argv[1:] = 'verify', {game!r}; print('then', run())"
    assert python("-c", program).stdout.splitlines()[-1] == "then 0"
    assert "function calls" in python("-m", "cProfile", "-m", "gunflash", "verify", game).stdout
