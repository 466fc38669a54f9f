// Connects each [data-feed] element to its tournament, and keeps its figures painted.

import { findAll, required } from "../common/dom.js";
import { refreshPolitely, throttledRefresh } from "../common/regions.js";
import { measure, serverNow } from "../common/server-time.js";
import { isNewer, tournamentFeed } from "./feed.js";
import { paint } from "./readout.js";
import { paintTimers } from "./timers.js";

const PAINT_MS = 100;
const STACKS_MS = 15000;

/** @type {Map<HTMLElement, import("./feed.js").Feed<State>>} */
const feeds = new Map();

function connectFeeds() {
  for (const [root, feed] of feeds) {
    if (root.isConnected && root.dataset.feed) continue;
    feed.stop();
    feeds.delete(root);
  }
  for (const root of findAll("[data-feed]")) {
    if (feeds.has(root)) continue;
    const feed = tournamentFeed(JSON.parse(required(root.dataset.feed)), root.dataset.player);
    feed.on("state", (previous) => {
      paint(root, feed);
      if (previous.status !== feed.state.status) refreshPolitely();
      // Someone may have set the server's clock.
      if (Math.abs(feed.state.server_time_ms - serverNow()) > 5000) measure();
    });
    if (root.dataset.refresh) feed.on("state", throttledRefresh(Number(root.dataset.refresh)));
    feeds.set(root, feed);
  }
  paintAll();
}

function paintAll() {
  for (const [root, feed] of feeds) paint(root, feed);
  paintTimers();
}

// Paints in step with a running clock, so that every screen in the room changes its seconds together.
function keepPainting() {
  const state = [...feeds.values()].map((feed) => feed.state).find(({ clock }) => clock.running);
  const left = state ? state.server_time_ms + state.clock.remaining_ms - serverNow() : -1;
  setTimeout(keepPainting, Math.ceil(((left % PAINT_MS) + PAINT_MS) % PAINT_MS) + 1);
  paintAll();
}

connectFeeds();
keepPainting();
addEventListener("refreshed", connectFeeds);
document.addEventListener("visibilitychange", paintAll);

const bodyFeed = feeds.get(document.body);
let rendered = bodyFeed && bodyFeed.state;
addEventListener("refreshed", ({ detail: { body } }) => {
  if (body.dataset.feed) rendered = JSON.parse(body.dataset.feed);
});

// The feed of a page that is about one tournament.
export const pageFeed = () => required(bodyFeed);

// The state that the server rendered the page's regions from. The feed's state is often newer.
export const renderedState = () => required(rendered);

/**
 * For a page that ignores most news. `isStale` is asked again after each refresh, because news that
 * was ignored during the refresh may affect what the page now shows.
 * @param {number} periodMs @param {(rendered: State, latest: State) => boolean} isStale
 */
export function refreshWhenStale(periodMs, isStale) {
  const [feed, refreshSoon] = [pageFeed(), throttledRefresh(periodMs)];
  const check = () => isNewer(feed.state, renderedState()) && isStale(renderedState(), feed.state) && refreshSoon();
  feed.on("state", check);
  addEventListener("refreshed", check);
}

// Hands change chip counts without changing the tournament's version.
if (bodyFeed && document.body.dataset.refresh) {
  const refreshSoon = throttledRefresh(STACKS_MS / 2);
  setInterval(() => bodyFeed.state.tracked_tables && !document.hidden && refreshSoon(), STACKS_MS);
}
