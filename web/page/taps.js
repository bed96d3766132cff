// A double tap or click does what a single one does.

import { byId, pause } from "./dom.js";
import { busy } from "./progress.js";

const DOUBLE_TAP_MS = 450;
/** The buttons after which another control, perhaps a move, may lie under the finger. */
const SHIFTING = "#play button, #cells button, #nodes .link";

/** The first half of what may be a double tap. @type {MouseEvent | null} */
let latest = null;

/**
 * For a moment only the tapped button takes taps, so that Undo can still be repeated quickly.
 * @param {MouseEvent} tap
 * @param {Element} tapped
 */
async function settle(tap, tapped) {
  latest = tap;
  byId("stage").classList.add("settling");
  tapped.classList.add("tapped");
  await pause(DOUBLE_TAP_MS);
  if (latest !== tap) return;
  byId("stage").classList.remove("settling");
  tapped.classList.remove("tapped");
}

export function wireTaps() {
  byId("stage").addEventListener("click", (event) => {
    const tapped = event.target instanceof Element ? event.target.closest(SHIFTING) : null;
    // A click that a key made has no count.
    if (tapped && event.detail > 0) busy(settle(event, tapped));
  }, { capture: true });
}
