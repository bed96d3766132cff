// Many starts as cells: a number line, or a grid where two heaps vary.

import { button, element, heapText, heapsText, rove, say } from "./dom.js";

/** @typedef {import("./ask.js").Row} Row */
/** @typedef {(row: Row) => HTMLElement} Cell */

const OUTCOMES = {
  win: { sign: "W", message: "web-outcome-win" },
  loss: { sign: "L", message: "web-outcome-loss" },
  draw: { sign: "=", message: "web-outcome-draw" },
  unknown: { sign: "?", message: "web-outcome-unknown" },
};

/**
 * Tab lands on the start, if it is there.
 * @param {HTMLElement[]} cells
 * @param {number} [columns]
 */
const roveFromStart = (cells, columns) => rove(cells, Math.max(0, cells.findIndex((node) => node.matches(".start"))), columns);

/**
 * @param {Row[]} rows
 * @param {number[]} varying
 * @param {Cell} cell
 */
function line(rows, varying, cell) {
  const cells = rows.map((row) => {
    const node = cell(row);
    node.prepend(element("b", {}, varying.length === 1 ? heapText(row.heaps[varying[0]]) : heapsText(row.heaps)));
    return node;
  });
  roveFromStart(cells);
  return element("div", { class: "line" }, ...cells);
}

/**
 * The first heap runs to the right and the second upwards, as in the pictures of a lesson and a download.
 * @param {Row[]} rows In order, the last heap varying fastest.
 * @param {number[]} varying
 * @param {Cell} cell
 */
function grid(rows, [across, up], cell) {
  const height = rows.filter((row) => row.heaps[across] === rows[0].heaps[across]).length;
  const levels = Array.from({ length: height }, (_, fromTop) =>
    Array.from({ length: rows.length / height }, (_, column) => rows[(column + 1) * height - 1 - fromTop]));
  const cells = levels.map((level) => level.map(cell));
  roveFromStart(cells.flat(), levels[0].length);
  const body = levels.map((level, at) => {
    const head = element("th", { scope: "row" }, heapText(level[0].heaps[up]));
    return element("tr", {}, head, ...cells[at].map((node) => element("td", {}, node)));
  });
  const heads = levels[0].map((row) => element("th", { scope: "col" }, heapText(row.heaps[across])));
  const foot = element("tfoot", {}, element("tr", {}, element("td", {}), ...heads));
  return element("table", {}, element("tbody", {}, ...body), foot);
}

/**
 * The cells, and the words that say which heap runs which way.
 * @param {Row[]} rows
 * @param {string} start The heaps to point out, with spaces between them.
 * @param {(heaps: string) => void} pick
 */
export function layOut(rows, start, pick) {
  /** @type {Cell} */
  const cell = ({ heaps, outcome, class: exam, margin }) => {
    const { sign, message } = OUTCOMES[outcome];
    const kind = margin === undefined || margin === null ? exam : `${Number(margin) > 0 ? "+" : ""}${heapText(margin)}`.replace("-", "−");
    const label = `${heapsText(heaps)}: ${say(message)}${kind ? `, ${kind}` : ""}`;
    const look = `cell ${outcome} ${heaps.join(" ") === start ? "start" : ""}`;
    return button({ class: look, "aria-label": label, title: label }, () => pick(heaps.join(" ")), kind ?? sign);
  };
  const first = rows[0]?.heaps ?? [];
  const varying = [...first.keys()].filter((heap) => rows.some((row) => row.heaps[heap] !== first[heap]));
  const isGrid = varying.length === 2;
  const named = varying.length <= 2 && first.length > 1 ? varying : [];
  const axes = named.map((heap, at) => `${"→↑"[at]} ${say("web-heap")} ${heap + 1}`).join(", ");
  return { cells: (isGrid ? grid : line)(rows, varying, cell), axes, isGrid };
}

/** @param {Row[]} rows */
export const hasMargins = (rows) => rows.some((row) => "margin" in row);

/** @param {Row[]} rows */
export const key = (rows) =>
  Object.entries(OUTCOMES)
    .filter(([outcome]) => rows.some((row) => row.outcome === outcome))
    .map(([outcome, { sign, message }]) => element("span", { class: `cell ${outcome}` }, hasMargins(rows) ? say(message) : `${sign} ${say(message)}`));
