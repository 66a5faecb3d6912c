// Offsets within a unit's rows. They are separate constants, which a bundler writes into the loops that read them.

/** Each row is one cache line. */
export const STRIDE = 8;

// What is kept of every unit.
export const POSITION = 0;
/** The one that was given, or else the mean over the latest step. */
export const VELOCITY = 3;
/** Seconds: when it was last listed. */
export const TIME = 6;
export const HEALTH = 7;

// Its past, which is kept only while it has no path.
export const VELOCITY_BEFORE = 0;
/** Seconds: the latest step, and the one before it. 0 for a step that was not seen. */
export const STEP = 3;
export const STEP_BEFORE = 4;
/** Counts its recent jolts. */
export const ROUGHNESS = 5;
/** Seconds since its position was true. */
export const AGE = 6;
