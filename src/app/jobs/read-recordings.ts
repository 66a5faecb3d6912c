import type { Bytes } from "../../io/decode.ts";
import { InputError } from "../../io/error.ts";
import { Ambiguity, type ReadOptions } from "../../recording/options.ts";
import { readRecording } from "../../recording/read.ts";
import type { Recording } from "../../recording/recording.ts";

/** Why files were not read, and the option that would settle it, if one would. */
export type Refusal = { message: string; option?: keyof ReadOptions; advice?: string };

/** Only workers have it, so the page's types lack it. */
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

function bytesOf(file: File): Bytes {
  const reader = new FileReaderSync();
  return { length: file.size, subarray: (from, to) => new Uint8Array(reader.readAsArrayBuffer(file.slice(from, to))) };
}

/** An error loses its fields between threads, so a refusal comes back as a value. */
export async function readRecordings(files: File[], options: ReadOptions): Promise<Recording[] | Refusal> {
  const recordings: Recording[] = [];
  for (const file of files) {
    try {
      recordings.push(readRecording(bytesOf(file), file.name, options));
    } catch (error) {
      if (error instanceof Ambiguity)
        return { message: `${file.name}: ${error.reason}.`, option: error.option, advice: error.advice };
      return { message: error instanceof InputError ? error.message : `${file.name}: it could not be read.` };
    }
  }
  return recordings;
}
