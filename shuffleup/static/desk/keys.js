// The desk with no mouse. Whatever is typed goes to the search, and the focus comes back to it.

import { on, whenClosed } from "../common/page.js";
import { refresh } from "../common/regions.js";
import { takesText } from "../common/scanner.js";
import { sheet } from "../web/sheet.js";
import { isDoubleTap } from "../common/taps.js";
import { choose, input, move, startAgain, whenServed } from "./counter.js";
import { cycle, cycleExtras } from "./sale.js";

const reason = () => document.querySelector("#toasts [name=reason]");

// The slip on the page may still be the last customer's.
async function pressOnSlip(selector) {
  await whenServed();
  await refresh();
  document.querySelector(`#slip ${selector}`)?.click();
}

const KEYS = {
  Escape() {
    document.getElementById("toasts").replaceChildren();
    startAgain();
  },
  F1: () => (reason() ? reason().focus() : choose(".picked [data-overrule], [data-query]:not(:has(.picked)) [data-overrule]")),
  F2: () => cycle("method"),
  F3: () => cycle("price"),
  F4: () => cycleExtras(),
  F6: () => cycle("on_time"),
  F7: () => choose("[data-new]"),
  F8: () => pressOnSlip("[data-undo]"),
  F9: () => pressOnSlip("[data-print]"),
  F10(event) {
    const button = document.getElementById("nameless");
    if (!document.querySelector("#shut p") && !isDoubleTap(button, event)) button.click();
  },
};
const IN_THE_SEARCH = { Enter: () => choose(), ArrowDown: () => move(1), ArrowUp: () => move(-1) };

function backToSearch() {
  input.blur(); // a dialog hands focus back without the caret, and typing would go nowhere
  input.focus();
}

addEventListener("keydown", (event) => {
  const { key = "", target } = event;
  if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^\S$/u.test(key) && !takesText(target) && !(sheet.open && target.matches("select"))) {
    sheet.close(); // or a slow scanner's Enter would press one of its buttons
    return backToSearch();
  }
  if (key === "Enter" && target.closest("#sale")) input.focus();
  const act = sheet.open ? null : (KEYS[key] ?? (document.activeElement === input && IN_THE_SEARCH[key]));
  if (!act) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("Arrow")) act(event);
});

whenClosed(sheet, backToSearch);

// A name brought from another flight's desk is for one sale, and a reload must not offer it again.
if (input.defaultValue) history.replaceState(null, "", location.pathname);

on("htmx:afterRequest", "[data-overrule]", () => reason()?.focus());
on("htmx:afterSwap", "#toasts", () => {
  const busy = sheet.open || takesText(document.activeElement) || document.activeElement.closest("#sale");
  if (!busy && matchMedia("(hover: hover)").matches) input.focus({ preventScroll: true });
});
