// The page's only way out. Anything that answers these questions can stand in for the server.

/**
 * @typedef {number | string} Int A whole number; above 2^53 it is a string.
 * @typedef {"first" | "second"} Side
 * @typedef {"win" | "loss" | "draw" | "unknown"} Outcome
 * @typedef {{text: string, label: string}} Played
 * @typedef {Played & {to: Int[], picked: number[], parts: Int[], mark: string | null, hint: string}} Move
 * @typedef {{heading: string, paragraphs: string[], svg: string | null}} Step
 * @typedef {{heaps: Int[], outcome: Outcome}} Row
 * @typedef {{name: string, rules: string, description: string, start: number[]}} Game
 *
 * @typedef {object} Position
 * @property {Int[]} heaps
 * @property {Side} turn
 * @property {[string, string]} players
 * @property {boolean} over
 * @property {Side | null} winner
 * @property {string} verdict
 * @property {{ply: number | null, text: string} | null} review
 * @property {Move[]} moves
 * @property {boolean} more_moves
 *
 * @typedef {object} Answers
 * @property {Record<string, string>} messages
 * @property {{games: Game[]}} games
 * @property {{rules: string, sentences: string[], warnings: string[]}} rules
 * @property {Position} position
 * @property {Played} reply
 * @property {Played} move
 * @property {{steps: Step[]}} steps
 * @property {{rows: Row[]}} table
 * @property {Blob} download
 */

/** A question that was refused, with the reason in the reader's language. */
export class Refusal extends Error {
  /** @param {{message: string, span?: [number, number] | null, field?: "rules" | "heaps" | null}} error */
  constructor({ message, span, field }) {
    super(message);
    this.span = span ?? null;
    this.field = field ?? null;
  }
}

/**
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {object} question
 * @param {AbortSignal} [signal] Aborting also stops the solver.
 * @returns {Promise<Answers[Name]>}
 */
export async function ask(name, question, signal) {
  const response = await fetch(`api/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(question),
    signal,
  });
  const answer = await (response.ok && name === "download" ? response.blob() : response.json());
  signal?.throwIfAborted();
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}
