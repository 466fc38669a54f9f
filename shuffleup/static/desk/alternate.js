// An alternate's page sounds when it comes to say that their seat is ready.

import { alertWith, MOVE, offerSound } from "../common/sound.js";

const isCalled = () => Boolean(document.querySelector("#own.called"));
let wasCalled = isCalled();

addEventListener("refreshed", () => {
  if (isCalled() && !wasCalled) alertWith(MOVE);
  wasCalled = isCalled();
});
const unlock = document.getElementById("unlock");
if (unlock) offerSound(unlock);
