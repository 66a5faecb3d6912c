import { constants, createReadStream, existsSync, readdirSync } from "node:fs";
import { access, stat, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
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

/** It reads one byte past the limit, which is enough to refuse a file of any size. */
export function readBytes(path: string, name: string, most: number = MOST_BYTES): Promise<Uint8Array> {
  return buffer(createReadStream(path, { end: most })).catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`${name}: ${READ_FAULTS[error.code ?? ""] ?? error.message}`);
  });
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

const WRITE_FAULTS: Record<string, string> = {
  ENOENT: "its folder does not exist",
  ENOTDIR: "its folder does not exist",
  EACCES: "no permission to write it",
  ENOSPC: "the disk is full",
};

/**
 * Checks, before a long run, that the file which `flag` names can be written and is none of the `inputs`.
 * Gives the function that writes it, or nothing if the flag was not given.
 */
export async function prepareOutput(
  flag: string,
  name: string | undefined,
  inputs: string[],
): Promise<((content: string | Uint8Array) => Promise<void>) | undefined> {
  if (name === undefined) return undefined;
  if (name.trim() === "") throw new InputError(`${flag} was given an empty name`);
  const refuse = (error: NodeJS.ErrnoException): never => {
    throw new InputError(`${name}: ${WRITE_FAULTS[error.code ?? ""] ?? error.message}`);
  };
  const path = typedPath(name);
  const [existing, ...read] = await Promise.all(
    [name, ...inputs].map((each) => stat(typedPath(each), { bigint: true }).catch(() => undefined)),
  );
  if (existing?.isDirectory()) throw new InputError(`${name}: ${READ_FAULTS.EISDIR}`);
  if (existing?.isFile() && read.some((input) => input?.ino === existing.ino && input.dev === existing.dev))
    throw new InputError(`${name}: ${flag} would overwrite a file that this run reads. Choose another name.`);
  await access(existing ? path : dirname(path), constants.W_OK).catch(refuse);
  return (content) => writeFile(path, content).catch(refuse);
}
