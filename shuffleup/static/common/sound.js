// Chimes from Web Audio, or a venue's own sounds. Browsers stay silent until someone has touched the page.

const audio = new AudioContext();

export const LEVEL = [523, 659, 784, 1047];
export const BREAK = [784, 659, 523];
export const LAST_MINUTE = [880, 880];
export const TURN = [784, 1047];
export const MOVE = [659, 880, 659, 880];
export const NOTICE = [659, 523];
export const CALL = [988, 740, 988, 740];

const CUES = { level: LEVEL, break: BREAK, last_minute: LAST_MINUTE, move: MOVE, announcement: NOTICE };
const LONGEST_SECONDS = 15;
const FADE_SECONDS = 1;

const own = new Map(); // by the notes that it stands in for: its address, and once decoded its buffer
let playing = null;

// Addresses by cue. Until one has loaded, and if it cannot be decoded, its chime sounds.
export function useSounds(addresses) {
  return Promise.all(Object.entries(CUES).map(([cue, notes]) => load(notes, addresses[cue])));
}

// Plays a cue as a display would. False if it has a sound that this browser cannot play.
export async function audition(cue, address) {
  await Promise.all([audio.resume(), load(CUES[cue], address)]);
  chime(CUES[cue]);
  return !address || Boolean(own.get(CUES[cue])?.buffer);
}

function load(notes, address) {
  if (!address) return own.delete(notes);
  if (own.get(notes)?.address === address) return own.get(notes).loaded;
  const sound = { address };
  own.set(notes, sound);
  sound.loaded = fetch(address)
    .then((response) => (response.ok ? response.arrayBuffer() : Promise.reject()))
    .then(
      async (bytes) => (sound.buffer = shortened(await audio.decodeAudioData(bytes))),
      () => (sound.address = null), // not fetched, so worth another try
    )
    .catch(() => {});
  return sound.loaded;
}

// A whole song would fill a TV's memory, and talk over the next hand.
function shortened(whole) {
  const { sampleRate, numberOfChannels } = whole;
  const [length, fade] = [LONGEST_SECONDS * sampleRate, FADE_SECONDS * sampleRate];
  if (whole.length <= length) return whole;
  const start = new AudioBuffer({ length, sampleRate, numberOfChannels });
  for (let channel = 0; channel < numberOfChannels; channel++) {
    const samples = whole.getChannelData(channel).subarray(0, length);
    start.copyToChannel(samples.map((sample, at) => sample * Math.min(1, (length - at) / fade)), channel);
  }
  return start;
}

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

// Gives the seconds that it takes.
export function chime(notes) {
  if (audio.state !== "running") return 0; // else it would queue, and sound much later
  playing?.stop();
  const buffer = own.get(notes)?.buffer;
  if (!buffer) return ring(notes);
  playing = new AudioBufferSourceNode(audio, { buffer });
  playing.connect(audio.destination);
  playing.start();
  return buffer.duration;
}

function ring(notes) {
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
  return notes.length * 0.22 + 0.6;
}
