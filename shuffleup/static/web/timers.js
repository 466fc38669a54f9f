// Timers that run by the server's clock. Their attributes hold milliseconds since 1970:
//   data-counts-from  shows the time since       data-counts-to  shows the time until
//   data-count-at     with data-ends-at, a clock called on a player: sets its .seconds and data-stage

import { face } from "../clock/clock.js";
import { find, findAll, setText } from "../common/dom.js";
import { serverNow } from "../common/server-time.js";

export function paintTimers() {
  const now = serverNow();
  for (const element of findAll("[data-counts-from], [data-counts-to]")) {
    const { countsFrom, countsTo } = element.dataset;
    // `face` rounds up, and time that has passed should round down.
    setText(element, face(Math.max(0, countsTo ? Number(countsTo) - now : now - Number(countsFrom) - 999)));
  }
  for (const element of findAll("[data-count-at]")) {
    const [countAt, endsAt] = [Number(element.dataset.countAt), Number(element.dataset.endsAt)];
    const stage = now < countAt ? "before-count" : now < endsAt ? "in-count" : "at-zero";
    element.dataset.stage = stage;
    const left = (stage === "before-count" ? countAt : endsAt) - now;
    setText(find(".seconds", element), String(Math.max(0, Math.ceil(left / 1000))));
  }
}
