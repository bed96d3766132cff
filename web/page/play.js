// The board. A stone only selects among the moves that the solver lists.

import { ask } from "./ask.js";
import { button, byId, control, element, fill, heapText, heapsText, reason, rove, say } from "./dom.js";
import { game, sideAfter, state, update } from "./state.js";

/** @typedef {import("./ask.js").Move} Move */
/** @typedef {import("./ask.js").Position} Position */

const MOST_STONES = 60;
const MOST_HEAPS = 50;
const REPLY_PAUSE_MS = 600;

/** Each move so far in the reader's language, by `labelKey`. @type {Map<string, string>} */
const labels = new Map();
/** @param {string[]} path */
const labelKey = (path) => JSON.stringify([state.rules, state.heaps, state.lang, path]);

/** Whether to bring the focus back to the board, which is rebuilt after every move. */
let refocus = false;

/** @param {number} plies */
const computerMovesAfter = (plies) => state.opponent !== "friend" && sideAfter(plies) !== state.side;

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
const undoneLength = () => state.path.length - (computerMovesAfter(state.path.length - 1) ? 2 : 1);

export function wirePlay() {
  byId("undo").addEventListener("click", () => {
    if (undoneLength() >= 0) update({ path: state.path.slice(0, undoneLength()) });
  });
  byId("restart").addEventListener("click", () => update({ path: [] }));
  byId("hints").addEventListener("change", () => update({ hints: control("hints").checked ? "on" : "off" }));
  byId("opponent").addEventListener("change", () => update({ opponent: control("opponent").value }));
  byId("side").addEventListener("change", () => update({ side: control("side").value }));
  byId("typed-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const { path } = state;
    try {
      const move = await ask("move", { ...game(), path, typed: control("typed").value });
      if (path !== state.path) return;
      fill("typed", "");
      refocus = true;
      play(path, move);
    } catch (error) {
      byId("refusal").textContent = reason(error);
    }
  });
}

/**
 * Whether a click on a stone points at this move: the heap is cut just before the stone, or, in
 * a split, just after it.
 * @param {Move} move
 * @param {number} heap
 * @param {number} stone Counted from 0.
 * @param {number} size
 */
function pointsAt(move, heap, stone, size) {
  const parts = move.parts.map(Number);
  if (!move.picked.includes(heap)) return false;
  if (parts.length > move.picked.length) return parts[0] === stone || parts.at(-1) === size - stone - 1;
  return (parts[move.picked.indexOf(heap)] ?? 0) === stone;
}

/** @param {Move} move */
const onlyTakes = (move) => move.picked.length === 1 && move.parts.length <= 1;

/**
 * Mentions the stones only where picking one can select a move.
 * @param {Position} position
 */
function invitation({ heaps, moves }) {
  const byStone = moves.some(({ picked, parts }) => {
    const size = Number(heaps[picked[0]]);
    return size <= MOST_STONES && Number(parts[0] ?? 0) < size;
  });
  return byStone ? say("web-your-move") : say("web-choose-move");
}

/**
 * @param {Move[]} moves
 * @param {string} prompt
 * @param {(move: Move) => void} choose
 */
function offer(moves, prompt, choose) {
  byId("prompt").textContent = prompt;
  const buttons = moves.map((move) => {
    const choice = button({}, () => choose(move), move.label);
    if (move.parts.length > move.picked.length) choice.append(element("small", {}, `→ ${heapsText(move.to)}`));
    if (state.hints === "on") {
      choice.className = `mark ${move.mark ?? ""}`;
      choice.append(element("small", { class: "hint" }, move.hint));
    }
    return choice;
  });
  rove(buttons, 0);
  byId("moves").replaceChildren(...buttons);
  return buttons;
}

/**
 * @param {Position} position
 * @param {number} heap
 * @param {((move: Move) => void) | null} choose Null when it is no person's turn.
 */
function drawHeap(position, heap, choose) {
  const size = Number(position.heaps[heap]);
  const [name, count] = [`${say("web-heap")} ${heap + 1}`, heapText(position.heaps[heap])];
  const stones = Array.from({ length: size > MOST_STONES ? 0 : size }, (_, stone) => {
    const matching = position.moves.filter((move) => pointsAt(move, heap, stone, size));
    const direct = matching.length === 1 && onlyTakes(matching[0]) ? matching[0] : null;
    const label = `${say("web-stone")} ${stone + 1}${direct && choose ? `: ${direct.label}` : ""}`;
    const node = button({ class: "stone", "aria-label": label }, () => {
      if (!choose) return;
      if (direct) return choose(direct);
      for (const other of document.querySelectorAll(".chosen")) other.classList.remove("chosen");
      node.classList.add("chosen");
      if (matching.length === 0) return void offer(position.moves, say("web-no-such-move"), choose);
      offer(matching, say("web-which-move"), choose)[0].focus();
      byId("moves").append(button({}, () => {
        node.classList.remove("chosen");
        offer(position.moves, invitation(position), choose)[0].focus();
      }, say("web-all-moves")));
    });
    node.disabled = !choose;
    /** @param {boolean} shown */
    const preview = (shown) => stones.forEach((other, at) => other.classList.toggle("going", shown && at >= stone));
    if (direct && choose) {
      node.addEventListener("pointermove", () => preview(true));
      node.addEventListener("focus", () => preview(node.matches(":focus-visible")));
      for (const type of ["pointerleave", "blur"]) node.addEventListener(type, () => preview(false));
    }
    return node;
  });
  rove(stones, stones.length - 1);
  return element(
    "div",
    { class: "heap", role: "group", "aria-label": `${name}: ${count}` },
    element("div", { class: "size" }, element("small", {}, name), count),
    element("div", { class: "stones" }, ...stones),
  );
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
function narrate({ players, over, winner, turn, verdict, review }) {
  /** @param {import("./ask.js").Side} side */
  const name = (side) => players[side === "first" ? 0 : 1];
  const ending = winner ? `${say("web-winner")}: ${name(winner)}` : say("web-drawn");
  const lines = state.path.map(
    (text, ply) => `${name(sideAfter(ply))}: ${labels.get(labelKey(state.path.slice(0, ply + 1))) ?? text}`,
  );
  byId("status").textContent = over ? ending : `${say("web-to-move")}: ${name(turn)}`;
  byId("last").textContent = lines.at(-1) ?? "";
  byId("verdict").textContent = state.hints === "on" && !over ? verdict : "";
  byId("review").textContent = review?.text ?? "";
  byId("log").replaceChildren(
    ...lines.map((line, ply) => element("li", review?.ply === ply + 1 ? { class: "turned" } : {}, line)),
  );
}

/** @param {AbortSignal} signal */
export async function showPlay(signal) {
  const { path } = state;
  fill("opponent", state.opponent);
  fill("side", state.side);
  control("side").disabled = state.opponent === "friend";
  control("hints").checked = state.hints === "on";
  byId("undo").setAttribute("aria-disabled", String(undoneLength() < 0));

  const position = await ask("position", { ...game(), path }, signal);
  await loadLabels(signal);
  const waiting = !position.over && computerMovesAfter(path.length);
  const active = !position.over && !waiting;
  /** @param {Move} move */
  const choose = (move) => {
    if (signal.aborted) return;
    refocus = true;
    play(path, move);
  };

  narrate(position);
  const heaps = position.heaps.slice(0, MOST_HEAPS).map((_, heap) => drawHeap(position, heap, active ? choose : null));
  byId("board").replaceChildren(...heaps, position.heaps.length > MOST_HEAPS ? "…" : "");
  byId("turn").hidden = position.over;
  byId("typed-form").hidden = !(active && position.more_moves);
  byId("refusal").textContent = "";
  offer(active ? position.moves : [], active ? invitation(position) : say("web-thinking"), choose);

  if (refocus && !waiting) {
    refocus = false;
    if (document.activeElement === document.body) byId("status").focus({ preventScroll: true });
  }
  if (!waiting) return;
  const seed = Math.floor(Math.random() * 2 ** 32);
  const [reply] = await Promise.all([
    ask("reply", { ...game(), path, opponent: state.opponent, seed }, signal),
    new Promise((resolve) => setTimeout(resolve, REPLY_PAUSE_MS)),
  ]);
  signal.throwIfAborted();
  play(path, reply);
}
