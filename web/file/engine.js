// The way to the solver in the one-file page: WebAssembly in workers. It stands in for `../page/engine.js`.

import { decompress } from "fzstd";

/**
 * @typedef {{module: WebAssembly.Module, name: string, body: string}} Question
 * @typedef {{status: number, type: string, body: Uint8Array<ArrayBuffer>, warnings: string[], memory: number}
 *   | {crash: string}} Answer
 */

/** The solver keeps its own time. A worker that is silent for this long has died or hangs. */
const SILENCE_MS = 45_000;
/** A worker never gives memory back, so one that has grown past this is not used again. */
const MOST_IDLE_BYTES = 128 << 20;
/** One for the stage, and one for a download or a form beside it. */
const MOST_IDLE = 2;

export const isBuiltIn = true;

/** @param {string} id An element that `pack.js` has filled. */
const packed = (id) => document.getElementById(id)?.textContent ?? "";

async function compile() {
  const text = atob(packed("engine-wasm"));
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at += 1) bytes[at] = text.charCodeAt(at);
  return WebAssembly.compile(/** @type {Uint8Array<ArrayBuffer>} */ (decompress(bytes)));
}

const source = URL.createObjectURL(new Blob([packed("engine-worker")], { type: "text/javascript" }));
/** The first worker starts while the engine compiles. */
const idle = [new Worker(source)];
/** Compiled once and shared, so a new worker is cheap. */
const compiled = compile();

/**
 * @param {Worker} worker
 * @param {Question} question
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
function exchange(worker, question, signal) {
  let silence = 0;
  /** @type {Promise<Answer>} */
  const answer = new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = worker.onmessageerror = () => resolve({ crash: "The worker failed." });
    silence = setTimeout(() => resolve({ crash: "The worker fell silent." }), SILENCE_MS);
    signal.addEventListener("abort", () => reject(signal.reason));
    worker.postMessage(question);
  });
  return answer.finally(() => clearTimeout(silence));
}

/**
 * Each question has a worker to itself. A busy worker hears no message, so withdrawing the question ends it.
 * @type {typeof import("../page/engine.js").send}
 */
export async function send(name, body, signal) {
  const module = await compiled;
  signal.throwIfAborted();
  const worker = idle.pop() ?? new Worker(source);
  let isReusable = false;
  try {
    const answer = await exchange(worker, { module, name, body }, signal);
    if ("crash" in answer) throw new Error(answer.crash);
    isReusable = answer.memory <= MOST_IDLE_BYTES && idle.length < MOST_IDLE;
    // A real Response would hand its body over only after the browser's other waiting tasks.
    return {
      status: answer.status,
      warnings: answer.warnings,
      json: async () => JSON.parse(new TextDecoder().decode(answer.body)),
      blob: async () => new Blob([answer.body], { type: answer.type }),
    };
  } finally {
    if (isReusable) idle.push(worker);
    else worker.terminate();
  }
}
