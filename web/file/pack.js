// Puts the page and its engine into one HTML file. `web/build` runs it: node pack.js BINDINGS OUTPUT

import { createHash } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const [bindings, output] = process.argv.slice(2).map((name) => path.resolve(name));

/** @param {string} name */
const own = (name) => fileURLToPath(new URL(name, import.meta.url));

/** @type {import("esbuild").Plugin} */
const builtInEngine = {
  name: "built-in engine",
  setup: (plugin) => plugin.onResolve({ filter: /^\.\/engine\.js$/ }, () => ({ path: own("engine.js") })),
};

/**
 * A script or a style sheet with all that it imports. esbuild escapes any closing tag in it.
 * @param {string} entry
 */
async function bundled(entry) {
  const { outputFiles } = await build({
    entryPoints: [own(entry)],
    alias: { "laststone-wasm": path.join(bindings, "glue.js") },
    plugins: [builtInEngine],
    bundle: true,
    minify: true,
    format: "iife",
    write: false,
  });
  return outputFiles[0].text;
}

/**
 * @param {string} text
 * @param {string} old
 * @param {string} replacement
 */
function replaced(text, old, replacement) {
  if (!text.includes(old)) throw new Error(`index.html has no ${old}`);
  return text.replace(old, () => replacement);
}

/** @param {string} text */
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const [style, script, worker] = await Promise.all(["../page/style.css", "../page/main.js", "worker.js"].map(bundled));
const engine = await readFile(path.join(bindings, "engine.wasm.zst"));
// The browser itself then refuses any request to the network.
const policy = [
  "default-src 'none'",
  `script-src ${hash(script)} 'wasm-unsafe-eval'`,
  `style-src ${hash(style)}`,
  "worker-src blob:",
  "img-src blob: data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const crates = await readFile(own("../../NOTICES.txt"), "utf8");
const unpacker = await readFile(own("../node_modules/fzstd/LICENSE"), "utf8");
const notices = `${crates}\nfzstd, which unpacks this page's engine:\n\n${unpacker}`;

const head = `<meta http-equiv="Content-Security-Policy" content="${policy}">\n<style>${style}</style>`;
const tail = `<script id="engine-worker" type="text/plain">${worker}</script>
<script id="engine-wasm" type="text/plain">${engine.toString("base64")}</script>
<script>${script}</script>
<template id="notices"><pre>${notices.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</pre></template>
</body>`;
let page = await readFile(own("../page/index.html"), "utf8");
page = replaced(page, '<script type="module" src="main.js"></script>', "");
page = replaced(page, "</body>", tail);
page = replaced(page, '<link rel="stylesheet" href="style.css">', head);

await mkdir(path.dirname(output), { recursive: true });
await writeFile(`${output}.part`, page);
await rename(`${output}.part`, output);
console.log(`Wrote ${output}, ${(Buffer.byteLength(page) / 1e6).toFixed(2)} MB.`);
