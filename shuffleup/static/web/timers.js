// Times that run by the server's clock, in milliseconds since 1970:
//   data-counts-from  the time since       data-counts-to  the time until
//   data-count-at     with data-ends-at, a called clock: its .seconds, and its data-stage

import { face } from "../clock/clock.js";
import { serverNow } from "../common/server-time.js";

const write = (element, text) => element.textContent !== text && (element.textContent = text);

export function paintTimers() {
  const now = serverNow();
  for (const element of document.querySelectorAll("[data-counts-from], [data-counts-to]")) {
    const { countsFrom, countsTo } = element.dataset;
    write(element, face(Math.max(0, countsTo ? countsTo - now : now - countsFrom - 999)));
  }
  for (const element of document.querySelectorAll("[data-count-at]")) {
    const { countAt, endsAt } = element.dataset;
    const stage = now < countAt ? "before-count" : now < endsAt ? "in-count" : "at-zero";
    element.dataset.stage = stage;
    const left = (stage === "before-count" ? countAt : endsAt) - now;
    write(element.querySelector(".seconds"), String(Math.max(0, Math.ceil(left / 1000))));
  }
}
