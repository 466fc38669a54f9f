// A TV's page: it fetches itself to hear its orders, and frames the display that they name.

import { keepAwakeOnTouchOf } from "../common/keep-awake.js";
import { enterFullScreen } from "../common/full-screen.js";
import { refresh } from "../common/regions.js";

const ASK_MS = 1500;
const LOST_MS = 10000;
const NAMED_MS = 5000;

const [orders, picture, name, lost, fill] = ["orders", "picture", "name", "lost", "fill"].map((id) => document.getElementById(id));
let obeyed = null;
let heardAt = performance.now();
let naming;

function obey() {
  heardAt = performance.now();
  const { path, sent } = orders.dataset;
  // An error page, or a load that failed, is tried again.
  const showing = picture.contentDocument?.querySelector("[data-feed], #board");
  const loading = picture.dataset.loading;
  if (obeyed === path + sent && (!path || showing || loading)) return;
  obeyed = path + sent;
  picture.hidden = !path;
  picture.dataset.loading = "yes";
  picture.contentWindow.location.replace(path || "about:blank");
  // So that whoever pressed Save sees which TV this is.
  name.textContent = path ? orders.dataset.name : "";
  clearTimeout(naming);
  naming = setTimeout(() => (name.textContent = ""), NAMED_MS);
}

// Once only, so that somebody who leaves full screen is let go.
function fillTheScreen({ key }) {
  if (fill.hidden || (key && !["Enter", " "].includes(key))) return;
  fill.hidden = true;
  enterFullScreen();
}

function listenTo(view) {
  for (const event of ["click", "keydown"]) view.addEventListener(event, fillTheScreen, true);
}

picture.addEventListener("load", () => {
  delete picture.dataset.loading;
  if (picture.hidden || !picture.contentDocument) return;
  listenTo(picture.contentWindow);
  keepAwakeOnTouchOf(picture.contentWindow);
  picture.contentWindow.focus(); // the remote's next press turns the display's sound on
});

setInterval(() => {
  lost.hidden = !picture.hidden || performance.now() - heardAt < LOST_MS;
  refresh();
}, ASK_MS);
addEventListener("refreshed", obey);
listenTo(window);
obey();
