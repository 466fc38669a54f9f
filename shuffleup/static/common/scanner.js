// A scanner is a keyboard that types a whole code faster than fingers can, and then Enter or Tab.

import { targetOf } from "./dom.js";

const SCANNER_GAP_MS = 40; // between keys
const PAUSE_MS = 300; // what a person typed before such a pause is not part of the code
const STALL_MS = 1500; // a wireless scanner can stall mid-code, and half a code may match somebody else
const SHORTEST_CODE = 3;
const MODIFIERS = ["Shift", "CapsLock", "AltGraph", "Alt", "Control"];

/** @param {Element | null} element */
export const takesText = (element) => element?.matches?.("textarea, input:not([type=checkbox], [type=radio])");

/**
 * Calls `handle` with each scanned code, after restoring the field that the code was typed into.
 * @param {(code: string) => void} handle @param {GlobalEventHandlers} within
 */
export function onScan(handle, within = window) {
  /** @type {{ text: string, times: number[], field: HTMLInputElement, valueBefore: string } | null} */
  let burst = null;
  let endedAt = -Infinity;

  /** @param {KeyboardEvent} event */
  function extendBurst(event) {
    const field = /** @type {HTMLInputElement} */ (targetOf(event));
    burst ??= { text: "", times: [], field, valueBefore: field.value };
    burst.text += event.key;
    burst.times.push(event.timeStamp);
    // A space would press a button, and a slash would open the browser's search.
    if (!takesText(field) && isScannerSpeed(burst.times)) event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  function endBurst(event) {
    const ended = burst;
    burst = null;
    if (!ended) {
      if (event.timeStamp - endedAt < PAUSE_MS / 2) swallow(event); // some scanners send CR and then LF
      return;
    }
    if (ended.text.length < SHORTEST_CODE || !isScannerSpeed(ended.times) || !looksLikeCode(ended.text)) return;
    swallow(event);
    endedAt = event.timeStamp;
    if (takesText(ended.field) || ended.field.matches("select")) ended.field.value = ended.valueBefore;
    handle(ended.text);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key = "", timeStamp } = event;
    if (MODIFIERS.includes(key)) return;
    if (burst && timeStamp - Math.max(...burst.times) > (isScannerSpeed(burst.times) ? STALL_MS : PAUSE_MS))
      burst = null;
    if (key === "Enter" || key === "Tab") endBurst(event);
    else if (key.length === 1 && !event.repeat) extendBurst(event);
    else burst = null;
  }

  within.addEventListener("keydown", onKey, true);
}

/**
 * Remote desktops and text expanders type fast too, so names, emails and seats are ruled out.
 * @param {string} text
 */
const looksLikeCode = (text) => /[\d*?/]|^[A-Z]+$/.test(text) && !/\p{Ll}{2} |@|^\d{1,2}[- ]\d{1,2}$/u.test(text);

/** @param {number[]} times When each key came. The median gap decides. */
function isScannerSpeed(times) {
  const gaps = times.slice(1).map((time, index) => time - times[index]);
  return gaps.length > 0 && gaps.sort((a, b) => a - b)[gaps.length >> 1] <= SCANNER_GAP_MS;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
