// The sheet is the one dialog of a staff page. It opens when htmx loads something into it.

import { find, on } from "../common/dom.js";
import { fetchWithTimeout } from "../common/network.js";
import { morph } from "../common/regions.js";
import { guardTapsDuring, TAP_GUARD_MS } from "../common/taps.js";
import { clearToasts } from "../common/toasts.js";

export const sheet = find("dialog#sheet");

/** @type {string | null} Where the sheet's content came from, if it can be fetched again. */
let address = null;
let openedAt = 0;

// Brings an open sheet up to date, and keeps what has been typed into it.
export async function refreshSheet() {
  const requested = address;
  if (!sheet.open || !requested) return;
  const response = await fetchWithTimeout(requested).catch(() => null);
  if (!response?.ok || response.redirected) return;
  const html = await response.text();
  if (requested === address) guardTapsDuring(() => morph(find("#sheet-body"), html, "innerHTML"));
}

on("htmx:afterSwap", "#sheet-body", (body, { detail }) => {
  address = detail.requestConfig.verb === "get" ? detail.xhr.responseURL : null;
  openedAt = performance.now();
  clearToasts(find("#sheet-toasts"));
  if (!sheet.open) sheet.showModal();
  sheet.scrollTop = 0;
  (body.querySelector("[autofocus]") ?? find(".close", sheet)).focus({ preventScroll: true });
});

// A click on the backdrop closes the sheet.
sheet.addEventListener("click", ({ clientX: x, clientY: y, target }) => {
  if (performance.now() - openedAt < TAP_GUARD_MS) return; // the second half of the double tap that opened it
  const box = sheet.getBoundingClientRect();
  if (target === sheet && (x < box.left || x > box.right || y < box.top || y > box.bottom)) sheet.close();
});
