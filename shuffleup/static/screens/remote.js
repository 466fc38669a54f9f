// A TV's remote has no Tab key, so in the lobby its first arrow goes to "Use this screen as a TV".

const offer = document.getElementById("be-a-tv");

addEventListener("keydown", ({ key, target }) => {
  if (key?.startsWith("Arrow") && target === document.body && !scrollY) offer?.focus({ preventScroll: true });
});
