import type { Vec3 } from "../../math/vec3.ts";
import { hash01 } from "../hash.ts";
import type { Strand, Voice } from "./voices.ts";

/** Metres within which a sound is at full strength. */
const NEAR = 28;
/** The compressor makes up its own gain, and peaks a little over full scale. */
const HEADROOM = 0.7;
const NOISE_SECONDS = 3;

/** Synthesises voices, placed in the world or in the listener's head. */
export class Speaker {
  private readonly master: GainNode;
  private readonly volume: GainNode;
  private ear = { x: 0, z: 0, yaw: 0 };
  private readonly noise: AudioBuffer;
  private readonly engine: OscillatorNode;
  private readonly engineGain: GainNode;

  constructor(private readonly audio: BaseAudioContext) {
    this.master = new GainNode(audio);
    this.volume = new GainNode(audio, { gain: 0 });
    // A salvo would otherwise clip.
    this.master
      .connect(new DynamicsCompressorNode(audio, { threshold: -14, ratio: 12, attack: 0.001 }))
      .connect(this.volume)
      .connect(audio.destination);
    this.noise = audio.createBuffer(1, NOISE_SECONDS * audio.sampleRate, audio.sampleRate);
    this.noise.copyToChannel(
      Float32Array.from({ length: this.noise.length }, (_, sample) => 2 * hash01(sample) - 1),
      0,
    );
    this.engine = new OscillatorNode(audio, { type: "sawtooth", frequency: 34 });
    this.engineGain = new GainNode(audio, { gain: 0 });
    this.engine
      .connect(new BiquadFilterNode(audio, { frequency: 190 }))
      .connect(this.engineGain)
      .connect(this.master);
    this.engine.start();
  }

  /** `volume` is 0 to 1, as the ear judges it. */
  listenFrom({ x, z }: Vec3, yaw: number, volume: number): void {
    this.ear = { x, z, yaw };
    this.volume.gain.value = HEADROOM * volume * volume;
  }

  /** `effort` is 0 at idle and 1 flat out; null stops the engine. */
  runEngine(effort: number | null): void {
    const now = this.audio.currentTime;
    this.engineGain.gain.setTargetAtTime(effort === null ? 0 : 0.07 + 0.1 * effort, now, 0.1);
    this.engine.frequency.setTargetAtTime(34 + 38 * (effort ?? 0), now, 0.15);
  }

  play(voice: Voice, place?: Vec3, delay = 0): void {
    const output = place ? this.pannerAt(place) : this.master;
    for (const strand of voice) this.sound(strand, output, this.audio.currentTime + delay + (strand.delay ?? 0));
  }

  /** Web Audio's listener stays at the origin and faces −z, so the place is turned into its frame. */
  private pannerAt(place: Vec3): AudioNode {
    const { x, z, yaw } = this.ear;
    const right = (place.x - x) * Math.cos(yaw) - (place.z - z) * Math.sin(yaw);
    const ahead = (place.x - x) * Math.sin(yaw) + (place.z - z) * Math.cos(yaw);
    const panner = new PannerNode(this.audio, {
      positionX: right,
      positionY: -10,
      positionZ: -ahead - 10,
      refDistance: NEAR,
      rolloffFactor: 0.7,
    });
    panner.connect(this.master);
    return panner;
  }

  private sound({ source, from, to, seconds, gain }: Strand, output: AudioNode, start: number): void {
    const { audio } = this;
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(gain, start + 0.005)
      .exponentialRampToValueAtTime(0.002, start + seconds);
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
    pitched.connect(envelope).connect(output);
    origin.start(start);
    origin.stop(start + seconds);
  }
}
