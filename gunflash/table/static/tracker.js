// Beside a real board: a few large buttons, and what to change on the table.
import { $, ask, button, el, field, fill, list } from "./dom.js";

const hex = (label, name, more) =>
  field(label, { name, autocapitalize: "characters", pattern: "[A-Za-z]+\\d+([hH]\\d)?", ...more });

const choice = (label, name, options, chosen) =>
  el(
    "label",
    { class: "field" },
    label,
    el(
      "select",
      { name },
      options.map((option) => el("option", { selected: option === chosen }, option)),
    ),
  );

const SMOKE = {
  grenades: (to, exponent) => `smoke ${to} exponent ${exponent}`,
  "WP grenades": (to, exponent) => `wp ${to} exponent ${exponent}`,
  "a shell's hit": (to) => `shell ${to} smoke`,
  "a WP shell's hit": (to) => `shell ${to} wp`,
};

const row = (...fields) => el("div", { class: "row" }, fields);

const actor = (side, from) => (side.includes(" ") ? `"${side}@${from}"` : `${side}@${from}`);

export function showTracker({ sides, viewer }, steps, chores, give) {
  const side = () => choice("Side", "side", viewer ? [viewer] : sides, steps.at(-1).attacker);
  const form = (title, fields, order) =>
    button(title, async () => {
      const given = await ask(title, fields(), title);
      if (given) await give(order(given).trim());
    });
  const smokeFields = () => [
    row(side(), choice("With", "by", Object.keys(SMOKE))),
    row(hex("From hex", "from"), hex("Into hex", "to")),
    choice("Smoke exponent, for grenades", "exponent", [..."12345"]),
  ];
  const starshellFields = () => [
    row(side(), choice("Fired by", "by", ["leader", "MMC"])),
    row(hex("From hex", "from"), choice("Method", "method", [..."123"], "3")),
    hex("At hex, if it is aimed", "to", { required: false }),
  ];
  const latest = steps
    .slice(
      Math.max(
        1,
        steps.findLastIndex((step) => step.order),
      ),
    )
    .flatMap((step) => step.events);
  const changes = latest.filter((event) => event.type !== "phase_ended").map((event) => event.text);
  fill(
    $("tracker"),
    el(
      "div",
      { class: "large" },
      button("Next phase", () => give("next"), { class: "primary" }),
      form(
        "Place smoke",
        smokeFields,
        ({ side, from, to, by, exponent }) => `${actor(side, from)} ${SMOKE[by](to, exponent)}`,
      ),
      form(
        "Fire a starshell",
        starshellFields,
        ({ side, from, method, to, by }) =>
          `${actor(side, from)} starshell method ${method} ${method === "1" ? "" : `${to} `}${by}`,
      ),
      form(
        "Mark a Gunflash",
        () => hex("Hex", "to"),
        ({ to }) => `flash ${to}`,
      ),
    ),
    chores.length > 0 && el("div", { class: "changes chores" }, el("h2", {}, "On the table"), list(chores)),
    changes.length > 0 && el("div", { class: "changes" }, el("h2", {}, "What happened"), list(changes)),
  );
}
