// A page that thousands may have open marks what it fetches unasked, so that staff go first.

export const IN_A_CROWD = "crowd" in document.body.dataset;
export const CAN_WAIT = { "X-Can-Wait": "true" };

// Milliseconds, different for each phone, or 0 if the server said no such thing.
export function toldToWait(response) {
  const seconds = response?.status === 503 ? Number(response.headers.get("Retry-After")) : 0;
  return (seconds || 0) * 1000 * (0.5 + Math.random());
}
