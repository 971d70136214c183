// @ts-check
// Whose move it is, and a side's answers: passing, agreeing and consenting.
import { $, button, el, fill, list, say } from "../dom.js";
import { act, give } from "../orders/orders.js";
import { onShow } from "../view.js";
import { alertSwitch, announce } from "./alerts.js";
import { editStandingOrders } from "./standing.js";

/**
 * @typedef {object} Turn
 * @property {string} what Its kind, which is `nothing` once the game is over.
 * @property {string[]} sides Any of these may act.
 * @property {string} task What they are to do, in words that follow "to".
 * @property {string[]} [notes]
 * @property {string[]} [stakes]
 * @property {{label: string, action: {text: string, ask?: boolean}, primary: boolean}[]} [answers]
 * @property {boolean} [excused] The viewer's standing orders will answer for it.
 * @property {string[]} [standing] Their terms. Only a side in double-blind play has these.
 */

const bar = /** @type {HTMLElement} */ ($("turn"));
const headline = el("p", { class: "whose", role: "status" });
const rest = el("div");
let drawn = "";
let phase = "";

/** @param {Turn} turn @param {string | null} viewer */
const isYours = (turn, viewer) => viewer !== null && turn.sides.includes(viewer) && !turn.excused;

/** Who, and then on what. @param {Turn} turn @param {string | null} viewer @returns {[string, string]} */
function words(turn, viewer) {
  if (!turn.sides.length) return ["The game is over", "."];
  if (!isYours(turn, viewer)) return [`Waiting for ${turn.sides.join(" or ")}`, ` to ${turn.task}.`];
  const also = turn.sides.filter((side) => side !== viewer).map((side) => ` So may ${side}.`);
  return ["Your move", `: ${turn.task}.${also.join("")}`];
}

/** @param {Turn} turn */
function details({ notes = [], stakes = [], answers = [], excused, standing }) {
  const buttons = answers.map(({ label, action, primary }) =>
    button(label, () => (action.ask ? give(action.text) : act(action)), { class: primary && "primary" }),
  );
  const orders = () =>
    button(standing?.length ? "Change standing orders" : "Standing orders", editStandingOrders, {
      title: standing?.join("; "),
    });
  return [
    notes.map((note) => el("p", {}, note)),
    excused && el("p", {}, "Your standing orders will answer for you."),
    list(stakes),
    buttons.length > 0 && el("div", { class: "row answers" }, buttons),
    standing && el("div", { class: "row settings" }, orders(), alertSwitch),
  ];
}

/** @param {Turn} turn @param {string | null} viewer */
function draw(turn, viewer) {
  const [who, what] = words(turn, viewer);
  const focused = rest.contains(document.activeElement) && document.activeElement?.textContent;
  if (headline.textContent !== who + what) fill(headline, el("b", {}, who), what);
  fill(rest, details(turn));
  bar.classList.toggle("yours", isYours(turn, viewer));
  bar.classList.toggle("blind", Boolean(turn.standing));
  if (!bar.firstChild) bar.append(headline, rest);
  if (typeof focused !== "string") return;
  const controls = [...rest.querySelectorAll("button")];
  (controls.find((control) => control.textContent === focused) ?? controls.at(-1))?.focus({ preventScroll: true });
}

/** What was said of an order is out of date once the other side has ended its phase. @param {string} now */
function forgetOldNotices(now) {
  if (phase && now !== phase && !document.body.hasAttribute("aria-busy")) say("");
  phase = now;
}

onShow(({ game, frame, playing }) => {
  const { title, viewer, tracker, readOnly, whatIf } = game.heading;
  const live = game.desk?.waiting;
  const turn = playing ? live : frame.whose;
  const [seat, shown] = [readOnly ? null : viewer, JSON.stringify([turn, playing])];
  if (playing) forgetOldNotices(`${frame.turn} ${frame.attacker} ${frame.phase}`);
  /** A tracker says it in its own way, and an imported log waits for nobody. @param {Turn | undefined} told */
  const isTold = (told) => told && !(tracker && !viewer) && (told.sides.length > 0 || told.what === "nothing");
  bar.hidden = !isTold(turn);
  if (turn && shown !== drawn) draw(turn, playing ? seat : null);
  drawn = shown;
  if (!isTold(live) || whatIf) return;
  const [who, what] = words(live, seat);
  document.title = `${isYours(live, seat) ? "● " : ""}${who} · ${title}`;
  announce(isYours(live, seat) ? who + what : "", title);
});
