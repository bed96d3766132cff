// The game tree twice over: as a lesson in pictures, and as nodes that open on demand.

import { ask } from "./ask.js";
import { button, byId, element, heapsText, reason, say } from "./dom.js";
import { game, sideAfter, state, update } from "./state.js";

const ZOOM_STEP = 1.4;
const MOST_ZOOM = 60;
/** Just under the height that the style sheet allows the viewport. */
const FIT_HEIGHT_VH = 74;

/** @type {{key: string, steps: import("./ask.js").Step[]}} */
let lesson = { key: "", steps: [] };
const picture = element("img", { draggable: "false" });
/** The picture's width, as a multiple of the width at which it fits. */
let zoom = 1;

/** @param {number} step */
const clampStep = (step) => Math.max(1, Math.min(lesson.steps.length, step));
const currentStep = () => clampStep(parseInt(state.step, 10) || 1);

/**
 * Zooms about the middle of what is in view.
 * @param {number} wanted
 */
function zoomTo(wanted) {
  const viewport = byId("viewport");
  const next = Math.max(1, Math.min(MOST_ZOOM, wanted));
  const [halfWidth, halfHeight] = [viewport.clientWidth / 2, viewport.clientHeight / 2];
  const left = ((viewport.scrollLeft + halfWidth) * next) / zoom - halfWidth;
  const top = ((viewport.scrollTop + halfHeight) * next) / zoom - halfHeight;
  zoom = next;
  const tallest = `${(FIT_HEIGHT_VH * picture.naturalWidth) / picture.naturalHeight}vh`;
  picture.style.width = `calc(min(100%, ${picture.naturalWidth}px, ${tallest}) * ${zoom})`;
  viewport.scrollTo(left, top);
}

export function wireLesson() {
  const viewport = byId("viewport");
  viewport.append(picture);
  picture.addEventListener("load", () => zoomTo(zoom));
  byId("back").addEventListener("click", () => update({ step: String(clampStep(currentStep() - 1)) }));
  byId("next").addEventListener("click", () => update({ step: String(clampStep(currentStep() + 1)) }));
  byId("zoom-in").addEventListener("click", () => zoomTo(zoom * ZOOM_STEP));
  byId("zoom-out").addEventListener("click", () => zoomTo(zoom / ZOOM_STEP));
  byId("zoom-fit").addEventListener("click", () => zoomTo(1));
  // Touch and the arrow keys scroll the viewport natively.
  picture.addEventListener("pointerdown", (event) => picture.setPointerCapture(event.pointerId));
  picture.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.buttons === 1) viewport.scrollBy(-event.movementX, -event.movementY);
  });
}

/** @param {AbortSignal} signal */
export async function showLesson(signal) {
  const key = JSON.stringify(game());
  if (lesson.key !== key) {
    lesson = { key, steps: (await ask("steps", game(), signal)).steps };
    zoom = 1;
  }
  const at = currentStep();
  const { heading, paragraphs, svg } = lesson.steps[at - 1];
  byId("progress").textContent = `${at} / ${lesson.steps.length}`;
  byId("back").setAttribute("aria-disabled", String(at === 1));
  byId("next").setAttribute("aria-disabled", String(at === lesson.steps.length));
  byId("step").replaceChildren(element("h2", {}, heading), ...paragraphs.map((text) => element("p", {}, text)));
  byId("viewport").hidden = byId("zoom").hidden = svg === null;
  if (svg === null) return;
  URL.revokeObjectURL(picture.src);
  picture.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  picture.alt = heading;
}

/**
 * @param {string[]} path
 * @param {import("./ask.js").Position} position
 * @param {AbortSignal} signal
 */
function branches(path, position, signal) {
  const items = position.moves.map((move) => {
    const caption = [`${move.label} → `, element("b", {}, heapsText(move.to)), element("small", {}, move.hint)];
    return node([...path, move.text], `mark ${move.mark ?? ""}`, caption, signal).item;
  });
  if (position.more_moves) items.push(element("li", { class: "note" }, say("web-more-moves")));
  return [element("li", { class: "note" }, position.verdict), ...items];
}

/**
 * A position whose moves are asked for when it is opened.
 * @param {string[]} path
 * @param {string} look
 * @param {(Node | string)[]} caption
 * @param {AbortSignal} signal
 * @returns {{item: HTMLElement, toggle: () => Promise<void>}}
 */
function node(path, look, caption, signal) {
  const children = element("ul", { hidden: "" });
  async function toggle() {
    children.hidden = !children.hidden;
    opener.setAttribute("aria-expanded", String(!children.hidden));
    if (children.hidden) return;
    try {
      children.replaceChildren(...branches(path, await ask("position", { ...game(), path }, signal), signal));
    } catch (error) {
      children.replaceChildren(element("li", { class: "error" }, reason(error)));
    }
  }
  const opener = button({ class: `open ${look}`, "aria-expanded": "false" }, toggle, ...caption);
  const playHere = button({ class: "link" }, () => {
    update({ path, side: sideAfter(path.length), view: "play" });
    byId("status").focus();
  }, say("web-play-here"));
  return { item: element("li", {}, element("div", { class: "node" }, opener, playHere), children), toggle };
}

/** @param {AbortSignal} signal */
export async function showTree(signal) {
  const { heaps } = await ask("position", game(), signal);
  const root = node([], "", [`${say("web-start")}: `, element("b", {}, heapsText(heaps))], signal);
  byId("nodes").replaceChildren(root.item);
  await root.toggle();
}
