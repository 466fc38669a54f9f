// A live table on the TV, or just its stakes. The page says which, and names another when that one breaks.

import { tableFeed } from "../web/feed.js";
import { feed as tournament } from "../web/live.js";
import { Felt, latest } from "./felt.js";
import { chipsIn, readJson } from "../common/markup.js";

const root = document.querySelector(".live-table");
const felt = root && new Felt(root.querySelector(".poker-table"), chipsIn(tournament.state.locale));
let feed = null;

function draw() {
  tournament.handOnShow = feed.state.stakes;
  felt?.draw(feed.state);
  root?.querySelector(".said").replaceChildren(...latest(feed.state));
}

function follow() {
  const state = document.getElementById("table") && readJson("table");
  if (state?.table === feed?.state.table) return;
  feed?.stop();
  feed = state && tableFeed(state);
  feed?.addEventListener("state", draw);
  if (feed) draw();
  else tournament.handOnShow = null;
}

addEventListener("refreshed", follow);
follow();
