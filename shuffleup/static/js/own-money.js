// A player's answers about money: a rebuy, or a deal.

import { feed } from "./live.js";
import { on } from "./page.js";
import { refresh } from "./regions.js";
import { post } from "./tables/requests.js";

on("click", "[data-answers]", async (button) => {
  button.disabled = true; // a second tap would be a second rebuy
  await post(feed.state.slug, button.dataset.answers, JSON.parse(button.dataset.with));
  await refresh();
  button.disabled = false;
});
