import { hash01 } from "../hash.ts";
import type { Strand, Voice } from "./voices.ts";

const NOISE_SECONDS = 3;
/** Seconds: the quickest start that does not click. */
const CRACK = 0.005;

/** Turns voices into Web Audio nodes. */
export class Synth {
  private readonly noise: AudioBuffer;

  constructor(private readonly audio: BaseAudioContext) {
    this.noise = audio.createBuffer(1, NOISE_SECONDS * audio.sampleRate, audio.sampleRate);
    this.noise.copyToChannel(
      Float32Array.from({ length: this.noise.length }, (_, sample) => 2 * hash01(sample) - 1),
      0,
    );
  }

  /** `start` is on the audio clock. */
  play(voice: Voice, output: AudioNode, start: number): void {
    for (const strand of voice) this.sound(strand, output, start + (strand.delay ?? 0));
  }

  private sound({ source, from, to, seconds, gain, attack, cutoff }: Strand, output: AudioNode, start: number): void {
    const { audio } = this;
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(gain, start + (attack ?? CRACK));
    // What swells also fades evenly; what is struck rings away.
    if (attack) envelope.gain.linearRampToValueAtTime(0, start + seconds);
    else envelope.gain.exponentialRampToValueAtTime(0.002, start + seconds);
    const isNoise = source === "rumble" || source === "hiss";
    const pitched = isNoise
      ? new BiquadFilterNode(audio, { type: source === "hiss" ? "bandpass" : "lowpass" })
      : new OscillatorNode(audio, { type: source });
    const origin =
      pitched instanceof OscillatorNode ? pitched : new AudioBufferSourceNode(audio, { buffer: this.noise });
    if (origin !== pitched) origin.connect(pitched);
    // No two shots are quite alike.
    const detune = isNoise ? 0.9 + 0.2 * Math.random() : 1;
    pitched.frequency.setValueAtTime(from * detune, start).exponentialRampToValueAtTime(to * detune, start + seconds);
    const muffled = cutoff ? pitched.connect(new BiquadFilterNode(audio, { frequency: cutoff })) : pitched;
    muffled.connect(envelope).connect(output);
    origin.start(start);
    origin.stop(start + seconds);
  }
}
