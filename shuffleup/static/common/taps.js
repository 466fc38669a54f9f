// A finger can tap twice, and a page can change under it. A control that is held ignores taps.

export const MOMENT_MS = 500;
const DOUBLE_TAP_MS = 300; // nobody means two taps that are closer than this
const WATCH_MS = 30000; // as long as an answer may take
const FINGER_PX = 16;
const CONTROLS = "button, a[href], summary, label:has([type=checkbox], [type=radio]), label:has([type=checkbox], [type=radio]) *";
const COMMANDS = "button[hx-post], [hx-post] button, [data-answers]";
const LAST_TAP = "last tap";

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const holds = new WeakMap(); // how many each control has

export const isHeld = (control) => holds.get(control) > 0;

export async function hold(control, until) {
  holds.set(control, (holds.get(control) ?? 0) + 1);
  control.ariaDisabled = "true";
  await Promise.allSettled([until]);
  holds.set(control, holds.get(control) - 1);
  if (!isHeld(control)) control.ariaDisabled = null;
}

// A button that is meant to be tapped again and again goes by the taps' own times, so that a busy
// device loses none.
let lastRepeat = {};

const nameOf = (button) => button.dataset.does ?? button;

export function isDoubleTap(button, event) {
  if (!event?.isTrusted) return false; // a script's click, as for a hotkey
  if (nameOf(button) === lastRepeat.name && event.timeStamp - lastRepeat.at < DOUBLE_TAP_MS) return true;
  lastRepeat = { name: nameOf(button), at: event.timeStamp };
  dimUntilReady(button);
  return false;
}

export function dimUntilReady(button) {
  const left = lastRepeat.at + DOUBLE_TAP_MS - performance.now();
  if (nameOf(button) !== lastRepeat.name || left <= 0) return;
  button.ariaDisabled = "true";
  setTimeout(() => isHeld(button) || (button.ariaDisabled = null), Math.ceil(left));
}

// Resolves if the page is still here: the user went back to it, or stopped the next from loading.
export const stillHere = () => Promise.race([pause(10 * MOMENT_MS), new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }))]);

function controlOf(element) {
  const control = element?.closest?.(CONTROLS);
  return control?.closest("label")?.control ?? control;
}

// A control that is drawn again is still the same one, as long as it does the same thing.
function purposeOf(control) {
  if (!control) return "";
  if (control.dataset.does) return control.dataset.does;
  const sender = control.closest("[hx-post], [hx-get]");
  const request = ["hx-post", "hx-get", "hx-vals"].map((name) => sender?.getAttribute(name));
  const label = sender === control ? "" : control.textContent; // a command's may hold a running count
  return JSON.stringify([request, label, control.name, control.value, control.href, control.dataset.with, control.dataset.sends]);
}

const controlAt = ({ x, y }) => controlOf(document.elementFromPoint(x, y));
const spotAt = (x, y) => ({ x, y, purpose: purposeOf(controlAt({ x, y })) });

// `purpose` is of the control that each spot began with, and `newcomer` of the last to be held there.
function holdNewcomers(spots, milliseconds = MOMENT_MS) {
  for (const spot of spots) {
    const control = controlAt(spot);
    const purpose = purposeOf(control);
    if (control && purpose !== spot.purpose && purpose !== spot.newcomer) hold(control, pause(milliseconds));
    spot.newcomer = purpose;
  }
}

// Makes a change that the user did not ask for, while a finger may be on its way to a command.
export function redraw(change) {
  const boxes = [...document.querySelectorAll(COMMANDS)].map((control) => control.getBoundingClientRect());
  const inView = boxes.filter(({ width, top, bottom }) => width && bottom > 0 && top < innerHeight);
  const spots = inView.map(({ x, y, width, height }) => spotAt(x + width / 2, y + height / 2));
  change();
  holdNewcomers(spots);
}

// After a tap, whatever takes the tapped control's place could get a second tap.
let underFinger = [];
let watchEnds;
const watcher = new MutationObserver(() => holdNewcomers(underFinger));

function watch(control, x, y) {
  const around = [[0, 0], [-1, -1], [-1, 1], [1, -1], [1, 1]];
  underFinger = around.map(([dx, dy]) => spotAt(x + dx * FINGER_PX, y + dy * FINGER_PX)).filter((spot) => controlAt(spot) === control);
  watcher.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "open", "hx-vals"] });
  clearTimeout(watchEnds);
  watchEnds = setTimeout(() => watcher.disconnect(), WATCH_MS);
  sessionStorage.setItem(LAST_TAP, JSON.stringify({ x, y, at: Date.now() }));
}

addEventListener(
  "click",
  (event) => {
    const control = controlOf(event.target);
    if (!control || !event.detail) return; // a key or a script names its control, wherever that is
    if (!isHeld(control)) return watch(control, event.clientX, event.clientY);
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);
// What is scrolled to the spot has not taken anything's place.
addEventListener("scroll", () => underFinger.forEach((spot) => (spot.newcomer = purposeOf(controlAt(spot)))), true);

// The first tap may have brought this page.
const last = JSON.parse(sessionStorage.getItem(LAST_TAP));
const left = last ? last.at + MOMENT_MS - Date.now() : 0;
if (left > 0) holdNewcomers([last], Math.min(left, MOMENT_MS));
