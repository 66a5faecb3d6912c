import type { GunnerSettings } from "../../gunnery/settings.ts";
import { WATCHED_GUNNERS } from "../../protocol/frame.ts";
import { checkSize } from "../../scenario/decode.ts";
import { InputError } from "../../scenario/error.ts";
import { readScenario } from "../../scenario/read.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { attachOrbit, moveCamera, openingView, viewpointOf } from "../../view/orbit.ts";
import { drawOverlay, LAYERS } from "../../view/overlay/layers.ts";
import type { Host } from "../host.ts";
import type { Playback } from "../playback.ts";
import { OPENING_PRESET, PRESETS } from "../presets.ts";
import { qualityOf } from "../storage/preferences.ts";

export const SPEEDS = [0.125, 0.25, 0.5, 1, 2, 4, 8];

/** What the sandbox is showing, and all that its controls can do. */
export class SandboxState {
  scenario = PRESETS.get(OPENING_PRESET) as Scenario;
  /** Empty for a scenario from a file. */
  preset = OPENING_PRESET;
  playback: Playback | undefined;
  /** The tank whose gunner the overlay follows, or −1. */
  gunner = -1;
  readonly shownLayers = new Set(LAYERS.map(({ id }) => id));
  /** Why the last file was not opened. */
  refusal: string | undefined;
  /** Whether the next start is of a new scene, and so needs a new view. */
  private reframe = true;

  constructor(private readonly host: Host) {
    this.open(this.scenario, this.preset);
  }

  /** The tanks whose plans the frames carry. */
  get gunners(): number[] {
    return this.scenario.tanks.flatMap(({ gunner }, tank) => (gunner ? [tank] : [])).slice(0, WATCHED_GUNNERS);
  }

  open(scenario: Scenario, preset: string): void {
    this.scenario = structuredClone(scenario);
    this.preset = preset;
    this.gunner = this.gunners[0] ?? -1;
    this.refusal = undefined;
    this.reframe = true;
    this.restart();
  }

  /** A file that cannot be read leaves the open scene as it is. */
  async openFile(file: File): Promise<void> {
    try {
      checkSize(file.size, file.name);
      this.open(readScenario(new Uint8Array(await file.arrayBuffer()), file.name), "");
    } catch (error) {
      this.refusal = error instanceof InputError ? error.message : `${file.name}: it could not be read`;
    }
  }

  changeGunner(change: Partial<GunnerSettings>): void {
    Object.assign(this.scenario.tanks[this.gunner].gunner ?? {}, change);
    this.restart();
  }

  restart(): void {
    const { stage, sim, fail } = this.host;
    sim
      .start(this.scenario)
      .then((playback) => {
        if (!playback) return;
        const kept = !this.reframe && stage.diorama ? viewpointOf(stage.diorama) : undefined;
        const diorama = stage.build(playback.scene, playback.moment, qualityOf(this.host));
        moveCamera(diorama, kept ?? openingView(diorama, playback.moment));
        attachOrbit(diorama);
        playback.speed = this.playback?.speed ?? 1;
        playback.paused = !this.reframe && this.playback?.paused === true;
        this.playback = playback;
        this.reframe = false;
      })
      .catch(fail);
  }

  resetView(): void {
    const { diorama } = this.host.stage;
    if (diorama && this.playback) moveCamera(diorama, openingView(diorama, this.playback.moment));
  }

  togglePause(): void {
    if (this.playback) this.playback.paused = !this.playback.paused;
  }

  /** One notch faster (1) or slower (−1). */
  shiftSpeed(notches: number): void {
    const { playback } = this;
    if (playback) playback.speed = SPEEDS[SPEEDS.indexOf(playback.speed) + notches] ?? playback.speed;
  }

  toggleLayer(id: string): void {
    if (!this.shownLayers.delete(id)) this.shownLayers.add(id);
  }

  draw(seconds: number): void {
    const { playback, gunner } = this;
    const { stage } = this.host;
    if (!playback || !stage.diorama) return;
    playback.advance(seconds);
    const { scene, moment } = playback;
    drawOverlay(stage.diorama.pen, { scene, moment, gunner }, this.shownLayers);
    stage.render(moment);
  }
}
