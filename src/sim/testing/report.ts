import { expect } from "vitest";

/** Prints what the running test has measured, if FIGURES is set. */
export const report = (...figures) => process.env.FIGURES && console.log(expect.getState().currentTestName, ...figures);
