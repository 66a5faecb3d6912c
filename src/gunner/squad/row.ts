// Offsets within a unit's row. They are separate constants, which a bundler writes into the loops that read them.

export const POSITION = 0;
/** The one that was given, or else the mean over the latest step. */
export const VELOCITY = 3;
/** Seconds: when it was last listed. */
export const TIME = 6;
export const HEALTH = 7;
/** As it was last given, so that its shape is made afresh only when that changes. */
export const RADIUS = 8;
/** Seconds: the latest step, and the one before it. 0 for a step that was not seen. */
export const STEP = 9;
export const STEP_BEFORE = 10;
/** Counts its recent jolts. */
export const ROUGHNESS = 11;
export const VELOCITY_BEFORE = 12;
export const STRIDE = 16;
