import assert from "node:assert/strict";
import { PROJECTOR, click, isInSight, settled, suite } from "./browser.js";

const { onBoth } = await suite();

onBoth("the lesson is stepped through, a picture at a time", async (open) => {
  const page = await open();
  await click(page, "#show-lesson");
  const steps = Number((await page.textContent("#progress")).split("/")[1]);
  const pictures = new Set();
  for (let step = 1; step <= steps; step += 1) {
    assert.equal(await page.textContent("#progress"), `${step} / ${steps}`);
    if (await page.isVisible("#viewport")) {
      pictures.add(await page.locator("#viewport img").evaluate((image) => image.decode().then(() => image.src)));
    }
    if (step < steps) await click(page, "#next");
  }
  assert.ok(pictures.size >= 5, `${pictures.size} pictures`);
  assert.equal(await page.getAttribute("#next", "aria-disabled"), "true");
});


const rows = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));

onBoth("binary columns are a table", async (open) => {
  const page = await open({ rules: "nim", heaps: "33 34 35", view: "lesson", step: "2" });
  const [places, first] = await rows(page, "#step .columns >> nth=0 >> tr");
  assert.deepEqual([places.slice(1).join(), first.slice(1).join()], ["32,16,8,4,2,1", "1,0,0,0,0,1"]);
});

onBoth("a range has the exam's write-up as its lesson", async (open) => {
  const page = await open({ rules: "add 1; multiply 2; win if total >= 29", heaps: "1..28", view: "lesson" });
  const headings = [];
  while ((await page.getAttribute("#next", "aria-disabled")) === "false") {
    await click(page, "#next");
    headings.push(await page.textContent("#step h2"));
  }
  assert.equal(new Set(headings.filter((heading) => heading.startsWith("Question"))).size, 3, headings.join());
});

/** The size of a picture's small labels on the screen, which are drawn at 11.5 pixels. */
const labelSize = (page) => page.locator("#viewport img").evaluate((image) => (11.5 * image.width) / image.naturalWidth);

const press = (page, key) => page.keyboard.press(key).then(() => settled(page));

onBoth("on a projector each step of the worked example is whole and can be read", async (open) => {
  const page = await open({ view: "lesson" }, PROJECTOR);
  await click(page, "#present");
  await page.waitForFunction(() => document.fullscreenElement);
  const steps = Number((await page.textContent("#progress")).split("/")[1]);
  for (let step = 1; step <= steps; step += 1) {
    assert.equal(await page.textContent("#progress"), `${step} / ${steps}`);
    assert.ok(await isInSight(page, "#step > :last-child"), `step ${step}`);
    assert.ok((await page.locator("#step").evaluate((words) => parseFloat(getComputedStyle(words).fontSize))) >= 18);
    if (await page.isVisible("#viewport")) {
      assert.ok((await isInSight(page, "#viewport img")) && (await labelSize(page)) >= 12, `step ${step}`);
    }
    await press(page, ["PageDown", "ArrowRight", "ArrowDown"][step % 3]);
  }
  for (const key of ["PageUp", "ArrowLeft"]) await press(page, key);
  assert.equal(await page.textContent("#progress"), `${steps - 2} / ${steps}`);
  await press(page, "Escape");
  assert.ok(await page.isVisible("#heaps"));
});

onBoth("a tree too large for A4 is shown, and paged through before the next step", async (open) => {
  const page = await open({ rules: "take 1..3", heaps: "6", view: "lesson", step: "6" }, PROJECTOR);
  assert.ok((await page.locator("#viewport img").evaluate((image) => image.naturalWidth)) > 1100);
  await click(page, "#present");
  assert.ok((await labelSize(page)) > 10.5 && (await page.isVisible("#more")));
  const place = () => page.locator("#viewport").evaluate((frame) => [frame.scrollLeft, frame.scrollTop]);
  const first = await place();
  await press(page, "PageDown");
  assert.match(await page.textContent("#progress"), /^6 /);
  assert.notDeepEqual(await place(), first);
  for (let presses = 0; presses < 8 && /^6 /.test(await page.textContent("#progress")); presses += 1) await press(page, "PageDown");
  assert.match(await page.textContent("#progress"), /^7 /);
});
