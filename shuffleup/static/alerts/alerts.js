// Alerts on a page that is open. A new [data-alert] sounds, and shows its data-says if it has one.
// Push and keeping awake are fetched only where they are used, so that a player's page stays light.

import { find, findAll, make } from "../common/dom.js";
import { offerSound, playAndVibrate } from "../common/sound.js";
import { showBriefToast } from "../common/toasts.js";
import { say } from "../common/words.js";

const card = document.getElementById("alerts");
let shown = findAll("[data-alert]").map(({ dataset }) => dataset.alert);

let hasJustStarred = false; // a player who was out already is no news
addEventListener("starred", () => {
  hasJustStarred = true;
});

addEventListener("refreshed", () => {
  const alerts = findAll("[data-alert]").map(({ dataset }) => dataset);
  for (const { alert, says } of alerts) {
    if (hasJustStarred || shown.includes(alert)) continue;
    playAndVibrate("move");
    if (says) showBriefToast(says);
  }
  [shown, hasJustStarred] = [alerts.map(({ alert }) => alert), false];
});

let wasEnding = false;
document.body.addEventListener("painted", ({ detail: { breakIsEnding } }) => {
  if (breakIsEnding && !wasEnding && document.querySelector("#own[data-state=in]")) {
    playAndVibrate("break");
    showBriefToast(say("break_ending"));
  }
  wasEnding = breakIsEnding;
});

document.getElementById("stay-awake")?.addEventListener("click", () => {
  const button = find("#stay-awake");
  if (button.getAttribute("aria-pressed") === "true") return location.reload();
  button.setAttribute("aria-pressed", "true");
  document.head.append(
    make("script", { src: button.dataset.library, onload: () => import("../common/keep-awake.js") }),
  );
});

offerSound(document.getElementById("unlock"));
if (card?.dataset.key) import("./push.js");
