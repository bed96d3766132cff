// The page's only way out: a question by its name, and the shape of each answer.

import { send } from "./engine.js";

/**
 * @typedef {number | string} Int A whole number; above 2^53 it is a string.
 * @typedef {"first" | "second"} Side
 * @typedef {"win" | "loss" | "draw" | "unknown"} Outcome
 * @typedef {{text: string, label: string}} Played
 * @typedef {Played & {to: Int[], picked: number[], parts: Int[], outcome: Outcome, hint: string}} Move
 * @typedef {{heaps: Int[], outcome: Outcome, class?: string | null, margin?: Int | null}} Row
 * @typedef {{id: string, name: string, description: string, rules: string, heaps: string}} Preset
 * @typedef {{label: string, digits: number[]}} Digits
 * @typedef {{type: "paragraph", text: string, motto?: true}
 *   | {type: "list", items: string[]}
 *   | {type: "table", header: string[], rows: string[][]}
 *   | {type: "columns", places: Digits, rows: Digits[], totals: Digits[]}} Block
 * @typedef {{heading: string, blocks: Block[], svg: string | null, caption: string | null}} Step
 *
 * @typedef {object} Reading What the engine makes of the form.
 * @property {string} rules In its usual spelling, as `heaps` are.
 * @property {string} heaps
 * @property {boolean} ranged Some heap is a range.
 * @property {string[]} sentences
 * @property {string[]} warnings
 * @property {string | null} amounts Null where the field could not tell the whole truth, as for `ending`.
 * @property {"wins" | "loses" | null} ending
 * @property {string} pieces
 * @property {string | null} preset
 *
 * @typedef {object} Position
 * @property {Int[]} heaps
 * @property {Side} turn
 * @property {[string, string]} players
 * @property {boolean} over
 * @property {Side | null} winner
 * @property {string} verdict
 * @property {string | null} why_over
 * @property {{ply: number | null, text: string} | null} review
 * @property {boolean} in_rows A move may take from any place in a heap.
 * @property {[Int, Int]} [scores] In a game with scores, the first and the second player's.
 * @property {boolean} [as_coins] The heaps are the values of coins in a row.
 * @property {Move[]} moves
 * @property {boolean} more_moves
 *
 * @typedef {object} Answers
 * @property {Record<string, string>} messages
 * @property {{presets: Preset[]}} presets
 * @property {Reading} rules
 * @property {{rules: string}} edit
 * @property {{table: string, rule: string, worksheet: string}} ranges
 * @property {Position} position
 * @property {Played} reply
 * @property {Played} move
 * @property {{steps: Step[]}} steps
 * @property {{rows: Row[], lines: string[]}} starts
 * @property {{words: string, loses: string | null, advice: string | null}} pattern
 * @property {{holds: boolean | null, sentences: string[], warnings: string[]}} guess
 * @property {{file: Blob, warnings: string[]}} download
 */

const [OK, BAD_INPUT] = [200, 400];

/** A question that was refused, with the reason in the reader's language. */
export class Refusal extends Error {
  /**
   * @param {{message: string, span?: [number, number] | null, field?: string | null}} error
   * @param {boolean} isFinal The input is at fault, and not a limit or a busy server.
   */
  constructor({ message, span, field }, isFinal) {
    super(message);
    this.span = span ?? null;
    this.field = field ?? null;
    this.isFinal = isFinal;
  }
}

/** The reader stopped the work. */
export class Stopped extends Error {}

/** When each unanswered question was asked, by what withdraws it. @type {Map<AbortController, number>} */
export const pending = new Map();

export function stopAll() {
  for (const question of pending.keys()) question.abort(new Stopped());
}

/**
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {object} fields
 * @param {AbortSignal} [signal] Aborting also stops the solver.
 * @returns {Promise<Answers[Name]>}
 */
export async function ask(name, fields, signal) {
  signal?.throwIfAborted();
  const question = new AbortController();
  const withdraw = () => question.abort();
  signal?.addEventListener("abort", withdraw);
  pending.set(question, performance.now());
  try {
    const response = await send(name, JSON.stringify(fields), question.signal);
    const isFile = response.status === OK && name === "download";
    const answer = isFile ? { file: await response.blob(), warnings: response.warnings } : await response.json();
    question.signal.throwIfAborted();
    if (response.status !== OK) throw new Refusal(answer.error, response.status === BAD_INPUT);
    return answer;
  } finally {
    pending.delete(question);
    signal?.removeEventListener("abort", withdraw);
  }
}

/**
 * Asks as `ask` does, but not again while the fields stay the same.
 * @template {keyof Answers} Name
 * @param {Name} name
 * @returns {(fields: object, signal?: AbortSignal) => Promise<Answers[Name]>}
 */
export function remembering(name) {
  /** @type {{key: string, answer: Answers[Name]} | null} */
  let last = null;
  return async (fields, signal) => {
    const key = JSON.stringify(fields);
    if (last?.key !== key) last = { key, answer: await ask(name, fields, signal) };
    return last.answer;
  };
}
