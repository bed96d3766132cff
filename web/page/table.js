// Who wins from many starts: the cells, their lists, the rule behind them, and the reader's guess at it.

import { ask, remembering } from "./ask.js";
import { hasMargins, key, layOut } from "./cells.js";
import { byId, control, element, fill, markDrawn, onSubmit, prose, say, write } from "./dom.js";
import { blame, explanation, isAbout } from "./errors.js";
import { busy } from "./progress.js";
import { game, state, update } from "./state.js";

/** In seconds. A rule or a guess that is not settled by then is rarely settled later. */
const PROOF_TIME = 5;

const [askRanges, askStarts, askRule] = [remembering("ranges"), remembering("starts"), remembering("pattern")];
let guessing = new AbortController();
/** The field also shows the usual ranges, and those must not come to count as the reader's. */
let isRangeEdited = false;

/**
 * The reader's ranges, or else some that hold the start.
 * @param {AbortSignal} [signal]
 */
export const tableRanges = (signal) =>
  askRanges({ ...game(), heaps: state.range.trim() ? state.range : state.around || state.heaps }, signal);

function forgetGuess() {
  guessing.abort();
  guessing = new AbortController();
  blame("guess", null);
  byId("guessed").replaceChildren();
}

async function testGuess() {
  forgetGuess();
  const { signal } = guessing;
  try {
    const fields = { heaps: (await tableRanges(signal)).rule, loses: control("guess").value, timeout: PROOF_TIME };
    const { holds, sentences, warnings } = await ask("guess", { ...game(), ...fields }, signal);
    byId("guessed").className = holds === null ? "unknown" : holds ? "win" : "loss";
    write("guessed", [...sentences, ...warnings].join(" "));
  } catch (error) {
    if (isAbout(error, "loses")) blame("guess", error);
    else byId("guess-error").replaceChildren(...explanation(error, testGuess));
  }
}

export function wireTable() {
  onSubmit("range-form", () => update(isRangeEdited ? { range: control("range").value, around: "" } : {}));
  byId("range").addEventListener("input", () => {
    isRangeEdited = true;
    blame("range", null);
  });
  onSubmit("guess-form", () => busy(testGuess()));
  byId("guess").addEventListener("input", forgetGuess);
}

/**
 * @param {string} ranges
 * @param {import("./ask.js").Reading} reading
 * @param {AbortSignal} signal
 */
async function showStarts(ranges, reading, signal) {
  const { rows, lines } = await askStarts({ ...game(), heaps: ranges }, signal);
  const { cells, axes, isGrid } = layOut(rows, reading.heaps, (heaps) => {
    // The table is to be the same when the reader comes back to it.
    const kept = reading.ranged ? { range: state.range || state.heaps } : { around: state.around || state.heaps };
    update({ heaps, ...kept, path: [], step: "1", side: "first", view: "play" });
    byId("status").focus();
  });
  const frame = byId("cells");
  markDrawn("table");
  frame.replaceChildren(cells);
  byId("legend").replaceChildren(...key(rows), element("span", { class: "note" }, axes));
  byId("cell-key").textContent = hasMargins(rows) ? say("web-margins") : say("web-classes");
  byId("lists").replaceChildren(...lines.map((line) => element("li", {}, line)));
  // The start is brought into the middle of the frame. With none, a grid shows its origin.
  const start = /** @type {HTMLElement | null} */ (frame.querySelector(".start"));
  frame.scrollTo(0, start || !isGrid ? 0 : frame.scrollHeight);
  const [spot, whole] = [start?.getBoundingClientRect(), frame.getBoundingClientRect()];
  if (spot) frame.scrollBy(spot.x - whole.x - whole.width / 2, spot.y - whole.y - whole.height / 2);
}

/**
 * @param {string} ranges
 * @param {AbortSignal} signal
 */
async function showRule(ranges, signal) {
  write("rule-for", `${say("web-for-starts")} \`${ranges}\``);
  byId("rule").replaceChildren("…");
  try {
    const { words, loses, advice } = await askRule({ ...game(), heaps: ranges, timeout: PROOF_TIME }, signal);
    const formula = loses ? [element("p", {}, `${say("web-formula")}: `, element("code", {}, loses))] : [];
    const strategy = advice ? [element("p", {}, `${say("web-strategy")}: `, ...prose(advice))] : [];
    byId("rule").replaceChildren(element("p", {}, ...prose(words)), ...formula, ...strategy);
  } catch (error) {
    if (signal.aborted) return;
    byId("rule").replaceChildren(element("p", { class: "error" }, ...explanation(error, () => showRule(ranges, signal))));
  }
}

/**
 * @param {AbortSignal} signal
 * @param {import("./ask.js").Reading} reading
 */
export async function showTable(signal, reading) {
  forgetGuess();
  blame("range", null);
  fill("range", state.range);
  isRangeEdited = false;
  try {
    const { table, rule } = await tableRanges(signal);
    if (!state.range.trim()) fill("range", table);
    await showStarts(table, reading, signal);
    await showRule(rule, signal);
  } catch (error) {
    if (!isAbout(error, "heaps")) throw error;
    blame("range", error);
    byId("stage").classList.add("stale");
  }
}
