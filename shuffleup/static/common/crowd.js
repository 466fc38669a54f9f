// A page that thousands may have open comes back later, at a moment of its own, if it is put off.

export const IN_A_CROWD = "crowd" in document.body.dataset;

// Milliseconds, different for each phone, or 0 if the server said no such thing.
export function toldToWait(response) {
  const seconds = response?.status === 503 ? Number(response.headers.get("Retry-After")) : 0;
  return (seconds || 0) * 1000 * (0.5 + Math.random());
}
