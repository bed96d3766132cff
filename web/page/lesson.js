// The lesson, a step at a time.

import { remembering } from "./ask.js";
import { byId, element, markDrawn, prose } from "./dom.js";
import { loadPicture, wirePicture } from "./picture.js";
import { arrange, isPresenting, pageOn, present, wirePresenting } from "./present.js";
import { game, state, update } from "./state.js";

const askSteps = remembering("steps");
let stepCount = 1;

/** @param {number} step */
const clampStep = (step) => Math.max(1, Math.min(stepCount, step));
const currentStep = () => clampStep(parseInt(state.step, 10) || 1);

/** @param {number} step */
function goTo(step) {
  if (clampStep(step) !== currentStep()) update({ step: String(clampStep(step)) });
}

const back = () => goTo(currentStep() - 1);
const next = () => pageOn() || goTo(currentStep() + 1);

/** A presenter's remote sends PageUp and PageDown. @type {Record<string, (() => unknown) | undefined>} */
const PRESENTING_KEYS = {
  ArrowRight: next,
  ArrowDown: next,
  PageDown: next,
  ArrowLeft: back,
  ArrowUp: back,
  PageUp: back,
  Home: () => goTo(1),
  End: () => goTo(stepCount),
  Escape: () => present(false),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  // In the page, the other keys scroll it, and a field or the picture has its own use for the arrows.
  const isFree = event.target instanceof Element && !event.target.closest("input, textarea, select, #viewport");
  const turnsPage = state.view === "lesson" && isFree && ["ArrowLeft", "ArrowRight"].includes(event.key);
  const action = PRESENTING_KEYS[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey || !(isPresenting() || turnsPage)) return;
  event.preventDefault();
  action();
}

export function wireLesson() {
  byId("back").addEventListener("click", back);
  byId("next").addEventListener("click", next);
  addEventListener("keydown", onKey);
  wirePicture();
  wirePresenting();
}

/**
 * @param {string} look
 * @param {string[]} header
 * @param {string[][]} rows
 * @param {string[][]} [totals]
 */
function table(look, header, rows, totals = []) {
  /** @type {(tag: "th" | "td") => (cells: string[]) => HTMLElement} */
  const row = (tag) => (cells) => element("tr", {}, ...cells.map((text) => element(tag, {}, text)));
  const parts = [element("thead", {}, row("th")(header)), element("tbody", {}, ...rows.map(row("td")))];
  const foot = totals.length > 0 ? [element("tfoot", {}, ...totals.map(row("td")))] : [];
  return element("div", { class: "scrolls" }, element("table", { class: look }, ...parts, ...foot));
}

/** @param {import("./ask.js").Block} block */
function blockElement(block) {
  /** @param {import("./ask.js").Digits} row */
  const cells = ({ label, digits }) => [label, ...digits.map(String)];
  switch (block.type) {
    case "paragraph":
      return element("p", block.motto ? { class: "motto" } : {}, ...prose(block.text));
    case "list":
      return element("ul", {}, ...block.items.map((text) => element("li", {}, ...prose(text))));
    case "table":
      return table("", block.header, block.rows);
    case "columns":
      return table("columns", cells(block.places), block.rows.map(cells), block.totals.map(cells));
  }
}

/** @param {AbortSignal} signal */
export async function showLesson(signal) {
  const { steps } = await askSteps(game(), signal);
  stepCount = steps.length;
  const at = currentStep();
  const { heading, blocks, svg, caption } = steps[at - 1];
  if (svg !== null) await loadPicture(svg, caption ?? heading, signal);
  markDrawn("lesson");
  byId("progress").textContent = `${at} / ${stepCount}`;
  byId("back").setAttribute("aria-disabled", String(at === 1));
  byId("next").setAttribute("aria-disabled", String(at === stepCount));
  byId("step").replaceChildren(element("h2", {}, heading), ...blocks.map(blockElement));
  byId("caption").textContent = caption;
  byId("figure").hidden = byId("zoom").hidden = svg === null;
  arrange();
}
