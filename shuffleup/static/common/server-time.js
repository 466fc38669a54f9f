// The server's time, however wrong this device's clock is.

import { fetchWithTimeout } from "./network.js";

const CLOSE_ENOUGH_MS = 40;
const MAX_DRIFT = 1e-4; // how fast two clocks can move apart
const FIRST_RETRY_MS = 5000;
const REMEASURE_MS = 10 * 60 * 1000;

/** @type {number | null} The server's time less performance.now(), which nobody can set. */
let offset = null;
/** @type {{ low: number, high: number, at: number } | null} What the round trips say about the offset. */
let bounds = null;
let wallClockOffset = Date.now() - performance.now();
let measuring = false;
let timer = setTimeout(measure, REMEASURE_MS);
let retryMs = FIRST_RETRY_MS;

const drawnAt = document.querySelector('meta[name="server-time"]');
if (drawnAt) guessServerTime(Number(drawnAt.getAttribute("content")));

export function serverNow() {
  // The wall clock jumps against performance.now() when someone sets it, or when the device sleeps.
  const jump = Date.now() - performance.now() - wallClockOffset;
  if (Math.abs(jump) > 1000) {
    wallClockOffset += jump;
    if (jump > 0 && offset !== null) offset += jump; // only a jump forwards can be sleep
    bounds = null;
    measure();
  }
  return offset === null ? Date.now() : performance.now() + offset;
}

/**
 * A first guess, which is out by as long as the page took to arrive.
 * @param {number} serverTime
 */
export function guessServerTime(serverTime) {
  if (offset === null) offset = serverTime - performance.now();
}

export async function measure() {
  if (measuring) return;
  measuring = true;
  try {
    for (let tries = 0; tries < 3 && !(tries && isAccurate()); tries++) {
      const sentAt = performance.now();
      const answer = await (await fetchWithTimeout("/time")).json();
      if (answer.server_time_ms && performance.now() - sentAt < 3000) narrowBounds(sentAt, answer.server_time_ms);
    }
  } catch {
    // The server cannot be reached, so the last offset stays.
  }
  // Slow answers may be a busy moment or a slow link, so try again soon, and then less and less often.
  clearTimeout(timer);
  timer = setTimeout(measure, (isAccurate() ? REMEASURE_MS : retryMs) * (0.5 + Math.random() / 2));
  retryMs = isAccurate() ? FIRST_RETRY_MS : Math.min(REMEASURE_MS, retryMs * 2);
  measuring = false;
}

const isAccurate = () => bounds && bounds.high - bounds.low <= CLOSE_ENOUGH_MS;

/**
 * The server read its clock between `sentAt` and now. A slow trip gives wide bounds, which change nothing.
 * @param {number} sentAt @param {number} serverTime
 */
function narrowBounds(sentAt, serverTime) {
  const at = performance.now();
  const [low, high] = [serverTime - at - 1, serverTime - sentAt + 1];
  const slack = bounds ? (at - bounds.at) * MAX_DRIFT : 0;
  const overlap = bounds && { low: Math.max(low, bounds.low - slack), high: Math.min(high, bounds.high + slack), at };
  bounds = overlap && overlap.low <= overlap.high ? overlap : { low, high, at }; // no overlap: a clock was set
  offset = (bounds.low + bounds.high) / 2;
}
