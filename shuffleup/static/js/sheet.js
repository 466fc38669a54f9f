// The one dialog of a staff page, and where a toast goes while it is open.

import { on } from "./page.js";
import { refresh } from "./regions.js";
import { say } from "./words.js";

export const sheet = document.getElementById("sheet");
export const toasts = () => document.getElementById(sheet.open ? "sheet-toasts" : "toasts");

export function complain(message) {
  const toast = document.getElementById("complaint").content.cloneNode(true);
  toast.querySelector("p").textContent = message;
  toasts().replaceChildren(toast);
}

// It stays up once the server is back, since the command may have been lost, but says so.
export async function complainOfSilence() {
  complain(say("no_answer"));
  const toast = toasts().firstElementChild;
  await refresh();
  toast.querySelector("p").textContent = say("back_again");
  toast.classList.replace("bad", "warn");
}

on("htmx:afterSwap", "#sheet-body", (body) => {
  document.getElementById("sheet-toasts").replaceChildren();
  if (!sheet.open) sheet.showModal();
  sheet.scrollTop = 0;
  (body.querySelector("[autofocus]") ?? sheet.querySelector(".close")).focus({ preventScroll: true });
});

sheet.addEventListener("click", ({ clientX: x, clientY: y, target }) => {
  const box = sheet.getBoundingClientRect();
  if (target === sheet && (x < box.left || x > box.right || y < box.top || y > box.bottom)) sheet.close();
});
