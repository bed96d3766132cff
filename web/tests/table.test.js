import assert from "node:assert/strict";
import { click, heaps, suite, texts, type } from "./browser.js";

const { onBoth } = await suite();

onBoth("play starts from a node of the tree and from a cell of the table", async (open) => {
  const page = await open({ view: "tree" });
  await click(page, "#nodes .open.loss");
  await click(page, "#nodes ul ul .link >> nth=0");
  assert.equal(await page.locator("#log li").count(), 2);
  await click(page, "#show-table");
  assert.deepEqual((await page.locator("#cells .loss b").allTextContents()).slice(0, 3), ["1", "4", "7"]);
  await click(page, "#cells .loss >> nth=2");
  assert.deepEqual(await heaps(page), [7]);
});


const EXAM = { rules: "add 1; multiply 2; win if total >= 29", heaps: "7", view: "table" };

onBoth("the table has the classes, their lists and the rule", async (open) => {
  const page = await open(EXAM);
  assert.equal(await page.inputValue("#range"), "1..28");
  assert.deepEqual((await texts(page, "#cells .cell")).slice(11, 15), ["12L2", "13W2", "14L1", "15W1"]);
  const lists = (await texts(page, "#lists li")).map((line) => line.replace(/[, ].*:/, ""));
  assert.deepEqual(lists.slice(0, 5), ["Losing 1, 3, 8, 10, 12, 14", "W1 15..28", "L1 14", "W2 7, 13", "L2 12"]);
  assert.equal(await page.textContent("#rule code"), "n in {1,3,8,10,12,14}");
});

onBoth("a guess is proved, refuted or refused", async (open) => {
  const page = await open({ view: "table" });
  const guess = async (text) => {
    await page.fill("#guess", text);
    await click(page, "#guess-form button");
    return page.textContent("#guessed");
  };
  assert.match(await guess("n%3 == 1"), /however large. That is a proof/);
  assert.match(await guess("n%3 == 1 and n < 1000"), /counterexample is 1000\./);
  assert.equal(await guess("n%3 == q"), "");
  assert.equal(await page.textContent("#guess-error mark"), "q");
  await page.fill("#guess", "n");
  assert.equal(await page.textContent("#guess-error"), "");
});

onBoth("a range typed as the heaps leads to the table, even an open one", async (open) => {
  const page = await open();
  await type(page, "#heaps", "3..8");
  assert.deepEqual(await texts(page, "#cells b"), ["3", "4", "5", "6", "7", "8"]);
  await type(page, "#heaps", "100..");
  assert.equal(await page.textContent("#cells b"), "100");
  await click(page, "#show-play");
  await click(page, "#notice button");
  await click(page, "#cells .cell >> nth=2");
  assert.equal(await page.textContent(".size"), "Heap 1102");
});

onBoth("the usual range holds the start", async (open) => {
  const page = await open({ view: "table", rules: "nim" });
  for (const start of ["100", "1000000000000000000", "3 40", "1 3 5 7"]) {
    await type(page, "#heaps", start);
    assert.equal((await page.getAttribute("#cells .start", "title")).split(":")[0].replaceAll(",", ""), start);
  }
});

onBoth("a grid runs as its picture does, and its headers stay in sight", async (open) => {
  const page = await open({ view: "table", rules: "wythoff", heaps: "20 30", range: "0..40 0..60" });
  assert.match(await page.getAttribute("#cells .cell", "title"), /^0, 60:/);
  await page.locator("#cells").scrollIntoViewIfNeeded();
  const frame = await page.locator("#cells").boundingBox();
  for (const selector of ['tbody th:text-is("30")', 'tfoot th:text-is("20")', ".start"]) {
    const { x, y } = await page.locator(`#cells ${selector}`).boundingBox();
    assert.ok(x >= frame.x && x < frame.x + frame.width && y >= frame.y && y < frame.y + frame.height, selector);
  }
  assert.ok(await page.locator("#cells").evaluate((node) => node.scrollLeft > 0 && node.scrollTop > 0));
});

onBoth("a bad range is told under its field, and the table stays", async (open) => {
  const page = await open(EXAM);
  await page.fill("#range", "0..1e9");
  await click(page, "#range-form button");
  assert.match(await page.textContent("#range-error"), /at most 20000 rows/);
  assert.deepEqual([await page.textContent("#heaps-error"), await page.locator("#cells .cell").count()], ["", 28]);
});

onBoth("a typed range outlasts a change in the rules", async (open) => {
  const page = await open({ ...EXAM, range: "3..9" });
  await type(page, "#rules", EXAM.rules.replace("multiply 2", "multiply 3"));
  assert.deepEqual([await page.inputValue("#range"), await page.locator("#cells .cell").count()], ["3..9", 7]);
});

onBoth("the usual range never comes to count as typed", async (open) => {
  const page = await open({ rules: "take 1..n/2", heaps: "10", view: "table", opponent: "friend" });
  const verdict = async () => {
    await page.fill("#guess", "n in {0,1,3,7,15}");
    await click(page, "#guess-form button");
    return page.getAttribute("#guessed", "class");
  };
  await click(page, "#cells .cell >> nth=20");
  await click(page, "#show-table");
  assert.equal(await verdict(), "loss", "after playing from a cell");
  assert.match(await page.textContent("#guessed"), /counterexample is 31\./);
  await click(page, "#range-form button");
  assert.equal(await verdict(), "loss", "after Show, with the field untouched");
  await page.fill("#range", "0..30");
  await click(page, "#range-form button");
  assert.equal(await verdict(), "win", "for the same range, typed");
});

onBoth("the table stays as it was after playing from its cells", async (open) => {
  const page = await open({ heaps: "1000", view: "table", opponent: "friend" });
  for (const cell of [0, 5]) {
    await click(page, `#cells .cell >> nth=${cell}`);
    await click(page, "#show-table");
    assert.equal(await page.inputValue("#range"), "970..1000");
  }
  await type(page, "#heaps", "9");
  assert.equal(await page.inputValue("#range"), "0..30");
});

onBoth("the cells of a game for points have its margins", async (open) => {
  const page = await open({ rules: "take 1 score -2; take 2 score 3", heaps: "2", view: "table", range: "0..2" });
  assert.deepEqual(await texts(page, "#cells .cell"), ["00", "1−2", "2+3"]);
});
