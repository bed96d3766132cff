// The files that the page can save.

import { ask } from "./ask.js";
import { button, byId, control, element, fill, pause, prose, say, write } from "./dom.js";
import { isBuiltIn } from "./engine.js";
import { blame, explanation, isAbout } from "./errors.js";
import { hasUnreadDraft } from "./form.js";
import { game, remember, state } from "./state.js";
import { tableRanges } from "./table.js";

/** @typedef {{name: string, message: string, formats: string[], fields?: () => Promise<object | null>}} Kind */

const PICTURE = ["svg", "png", "pdf"];
const DOCUMENT = ["html", "md", "pdf"];
/** @type {Kind[]} */
const KINDS = [
  { name: "tree", message: "web-tree", formats: PICTURE, fields: async () => ({ fit: true }) },
  {
    name: "strategy",
    message: "web-strategy",
    formats: PICTURE,
    fields: async () => ({ what: "tree", view: "strategy", fit: true }),
  },
  {
    name: "table",
    message: "web-table",
    formats: ["csv", ...PICTURE],
    fields: async () => ({ heaps: (await tableRanges()).table }),
  },
  { name: "lesson", message: "web-lesson", formats: DOCUMENT },
  { name: "slides", message: "web-slides", formats: ["pdf"], fields: async () => ({ what: "lesson", slides: true }) },
  { name: "worksheet", message: "web-worksheet", formats: DOCUMENT, fields: sheetFields },
];
/** A file that is ready at once must still not be saved by both halves of a double click. */
const DOUBLE_CLICK_MS = 700;
/** The browser may ask where to save before it reads the file. */
const SAVE_WINDOW_MS = 60_000;
/** A seed that the page picks is short enough to copy from paper. */
const SEEDS = 100_000;

/** Null if a number is out of bounds, which the browser then says. */
async function sheetFields() {
  if (!control("variants").reportValidity() || !control("seed").reportValidity()) return null;
  const { worksheet } = await ask("ranges", { ...game(), heaps: state.sheet.trim() ? state.sheet : state.heaps });
  return { heaps: worksheet, variants: control("variants").valueAsNumber, seed: control("seed").valueAsNumber };
}

/**
 * @param {Kind} kind
 * @param {string} format
 * @returns {Promise<string[]>} The warnings that go with the file.
 */
async function save({ name, fields = async () => ({}) }, format) {
  const [asked, own] = [game(), await fields()];
  if (!own) return [];
  const { file, warnings } = await ask("download", { ...asked, what: name, format, ...own });
  const href = URL.createObjectURL(file);
  element("a", { href, download: `laststone-${name}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVE_WINDOW_MS);
  return warnings;
}

/**
 * @param {Kind} kind
 * @param {string} format
 * @param {HTMLElement} errors Where a failure is told.
 * @param {HTMLElement} warned Where the file's warnings are.
 */
function saveButton(kind, format, errors, warned) {
  const label = format.toUpperCase();
  const node = button({ "aria-label": `${say(kind.message)}, ${label}` }, async () => {
    if (node.getAttribute("aria-disabled") === "true") return;
    clearMessages();
    // The file would be of the game before the one in the form.
    if (hasUnreadDraft()) return errors.replaceChildren(say("web-fix"));
    node.setAttribute("aria-disabled", "true");
    try {
      const doubleClick = pause(DOUBLE_CLICK_MS);
      warned.replaceChildren(...prose((await save(kind, format)).join("\n")));
      await doubleClick;
    } catch (error) {
      const isTyped = kind.name === "worksheet" && state.sheet.trim() !== "";
      if (isTyped && isAbout(error, "heaps")) blame("sheet-starts", error);
      else errors.replaceChildren(...explanation(error, () => node.click()));
    }
    node.removeAttribute("aria-disabled");
  }, label);
  return node;
}

function clearMessages() {
  blame("sheet-starts", null);
  for (const place of byId("downloads").querySelectorAll(".error, .warned")) place.replaceChildren();
}

/** Leaves nothing of another game in the card. */
export function resetDownloads() {
  clearMessages();
  fill("sheet-starts", state.sheet);
}

export function wireDownloads() {
  fill("seed", String(Math.floor(Math.random() * SEEDS)));
  byId("sheet-starts").addEventListener("input", () => {
    remember({ sheet: control("sheet-starts").value });
    clearMessages();
  });
}

export function translateDownloads() {
  const rows = KINDS.flatMap((kind) => {
    const errors = element("p", { class: "error", role: "alert" });
    const warned = element("p", { class: "warned", role: "status" });
    const buttons = kind.formats.map((format) => saveButton(kind, format, errors, warned));
    return [element("div", { class: "row" }, element("span", {}, say(kind.message)), ...buttons), errors, warned];
  });
  byId("downloads").replaceChildren(...rows);
  control("sheet-starts").placeholder = say("web-like-start");
  // A file's address holds a path that only this computer has.
  write("share", isBuiltIn && location.protocol === "file:" ? say("web-share-file") : say("web-share"));
}
