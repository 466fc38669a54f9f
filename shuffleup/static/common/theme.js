// A blocking script, so that a light page never flashes dark first.
document.documentElement.dataset.theme =
  localStorage.getItem("theme") ?? (matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark");
document.documentElement.dataset.deck = localStorage.getItem("deck") ?? "two";
