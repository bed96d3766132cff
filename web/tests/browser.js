// A real server and a real browser, for the tests to share.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

function findChromium() {
  const found = ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, name)))
    .find((file) => existsSync(file));
  assert.ok(found, "These tests need chromium on the PATH.");
  return found;
}

async function serve() {
  const program = process.env.LASTSTONE ?? fileURLToPath(new URL("../../target/debug/laststone", import.meta.url));
  const server = spawn(program, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  await once(server, "spawn");
  process.on("exit", () => server.kill());
  const { value: line = "" } = await createInterface({ input: server.stdout })[Symbol.asyncIterator]().next();
  const address = /http:\/\/[\d.]+:\d+/.exec(line)?.[0];
  if (!address) server.kill();
  assert.ok(address, `The server printed no address: ${line}`);
  return { server, address };
}

export async function start() {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const { server, address } = await serve().catch(async (error) => {
    await browser.close();
    throw error;
  });
  return {
    /** Opens the page in a fresh profile. The test fails on a script error or a blocked resource. */
    async open(test, settings = {}, options = {}) {
      const page = await browser.newPage({ locale: "en-GB", ...options });
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => {
        if (message.text().includes("Content Security Policy")) faults.push(message.text());
      });
      test.after(async () => {
        await page.close();
        assert.deepEqual(faults, []);
      });
      await page.goto(`${address}/#${new URLSearchParams(settings)}`);
      await settled(page);
      return page;
    },
    async stop() {
      server.kill();
      await browser.close();
    },
  };
}

/** Waits until the page has every answer it asked for, the computer's move included. */
export const settled = (page) => page.locator('#stage[aria-busy="false"]').waitFor();

export async function click(page, selector) {
  await page.locator(selector).click();
  await settled(page);
}

export const heaps = (page) =>
  page.locator(".heap").evaluateAll((rows) => rows.map((row) => row.querySelectorAll(".stone").length));
