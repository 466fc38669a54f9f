// Keeps this screen on. NoSleep takes a Wake Lock, or on plain http plays a silent clip.
// Browsers differ on which video counts, and NoSleep's clip needs adjusting to suit them all:
//   Chromium  one that can be heard, or that is in view and fills a fifth of the window
//   Firefox   one with a sound track, muted or not
//   Safari    one that can be heard and has no `loop`

import NoSleep from "../vendor/no-sleep/no-sleep.js";

const SLOWEST_RATE = 0.0625; // decoding the clip uses power all night
const CHECK_MS = 15000;

// On a paired TV the outer page does this, and not the display in its iframe.
const lock = window === top ? new NoSleep() : null;
const clip = lock?.noSleepVideo;

function keepAwake() {
  if (!lock || document.hidden) return;
  if (clip?.paused) clip.play().catch(() => {}); // refused until the first tap
  if (!clip && !lock.enabled) lock.enable(); // NoSleep itself renews a lock that was lost to another tab
}

/** @param {Window} view */
export function keepAwakeOnTouchOf(view) {
  for (const name of ["click", "touchend", "keydown"]) view.addEventListener(name, keepAwake, true);
}

if (clip) {
  const safari = navigator.vendor.startsWith("Apple");
  // A muted clip needs no tap and does not stop a player's music.
  clip.muted = !safari;
  if (safari) clip.querySelector("[type='video/webm']")?.remove(); // NoSleep would loop this source
  if (navigator.audioSession) navigator.audioSession.type = "ambient";
  clip.defaultPlaybackRate = SLOWEST_RATE;
  clip.disableRemotePlayback = clip.disablePictureInPicture = true;
  clip.setAttribute("aria-hidden", "true");
  clip.tabIndex = -1;
  Object.assign(clip.style, {
    position: "fixed",
    top: 0,
    left: 0,
    width: "100%",
    height: "100%",
    opacity: 0,
    pointerEvents: "none",
  });
  clip.load();
  setInterval(keepAwake, CHECK_MS); // a phone call or another app can pause it
}
keepAwakeOnTouchOf(window);
document.addEventListener("visibilitychange", keepAwake);
keepAwake();
