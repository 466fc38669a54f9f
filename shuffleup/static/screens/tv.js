// A paired TV's page. It refreshes itself to learn which display to show, and shows that in an iframe.

import { ignoreSilentSwitch } from "../common/audio-session.js";
import { fill, find, required } from "../common/dom.js";
import { enterFullScreen } from "../common/full-screen.js";
import { keepAwakeOnTouchOf } from "../common/keep-awake.js";
import { refresh } from "../common/regions.js";

const POLL_MS = 1500;
const LOST_MS = 10000;
const SHOW_NAME_MS = 5000;

const orders = find("#orders");
const iframe = find("iframe#picture");
const name = find("#name");
const lostNotice = find("#lost");
const fullScreenButton = find("#fill");
/** @type {string | undefined} */
let followedOrders;
let heardAt = performance.now();
let nameTimer = 0;

function followOrders() {
  heardAt = performance.now();
  const { path = "", sent, name: tvName = "" } = orders.dataset;
  // If the iframe shows an error page, or failed to load, the same orders are tried again.
  const shown = iframe.contentDocument;
  const showsDisplay = shown && shown.querySelector("[data-feed], #board");
  if (followedOrders === path + sent && (!path || showsDisplay || iframe.dataset.loading)) return;
  followedOrders = path + sent;
  iframe.hidden = !path;
  iframe.dataset.loading = "yes";
  required(iframe.contentWindow).location.replace(path || "about:blank");
  // The name is shown briefly, so that whoever pressed Save sees which TV this is.
  name.textContent = path ? tvName : "";
  clearTimeout(nameTimer);
  nameTimer = setTimeout(() => fill(name), SHOW_NAME_MS);
}

/**
 * Works only once, so that somebody who leaves full screen is not put back.
 * @param {Event & { key?: string }} event
 */
function goFullScreen({ key }) {
  if (fullScreenButton.hidden || (key && !["Enter", " "].includes(key))) return;
  fullScreenButton.hidden = true;
  enterFullScreen();
}

/** @param {Window} view */
function goFullScreenOnTouchOf(view) {
  for (const type of ["click", "keydown"]) view.addEventListener(type, goFullScreen, true);
}

iframe.addEventListener("load", () => {
  delete iframe.dataset.loading;
  const view = iframe.contentDocument && iframe.contentDocument.defaultView;
  if (iframe.hidden || !view) return;
  goFullScreenOnTouchOf(view);
  keepAwakeOnTouchOf(view);
  view.focus(); // so that the remote's next press turns the display's sound on
});

setInterval(() => {
  lostNotice.hidden = !iframe.hidden || performance.now() - heardAt < LOST_MS;
  refresh();
}, POLL_MS);
addEventListener("refreshed", followOrders);
goFullScreenOnTouchOf(window);
ignoreSilentSwitch();
followOrders();
