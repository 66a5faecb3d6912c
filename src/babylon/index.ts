// Published as `deflection/babylon`: what is exported here is kept from release to release.
export type { GunnerAim, GunnerShot } from "./aim.ts";
export { ArcOverlay } from "./arc-overlay.ts";
export { GunnerBehavior } from "./gunner-behavior.ts";
export type { GunnerBehaviorOptions } from "./options.ts";
export type { GunnerTarget, TargetObject, TargetPath } from "./target.ts";
