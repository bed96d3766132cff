// What the page shows. All of it is kept in the address, so that a link reproduces the view.

import { dropWaitingAddress, writeAddress } from "./address.js";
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
  /** The table's ranges, if the reader typed them. The rule and a guess are then about them alone. */
  range: "",
  /** Otherwise the table lies around this start, which was the game's until a cell was picked. */
  around: "",
  /** The starts for a worksheet's exercises. */
  sheet: "",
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

/** @type {Setting[]} */
const STEPS = ["rules", "heaps", "view", "range"];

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

function address() {
  const fields = new URLSearchParams();
  for (const key of SETTINGS) {
    if (["rules", "heaps", "lang"].includes(key) || state[key] !== DEFAULTS[key]) fields.set(key, state[key]);
  }
  for (const move of state.path) fields.append("move", move);
  return `#${fields}`;
}

export const state = readAddress();
const changes = new EventTarget();

/**
 * Whether a change is to another game or view. A move or a lesson's step is not.
 * @param {Partial<State>} change
 */
const leadsElsewhere = (change) => STEPS.some((key) => key in change && change[key] !== state[key]);

/**
 * Changes the state and redraws the page.
 * @param {Partial<State>} change
 * @param {{isStep?: boolean}} [options] `isStep` makes a new step in the browser's history.
 */
export function update(change, { isStep = leadsElsewhere(change) } = {}) {
  Object.assign(state, change);
  writeAddress(address(), isStep);
  changes.dispatchEvent(new Event("change"));
}

/**
 * Keeps a change that no view depends on, so nothing is redrawn.
 * @param {Partial<State>} change
 */
export function remember(change) {
  Object.assign(state, change);
  writeAddress(address(), false);
}

/** What a change of game puts back to its beginning. @returns {Partial<State>} */
export const fresh = () => ({ path: [], step: "1", range: "", around: "", sheet: "" });

/** @param {() => void} listener */
export function watch(listener) {
  changes.addEventListener("change", listener);
  addEventListener("popstate", (event) => {
    dropWaitingAddress();
    // Going back keeps the reader's language and names. A pasted link brings its own.
    const { lang, first, second } = state;
    update({ ...readAddress(), ...(event.state?.isOwn && { lang, first, second }) }, { isStep: false });
  });
}

/**
 * The fields that every question about a game shares.
 * @param {Pick<State, "rules" | "heaps" | "first" | "second">} [typed]
 */
export const game = ({ rules, heaps, first, second } = state) => ({
  rules,
  heaps,
  lang: state.lang,
  players: [first.trim() || say("web-dog"), second.trim() || say("web-elephant")],
});

/**
 * Who moves after so many moves.
 * @param {number} plies
 */
export const sideAfter = (plies) => (plies % 2 === 0 ? "first" : "second");
