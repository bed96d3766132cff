// A real browser, a real server and the page in one file, for the tests and the benchmark to share.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const FILE = new URL("../dist/laststone.html", import.meta.url);
/** `LASTSTONE_FRONT=server` tests the served page alone, which spares the slow build of the file. */
const FRONTS = process.env.LASTSTONE_FRONT ? [process.env.LASTSTONE_FRONT] : ["file", "server"];
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const PROJECTOR = { viewport: { width: 1280, height: 720 } };
/** Its search goes on until a limit. */
export const ENDLESS = { rules: "take 1..3 if not prime(n-k); no repeat", heaps: "1e18" };

function findChromium() {
  const found = ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, name)))
    .find((file) => existsSync(file));
  assert.ok(found, "These tests need chromium on the PATH.");
  return found;
}

async function serve() {
  const program = process.env.LASTSTONE ?? fileURLToPath(new URL("../../target/debug/laststone", import.meta.url));
  const server = spawn(program, ["serve", "--port", "0", "--threads", "1"], { stdio: ["ignore", "pipe", "inherit"] });
  await once(server, "spawn");
  process.on("exit", () => server.kill());
  const { value: line = "" } = await createInterface({ input: server.stdout })[Symbol.asyncIterator]().next();
  const address = /http:\/\/[\d.]+:\d+/.exec(line)?.[0];
  if (!address) server.kill();
  assert.ok(address, `The server printed no address: ${line}`);
  return { server, address };
}

export async function start() {
  assert.ok(!FRONTS.includes("file") || existsSync(FILE), "Run web/build first.");
  const browser = await chromium.launch({ executablePath: findChromium() });
  const { server, address } = await serve().catch(async (error) => {
    await browser.close();
    throw error;
  });
  const stop = async () => {
    server.kill();
    await browser.close();
  };
  return { browser, address, stop };
}

/**
 * Starts both for a file of tests. `onBoth` defines a test of the file and one of the served page, and
 * `inFile` only the first. A test is given `open`, which opens the page in a fresh profile. It fails
 * on a script error, on a blocked resource, and if the file asks for anything but itself.
 */
export async function suite() {
  const { browser, address, stop } = await start();
  after(stop);
  const define = (front) => (name, body) => test(`${front}: ${name}`, { skip: !FRONTS.includes(front) }, (t) => body(async (settings = {}, options = {}) => {
    const isFile = front === "file";
    const page = await browser.newPage({ locale: "en-GB", offline: isFile, ...options });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    page.on("request", (request) => {
      const isOwn = request.url().startsWith("blob:") || request.url().startsWith(FILE.href);
      if (isFile && !isOwn) faults.push(request.url());
    });
    t.after(async () => {
      await page.close();
      assert.deepEqual(faults, []);
    });
    await page.goto(`${isFile ? FILE : `${address}/`}#${new URLSearchParams(settings)}`);
    await settled(page);
    return page;
  }, front));
  const onBoth = (name, body) => ["file", "server"].forEach((front) => define(front)(name, body));
  return { onBoth, inFile: define("file"), address };
}

/** Waits until the page has every answer it asked for, the computer's move included. */
export const settled = (page) => page.locator('#stage[aria-busy="false"]').waitFor({ state: "attached" });

export async function click(page, selector) {
  await page.locator(selector).click();
  await settled(page);
}

/**
 * Taps `first`, and at once `second`, which the first tap brings up and might put under the finger.
 * The page's clock stands still, so the second tap is early however slow the machine is.
 */
export async function doubleTap(page, first, second) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  for (const selector of [first, second]) {
    await page.locator(selector).waitFor();
    const { x, y, width, height } = await page.locator(selector).evaluate((node) => {
      node.scrollIntoView({ block: "center" });
      return node.getBoundingClientRect().toJSON();
    });
    await page.touchscreen.tap(x + width / 2, y + height / 2);
  }
  await page.clock.resume();
  await settled(page);
}

export const heaps = (page) =>
  page.locator(".heap").evaluateAll((rows) => rows.map((row) => row.querySelectorAll(".stone").length));

export async function type(page, selector, text) {
  await page.fill(selector, text);
  await settled(page);
}

export async function select(page, selector, value) {
  await page.selectOption(selector, value);
  await settled(page);
}

export const stone = (heap, index) => `.heap >> nth=${heap} >> .stone >> nth=${index}`;

export const texts = (page, selector) => page.locator(selector).allTextContents();

export const presets = (page) =>
  page.locator("#game option").evaluateAll((options) => options.map(({ value }) => value).filter(Boolean));

/** Whether all of an element is on the screen. */
export const isInSight = (page, selector) =>
  page.locator(selector).evaluate((node) => {
    const { top, left, bottom, right } = node.getBoundingClientRect();
    return top >= 0 && left >= 0 && bottom <= innerHeight + 1 && right <= innerWidth + 1;
  });
