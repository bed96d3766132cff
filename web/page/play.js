// A game under way: whose turn it is, the computer's replies, and how it ended.

import { Refusal, ask } from "./ask.js";
import { drawBoard } from "./board.js";
import { byId, control, element, fill, heapText, markDrawn, onSubmit, pause, say, write } from "./dom.js";
import { blame, explanation } from "./errors.js";
import { legend } from "./hints.js";
import { busy } from "./progress.js";
import { game, sideAfter, state, update } from "./state.js";

/** @typedef {import("./ask.js").Position} Position */
/** @typedef {import("./ask.js").Side} Side */

/** So that a person sees their own move before the reply. */
const REPLY_PAUSE_MS = 600;
/** @type {Side[]} */
const SIDES = ["first", "second"];

/** Each move so far in the reader's language, by `labelKey`. @type {Map<string, string>} */
const labels = new Map();
/** @param {string[]} path */
const labelKey = (path) => JSON.stringify([state.rules, state.heaps, state.lang, path]);

/** A person has moved, so the focus and the result are to come back to them. The board is rebuilt at each move. */
let hasMoved = false;

/** The games that Start again has ended, the latest last, and the rules and heaps that they all had. */
let abandoned = { game: "", paths: /** @type {string[][]} */ ([]) };

/** @param {Side} side */
const isComputer = (side) => state.opponent !== "friend" && side !== state.side;

/**
 * @param {string[]} before The moves that led to the position in which `move` is made.
 * @param {import("./ask.js").Played} move
 */
function play(before, move) {
  const path = [...before, move.text];
  labels.set(labelKey(path), move.label);
  update({ path });
}

/** How many moves are left once the last move that a person made is taken back. */
const undoneLength = () => state.path.length - (isComputer(sideAfter(state.path.length - 1)) ? 2 : 1);

/** Takes back a person's last move, or where they have made none, the last Start again. */
function undo() {
  const path = undoneLength() >= 0 ? state.path.slice(0, undoneLength()) : abandoned.paths.pop();
  if (path) update({ path });
}

function restart() {
  const hasPlayed = undoneLength() >= 0;
  if (hasPlayed) abandoned.paths.push(state.path);
  update({ path: [] }, { isStep: hasPlayed });
}

async function playTyped() {
  const { path } = state;
  try {
    const move = await ask("move", { ...game(), path, typed: control("typed").value });
    if (path !== state.path) return;
    fill("typed", "");
    hasMoved = true;
    play(path, move);
  } catch (error) {
    if (error instanceof Refusal) blame("typed", error);
    else byId("typed-error").replaceChildren(...explanation(error, playTyped));
  }
}

export function wirePlay() {
  byId("undo").addEventListener("click", undo);
  byId("restart").addEventListener("click", restart);
  byId("hints").addEventListener("change", () => update({ hints: control("hints").checked ? "on" : "off" }));
  byId("opponent").addEventListener("change", () => update({ opponent: control("opponent").value }));
  byId("side").addEventListener("change", () => update({ side: control("side").value }));
  byId("typed").addEventListener("input", () => blame("typed", null));
  onSubmit("typed-form", () => busy(playTyped()));
}

/**
 * Asks for the wording of moves that came from a link, or were made in another language.
 * @param {AbortSignal} signal
 */
async function loadLabels(signal) {
  for (const [ply, typed] of state.path.entries()) {
    const key = labelKey(state.path.slice(0, ply + 1));
    if (labels.has(key)) continue;
    labels.set(key, (await ask("move", { ...game(), path: state.path.slice(0, ply), typed }, signal)).label);
  }
}

/** @param {Position} position */
function narrate({ players, over, winner, turn, verdict, why_over, review, moves, scores }) {
  /** @param {Side} side */
  const name = (side) => players[SIDES.indexOf(side)];
  const isAlone = state.opponent !== "friend";
  const badges = SIDES.map((side, at) => {
    const role = isAlone ? [element("small", {}, isComputer(side) ? say("web-computer") : say("web-you"))] : [];
    const score = scores ? [" ", element("b", { title: say("web-points") }, heapText(scores[at]))] : [];
    return element("li", { "aria-current": String(side === (over ? winner : turn)) }, name(side), " ", ...role, ...score);
  });
  byId("players").replaceChildren(...badges);
  const ending = winner ? `${say("web-winner")}: ${name(winner)}` : say("web-drawn");
  byId("status").textContent = over ? ending : `${say("web-to-move")}: ${name(turn)}`;
  const result = winner && isAlone ? [isComputer(winner) ? say("web-computer-wins") : say("web-you-win")] : [];
  write("why", [...result, why_over ?? ""].join(" "));

  const lines = state.path.map(
    (text, ply) => `${name(sideAfter(ply))}: ${labels.get(labelKey(state.path.slice(0, ply + 1))) ?? text}`,
  );
  const isHinted = state.hints === "on" && !over;
  byId("last").textContent = lines.at(-1) ?? "";
  byId("verdict").textContent = isHinted ? verdict : "";
  byId("hint-legend").replaceChildren(...(isHinted ? legend(moves) : []));
  byId("review").textContent = review?.text ?? "";
  byId("log").replaceChildren(
    ...lines.map((line, ply) => element("li", review?.ply === ply + 1 ? { class: "turned" } : {}, line)),
  );
}

/**
 * @param {AbortSignal} signal
 * @param {import("./ask.js").Reading} reading
 */
export async function showPlay(signal, reading) {
  const { path } = state;
  fill("opponent", state.opponent);
  fill("side", state.side);
  control("side").disabled = state.opponent === "friend";
  control("hints").checked = state.hints === "on";
  const played = JSON.stringify([reading.rules, reading.heaps]);
  if (abandoned.game !== played) abandoned = { game: played, paths: [] };
  byId("undo").setAttribute("aria-disabled", String(undoneLength() < 0 && abandoned.paths.length === 0));

  const position = await ask("position", { ...game(), path, in_order: state.hints === "off" }, signal);
  await loadLabels(signal);
  const waiting = !position.over && isComputer(position.turn);
  const active = !position.over && !waiting;
  /** @type {import("./board.js").Choose} */
  const choose = (move) => {
    if (signal.aborted) return;
    hasMoved = true;
    play(path, move);
  };

  markDrawn("play");
  narrate(position);
  drawBoard(position, reading, active ? choose : null);
  byId("turn").hidden = position.over;
  byId("typed-form").hidden = !(active && position.more_moves);
  blame("typed", null);

  if (hasMoved && !waiting) {
    hasMoved = false;
    if (document.activeElement === document.body) byId("status").focus({ preventScroll: true });
    if (position.over) byId("narration").scrollIntoView({ block: "nearest" });
  }
  if (!waiting) return;
  const seed = Math.floor(Math.random() * 2 ** 32);
  const [reply] = await Promise.all([
    ask("reply", { ...game(), path, opponent: state.opponent, seed }, signal),
    pause(REPLY_PAUSE_MS),
  ]);
  signal.throwIfAborted();
  play(path, reply);
}
