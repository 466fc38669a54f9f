// Keeps this screen on. NoSleep takes a Wake Lock, or on plain http plays a silent clip.
// Browsers differ on which video counts, and NoSleep's clip needs adjusting to suit them all:
//   Chromium  one that can be heard, or that is in view and fills a fifth of the window
//   Firefox   one with a sound track, muted or not
//   Safari    one that can be heard and has no `loop`

import { leaveMusicPlaying } from "./audio-session.js";
import { find } from "./dom.js";

const SLOWEST_RATE = 0.0625; // decoding the clip uses power all night
const CHECK_MS = 15000;

// On a paired TV the outer page does this, and not the display in its iframe.
const lock = window === top ? new NoSleep() : null;
const clip = lock && lock.noSleepVideo;

function keepAwake() {
  if (!lock || document.hidden) return;
  if (clip && clip.paused) clip.play().catch(() => {}); // refused until the first tap
  if (!clip && !lock.enabled) lock.enable().catch(() => {}); // NoSleep renews a lock that is lost
}

/** @param {Window} view */
export function keepAwakeOnTouchOf(view) {
  for (const name of ["click", "touchend", "keydown"]) view.addEventListener(name, keepAwake, true);
}

if (clip) {
  const safari = navigator.vendor.startsWith("Apple");
  // A muted clip needs no tap and does not stop a player's music.
  clip.muted = !safari;
  if (safari) find("[type='video/webm']", clip).remove(); // NoSleep would loop this source
  leaveMusicPlaying();
  clip.defaultPlaybackRate = SLOWEST_RATE;
  for (const name of ["disableRemotePlayback", "disablePictureInPicture"]) clip.setAttribute(name, "");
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
  document.body.append(clip);
  clip.load();
  setInterval(keepAwake, CHECK_MS); // a phone call or another app can pause it
}
keepAwakeOnTouchOf(window);
document.addEventListener("visibilitychange", keepAwake);
keepAwake();
