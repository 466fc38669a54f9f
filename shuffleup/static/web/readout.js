// Writes a tournament's figures into the page:
//   data-show="key"   the element's text      data-if="key"   hidden unless the figure is set
//   data-value="key"  the element's value     data-row="3"    marked while that row is current
//   data-fit          given --chars, its length, so that CSS can size it to its line

import { figures } from "./figures.js";
import { serverNow } from "../common/server-time.js";
import { say } from "../common/words.js";

export function paint(root, feed) {
  const shown = { ...figures(feed.state, serverNow(), feed.handOnShow), link: feed.link && say(feed.link) };
  const each = (selector, update) => root.querySelectorAll(selector).forEach(update);
  // Only what differs is written, which spares a selection, a screen reader and a phone's battery.
  const set = (target, property, value) => target[property] !== value && (target[property] = value);

  set(root.dataset, "mode", shown.mode);
  each("[data-show]", (el) => set(el, "textContent", String(shown[el.dataset.show] ?? "")));
  each("[data-if]", (el) => set(el, "hidden", !shown[el.dataset.if]));
  each("[data-value]", (el) => {
    if (String(el.value) !== String(shown[el.dataset.value])) el.value = shown[el.dataset.value];
  });
  each("[data-fit], .announcement", ({ style, textContent }) => {
    const chars = String(textContent.length || 1);
    if (style.getPropertyValue("--chars") !== chars) style.setProperty("--chars", chars);
  });
  each("[data-row]", (el) => {
    el.classList.toggle("current", !shown.canStart && el.dataset.row === String(shown.position));
  });
  root.dispatchEvent(new CustomEvent("painted", { detail: shown }));
}
