// Running the clock from a keyboard. A key presses a hidden button, so staff.js sends it like any command.
// The keys start locked, because people lean on a laptop in a pub, and type names outside the search box.

import { fill, find, on, required, targetOf } from "../common/dom.js";
import { toggleFullScreen } from "../common/full-screen.js";
import { clearToasts, showError } from "../common/toasts.js";
import { sheet } from "../web/sheet.js";

const HINT_MS = 4000;
const WORD_GAP_MS = 2000;
const FIELDS = "input, textarea, select, [contenteditable]";
const PRESSED_BY_SPACE = "button, summary";

const keys = find("#keys");
const storageKey = `keys-${keys.dataset.place}`;
const isLocked = () => localStorage.getItem(storageKey) !== "on";

/** @type {Figures} As last painted. */
let clock;
// This script may load after the first painting, so a key can come before the clock is known.
const clockKnown = new Promise((resolve) => {
  document.body.addEventListener("painted", ({ detail }) => {
    clock = detail;
    resolve(clock);
  });
});

/** @param {() => void} action */
const ifPlayable = (action) => () =>
  clockKnown.then(() => (clock.playable ? action() : showError(required(keys.dataset.stopped))));
const pauseOrResume = ifPlayable(() => find(clock.canPause ? "#key-pause" : "#key-start").click());
const addAMinute = ifPlayable(() => find("#key-more").click());

/** @type {Record<string, (() => void) | undefined>} */
const ACTIONS = {
  " ": pauseOrResume,
  p: pauseOrResume,
  "+": addAMinute,
  "=": addAMinute, // the same key, without Shift
  "-": ifPlayable(() => find("#key-less").click()),
  arrowright: ifPlayable(() => jump(1)),
  arrowleft: ifPlayable(() => jump(-1)),
  u: () => document.querySelector("#toasts > :last-child [hx-get*='/undo/']")?.click(),
  "/": () => document.getElementById("bust")?.focus(),
  f: toggleFullScreen,
  l: () => setLocked(true),
  "?": showHelp,
};

/** @param {number} rows */
function jump(rows) {
  const { position } = clock;
  if (position + rows < 0) return showError(required(keys.dataset.atTheStart));
  const button = find("#key-jump");
  button.setAttribute("hx-vals", JSON.stringify({ position: position + rows, from_position: position }));
  button.click();
}

/** @param {string} id */
const copyOfTemplate = (id) => find(`template#${id}`).content.cloneNode(true);

function showHelp() {
  const body = find("#sheet-body");
  fill(body, copyOfTemplate("key-help"));
  find("[data-unlock-keys]", body).hidden = !isLocked();
  clearToasts(find("#sheet-toasts"));
  sheet.showModal();
}

let hintTimer = 0;

/** @param {string} templateId */
function showHint(templateId) {
  fill(find("#key-hint"), copyOfTemplate(templateId));
  clearTimeout(hintTimer);
  hintTimer = setTimeout(() => fill(find("#key-hint")), HINT_MS);
}

const showLock = () => keys.classList.toggle("unlocked", !isLocked());

/** @param {boolean} locked */
function setLocked(locked) {
  localStorage.setItem(storageKey, locked ? "locked" : "on");
  showLock();
  showHint(locked ? "key-locked" : "key-unlocked");
}

let typed = "";
let typedAt = 0;

/**
 * Unlocking takes a whole word, with no other key in it and no long gap, which cannot be an accident.
 * @param {string} key
 */
function spellUnlockWord(key) {
  const word = required(keys.dataset.word);
  typed = ((performance.now() - typedAt < WORD_GAP_MS ? typed : "") + key).slice(-word.length);
  typedAt = performance.now();
  if (typed === word.toLowerCase()) setLocked(false);
  else showHint("key-locked");
}

/** @param {KeyboardEvent} event */
function mayBeHotkey(event) {
  const { key, ctrlKey, altKey, metaKey, shiftKey, isComposing } = event;
  const target = targetOf(event);
  // Many keyboards need Shift for + / and ?, so it counts as a modifier only on other keys.
  const modified = ctrlKey || altKey || metaKey || (shiftKey && !"+=/?".includes(key));
  const forControl = target.closest(FIELDS) || (key === " " && target.closest(PRESSED_BY_SPACE));
  return key && !modified && !forControl && !isComposing && !document.querySelector("dialog[open]");
}

document.addEventListener("keydown", (event) => {
  if (!mayBeHotkey(event)) return;
  const key = event.key.toLowerCase();
  const action = ACTIONS[key];
  if (action) event.preventDefault();
  if (event.repeat) return;
  if (!isLocked()) action?.();
  else if (key.length === 1 || action) spellUnlockWord(key);
});

// Unlocking with a pointer takes a second press, in another place.
on("click", "#key-lock", () => (isLocked() ? showHelp() : setLocked(true)));
on("click", "#key-list", showHelp);
on("click", "[data-unlock-keys]", () => {
  sheet.close();
  setLocked(false);
});
on("keydown", "#bust", (box, { key }) => key === "Escape" && box.blur());

/**
 * A button that was clicked would keep the focus, and a stray Space would press it again.
 * @param {MouseEvent} event
 */
function blurClickedButton(event) {
  const target = targetOf(event);
  if (event.detail && !target.closest("dialog")) target.closest("button")?.blur();
}
document.addEventListener("click", blurClickedButton, true);

// Nobody is there to dismiss a refusal on a TV.
if (keys.dataset.place === "display") {
  new MutationObserver(() => {
    const refusal = document.querySelector("#toasts .bad");
    if (refusal) setTimeout(() => refusal.remove(), 2 * HINT_MS);
  }).observe(find("#toasts"), { childList: true });
}

addEventListener("storage", showLock); // another tab may have locked or unlocked the keys
showLock();
