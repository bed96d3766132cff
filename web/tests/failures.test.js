import assert from "node:assert/strict";
import { once } from "node:events";
import { ENDLESS, click, heaps, select, stone, suite, texts, type } from "./browser.js";

const { onBoth, inFile } = await suite();

/** Makes the next question fail: the connection is cut, or the engine throws in the middle of its work. */
async function breakEngine(page, front) {
  if (front === "server") return page.route("**/api/*", (route) => route.abort(), { times: 1 });
  const crash = () => {
    performance.now = () => {
      throw new Error("a crash");
    };
  };
  await Promise.all(page.workers().map((worker) => worker.evaluate(crash)));
}

onBoth("a failed question leaves the board, and can be tried again", async (open, front) => {
  const page = await open({ opponent: "friend" });
  await breakEngine(page, front);
  await click(page, stone(0, 4));
  assert.match(await page.textContent("#failure"), front === "file" ? /broke down/ : /does not answer/);
  assert.doesNotMatch(await page.textContent("#failure"), /laststone/);
  assert.deepEqual(await heaps(page), [5]);
  await click(page, "#failure button");
  assert.deepEqual([await heaps(page), await page.textContent("#failure")], [[4], ""]);
});

onBoth("slow work shows progress, and can be stopped", async (open) => {
  const page = await open();
  assert.equal(await page.isVisible("#working"), false);
  await click(page, "#show-lesson");
  await type(page, "#rules", ENDLESS.rules);
  await page.fill("#heaps", ENDLESS.heaps);
  await page.locator("#waited", { hasText: "1 s" }).waitFor();
  await click(page, "#stop");
  assert.match(await page.textContent("#failure"), /You stopped the work.Try again/);
  assert.deepEqual([await page.isVisible("#step"), await page.isVisible("#present")], [false, false], "the old lesson");
  await page.locator("#working").waitFor({ state: "hidden" });
});

inFile("a new question ends the worker that has the old one", async (open) => {
  const page = await open({ view: "lesson", rules: ENDLESS.rules });
  await page.fill("#heaps", ENDLESS.heaps);
  await page.locator("#working").waitFor();
  const ended = Promise.any(page.workers().map((worker) => once(worker, "close")));
  await type(page, "#heaps", "9");
  await ended;
  assert.match(await page.textContent("#step"), /9 stones/);
  assert.equal(await page.textContent("#failure"), "");
});

onBoth("a limit is said, and the page goes on", async (open) => {
  const page = await open({ ...ENDLESS, hints: "on", opponent: "friend" });
  assert.match(await page.textContent("#verdict"), /unknown: a limit was reached/);
  assert.match(await page.textContent("#hint-legend"), /\? unknown/);
  await type(page, "#heaps", Array(1001).fill(1).join(" "));
  assert.match(await page.textContent("#heaps-error"), /too large/);
  await type(page, "#heaps", "9");
  assert.deepEqual(await heaps(page), [9]);
});

onBoth("a link that cannot be read marks its field", async (open) => {
  const page = await open({ rules: "tkae 1" });
  assert.equal(await page.textContent("#rules-error mark"), "tkae");
  await select(page, "#game", "bachet");
  assert.deepEqual([await heaps(page), await texts(page, ".error:not(:empty)")], [[15], []]);
});

inFile("a browser that cannot run the engine says so in each language", async (open) => {
  const page = await open();
  await page.addInitScript(() => delete globalThis.WebAssembly);
  await page.reload();
  await page.locator("#no-engine").waitFor();
  assert.equal(await page.locator("#no-engine p").count(), 3);
});
