// Joins each [data-feed] element to its tournament, and keeps it painted.

import { Feed } from "./feed.js";
import { paint } from "./readout.js";
import { refresh, throttled } from "./regions.js";

const feeds = new Map(); // by element

function attach() {
  for (const [root, feed] of feeds) {
    if (root.isConnected && root.dataset.feed) continue;
    feed.stop();
    feeds.delete(root);
  }
  for (const root of document.querySelectorAll("[data-feed]")) {
    if (feeds.has(root)) continue;
    const feed = new Feed(JSON.parse(root.dataset.feed), root.dataset.player);
    const period = root.dataset.refresh;
    feed.addEventListener("state", ({ detail: previous }) => {
      paint(root, feed);
      if (previous.status !== feed.state.status) refresh();
    });
    if (period) feed.addEventListener("state", throttled(Number(period)));
    feeds.set(root, feed);
  }
  paintAll();
}

function paintAll() {
  feeds.forEach((feed, root) => paint(root, feed));
}

function wake() {
  if (document.hidden) return;
  paintAll();
  feeds.forEach((feed) => feed.wake());
}

attach();
setInterval(paintAll, 100);
addEventListener("refreshed", attach);
addEventListener("online", wake);
addEventListener("pageshow", ({ persisted }) => persisted && wake());
document.addEventListener("visibilitychange", wake);

// The feed of a page that is about one tournament.
export const feed = feeds.get(document.body);
