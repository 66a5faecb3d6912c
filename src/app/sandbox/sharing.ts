import { checkSize } from "../../scenario/decode.ts";
import { InputError } from "../../scenario/error.ts";
import { packLink, readLink } from "../../scenario/link.ts";
import { suggest } from "../../scenario/messages.ts";
import { readScenario } from "../../scenario/read.ts";
import { writeScenario } from "../../scenario/write.ts";
import { download } from "../download.ts";
import { PRESETS } from "../presets.ts";
import { openRecordings } from "./evaluate/open.ts";
import type { SandboxState } from "./state.ts";

const ROUTE = "#/sandbox";

function refuse(state: SandboxState, title: string, error: unknown): void {
  state.refusal = { title, reason: error instanceof InputError ? error.message : "It could not be read." };
}

/** A file that cannot be read leaves the open scene as it is. */
export async function openFile(state: SandboxState, file: File, ...more: File[]): Promise<void> {
  if (await openRecordings(state, [file, ...more])) return;
  try {
    checkSize(file.size, file.name);
    if (/\.m?js$/i.test(file.name))
      throw new InputError(`${file.name}: this is code, not a scenario. To run it, paste it under Code.`);
    state.open(readScenario(new Uint8Array(await file.arrayBuffer()), file.name));
  } catch (error) {
    refuse(state, "That file was not opened", error);
  }
}

export function saveFile({ scenario }: SandboxState): void {
  const name = scenario.name
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-")
    .slice(0, 60);
  download(`${name ?? "scene"}.json`, writeScenario(scenario));
}

/** Opens the preset or scene that the address names, then takes it out, so that a reload keeps later edits. */
export async function openAddress(state: SandboxState): Promise<void> {
  const detail = location.hash.startsWith(`${ROUTE}/`) ? location.hash.slice(ROUTE.length + 1) : "";
  if (detail === "") return;
  try {
    const preset = PRESETS.get(detail);
    if (!preset && /^[a-z-]+$/i.test(detail))
      throw new InputError(`There is no preset "${detail.slice(0, 60)}"; ${suggest(detail, [...PRESETS.keys()])}`);
    state.open(preset ?? (await readLink(detail)), preset && detail);
  } catch (error) {
    refuse(state, "That link was not opened", error);
  }
  if (location.hash.startsWith(ROUTE)) history.replaceState(null, "", ROUTE);
}

export async function makeLink(state: SandboxState): Promise<string | undefined> {
  try {
    return new URL(`${ROUTE}/${await packLink(state.scenario)}`, location.href).href;
  } catch (error) {
    refuse(state, "No link was made", error);
    return undefined;
  }
}
