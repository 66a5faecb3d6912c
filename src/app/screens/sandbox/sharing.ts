import { checkSize, decodeText } from "../../../io/decode.ts";
import { InputError } from "../../../io/error.ts";
import { packLink, readLink } from "../../../scenario/link.ts";
import { suggest } from "../../../scenario/messages.ts";
import { readScenario } from "../../../scenario/read.ts";
import { writeScenario } from "../../../scenario/write.ts";
import { download } from "../../download.ts";
import { PRESETS } from "../../presets.ts";
import { MISSION_ROUTE, SANDBOX_ROUTE as ROUTE } from "../../routes.ts";
import { openRecordings } from "./evaluate/open.ts";
import { fileNameOf } from "./names.ts";
import type { SandboxState } from "./state.ts";

function refuse(state: SandboxState, title: string, error: unknown): void {
  state.refuse(title, error instanceof InputError ? error.message : "It could not be read.");
}

/** Code goes into the editor, in place of the driver if it steers and else of the predictor. The user decides whether to run it. */
function openCode(state: SandboxState, text: string): void {
  state.codeKind = /\bsteer\b/.test(text) && !/\bforecast\b/.test(text) ? "driver" : "predictor";
  state.tab = "code";
  state.work.drafts[state.codeKind].replace(text);
}

/** A file that cannot be read leaves the open scene as it is. */
export async function openFile(state: SandboxState, files: File[]): Promise<void> {
  const [file] = files;
  const isCode = /\.m?[jt]s$/i.test(file.name);
  if (!isCode && (await openRecordings(state, files))) return;
  try {
    checkSize(file.size, file.name);
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (isCode) openCode(state, decodeText(bytes, file.name));
    else state.open(readScenario(bytes, file.name));
  } catch (error) {
    refuse(state, "That file was not opened", error);
  }
}

export function saveFile({ scenario }: SandboxState): void {
  download(fileNameOf(scenario), writeScenario(scenario));
}

/** The module that is open under Code. TypeScript gets its own ending, so that other editors know it. */
export function saveCode({ work, codeKind }: SandboxState): void {
  const { source } = work.drafts[codeKind];
  import("../../../runner/custom/compile.ts")
    .then(({ compile }) => compile(source))
    .catch(() => undefined)
    .then((compiled) => download(compiled?.wasTypeScript ? `${codeKind}.ts` : source.name, source.text));
}

/** Opens the preset, the scene or the Mission panel that the address names, then takes it out, so that a reload keeps later edits. */
export async function openAddress(state: SandboxState): Promise<void> {
  const detail = location.hash.startsWith(`${ROUTE}/`) ? location.hash.slice(ROUTE.length + 1) : "";
  if (detail === "") return;
  try {
    const preset = PRESETS.get(detail);
    if (detail === "mission") state.tab = "mission";
    else if (!preset && /^[a-z-]+$/i.test(detail))
      throw new InputError(`There is no preset "${detail.slice(0, 60)}"; ${suggest(detail, [...PRESETS.keys()])}`);
    else state.open(preset ?? (await readLink(detail)), preset && detail);
  } catch (error) {
    refuse(state, "That link was not opened", error);
  }
  if (location.hash.startsWith(ROUTE)) history.replaceState(null, "", ROUTE);
}

/** The addresses that open the scene in the editor and, for a mission, in the game. */
export type Links = { edit: string; play?: string };

export async function makeLinks(state: SandboxState): Promise<Links | undefined> {
  const { scenario } = state;
  try {
    const packed = await packLink(scenario);
    const under = (route: string): string => new URL(`${route}/${packed}`, location.href).href;
    return { edit: under(ROUTE), play: scenario.mission && under(MISSION_ROUTE) };
  } catch (error) {
    refuse(state, "No link was made", error);
    return undefined;
  }
}
