import { InputError } from "../../../io/error.ts";
import { MODULE_KINDS } from "../../../runner/custom/fault.ts";
import { packLink, readLink } from "../../../scenario/link.ts";
import { suggest } from "../../../scenario/messages.ts";
import { writeScenario } from "../../../scenario/write.ts";
import { download } from "../../download.ts";
import { describeRefusals } from "../../files/open-files.tsx";
import type { GivenFiles } from "../../files/read-files.ts";
import { PRESETS } from "../../presets.ts";
import { MISSION_ROUTE, SANDBOX_ROUTE as ROUTE } from "../../routes.ts";
import { fileNameOf, savedNameOf } from "./names.ts";
import type { SandboxState } from "./state.ts";

function refuse(state: SandboxState, title: string, error: unknown): void {
  state.refuse(title, error instanceof InputError ? error.message : "It could not be read.");
}

/** Code goes into the editor, and the user decides whether to run it. */
export function takeFiles(state: SandboxState, { scenario, code, recordings, refusals }: GivenFiles): void {
  if (scenario) state.open(scenario);
  for (const kind of MODULE_KINDS) {
    if (code[kind] === undefined) continue;
    state.codeKind = kind;
    state.tab = "code";
    state.work.drafts[kind].replace(code[kind]);
  }
  if (recordings.length > 0) {
    state.tab = "evaluate";
    state.evaluator.open(recordings);
  }
  const { title, text } = describeRefusals(refusals);
  state.refusal = text ? { title, reason: text } : undefined;
}

export function saveFile({ scenario }: SandboxState): void {
  download(fileNameOf(scenario), writeScenario(scenario));
}

/** The module that is open under Code. */
export function saveCode({ work, codeKind }: SandboxState): void {
  const { source } = work.drafts[codeKind];
  savedNameOf(source).then((name) => download(name, source.text));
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
