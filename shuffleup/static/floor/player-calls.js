// On a player's page: calling the floor, and sounding its announcements.

import { on } from "../common/dom.js";
import { refresh } from "../common/regions.js";
import { post } from "../common/requests.js";
import { playAndVibrate } from "../common/sound.js";
import { pageFeed } from "../web/live.js";

const feed = pageFeed();

on("click", "[data-call-floor]", async ({ dataset: { callFloor: about } }) => {
  if (await post(feed.state.slug, about ? "seat/call" : "seat/call/withdraw", about ? { about } : {})) refresh();
});

feed.on("state", (previous) => {
  const { announcement } = feed.state;
  if (announcement && announcement.until_ms !== previous.announcement?.until_ms) playAndVibrate("announcement");
});
