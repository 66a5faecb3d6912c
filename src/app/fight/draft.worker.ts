import type { StampedCommand } from "../../protocol/command.ts";
import type { Frame } from "../../protocol/frame.ts";
import type { Scene } from "../../protocol/scene.ts";
import type { MissionStatus } from "../../protocol/status.ts";
import { packReplay } from "../../replay/file.ts";
import { Recorder } from "../../replay/recorder.ts";
import type { Scenario } from "../../scenario/schema.ts";

// Records an attempt a second time, and sends back its file every few seconds. On the page, packing would drop frames.

export type DraftInput =
  { scenario: Scenario; scene: Scene; first: Frame } | { command: StampedCommand } | { frames: Frame[] };
export type ReplayDraft = { tick: number; status: MissionStatus | null; file: Uint8Array<ArrayBuffer> };

/** Milliseconds between drafts, at least. */
const INTERVAL = 2000;
/** A long attempt waits this many times as long as its last draft took. */
const REST = 3;

let recorder: Recorder;
let isDue = false;
let lastCost = 0;

async function sendDraft(): Promise<void> {
  const { tick, mission: status } = recorder.latest;
  const began = performance.now();
  postMessage({ tick, status, file: await packReplay(recorder.replay()) } satisfies ReplayDraft);
  lastCost = performance.now() - began;
  isDue = false;
  if (recorder.latest.tick > tick) schedule();
}

function schedule(): void {
  if (!isDue) setTimeout(sendDraft, Math.max(INTERVAL, REST * lastCost));
  isDue = true;
}

addEventListener("message", ({ data }: MessageEvent<DraftInput>) => {
  if ("scene" in data) recorder = new Recorder(data.scenario, data.scene, data.first);
  else if ("command" in data) recorder.addCommand(data.command);
  else {
    for (const frame of data.frames) recorder.addFrame(frame);
    schedule();
  }
});
