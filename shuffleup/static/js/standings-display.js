// A league's standings on a TV. The server says whose turn it is.

import { enterFullScreen } from "./full-screen.js";
import { refresh } from "./regions.js";

setInterval(refresh, document.getElementById("board").dataset.turnSeconds * 1000);
addEventListener("click", enterFullScreen);
