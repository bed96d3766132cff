// A lesson on the whole screen, for a class to read from the back of the room.

import { byId } from "./dom.js";
import { filling, fitToPage, showTop } from "./picture.js";

/** The sizes below are for a screen of this height and 16:9, and grow with a larger one. */
const SMALL_PROJECTOR = 720;
const TYPE_SIZES = [30, 27, 24, 22, 20, 18];
/** The size of a picture's small labels, as it is drawn. */
const LABEL = 11.5;
/** A picture that would have to be smaller than the least is shown a part at a time. */
const SCALES = { least: 0.95, mostInParts: 1.3, most: 2.4 };
/** The share of the frame that a scroll bar leaves for the picture. */
const SCROLL_BAR_SHARE = 0.95;
/** Paging leaves this share of the last view in sight. */
const OVERLAP = 0.15;

/** A wide picture is first seen at its middle, and only then paged through from the left. */
let isAtRoot = false;

export const isPresenting = () => byId("lesson").classList.contains("presenting");

/** @param {HTMLElement} node */
const overflows = (node) => node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1;

/**
 * The picture's scale in its present frame, and the share of it that is then in sight.
 * @param {number} unit
 */
function pictureFit(unit) {
  const sides = filling().map((scale) => scale / unit);
  // If it does not fit both ways, it is paged through in one way alone where that is enough.
  const fits = [Math.min(...sides), Math.max(...sides) * SCROLL_BAR_SHARE].find((scale) => scale >= SCALES.least);
  const scale = Math.min(fits ?? SCALES.least, Math.min(...sides) < SCALES.least ? SCALES.mostInParts : SCALES.most);
  return { scale, share: sides.reduce((share, side) => share * Math.min(1, side / scale), 1) };
}

/**
 * Sets the words above the picture or beside it, and in the type, that leave the smaller of the
 * words and the picture's labels largest. What needs scrolling counts for little.
 */
function arrangeSlide() {
  const [slide, words, hasPicture] = [byId("slide"), byId("step"), !byId("figure").hidden];
  const unit = Math.max(0.8, Math.min(innerHeight, (innerWidth * 9) / 16) / SMALL_PROJECTOR);
  /** @param {{layout: string, type: number}} choice */
  const apply = ({ layout, type }) => {
    slide.className = layout;
    slide.style.fontSize = `${type * unit}px`;
  };
  const layouts = hasPicture ? ["above", "beside"] : ["alone"];
  const choices = layouts.flatMap((layout) => TYPE_SIZES.map((type) => {
    apply({ layout, type });
    const { scale, share } = hasPicture ? pictureFit(unit) : { scale: Infinity, share: 1 };
    const labels = Math.min(LABEL * scale * share ** 2, 0.8 * type);
    const shown = overflows(words) ? (0.3 * words.clientHeight) / words.scrollHeight : 1;
    return { layout, type, merit: shown * (labels + type / 10) };
  }));
  apply(choices.reduce((best, choice) => (choice.merit > best.merit ? choice : best)));
  words.scrollTo(0, 0);
  if (hasPicture) showTop(unit * pictureFit(unit).scale);
  isAtRoot = byId("viewport").scrollLeft > 0;
}

/** Fits the present step to the screen, or to the page. */
export function arrange() {
  if (isPresenting()) arrangeSlide();
  else {
    byId("slide").className = byId("slide").style.fontSize = "";
    if (!byId("figure").hidden) fitToPage();
  }
  showCue();
}

/** The parts of a slide that scroll, in the order in which they are read. */
const panes = () => [byId("step"), byId("viewport")];

/** @param {HTMLElement} pane */
const unseen = (pane) => ({
  below: pane.scrollHeight - pane.clientHeight - pane.scrollTop > 2,
  right: pane.scrollWidth - pane.clientWidth - pane.scrollLeft > 2,
});

function showCue() {
  byId("more").hidden = !isPresenting() || !panes().some((pane) => unseen(pane).below || unseen(pane).right);
}

/** Shows the next part of a slide that is too large for the screen. False once all has been seen. */
export function pageOn() {
  const pane = panes().find((pane) => unseen(pane).below || unseen(pane).right);
  if (!pane || !isPresenting()) return false;
  if (pane === byId("viewport") && isAtRoot) {
    isAtRoot = false;
    pane.scrollTo(0, 0);
  } else if (unseen(pane).below) pane.scrollBy(0, pane.clientHeight * (1 - OVERLAP));
  else pane.scrollTo(pane.scrollLeft + pane.clientWidth * (1 - OVERLAP), 0);
  return true;
}

/** @param {boolean} on */
export function present(on) {
  if (on === isPresenting()) return;
  byId("lesson").classList.toggle("presenting", on);
  // Where the browser has no full screen or refuses it, the lesson still fills the window.
  if (on) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
  arrange();
  byId(on ? "next" : "present").focus();
}

export function wirePresenting() {
  byId("present").addEventListener("click", () => present(true));
  byId("leave").addEventListener("click", () => present(false));
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
  addEventListener("resize", () => isPresenting() && arrange());
  for (const pane of panes()) pane.addEventListener("scroll", showCue);
}
