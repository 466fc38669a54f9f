// Until htmx has loaded, a command's form would do a plain GET and its button would do nothing.
// This blocking script catches both, and repeats them once htmx is ready.
{
  /** @type {Map<HTMLFormElement, HTMLElement | null>} Each form, and the button that submitted it. */
  const forms = new Map();
  /** @type {HTMLElement | undefined} Only the last, since someone who sees nothing happen taps again. */
  let tapped;

  /** @param {SubmitEvent} event */
  const deferSubmit = (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!form.matches("[hx-post]")) return;
    event.preventDefault();
    event.stopPropagation();
    forms.set(form, event.submitter);
  };
  /** @param {MouseEvent} event */
  const deferTap = (event) => {
    const button = /** @type {Element} */ (event.target).closest("button[hx-post], button[hx-get]");
    if (!button) return;
    event.preventDefault();
    event.stopPropagation();
    tapped = button;
  };
  const replay = () => {
    removeEventListener("submit", deferSubmit, true);
    removeEventListener("click", deferTap, true);
    for (const [form, button] of forms) form.requestSubmit(button);
    tapped?.click();
  };
  addEventListener("submit", deferSubmit, true);
  addEventListener("click", deferTap, true);
  addEventListener("htmx:load", replay, { once: true });
}
