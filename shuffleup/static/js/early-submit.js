// A blocking script. Until htmx has loaded, a command's form would do a plain GET, so it waits.
{
  const waiting = new Map();
  const hold = (event) => {
    if (!event.target.matches("[hx-post]")) return;
    event.preventDefault();
    event.stopPropagation();
    waiting.set(event.target, event.submitter);
  };
  const release = () => {
    removeEventListener("submit", hold, true);
    for (const [form, button] of waiting) form.requestSubmit(button);
  };
  addEventListener("submit", hold, true);
  addEventListener("htmx:load", release, { once: true });
}
