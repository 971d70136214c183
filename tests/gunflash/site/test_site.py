"""Gunflash with nothing installed."""

import re
import shutil
from random import Random

from gunflash import Game
from gunflash.cli import main
from tests.boards import WOODS, Painting
from tests.gunflash.site.tab import STARTING, Tab
from tests.gunflash.table import tracking
from tests.gunflash.table.games import new_game, night_game, orders_in, squad
from tests.gunflash.table.hands import expect, in_phase, type_order

# Orders one after another, each told as it is acknowledged, until the tab dies.
ORDERS_WITHOUT_END = """async () => {
    const { request } = await import("./transport.js");
    (async () => {
        for (let number = 1; ; number++) {
            await request("act", {}, { head: await request("head"), text: `note ${number}` });
            console.log(`acknowledged ${number}`);
        }
    })();
}"""
ORDER_AT = """async ([head, text]) => {
    const { request } = await import("./transport.js");
    window.outcome = request("act", {}, { head, text }).then(() => text, (error) => error.message);
}"""
NEW_VERSION_HAS_BEGUN = """async () => {
    const { waiting, active } = await navigator.serviceWorker.getRegistration("gunflash/");
    const version = waiting ?? active;
    while (version.state !== "activated") await new Promise((resolve) => (version.onstatechange = resolve));
}"""
HEAD = """async () => (await import("./transport.js")).request("head")"""


def opened(visit, host, log, side=None):
    tab = Tab(visit(host.link))
    tab.pick_files("Open a file", log)
    if side:
        tab.get_by_role("button", name=f"only what {side} may know").click()
    expect(tab.locator("#desk")).to_be_visible()
    return tab


def works_offline(tab):
    tab.shell.evaluate("navigator.serviceWorker.ready.then(() => null)")
    return tab


def test_a_tracker_is_played_on_a_phone_offline_and_outlives_its_tab(tmp_path, host, visit):
    tab = Tab(visit(host.link, phone=True))
    tracking.make_desert_night(tab)
    tracking.play_british_turn(tab)

    works_offline(tab)
    host.stop()
    tab.shell.context.set_offline(True)
    tab.reload()
    in_phase(tab, "CCPh")
    tracking.play_german_turn(tab)

    acknowledged = []
    tab.shell.on("console", lambda said: acknowledged.append(said.text.replace("acknowledged", "note")))
    with tab.shell.expect_console_message(lambda said: said.text == "acknowledged 5"):
        tab.script(ORDERS_WITHOUT_END)
    tab.shell.close()

    tab = tab.another(host.link)
    in_phase(tab, "RPh")
    tab.copy(log := tmp_path / "copy.jsonl")
    assert (main(["verify", str(log)]), main(["audit", str(log)])) == (0, 0)
    notes = [order for order in orders_in(log) if order.startswith("note")]
    assert notes[: len(acknowledged)] == acknowledged
    assert notes == [f"note {number + 1}" for number in range(len(notes))]
    assert tab.shell.evaluate("document.documentElement.scrollWidth") == 390


def test_a_log_with_secrets_goes_back_and_forth_and_is_exported(tmp_path, host, visit):
    sent = (log := night_game(tmp_path)).read_bytes()
    tab = opened(visit, host, log, "german")
    type_order(tab, "able move E3 E4")
    expect(tab.locator('#map [data-unit="able"]')).to_have_attribute("data-at", "E4")
    expect(tab.locator('#map [data-unit="lurker"]')).to_have_count(0)
    expect(tab.shell.locator("#keeping")).to_contain_text("1 order of game.jsonl is only in this browser")
    assert tab.copy(log).startswith(sent)
    expect(tab.shell.locator("#keeping")).to_contain_text("is with your downloads")

    assert main(["do", str(log), "--as", "russian", "note the reply"]) == 0
    tab.get_by_role("link", name="Games").click()
    tab.pick_files("Open a file", log)
    tab.get_by_role("button", name="Continue my game").click()
    tab.get_by_role("button", name="only what german may know").click()
    expect(tab.locator("#log")).to_contain_text("the reply")
    tab.get_by_role("button", name="Audit").click()
    expect(tab.locator("#audit")).to_contain_text("no fault")

    tab.locator("#menu").get_by_role("button", name="Save").click()
    tab.get_by_text("For other programs").click()
    whole, *exports = map(tab.saved, tab.locator(".download:enabled").all())
    assert whole == log.read_bytes()
    assert len(exports) >= 8
    assert all(export and b"lurker" not in export for export in exports)
    expect(tab.locator(".download:disabled")).to_contain_text("Parquet")


def test_a_picked_board_is_drawn_and_ruled_on_as_on_the_command_line(tmp_path, host, visit, monkeypatch):
    Painting().blob("E4", WOODS, radius=20).save(tmp_path / "vasl", "02")
    monkeypatch.setenv("GUNFLASH_BOARDS", str(tmp_path / "vasl"))
    units = [squad("able", "german", "E2", status=["wired"]), squad("ivan", "russian", "G2")]
    ground = {"boards": [["02"]], "terrain_rules": ["WoodsToBrush", "GrainToBrush"]}
    log = new_game(tmp_path, "PFPh", map=ground, units=units, counters=[{"type": "wire", "at": "E2"}])

    tab = Tab(visit(host.link))
    tab.pick_files("board", tmp_path / "vasl" / "bd02")
    expect(tab.locator("#boards")).to_contain_text("At hand: 2.")
    tab.reload()
    tab.pick_files("Open a file", log)
    expect(tab.locator("#map image").first).to_have_attribute("href", re.compile("^blob:"))
    type_order(tab, "able fire G2 roll ift=6,5")
    expect(tab.locator("#log .unchecked")).to_contain_text("(B26)")
    tab.copy(log)
    assert Game.open(log).audit().ok


def test_two_tabs_cannot_fork_a_game(tmp_path, host, visit):
    first = opened(visit, host, log := new_game(tmp_path))
    first.shell.wait_for_url("**#table*")
    second = first.another(first.shell.url)
    expect(second.locator("#desk")).to_be_visible()

    stored = []
    for number in range(8):
        head, texts = first.script(HEAD), [f"note first {number}", f"note second {number}"]
        for tab, text in zip((first, second), texts, strict=True):
            tab.script(ORDER_AT, [head, text])
        outcomes = [tab.script("window.outcome") for tab in (first, second)]
        stored += [text for text in texts if text in outcomes]
        assert sum("The game has moved on" in outcome for outcome in outcomes) == 1

    assert first.script(HEAD) == second.script(HEAD)
    second.copy(log)
    assert orders_in(log) == stored


def test_an_order_that_cannot_be_stored_is_not_given_and_a_copy_can_still_be_saved(tmp_path, host, visit):
    tab = Tab(visit(host.link, service_workers="block"))
    expect(tab.get_by_role("button", name="Open a file").last).to_be_visible()
    empty_database = tab.devtools("Storage.getUsageAndQuota")["usage"]  # its size depends on the browser's version
    tab.devtools("Storage.overrideQuotaForOrigin", quotaSize=empty_database + 15_000)
    tab.pick_files("Open a file", log := new_game(tmp_path))
    type_order(tab, "note kept")

    type_order(tab, f"note no room for {Random(1).randbytes(4_900).hex()}")
    expect(tab.locator("#message")).to_contain_text("That was not done. This browser's storage is full.")
    expect(tab.locator("#log")).not_to_contain_text("no room")

    tab.devtools("Storage.overrideQuotaForOrigin")
    type_order(tab, "note room again")
    expect(tab.shell.locator("#alarm")).to_be_hidden()

    tab.devtools("Storage.clearDataForOrigin", storageTypes="indexeddb")
    expect(tab.shell.locator("#alarm")).to_contain_text("Save a copy of any game that is open")
    type_order(tab, "note nowhere")
    expect(tab.locator("#message")).to_contain_text("That was not done.")
    tab.copy(log)
    assert orders_in(log) == ["note kept", "note room again"]


def test_a_new_version_waits_until_the_tab_is_closed(tmp_path, host, visit):
    tab = works_offline(opened(visit, host, new_game(tmp_path)))
    (old,) = host.folder.glob("gunflash-*")
    new = shutil.move(old, old.with_name("gunflash-newer"))
    for file in host.folder / "offline.js", host.folder / "index.html", new / "index.html":
        file.write_text(file.read_text().replace(old.name, new.name))
    tab.shell.evaluate("navigator.serviceWorker.ready.then((kept) => kept.update()).then(() => null)")
    expect(tab.shell.locator("#keeping")).to_contain_text("A new version", timeout=STARTING)

    tab.get_by_role("link", name="Games").click()
    tab.locator("#games .face").click()
    type_order(tab, "note in the old one")
    assert old.name in tab.shell.frames[1].url

    (elsewhere := tab.shell.context.new_page()).goto(f"{host.link}../")
    tab.shell.close()
    elsewhere.evaluate(NEW_VERSION_HAS_BEGUN)
    tab = tab.another(host.link)
    expect(tab.locator("#log")).to_contain_text("in the old one")
    assert new.name in tab.shell.frames[1].url


def test_a_part_that_does_not_arrive_is_said(host, visit):
    next(host.folder.glob("pyodide-*/*.wasm")).unlink()
    page = visit(host.link)
    expect(page.get_by_role("status")).to_contain_text("did not arrive: check the connection")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
