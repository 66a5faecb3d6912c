import type { Stage } from "../view/stage.ts";
import type { SaveStore } from "./storage/format.ts";
import type { SimClient } from "./workers/sim-client.ts";

/** What every screen is given: the one canvas, worker and store, and a way to report that the page cannot go on. */
export type Host = { stage: Stage; sim: SimClient; store: SaveStore; fail(error: unknown): void };
