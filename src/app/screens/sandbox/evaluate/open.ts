import { decodeText } from "../../../../io/decode.ts";
import { RECORDING_FILE } from "../../../../recording/read.ts";
import type { SandboxState } from "../state.ts";

/** Bytes that are enough to tell a table from a scenario. */
const HEAD = 4096;

/** A scenario may have been saved as a .txt file too. It starts with a brace, after any comments. */
async function isRecording(file: File): Promise<boolean> {
  if (!RECORDING_FILE.test(file.name)) return false;
  const head = await file
    .slice(0, HEAD)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  return !/^\s*(\{|\/\*|$)/.test(decodeText(new Uint8Array(head), file.name).replace(/^\s*\/\/.*/gm, ""));
}

/** Evaluates those of the files that are recordings, and says whether any was. */
export async function openRecordings(state: SandboxState, files: File[]): Promise<boolean> {
  const verdicts = await Promise.all(files.map(isRecording));
  const recordings = files.filter((_, index) => verdicts[index]);
  if (recordings.length === 0) return false;
  state.tab = "evaluate";
  state.evaluator.open(recordings);
  return true;
}
