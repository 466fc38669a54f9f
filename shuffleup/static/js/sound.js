// Chimes from Web Audio. Browsers stay silent until someone has touched the page.

const audio = new AudioContext();

export const LEVEL = [523, 659, 784, 1047];
export const BREAK = [784, 659, 523];
export const LAST_MINUTE = [880, 880];
export const TURN = [784, 1047];
export const MOVE = [659, 880, 659, 880];
export const NOTICE = [659, 523];
export const CALL = [988, 740, 988, 740];

// Any tap unlocks sound. The button only asks for one, and goes once it has happened.
export function offerSound(button) {
  for (const name of ["click", "keydown"]) addEventListener(name, () => audio.resume());
  if (!button) return;
  const show = () => (button.hidden = audio.state === "running");
  audio.addEventListener("statechange", show);
  button.addEventListener("click", () => audio.resume().then(() => chime([880])));
  show();
}

// A chime, and on a phone a buzz.
export function alertWith(notes) {
  chime(notes);
  if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.([300, 120, 300, 120, 600]);
}

export function chime(notes) {
  if (audio.state !== "running") return; // else it would queue, and sound much later
  notes.forEach((pitch, index) => {
    const at = audio.currentTime + index * 0.22;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.0001, at);
    volume.gain.exponentialRampToValueAtTime(0.5, at + 0.02);
    volume.gain.exponentialRampToValueAtTime(0.0001, at + 1.1);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 1.2);
  });
}
