// A blocking script. Until htmx has loaded, a command's form would do a plain GET and its button
// nothing, so they wait.
{
  const forms = new Map();
  let tapped = null; // only the last: someone who sees nothing happen taps again
  const holdForm = (event) => {
    if (!event.target.matches("[hx-post]")) return;
    event.preventDefault();
    event.stopPropagation();
    forms.set(event.target, event.submitter);
  };
  const holdTap = (event) => {
    const button = event.target.closest("button:is([hx-post], [hx-get])");
    if (!button) return;
    event.preventDefault();
    event.stopPropagation();
    tapped = button;
  };
  const release = () => {
    removeEventListener("submit", holdForm, true);
    removeEventListener("click", holdTap, true);
    for (const [form, button] of forms) form.requestSubmit(button);
    tapped?.click();
  };
  addEventListener("submit", holdForm, true);
  addEventListener("click", holdTap, true);
  addEventListener("htmx:load", release, { once: true });
}
