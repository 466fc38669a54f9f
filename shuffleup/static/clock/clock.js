// The arithmetic of tournaments/rules/clock.py, so that a screen crosses levels by itself.

const stops = (row) => row.pause_after || row.end_of_day;

// The clock of a snapshot, as it stands at `now`.
export function read({ clock, levels, server_time_ms }, now) {
  let { position, running, remaining_ms: remaining } = clock;
  if (running) remaining -= Math.max(0, now - server_time_ms);
  while (running && remaining <= 0 && position < levels.length - 1) {
    running = !stops(levels[position]);
    position += 1;
    remaining = levels[position].seconds * 1000 + (running ? remaining : 0);
  }
  return { position, running, remaining: Math.max(0, remaining), started: clock.started };
}

export function levelNumber(levels, position) {
  return Math.max(1, levels.slice(0, position + 1).filter((row) => !row.break).length);
}

// Clock time until a row ends, which is 0 once it has.
export function untilEndOf(row, levels, { position, remaining }) {
  if (row < position) return 0;
  const between = levels.slice(position + 1, row + 1);
  return between.reduce((total, each) => total + each.seconds * 1000, remaining);
}

// 14:32. With `hours`, 1:59:00 rather than 119:00.
export function face(milliseconds, hours = true) {
  const seconds = Math.ceil(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  const two = (number) => String(number).padStart(2, "0");
  if (!hours || minutes < 60) return `${minutes}:${two(seconds % 60)}`;
  return `${Math.floor(minutes / 60)}:${two(minutes % 60)}:${two(seconds % 60)}`;
}
