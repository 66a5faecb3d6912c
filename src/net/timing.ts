import { TICKS_PER_SECOND } from "../protocol/rules.ts";

export const TICK_MS = 1000 / TICKS_PER_SECOND;

/** The relay sends the commands that came, once in this many ticks. */
export const TURN_TICKS = 2;
export const TURN_MS = TURN_TICKS * TICK_MS;

/** Clients report a hash for each tick that is a multiple of this. */
export const HASH_INTERVAL = 60;

/** Between the relay's pings. Clients only answer them, since a hidden tab's own timers are slowed. */
export const PING_MS = 2000;
