// A player's answers about money: a rebuy, or a deal.

import { feed } from "./live.js";
import { on } from "./page.js";
import { refresh } from "./regions.js";
import { postOnce } from "./tables/requests.js";
import { hold, isHeld, MOMENT_MS, pause } from "./taps.js";

// Every answer on the card waits, since a tap on any of them could be a second rebuy.
on("click", "[data-answers]", (button) => {
  if (isHeld(button)) return;
  const answered = postOnce(feed.state.slug, button.dataset.answers, JSON.parse(button.dataset.with)).then(() => refresh());
  const over = Promise.all([answered, pause(MOMENT_MS)]);
  for (const each of button.parentElement.querySelectorAll("[data-answers]")) hold(each, over);
});
