import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Users' text must stay text: use element() or textContent.",
}));

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["page/*.js", "file/engine.js", "file/worker.js"],
    languageOptions: { globals: globals.browser },
    rules: { "no-restricted-properties": ["error", ...markup] },
  },
  {
    files: ["page/*.js"],
    ignores: ["page/engine.js"],
    rules: { "no-restricted-globals": ["error", { name: "fetch", message: "Every request goes through ask()." }] },
  },
  // What the tests and the benchmark evaluate runs in the page.
  { files: ["tests/*.js", "file/pack.js", "bench.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
