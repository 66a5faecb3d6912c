/** Seconds of battle that are measured, in the page and, unless it is told otherwise, by the command. */
export const USUAL_DURATION = 5;
