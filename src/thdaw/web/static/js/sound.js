// The table's sounds, made on the spot from a few notes.

/**
 * Each note is its pitch in hertz, or 0 for a rustle, with its start and length in seconds.
 * @type {Record<string, [number, number, number][]>}
 */
const SOUNDS = {
  call: [[440, 0, 0.25]],
  card: [[0, 0, 0.07]],
  die: [[0, 0, 0.03], [0, 0.09, 0.03], [0, 0.16, 0.03], [0, 0.21, 0.05]],
  win: [[0, 0, 0.07], [523, 0.15, 0.2], [784, 0.28, 0.45]],
  lose: [[0, 0, 0.07], [233, 0.15, 0.3], [175, 0.38, 0.6]],
  triumph: [[523, 0, 0.2], [659, 0.12, 0.2], [784, 0.24, 0.2], [1047, 0.36, 0.9], [784, 0.36, 0.9]],
  compromised: [[311, 0, 0.3], [220, 0.3, 0.3], [311, 0.6, 0.3], [220, 0.9, 0.3], [110, 1.2, 1]],
};

/** @type {AudioContext | undefined} */
let audio;

function wake() {
  if (document.documentElement.dataset.sound !== "on") return undefined;
  audio ??= new AudioContext();
  audio.resume();
  return audio;
}

// Browsers allow sound only after a touch or a key.
addEventListener("pointerup", wake);
addEventListener("keydown", wake);

/**
 * @param {AudioContext} context
 * @param {number} seconds
 */
function rustle(context, seconds) {
  const buffer = context.createBuffer(1, Math.ceil(context.sampleRate * seconds), context.sampleRate);
  buffer.getChannelData(0).forEach((_, at, samples) => (samples[at] = Math.random() * 2 - 1));
  return new AudioBufferSourceNode(context, { buffer });
}

/** @param {string} cue */
export function play(cue) {
  const context = wake();
  if (!context) return;
  for (const [frequency, delay, seconds] of SOUNDS[cue] ?? []) {
    const start = context.currentTime + delay;
    const source = frequency
      ? new OscillatorNode(context, { type: "triangle", frequency })
      : rustle(context, seconds);
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    source.connect(volume).connect(context.destination);
    source.start(start);
    source.stop(start + seconds);
  }
}
