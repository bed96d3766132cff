// How good a move is, in a sign and in words. Colour only repeats them.

import { element, say } from "./dom.js";

/** @typedef {import("./ask.js").Move} Move */

/** By the outcome for the player who makes the move, from the best to the worst. */
export const HINTS = {
  win: { sign: "✓", message: "web-hint-win" },
  unknown: { sign: "?", message: "web-hint-unknown" },
  draw: { sign: "=", message: "web-hint-draw" },
  loss: { sign: "✗", message: "web-hint-loss" },
};

/** @param {Move} move */
export const hint = ({ outcome, hint }) => element("small", { class: "hint" }, `${HINTS[outcome].sign} ${hint}`);

/**
 * The first of `moves` that no other is better than.
 * @param {Move[]} moves
 */
export const best = (moves) =>
  Object.keys(HINTS).flatMap((outcome) => moves.filter((move) => move.outcome === outcome))[0];

/**
 * What the signs mean. Draws and unknowns are rare, and are explained only if `moves` has them.
 * @param {Move[]} moves
 */
export const legend = (moves) =>
  Object.entries(HINTS)
    .filter(([outcome]) => ["win", "loss"].includes(outcome) || moves.some((move) => move.outcome === outcome))
    .map(([outcome, { sign, message }]) => element("li", { class: outcome }, element("b", {}, sign), ` ${say(message)}`));
