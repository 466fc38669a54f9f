// A player's answers about money: a rebuy, or a deal.

import { feed } from "../web/live.js";
import { on } from "../common/page.js";
import { refresh } from "../common/regions.js";
import { postOnce } from "../common/requests.js";
import { hold, isHeld, MOMENT_MS, pause } from "../common/taps.js";

// Every answer on the card waits, since a tap on any of them could be a second rebuy.
on("click", "[data-answers]", (button) => {
  if (isHeld(button)) return;
  const answered = postOnce(feed.state.slug, button.dataset.answers, JSON.parse(button.dataset.with)).then(() => refresh());
  const over = Promise.all([answered, pause(MOMENT_MS)]);
  for (const each of button.parentElement.querySelectorAll("[data-answers]")) hold(each, over);
});
