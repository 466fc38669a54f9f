// The clock from a keyboard. A key presses a hidden button, so staff.js sends it like any command.
// The keys start locked: a laptop in a pub is leant on, and names get typed outside the finder.

import { toggleFullScreen } from "../common/full-screen.js";
import { on } from "../common/page.js";
import { complain, sheet } from "../web/sheet.js";

const HINT_MS = 4000;
const WORD_GAP_MS = 2000;
const FIELDS = "input, textarea, select, [contenteditable]";
const PRESSED_BY_SPACE = "button, summary";

const byId = (id) => document.getElementById(id);
const keys = byId("keys");
const remembered = `keys-${keys.dataset.place}`;
const isLocked = () => localStorage.getItem(remembered) !== "on";

let now = null; // the clock as last painted
document.body.addEventListener("painted", ({ detail }) => (now = detail));

// This may load after the first painting, so a key can come before the clock is known.
const known = new Promise((resolve) => document.body.addEventListener("painted", resolve, { once: true }));
const onTheClock = (act) => () => known.then(() => (now.playable ? act() : complain(keys.dataset.stopped)));
const pauseOrResume = onTheClock(() => byId(now.canPause ? "key-pause" : "key-start").click());
const addAMinute = onTheClock(() => byId("key-more").click());

const ACTIONS = new Map([
  [" ", pauseOrResume],
  ["p", pauseOrResume],
  ["+", addAMinute],
  ["=", addAMinute], // the same key, without Shift
  ["-", onTheClock(() => byId("key-less").click())],
  ["arrowright", onTheClock(() => jump(1))],
  ["arrowleft", onTheClock(() => jump(-1))],
  ["u", () => document.querySelector("#toasts > :last-child [hx-get*='/undo/']")?.click()],
  ["/", () => byId("bust")?.focus()],
  ["f", toggleFullScreen],
  ["l", () => setLocked(true)],
  ["?", showHelp],
]);

function jump(by) {
  if (now.position + by < 0) return complain(keys.dataset.atTheStart);
  byId("key-jump").setAttribute("hx-vals", JSON.stringify({ position: now.position + by, from_position: now.position }));
  byId("key-jump").click();
}

function showHelp() {
  const body = byId("sheet-body");
  body.replaceChildren(byId("key-help").content.cloneNode(true));
  body.querySelector("[data-unlock-keys]").hidden = !isLocked();
  byId("sheet-toasts").replaceChildren();
  sheet.showModal();
}

let hinting;

function hint(template) {
  byId("key-hint").replaceChildren(byId(template).content.cloneNode(true));
  clearTimeout(hinting);
  hinting = setTimeout(() => byId("key-hint").replaceChildren(), HINT_MS);
}

const showLock = () => keys.classList.toggle("unlocked", !isLocked());

function setLocked(locked) {
  localStorage.setItem(remembered, locked ? "locked" : "on");
  showLock();
  hint(locked ? "key-locked" : "key-unlocked");
}

// A whole word, with no other key in it and no long gap. No paw or elbow does that.
let typed = "";
let typedAt = 0;

function spell(key) {
  const { word } = keys.dataset;
  typed = ((performance.now() - typedAt < WORD_GAP_MS ? typed : "") + key).slice(-word.length);
  typedAt = performance.now();
  if (typed === word.toLowerCase()) setLocked(false);
  else hint("key-locked");
}

function isForThePage({ key, target, ctrlKey, altKey, metaKey, shiftKey, isComposing }) {
  // Shift is how many keyboards type + / and ?, and counts as a modifier only on the rest.
  const modified = ctrlKey || altKey || metaKey || (shiftKey && !"+=/?".includes(key));
  const taken = target.closest(FIELDS) || (key === " " && target.closest(PRESSED_BY_SPACE));
  return key && !modified && !taken && !isComposing && !document.querySelector("dialog[open]");
}

document.addEventListener("keydown", (event) => {
  if (!isForThePage(event)) return;
  const key = event.key.toLowerCase();
  if (ACTIONS.has(key)) event.preventDefault();
  if (event.repeat) return;
  if (!isLocked()) ACTIONS.get(key)?.();
  else if (key.length === 1 || ACTIONS.has(key)) spell(key);
});

// Unlocking by pointer takes a second press, in another place.
on("click", "#key-lock", () => (isLocked() ? showHelp() : setLocked(true)));
on("click", "#key-list", showHelp);
on("click", "[data-unlock-keys]", () => {
  sheet.close();
  setLocked(false);
});
on("keydown", "#bust", (box, { key }) => key === "Escape" && box.blur());

// A button that was clicked would keep the focus, and a stray Space would press it again.
document.addEventListener("click", ({ detail: clicks, target }) => clicks && !target.closest("dialog") && target.closest("button")?.blur(), true);

// Nobody is there to dismiss a refusal from a TV.
if (keys.dataset.place === "display") {
  new MutationObserver(() => {
    const refusal = document.querySelector("#toasts .bad");
    if (refusal) setTimeout(() => refusal.remove(), 2 * HINT_MS);
  }).observe(byId("toasts"), { childList: true });
}

addEventListener("storage", showLock); // another tab's
showLock();
