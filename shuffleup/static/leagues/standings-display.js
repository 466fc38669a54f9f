// A league's standings on a TV. The server chooses which page of them each refresh shows.

import { find } from "../common/dom.js";
import { enterFullScreen } from "../common/full-screen.js";
import { refresh } from "../common/regions.js";

setInterval(refresh, Number(find("#board").dataset.turnSeconds) * 1000);
addEventListener("click", enterFullScreen);
