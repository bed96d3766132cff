import assert from "node:assert/strict";
import { click, heaps, presets, select, settled, stone, suite, texts, type } from "./browser.js";

const { onBoth } = await suite();

onBoth("a shared link reproduces the rules, the position and the language", async (open) => {
  const page = await open({ rules: "nim", heaps: "3 4 5", opponent: "friend" });
  await click(page, stone(0, 1));
  await page.selectOption("#lang", "pl");
  await settled(page);
  const shared = await open(new URL(page.url()).hash.slice(1));
  assert.deepEqual(await heaps(shared), [1, 4, 5]);
  assert.equal(await shared.textContent("#status"), "Ruch ma: Słoń");
  assert.equal(await shared.innerText("main"), await page.innerText("main"));
});

onBoth("two players with one name are told so, until one is renamed", async (open) => {
  const page = await open({ first: "Ann", second: "Ann" });
  assert.match(await page.textContent("#second-error"), /Both players are named Ann/);
  await page.fill("#second", "Bob");
  await page.waitForSelector(".stone");
  assert.equal(await page.textContent("#second-error"), "");
});


onBoth("an error is marked under its own field, with no backticks, and goes when it is mended", async (open) => {
  const page = await open();
  for (const [field, wrong, place, right] of [
    ["rules", "take 1; lats loses", "lats", "take 1,2; last loses"],
    ["heaps", "3 x", "x", "5"],
    ["amounts", "1,qq", "qq", "1,4"],
  ]) {
    await type(page, `#${field}`, wrong);
    assert.deepEqual(await texts(page, "aside .error mark"), [place]);
    assert.equal(await page.textContent(`#${field}-error mark`), place);
    assert.doesNotMatch(await page.textContent(`#${field}-error`), /`|--|\blet\b/);
    assert.deepEqual(await heaps(page), [5], "the game stays meanwhile");
    await type(page, `#${field}`, right);
    assert.deepEqual(await texts(page, ".error:not(:empty)"), []);
  }
  assert.match(await page.textContent("#sentences"), /1 or 4/);
});

onBoth("a stray space, or a slip that is taken back, keeps the game", async (open) => {
  const page = await open({ opponent: "friend" });
  await click(page, stone(0, 4));
  for (const [field, text] of [["#heaps", "5 "], ["#heaps", "5x"], ["#heaps", " 5"], ["#rules", "take 1 or 2; misère"]]) {
    await type(page, field, text);
    assert.deepEqual(await heaps(page), [4], text);
  }
});

onBoth("each game and view is a step in the history", async (open) => {
  const page = await open({ opponent: "friend" });
  const go = async (way) => {
    await page[way]();
    await settled(page);
    return [await page.inputValue("#heaps"), await page.textContent('nav [aria-current="true"]')].join(" ");
  };
  await click(page, stone(0, 4));
  for (const typed of ["1", "12"]) await type(page, "#heaps", typed);
  await click(page, "#show-table");
  await select(page, "#game", "nim");
  await select(page, "#lang", "pl");
  assert.deepEqual([await go("goBack"), await go("goBack"), await go("goBack")], ["12 Tabela", "12 Gra", "5 Gra"]);
  assert.deepEqual(await heaps(page), [4]);
  assert.equal(await go("goForward"), "12 Gra");
});

onBoth("opened branches are still open after playing from one", async (open) => {
  const page = await open({ view: "tree" });
  await click(page, "#nodes ul .open >> nth=0");
  await click(page, "#nodes ul ul .open >> nth=1");
  const before = await page.innerText("#nodes");
  await click(page, "#nodes ul ul ul .link >> nth=0");
  await page.goBack();
  await settled(page);
  assert.equal(await page.innerText("#nodes"), before);
  assert.equal(await page.locator('#nodes [aria-expanded="true"]').count(), 3);
});

onBoth("a preset says that it replaced the heaps and the ending, and gives them back", async (open) => {
  const page = await open({ heaps: "2 9" });
  await select(page, "#game", "nim");
  assert.deepEqual([await heaps(page), await page.inputValue("#ending")], [[3, 4, 5], "wins"]);
  assert.match(await page.textContent("#replaced"), /replaced yours/);
  await click(page, "#replaced button");
  assert.deepEqual([await heaps(page), await page.inputValue("#ending")], [[2, 9], "loses"]);
  assert.equal(await page.textContent("#replaced"), "");
  for (const id of ["bachet", "kayles"]) await select(page, "#game", id);
  assert.equal(await page.textContent("#replaced"), "", "nothing of the reader's was replaced");
});

onBoth("every preset is described, and can be started, answered and tabled", async (open) => {
  const page = await open({ side: "second", lang: "pl" });
  const ids = await presets(page);
  for (const id of ["marienbad", "fort-boyard", "race", "exam"]) assert.ok(ids.includes(id), id);
  for (const id of ids) {
    await select(page, "#game", id);
    assert.equal(await page.inputValue("#game"), id);
    assert.match(await page.textContent("#about"), /^\p{Lu}.{20,}[.?]$/u, id);
    assert.equal(await page.textContent("#status"), "Ruch ma: Słoń", id);
    await click(page, "#show-table");
    assert.ok((await page.locator("#cells .cell").count()) >= 28, id);
    assert.equal(await page.locator("#cells .start").count(), 1, id);
    await click(page, "#show-play");
  }
});

onBoth("the simple fields tell the truth or step aside, and keep the other clauses", async (open) => {
  const page = await open({ rules: "Weź 1 lub 2; no repeat; misère" });
  const fields = () => page.locator("#amounts, #ending").evaluateAll((all) => all.map((one) => (one.disabled ? null : one.value)));
  assert.deepEqual(await fields(), ["1,2", "loses"]);
  await type(page, "#amounts", "1..4");
  await select(page, "#ending", "wins");
  assert.equal(await page.inputValue("#rules"), "take 1..4; no repeat");
  for (const [rules, expected] of [
    ["marienbad", ["any", "loses"]],
    ["take 1,2 if n > 3", [null, "wins"]],
    ["take 1,2; lose if total == 0", ["1,2", null]],
    ["take 1,2; lats loses", [null, null]],
  ]) {
    await type(page, "#rules", rules);
    assert.deepEqual(await fields(), expected, rules);
  }
});

onBoth("a burst of changes keeps within WebKit's limit on the history, and the address catches up", async (open) => {
  const page = await open();
  const calls = await page.evaluate(() => {
    let calls = 0;
    for (const name of ["pushState", "replaceState"]) {
      const own = history[name].bind(history);
      history[name] = (...given) => {
        calls += 1;
        own(...given);
      };
    }
    for (let times = 0; times < 151; times += 1) document.getElementById("hints").click();
    document.getElementById("show-tree").click();
    return calls;
  });
  assert.ok(calls <= 30, `${calls} calls`);
  await page.waitForURL(/view=tree.*hints=on/);
  await page.goBack();
  await settled(page);
  assert.ok(await page.isVisible("#board"), "the change of view was still a step");
});

onBoth("the page works where the browser refuses to write the address", async (open) => {
  const page = await open({ opponent: "friend" });
  await page.evaluate(() => {
    history.replaceState = () => {
      throw new DOMException("Too many calls", "SecurityError");
    };
  });
  await click(page, stone(0, 4));
  assert.deepEqual(await heaps(page), [4]);
});

onBoth("a thousand with a space in it is not taken for two heaps", async (open) => {
  const page = await open();
  for (const typed of ["1 000", "1,000"]) {
    await type(page, "#heaps", typed);
    assert.deepEqual(await heaps(page), [5], "the game stays meanwhile");
    assert.deepEqual(await texts(page, "#heaps-error code"), [typed, "1000", "1, 0"]);
  }
  await type(page, "#heaps", "1000");
  assert.deepEqual(await texts(page, ".size"), ["Heap 11000"]);
});

onBoth("a text with two readings is refused, and each spelling that is offered can be typed", async (open) => {
  const page = await open();
  for (const [field, typed] of [["rules", "take 1-n/2"], ["rules", "4,5"], ["amounts", "1-n/2"]]) {
    await type(page, "#rules", "take 1,2");
    const before = await page.textContent("#sentences");
    await type(page, `#${field}`, typed);
    assert.equal(await page.textContent("#sentences"), before, "the game stays meanwhile");
    const spellings = (await texts(page, `#${field}-error code`)).slice(1);
    assert.ok(spellings.length > 0, typed);
    for (const spelling of spellings) {
      await type(page, `#${field}`, spelling);
      assert.deepEqual(await texts(page, ".error:not(:empty)"), [], spelling);
    }
  }
});

onBoth("rules too long for an address can still be played", async (open) => {
  const page = await open({ opponent: "friend" });
  await page.locator("#rules").evaluate((field) => {
    // Laying out so much text would take most of this test's time.
    field.hidden = true;
    field.value = `take 4 # ${"x".repeat(3 << 20)}`;
    field.dispatchEvent(new Event("input"));
  });
  await settled(page);
  await click(page, stone(0, 1));
  assert.deepEqual(await heaps(page), [1]);
});
