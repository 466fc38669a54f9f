// A scanner is a keyboard that types a whole code faster than fingers can, and then Enter or Tab.

const MACHINE_MS = 40; // between keys
const PAUSE_MS = 300; // what a person typed before such a pause is no part of the code
const STALL_MS = 1500; // a wireless scanner can stall, and half a code may be somebody else's
const SHORTEST = 3;
const HELD_KEYS = ["Shift", "CapsLock", "AltGraph", "Alt", "Control"];

// Remote desktops and text expanders send words in bursts too.
const isCode = (text) => /[\d*?/]|^[A-Z]+$/.test(text) && !/\p{Ll}{2} |@|^\d{1,2}[- ]\d{1,2}$/u.test(text);

export const takesText = (element) => element.matches?.("textarea, input:not([type=checkbox], [type=radio])");

function isMachine(times) {
  const gaps = times.slice(1).map((time, index) => time - times[index]);
  return gaps.length > 0 && gaps.sort((a, b) => a - b)[gaps.length >> 1] <= MACHINE_MS;
}

// Calls `handle` with each code, having put back whatever field it was typed into.
export function onScan(handle, within = window) {
  let run = null;
  let endedAt = -Infinity;

  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  function extend(event) {
    const { key, target, timeStamp } = event;
    run ??= { text: "", times: [], field: target, was: target.value };
    run.text += key;
    run.times.push(timeStamp);
    // A space would press a button, and a slash would open the browser's search.
    if (!takesText(target) && isMachine(run.times)) event.preventDefault();
  }

  function end(event) {
    const ended = run;
    run = null;
    if (!ended) return event.timeStamp - endedAt < PAUSE_MS / 2 && swallow(event); // CR and then LF
    if (ended.text.length < SHORTEST || !isMachine(ended.times) || !isCode(ended.text)) return;
    swallow(event);
    endedAt = event.timeStamp;
    if (takesText(ended.field) || ended.field.matches("select")) ended.field.value = ended.was;
    handle(ended.text);
  }

  within.addEventListener(
    "keydown",
    (event) => {
      const { key = "", timeStamp } = event;
      if (HELD_KEYS.includes(key)) return;
      if (run && timeStamp - run.times.at(-1) > (isMachine(run.times) ? STALL_MS : PAUSE_MS)) run = null;
      if (key === "Enter" || key === "Tab") end(event);
      else if (key.length === 1 && !event.repeat) extend(event);
      else run = null;
    },
    true,
  );
}
