"""The screens' clock, on the cases that tests/tournaments/clock/ runs against the server's."""

from tests.support import ROOT
from tests.tournaments.clock.cases import CASES

READ_EVERY_CASE = """async ({ source, cases }) => {
  const address = `data:text/javascript,${encodeURIComponent(source)}`;
  const { face, levelNumber, read } = await import(address);
  const server_time_ms = Date.UTC(2026, 2, 6, 20);
  return Object.fromEntries(cases.map(({ name, levels, clock, after_ms }) => {
    const state = { levels, clock, server_time_ms };
    const { position, remaining, running } = read(state, server_time_ms + after_ms);
    const level = levelNumber(levels, position);
    return [name, { position, remaining_ms: remaining, running, level, face: face(remaining) }];
  }));
}"""


def test_the_javascript_clock(chromium):
    source = (ROOT / "shuffleup/static/clock/clock.js").read_text(encoding="utf-8")
    with chromium.new_page() as page:
        results = page.evaluate(READ_EVERY_CASE, {"source": source, "cases": CASES})
    assert results == {case["name"]: case["expect"] for case in CASES}
