// A TV comes on and goes off with no word to any socket.

import { refresh } from "./regions.js";

setInterval(() => document.hidden || refresh(), 5000);
