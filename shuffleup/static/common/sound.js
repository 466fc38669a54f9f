// Chimes from Web Audio, or a venue's uploaded sounds. Browsers stay silent until the page is touched.

const audio = new AudioContext();

// The pitches of each cue's chime, in hertz.
const CHIMES = {
  level: [523, 659, 784, 1047],
  break: [784, 659, 523],
  last_minute: [880, 880],
  move: [659, 880, 659, 880],
  announcement: [659, 523],
  turn: [784, 1047],
  call: [988, 740, 988, 740],
  sound_on: [880],
};
const NOTE_SECONDS = 0.22;
const LONGEST_SECONDS = 15;
const FADE_SECONDS = 1;

/** @typedef {keyof typeof CHIMES} Cue */
/** @typedef {{ address: string | null, buffer?: AudioBuffer, loaded?: Promise<void> }} Upload */

/** @type {Map<string, Upload>} By cue. */
const uploads = new Map();
/** @type {AudioBufferSourceNode | undefined} */
let playing;

/**
 * Plays a cue, and returns how many seconds it takes.
 * @param {Cue} cue
 */
export function playCue(cue) {
  if (audio.state !== "running") return 0; // it would otherwise be queued, and sound much later
  if (playing) playing.stop();
  const buffer = bufferFor(cue);
  if (!buffer) return playChime(CHIMES[cue]);
  playing = new AudioBufferSourceNode(audio, { buffer });
  playing.connect(audio.destination);
  playing.start();
  return buffer.duration;
}

/** @param {Cue} cue */
export function playAndVibrate(cue) {
  playCue(cue);
  vibrate([300, 120, 300, 120, 600]);
}

/** @param {number[]} pattern Milliseconds on and off. */
export function vibrate(pattern) {
  // Optional: a newer Chromium logs an error for a vibration before the first tap.
  const isUntouched = navigator.userActivation && !navigator.userActivation.hasBeenActive;
  // Optional: iPhones cannot vibrate.
  if (navigator.vibrate && !isUntouched) navigator.vibrate(pattern);
}

/**
 * Any tap or key unlocks sound. The button only invites a tap, and is hidden once sound is on.
 * @param {HTMLElement | null} button
 */
export function offerSound(button) {
  for (const name of ["click", "keydown"]) addEventListener(name, () => audio.resume());
  if (!button) return;
  const showIfSilent = () => {
    button.hidden = audio.state === "running";
  };
  audio.addEventListener("statechange", showIfSilent);
  button.addEventListener("click", () => audio.resume().then(() => playCue("sound_on")));
  showIfSilent();
}

/**
 * Loads a venue's sounds. A cue keeps its chime until its sound has loaded, or if that cannot be decoded.
 * @param {Record<string, string | undefined>} addresses By cue.
 */
export function useSounds(addresses) {
  for (const cue of Object.keys(CHIMES)) load(cue, addresses[cue]);
}

/**
 * Plays a cue as a display would. Resolves to false if this browser cannot play its sound.
 * @param {Cue} cue @param {string} [address]
 */
export async function previewSound(cue, address) {
  await Promise.all([audio.resume(), load(cue, address)]);
  playCue(cue);
  return !address || Boolean(bufferFor(cue));
}

/** @param {Cue} cue */
function bufferFor(cue) {
  const upload = uploads.get(cue);
  return upload && upload.buffer;
}

/** @param {string} cue @param {string} [address] */
function load(cue, address) {
  if (!address) return uploads.delete(cue);
  const known = uploads.get(cue);
  if (known && known.address === address) return known.loaded;
  /** @type {Upload} */
  const upload = { address };
  uploads.set(cue, upload);
  upload.loaded = fetch(address)
    .then((response) => (response.ok ? response.arrayBuffer() : Promise.reject()))
    .then(
      async (bytes) => {
        upload.buffer = shortened(await audio.decodeAudioData(bytes));
      },
      () => {
        upload.address = null; // the download failed, so the next call tries again
      },
    )
    .catch(() => {});
  return upload.loaded;
}

/**
 * A whole song would fill a TV's memory, and play on over the next hand.
 * @param {AudioBuffer} whole
 */
function shortened(whole) {
  const { sampleRate, numberOfChannels } = whole;
  const [length, fade] = [LONGEST_SECONDS * sampleRate, FADE_SECONDS * sampleRate];
  if (whole.length <= length) return whole;
  const start = new AudioBuffer({ length, sampleRate, numberOfChannels });
  for (let channel = 0; channel < numberOfChannels; channel++) {
    const samples = whole.getChannelData(channel).subarray(0, length);
    const faded = samples.map((sample, at) => sample * Math.min(1, (length - at) / fade));
    start.copyToChannel(faded, channel);
  }
  return start;
}

/** @param {number[]} pitches */
function playChime(pitches) {
  pitches.forEach((frequency, index) => {
    const at = audio.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.0001, at);
    volume.gain.exponentialRampToValueAtTime(0.5, at + 0.02);
    volume.gain.exponentialRampToValueAtTime(0.0001, at + 1.1);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 1.2);
  });
  return pitches.length * NOTE_SECONDS + 0.6;
}
