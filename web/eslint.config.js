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
    files: ["page/*.js"],
    languageOptions: { globals: globals.browser },
    rules: { "no-restricted-properties": ["error", ...markup] },
  },
  {
    files: ["page/*.js"],
    ignores: ["page/ask.js"],
    rules: { "no-restricted-globals": ["error", { name: "fetch", message: "Every request goes through ask()." }] },
  },
  { files: ["tests/*.js"], languageOptions: { globals: globals.node } },
];
