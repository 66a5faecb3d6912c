import { createRandom } from "../../math/random.ts";
import type { Controls } from "../drivers/driver.ts";
import { startOf } from "../drivers/registry.ts";
import { seatDriver } from "../drivers/seat.ts";
import { enginePower } from "../mission/upgrades.ts";
import type { SimContext } from "./context.ts";
import { replaceDriver } from "./steer.ts";

/** Gives a seat's tank the driver that its command and its upgrades now call for. It goes on as it was, or `from` other controls. */
export function renewDriver(context: SimContext, seat: number, from?: Controls): void {
  const { state, senses } = context;
  const { units, players, commands, mission, settings, tick } = state;
  const unit = players[seat];
  const random = createRandom(settings.seed, `seat ${seat}`, tick);
  const power = enginePower(mission?.seats[seat].upgrades ?? []);
  replaceDriver(context, unit, (controls) => {
    const start = { ...startOf(units.settings[unit]), ...(from ?? controls) };
    return seatDriver({ ...senses.surroundingsOf(unit), start, random }, () => commands[seat], power);
  });
}

/** Makes a seat's tank whole and at rest, for entering again. */
export function refit(context: SimContext, seat: number): void {
  const { state, gunnery } = context;
  const { units, players } = state;
  const unit = players[seat];
  units.health[unit] = units.fullHealth[unit];
  units.invulnerable[unit] = Number(units.settings[unit].invulnerable);
  renewDriver(context, seat, startOf(units.settings[unit]));
  gunnery.refit(seat);
  state.events.push({ kind: "respawn", tank: unit });
}
