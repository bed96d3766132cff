// What the reader is told when a question fails, and where.

import { Refusal, Stopped } from "./ask.js";
import { button, byId, control, element, prose, say } from "./dom.js";
import { isBuiltIn } from "./engine.js";

/** How much of a field is quoted on each side of the place at fault. */
const QUOTED = 40;

/**
 * Whether the page itself withdrew the question, so that there is nothing to tell.
 * @param {unknown} error
 */
const isWithdrawn = (error) => error instanceof DOMException && error.name === "AbortError";

/**
 * The reason, and a way to try again unless the answer could only be the same.
 * @param {unknown} error
 * @param {() => void} retry
 */
export function explanation(error, retry) {
  if (isWithdrawn(error)) return [];
  const again = button({ class: "retry" }, retry, say("web-retry"));
  if (error instanceof Refusal) return [...prose(error.message), ...(error.isFinal ? [] : [again])];
  if (error instanceof Stopped) return [say("web-stopped"), again];
  console.error(error);
  return [isBuiltIn ? say("web-crashed") : say("web-offline"), again];
}

/**
 * Shows a refusal under the field that caused it, with its place marked. Null takes it away.
 * @param {string} id The field. Its messages go in the element with `-error` added.
 * @param {Refusal | null} refusal
 */
export function blame(id, refusal) {
  byId(id).setAttribute("aria-invalid", String(refusal !== null));
  const place = byId(`${id}-error`);
  place.replaceChildren(...prose(refusal?.message ?? ""));
  if (!refusal?.span) return;
  const [text, [from, to]] = [control(id).value, refusal.span];
  const mark = element("mark", {}, text.slice(from, to) || "\u00a0");
  place.prepend(element("samp", {}, text.slice(Math.max(0, from - QUOTED), from), mark, text.slice(to, to + QUOTED)));
}

/**
 * @param {unknown} error
 * @param {string} field As the engine calls it.
 * @returns {error is Refusal}
 */
export const isAbout = (error, field) => error instanceof Refusal && error.field === field;
