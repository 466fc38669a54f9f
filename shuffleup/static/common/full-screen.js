// A paired TV shows its display in an iframe, which would leave full screen each time it changed.
// So the outer page is the one that goes full screen.
const page = (top ?? window).document;

export const enterFullScreen = () => page.documentElement.requestFullscreen?.().catch(() => {});

export const toggleFullScreen = () => (page.fullscreenElement ? page.exitFullscreen() : enterFullScreen());
