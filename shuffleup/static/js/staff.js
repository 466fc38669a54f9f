// Staff pages give commands through htmx. This adds keys, sheets and what to do on failure.

import "./finder.js";
import { fadeToasts, on } from "./page.js";
import { refresh } from "./regions.js";
import { complain, complainOfSilence, sheet, toasts } from "./sheet.js";
import { emptyTheOther, isTooLarge } from "./text-or-file.js";
import { say } from "./words.js";

const DOUBLE_TAP_MS = 700;

const isCommand = ({ requestConfig }) => requestConfig.path.includes("/do/");

// The same request from the same control keeps its key until it has been answered, and a moment
// longer. So a double tap, or a second try after the Wi-Fi dropped, has one effect.
const attempts = new WeakMap();

function keyFor(control, request) {
  const last = attempts.get(control);
  if (last?.request === request && performance.now() < last.until) return last.key;
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  attempts.set(control, { key, request, until: Infinity, news: news(), fromSheet: sheet.open });
  return key;
}

on("htmx:configRequest", "*", (control, { detail }) => {
  if (detail.verb !== "post") return;
  const ranked = control.querySelector("[data-in-order]");
  if (ranked) detail.parameters.entry_ids = inOrder(ranked).map(({ value }) => value);
  detail.headers["X-CSRFToken"] = document.querySelector("meta[name=csrf-token]").content;
  detail.headers["Idempotency-Key"] = keyFor(control, detail.path + new URLSearchParams(detail.formData));
});

// Good news that was slow to come goes below a refusal made since, which may not have been read.
const refusal = () => toasts().querySelector(".bad");
const refusalWhenSent = new WeakMap();
const isOvertaken = (xhr) => xhr.status === 200 && refusal() && refusal() !== refusalWhenSent.get(xhr);

on("htmx:beforeRequest", "*", (_, { detail }) => refusalWhenSent.set(detail.xhr, refusal()));

on("htmx:beforeSwap", "*", (_, { detail }) => {
  const { xhr, requestConfig } = detail;
  const attempt = attempts.get(requestConfig.elt);
  if (attempt && xhr.status < 500) {
    attempt.until = performance.now() + ("repeat" in requestConfig.elt.dataset ? 0 : DOUBLE_TAP_MS);
  }
  if (xhr.status === 503 && xhr.responseText.startsWith("{")) return complain(JSON.parse(xhr.responseText).detail);
  if (xhr.status > 500) return complainOfSilence(); // a proxy's
  if (xhr.status === 500) return complain(say("no_answer"));
  if (xhr.status === 413 && xhr.responseText.startsWith("{")) return complain(say("too_large"));
  detail.shouldSwap = true; // a refusal is an answer too
  detail.isError = false;
  if (isCommand(detail) && xhr.status === 200) {
    if (attempt.fromSheet) sheet.close(); // not one that was opened while the answer was on its way
    requestConfig.elt.reset?.();
    // The next customer does not inherit this one's method or extras.
    if (requestConfig.elt.hasAttribute("hx-include")) document.querySelector("[data-one-sale]")?.reset();
    refresh().then(showWhatFollowed(attempt.news));
  }
  if (detail.target.id !== "toasts") return;
  detail.target = toasts();
  if (isOvertaken(xhr)) detail.swapOverride = "beforeend";
});

on("htmx:afterSwap", "#toasts", fadeToasts);
on("htmx:sendError", "*", complainOfSilence);
on("htmx:timeout", "*", complainOfSilence);

// A command can make a move due, or give players new seats, above or below the fold.
const news = () => [...document.querySelectorAll("[data-news]")].map(({ dataset }) => dataset.news);

const showWhatFollowed = (known) => () => {
  const fresh = [...document.querySelectorAll("[data-news]")].find(({ dataset }) => !known.includes(dataset.news));
  if (fresh && matchMedia("(hover: none)").matches) fresh.scrollIntoView({ block: "start" });
};

// Busts on one hand are ranked in the order in which they were ticked.
let ticks = 0;

function inOrder(group) {
  const tickedAt = (box) => Number(box.dataset.tick ?? 0);
  return [...group.querySelectorAll("[name=entry_ids]:checked")].sort((a, b) => tickedAt(a) - tickedAt(b));
}

on("change", "[data-in-order] [name=entry_ids]", (box) => {
  box.dataset.tick = ++ticks;
  const group = box.closest("[data-in-order]");
  const order = inOrder(group);
  for (const rank of group.querySelectorAll("[data-rank]")) {
    rank.textContent = order.indexOf(rank.previousElementSibling) + 1 || "";
  }
});

// An import's old preview must not be confirmed in the moment before the new one arrives.
on("input", "[data-import]", (form, { target }) => {
  document.querySelector("#preview button")?.remove();
  emptyTheOther(form, target);
  if (isTooLarge(form)) {
    form.elements.file.value = "";
    complain(say("too_large"));
  }
});

on("click", "[data-tick-all]", (button) => {
  for (const box of button.closest("[data-ticks]").querySelectorAll("input:enabled")) box.checked = true;
});

// "Go to table" opens the page that it is on.
const wanted = document.getElementById(`table-${new URLSearchParams(location.search).get("table")}`);
if (wanted?.matches("section")) wanted.scrollIntoView();
