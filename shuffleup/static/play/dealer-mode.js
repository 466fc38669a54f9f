// The dealer's screen is a different page for a scored table, so it reloads when that changes.

const mode = () => document.getElementById("mode").dataset.mode;
const loadedAs = mode();

addEventListener("refreshed", () => mode() !== loadedAs && location.reload());
