import * as z from "zod";
import type { Command, StampedCommand } from "../protocol/command.ts";
import { UPGRADE_NAMES } from "../protocol/upgrades.ts";

const level = z.number().min(-1).max(1);
const metres = z.number().min(-1e6).max(1e6);
const spot = z.strictObject({ x: metres, z: metres });
const upgrade = z.enum(UPGRADE_NAMES);
const way = z
  .strictObject({ x: level, y: level, z: level })
  .refine((v) => Math.abs(Math.hypot(v.x, v.y, v.z) - 1) < 0.01);

/** What a client may send. It has no seat, which is the connection's, and no `autopilot`, which is the relay's. */
export const commandSchema = z.strictObject({
  throttle: level,
  steer: level,
  aim: spot.nullable(),
  ray: z.strictObject({ from: z.strictObject({ x: metres, y: metres, z: metres }), way }).optional(),
  fire: z.boolean(),
  weapon: z.int().min(0).max(9),
  upgrade: upgrade.optional(),
  mark: spot.optional(),
});

const n = z.number();

/** A stamped command as the relay sends and stores it, at under half the size. */
export const packedSchema = z.tuple([
  z.int(),
  z.int(),
  z.tuple([n, n, n, n]),
  z.tuple([n, n]).nullable(),
  z.tuple([n, n, n, n, n, n]).nullable(),
  z.object({ upgrade: upgrade.optional(), mark: spot.optional(), autopilot: z.literal(true).optional() }).optional(),
]);

export type PackedCommand = z.output<typeof packedSchema>;

export function packCommand({ tick, seat, command }: StampedCommand): PackedCommand {
  const { throttle, steer, fire, weapon, aim, ray, ...rare } = command;
  const packed: PackedCommand = [
    tick,
    seat,
    [throttle, steer, Number(fire), weapon],
    aim && [aim.x, aim.z],
    ray ? [ray.from.x, ray.from.y, ray.from.z, ray.way.x, ray.way.y, ray.way.z] : null,
  ];
  if (Object.keys(rare).length > 0) packed.push(rare);
  return packed;
}

export function unpackCommand([tick, seat, controls, aim, ray, rare]: PackedCommand): StampedCommand {
  const [throttle, steer, fire, weapon] = controls;
  const command: Command = { throttle, steer, aim: aim && { x: aim[0], z: aim[1] }, fire: fire === 1, weapon, ...rare };
  if (ray) command.ray = { from: { x: ray[0], y: ray[1], z: ray[2] }, way: { x: ray[3], y: ray[4], z: ray[5] } };
  return { tick, seat, command };
}
