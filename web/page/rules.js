// The form that sets up a game, and the rules said back.

import { ask } from "./ask.js";
import { byId, control, element, fill, say } from "./dom.js";
import { game, state, update } from "./state.js";

const TYPING_PAUSE_MS = 250;
const TYPED = /** @type {const} */ (["rules", "heaps", "first", "second"]);
const ENDING = /(?:^|[;\n])\s*(last wins|last loses|normal|mis[eè]re)\s*(?=$|[;\n])/gi;

/** @type {import("./ask.js").Game[]} */
let games = [];
let typing = 0;

/**
 * A name that takes a parameter stands for its example.
 * @param {import("./ask.js").Game} named
 */
const spelling = (named) => (named.name.includes(" ") ? named.rules : named.name);

/** @param {string} rules */
const withoutEnding = (rules) => rules.replace(ENDING, "").replace(/^[;\s]+|[;\s]+$/g, "");

/** @param {string} moves */
function writeRules(moves) {
  // A comment would swallow a clause on its own line.
  const separator = moves.includes("#") ? "\n" : "; ";
  fill("rules", control("ending").value === "loses" ? `${moves}${separator}last loses` : moves);
}

function commit() {
  clearTimeout(typing);
  typing = 0;
  const typed = Object.fromEntries(TYPED.map((key) => [key, control(key).value]));
  const sameGame = typed.rules === state.rules && typed.heaps === state.heaps;
  update(sameGame ? typed : { ...typed, path: [], step: "1", range: "" });
}

function commitSoon() {
  clearTimeout(typing);
  typing = setTimeout(commit, TYPING_PAUSE_MS);
}

export function wireRules() {
  for (const key of TYPED) byId(key).addEventListener("input", commitSoon);
  byId("amounts").addEventListener("input", () => {
    writeRules(`take ${control("amounts").value}`);
    commitSoon();
  });
  byId("ending").addEventListener("change", () => {
    writeRules(withoutEnding(control("rules").value));
    commit();
  });
  byId("game").addEventListener("change", () => {
    const name = control("game").value;
    fill("rules", name || "take 1,2; last loses");
    fill("heaps", games.find((named) => spelling(named) === name)?.start.join(" ") ?? "5");
    commit();
  });
}

/** @param {AbortSignal} signal */
export async function loadGames(signal) {
  ({ games } = await ask("games", { lang: state.lang }, signal));
  byId("game").replaceChildren(
    element("option", { value: "" }, say("web-own-rules")),
    ...games.map((named) => element("option", { value: spelling(named), title: named.description }, spelling(named))),
  );
  control("first").placeholder = say("web-dog");
  control("second").placeholder = say("web-elephant");
}

function fillForm() {
  for (const key of TYPED) fill(key, state[key]);
  const moves = withoutEnding(state.rules);
  fill("game", games.map(spelling).find((name) => name === moves) ?? "");
  fill("ending", /loses|mis/i.test(state.rules.match(ENDING)?.at(-1) ?? "") ? "loses" : "wins");
  if (document.activeElement !== byId("amounts")) fill("amounts", /^take ([^;\n]*)$/i.exec(moves)?.[1] ?? "");
}

/** @param {AbortSignal} signal */
export async function showRules(signal) {
  if (!typing) fillForm();
  const answer = await ask("rules", game(), signal);
  const said = answer.sentences.join(" ");
  // A screen reader repeats a live region whenever it is written to.
  if (byId("sentences").textContent !== said) byId("sentences").textContent = said;
  byId("echo").textContent = said;
  byId("warnings").textContent = answer.warnings.join(" ");
}

/**
 * Shows a refusal under the field at fault, with its place marked, and clears the other field.
 * @param {import("./ask.js").Refusal | null} refusal
 */
export function markError(refusal) {
  for (const field of /** @type {const} */ (["rules", "heaps"])) {
    const place = byId(`${field}-error`);
    byId(field).setAttribute("aria-invalid", String(refusal?.field === field));
    place.replaceChildren();
    if (refusal?.field !== field) continue;
    if (refusal.span) {
      const [text, [from, to]] = [state[field], refusal.span];
      const mark = element("mark", {}, text.slice(from, to) || "\u00a0");
      place.append(element("code", {}, text.slice(Math.max(0, from - 40), from), mark, text.slice(to, to + 40)));
    }
    place.append(refusal.message);
  }
  if (refusal?.field === "rules") for (const id of ["sentences", "echo", "warnings"]) byId(id).textContent = "";
}
