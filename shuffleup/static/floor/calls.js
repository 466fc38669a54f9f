// Sounds each new call on any of the floor's pages, and repeats the sound until somebody takes the call.

import { findAll } from "../common/dom.js";
import { offerSound, playAndVibrate } from "../common/sound.js";

const REPEAT_MS = 30000;

const waitingCalls = () => findAll("[data-call]").map(({ dataset }) => dataset.call);
const heard = new Set(waitingCalls());

addEventListener("refreshed", () => {
  if (waitingCalls().some((call) => !heard.has(call))) playAndVibrate("call");
  for (const call of waitingCalls()) heard.add(call);
});
setInterval(() => waitingCalls().length && playAndVibrate("call"), REPEAT_MS);
offerSound(null);
