// Keeps the page's [data-live] regions current: fetch the page again and morph each by its id.
// Morphing keeps focus and scroll. What someone has typed, ticked or unfolded is kept here.

import { IN_A_CROWD, toldToWait } from "./crowd.js";
import { fetchSoon } from "./server-time.js";
import { pause, redraw } from "./taps.js";

const RETRY_MS = 3000;
const SETTLE_MS = 250; // a tap lands this long after the finger lifts, at worst

let source = null; // what to fetch, if not the page's own address
let wanted = false;
let urgent = false;
let later = null;
let running = null;
let pressedUntil = 0;

addEventListener("pointerdown", () => (pressedUntil = performance.now() + 3000), true);
for (const name of ["pointerup", "pointercancel"]) {
  addEventListener(name, () => (pressedUntil = performance.now() + SETTLE_MS), true);
}

// Resolves once the page shows a state no older than the call.
export function refresh(url) {
  source = url ?? source;
  wanted = urgent = true;
  return (running ??= fetchUntilCurrent());
}

// For news that a whole room hears at once. In a crowd the server may say to come back later.
export function refreshInTurn() {
  if (!IN_A_CROWD) refresh();
  else if (!later) {
    wanted = true;
    running ??= fetchUntilCurrent();
  }
}

function comeBackIn(milliseconds) {
  later = setTimeout(() => {
    later = null;
    refreshInTurn();
  }, milliseconds);
}

async function fetchUntilCurrent() {
  while (wanted) {
    const canWait = !urgent;
    clearTimeout(later);
    [wanted, urgent, later] = [false, false, null];
    let response;
    try {
      response = await fetchSoon(source ?? location.href, { "X-Refresh": "true" });
      await morphInto(response);
    } catch {
      if (canWait) {
        comeBackIn(toldToWait(response) || RETRY_MS * (0.5 + Math.random()));
        wanted = urgent;
      } else {
        await pause(RETRY_MS);
        wanted = urgent = true;
      }
    }
  }
  running = null;
}

async function morphInto(response) {
  if (response.status >= 500) throw new Error(response.statusText);
  // Signed out, revoked or gone: the page itself says which.
  if (!response.ok || response.redirected) return location.assign(location.href);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  while (performance.now() < pressedUntil) await pause(50); // never move a row under a finger
  redraw(() => {
    for (const region of document.querySelectorAll("[data-live]")) {
      const replacement = fresh.getElementById(region.id);
      if (replacement) morph(region, replacement);
    }
  });
  dispatchEvent(new CustomEvent("refreshed", { detail: fresh }));
}

export function morph(region, replacement, options = {}) {
  Idiomorph.morph(region, replacement, { ...options, callbacks: { beforeAttributeUpdated: mayUpdate } });
  window.htmx?.process(region);
}

function mayUpdate(attribute, element) {
  if (attribute === "value") return element.type === "hidden" || !element.matches("input, textarea");
  return !["checked", "selected", "open", "style", "aria-disabled"].includes(attribute);
}

// At most one refresh in each period, at a random moment so that a crowd's fetches spread out.
export function throttled(period) {
  let waiting = false;
  let last = -Infinity;
  return () => {
    if (waiting) return;
    waiting = true;
    const wait = Math.max(0, last + period - performance.now()) + (Math.random() * period) / 4;
    setTimeout(() => {
      [waiting, last] = [false, performance.now()];
      refreshInTurn();
    }, wait);
  };
}
