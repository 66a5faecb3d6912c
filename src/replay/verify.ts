import { version as release } from "../../package.json";
import { InputError } from "../io/error.ts";
import type { StampedCommand } from "../protocol/command.ts";
import { type RunOptions, type RunReport, simulate } from "../runner/run.ts";
import { readScenario } from "../scenario/read.ts";
import type { Scenario } from "../scenario/schema.ts";
import { CUSTOM } from "../tracking/predictors/registry.ts";
import type { OpenReplay } from "./file.ts";
import { type Replay, replaySchema } from "./format.ts";
import { recordSim } from "./record-run.ts";
import type { Recorder } from "./recorder.ts";
import { readTableRows } from "./replay-frames.ts";

/** `reason` says why it is not verified. `report` is that of the new run, if there could be one. */
export type Verification = { verified: boolean; reason?: string; report?: RunReport };

const ALTERED = "It has been altered since it was recorded.";

function ownCodeIn({ tanks }: Scenario): string[] {
  return [
    ...(tanks.some(({ gunner }) => gunner?.predictor === CUSTOM) ? ["predictor"] : []),
    ...(tanks.some(({ driver }) => driver?.kind === CUSTOM) ? ["driver"] : []),
  ];
}

/** What to run, or why nothing can be. */
function inputsOf(replay: Replay): { scenario: Scenario; commands: StampedCommand[] } | string {
  try {
    const scenario = readScenario(JSON.stringify(replay.scenario), "scenario");
    const code = ownCodeIn(scenario).join(" and ");
    if (code) return `It was run with a user's own ${code}, and a replay holds no code.`;
    const rows = readTableRows<Omit<StampedCommand, "seat">>(replay.commands, "commands");
    const commands = rows.map(({ tick, ...rest }) => ({ tick, seat: 0, ...rest }));
    const seats = scenario.tanks.filter(({ player }) => player).length;
    if (commands.some(({ seat }) => seat >= seats)) return "It has commands for a player who is not in its scenario.";
    return { scenario, commands };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof RangeError)) throw error;
    return `This release cannot run it (${error.message.split("\n")[0].replace(/^scenario:[\d:]* /, "")}).`;
  }
}

function whyItDiffers(replay: Replay): string {
  return replay.release === release
    ? "It comes out differently when it is run again: it was recorded by a build whose sim differs, or has been altered."
    : `It was recorded by Deflection ${replay.release}, and comes out differently in ${release}, whose sim differs.`;
}

/** All that the scenario and the commands decide. */
function outcomeOf(replay: Replay): string {
  const { ticks, finished, hash, picture } = replaySchema.parse(replay);
  return JSON.stringify([ticks, finished, hash, picture]);
}

/** Runs a replay's scenario and commands again, and checks that they give its hash and its picture. */
export async function verifyReplay({ replay, isIntact }: OpenReplay, options: RunOptions): Promise<Verification> {
  const inputs = inputsOf(replay);
  if (typeof inputs === "string") return { verified: false, reason: isIntact ? inputs : ALTERED };
  let recorder: Recorder | undefined;
  const oversee: RunOptions["oversee"] = (work) =>
    options.oversee ? options.oversee(work, (recorder?.latest.tick ?? 0) / (replay.ticks || 1)) : work();
  const report = await simulate(inputs.scenario, { ...options, oversee }, (sim) => {
    const { players = [], player } = replay.picture.scene;
    sim.seat = Math.max(0, players.indexOf(player));
    const recording = recordSim(inputs.scenario, sim);
    recorder = recording.recorder;
    for (const command of inputs.commands) sim.submit(recorder.addCommand(command));
    // Any hash ends a run. The recorder has already had this tick's frame, without it.
    const stopAtEnd = (): void => {
      if (sim.tick >= replay.ticks) sim.state.hash ??= "";
    };
    stopAtEnd();
    return () => {
      recording.afterTick();
      stopAtEnd();
    };
  });
  if (report.hash === null) return { verified: false, reason: "The check was stopped before its end." };
  const again = (recorder as Recorder).replay();
  const reason = !isIntact ? ALTERED : outcomeOf(again) !== outcomeOf(replay) ? whyItDiffers(replay) : undefined;
  return { verified: !reason, reason, report: { ...report, hash: again.hash } };
}
