// Staff pages give commands through htmx. This adds keys, sheets and what to do on failure.

import "./finder.js";
import { keepKey, newKey, takeKey } from "../common/idempotency.js";
import { fadeToasts, on } from "../common/page.js";
import { refresh } from "../common/regions.js";
import { complain, complainOfSilence, refreshSheet, sheet, toasts } from "./sheet.js";
import { hold, isDoubleTap, MOMENT_MS, pause, stillHere } from "../common/taps.js";
import { emptyTheOther, isTooLarge } from "../common/text-or-file.js";
import { say } from "../common/words.js";

const isCommand = ({ path }) => path.includes("/do/");
const isPreview = ({ elt }) => elt.matches("[data-import], :not([hx-post])");

// What a control asks for, whatever amount it shows and whatever is typed into it.
function commandOf({ elt, path }) {
  const values = Object.entries(JSON.parse(elt.getAttribute("hx-vals") ?? "{}"));
  return JSON.stringify([path, values.filter(([name]) => !name.startsWith("expected"))]);
}

// A control is pending from when it is sent until the page shows what came of it.
const pending = new WeakSet();

// Left alone, htmx would send a second tap after the first, from a form that has been emptied.
on("htmx:confirm", "[hx-post]", (control, event) => {
  const { verb, triggeringEvent: tap } = event.detail;
  if (verb !== "post" || isPreview(event.detail)) return;
  const repeats = "repeat" in control.dataset;
  if (repeats && isDoubleTap(control, tap)) return event.preventDefault();
  if (!pending.has(control)) return;
  event.preventDefault();
  if (repeats) sendCopyOf(control);
});

// htmx sends one request at a time from an element, and loses its queue when that is redrawn.
async function sendCopyOf(button) {
  const copy = Object.assign(button.cloneNode(), { id: "", hidden: true });
  document.body.append(copy);
  await htmx.ajax("POST", button.getAttribute("hx-post"), { source: copy }).catch(() => {});
  copy.remove();
}

// A control that is not drawn again after its amount was refused goes by what the refusal said.
const newAmounts = new WeakMap();

on("htmx:configRequest", "*", (control, { detail }) => {
  if (detail.verb !== "post") return;
  const ranked = control.querySelector("[data-in-order]");
  if (ranked) detail.parameters.entry_ids = inOrder(ranked).map(({ value }) => value);
  const told = newAmounts.get(control);
  if (told && told.values === control.getAttribute("hx-vals")) detail.parameters.expected_minor = told.amount;
  detail.headers["X-CSRFToken"] = document.querySelector("meta[name=csrf-token]").content;
});

on("htmx:beforeSend", "*", async (control, { detail: { xhr, requestConfig: request } }) => {
  if (request.verb !== "post") return;
  if (isPreview(request)) return xhr.setRequestHeader("Idempotency-Key", newKey());
  pending.add(control);
  const over = attempt(xhr, request);
  if (!("repeat" in control.dataset)) {
    const buttons = control.matches("form") ? control.querySelectorAll("button:not([type=button])") : [control];
    for (const button of buttons) hold(button, over);
  }
  await over;
  pending.delete(control);
});

async function attempt(xhr, request) {
  const { elt: control } = request;
  const [command, known, sentAt, moment] = [commandOf(request), news(), performance.now(), pause(MOMENT_MS)];
  const [key, values] = [takeKey(command), control.getAttribute("hx-vals")];
  newAmounts.delete(control);
  xhr.setRequestHeader("Idempotency-Key", key);
  sheetWhenSent.set(xhr, sheet.open && sheetContent());
  await new Promise((resolve) => xhr.addEventListener("loadend", resolve));
  if (!xhr.status || xhr.status >= 500) return keepKey(command, key);
  if (xhr.getResponseHeader("HX-Redirect")) return stillHere();
  if (xhr.getResponseHeader("X-New-Amount")) {
    newAmounts.set(control, { values, amount: xhr.getResponseHeader("X-New-Amount") });
    return Promise.all([refresh(), refreshSheet()]).then(() => pause(MOMENT_MS));
  }
  if (xhr.status !== 200) return;
  if (isCommand(request)) {
    // The next customer does not inherit this one's method or extras.
    const sale = control.hasAttribute("hx-include") && document.querySelector("[data-one-sale]");
    for (const form of [control.closest("form"), sale]) {
      const isSent = form === control || form === sale || control.hasAttribute("data-resets");
      if (form && isSent && !(typedAt.get(form) > sentAt)) form.reset();
    }
    await refresh();
    showWhatFollowed(known);
  }
  await moment;
}

// What was typed while an answer was on its way is for the next command.
const typedAt = new WeakMap();
on("input", "form", (form) => typedAt.set(form, performance.now()));

// A command closes the sheet that it came from, and not one that was opened since.
const sheetWhenSent = new WeakMap();
const sheetContent = () => document.getElementById("sheet-body").firstElementChild;

// Good news that was slow to come goes below a refusal made since, which may not have been read.
const refusal = () => toasts().querySelector(".bad");
const refusalWhenSent = new WeakMap();
const isOvertaken = (xhr) => xhr.status === 200 && refusal() && refusal() !== refusalWhenSent.get(xhr);

on("htmx:beforeRequest", "*", (_, { detail }) => refusalWhenSent.set(detail.xhr, refusal()));

on("htmx:beforeSwap", "*", (_, { detail }) => {
  const { xhr, requestConfig } = detail;
  if (xhr.status === 503 && xhr.responseText.startsWith("{")) return complain(JSON.parse(xhr.responseText).detail);
  if (xhr.status > 500) return complainOfSilence(); // a proxy's
  if (xhr.status === 500) return complain(say("no_answer"));
  if (xhr.status === 413 && xhr.responseText.startsWith("{")) return complain(say("too_large"));
  detail.shouldSwap = true; // a refusal is an answer too
  detail.isError = false;
  if (isCommand(requestConfig) && xhr.status === 200 && sheetWhenSent.get(xhr) === sheetContent()) sheet.close();
  if (detail.target.id !== "toasts") return;
  detail.target = toasts();
  if (isOvertaken(xhr)) detail.swapOverride = "beforeend";
});

on("htmx:afterSwap", "#toasts", fadeToasts);
on("htmx:sendError", "*", complainOfSilence);
on("htmx:timeout", "*", complainOfSilence);

// A command can make a move due, or give players new seats, above or below the fold.
const news = () => [...document.querySelectorAll("[data-news]")].map(({ dataset }) => dataset.news);

function showWhatFollowed(known) {
  const fresh = [...document.querySelectorAll("[data-news]")].find(({ dataset }) => !known.includes(dataset.news));
  if (fresh && matchMedia("(hover: none)").matches) fresh.scrollIntoView({ block: "start" });
}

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
