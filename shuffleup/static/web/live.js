// Joins each [data-feed] element to its tournament, and keeps it painted.

import { isNewer, tournamentFeed } from "./feed.js";
import { paint } from "./readout.js";
import { refreshInTurn, throttled } from "../common/regions.js";
import { measure, serverNow } from "../common/server-time.js";
import { paintTimers } from "./timers.js";

const PAINT_MS = 100;
const STACKS_MS = 15000;

const feeds = new Map(); // by element

function attach() {
  for (const [root, feed] of feeds) {
    if (root.isConnected && root.dataset.feed) continue;
    feed.stop();
    feeds.delete(root);
  }
  for (const root of document.querySelectorAll("[data-feed]")) {
    if (feeds.has(root)) continue;
    const feed = tournamentFeed(JSON.parse(root.dataset.feed), root.dataset.player);
    const period = root.dataset.refresh;
    feed.addEventListener("state", ({ detail: previous }) => {
      paint(root, feed);
      if (previous.status !== feed.state.status) refreshInTurn();
      if (Math.abs(feed.state.server_time_ms - serverNow()) > 5000) measure(); // the server's clock may have been set
    });
    if (period) feed.addEventListener("state", throttled(Number(period)));
    feeds.set(root, feed);
  }
  paintAll();
}

function paintAll() {
  feeds.forEach((feed, root) => paint(root, feed));
  paintTimers();
}

// In step with a running clock, so that every screen in the room turns its seconds together.
function keepPainting() {
  const state = [...feeds.values()].find(({ state }) => state.clock.running)?.state;
  const left = state ? state.server_time_ms + state.clock.remaining_ms - serverNow() : -1;
  setTimeout(keepPainting, Math.ceil(((left % PAINT_MS) + PAINT_MS) % PAINT_MS) + 1);
  paintAll();
}

attach();
keepPainting();
addEventListener("refreshed", attach);
document.addEventListener("visibilitychange", paintAll);

// The feed of a page that is about one tournament.
export const feed = feeds.get(document.body);

// The state that the server made the page's regions from. The feed's is often newer.
export let rendered = feed?.state;
addEventListener("refreshed", ({ detail: { body } }) => body.dataset.feed && (rendered = JSON.parse(body.dataset.feed)));

// For a page that skips most news. It is asked again after each refresh, since what was skipped
// while that was on its way may concern what it brought.
export function refreshWhenStale(period, isStale) {
  const refreshSoon = throttled(period);
  const check = () => isNewer(feed.state, rendered) && isStale(rendered, feed.state) && refreshSoon();
  feed.addEventListener("state", check);
  addEventListener("refreshed", check);
}

// Hands change chip counts without changing the tournament's version.
if (document.body.dataset.refresh) {
  const refreshSoon = throttled(STACKS_MS / 2);
  setInterval(() => feed.state.tracked_tables && !document.hidden && refreshSoon(), STACKS_MS);
}
