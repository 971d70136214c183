// Beside a real board: a few large buttons, and what to change on the table.
import { $, ask, button, el, field, fill, list } from "./dom.js";

const hex = (label, name, more) => field(label, { name, autocapitalize: "characters", pattern: "[A-Za-z]+\\d+([hH]\\d)?", ...more });

const choice = (label, name, options, chosen) =>
  el(
    "label",
    { class: "field" },
    label,
    el("select", { name }, options.map((option) => el("option", { selected: option === chosen }, option))),
  );

const actor = (side, from) => (side.includes(" ") ? `"${side}@${from}"` : `${side}@${from}`);

export function showTracker({ sides, viewer }, steps, give) {
  const side = () => choice("Side", "side", viewer ? [viewer] : sides, steps.at(-1).attacker);
  const form = (title, fields, order) =>
    button(title, async () => {
      const given = await ask(title, fields(), title);
      if (given) await give(order(given).trim());
    });
  const latest = steps.slice(Math.max(1, steps.findLastIndex((step) => step.order))).flatMap((step) => step.events);
  const changes = latest.filter((event) => event.type !== "phase_ended").map((event) => event.text);
  fill(
    $("tracker"),
    el(
      "div",
      { class: "large" },
      button("Next phase", () => give("next"), { class: "primary" }),
      form(
        "Place smoke",
        () => [side(), hex("From hex", "from"), hex("Into hex", "to"), choice("Smoke exponent", "exponent", [..."12345"])],
        ({ side, from, to, exponent }) => `${actor(side, from)} smoke ${to} exponent ${exponent}`,
      ),
      form(
        "Fire a starshell",
        () => [side(), hex("From hex", "from"), choice("Method", "method", [..."123"], "3"), hex("At hex (methods 2 and 3)", "to", { required: false })],
        ({ side, from, method, to }) => `${actor(side, from)} starshell method ${method} ${method === "1" ? "" : to}`,
      ),
      form("Mark a Gunflash", () => hex("Hex", "to"), ({ to }) => `flash ${to}`),
    ),
    changes.length > 0 && el("div", { class: "changes" }, el("h2", {}, "On the table"), list(changes)),
  );
}
