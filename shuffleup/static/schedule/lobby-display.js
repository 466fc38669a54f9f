// The lobby's TV. live.js runs each tournament's clock, and lobby.js hears of new tournaments.

import "../branding/ticker.js";
import "../pages/lobby.js";
import { find, findAll, required, setText } from "../common/dom.js";
import { enterFullScreen } from "../common/full-screen.js";
import { refresh } from "../common/regions.js";
import { guessServerTime, measure, serverNow } from "../common/server-time.js";

const board = find("#board");

function showTheTime() {
  /** @type {Intl.DateTimeFormatOptions} */
  const style = { hour: "2-digit", minute: "2-digit", hourCycle: "h23", timeZone: board.dataset.zone };
  setText(find("#wall-clock"), new Date(serverNow()).toLocaleTimeString("en", style));
}

// Names are measured, because capitals and Chinese are far wider than digits.
function fitNames() {
  const canvas = required(document.createElement("canvas").getContext("2d"));
  canvas.font = `700 100px ${getComputedStyle(board).fontFamily}`;
  for (const name of findAll(".title", board)) {
    name.style.setProperty("--ems", String(canvas.measureText(name.textContent).width / 100));
  }
}

/**
 * All the clocks share one server, so the first one's link is shown for them all.
 * @param {CustomEvent<Figures>} event
 */
function showLink({ target, detail }) {
  if (target === board.querySelector(".clock")) setText(find("#link"), detail.link);
}
board.addEventListener("painted", showLink, true);

guessServerTime(Number(board.dataset.now));
measure();
for (const draw of [showTheTime, fitNames]) {
  draw();
  addEventListener("refreshed", draw);
}
document.fonts.ready.then(fitNames);
setInterval(showTheTime, 1000);
// What starts next changes with the time and the schedule, and no socket announces either.
setInterval(refresh, Number(board.dataset.turnSeconds) * 1000);

addEventListener("click", enterFullScreen);
