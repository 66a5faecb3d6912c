import { expect, test } from "vitest";
import { placeOf, setUp } from "../testing/play.ts";

test("a pursuit that is worked for a driver goes just where asking it on every tick would", async () => {
  const obstacles = [30, 60, 90].map((z, index) => ({ center: [index % 2 ? 8 : -8, 2, z], size: [30, 4, 4] }));
  const tanks = [{ team: "red", position: [0, 0], driver: { kind: "convoy", waypoints: [[0, 120]], speed: 10 } }];
  const drive = async (keepsManoeuvres) => {
    const sim = await setUp({ world: { terrain: { kind: "hills", size: 400 }, obstacles }, tanks });
    const [driver] = sim.drivers;
    const { steer } = driver;
    let asked = 0;
    driver.steer = (pose, elapsed) => {
      asked++;
      const manoeuvre = steer(pose, elapsed);
      return keepsManoeuvres ? manoeuvre : undefined;
    };
    while (!driver.hasArrived() && sim.tick < 3000) sim.step();
    return { asked, tick: sim.tick, place: placeOf(sim, 0) };
  };
  const [worked, plain] = [await drive(true), await drive(false)];
  expect(worked.place.z).toBeGreaterThan(115);
  expect(worked).toMatchObject({ tick: plain.tick, place: plain.place });
  expect(worked.asked).toBeLessThan(plain.asked / 10);
});
