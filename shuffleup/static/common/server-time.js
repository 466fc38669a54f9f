// The server's time, however wrong this device's own clock is.

const CLOSE_ENOUGH_MS = 40;
const WANDER = 1e-4; // of one clock against another
const AGAIN_MS = 5000;
const REST_MS = 10 * 60 * 1000;

let offset = null; // from the steady clock, which nobody can set
let bounds = null; // on the offset, from every round trip so far
let drift = Date.now() - performance.now();

export function serverNow() {
  // The wall clock parts from the steady one when someone sets it, or when the device sleeps.
  const jump = Date.now() - performance.now() - drift;
  if (Math.abs(jump) > 1000) {
    drift += jump;
    if (jump > 0) offset += jump; // sleep never goes backwards
    bounds = null;
    measure();
  }
  return offset === null ? Date.now() : performance.now() + offset;
}

// A first guess, good to the time that the page took to arrive.
export function assume(serverTime) {
  offset ??= serverTime - performance.now();
}

// The server answered between `sent` and now. So a slow trip tells little, and spoils nothing.
function narrow(sent, serverTime) {
  const at = performance.now();
  const [low, high] = [serverTime - at - 1, serverTime - sent + 1];
  const slack = bounds && (at - bounds.at) * WANDER;
  const both = bounds && { low: Math.max(low, bounds.low - slack), high: Math.min(high, bounds.high + slack), at };
  bounds = both && both.low <= both.high ? both : { low, high, at }; // else a clock has been set
  offset = (bounds.low + bounds.high) / 2;
}

const isClose = () => bounds && bounds.high - bounds.low <= CLOSE_ENOUGH_MS;

let measuring = null;
let next = setTimeout(measure, REST_MS);
let retryMs = AGAIN_MS;

export function measure() {
  measuring ??= (async () => {
    try {
      for (let tries = 0; tries < 3 && !(tries && isClose()); tries++) {
        const sent = performance.now();
        const answer = await (await fetchSoon("/time")).json();
        if (answer.server_time_ms && performance.now() - sent < 3000) narrow(sent, answer.server_time_ms);
      }
    } catch {
      // Unreachable: the last offset stays good.
    }
    // A busy moment passes, but a long line stays long: so ask again soon, and then less often.
    clearTimeout(next);
    next = setTimeout(measure, (isClose() ? REST_MS : retryMs) * (0.5 + Math.random() / 2));
    retryMs = isClose() ? AGAIN_MS : Math.min(REST_MS, retryMs * 2);
    measuring = null;
  })();
}

// A fetch that gives up, since a dead Wi-Fi link can hang for minutes.
export function fetchSoon(url, headers = {}, options = {}) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), 8000);
  return fetch(url, { headers, cache: "no-store", signal: giveUp.signal, ...options });
}
