import { createReadStream, existsSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { MOST_BYTES } from "../scenario/decode.ts";
import { InputError } from "../scenario/error.ts";
import { suggest } from "../scenario/messages.ts";
import { readScenario } from "../scenario/read.ts";
import type { Scenario } from "../scenario/schema.ts";

/** The package's root is two folders up, both from the source and from the built command. */
export function packagePath(...parts: string[]): string {
  return resolve(fileURLToPath(import.meta.url), "../../..", ...parts);
}

const PRESETS = packagePath("assets/scenarios");

export function presetNames(): string[] {
  return readdirSync(PRESETS).map((file) => file.replace(/\.json$/, ""));
}

const READ_FAULTS: Record<string, string> = {
  EISDIR: "this is a folder, not a scenario file",
  EACCES: "no permission to read it",
};

export async function loadScenario(fileOrPreset: string): Promise<Scenario> {
  // `npm run cli` moves to the checkout's root, but a path is meant from where it was typed.
  const typedIn = process.env.npm_lifecycle_event === "cli" ? process.env.INIT_CWD : undefined;
  let path = resolve(typedIn ?? ".", fileOrPreset);
  if (!existsSync(path)) {
    const presets = presetNames();
    if (!presets.includes(fileOrPreset)) {
      const hint = /[./\\]/.test(fileOrPreset)
        ? "no such file"
        : `no such file or preset (a mission needs its file's path); ${suggest(fileOrPreset, presets)}`;
      throw new InputError(`${fileOrPreset}: ${hint}`);
    }
    path = resolve(PRESETS, `${fileOrPreset}.json`);
  }
  // One byte past the limit is enough to refuse a file of any size.
  const bytes = await buffer(createReadStream(path, { end: MOST_BYTES })).catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`${fileOrPreset}: ${READ_FAULTS[error.code ?? ""] ?? error.message}`);
  });
  return readScenario(bytes, fileOrPreset);
}
