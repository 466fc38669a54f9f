// The server's time, however wrong this device's own clock is.

let offset = null;
let drift = Date.now() - performance.now();

export function serverNow() {
  // The wall clock parts from the steady one when someone sets it, or when the device sleeps.
  const jump = Date.now() - performance.now() - drift;
  if (Math.abs(jump) > 1000) {
    drift += jump;
    if (jump < 0) offset -= jump; // sleep never goes backwards, so the clock was set
    measure();
  }
  return Date.now() + offset;
}

// A first guess, good to the time that the page took to arrive.
export function assume(serverTime) {
  offset ??= serverTime - Date.now();
}

let measuring = null;

// Trusts the quickest of a few round trips, and takes the answer to be from the middle of it.
export function measure() {
  measuring ??= (async () => {
    let quickest = Infinity;
    try {
      for (let tries = 0; tries < 3 && quickest > 40; tries++) {
        const sent = performance.now();
        const answer = await (await fetchSoon("/time")).json();
        const trip = performance.now() - sent;
        if (trip < Math.min(quickest, 3000)) {
          quickest = trip;
          offset = answer.server_time_ms + trip / 2 - Date.now();
        }
      }
    } catch {
      // Unreachable: the last offset stays good.
    }
    measuring = null;
  })();
}

// A fetch that gives up, since a dead Wi-Fi link can hang for minutes.
export function fetchSoon(url, headers = {}, options = {}) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), 8000);
  return fetch(url, { headers, cache: "no-store", signal: giveUp.signal, ...options });
}

setInterval(measure, 10 * 60 * 1000);
