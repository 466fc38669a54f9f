// For a page that was opened in order to print it.

addEventListener("load", () => document.fonts.ready.then(() => print()));
