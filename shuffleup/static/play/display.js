// A live table on the TV, or only its stakes. The page names the table, and names another if it breaks.

import { fill, find, readJson } from "../common/dom.js";
import { tableFeed } from "../web/feed.js";
import { pageFeed } from "../web/live.js";
import { chipFormatter } from "./cards-and-chips.js";
import { latestNews } from "./commentary.js";
import { Felt } from "./felt.js";

const tournament = pageFeed();
const root = document.querySelector(".live-table");
const felt = root && new Felt(find(".poker-table", root), chipFormatter(tournament.state.locale));
/** @type {import("../web/feed.js").Feed<TableState> | null} */
let feed = null;

function draw() {
  tournament.handStakes = (feed && feed.state.stakes) || null;
  if (!feed || !root || !felt) return;
  felt.draw(feed.state);
  fill(find(".commentary", root), latestNews(feed.state));
}

function followNamedTable() {
  /** @type {TableState | null} */
  const state = document.getElementById("table") && readJson("table");
  if ((state && state.table) === (feed && feed.state.table)) return;
  if (feed) feed.stop();
  feed = state && tableFeed(state);
  if (feed) feed.on("state", draw);
  draw();
}

addEventListener("refreshed", followNamedTable);
followNamedTable();
