// A finger can tap twice, and a page can change under it. This makes controls ignore such taps.

import { findAll, joined } from "./dom.js";
import { sleep } from "./network.js";

export const TAP_GUARD_MS = 500;
const DOUBLE_TAP_MS = 300; // nobody means two taps that are closer than this
const WATCH_MS = 30000; // as long as an answer may take
const FINGER_PX = 16;
const TICKS = "[type=checkbox], [type=radio]";
const CONTROLS = "button, a[href], summary";
const COMMANDS = "button[hx-post], [hx-post] button, [data-answers]";
const LAST_TAP = "last tap";

/**
 * A point on the screen, with the purposes of the control that was there at first and of the latest one.
 * @typedef {{ x: number, y: number, purpose?: string, latest?: string }} Spot
 */

/** @type {WeakMap<Element, number>} How many reasons each control has to ignore taps. */
const reasons = new WeakMap();

/** @param {Element} control */
export const isIgnoringTaps = (control) => Boolean(reasons.get(control));

/** @param {Element} control @param {Promise<unknown>} until */
export async function ignoreTaps(control, until) {
  reasons.set(control, (reasons.get(control) || 0) + 1);
  control.setAttribute("aria-disabled", "true");
  await Promise.resolve(until).catch(() => {});
  reasons.set(control, (reasons.get(control) || 1) - 1);
  if (!isIgnoringTaps(control)) control.removeAttribute("aria-disabled");
}

// Resolves if this page is not left after all: the user came back, or stopped the next from loading.
export function navigationAbandoned() {
  const cameBack = new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
  return Promise.race([sleep(10 * TAP_GUARD_MS), cameBack]);
}

// Buttons that are meant to be tapped again and again

/** @type {{ button?: string | HTMLElement, at: number }} */
let lastRepeat = { at: 0 };

/** @param {HTMLElement} button */
const identityOf = (button) => button.dataset.does || button;

/**
 * Compares the taps' timestamps, not when they are handled, so that a busy device loses no real tap.
 * @param {HTMLElement} button @param {Event} [event]
 */
export function isDoubleTap(button, event) {
  if (!(event && event.isTrusted)) return false; // a script's click, as for a hotkey
  if (identityOf(button) === lastRepeat.button && event.timeStamp - lastRepeat.at < DOUBLE_TAP_MS) return true;
  lastRepeat = { button: identityOf(button), at: event.timeStamp };
  dimUntilReady(button);
  return false;
}

/** @param {HTMLElement} button */
export function dimUntilReady(button) {
  const left = lastRepeat.at + DOUBLE_TAP_MS - performance.now();
  if (identityOf(button) !== lastRepeat.button || left <= 0) return;
  button.setAttribute("aria-disabled", "true");
  setTimeout(() => {
    if (!isIgnoringTaps(button)) button.removeAttribute("aria-disabled");
  }, Math.ceil(left));
}

// Controls that take another's place

/**
 * Makes a change that the user did not ask for, while a finger may be on its way to a command.
 * @param {() => void} change
 */
export function guardTapsDuring(change) {
  const boxes = findAll(COMMANDS).map((control) => control.getBoundingClientRect());
  const inView = boxes.filter(({ width, top, bottom }) => width && bottom > 0 && top < innerHeight);
  const spots = inView.map(({ x, y, width, height }) => spotAt(x + width / 2, y + height / 2));
  change();
  guardReplacements(spots);
}

/** @param {EventTarget | null} element */
function controlOf(element) {
  if (!(element instanceof Element)) return null;
  const label = element.closest("label");
  return label && label.querySelector(TICKS) ? label.control : element.closest(CONTROLS);
}

/** @param {Spot} spot */
const controlAt = ({ x, y }) => controlOf(document.elementFromPoint(x, y));

/** @param {number} x @param {number} y @returns {Spot} */
const spotAt = (x, y) => ({ x, y, purpose: purposeOf(controlAt({ x, y })) });

/**
 * What a control does. One that is drawn again with the same purpose counts as the same control.
 * @param {(HTMLElement & { name?: string, value?: string, href?: string }) | null} [control]
 */
function purposeOf(control) {
  if (!control) return "";
  const { name, value, href, dataset } = control;
  if (dataset.does) return dataset.does;
  const sender = control.closest("[hx-post], [hx-get]");
  const request = ["hx-post", "hx-get", "hx-vals"].map((attribute) => sender && sender.getAttribute(attribute));
  const label = sender === control ? "" : control.textContent; // a command's label may show a running count
  return JSON.stringify([request, label, name, value, href, dataset.with, dataset.sends]);
}

/** @param {Spot[]} spots */
function guardReplacements(spots, milliseconds = TAP_GUARD_MS) {
  for (const spot of spots) {
    const control = controlAt(spot);
    const purpose = purposeOf(control);
    if (control && purpose !== spot.purpose && purpose !== spot.latest) ignoreTaps(control, sleep(milliseconds));
    spot.latest = purpose;
  }
}

/** @type {Spot[]} */
let underFinger = [];
let watchTimer = 0;
let lastView = { top: 0, height: 0 };

function currentView() {
  const { scrollTop, scrollHeight } = document.querySelector("dialog[open]") || document.documentElement;
  return { top: scrollTop, height: scrollHeight };
}

// A scroll's event comes a frame late, and the clock may tick first. A change of height can scroll too.
const watcher = new MutationObserver(() => {
  const view = currentView();
  if (view.top !== lastView.top && view.height === lastView.height) onScroll();
  else guardReplacements(underFinger);
  lastView = view;
});

/**
 * After a tap, whatever takes the tapped control's place could get a second tap.
 * @param {HTMLElement} control @param {number} x @param {number} y
 */
function watchUnderFinger(control, x, y) {
  const reach = [-FINGER_PX, FINGER_PX];
  const corners = joined(reach.map((dx) => reach.map((dy) => spotAt(x + dx, y + dy))));
  underFinger = [spotAt(x, y), ...corners].filter((spot) => controlAt(spot) === control);
  lastView = currentView();
  watcher.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "open", "hx-vals"] });
  clearTimeout(watchTimer);
  watchTimer = setTimeout(() => watcher.disconnect(), WATCH_MS);
  sessionStorage.setItem(LAST_TAP, JSON.stringify({ x, y, at: Date.now() }));
}

/** @param {MouseEvent} event */
function onClick(event) {
  const control = controlOf(event.target);
  if (!control || !event.detail) return; // a key or a script cannot hit the wrong control
  if (!isIgnoringTaps(control)) return watchUnderFinger(control, event.clientX, event.clientY);
  event.preventDefault();
  event.stopImmediatePropagation();
}

// A control that the user scrolls under their finger has not taken another's place.
function onScroll() {
  lastView = currentView();
  for (const spot of underFinger) spot.latest = purposeOf(controlAt(spot));
}

addEventListener("click", onClick, true);
addEventListener("scroll", onScroll, true);

// The first half of a double tap may have loaded this page.
const lastTap = JSON.parse(sessionStorage.getItem(LAST_TAP) || "null");
const guardMs = lastTap ? lastTap.at + TAP_GUARD_MS - Date.now() : 0;
if (guardMs > 0) guardReplacements([lastTap], Math.min(guardMs, TAP_GUARD_MS));
