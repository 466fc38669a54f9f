// The lobby's TV. live.js runs each tournament's clock, and lobby.js hears of new tournaments.

import "../branding/ticker.js";
import "../pages/lobby.js";
import { find, findAll, setText, targetOf } from "../common/dom.js";
import { fitText } from "../common/fit.js";
import { enterFullScreen } from "../common/full-screen.js";
import { refresh } from "../common/regions.js";
import { guessServerTime, measure, serverNow } from "../common/server-time.js";

const board = find("#board");

function showTheTime() {
  /** @type {Intl.DateTimeFormatOptions} */
  const style = { hour: "2-digit", minute: "2-digit", timeZone: board.dataset.zone };
  setText(find("#wall-clock"), new Date(serverNow()).toLocaleTimeString("en-GB", style)); // 24 hours
}

// A clock's card has its own unit of size, --c, which suits its width or its height, whichever is tighter.
function layOut() {
  for (const card of findAll(".clock", board)) {
    const isWide = Number(getComputedStyle(card).getPropertyValue("--wide"));
    const [across, down] = isWide ? [140, 83] : [115, 100];
    card.style.setProperty("--c", `${Math.min(card.offsetWidth / across, card.offsetHeight / down)}px`);
  }
  fitText();
}

/**
 * All the clocks share one server, so the first one's link is shown for them all.
 * @param {CustomEvent<Figures>} event
 */
function onPainted(event) {
  const card = targetOf(event);
  card.classList.toggle("two-games", Boolean(event.detail.limitGame));
  if (card === board.querySelector(".clock")) setText(find("#link"), event.detail.link);
  fitText(card);
}
board.addEventListener("painted", onPainted, true);

guessServerTime(Number(board.dataset.now));
measure();
for (const draw of [showTheTime, layOut]) {
  draw();
  addEventListener("refreshed", draw);
}
addEventListener("resize", layOut);
setInterval(showTheTime, 1000);
// What starts next changes with the time and the schedule, and no socket announces either.
setInterval(refresh, Number(board.dataset.turnSeconds) * 1000);

addEventListener("click", enterFullScreen);
