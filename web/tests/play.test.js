import assert from "node:assert/strict";
import { PHONE, click, doubleTap, heaps, isInSight, select, settled, stone, suite, texts } from "./browser.js";

const { onBoth } = await suite();

onBoth("the worked example is played to a win", async (open) => {
  const page = await open();
  assert.deepEqual(await heaps(page), [5]);
  await click(page, stone(0, 4));
  const [left] = await heaps(page);
  assert.ok(left === 2 || left === 3);
  await click(page, stone(0, 1));
  assert.equal(await page.textContent("#status"), "Winner: Dog");
  assert.equal(await page.locator("#log li").count(), 4);
  assert.notEqual(await page.textContent("#review"), "");
});

onBoth("hints name each move, a mistake loses, and undo takes it back", async (open) => {
  const page = await open();
  await click(page, "#hints");
  assert.match((await texts(page, "#moves .hint")).join("\n"), /^✓ the only move that wins.*\n✗ loses \(a mistake\)/);
  assert.deepEqual(await texts(page, ".stone"), ["", "", "", "✗", "✓"]);
  assert.match((await texts(page, "#hint-legend li")).join("\n"), /^✓ wins: .*\n✗ loses: /);
  await click(page, stone(0, 3));
  await click(page, stone(0, 0));
  assert.equal(await page.textContent("#status"), "Winner: Elephant");
  assert.deepEqual(await page.locator("#log .turned").allTextContents(), [await page.textContent("#log li")]);
  await click(page, "#undo");
  await click(page, "#undo");
  assert.deepEqual(await heaps(page), [5]);
});

onBoth("a heap is played for points, and the score is kept", async (open) => {
  const page = await open({ rules: "take 2 or 3 and keep them; most stones wins", heaps: "7" });
  assert.deepEqual(await texts(page, "#players b"), ["0", "0"]);
  await click(page, stone(0, 5));
  assert.deepEqual(await texts(page, "#players b"), ["2", "3"]);
  await click(page, stone(0, 0));
  assert.deepEqual(await texts(page, "#players b"), ["4", "3"]);
  assert.equal(await page.textContent("#status"), "Winner: Dog");
});

onBoth("a row is drawn as coins, of which only the ends can be taken", async (open) => {
  const page = await open({ rules: "take the coin at either end", heaps: "3 9 1 2", opponent: "friend" });
  assert.deepEqual(await texts(page, ".coin:enabled"), ["3", "2"]);
  await click(page, ".coin:enabled >> nth=1");
  assert.deepEqual(await texts(page, ".coin:not(.taken)"), ["3", "9", "1"]);
  assert.deepEqual(await texts(page, ".coin:enabled"), ["3", "1"]);
  assert.deepEqual(await texts(page, "#players b"), ["2", "0"]);
});

onBoth("Kayles is played with a split", async (open) => {
  const page = await open({ opponent: "friend" });
  await select(page, "#game", "kayles");
  await click(page, stone(0, 3));
  await click(page, '#moves button:has-text("→ 3, 3")');
  assert.deepEqual(await heaps(page), [3, 3]);
  assert.equal(await page.textContent("#status"), "To move: Elephant");
});

onBoth("either of two equal heaps can be played, alone or with the other", async (open) => {
  const page = await open({ rules: "wythoff", heaps: "3 3", opponent: "friend" });
  await click(page, stone(1, 1));
  assert.equal(await page.locator("#moves button").count(), 3, "two moves, and a way back to them all");
  await click(page, "#moves button >> nth=0");
  assert.equal((await heaps(page))[1], 1);
});

onBoth("an adding game is played by keyboard", async (open) => {
  const page = await open({ rules: "add 1,2; win if total >= 9", heaps: "0", opponent: "friend" });
  await page.focus("#status");
  for (const key of ["Tab", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await settled(page);
  assert.deepEqual(await heaps(page), [2]);
  assert.equal(await page.locator("#status:focus").count(), 1);
});

onBoth("a move in a huge heap is typed", async (open) => {
  const page = await open({ rules: "nim", heaps: "10^20", opponent: "friend" });
  await page.fill("#typed", "take 1");
  await page.press("#typed", "Enter");
  await page.locator(".size", { hasText: "9".repeat(20) }).waitFor();
});

onBoth("a player's name stays text", async (open) => {
  const name = "<img src=x onerror=alert(1)>";
  const page = await open({ hints: "on" });
  page.on("dialog", () => assert.fail("the name ran as a script"));
  await page.fill("#first", name);
  await page.locator("#status", { hasText: name }).waitFor();
  await click(page, stone(0, 4));
  for (const view of ["tree", "table", "lesson"]) await click(page, `#show-${view}`);
  assert.ok((await page.textContent("#log")).includes(name));
  assert.equal(await page.locator("img[onerror]").count(), 0);
});

onBoth("every view fits a phone", async (open) => {
  const page = await open({ lang: "ru", heaps: "3 4" }, { viewport: { width: 360, height: 740 } });
  for (const view of ["lesson", "tree", "table", "play"]) {
    await click(page, `#show-${view}`);
    assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth), 360, view);
  }
});


onBoth("in a lost position every move is said to lose", async (open) => {
  const page = await open({ heaps: "4", hints: "on" });
  assert.deepEqual((await texts(page, "#moves .hint")).map((hint) => hint.slice(0, 7)), ["✗ loses", "✗ loses"]);
});

onBoth("the page says who you are, and why the game ended", async (open) => {
  const page = await open({ rules: "race 100", heaps: "95", side: "second" });
  assert.deepEqual(await texts(page, "#players li"), ["Dog the computer", "Elephant you"]);
  assert.match(await page.textContent("#why"), /^The computer wins\. Now .* 100/);
});

onBoth("each pin of Kayles offers the moves that begin at it, and no mirror image", async (open) => {
  const page = await open({ rules: "kayles", heaps: "7", opponent: "friend" });
  const offered = async (pin) => {
    await click(page, stone(0, pin));
    return page.locator("#moves button:not(:last-child)").evaluateAll((all) => all.map((one) => one.firstChild.data));
  };
  assert.deepEqual(await offered(2), ["take 1, leaving 2 and 4", "take 2, leaving 2 and 3"]);
  assert.deepEqual(await offered(0), ["take 1", "take 2"]);
  await page.hover("#moves button >> nth=1");
  const going = await page.locator(".stone").evaluateAll((all) => all.map((one) => Number(one.matches(".going"))));
  assert.deepEqual(going, [1, 1, 0, 0, 0, 0, 0]);
  await click(page, stone(0, 6));
  assert.deepEqual(await heaps(page), [6]);
});

onBoth("where two pins go together, the last one can be picked too", async (open) => {
  const page = await open({ rules: "dawson-kayles", heaps: "7", opponent: "friend" });
  await click(page, stone(0, 6));
  assert.deepEqual(await heaps(page), [5]);
});

onBoth("a heap is split just before the stone", async (open) => {
  const page = await open({ rules: "grundy", heaps: "7", opponent: "friend" });
  await click(page, stone(0, 5));
  assert.deepEqual(await heaps(page), [5, 2]);
});

onBoth("a double tap makes one move", async (open) => {
  const page = await open({ heaps: "9", opponent: "friend" }, PHONE);
  await page.locator("#moves button >> nth=0").scrollIntoViewIfNeeded();
  const { x, y } = await page.locator("#moves button >> nth=0").boundingBox();
  // The page's clock stands still, so the second tap is early however slow the machine is.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.touchscreen.tap(x + 10, y + 10);
  await page.locator("#log li").waitFor();
  await page.touchscreen.tap(x + 10, y + 10);
  await page.clock.resume();
  await settled(page);
  assert.deepEqual(await heaps(page), [8]);
  await page.touchscreen.tap(x + 10, y + 10);
  await settled(page);
  assert.deepEqual(await heaps(page), [7]);
});

onBoth("on a phone the winner is in sight, and a heap of 7 is one line", async (open) => {
  const page = await open({ rules: "nim", heaps: "0 0 0 0 0 0 0 0 0 0 0 0 7" }, PHONE);
  const tops = await page.locator(".stone").evaluateAll((all) => all.map((one) => one.offsetTop));
  assert.equal(new Set(tops).size, 1);
  await page.locator(stone(12, 0)).scrollIntoViewIfNeeded();
  assert.equal(await isInSight(page, "#status"), false);
  await click(page, stone(12, 0));
  assert.equal(await page.textContent("#status"), "Winner: Dog");
  assert.ok((await isInSight(page, "#status")) && (await isInSight(page, "#why")));
});

onBoth("a long list of moves gives the winning one away only with hints", async (open) => {
  const page = await open({ rules: "nim", heaps: "1000 37" });
  assert.doesNotMatch(await page.textContent("#moves"), /963/);
  await click(page, "#hints");
  assert.match(await page.textContent("#moves button"), /^take 963 /);
});

onBoth("a double tap plays no move that its first half brought up", async (open) => {
  const kayles = { rules: "kayles", heaps: "7", opponent: "friend" };
  const page = await open(kayles, PHONE);
  await doubleTap(page, stone(0, 2), '#moves:has-text("Show all moves") button >> nth=0');
  assert.deepEqual([await heaps(page), await page.textContent("#prompt")], [[7], "Which move do you mean?"]);
  await page.tap("#moves button >> nth=0");
  await settled(page);
  assert.deepEqual(await heaps(page), [2, 4]);

  for (const [view, first] of [["table", "#cells .start"], ["tree", "#nodes .link >> nth=0"]]) {
    const other = await open({ ...kayles, view }, PHONE);
    await doubleTap(other, first, "#moves button >> nth=0");
    assert.deepEqual(await heaps(other), [7], view);
  }
});

onBoth("Start again is taken back by Undo, or by the browser's Back", async (open) => {
  for (const side of ["first", "second"]) {
    const page = await open({ heaps: "22", side });
    await click(page, "#moves button >> nth=0");
    const played = await texts(page, "#log li");
    await page.dblclick("#restart");
    await settled(page);
    assert.equal(await page.locator("#log li").count(), side === "first" ? 0 : 1);
    await click(page, "#undo");
    assert.deepEqual(await texts(page, "#log li"), played);
    await click(page, "#restart");
    await page.goBack();
    await settled(page);
    assert.deepEqual(await texts(page, "#log li"), played);
    await click(page, "#restart");
    await select(page, "#game", "nim");
    assert.equal(await page.getAttribute("#undo", "aria-disabled"), "true", "that was another game");
  }
});

onBoth("the stones of a small heap can be picked beside a huge one", async (open) => {
  for (const hints of ["off", "on"]) {
    const page = await open({ rules: "nim", heaps: "400 5", opponent: "friend", hints });
    assert.equal(await page.locator(".stone:enabled:not(.idle)").count(), 5);
    await click(page, stone(1, 2));
    assert.deepEqual(await texts(page, ".size"), ["Heap 1400", "Heap 22"]);
  }
});

onBoth("a move that has a mirror image is not called the only one that wins", async (open) => {
  const page = await open({ rules: "nim", heaps: "1 1 1", view: "tree" });
  assert.deepEqual(await texts(page, "#nodes .hint"), Array(3).fill("✓ wins; the game ends in 3 moves"));
});
