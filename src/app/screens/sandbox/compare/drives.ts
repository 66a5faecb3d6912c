import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { TICK } from "../../../../protocol/rules.ts";
import type { DrivingScript } from "../../../../runner/driving-script.ts";
import { tankName } from "../../../../scenario/names.ts";
import type { Scenario } from "../../../../scenario/schema.ts";
import { DRIVES, type DriveData } from "../../../jobs/result-formats.ts";
import { ResultLog, type StoredResult } from "../../../jobs/result-log.ts";

/** Ticks. Anything shorter is a slip of the hand. */
const SHORTEST = 30;

export type SavedDrive = StoredResult<DriveData>;

export function scriptOf({ data: { tank, skipped, controls } }: SavedDrive): DrivingScript {
  return { tank, skipped, controls: [...new Float32Array(Uint8Array.from(fromBase64(controls)).buffer)] };
}

/** The user's own driving, kept for comparisons to replay. */
export class SavedDrives {
  readonly log: ResultLog<DriveData>;
  /** The one that comparisons replay, if any. */
  private chosen: SavedDrive | undefined;
  /** The drive in progress. Its script grows as the run goes on. */
  private live: { script: DrivingScript; drive: SavedDrive; scene: string } | undefined;

  constructor(storage?: ConstructorParameters<typeof ResultLog>[1]) {
    this.log = new ResultLog(DRIVES, storage);
  }

  begin(scenario: Scenario, script: DrivingScript): void {
    const { tank } = script;
    const data = { tank, team: scenario.tanks[tank].team, skipped: 0, ticks: 0, controls: "" };
    this.live = {
      script,
      drive: this.log.begin("", {}, data),
      scene: `${tankName(scenario, tank)} in “${scenario.name}”`,
    };
  }

  /** Keeps the drive in progress as far as it has got, and chooses it. */
  keep(): void {
    if (!this.live) return;
    const { script, drive, scene } = this.live;
    const ticks = script.controls.length / 2;
    if (ticks < SHORTEST || ticks === drive.data.ticks) return;
    const controls = toBase64(new Uint8Array(Float32Array.from(script.controls).buffer));
    Object.assign(drive, { ranOn: `${Math.round(ticks * TICK)} s as ${scene}`, isWhole: true });
    Object.assign(drive.data, { skipped: script.skipped, ticks, controls });
    this.log.keep(drive);
    this.chosen = drive;
  }

  end(): void {
    this.keep();
    this.live = undefined;
  }

  /** Those whose tank the scene still has. */
  fitting({ tanks }: Scenario): SavedDrive[] {
    return this.log.results.filter(({ data: { tank, team } }) => tanks[tank]?.team === team);
  }

  choose(drive: SavedDrive | undefined): void {
    this.chosen = drive;
  }

  chosenFor(scenario: Scenario): SavedDrive | undefined {
    return this.fitting(scenario).find((drive) => drive === this.chosen);
  }
}
