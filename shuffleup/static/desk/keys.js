// The desk without a mouse. Whatever is typed goes to the search box, and the focus comes back to it.

import { find, on, targetOf, whenClosed } from "../common/dom.js";
import { refresh } from "../common/regions.js";
import { takesText } from "../common/scanner.js";
import { isDoubleTap } from "../common/taps.js";
import { clearToasts } from "../common/toasts.js";
import { sheet } from "../web/sheet.js";
import { choose, input, onArrow, startAgain, whenServed } from "./counter.js";
import { cycleChoice, cycleExtras } from "./sale.js";

/** @typedef {Record<string, ((event: KeyboardEvent) => void) | undefined>} KeyActions */

const OVERRULE = ".picked [data-overrule], [data-query]:not(:has(.picked)) [data-overrule]";

const reasonField = () => document.querySelector("#toasts [name=reason]");

/**
 * Waits for the queue and a refresh, because the slip on the page may still be the last customer's.
 * @param {string} selector
 */
async function pressOnSlip(selector) {
  await whenServed();
  await refresh();
  document.querySelector(`#slip ${selector}`)?.click();
}

/** @type {KeyActions} */
const KEYS = {
  Escape() {
    clearToasts();
    startAgain();
  },
  F1: () => (reasonField() ? reasonField()?.focus() : choose(OVERRULE)),
  F2: () => cycleChoice("method"),
  F3: () => cycleChoice("price"),
  F4: () => cycleExtras(),
  F6: () => cycleChoice("on_time"),
  F7: () => choose("[data-new]"),
  F8: () => pressOnSlip("[data-undo]"),
  F9: () => pressOnSlip("[data-print]"),
  F10(event) {
    const button = find("#nameless");
    if (!document.querySelector("#shut p") && !isDoubleTap(button, event)) button.click();
  },
};
/** @type {KeyActions} */
const SEARCH_KEYS = { Enter: () => choose(), ArrowDown: () => onArrow(1), ArrowUp: () => onArrow(-1) };

function focusSearch() {
  input.blur(); // a dialog hands the focus back without the caret, and typing would go nowhere
  input.focus();
}

addEventListener("keydown", (event) => {
  const [key, target] = [event.key ?? "", targetOf(event)];
  if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^\S$/u.test(key) && !takesText(target) && !(sheet.open && target.matches("select"))) {
    sheet.close(); // a slow scanner's Enter would otherwise press one of the sheet's buttons
    return focusSearch();
  }
  if (key === "Enter" && target.closest("#sale")) input.focus();
  const action = sheet.open ? null : (KEYS[key] ?? (document.activeElement === input && SEARCH_KEYS[key]));
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("Arrow")) action(event);
});

whenClosed(sheet, focusSearch);

// A name passed on from another flight's desk is for one sale, so a reload must not offer it again.
if (input.defaultValue) history.replaceState(null, "", location.pathname);

on("htmx:afterRequest", "[data-overrule]", () => reasonField()?.focus());
on("htmx:afterSwap", "#toasts", () => {
  const busy = sheet.open || takesText(document.activeElement) || document.activeElement?.closest("#sale");
  if (!busy && matchMedia("(hover: hover)").matches) input.focus({ preventScroll: true });
});
