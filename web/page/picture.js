// A lesson's picture in a frame that zooms and pans.

import { byId, element } from "./dom.js";

const ZOOM_STEP = 1.4;
const MOST_SCALE = 6;
/** Below this the labels cannot be read, so a picture starts no smaller, and the frame scrolls. */
const LEGIBLE = 0.8;
/** In the page, a small picture is enlarged no more than this. */
const COMFORTABLE = 1.2;

let image = element("img", {});
/** The picture's size, as a multiple of the size at which it was drawn. */
let scale = 1;

/** The scales at which the picture fills the frame's width, and its height, which may be only a bound. */
export function filling() {
  const frame = byId("viewport");
  const height = parseFloat(getComputedStyle(frame).maxHeight) || frame.offsetHeight;
  // The frame's border, and a pixel to spare for rounding.
  return [(frame.offsetWidth - 3) / image.naturalWidth, (height - 3) / image.naturalHeight];
}

const fitting = () => Math.min(...filling());

/**
 * Zooms about the middle of what is in view.
 * @param {number} wanted
 */
function zoomTo(wanted) {
  const frame = byId("viewport");
  const next = Math.min(MOST_SCALE, Math.max(Math.min(1, fitting()), wanted));
  const [halfWidth, halfHeight] = [frame.clientWidth / 2, frame.clientHeight / 2];
  const left = ((frame.scrollLeft + halfWidth) * next) / scale - halfWidth;
  const top = ((frame.scrollTop + halfHeight) * next) / scale - halfHeight;
  scale = next;
  image.style.width = `${image.naturalWidth * scale}px`;
  frame.scrollTo(left, top);
}

/**
 * Shows the top of the picture at this scale, in the middle, where a tree has its root.
 * @param {number} wanted
 */
export function showTop(wanted) {
  zoomTo(wanted);
  const frame = byId("viewport");
  frame.scrollTo((frame.scrollWidth - frame.clientWidth) / 2, 0);
}

export const fitToPage = () => showTop(Math.max(LEGIBLE, Math.min(COMFORTABLE, fitting())));

/**
 * Each picture is a new element, as Firefox goes on giving a reused one's old size.
 * @param {string} svg
 * @param {string} description
 * @param {AbortSignal} signal
 */
export async function loadPicture(svg, description, signal) {
  const src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  const next = element("img", { src, alt: description, draggable: "false" });
  await next.decode();
  signal.throwIfAborted();
  URL.revokeObjectURL(image.src);
  image = next;
  byId("viewport").replaceChildren(image);
}

export function wirePicture() {
  const frame = byId("viewport");
  byId("zoom-in").addEventListener("click", () => zoomTo(scale * ZOOM_STEP));
  byId("zoom-out").addEventListener("click", () => zoomTo(scale / ZOOM_STEP));
  byId("zoom-fit").addEventListener("click", () => zoomTo(fitting()));
  // Touch and the arrow keys scroll the frame natively.
  frame.addEventListener("pointerdown", (event) => event.target === image && image.setPointerCapture(event.pointerId));
  frame.addEventListener("pointermove", (event) => {
    const isDragged = event.pointerType === "mouse" && image.hasPointerCapture(event.pointerId);
    if (isDragged) frame.scrollBy(-event.movementX, -event.movementY);
  });
}
