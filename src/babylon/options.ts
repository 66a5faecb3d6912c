import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { checkOptionNames, readVector, reject } from "../ballistics/validate.ts";
import type { GunnerOptions } from "../gunner/api.ts";
import { OPTION_NAMES } from "../gunner/options.ts";
import type { MountPose } from "../gunner/squad/frame.ts";
import { type Vec3, vec3 } from "../math/vec3.ts";
import type { GunnerShot } from "./aim.ts";
import type { GunnerTarget, TargetPath } from "./target.ts";

/** The options that are about the scene. */
export type SceneOptions<Target extends GunnerTarget = TransformNode> = {
  /** Nodes or your own objects. It is called once a frame. Disabled and disposed nodes are passed over. */
  targets: () => Iterable<Target>;
  /** It holds fire when one of these will be in the way. */
  allies?: () => Iterable<TransformNode>;
  /** Spawn the shell here. */
  onFire?: (shot: GunnerShot<Target>) => void;
  /** Draws the planned arc. */
  overlay?: boolean;
  /** The node that yaws, about its own y axis. It may be the node that has the behavior. */
  turret?: TransformNode;
  /** The node that elevates, and yaws too if no turret carries it. Shots leave from its origin, or `barrelLength` on. */
  barrel?: TransformNode;
  /** The way that the gun points at rest, in the turret's axes, or else the barrel's. +z by default. */
  forward?: Vec3;
  /** Metres: a target's or an ally's radius, or its box's full size. Given nothing, the node is measured. */
  sizeOf?: (unit: Target | TransformNode) => number | Vec3 | undefined;
  /** A target is left alone at 0, or once enough is on its way from gunners that were given their `damage`. */
  healthOf?: (target: Target) => number | undefined;
  /** Where a target will be, if the game knows. Nothing is then tracked or learned. */
  pathOf?: (target: Target) => TargetPath | undefined;
  /** A target to prefer to all others, or null. */
  focus?: Target | null;
  /** The ground's y. It stops shells, no forecast goes under it, and a target that is on it stays on it. */
  groundHeight?: (x: number, z: number) => number;
  /** Seconds of your game's own time, for a game that flies its own shells. By default it keeps the scene's time. */
  clock?: () => number;
  /** Only shapes whose `filterMembershipMask` shares a bit with this are obstacles. */
  obstacleMask?: number;
  /** Only bodies for which this is true are obstacles. */
  isObstacle?: (body: PhysicsBody) => boolean;
  /** Your own test of whether cover lies between two points, in place of the physics engine's rays. */
  blocked?: (from: Vector3, to: Vector3) => boolean;
};

/** The options of `createGunner`, but for those that the nodes give. */
export type GunOptions<Target> = Omit<GunnerOptions<Target>, keyof MountPose | "focus">;

/** Any option of `createGunner` but `position`, `rotation` and `velocity`, and those about the scene. */
export type GunnerBehaviorOptions<Target extends GunnerTarget = TransformNode> = GunOptions<Target> &
  SceneOptions<Target>;

type Rule = [wanted: string, isMet: (value: unknown) => boolean];
const FUNCTION: Rule = ["a function", (value) => typeof value === "function"];
const LIST: Rule = ["a function that returns a list", FUNCTION[1]];
const NODE: Rule = ["a TransformNode", (value) => value instanceof TransformNode];
const RULES: Record<keyof SceneOptions, Rule> = {
  targets: LIST,
  allies: LIST,
  onFire: FUNCTION,
  overlay: ["true or false", (value) => typeof value === "boolean"],
  turret: NODE,
  barrel: NODE,
  forward: ["a vector with some x or z", (value) => isOffAxis(readVector(vec3(), value as Vec3, "forward"))],
  sizeOf: FUNCTION,
  healthOf: FUNCTION,
  pathOf: FUNCTION,
  focus: ["one of the targets, or null", (value) => typeof value === "object"],
  groundHeight: FUNCTION,
  clock: FUNCTION,
  obstacleMask: ["a whole number", Number.isInteger],
  isObstacle: FUNCTION,
  blocked: FUNCTION,
};

const FROM_NODES = ["position", "rotation", "velocity"];

function isOffAxis({ x, z }: Vec3): boolean {
  return x !== 0 || z !== 0;
}

/** Checks the scene's options, and parts them from the gunner's, which the gunner checks. */
export function splitOptions(given: object): [SceneOptions<GunnerTarget>, GunOptions<GunnerTarget>] {
  const options = given as GunnerBehaviorOptions<GunnerTarget>;
  if (typeof options !== "object" || options === null) reject("options", "an object", options);
  for (const [name, [wanted, isMet]] of Object.entries(RULES)) {
    const value = options[name as keyof SceneOptions];
    if ((value !== undefined || name === "targets") && !isMet(value)) reject(name, wanted, value);
  }
  const { turret, barrel, forward } = options;
  if (turret && barrel && turret.isDescendantOf(barrel)) reject("barrel", "no parent of the turret", barrel.name);
  const filter = (["obstacleMask", "isObstacle"] as const).find((name) => options[name] !== undefined);
  if (filter && options.blocked)
    throw new RangeError(
      `${filter} cannot go with blocked, which replaces the rays that it filters; leave one of them out`,
    );
  const posed = FROM_NODES.find((name) => options[name as keyof SceneOptions] !== undefined);
  if (posed) throw new RangeError(`${posed} comes from the node that has the behavior; move the node instead`);
  const gunNames = OPTION_NAMES.filter((name) => !(FROM_NODES.includes(name) || Object.hasOwn(RULES, name)));
  checkOptionNames(options, [...Object.keys(RULES), ...gunNames]);
  const others = Object.entries(options).filter(([name]) => gunNames.includes(name));
  return [{ ...options, forward: forward && readVector(vec3(), forward, "forward") }, Object.fromEntries(others)];
}
