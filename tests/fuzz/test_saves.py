"""Whatever a save holds, it opens or is `Unusable`, and nothing private in it is told."""

import re
from pathlib import Path

from gunflash import Game, Unusable
from tests.boards import ACROSS, DOWN, WOODS, Painting
from tests.fuzz.mutations import ODD_WORDS, mangled
from tests.saves import NOTE, SECRETS, board, centre, layer, piece, question_mark, save_text, stack, vsav, wheel

NAMES = """
    4-6-7 1sq|broken 2-4-7 1hs|2-2-8 Icr|9-1|10-0|9-1 AL|LMG|dm MMG|DC|50* MTR|37L AT PaK 35/36 ca2|Skis|DM|Pin|Melee|CX
    |T-34 M41 vca5 tca4 BU|Opel 6700 vca3|Motion|White +3 Smoke|Gray +1 WP|Red Starshell|NVR 4|Wire|1S Foxhole|Prep Fire
    |Building Level 1|Roadblock ca4|RU Sniper: 2|Mild Breeze|Wind Dir ca3|EC: 0 Moderate|Light Dust|Blaze|Minefield
"""
SECRET_NAMES = ["8-3-8 Esq", "2-4-7 1hs", "9-2", "HMG", "75L AT PaK 40 ca3", "PzKw IVH vca1 tca1 BU", "Odd Thing"]
BOARDS = [
    [board("02")],
    [board("r02", more="SSR NoGrain Winter"), board("04", row=1, more="OVR o1 c2 c2")],
    [board("02", crop=(42, 0, 126, -1), more="ZOOM 1.5"), board("r02", column=1, more="ZOOM 1.5")],
]


def stacks(random):
    def any_piece():
        name, make = random.choice(NAMES.split("|")).strip(), random.choice(["ge", "ru", "ru", "fi", None])
        secret = {key: random.random() < 0.15 for key in ("concealed", "hidden")}
        left = random.choice([None] * 9 + [((442, 436), "C2")])
        return random.choice([*[piece("base", make, layer(name), left=left, **secret)] * 7, question_mark("ge")])

    yield wheel(f"{random.choice(['Axis', 'Allied'])} Turn 2 - {random.choice(['RPh', 'MPh', 'DFPh', 'CCPh'])}")
    for _ in range(random.randrange(7)):
        x, y = centre(f"{random.choice('BCDEL')}{random.randint(1, 3)}", 3 * ACROSS, DOWN)
        yield stack((x, y + random.choice([0, 0, 0, DOWN])), *(any_piece() for _ in range(random.randint(1, 4))))


def refilled(text, random):
    """Fields changed, with the separators and the private words left as they are."""
    parts = re.split(r"([\\\t\x1b;/,]+)", text.decode())
    for _ in range(random.choice([1, 3, 10])):
        if parts[place := random.randrange(0, len(parts), 2)] not in SECRETS:
            parts[place] = random.choice(ODD_WORDS)
    return "".join(parts).encode()


def test_vasl_saves(fuzz, tmp_path):
    for name in "02", "04":
        Painting().blob("D2", WOODS).save(tmp_path / "boards", name)

    def trial(random, note):
        made = random.choice(BOARDS), *stacks(random)
        text, zipped = save_text(*made), vsav("a.vsav", *made).read_bytes()
        forms = [zipped, zipped, mangled(zipped, random), mangled(text, random), *[refilled(text, random)] * 2]
        Path("a.vsav").write_bytes(data := random.choice(forms))
        options = {"side": random.choice([None, "german"]), "forces": random.choice([None, True])}
        options["anyway"] = random.random() < 0.8
        note((options, text if data == zipped else data))
        try:
            game = Game.create("a.vsav", boards="boards", sides={"german": "ge", "russian": "ru"}, **options)
            told = repr((game.notices, game.events(), game.state))
        except Unusable as error:
            told = str(error)
        spliced = data is forms[3] and b"PNOTE" not in data  # a cut can make the note a field of the command before it
        assert not any(secret in told for secret in SECRETS if not (spliced and secret == NOTE))

    fuzz(trial, 30)


def test_a_side_learns_nothing_of_the_enemys_secrets(fuzz, tmp_path):
    Painting().save(tmp_path / "boards", "02")
    places = [centre(name, 3 * ACROSS, DOWN) for name in ("G1", "G2", "G3", "H1", "H2")] + [(100, 300), (160, 300)]

    def secrets(random):
        def some(**secret):
            names = random.choices(SECRET_NAMES, k=random.randint(1, 3))
            return [piece("base", "ge", layer(name), **secret) for name in names]

        yield stack(places[0], *some(concealed=True), question_mark("ge"))
        yield stack(places[-1], *some(concealed=True), question_mark("ge"))
        yield from (stack(place, *some(hidden=True)) for place in random.sample(places[1:-1], random.randrange(4)))

    def told(known, random, options):
        vsav("a.vsav", [board("02")], *known, *secrets(random))
        try:
            game = Game.create("a.vsav", boards="boards", side="russian", **options)
        except Unusable as error:
            return str(error)
        return game.notices, game.events()

    def trial(random, note):
        options = {"sides": {"german": "ge", "russian": "ru"}, "forces": random.choice([None, True])}
        known = list(stacks(random))
        note(both := [told(known, random, options) for _ in range(2)])
        assert both[0] == both[1]

    fuzz(trial, 10)
