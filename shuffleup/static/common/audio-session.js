// How an iPhone or an iPad treats this page's sound. Other browsers have no such setting.

// Optional
const session = navigator.audioSession || { type: "" };

// The silent switch mutes a page, unless the page says that sound is its purpose.
export function ignoreSilentSwitch() {
  session.type = "playback";
}

export function leaveMusicPlaying() {
  if (session.type !== "playback") session.type = "ambient";
}
