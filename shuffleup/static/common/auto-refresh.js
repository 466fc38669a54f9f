// For a page whose news comes by no one socket: TVs that go on and off, or a floor plan's events.

import { refresh } from "./regions.js";

setInterval(() => document.hidden || refresh(), 5000);
