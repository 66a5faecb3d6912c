import { checkSize, decodeText } from "../../io/decode.ts";
import { InputError } from "../../io/error.ts";
import type { ModuleKind } from "../../runner/custom/fault.ts";
import { readScenario } from "../../scenario/read.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { type FileKind, kindOfFile } from "./kind.ts";

/** What can be opened at once of the files that were given, and why each of the others cannot. */
export type GivenFiles = {
  recordings: File[];
  code: Partial<Record<ModuleKind, string>>;
  scenario?: Scenario;
  /** Only if there is nothing else, since it takes the whole screen. */
  replay?: File;
  refusals: string[];
};

async function bytesOf(file: File): Promise<Uint8Array> {
  checkSize(file.size, file.name);
  return new Uint8Array(await file.arrayBuffer());
}

export function refusalOf({ name }: File, error: unknown): string {
  return error instanceof InputError ? error.message : `${name}: it could not be read. Is it a folder?`;
}

export function needsSandbox({ recordings, code }: GivenFiles): boolean {
  return recordings.length > 0 || Object.keys(code).length > 0;
}

/** Every file ends up either among what is to be opened or in a refusal. */
export async function readGivenFiles(files: File[], expected?: FileKind): Promise<GivenFiles> {
  const given: GivenFiles = { recordings: [], code: {}, refusals: [] };
  const replays: File[] = [];

  async function take(file: File): Promise<void> {
    const refuse = (reason: string): InputError => new InputError(`${file.name}: ${reason}`);
    const kind = await kindOfFile(file, expected);
    if (kind === "recording") given.recordings.push(file);
    else if (kind === "replay") replays.push(file);
    else if (kind === "scenario") {
      const scenario = readScenario(await bytesOf(file), file.name);
      if (given.scenario) throw refuse("only one scenario can be open at a time");
      given.scenario = scenario;
    } else if (kind === "code") {
      const text = decodeText(await bytesOf(file), file.name);
      const role = /\bsteer\b/.test(text) && !/\bforecast\b/.test(text) ? "driver" : "predictor";
      if (role in given.code) throw refuse(`only one ${role} can be open at a time`);
      given.code[role] = text;
    } else if (/\.(gz|zip)$/i.test(file.name)) throw refuse("it is zipped. Unzip it first");
    else throw refuse("this is not a scenario, a replay, a recording or code");
  }

  for (const file of files) await take(file).catch((error) => given.refusals.push(refusalOf(file, error)));
  if (!given.scenario && !needsSandbox(given)) given.replay = replays.shift();
  for (const { name } of replays) given.refusals.push(`${name}: a replay takes the whole screen. Open it on its own`);
  return given;
}
