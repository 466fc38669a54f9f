// Shows the ticker one line at a time. It does not scroll, so a TV can show it all night and stay cool.

import { find, findAll } from "../common/dom.js";
import { serverNow } from "../common/server-time.js";

const LINE_MS = 8000;
const SMALLEST_SCALE = 0.4;

let fittedFor = "";

function showDueLine() {
  const ticker = find("#ticker");
  const lines = findAll("#ticker > *");
  const due = lines[Math.floor(serverNow() / LINE_MS) % lines.length];
  for (const line of lines) line.toggleAttribute("hidden", line !== due);
  if (!due) return;
  const key = `${due.textContent} ${ticker.clientWidth} ${document.fonts.status}`;
  if (key === fittedFor) return;
  fittedFor = key;
  // The line is measured, because capitals and Chinese are far wider than most letters.
  for (let scale = 1; scale >= SMALLEST_SCALE; scale -= 0.05) {
    ticker.style.setProperty("--shrunk", String(scale));
    if (due.offsetHeight <= ticker.clientHeight) break;
  }
}

showDueLine();
setInterval(showDueLine, 1000);
addEventListener("refreshed", showDueLine);
document.fonts.ready.then(showDueLine);
