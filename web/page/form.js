// The form that sets up a game. What is typed becomes the game only once the engine can read it.

import { Refusal, ask, remembering } from "./ask.js";
import { button, byId, control, element, fill, pause, say, write } from "./dom.js";
import { blame, explanation, isAbout } from "./errors.js";
import { busy } from "./progress.js";
import { fresh, game, state, update } from "./state.js";

/** @typedef {import("./ask.js").Reading} Reading */

const TYPING_PAUSE_MS = 250;
const TYPED = /** @type {const} */ (["rules", "heaps", "first", "second"]);
/** The control under which a refusal goes, by the field that the engine names. */
const BLAMED = { rules: "rules", heaps: "heaps", amounts: "amounts", players: "second" };

const read = remembering("rules");
/** @type {import("./ask.js").Preset[]} */
let presets = [];
/** The game on the stage, unless it came from a link and cannot be read. @type {Reading | null} */
let current = null;
/** The state that the fields were last filled from. Until it changes, they hold the reader's draft. */
let filledFrom = "";
let checking = new AbortController();
/** The field whose typing made the present step in the history. More typing there amends it. */
let amending = "";

/** Whether the form holds something that is not the game on the stage, as it could not be read. */
export const hasUnreadDraft = () => byId("draft").textContent !== "";

/**
 * Shows `error` under its field, and clears the others. False if it is about none of them.
 * @param {unknown} error
 */
export function markError(error) {
  for (const [field, id] of Object.entries(BLAMED)) blame(id, isAbout(error, field) ? error : null);
  const isMarked = error instanceof Refusal && Object.hasOwn(BLAMED, error.field ?? "");
  byId("draft").replaceChildren(isMarked ? say("web-fix") : "");
  // The simple fields rewrite the rules' text, which they must not do to a text that cannot be read.
  if (isAbout(error, "rules")) showSimpleFields(null);
  return isMarked;
}

/**
 * @param {string} source The control that changed.
 * @param {AbortSignal} signal
 */
async function commit(source, signal) {
  if (source === "amounts" || source === "ending") {
    const change = { rules: control("rules").value, [source]: control(source).value };
    fill("rules", (await ask("edit", { lang: state.lang, ...change }, signal)).rules);
  }
  const [rules, heaps, first, second] = TYPED.map((id) => control(id).value);
  const typed = { rules, heaps, first, second };
  const next = await read(game(typed), signal);
  markError(null);
  // Another spelling, such as a stray space, is the same game, and play goes on.
  if (next.rules === current?.rules && next.heaps === current.heaps) return update(typed, { isStep: false });
  const hasSameHeaps = next.heaps === current?.heaps;
  const [view, range] = [next.ranged && !hasSameHeaps ? "table" : state.view, hasSameHeaps ? state.range : ""];
  update({ ...typed, ...fresh(), view, range }, amending === source ? { isStep: false } : {});
  amending = source === "ending" ? "" : source;
}

/**
 * @param {string} source
 * @param {number} [delay] Milliseconds to wait for more typing, which cancels this change.
 */
function changed(source, delay = 0) {
  checking.abort();
  const { signal } = (checking = new AbortController());
  const check = async () => {
    await pause(delay);
    signal.throwIfAborted();
    await commit(source, signal);
  };
  busy(check()).catch((error) => {
    if (signal.aborted) return;
    if (markError(error)) document.getElementById(`${source}-error`)?.scrollIntoView({ block: "nearest" });
    else byId("draft").replaceChildren(...explanation(error, () => changed(source)));
  });
}

/** A preset brings its own heaps and ending. If the old ones were the reader's, the form says so and offers them back. */
async function choosePreset() {
  const preset = presets.find(({ id }) => id === control("game").value);
  if (!preset) return control("rules").focus();
  const [heaps, old] = [state.heaps, current];
  // The fields are refilled even if this preset is already on the stage, as they may hold a draft.
  filledFrom = "";
  update({ rules: preset.rules, heaps: preset.heaps, ...fresh() });
  if (!old || presets.some(({ id, heaps }) => id === old.preset && heaps === old.heaps)) return;
  const next = await read(game());
  const ending = next.ending && old.ending !== next.ending ? old.ending : null;
  if ((!ending && old.heaps === next.heaps) || state.rules !== preset.rules) return;
  const keep = () => {
    fill("heaps", heaps);
    if (ending) fill("ending", ending);
    changed(ending ? "ending" : "heaps");
  };
  const words = `${say("web-ending")} ${ending === "wins" ? say("web-last-wins") : say("web-last-loses")}`;
  const mine = element("small", {}, [`${say("web-start")}: ${old.heaps}`, ...(ending ? [words] : [])].join(" · "));
  byId("replaced").replaceChildren(say("web-replaced"), button({}, keep, say("web-keep"), mine));
}

export function wireForm() {
  for (const id of [...TYPED, "amounts"]) {
    byId(id).addEventListener("input", () => changed(id, TYPING_PAUSE_MS));
    byId(id).addEventListener("focus", () => (amending = ""));
  }
  byId("to-stage").addEventListener("click", () => byId("said").scrollIntoView());
  byId("ending").addEventListener("change", () => changed("ending"));
  // The stage asks the same question, and tells of its failure.
  byId("game").addEventListener("change", () => busy(choosePreset()).catch(() => {}));
}

/** @param {AbortSignal} signal */
export async function translateForm(signal) {
  ({ presets } = await ask("presets", { lang: state.lang }, signal));
  const options = presets.map(({ id, name }) => element("option", { value: id }, name));
  byId("game").replaceChildren(element("option", { value: "" }, say("web-own-rules")), ...options);
  control("first").placeholder = say("web-dog");
  control("second").placeholder = say("web-elephant");
  byId("replaced").replaceChildren();
  if (hasUnreadDraft()) changed("rules");
}

/** @param {Reading | null} reading */
function showSimpleFields(reading) {
  const [amounts, ending] = [reading?.amounts ?? null, reading?.ending ?? null];
  control("amounts").disabled = amounts === null;
  control("amounts").placeholder = amounts === null ? say("web-see-rules") : "1,2,3";
  if (document.activeElement !== byId("amounts")) fill("amounts", amounts ?? "");
  control("ending").disabled = ending === null;
  fill("ending", ending ?? "");
  const preset = presets.find(({ id }) => id === reading?.preset);
  fill("game", preset?.id ?? "");
  byId("about").replaceChildren(preset?.description ?? "");
  if (!preset || preset.heaps === reading?.heaps) return;
  const restore = () => update({ heaps: preset.heaps, ...fresh() });
  byId("about").append(" ", button({ class: "link" }, restore, `${say("web-usual-start")}: ${preset.heaps}`));
}

/** @param {Reading | null} reading */
function sayBack(reading) {
  for (const id of ["sentences", "echo"]) write(id, reading?.sentences.join(" ") ?? "");
  write("warnings", reading?.warnings.join(" ") ?? "");
}

/**
 * Brings the form and the rules said back into line with the state.
 * @param {AbortSignal} signal
 */
export async function showForm(signal) {
  const source = JSON.stringify(TYPED.map((key) => state[key]));
  if (source !== filledFrom) {
    filledFrom = source;
    checking.abort();
    for (const key of TYPED) fill(key, state[key]);
    markError(null);
    byId("replaced").replaceChildren();
    current = null;
  }
  const reading = await read(game(), signal).catch((error) => {
    if (error instanceof Refusal) sayBack(null);
    throw error;
  });
  current = reading;
  sayBack(reading);
  if (!hasUnreadDraft()) showSimpleFields(reading);
  return reading;
}
