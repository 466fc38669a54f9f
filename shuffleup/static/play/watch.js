// The page on which anyone can follow one table.

import { fill, find, readJson } from "../common/dom.js";
import { throttledRefresh } from "../common/regions.js";
import { say } from "../common/words.js";
import { tableFeed } from "../web/feed.js";
import { pageFeed } from "../web/live.js";
import { chipFormatter } from "./cards-and-chips.js";
import { commentary, floorLine } from "./commentary.js";
import { Felt } from "./felt.js";

const tournament = pageFeed();
const root = find("#watching");
const feed = tableFeed(/** @type {TableState} */ (readJson("table")), "staff" in root.dataset);
const felt = new Felt(find(".poker-table", root), chipFormatter(tournament.state.locale));
const refreshSoon = throttledRefresh(2000);

function draw() {
  const { hand, hand_number, notice, held, unheard, rulings = [] } = feed.state;
  felt.draw(feed.state);
  const messages = [...rulings, held && say("held"), unheard && say("unheard"), hand && notice];
  const floorLines = messages.map((message) => message && floorLine(message));
  fill(find(".commentary", root), commentary(hand), floorLines);
  find("#game").textContent = hand ? `${say("hand_number", { number: hand_number })} · ${hand.game}` : notice;
}

feed.on("state", (previous) => {
  draw();
  if (previous.hand_number !== feed.state.hand_number || (previous.hand && !feed.state.hand)) refreshSoon();
});
tournament.on("state", refreshSoon); // the floor may have set a delay
draw();
