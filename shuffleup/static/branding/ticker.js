// One line at a time. Nothing moves between turns, so a TV can show it all night and stay cool.

import { serverNow } from "../common/server-time.js";

const LINE_MS = 8000;
const SMALLEST = 0.4;

let fitted = "";

function turn() {
  const ticker = document.getElementById("ticker");
  const lines = [...ticker.children];
  const due = lines[Math.floor(serverNow() / LINE_MS) % lines.length];
  for (const line of lines) if (line.hidden === (line === due)) line.hidden = line !== due;
  if (!due) return;
  const fitting = `${due.textContent} ${ticker.clientWidth} ${document.fonts.status}`;
  if (fitting === fitted) return;
  fitted = fitting;
  // Measured, not counted: capitals and Chinese are far wider than most letters.
  for (let size = 1; size >= SMALLEST; size -= 0.05) {
    ticker.style.setProperty("--shrunk", size);
    if (due.offsetHeight <= ticker.clientHeight) break;
  }
}

turn();
setInterval(turn, 1000);
addEventListener("refreshed", turn);
document.fonts.ready.then(turn);
