// A league's standings on a TV. The server says whose turn it is.

import { enterFullScreen } from "../common/full-screen.js";
import { refresh } from "../common/regions.js";

setInterval(refresh, document.getElementById("board").dataset.turnSeconds * 1000);
addEventListener("click", enterFullScreen);
