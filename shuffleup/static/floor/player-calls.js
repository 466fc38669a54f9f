// The floor on a player's own page: calling it, and hearing its announcements.

import { feed } from "../web/live.js";
import { on } from "../common/page.js";
import { refresh } from "../common/regions.js";
import { alertWith, NOTICE } from "../common/sound.js";
import { post } from "../common/requests.js";

on("click", "[data-call-floor]", async ({ dataset: { callFloor: about } }) => {
  if (await post(feed.state.slug, about ? "seat/call" : "seat/call/withdraw", about ? { about } : {})) refresh();
});

feed.addEventListener("state", ({ detail: before }) => {
  const { announcement } = feed.state;
  if (announcement && announcement.until_ms !== before.announcement?.until_ms) alertWith(NOTICE);
});
