// The one dialog of a staff page, and where a toast goes while it is open.

import { on } from "../common/page.js";
import { morph, refresh } from "../common/regions.js";
import { fetchSoon } from "../common/server-time.js";
import { MOMENT_MS, redraw } from "../common/taps.js";
import { say } from "../common/words.js";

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

let address = null; // of what the sheet shows
let openedAt = 0;

// Brings an open sheet up to date, and keeps what has been typed into it.
export async function refreshSheet() {
  const asked = address;
  const response = sheet.open && asked && (await fetchSoon(asked).catch(() => null));
  if (!response?.ok || response.redirected) return;
  const html = await response.text();
  if (asked === address) redraw(() => morph(document.getElementById("sheet-body"), html, { morphStyle: "innerHTML" }));
}

on("htmx:afterSwap", "#sheet-body", (body, { detail }) => {
  address = detail.requestConfig.verb === "get" ? detail.xhr.responseURL : null;
  openedAt = performance.now();
  document.getElementById("sheet-toasts").replaceChildren();
  if (!sheet.open) sheet.showModal();
  sheet.scrollTop = 0;
  (body.querySelector("[autofocus]") ?? sheet.querySelector(".close")).focus({ preventScroll: true });
});

sheet.addEventListener("click", ({ clientX: x, clientY: y, target }) => {
  if (performance.now() - openedAt < MOMENT_MS) return; // the second half of the tap that opened it
  const box = sheet.getBoundingClientRect();
  if (target === sheet && (x < box.left || x > box.right || y < box.top || y > box.bottom)) sheet.close();
});
