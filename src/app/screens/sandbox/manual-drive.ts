import { TICKS_PER_SECOND } from "../../../protocol/rules.ts";
import type { DrivingScript } from "../../../runner/driving-script.ts";
import type { Scenario } from "../../../scenario/schema.ts";
import type { Viewer } from "../../viewer/viewer.ts";
import type { SimClient } from "../../workers/sim-client.ts";
import type { SavedDrives } from "./compare/drives.ts";

/** Ticks: ten minutes of the user's driving are kept. */
const LONGEST_DRIVE = 600 * TICKS_PER_SECOND;

/** The user's turn at driving a tank of the scene. */
export class ManualDrive {
  /** The tank that the user drives, or will as soon as the run has started. */
  tank: number | undefined;
  private isHeld = false;

  constructor(
    private readonly sim: SimClient,
    private readonly drives: SavedDrives,
  ) {}

  /** Takes hold of a tank that is waiting for it, from the run's latest tick and at no more than real time. */
  update({ playback, isStarting }: Viewer, scenario: Scenario): void {
    if (this.tank === undefined || this.isHeld || !playback || isStarting) return;
    this.isHeld = true;
    playback.seek(playback.frameHistory.latest.tick);
    playback.paused = false;
    playback.speed = Math.min(playback.speed, 1);
    this.sim.takeWheel(this.tank);
    const script: DrivingScript = { tank: this.tank, skipped: 0, controls: [] };
    playback.onFrames = (frames) => {
      for (const { tick, steering } of frames) {
        if (script.controls.length === 0) script.skipped = tick - 1;
        if (steering && script.controls.length < 2 * LONGEST_DRIVE) script.controls.push(...steering);
      }
    };
    this.drives.begin(scenario, script);
  }

  /** The drive is kept. */
  release(): void {
    this.drives.end();
    this.tank = undefined;
    this.isHeld = false;
  }
}
