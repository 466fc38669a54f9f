// Writes a tournament's figures into the page:
//   data-show="key"   the element's text      data-if="key"   hidden unless the figure is set
//   data-value="key"  the element's value     data-row="3"    marked while that row is current
//   data-chars        given --chars, its length, so that CSS can size it to its line

import { findAll, setHidden, setText } from "../common/dom.js";
import { serverNow } from "../common/server-time.js";
import { say } from "../common/words.js";
import { figures } from "./figures.js";

/** @typedef {ReturnType<typeof figures> & { link: string }} Figures */

/**
 * Writes only what differs, which spares a selection, a screen reader and a phone's battery.
 * @param {HTMLElement} root @param {import("./feed.js").Feed<State>} feed
 */
export function paint(root, feed) {
  const shown = { ...figures(feed.state, serverNow(), feed.handStakes), link: feed.link && say(feed.link) };
  const figure = (key = "") => shown[/** @type {keyof Figures} */ (key)];

  if (root.dataset.mode !== shown.mode) root.dataset.mode = shown.mode;
  for (const element of findAll("[data-show]", root)) {
    const text = figure(element.dataset.show);
    setText(element, text === undefined || text === null ? "" : String(text));
  }
  for (const element of findAll("[data-if]", root)) setHidden(element, !figure(element.dataset.if));
  for (const element of findAll("input[data-value], progress[data-value]", root)) {
    const value = String(figure(element.dataset.value));
    if (String(element.value) !== value) element.value = value;
  }
  for (const { style, textContent } of findAll("[data-chars]", root)) {
    const chars = String(textContent.length || 1);
    if (style.getPropertyValue("--chars") !== chars) style.setProperty("--chars", chars);
  }
  for (const row of findAll("[data-row]", root)) {
    row.classList.toggle("current", !shown.canStart && row.dataset.row === String(shown.position));
  }
  root.dispatchEvent(new CustomEvent("painted", { detail: shown }));
}
