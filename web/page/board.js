// The heaps as stones, and the moves as buttons. A stone only selects among the moves that the solver lists.

import { button, byId, element, heapText, heapsText, rove, say } from "./dom.js";
import { HINTS, best, hint } from "./hints.js";
import { state } from "./state.js";

/** @typedef {import("./ask.js").Move} Move */
/** @typedef {import("./ask.js").Position} Position */
/** @typedef {(move: Move) => void} Choose */
/**
 * @typedef {object} Run Where a move takes from a heap. A split that takes nothing has no stones.
 * @property {Move} move
 * @property {number} heap
 * @property {number} first Counted from 0.
 * @property {number} count
 */

/** The engine lists the moves of each heap that is drawn, so `src/api/board/stones.rs` has these numbers too. */
const MOST_STONES = 60;
const MOST_HEAPS = 50;
/** A longer heap is laid out in tens. */
const LONGEST_LINE = 12;

/** @param {import("./ask.js").Int[]} heaps */
const total = (heaps) => heaps.reduce((/** @type {number} */ sum, heap) => sum + Number(heap), 0);

/**
 * What stays is on the left, and a split leaves its parts in their order. From a row, what can be
 * taken at its right end can also be taken at its left.
 * @param {Position} position
 * @returns {Run[]}
 */
function runsOf({ heaps, moves, in_rows }) {
  return moves.flatMap((move) => move.picked.flatMap((heap, at) => {
    const size = Number(heaps[heap]);
    const parts = move.picked.length === 1 ? move.parts : move.parts.slice(at, at + 1);
    const [first, count] = [Number(parts[0] ?? 0), size - total(parts)];
    if (size > MOST_STONES || count < (parts.length > 1 ? 0 : 1)) return [];
    const isAtEnd = in_rows && parts.length === 1 && first > 0;
    return (isAtEnd ? [0, first] : [first]).map((first) => ({ move, heap, first, count }));
  }));
}

/**
 * The runs that begin at a stone. In a row, a stone at which none begins stands for those that take it.
 * @param {Run[]} runs Of one heap.
 * @param {number} stone
 * @param {boolean} inRows
 */
function runsAt(runs, stone, inRows) {
  const beginning = runs.filter(({ first }) => first === stone);
  return beginning.length > 0 || !inRows ? beginning : runs.filter((run) => takes(run, stone));
}

/** @type {(run: Run, stone: number) => boolean} */
const takes = ({ first, count }, stone) => first <= stone && stone < first + count;

/** @param {Run[]} runs */
function invitation(runs) {
  if (runs.length === 0) return say("web-choose-move");
  if (runs.some(({ count }) => count === 0)) return say("web-your-split");
  return runs.some(({ move }) => move.parts.length > move.picked.length) ? say("web-your-move-in-row") : say("web-your-move");
}

/**
 * Shows on the board what these runs would do, and no others.
 * @param {Run[]} runs
 */
function preview(runs) {
  byId("board").querySelectorAll(".stones").forEach((tray, heap) => {
    const own = runs.filter((run) => run.heap === heap);
    [...tray.children].forEach((node, stone) => {
      node.classList.toggle("going", own.some((run) => takes(run, stone)));
      node.classList.toggle("parted", own.some(({ first, count }) => first === stone && count === 0));
    });
  });
}

/**
 * @param {HTMLElement} node
 * @param {Run[]} runs
 */
function previewFrom(node, runs) {
  node.addEventListener("pointermove", () => preview(runs));
  node.addEventListener("focus", () => preview(node.matches(":focus-visible") ? runs : []));
  for (const type of ["pointerleave", "blur"]) node.addEventListener(type, () => preview([]));
}

/** The board at one position, on a person's turn or not. */
class Board {
  /**
   * @param {Position} position
   * @param {Choose | null} choose Null when it is no person's turn.
   */
  constructor(position, choose) {
    this.position = position;
    this.choose = choose;
    this.runs = choose && !position.as_coins ? runsOf(position) : [];
  }

  /**
   * The whole of a move that was chosen by `run`, or by its name alone.
   * @param {Move} move
   * @param {Run} [run]
   */
  effect(move, run) {
    const all = this.runs.filter((other) => other.move === move);
    return move.picked.length > 1 ? all : run ? [run] : all.slice(-1);
  }

  /**
   * @param {{move: Move, run?: Run}[]} choices
   * @param {string} prompt
   */
  offer(choices, prompt) {
    byId("prompt").textContent = prompt;
    const buttons = choices.map(({ move, run }) => {
      const node = button({}, () => this.choose?.(move), move.label);
      if (move.parts.length > move.picked.length) node.append(element("small", {}, `→ ${heapsText(move.to)}`));
      if (state.hints === "on") {
        node.className = `mark ${move.outcome}`;
        node.append(hint(move));
      }
      previewFrom(node, this.effect(move, run));
      return node;
    });
    rove(buttons, 0);
    byId("moves").replaceChildren(...buttons);
    return buttons;
  }

  offerAll(prompt = this.position.as_coins ? say("web-your-coin") : invitation(this.runs)) {
    return this.offer(this.position.moves.map((move) => ({ move })), prompt);
  }

  /**
   * Asks which of the moves at a stone is meant.
   * @param {HTMLElement} node
   * @param {Run[]} runs
   */
  narrow(node, runs) {
    for (const other of document.querySelectorAll(".chosen")) other.classList.remove("chosen");
    if (runs.length === 0) return void this.offerAll(say("web-no-such-move"));
    node.classList.add("chosen");
    this.offer(runs.map((run) => ({ move: run.move, run })), say("web-which-move"))[0].focus();
    byId("moves").append(button({}, () => {
      node.classList.remove("chosen");
      this.offerAll()[0].focus();
    }, say("web-all-moves")));
  }

  /**
   * @param {number} stone
   * @param {Run[]} runs
   */
  stone(stone, runs) {
    // A move on several heaps does more than the stone shows, so it is confirmed first.
    const direct = runs.length === 1 && runs[0].move.picked.length === 1 ? runs[0].move : null;
    const marked = state.hints === "on" ? best(runs.map(({ move }) => move)) : undefined;
    const label = [`${say("web-stone")} ${stone + 1}`, direct?.label, marked?.hint].filter(Boolean).join(": ");
    const node = button(
      { class: `stone ${marked?.outcome ?? ""}`, "aria-label": label },
      () => (direct ? this.choose?.(direct) : this.narrow(node, runs)),
      element("span", {}, marked ? HINTS[marked.outcome].sign : ""),
    );
    node.disabled = this.runs.length === 0;
    node.classList.toggle("idle", !node.disabled && runs.length === 0);
    if (direct) previewFrom(node, runs);
    return node;
  }

  /** @param {number} heap */
  heap(heap) {
    const { heaps, in_rows } = this.position;
    const [size, runs] = [Number(heaps[heap]), this.runs.filter((run) => run.heap === heap)];
    const stones = Array.from({ length: size > MOST_STONES ? 0 : size }, (_, at) => this.stone(at, runsAt(runs, at, in_rows)));
    rove(stones, stones.length - 1);
    const [name, count] = [`${say("web-heap")} ${heap + 1}`, heapText(heaps[heap])];
    return element(
      "div",
      { class: "heap", role: "group", "aria-label": `${name}: ${count}` },
      element("div", { class: "size" }, element("small", {}, name), count),
      element("div", { class: "stones" }, ...stones),
    );
  }

  /**
   * A coin stands for the moves that take it last, counting from their end of the row.
   * @param {number} heap
   */
  coin(heap) {
    const { heaps, moves } = this.position;
    const isLeft = (/** @type {Move} */ move) => heaps.slice(0, move.picked[0]).every((size) => Number(size) === 0);
    const own = this.choose ? moves.filter((move) => move.picked.at(isLeft(move) ? -1 : 0) === heap) : [];
    const marked = state.hints === "on" ? best(own) : undefined;
    const value = heapText(heaps[heap]);
    const node = button(
      { class: `coin ${marked?.outcome ?? ""}`, "aria-label": [value, own.length === 1 && own[0].label, marked?.hint].filter(Boolean).join(": ") },
      () => (own.length === 1 ? this.choose?.(own[0]) : this.narrow(node, own.map((move) => ({ move, heap, first: 0, count: 1 })))),
      value,
    );
    node.disabled = own.length === 0;
    node.classList.toggle("taken", Number(heaps[heap]) === 0);
    return node;
  }

  /** A long row shows its two ends. A coin that is taken leaves a gap, so that the others stay in their places. */
  row() {
    const { heaps } = this.position;
    const all = [...heaps.keys()];
    const left = heaps.length > MOST_HEAPS ? all.filter((heap) => Number(heaps[heap]) > 0) : all;
    const ends = left.length > MOST_HEAPS ? [left.slice(0, MOST_HEAPS / 2), left.slice(-MOST_HEAPS / 2)] : [left];
    const [first, ...last] = ends.map((end) => end.map((heap) => this.coin(heap)));
    return element("div", { class: "heap coins", role: "group", "aria-label": say("web-coins") }, ...first, ...last.flatMap((end) => ["…", ...end]));
  }
}

/**
 * @param {Position} position
 * @param {import("./ask.js").Reading} reading
 * @param {Choose | null} choose Null when it is no person's turn.
 */
export function drawBoard(position, reading, choose) {
  const board = new Board(position, choose);
  const heaps = position.as_coins ? [board.row()] : position.heaps.slice(0, MOST_HEAPS).map((_, heap) => board.heap(heap));
  // The start counts too, so that the stones keep their size as the heaps shrink.
  const sizes = [...position.heaps, ...reading.heaps.split(" ")].map(Number).filter((size) => size <= MOST_STONES);
  const longest = Math.max(1, ...sizes);
  byId("board").className = `drawn ${reading.pieces}-as-pieces`;
  byId("board").style.setProperty("--line-length", String(longest > LONGEST_LINE ? 10 : longest));
  byId("board").replaceChildren(...heaps, position.heaps.length > MOST_HEAPS && !position.as_coins ? "…" : "");
  if (choose) board.offerAll();
  else board.offer([], say("web-thinking"));
}
