// Shows the ticker one line at a time. It does not scroll, so a TV can show it all night and stay cool.

import { findAll, setHidden } from "../common/dom.js";
import { fitText } from "../common/fit.js";
import { serverNow } from "../common/server-time.js";

const LINE_MS = 8000;

function showDueLine() {
  const lines = findAll("#ticker > *");
  const due = lines[Math.floor(serverNow() / LINE_MS) % lines.length];
  for (const line of lines) setHidden(line, line !== due);
  fitText();
}

showDueLine();
setInterval(showDueLine, 1000);
addEventListener("refreshed", showDueLine);
