import type { Vec3 } from "../../math/vec3.ts";
import { Synth } from "./synth.ts";
import type { Voice } from "./voices.ts";

/** Metres within which a sound is at full strength. */
const NEAR = 28;
/** The compressor makes up its own gain, and peaks a little over full scale. The rest is left for the music. */
const HEADROOM = 0.62;

/** Synthesises voices, placed in the world or in the listener's head. */
export class Speaker {
  private readonly master: GainNode;
  private readonly volume: GainNode;
  private ear = { x: 0, z: 0, yaw: 0 };
  private readonly synth: Synth;
  private readonly engine: OscillatorNode;
  private readonly engineGain: GainNode;
  private readonly rotorGain: GainNode;

  constructor(private readonly audio: BaseAudioContext) {
    this.master = new GainNode(audio);
    this.volume = new GainNode(audio, { gain: 0 });
    // A salvo would otherwise clip.
    this.master
      .connect(new DynamicsCompressorNode(audio, { threshold: -14, ratio: 12, attack: 0.001 }))
      .connect(this.volume)
      .connect(audio.destination);
    this.synth = new Synth(audio);
    this.engine = new OscillatorNode(audio, { type: "sawtooth", frequency: 34 });
    this.engineGain = new GainNode(audio, { gain: 0 });
    this.engine
      .connect(new BiquadFilterNode(audio, { frequency: 190 }))
      .connect(this.engineGain)
      .connect(this.master);
    this.engine.start();
    this.rotorGain = new GainNode(audio, { gain: 0 });
    this.rotorGain.connect(new BiquadFilterNode(audio, { frequency: 900 })).connect(this.master);
    // Two rotors a little out of step beat against each other.
    for (const frequency of [163, 170]) {
      const rotor = new OscillatorNode(audio, { type: "sawtooth", frequency });
      rotor.connect(this.rotorGain);
      rotor.start();
    }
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

  /** `nearness` is 0 with no drone in earshot, and 1 with one overhead. */
  runRotors(nearness: number): void {
    this.rotorGain.gain.setTargetAtTime(0.05 * nearness, this.audio.currentTime, 0.15);
  }

  play(voice: Voice, place?: Vec3, delay = 0): void {
    const output = place ? this.pannerAt(place) : this.master;
    this.synth.play(voice, output, this.audio.currentTime + delay);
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
}
