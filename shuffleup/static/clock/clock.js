// The arithmetic of tournaments/rules/clock.py, so that a screen changes level by itself.
// tests/tournaments/clock/clock_cases.json is run against both.

/** @typedef {{ position: number, running: boolean, remaining: number, started: boolean }} Clock */

/**
 * The clock of a snapshot, as it stands at `now`.
 * @param {Pick<State, "clock" | "levels" | "server_time_ms">} state @param {number} now @returns {Clock}
 */
export function read({ clock, levels, server_time_ms }, now) {
  let { position, running, remaining_ms: remaining } = clock;
  const elapsed = now - server_time_ms; // negative if a clock has been set back
  if (running) remaining -= Math.max(0, elapsed);
  while (running && elapsed >= 0 && remaining <= 0 && position < levels.length - 1) {
    running = !(levels[position].pause_after || levels[position].end_of_day);
    position += 1;
    remaining = levels[position].seconds * 1000 + (running ? remaining : 0);
  }
  return { position, running, remaining: Math.max(0, remaining), started: clock.started };
}

/**
 * Counts playing levels only, so a break has the number of the level before it.
 * @param {Row[]} levels @param {number} position
 */
export function levelNumber(levels, position) {
  return Math.max(1, levels.slice(0, position + 1).filter((row) => !row.break).length);
}

/**
 * Clock time until the row at `last` ends, or 0 if it already has.
 * @param {number} last @param {Row[]} levels @param {Clock} clock
 */
export function untilEndOf(last, levels, { position, remaining }) {
  if (last < position) return 0;
  return levels.slice(position + 1, last + 1).reduce((total, row) => total + row.seconds * 1000, remaining);
}

/**
 * As a clock shows it: 14:32. With `hours`, 1:59:00 rather than 119:00.
 * @param {number} milliseconds
 */
export function face(milliseconds, hours = true) {
  const seconds = Math.ceil(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  if (!hours || minutes < 60) return `${minutes}:${twoDigits(seconds % 60)}`;
  return `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}:${twoDigits(seconds % 60)}`;
}

/** @param {number} number */
const twoDigits = (number) => String(number).padStart(2, "0");
