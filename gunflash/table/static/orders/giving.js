// @ts-check
// Sending an order: a warning of what it would lose, then the player's dice, then what it came to.
import { ask, el, field, fill, list, report, say } from "../dom.js";
import { part } from "../part.js";
import { request } from "../transport.js";
import { catchUp, onShow } from "../view.js";
import { askForDice, usesOwnDice } from "./dice.js";
import { whileBusy } from "./parts.js";

const WHY_A_REASON = "It has shown dice or a secret, so the log keeps your reason for taking it back.";

let shown = "";
/** The positions against which an action is on its way. @type {Set<string>} */
const sending = new Set();

/** The events of the order that this page has just given. @type {{type: string, text: string}[]} */
let outcome = [];
const told = el("div", { id: "outcome", role: "status" });
part("pointer").before(told);

export const forgetOutcome = () => fill(told);

/** The log may be out of sight, so what the dice did is told where the player is looking. */
onShow(({ game, playing }) => {
  if (game.head === shown && playing) return;
  shown = game.head;
  const firstRoll = outcome.findIndex(({ type }) => type === "dice_rolled");
  const events = playing && !game.heading.tracker && firstRoll >= 0 ? outcome.slice(firstRoll) : [];
  outcome = [];
  fill(told, events.map(({ type, text }) => el("p", { "data-type": type }, text)));
  if (!events.length) return;
  told.scrollIntoView({ block: "nearest" });
  const lastRoll = [...told.querySelectorAll("[data-type=dice_rolled]")].pop();
  told.scrollTop += (lastRoll?.getBoundingClientRect().top ?? 0) - told.getBoundingClientRect().top;
});

/** Resolves to whether the order was given, and throws its refusal.
 * @param {string} text @param {string} [head] The position that it was made against. */
export async function give(text, head = shown) {
  const action = { kind: "order", text, dice: /** @type {string[]} */ ([]), ask: usesOwnDice(), head };
  let answer = await act({ ...action, wary: true });
  if (answer?.lapses) {
    if (!(await ask("Before you go on", el("div", { class: "lapses" }, list(answer.lapses)), "Go on all the same"))) return false;
    answer = await act(action);
  }
  while (answer?.roll) {
    const faces = await askForDice(answer.roll, answer.unchecked);
    if (!faces) return false;
    action.head = answer.head ?? action.head; // being held to the order is a line of the log
    action.dice.push(`${answer.roll.name}=${faces}`);
    answer = await act(action);
  }
  return Boolean(answer);
}

/** @param {string} last The order that it takes back, in words. */
export async function undo(last) {
  const head = shown;
  try {
    await act({ kind: "undo", head });
  } catch (error) {
    const { rule, message } = /** @type {import("../transport.js").Failure} */ (error);
    if (rule !== "gunflash.undo" || !message.includes("reason")) throw error;
    const content = [el("p", {}, el("b", {}, last)), el("p", {}, WHY_A_REASON), field("Reason", { name: "text", value: "A mistake" })];
    await ask("Take it back", content, "Undo", (/** @type {object} */ reason) => act({ kind: "undo", head, ...reason }));
  }
}

/** Resolves to the answer, or to null if another action on that position is on its way.
 * @param {Record<string, any>} action */
export async function act({ head = shown, ...action }) {
  if (sending.has(head)) return null;
  sending.add(head);
  return whileBusy(async () => {
    try {
      const answer = await request("act", {}, { head, ...action });
      say([...(answer.notices ?? []), ...(answer.events ? answer.unchecked : [])].join(" "));
      outcome = answer.events ?? [];
      return answer;
    } finally {
      await report(catchUp);
      sending.delete(head);
    }
  });
}
