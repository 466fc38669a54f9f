// Sends a player's answers about money, such as a rebuy or a deal, and shares their result.

import { findAll, on, required } from "../common/dom.js";
import { sleep } from "../common/network.js";
import { refresh } from "../common/regions.js";
import { postOnce } from "../common/requests.js";
import { ignoreTaps, isIgnoringTaps, TAP_GUARD_MS } from "../common/taps.js";
import { pageFeed } from "../web/live.js";

// Where a phone can share a file, that is offered in place of saving it.
on("click", "a[data-share]", async (link, event) => {
  // Optional: without it the link saves the picture.
  if (!navigator.canShare?.({ files: [new File([], link.download, { type: "image/png" })] })) return;
  event.preventDefault();
  const picture = await (await fetch(link.href)).blob();
  // Optional: as above.
  navigator.share({ files: [new File([picture], link.download, { type: picture.type })] }).catch(() => {});
});

on("click", "[data-answers]", (button) => {
  if (isIgnoringTaps(button)) return;
  const [path, body] = [required(button.dataset.answers), JSON.parse(required(button.dataset.with))];
  const shown = postOnce(pageFeed().state.slug, path, body).then(() => refresh());
  const finished = Promise.all([shown, sleep(TAP_GUARD_MS)]);
  // A tap on any of the card's answers could be a second rebuy.
  for (const answer of findAll("[data-answers]", required(button.parentElement))) ignoreTaps(answer, finished);
});
