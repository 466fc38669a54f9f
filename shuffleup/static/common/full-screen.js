// Of the top page: a paired TV frames its display, whose own full screen would end with each change.
const page = top.document;

export const enterFullScreen = () => page.documentElement.requestFullscreen?.().catch(() => {});

export const toggleFullScreen = () => (page.fullscreenElement ? page.exitFullscreen() : enterFullScreen());
