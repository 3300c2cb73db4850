// Plays the samples that the game made.

/** @type {AudioContext | undefined} Made for the first sound, which follows a key or a tap. */
let context;

/** @param {{ sampleRate: number, left: ArrayBuffer, right: ArrayBuffer }} sound */
export function play({ sampleRate, left, right }) {
  context ??= new AudioContext();
  context.resume(); // A touch allows sound only once it has ended.
  const channels = [new Float32Array(left), new Float32Array(right)];
  const buffer = context.createBuffer(channels.length, channels[0].length, sampleRate);
  channels.forEach((samples, channel) => buffer.copyToChannel(samples, channel));
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start();
}
