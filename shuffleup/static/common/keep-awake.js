// Keeps this screen on. NoSleep takes a Wake Lock, or on plain http plays a silent clip.
// Browsers differ on which video counts, and NoSleep's own does not suit them all:
//   Chromium  one that can be heard, or that is in view and fills a fifth of the window
//   Firefox   one with a sound track, muted or not
//   Safari    one that can be heard and has no `loop`

import NoSleep from "../vendor/no-sleep/no-sleep.js";

const SLOWEST = 0.0625; // every frame and every seek costs, all night
const LOOK_MS = 15000;

// A paired TV's own page does this for the display that it frames.
const lock = window === top ? new NoSleep() : null;
const clip = lock?.noSleepVideo;

function keepAwake() {
  if (!lock || document.hidden) return;
  if (clip?.paused) clip.play().catch(() => {}); // it wants a tap first
  else if (!clip && !lock.enabled) lock.enable(); // NoSleep renews one that was lost to another tab
}

export function keepAwakeOnTouchOf(view) {
  for (const name of ["click", "touchend", "keydown"]) view.addEventListener(name, keepAwake, true);
}

if (clip) {
  const safari = navigator.vendor.startsWith("Apple");
  // Muted, it needs no tap and does not stop a player's music.
  clip.muted = !safari;
  if (safari) clip.querySelector("[type='video/webm']").remove(); // the one that NoSleep loops
  if (navigator.audioSession) navigator.audioSession.type = "ambient";
  clip.defaultPlaybackRate = SLOWEST;
  clip.disableRemotePlayback = clip.disablePictureInPicture = true;
  clip.setAttribute("aria-hidden", "true");
  clip.tabIndex = -1;
  Object.assign(clip.style, { position: "fixed", top: 0, left: 0, width: "100%", height: "100%", opacity: 0, pointerEvents: "none" });
  clip.load();
  setInterval(keepAwake, LOOK_MS); // a phone call or another app can pause it
}
keepAwakeOnTouchOf(window);
document.addEventListener("visibilitychange", keepAwake);
keepAwake();
