// Serves the desk's queue. Each name or scan becomes a job, which is looked up and sold in a hidden
// element, one job at a time. So the next can be typed or scanned before the last is answered.

import { find, findAll, make, on, required, targetOf } from "../common/dom.js";
import { onScan } from "../common/scanner.js";
import { isIgnoringTaps } from "../common/taps.js";
import { showError } from "../common/toasts.js";
import { say } from "../common/words.js";
import { movePick } from "../web/finder.js";
import { sheet } from "../web/sheet.js";
import { bindChoices, restoreChoices, takeChoices } from "./sale.js";

/**
 * @typedef {object} Order
 * @property {string} text What was typed or scanned.
 * @property {boolean} [scanned]
 * @property {string} wanted A selector for the button to press among the matches.
 * @property {HTMLElement | null} [matches] The matches, if they are already on show.
 */
/** @typedef {Order & { results: HTMLElement, card: string, choices: import("./sale.js").Choice[] }} Job */
/** @typedef {{ text: string, scanned?: boolean, note: string }} Unsold */

const PICKED = ".picked [data-primary]";
const NO_BUTTON = ":not(*)";

export const input = find("input#who");
const list = find("#matches");
const unsoldList = find("#unsold");
const newCard = find("#new-card");
const cardField = find("input", newCard);

let queue = Promise.resolve();
let jobsWaiting = 0;
/** @type {Unsold | null} A scan that the cashier must decide. Its matches are shown under an empty box. */
let openScan = null;

const shownMatches = () => list.querySelector("[data-query]");
const listIsCurrent = () => openScan || (!list.hidden && shownMatches()?.dataset.query === input.value);

export const whenServed = () => queue;

// For Enter, or for a key that stands for one of the buttons among the matches.
export function choose(wanted = PICKED) {
  if (!input.value.trim() && !openScan) return;
  if (!listIsCurrent()) return enqueue({ text: input.value, wanted });
  const button = list.querySelector(wanted);
  if (button?.dataset.card) button.click();
  else if (button) enqueue({ text: input.value, ...openScan, wanted, matches: shownMatches() });
  else if (wanted === PICKED && !list.querySelector(".picked")) movePick(1);
}

/**
 * Arrows move through the matches. In an empty box, Up brings back the last name that was not sold.
 * @param {1 | -1} step
 */
export function onArrow(step) {
  if (input.value || openScan) movePick(step);
  else if (step < 0) unsoldList.querySelector("li:last-child button")?.click();
}

// Clears the search, or the list of unsold names if the search is already clear.
export function startAgain() {
  if (!input.value && !openScan && !cardField.value) removeUnsold(() => true);
  clearSearch();
  setCardToAssign("");
  input.focus();
}

function clearSearch() {
  htmx.trigger(input, "htmx:abort");
  input.value = "";
  list.hidden = true;
  openScan = null;
}

/** @param {string} number An unknown card, whose owner the cashier is searching for. */
function setCardToAssign(number) {
  newCard.hidden = !number;
  cardField.value = find("output", newCard).textContent = number;
}

/** @param {Order} order */
function enqueue(order) {
  const results = make("div", { hidden: true });
  list.after(results);
  if (order.matches) results.append(order.matches);
  const job = { ...order, results, card: cardField.value, choices: takeChoices() };
  clearSearch();
  removeUnsold((text) => text === job.text);
  jobsWaiting += 1;
  queue = queue
    .then(() => serve(job))
    .catch(() => {
      showError(say("no_answer"));
    })
    .finally(() => {
      jobsWaiting -= 1;
      results.remove();
    });
}

/** @param {Job} job */
async function serve(job) {
  const { results, text, scanned } = job;
  if (!job.matches) {
    const values = { q: text, card: job.card, ...(scanned && { scanned }) };
    const request = { source: results, target: results, values };
    await htmx.ajax("POST", required(input.getAttribute("hx-get")), request).catch(() => {});
  }
  const matches = results.querySelector("[data-query]");
  const button = matches?.querySelector(job.wanted);
  if (!button || button.dataset.card || isIgnoringTaps(button)) return returnToCashier(job, matches);
  if (button instanceof HTMLAnchorElement) return location.assign(button.href);
  bindChoices(button, job.choices);
  const status = new Promise((resolve) => {
    button.addEventListener("htmx:afterRequest", ({ detail }) => resolve(detail.xhr.status), { once: true });
  });
  button.click();
  if ((await status) !== 200) returnToCashier(job, matches, true);
}

/**
 * Nothing was sold. The job goes back into the search if the cashier is free, or else on the unsold list.
 * @param {Job} job @param {HTMLElement | null} matches
 */
function returnToCashier(job, matches, refused = false) {
  const note = matches?.dataset.unsold ?? job.text;
  const reason = refused || !matches ? document.querySelector(".toast.bad p")?.textContent : "";
  const unsold = { text: job.text, scanned: job.scanned, note: [note, reason].filter(Boolean).join(": ") };
  if (!matches || jobsWaiting > 1 || input.value || sheet.open) return addUnsold(unsold);
  setOpenScanAside();
  restoreChoices(job.choices);
  list.replaceChildren(matches);
  list.hidden = false;
  if (job.scanned) {
    openScan = unsold;
    if (findAll("[data-match]", matches).length === 1) movePick(1);
  } else {
    input.value = job.text;
    if (refused) input.select();
  }
}

function setOpenScanAside() {
  if (openScan) addUnsold(openScan);
  openScan = null;
}

/** @param {Unsold} unsold */
function addUnsold({ text, scanned, note }) {
  if (!note) return; // a second scan of somebody who has already entered
  removeUnsold((other) => other === text);
  const onclick = () => {
    setOpenScanAside();
    enqueue({ text, scanned, wanted: NO_BUTTON }); // the cashier sees the matches before anything is sold
    input.focus();
  };
  find("ul", unsoldList).append(make("li", make("button", { value: text, onclick }, note)));
  unsoldList.hidden = false;
}

/** @param {(text: string) => boolean} shouldRemove */
function removeUnsold(shouldRemove) {
  for (const button of findAll("button", unsoldList)) if (shouldRemove(button.value)) button.parentElement?.remove();
  unsoldList.hidden = !unsoldList.querySelector("li");
}

/** @param {string} text */
function scan(text) {
  sheet.close();
  setOpenScanAside();
  setCardToAssign("");
  enqueue({ text, scanned: true, wanted: PICKED });
  input.focus();
}

/**
 * A click on a match is queued like any other job.
 * @param {MouseEvent} event
 */
function onMatchClick(event) {
  const clicked = targetOf(event).closest("button:not([data-card])");
  if (!clicked) return;
  event.stopPropagation();
  for (const button of findAll("button", list)) button.toggleAttribute("data-clicked", button === clicked);
  const matches = shownMatches();
  enqueue({ text: required(matches?.dataset.query), ...openScan, wanted: "[data-clicked]", matches });
  if (matchMedia("(hover: hover)").matches) input.focus();
}

onScan(scan);
list.addEventListener("click", onMatchClick, true);

on("input", "#who", () => {
  if (openScan || !input.value) list.hidden = true;
  setOpenScanAside();
});
on("htmx:beforeRequest", "#who", (_, event) => input.value || event.preventDefault());
on("htmx:afterSwap", "#matches", () => {
  list.hidden = !input.value;
});

// Overruling a refusal, or selling from a sheet, deals with whoever was left in the search.
on("htmx:beforeRequest", "#toasts form, #sheet [hx-post]", clearSearch);

on("click", "[data-card]", ({ dataset }) => {
  clearSearch();
  setCardToAssign(required(dataset.card));
  input.focus();
});
on("htmx:configRequest", "[data-gives-card]", ({ dataset }, { detail }) => {
  detail.parameters.card = dataset.givesCard;
});
on("htmx:afterRequest", "[data-gives-card]", ({ dataset }, { detail }) => {
  if (detail.xhr.status !== 200) return;
  const typedSince = input.value;
  scan(required(dataset.givesCard));
  input.value = typedSince;
});
