// League pages: standings that refresh themselves, and the preview of a points formula.

import { fieldOf, fill, find, findAll, make, on, required } from "../common/dom.js";
import { refresh } from "../common/regions.js";

const REFRESH_MS = 30000;
const TYPING_MS = 300;

// Standings come from many tournaments, so there is no single feed to listen to.
if ("keepsUp" in document.body.dataset) {
  const refreshIfVisible = () => document.hidden || refresh();
  setInterval(refreshIfVisible, REFRESH_MS);
  document.addEventListener("visibilitychange", refreshIfVisible);
}

let typingTimer = 0;
let lastRequest = 0;

/** @param {string} message */
const showPreviewError = (message) => fill(find("#preview"), make("p.notice.bad", message));

/** @param {HTMLFormElement} form @param {number} request */
async function fetchPreview(form, request) {
  const body = new FormData(form);
  body.set("preview", "true");
  const response = await fetch(location.pathname, { method: "POST", body }).catch(() => null);
  const html = response?.ok ? await response.text() : null;
  if (request !== lastRequest) return;
  if (html === null) return showPreviewError(required(form.dataset.preview));
  const focusedId = document.activeElement?.id;
  find("#preview").innerHTML = html;
  if (focusedId) document.getElementById(focusedId)?.focus({ preventScroll: true });
}

/** @param {HTMLFormElement} form */
function markChosenPreset(form) {
  for (const button of findAll("[data-fill]", form)) {
    const { formula } = JSON.parse(required(button.dataset.fill));
    button.setAttribute("aria-pressed", String(formula === fieldOf(form, "formula")?.value));
  }
}

/** @param {HTMLFormElement} form */
function onEdit(form) {
  markChosenPreset(form);
  clearTimeout(typingTimer);
  const request = ++lastRequest;
  typingTimer = setTimeout(() => fetchPreview(form, request), TYPING_MS);
}

on("input", "form[data-preview]", onEdit);
on("click", "form[data-preview]", (form, { target }) => target.closest("[data-fill]") && onEdit(form));
findAll("form[data-preview]").forEach(markChosenPreset);
