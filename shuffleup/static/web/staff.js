// Staff pages give commands through htmx. This sends each command once, handles its answer or its
// failure, and adds what a few of the forms need.

import "./finder.js";
import { find, findAll, on, required } from "../common/dom.js";
import { sleep } from "../common/network.js";
import { refresh } from "../common/regions.js";
import { commandHeaders, keepKey, newKey, takeKey } from "../common/requests.js";
import { ignoreTaps, isDoubleTap, navigationAbandoned, TAP_GUARD_MS } from "../common/taps.js";
import { fadeToasts, rewordToast, showError, toastArea } from "../common/toasts.js";
import { say } from "../common/words.js";
import { refreshSheet, sheet } from "./sheet.js";

/** @type {WeakSet<HTMLElement>} Controls that have been sent, until the page shows the result. */
const pending = new WeakSet();
/** @type {WeakMap<HTMLElement, { values: string | null, amount: string }>} What a refusal said the amount now is. */
const newAmounts = new WeakMap();
/** @type {WeakMap<HTMLFormElement, number>} */
const lastTypedAt = new WeakMap();
/** @type {WeakMap<XMLHttpRequest, Element | null>} */
const sheetWhenSent = new WeakMap();
/** @type {WeakMap<XMLHttpRequest, Element | null>} */
const refusalWhenSent = new WeakMap();

/** @param {HtmxRequest} request */
const isCommand = ({ path }) => path.includes("/do/");
/** @param {HtmxRequest} request */
const isPreview = ({ elt }) => elt.matches("[data-import], :not([hx-post])");
const sheetContent = () => find("#sheet-body").firstElementChild;
const shownRefusal = () => toastArea().querySelector(".bad");

// Sending

// htmx would otherwise queue a second tap, and send it from a form that the first had emptied.
on("htmx:confirm", "[hx-post]", (control, event) => {
  const { verb, triggeringEvent: tap } = event.detail;
  if (verb !== "post" || isPreview(event.detail)) return;
  const repeats = "repeat" in control.dataset;
  if (repeats && isDoubleTap(control, tap)) return event.preventDefault();
  if (!pending.has(control)) return;
  event.preventDefault();
  if (repeats) sendCopyOf(control);
});

/**
 * htmx sends one request at a time from an element, and loses its queue when the element is redrawn.
 * @param {HTMLElement} button
 */
async function sendCopyOf(button) {
  const copy = Object.assign(document.importNode(button), { id: "", hidden: true });
  document.body.append(copy);
  await htmx.ajax("POST", required(button.getAttribute("hx-post")), { source: copy }).catch(() => {});
  copy.remove();
}

on("htmx:configRequest", "*", (control, { detail }) => {
  if (detail.verb !== "post") return;
  const ranked = control.querySelector("[data-in-order]");
  if (ranked) detail.parameters.entry_ids = inTickOrder(ranked).map(({ value }) => value);
  // If the amount was refused and the control has not been redrawn since, send the refusal's amount.
  const refused = newAmounts.get(control);
  if (refused && refused.values === control.getAttribute("hx-vals")) detail.parameters.expected_minor = refused.amount;
});

on("htmx:beforeRequest", "*", (_, { detail }) => refusalWhenSent.set(detail.xhr, shownRefusal()));

on("htmx:beforeSend", "*", async (control, { detail: { xhr, requestConfig: request } }) => {
  if (request.verb !== "post") return;
  if (isPreview(request)) return setHeaders(xhr, newKey());
  pending.add(control);
  const finished = followRequest(xhr, request);
  if (!("repeat" in control.dataset)) {
    const buttons = control.matches("form") ? findAll("button:not([type=button])", control) : [control];
    for (const button of buttons) ignoreTaps(button, finished);
  }
  await finished;
  pending.delete(control);
});

/** @param {XMLHttpRequest} xhr @param {string} key */
function setHeaders(xhr, key) {
  for (const [name, value] of Object.entries(commandHeaders(key))) xhr.setRequestHeader(name, value);
}

/**
 * Identifies what a control asks for, whatever amount it shows and whatever is typed into it.
 * @param {HtmxRequest} request
 */
function commandOf({ elt, path }) {
  const values = Object.entries(JSON.parse(elt.getAttribute("hx-vals") ?? "{}"));
  return JSON.stringify([path, values.filter(([name]) => !name.startsWith("expected"))]);
}

/**
 * Gives a request its idempotency key, and resolves when its control may be used again.
 * @param {XMLHttpRequest} xhr @param {HtmxRequest} request
 */
async function followRequest(xhr, request) {
  const control = request.elt;
  const command = commandOf(request);
  const key = takeKey(command);
  const values = control.getAttribute("hx-vals");
  const newsBefore = findAll("[data-news]").map(({ dataset }) => dataset.news);
  const [sentAt, tapGuard] = [performance.now(), sleep(TAP_GUARD_MS)];
  newAmounts.delete(control);
  setHeaders(xhr, key);
  if (sheet.open) sheetWhenSent.set(xhr, sheetContent());
  await new Promise((resolve) => xhr.addEventListener("loadend", resolve));
  if (!xhr.status || xhr.status >= 500) return keepKey(command, key);
  if (xhr.getResponseHeader("HX-Redirect")) return navigationAbandoned();
  const amount = xhr.getResponseHeader("X-New-Amount");
  if (amount) {
    newAmounts.set(control, { values, amount });
    await Promise.all([refresh(), refreshSheet()]);
    return sleep(TAP_GUARD_MS);
  }
  if (xhr.status !== 200) return;
  if (isCommand(request)) {
    resetForms(control, sentAt);
    await refresh();
    scrollToNews(newsBefore);
  }
  await tapGuard;
}

// After the answer

on("input", "form", (form) => lastTypedAt.set(form, performance.now()));

/**
 * Empties the forms that a command used, so that the next customer does not inherit a method or extras.
 * A form that was typed into while the answer was on its way already holds the next command.
 * @param {HTMLElement} control @param {number} sentAt
 */
function resetForms(control, sentAt) {
  const sale = control.hasAttribute("hx-include") && document.querySelector("form[data-one-sale]");
  for (const form of [control.closest("form"), sale]) {
    const wasUsed = form === control || form === sale || control.hasAttribute("data-resets");
    if (form && wasUsed && !form.hasAttribute("data-keeps-values") && (lastTypedAt.get(form) ?? 0) <= sentAt)
      form.reset();
  }
}

/**
 * A command can make a move due or give players new seats, which on a phone may be out of view.
 * @param {(string | undefined)[]} newsBefore
 */
function scrollToNews(newsBefore) {
  const news = findAll("[data-news]").find(({ dataset }) => !newsBefore.includes(dataset.news));
  if (news && matchMedia("(hover: none)").matches) news.scrollIntoView({ block: "start" });
}

on("htmx:beforeSwap", "*", (_, { detail }) => {
  const { xhr, requestConfig } = detail;
  if (xhr.status === 503 && xhr.responseText.startsWith("{")) return showError(JSON.parse(xhr.responseText).detail);
  if (xhr.status > 500) return reportNoAnswer(); // the error came from a proxy
  if (xhr.status === 500) return showError(say("no_answer"));
  if (xhr.status === 413 && xhr.responseText.startsWith("{")) return showError(say("too_large"));
  detail.shouldSwap = true; // a refusal is shown too
  detail.isError = false;
  const succeeded = xhr.status === 200;
  // A command closes the sheet that it came from, and not one that was opened since.
  if (isCommand(requestConfig) && succeeded && sheetWhenSent.get(xhr) === sheetContent()) sheet.close();
  if (detail.target.id !== "toasts") return;
  detail.target = toastArea();
  // A slow success goes below a refusal that came in the meantime, which may not have been read yet.
  if (succeeded && shownRefusal() && shownRefusal() !== refusalWhenSent.get(xhr)) detail.swapOverride = "beforeend";
});

on("htmx:afterSwap", "#toasts", fadeToasts);
on("htmx:sendError", "*", reportNoAnswer);
on("htmx:timeout", "*", reportNoAnswer);

// The command may have been lost, so the toast stays when the server is back, and says that it is.
async function reportNoAnswer() {
  const toast = showError(say("no_answer"));
  await refresh();
  rewordToast(toast, say("back_again"), "warn");
}

// Particular forms

// Busts on one hand are ranked in the order in which they were ticked.
let ticks = 0;

/** @param {HTMLElement} group */
function inTickOrder(group) {
  const boxes = findAll("input[name=entry_ids]:checked", group);
  return boxes.sort((a, b) => Number(a.dataset.tick ?? 0) - Number(b.dataset.tick ?? 0));
}

on("change", "[data-in-order] [name=entry_ids]", (box) => {
  box.dataset.tick = String(++ticks);
  const group = required(box.closest("[data-in-order]"));
  const order = inTickOrder(group);
  for (const label of findAll("[data-rank]", group)) {
    const rank = order.findIndex((ticked) => ticked.nextElementSibling === label) + 1;
    label.textContent = rank ? String(rank) : "";
  }
});

on("click", "[data-tick-all]", (button) => {
  for (const box of findAll("input:enabled", required(button.closest("[data-ticks]")))) box.checked = true;
});

// "Go to table" loads the page that lists the table, and this scrolls to it.
const wantedTable = document.getElementById(`table-${new URLSearchParams(location.search).get("table")}`);
if (wantedTable?.matches("section")) wantedTable.scrollIntoView();
