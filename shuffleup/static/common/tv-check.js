// Sends a TV that is too old for this page to the plain one, which the server draws.
// This must run in any browser, so it is a blocking script in the JavaScript of 2009.
(function () {
  var chromium = /Chrome\/(\d+)/.exec(navigator.userAgent);
  var hasModules = "noModule" in document.createElement("script");
  var isNewEnough = !chromium || Number(chromium[1]) >= 68;
  if (hasModules && "ResizeObserver" in window && "AudioContext" in window && isNewEnough) return;
  location.replace(location.search + (location.search ? "&plain" : "?plain"));
})();
