// Fetching, opening sockets, and waiting between tries.

const TIMEOUT_MS = 8000;

// Thousands of phones may have this page open, so a busy server may tell it to come back later.
export const IS_CROWD_PAGE = "crowd" in document.body.dataset;

/** @param {number} milliseconds @returns {Promise<void>} */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * A request over a dead Wi-Fi link can otherwise hang for minutes.
 * @param {string} url @param {RequestInit} options
 */
export function fetchWithTimeout(url, options = {}) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), TIMEOUT_MS);
  return fetch(url, { cache: "no-store", signal: timeout.signal, ...options });
}

/** @param {string} path */
export function openSocket(path) {
  return new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/ws/${path}`);
}

/**
 * How long a 503 asks us to wait, varied so that phones do not return together. Otherwise 0.
 * @param {Response} [response]
 */
export function retryAfterMs(response) {
  const seconds = response && response.status === 503 ? Number(response.headers.get("Retry-After")) : 0;
  return (seconds || 0) * 1000 * (0.5 + Math.random());
}
