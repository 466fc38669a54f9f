// Following one table.

import { tableFeed } from "../web/feed.js";
import { feed as tournament } from "../web/live.js";
import { throttled } from "../common/regions.js";
import { say } from "../common/words.js";
import { commentary, Felt, floorLine } from "./felt.js";
import { chipsIn, readJson } from "../common/markup.js";

const root = document.getElementById("watching");
const feed = tableFeed(readJson("table"), "staff" in root.dataset);
const felt = new Felt(root.querySelector(".poker-table"), chipsIn(tournament.state.locale));
const refreshSoon = throttled(2000);

function draw() {
  const { hand, hand_number, notice, held, unheard, rulings = [] } = feed.state;
  felt.draw(feed.state);
  const holds = [held && say("held"), unheard && say("unheard"), hand && notice].filter(Boolean);
  root.querySelector(".said").replaceChildren(...commentary(hand), ...[...rulings, ...holds].map(floorLine));
  document.getElementById("game").textContent = hand ? `${say("hand_number", { number: hand_number })} · ${hand.game}` : notice;
}

feed.addEventListener("state", ({ detail: before }) => {
  draw();
  if (before.hand_number !== feed.state.hand_number || (before.hand && !feed.state.hand)) refreshSoon();
});
tournament.addEventListener("state", refreshSoon); // the floor may have set a delay
draw();
