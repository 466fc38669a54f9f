// On a player's page: their stack in big blinds, their own count, and keeping the other players current.

import { fieldOf, findAll, on, required, setText } from "../common/dom.js";
import { refresh, throttledRefresh } from "../common/regions.js";
import { post } from "../common/requests.js";
import { say } from "../common/words.js";
import { pageFeed, refreshWhenStale } from "../web/live.js";

const SCORED_MS = 30000; // hands change the stacks at a scored table, and no note says so
const feed = pageFeed();
// The bigger the field, the more phones may be asking.
const periodMs = Math.max(2000, 10 * feed.state.players_left);
const refreshSoon = throttledRefresh(periodMs);

document.body.addEventListener("painted", ({ detail: { bigBlind } }) => {
  for (const figure of bigBlind ? findAll("[data-stack]") : []) {
    const count = Math.round(Number(figure.dataset.stack) / bigBlind);
    setText(figure, say("big_blinds", { count: count.toLocaleString(feed.state.locale.replace(/_/g, "-")) }));
  }
});

on("submit", "form#own-count", async (form, event) => {
  event.preventDefault();
  const field = required(fieldOf(form, "chips"));
  if (!(await post(feed.state.slug, "seat/count", { chips: field.value }))) return;
  form.reset();
  field.blur();
  refresh();
});

feed.on("you", (note) => note.refetch || refreshSoon());
setInterval(() => !document.hidden && document.querySelector("[data-scored]") && refreshSoon(), SCORED_MS);
refreshWhenStale(periodMs, () => Boolean(document.querySelector("#starred tr")));
