// An alternate's page makes a sound when their seat is ready.

import { offerSound, playAndVibrate } from "../common/sound.js";

const isCalled = () => Boolean(document.querySelector("#own.called"));
let wasCalled = isCalled();

addEventListener("refreshed", () => {
  if (isCalled() && !wasCalled) playAndVibrate("move");
  wasCalled = isCalled();
});
const unlock = document.getElementById("unlock");
if (unlock) offerSound(unlock);
