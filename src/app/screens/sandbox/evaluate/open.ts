import { isRecording, RECORDING_HEAD } from "../../../../recording/is-recording.ts";
import type { SandboxState } from "../state.ts";

async function holdsRecording(file: File): Promise<boolean> {
  const head = await file
    .slice(0, RECORDING_HEAD)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  return isRecording(file.name, new Uint8Array(head));
}

/** Evaluates those of the files that are recordings, and says whether any was. */
export async function openRecordings(state: SandboxState, files: File[]): Promise<boolean> {
  const verdicts = await Promise.all(files.map(holdsRecording));
  const recordings = files.filter((_, index) => verdicts[index]);
  if (recordings.length === 0) return false;
  state.tab = "evaluate";
  state.evaluator.open(recordings);
  return true;
}
