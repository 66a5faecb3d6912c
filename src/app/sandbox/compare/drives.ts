import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { TICK } from "../../../protocol/rules.ts";
import { tankName } from "../../../scenario/names.ts";
import type { Scenario } from "../../../scenario/schema.ts";
import type { Tape } from "../../../sim/tape.ts";
import { DRIVES, type DriveData } from "../../jobs/result-formats.ts";
import { type Result, ResultLog } from "../../jobs/result-log.ts";

/** Ticks. Anything shorter is a slip of the hand. */
const SHORTEST = 30;

export type Drive = Result<DriveData>;

export function tapeOf({ data: { tank, skipped, controls } }: Drive): Tape {
  return { tank, skipped, controls: [...new Float32Array(Uint8Array.from(fromBase64(controls)).buffer)] };
}

/** The user's own driving, kept for comparisons to replay. */
export class Drives {
  readonly log: ResultLog<DriveData>;
  /** The one that comparisons replay, if any. */
  private chosen: Drive | undefined;
  /** The drive in progress. Its tape grows as the run goes on. */
  private live: { tape: Tape; drive: Drive; scene: string } | undefined;

  constructor(shelf?: ConstructorParameters<typeof ResultLog>[1]) {
    this.log = new ResultLog(DRIVES, shelf);
  }

  begin(scenario: Scenario, tape: Tape): void {
    const { tank } = tape;
    const data = { tank, team: scenario.tanks[tank].team, skipped: 0, ticks: 0, controls: "" };
    this.live = {
      tape,
      drive: this.log.begin("", {}, data),
      scene: `${tankName(scenario, tank)} in “${scenario.name}”`,
    };
  }

  /** Keeps the drive in progress as far as it has got, and chooses it. */
  keep(): void {
    if (!this.live) return;
    const { tape, drive, scene } = this.live;
    const ticks = tape.controls.length / 2;
    if (ticks < SHORTEST || ticks === drive.data.ticks) return;
    const controls = toBase64(new Uint8Array(Float32Array.from(tape.controls).buffer));
    Object.assign(drive, { ranOn: `${Math.round(ticks * TICK)} s as ${scene}`, isWhole: true });
    Object.assign(drive.data, { skipped: tape.skipped, ticks, controls });
    this.log.keep(drive);
    this.chosen = drive;
  }

  end(): void {
    this.keep();
    this.live = undefined;
  }

  /** Those whose tank the scene still has. */
  fitting({ tanks }: Scenario): Drive[] {
    return this.log.results.filter(({ data: { tank, team } }) => tanks[tank]?.team === team);
  }

  choose(drive: Drive | undefined): void {
    this.chosen = drive;
  }

  chosenFor(scenario: Scenario): Drive | undefined {
    return this.fitting(scenario).find((drive) => drive === this.chosen);
  }
}
