// Every sound is made here, from tones and noise: there is nothing to download.

import { preference } from "./page.js";

/** Notes, as [frequency in Hz, start in seconds]. */
const TUNES = {
  home: [[880, 0]],
  refuse: [[196, 0], [165, 0.07]],
  turn: [[659, 0], [880, 0.11]],
  point: [[784, 0]],
  hang: [[392, 0], [523, 0.08], [659, 0.16], [1047, 0.24], [1047, 0.4]],
  win: [[523, 0], [659, 0.12], [784, 0.24], [1047, 0.36], [784, 0.52], [1047, 0.64]],
};

/** @type {AudioContext | undefined} */
let audio;

// A browser allows sound only after a gesture. Opening the device takes a while, so it
// waits until the gesture's own motion has begun.
for (const gesture of ["pointerup", "keyup"]) {
  addEventListener(gesture, () => {
    if (preference("sound") !== "true") return;
    if (audio) audio.resume();
    else setTimeout(() => (audio ??= new AudioContext()), 250);
  });
}

/** @param {"card" | keyof TUNES} name */
export function play(name) {
  if (preference("sound") !== "true" || audio?.state !== "running") return;
  if (name === "card") snap();
  else TUNES[name].forEach(([frequency, start]) => ring(frequency, start));
}

/** A note with its octave, a little like a steel pan. */
function ring(frequency, start) {
  const at = audio.currentTime + start;
  for (const [multiple, volume] of [[1, 0.11], [2, 0.04]]) {
    const tone = new OscillatorNode(audio, { frequency: frequency * multiple });
    tone.connect(fading(volume, at, 0.4));
    tone.start(at);
    tone.stop(at + 0.4);
  }
}

function snap() {
  const buffer = new AudioBuffer({ length: audio.sampleRate / 20, sampleRate: audio.sampleRate });
  buffer.copyToChannel(buffer.getChannelData(0).map(() => 2 * Math.random() - 1), 0);
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const muffle = new BiquadFilterNode(audio, { type: "bandpass", frequency: 1800 });
  noise.connect(muffle).connect(fading(0.3, audio.currentTime, 0.05));
  noise.start();
}

function fading(volume, at, seconds) {
  const node = new GainNode(audio, { gain: 0 });
  node.gain.setValueAtTime(volume, at);
  node.gain.exponentialRampToValueAtTime(0.001, at + seconds);
  node.connect(audio.destination);
  return node;
}
