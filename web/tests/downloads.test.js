import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { FILE, presets, select, settled, suite, texts, type } from "./browser.js";

const { onBoth, inFile } = await suite();

const SIGNATURES = { SVG: /^<svg/, PNG: /^.PNG/, PDF: /^%PDF-/, CSV: /^heap/, HTML: /^<!DOCTYPE html>/, MD: /^# / };

async function download(page, label) {
  const [saved] = await Promise.all([page.waitForEvent("download"), page.getByLabel(label).click()]);
  return readFile(await saved.path(), "latin1");
}

onBoth("every button saves a file of its kind", async (open) => {
  const page = await open();
  const labels = await page.locator("#downloads button").evaluateAll((all) => all.map((one) => one.ariaLabel));
  assert.equal(labels.length, 17);
  for (const label of labels) {
    assert.match(await download(page, label), SIGNATURES[label.split(", ")[1]], label);
    // Chromium drops the downloads after the tenth in one second.
    await page.waitForTimeout(120);
  }
});

inFile("every preset's pictures can be read on A4", async (open) => {
  const page = await open({ opponent: "friend" });
  for (const id of await presets(page)) {
    await select(page, "#game", id);
    for (const label of ["Tree, SVG", "Strategy, SVG", "Table, SVG"]) {
      await page.locator("#downloads [aria-disabled]").waitFor({ state: "detached" });
      const svg = await download(page, label);
      assert.equal(svg.includes("<title>Strategy"), label.startsWith("Strategy"), `${id}, ${label}`);
      const sides = /width="([\d.]+)" height="([\d.]+)"/.exec(svg).slice(1).map(Number);
      assert.ok(Math.min(794 / Math.min(...sides), 1123 / Math.max(...sides)) >= 0.66, `${id}, ${label}: ${sides}`);
    }
  }
});

onBoth("the table's CSV has the rows on the screen", async (open) => {
  const page = await open({ view: "table", range: "3..5" });
  const rows = (await download(page, "Table, CSV")).trim().split("\n").map((row) => row.split(","));
  assert.deepEqual(rows.slice(1).map(([heap, , , kind]) => heap + kind), await texts(page, "#cells .cell"));
});

onBoth("the worksheet follows the start, the variants and the seed", async (open) => {
  const page = await open({ heaps: "900" });
  const sheets = async (seed) => {
    await page.fill("#seed", seed);
    return download(page, "Worksheet, MD");
  };
  await page.fill("#variants", "3");
  const first = await sheets("7");
  assert.deepEqual([/variant 3/i.test(first), /variant 4/i.test(first)], [true, false]);
  assert.match(first, /\b[1-8]\d\d stones/);
  assert.equal(await sheets("7"), first);
  assert.notEqual(await sheets("8"), first);
  await page.fill("#sheet-starts", "9..3");
  await page.getByLabel("Worksheet, MD").click();
  assert.equal(await page.textContent("#sheet-starts-error mark"), "9..3");
});

onBoth("the worksheet's starts go with their game, and come back with it", async (open) => {
  const page = await open();
  await page.fill("#sheet-starts", "700..800");
  assert.match(await download(page, "Worksheet, MD"), /\b7\d\d stones/);
  await select(page, "#game", "nim");
  assert.equal(await page.inputValue("#sheet-starts"), "");
  assert.doesNotMatch(await download(page, "Worksheet, MD"), /\b7\d\d stones/);
  await page.goBack();
  await settled(page);
  assert.equal(await page.inputValue("#sheet-starts"), "700..800");
  await type(page, "#rules", "take 1..4");
  assert.equal(await page.inputValue("#sheet-starts"), "");
});

onBoth("a file's warnings are shown beside its button", async (open) => {
  const page = await open({ rules: "take 1; take 3..2", lang: "ru" });
  const warning = await page.textContent("#warnings");
  assert.notEqual(warning, "");
  for (const label of ["Дерево, SVG", "Таблица, CSV", "Урок, MD"]) {
    await download(page, label);
    assert.equal(await page.textContent(`.row:has([aria-label="${label}"]) ~ .warned >> nth=0`), warning, label);
  }
  await type(page, "#rules", "take 1,2");
  await download(page, "Урок, HTML");
  assert.deepEqual(await texts(page, ".warned:not(:empty)"), []);
});

onBoth("a double click saves once", async (open) => {
  const page = await open();
  const saved = [];
  page.on("download", (file) => saved.push(file.suggestedFilename()));
  await page.getByLabel("Tree, SVG").dblclick({ delay: 30 });
  await download(page, "Worksheet, PDF");
  await page.locator("#downloads [aria-disabled]").first().waitFor({ state: "detached" });
  assert.deepEqual(saved.sort(), ["laststone-tree.svg", "laststone-worksheet.pdf"]);
});

onBoth("nothing is saved while the form cannot be read", async (open) => {
  const page = await open();
  await type(page, "#rules", "take 1,2,5; lats loses");
  await page.getByLabel("Lesson, MD").click();
  assert.match(await page.textContent("#downloads .error:not(:empty)"), /^Correct the marked field/);
  await type(page, "#rules", "take 1,2,5");
  assert.match(await download(page, "Lesson, MD"), /1, 2 or 5/);
});

inFile("the file fits an e-mail, and carries the notices of what it embeds", async (open) => {
  const notices = await (await open()).locator("#notices").evaluate((template) => template.content.textContent);
  assert.ok(notices.startsWith(await readFile(new URL("../../NOTICES.txt", import.meta.url), "utf8")));
  assert.match(notices, /fzstd.*\s+MIT License/);
  assert.ok((await readFile(FILE)).length < 5e6);
});
