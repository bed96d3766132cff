// Elements and messages. Text enters the page only as text nodes, never as markup.

/** @type {Record<string, string>} */
let messages = {};

/** @param {string} id */
export const say = (id) => messages[id] ?? id;

/** @param {Record<string, string>} translated */
export function translate(translated) {
  messages = translated;
  for (const node of document.querySelectorAll("[data-say]")) {
    node.replaceChildren(...prose(say(node.getAttribute("data-say") ?? "")));
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", say(node.getAttribute("data-label") ?? ""));
  }
}

/**
 * A sentence in which backticks set off what is typed. Inside a word, one is only an apostrophe.
 * @param {string} text
 */
export const prose = (text) =>
  text.split(/(?<![\p{L}\d])`([^`]*)`/u).map((part, at) => (at % 2 ? element("code", {}, part) : part));

/** @param {string} id */
export function byId(id) {
  const node = document.getElementById(id);
  if (!node) throw new Error(`The page has no #${id}`);
  return node;
}

/**
 * A form control; inputs, selects and text areas share what the page needs of them.
 * @param {string} id
 */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * Sets a control's value, and leaves the caret alone if it is already so.
 * @param {string} id
 * @param {string} value
 */
export function fill(id, value) {
  if (control(id).value !== value) control(id).value = value;
}

/**
 * Sets an element's text, unless it is already so: a screen reader repeats a live region at each write.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  const written = element("span", {}, ...prose(text));
  if (byId(id).textContent !== written.textContent) byId(id).replaceChildren(...written.childNodes);
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * Says that a view now shows the present game.
 * @param {string} view
 */
export const markDrawn = (view) => byId(view).classList.remove("outdated");

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/**
 * @param {Record<string, string>} attributes
 * @param {(event: MouseEvent) => void} action
 * @param {...(Node | string)} children
 */
export function button(attributes, action, ...children) {
  const node = element("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", action);
  return node;
}

/**
 * Makes a group one tab stop, with the arrow keys moving inside it.
 * @param {HTMLElement[]} items
 * @param {number} start The index that Tab lands on.
 * @param {number} [columns]
 */
export function rove(items, start, columns = 1) {
  /** @type {Record<string, number | undefined>} */
  const strides = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  items.forEach((item, index) => {
    item.tabIndex = index === start ? 0 : -1;
    item.addEventListener("keydown", (event) => {
      const stride = strides[event.key];
      const next = stride && items[index + stride];
      if (!next) return;
      event.preventDefault();
      item.tabIndex = -1;
      next.tabIndex = 0;
      next.focus();
    });
  });
}

/** @param {import("./ask.js").Int} heap */
export function heapText(heap) {
  const digits = String(heap);
  return digits.length > 60 ? `${digits.slice(0, 20)}…${digits.slice(-20)} (${say("web-digits")}: ${digits.length})` : digits;
}

/** @param {import("./ask.js").Int[]} heaps */
export const heapsText = (heaps) =>
  heaps.slice(0, 20).map(heapText).join(", ") + (heaps.length > 20 ? ", …" : "");
