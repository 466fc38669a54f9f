"""A night in each of the three rooms, through the screens alone. Every name is made up."""

from contextlib import contextmanager

# In the page, so that what is counted is what the browser received.
COUNTER = """for (const name of ["pointerdown", "keydown"]) {
  const count = () => (sessionStorage[name] = Number(sessionStorage[name] ?? 0) + 1);
  addEventListener(name, count, true);
}"""


def counting(page):
    """Call it before the page goes anywhere."""
    page.add_init_script(COUNTER)
    return page


@contextmanager
def takes(page, taps=0, keys=0):
    """What is done inside takes exactly this many taps and keys. Filling a field presses none."""
    page.evaluate("sessionStorage.pointerdown = sessionStorage.keydown = 0")
    yield
    counted = page.evaluate("[sessionStorage.pointerdown, sessionStorage.keydown].map(Number)")
    assert counted == [taps, keys]
