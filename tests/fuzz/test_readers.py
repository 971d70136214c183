"""Whatever a reader is given, it answers, or raises `Refused` or `Unusable`. `make fuzz` runs this for longer."""

import gzip
import io
import json
import re
import tomllib
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from msgspec import inspect

from gunflash import Game, Refused, Unusable
from gunflash.cli import main, position
from gunflash.files import BUNDLED, bundled_names, decode
from gunflash.storage import open_play
from gunflash.vasl import archive
from gunflash.vasl.vlog.importer import Importer
from gunflash_engine.asl.scenario.entries import ScenarioFile
from gunflash_engine.judging.judge import verbs_of
from gunflash_engine.kit.dice import engine_dice
from gunflash_engine.kit.document import Document
from gunflash_engine.session import queries
from gunflash_engine.session.play import Play, decoder_for, first_line
from gunflash_engine.session.simulate import random_play
from gunflash_events.base import plain
from gunflash_events.logfile import LogFile
from gunflash_events.store import MemoryLog
from tests.asl import squad
from tests.boards import GRAIN, HOUSE, WALL, WOODS, Painting
from tests.forgery import resealed
from tests.fuzz.inventions import amended, invented, keys_of
from tests.fuzz.mutations import ODD_WORDS, mangled, revalue, reworded, slots
from tests.gunflash.vasl.vlog.test_import import HEADERS, game_text, roll, vlog
from tests.table import document

each_game = pytest.mark.parametrize("name", bundled_names())

ENTRIES = [
    roll("ann", "3,4", 1, "7.00"),
    roll("bob", "2,5,6", 1, "7.00", "TH") + " ROF die: 2",
    "CHAT* UNDO: " + roll("ann", "3,4", 1, "7.00").removeprefix("CHAT"),
    "CHAT* New: Axis Turn 1 - PFPh",
    "CHAT* UNDO: * New: Axis Turn 1 - PFPh",
    "CHAT* 4-6-7 moves 4E5 -> 4E6 *",
    "CHAT*** 3d6 = 1,2,3 *** <bob>",
    "CHAT<ann> - good luck",
    "M/1/Main Map/1/2",
]


def command(*words):
    with redirect_stdout(io.TextIOWrapper(io.BytesIO())), redirect_stderr(io.StringIO()):
        return main([str(word) for word in words])


@cache
def demo_log(name):
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        assert command("demo", name, "--json") == 0
        return Path(f"{name}.jsonl").read_bytes()


@cache
def demo_lines(name):
    rows = demo_log(name).splitlines()
    return list(map(decoder_for(json.loads(rows[0])["ruleset"]).decode, rows))


def in_memory(lines):
    log = MemoryLog.create([lines[0]], decoder_for)
    log.lines[:] = lines
    return Play(log)


def look_at(play):
    state = queries.state_at(play)
    json.dumps(plain(position.record(play, state)), allow_nan=False)
    list(position.board(play, state))


def scenario_of(name):
    """Its text; the type that its game reads it as; and the words that it gives as values."""
    text, kinds, read = (BUNDLED / f"{name}.toml").read_text(encoding="utf-8"), [], Document.read
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Document, "read", lambda self, kind, *more: kinds.append(kind) or read(self, kind, *more))
        first_line(Document(text, name))
    words = [parent[key] for parent, key in slots(tomllib.loads(text)) if isinstance(parent[key], str)]
    return text, inspect.type_info(next(iter(kinds), ScenarioFile)), words


def from_usage(usage, play, kind, words, random):
    """An order of the right form, about the pieces and places of the game."""
    state = play.history.state
    units = plain(queries.position(play).units)
    places = [word for word in words if re.fullmatch("[A-Z][0-9]+", word)] or ["0,0", "10,10", "20,14"]
    places += [typed(unit["at"]) for unit in units.values() if unit.get("at")] * 2
    actors = [*units] or [f"{side}@{place}" for side in state.scenario.sides for place in places]
    keys = keys_of(kind)

    def filled(found):
        if found[0] == "KEY VALUE":
            key = random.choice(keys)
            return f"{key.encode_name} {typed(invented(key.type, words, random))}"
        pools = dict.fromkeys(["HEX", "POINT", "X,Y"], places) | dict.fromkeys(["N", "TURN", "DEGREES"], "01239")
        pools |= {"SIDE": state.scenario.sides, "TYPE": words, "ZONE": words, "PHASE": [*play.ruleset.sequence.phases]}
        return typed(random.choice(pools.get(found[0], actors)))

    form = re.sub(r"\[([^][]*)\]", lambda found: random.choice(["", "", found[1]]), usage.replace("...", ""))
    form = re.sub(r"\S+\|\S+", lambda found: random.choice(found[0].split("|")), form)
    return re.sub(r"KEY VALUE|X,Y|\b[A-Z]+\b", filled, form) + " because agreed"


def typed(value):
    return ",".join(map(str, value)) if isinstance(value, list) else f'"{value}"' if " " in str(value) else str(value)


def play_on(play, random):
    look_at(play)
    play.ruleset.picture(play.history.state)
    for _ in random_play(play.history, play.history.seq + 30, random.getrandbits(32)):
        pass


@each_game
def test_orders(fuzz, name):
    lines, (_, kind, words) = demo_lines(name), scenario_of(name)
    usages = [form.usage for verb in verbs_of(lines[0].ruleset).values() for form in verb.forms]
    usages += [usage for usage in usages if "KEY" in usage] * (len(usages) // 6)
    vocabulary = sorted(set(re.findall(r"[\w-]+", " ".join([*usages, *words, *(line.order for line in lines)]))))

    def trial(random, note):
        stop = random.randrange(1, len(lines))
        play = in_memory(lines[:stop])
        note(f"after {stop} lines")
        for _ in range(15):
            text = random.choice([lines[stop].order, random.choice(lines[1:]).order, "", "", ""])
            text = text or from_usage(random.choice(usages), play, kind, words, random)
            text = random.choice([text, text, reworded(text, vocabulary, random)])
            text = random.choice([text, f"override {text.partition(' because ')[0]} because agreed"])
            note(text)
            with suppress(Refused, Unusable):
                for event in play.do(text, engine_dice(random.getrandbits(32))).events:
                    str(event)
        play_on(play, random)

    fuzz(trial, 4)


@each_game
def test_scenarios(fuzz, name):
    text, kind, words = scenario_of(name)
    donors = list(slots(tomllib.loads(text)))

    def trial(random, note):
        data = tomllib.loads(text)
        if random.random() < 0.3:
            revalue(data, donors, random)
        else:
            data = amended(amended(data, kind, words, random), kind, words, random)
        written = random.choice([*[document(data).text.encode()] * 5, mangled(text.encode(), random)])
        note(written)
        play_on(Play.create(Document(decode(written, name), name)), random)

    fuzz(trial, 8)


@each_game
def test_a_changed_log_is_never_read_as_another_game(fuzz, name):
    lines = demo_lines(name)

    def trial(random, note):
        Path("game.jsonl").write_bytes(mangled(demo_log(name), random))
        Path("saved.jsonl").unlink(missing_ok=True)
        if command("repair", "game.jsonl", "saved.jsonl") == 0:
            saved = open_play(Path("saved.jsonl")).log.lines
            assert saved == lines[: len(saved)]
        read = open_play(Path("game.jsonl")).log.lines
        assert read == lines[: len(read)]

    fuzz(trial, 3)


@each_game
def test_forged_logs(fuzz, name):
    rows = demo_log(name).splitlines()
    donors = list(slots([json.loads(row)["events"] for row in rows]))

    def trial(random, note):
        records = [json.loads(row) for row in rows[: random.randrange(len(rows)) + 1]]
        record = random.choice([records[0], records[-1], *random.choices(records, k=2)])
        event, before = random.choice(record["events"]), json.dumps(record)
        revalue(random.choice([event] * 9 + [record]), donors, random)
        note(event if json.dumps(event) not in before else record)
        Path("game.jsonl").write_bytes(resealed(records))
        if command("verify", "game.jsonl") != 0:
            Path("saved.jsonl").unlink(missing_ok=True)
            assert command("repair", "game.jsonl", "saved.jsonl") or command("verify", "saved.jsonl") == 0
            return
        seq, side = event.get("seq", 1), random.choice(demo_lines(name)[0].events[0].scenario.sides)
        asked = [["show"], ["show", "--json"], ["why", seq], ["audit"], ["log"], ["dice"], ["do", "next"]]
        asked += [["show", "--svg", "map.svg"], ["show", "--at", seq], ["export", "-f", "orders"], ["export"]]
        for verb, *words in random.sample(asked, 4):
            words += random.choice([[], [], ["--as", side]])
            note([verb, *words])
            command(verb, "game.jsonl", *words)

    fuzz(trial, 3)


def test_vasl_logs(fuzz):
    vocabulary = " ".join(ENTRIES).split()

    def trial(random, note):
        importer = Importer()
        for _ in range(random.choice([1, 2])):
            entries = [random.choice([entry, reworded(entry, vocabulary, random)]) for entry in ENTRIES]
            entries = random.choices(entries, k=random.randrange(12))
            header = random.choice(list(HEADERS))
            note((header, entries))
            zipped, bare = Path(vlog("game.vlog", *entries, header=header)).read_bytes(), game_text(entries)
            wrapped = HEADERS[header]
            forms = [zipped, mangled(zipped, random), mangled(wrapped(bare), random), wrapped(mangled(bare, random))]
            Path("game.vlog").write_bytes(random.choice(forms))
            importer.add(archive.read(Path("game.vlog")))
        Path("game.jsonl").unlink(missing_ok=True)
        LogFile.create(Path("game.jsonl"), importer.lines(), decoder_for)
        Game.open("game.jsonl").audit()
        command(random.choice(["show", "log", "dice", "export"]), "game.jsonl")

    fuzz(trial, 40)


def test_boards(fuzz):
    painting = Painting().hill("B2", 1).blob("E2", WOODS).blob("C3", HOUSE).blob("F3", GRAIN).hexside("G2", "G3", WALL)
    sound, places = painting.stream(), [f"{column}{row}" for column in "ABCDEFGHI" for row in "1234"]

    def trial(random, note):
        stream = bytearray(sound)
        for _ in range(random.choice([0, 1, 3])):  # the sizes are in the first bytes; then come the pixels
            at, pixel = random.choice([random.randrange(9, 25), random.randrange(len(stream))]), random.randbytes(2)
            run = random.choice([1, 1, 300])
            stream[at : at + run] = (pixel * run)[:run]
        packed = gzip.compress(random.choice([stream, stream, mangled(sound, random)]), 1)
        key = random.choice(["version", "boardImageFileName", "A1CenterX", "A1CenterY"])
        about = random.choice([{}, {key: random.choice(ODD_WORDS)}])
        path = painting.save(Path(f"{random.getrandbits(64)}"), "02", los_data=packed, **about)
        path.write_bytes(random.choice([*[path.read_bytes()] * 4, mangled(path.read_bytes(), random)]))
        note(about)
        plan = {"boards": [[random.choice(["02", "r02"])]], "board_folder": str(path.parent.resolve())}
        scenario = {"ruleset": "asl", "sides": ["american", "german"], "map": plan, "units": [squad("a1", "D1")]}
        play = Play.create(document(scenario))
        look_at(play)
        play.ruleset.picture(play.history.state)
        for _ in range(5):
            queries.sight(play, *random.sample(places, 2))

    fuzz(trial, 15)
