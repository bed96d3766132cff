import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { click, heaps, settled, start } from "./browser.js";

const { open, stop } = await start();
after(stop);

const stone = (heap, index) => `.heap >> nth=${heap} >> .stone >> nth=${index}`;

test("the worked example is played to a win", async (t) => {
  const page = await open(t);
  assert.deepEqual(await heaps(page), [5]);
  await click(page, stone(0, 4));
  const [left] = await heaps(page);
  assert.ok(left === 2 || left === 3);
  await click(page, stone(0, 1));
  assert.equal(await page.textContent("#status"), "Winner: Dog");
  assert.equal(await page.locator("#log li").count(), 4);
  assert.notEqual(await page.textContent("#review"), "");
});

test("hints name each move, a mistake loses, and undo takes it back", async (t) => {
  const page = await open(t);
  await click(page, "#hints");
  const hints = await page.locator("#moves .hint").allTextContents();
  assert.match(hints.join("\n"), /forced.*\n.*mistake/);
  await click(page, stone(0, 3));
  await click(page, stone(0, 0));
  assert.equal(await page.textContent("#status"), "Winner: Elephant");
  assert.deepEqual(await page.locator("#log .turned").allTextContents(), [await page.textContent("#log li")]);
  await click(page, "#undo");
  await click(page, "#undo");
  assert.deepEqual(await heaps(page), [5]);
});

test("Kayles is played with a split", async (t) => {
  const page = await open(t, { opponent: "friend" });
  await page.selectOption("#game", "kayles");
  await settled(page);
  await click(page, stone(0, 3));
  await click(page, '#moves button:has-text("→ 3, 3")');
  assert.deepEqual(await heaps(page), [3, 3]);
  assert.equal(await page.textContent("#status"), "To move: Elephant");
});

test("either of two equal heaps can be played, alone or with the other", async (t) => {
  const page = await open(t, { rules: "wythoff", heaps: "3 3", opponent: "friend" });
  await click(page, stone(1, 1));
  assert.equal(await page.locator("#moves button").count(), 3, "two moves, and a way back to them all");
  await click(page, "#moves button >> nth=0");
  assert.equal((await heaps(page))[1], 1);
});

test("an adding game is played by keyboard", async (t) => {
  const page = await open(t, { rules: "add 1,2; win if total >= 9", heaps: "0", opponent: "friend" });
  await page.focus("#status");
  for (const key of ["Tab", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await settled(page);
  assert.deepEqual(await heaps(page), [2]);
  assert.equal(await page.locator("#status:focus").count(), 1);
});

test("a move in a huge heap is typed", async (t) => {
  const page = await open(t, { rules: "nim", heaps: "10^20", opponent: "friend" });
  await page.fill("#typed", "take 1");
  await page.press("#typed", "Enter");
  await page.locator(".size", { hasText: "9".repeat(20) }).waitFor();
});

test("the lesson is stepped through, a picture at a time", async (t) => {
  const page = await open(t);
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

test("play starts from a node of the tree and from a cell of the table", async (t) => {
  const page = await open(t, { view: "tree" });
  await click(page, "#nodes .open.mistake");
  await click(page, "#nodes ul ul .link >> nth=0");
  assert.equal(await page.locator("#log li").count(), 2);
  await click(page, "#show-table");
  assert.deepEqual((await page.locator("#cells .loss small").allTextContents()).slice(0, 3), ["1", "4", "7"]);
  await click(page, "#cells .loss >> nth=2");
  assert.deepEqual(await heaps(page), [7]);
});

test("a shared link reproduces the rules, the position and the language", async (t) => {
  const page = await open(t, { rules: "nim", heaps: "3 4 5", opponent: "friend" });
  await click(page, stone(0, 1));
  await page.selectOption("#lang", "pl");
  await settled(page);
  const shared = await open(t, new URL(page.url()).hash.slice(1));
  assert.deepEqual(await heaps(shared), [1, 4, 5]);
  assert.equal(await shared.textContent("#status"), "Ruch ma: Słoń");
  assert.equal(await shared.innerText("main"), await page.innerText("main"));
});

test("a player's name stays text", async (t) => {
  const name = "<img src=x onerror=alert(1)>";
  const page = await open(t, { hints: "on" });
  page.on("dialog", () => assert.fail("the name ran as a script"));
  await page.fill("#first", name);
  await page.locator("#status", { hasText: name }).waitFor();
  await click(page, stone(0, 4));
  for (const view of ["tree", "table", "lesson"]) await click(page, `#show-${view}`);
  assert.ok((await page.textContent("#log")).includes(name));
  assert.equal(await page.locator("img[onerror]").count(), 0);
});

test("an error in the rules is marked in place", async (t) => {
  const page = await open(t);
  await page.fill("#rules", "take 1; lats loses");
  assert.equal(await page.textContent("#rules-error mark"), "lats");
  await page.fill("#amounts", "1,4");
  await page.locator("#sentences", { hasText: "1 or 4" }).waitFor();
  assert.equal(await page.textContent("#rules-error"), "");
});

test("every named game can be started, answered and tabled", async (t) => {
  const page = await open(t, { side: "second" });
  const names = await page.locator("#game option").evaluateAll((options) => options.map(({ value }) => value));
  assert.ok(names.length > 10);
  for (const name of names) {
    await page.selectOption("#game", name);
    await settled(page);
    assert.equal(await page.textContent("#status"), "To move: Elephant", name);
    await click(page, "#show-table");
    assert.ok((await page.locator("#cells .cell").count()) > 30, name);
    await click(page, "#show-play");
  }
});

test("the worksheet downloads", async (t) => {
  const page = await open(t);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByLabel("Worksheet, PDF").click()]);
  assert.equal((await readFile(await download.path(), "latin1")).slice(0, 5), "%PDF-");
});

test("every view fits a phone", async (t) => {
  const page = await open(t, { lang: "ru", heaps: "3 4" }, { viewport: { width: 360, height: 740 } });
  for (const view of ["lesson", "tree", "table", "play"]) {
    await click(page, `#show-${view}`);
    assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth), 360, view);
  }
});

test("two players with one name are told so, until one is renamed", async (t) => {
  const page = await open(t, { first: "Ann", second: "Ann" });
  assert.match(await page.textContent("#failure"), /Both players are named Ann/);
  await page.fill("#second", "Bob");
  await page.waitForSelector(".stone");
  assert.equal(await page.textContent("#failure"), "");
});
