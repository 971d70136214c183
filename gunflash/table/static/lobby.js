// The choice of a game, when the server was given none.
import { $, button, el, fill, report } from "./dom.js";
import { request } from "./source.js";

const card = (title, name) => [el("b", {}, title), el("small", {}, name)];

async function start(scenario) {
  location.assign(`/${await request("start", {}, { scenario })}/`);
}

report(async () => {
  const { games, scenarios } = await request("games");
  const links = games.map((game) => el("a", { href: `/${game.token}/` }, card(game.title, game.file)));
  fill($("games"), links.length ? links : el("p", { class: "quiet" }, "This folder has no logs yet."));
  fill(
    $("scenarios"),
    Object.entries(scenarios).map(([name, title]) => button(card(title, name), () => start(name))),
  );
});
