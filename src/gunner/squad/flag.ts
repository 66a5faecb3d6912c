// What the latest list said of a unit, as bits.

export const ENEMY = 1;
export const ALIVE = 2;
export const HAS_VELOCITY = 4;
export const HAS_ROTATION = 8;
export const HAS_PATH = 16;
/** Its velocity has just jumped. */
export const JOLTED = 32;
/** It is somewhere else, and did not travel there. */
export const JUMPED = 64;
export const HAS_ACCELERATION = 128;
