// What the page shows. All of it is kept in the address, so that a link reproduces the view.

import { say } from "./dom.js";

export const VIEWS = /** @type {const} */ (["play", "lesson", "tree", "table"]);
const LANGUAGES = ["en", "pl", "ru"];

/** The worked example. */
const DEFAULTS = {
  rules: "take 1,2; last loses",
  heaps: "5",
  lang: navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => LANGUAGES.includes(tag)) ?? "en",
  view: "play",
  first: "",
  second: "",
  opponent: "perfect",
  side: "first",
  hints: "off",
  step: "1",
  range: "",
};

/** @typedef {keyof typeof DEFAULTS} Setting */
/** @typedef {typeof DEFAULTS & {path: string[]}} State `path` holds the moves played so far. */

const SETTINGS = /** @type {Setting[]} */ (Object.keys(DEFAULTS));

/** @type {Partial<Record<Setting, readonly string[]>>} */
const CHOICES = {
  lang: LANGUAGES,
  view: VIEWS,
  opponent: ["perfect", "easy", "friend"],
  side: ["first", "second"],
  hints: ["on", "off"],
};

/** @returns {State} */
function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const read = { ...DEFAULTS, path: fields.getAll("move") };
  for (const key of SETTINGS) {
    const value = fields.get(key);
    if (value !== null && (CHOICES[key]?.includes(value) ?? true)) read[key] = value;
  }
  return read;
}

function writeAddress() {
  const fields = new URLSearchParams();
  for (const key of SETTINGS) {
    if (["rules", "heaps", "lang"].includes(key) || state[key] !== DEFAULTS[key]) fields.set(key, state[key]);
  }
  for (const move of state.path) fields.append("move", move);
  history.replaceState(null, "", `#${fields}`);
}

export const state = readAddress();
const changes = new EventTarget();

/** @param {Partial<State>} change */
export function update(change) {
  Object.assign(state, change);
  writeAddress();
  changes.dispatchEvent(new Event("change"));
}

/** @param {() => void} listener */
export function watch(listener) {
  changes.addEventListener("change", listener);
  addEventListener("hashchange", () => update(readAddress()));
}

/** The fields that every question about this game shares. */
export const game = () => ({
  rules: state.rules,
  heaps: state.heaps,
  lang: state.lang,
  players: [state.first.trim() || say("web-dog"), state.second.trim() || say("web-elephant")],
});

/**
 * Who moves after so many moves.
 * @param {number} plies
 */
export const sideAfter = (plies) => (plies % 2 === 0 ? "first" : "second");
