// The lobby's TV. Each clock follows its own tournament (live.js), and lobby.js hears of new ones.

import { enterFullScreen } from "../common/full-screen.js";
import "../pages/lobby.js";
import "../branding/ticker.js";
import { refresh } from "../common/regions.js";
import { assume, measure, serverNow } from "../common/server-time.js";

const board = document.getElementById("board");
const write = (id, text) => {
  const element = document.getElementById(id);
  if (element.textContent !== text) element.textContent = text;
};

function showTheTime() {
  const style = { hour: "2-digit", minute: "2-digit", hourCycle: "h23", timeZone: board.dataset.zone };
  write("wall-clock", new Date(serverNow()).toLocaleTimeString("en", style));
}

// Measured, not counted: capitals and Chinese are far wider than digits.
function fitNames() {
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = `700 100px ${getComputedStyle(board).fontFamily}`;
  for (const name of board.querySelectorAll(".title")) {
    name.style.setProperty("--ems", pen.measureText(name.textContent).width / 100);
  }
}

// Said once for the room. The first clock speaks for all, which share one server.
board.addEventListener(
  "painted",
  ({ target, detail }) => target === board.querySelector(".clock") && write("link", detail.link),
  true,
);

assume(Number(board.dataset.now));
measure();
for (const draw of [showTheTime, fitNames]) {
  draw();
  addEventListener("refreshed", draw);
}
document.fonts.ready.then(fitNames);
setInterval(showTheTime, 1000);
// What starts next changes with the hour and with the schedule, of which no socket tells.
setInterval(refresh, board.dataset.turnSeconds * 1000);

addEventListener("click", enterFullScreen);
