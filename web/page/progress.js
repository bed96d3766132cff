// Shows that work is under way: to a screen reader at once, and to the eye once it is slow.

import { pending, stopAll } from "./ask.js";
import { byId, say, write } from "./dom.js";

const SLOW_MS = 400;
const TICK_MS = 200;

let tasks = 0;

/**
 * Marks the stage as busy until `task` ends, and every other such task too.
 * @template T
 * @param {Promise<T>} task
 */
export async function busy(task) {
  tasks += 1;
  byId("stage").setAttribute("aria-busy", "true");
  try {
    return await task;
  } finally {
    tasks -= 1;
    byId("stage").setAttribute("aria-busy", String(tasks > 0));
  }
}

export function wireProgress() {
  byId("stop").addEventListener("click", stopAll);
  setInterval(() => {
    const waited = performance.now() - Math.min(...pending.values());
    byId("working").hidden = waited < SLOW_MS;
    if (waited >= SLOW_MS) write("waited", `${Math.floor(waited / 1000)} ${say("web-seconds")}`);
  }, TICK_MS);
}
