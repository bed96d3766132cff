// Redraws the page whenever the state changes, and offers the downloads.

import { Refusal, ask } from "./ask.js";
import { button, byId, control, element, fill, reason, say, translate } from "./dom.js";
import { showPlay, wirePlay } from "./play.js";
import { loadGames, markError, showRules, wireRules } from "./rules.js";
import { VIEWS, game, state, update, watch } from "./state.js";
import { ranges, showTable, wireTable } from "./table.js";
import { showLesson, showTree, wireLesson } from "./tree.js";

/** @type {Record<string, (signal: AbortSignal) => Promise<void>>} */
const SHOW = { play: showPlay, lesson: showLesson, tree: showTree, table: showTable };

const DOWNLOADS = [
  { what: "tree", message: "web-tree", formats: ["svg", "png", "pdf"], ranged: false },
  { what: "tree", view: "strategy", message: "web-strategy", formats: ["svg", "png", "pdf"], ranged: false },
  { what: "table", message: "web-table", formats: ["svg", "png", "pdf"], ranged: true },
  { what: "lesson", message: "web-lesson", formats: ["html", "md", "pdf"], ranged: false },
  { what: "worksheet", message: "web-worksheet", formats: ["html", "md", "pdf"], ranged: true },
];
const SAVE_WINDOW_MS = 60_000;

let drawing = new AbortController();
let loadedLanguage = "";

/**
 * @param {{what: string, view?: string, ranged: boolean}} item
 * @param {string} format
 */
async function download({ what, view, ranged }, format) {
  byId("download-error").textContent = "";
  try {
    const heaps = ranged ? await ranges() : state.heaps;
    const href = URL.createObjectURL(await ask("download", { ...game(), heaps, what, view, format }));
    element("a", { href, download: `laststone-${view ?? what}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), SAVE_WINDOW_MS);
  } catch (error) {
    byId("download-error").textContent = reason(error);
  }
}

/** @param {AbortSignal} signal */
async function loadLanguage(signal) {
  loadedLanguage = "";
  fill("lang", state.lang);
  translate(await ask("messages", { lang: state.lang }, signal));
  document.documentElement.lang = state.lang;
  const rows = DOWNLOADS.map((item) => {
    const buttons = item.formats.map((format) => {
      const name = format.toUpperCase();
      return button({ "aria-label": `${say(item.message)}, ${name}` }, () => download(item, format), name);
    });
    return element("div", { class: "row" }, element("span", {}, say(item.message)), ...buttons);
  });
  byId("downloads").replaceChildren(...rows);
  await loadGames(signal);
  loadedLanguage = state.lang;
}

async function draw() {
  drawing.abort();
  drawing = new AbortController();
  const { signal } = drawing;
  for (const view of VIEWS) {
    byId(view).hidden = view !== state.view;
    byId(`show-${view}`).setAttribute("aria-current", String(view === state.view));
  }
  byId("stage").setAttribute("aria-busy", "true");
  byId("failure").textContent = "";
  markError(null);
  try {
    if (loadedLanguage !== state.lang) await loadLanguage(signal);
    await showRules(signal);
    await SHOW[state.view](signal);
  } catch (error) {
    if (signal.aborted) return;
    // The table sends its own ranges as the heaps, so the fault is not in the form.
    const inRange = state.view === "table" && state.range !== "";
    const inForm = error instanceof Refusal && (error.field === "rules" || (error.field === "heaps" && !inRange));
    if (inForm) markError(error);
    byId("failure").textContent = inForm ? say("web-fix") : reason(error);
    // What is left of the view belongs to another game.
    for (const id of ["board", "moves", "status", "last", "verdict", "review", "log", "step", "nodes", "cells"]) {
      byId(id).replaceChildren();
    }
    byId("viewport").hidden = byId("turn").hidden = true;
  }
  if (!signal.aborted) byId("stage").setAttribute("aria-busy", "false");
}

for (const view of VIEWS) byId(`show-${view}`).addEventListener("click", () => update({ view }));
byId("lang").addEventListener("change", () => update({ lang: control("lang").value }));
wireRules();
wirePlay();
wireLesson();
wireTable();
watch(draw);
update({});
