import type { StampedCommand } from "../../protocol/command.ts";
import { manualDriver } from "../drivers/manual.ts";
import { takeUpgrade } from "../mission/upgrades.ts";
import { isAlive } from "../state/units.ts";
import type { SimContext } from "./context.ts";
import { renewDriver } from "./seats.ts";
import { replaceDriver } from "./steer.ts";

/** Puts in force the commands that are stamped with this tick. */
export function applyCommands(context: SimContext): void {
  const { queued, tick, commands, mission } = context.state;
  while (queued[0]?.tick === tick) apply(context, queued.shift() as StampedCommand);
  for (const [seat, { offer }] of mission?.seats.entries() ?? [])
    if (commands[seat].autopilot && offer.length > 0 && takeUpgrade(context, seat, offer[0]))
      renewDriver(context, seat);
}

function apply(context: SimContext, { seat, command, takeWheel }: StampedCommand): void {
  const { state } = context;
  const { commands, units, players, events } = state;
  const changesHands = command.autopilot !== commands[seat].autopilot;
  const { upgrade, mark } = command;
  commands[seat] = command;
  const hasNewEngine = upgrade && takeUpgrade(context, seat, upgrade) && upgrade === "engine";
  if ((changesHands || hasNewEngine) && isAlive(units, players[seat])) renewDriver(context, seat);
  if (mark && seat in players) events.push({ kind: "mark", tank: players[seat], x: mark.x, z: mark.z });
  if (takeWheel === undefined || !isAlive(units, takeWheel)) return;
  state.takenOver = takeWheel;
  const { gradeAhead } = context.senses.surroundingsOf(takeWheel);
  replaceDriver(context, takeWheel, (start) => manualDriver({ start, gradeAhead }, () => commands[seat]));
}
