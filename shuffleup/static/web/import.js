// The import screen. htmx posts its form for a preview after each change.

import { fieldOf, on, required } from "../common/dom.js";
import { clearUnusedSource, isTooLarge } from "../common/text-or-file.js";
import { showError } from "../common/toasts.js";
import { say } from "../common/words.js";

on("input", "form[data-import]", (form, { target }) => {
  // A preview that is on its way would undo this change, and the old one must not be confirmed.
  form.dispatchEvent(new CustomEvent("htmx:abort", { bubbles: true, detail: { elt: form } }));
  document.querySelector("#preview button")?.setAttribute("disabled", "");
  if (!fieldOf(form, "text")) return;
  clearUnusedSource(form, target);
  if (isTooLarge(form)) {
    required(fieldOf(form, "file")).value = "";
    showError(say("too_large"));
  }
});

let scrolled = { left: 0, top: 0 };
on("htmx:oobBeforeSwap", "#grid", (grid) => {
  const { scrollLeft: left = 0, scrollTop: top = 0 } = grid.querySelector(".file-grid") ?? {};
  scrolled = { left, top };
});
on("htmx:oobAfterSwap", "#grid", (grid) => grid.querySelector(".file-grid")?.scrollTo(scrolled));
