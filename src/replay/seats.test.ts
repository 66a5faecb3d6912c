import { expect, test } from "vitest";
import { compileHavokInNode } from "../sim/physics/havok-node.ts";
import { packReplay, readReplay } from "./file.ts";
import { DUEL, duellist, record } from "./testing/record.ts";
import { framesOf } from "./to-frames.ts";
import { verifyReplay } from "./verify.ts";

test("each seat's replay of a duel has its own view and the one hash, and verifies", async () => {
  const seen = [];
  for (const seat of [0, 1]) {
    const open = await readReplay(await packReplay((await record(DUEL, duellist, Infinity, seat)).replay), "duel");
    const { frames } = open;
    expect(await verifyReplay(open, { havok: await compileHavokInNode() })).toMatchObject({ verified: true });
    const [{ player, seats }] = framesOf(frames, 40, 40);
    expect(seats.map(({ weapon }) => weapon)).toEqual([0, 1]);
    expect(player.weapon).toBe(seat);
    const back = frames.events.find(({ event }) => event.kind === "respawn").tick;
    expect([back - 1, back].map((tick) => frames.healthOf(0, tick))).toEqual([0, 1]);
    expect(frames.positionOf(1, back + 6).z).toBeCloseTo(30, 0);
    seen.push([frames.hash, frames.statusAt(frames.ticks).mission.outcome]);
  }
  expect(seen).toEqual([
    [seen[1][0], "outscored"],
    [seen[0][0], "won"],
  ]);
});
