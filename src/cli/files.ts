import { createReadStream, existsSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { MOST_BYTES } from "../io/decode.ts";
import { InputError } from "../io/error.ts";
import { warningsOf } from "../runner/warnings.ts";
import { suggest } from "../scenario/messages.ts";
import { readScenario } from "../scenario/read.ts";
import type { Scenario } from "../scenario/schema.ts";
import { plain } from "./output/plain.ts";

/** The package's root is two folders up, both from the source and from the built command. */
export function packagePath(...parts: string[]): string {
  return resolve(fileURLToPath(import.meta.url), "../../..", ...parts);
}

const PRESETS = packagePath("assets/scenarios");

export function presetNames(): string[] {
  return readdirSync(PRESETS).map((file) => file.replace(/\.json$/, ""));
}

const READ_FAULTS: Record<string, string> = {
  ENOENT: "no such file",
  EISDIR: "this is a folder, not a file",
  EACCES: "no permission to read it",
};

/** `npm run cli` moves to the checkout's root, but a path is meant from where it was typed. */
export function typedPath(typed: string): string {
  return resolve((process.env.npm_lifecycle_event === "cli" && process.env.INIT_CWD) || ".", typed);
}

export function refuseToRead(name: string, error: NodeJS.ErrnoException): never {
  throw new InputError(`${name}: ${READ_FAULTS[error.code ?? ""] ?? error.message}`);
}

/** It reads one byte past the limit, which is enough to refuse a file of any size. */
export function readBytes(path: string, name: string, most: number = MOST_BYTES): Promise<Uint8Array> {
  return buffer(createReadStream(path, { end: most })).catch((error) => refuseToRead(name, error));
}

export async function loadScenario(fileOrPreset: string): Promise<Scenario> {
  if (fileOrPreset.trim() === "")
    throw new InputError(`The scenario's name is empty. Give a file, or one of: ${presetNames().join(", ")}`);
  let path = typedPath(fileOrPreset);
  if (!existsSync(path) && !/[./\\]/.test(fileOrPreset)) {
    const presets = presetNames();
    if (!presets.includes(fileOrPreset))
      throw new InputError(
        `${fileOrPreset}: no such file or preset (a mission needs its file's path); ${suggest(fileOrPreset, presets)}`,
      );
    path = resolve(PRESETS, `${fileOrPreset}.json`);
  }
  const scenario = readScenario(await readBytes(path, fileOrPreset), fileOrPreset);
  for (const { message } of warningsOf(scenario)) console.error(plain(`${fileOrPreset}: warning: ${message}`));
  return scenario;
}
