// A scored table has a different dealer's screen, so the page reloads when scoring starts or stops.

import { find } from "../common/dom.js";

const mode = () => find("#mode").dataset.mode;
const loadedAs = mode();

addEventListener("refreshed", () => mode() !== loadedAs && location.reload());
