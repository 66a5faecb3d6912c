import type { Stage } from "../view/stage.ts";
import type { SimClient } from "./sim-client.ts";

/** What every screen is given: the one canvas, the one worker, and a way to report that the page cannot go on. */
export type Host = { stage: Stage; sim: SimClient; fail(error: unknown): void };
