import { randomUUID } from "node:crypto";
import { readSync } from "node:fs";
import { type FileHandle, open, readdir, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkSize } from "../../io/decode.ts";
import { InputError } from "../../io/error.ts";
import { isRecording, RECORDING_FILE, RECORDING_HEAD } from "../../recording/is-recording.ts";
import { MOST_RECORDING_BYTES } from "../../recording/limits.ts";
import type { ReadOptions } from "../../recording/options.ts";
import { readRecording } from "../../recording/read.ts";
import type { Recording } from "../../recording/recording.ts";
import { readBytes, refuseToRead, typedPath } from "../files.ts";
import { plain } from "../output/plain.ts";
import { Progress } from "../output/progress.ts";

/** A folder stands for the recordings in it. */
async function filesOf(name: string): Promise<string[]> {
  const entry = await stat(typedPath(name)).catch(() => undefined);
  if (!entry?.isDirectory()) return [name];
  const files: string[] = [];
  for (const each of (await readdir(typedPath(name))).sort()) {
    if (!RECORDING_FILE.test(each) || /^(\.|readme|licen[cs]e)/i.test(each)) continue;
    const file = join(name, each);
    if (isRecording(each, await readBytes(typedPath(file), file, RECORDING_HEAD))) files.push(file);
    else
      console.error(plain(`${file}: passed over, since it does not look like a recording. Name it to have it read.`));
  }
  if (files.length === 0) throw new InputError(`${name}: this folder has no recording, such as a .csv, .json or .gpx`);
  return files;
}

/** A recording is read more than once, and a pipe cannot be. So it is copied to a file that has no name. */
async function spool(stream: AsyncIterable<Uint8Array>, source: string): Promise<FileHandle> {
  const path = join(tmpdir(), `deflection-${randomUUID()}`);
  const refuse = ({ message }: Error): never => {
    throw new InputError(`${source}: it could not be copied to the temporary folder (${message})`);
  };
  const file = await open(path, "wx+", 0o600).catch(refuse);
  await rm(path);
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    checkSize(size, source, MOST_RECORDING_BYTES);
    await file.appendFile(chunk).catch(refuse);
  }
  return file;
}

async function openFile(name: string): Promise<FileHandle> {
  const file = await open(typedPath(name));
  return (await file.stat()).isFile() ? file : spool(file.createReadStream(), name);
}

async function load(name: string, options: ReadOptions): Promise<Recording> {
  const source = name === "-" ? "standard input" : name;
  const opening = name === "-" ? spool(process.stdin, source) : openFile(name);
  const file = await opening.catch((error) =>
    error instanceof InputError ? Promise.reject(error) : refuseToRead(source, error),
  );
  try {
    const { size: length } = await file.stat();
    const subarray = (from: number, to: number): Uint8Array => {
      const bytes = new Uint8Array(Math.min(to, length) - from);
      return bytes.subarray(0, readSync(file.fd, bytes, 0, bytes.length, from));
    };
    return readRecording({ length, subarray }, source, options);
  } finally {
    await file.close();
  }
}

export async function loadRecordings(names: string[], options: ReadOptions): Promise<Recording[]> {
  const files = [...new Set((await Promise.all(names.map(filesOf))).flat())];
  const progress = new Progress("Reading");
  const recordings: Recording[] = [];
  try {
    for (const file of files) progress.update(recordings.push(await load(file, options)) / files.length);
  } finally {
    progress.finish();
  }
  return recordings;
}
