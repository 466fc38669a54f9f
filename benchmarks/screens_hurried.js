// Gives a page a clock that moves only when `hurry` says so. Every timer fires, in order, and
// time stands still while the network is busy. Playwright's own clock is too slow for a whole day.
{
  const [realTimeout, realFetch, RealSocket] = [setTimeout.bind(window), fetch, WebSocket];
  const began = { wall: Date.now(), steady: performance.now() };
  const timers = new Map();
  let [passed, lastId, busy] = [0, 0, 0];

  const start = (repeats) => (run, wait = 0) => {
    timers.set(++lastId, { run, due: passed + wait, every: repeats && Math.max(1, wait) });
    return lastId;
  };
  Date.now = () => Math.round(began.wall + passed);
  performance.now = () => began.steady + passed;
  [window.setTimeout, window.setInterval] = [start(false), start(true)];
  window.clearTimeout = window.clearInterval = (id) => timers.delete(id);

  const done = () => realTimeout(() => busy--, 2); // once the page has taken in the answer
  window.fetch = async (...request) => {
    busy++;
    try {
      const response = await realFetch(...request);
      await response.clone().arrayBuffer();
      return response;
    } finally {
      done();
    }
  };
  window.WebSocket = class extends RealSocket {
    constructor(url) {
      super(url);
      busy++;
      new Promise((heard) => ["message", "close"].forEach((name) => this.addEventListener(name, heard))).then(done);
    }
  };

  window.countTimers = () => timers.size;
  window.hurry = async (milliseconds) => {
    const until = passed + milliseconds;
    for (;;) {
      while (busy) await new Promise((wake) => realTimeout(wake));
      let first;
      for (const entry of timers) if (!first || entry[1].due < first[1].due) first = entry;
      if (!first || first[1].due > until) break;
      const [id, timer] = first;
      passed = Math.max(passed, timer.due);
      if (timer.every) timer.due += timer.every;
      else timers.delete(id);
      timer.run();
      await null;
    }
    passed = until;
  };
}
