// League pages: standings that keep up, and forms that show what they would do.

import { on } from "../common/page.js";
import { refresh } from "../common/regions.js";
import { emptyTheOther, isTooLarge } from "../common/text-or-file.js";
import { say } from "../common/words.js";

const KEEP_UP_MS = 30000;
const TYPING_MS = 300;

// Standings follow from many tournaments, so there is no one feed to listen to.
if ("keepsUp" in document.body.dataset) {
  const catchUp = () => document.hidden || refresh();
  setInterval(catchUp, KEEP_UP_MS);
  document.addEventListener("visibilitychange", catchUp);
}

const preview = document.getElementById("preview");
let timer = null;
let latest = 0;

function complain(message) {
  preview.replaceChildren(Object.assign(document.createElement("p"), { className: "notice bad", textContent: message }));
}

async function fetchPreview(form, asked) {
  if (isTooLarge(form)) return complain(say("too_large"));
  const body = new FormData(form);
  body.set("preview", "true");
  const answer = await fetch(location.pathname, { method: "POST", body }).catch(() => null);
  const html = answer?.ok ? await answer.text() : null;
  if (asked !== latest) return;
  if (html === null) return complain(answer?.status === 413 ? say("too_large") : form.dataset.preview);
  const focused = document.activeElement.id;
  preview.innerHTML = html;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

function markPreset(form) {
  for (const button of form.querySelectorAll("[data-fill]")) {
    button.setAttribute("aria-pressed", JSON.parse(button.dataset.fill).formula === form.elements.formula.value);
  }
}

function changed(form) {
  markPreset(form);
  preview.querySelector("button")?.setAttribute("disabled", ""); // it would confirm an old preview
  clearTimeout(timer);
  timer = setTimeout(fetchPreview, TYPING_MS, form, ++latest);
}

on("input", "[data-preview]", (form, { target }) => {
  emptyTheOther(form, target);
  changed(form);
});
on("click", "[data-preview] [data-fill]", ({ form }) => changed(form));
document.querySelectorAll("[data-preview]").forEach(markPreset);
