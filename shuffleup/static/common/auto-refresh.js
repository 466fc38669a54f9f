// Refreshes a page that no single socket covers, such as the list of TVs or a floor plan.

import { refresh } from "./regions.js";

setInterval(() => document.hidden || refresh(), 5000);
