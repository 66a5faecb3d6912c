import { manualDriver } from "../drivers/manual.ts";
import { takeUpgrade } from "../mission/upgrades.ts";
import { isAlive } from "../state/units.ts";
import type { SimContext } from "./context.ts";
import { replaceDriver } from "./steer.ts";

/** Puts in force the commands that are stamped with this tick. */
export function applyCommands(context: SimContext): void {
  const { state } = context;
  while (state.commands[0]?.tick === state.tick) {
    const [{ command, takeWheel }] = state.commands.splice(0, 1);
    state.command = command;
    if (command.upgrade) takeUpgrade(context, command.upgrade);
    if (takeWheel === undefined || !isAlive(state.units, takeWheel)) continue;
    state.takenOver = takeWheel;
    const { gradeAhead } = context.senses.surroundingsOf(takeWheel);
    replaceDriver(context, takeWheel, (start) => manualDriver({ start, gradeAhead }, () => state.command));
  }
}
