// Serves the queue. Each name or scan is a job that is looked up and sold apart from the search
// box, one job at a time, so the next can be typed or scanned before the last is answered.

import { step } from "../web/finder.js";
import { on } from "../common/page.js";
import { onScan } from "../common/scanner.js";
import { complain, sheet } from "../web/sheet.js";
import { isHeld } from "../common/taps.js";
import { say } from "../common/words.js";
import { bind, putBack, takeChoices } from "./sale.js";

const PICKED = ".picked [data-primary]";

export const input = document.getElementById("who");
const list = document.getElementById("matches");
const unsold = document.getElementById("unsold");
const newCard = document.getElementById("new-card");
const card = newCard.querySelector("input");

let queue = Promise.resolve();
let waiting = 0;
let held = null; // a scan that needs the cashier. Its matches are shown under an empty box

const shown = () => list.querySelector("[data-query]");
const isCurrent = () => held || (!list.hidden && shown()?.dataset.query === input.value);

export const whenServed = () => queue;

function empty() {
  htmx.trigger(input, "htmx:abort");
  input.value = "";
  list.hidden = true;
  held = null;
}

function lookForOwner(number) {
  newCard.hidden = !number;
  card.value = newCard.querySelector("output").textContent = number;
}

// Enter, or a key that means one button of the matches.
export function choose(wanted = PICKED) {
  if (!input.value.trim() && !held) return;
  if (!isCurrent()) return enqueue({ text: input.value, wanted });
  const button = list.querySelector(wanted);
  if (button?.dataset.card) button.click();
  else if (button) enqueue({ text: input.value, ...held, wanted, matches: shown() });
  else if (wanted === PICKED && !list.querySelector(".picked")) step(1);
}

export function move(by) {
  if (input.value || held) step(by);
  else if (by < 0) unsold.querySelector("li:last-child button")?.click();
}

export function startAgain() {
  if (!input.value && !held && !card.value) forget(() => true);
  empty();
  lookForOwner("");
  input.focus();
}

function enqueue(job) {
  const bench = Object.assign(document.createElement("div"), { hidden: true });
  list.after(bench);
  if (job.matches) bench.append(job.matches);
  Object.assign(job, { bench, card: card.value, choices: takeChoices() });
  empty();
  forget((text) => text === job.text);
  waiting += 1;
  queue = queue
    .then(() => serve(job))
    .catch(() => complain(say("no_answer")))
    .finally(() => {
      waiting -= 1;
      bench.remove();
    });
}

async function serve(job) {
  const { bench, text, scanned } = job;
  if (!job.matches) {
    const values = { q: text, card: job.card, ...(scanned && { scanned }) };
    await htmx.ajax("POST", input.getAttribute("hx-get"), { source: bench, target: bench, values }).catch(() => {});
  }
  const matches = bench.querySelector("[data-query]");
  const button = matches?.querySelector(job.wanted);
  if (!button || button.dataset.card || isHeld(button)) return handBack(job, matches);
  if (button.href) return location.assign(button.href);
  bind(button, job.choices);
  const answered = new Promise((resolve) => button.addEventListener("htmx:afterRequest", resolve, { once: true }));
  button.click();
  if ((await answered).detail.xhr.status !== 200) handBack(job, matches, true);
}

// Nothing was sold. The cashier gets it back if they are free, and otherwise it is noted.
function handBack(job, matches, refused = false) {
  const note = matches?.dataset.unsold ?? job.text;
  const why = refused || !matches ? document.querySelector(".toast.bad p")?.textContent : "";
  const unserved = { text: job.text, scanned: job.scanned, note: [note, why].filter(Boolean).join(": ") };
  if (!matches) return noteUnsold(unserved);
  if (waiting > 1 || input.value || sheet.open) return noteUnsold(unserved);
  release();
  putBack(job.choices);
  list.replaceChildren(matches);
  list.hidden = false;
  if (job.scanned) {
    held = unserved;
    if (matches.querySelectorAll("[data-match]").length === 1) step(1);
  } else {
    input.value = job.text;
    if (refused) input.select();
  }
}

function release() {
  if (held) noteUnsold(held);
  held = null;
}

function noteUnsold({ text, scanned, note }) {
  if (!note) return; // a second scan of somebody who is in
  forget((other) => other === text);
  const button = Object.assign(document.createElement("button"), { textContent: note, value: text });
  button.addEventListener("click", () => {
    release();
    enqueue({ text, scanned, wanted: ":not(*)" }); // to be looked at, and not sold unseen
    input.focus();
  });
  unsold.querySelector("ul").appendChild(document.createElement("li")).append(button);
  unsold.hidden = false;
}

function forget(isMeant) {
  for (const button of unsold.querySelectorAll("button")) if (isMeant(button.value)) button.parentElement.remove();
  unsold.hidden = !unsold.querySelector("li");
}

function scan(text) {
  sheet.close();
  release();
  lookForOwner("");
  enqueue({ text, scanned: true, wanted: PICKED });
  input.focus();
}

onScan(scan);

on("input", "#who", () => {
  if (held || !input.value) list.hidden = true;
  release();
});
on("htmx:beforeRequest", "#who", (_, event) => input.value || event.preventDefault());
on("htmx:afterSwap", "#matches", () => (list.hidden = !input.value));

// An overruling, or a sale in a sheet, settles whatever was left in the search.
on("htmx:beforeRequest", "#toasts form, #sheet [hx-post]", empty);

on("click", "[data-card]", ({ dataset }) => {
  empty();
  lookForOwner(dataset.card);
  input.focus();
});
on("htmx:configRequest", "[data-gives-card]", ({ dataset }, { detail }) => (detail.parameters.card = dataset.givesCard));
on("htmx:afterRequest", "[data-gives-card]", ({ dataset }, { detail }) => {
  if (detail.xhr.status !== 200) return;
  const typedSince = input.value;
  scan(dataset.givesCard);
  input.value = typedSince;
});

// A click on a match is a job like any other.
list.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button:not([data-card])");
    if (!button) return;
    event.stopPropagation();
    for (const each of list.querySelectorAll("button")) each.toggleAttribute("data-clicked", each === button);
    enqueue({ text: shown().dataset.query, ...held, wanted: "[data-clicked]", matches: shown() });
    if (matchMedia("(hover: hover)").matches) input.focus();
  },
  true,
);
