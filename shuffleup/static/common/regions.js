// Keeps the page's [data-live] regions current: fetches the page again and morphs each by its id.
// Morphing keeps focus and scroll, and `mayUpdate` keeps what has been typed, ticked or unfolded.

import { findAll } from "./dom.js";
import { fetchWithTimeout, IS_CROWD_PAGE, retryAfterMs, sleep } from "./network.js";
import { guardTapsDuring } from "./taps.js";

const RETRY_MS = 3000;
const LONGEST_PRESS_MS = 3000;
const CLICK_DELAY_MS = 250; // the longest that a click can come after the finger lifts

/** @type {string | undefined} What to fetch, if not the page's address. */
let source;
let wanted = false;
let urgent = false;
/** @type {number | undefined} */
let retryTimer;
/** @type {Promise<void> | undefined} */
let running;
let pressedUntil = 0;

/** @param {number} milliseconds */
const pressedFor = (milliseconds) => () => {
  pressedUntil = performance.now() + milliseconds;
};
addEventListener("pointerdown", pressedFor(LONGEST_PRESS_MS), true);
addEventListener("pointerup", pressedFor(CLICK_DELAY_MS), true);
addEventListener("pointercancel", pressedFor(CLICK_DELAY_MS), true);

/**
 * Resolves once the page shows a state no older than the call.
 * @param {string} [url]
 */
export function refresh(url) {
  source = url || source;
  wanted = urgent = true;
  running = running || fetchUntilCurrent();
  return running;
}

// For news that a whole room hears at once. A crowd's page waits if the server says that it is busy.
export function refreshPolitely() {
  if (!IS_CROWD_PAGE) refresh();
  else if (!retryTimer) {
    wanted = true;
    running = running || fetchUntilCurrent();
  }
}

/**
 * Gives a function that refreshes at most once a period, at a random moment to spread a crowd out.
 * @param {number} periodMs
 */
export function throttledRefresh(periodMs) {
  let waiting = false;
  let lastAt = -Infinity;
  return () => {
    if (waiting) return;
    waiting = true;
    const wait = Math.max(0, lastAt + periodMs - performance.now()) + (Math.random() * periodMs) / 4;
    setTimeout(() => {
      [waiting, lastAt] = [false, performance.now()];
      refreshPolitely();
    }, wait);
  };
}

/** @param {Element} region @param {Element | string} replacement @param {"innerHTML" | "outerHTML"} morphStyle */
export function morph(region, replacement, morphStyle = "outerHTML") {
  Idiomorph.morph(region, replacement, { morphStyle, callbacks: { beforeAttributeUpdated: mayUpdate } });
  if (window.htmx) htmx.process(region);
}

/**
 * Old TVs cannot run Idiomorph. Nobody types on a TV, so the simpler morphdom is enough there.
 * @param {Element} region @param {Element} replacement
 */
function morphOnATv(region, replacement) {
  /** @param {HTMLElement} old @param {HTMLElement} fresh */
  function keepStyle(old, fresh) {
    if (old.hasAttribute("style")) fresh.style.cssText = old.style.cssText;
    return true;
  }
  morphdom(region, replacement, { onBeforeElUpdated: keepStyle });
}

/** @param {string} attribute @param {Element} element */
function mayUpdate(attribute, element) {
  if (attribute === "value") return !element.matches("input:not([type=hidden]), textarea");
  return !["checked", "selected", "open", "style", "aria-disabled"].includes(attribute);
}

async function fetchUntilCurrent() {
  while (wanted) {
    const canWait = !urgent;
    clearTimeout(retryTimer);
    [wanted, urgent, retryTimer] = [false, false, undefined];
    let response;
    try {
      response = await fetchWithTimeout(source || location.href, { headers: { "X-Refresh": "true" } });
      await morphRegions(response);
    } catch {
      if (canWait) {
        retryIn(retryAfterMs(response) || RETRY_MS * (0.5 + Math.random()));
        wanted = urgent;
      } else {
        await sleep(RETRY_MS);
        wanted = urgent = true;
      }
    }
  }
  running = undefined;
}

/** @param {number} milliseconds */
function retryIn(milliseconds) {
  retryTimer = setTimeout(() => {
    retryTimer = undefined;
    refreshPolitely();
  }, milliseconds);
}

/** @param {Response} response */
async function morphRegions(response) {
  if (response.status >= 500) throw new Error(response.statusText);
  // The user is signed out or the page is gone. Loading it in full shows which.
  if (!response.ok || response.redirected) return location.assign(location.href);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  while (performance.now() < pressedUntil) await sleep(50); // never move a row under a finger
  guardTapsDuring(() => {
    for (const region of findAll("[data-live]")) {
      const replacement = fresh.getElementById(region.id);
      if (replacement) (window.Idiomorph ? morph : morphOnATv)(region, replacement);
    }
  });
  dispatchEvent(new CustomEvent("refreshed", { detail: fresh }));
}
