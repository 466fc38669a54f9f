// Every toast that a script shows goes through here. They appear inside the sheet while it is open.

import { find, findAll } from "./dom.js";

const SHOWN_MS = 8000;
const READING_MS = 2000;

export const toastArea = () => find(document.querySelector("#sheet[open]") ? "#sheet-toasts" : "#toasts");

/**
 * Replaces the toasts on show. The new one stays until it is dismissed or replaced.
 * @param {string} message @param {"bad" | "warn"} [kind]
 */
export function showToast(message, kind) {
  const toast = document.importNode(find(".toast", find("template#toast").content), true);
  toast.setAttribute("role", "alert");
  rewordToast(toast, message, kind);
  toastArea().replaceChildren(toast);
  return toast;
}

/**
 * For a player's phone, where a toast would otherwise cover part of the table.
 * @param {string} message @param {"bad"} [kind]
 */
export function showBriefToast(message, kind) {
  const toast = showToast(message, kind);
  toast.onclick = () => toast.remove();
  fade(toast);
}

/** @param {string} html A toast that the server rendered. */
export function showRenderedToast(html) {
  toastArea().innerHTML = html;
}

/** @param {string} message */
export const showError = (message) => showToast(message, "bad");

/** @param {HTMLElement} toast @param {string} message @param {"bad" | "warn"} [kind] */
export function rewordToast(toast, message, kind) {
  toast.className = kind ? `toast ${kind}` : "toast";
  find("p", toast).textContent = message;
}

export const clearToasts = (area = toastArea()) => area.replaceChildren();

// Good news fades. Refusals and warnings stay.
export function fadeToasts() {
  for (const toast of findAll("#toasts .toast:not(.bad):not(.warn)")) fade(toast);
}

/**
 * Removes a toast after a while, unless it is being read.
 * @param {HTMLElement} toast
 */
function fade(toast, afterMs = SHOWN_MS) {
  setTimeout(() => (toast.matches(":hover, :focus-within") ? fade(toast, READING_MS) : toast.remove()), afterMs);
}
