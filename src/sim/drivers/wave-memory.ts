import { cos, sin } from "../../math/elementary.ts";
import { type Spot, spotDistance } from "../navigation/geometry.ts";
import type { Pose, Wave } from "./driver.ts";
import { bearing } from "./steering.ts";

/** A wave as its target stood at the launch. A guess factor of 1 is top speed onward for the whole flight, 0 is that spot, and −1 as far back. */
export type Bearings = {
  wave: Wave;
  /** Metres from the gun, and those that make a guess factor of 1. */
  distance: number;
  reach: number;
  /** The unit vector across the line of fire, the way that the tank was going. */
  across: Spot;
  /** Its speed that way, as a fraction of its top speed. */
  pace: number;
};

type Shot = { factor: number; pace: number; weight: number };

/** Shots remembered, and the weight that each keeps when another is added. */
const MEMORY = 40;
const FADING = 0.85;
/** Metres: a shell that ends this far away counts half as much as a hit, and one beyond `UNNOTICED` not at all. */
const NEAR = 12;
const UNNOTICED = 60;
/** A shot fired when its pace differed by this much counts half. */
const LIKE_PACE = 0.25;
/** The weight of what it fears untaught: a shot straight at it, and one with a full lead. A hit's is 1. */
const INSTINCT = 0.1;
/** Metres from a feared place at which the danger has fallen to a quarter: most of a hull's length. */
const WIDTH = 5;

/** 1 at 0, and a half at ±1. */
const bell = (x: number): number => 1 / (1 + x * x);

export function takeBearings(wave: Wave, pose: Pose, topSpeed: number): Bearings {
  const line = bearing(wave.from, pose);
  const speedAcross = pose.speed * sin(pose.heading - line);
  const way = speedAcross < 0 ? -1 : 1;
  return {
    wave,
    distance: spotDistance(wave.from, pose),
    reach: Math.max(1, topSpeed * wave.flightTime),
    across: { x: way * cos(line), z: -way * sin(line) },
    pace: Math.abs(speedAcross) / Math.max(1, topSpeed),
  };
}

/** The guess factor of a shot that passes over a spot. */
export function guessFactor({ wave: { from }, distance, reach, across }: Bearings, spot: Spot): number {
  const aside = (spot.x - from.x) * across.x + (spot.z - from.z) * across.z;
  return (aside * distance) / (Math.max(1, spotDistance(from, spot)) * reach);
}

/** Where a surfer has been shot at, and so where it expects to be. */
export class WaveMemory {
  private readonly shots: Shot[] = [];

  /** A wave's shell `ended` at a spot, as the tank stood at `pose`. */
  learn(bearings: Bearings, ended: Spot, pose: Pose): void {
    const { shots } = this;
    const gap = spotDistance(ended, pose);
    if (gap > UNNOTICED) return;
    for (const shot of shots) shot.weight *= FADING;
    shots.push({ factor: guessFactor(bearings, ended), pace: bearings.pace, weight: bell(gap / NEAR) });
    if (shots.length > MEMORY) shots.shift();
  }

  /** How much it fears to be at a spot when a wave arrives. */
  danger(bearings: Bearings, spot: Spot): number {
    const { pace, reach } = bearings;
    const here = guessFactor(bearings, spot);
    const fear = (factor: number): number => {
      const nearness = bell(((here - factor) * reach) / WIDTH);
      return nearness * nearness;
    };
    let danger = INSTINCT * (fear(0) + fear(pace));
    for (const shot of this.shots) danger += shot.weight * bell((shot.pace - pace) / LIKE_PACE) * fear(shot.factor);
    return danger;
  }
}
