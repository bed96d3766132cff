// Many starts at once: a number line, or a grid where two heaps vary.

import { ask } from "./ask.js";
import { button, byId, control, element, fill, heapText, heapsText, rove, say } from "./dom.js";
import { game, state, update } from "./state.js";

/** @typedef {import("./ask.js").Row} Row */

const OUTCOMES = {
  win: { sign: "+", message: "web-outcome-win" },
  loss: { sign: "●", message: "web-outcome-loss" },
  draw: { sign: "=", message: "web-outcome-draw" },
  unknown: { sign: "?", message: "web-outcome-unknown" },
};

/**
 * The reader's ranges, or else the start with its first one or two heaps let vary.
 * @param {AbortSignal} [signal]
 */
export async function ranges(signal) {
  if (state.range.trim()) return state.range;
  const { heaps } = await ask("position", game(), signal);
  return heaps.length === 1 ? "0..30" : ["0..12", "0..12", ...heaps.slice(2)].join(" ");
}

export function wireTable() {
  byId("range-form").addEventListener("submit", (event) => {
    event.preventDefault();
    update({ range: control("range").value });
  });
}

/** @param {Row} row */
function cell({ heaps, outcome }) {
  const { sign, message } = OUTCOMES[outcome];
  const label = `${heapsText(heaps)}: ${say(message)}`;
  return button({ class: `cell ${outcome}`, "aria-label": label, title: label }, () => {
    update({ heaps: heaps.join(" "), path: [], step: "1", side: "first", view: "play" });
    byId("status").focus();
  }, sign);
}

/** @param {Row[]} rows */
function line(rows) {
  const cells = rows.map(cell);
  cells.forEach((node, at) => node.prepend(element("small", {}, heapsText(rows[at].heaps))));
  rove(cells, 0);
  return element("div", { class: "row" }, ...cells);
}

/**
 * @param {Row[]} rows In order, the last heap varying fastest.
 * @param {number} down The heap that varies down the side.
 * @param {number} across The heap that varies along the top.
 */
function grid(rows, down, across) {
  const cells = rows.map(cell);
  const top = rows.filter((row) => row.heaps[down] === rows[0].heaps[down]);
  const heads = top.map((row) => element("th", { scope: "col" }, heapText(row.heaps[across])));
  const axes = `↓ ${say("web-heap")} ${down + 1}, → ${say("web-heap")} ${across + 1}`;
  const table = element("table", {}, element("caption", { class: "note" }, axes));
  table.append(element("tr", {}, element("td", {}), ...heads));
  for (let at = 0; at < rows.length; at += top.length) {
    const head = element("th", { scope: "row" }, heapText(rows[at].heaps[down]));
    table.append(element("tr", {}, head, ...cells.slice(at, at + top.length).map((node) => element("td", {}, node))));
  }
  rove(cells, 0, top.length);
  return table;
}

/** @param {AbortSignal} signal */
export async function showTable(signal) {
  const heaps = await ranges(signal);
  fill("range", heaps);
  const { rows } = await ask("table", { ...game(), heaps, fields: ["outcome"] }, signal);
  const first = rows[0]?.heaps ?? [];
  const varying = [...first.keys()].filter((heap) => rows.some((row) => row.heaps[heap] !== first[heap]));
  byId("cells").replaceChildren(varying.length === 2 ? grid(rows, varying[0], varying[1]) : line(rows));
  byId("legend").replaceChildren(
    ...Object.entries(OUTCOMES)
      .filter(([outcome]) => rows.some((row) => row.outcome === outcome))
      .map(([outcome, { sign, message }]) => element("span", { class: `cell ${outcome}` }, `${sign} ${say(message)}`)),
  );
}
