// The stream layout asks again and again, because no frame says when a delayed hand becomes public.

import "./follow-layout.js";
import { fitText } from "../common/fit.js";
import { refresh } from "../common/regions.js";

const REFRESH_MS = 2000;

setInterval(refresh, REFRESH_MS);
document.body.addEventListener("painted", () => fitText());
