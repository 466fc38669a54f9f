// Starring players. Their numbers are kept in a cookie, from which the server draws them at the top.

import { on, required } from "../common/dom.js";
import { refresh } from "../common/regions.js";

const MOST = 20;
const KEPT_SECONDS = 90 * 24 * 3600;

on("click", "[data-star]", (button) => {
  const [name, number] = [required(button.dataset.cookie), required(button.dataset.star)];
  const cookie = document.cookie.split("; ").find((pair) => pair.startsWith(`${name}=`));
  const others = (cookie?.slice(name.length + 1).split(".") ?? []).filter((each) => each && each !== number);
  const wanted = button.getAttribute("aria-pressed") !== "true";
  const numbers = wanted ? [...others, number].slice(-MOST) : others;
  // biome-ignore lint/suspicious/noDocumentCookie: plain http has no Cookie Store
  document.cookie = `${name}=${numbers.join(".")}; path=/; max-age=${KEPT_SECONDS}; samesite=lax`;
  button.setAttribute("aria-pressed", String(wanted));
  dispatchEvent(new Event("starred"));
  refresh();
});
