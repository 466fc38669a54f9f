// A paired TV shows its display in an iframe, which would leave full screen each time it changed.
// So the outer page is the one that goes full screen.
const page = (top || window).document;
const root = page.documentElement;

// Old TVs and iPads have only the names that begin with webkit. An iPhone has none.
// Optional
const [enter, exit] = [root.requestFullscreen || root.webkitRequestFullscreen, page.exitFullscreen];

export const enterFullScreen = () => Promise.resolve(enter && enter.call(root)).catch(() => {});

export function toggleFullScreen() {
  // Optional
  if (page.fullscreenElement || page.webkitFullscreenElement) (exit || page.webkitExitFullscreen).call(page);
  else enterFullScreen();
}
