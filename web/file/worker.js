// Answers the questions of `engine.js`, one at a time.

import start, { ask } from "laststone-wasm";

/** For each question. It is twice the server's time, as the reader can stop the work and shares it with nobody. */
const SECONDS = 20;
/** A phone's browser ends a page that takes much more. */
const BYTES = 512 << 20;

/**
 * @param {import("./engine.js").Question} question
 * @returns {Promise<import("./engine.js").Answer>}
 */
async function answer({ module, name, body }) {
  try {
    const { memory } = await start({ module_or_path: module });
    const reply = ask(name, body, SECONDS, BYTES);
    const sent = {
      status: reply.status,
      type: reply.media_type,
      body: reply.body,
      warnings: reply.warnings,
      memory: memory.buffer.byteLength,
    };
    reply.free();
    return sent;
  } catch (error) {
    return { crash: String(error) };
  }
}

addEventListener("message", async ({ data }) => postMessage(await answer(data)));
