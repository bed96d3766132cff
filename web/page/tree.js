// The game tree, as nodes that open on demand.

import { ask } from "./ask.js";
import { button, byId, element, heapsText, markDrawn, say } from "./dom.js";
import { explanation } from "./errors.js";
import { hint, legend } from "./hints.js";
import { busy } from "./progress.js";
import { game, sideAfter, update } from "./state.js";

/**
 * @typedef {object} Browsed What the reader has done in one game's tree. A node goes by its path, as JSON.
 * @property {Set<string>} opened
 * @property {string} left The node from which they went to play.
 */

/** By the game, for as long as the page is open. @type {Map<string, Browsed>} */
const browsedTrees = new Map();

class Tree {
  /**
   * @param {Browsed} browsed
   * @param {AbortSignal} signal
   */
  constructor(browsed, signal) {
    this.browsed = browsed;
    this.signal = signal;
    /** Every move that has been shown. @type {import("./ask.js").Move[]} */
    this.moves = [];
  }

  /** @param {string[]} path */
  async branches(path) {
    const position = await ask("position", { ...game(), path }, this.signal);
    this.moves.push(...position.moves);
    byId("tree-legend").replaceChildren(...legend(this.moves));
    const items = [element("li", { class: "note" }, position.verdict)];
    for (const move of position.moves) {
      const caption = [`${move.label} → `, element("b", {}, heapsText(move.to)), hint(move)];
      items.push(await this.node([...path, move.text], `mark ${move.outcome}`, caption));
    }
    return position.more_moves ? [...items, element("li", { class: "note" }, say("web-more-moves"))] : items;
  }

  /**
   * A position whose moves are asked for when it is open.
   * @param {string[]} path
   * @param {string} look
   * @param {(Node | string)[]} caption
   * @returns {Promise<HTMLLIElement>}
   */
  async node(path, look, caption) {
    const [key, { opened }, children] = [JSON.stringify(path), this.browsed, element("ul", {})];
    const show = async () => {
      children.hidden = !opened.has(key);
      opener.setAttribute("aria-expanded", String(opened.has(key)));
      if (children.hidden) return;
      const failed = (/** @type {unknown} */ error) => [element("li", { class: "error" }, ...explanation(error, show))];
      children.replaceChildren(...(await this.branches(path).catch(failed)));
    };
    const opener = button({ class: `open ${look}` }, () => {
      if (!opened.delete(key)) opened.add(key);
      busy(show());
    }, ...caption);
    const playHere = button({ class: `link ${key === this.browsed.left ? "left" : ""}` }, () => {
      this.browsed.left = key;
      update({ path, side: sideAfter(path.length), view: "play" });
      byId("status").focus();
    }, say("web-play-here"));
    await show();
    return element("li", {}, element("div", { class: "node" }, opener, playHere), children);
  }
}

/**
 * @param {AbortSignal} signal
 * @param {import("./ask.js").Reading} reading
 */
export async function showTree(signal, { rules, heaps }) {
  const key = JSON.stringify([rules, heaps]);
  const browsed = browsedTrees.get(key) ?? { opened: new Set([JSON.stringify([])]), left: "" };
  browsedTrees.set(key, browsed);
  const caption = [`${say("web-start")}: `, element("b", {}, heapsText(heaps.split(" ")))];
  const root = await new Tree(browsed, signal).node([], "", caption);
  signal.throwIfAborted();
  markDrawn("tree");
  byId("nodes").replaceChildren(root);
  // A change in the form redraws the tree too, and must not pull the page away from the form.
  if (!document.activeElement?.closest("aside")) root.querySelector(".left")?.scrollIntoView({ block: "nearest" });
}
