// Redraws the page whenever the state changes.

import { ask } from "./ask.js";
import { button, byId, control, fill, say, translate } from "./dom.js";
import { resetDownloads, translateDownloads, wireDownloads } from "./downloads.js";
import { isBuiltIn } from "./engine.js";
import { explanation } from "./errors.js";
import { markError, showForm, translateForm, wireForm } from "./form.js";
import { showLesson, wireLesson } from "./lesson.js";
import { showPlay, wirePlay } from "./play.js";
import { present } from "./present.js";
import { busy, wireProgress } from "./progress.js";
import { VIEWS, state, update, watch } from "./state.js";
import { showTable, wireTable } from "./table.js";
import { wireTaps } from "./taps.js";
import { showTree } from "./tree.js";

/** @type {Record<string, (signal: AbortSignal, reading: import("./ask.js").Reading) => Promise<void>>} */
const SHOW = { play: showPlay, lesson: showLesson, tree: showTree, table: showTable };
const NEEDS_ONE_START = ["play", "tree"];

let drawing = new AbortController();
let loadedLanguage = "";

/** @param {AbortSignal} signal */
async function loadLanguage(signal) {
  loadedLanguage = "";
  fill("lang", state.lang);
  translate(await ask("messages", { lang: state.lang }, signal));
  document.documentElement.lang = state.lang;
  document.body.className = "";
  translateDownloads();
  await translateForm(signal);
  loadedLanguage = state.lang;
}

/** @param {AbortSignal} signal */
async function drawView(signal) {
  if (loadedLanguage !== state.lang) await loadLanguage(signal);
  const reading = await showForm(signal);
  signal.throwIfAborted();
  const key = JSON.stringify([reading.rules, reading.heaps]);
  if (byId(state.view).dataset.game !== key) byId(state.view).classList.add("outdated");
  byId(state.view).dataset.game = key;
  if (!reading.ranged || !NEEDS_ONE_START.includes(state.view)) return SHOW[state.view](signal, reading);
  byId(state.view).hidden = true;
  const pick = button({ class: "retry" }, () => update({ view: "table" }), say("web-pick-start"));
  byId("notice").replaceChildren(say("web-needs-start"), pick);
}

/** @param {unknown} error */
function fail(error) {
  // With no messages yet, the page has only the sentences that it came with.
  if (document.body.className !== "") document.body.className = `unstarted ${isBuiltIn ? "in-file" : "served"}`;
  else if (!markError(error)) byId("failure").replaceChildren(...explanation(error, draw));
  // What was drawn of this game stays in sight, but may be a move behind.
  byId("stage").classList.add("stale");
  present(false);
}

function draw() {
  drawing.abort();
  const { signal } = (drawing = new AbortController());
  for (const view of VIEWS) {
    byId(view).hidden = view !== state.view;
    byId(`show-${view}`).setAttribute("aria-current", String(view === state.view));
  }
  if (state.view !== "lesson") present(false);
  for (const id of ["failure", "notice"]) byId(id).replaceChildren();
  resetDownloads();
  byId("stage").classList.remove("stale");
  busy(drawView(signal).catch((error) => signal.aborted || fail(error)));
}

for (const view of VIEWS) byId(`show-${view}`).addEventListener("click", () => update({ view }));
byId("lang").addEventListener("change", () => update({ lang: control("lang").value }));
wireProgress();
wireTaps();
wireForm();
wirePlay();
wireLesson();
wireTable();
wireDownloads();
watch(draw);
update({});
// For the browser's console, the tests and the benchmark.
Object.assign(globalThis, { laststone: { ask } });
